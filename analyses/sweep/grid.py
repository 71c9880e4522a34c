"""The grid of a sweep: from the keys and values that a user gave to the tables that play at each point."""

import functools
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product

from simcards.analyses.experiments.rule_sets import changed_keys, with_changed_keys
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.rulefiles.aims import with_aim
from simcards.sim.rulefiles.spelling import PLAYERS, find_key, plain_key
from simcards.sim.rules.keys import Value, values_in
from simcards.sim.running.lineup import Lineup
from simcards.sim.support.errors import SimcardsError, option, refuse_all, suggest
from simcards.sim.support.toml_reading import read_value
from simcards.strategies.built_in import built_ins
from simcards.strategies.catalogue import usual_player
from simcards.strategies.labels import Label
from simcards.strategies.player import Entrant

MAX_POINTS = 10_000
_NUMBER = r"\s*(-?\d+(?:\.\d+)?)\s*"
_SPAN = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")
_OWN_COLUMNS = ("metric", "estimate", "low", "high", "finding")
_EXAMPLE = f"{option('over')} players=2..8"

Resolve = Callable[[int, Mapping[str, Value]], Rules]  # the rules for a table size and further settings


@dataclass(frozen=True)
class Axis:
    column: str
    values: tuple[Value, ...]
    strategy: str = ""  # the label of the player whose parameter it is, if it is one
    meaning: str = ""  # of that parameter
    is_chance: bool = False  # that the player does what `meaning` says

    @functools.cached_property
    def _has_lists(self) -> bool:
        return any(isinstance(value, tuple) for value in self.values)

    def cell(self, value: Value) -> Value:
        """A column has one type, so beside a list a number is text too."""
        if not self._has_lists:
            return value
        return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)

    @property
    def parameter(self) -> str:
        return self.column.rpartition(".")[2]


@dataclass(frozen=True)
class Point:
    keys: dict[str, Value]  # as a table has them
    values: dict[str, Value]  # as they were given
    table: Lineup
    contest: Lineup | None  # where `win` is measured
    seats: tuple[int, ...]  # and whose


def _refuse_above_limit(points: int) -> None:
    if points > MAX_POINTS:
        raise SimcardsError(f"The grid has {points:,} points, and the limit is {MAX_POINTS:,}. Sweep fewer values.")


def _read_span(span: re.Match[str]) -> list[object]:
    first, last, step = Decimal(span[1]), Decimal(span[2]), Decimal(span[3] or 1)
    fractional = any("." in number for number in span.groups(""))
    if step <= 0 or last < first or (fractional and not span[3]):
        raise SimcardsError(
            f"Cannot read the range '{span[0]}'. Write it rising, as in 2..8, or with a step: 0..1:0.25."
        )
    count = int((last - first) / step) + 1
    _refuse_above_limit(count)
    kind = float if fractional else int
    return [kind(first + index * step) for index in range(count)]


def read_values(given: object, key: str = "A key") -> list[object]:
    """Any iterable, one value, or text: `1,2,4`, `2..8`, or `0..1:0.25` with a step."""
    if not isinstance(given, str):
        return values_in(key, given, MAX_POINTS)
    values = []
    for item in re.split(r",(?![^\[]*\])", given):  # at commas outside brackets
        span = _SPAN.fullmatch(item)
        values += _read_span(span) if span else [read_value(item)]
    return values


def _owner(key: str, game: GameType, players: Sequence[Entrant]) -> Entrant | None:
    """The strategy that `key` is a parameter of, if any. Those at the table come first."""
    name, _, parameter = key.rpartition(".")
    candidates = [*players, *map(Entrant.of, built_ins(game).values())]
    if name:
        by_label = [player for player in players if name in (player.label, Label.of(player.label).name)]
        by_name = [player for player in candidates if player.name == name]
        owner = next(iter(by_label + by_name), None)
        if owner and parameter not in owner.strategy.parameters:
            raise SimcardsError(
                f"{name} has no parameter '{parameter}'. {suggest(parameter, owner.strategy.parameters)}"
            )
        return owner
    for group in (players, candidates):
        owners = {player.name: player for player in reversed(group) if key in player.strategy.parameters}
        if len(owners) > 1:
            raise SimcardsError(
                f"'{key}' is a parameter of {' and '.join(owners)}. Say whose, as in {min(owners)}.{key}."
            )
        if owners:
            return next(iter(owners.values()))
    return None


def _seated(owner: Entrant, key: str, players: list[Entrant], rules: Rules) -> list[Entrant]:
    """A strategy that is swept but was not given meets the usual ones, or takes their place if they are no rivals."""
    if any(player.name == owner.name for player in players):
        return players
    if any(player.label not in ("random", usual_player(owner.definition.game).label) for player in players):
        raise SimcardsError(f"{owner.name} is not at the table. Add it to {option('strategies')}, to sweep {key}.")
    return [owner, players[0]] if rules.has_rivals else [owner]


def _parameter_axis(key: str, values: list[object], owner: Entrant) -> Axis:
    parameter = owner.definition.parameters[key.rpartition(".")[2]]
    column = f"{owner.name}.{key}" if key in _OWN_COLUMNS else key
    checked = tuple(parameter.check(value, owner.name) for value in values)
    is_chance = not owner.is_own and parameter.is_from_0_to_1
    return Axis(column, checked, owner.label, parameter.meaning, is_chance)


def read_axes(over: Mapping[str, object], rules: Rules, players: list[Entrant]) -> tuple[list[Axis], list[Entrant]]:
    """The axes, and the strategies that play."""
    game = rules.game
    axes: list[Axis] = []
    for key, given in over.items():
        values = read_values(given, key)
        if plain_key(key) == "players":
            axis = Axis("players", tuple(PLAYERS.check("players", value) for value in values))
        elif owner := _owner(key, game, players):
            players = _seated(owner, key, players, rules)
            axis = _parameter_axis(key, values, owner)
        else:
            name, kind = find_key(game, key, rules.cards)
            axis = Axis(name, tuple(kind.check(name, value) for value in values))
        if not values or any(axis.column == other.column for other in axes):
            raise SimcardsError(f"Give {key} once, with at least one value, as in {_EXAMPLE}.")
        axes.append(replace(axis, values=tuple(dict.fromkeys(axis.values))))
    if not axes:
        raise SimcardsError(f"Nothing to sweep. Give at least one key, as in {_EXAMPLE}.")
    _refuse_above_limit(math.prod(len(axis.values) for axis in axes))
    return axes, players


def filling_table(players: Sequence[Entrant], rules: Rules) -> tuple[Entrant, ...]:
    """The last player given takes all seats that are left. Of two, the first takes its partners' too."""
    size = rules.players
    if len(players) == 2:
        return tuple(players[seat % rules.sides > 0] for seat in range(size))
    return (*players, *[players[-1]] * size)[:size]


def swept_strategy(axes: Sequence[Axis]) -> str | None:
    """Its label, as it was given."""
    return next((axis.strategy for axis in axes if axis.strategy), None)


def _with_values(player: Entrant, values: Mapping[Axis, Value]) -> Entrant:
    label = player.label  # it changes with each setting
    for axis, value in values.items():
        if axis.strategy == label:
            player = player.with_settings(**{axis.parameter: value})
    return player


def _point(values: Mapping[Axis, Value], given: Sequence[Entrant], rules: Rules, base: Lineup) -> Point:
    seated = filling_table(given, rules)
    table = replace(base.under(rules), players=tuple(_with_values(player, values) for player in seated))
    keys = {axis.column: axis.cell(value) for axis, value in values.items()}
    as_given = {axis.column: value for axis, value in values.items()}
    hero = swept_strategy(list(values))
    whose = hero or seated[0].label
    seats = tuple(seat for seat, player in enumerate(seated) if player.label == whose)
    if len(seats) < rules.players or (not rules.has_rivals and (hero or len({one.label for one in given}) > 1)):
        return Point(keys, as_given, table, table, seats)
    # A table of equals wins equally, so `win` is of one with the swept values among others with the given ones.
    contest = table.one_among(table.players[0], seated[-1]) if hero else None
    return Point(keys, as_given, table, contest, (0,))


def _single_changes(played: Sequence[Rules], start: Rules) -> list[Rules]:
    """At each table size: the rules to begin with, and then each change of one key that the points make to them."""
    found = []
    for size in dict.fromkeys(rules.players for rules in played):
        at_size = [rules for rules in played if rules.players == size]
        first = start if size == start.players else at_size[0]
        changes = dict.fromkeys(change for rules in at_size for change in changed_keys(rules, first).items())
        singles = [with_changed_keys(first, dict([change])) for change in changes]
        found += [first, *(rules for rules in singles if rules.is_valid)]
    return found


def points_of(
    axes: Sequence[Axis], lineup: Lineup, players: Sequence[Entrant], resolve: Resolve
) -> tuple[Lineup, list[Point]]:
    """The lineup, which then knows the rules that it will meet, and every point, checked."""
    if any(axis.column == "players" for axis in axes) and len({player.label for player in players[1:]}) > 1:
        raise SimcardsError(
            "To sweep the table size, give one strategy for all seats, or one for seat 0 and one for the rest."
        )
    played = []
    problems = []
    for combination in product(*(axis.values for axis in axes)):
        values = dict(zip(axes, combination, strict=True))
        settings = {axis.column: value for axis, value in values.items() if not axis.strategy}
        where = ", ".join(f"{key}={value}" for key, value in settings.items())
        size = PLAYERS.check("players", settings.pop("players", lineup.rules.players))
        try:
            rules = resolve(size, settings)
            if not rules.has_rivals:
                with_aim(rules, lineup.rules.aim)  # it refuses an aim that needs them
            played.append((values, rules))
        except SimcardsError as error:
            problems.append(f"At {where}: {error}")
    refuse_all(problems)
    lineup = lineup.beside(_single_changes([rules for _, rules in played], lineup.rules))
    return lineup, [_point(values, players, rules, lineup) for values, rules in played]
