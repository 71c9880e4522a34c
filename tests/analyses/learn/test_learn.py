"""`learn`, `exploit`, and the answers under good play."""

import io
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, lineup_of, row

import simcards
from simcards.sim.engine.features import LEVELS, key_of
from simcards.sim.games.eights.features import EightsTrait
from simcards.sim.games.eights.state import EightsPhase
from simcards.sim.running.batch import play
from simcards.strategies.learning.adopting import NO_HABIT, FeatureTest, LearntHabit, adopting


@simcards.strategy
def spendthrift(view, card):
    """Plays its wild cards first."""
    return card.wild


@simcards.strategy
def mended(view, card):
    """The same, but not on a turn in which it holds three cards or more."""
    return -card.wild if view.size >= 3 else card.wild


@pytest.mark.slow
def test_the_reply_to_random_in_kuhn_poker_gains_what_is_known(cli):
    document = cli("exploit", "random", "--variant", "kuhn-poker", "--hands", "200k", "--out", "r", "--json").json
    gain = row(simcards.load("r").exploit, metric="gain")
    assert gain.estimate > 0.95 * 11 / 24 and gain.low < 11 / 24
    assert "lower bound" in " ".join(document["findings"]) and "prefer “bet”" in Path("r/report.html").read_text()
    assert cli("duel", "--variant", "kuhn-poker", "r/reply.toml", "random", "--hands", 1000).code == 0
    assert not list(Path("r").glob(".simcards-training*"))


@pytest.mark.slow
def test_it_finds_the_habit_that_a_strategy_is_known_to_lack():
    result = simcards.exploit("standard", spendthrift, players=2, hands=60_000)
    best = result.habits.sort_values("estimate").iloc[-1]
    assert best.finding and best.habit.endswith(("avoid a wild card", "avoid any 8"))
    assert "With the habit:" in str(result._page().sections[0].lists[best.habit][-1])
    assert result.curve.estimate.iloc[-1] > result.curve.estimate.iloc[0] and result.curve.hands.iloc[-1] == 60_000
    assert simcards.duel("standard", result.strategy, spendthrift, players=2).verdict == "better"


@pytest.mark.parametrize("variant", ["uno", "cheat", "authors", "oh-hell"])
def test_who_adopts_no_habit_plays_as_ever(variant):
    lineup = lineup_of(variant, "search(rollouts=5)" if variant == "oh-hell" else "expert")
    watched = lineup.all_playing(adopting(lineup.players[0], NO_HABIT))
    assert not len(play(lineup, range(30)).differing_from(play(watched, range(30))))


def test_a_habit_is_run_as_its_words_say():
    def at_least(trait, level, holds):
        return FeatureTest(key_of(trait, 0, level), key_of(trait, 0, LEVELS - 1), holds)

    habit = LearntHabit(
        key_of(EightsTrait.PHASE, 0, EightsPhase.TURN),
        at_least(EightsTrait.MY_CARDS, 3, True),
        at_least(EightsTrait.WILD, 1, False),
    )
    lineup = lineup_of("standard", [spendthrift, mended], 2)
    adopter, written = adopting(lineup.players[0], habit), lineup.players[1]
    lengths = [play(lineup.all_playing(one), range(20_000)).hands[2] for one in (adopter, written, lineup.players[0])]
    error = lengths[0].std() / 100
    assert abs(lengths[0].mean() - lengths[1].mean()) < 3 * error < abs(lengths[0].mean() - lengths[2].mean())


def test_where_nobody_chooses_there_is_nothing_to_learn(cli):
    for line in ("learn", "exploit random", "compare --learn", "cards --learn"):
        refused = cli(*line.split(), "--variant", "old-maid")
        assert refused.code == 2 and "nothing to learn" in refused.err


@pytest.mark.slow
def test_it_learns_with_own_effects_and_teams():
    @simcards.effect
    def sting(table):
        """The next player draws a card."""
        table.draw(table.next, 1)

    result = simcards.learn("standard+two-teams", effects=[sting], rules={"cards.5.effect": "sting"}, hands=300)
    assert "the team of the learnt player" in result.findings[0] and len(result.learning) == 4


@pytest.mark.slow
def test_good_play_stands_beside_the_usual_answers_and_changes_none():
    usual, both = (simcards.compare("thirty-two", players=2, hands=3000, learn=learn) for learn in (False, True))
    assert usual.impact.estimate.equals(both.impact.estimate) and usual.metrics.estimate.equals(both.metrics.estimate)
    assert (
        list(both.learnt.training.unique()) == [1, 2, 3] and both.learnt.query("metric == 'turns'").estimate.is_unique
    )
    assert 0 < row(both.decisions, metric="decisive").estimate < 1
    assert "only counts legal moves" in " ".join(map(str, both._page().sections[2].text))


@pytest.mark.slow
def test_a_change_is_told_only_if_it_holds_for_all_three_trainings():
    result = simcards.compare("thirty-two", players=2, hands=3000, learn=True)
    changes = result._analysis.learnt_changes
    changes["finding"], changes["estimate"] = changes.metric == "turns", 1.0
    assert "Under good play a hand lasts" in " ".join(result.findings)
    changes.loc[changes.training == 3, "finding"] = False
    assert "too few hands were played to tell what changes" in " ".join(result.findings)
    changes["low"], changes["high"] = changes.estimate - 0.01, changes.estimate + 0.01
    assert "no figure on length, seats or skill changes clearly" in " ".join(result.findings)


def test_advice_and_hints_can_come_from_a_learnt_player(cli, monkeypatch):
    shutil.copy(ROOT / "tests/formats/learnt/uno.toml", ".")
    position = {"hand": "Red 1, Blue 5, Wild", "top": "Red 5", "others": [3, 3, 3], "hands": 300}
    usual, learnt = simcards.advise("uno", **position), simcards.advise("uno", strategy="uno.toml", **position)
    assert "everybody plays like learnt" in " ".join(learnt.notes) and not usual.advice.equals(learnt.advice)
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\n"))
    assert "So would learnt." in cli("play", "--variant", "uno", "--seed", 3, "--hints", "uno.toml").out
