"""The metrics over a grid of table sizes, rule keys and strategy parameters."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product
from typing import Any

from simcards.analyses.lab import Budget, Lab, built_in, lone_among
from simcards.analyses.tables import Findings, Line, lines_of
from simcards.sim.errors import SimcardsError, refuse_all, suggest
from simcards.sim.lineup import Lineup
from simcards.sim.rulefiles.reading import read_value
from simcards.sim.rulefiles.spelling import TOP_KEYS, find_key, plain_key
from simcards.sim.rules import Rules
from simcards.strategies.catalogue import built_ins
from simcards.strategies.player import Seated

MAX_POINTS = 10_000
_NUMBER = r"-?\d+(?:\.\d+)?"


@dataclass(frozen=True)
class Axis:
    column: str
    values: tuple[Any, ...]
    strategy: str = ""  # whose parameter it is, if it is one

    @property
    def parameter(self) -> str:
        return self.column.rpartition(".")[2]


@dataclass(frozen=True)
class Point:
    keys: dict[str, Any]
    table: Lineup
    contest: Lineup | None  # where `win` is measured
    seats: tuple[int, ...]


def _too_many(points: float) -> SimcardsError:
    return SimcardsError(f"The grid has {points:,.0f} points, and the limit is {MAX_POINTS:,}. Sweep fewer values.")


def read_values(text: str) -> list[Any]:
    """`1,2,4`, `2..8`, or `0..1:0.25` with a step."""
    values: list[Any] = []
    for item in re.split(r",(?![^\[]*\])", text):
        span = re.fullmatch(rf"\s*({_NUMBER})\s*\.\.\s*({_NUMBER})\s*(?::\s*({_NUMBER})\s*)?", item)
        if not span:
            values.append(read_value(item))
            continue
        first, last, step = Decimal(span[1]), Decimal(span[2]), Decimal(span[3] or 1)
        fractional = "." in "".join(filter(None, span.groups()))
        if step <= 0 or last < first or (fractional and not span[3]):
            raise SimcardsError(
                f"Cannot read the range '{item}'. Write it rising, as in 2..8, or with a step: 0..1:0.25."
            )
        if (count := int((last - first) / step) + 1) > MAX_POINTS:
            raise _too_many(count)
        values += [(float if fractional else int)(first + index * step) for index in range(count)]
    return values


def _owner(key: str, rules: Rules, players: Sequence[Seated]) -> Seated | None:
    """The strategy that `key` is a parameter of, if any."""
    name, _, parameter = key.rpartition(".")
    candidates = [*players, *(Seated.of(strategy) for strategy in built_ins(rules.game).values())]
    if name:
        owner = next((player for player in candidates if name in (player.strategy.name, player.label)), None)
        if owner and parameter not in owner.strategy.parameters:
            raise SimcardsError(
                f"{name} has no parameter '{parameter}'. {suggest(parameter, owner.strategy.parameters)}"
            )
        return owner
    for group in (players, candidates):
        owners = {player.strategy.name: player for player in reversed(group) if key in player.strategy.parameters}
        if len(owners) > 1:
            raise SimcardsError(
                f"'{key}' is a parameter of {' and '.join(owners)}. Say whose, as in {min(owners)}.{key}."
            )
        if owners:
            return next(iter(owners.values()))
    return None


def read_axes(over: Mapping[str, Any], lineup: Lineup, players: Sequence[Seated]) -> tuple[list[Axis], list[Seated]]:
    """The axes, and the strategies that play. One that is swept but was not given meets `random` players."""
    axes: list[Axis] = []
    players = list(players)
    for key, given in over.items():
        if isinstance(given, range) and len(given) > MAX_POINTS:
            raise _too_many(len(given))
        values = (
            read_values(given) if isinstance(given, str) else list(given) if isinstance(given, Iterable) else [given]
        )
        values = [value.item() if hasattr(value, "item") else value for value in values]
        if plain_key(key) == "players":
            axis = Axis("players", tuple(TOP_KEYS["players"].check("players", value) for value in values))
        elif owner := _owner(key, lineup.rules, players):
            if owner.strategy.name not in (player.strategy.name for player in players):
                if {player.label for player in players} != {"random"}:
                    raise SimcardsError(
                        f"{owner.strategy.name} is not at the table. Add it to --strategy, to sweep {key}."
                    )
                players = [owner, built_in(lineup.rules, "random")]
            parameter = owner.definition.parameters[key.rpartition(".")[2]]
            axis = Axis(
                key, tuple(parameter.check(value, owner.strategy.name) for value in values), owner.strategy.name
            )
        else:
            name, kind = find_key(lineup.game, key)
            axis = Axis(name, tuple(kind.check(name, value) for value in values))
        if not values or axis.column in (other.column for other in axes):
            raise SimcardsError(f"Give {key} once, with at least one value, as in --over players=2..8.")
        # A parameter may share its name with a column that every table has.
        clashes = axis.strategy and axis.column in ("metric", "estimate", "low", "high", "finding")
        axes.append(
            replace(
                axis,
                column=f"{axis.strategy}.{key}" if clashes else axis.column,
                values=tuple(dict.fromkeys(axis.values)),
            )
        )
    if not axes:
        raise SimcardsError("Nothing to sweep. Give at least one key, as in --over players=2..8.")
    if (points := math.prod(len(axis.values) for axis in axes)) > MAX_POINTS:
        raise _too_many(points)
    return axes, players


def _point(axes: Sequence[Axis], values: Sequence[Any], lineup: Lineup, given: Sequence[Seated], rules: Rules) -> Point:
    seated = [*given, *[given[-1]] * rules.players][: rules.players]
    players = list(seated)
    for axis, value in zip(axes, values, strict=True):
        players = [
            p.with_settings(**{axis.parameter: value}) if p.strategy.name == axis.strategy else p for p in players
        ]
    table = replace(lineup, rules=rules, players=tuple(players))
    keys = {
        axis.column: " ".join(value) if isinstance(value, tuple) else value
        for axis, value in zip(axes, values, strict=True)
    }
    hero = next((axis.strategy for axis in axes if axis.strategy), None)
    seats = tuple(
        seat for seat, p in enumerate(seated) if (p.strategy.name == hero if hero else p.label == seated[0].label)
    )
    if len(seats) < rules.players:
        return Point(keys, table, table, seats)
    # A table of equals wins equally, so `win` is of one with the swept values among others with the given ones.
    return Point(keys, table, lone_among(table, players[0], seated[-1]) if hero else None, (0,))


def grid(
    axes: Sequence[Axis], lineup: Lineup, players: Sequence[Seated], resolve: Callable[[int, dict[str, Any]], Rules]
) -> list[Point]:
    """Every point, checked. `resolve` gives the rules for a table size and further settings."""
    if any(axis.column == "players" for axis in axes) and len({player.label for player in players[1:]}) > 1:
        raise SimcardsError(
            "To sweep the table size, give one strategy for all seats, or one for seat 0 and one for the rest."
        )
    points, problems = [], []
    for values in product(*(axis.values for axis in axes)):
        settings = {axis.column: value for axis, value in zip(axes, values, strict=True) if not axis.strategy}
        where = ", ".join(f"{key}={value}" for key, value in settings.items())
        try:
            points.append(
                _point(axes, values, lineup, players, resolve(settings.pop("players", lineup.rules.players), settings))
            )
        except SimcardsError as error:
            problems.append(f"At {where}: {error}")
    refuse_all(problems)
    return points


def sweep(lab: Lab, axes: Sequence[Axis], points: Sequence[Point], budget: Budget) -> Findings:
    def part(point: Point) -> Callable[[int], Callable[[], Findings]]:
        def plan(hands: int) -> Callable[[], Findings]:
            profile = lab.profile(point.table, hands)
            wins = point.contest and lab.wins(point.contest, hands, point.seats)
            return lambda: Findings(
                {"sweep": lines_of(point.keys, profile().metrics | ({"win": wins()} if wins else {}))}
            )

        return plan

    found = lab.run([part(point) for point in points], budget)
    # Whether the last point differs from the first, in one key at a time.
    at = {(tuple(line.keys.values()), line.metric): line.estimate for line in found.lines["sweep"]}
    first, last = points[0].keys, points[-1].keys
    changes = [
        Line({"key": key, "from": str(first[key]), "to": str(last[key])}, metric, at[end, metric] - estimate)
        for key in first
        if first[key] != last[key]
        for (where, metric), estimate in at.items()
        if where == tuple(first.values()) and ((end := tuple((first | {key: last[key]}).values())), metric) in at
    ]
    contest = points[0].contest
    hero = next((axis.strategy for axis in axes if axis.strategy), contest.players[0].label if contest else None)
    return found | Findings(
        {"changes": changes} if changes else {}, facts={"over": [axis.column for axis in axes], "hero": hero}
    )
