"""The events of a game of the kit in words, made from the names that the game gave its zones and choices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from simcards.sim.cards.faces import NO_FACE
from simcards.sim.engine.events import Event, Kind
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.language.plan import Cell
from simcards.sim.kit.table.state import CARD, NUMBER, OPTION, SEAT, WORD, YES_NO
from simcards.sim.kit.table.telling import Detail
from simcards.sim.kit.table.words import Vocabulary

MOVES = (Kind.DEAL, Kind.DRAW, Kind.PICK_UP, Kind.PLAY, Kind.PASS_CARD, Kind.MOVE)
KINDS = (*MOVES, Kind.SHOW, Kind.SHUFFLE, Kind.CHOOSE, Kind.ROLL, Kind.SCORE, Kind.OUT, Kind.KNOCKED_OUT)
COLUMNS = ("source", "zone", "verb", "value")
_MOST_NAMED = 13  # cards in one breath


def name_of(cell: Cell) -> str:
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


@dataclass(frozen=True)
class Narrator:
    places: Mapping[int, Cell]
    vocabulary: Vocabulary
    labels: Callable[[Sequence[int]], str]

    def _place(self, place: int) -> str:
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
            return {"value": str(-third if first else third)}
        verb = {"verb": self.vocabulary.words[first]} if kind == Kind.CHOOSE else {}
        has_a_value = kind in (Kind.CHOOSE, Kind.ROLL) and second != CARD
        return verb | ({"value": self._answer(second, third)} if has_a_value else {})

    def _choice(self, event: Event) -> str:
        seers, verb_number, kind, value = Detail.of(event)
        verb = self.vocabulary.words[verb_number]
        if kind == CARD:
            return f"{_third_person(verb)} {self.labels([event.card])}"
        if not seers:
            return "chooses in secret"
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
        if event.kind == Kind.SCORE:
            return f"seat {event.seat} scores {'−' * detail.first}{detail.third}"
        if event.kind == Kind.SHUFFLE:
            return f"{self._place(detail.first)} is shuffled"
        return f"seat {event.seat} {'goes' if event.kind == Kind.OUT else 'drops'} out"

    def _happenings(self, events: Sequence[Event]) -> list[str]:
        def sort_of(event: Event) -> tuple[Kind | None, int]:
            detail = Detail.of(event)
            if event.kind in MOVES:
                return Kind.MOVE, detail.second
            return (Kind.SHOW, detail.first) if event.kind == Kind.SHOW else (None, 0)

        told: list[str] = []
        for (kind, place), group in groupby(events, sort_of):
            run = list(group)
            if kind == Kind.MOVE:
                told.append(f"{self._cards(run)} to {self._place(place)}")
            elif kind == Kind.SHOW and told[-1:] == [f"{self._cards(run)} to {self._place(place)}"]:
                told[-1] += ", shown"
            elif kind == Kind.SHOW:
                told.append(f"{self._cards(run)} shown in {self._place(place)}")
            else:
                told += map(self._other, run)
        return told

    def tell(self, seat: int, events: Sequence[Event]) -> str:
        if not events or events[0].kind != Kind.CHOOSE:
            return "; ".join(["has a turn", *self._happenings(events)])
        chosen, *rest = events
        own = self._choice(chosen)
        moves_at_once = bool(rest) and rest[0].kind in MOVES and rest[0].card == chosen.card
        if moves_at_once and Detail.of(chosen).second == CARD:
            target = Detail.of(rest.pop(0)).second
            own += "" if self.places[target].owner == seat else f" to {self._place(target)}"
        return "; ".join([own, *self._happenings(rest)])
