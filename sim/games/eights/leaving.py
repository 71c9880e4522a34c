"""Players who leave the table while the hand goes on: by going out, or by being knocked out."""

from simcards.sim.engine.columns import WON
from simcards.sim.engine.events import Kind, emit
from simcards.sim.engine.state import NOBODY, finish
from simcards.sim.games.eights.moving import give_up_hand, points_held
from simcards.sim.games.eights.small_steps import next_seat
from simcards.sim.games.eights.state import EightsState
from simcards.sim.native.bits import each, excluding, has, including, lowest
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.structs import clear, copy


@kernel
def seat_everyone(state: EightsState) -> None:
    """Before the deal."""
    state.rules = state.rules_at_start
    position, rules = state.position, state.rules
    position.still_in = rules.everyone
    position.players_in = rules.players
    copy(position.neighbour, rules.neighbour)
    clear(position.leavers)


@outlined
def leave(state: EightsState, seat: int) -> None:
    """Whoever had him for a neighbour gets his. That holds for seats that have left too."""
    position = state.position
    position.still_in = excluding(position.still_in, seat)
    position.players_in -= 1
    for backwards in range(2):
        neighbour = position.neighbour[backwards]
        beyond = neighbour[seat]
        for other in each(state.rules.everyone):
            if neighbour[other] == seat:
                neighbour[other] = beyond


@kernel
def _knock_out(state: EightsState, seat: int) -> None:
    position, leavers = state.position, state.position.leavers
    emit(state, Kind.KNOCKED_OUT, seat)
    leavers.knocked_out += 1
    leavers.order[seat] = -leavers.knocked_out
    leavers.cards[seat] = position.size[seat]
    leavers.points[seat] = points_held(state, seat)
    give_up_hand(state, seat)
    position.knocked_out = including(position.knocked_out, seat)
    leave(state, seat)


@kernel
def heed_two_remaining(state: EightsState) -> None:
    """Before a turn."""
    if state.position.players_in == 2:
        state.rules = state.rules_for_two


@outlined
def clear_the_table(state: EightsState) -> bool:
    """Knock out all who hold too many cards, and move the turn on if its seat has left. False if that ends the hand."""
    position = state.position
    for seat in each(position.still_in):
        if position.size[seat] >= state.rules.mercy and position.players_in > 1:
            _knock_out(state, seat)
    if position.players_in == 1:
        finish(position, WON, lowest(position.still_in) if position.winner == NOBODY else position.winner)
        return False
    if not has(position.still_in, position.turn):
        position.turn = next_seat(state, position.turn)
    heed_two_remaining(state)
    return True
