"""What can be deduced from the asks, all of them or the last few."""

from simcards.sim.clues import gain_hidden, lose_hidden
from simcards.sim.go_fish.state import ALL_ASKS, LOG_SIZE, Event, Notes, State
from simcards.sim.native.bits import each, several
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.lanes import rule_out
from simcards.sim.native.structs import clear
from simcards.sim.ranks import faces_in, ranks_in

ASKED, GOT, LACKS, DREW, DREW_LUCKY, BOOKED = range(6)
_ANY_NUMBER = 99


@kernel
def forget(notes: Notes, players: int) -> None:
    clear(notes)
    for seat in range(players):
        gain_hidden(notes.room[seat], _ANY_NUMBER)


@kernel
def _lose(notes: Notes, seat: int, faces: int) -> None:
    for face in each(faces & ~notes.known[seat]):
        lose_hidden(notes.room[seat], notes.room[seat][face])
        notes.hinted[seat] &= ~ranks_in(1 << face)
    notes.known[seat] &= ~faces


@outlined
def _deduce(notes: Notes, event: Event) -> None:
    seat, other, faces = event.seat, event.other, event.faces
    if event.kind == ASKED:
        if not notes.known[seat] & faces_in(ranks_in(faces)):
            notes.hinted[seat] |= ranks_in(faces)
        if not several(faces):
            rule_out(notes.room[seat], faces)
    elif event.kind == LACKS:
        rule_out(notes.room[other], faces)
    elif event.kind == GOT:
        _lose(notes, other, faces)
        notes.known[seat] |= faces
    elif event.kind == DREW:
        gain_hidden(notes.room[seat], other)
        # A card that was asked for, and not shown as a lucky draw, is still lacking.
        rule_out(notes.room[seat], 0 if several(faces) else faces)
    elif event.kind == DREW_LUCKY:
        notes.known[seat] |= faces
    else:
        _lose(notes, seat, faces)
        notes.hinted[seat] &= ~faces


@kernel
def witness(state: State, kind: int, seat: int, other: int, faces: int) -> None:
    if state.tracking:
        event = state.log[state.events % LOG_SIZE]
        event.ask, event.kind, event.seat, event.other, event.faces = state.turns, kind, seat, other, faces
        state.events += 1
        _deduce(state.notes, event)


@outlined
def recall(state: State, asks: int) -> Notes:
    """What a player knows who remembers only the last `asks` asks."""
    if asks >= ALL_ASKS:
        return state.notes
    moment = state.events * ALL_ASKS + asks + 1
    if state.recalled_for != moment:
        state.recalled_for = moment
        first = state.events
        latest = state.log[(first - 1) % LOG_SIZE].ask if first else 0
        while first and state.log[(first - 1) % LOG_SIZE].ask > latest - asks:
            first -= 1
        forget(state.recent, state.players)
        for index in range(first, state.events):
            _deduce(state.recent, state.log[index % LOG_SIZE])
    return state.recent
