"""`search` with another policy, and what is at stake in a choice."""

from pathlib import Path

import pytest
from helpers import lineup_of

import simcards
from simcards.analyses.compare.decisive_turns import decisive_turns
from simcards.analyses.experiments.lab import Lab
from simcards.sim.running.batch import play
from simcards.sim.running.runner import Runner

# Who takes the gamble wins if he then finds the right word of five. Who does not, wins half of the hands.
RIDDLE = """\
from simcards import strategy
from simcards.kit import *


class Riddle(Game, players=2):
    gambles = Tally("gambles")

    def turn(self, seat):
        if self.turns == 1:
            self.gambles += self.agrees(0, "gamble")
        elif self.turns == 2:
            self.choose_word(1, "wave", ("left", "right"))
        elif self.turns == 3:
            self.agrees(1, "nod")
        elif self.gambles:
            self.end(0 if self.choose_number(0, "say", range(5)) == 3 else 1)
        else:
            self.end(self.roll(2) - 1)


@strategy(game=Riddle)
def knowing(view, card):
    return 0


@knowing.number
def three(view, number):
    return number == 3


@knowing.agree
def always(view, yes):
    return yes
"""


@pytest.fixture
def riddle():
    Path("riddle.py").write_text(RIDDLE)
    return "riddle.py"


@pytest.mark.parametrize("variant", ["standard", "go-fish"])
def test_with_its_own_policy_named_it_plays_as_ever(variant):
    reference = lineup_of(variant).game.reference
    plain, named = (lineup_of(variant, f"search(rollouts=20{more})") for more in ("", f",policy={reference}"))
    other = lineup_of(variant, "search(rollouts=20,policy=random)")
    rows = play(plain, range(10))
    assert not len(rows.differing_from(play(named, range(10)))) and len(rows.differing_from(play(other, range(10))))


def test_the_policys_parameters_reach_its_rollouts():
    def wins(save):
        lineup = lineup_of("standard", f"search(policy=weighted(save_wild={save},save_answers=1),rollouts=1),random", 2)
        plain = lineup_of("standard", f"weighted(save_wild={save}),random", 2)
        return play(lineup, range(50)).differing_from(play(plain, range(50)))

    assert not len(wins(8)) and not len(wins(-8))  # one rollout is too few to leave the policy's move


def test_in_the_kit_it_counts_on_the_policys_later_moves(riddle):
    def gambles(search):
        return simcards.simulate(riddle, hands=100, strategies=[search, "random"]).hands.gambles.mean()

    assert gambles("search(rollouts=200)") < 0.05 and gambles("search(rollouts=200,policy=knowing)") == 1


def test_decisions_matter_in_just_the_turns_that_decide(riddle):
    """The first and the last of four."""
    with Runner(1) as runner:
        share = decisive_turns(Lab(runner), lineup_of(riddle, "knowing"), 1200)
    assert share.value == pytest.approx(0.5, abs=0.03)
