"""Cheat as text."""

import re
from typing import Any

from simcards.sim import surface
from simcards.sim.cards import KING, PACK, RANK_NAMES, face_name, find_rank, members, parse_face, parse_faces, rank_word
from simcards.sim.cheat import machine
from simcards.sim.cheat.state import CHALLENGE, CLAIM, DOUBTING, PASS, Heap, State
from simcards.sim.cheat.view import seen_pile, seen_size
from simcards.sim.errors import SimcardsError
from simcards.sim.words import counted


def _cards(heap: Heap) -> list[int]:
    return [face for face in members(heap.faces) for _ in range(heap.count[face])]


def _claim(state: State) -> str:
    return counted(state.claim_count, rank_word(RANK_NAMES[state.claim_rank]))


class Surface(surface.Surface[State]):
    keywords = ("pile", "rank", "turn")

    def arrange(self, state: State, hands: list[list[int]], given: dict[str, Any]) -> None:
        pile = parse_faces(given.get("pile", ""))
        self.unnamed(*hands, pile)
        if not all(hands):
            raise SimcardsError("A seat has no cards, so the hand would be over. Give every seat at least one.")
        state.claim_rank = find_rank(given.get("rank")) or 0
        if bool(pile) != ("rank" in given) or (pile and not 1 <= state.claim_rank <= KING):
            raise SimcardsError("Give `pile` and `rank`, the last rank claimed, together: pile='6H 9C', rank='6'.")
        for heap, cards in zip([state.pile, *state.hand], [pile, *hands], strict=False):
            for face in cards:
                machine.add_card(heap, face)
        state.pile_size = len(pile)
        for seat, hand in enumerate(hands):
            state.size[seat] = len(hand)
        machine.begin_turn(state, self.seat_to_move(given))

    def hands(self, state: State) -> list[list[int]]:
        return [_cards(state.hand[seat]) for seat in range(state.players)]

    def moves(self, state: State) -> dict[str, int]:
        if state.phase == DOUBTING:
            return {"challenge": CHALLENGE, "pass": PASS} if state.legal else {}
        moves: dict[str, int] = {face_name(face): face for face in members(state.legal) if face != CLAIM}
        if state.legal >> CLAIM & 1:
            counts = range(1, state.rules.copies + 1) if state.rules.miscount else [state.laid_size]
            for first in members(state.rules.claimable[state.claim_rank]):
                moves |= {
                    f"claim {count} {RANK_NAMES[first >> 2]}": machine.claim_move(first >> 2, count) for count in counts
                }
        return moves

    def all_moves(self) -> list[str]:
        counts = range(1, len(self.game.deck(self.rules)) // KING + 1)
        claims = (f"claim {count} {rank}" for rank in RANK_NAMES[1 : KING + 1] for count in counts)
        return [*map(face_name, PACK), "challenge", "pass", *claims]

    def unfold(self, state: State, move: int) -> list[int]:
        rank, count, truths = machine.claim_in(move)
        true_cards = [face for face in _cards(state.hand[state.turn]) if face >> 2 == rank]
        return [*true_cards[:truths], machine.claim_move(rank, count)] if rank else [move]

    def spell(self, move: str) -> str:
        claim = re.fullmatch(r"claim (\d+) (\w+?)s?", super().spell(move))
        rank = claim and find_rank(claim[2])
        return f"claim {claim[1]} {RANK_NAMES[rank]}" if claim and rank else super().spell(move)

    def facts(self, state: State) -> dict[str, Any]:
        doubting = state.phase == DOUBTING and state.legal
        return {
            "pile": list(map(face_name, _cards(state.pile))),
            "rank": RANK_NAMES[state.claim_rank] or None,
            "claim": (state.claim_count, RANK_NAMES[state.claim_rank]) if doubting else None,
            "suspect": bool(doubting and state.suspect),
        }

    def middle(self, state: State) -> tuple[list[int], str]:
        claimed = f", last claim: {_claim(state)}" if state.claim_rank else ""
        return _cards(state.laid), f"{state.pile_size} on the pile{claimed}"

    def tell(self, before: State, move: str, after: State) -> str:
        if move.startswith("claim"):
            return f"claims {_claim(after)}" + (", which looks suspect" if after.suspect else "")
        if move == "challenge":
            verdict, taker = ("true", before.turn) if machine.is_true(before) else ("a lie", before.claimant)
            pile = counted(before.pile_size + before.laid_size, "card")
            return f"challenges: it was {verdict}, and seat {taker} picks up {pile}"
        return "lets it pass" if move == "pass" else f"lays {self.labels([parse_face(move)])}"

    def observe(self, state: State, seat: int) -> list[int]:
        mine = state.claimant == seat
        return [
            *(state.hand[seat].count[face] for face in PACK),
            *(state.laid.count[face] if mine else 0 for face in PACK),
            *(state.own_in_pile[seat][face] for face in PACK),
            *(rank == state.claim_rank for rank in range(1, KING + 1)),
            *(seen_size(state, other, seat) for other in self.around(seat)),
            *(other == state.claimant for other in self.around(seat)),
            seen_pile(state),
            state.claim_count if state.phase == DOUBTING else 0,
            state.phase == DOUBTING and state.suspect,
        ]
