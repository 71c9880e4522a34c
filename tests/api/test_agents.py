"""Agents, and the Gymnasium environments."""

import random

import numpy as np
import pandas as pd
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import positions, snapshot, standard_errors_apart
from random_rules import WITH_CHOICES, random_lineup, short_name

import simcards
from simcards.sim.running.observations import Observations

GAMES = [("uno+challenge", "eights"), ("uno-no-mercy", "eights"), ("cheat", "cheat"), ("go-fish", "go-fish")]
SHORT = {"play.max_turns": 300}  # `last_legal` draws whenever it may


def first_legal(seen):
    return seen["action_mask"].argmax(axis=-1)


def last_legal(seen):
    mask = seen["action_mask"]
    return mask.shape[-1] - 1 - mask[..., ::-1].argmax(axis=-1)


def by_observation(seen):
    """A choice that looks random, but depends on nothing else."""
    mask = seen["action_mask"]
    key = seen["observation"].astype(np.int64) @ np.arange(seen["observation"].shape[-1]) ** 2
    noise = np.sin(key[..., None] * 1.7 + np.arange(mask.shape[-1]) * 37.1) + 2
    return (noise * mask).argmax(axis=-1)


@pytest.mark.parametrize("base", WITH_CHOICES, ids=short_name)
@pytest.mark.parametrize("seed", range(8))
def test_the_mask_holds_the_moves_of_a_table(base, seed):
    lineup = random_lineup(base, random.Random(seed))
    observations = Observations.of(lineup.rules)
    for hand in positions(lineup, 0):
        if not hand.is_over:
            seen, mask = observations.look(hand.state)
            assert {observations.moves[action] for action in np.flatnonzero(mask)} == set(hand.moves())
            assert list(seen) == hand.notation.observe(hand.state, hand.turn)
            smallest, largest = lineup.game.observed_range(lineup.rules)
            assert seen.min() >= smallest == 0 and seen.max() <= largest


@pytest.mark.parametrize("batched", [False, True])
def test_a_copy_of_a_compiled_strategy_gets_its_rows(batched):
    @simcards.strategy
    def lowest(view, card):
        return -(card.rank * 4 + card.suit)

    @lowest.suit
    def first_suit(view, suit):
        return -suit

    copy = simcards.agent(first_legal, batched=batched)
    own, copied = (simcards.simulate("standard", 3, 600, [one, "counter", one]) for one in (lowest, copy))
    pd.testing.assert_frame_equal(own.hands, copied.hands)


def test_a_copy_of_random_gets_its_statistics():
    chance = np.random.default_rng(0)

    def uniform(seen):
        return (seen["action_mask"] * (1 + chance.random(seen["action_mask"].shape))).argmax(axis=1)

    copy = simcards.simulate("go-fish", hands=4000, strategies=simcards.agent(uniform, "go-fish", batched=True))
    compiled = simcards.simulate("go-fish", hands=4000, seed=1)
    assert standard_errors_apart(copy.hands.turns, compiled.hands.turns) < 3.5


@pytest.mark.parametrize(("variant", "game"), GAMES)
def test_batched_or_not_it_plays_the_same_and_replays(variant, game):
    rules, sizes = {"play.max_turns": 60}, []

    def counting(seen):
        sizes.append(len(seen["observation"]))
        return by_observation(seen)

    agents = simcards.agent(by_observation, game), simcards.agent(counting, game, batched=True)
    one, many = (simcards.simulate(variant, 3, 100, [agent, "random", agent], rules=rules) for agent in agents)
    pd.testing.assert_frame_equal(one.hands, many.hands)
    assert max(sizes) > 30
    assert list(simcards.events(many, range(5)).groupby("hand").turn.max()) == list(many.hands.turns[:5])


@pytest.mark.slow
def test_agents_enter_duels_and_tournaments():
    first, last = simcards.agent(first_legal, batched=True), simcards.agent(last_legal, batched=True)
    assert simcards.duel("uno", first, "counter", hands=20_000).verdict == "worse"
    ranking = simcards.tournament("uno", strategies=[first, last, "counter"], rules=SHORT, hands=2000, out="ranking")
    assert set(ranking.ratings.strategy) == {"first_legal", "last_legal", "counter"}


def test_two_agents_of_one_name_stay_two():
    a, b = (
        simcards.agent(lambda seen, policy=policy: policy(seen), batched=True) for policy in (first_legal, last_legal)
    )
    assert simcards.duel("uno", a, b, rules=SHORT, hands=2000).duel.query("metric == 'win'").estimate.nunique() == 2


@pytest.mark.slow
def test_a_run_of_an_agent_is_never_resumed_or_extended():
    agent = simcards.agent(first_legal, batched=True)
    simcards.simulate("uno", hands=50, strategies=agent, out="run")
    before = snapshot("run")
    for hands in (50, 80):
        with pytest.raises(simcards.SimcardsError, match="never resumed or extended"):
            simcards.simulate("uno", hands=hands, strategies=agent, out="run")
    assert snapshot("run") == before
    changed = simcards.agent(last_legal, batched=True, name="first_legal")
    replaced = simcards.simulate("uno", hands=30, strategies=changed, out="run", force=True)
    pd.testing.assert_frame_equal(replaced.hands, simcards.simulate("uno", hands=30, strategies=changed).hands)


def broken(seen):
    raise KeyError("weights")


@pytest.mark.parametrize("batched", [False, True])
@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (broken, "KeyError.*weights"),
        (lambda seen: seen["action_mask"].argmin(axis=-1), "action_mask is not 1"),
        (lambda seen: first_legal(seen) - 1000, "action_mask is not 1"),
        (lambda seen: "draw", "whole number"),
        (lambda seen: first_legal(seen) + 0.5, "whole number"),
    ],
)
def test_a_failure_is_named(policy, message, batched):
    with pytest.raises(simcards.SimcardsError, match=message):
        simcards.simulate("uno", hands=20, strategies=simcards.agent(policy, batched=batched))


@pytest.mark.filterwarnings("ignore:An action whose mask is 0")
@pytest.mark.parametrize("variant", [variant for variant, _ in GAMES])
def test_gymnasiums_own_check(variant):
    check_env(simcards.gym_env(variant, players=4), skip_render_check=True)


@pytest.mark.parametrize(("variant", "game"), GAMES)
def test_the_environment_plays_the_hands_of_a_run(variant, game):
    rules, agent = {"play.max_turns": 90}, simcards.agent(by_observation, game)
    run = simcards.simulate(variant, 3, 12, ["random", agent, "random"], rules=rules, seed=5)
    env = simcards.gym_env(variant, 3, "random", rules, seat=1)
    for number in range(10):
        seen, info = env.reset(seed=None if number else 5)
        over = capped = False
        while not (over or capped):
            assert (env.action_masks() == seen["action_mask"]).all()
            seen, reward, over, capped, info = env.step(by_observation(seen))
        assert reward == run.seats.win[3 * info["hand"] + 1]
        assert capped == (run.hands.outcome[info["hand"]] == "capped")


def test_the_vector_form_plays_the_same_hands_in_every_seat():
    envs, agent = simcards.gym_env("uno", 4, "counter", num_envs=16), simcards.agent(by_observation, batched=True)
    seen, info = envs.reset(seed=3)
    rewards = {}
    for _ in range(150):
        hands = info["hand"]
        seen, reward, over, _, info = envs.step(by_observation(seen))
        assert seen in envs.observation_space and seen["action_mask"].any(axis=1).all()
        assert all(info["final_obs"][slot] in envs.single_observation_space for slot in np.flatnonzero(over))
        rewards |= dict(zip(hands[over], reward[over], strict=True))
    assert len(rewards) > 80 and 0 < sum(rewards.values()) < len(rewards)
    for seat in range(4):
        table = [agent if other == seat else "counter" for other in range(4)]
        wins = simcards.simulate("uno", 4, max(rewards) + 1, table, seed=3).seats.win
        assert all(reward == wins[4 * hand + seat] for hand, reward in rewards.items() if hand % 4 == seat)


def test_an_illegal_action_changes_nothing_and_says_so():
    env = simcards.gym_env("uno")
    with pytest.raises(simcards.SimcardsError, match="reset"):
        env.step(0)
    before, _ = env.reset(seed=1)
    with pytest.warns(simcards.SimcardsWarning, match="mask is 0"):
        after, reward, over, _, info = env.step(int(before["action_mask"].argmin()))
    assert info["illegal"] and not over and not reward and (after["observation"] == before["observation"]).all()


def test_without_a_seed_each_environment_deals_afresh():
    assert len({simcards.gym_env("uno").reset()[0]["observation"].tobytes() for _ in range(4)}) == 4
