"""What releases have stored. The samples in `tests/formats/` were written by those releases: never write them anew."""

import json
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT, row

import simcards
from simcards.commands.command_lines import replay_line
from simcards.commands.stored_lineup import change_since
from simcards.sim.rulefiles.layers import game_of
from simcards.sim.storage.manifest import FORMAT, Manifest
from simcards.strategies.built_in import built_ins

FORMATS = ROOT / "tests/formats"
SAMPLES = sorted(path.parent.relative_to(FORMATS).as_posix() for path in FORMATS.rglob("run.json"))
UNDER_THEIR_OWN_NAMES = [sample for sample in SAMPLES if "/commands/" in sample]
WITH_HANDS = [sample for sample in UNDER_THEIR_OWN_NAMES if (FORMATS / sample / "hands").exists()]
# fe13bd0 judged games for points by their wins, so its analyses of them are not today's.
TO_REPEAT = [sample for sample in UNDER_THEIR_OWN_NAMES if sample < "4" or "/run-" in sample]


def copy_of(sample):
    return Path(shutil.copytree(FORMATS / sample, "old"))


def copy_with_its_code(sample):
    """It lies where its command put it, beside the user's files."""
    home = (FORMATS / sample).parent.parent
    shutil.copytree(home, ".", ignore=shutil.ignore_patterns("results"), dirs_exist_ok=True)
    return Path(shutil.copytree(FORMATS / sample, (FORMATS / sample).relative_to(home)))


def manifest_of(folder):
    return json.loads((folder / "run.json").read_text(encoding="utf-8"))


def command_of(folder):
    analysis = manifest_of(folder)["analysis"]
    return analysis["command"] if analysis else "run"


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_loads_whole_and_is_drawn_again(sample):
    folder = copy_of(sample)
    loaded = simcards.load(folder)
    for file in set(folder.glob("*.parquet")) - {folder / "events.parquet"}:
        pd.testing.assert_frame_equal(loaded.tables[file.stem], pd.read_parquet(file))
    if manifest_of(folder)["analysis"]:
        assert set(loaded.tables) <= {file.stem for file in folder.glob("*.parquet")}
    if (folder / "sums.npz").exists():
        assert loaded.outcomes.hands.sum() == manifest_of(folder)["hands"]
    elif hands := manifest_of(folder)["hands"]:
        assert loaded.hands.equals(pd.read_parquet(folder / "hands")) and len(loaded.hands) == hands
        assert loaded.seats.equals(pd.read_parquet(folder / "seats"))
    assert loaded.findings
    stored_format = manifest_of(folder)["format"]
    assert f"simcards {command_of(folder)} " in simcards.report(folder).read_text(encoding="utf-8")
    assert manifest_of(folder)["format"] == stored_format  # or its own release could no longer read it


@pytest.mark.parametrize("sample", WITH_HANDS)
def test_a_sample_replays_or_names_the_release_that_can(cli, sample):
    folder = copy_with_its_code(sample)
    manifest = Manifest.read(folder)
    words = shlex.split(replay_line(manifest.origin, folder))[1:]
    replayed = cli(*words, "--hand", f"0..{min(manifest.hands, 20) - 1}")
    if change_since(manifest):
        assert replayed.code == 2 and "install simcards 0.1.0 at commit fe13bd0" in replayed.err
    else:
        assert replayed.code == 0, replayed.err


@pytest.mark.parametrize("sample", TO_REPEAT)
def test_the_same_command_takes_a_sample_for_the_same_run_unless_that_has_changed(cli, sample):
    folder = copy_with_its_code(sample)
    manifest = Manifest.read(folder)
    line = manifest.analysis.facts["command_line"] if manifest.analysis else manifest.origin.command_line
    parts = {part: part.stat().st_mtime_ns for part in folder.glob("*/part-*")}
    is_the_same = Path(cli(*shlex.split(line)[1:], "--json").json["out"]) == folder
    has_new_entrants = "/tournament-" in sample  # `counter` has changed, and is no part of its lineup
    assert is_the_same == (not change_since(manifest) and not has_new_entrants)
    assert {part: part.stat().st_mtime_ns for part in parts} == parts


@pytest.mark.slow
def test_a_run_with_own_code_replays_to_its_stored_events(monkeypatch):
    """Two players have changed since, but in no choice of its first two hands. New tables know one more event."""
    for name in ("casual", "expert"):
        monkeypatch.setattr(built_ins(game_of("plain"))[name]._definition, "behaviour", 1)
    folder = copy_with_its_code("3/commands/results/run-deck-3p-a8236f5a")
    events = simcards.events(folder, range(2), strategies="own.py:schemer", effects="own.py")
    stored = pd.read_parquet(folder / "events.parquet").query("hand < 2")
    pd.testing.assert_frame_equal(events.astype({"event": str}), stored.astype({"event": str}))


def test_the_page_of_an_older_folder_has_todays_names_for_its_rules_and_its_table_the_stored_ones():
    folder = copy_of("1/commands/results/compare-cheat-3p-1d596f7a")
    assert "claims stay within one rank (not: claims go up)" in set(simcards.load(folder).impact.rule)
    page = simcards.report(folder).read_text(encoding="utf-8")
    assert "or one higher or lower, compared with “each claim is one rank higher”" in page and "(not:" not in page


def test_an_older_match_of_teams_says_how_it_ended():
    folder = copy_of("3/commands/results/match-uno+two-teams+winner-collects-4p-d961e4a6")
    assert "teams" not in simcards.load(folder).tables
    assert "The match ends by one player" in simcards.report(folder).read_text(encoding="utf-8")


def test_whoever_opened_a_stored_hand_is_still_found():
    """Eights stores no opener, so `load` deals again. The edge is the one that the release gave."""
    metrics = simcards.load(copy_of("4/commands/results/run-queen-of-hearts-4p-ed75ce27")).metrics
    edge = row(metrics, metric="first_seat_edge")
    assert edge.estimate == pytest.approx(0.1)


def test_the_files_that_tune_and_design_wrote_still_play():
    tuned = copy_with_its_code("1/commands/results/tune-standard-4p-4e8320bb") / "tuned.toml"
    designed = copy_with_its_code("1/commands/results/design-standard-4p-d3d1b949") / "design-1.toml"
    assert set(simcards.simulate(designed, hands=5, strategies=tuned).seats.strategy) == {"reader-tuned"}


def test_format_1_opens_whole(cli):
    shutil.copytree(FORMATS / "1", "old")
    old = simcards.load("old/compare")
    assert (len(old.hands), len(old.seats), len(old.variants.variant.unique())) == (40, 120, 2)
    assert old.hands.turns.mean() == old.metrics.estimate[0]
    assert cli("report", "old/compare").code == 0 and "Format one" in Path("old/compare/report.html").read_text()
    assert simcards.replay("old/run", 39).turn.max() == simcards.load("old/run").hands.turns[39]
    assert len(simcards.load("old/run").seats) == 80 and cli("report", "old/run").code == 0
    assert set(simcards.simulate("old/rules.toml", hands=5, strategies="old/tuned.toml").seats.strategy) == {
        "weighted-tuned"
    }


def test_format_2_opens_whole(cli):
    shutil.copytree(FORMATS / "2", "old")
    run, tuning = simcards.load("old/run"), simcards.load("old/tune")
    assert len(run.seats) == 80 and simcards.replay("old/run", 39).turn.max() == run.hands.turns[39]
    assert tuning.tuning.equals(pd.read_parquet("old/tune/tuning.parquet"))
    assert cli("report", "old/run").code == cli("report", "old/tune").code == 0
    assert len(simcards.simulate("cheat", hands=5, strategies="old/tune/tuned.toml").hands) == 5


def test_format_3_opens_whole(cli):
    """It holds an own deck, a handicap, an own effect and rules for the last two."""
    shutil.copytree(FORMATS / "3", "old")
    run = simcards.load("old/run")
    moves = simcards.replay("old/run", range(20), effects="old/effects.py")
    assert list(moves.groupby("hand").turn.max()) == list(run.hands.turns)
    assert "the previous player draws three" in simcards.report("old/run").read_text(encoding="utf-8")


def test_format_4_opens_whole():
    """It holds a user's own game, with a deck, options and tallies. The same code must keep its hash."""
    shutil.copytree(FORMATS / "4", "old")
    assert "thefts" in simcards.load("old/run").seats
    assert "The mode is Wild." in simcards.report("old/run").read_text(encoding="utf-8")
    assert Manifest.read(Path("old/run")).rules.own_game.source == game_of("old/game.py").description.source


@pytest.mark.slow
def test_format_1_becomes_the_newest_when_it_is_written_to():
    shutil.copytree(next(FORMATS.glob("1/commands/results/compare-cheat-*")), "r")
    before = simcards.load("r")
    simcards.simulate("cheat", 3, 40, seed=3, out="r")
    after = simcards.load("r")
    assert json.loads(Path("r/run.json").read_text())["format"] == FORMAT
    assert after.findings == before.findings and after.hands.equals(before.hands)


def test_format_5_opens_whole():
    """It holds an aim that is not the game's own, tables in points, and a run with only its totals."""
    shutil.copytree(FORMATS / "5", "old")
    assert "loss" in set(simcards.load("old/run").seat_wins.metric)
    assert simcards.load("old/totals").seat_wins.equals(simcards.load("old/run").seat_wins)
    assert "points a hand" in simcards.load("old/duel").findings[1]


def test_an_analysis_that_went_by_wins_in_a_game_for_points_says_so():
    loaded = simcards.load(copy_of(next(sample for sample in SAMPLES if "/duel-kuhn" in sample)))
    assert "wins" in loaded.findings[1] and any(note.startswith("This goes by wins") for note in loaded.notes)
