"""What each row of an answer means: whose number it is, what it counts, and its fair share.

Stored tables split wins, points and losses between partners. `with_meanings` gives a page those of whole teams.
That is the only place where a share is scaled.
"""

import functools
import math
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

import pandas as pd

from simcards.analyses.answers import MORE_TABLES, Answer, Setup
from simcards.analyses.stats.metric_lists import metrics_of
from simcards.analyses.stats.payoffs import splitting_partners
from simcards.reports.claims.said import SourceRow
from simcards.sim.engine.columns import MATCH_WIN
from simcards.sim.engine.game import Rules
from simcards.sim.engine.game_metrics import FIRST_SEAT_EDGE, STALLED, Metric
from simcards.sim.engine.payoff import LOSS, POINTS, WIN, WINS, Payoff

Told = TypeVar("Told", bound=Answer)


@dataclass(frozen=True)
class Quantity:
    """What a metric counts."""

    noun: str
    is_share: bool = False
    is_of_side: bool = False  # whether it is a side's payoff, or a difference of such
    fine_enough: float = math.inf  # a half-width above this can hide what a player would care about
    payoff: Payoff | None = None  # whose unit it has
    is_gain: bool = False  # whether above 0 is better, even if that is fewer points or losses
    hands: int = 1  # for so many it is told, if it is points


@dataclass(frozen=True)
class Meaning:
    """A row's label in the tables that a page gets."""

    source: SourceRow
    quantity: Quantity
    sides: int  # the teams or single players that compete; a fair share is one over this
    is_of_team: bool
    is_result: bool = False  # whether it is what the players are after; or without rivals, their wins or their points

    @property
    def has_rivals(self) -> bool:
        return self.sides > 1


_SHARE = Quantity("hand", is_share=True, fine_enough=0.01)
_WINS = replace(_SHARE, is_of_side=True, payoff=WINS)
_FINE_ENOUGH = {"turns": 1.0, "minutes": 0.15}
_GAINS = ("gain", "edge", "lead", "regret", "never", "always")
_HANDS_FOR_AN_EDGE = 100
_FINER_FOR_AN_EDGE = 20  # a tenth of a bet in 100 hands matters, where a hand swings by two bets
_SPLIT = (WIN, MATCH_WIN, POINTS, LOSS, *_GAINS)  # stored as one seat's share
_TABLES_OF_WHOLE_SIDES = ("teams", "horizon", "scores")  # except in these, and in those about cards
_OTHER_METRICS = {
    "leader_wins": _WINS,
    "decisive": replace(_SHARE, noun="turn", fine_enough=0.1),
    "has_leader": _SHARE,
    "share": _SHARE,
    "left": _SHARE,
    "last": replace(_SHARE, noun="win"),
    "largest_hand": Quantity("card"),
    "played": Quantity("time"),
    "place": Quantity("", fine_enough=0.05),
    "rating": Quantity("", fine_enough=10.0),
    "margin": Quantity(""),
    "fair": Quantity(""),
    "taken": replace(_SHARE, noun="time"),
    "score": Quantity(""),
    "spread": Quantity(""),
    "match_minutes": Quantity("minute"),
    "part": Quantity("", is_share=True),
    "change": Quantity("", is_share=True),
    "by_luck": Quantity("time", is_share=True),
    "games_needed": Quantity("game"),
    "rounds": Quantity("hand"),
    "hands_to_nine_in_ten": Quantity("hand"),
}


def _is_for_an_edge(setup: Setup, answer: Answer) -> bool:
    """Whether points are played for against the game, and less than one of them changes hands on average."""
    if setup.has_rivals or not setup.payoff.is_points:
        return False
    for table in answer.tables().values():
        if "metric" in table and "card" not in table and (table.metric == POINTS).any():
            return bool(table.estimate[table.metric == POINTS].abs().min() < 1)
    return False


def fitted(setup: Setup, answer: Answer) -> Setup:
    """With what only the answer can tell. A page begins with this."""
    points_in = _HANDS_FOR_AN_EDGE if _is_for_an_edge(setup, answer) else 1
    return replace(setup, has_first_hands=answer.has_first_hands, points_in=points_in)


def _of_points(setup: Setup, span: float) -> Quantity:
    points = Quantity("", is_of_side=True, payoff=Payoff.of("points", setup.rules.scoring), hands=setup.points_in)
    if not setup.payoff.is_points:
        return points
    return replace(points, fine_enough=_WINS.fine_enough * span / (_FINER_FOR_AN_EDGE if setup.points_in > 1 else 1))


def _of_the_aim(setup: Setup, span: float) -> Quantity:
    payoff = setup.payoff
    if payoff.is_points:
        return _of_points(setup, span)
    if setup.command == "luck":  # more hands would not make a sheet any longer
        return replace(_WINS, noun="game", fine_enough=math.inf)
    return replace(_WINS, noun="match" if setup.command == "match" else payoff.of_each, payoff=payoff)


def _quantity_of(metric: Metric, of_the_aim: Quantity) -> Quantity:
    if metric.says_below_0:  # an edge, skill or the worth of a card
        return replace(of_the_aim, is_gain=True)
    if metric.share:
        return replace(_SHARE, noun=metric.noun)
    return Quantity(metric.noun, fine_enough=_FINE_ENOUGH.get(metric.name, math.inf))


def _quantities(setup: Setup, span: float, frame: pd.DataFrame) -> dict[str, Quantity]:
    """By metric. A user's own, or a tally, may have any name, but stands only beside the game's."""
    of_the_aim, has_the_games = _of_the_aim(setup, span), (frame.metric == STALLED.name).any()
    gain, own = replace(of_the_aim, is_gain=True), setup.commands.own_metrics if has_the_games else {}
    metrics = [FIRST_SEAT_EDGE, *metrics_of(setup.rules, own, setup.payoff)]  # a sweep may meet rivals
    of_game = {one.name: _quantity_of(one, of_the_aim) for one in metrics if one.kind not in ("win", "points")}
    others = dict.fromkeys(setup.game.seat_shares, _SHARE) | _OTHER_METRICS
    others |= {WIN: _WINS, POINTS: _of_points(setup, span), setup.payoff.metric: of_the_aim}
    others |= dict.fromkeys(_GAINS, gain)
    if not setup.has_fair_share:
        others["rating"] = gain
    return others | of_game if has_the_games else of_game | others


def _rules_by_row(rules: Rules, frame: pd.DataFrame) -> list[Rules]:
    """A table can have a column for the table size, or for a rule key."""
    if {"key", "to"} <= set(frame.columns):  # the changes along a sweep
        ends = zip(frame.key, frame.to, strict=True)
        return [replace(rules, players=int(to)) if key == "players" else rules for key, to in ends]
    keys = [key for key in frame.columns if key in rules.game.keys or key == "players"]
    if not keys:
        return [rules] * len(frame)

    @functools.cache
    def rules_at(values: tuple[Any, ...]) -> Rules:
        settings = dict(zip(keys, values, strict=True))
        players = settings.pop("players", rules.players)
        return replace(rules, players=players).changed(settings)

    return [rules_at(values) for values in frame[keys].itertuples(index=False, name=None)]


def _labelled(setup: Setup, span: float, name: str, frame: pd.DataFrame) -> pd.DataFrame:
    if "metric" not in frame:
        return frame
    quantities = _quantities(setup, span, frame)
    has_whole_sides = name in _TABLES_OF_WHOLE_SIDES or "card" in frame
    meanings, factors = [], []
    for position, (metric, rules) in enumerate(zip(frame.metric, _rules_by_row(setup.rules, frame), strict=True)):
        quantity = quantities[metric]
        is_split = quantity.is_of_side and metric in _SPLIT and not has_whole_sides
        factors.append(splitting_partners(rules) if is_split else 1)
        is_of_a_team = quantity.is_of_side and rules.team_size > 1
        results = (setup.payoff.metric,) if rules.has_rivals else (WIN, POINTS)
        is_result = quantity.is_of_side and metric in results
        meanings.append(Meaning(SourceRow(name, position), quantity, rules.sides, is_of_a_team, is_result))
    whole = {column: frame[column] * factors for column in ("estimate", "low", "high")}
    return frame.assign(**whole).set_axis(pd.Index(meanings, dtype=object))


def _never_names_a_winner(setup: Setup, answer: Answer) -> bool:
    """Of a game against the house that only pays. A designer sees only the figures that he asks for."""
    if setup.has_rivals or not setup.payoff.is_points or setup.command == "design":
        return False
    tables = [table for table in answer.tables().values() if "metric" in table]
    return not any(table.estimate[table.metric == WIN].abs().sum() for table in tables)


def with_meanings(setup: Setup, answer: Told) -> Told:
    """The answer with a `Meaning` as the label of each estimate, and with payoffs as those of whole sides."""
    setup, lacks_wins = fitted(setup, answer), _never_names_a_winner(setup, answer)

    def for_a_page(name: str, table: pd.DataFrame) -> pd.DataFrame:
        labelled = _labelled(setup, answer.span, name, table)
        return labelled[labelled.metric != WIN] if lacks_wins and "metric" in table else labelled

    changed: dict[str, Any] = {}
    for one in fields(answer):
        value = getattr(answer, one.name)
        if one.metadata == MORE_TABLES:
            changed[one.name] = {name: for_a_page(name, table) for name, table in value.items()}
        elif isinstance(value, pd.DataFrame):
            changed[one.name] = for_a_page(one.name, value)
    return replace(answer, **changed)
