"""What is compiled again, and what is not."""

import functools
import os
import shutil
import time
from pathlib import Path

import pytest
from helpers import ROOT, in_new_process

from simcards.sim.native import cache

ENTRY = """
from simcards.sim.native.jit import Bundle, entry, kernel, named
from neighbour import FIVE

def make():
    bundle = Bundle("bundle", helper=kernel(lambda: FIVE))
    def run():
        return bundle.helper()
    return entry(named(run, "test"))

run = make()
print(run(), "loaded" if run.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run_entry():
    Path("tiny.py").write_text(ENTRY)
    Path("neighbour.py").write_text("FIVE = 5")
    return functools.partial(in_new_process, "import tiny", SIMCARDS_CACHE_DIR="cache", PYTHONDONTWRITEBYTECODE="1")


@pytest.mark.slow
def test_an_edit_to_a_callee_counts_and_one_to_a_comment_does_not(run_entry):
    assert run_entry() == "5 compiled"
    Path("tiny.py").write_text(f'"""A docstring."""\n# A comment, which moves every line.\n{ENTRY}')
    assert run_entry() == "5 loaded"
    Path("neighbour.py").write_text("FIVE = 6")
    assert run_entry() == "6 compiled"


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [lambda content: content[:40], lambda content: content[:-900] + bytes(300) + content[-600:]],
    ids=["cut short", "a zeroed block"],
)
def test_a_damaged_file_is_made_again(run_entry, damage):
    assert run_entry() == "5 compiled"
    for file in Path("cache").iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert [run_entry(), run_entry()] == ["5 compiled", "5 loaded"]


@pytest.mark.slow
def test_code_that_was_not_optimised_is_not_taken_for_the_usual(run_entry):
    assert [run_entry(NUMBA_OPT="0"), run_entry()] == ["5 compiled", "5 compiled"]


@pytest.mark.slow
def test_it_plays_on_where_the_cache_cannot_be_written(run_entry):
    Path("cache").write_text("a file in its place")
    assert run_entry() == "5 compiled"


KEYS = """
import numba
from simcards.sim.games.registry import GAMES
from simcards.sim.native import cache, fields
from simcards.sim.running.batch import _batch_kernel

for name in ("go-fish", "old-maid"):
    entry, state = _batch_kernel(GAMES[name]), fields.numba_type(GAMES[name].engine.state)
    print(cache.key_of(entry.py_func, (state,), entry.targetctx.codegen()))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "added", "changes"),
    [
        ("sim/engine/state.py", "# A comment.", [False, False]),
        ("sim/games/old_maid/machine.py", "EDITED = 1", [False, True]),
        ("strategies/players/go_fish_expert.py", "EDITED = 1", [True, False]),
        ("sim/engine/columns.py", "EDITED = 1", [True, True]),
    ],
)
def test_an_edit_to_one_game_leaves_the_others_compiled(file, added, changes):
    shutil.copytree(ROOT / "simcards", "simcards", ignore=shutil.ignore_patterns("__pycache__"))
    before = in_new_process(KEYS, SIMCARDS_CACHE_DIR="cache").splitlines()
    with Path("simcards", file).open("a") as source:
        print(added, file=source)
    after = in_new_process(KEYS, SIMCARDS_CACHE_DIR="cache").splitlines()
    assert [old != new for old, new in zip(before, after, strict=True)] == changes


def test_a_second_writer_leaves_a_reader_his_whole_file(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    cache.save("key", "the first, which is longer")
    (file,) = tmp_path.iterdir()
    first = file.read_bytes()
    with file.open("rb") as reader:
        cache.save("key", "the second")
        assert reader.read() == first
    cache.save("key", "the third")
    assert cache.load("key") == "the third"


def test_only_what_is_ours_and_unused_is_pruned():
    ages = {"0123456789abcdef-numba0.60.0": 30, "fedcba9876543210-numba0.60.0": 1, "someone-elses": 30}
    Path("cache").mkdir()
    for name, days in ages.items():
        Path("cache", name).touch()
        os.utime(Path("cache", name), (0, time.time() - days * 24 * 3600))
    cache._prune(Path("cache"))
    assert [Path("cache", name).exists() for name in ages] == [False, True, True]
