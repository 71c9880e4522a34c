"""The traits that a learnt player is told of in the kit, and their levels."""

from enum import IntEnum, auto

from simcards.sim.engine.features import LEVELS, SUBJECTS
from simcards.sim.kit.limits import SMALL
from simcards.sim.kit.table.state import CARD, FIRST_WORD, NAMED, NO_CARD, NO_SUIT, NUMBER, SEAT, KitState
from simcards.sim.native.bits import each
from simcards.sim.native.jit import kernel

LEVEL_OF_ZERO = 32  # of a number
HIGHEST_RANK = 124  # above the lowest
MOST_PIPS, FEW_CARDS = 60, 6
_NUMBERS_A_LEVEL = 25  # among the large ones that can be chosen
_ACE, _TEN = 14, 10


class KitTrait(IntEnum):
    """Stored players hold these numbers."""

    QUESTION = 0
    TURN = auto()
    MY_SEAT = auto()
    IS_OUT = auto()
    NUMBER = auto()
    DIFFERENCE = auto()  # between two of my own numbers, such as a bid and a score
    MY_LAST_ANSWER = auto()
    MY_CARDS_OF_SUIT = auto()
    MY_CARDS_OF_RANK = auto()
    SIZE = auto()
    HOLDS = auto()
    TOP_FACE = auto()
    TOP_RANK = auto()
    TOP_OWNER = auto()
    MY_RANK_IN_ITS_SUIT = auto()  # of a card that lies alone, such as one that shows trumps
    PILED_IN_ITS_SUIT = auto()
    # Of an option.
    ANSWER = auto()
    RANK = auto()
    SUIT = auto()
    LOWER_OPTIONS = auto()
    HIGHER_OPTIONS = auto()
    UNSEEN_ABOVE = auto()
    UNSEEN_BELOW = auto()
    UNSEEN_OF_RANK = auto()
    IS_VOID = auto()
    LIES_THERE = auto()
    ABOVE_IN_SUIT = auto()
    BELOW_IN_SUIT = auto()
    BESIDE_IN_SUIT = auto()
    OF_ITS_RANK = auto()
    RANK_OVER_TOP = auto()
    SUIT_OF_TOP = auto()
    SUIT_OF_BOTTOM = auto()
    HELD_OF_NAMED_SUIT = auto()
    HIS_CARDS = auto()
    # Of the position, from version 2.
    FURTHER_NUMBER = auto()  # one for which NUMBER has no subject left
    LARGE_NUMBER = auto()
    PIPS = auto()  # of a few known cards
    SAID_WORD = auto()
    SAID_NUMBER = auto()
    SAID_YES = auto()
    SAID_NO = auto()
    # Of what an option does at once. The subject of a change to cards is the first place of their zone.
    SIZE_CHANGE = auto()
    LOSES_UNKNOWN = auto()
    GETS_RANK = auto()
    GETS_SUIT = auto()
    GETS_FACE = auto()
    PIPS_AFTER = auto()
    UNSEEN_OF_THOSE_PIPS = auto()  # cards whose rank is that sum
    JOINS_ITS_RANK = auto()  # so many places further in the same row
    LEAVES_ITS_RANK = auto()
    MINE_OF_ITS_RANK = auto()
    MINE_BESIDE_IT = auto()
    NUMBER_RISES = auto()
    NUMBER_FALLS = auto()
    NEW_WORD = auto()
    MY_WORDS_CARDS = auto()  # those of the suit that it names
    SURPRISE = auto()
    ENDS = auto()
    I_AM_NEXT = auto()
    NEXT_TURN = auto()
    NEXT_QUESTION = auto()
    NEXT_OPTIONS = auto()
    NEXT_WORD = auto()
    # Of the position.
    MATCH = auto()  # how it stands


DETAILS = (KitTrait.HOLDS, KitTrait.TOP_FACE, KitTrait.GETS_FACE)


@kernel
def word_level(code: int) -> int:
    return max(0, min(code - FIRST_WORD, SUBJECTS - 1))


@kernel
def rank_level(state: KitState, card: int) -> int:
    return min(state.rules.rank[card] - state.rules.lowest_rank, HIGHEST_RANK)


@kernel
def suit_level(state: KitState, card: int) -> int:
    return state.rules.suit[card] - FIRST_WORD if state.rules.suit[card] else NO_SUIT


@kernel
def steps_to(state: KitState, other: int) -> int:
    return (other - state.position.turn) % state.rules.players


@kernel
def face_level(state: KitState, card: int) -> int:
    """In a deck with very many faces, some share a level."""
    return state.rules.face_number[card] % (LEVELS - 1)


@kernel
def answer_level(state: KitState, kind: int, option: int) -> int:
    if kind in (CARD, NAMED) and option != NO_CARD:
        return 1 + face_level(state, option)
    if kind == NUMBER and option > SMALL:
        return SMALL + 1 + (option - SMALL - 1) // _NUMBERS_A_LEVEL
    return steps_to(state, option) if kind == SEAT else option


def least_of_number_level(level: int) -> int:
    return level if level <= SMALL else SMALL + 1 + (level - SMALL - 1) * _NUMBERS_A_LEVEL


@kernel
def pips_of(state: KitState, cards: int) -> int:
    """Their sum as most games count it: an ace 1, and a picture 10."""
    pips = 0
    for card in each(cards):
        rank = state.rules.rank[card]
        pips += 1 if rank == _ACE else min(rank, _TEN)
    return pips


@kernel
def coarse_level(size: int) -> int:
    """Of a number from 1: itself while it is small, and then four levels for each doubling."""
    level = 0
    while size >= 24:
        size //= 2
        level += 4
    return size if not level else level + 16 + size // 3


def least_of_coarse_level(level: int) -> int:
    if level < 24:
        return level
    doublings, quarters = divmod(level - 20, 4)
    return (12 + 3 * quarters) << doublings
