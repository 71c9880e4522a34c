"""Positions and moves of Eights as text, and as the numbers that an agent observes."""

from collections.abc import Mapping, Sequence

from simcards.sim.cards.faces import NO_SUIT
from simcards.sim.cards.stock import stack
from simcards.sim.engine.events import NAMES_A_SUIT, Event, Kind
from simcards.sim.engine.given_deals import THE_PILE
from simcards.sim.engine.notation import BaseNotation, require_cards
from simcards.sim.engine.picture import Spot
from simcards.sim.engine.protocols import Fact
from simcards.sim.engine.state import NOBODY
from simcards.sim.games.eights import beliefs, event_texts
from simcards.sim.games.eights.leaving import seat_everyone
from simcards.sim.games.eights.legal_moves import begin_turn, is_covering
from simcards.sim.games.eights.moving import add_card, put_on_pile
from simcards.sim.games.eights.small_steps import wins_by_square
from simcards.sim.games.eights.starting import start_play
from simcards.sim.games.eights.state import CHALLENGE, DRAW, PASS, EightsPhase, EightsState
from simcards.sim.rules.keys import whole
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.masks import members
from simcards.sim.support.words import counted, listed

_BACKWARDS = {1: 0, "left": 0, -1: 1, "right": 1}
_WORDS = {DRAW: "draw", PASS: "pass"}
_PICKS_A_SEAT = (EightsPhase.SWAP, EightsPhase.VICTIM, EightsPhase.NEXT)
ASKS_FOR_A_SUIT = (EightsPhase.SUIT, EightsPhase.ROULETTE)
_QUESTIONS = {
    EightsPhase.TURN: "Your move",
    EightsPhase.DRAWN: "Play the card that you drew?",
    EightsPhase.JUMP: "Jump in?",
    EightsPhase.OPENING: "Open the hand",
    EightsPhase.SUIT: "Name a suit",
    EightsPhase.GIVE: "Give a card away",
    EightsPhase.SWAP: "Swap hands with whom?",
    EightsPhase.VICTIM: "Who must draw?",
    EightsPhase.NEXT: "Who plays next?",
    EightsPhase.ADD: "Add a card?",
    EightsPhase.SKIP: "Answer the skip?",
    EightsPhase.CHALLENGE: "Was that a bluff?",
    EightsPhase.ROULETTE: "Name the suit that you must draw for",
}
_MOST_DEBT = 10**6


def _pile(state: EightsState) -> list[int]:
    return [state.position.pile[place] for place in range(state.position.pile_size)]


def _suit_is_in_force(state: EightsState) -> bool:
    position = state.position
    is_unnamed = position.phase == EightsPhase.ADD and state.rules.cards[position.top].suit == NO_SUIT
    return bool(position.top) and position.phase not in ASKS_FOR_A_SUIT and not is_unnamed


class EightsNotation(BaseNotation[EightsState]):
    keywords = ("top", "stock", "pile", "turn", "direction", "suit", "debt")

    def _given_pile(self, given: Mapping[str, object]) -> list[int]:
        pile = self.cards.parse_faces(given.get("pile", ""))
        if "top" in given:
            return [*pile, self.cards.parse_face(given["top"])]
        if extra := given.keys() - {"stock"}:
            raise SimcardsError(
                f"Without `top` play starts as after the deal, so give `top` or leave out `{min(extra)}`."
            )
        return []

    def arrange(self, state: EightsState, hands: list[list[int]], given: Mapping[str, object]) -> None:
        self._lay_out(state, hands, given)
        if state.position.pile_size:
            if not any(wins_by_square(state, seat) for seat in range(self.rules.players)):
                begin_turn(state)
        elif state.position.stock.left:
            start_play(state)
        else:
            raise SimcardsError("No card is left to start the pile. Take one out of a hand and give it as `top`.")

    def _lay_out(self, state: EightsState, hands: list[list[int]], given: Mapping[str, object]) -> None:
        require_cards(hands)
        seat_everyone(state)
        position = state.position
        stock = self.cards.parse_faces(given.get("stock", ""))
        pile = self._given_pile(given)
        stack(position.stock, stock, self.unnamed(*hands, stock, pile))
        for seat, hand in enumerate(hands):
            for face in hand:
                add_card(position, seat, face)
        for face in pile:
            put_on_pile(position, face)
        if state.tracking:
            beliefs.note_deal(state)
            for face in pile:
                beliefs.note_piled(state, face)
        if pile:
            self._set_in_force(state, given)

    def _set_in_force(self, state: EightsState, given: Mapping[str, object]) -> None:
        position = state.position
        position.turn = self.seat_to_move(given)
        direction = given.get("direction", 1)
        if not isinstance(direction, (int, str)) or direction not in _BACKWARDS:
            raise SimcardsError(f"direction cannot be {direction!r}. It takes 1 or 'left', -1 or 'right'.")
        position.backwards = _BACKWARDS[direction]
        position.suit = self._given_suit(position.top, given)
        position.debt = whole("debt", given.get("debt", 0), 0, _MOST_DEBT)
        # The debt is that of the latest draw card on the pile, or else of the deck's first.
        candidates = [*reversed(_pile(state)), *self.cards.faces]
        draw_cards = [face for face in candidates if state.rules.cards[face].draw]
        position.debt_face = draw_cards[0] if draw_cards else position.top

    def _given_suit(self, top: int, given: Mapping[str, object]) -> int:
        if "suit" in given:
            return self.cards.parse_suit(given["suit"])
        if self.cards.is_joker(top):
            suits = listed(map(self.cards.spoken, self.cards.suits), "or")
            raise SimcardsError(f"A {self.labels([top])} on top needs the suit that was named. Give the suit: {suits}.")
        return self.cards.suit_of(top)

    def hands(self, state: EightsState) -> list[list[int]]:
        position = state.position
        return [
            [face for face in members(position.hand[seat]) for _ in range(position.count[seat][face])]
            for seat in range(self.rules.players)
        ]

    def _name(self, phase: int, move: int) -> str:
        if phase in ASKS_FOR_A_SUIT:
            return self.cards.suits[move]
        if phase in _PICKS_A_SEAT:
            return f"seat {move}"
        if phase == EightsPhase.CHALLENGE and move == CHALLENGE:
            return "challenge"
        return _WORDS.get(move) or self.cards.code(move)

    def moves(self, state: EightsState) -> dict[str, int]:
        cards_first = sorted(members(state.position.legal), key=_WORDS.__contains__)
        return {self._name(state.position.phase, move): move for move in cards_first}

    def card_codes(self, kind: Kind) -> dict[int, str]:
        return dict(enumerate(self.cards.suits)) if kind in NAMES_A_SUIT else super().card_codes(kind)

    def all_moves(self) -> list[str]:
        usual = [*map(self.cards.code, self.cards.faces), "draw", "pass", *self.cards.suits, *self.seat_moves()]
        return [*usual, "challenge"] if self.rules["play.challenge"] else usual

    def spell(self, move: str) -> str:
        """No move is a rank, so a suit may share its name with one. Of cards that share a label, the last is meant."""
        face, suit = self.cards.find_face(move), self.cards.find_suit(move)
        words = " ".join(move.lower().split())
        if words in (*_WORDS.values(), "challenge", *self.seat_moves()):
            return words
        if suit is not None and not (face and words == self.cards.code(face).lower()):
            return self.cards.suits[suit]
        if face:
            return self.cards.code(face)
        by_label = {self.labels([face]).lower(): self.cards.code(face) for face in self.game.deck(self.rules)}
        return by_label.get(words, words)

    def facts(self, state: EightsState) -> dict[str, Fact]:
        position = state.position
        return {
            "top": self.cards.code(position.top) if position.top else None,
            "suit": self.cards.suits[position.suit] if _suit_is_in_force(state) else None,
            "debt": position.debt,
            "direction": -1 if position.backwards else 1,
            "stock_size": position.stock.left,
            "pile": [self.cards.code(face) for face in _pile(state)],
            "still_in": members(position.still_in),
        }

    def middle(self, state: EightsState) -> tuple[list[int], str]:
        position = state.position
        said = []
        if _suit_is_in_force(state):
            said.append(f"{self.rules.cards.suit_labels[position.suit]} in force")
        if position.debt:
            said.append(f"{counted(position.debt, 'card')} to draw")
        said.append(f"{position.stock.left} in the stock")
        said.append(f"play goes {'right' if position.backwards else 'left'}")
        return [position.top] if position.top else [], ", ".join(said)

    @property
    def zones(self) -> dict[str, int]:
        return super().zones | {"pile": THE_PILE}

    def shared_spots(self, state: EightsState) -> list[Spot]:
        top = Spot.seen_alike("top of the pile", NOBODY, self.middle(state)[0], state.rules.everyone)
        return [self.stock_of(state.position.stock.left), top]

    def tell(self, seat: int, events: Sequence[Event]) -> str:
        return event_texts.tell(self, seat, events)

    def asked(self, state: EightsState) -> str:
        position = state.position
        if position.phase == EightsPhase.TURN and position.debt:
            return f"You owe {counted(position.debt, 'card')}. Your move"
        if position.phase == EightsPhase.TURN and is_covering(state):
            return "You must cover your card. Your move"
        return _QUESTIONS[EightsPhase(position.phase)]
