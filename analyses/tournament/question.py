"""Which strategy is best: ratings from mixed tables, and how a lone newcomer fares among others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.advice import habit_lines, habit_table
from simcards.analyses.experiments.lab import Experiment, Lab, Planned, lines_in
from simcards.analyses.experiments.probes import Contest, Takings
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.tables import Line, Lines, lines_of, stall_line
from simcards.analyses.tournament.ratings import Ratings
from simcards.sim.engine.game import Rules
from simcards.sim.running.lineup import Lineup, Player

Pair = tuple[str, str]  # two strategies' labels


@dataclass(frozen=True)
class Invasion(Experiment[Pair, Takings]):
    """What one newcomer gets at a table of another strategy, for every pair. Without rivals, he plays all seats."""

    base: Lineup
    players: Sequence[Player]

    def plan(self, hands: int) -> dict[Pair, Contest]:
        pairs = permutations(self.players, 2)
        return {(lone.label, field.label): Contest.for_edge(lone, field, self.base, hands) for lone, field in pairs}

    def _each_by_itself(self, readings: Mapping[Pair, Takings]) -> Lines:
        lines: Lines = {"strategies": [], "stalls": []}
        for label, takings in {lone: takings for (lone, _), takings in readings.items()}.items():
            keys = {"variant": self.base.rules.name, "strategy": label}
            lines["strategies"] += lines_of(keys, takings.by_metric)
            lines["stalls"].append(stall_line(keys, takings.stalled))
        return lines

    def summarise(self, readings: Mapping[Pair, Takings]) -> Lines:
        if not self.base.rules.has_rivals:
            return self._each_by_itself(readings)
        lines: Lines = {"invasion": [], "edges": [], "stalls": []}
        for (lone, field), takings in readings.items():
            keys = {"variant": self.base.rules.name, "strategy": lone, "field": field}
            lines["invasion"] += lines_of(keys, takings.by_metric)
            lines["edges"] += lines_of(keys, {"edge": takings.edge, "lead": takings.gain_on(readings[field, lone])})
            lines["stalls"].append(stall_line(keys, takings.stalled))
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
class Dominance:
    cycles: list[list[str]]
    unbeaten: list[str]  # no newcomer has a clear edge at their table
    repel_all: list[str]  # and every one does clearly worse

    @classmethod
    def of(cls, edges: pd.DataFrame) -> "Dominance":
        clear = edges[edges.finding]
        leads = clear[(clear.metric == "lead") & (clear.estimate > 0)]
        invaded = set(clear[(clear.metric == "edge") & (clear.estimate > 0)].field)
        repelled = list(clear[(clear.metric == "edge") & (clear.estimate < 0)].field)
        strategies = list(dict.fromkeys(edges.field))
        unbeaten = [name for name in strategies if name not in invaded]
        repel_all = [name for name in unbeaten if repelled.count(name) == len(strategies) - 1]
        return cls(cycles(set(zip(leads.strategy, leads.field, strict=True))), unbeaten, repel_all)


@dataclass(frozen=True, kw_only=True)
class Ranking(Answer):
    ratings: pd.DataFrame
    rating_gaps: pd.DataFrame
    invasion: pd.DataFrame | None = None  # these two, where there are rivals
    edges: pd.DataFrame | None = None
    strategies: pd.DataFrame | None = None  # and this where there are none
    stalls: pd.DataFrame
    habits: pd.DataFrame | None = None  # of the best, where they can be switched off
    standings: dict[str, Dominance]  # by variant, where there are rivals


@dataclass(frozen=True)
class TournamentPlayed:
    tables: Mapping[str, pd.DataFrame]
    habits: list[Line]


@dataclass(frozen=True)
class Tournament(Question[TournamentPlayed, Ranking]):
    variants: Sequence[Rules]
    players: Sequence[Player]

    @property
    def identity(self) -> object:
        return [player.identity for player in self.players], [rules.identity for rules in self.variants]

    @property
    def entrants(self) -> Sequence[Player]:
        return self.players

    def experiments(self) -> list[Planned]:
        experiments = []
        for rules in self.variants:
            base = self.lineup.under(rules)
            experiments.append(Planned(Ratings(base, self.players), self.budget.first_hands))
            experiments.append(Planned(Invasion(base, self.players), self.budget.first_hands))
        return experiments

    def _advice(self, lab: Lab, gaps: pd.DataFrame) -> list[Line]:
        """In each variant with a clear best: what its habits are worth among the second best."""
        by_label, lines = {player.label: player for player in self.players}, []
        for rules in self.variants:
            gap = next(gaps[gaps.variant == rules.name].itertuples())
            if gap.finding:
                best, second = by_label[gap.strategy], by_label[gap.other]
                lines += habit_lines(lab, self.lineup.under(rules), best, second, self.budget.hands)
        return lines

    def play(self, lab: Lab, plan: Plan) -> TournamentPlayed:
        tables = self.as_tables(lines_in(lab.run(plan.experiments, self.budget.precision)))
        return TournamentPlayed(tables, self._advice(lab, tables["rating_gaps"]))

    def summarise(self, played: TournamentPlayed, kept: KeptHands | None) -> Ranking:
        by_variant = played.tables["edges"].groupby("variant", sort=False) if "edges" in played.tables else ()
        return Ranking(
            **played.tables,
            habits=habit_table(played.habits),
            standings={variant: Dominance.of(edges) for variant, edges in by_variant},
        )
