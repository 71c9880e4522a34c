"""The rows of one finished hand."""

from simcards.sim.engine.columns import CARDS_LEFT, CHOICES, OUTCOME, PLACE, TURNS, WHOLE_WIN, WIN, WINNER, WON
from simcards.sim.engine.state import MAX_SEATS, State
from simcards.sim.native.bits import each
from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import I32, I64, Grid, Ints, Struct, row, struct

MAX_COLUMNS = 32


@struct
class HandRecord(Struct):
    hand: Ints = row(I64, MAX_COLUMNS)  # by the game's `hand_columns`. A sum over the seats may outgrow 32 bits
    seats: Grid = row(I32, MAX_COLUMNS, MAX_SEATS)  # by its `seat_columns`, and seat


@kernel
def record_common(state: State, rows: HandRecord) -> None:
    """The columns that every game fills alike."""
    position = state.position
    rows.hand[OUTCOME] = position.outcome
    rows.hand[WINNER] = position.winner
    rows.hand[TURNS] = position.turns
    rows.hand[CHOICES] = position.choices
    for seat in each(state.rules.everyone):
        rows.seats[CARDS_LEFT][seat] = position.size[seat]


@kernel
def record_winner(state: State, rows: HandRecord) -> None:
    position = state.position
    for seat in each(state.rules.everyone):
        rows.seats[WIN][seat] = WHOLE_WIN * ((position.outcome == WON) & (seat == position.winner))


@kernel
def record_places(state: State, rows: HandRecord, column: int) -> None:
    """The winner comes first, the others by fewest in `column`; ties share the better place."""
    position, scores = state.position, rows.seats[column]
    for seat in each(state.rules.everyone):
        place = 1
        for other in each(state.rules.everyone):
            place += (other == position.winner) | (scores[other] < scores[seat])
        won = (position.outcome == WON) & (seat == position.winner)
        rows.seats[PLACE][seat] = 1 if won else place
    record_winner(state, rows)
