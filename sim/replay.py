"""One hand, move by move. The machine runs as Python here, and the strategies as they do in a batch."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from simcards.sim.columns import OUTCOMES
from simcards.sim.lineup import Lineup
from simcards.sim.native.bits import lowest
from simcards.sim.native.structs import call_address
from simcards.sim.state import begin_hand, is_legal


@dataclass(frozen=True)
class Moment:
    """A move and the table after it. The first moment is the deal, with no seat."""

    turn: int
    seat: int | None
    move: str
    text: str
    hands: list[list[int]]
    middle: list[int]
    note: str


@dataclass(frozen=True)
class Story:
    lineup: Lineup
    hand: int
    moments: list[Moment]
    hand_row: list[int]
    seat_rows: list[list[int]]  # [column][seat]

    @property
    def ending(self) -> str:
        game = self.lineup.game
        row = dict(zip(game.hand_columns, self.hand_row, strict=True))
        winners = [str(seat) for seat, win in enumerate(self.seat_rows[0]) if win]
        if not winners:
            return f"The hand is {OUTCOMES[row['outcome']]} after {row['turns']:,} turns."
        who = f"Seat {winners[0]} wins" if len(winners) == 1 else f"Seats {' and '.join(winners)} share the win"
        return f"{who}, after {row['turns']:,} turns in all."


def moves_played(lineup: Lineup, state: Any, hand: int) -> Iterator[int]:
    """The moves that the strategies choose, one at a time. The caller makes each."""
    automatic, surface = lineup.game.part("machine").AUTOMATIC, lineup.game.part("surface").Surface(lineup.rules)
    while state.legal:
        asks = state.legal & ~automatic
        move = call_address(state.chairs[state.turn].address, state) if asks else lowest(state.legal)
        if not is_legal(state.legal, move):
            raise lineup.failure(state.turn, hand)
        yield from surface.unfold(state, move)


def retell(lineup: Lineup, hand: int) -> Story:
    game, state = lineup.game, lineup.new_state()
    machine, surface = game.part("machine"), game.part("surface").Surface(lineup.rules)
    begin_hand(state, lineup.seed, hand)
    machine.deal(state)
    moments = [Moment(0, None, "deal", "The cards are dealt", surface.hands(state), *surface.middle(state))]
    for made in moves_played(lineup, state, hand):
        state.slips = 0
        before = type(state).from_buffer_copy(state)
        machine.apply(state, made)
        move = next(name for name, legal in surface.moves(before).items() if legal == made)
        text = surface.tell(before, move, state)
        moments.append(Moment(state.turns, before.turn, move, text, surface.hands(state), *surface.middle(state)))
    machine.record(state)
    hand_row = [state.outcome, state.winner, state.turns, state.choices, *state.hand_row[4 : len(game.hand_columns)]]
    seat_rows = [state.seat_rows[column][: state.players] for column in range(len(game.seat_columns))]
    return Story(lineup, hand, moments, hand_row, seat_rows)
