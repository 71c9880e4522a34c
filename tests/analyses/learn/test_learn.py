"""`learn`, `exploit`, and their habits."""

import io
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, lineup_of, row

import simcards
from simcards.sim.engine.features import ALL_QUESTIONS, LEVELS, key_of
from simcards.sim.games.eights.features import EightsTrait
from simcards.sim.games.eights.state import EightsPhase
from simcards.sim.running.batch import play
from simcards.strategies.learning.adopting import ALWAYS, FeatureTest, LearntHabit, adopting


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
    command = "exploit random --variant kuhn-poker --hands 200k --seed 1 --out r --json"
    document = cli(*command.split()).json
    gain = row(simcards.load("r").exploit, metric="gain")
    assert gain.estimate > 0.95 * 11 / 24 and gain.low < 11 / 24
    assert "lower bound" in " ".join(document["findings"]) and "prefer “bet”" in Path("r/report.html").read_text()
    assert cli("duel", "--variant", "kuhn-poker", "r/reply.toml", "random", "--hands", 1000).code == 0
    assert not list(Path("r").glob(".simcards-training*"))


@pytest.mark.slow
def test_it_finds_the_habit_that_a_strategy_is_known_to_lack():
    result = simcards.exploit("standard", spendthrift, players=2, hands=60_000)
    place = result.habits.habit.str.endswith(("avoid a wild card", "avoid any 8")).tolist().index(True)
    assert place < 2 and result.habits.finding[place]
    drawn = result._page().sections[0].positions[place]
    assert "8" in [card["rank"] for card in drawn.cards["You hold"]] and "With the habit:" in str(drawn.text[1])
    assert result.curve.estimate.iloc[-1] > result.curve.estimate.iloc[0] and result.curve.hands.iloc[-1] == 60_000
    assert simcards.duel("standard", result.strategy, spendthrift, players=2).verdict == "better"


@pytest.mark.parametrize("variant", ["uno", "cheat", "authors", "oh-hell"])
def test_who_adopts_no_habit_plays_as_ever(variant):
    lineup = lineup_of(variant, "search(rollouts=5)" if variant == "oh-hell" else "expert")
    watched = lineup.all_playing(adopting(lineup.players[0], [], ALL_QUESTIONS))
    assert not len(play(lineup, range(30)).differing_from(play(watched, range(30))))


def at_least(trait, level, liking="with"):
    return FeatureTest(liking, key_of(trait, 0, level), key_of(trait, 0, LEVELS - 1))


def on_a_turn(condition, preference):
    return LearntHabit("", key_of(EightsTrait.PHASE, 0, EightsPhase.TURN), condition, preference)


@simcards.strategy
def long_suits_first(view, card):
    """But no wild card while it holds three cards or more."""
    return -100 * (card.wild and view.size >= 3) + view.in_suit(card.suit) + card.wild / 2


SAVING = on_a_turn(at_least(EightsTrait.MY_CARDS, 3), at_least(EightsTrait.WILD, 1, "without"))
LONG_SUITS = on_a_turn(ALWAYS, at_least(EightsTrait.MY_CARDS_OF_SUIT, 0, "most"))


@pytest.mark.parametrize(("habits", "written"), [([SAVING], mended), ([LONG_SUITS, SAVING], long_suits_first)])
def test_habits_are_run_as_their_words_say_and_the_later_one_holds(habits, written):
    lineup = lineup_of("standard", [spendthrift, written], 2)
    usual, written = lineup.players
    otherwise = adopting(usual, habits[::-1], 0) if habits[1:] else usual
    players = [adopting(usual, habits, 0), written, otherwise]
    lengths = [play(lineup.all_playing(one), range(40_000)).hands[2] for one in players]
    error = lengths[0].std() / 140
    assert abs(lengths[0].mean() - lengths[1].mean()) < 3 * error < abs(lengths[0].mean() - lengths[2].mean())


@pytest.mark.slow
def test_the_habits_add_up_and_their_file_plays_as_they_were_measured():
    result = simcards.learn("hearts", hands=2500, out="r")
    together, whole = (row(result.together, case=case, metric="gain") for case in ("habits", "learnt"))
    assert len(result.habits) > 1 and result.habits.estimate.sum() == pytest.approx(together.estimate)
    assert row(result.together, metric="part").estimate == pytest.approx(together.estimate / whole.estimate)
    runs = [
        simcards.simulate("hearts", hands=4000, seed=9, strategies=[one, "random", "random", "random"]).seats
        for one in ("r/habits.toml", result.with_habits, "random")
    ]
    by_file, in_python, at_random = (seats.points[seats.seat == 0] for seats in runs)
    assert by_file.equals(in_python) and together.low - 0.4 < at_random.mean() - by_file.mean() < together.high + 0.4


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


def test_advice_and_hints_can_come_from_a_learnt_player(cli, monkeypatch):
    shutil.copy(ROOT / "tests/formats/learnt/uno.toml", ".")
    position = {"hand": "Red 1, Blue 5, Wild", "top": "Red 5", "others": [3, 3, 3], "hands": 300}
    usual, learnt = simcards.advise("uno", **position), simcards.advise("uno", strategy="uno.toml", **position)
    assert "everybody plays like learnt" in " ".join(learnt.notes) and not usual.advice.equals(learnt.advice)
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\n"))
    assert "So would learnt." in cli("play", "--variant", "uno", "--seed", 3, "--hints", "uno.toml").out


def test_nobody_gains_more_than_a_fair_share_leaves():
    result = simcards.learn(f"{ROOT}/tests/inputs/upside_down.py:HigherWins", hands=20_000)
    for table in (result.learning.query("field == 'random'"), result.together):
        assert 0.45 < table.query("metric == 'gain'").high.max() <= 0.5 + 1e-9


def test_a_habit_is_not_credited_with_what_its_words_do_not_say():
    """To prefer the highest card is also never to pass, and that is what pays."""
    result = simcards.learn(f"{ROOT}/tests/inputs/upside_down.py:AnyCard", hands=20_000)
    assert "highest" not in result.habits.habit[0] and result.habits.estimate[0] == pytest.approx(108 / 4, abs=1.5)
