"""What the table can tell about the hidden cards of one hand, and deals that fit it.

`room[face]` is how many of a player's hidden cards could be that face. When he shows that he lacks a face, its
room falls to 0, and each card that he draws adds 1 to all. So the newest card could be any face with room 1 or
more, the second newest any with 2 or more, and so on.
"""

from simcards.sim.cards import FACES, CardSet
from simcards.sim.native.bits import each, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.lanes import at_least
from simcards.sim.native.streams import Stream, below, pick
from simcards.sim.native.structs import I8, I16, I64, Ints, Struct, row, struct


@kernel
def gain_hidden(room: Ints, cards: int) -> None:
    for face in range(FACES):
        room[face] += cards


@kernel
def lose_hidden(room: Ints, newest: int) -> None:
    """One of the `newest` cards left the hand. Taking it for the oldest of them rules out no possible hand."""
    level = max(newest, 1)
    for face in range(FACES):
        room[face] -= room[face] >= level


@struct
class Puzzle(Struct):
    """Unseen cards, and the hidden places that they must fill."""

    unseen: Ints = row(I16, FACES)
    places: int
    fits: Ints = row(I64, 1024)
    owner: Ints = row(I8, 1024)
    face: Ints = row(I8, 1024)
    spare: int
    rest: Ints = row(I8, 1024)  # the cards that no place took


@kernel
def add_place(puzzle: Puzzle, owner: int, fits: CardSet) -> None:
    """Places are kept with the narrowest first, where a deal meets the fewest dead ends."""
    at = puzzle.places
    puzzle.places += 1
    while at and size_of(puzzle.fits[at - 1]) > size_of(fits):
        puzzle.fits[at] = puzzle.fits[at - 1]
        puzzle.owner[at] = puzzle.owner[at - 1]
        at -= 1
    puzzle.fits[at] = fits
    puzzle.owner[at] = owner


@outlined
def add_hand(puzzle: Puzzle, owner: int, room: Ints, cards: int) -> None:
    unseen = at_least(puzzle.unseen, 1)
    for age in range(cards, 0, -1):
        add_place(puzzle, owner, at_least(room, age) & unseen)


@kernel
def _take_spare(puzzle: Puzzle, fits: CardSet, stream: Stream) -> int:
    """A random spare card that fits, or 0."""
    at = below(stream, puzzle.spare)
    if not fits >> puzzle.rest[at] & 1:
        fitting = 0
        for index in range(puzzle.spare):
            fitting += fits >> puzzle.rest[index] & 1
        if not fitting:
            return 0
        skipped = below(stream, fitting)
        at = -1
        while skipped >= 0:
            at += 1
            skipped -= fits >> puzzle.rest[at] & 1
    face = puzzle.rest[at]
    puzzle.spare -= 1
    puzzle.rest[at] = puzzle.rest[puzzle.spare]
    return face


@outlined
def solve(puzzle: Puzzle, stream: Stream) -> None:
    """Give each place a random card that fits it."""
    unseen = at_least(puzzle.unseen, 1)
    puzzle.spare = 0
    for face in each(unseen):
        for _ in range(puzzle.unseen[face]):
            puzzle.rest[puzzle.spare] = face
            puzzle.spare += 1
    for filled in range(puzzle.places):
        place = filled
        tries = 1000 * (filled + 1)
        while True:
            # Clues that contradict each other, as in a position typed wrongly, are given up in the end.
            face = _take_spare(puzzle, puzzle.fits[place] if tries else unseen, stream)
            if face:
                puzzle.face[place] = face
                break
            # A dead end: take a fitting card from another place, which then looks for a new one.
            tries -= 1
            other = below(stream, filled + 1)
            if other != place and puzzle.fits[place] >> puzzle.face[other] & 1:
                puzzle.face[place] = puzzle.face[other]
                place = other


@kernel
def pick_card(counts: Ints, faces: CardSet, cards: int, stream: Stream) -> int:
    """A random one of `cards` cards, where a face that is held twice is twice as likely."""
    if size_of(faces) == cards:
        return pick(stream, faces)
    skipped = below(stream, cards)
    for face in each(faces):
        skipped -= counts[face]
        if skipped < 0:
            return face
    return 0
