"""The events of a game of the kit as clauses: in the game's own words where it has any, and else in plain ones."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile

from simcards.sim.cards.faces import NO_FACE
from simcards.sim.cards.names import CardNames
from simcards.sim.engine.columns import WHOLE_POINT
from simcards.sim.engine.events import ZONE_MOVES, Detail, Event, Kind
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import NOBODY
from simcards.sim.engine.telling import THE_DEAL, Clause
from simcards.sim.kit.language.plan import PartCell
from simcards.sim.kit.table.state import CARD, NAMED, NUMBER, OPTION, SEAT, WAY, WORD, YES_NO
from simcards.sim.kit.table.words import Vocabulary
from simcards.sim.support.masks import members

_LEAVING = {Kind.OUT: "goes out", Kind.KNOCKED_OUT: "drops out", Kind.SIT_OUT: "sits out"}
KINDS = (*ZONE_MOVES, Kind.SHOW, Kind.SHUFFLE, Kind.CHOOSE, Kind.ROLL, Kind.SCORE, *_LEAVING, Kind.SAY)
COLUMNS = ("source", "zone", "verb", "value")
_MOST_NAMED = 8  # cards in one breath
_MOST_TURNED = 3  # that are named as part of a deal

Numbered = tuple[int, Event]  # with its place among the events of its move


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


def _points_in(details: Sequence[Detail]) -> int | float:
    """Of scores. Their second number says whether the third counts parts of a point."""
    parts = sum((-1 if one.first else 1) * one.third * (1 if one.second else WHOLE_POINT) for one in details)
    return parts / WHOLE_POINT if parts % WHOLE_POINT else parts // WHOLE_POINT


def _sort_of(numbered: Numbered) -> tuple[Kind, int]:
    """Events of one sort in a row are told together."""
    _, event = numbered
    if event.kind in ZONE_MOVES:
        return Kind.MOVE, Detail.of(event).first
    return event.kind, event.seat


class _Labeller:
    """Puts `Q♠` for `QS` in a game's own words, and takes the brackets off a list of cards."""

    def __init__(self, cards: CardNames, faces: Sequence[int]) -> None:
        self._labels = {cards.code(face): cards.label(face) for face in faces}
        name = "|".join(map(re.escape, sorted(self._labels, key=len, reverse=True)))
        self._list = re.compile(rf"\[((?:{name})(?:, (?:{name}))*)?\]")
        self._name = re.compile(rf"(?<!\w)(?:{name})(?!\w)")

    def __call__(self, text: str) -> str:
        plain = self._list.sub(lambda found: found[1] or "no cards", text)
        return self._name.sub(lambda found: self._labels[found[0]], plain)


class Narrator:
    def __init__(self, rules: Rules, places: Mapping[int, PartCell], vocabulary: Vocabulary, hand: str) -> None:
        """`hand` is the name of the zone that counts as a player's hand."""
        self._places = places
        self._vocabulary = vocabulary
        self._hand = hand
        self._stocks_and_piles = {name_of(cell): cell.index for cell in places.values() if cell.owner == NOBODY}
        self._everyone = (1 << rules.players) - 1
        self.with_labels = _Labeller(rules.cards, sorted(set(rules.game.deck(rules))))

    def _answer(self, kind: int, value: int) -> str:
        """What was chosen or rolled, if it was no card."""
        if kind == YES_NO:
            return "yes" if value else "no"
        if kind == SEAT:
            return f"seat {value}"
        return str(value) if kind == NUMBER else self._vocabulary.words[value]

    def cells(self, kind: Kind, first: int, second: int, third: int) -> dict[str, str]:
        """What the table of events has in the COLUMNS."""
        if kind in ZONE_MOVES:
            return {"source": name_of(self._places[first]), "zone": name_of(self._places[second])}
        if kind in (Kind.SHOW, Kind.SHUFFLE):
            return {"zone": name_of(self._places[first])}
        if kind == Kind.SCORE:
            return {"value": str(_points_in([Detail(0, first, second, third)]))}
        verb = {"verb": self._vocabulary.words[first]} if kind == Kind.CHOOSE else {}
        has_a_value = kind in (Kind.CHOOSE, Kind.ROLL) and second not in (CARD, NAMED, WAY)
        return verb | ({"value": self._answer(second, third)} if has_a_value else {})

    # Choices.

    def _answer_in_words(self, event: Event) -> str:
        seers, verb_number, kind, value = Detail.of(event)
        verb = self._vocabulary.words[verb_number]
        if not seers:
            return "chooses in secret"
        if kind == WAY:
            return f"{_third_person(verb)} nothing"
        if kind == YES_NO:
            return _third_person(verb) if value else f"does not {verb}"
        answer = self._answer(kind, value)
        if kind == OPTION:
            return _third_person(answer)
        if kind == WORD and answer in self._stocks_and_piles:
            return f"{_third_person(verb)} the {answer}"
        is_a_term = kind == WORD and answer not in self._vocabulary.suits
        return f"{_third_person(verb)} “{answer}”" if is_a_term else f"{_third_person(verb)} {answer}"

    def _drawn_by_choice(self, events: Sequence[Event]) -> list[int]:
        """Where the answer names a zone: the places of the events in which he takes its cards."""
        _, _, kind, value = Detail.of(events[0])
        if events[0].kind != Kind.CHOOSE or kind != WORD or not Detail.of(events[0]).seers:
            return []
        source = self._stocks_and_piles.get(self._answer(kind, value))
        moves = [(at, event) for at, event in enumerate(events) if event.kind in ZONE_MOVES]
        return [at for at, event in moves if Detail.of(event).first == source and event.seat == events[0].seat]

    def _choice(self, at: int, events: Sequence[Event]) -> Clause:
        event = events[at]
        seers, verb_number, kind, _ = Detail.of(event)
        if kind == CARD or (kind == NAMED and seers):
            return Clause(event.seat, f"{_third_person(self._vocabulary.words[verb_number])} {{}}", (event.card,), at)
        drawn = tuple(events[place].card for place in self._drawn_by_choice(events) if not at)
        return Clause(
            event.seat, self._answer_in_words(event) + (": {}" if any(drawn) else ""), drawn if any(drawn) else (), at
        )

    def _roll(self, at: int, event: Event) -> Clause:
        detail = Detail.of(event)
        if detail.second == CARD:
            return Clause(NOBODY, "chance picks {}", (event.card,), at)
        return Clause(NOBODY, f"the die shows {detail.third}" if detail.seers else "a die is rolled in secret", at=at)

    # Cards that move.

    def _ends_of(self, event: Event) -> tuple[PartCell, PartCell]:
        detail = Detail.of(event)
        return self._places[detail.first], self._places[detail.second]

    def _enters_a_seen_hand(self, event: Event) -> bool:
        target = self._ends_of(event)[1]
        return target.name == self._hand and target.part.seen_by not in ("nobody", "all")

    def _movement(self, source: PartCell, target: PartCell) -> tuple[int, str] | None:
        """Who does what with a card. None where only the game's own code tidies up."""
        if target.is_a_stock:
            return None
        if target.owner == NOBODY and source.owner != NOBODY:
            return source.owner, "lays {}"
        if target.owner == NOBODY:
            where = f" ({name_of(target)})" if target.others else ""
            return NOBODY, ("{} {is} turned up" if source.part.seen_by == "nobody" else "{} {is} moved") + where
        if source.owner == NOBODY:
            return target.owner, "draws {}" if source.is_a_stock else "takes {}"
        if source.owner != target.owner:
            return target.owner, f"gets {{}} from seat {source.owner}"
        return target.owner, "takes {}" if target.name == self._hand else "lays {}"

    def _is_a_deal(self, run: Sequence[Numbered]) -> bool:
        first = run[0][1]
        targets = [self._ends_of(event)[1] for _, event in run]
        takers = {target.owner for target in targets} - {NOBODY}
        if not self._ends_of(first)[0].is_a_stock:
            return False
        if first.turn:
            return 1 < len(takers) < len(run)
        return len(takers) > 1 or sum(not target.is_a_stock for target in targets) > _MOST_TURNED

    def _moves(self, run: Sequence[Numbered], is_told_by_the_game: bool) -> Iterator[Clause]:
        """Of cards from one place."""
        if self._is_a_deal(run):
            yield Clause(NOBODY, "more cards are dealt" if run[0][1].turn else THE_DEAL, at=run[0][0])
            shared = [(at, event) for at, event in run if self._ends_of(event)[1].owner == NOBODY]
            run = shared if len(shared) <= _MOST_TURNED else []
        if is_told_by_the_game:
            run = [(at, event) for at, event in run if self._enters_a_seen_hand(event)]
        for movement, group in groupby(run, lambda numbered: self._movement(*self._ends_of(numbered[1]))):
            if movement:
                yield self._with_cards(*movement, list(group))

    def _with_cards(self, seat: int, text: str, run: Sequence[Numbered]) -> Clause:
        faces = tuple(event.card if len(run) <= _MOST_NAMED else NO_FACE for _, event in run)
        return Clause(seat, text, faces, run[0][0])

    # The rest.

    def _shown(self, run: Sequence[Numbered], is_told_by_the_game: bool) -> Iterator[Clause]:
        for seers, group in groupby(run, lambda numbered: Detail.of(numbered[1]).third):
            cards, holder = list(group), run[0][1].seat
            if cards[0][1].card == NO_FACE and Detail.of(cards[0][1]).seers:
                yield from [Clause(holder, "has no such card", at=cards[0][0])] * (not is_told_by_the_game)
            elif seers != self._everyone:
                yield self._with_cards(members(seers)[0], "gets a look at {}", cards)
            elif not is_told_by_the_game and (holder != NOBODY or len(cards) <= _MOST_NAMED):
                yield self._with_cards(holder, "{} {is} shown" if holder == NOBODY else "shows {}", cards)

    def _said(self, at: int, event: Event) -> Clause:
        text = self.with_labels(event.text)
        told = text if event.seat == NOBODY else f"seat {event.seat} alone is told: {text}"
        return Clause(NOBODY, told, at=at, is_the_games=True)

    def _score(self, run: Sequence[Numbered]) -> Clause:
        points = _points_in([Detail.of(event) for _, event in run])
        return Clause(run[0][1].seat, f"scores {points}" if points >= 0 else f"loses {-points}", at=run[0][0])

    def _moved_as_chosen(self, events: Sequence[Event]) -> Iterator[int]:
        """The places of the events in which a chosen card goes where one would expect."""
        chosen = [event.card for event in events if event.kind == Kind.CHOOSE and Detail.of(event).second == CARD]
        for at, event in enumerate(events):
            if event.kind in ZONE_MOVES and event.card in chosen:
                source, target = self._ends_of(event)
                if {source.owner, target.owner} <= {events[0].seat, NOBODY}:
                    chosen.remove(event.card)
                    yield at

    def _shown_as_moved(self, events: Sequence[Event]) -> Iterator[int]:
        moved = {event.card for event in events if event.kind in ZONE_MOVES} - {NO_FACE}
        for at, event in enumerate(events):
            if event.kind == Kind.SHOW and event.card in moved and Detail.of(event).third == self._everyone:
                yield at

    def _names_something(self, answer: Event) -> bool:
        """Even a forced answer tells which card, seat or suit it is about, or that he passes."""
        _, _, kind, value = Detail.of(answer)
        return kind in (CARD, NAMED, OPTION, SEAT) or (kind == WORD and value < len(self._vocabulary.suits))

    def _worth_telling(self, events: Sequence[Event], is_forced: bool) -> list[Numbered]:
        if not events:
            return []
        answer = range(len(list(takewhile(lambda event: event.kind == Kind.CHOOSE, events))))
        is_retold = any(
            event.kind == Kind.SAY and Detail.of(event).seers and Detail.of(event).first for event in events
        )
        is_no_move = is_forced and bool(answer) and not self._names_something(events[0])
        left_out = set(answer if is_retold or is_no_move else self._drawn_by_choice(events))
        left_out |= {*self._moved_as_chosen(events), *self._shown_as_moved(events)}
        return [(at, event) for at, event in enumerate(events) if at not in left_out]

    def clauses(self, events: Sequence[Event], is_forced: bool) -> Iterator[Clause]:
        """Where the game says something to all, it has told what it does by itself in this move."""
        is_told_by_the_game = any(event.text and event.seat == NOBODY for event in events)
        for (kind, _), group in groupby(self._worth_telling(events, is_forced), _sort_of):
            run = list(group)
            if kind == Kind.MOVE:
                yield from self._moves(run, is_told_by_the_game)
            elif kind == Kind.SHOW:
                yield from self._shown(run, is_told_by_the_game)
            elif kind == Kind.SAY:
                yield from (self._said(at, event) for at, event in run if event.text)
            elif kind == Kind.CHOOSE:
                yield from (self._choice(at, events) for at, _ in run)
            elif kind == Kind.ROLL:
                yield from (self._roll(at, event) for at, event in run)
            elif kind == Kind.SCORE and not is_told_by_the_game:
                yield self._score(run)
            elif kind in _LEAVING and not is_told_by_the_game:
                yield Clause(run[0][1].seat, _LEAVING[kind], at=run[0][0])
