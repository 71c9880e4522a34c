"""Which strategy is best: ratings from mixed tables, and how a lone newcomer fares among others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.lab import Experiment, Lab, Outcome, Planned, lines_in
from simcards.analyses.experiments.probes import Wins, WithStalls
from simcards.analyses.question import KeptHands, Plan, PlannedQuestion
from simcards.analyses.stats.estimates import ENOUGH_GROUPS, Estimate
from simcards.analyses.stats.tables import Line, Lines, as_tables, lines_of, stall_line
from simcards.analyses.tournament.ratings import Ratings
from simcards.sim.engine.game import Rules
from simcards.sim.running.lineup import Lineup, Player
from simcards.sim.support.words import tally

Pair = tuple[str, str]  # two strategies' labels


@dataclass(frozen=True)
class Invasion(Experiment[Pair, tuple[Estimate, Estimate]]):
    """The wins of one newcomer at a table of another strategy, for every pair."""

    base: Lineup
    players: Sequence[Player]

    def plan(self, hands: int) -> dict[Pair, WithStalls[Estimate]]:
        pairs = permutations(self.players, 2)
        return {(lone.label, field.label): WithStalls(Wins.of(lone, field, self.base, hands)) for lone, field in pairs}

    def summarise(self, readings: Mapping[Pair, tuple[Estimate, Estimate]]) -> Lines:
        fair_share = 1 / self.base.rules.players
        lines: Lines = {"invasion": [], "edges": [], "stalls": []}
        for (lone, field), (wins, stalled) in readings.items():
            keys = {"variant": self.base.rules.name, "strategy": lone, "field": field}
            lines["invasion"].append(Line(keys, "win", wins))
            reverse_wins, _ = readings[field, lone]
            lines["edges"] += lines_of(keys, {"edge": wins - fair_share, "lead": wins - reverse_wins})
            lines["stalls"].append(stall_line(keys, stalled))
        return lines


def _shortest_circle(winner: str, loser: str, beats: set[Pair]) -> tuple[str, ...] | None:
    """From `winner` over `loser` and back, searched breadth first. It is turned to begin at its first name."""
    paths = [[winner, loser]]
    for path in paths:
        if (path[-1], winner) in beats:
            start = path.index(min(path))
            return (*path[start:], *path[:start])
        seen = {name for earlier in paths for name in earlier}
        paths += [[*path, name] for above, name in sorted(beats) if above == path[-1] and name not in seen]
    return None


def cycles(beats: set[Pair]) -> list[list[str]]:
    """For each win that can be chased back to its start, the shortest such circle."""
    circles = {_shortest_circle(winner, loser, beats) for winner, loser in beats}
    return sorted(list(circle) for circle in circles if circle)


@dataclass(frozen=True)
class Standing:
    cycles: list[list[str]]
    unbeaten: list[str]  # no newcomer clearly wins more than his share at their table
    repel_all: list[str]  # and every one clearly wins less

    @classmethod
    def of(cls, edges: pd.DataFrame) -> "Standing":
        clear = edges[edges.finding]
        leads = clear[(clear.metric == "lead") & (clear.estimate > 0)]
        invaded = set(clear[(clear.metric == "edge") & (clear.estimate > 0)].field)
        repelled = list(clear[(clear.metric == "edge") & (clear.estimate < 0)].field)
        strategies = list(dict.fromkeys(edges.field))
        unbeaten = [name for name in strategies if name not in invaded]
        repel_all = [name for name in unbeaten if repelled.count(name) == len(strategies) - 1]
        return cls(cycles(set(zip(leads.strategy, leads.field, strict=True))), unbeaten, repel_all)


def _too_few_deals(ratings: Sequence[Line]) -> list[str]:
    deals = min(line.estimate.groups for line in ratings)
    if deals >= ENOUGH_GROUPS:
        return []
    return [
        f"Each seating played only {tally(deals, 'deal')}. With fewer than {ENOUGH_GROUPS}, the intervals of the "
        "ratings are rough, and no gap between them counts as clear."
    ]


@dataclass(frozen=True, kw_only=True)
class Ranking(Answer):
    ratings: pd.DataFrame
    rating_gaps: pd.DataFrame
    invasion: pd.DataFrame
    edges: pd.DataFrame
    stalls: pd.DataFrame | None = None
    standings: dict[str, Standing]  # by variant


@dataclass(frozen=True)
class Tournament(PlannedQuestion[Ranking]):
    variants: Sequence[Rules]
    players: Sequence[Player]

    @property
    def identity(self) -> object:
        return [player.identity for player in self.players], [rules.identity for rules in self.variants]

    @property
    def entrants(self) -> Sequence[Player]:
        return self.players

    def plan(self, lab: Lab) -> Plan:
        experiments = []
        for rules in self.variants:
            base = self.lineup.under(rules)
            experiments.append(Planned(Ratings(base, self.players), self.budget.first_hands))
            experiments.append(Planned(Invasion(base, self.players), self.budget.first_hands))
        return Plan(experiments)

    def summarise(self, played: list[Outcome], kept: KeptHands | None) -> Ranking:
        lines = lines_in(played)
        tables = as_tables(lines)
        by_variant = tables["edges"].groupby("variant", sort=False)
        return Ranking(
            ratings=tables["ratings"],
            rating_gaps=tables["rating_gaps"],
            invasion=tables["invasion"],
            edges=tables["edges"],
            stalls=tables["stalls"],
            notes=_too_few_deals(lines["ratings"]),
            standings={variant: Standing.of(edges) for variant, edges in by_variant},
        )
