"""Old Maid as text."""

from collections import Counter
from functools import reduce
from typing import Any

from simcards.sim import surface
from simcards.sim.cards import face_name, members
from simcards.sim.columns import WON
from simcards.sim.errors import SimcardsError
from simcards.sim.old_maid import machine
from simcards.sim.old_maid.machine import OFFER, State
from simcards.sim.state import first_from


class Surface(surface.Surface[State]):
    keywords = ("turn",)

    def arrange(self, state: State, hands: list[list[int]], given: dict[str, Any]) -> None:
        self.unnamed(*hands)
        ranks = Counter(face >> 2 for hand in hands for face in hand)
        if [rank for rank, count in ranks.items() if count % 2] != [state.rules.maid >> 2]:
            raise SimcardsError(
                f"The hands must hold the maid, {face_name(state.rules.maid)}, and a partner for every other card."
            )
        for seat, hand in enumerate(hands):
            state.hand[seat] = reduce(machine.with_card, hand, 0)
        machine.start_play(state, self.seat_to_move({"turn": state.rules.first_offer} | given))

    def hands(self, state: State) -> list[list[int]]:
        return [members(state.hand[seat]) for seat in range(state.players)]

    def moves(self, state: State) -> dict[str, int]:
        return {"offer": OFFER} if state.legal else {}

    def all_moves(self) -> list[str]:
        return ["offer"]

    def spell(self, move: str) -> str:
        spelling = super().spell(move)
        return "offer" if spelling in ("draw", "take") else spelling

    def facts(self, state: State) -> dict[str, Any]:
        return {"loser": members(state.holding)[0] if state.outcome == WON else None}

    def middle(self, state: State) -> tuple[list[int], str]:
        return [], f"the maid is the {self.labels([state.rules.maid])}"

    def tell(self, before: State, move: str, after: State) -> str:
        taker = first_from(before.holding, before.turn + 1)
        paired = " and discards a pair" if after.size[taker] < before.size[taker] else ""
        said = [f"offers; seat {taker} takes {self.labels([after.taken])}{paired}"]
        said += [f"seat {seat} is out" for seat in (before.turn, taker) if not after.size[seat]]
        said += [f"seat {members(after.holding)[0]} keeps the maid"] if after.outcome == WON else []
        return "; ".join(said)
