"""Positions and moves of Eights as text, and as the numbers that an agent observes."""

from collections.abc import Mapping, Sequence

from simcards.sim.cards import (
    SUIT_COUNT,
    SUITS,
    face_name,
    find_suit,
    is_joker,
    members,
    parse_face,
    parse_faces,
    rank_of,
    suit_of,
)
from simcards.sim.eights import beliefs, telling
from simcards.sim.eights.deck import ALL_FACES
from simcards.sim.eights.flow import begin_turn, has_square, wins_by_square
from simcards.sim.eights.moving import add_card, put_on_pile
from simcards.sim.eights.starting import start_play
from simcards.sim.eights.state import DRAW, PASS, EightsState, Phase
from simcards.sim.errors import SimcardsError, option
from simcards.sim.events import Event
from simcards.sim.keys import whole
from simcards.sim.notation import BaseNotation, require_cards
from simcards.sim.protocols import Fact
from simcards.sim.stock import stack

_BACKWARDS = {1: 0, "left": 0, -1: 1, "right": 1}
_WORDS = {DRAW: "draw", PASS: "pass"}
_PICKS_A_SEAT = (Phase.SWAP, Phase.VICTIM, Phase.NEXT)
_MOST_DEBT = 10**6


def _pile(state: EightsState) -> list[int]:
    return [state.position.pile[place] for place in range(state.position.pile_size)]


def _given_pile(given: Mapping[str, object]) -> list[int]:
    pile = parse_faces(given.get("pile", ""))
    if "top" in given:
        return [*pile, parse_face(given["top"])]
    if extra := given.keys() - {"stock"}:
        raise SimcardsError(f"Without `top` play starts as after the deal, so give `top` or leave out `{min(extra)}`.")
    return []


def _suit_is_in_force(state: EightsState) -> bool:
    return bool(state.position.top) and state.position.phase != Phase.SUIT


def _name(phase: int, move: int) -> str:
    if phase == Phase.SUIT:
        return SUITS[move]
    if phase in _PICKS_A_SEAT:
        return f"seat {move}"
    return _WORDS.get(move) or face_name(move)


class EightsNotation(BaseNotation[EightsState]):
    keywords = ("top", "stock", "pile", "turn", "direction", "suit", "debt")

    def arrange(self, state: EightsState, hands: list[list[int]], given: Mapping[str, object]) -> None:
        self._lay_out(state, hands, given)
        if state.position.pile_size:
            if not any(wins_by_square(state, seat) for seat in range(self.rules.players)):
                begin_turn(state)
        elif state.position.stock.left:
            start_play(state)
        else:
            raise SimcardsError("No card is left to start the pile. Take one out of a hand and give it as `top`.")

    def arrange_own(
        self, state: EightsState, hand: list[int], sizes: Sequence[int], given: Mapping[str, object]
    ) -> None:
        unseen = self.unnamed(hand, _given_pile(given))
        if sum(sizes) > len(unseen):
            raise SimcardsError(
                f"The others would hold {sum(sizes):,} cards, but only {len(unseen)} of the deck are left for them. "
                f"Check {option('others')}, or add a pack with {option('rules')} deck.packs=2."
            )
        stand_ins = [[unseen.pop() for _ in range(size)] for size in sizes]
        self._lay_out(state, [hand, *stand_ins], given)
        if has_square(state, 0):
            raise SimcardsError("That hand holds four of a kind, and has already won. There is no move to make.")
        begin_turn(state)

    def _lay_out(self, state: EightsState, hands: list[list[int]], given: Mapping[str, object]) -> None:
        require_cards(hands)
        position = state.position
        stock = parse_faces(given.get("stock", ""))
        pile = _given_pile(given)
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
        candidates = [*reversed(_pile(state)), *ALL_FACES]
        draw_cards = [face for face in candidates if state.rules.cards[face].draw]
        position.debt_rank = rank_of(draw_cards[0] if draw_cards else position.top)

    def _given_suit(self, top: int, given: Mapping[str, object]) -> int:
        if "suit" not in given:
            if is_joker(top):
                raise SimcardsError("A joker on top needs the suit that was named. Give the suit: C, D, H or S.")
            return suit_of(top)
        suit = find_suit(self.spell(str(given["suit"])))
        if suit is None:
            raise SimcardsError(f"{given['suit']!r} is not a suit. Write C, D, H or S.")
        return suit

    def hands(self, state: EightsState) -> list[list[int]]:
        position = state.position
        return [
            [face for face in members(position.hand[seat]) for _ in range(position.count[seat][face])]
            for seat in range(self.rules.players)
        ]

    def moves(self, state: EightsState) -> dict[str, int]:
        return {_name(state.position.phase, move): move for move in members(state.position.legal)}

    def all_moves(self) -> list[str]:
        return [*map(face_name, ALL_FACES), "draw", "pass", *SUITS, *self.seat_moves()]

    def spell(self, move: str) -> str:
        usual = super().spell(move)
        if usual in self.all_moves():
            return usual
        by_label = {self.labels([face]).lower(): face_name(face) for face in self.game.deck(self.rules)}
        for label, suit in zip(self.rules.names("deck.suit_labels"), SUITS, strict=True):
            by_label[label.lower()] = suit
        return by_label.get(usual, usual)

    def facts(self, state: EightsState) -> dict[str, Fact]:
        position = state.position
        return {
            "top": face_name(position.top) if position.top else None,
            "suit": SUITS[position.suit] if _suit_is_in_force(state) else None,
            "debt": position.debt,
            "direction": -1 if position.backwards else 1,
            "stock_size": position.stock.left,
            "pile": [face_name(face) for face in _pile(state)],
        }

    def middle(self, state: EightsState) -> tuple[list[int], str]:
        position = state.position
        said = []
        if _suit_is_in_force(state):
            said.append(f"{self.game.suit_label(self.rules, position.suit)} in force")
        if position.debt:
            said.append(f"a debt of {position.debt}")
        said.append(f"{position.stock.left} in the stock")
        said.append(f"play goes {'right' if position.backwards else 'left'}")
        return [position.top] if position.top else [], ", ".join(said)

    def tell(self, seat: int, events: Sequence[Event]) -> str:
        return telling.tell(self, seat, events)

    def observe(self, state: EightsState, seat: int) -> list[int]:
        position = state.position
        # Who else is asked to jump in would give away a card.
        phase = position.phase if position.turn == seat else Phase.TURN
        mine, piled = position.count[seat], state.beliefs.piled
        return [
            *(mine[face] for face in ALL_FACES),
            *(piled[face] for face in ALL_FACES),
            *(face == position.top for face in ALL_FACES),
            *(suit == position.suit for suit in range(SUIT_COUNT)),
            *(asked == phase for asked in Phase),
            *(position.size[other] for other in self.around(seat)),
            *(other == seat for other in self.around(0)),
            min(position.debt, state.rules.deck_size),
            position.backwards,
            position.stock.left,
        ]
