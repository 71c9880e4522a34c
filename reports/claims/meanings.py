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
from simcards.analyses.stats.metrics import metrics_of
from simcards.reports.claims.said import SourceRow
from simcards.sim.engine.game import Rules
from simcards.sim.engine.game_metrics import STALLED, Metric
from simcards.sim.engine.payoff import LOSS, POINTS, WINS, Payoff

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


@dataclass(frozen=True)
class Meaning:
    """A row's label in the tables that a page gets."""

    source: SourceRow
    quantity: Quantity
    sides: int  # the teams or single players that compete; a fair share is one over this
    is_of_team: bool


_SHARE = Quantity("hand", is_share=True, fine_enough=0.01)
_WINS = replace(_SHARE, is_of_side=True, payoff=WINS)
_FINE_ENOUGH = {"turns": 1.0, "minutes": 0.15}
_GAINS = ("gain", "edge", "lead", "regret")
_SPLIT = ("win", POINTS, LOSS, *_GAINS)  # stored as one seat's share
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
    "score": Quantity(""),
    POINTS: Quantity(""),
    "match_minutes": Quantity("minute"),
    "part": Quantity("", is_share=True),
    "change": Quantity("", is_share=True),
    "by_luck": Quantity("time", is_share=True),
    "games_needed": Quantity("game"),
    "rounds": Quantity("hand"),
    "hands_to_nine_in_ten": Quantity("hand"),
}


def _of_the_aim(setup: Setup, span: float) -> Quantity:
    payoff = setup.payoff
    if payoff.is_points:
        return Quantity("", is_of_side=True, fine_enough=_WINS.fine_enough * span, payoff=payoff)
    if setup.command == "luck":  # more hands would not make a sheet any longer
        return replace(_WINS, noun="game", fine_enough=math.inf)
    return replace(_WINS, noun="match" if setup.command == "match" else "hand", payoff=payoff)


def _quantity_of(metric: Metric, of_the_aim: Quantity) -> Quantity:
    if metric.kind == "points":
        return of_the_aim
    if metric.says_below_0:  # an edge, skill or the worth of a card
        return replace(of_the_aim, is_gain=True)
    if metric.share:
        return replace(_SHARE, noun=metric.noun)
    return Quantity(metric.noun, fine_enough=_FINE_ENOUGH.get(metric.name, math.inf))


def _quantities(setup: Setup, span: float, frame: pd.DataFrame) -> dict[str, Quantity]:
    """By metric. A user's own, or a tally, may have any name, but stands only beside the game's."""
    of_the_aim, has_the_games = _of_the_aim(setup, span), (frame.metric == STALLED.name).any()
    gain, own = replace(of_the_aim, is_gain=True), setup.commands.own_metrics if has_the_games else {}
    of_game = {metric.name: _quantity_of(metric, of_the_aim) for metric in metrics_of(setup.game, setup.payoff, own)}
    others = dict.fromkeys(setup.game.seat_shares, _SHARE) | _OTHER_METRICS | {"win": _WINS}
    others |= {setup.payoff.metric: of_the_aim} | dict.fromkeys(_GAINS, gain)
    if not setup.payoff.is_wins:
        others["rating"] = gain
    return others | of_game if has_the_games else of_game | others


def _rules_by_row(rules: Rules, frame: pd.DataFrame) -> list[Rules]:
    """A table can have a column for the table size, or for a rule key."""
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
        quantity, team_size = quantities[metric], rules.team_size
        is_split = quantity.is_of_side and metric in _SPLIT and not has_whole_sides
        factors.append(team_size if is_split else 1)
        is_of_a_team = quantity.is_of_side and team_size > 1
        meanings.append(Meaning(SourceRow(name, position), quantity, rules.sides, is_of_a_team))
    whole = {column: frame[column] * factors for column in ("estimate", "low", "high")}
    return frame.assign(**whole).set_axis(pd.Index(meanings, dtype=object))


def with_meanings(setup: Setup, answer: Told) -> Told:
    """The answer with a `Meaning` as the label of each estimate, and with payoffs as those of whole sides."""
    changed: dict[str, Any] = {}
    for one in fields(answer):
        value = getattr(answer, one.name)
        if one.metadata == MORE_TABLES:
            changed[one.name] = {name: _labelled(setup, answer.span, name, table) for name, table in value.items()}
        elif isinstance(value, pd.DataFrame):
            changed[one.name] = _labelled(setup, answer.span, one.name, value)
    return replace(answer, **changed)
