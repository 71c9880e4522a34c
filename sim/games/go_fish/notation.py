"""Positions, moves and events of Go Fish as text, and as the numbers that an agent observes."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from simcards.sim.cards.faces import PACK, rank_word
from simcards.sim.cards.names import USUAL
from simcards.sim.cards.stock import stack
from simcards.sim.engine.events import Event, Kind, cards_in
from simcards.sim.engine.notation import BaseNotation
from simcards.sim.engine.picture import Spot
from simcards.sim.engine.protocols import Fact
from simcards.sim.games.go_fish.machine import start_play
from simcards.sim.games.go_fish.state import PAIR, GoFishPhase, GoFishState
from simcards.sim.support.masks import as_mask, members


def _plural(face: int) -> str:
    return f"{rank_word(USUAL.rank_code(face))}s"


class GoFishNotation(BaseNotation[GoFishState]):
    keywords = ("stock", "turn")
    passes_cards_openly = True

    def arrange(self, state: GoFishState, hands: list[list[int]], given: Mapping[str, object]) -> None:
        stock = self.cards.parse_faces(given.get("stock", ""))
        stack(state.position.stock, stock, self.unnamed(*hands, stock))
        for seat, hand in enumerate(hands):
            state.position.hand[seat] = as_mask(hand)
        start_play(state, self.seat_to_move(given))

    def hands(self, state: GoFishState) -> list[list[int]]:
        return [members(state.position.hand[seat]) for seat in range(self.rules.players)]

    def _wish(self, move: int) -> str:
        return self.cards.code(move) if self.rules["ask.exact"] else self.cards.rank_code(move)

    def moves(self, state: GoFishState) -> dict[str, int]:
        legal = members(state.position.legal)
        if state.position.phase == GoFishPhase.WHOM:
            return {f"seat {seat}": seat for seat in legal}
        return {self._wish(move): move for move in legal}

    def card_codes(self, kind: Kind) -> dict[int, str]:
        return self.rank_codes() if kind == Kind.ASK and not self.rules["ask.exact"] else super().card_codes(kind)

    def all_moves(self) -> list[str]:
        return [*self.seat_moves(), *dict.fromkeys(map(self._wish, PACK))]

    def _books(self, state: GoFishState) -> list[int]:
        return [state.position.books[seat] for seat in range(self.rules.players)]

    def _books_in(self, events: Sequence[Event]) -> list[str]:
        return [_plural(face) for face in cards_in(events, Kind.DISCARD)[:: self.rules.count("play.book")]]

    def facts(self, state: GoFishState) -> dict[str, Fact]:
        return {"books": self._books(state), "stock_size": state.position.stock.left}

    def middle(self, state: GoFishState) -> tuple[list[int], str]:
        return [], f"{state.position.stock.left} in the stock; books: {', '.join(map(str, self._books(state)))}"

    def shared_spots(self, state: GoFishState) -> list[Spot]:
        return [self.stock_of(state.position.stock.left)]

    def _tell_own_part(self, ask: Event, events: Sequence[Event]) -> str:
        wish = self.labels([ask.card]) if self.rules["ask.exact"] else _plural(ask.card)
        got = cards_in(events, Kind.PASS_CARD)
        said = [f"wants {wish}", f"gets {self.labels(got)}" if got else "misses"]
        if drawn := cards_in(events, Kind.DRAW, ask.seat):
            said.append(f"draws {self.labels(drawn)}")
        return ", ".join(said)

    def tell(self, seat: int, events: Sequence[Event]) -> str:
        ask = events[0]
        if ask.kind == Kind.ADDRESS:
            return f"asks seat {ask.other}"
        before_the_end = list(takewhile(lambda event: event.kind != Kind.TAKE_REST, events))
        sentences = [self._tell_own_part(ask, before_the_end)]
        how_many = "two" if self.rules["play.book"] == PAIR else "the"
        sentences += [f"{how_many} {book} are laid down" for book in self._books_in(before_the_end)]
        if refilled := cards_in(before_the_end, Kind.DRAW, ask.other):
            sentences.append(f"seat {ask.other} draws {self.labels(refilled)}")
        if any(event.kind == Kind.FINE for event in events):
            sentences.append(f"seat {seat} is caught in a foul")
        if any(event.kind == Kind.TAKE_REST and event.number for event in events):
            sentences.append("the last player with cards takes the remaining books")
        return "; ".join(sentences)

    def advised(self, state: GoFishState, name: str) -> str:
        if state.position.phase == GoFishPhase.WHOM:
            return f"ask {name}"
        wish = self.moves(state)[name]
        return f"ask for {f'the {self.labels([wish])}' if self.rules['ask.exact'] else _plural(wish)}"

    def laid_down(self, events: Sequence[Event]) -> str:
        books = self._books_in(events)
        return f"books: {', '.join(books)}" if books else ""

    def asked(self, state: GoFishState) -> str:
        return "Whom do you ask?" if state.position.phase == GoFishPhase.WHOM else "What do you ask for?"
