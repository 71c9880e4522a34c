"""The events of a game of the kit in words, made from the names that the game gave its zones and choices."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from simcards.sim.cards.faces import NO_FACE
from simcards.sim.engine.columns import WHOLE_POINT
from simcards.sim.engine.events import Detail, Event, Kind
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.language.plan import PartCell
from simcards.sim.kit.table.state import CARD, NAMED, NUMBER, OPTION, SEAT, WAY, WORD, YES_NO
from simcards.sim.kit.table.words import Vocabulary
from simcards.sim.support.masks import members

MOVES = (Kind.DEAL, Kind.DRAW, Kind.PICK_UP, Kind.PLAY, Kind.PASS_CARD, Kind.MOVE)
KINDS = (*MOVES, Kind.SHOW, Kind.SHUFFLE, Kind.CHOOSE, Kind.ROLL, Kind.SCORE, Kind.OUT, Kind.KNOCKED_OUT, Kind.SIT_OUT)
COLUMNS = ("source", "zone", "verb", "value")
_LEAVING = {Kind.OUT: "goes", Kind.KNOCKED_OUT: "drops", Kind.SIT_OUT: "sits"}
_MOST_NAMED = 13  # cards in one breath


def name_of(cell: PartCell) -> str:
    """Without its owner: `trick`, `grid 3`."""
    return " ".join([cell.name.replace("_", " "), *map(str, cell.others)])


def _third_person(verb: str) -> str:
    """`lays off` for `lay off`."""
    first, space, rest = verb.partition(" ")
    if first.endswith("y") and first[-2:-1] not in "aeiou":
        first = f"{first[:-1]}ie"
    elif first.endswith(("s", "x", "z", "ch", "sh", "o")):
        first += "e"
    return f"{first}s{space}{rest}"


def _points_in(details: Sequence[Detail]) -> str:
    """Of scores. Their second number says whether the third counts parts of a point."""
    parts = sum((-1 if one.first else 1) * one.third * (1 if one.second else WHOLE_POINT) for one in details)
    return str(parts / WHOLE_POINT if parts % WHOLE_POINT else parts // WHOLE_POINT)


def _sort_of(event: Event) -> tuple[Kind | None, int]:
    """Events of one sort in a row are told together."""
    detail = Detail.of(event)
    if event.kind in MOVES:
        return Kind.MOVE, detail.second
    return {Kind.SHOW: (Kind.SHOW, detail.first), Kind.SCORE: (Kind.SCORE, event.seat)}.get(event.kind, (None, 0))


def _by_target(events: Sequence[Event]) -> Iterator[Event]:
    """Cards that are dealt round the table are told seat by seat."""
    for is_dealt, run in groupby(events, lambda event: event.kind in (Kind.DEAL, Kind.DRAW)):
        yield from sorted(run, key=lambda event: event.seat if is_dealt else 0)


@dataclass(frozen=True)
class Narrator:
    places: Mapping[int, PartCell]
    vocabulary: Vocabulary
    labels: Callable[[Sequence[int]], str]

    def place(self, place: int) -> str:
        cell = self.places[place]
        if cell.owner != NOBODY:
            return f"seat {cell.owner}'s {name_of(cell)}"
        return name_of(cell) if cell.others else f"the {name_of(cell)}"

    def _answer(self, kind: int, value: int) -> str:
        """What was chosen or rolled, if it was no card."""
        if kind == YES_NO:
            return "yes" if value else "no"
        if kind == SEAT:
            return f"seat {value}"
        return str(value) if kind == NUMBER else self.vocabulary.words[value]

    def cells(self, kind: Kind, first: int, second: int, third: int) -> dict[str, str]:
        """What the table of events has in the COLUMNS."""
        if kind in MOVES:
            return {"source": name_of(self.places[first]), "zone": name_of(self.places[second])}
        if kind in (Kind.SHOW, Kind.SHUFFLE):
            return {"zone": name_of(self.places[first])}
        if kind == Kind.SCORE:
            return {"value": _points_in([Detail(0, first, second, third)])}
        verb = {"verb": self.vocabulary.words[first]} if kind == Kind.CHOOSE else {}
        has_a_value = kind in (Kind.CHOOSE, Kind.ROLL) and second not in (CARD, NAMED, WAY)
        return verb | ({"value": self._answer(second, third)} if has_a_value else {})

    def _choice(self, event: Event) -> str:
        seers, verb_number, kind, value = Detail.of(event)
        verb = self.vocabulary.words[verb_number]
        if kind == CARD or (kind == NAMED and seers):
            return f"{_third_person(verb)} {self.labels([event.card])}"
        if not seers:
            return "chooses in secret"
        if kind == WAY:
            return f"{_third_person(verb)} nothing"
        if kind == YES_NO:
            return _third_person(verb) if value else f"does not {verb}"
        answer = self._answer(kind, value)
        if kind == OPTION:
            return _third_person(answer)
        is_a_term = kind == WORD and answer not in self.vocabulary.suits
        return f"{_third_person(verb)} “{answer}”" if is_a_term else f"{_third_person(verb)} {answer}"

    def _cards(self, events: Sequence[Event]) -> str:
        return self.labels([event.card if len(events) <= _MOST_NAMED else NO_FACE for event in events])

    def _other(self, event: Event) -> str:
        detail = Detail.of(event)
        if event.kind == Kind.CHOOSE:
            return f"seat {event.seat} {self._choice(event)}"
        if event.kind == Kind.ROLL and detail.second == CARD:
            return f"chance picks {self.labels([event.card])}"
        if event.kind == Kind.ROLL:
            return f"the die shows {detail.third}" if detail.seers else "a die is rolled in secret"
        if event.kind == Kind.SHUFFLE:
            return f"{self.place(detail.first)} is shuffled"
        return f"seat {event.seat} {_LEAVING[event.kind]} out"

    def _shown(self, events: Sequence[Event]) -> str:
        seers = members(Detail.of(events[0]).third)
        return f"shown to seat {seers[0]}" if len(seers) == 1 else "shown"

    def _happenings(self, events: Sequence[Event]) -> list[str]:
        told: list[str] = []
        for (kind, about), group in groupby(_by_target(events), _sort_of):
            run = list(group)
            moved = f"{self._cards(run)} to {self.place(about)}" if kind in (Kind.MOVE, Kind.SHOW) else ""
            if kind == Kind.MOVE:
                told.append(moved)
            elif kind == Kind.SHOW and told[-1:] == [moved]:
                told[-1] += f", {self._shown(run)}"
            elif kind == Kind.SHOW:
                told.append(f"{self._cards(run)} in {self.place(about)} {self._shown(run)}")
            elif kind == Kind.SCORE:
                told.append(f"seat {about} scores {_points_in(list(map(Detail.of, run)))}")
            else:
                told += map(self._other, run)
        return told

    def _opening(self, seat: int, events: Sequence[Event]) -> list[str]:
        """Of a turn, up to its first choice."""
        drawn = list(takewhile(lambda event: event.kind == Kind.DRAW and event.seat == seat, events))
        return [f"draws {self._cards(drawn)}" if drawn else "has a turn", *self._happenings(events[len(drawn) :])]

    def _way(self, chosen: Sequence[Event], rest: Sequence[Event]) -> str:
        """Several cards that were chosen at once. If they move next, that is told in the same breath."""
        own = f"{_third_person(self.vocabulary.words[Detail.of(chosen[0]).first])} {self._cards(chosen)}"
        moved = rest[: len(chosen)]
        move_as_one = len({_sort_of(event) for event in moved}) == 1 and moved[0].kind in MOVES
        if move_as_one and sorted(event.card for event in moved) == sorted(event.card for event in chosen):
            own, rest = f"{own} to {self.place(Detail.of(moved[0]).second)}", rest[len(chosen) :]
        return "; ".join([own, *self._happenings(rest)])

    def tell(self, seat: int, events: Sequence[Event]) -> str:
        if not events or events[0].kind != Kind.CHOOSE:
            return "; ".join(self._opening(seat, events))
        chosen, *rest = events
        together = list(takewhile(lambda event: event.kind == Kind.CHOOSE and Detail.of(event).second == CARD, events))
        if len(together) > 1:
            return self._way(together, events[len(together) :])
        is_a_card = Detail.of(chosen).second == CARD
        is_moved = bool(rest) and rest[0].kind in MOVES and rest[0].card == chosen.card
        if not is_a_card or not is_moved or (chosen.card == NO_FACE and rest[0].seat != seat):
            return "; ".join([self._choice(chosen), *self._happenings(rest)])
        target = Detail.of(rest.pop(0)).second
        own = self._choice(chosen)
        whither = "" if self.places[target].owner == seat else f" to {self.place(target)}"
        return "; ".join([own + whither, *self._happenings(rest)])
