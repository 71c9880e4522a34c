import copy

import pytest
from pettingzoo.test import api_test, seed_test

import simcards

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


def test_an_illegal_action_raises_and_old_maid_has_no_environment():
    env = simcards.env("ulis")
    env.reset(seed=1)
    with pytest.raises(simcards.SimcardsError, match="not legal"):
        env.step(env.moves.index("seat 1"))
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
