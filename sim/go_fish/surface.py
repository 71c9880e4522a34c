"""Go Fish as text."""

from typing import Any

from simcards.sim import surface
from simcards.sim.cards import KING, PACK, RANK_NAMES, as_mask, face_name, members, parse_faces, rank_word
from simcards.sim.go_fish import machine
from simcards.sim.go_fish.state import FOUL, WHAT, WHOM, State
from simcards.sim.ranks import ranks_in


def _plural(face: int) -> str:
    return f"{rank_word(RANK_NAMES[face >> 2])}s"


class Surface(surface.Surface[State]):
    keywords = ("stock", "turn")

    def arrange(self, state: State, hands: list[list[int]], given: dict[str, Any]) -> None:
        stock = parse_faces(given.get("stock", ""))
        surface.stack(state.stock, stock, self.unnamed(*hands, stock))
        for seat, hand in enumerate(hands):
            state.hand[seat] = as_mask(hand)
        machine.start_play(state, self.seat_to_move(given))

    def hands(self, state: State) -> list[list[int]]:
        return [members(state.hand[seat]) for seat in range(state.players)]

    def _wish(self, move: int) -> str:
        return face_name(move) if self.rules["ask.exact"] else RANK_NAMES[move >> 2]

    def moves(self, state: State) -> dict[str, int]:
        return {f"seat {move}" if state.phase == WHOM else self._wish(move): move for move in members(state.legal)}

    def all_moves(self) -> list[str]:
        return [*(f"seat {seat}" for seat in self.around(0)), *dict.fromkeys(map(self._wish, PACK))]

    def facts(self, state: State) -> dict[str, Any]:
        return {"books": [state.books[seat] for seat in range(state.players)], "stock_size": state.stock.left}

    def middle(self, state: State) -> tuple[list[int], str]:
        return [], f"{state.stock.left} in the stock; books: {', '.join(map(str, self.facts(state)['books']))}"

    def tell(self, before: State, move: str, after: State) -> str:
        if before.phase == WHOM:
            return f"asks {move}"
        me, asked, wish = before.turn, before.asked, self.moves(before)[move]
        got = before.hand[asked] & (1 if before.rules.exact else 0xF) << wish
        said = [f"wants {self.labels([wish]) if before.rules.exact else _plural(wish)}"]
        said.append(f"gets {self.labels(members(got))}" if got else "misses")
        books, held = after.booked & ~before.booked, sum(before.hand[seat] for seat in self.around(0))
        if drawn := (after.hand[me] | (books if after.books[asked] <= before.books[asked] else 0)) & ~held:
            said.append(f"draws {self.labels(members(drawn))}")
        sentences = [", ".join(said), *(f"the {_plural(first)} are laid down" for first in members(ranks_in(books)))]
        if refilled := after.hand[asked] & ~held:
            sentences.append(f"seat {asked} draws {self.labels(members(refilled))}")
        if after.slips & FOUL:
            sentences.append(f"seat {me} is caught in a foul")
        if not after.holding and after.booked.bit_count() < len(PACK):
            sentences.append("the last player with cards takes the remaining books")
        return "; ".join(sentences)

    def observe(self, state: State, seat: int) -> list[int]:
        seen = [state.hand[seat] >> face & 1 for face in PACK]
        seen += [state.booked >> 4 * rank & 1 for rank in range(1, KING + 1)]
        for other in self.around(seat):
            seen += [state.notes.known[other] >> face & 1 for face in PACK]
            seen += [state.notes.room[other][face] == 0 for face in PACK]
            seen += [state.notes.hinted[other] >> 4 * rank & 1 for rank in range(1, KING + 1)]
            seen += [state.size[other], state.books[other], state.phase == WHAT and state.asked == other]
        return [*seen, *(other == seat for other in self.around(0)), state.stock.left]
