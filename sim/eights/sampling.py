"""Dealing the unseen cards anew, in a way that fits all that the seat to move knows."""

from simcards.sim.cards import FACES
from simcards.sim.clues import Puzzle, add_hand, lose_hidden, solve
from simcards.sim.eights.moving import add_card
from simcards.sim.eights.state import State
from simcards.sim.native.bits import each
from simcards.sim.native.jit import outlined
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import clear, copy
from simcards.sim.state import opponents, refill


@outlined
def redeal(world: State, stream: Stream) -> None:
    """Replace all that is hidden in `world`, a copy of a tracked state. Nothing hidden is read."""
    me, puzzle, spare = world.turn, Puzzle(), Puzzle()
    for face in range(4, FACES):
        puzzle.unseen[face] = world.rules.cards[face].copies - world.piled[face] - world.count[me][face]
    for seat in each(opponents(world, me)):
        for face in each(world.known[me][seat]):
            puzzle.unseen[face] -= 1
    for seat in each(opponents(world, me)):
        size, room = world.size[seat], spare.unseen
        copy(room, world.room[seat])
        world.size[seat] = world.hand[seat] = 0
        clear(world.count[seat])
        clear(world.known[seat])
        for face in each(world.known[me][seat]):
            add_card(world, seat, face)
            lose_hidden(room, room[face])
        add_hand(puzzle, seat, room, size - world.size[seat])
    solve(puzzle, stream)
    for place in range(puzzle.places):
        add_card(world, puzzle.owner[place], puzzle.face[place])
    refill(world.stock, puzzle.rest, puzzle.spare)
