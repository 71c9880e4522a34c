"""Two ways to count the seats.

The machine counts *seats*, which a player keeps for the whole match. A game's code counts from the dealer's left, so
its numbers move on with the deal. In a match's first hand the two are the same.
"""

from simcards.sim.kit.table.state import Fault, KitState
from simcards.sim.native.bits import rarely, several
from simcards.sim.native.jit import kernel


@kernel
def _moved(state: KitState) -> int:
    """A long job is compiled again with the flag as a constant."""
    return state.position.deal_moved if state.position.in_matches else 0


@kernel
def _round_the_table(state: KitState, count: int) -> int:
    """Modulo the players. Where a mask does that, LLVM can undo it too."""
    players = state.rules.players
    return state.rules.round_the_table[count] if several(players) else count & (players - 1)


@kernel
def seat_at(state: KitState, number: int) -> int:
    """The seat that a game's code means by this number."""
    if not state.position.in_matches:
        return number
    return _round_the_table(state, number + state.position.deal_moved)


@kernel
def number_of(state: KitState, seat: int) -> int:
    """What a game's code calls this seat."""
    if not state.position.in_matches:
        return seat
    return _round_the_table(state, seat + state.rules.players - state.position.deal_moved)


@kernel
def actors_number(state: KitState) -> int:
    """The test never fails. It shows LLVM the way back, which the game's code takes at each use of the number."""
    number = number_of(state, state.position.actor)
    if rarely(not 0 <= number < state.rules.players or seat_at(state, number) != state.position.actor):
        raise Fault("there is no such seat")
    return number


@kernel
def _turned(state: KitState, seats: int, steps: int) -> int:
    return (seats << steps | seats >> (state.rules.players - steps)) & state.rules.everyone


@kernel
def seats_at(state: KitState, numbers: int) -> int:
    """As `seat_at`, for a set."""
    return _turned(state, numbers, _moved(state))


@kernel
def numbers_of(state: KitState, seats: int) -> int:
    return _turned(state, seats, state.rules.players - _moved(state))
