"""What the table can tell about the hidden cards of one hand.

`could_be[face]` is how many of a player's hidden cards could be that face. When he shows that he lacks a face, its
count falls to 0, and each card that he draws adds 1 to all. So the newest card could be any face with a count of 1
or more, the second newest any with 2 or more, and so on.
"""

from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import Ints


@kernel
def gain_hidden(could_be: Ints, cards: int) -> None:
    for face in range(len(could_be)):
        could_be[face] += cards


@kernel
def lose_hidden(could_be: Ints, newest: int) -> None:
    """One of the `newest` cards left the hand. Taking it for the oldest of them rules out no possible hand."""
    level = max(newest, 1)
    for face in range(len(could_be)):
        could_be[face] -= could_be[face] >= level
