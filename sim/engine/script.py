"""A move that was made in a hand, in a form that holds whichever way the hidden cards lay."""

from typing import NamedTuple

from simcards.sim.cards.faces import NO_FACE

NO_MOVE = -1
# How it is made again.
AS_SEEN = 0
UNWEIGHED = 1  # the same, but a strategy cannot be asked how likely it was
UNSEEN = 2  # the seat's strategy makes any one move
BY_ITS_END = 3  # the strategy makes moves out of sight, up to one that has this `public` part
BY_PLAN = 4  # it is an option of the `Sampler`, which the strategy carries out


class ScriptedMove(NamedTuple):
    move: int
    phases: int = -1  # the set of those in which it has this meaning
    other: int = NO_MOVE  # what the same words stand for in another kind of choice
    how: int = AS_SEEN
    public: int = -1  # the bits of a move that all see
    face: int = NO_FACE  # that it names
