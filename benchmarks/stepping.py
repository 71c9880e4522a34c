"""Moves a second of all that Python steps through or reads, on each built-in game. It writes stepping.csv.

Takes about three minutes on one core, once the games are compiled. Each call counts only the moves that Python makes:
in Gymnasium those of one seat, and for an agent those of all seats that have a choice. `events` counts events.
"""

import argparse
import csv
import itertools
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from measuring import built_in_variants

import simcards
from simcards.sim.rulefiles.layers import resolve

TABLE = Path(__file__).with_suffix(".csv")
SECONDS = 0.3  # that a measurement takes at least
HANDS_AT_ONCE = 256
MOVES_OF_A_BATCHED_RUN = 300_000

Work = Callable[[int], int]  # does so much, in a unit of its own, and returns the moves that it has made
_chance = random.Random(0)
_noise = np.random.default_rng(0)


def any_legal(seen: dict[str, Any]) -> int:
    return int(_chance.choice(seen["action_mask"].nonzero()[0]))


def any_legal_of_each(seen: dict[str, Any]) -> Any:
    masks = seen["action_mask"]
    return (masks * _noise.integers(1, 128, masks.shape, np.int8)).argmax(axis=1)


def table(variant: str) -> Work:
    position = simcards.Table(variant)

    def work(moves: int) -> int:
        for _ in range(moves):
            while position.outcome:
                position.next_hand()
            position.move(_chance.choice(position.legal()))
        return moves

    return work


def events(variant: str) -> Work:
    """With the run that they are the events of, which is a small part."""
    return lambda hands: len(simcards.events(simcards.simulate(variant, hands=hands, workers=1), workers=1))


def gymnasium(variant: str) -> Work:
    env = simcards.gym_env(variant, opponents="random")

    def work(moves: int) -> int:
        seen, _ = env.reset(seed=0)
        for _ in range(moves):
            seen, _, over, capped, _ = env.step(any_legal(seen))
            if over or capped:
                seen, _ = env.reset()
        return moves

    return work


def gymnasium_vector(variant: str) -> Work:
    envs = simcards.gym_env(variant, opponents="random", num_envs=HANDS_AT_ONCE)
    seen, _ = envs.reset(seed=0)

    def work(steps: int) -> int:
        nonlocal seen
        for _ in range(steps):
            seen, *_ = envs.step(any_legal_of_each(seen))
        return steps * HANDS_AT_ONCE

    return work


def pettingzoo(variant: str) -> Work:
    env = simcards.env(variant)

    def work(moves: int) -> int:
        env.reset(seed=0)
        for _ in range(moves):
            env.step(any_legal(env.last()[0]))
            if env.terminations[env.agent_selection] or env.truncations[env.agent_selection]:
                env.reset()
        return moves

    return work


def _as_agent(variant: str, batched: bool) -> Work:
    choices = 0

    def policy(seen: dict[str, Any]) -> Any:
        nonlocal choices
        choices += len(seen["action_mask"]) if batched else 1
        return any_legal_of_each(seen) if batched else any_legal(seen)

    player = simcards.agent(policy, resolve(variant, None, None).game.name, batched=batched)

    def work(hands: int) -> int:
        before = choices
        simcards.simulate(variant, hands=hands, strategies=player, workers=1)
        return choices - before

    return work


def agent(variant: str) -> Work:
    return _as_agent(variant, batched=False)


def batched_agent(variant: str) -> Work:
    return _as_agent(variant, batched=True)


WAYS = {way.__name__: way for way in (table, events, gymnasium, gymnasium_vector, pettingzoo, agent, batched_agent)}
WITHOUT_CHOICES = ("table", "events")


def moves_a_second(work: Work, fewest_moves: int = 0) -> int:
    """The amount doubles until it takes long enough."""
    work(1)  # compiles
    for doublings in itertools.count():
        start = time.perf_counter()
        moves = work(2**doublings)
        seconds = time.perf_counter() - start
        if seconds >= SECONDS and moves >= fewest_moves:
            break
    return int(float(f"{moves / seconds:.2g}"))


def stored_rows() -> dict[str, dict[str, Any]]:
    return {row["game"]: row for row in csv.DictReader(TABLE.read_text().splitlines())} if TABLE.exists() else {}


def store(game: str, rates: dict[str, int]) -> None:
    rows = stored_rows()
    rows[game] = rows.get(game, {"game": game}) | rates
    with TABLE.open("w", newline="") as file:
        writer = csv.DictWriter(file, ["game", *WAYS], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows.values())


def main() -> None:
    games = built_in_variants()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=games, choices=games, metavar="GAME")
    parser.add_argument("--ways", nargs="+", default=list(WAYS), choices=list(WAYS))
    options = parser.parse_args()
    print(f"{'':<20}", *(f"{way:>16}" for way in options.ways), flush=True)
    for game in options.games:
        has_choices = bool(resolve(game, None, None).game.reference)
        rates = {}
        for way in options.ways:
            if has_choices or way in WITHOUT_CHOICES:
                fewest_moves = MOVES_OF_A_BATCHED_RUN if way == "batched_agent" else 0  # a short run has small batches
                rates[way] = moves_a_second(WAYS[way](game), fewest_moves)
        store(game, rates)
        print(f"{game:<20}", *(f"{rates[way]:>16,}" if way in rates else " " * 16 for way in options.ways), flush=True)


if __name__ == "__main__":
    main()
