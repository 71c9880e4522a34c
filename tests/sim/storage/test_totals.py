"""`run --totals`, against the same run with its rows."""

import shlex
import shutil
import tracemalloc
from pathlib import Path

import pandas as pd
import pytest
from helpers import ONE_OF_EACH_GAME, ROOT, lineup_of, snapshot

import simcards
from simcards import SimcardsError
from simcards.sim.running.runner import Runner
from simcards.sim.running.workers import Threads
from simcards.sim.storage import summing
from simcards.sim.storage.manifest import Manifest
from simcards.sim.storage.summing import FIRST_ROWS
from simcards.sim.storage.sums import write_sums

HANDS = FIRST_ROWS + 1801


@pytest.fixture(autouse=True)
def short_stretches(monkeypatch):
    monkeypatch.setattr(Threads, "largest_task", 700)


def summed(hands=HANDS, **options):
    return simcards.simulate("ulis", hands=hands, totals=True, **options)


def assert_same_tables(result, other):
    assert list(result.tables) == list(other.tables) and result.findings == other.findings
    for name, table in result.tables.items():
        pd.testing.assert_frame_equal(table, other.tables[name], check_exact=True)


def cut_off_after(monkeypatch, stretches):
    usual = Runner.totals

    def totals(runner, orders):
        yield from usual(runner, orders[:stretches])
        raise KeyboardInterrupt

    monkeypatch.setattr(Runner, "totals", totals)


@pytest.mark.parametrize(
    ("variant", "options"),
    [
        *((variant, {}) for variant in ONE_OF_EACH_GAME),
        ("standard+two-teams", {"strategies": "counter,random,random,random", "aim": "points"}),
        ("queen-of-hearts", {"aim": "not losing", "rules": {"play.max_turns": 40}}),
        ("kuhn-poker", {}),
        ("blackjack", {"strategies": "basic"}),
        ("hearts", {"aim": "match"}),
        ("hearts", {}),
        (f"{ROOT}/tests/analyses/match/casino.py:Shoe", {}),
    ],
    ids=lambda value: value.rpartition(":")[2] if isinstance(value, str) else "",
)
def test_the_tables_are_those_of_the_run_with_rows(variant, options):
    with_rows = simcards.simulate(variant, hands=HANDS, **options)
    stored = simcards.simulate(variant, hands=HANDS, totals=True, out="r", workers=1, **options)
    in_memory = simcards.simulate(variant, hands=HANDS, totals=True, **options)
    for result in (stored, in_memory, simcards.load("r")):
        assert_same_tables(result, with_rows)
        assert result._answer.longest_hand == with_rows._answer.longest_hand
    assert {path.name for path in Path("r").glob("[!.]*")} == {"run.json", "sums.npz"}


def test_neither_memory_nor_the_folder_grows_with_the_hands(monkeypatch):
    monkeypatch.setattr(Threads, "largest_task", 5000)
    summed()
    peaks = []
    for hands in (50_000, 500_000):
        tracemalloc.start()
        summed(hands, out=str(hands), workers=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 2 * peaks[0] and Path("500000/sums.npz").stat().st_size < 200_000


@pytest.mark.parametrize("variant", ["ulis", "hearts"])
@pytest.mark.parametrize("first", [7, FIRST_ROWS + 3])
def test_more_hands_extend_a_run_and_its_page(variant, first):
    simcards.simulate(variant, hands=first, totals=True, out="r")
    simcards.report("r")
    simcards.simulate(variant, hands=HANDS, totals=True, out="r")
    assert_same_tables(simcards.load("r"), simcards.simulate(variant, hands=HANDS))
    assert f"--totals --hands {HANDS} " in Path("r/report.html").read_text(encoding="utf-8")


def test_fewer_hands_are_reported_and_lose_none():
    summed(out="r")
    assert_same_tables(summed(3000, out="r"), summed(3000))
    summed(100).save("r")
    assert_same_tables(simcards.load("r"), summed())


def test_the_same_command_goes_on_after_ctrl_c(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        cut_off_after(patch, 2)
        summed(out="r")
    with pytest.raises(SimcardsError, match=f"unfinished: it has the totals of the first 3,900 of {HANDS:,}"):
        simcards.load("r")
    assert_same_tables(simcards.load("r", partial=True), summed(3900))
    played, usual = [], Runner.totals
    with monkeypatch.context() as patch:
        patch.setattr(Runner, "totals", lambda runner, orders: played.extend(orders) or usual(runner, orders))
        patch.setattr(Runner, "rows", None)
        summed(out="r")
    assert [numbers for _, numbers in played] == [range(3900, HANDS)]
    assert_same_tables(simcards.load("r"), summed())


def test_a_run_that_is_killed_has_saved_its_sums_on_the_way(monkeypatch):
    usual = Runner.totals

    def totals(runner, orders):
        yield from usual(runner, orders[:1])
        shutil.copytree("r", "killed")
        yield from usual(runner, orders[1:])

    with monkeypatch.context() as patch:
        patch.setattr(summing, "_SECONDS_BETWEEN_SAVES", 0)
        patch.setattr(Runner, "totals", totals)
        summed(out="r")
    assert simcards.load("killed", partial=True).outcomes.hands.sum() == FIRST_ROWS + 700
    assert_same_tables(summed(out="killed"), summed())


def test_the_largest_run_needs_no_room_and_begins_at_once(monkeypatch):
    cut_off_after(monkeypatch, 0)
    with pytest.raises(KeyboardInterrupt):
        summed(10**13, out="r")


@pytest.mark.parametrize("damage", ["cut", "flipped", "empty", "another run's", "missing"])
def test_damaged_sums_are_refused_and_played_again(damage):
    summed(out="r")
    summed(out="other", seed=1)
    file = Path("r/sums.npz")
    whole, middle = file.read_bytes(), file.stat().st_size // 2
    contents = {
        "cut": whole[:middle],
        "flipped": whole[:middle] + bytes(64) + whole[middle + 64 :],
        "another run's": Path("other/sums.npz").read_bytes(),
    }
    file.write_bytes(contents.get(damage, b""))
    if damage == "missing":
        file.unlink()
    with pytest.raises(SimcardsError, match=r"sums\.npz.*Repeat the command"):
        simcards.load("r")
    summed(out="r")
    assert_same_tables(simcards.load("r"), summed())


def test_rows_and_totals_replace_each_other_only_by_force():
    for totals, holds in ((False, "single hands"), (True, "only its totals")):
        simcards.simulate("ulis", hands=50, totals=totals, out="r", force=True)
        before = snapshot("r")
        with pytest.raises(SimcardsError, match=f"holds a run with {holds}.*--force"):
            simcards.simulate("ulis", hands=50, totals=not totals, out="r")
        assert snapshot("r") == before
    assert {path.name for path in Path("r").glob("[!.]*")} == {"run.json", "sums.npz"}
    with pytest.raises(SimcardsError, match="only its totals"):
        simcards.match("ulis", strategies="random", hands=50, out="r")
    simcards.simulate("ulis", hands=50, out="r", force=True)
    assert len(simcards.load("r").hands) == 50 and not Path("r/sums.npz").exists()


def test_a_replacement_that_is_cut_off_leaves_the_old_run_whole(monkeypatch):
    simcards.simulate("ulis", hands=50, out="r")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        cut_off_after(patch, 1)
        summed(out="r", force=True)
    assert len(simcards.load("r").hands) == 50
    with monkeypatch.context() as patch:
        patch.setattr(Runner, "rows", None)  # it goes on from where it was
        summed(out="r", force=True)
    assert_same_tables(simcards.load("r"), summed())


def test_a_users_file_of_that_name_is_never_replaced():
    Path("r").mkdir()
    Path("r/sums.npz").write_text("mine")
    with pytest.raises(SimcardsError, match="not written by simcards"):
        summed(50, out="r", force=True)
    assert Path("r/sums.npz").read_text() == "mine"


@pytest.mark.parametrize(("changed_from", "how"), [(0, "hand 1 now goes otherwise"), (FIRST_ROWS, "add up otherwise")])
def test_sums_of_code_that_has_changed_are_not_extended(monkeypatch, changed_from, how):
    """The folder gets the sums of play that differs from some hand on, as a changed file of data would give."""
    game = ROOT / "tests/inputs/wager.py"
    simcards.simulate(game, hands=FIRST_ROWS + 10, totals=True, out="r")
    monkeypatch.setattr(type(lineup_of(game)), "is_fully_hashed", False)
    stored = simcards.simulate(game, hands=HANDS, totals=True, out="r")._kept
    if changed_from:
        stored.totals.seats[0, 0, 0] += 1
    else:
        stored.first_rows.seats[0, 1, 0] += 1
    write_sums(Path("r"), Manifest.read(Path("r")), stored)
    with pytest.raises(SimcardsError, match=how):
        simcards.simulate(game, hands=HANDS + 1, totals=True, out="r")


@pytest.mark.parametrize("variant", ["ulis", "hearts"])
def test_any_hand_replays_as_in_the_run_with_rows(variant):
    stored = simcards.simulate(variant, hands=HANDS, totals=True, out="r")._kept
    simcards.simulate(variant, hands=HANDS, out="rows")
    for hands in (range(FIRST_ROWS - 1, FIRST_ROWS + 1), HANDS - 1):
        assert simcards.replay("r", hands).equals(simcards.replay("rows", hands))
    with pytest.raises(SimcardsError, match=f"not hand {HANDS}"):
        simcards.replay("r", HANDS)
    stored.first_rows.seats[0, 0, 0] += 1
    write_sums(Path("r"), Manifest.read(Path("r")), stored)
    with pytest.raises(SimcardsError, match="Hand 0 does not replay"):
        simcards.replay("r", HANDS - 1)


def test_what_needs_single_hands_says_so():
    result = summed(50)
    assert "metrics" in repr(result) and result.save("r") == Path("r")
    asks = [
        lambda: result.hands,
        lambda: simcards.load("r").seats,
        lambda: simcards.load("r", columns=["turns"]),
        lambda: simcards.events(result),
        lambda: simcards.events("r"),
    ]
    for ask in asks:
        with pytest.raises(SimcardsError, match=r"kept only its totals.*without --totals"):
            ask()
    with pytest.raises(SimcardsError, match="totals cannot be 'no'"):
        simcards.simulate("ulis", totals="no")


def test_the_command_has_a_folder_of_its_own_and_its_page_gives_it_again(cli):
    with_rows = cli("run", "--variant", "ulis", "--hands", 300, "--json").json
    told = cli("run", "--variant", "ulis", "--hands", 300, "--totals", "--json").json
    assert told["out"] != with_rows["out"] and told | {"out": with_rows["out"]} == with_rows
    assert cli("report", told["out"], "--json").json["tables"] == told["tables"]
    line = simcards.load(told["out"])._setup.commands.command_line.removesuffix(" --open")
    assert cli(*shlex.split(line)[1:], "--json").json["out"] == told["out"]
