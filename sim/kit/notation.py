"""Positions and moves of a game of the kit as text. Ordered zones are listed from the top."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from simcards.sim.cards.faces import NO_FACE
from simcards.sim.engine.events import ZONE_MOVES, Detail, Event, Kind
from simcards.sim.engine.game import Rules
from simcards.sim.engine.notation import BaseNotation
from simcards.sim.engine.observing import Action
from simcards.sim.engine.picture import MOST_LISTED, Picture
from simcards.sim.engine.script import NO_MOVE, ScriptedMove
from simcards.sim.engine.state import NOBODY
from simcards.sim.engine.telling import Clause
from simcards.sim.kit.arranging import Arranger
from simcards.sim.kit.game import KitGame
from simcards.sim.kit.game_source import GameSource
from simcards.sim.kit.language.cards import Place
from simcards.sim.kit.language.parts import Tally
from simcards.sim.kit.language.plan import PartCell
from simcards.sim.kit.language.scores import as_points
from simcards.sim.kit.limits import HIGHEST_ANSWER, MOST_WAYS, MOST_WORDS
from simcards.sim.kit.narration import COLUMNS, KINDS, Narrator, name_of
from simcards.sim.kit.pictures import Painter, place_in_match, value_in
from simcards.sim.kit.table.asking import NO_FACES, NO_OPTION, as_move, option_of, with_face
from simcards.sim.kit.table.seating import seat_at
from simcards.sim.kit.table.state import (
    CARD,
    FIRST_WORD,
    GO_ON,
    NAMED,
    NUMBER,
    OPTION,
    SEAT,
    THE_RULES,
    WAY,
    WORD,
    YES_NO,
    KitState,
)
from simcards.sim.kit.written_numbers import highest_action
from simcards.sim.native.bits import has
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.masks import members
from simcards.sim.support.words import capital, counted, folded, listed, ordinal

_GO_ON = "go on"
_WITH_A_NUMBER = re.compile(r"(\D+?) ((?:seat )?\d+)")
_MOST_IN_THE_MIDDLE = 8


def _as_plain(value: Any) -> Any:
    if isinstance(value, Place):
        is_ordered = value._state.rules.is_ordered[value._place]
        return [card.name for card in (reversed(list(value)) if is_ordered else value)]
    return value if isinstance(value, (int, float, str)) else [_as_plain(item) for item in value]


def _with_names(named: Mapping[str, int], moves: Iterable[tuple[str, int]]) -> dict[str, int]:
    """These named moves, and then those of the others that are new."""
    found, known = dict(named), set(named.values())
    taken = set(map(folded, named))
    for name, move in moves:
        if move not in known:
            known.add(move)
            free = f"say {name}" if folded(name) in taken else name
            found[free] = move
            taken.add(folded(free))
    return found


class KitNotation(BaseNotation[KitState]):
    event_kinds = KINDS
    detail_columns = COLUMNS

    def __init__(self, rules: Rules, game_source: GameSource, game: KitGame) -> None:
        super().__init__(rules)
        description, self._deck = game.description, game.deck_under(rules)
        self._game_source = game_source
        self._plan = plan = game_source.cls._plan
        self._places = {cell.index: cell for cell in plan.cells(plan.zones, rules.players)}
        self._slots = [cell for cell in plan.cells(plan.values, rules.players) if not isinstance(cell.part, Tally)]
        self.narrator = Narrator(rules, self._places, game_source.vocabulary, plan.hand.part.name if plan.hand else "")
        self._painter = Painter(rules, plan, description.tells_suits_apart)
        self._actions = self._name_actions()
        self._named_moves = _with_names(self._actions, self._word_moves(game_source.vocabulary.words))
        self._names_of_moves = {move: name for name, move in self._named_moves.items()}
        self._spellings = {folded(name): name for name in self._named_moves}
        self._arranger = Arranger(self, plan)
        self.keywords = self._arranger.keywords

    # Moves.

    def _word_moves(self, words: Iterable[str]) -> list[tuple[str, int]]:
        """Of those that can be chosen."""
        codes = self._game_source.vocabulary.codes
        places = [(word, codes[word] - FIRST_WORD) for word in words]
        return [(word, as_move(WORD, place)) for word, place in places if place < MOST_WORDS]

    def _printed_words(self) -> Iterator[str]:
        """Those on the cards that the game may offer. Where cards are chosen too, a card stands for its name."""
        uses, deck = self._game_source.uses, self._game_source.cls._heading.deck
        if uses("name") and not uses("choose"):
            yield from (face.name for face in deck)
        for face in deck:
            yield from (value for name, value in face.attributes if isinstance(value, str) and value and uses(name))

    def _name_actions(self) -> dict[str, int]:
        uses, named = self._game_source.uses, {}
        if uses("choose") or self._game_source.calls_on("name_card"):
            copies = [(face.name, copy) for face in self._deck for copy in range(face.copies)]
            for card, (name, copy) in enumerate(copies, 1):
                named[f"{name} #{copy + 1}" if copy else name] = as_move(CARD, card)
        if uses("choose_seat"):
            named |= {f"seat {seat}": as_move(SEAT, seat) for seat in range(self.rules.players)}
        others = []
        if uses("choose_number"):
            others += [
                (str(number), as_move(NUMBER, number)) for number in range(highest_action(self._game_source) + 1)
            ]
        if uses("agrees"):
            others += [("no", as_move(YES_NO, 0)), ("yes", as_move(YES_NO, 1))]
        messages = self._game_source.messages
        others += self._word_moves(word for word in self._game_source.vocabulary.in_code if word not in messages)
        printed = self._word_moves(self._printed_words()) if uses("choose_word") else []
        has_ways = self._game_source.calls_on("choose_cards")
        ways = [(f"way {way + 1}", as_move(WAY, way)) for way in range(MOST_WAYS if has_ways else 0)]
        return _with_names(named, [*others, (_GO_ON, GO_ON), *printed, *ways])

    def all_moves(self) -> list[str]:
        return list(self._actions)

    def actions(self) -> list[Action]:
        return [Action(move, 1) for move in self._actions.values()]

    def _name_of_cards(self, names: Sequence[str]) -> str:
        return (", " if any(" " in name for name in names) else " ").join(names)

    def _way_moves(self, state: KitState) -> dict[str, int]:
        """Each is called by its cards, lowest first."""
        word, moves = self._game_source.vocabulary.word, {}
        for way in range(state.question.ways):
            name = self._name_of_cards([word(state.rules.name[card]) for card in members(state.ways[way])])
            name = name or word(state.question.or_else) or "nothing"
            moves[f"way {way + 1}" if name in moves else name] = as_move(OPTION, way)
        return moves

    def moves(self, state: KitState) -> dict[str, int]:
        is_a_way = has(state.position.legal, OPTION) and state.question.kind == WAY
        return self._way_moves(state) if is_a_way else self.open_actions(state)

    def open_actions(self, state: KitState) -> dict[str, int]:
        if not has(state.position.legal, OPTION):
            return {_GO_ON: GO_ON} if has(state.position.legal, GO_ON) else {}
        kind, names = state.question.kind, self._names_of_moves
        if kind in (NUMBER, WAY):
            offered = members(state.question.options)
            return {names.get(as_move(kind, option), str(option)): as_move(OPTION, option) for option in offered}
        options = {name: option_of(state, move) for name, move in self._named_moves.items()}
        first_names: dict[int, str] = {}
        for name, option in options.items():
            first_names.setdefault(option, name)
        return {name: as_move(OPTION, option) for option, name in first_names.items() if option != NO_OPTION}

    def only_goes_on(self, state: KitState) -> bool:
        """In a game without choices, going on is all that a person can do."""
        return state.rules.has_choices and has(state.position.legal, GO_ON)

    def unfold(self, state: KitState, move: int) -> list[int]:
        return [move if move == GO_ON else as_move(OPTION, option_of(state, move))]

    def _spell_cards(self, typed: str) -> str:
        """In the order of a way's name. Nothing, unless they are several cards."""
        try:
            names = [self.cards.code(face) for face in self.cards.parse_faces(typed)]
        except SimcardsError:
            return ""
        order = {printing.name: place for place, printing in enumerate(self._deck)}
        return self._name_of_cards(sorted(names, key=lambda name: order.get(name, 0))) if len(names) > 1 else ""

    def spell(self, move: str) -> str:
        if folded(move) in self._spellings:
            return self._spellings[folded(move)]
        if self._game_source.calls_on("choose_cards") and (several := self._spell_cards(move)):
            return several
        suit = self.cards.find_suit(move)
        return super().spell(move) if suit is None else self.cards.suit_labels[suit]

    def _as_a_way(self, name: str) -> int:
        """That of these cards, or the one without any."""
        if not self._game_source.calls_on("choose_cards"):
            return NO_MOVE
        try:
            faces = self.cards.parse_faces(name)
        except SimcardsError:
            return as_move(WAY, NO_FACES) if name in self._named_moves or name == "nothing" else NO_MOVE
        return as_move(WAY, functools.reduce(with_face, faces, NO_FACES))

    def as_scripted(self, name: str) -> ScriptedMove | None:
        is_a_number = (
            name.isdecimal() and len(name) <= len(str(HIGHEST_ANSWER)) and self._game_source.uses("choose_number")
        )
        move = self._named_moves.get(name, as_move(NUMBER, int(name)) if is_a_number else NO_MOVE)
        other = self._named_moves.get(f"seat {name}", self._as_a_way(name))
        step = ScriptedMove(move, other=other, face=self.cards.find_face(name.partition(" #")[0]) or NO_FACE)
        return None if move == other == NO_MOVE else step

    def advised(self, state: KitState, name: str) -> str:
        verb, kind = self._game_source.vocabulary.word(state.question.verb), state.question.kind
        if kind == YES_NO:
            return verb if name == "yes" else f"do not {verb}"
        if name == self._game_source.vocabulary.word(state.question.or_else) and kind in (CARD, NAMED, WAY):
            return name
        if kind in (CARD, NAMED, WAY) and name != "nothing":
            return f"{verb} the {listed(map(self.cards.label, self.cards.parse_faces(name.partition(' #')[0])))}"
        answer = name.removeprefix("say ")
        return (
            f"{verb} “{answer}”"
            if kind == WORD and answer not in self._game_source.vocabulary.suits
            else f"{verb} {answer}"
        )

    def hand_zone(self, seat: int) -> str:
        """In a game without a zone for each seat, the first that the game keeps open."""
        if self._plan.hand:
            return f"{self._plan.hand.part.name}[{seat}]"
        return next(
            (cell.as_code for cell in self._places.values() if not cell.is_a_stock and not cell.part.lasts), "hand"
        )

    def asked(self, state: KitState) -> str:
        if has(state.position.legal, GO_ON):
            return "Your turn"
        verb = capital(self._game_source.vocabulary.word(state.question.verb))
        return f"{verb}?" if state.question.kind == YES_NO else verb

    # Setting up a position.

    @property
    def zones(self) -> dict[str, int]:
        return {cell.as_code: cell.index for cell in self._places.values()}

    def arrange(self, state: KitState, hands: list[list[int]], given: Mapping[str, object]) -> None:
        self._arranger.arrange(state, hands, given)

    # Reading a position.

    def _faces(self, state: KitState, place: int, watcher: int = THE_RULES) -> list[int]:
        """From the bottom. An unknown card is NO_FACE."""
        zone = Place(state, place, watcher)
        known = [state.rules.face[card._number] for card in zone]
        return known + [NO_FACE] * (len(zone) - len(known))

    def hands(self, state: KitState) -> list[list[int]]:
        if not self._plan.hand:
            return [[] for _ in range(self.rules.players)]
        step = -1 if state.rules.is_ordered[self._plan.hand.first] else 1
        return [self._faces(state, state.rules.hand[seat])[::step] for seat in range(self.rules.players)]

    def facts(self, state: KitState) -> dict[str, Any]:
        by_seat = state.copy()
        by_seat.position.deal_moved = 0  # so that the game's rows begin with seat 0
        game = self._game_source.cls(by_seat, THE_RULES)
        of_the_match = ["hand_number", "totals"] if self.rules.in_matches else []
        facts = {
            name: _as_plain(getattr(game, name)) for name in [*of_the_match, *self._plan.zones, *self._plan.values]
        }
        if self.rules.in_matches:
            facts.setdefault("dealer", seat_at(state, self.rules.players - 1))
        is_asked = has(state.position.legal, OPTION)
        return facts | {"asked": self._game_source.vocabulary.word(state.question.verb) if is_asked else None}

    def _zone_text(self, state: KitState, cell: PartCell, watcher: int) -> str:
        faces = self._faces(state, cell.index, watcher)
        is_face_down = watcher == THE_RULES and cell.part.seen_by == "nobody" and len(faces) > 1
        if is_face_down or len(faces) > MOST_LISTED:
            top = Place(state, cell.index, watcher).top if state.rules.is_ordered[cell.index] else None
            on_top = f", with {self.labels([state.rules.face[top._number]])} on top" if top and not is_face_down else ""
            return f"{name_of(cell)}: {counted(len(faces), 'card')}{on_top}"
        return f"{name_of(cell)}: {self.labels(faces)}"

    def _texts(self, state: KitState, owner: int, watcher: int, but: int) -> list[str]:
        """The zones and numbers of one owner that are not empty."""
        layout, rules = state.position.layout, state.rules
        zones = [cell for cell in self._places.values() if cell.owner == owner and layout.cards[cell.index]]
        texts = [self._zone_text(state, cell, watcher) for cell in zones if cell.index != but]
        for cell in self._slots:
            is_seen = watcher == THE_RULES or has(rules.slot_seers[cell.index], watcher)
            if cell.owner == owner and is_seen and (value := value_in(state, cell)):
                texts.append(f"{name_of(cell)}: {value}")
        if owner != NOBODY and state.position.totals[owner]:
            texts.append(f"total: {as_points(state, state.position.totals[owner])}")
        return texts

    def middle(self, state: KitState) -> tuple[list[int], str]:
        """The first zone that lies open on the table gives the cards."""
        shared = [cell for cell in self._places.values() if cell.owner == NOBODY and cell.part.seen_by == "all"]
        shown = next((cell for cell in shared if state.position.layout.cards[cell.index]), None)
        texts = self._texts(state, NOBODY, THE_RULES, shown.index if shown else NOBODY) + place_in_match(state)
        if not shown:
            return [], "; ".join(texts) or "nothing"
        faces = self._faces(state, shown.index)
        which = "the top" if state.rules.is_ordered[shown.index] else "some"
        of_all = f", {which} of {len(faces)} cards" if len(faces) > _MOST_IN_THE_MIDDLE else ""
        return faces[-_MOST_IN_THE_MIDDLE:], "; ".join([f"{name_of(shown)}{of_all}", *texts])

    def totals(self, state: KitState) -> list[float]:
        return [as_points(state, state.position.totals[seat]) for seat in range(self.rules.players)]

    def picture(self, state: KitState) -> Picture:
        return self._painter.picture(state)

    def as_seen(self, state: KitState, seat: int) -> list[str]:
        lines = [f"On the table: {'; '.join(self._texts(state, NOBODY, seat, NOBODY)) or 'nothing'}."]
        for other in [*self.around(seat)[1:], seat]:
            who = "You" if other == seat else f"Seat {other}"
            lines.append(f"{who}: {'; '.join(self._texts(state, other, seat, NOBODY)) or 'nothing'}.")
        return lines

    def _whose(self, cell: PartCell, seat: int) -> str:
        if cell.owner in (NOBODY, seat):
            return f"Your {name_of(cell)}" if cell.owner == seat else capital(name_of(cell))
        steps = (cell.owner - seat) % self.rules.players
        other = "next player" if steps == 1 else f"{ordinal(steps)} player on your left"
        return f"{capital(name_of(cell))} (the {other})"

    def as_cards(self, state: KitState, seat: int) -> tuple[dict[str, list[int]], list[str]]:
        """Of a large pile only the top is drawn, and the cards that a seat has put aside are left out."""
        rows = {}
        for cell in sorted(self._places.values(), key=lambda cell: cell.owner == seat):
            faces = [face for face in self._faces(state, cell.index, seat) if face != NO_FACE]
            is_my_hand, is_ordered = cell.index == state.rules.hand[seat], state.rules.is_ordered[cell.index]
            if faces and (is_my_hand or len(faces) <= _MOST_IN_THE_MIDDLE):
                rows[self._whose(cell, seat)] = faces
            elif faces and is_ordered and cell.part.seen_by == "all":
                rows[f"{self._whose(cell, seat)}, on top"] = faces[-1:]
        seen = [cell for cell in self._slots if has(state.rules.slot_seers[cell.index], seat)]
        values = {self._whose(cell, seat): value_in(state, cell) for cell in seen}
        return rows, [f"{name}: {value}." for name, value in values.items() if value]

    # Events.

    def detail_cells(self, kind: Kind, first: int, second: int, third: int) -> dict[str, str]:
        return self.narrator.cells(kind, first, second, third)

    def clauses(self, seat: int, events: Sequence[Event], is_forced: bool = False) -> list[Clause]:
        return list(self.narrator.clauses(events, is_forced))

    def as_said(self, text: str) -> str:
        return self.narrator.with_labels(text)

    def in_one_breath(self, texts: Sequence[str]) -> str:
        """`draws 7♦` for `draws` and `draws 7♦`; `asks seat 1, then seat 2`."""
        said = list(texts[:1])
        for last, text in pairwise(texts):
            before, now = _WITH_A_NUMBER.fullmatch(last), _WITH_A_NUMBER.fullmatch(text)
            if text.startswith(f"{last} ") and said[-1] == last:
                said[-1] = text
            elif before and now and before[1] == now[1]:
                said[-1] += f", then {now[2]}"
            else:
                said.append(text)
        return listed(said)

    def seen_by(self, seat: int, events: Sequence[Event]) -> list[Event]:
        """A card that is chosen and then played in sight was seen to be chosen, unless that was done secretly."""
        seen = super().seen_by(seat, events)
        is_played = len(events) > 1 and events[0].kind == Kind.CHOOSE and events[0].card == seen[1].card != NO_FACE
        is_seen = is_played and events[1].kind in ZONE_MOVES and not Detail.of(events[0]).third
        return [events[0], *seen[1:]] if is_seen else seen

    def _as_seen(self, seat: int, event: Event) -> Event:
        seers = Detail.of(event).seers
        return event if has(seers, seat) else event._replace(card=NO_FACE, number=event.number - seers, text="")
