"""Eights as text."""

from typing import Any

from simcards.sim import surface
from simcards.sim.cards import JOKER, SUITS, face_name, find_suit, members, parse_face, parse_faces
from simcards.sim.clues import gain_hidden
from simcards.sim.eights import machine
from simcards.sim.eights import state as phases
from simcards.sim.eights.effects import neighbour, wins_by_square
from simcards.sim.eights.keys import ALL_FACES
from simcards.sim.eights.moving import add_card, has_square, note_piled, put_on_pile
from simcards.sim.eights.state import DRAW, PASS, State
from simcards.sim.errors import SimcardsError
from simcards.sim.keys import Count
from simcards.sim.state import NOBODY
from simcards.sim.words import counted

_DIRECTIONS = {1: 0, "left": 0, -1: 1, "right": 1}
_SLIPS = {
    phases.FOUL_SEEN: "is caught trying a card that does not fit",
    phases.FORGOT_CALL: "forgets to announce the card",
    phases.FORGOT_LAST_CARD: "forgets to call the last card",
    phases.FORGOT_GOING_OUT: "forgets to call when going out",
    phases.STAYED_IN: "may not go out on that card",
}
_PICKS = {phases.SWAP: "swaps hands with {}", phases.VICTIM: "picks {} to draw", phases.NEXT: "picks {} to play next"}


class Surface(surface.Surface[State]):
    keywords = ("top", "stock", "pile", "turn", "direction", "suit", "debt")

    def arrange(self, state: State, hands: list[list[int]], given: dict[str, Any]) -> None:
        if not all(hands):
            raise SimcardsError("A seat has no cards, so the hand would be over. Give every seat at least one.")
        stock, pile = parse_faces(given.get("stock", "")), parse_faces(given.get("pile", ""))
        if "top" in given:
            pile.append(parse_face(given["top"]))
        elif extra := given.keys() - {"stock"}:
            raise SimcardsError(
                f"Without `top` play starts as after the deal, so give `top` or leave out `{min(extra)}`."
            )
        surface.stack(state.stock, stock, self.unnamed(*hands, stock, pile))
        for seat, hand in enumerate(hands):
            for face in hand:
                add_card(state, seat, face)
            gain_hidden(state.room[seat], len(hand))
        for face in pile:
            put_on_pile(state, face)
            note_piled(state, face)
        if pile:
            self._set_in_force(state, given)
            if not any(wins_by_square(state, seat) for seat in range(state.players)):
                machine.begin_turn(state)
        elif state.stock.left:
            machine.start_play(state)
        else:
            raise SimcardsError("No card is left to start the pile. Take one out of a hand and give it as `top`.")

    def arrange_unknown(self, state: State, hands: list[list[int]], given: dict[str, Any]) -> None:
        """Like `arrange`, where only seat 0's cards are real. The others' must not end the hand by a square."""
        squares, state.rules.squares = state.rules.squares, 0
        self.arrange(state, hands, given)
        state.rules.squares = squares
        if has_square(state, 0):
            raise SimcardsError("That hand holds four of a kind, and has already won. There is no move to make.")

    def _set_in_force(self, state: State, given: dict[str, Any]) -> None:
        state.turn = self.seat_to_move(given)
        direction = given.get("direction", 1)
        if not isinstance(direction, (int, str)) or direction not in _DIRECTIONS:
            raise SimcardsError(f"direction cannot be {direction!r}. It takes 1 or 'left', -1 or 'right'.")
        state.backwards = _DIRECTIONS[direction]
        if state.top >= JOKER and "suit" not in given:
            raise SimcardsError("A joker on top needs the suit that was named. Give the suit: C, D, H or S.")
        suit = find_suit(self.spell(str(given.get("suit", SUITS[state.top & 3]))))
        if suit is None:
            raise SimcardsError(f"{given['suit']!r} is not a suit. Write C, D, H or S.")
        state.suit = suit
        state.debt = Count(0, "", 0, 10**6).check("debt", given.get("debt", 0))
        # The debt is that of the latest draw card on the pile, or else of the deck's first.
        pile = [state.pile[place] for place in reversed(range(state.pile_size))]
        draw_cards = [face for face in [*pile, *ALL_FACES] if state.rules.cards[face].draw]
        state.debt_rank = (draw_cards or pile)[0] >> 2

    def hands(self, state: State) -> list[list[int]]:
        return [
            [face for face in members(state.hand[seat]) for _ in range(state.count[seat][face])]
            for seat in range(state.players)
        ]

    def moves(self, state: State) -> dict[str, int]:
        def name(move: int) -> str:
            if state.phase == phases.SUIT:
                return SUITS[move]
            return (
                f"seat {move}" if state.phase in _PICKS else {DRAW: "draw", PASS: "pass"}.get(move) or face_name(move)
            )

        return {name(move): move for move in members(state.legal)}

    def all_moves(self) -> list[str]:
        return [*map(face_name, ALL_FACES), "draw", "pass", *SUITS, *(f"seat {seat}" for seat in self.around(0))]

    def spell(self, move: str) -> str:
        own = {self.labels([face]).lower(): face_name(face) for face in self.game.deck(self.rules)}
        own |= {label.lower(): suit for label, suit in zip(self.rules["deck.suit_labels"], SUITS, strict=True)}
        usual = super().spell(move)
        return usual if usual in self.all_moves() else own.get(usual, usual)

    def facts(self, state: State) -> dict[str, Any]:
        return {
            "top": face_name(state.top) if state.top else None,
            "suit": SUITS[state.suit] if state.top and state.phase != phases.SUIT else None,
            "debt": state.debt,
            "direction": -1 if state.backwards else 1,
            "stock_size": state.stock.left,
            "pile": [face_name(state.pile[place]) for place in range(state.pile_size)],
        }

    def middle(self, state: State) -> tuple[list[int], str]:
        said = [f"{self.game.suit_label(self.rules, state.suit)} in force"] if self.facts(state)["suit"] else []
        said += [f"a debt of {state.debt}"] if state.debt else []
        said += [f"{state.stock.left} in the stock", f"play goes {'right' if state.backwards else 'left'}"]
        return [state.top] if state.top else [], ", ".join(said)

    def _tell_move(self, before: State, move: str, after: State, played: list[int]) -> list[str]:
        if before.phase == phases.SUIT:
            return [f"names {self.game.suit_label(self.rules, SUITS.index(move))}"]
        if before.phase in _PICKS:
            return [_PICKS[before.phase].format(move)]
        if before.phase == phases.GIVE:
            return [f"gives {self.labels([parse_face(move)])} to seat {neighbour(before, before.turn)}"]
        if after.slips & phases.FOUL_UNSEEN:
            return [f"gets away with {self.labels(played)}, which does not fit"]
        if move == "draw":
            return [f"owes {counted(before.debt, 'card')}"] if before.debt else []
        if move == "pass":
            return [{phases.JUMP: "does not jump in", phases.DRAWN: "keeps the card"}.get(before.phase, "passes")]
        return [
            f"{ {phases.JUMP: 'jumps in with', phases.OPENING: 'opens with'}.get(before.phase, 'plays') } "
            f"{self.labels(played)}"
        ]

    def tell(self, before: State, move: str, after: State) -> str:
        me, old, new = before.turn, self.hands(before), self.hands(after)
        landed = before.phase <= phases.OPENING and after.plays > before.plays
        played = [after.top] if landed else []
        said = self._tell_move(before, move, after, played)
        if before.phase == phases.SWAP:
            other = int(move.split()[1])
            old[me], old[other] = old[other], old[me]
        elif before.phase == phases.GIVE:
            old[neighbour(before, me)].append(parse_face(move))
            played = [parse_face(move)]
        old[me] = surface.gained(played, old[me])
        if after.plays - before.plays > landed:
            dumped = [face for face in old[me] if face < JOKER and face & 3 == after.top & 3]
            old[me] = surface.gained(dumped, old[me])
            said.append(f"sheds {self.labels(dumped)}")
        said += [text for slip, text in _SLIPS.items() if after.slips & slip]
        if drawn := surface.gained(old[me], new[me]):
            said.append(f"draws {self.labels(drawn)}")
        sentences = [", ".join(said) or "finds nothing to draw"]
        for seat in self.around(me)[1:]:
            if got := surface.gained(old[seat], new[seat]):
                sentences.append(f"seat {seat} gets {self.labels(got)}")
        if after.reshuffles > before.reshuffles:
            sentences.append("the pile is shuffled into a new stock")
        if after.winner != NOBODY and after.size[after.winner]:
            sentences.append(f"seat {after.winner} holds four of a kind")
        return "; ".join(sentences)

    def observe(self, state: State, seat: int) -> list[int]:
        # Who else is asked to jump in would give away a card.
        phase = state.phase if state.turn == seat else phases.TURN
        return [
            *(state.count[seat][face] for face in ALL_FACES),
            *(state.piled[face] for face in ALL_FACES),
            *(face == state.top for face in ALL_FACES),
            *(suit == state.suit for suit in range(4)),
            *(asked == phase for asked in range(phases.NEXT + 1)),
            *(state.size[other] for other in self.around(seat)),
            *(other == seat for other in self.around(0)),
            min(state.debt, state.rules.deck_size),
            state.backwards,
            state.stock.left,
        ]
