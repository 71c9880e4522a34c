"""A Table and an environment are values: a copy plays on like the original, and shares nothing with it."""

import copy
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from helpers import OTHER_GAMES

import simcards

WAYS = {"copy": copy.copy, "deepcopy": copy.deepcopy, "pickle": lambda value: pickle.loads(pickle.dumps(value))}
LAPSES = {"lapses.forget": 0.5, "lapses.foul": 0.2, "lapses.notice": 0.5, "play.max_turns": 200}


@pytest.fixture(params=WAYS.values(), ids=WAYS)
def duplicate(request):
    return request.param


def play_table(table, seed, moves=10_000):
    chance, seen = random.Random(seed), []
    while table.legal() and len(seen) < moves:
        table.move(chance.choice(table.legal()))
        seen.append(repr(table))
    return seen, table.result


def play_env(env, seed, moves=10_000):
    chance, seen = random.Random(seed), []
    for agent in env.agent_iter(moves):
        observed, reward, over, capped, _ = env.last()
        seen.append((agent, observed["observation"].tolist(), reward, over, capped))
        env.step(None if over or capped else chance.choice(observed["action_mask"].nonzero()[0]))
    return seen


@pytest.mark.parametrize("variant", ["every-card+jump-in", "uno", *OTHER_GAMES])
@pytest.mark.parametrize("moves", [0, 7, 8, 10_000])
def test_a_table(duplicate, variant, moves):
    original = simcards.Table(variant, seed=3, rules=LAPSES)
    play_table(original, 0, moves)
    before = repr(original)
    twin = duplicate(original)
    assert repr(twin) == before
    twins_hand = play_table(twin, 1)
    assert repr(original) == before
    assert play_table(original, 1) == twins_hand


def test_an_arranged_table_keeps_its_stock_and_the_order_of_its_cards(duplicate):
    table = duplicate(simcards.Table("ulis", hands=["9C 3C", "8S KD"], top="5H", stock="2C"))
    table.move("draw")
    assert table.hands[0] == ["9C", "3C", "2C"]


@pytest.mark.parametrize("variant", ["every-card+jump-in", "cheat", "go-fish"])
def test_an_environment_and_its_later_deals(duplicate, variant):
    def two_hands(env):
        first = play_env(env, 1)
        env.reset()
        return first, play_env(env, 2, 20), env.action_space("player_0").sample()

    original = simcards.env(variant, rules=LAPSES)
    original.reset(seed=5)
    original.action_space("player_0").seed(1)
    play_env(original, 0, 15)
    twins_hands = two_hands(duplicate(original))
    assert two_hands(original) == twins_hands


def test_an_environment_that_was_never_reset(duplicate):
    original = simcards.env("uno")
    twin = duplicate(original)
    for env in (original, twin):
        env.reset(seed=1)
    assert play_env(twin, 0, 30) == play_env(original, 0, 30)


@pytest.mark.slow
def test_both_go_to_a_fresh_worker_process_in_mid_hand():
    table, env = simcards.Table("uno", seed=1), simcards.env("go-fish")
    env.reset(seed=1)
    play_table(table, 0, 9)
    play_env(env, 0, 9)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        there = pool.submit(play_table, table, 1).result(), pool.submit(play_env, env, 1).result()
    assert there == (play_table(table, 1), play_env(env, 1))


def test_a_pickle_from_another_version_is_refused_and_never_misread(monkeypatch):
    pickled = pickle.dumps(simcards.Table("uno"))
    monkeypatch.setattr("simcards.sim.native.structs.SOURCE_HASH", "another")
    with pytest.raises(simcards.SimcardsError, match="another version of simcards"):
        pickle.loads(pickled)
