import copy
import itertools
import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from random_rules import KIT_WITH_CHOICES, short_name

import simcards
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import new_state

VARIANTS = ["ulis", "every-card+jump-in", "thirty-two", "cheat", "go-fish", "authors"]
VARIANTS += ["uno-no-mercy+runs+answer-skips", "uno+challenge+two-teams", "cheat-in-order"]


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("variant", VARIANTS)
def test_pettingzoos_own_tests(variant):
    api_test(simcards.env(variant, players=4), num_cycles=300)
    seed_test(lambda: simcards.env(variant, players=4), num_cycles=200)


@pytest.mark.parametrize("variant", ["ulis", "cheat", "go-fish", *VARIANTS[-3:]])
def test_it_plays_the_same_hand_as_the_batch_engine(variant):
    env = simcards.env(variant)
    env.reset(seed=8)
    for move in simcards.replay(variant=variant, seed=8, hand=0).itertuples():
        assert env.agent_selection == f"player_{move.seat}" and env.last()[0]["action_mask"][env.moves.index(move.move)]
        env.step(env.moves.index(move.move))
    assert all(env.terminations.values())
    assert list(env.rewards.values()) == list(simcards.simulate(variant, hands=1, seed=8).seats.win)


@pytest.mark.parametrize("variant", [*VARIANTS, *KIT_WITH_CHOICES], ids=short_name)
def test_every_seat_sees_what_it_would_at_a_table(variant):
    """A `Hand` is what a `Table` moves, as Python. This one also keeps beliefs."""
    env, rules, chance = simcards.env(variant, render_mode="ansi"), resolve(variant, None, None), random.Random(0)
    hand = Hand(rules, new_state(rules, tracking=True))
    numbers = itertools.count()
    for seed in (4, None, None):
        env.reset(seed=seed)
        hand.deal(4, next(numbers))
        while hand.is_over:  # the deal alone has decided it
            hand.deal(4, next(numbers))
        for _ in range(60):
            moves, watcher = hand.notation.open_actions(hand.state), chance.randrange(rules.players)
            assert env.agent_selection == f"player_{hand.turn}"
            assert env.render().endswith(hand.notation.labels(hand.cards()[-1]))
            for seat in {hand.turn, watcher}:
                seen = env.observe(f"player_{seat}")
                assert list(seen["observation"]) == hand.notation.observe(hand.state, seat)
                offered = {env.moves[action] for action in np.flatnonzero(seen["action_mask"])}
                assert offered == set(moves if seat == hand.turn else ())
            assert hand.is_over == (env.terminations["player_0"] or env.truncations["player_0"])
            if hand.is_over:
                break
            move = chance.choice(list(moves))
            hand.apply(moves[move])
            env.step(env.moves.index(move))


RARE_FAULT = """\
from simcards.kit import *

class Rare(Game, players=2, match_to=100):
    hand = Zone(per="seat", seen_by="owner")
    sevens = Number(lasts="match")

    def setup(self):
        self.deal(self.hand, 1)

    def turn(self, seat):
        self.sevens += self.choose_number(seat, "say", range(100)) == 77
        self.score[seat] = 2 // (4 - self.sevens)
        if self.turns == 2:
            self.end()
"""


@pytest.mark.parametrize("duplicate", [copy.copy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"])
def test_a_fault_that_only_the_agents_moves_meet_names_its_line(duplicate):
    Path("rare.py").write_text(RARE_FAULT)
    env = simcards.env("rare.py")
    seventy_seven = env.moves.index("77")
    env.reset(seed=3)
    env.step(seventy_seven)
    env.step(seventy_seven)
    env.reset()
    env.step(seventy_seven)
    for one in (duplicate(env), env):
        with pytest.raises(simcards.SimcardsError, match=r"rare\.py, line 12: ZeroDivisionError"):
            one.step(seventy_seven)
        one.reset(seed=3)
        one.step(seventy_seven)


def test_a_fault_in_an_effect_names_its_line():
    @simcards.effect
    def astray(table):
        table.draw(99, 1)

    env = simcards.env("standard", rules={"cards.K.effect": "astray"}, effects=astray)
    with pytest.raises(simcards.SimcardsError, match=r"effect 'astray' failed: IndexError in .*line"):
        for seed in range(20):
            env.reset(seed=seed)
            while not env.terminations["player_0"] and not env.truncations["player_0"]:
                env.step(env.last()[0]["action_mask"].argmax())


def test_an_illegal_action_raises_and_old_maid_has_no_environment():
    env = simcards.env("ulis")
    env.reset(seed=1)
    for action in (env.moves.index("seat 1"), None, -1, len(env.moves), 2**70):
        with pytest.raises(simcards.SimcardsError, match="not legal"):
            env.step(action)
    with pytest.raises(simcards.SimcardsError, match="Nobody has a choice"):
        simcards.env("old-maid")


def first_hands(env, seed=None):
    env.reset(seed=seed)
    first = env.render()
    env.reset()
    return first, env.render()


def test_without_a_seed_every_environment_deals_afresh():
    unused = simcards.env("uno", render_mode="ansi")
    envs = [copy.deepcopy(unused), copy.deepcopy(unused), simcards.env("uno", render_mode="ansi")]
    assert len({deal for env in envs for deal in first_hands(env)}) == 6
    assert len({first_hands(env, seed=0) for env in envs}) == 1
