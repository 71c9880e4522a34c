"""Which strategy is best: ratings from mixed tables, and how a lone newcomer fares among others."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, permutations, product
from typing import Any

import numpy as np
import pandas as pd

from simcards.analyses.estimates import Estimate, Floats
from simcards.analyses.lab import Budget, Lab, Part, share_of
from simcards.analyses.tables import Findings, Line, lines_of
from simcards.sim.lineup import Lineup, Player
from simcards.sim.rules import Rules

ELO, AVERAGE = 400 / math.log(10), 1500
MAX_SEATINGS = 1000
_PRIOR = 0.01  # a faint pull towards the average, so that a player who never wins has a finite rating


def seatings(strategies: int, seats: int, seed: int) -> list[tuple[int, ...]]:
    """Every mixed seating, or a sample of them with all their rotations."""
    if strategies**seats <= MAX_SEATINGS:
        found = set(product(range(strategies), repeat=seats))
    else:
        chance, found = np.random.default_rng(seed), set()
        while len(found) < MAX_SEATINGS // 2:
            drawn, names = chance.integers(strategies, size=seats), chance.permutation(strategies)
            # Renaming the strategies in a cycle gives each the same number of seats.
            for shift, steps in product(range(strategies), range(seats)):
                found.add(tuple(np.roll(names[(drawn + shift) % strategies], steps).tolist()))
    return sorted(seating for seating in found if len(set(seating)) > 1)


def fit_strengths(seats: Floats, wins: Sequence[Sequence[Estimate]]) -> list[Estimate]:
    """Luce's model: a seat wins in proportion to its strategy's strength. Returns log strengths that add up to 0.

    `seats[table, seat, strategy]` is 1 where that strategy sits. The errors come from the groups of deals, so
    they hold although every table plays the same deals.
    """
    won = np.array([[estimate.value for estimate in table] for table in wins])
    noise = np.array([[estimate.noise for estimate in table] for table in wins])
    logs, pull = np.zeros(seats.shape[2]), _PRIOR / wins[0][0].trials * np.eye(seats.shape[2])
    for _ in range(200):
        chances = np.exp(seats @ logs)
        chances /= chances.sum(axis=1, keepdims=True)
        surprise = seats - np.einsum("ts,tsk->tk", chances, seats)[:, None]
        curvature = np.einsum("t,ts,tsk,tsl->kl", won.sum(axis=1), chances, surprise, surprise) + pull
        step = np.linalg.solve(curvature, np.einsum("ts,tsk->k", won, surprise) - pull @ logs)
        logs += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    errors = np.linalg.solve(curvature, np.einsum("tsg,tsk->kg", noise, surprise))
    return [
        Estimate(float(log), error, wins[0][0].groups)
        for log, error in zip(logs - logs.mean(), errors - errors.mean(axis=0), strict=True)
    ]


def _ratings(lab: Lab, base: Lineup, players: Sequence[Player]) -> Part:
    tables = seatings(len(players), base.rules.players, base.seed)

    def plan(hands: int) -> Callable[[], Findings]:
        each = share_of(hands, len(tables) / (2 * len(players)))
        asked = [lab.measure(replace(base, players=tuple(players[index] for index in table)), each) for table in tables]

        def read() -> Findings:
            logs = fit_strengths(
                np.eye(len(players))[np.array(tables)], [measured().seats["win"] for measured in asked]
            )
            # For precision, a rating counts as the share of wins that it predicts between two near equals.
            rated = [replace(log * ELO, value=AVERAGE + ELO * log.value, level=4 * ELO) for log in logs]
            ranked = sorted(
                zip((player.label for player in players), rated, strict=True), key=lambda pair: -pair[1].value
            )
            variant = base.rules.name
            return Findings(
                {
                    "ratings": [
                        Line({"variant": variant, "strategy": label}, "rating", rating) for label, rating in ranked
                    ],
                    "rating_gaps": [
                        Line(
                            {"variant": variant, "strategy": better, "other": worse},
                            "rating",
                            high - low,
                            refined=False,
                        )
                        for (better, high), (worse, low) in pairwise(ranked)
                    ],
                }
            )

        return read

    return plan


def _invasion(lab: Lab, base: Lineup, players: Sequence[Player]) -> Part:
    def plan(hands: int) -> Callable[[], Findings]:
        asked = {(a.label, b.label): lab.duel(base, a, b, hands) for a, b in permutations(players, 2)}

        def read() -> Findings:
            keys = {pair: {"variant": base.rules.name, "strategy": pair[0], "field": pair[1]} for pair in asked}
            return Findings(
                {
                    "invasion": [Line(keys[pair], "win", wins()) for pair, wins in asked.items()],
                    "edges": [
                        line
                        for (a, b), wins in asked.items()
                        for line in lines_of(
                            keys[a, b], {"edge": wins() - 1 / base.rules.players, "lead": wins() - asked[b, a]()}
                        )
                    ],
                }
            )

        return read

    return plan


def cycles(beats: set[tuple[str, str]]) -> list[list[str]]:
    """For each win that can be chased back to its start, the shortest such circle."""
    found = set()
    for winner, loser in sorted(beats):
        paths = [[winner, loser]]
        for path in paths:
            if (path[-1], winner) in beats:
                start = path.index(min(path))
                found.add((*path[start:], *path[:start]))
                break
            seen = {name for earlier in paths for name in earlier}
            paths += [[*path, name] for above, name in sorted(beats) if above == path[-1] and name not in seen]
    return [list(cycle) for cycle in sorted(found)]


def _standing(edges: pd.DataFrame) -> dict[str, Any]:
    shown = edges[edges.finding & (edges.estimate > 0)]
    leads, invaded = shown[shown.metric == "lead"], set(shown[shown.metric == "edge"].field)
    repelled = edges[(edges.metric == "edge") & edges.finding & (edges.estimate < 0)].field.value_counts()
    unbeaten = [name for name in dict.fromkeys(edges.field) if name not in invaded]
    return {
        "cycles": cycles(set(zip(leads.strategy, leads.field, strict=True))),
        "unbeaten": unbeaten,
        "repel_all": [name for name in unbeaten if repelled.get(name, 0) == edges.field.nunique() - 1],
    }


def tournament(
    lab: Lab, base: Lineup, variants: Sequence[Rules], players: Sequence[Player], budget: Budget
) -> Findings:
    lineups = [replace(base, rules=rules) for rules in variants]
    found = lab.run([part(lab, lineup, players) for lineup in lineups for part in (_ratings, _invasion)], budget)
    standings = {name: _standing(edges) for name, edges in found.tables()["edges"].groupby("variant", sort=False)}
    return found | Findings(facts={"standings": standings})
