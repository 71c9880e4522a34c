"""Where each part of a game lies in the position, and the functions that read it."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, cast

from simcards.sim.engine.columns import WHOLE_POINT
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.language import rows
from simcards.sim.kit.language.cards import Place
from simcards.sim.kit.language.parts import Getter, Number, Option, Part, Stored, StoredValue, Tally, Word, Zone
from simcards.sim.kit.language.rows import PER_SEAT, PER_SUIT
from simcards.sim.kit.language.scores import Scores
from simcards.sim.kit.limits import MOST_OPTIONS, MOST_PLACES, MOST_PLAYERS, MOST_SLOTS, MOST_TALLIES
from simcards.sim.kit.table.state import SCORE
from simcards.sim.kit.table.words import as_word
from simcards.sim.support.errors import SimcardsError

_READERS: dict[type, tuple[Callable[..., object], ...]] = {  # for one, for a row, and for a row of rows
    Zone: (Place, rows.Places, rows.PlaceGrid),
    Word: (rows.read_word, rows.WordSlots, rows.WordGrid),
    StoredValue: (rows.read_number, rows.Slots, rows.SlotGrid),
}


@dataclass(frozen=True)
class PartCell:
    """One place or slot."""

    index: int
    name: str  # of its part
    part: Stored[Any]
    owner: int
    others: tuple[int | str, ...]  # its indexes other than the seat

    @property
    def as_code(self) -> str:
        """`spot[1][3]`."""
        others = iter(self.others)
        is_owner = [axis == PER_SEAT and PER_SEAT not in self.part.axes[:at] for at, axis in enumerate(self.part.axes)]
        return self.name + "".join(f"[{self.owner if is_his else next(others)}]" for is_his in is_owner)

    @property
    def is_a_stock(self) -> bool:
        """Whether it is nobody's, and nobody sees it."""
        return self.owner == NOBODY and self.part.seen_by == "nobody"


@dataclass(frozen=True)
class Room:
    """The places or slots of one part."""

    part: Stored[Any]
    first: int
    lengths: tuple[int, ...]

    def getter(self) -> Getter:
        single, row, grid = next(readers for kind, readers in _READERS.items() if isinstance(self.part, kind))
        first, axes = self.first, self.part.axes
        if not axes:
            return lambda game: single(game._state, first, game._watcher)
        if len(axes) == 1:
            return lambda game: row(game._state, first, axes[0], game._watcher)
        stride = self.lengths[1]
        return lambda game: grid(game._state, first, axes[0], axes[1], stride, game._watcher)


def _slot_setter(slot: int) -> Callable[[Any, Any], None]:
    return lambda game, value: rows.set_slot(game._state, slot, game._watcher, value)


def _option_getter(index: int, kind: type) -> Getter:
    if kind is bool:
        return lambda game: game._state.rules.option[index] != 0
    if kind is float:
        return lambda game: game._state.rules.option[index] / WHOLE_POINT
    if kind is str:
        return lambda game: as_word(game._state.rules.option[index], game._state)
    return lambda game: game._state.rules.option[index]


def _refuse_too_many(what: str, found: int, most: int, how_counted: str = "") -> None:
    if found > most:
        raise SimcardsError(f"The game has {found} {what}, and the limit is {most}.{how_counted}")


class PartsPlan:
    """The first part of each kind must be the stock and the score."""

    def __init__(self, parts: Mapping[str, Part[Any]], most_players: int, suits: list[str]) -> None:
        self.suits = suits
        self.options = {name: part for name, part in parts.items() if isinstance(part, Option)}
        self.tallies = {name: part for name, part in parts.items() if isinstance(part, Tally)}
        zones = {name: part for name, part in parts.items() if isinstance(part, Zone)}
        values = {name: part for name, part in parts.items() if isinstance(part, StoredValue)}
        self.zones, self.places = self._rooms(zones, most_players)
        self.values, self.slots = self._rooms(values, most_players)
        per_seat = " One that is per seat counts for each seat of the largest table."
        _refuse_too_many("zones", self.places, MOST_PLACES, per_seat)
        _refuse_too_many("numbers, words and tallies", self.slots, MOST_SLOTS, per_seat)
        _refuse_too_many("options", len(self.options), MOST_OPTIONS)
        _refuse_too_many("tallies", len(self.tallies), MOST_TALLIES)
        self.getters = {name: room.getter() for name, room in (self.zones | self.values).items()}
        self.getters["score"] = lambda game: Scores(game._state, SCORE, PER_SEAT, game._watcher)
        for index, (name, option) in enumerate(self.options.items()):
            self.getters[name] = _option_getter(index, type(option.default))
        self.setters = {name: _slot_setter(room.first) for name, room in self.values.items() if not room.lengths}

    def _rooms(self, parts: Mapping[str, Stored[Any]], most_players: int) -> tuple[dict[str, Room], int]:
        rooms, used = {}, 0
        for name, part in parts.items():
            if PER_SUIT in part.axes and not self.suits:
                raise SimcardsError(f"{name} is per suit, but the deck has no suits.")
            sizes = {PER_SEAT: MOST_PLAYERS if name == "score" else most_players, PER_SUIT: len(self.suits)}
            rooms[name] = Room(part, used, tuple(sizes.get(axis, axis) for axis in part.axes))
            used += math.prod(rooms[name].lengths)
        return rooms, used

    def cells(self, rooms: Mapping[str, Room], players: int) -> Iterator[PartCell]:
        """Those that a table of this size uses."""
        for name, room in rooms.items():
            for offset, indexes in enumerate(itertools.product(*map(range, room.lengths))):
                by_axis = list(zip(room.part.axes, indexes, strict=True))
                if any(axis == PER_SEAT and index >= players for axis, index in by_axis):
                    continue
                owned = next((pair for pair in by_axis if pair[0] == PER_SEAT), None)
                if owned:
                    by_axis.remove(owned)
                others = tuple(self.suits[index] if axis == PER_SUIT else index for axis, index in by_axis)
                yield PartCell(room.first + offset, name, room.part, owned[1] if owned else NOBODY, others)

    @property
    def has_lasting_parts(self) -> bool:
        return any(room.part.lasts for room in (self.zones | self.values).values())

    @property
    def largest_set(self) -> int:
        """The highest member that a set of indexes, or of the values of a hidden number, may have."""
        rooms = (self.zones | self.values).values()
        numbers = [room.part.among for room in rooms if isinstance(room.part, Number) and room.part.among]
        spreads = [max(values) - min(values) for values in cast(list[list[int]], numbers)]
        return max([*spreads, *(length for room in rooms for length in room.lengths)])

    @property
    def hand(self) -> Room | None:
        """The zone whose cards count as a seat's: that called `hand`, or else the first that is per seat."""
        per_seat = {name: room for name, room in self.zones.items() if room.part.axes == (PER_SEAT,)}
        return per_seat.get("hand") or next(iter(per_seat.values()), None)
