"""What the notations of all games share. `protocols.Notation` says what a notation does."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar, cast

import numpy as np

from simcards.sim.cards.faces import NO_FACE
from simcards.sim.engine.events import Event, Kind
from simcards.sim.engine.game import Rules
from simcards.sim.engine.observing import MOST_NUMBERS, Action
from simcards.sim.engine.picture import Note, Picture, Spot
from simcards.sim.engine.script import NO_MOVE, UNSEEN, ScriptedMove
from simcards.sim.engine.state import NOBODY, State
from simcards.sim.engine.telling import THE_DEAL, Clause, as_sentences, merged
from simcards.sim.rules.keys import whole
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.sim.support.words import capital, counted, listed

GameState = TypeVar("GameState", bound=State)
# Only whoever holds a fitting card is asked for these.
_GIVE_A_CARD_AWAY = (Kind.DECLINE_JUMP, Kind.DECLINE_ANSWER, Kind.STOP_ADDING, Kind.KEEP_DRAWN)
_OF_THE_DEAL = {
    Kind.REVERSE: "play turns round",
    Kind.SKIPPED: "seat {seat} is skipped",
    Kind.DISCARD: "pairs or books are put aside",
}
_NOT_IN_A_NAME = re.compile(r"""[\s'"]|^self\.""")
_TIMES = {1: "once", 2: "twice"}


class BaseNotation(Generic[GameState]):
    keywords: tuple[str, ...]
    passes_cards_openly = False
    event_kinds: Sequence[Kind] = tuple(kind for kind in Kind if kind < Kind.UNSEEN)
    detail_columns: tuple[str, ...] = ()

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.game = rules.game
        self.cards = rules.cards

    def hands(self, state: GameState) -> list[list[int]]:
        raise NotImplementedError

    @property
    def zones(self) -> dict[str, int]:
        """Those that cards can be given to."""
        return {f"hand[{seat}]": seat for seat in range(self.rules.players)}

    def zone_named(self, typed: str) -> tuple[str, int]:
        zones = self.zones
        spellings = {_NOT_IN_A_NAME.sub("", name.lower()): name for name in zones}
        spelling = _NOT_IN_A_NAME.sub("", typed.lower().replace(",", "]["))
        if name := spellings.get(spelling) or (self.rules.players == 1 and spellings.get(f"{spelling}[0]")):
            return name, zones[name]
        of_its_row = [name for name in zones if name.partition("[")[0] == spelling.partition("[")[0]]
        mend = f"Name one from {of_its_row[0]} to {of_its_row[-1]}." if of_its_row else suggest(typed, zones)
        raise SimcardsError(f"{self.game.title} has no zone '{typed}' at this table. {mend}")

    def middle(self, state: GameState) -> tuple[list[int], str]:
        raise NotImplementedError

    def moves(self, state: GameState) -> dict[str, int]:
        raise NotImplementedError

    def open_actions(self, state: GameState) -> dict[str, int]:
        return self.moves(state)

    def only_goes_on(self, state: GameState) -> bool:
        return False

    def detail_cells(self, kind: Kind, first: int, second: int, third: int) -> dict[str, str]:
        return {}

    def card_codes(self, kind: Kind) -> dict[int, str]:
        return {face: self.cards.code(face) for face in sorted(set(self.game.deck(self.rules)))}

    def rank_codes(self) -> dict[int, str]:
        """For an event whose card stands for a whole rank."""
        return {face: self.cards.rank_code(face) for face in self.cards.faces if not self.cards.is_joker(face)}

    def observe(self, state: GameState, seat: int) -> list[int]:
        observer = self.game.engine.observer
        if not observer:
            raise SimcardsError(f"Nobody has a choice to make in {self.game.title}, so there is nothing to learn.")
        seen = np.empty(MOST_NUMBERS, np.int16)
        return cast(list[int], seen[: observer.observe(state, seat, seen)].tolist())

    def _as_seen(self, seat: int, event: Event) -> Event:
        if seat in (event.seat, event.other):
            return event
        if event.kind in _GIVE_A_CARD_AWAY:
            return event._replace(kind=Kind.UNSEEN)
        is_hidden = event.kind in (Kind.DEAL, Kind.DRAW, Kind.SET_ASIDE) or (
            event.kind == Kind.PASS_CARD and not self.passes_cards_openly
        )
        return event._replace(card=NO_FACE) if is_hidden else event

    def seen_by(self, seat: int, events: Sequence[Event]) -> list[Event]:
        return [self._as_seen(seat, event) for event in events]

    def as_seen(self, state: GameState, seat: int) -> list[str]:
        middle, note = self.middle(state)
        sizes = self.sizes_seen(state, seat)
        others = [f"seat {other} has {size}" for other, size in enumerate(sizes) if other != seat]
        shows_middle = middle and self.may_see_middle(state)
        return [
            f"On the table: {self.labels(middle)}; {note}." if shows_middle else f"{capital(note)}.",
            f"Cards: {listed(others)}.",
            f"You hold: {self.labels(self.hands(state)[seat]) or 'no cards'}.",
        ]

    def as_cards(self, state: GameState, seat: int) -> tuple[dict[str, list[int]], list[str]]:
        middle, note = self.middle(state)
        rows = {"On the table": middle if self.may_see_middle(state) else [], "You hold": self.hands(state)[seat]}
        sizes = self.sizes_seen(state, seat)
        others = listed(str(sizes[(seat + steps) % len(sizes)]) for steps in range(1, len(sizes)))
        holds = "The other player holds" if len(sizes) == 2 else "From your left, the others hold"
        return {name: faces for name, faces in rows.items() if faces}, [f"{capital(note)}.", f"{holds} {others}."]

    def totals(self, state: GameState) -> list[float]:
        return []

    def shared_spots(self, state: GameState) -> list[Spot]:
        return []

    def stock_of(self, size: int) -> Spot:
        return Spot.seen_alike("stock", NOBODY, [NO_FACE] * size, 0)._replace(shape="stock")

    def picture(self, state: GameState) -> Picture:
        hands = [Spot.seen_alike("", seat, hand, 1 << seat) for seat, hand in enumerate(self.hands(state))]
        return Picture(
            (*self.shared_spots(state), *hands), (Note(NOBODY, self.middle(state)[1], state.rules.everyone),)
        )

    def sizes_seen(self, state: GameState, seat: int) -> list[int]:
        return [state.position.size[other] for other in range(self.rules.players)]

    def may_see_middle(self, state: GameState) -> bool:
        return True

    def laid_down(self, events: Sequence[Event]) -> str:
        """What one seat has put aside in these events, if the game has such a thing."""
        return ""

    def asked(self, state: GameState) -> str:
        return "Your move"

    def all_moves(self) -> list[str]:
        raise NotImplementedError

    @functools.cached_property
    def _action_by_name(self) -> dict[str, Action]:
        observer = self.game.engine.observer
        return dict(zip(self.all_moves(), observer.actions(self.rules), strict=True)) if observer else {}

    def as_scripted(self, name: str) -> ScriptedMove | None:
        """Of a move in its one spelling. None if it is no move."""
        action = self._action_by_name.get(name)
        return action and ScriptedMove(action.move, action.phases, face=self.cards.find_face(name) or NO_FACE)

    def is_a_move(self, typed: str) -> bool:
        return self.as_scripted(self.spell(typed)) is not None

    def scripted(self, moves: Sequence[str]) -> list[ScriptedMove]:
        return [self.as_scripted(name) or ScriptedMove(NO_MOVE, how=UNSEEN) for name in moves]

    def advised(self, state: GameState, name: str) -> str:
        """A legal move, as advice."""
        adviser = self.game.engine.adviser
        return adviser(self.rules).in_words(state, self.moves(state)[name]) if adviser else name

    def choices(self, state: GameState) -> dict[str, tuple[str, ScriptedMove]]:
        return {name: (self.advised(state, name), self.scripted([name])[0]) for name in self.moves(state)}

    def hand_zone(self, seat: int) -> str:
        return f"hand[{seat}]"

    def unfold(self, state: GameState, move: int) -> list[int]:
        return [move]

    def spell(self, move: str) -> str:
        if face := self.cards.find_face(move):
            return self.cards.code(face)
        if rank := self.cards.find_rank(move):
            return self.cards.ranks[rank]
        if (suit := self.cards.find_suit(move)) is not None:
            return self.cards.suits[suit]
        return " ".join(move.lower().split())

    def labels(self, faces: Sequence[int]) -> str:
        unseen = [counted(faces.count(NO_FACE), "card")] if NO_FACE in faces else []
        return ", ".join([self.cards.label(face) for face in faces if face != NO_FACE] + unseen)

    def tell(self, seat: int, events: Sequence[Event]) -> str:
        """What a seat did in one move and what came of it, as in `plays 8♠`."""
        raise NotImplementedError

    def clauses(self, seat: int, events: Sequence[Event], is_forced: bool = False) -> list[Clause]:
        if seat != NOBODY:
            return [Clause(seat, text) for text in [self.tell(seat, events) if events else ""] if text]
        told = [THE_DEAL, *(_OF_THE_DEAL[one.kind].format(seat=one.seat) for one in events if one.kind in _OF_THE_DEAL)]
        return [Clause(NOBODY, text) for text in dict.fromkeys(told)]

    def sentences(self, clauses: Iterable[Clause], who: Callable[[int], str] = "Seat {}".format) -> str:
        return as_sentences(merged(clauses, self.labels), self.in_one_breath, who)

    def as_said(self, text: str) -> str:
        return text

    def in_one_breath(self, texts: Sequence[str]) -> str:
        """Several things that one seat did, with no verb repeated: `lays 6♥, 6♠, claims two 6s`."""
        said = []
        last_verb = ""
        for text in texts:
            verb, _, rest = text.partition(" ")
            said.append(rest if verb == last_verb else text)
            last_verb = verb
        return ", ".join(said)

    def around(self, seat: int) -> list[int]:
        """All seats, from this one to the left."""
        return [(seat + step) % self.rules.players for step in range(self.rules.players)]

    def seat_moves(self) -> list[str]:
        return [f"seat {seat}" for seat in range(self.rules.players)]

    def seat_to_move(self, given: Mapping[str, object], default: int = 0) -> int:
        return whole("turn", given.get("turn", default), 0, self.rules.players - 1)

    def unnamed(self, *groups: Sequence[int]) -> list[int]:
        """The rest of the deck, once the cards of a position are taken from it."""
        deck = Counter(self.game.deck(self.rules))
        named = Counter(face for group in groups for face in group)
        for face, count in named.items():
            if count > deck[face]:
                raise SimcardsError(
                    f"{self.cards.spoken(self.cards.code(face))} is named {_TIMES.get(count, f'{count} times')}, "
                    f"but the deck holds {deck[face] or 'none'} of it. Change the cards, or the deck."
                )
        return sorted((deck - named).elements())


def require_cards(hands: Sequence[Sequence[int]]) -> None:
    if not all(hands):
        raise SimcardsError("A seat has no cards, so the hand would be over. Give every seat at least one.")
