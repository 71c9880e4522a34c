import errno
import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from helpers import ONE_OF_EACH_GAME, snapshot

import simcards
from simcards import SimcardsError
from simcards.sim.storage import files, parts, space


def run(count, out="r", **more):
    return simcards.simulate("thirty-two", 2, count, out=out, **more)


def assert_whole(count):
    expected = run(count, out=None)
    for name in ("hands", "seats"):
        assert pd.read_parquet(f"r/{name}").equals(getattr(expected, name))
        assert getattr(simcards.load("r"), name).equals(getattr(expected, name))


@pytest.mark.parametrize("variant", ONE_OF_EACH_GAME)
def test_plain_pandas_reads_the_rows_and_does_sums_right(variant):
    memory = simcards.simulate(variant, hands=2000)
    simcards.simulate(variant, hands=2000, out="r")
    stored = pd.read_parquet("r/hands")
    pd.testing.assert_frame_equal(stored, memory.hands)
    pd.testing.assert_frame_equal(pd.read_parquet("r/seats"), memory.seats)
    assert (stored.choices - stored.turns - 1).max() < 0 and stored.winner.dtype == "Int64"
    assert stored.winner.isna().any() == (variant == "go-fish")
    pd.testing.assert_frame_equal(simcards.load("r").metrics, memory.metrics)


def test_more_hands_extend_a_run_and_fewer_lose_nothing():
    run(150_000)
    first = parts.part_path(Path("r"), "hands", 0).stat().st_mtime_ns
    run(210_000)
    assert len(run(1000).hands) == 1000 and parts.part_path(Path("r"), "hands", 0).stat().st_mtime_ns == first
    assert_whole(210_000)


@pytest.mark.parametrize(
    "other", [{"seed": 1}, {"strategies": "greedy"}, {"rules": {"cards.A.draw": 3}}, {"rules": {"cards.K.points": 1}}]
)
def test_another_run_is_refused_untouched(other):
    run(100)
    before = snapshot("r")
    with pytest.raises(SimcardsError, match=r"r holds a run with .*--force"):
        run(100, **other)
    assert snapshot("r") == before


def test_labels_and_spellings_make_no_other_run():
    run(100)
    assert len(run(200, rules={"cards.K.label": "Roi", "title": "Ours", "cards.AS.draw": 2}).hands) == 200


@pytest.mark.slow
def test_force_removes_only_what_simcards_wrote():
    simcards.compare("thirty-two", hands=200, out="r")
    Path("r/notes.txt").write_text("mine")
    Path("r/mine.parquet").write_text("mine")
    run(100, force=True)
    assert {path.name for path in Path("r").iterdir() if path.name[0] != "."} == {
        "hands",
        "seats",
        "run.json",
        "notes.txt",
        "mine.parquet",
    }
    assert_whole(100)


@pytest.mark.parametrize("name", ["run.json", "report.html", "hands/photo.jpg", "hands/part-000000000.parquet"])
def test_not_even_force_overwrites_a_strangers_file(name):
    Path("r", name).parent.mkdir(parents=True)
    Path("r", name).write_text("mine")
    with pytest.raises(SimcardsError, match="not written by simcards"):
        simcards.compare("ulis", hands=100, out="r", force=True)
    assert snapshot("r") == {Path("r", name): b"mine"}


def test_an_edited_manifest_cannot_point_force_outside_the_folder():
    run(100)
    Path("precious.toml").write_text("mine")
    Path("r/run.json").write_text(
        json.dumps(json.loads(Path("r/run.json").read_text()) | {"files": ["../precious.toml"]})
    )
    with pytest.raises(SimcardsError, match="damaged"):
        run(100, seed=1, force=True)
    assert Path("precious.toml").exists()


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_says_how_far_it_got_and_resumes(cli, stop):
    command = [
        sys.executable,
        "-m",
        "simcards",
        "run",
        "--variant",
        "thirty-two",
        "--players",
        "2",
        "--out",
        "r",
        "--hands",
        "1e8",
    ]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        while len(parts.present(Path("r"))) < 2 and process.poll() is None:
            time.sleep(0.01)
        with pytest.raises(SimcardsError, match="Another simcards process"):
            run(100)
        process.send_signal(stop)
        assert "Traceback" not in process.communicate()[1]
    with pytest.raises(SimcardsError, match=r"unfinished: it has the first [\d,]+00,000 of 100,000,000 hands"):
        simcards.load("r")
    assert "unfinished" in cli("report", "r").err
    so_far = len(simcards.load("r", partial=True).hands)
    run(so_far + 150_000)
    assert_whole(so_far + 150_000)


def test_a_full_disk_leaves_whole_parts_and_resumes(monkeypatch):
    write_bytes = Path.write_bytes

    def fill_up(path, content):
        if "seats" in str(path) and "part-000000001" in path.name:
            write_bytes(path, b"PAR1 half a file")
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, content)

    with monkeypatch.context() as patch, pytest.raises(SimcardsError, match=r"No space left.*repeat the command"):
        patch.setattr(Path, "write_bytes", fill_up)
        run(250_000)
    assert not list(Path("r").rglob(".simcards-writing*")) and len(simcards.load("r", partial=True).seats) == 200_000
    run(250_000)
    assert_whole(250_000)


def flip_a_byte(path):
    raw = bytearray(path.read_bytes())
    raw[len(raw) // 2] ^= 0x55
    path.write_bytes(raw)


@pytest.mark.parametrize(
    "damage",
    [
        flip_a_byte,
        lambda path: path.write_bytes(path.read_bytes()[:999]),
        lambda path: shutil.copy(path.with_name("part-000000000.parquet"), path),
        Path.unlink,
    ],
)
def test_a_damaged_part_is_named_and_played_again(damage):
    run(210_000)
    damage(Path("r/seats/part-000000001.parquet"))
    with pytest.raises(SimcardsError, match=r"part-000000001\.parquet"):
        len(simcards.load("r").seats)
    run(210_000)
    assert_whole(210_000)


def test_a_newer_format_is_refused_by_name_and_untouched(cli):
    run(100)
    Path("r/run.json").write_text(json.dumps({"format": 99, "something": "new"}))
    before = snapshot("r")
    for command in (["report", "r"], ["replay", "r"], ["run", "--variant", "ulis", "--out", "r", "--force"]):
        refused = cli(*command)
        assert refused.code == 2 and "format version 99" in refused.err
    assert snapshot("r") == before


def test_what_cannot_fit_is_refused_before_it_starts(monkeypatch):
    with pytest.raises(SimcardsError, match="more on the disk"):
        run(10**13)
    with pytest.raises(SimcardsError, match="of memory"):
        run(10**12, out=None)
    assert not Path("r").exists()
    run(1000)
    monkeypatch.setattr(space, "free_memory", lambda: 20_000)
    with pytest.raises(SimcardsError, match="Pick fewer"):
        len(simcards.load("r").hands)
    assert list(simcards.load("r", columns=["turns", "win"]).hands) == ["turns"]


def test_load_reads_no_part_until_it_is_asked():
    run(100)
    flip_a_byte(Path("r/seats/part-000000000.parquet"))
    assert len(simcards.load("r").hands) == 100


def test_a_folder_in_use_is_refused():
    with files.locked(Path("r")), pytest.raises(SimcardsError, match="Another simcards process"):
        simcards.duel("ulis", "greedy", "random", out="r")
