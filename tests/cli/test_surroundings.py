"""Odd surroundings end in a result or in one message, never in a traceback."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import in_new_process

import simcards
from simcards.sim.support import resources

COMMAND = [sys.executable, "-m", "simcards"]
RUN = ["run", "--variant", "thirty-two", "--hands", "50", "--out", "r"]


def started(*arguments, **environment):
    return subprocess.run([*COMMAND, *arguments], env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
@pytest.mark.parametrize(("more", "code"), [(["--hands", "20"], 0), (["--players", "99"], 2)])
def test_a_closed_stderr_changes_nothing_else(redirection, more, code):
    simcards.simulate("thirty-two", hands=50, out="r")  # so that there is a remark to make
    line = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *RUN, *more]
    done = subprocess.run(line, stdout=subprocess.PIPE, text=True)
    assert done.returncode == code and ("Stored in r" in done.stdout) == (code == 0)
    assert "All are kept" not in done.stdout and "Error" not in done.stdout


@pytest.mark.slow
def test_the_backend_that_jupyter_exports_is_not_needed():
    code = (
        "import os, simcards; simcards.tune('cheat', generations=1, hands=20, out='r'); print(os.environ['MPLBACKEND'])"
    )
    for backend in ("module://matplotlib_inline.backend_inline", "inline"):
        assert in_new_process(code, MPLBACKEND=backend) == backend


@pytest.mark.parametrize("more", [[], ["--strategy", "my.py"]])
def test_numba_without_its_compiler_is_refused(more):
    Path("my.py").write_text("import simcards\nmine = simcards.strategy(lambda view, card: 0)")
    refused = started(*RUN, *more, NUMBA_DISABLE_JIT="1")
    assert refused.returncode == 2 and refused.stderr.startswith("Error: NUMBA_DISABLE_JIT is set")


@pytest.mark.slow
def test_a_file_that_a_users_code_leaves_open_is_written_whole():
    notes = "notes = open('notes.txt', 'w')\nnotes.write('all of it')\n"
    Path("my.py").write_text(f"import simcards\n{notes}mine = simcards.strategy(lambda view, card: 0)")
    assert started(*RUN, "--strategy", "my.py").returncode == 0
    assert Path("notes.txt").read_text() == "all of it"


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/cpu.max": "50000 100000", "a/memory.max": "5000"}),
        ("0::/", {"cpu.max": "100000 100000", "memory.max": "5000"}),
        (
            "3:cpu,cpuacct:/docker/x\n2:memory:/docker/x\n1:name=systemd:/x",
            {
                "cpu/cpu.cfs_quota_us": "100000",
                "cpu/cpu.cfs_period_us": "100000",
                "memory/memory.limit_in_bytes": "5000",
            },
        ),
    ],
)
def test_limits_of_control_groups(monkeypatch, groups, files):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(8), raising=False)
    monkeypatch.setattr(resources, "_OWN_GROUPS", Path("groups"))
    monkeypatch.setattr(resources, "_MOUNT", Path("mount"))
    Path("groups").write_text(groups)
    assert resources.usable_cores() == 8 and resources.free_memory() > 5000
    for name, text in files.items():
        Path("mount", name).parent.mkdir(parents=True, exist_ok=True)
        Path("mount", name).write_text(text)
    assert (resources.usable_cores(), resources.free_memory()) == (1, 5000)


def test_numpy_series_and_generators_are_as_good_as_plain_values():
    names, ranks = ["greedy", "random"], ["A", "8", "Q", "K"]
    expected = simcards.simulate("standard", 2, 50, names, {"deal.cards": 3, "deck.ranks": ranks}, 4)
    for several in (np.array, pd.Series, iter):
        rules = pd.Series({"deal.cards": np.int8(3), "deck.ranks": several(ranks)})
        run = simcards.simulate("standard", np.int64(2), np.int32(50), several(names), rules, np.uint8(4), out="r")
        assert run.seats.equals(expected.seats)
        assert list(simcards.load("r", columns=several(["turns"])).hands) == ["turns"]
        assert len(simcards.replay(variant="ulis", players=2, strategies=several(names), hand=np.int64(1)))
        assert simcards.Table("standard", several(["AH", "3C"]), top="5H", turn=np.int64(1)).turn == 1
    assert simcards.duel("ulis", *names, margin=np.float32(0.25), hands=np.float64(1000)).verdict
    with pytest.raises(simcards.SimcardsError, match="no end"):
        simcards.simulate("ulis", strategies=iter(lambda: "random", None))


LOOPING = """import pathlib, sys, threading, time, simcards
from traceback import walk_stack

@simcards.strategy
def endless(view, card):
    while view.turns > {turns}:
        view.memory[0] += 1
    return 0

def tell_when_stuck():
    # When a thread is still in the same call of the engine or of the strategy as a moment ago.
    earlier = set()
    while True:
        tops = sys._current_frames().values()
        moving = {{frame for frame in tops if frame.f_code.co_name in ("play_with", "call_address")}}
        moving |= {{frame for top in tops for frame, _ in walk_stack(top) if frame.f_code.co_name == "endless"}}
        if moving & earlier:
            return pathlib.Path("stuck").touch()
        earlier = moving
        time.sleep(0.2)

threading.Thread(target=tell_when_stuck, daemon=True).start()
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("turns", "arguments"),
    [
        (0, ["run", "--strategy", "my.py"]),
        (200, ["run", "--strategy", "my.py", "--hands", "1e7"]),
        (0, ["replay", "--strategy", "my.py"]),
        (9999, ["run", "--strategy", "search(rollouts=1000000),my.py", "--players", "2", "--set", "deal.cards=20"]),
    ],
)
def test_ctrl_c_ends_a_move_that_never_would(turns, arguments):
    Path("my.py").write_text(LOOPING.format(turns=turns))
    simcards.simulate("standard", 2, 1, "search(rollouts=2)")  # so that the command finds its code compiled

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    command = [*COMMAND, *arguments, "--variant", "standard"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=as_in_a_terminal) as process:
        try:
            deadline = time.monotonic() + 600
            while not Path("stuck").exists() and process.poll() is None:
                assert time.monotonic() < deadline, "It never got stuck. Has the engine's function another name?"
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 130 and said.count("Stopped.") == 1 and "Traceback" not in said
