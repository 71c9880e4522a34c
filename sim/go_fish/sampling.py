"""Dealing the unseen cards anew, in a way that fits all that the seat to move knows."""

from simcards.sim.cards import JOKER
from simcards.sim.clues import Puzzle, add_hand, add_place, lose_hidden, solve
from simcards.sim.go_fish.state import State
from simcards.sim.native.bits import each, size_of
from simcards.sim.native.jit import outlined
from simcards.sim.native.lanes import at_least
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import copy
from simcards.sim.ranks import faces_in
from simcards.sim.state import opponents, refill

_TRIES = 100


@outlined
def redeal(world: State, stream: Stream) -> None:
    """Replace all that is hidden in `world`, a copy of a tracked state. Nothing hidden is read."""
    me, notes, puzzle, spare = world.turn, world.notes, Puzzle(), Puzzle()
    unseen = ((1 << JOKER) - 16) & ~world.booked & ~world.hand[me]
    for seat in each(opponents(world, me)):
        unseen &= ~notes.known[seat]
    for face in each(unseen):
        puzzle.unseen[face] = 1
    for seat in each(opponents(world, me)):
        hidden, room = world.size[seat] - size_of(notes.known[seat]), spare.unseen
        copy(room, notes.room[seat])
        for first in each(notes.hinted[seat]):
            fits, oldest = faces_in(1 << first) & unseen & at_least(room, 1), 0
            for face in each(fits):
                oldest = max(oldest, room[face])
            add_place(puzzle, seat, fits)
            lose_hidden(room, min(oldest, hidden))
            hidden -= 1
        add_hand(puzzle, seat, room, hidden)
    # A hinted card's place is wider than its true one may be, so a deal can break a clue and is then made again.
    for _ in range(_TRIES):
        solve(puzzle, stream)
        fitting = True
        for seat in each(opponents(world, me)):
            dealt = 0
            for place in range(puzzle.places):
                dealt |= (puzzle.owner[place] == seat) << puzzle.face[place]
            world.hand[seat] = notes.known[seat] | dealt
            for face in each(dealt):
                fitting &= (
                    size_of(dealt & ~at_least(notes.room[seat], notes.room[seat][face] + 1)) <= notes.room[seat][face]
                )
        if fitting:
            break
    refill(world.stock, puzzle.rest, puzzle.spare)
