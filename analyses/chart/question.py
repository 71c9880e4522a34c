"""Finding a chart round by round, or reading one off a player, and checking it on fresh deals."""

import functools
import itertools
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.chart.evidence import TASKS, Evidence, Rank, as_cell, with_what_is_settled
from simcards.analyses.chart.rollouts import too_many_cells, try_options
from simcards.analyses.experiments.budget import other_seed, share_of
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import Contest
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.tables import Line, Lines, empty_table, lines_of, stall_line
from simcards.sim.engine.charting import Shown
from simcards.strategies.charts import files
from simcards.strategies.charts.files import StoredCell, option_shown
from simcards.strategies.charts.keys import Key
from simcards.strategies.charts.player import MOST_CELLS, Cell, CellKey, Cells, chart_strategy, following, splitting
from simcards.strategies.definition import Strategy
from simcards.strategies.player import Entrant

CHART_FILE, CHART, CAREFUL = "chart.toml", "chart", "careful"
MARGIN = "margin"
# Each round has this share of the hands. An early one judges by its own hands alone, since the chart is still changing
# what a move is worth. The later ones add up their evidence, and play out only what is still in doubt.
_EARLY_ROUNDS = ((0.003, 0.3), (0.005, 0.3), (0.007, 0.2), (0.015, 0.2), (0.03, 0.1), (0.06, 0.05))  # and at random
_LATER_ROUNDS = (0.03, 0.05, 0.08, 0.12, 0.17, 0.2)
_WATCHING, _CHECKING = 0.2, 0.115  # the second for each of two players
_FEWEST_TRIES = 200
_OWN_COLUMNS = ("asked", "rank", "take", "rival", "finding", "metric", "estimate", "low", "high", "players", "card")
Rankings = dict[CellKey, list[Rank]]


@dataclass(frozen=True, kw_only=True)
class Charted(Answer):
    chart: pd.DataFrame  # a row for each place in the ranking of each cell
    strength: pd.DataFrame
    stalls: pd.DataFrame
    by: dict[str, str]  # what each key means, by its name
    cells: list[StoredCell]  # in the order of the table
    orders: list[list[int | bool | str]]  # the values of each key that splits the chart
    inside: str  # plays where the chart says nothing
    field: str
    careful: str
    is_read_off: bool  # that player


@dataclass(frozen=True)
class Found:
    rankings: Rankings
    lines: Lines


def _column(key: Key) -> str:
    return f"{key.name}_" if key.name in _OWN_COLUMNS else key.name


def _as_far_as_measured(ranks: list[Rank]) -> list[Rank]:
    """A move that came first in a few dozen hands is no advice, unless that left no doubt."""
    return list(itertools.takewhile(lambda rank: rank.counts.sum() >= _FEWEST_TRIES or not rank.in_doubt, ranks))


def _of_one_type(table: pd.DataFrame) -> pd.DataFrame:
    """Parquet takes no column of both words and numbers."""
    mixed = [name for name in table if table[name].dtype == object and len(set(map(type, table[name]))) > 1]
    return table.astype(dict.fromkeys(mixed, str))


@dataclass(frozen=True)
class Chart(Question[Found, Charted]):
    """The lineup has the player inside in seat 0, among the field. The budget also counts hands played again."""

    keys: tuple[Key, ...]
    inside: Entrant
    field: Entrant
    careful: Entrant
    is_read_off: bool

    @property
    def identity(self) -> object:
        return [[[key.name, key.source] for key in self.keys], self.is_read_off, self.careful.identity]

    def _round(
        self, lab: Lab, number: int, share: float, cells: Cells, evidence: Evidence, at_random: float = 0.0
    ) -> Rankings:
        lineup = self.lineup.one_among(following(self.inside, self.keys, cells), self.field)
        hands = range(max(1, round(share * self.budget.hands / TASKS)))
        seeds = (other_seed(lineup.seed, 1 + number * TASKS + task) for task in range(TASKS))
        orders = ((replace(lineup, seed=seed), hands) for seed in seeds)
        for task, tried in enumerate(
            lab.runner.map(functools.partial(try_options, self.is_read_off, at_random), orders)
        ):
            evidence.add(task, tried)
        return evidence.rankings()

    def _search(self, lab: Lab) -> Rankings:
        keys = len(splitting(self.keys))
        cells: dict[CellKey, Cell] = {}
        if self.is_read_off:
            lab.runner.progress.expect(round(self.budget.hands * _WATCHING))
            return self._round(lab, 0, _WATCHING, {}, Evidence(keys))
        lab.runner.progress.expect(round(self.budget.hands * (1 - 2 * _CHECKING)))
        early: Rankings = {}
        for number, (share, at_random) in enumerate(_EARLY_ROUNDS):
            early |= self._round(lab, number, share, cells, Evidence(keys), at_random)
            cells = {cell: as_cell(ranks) for cell, ranks in early.items()}
            if len(cells) > MOST_CELLS:
                raise too_many_cells()
        evidence, rankings = Evidence(keys), Rankings()
        for number, share in enumerate(_LATER_ROUNDS, len(_EARLY_ROUNDS)):
            rankings = self._round(lab, number, share, cells, evidence)
            cells |= {cell: with_what_is_settled(ranks) for cell, ranks in rankings.items()}
            if len(cells) > MOST_CELLS:
                raise too_many_cells()
            if not any(rank.in_doubt for ranks in rankings.values() for rank in ranks):
                break
        return rankings

    def _strategy(self, cells: Cells) -> Strategy:
        return chart_strategy(self.inside, self.keys, cells, CHART)

    def _strength(self, lab: Lab, cells: Cells) -> Lines:
        deals = replace(self.lineup, seed=other_seed(self.lineup.seed, 0))
        hands = share_of(self.budget.hands, 1 / _CHECKING, deals.rules)
        players = {CHART: Entrant.of(self._strategy(cells)), CAREFUL: self.careful}
        takings = lab.read_all({case: Contest.of(player, self.field, deals, hands) for case, player in players.items()})
        lines = [line for case, one in takings.items() for line in lines_of({"case": case}, one.by_metric)]
        lines.append(Line({"case": "chart less careful"}, "gain", takings[CHART].gain_on(takings[CAREFUL])))
        return {"strength": lines, "stalls": [stall_line({"case": case}, one.stalled) for case, one in takings.items()]}

    def _order(self, cell: CellKey) -> list[object]:
        return [cell[0], *(key.order_of(code) for key, code in zip(splitting(self.keys), cell[1:], strict=True))]

    def play(self, lab: Lab, plan: Plan) -> Found:
        found = {cell: _as_far_as_measured(ranks) for cell, ranks in self._search(lab).items()}
        rankings = {cell: found[cell] for cell in sorted(found, key=self._order) if found[cell]}
        return Found(rankings, self._strength(lab, {cell: as_cell(ranks) for cell, ranks in rankings.items()}))

    def _line(self, cell: StoredCell, place: int, rank: Rank) -> Line:
        keys: dict[str, Shown] = {"asked": cell.asked} | dict(
            zip(map(_column, splitting(self.keys)), cell.at, strict=True)
        )
        keys |= {"rank": place, "take": cell.take[place]}
        if self.is_read_off:
            return Line(keys, "share", rank.share)
        return Line(keys | {"rival": option_shown(rank.rival, self.lineup.game)}, MARGIN, rank.margin)

    def summarise(self, played: Found, kept: KeptHands | None) -> Charted:
        rankings, keys = played.rankings, splitting(self.keys)
        cells = files.stored_cells(
            {cell: as_cell(ranks) for cell, ranks in rankings.items()}, self.keys, self.lineup.game
        )
        by_cell = zip(cells, rankings.values(), strict=True)
        lines = [self._line(cell, place, rank) for cell, ranks in by_cell for place, rank in enumerate(ranks)]
        tables = self.as_tables(played.lines | {CHART: lines})
        tables[CHART] = _of_one_type(tables[CHART]) if lines else empty_table(["asked", "rank", "take"])
        met = [{cell[place] for cell in rankings} for place in range(1, len(keys) + 1)]
        return Charted(
            **tables,
            by={key.name: key.meaning for key in self.keys},
            cells=cells,
            orders=[
                list(map(key.shown, sorted(codes, key=key.order_of))) for key, codes in zip(keys, met, strict=True)
            ],
            inside=self.inside.label,
            field=self.field.label,
            careful=self.careful.label,
            is_read_off=self.is_read_off,
        )

    def files(self, answer: Charted, folder: Path) -> dict[str, str]:
        return {CHART_FILE: files.text_of(self.inside, self.keys, answer.cells, CHART, folder)}

    def extras(self, answer: Charted) -> dict[str, object]:
        return {"strategy": self._strategy(files.cells_in(answer.cells, self.keys, self.lineup.game))}
