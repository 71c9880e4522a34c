"""Dealing hidden cards anew: unseen cards go into hidden places so that they fit the beliefs."""

from simcards.sim.cards.faces import FACES, MAX_DECK, NO_FACE, WIDE_FACES, CardSet
from simcards.sim.cards.stock import Stock
from simcards.sim.engine.state import State
from simcards.sim.native.bits import each, has, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.simd import at_least
from simcards.sim.native.streams import Stream, below
from simcards.sim.native.structs import I8, I16, I64, Ints, Struct, copy, row, struct
from simcards.sim.native.wide import WIDE

_TRIES_A_PLACE = 1000


@struct
class Counts(Struct):
    """A row to work in."""

    of: Ints = row(I16, FACES)


@struct
class HiddenDeal(Struct):
    """Unseen cards, and the hidden places that they must fill."""

    unseen: Ints = row(I16, FACES)
    places: int
    fits: Ints = row(I64, MAX_DECK)  # by place: the faces that it may hold
    owner: Ints = row(I8, MAX_DECK)
    face: Ints = row(I16, MAX_DECK)
    spare: int
    rest: Ints = row(I16, MAX_DECK)  # the `spare` cards that no place took


@struct
class WideHiddenDeal(HiddenDeal):
    unseen: Ints = row(I16, WIDE_FACES)
    fits: Ints = row(WIDE, MAX_DECK)


@kernel
def add_place(deal: HiddenDeal, owner: int, fits: CardSet) -> None:
    """Places are kept with the narrowest first, where a deal meets the fewest dead ends."""
    at = deal.places
    deal.places += 1
    while at and size_of(deal.fits[at - 1]) > size_of(fits):
        deal.fits[at] = deal.fits[at - 1]
        deal.owner[at] = deal.owner[at - 1]
        at -= 1
    deal.fits[at] = fits
    deal.owner[at] = owner


@outlined
def add_hand(deal: HiddenDeal, owner: int, could_be: Ints, cards: int) -> None:
    unseen = at_least(deal.unseen, 1)
    for age in range(cards, 0, -1):
        add_place(deal, owner, at_least(could_be, age) & unseen)


@kernel
def _take_spare(deal: HiddenDeal, fits: CardSet, stream: Stream) -> int:
    """A random spare card that fits, if there is one."""
    at = below(stream, deal.spare)
    if not has(fits, deal.rest[at]):
        fitting = 0
        for index in range(deal.spare):
            fitting += has(fits, deal.rest[index])
        if not fitting:
            return NO_FACE
        skipped = below(stream, fitting)
        at = -1
        while skipped >= 0:
            at += 1
            skipped -= has(fits, deal.rest[at])
    face = deal.rest[at]
    deal.spare -= 1
    deal.rest[at] = deal.rest[deal.spare]
    return face


@struct
class _Chain(Struct):
    waiting: Ints = row(I16, MAX_DECK)  # places, in the order in which they were found
    wanted_by: Ints = row(I16, MAX_DECK)  # by place: 1 more than the place that would take its card


@outlined
def _fill_by_a_chain(deal: HiddenDeal, empty: int, places: int, stream: Stream) -> bool:
    """Search all the first `places` for a chain of cards that can each move up, with a spare one at its end."""
    chain = _Chain()
    chain.waiting[0] = empty
    looked_at, found = 0, 1
    while looked_at < found:
        place = chain.waiting[looked_at]
        looked_at += 1
        face = _take_spare(deal, deal.fits[place], stream)
        if face:
            while place != empty:
                face, deal.face[place] = deal.face[place], face
                place = chain.wanted_by[place] - 1
            deal.face[empty] = face
            return True
        for other in range(places):
            if other != empty and not chain.wanted_by[other] and has(deal.fits[place], deal.face[other]):
                chain.wanted_by[other] = place + 1
                chain.waiting[found] = other
                found += 1
    return False


@outlined
def fill_places(deal: HiddenDeal, stream: Stream) -> None:
    """Give each place a random card that fits it."""
    unseen = at_least(deal.unseen, 1)
    deal.spare = 0
    for face in each(unseen):
        for _ in range(deal.unseen[face]):
            deal.rest[deal.spare] = face
            deal.spare += 1
    for filled in range(deal.places):
        place = filled
        tries = _TRIES_A_PLACE * (filled + 1)
        while True:
            # Chance alone can miss the way out.
            if not tries and _fill_by_a_chain(deal, place, filled + 1, stream):
                break
            # Beliefs that contradict each other, as in a position typed wrongly, are given up in the end.
            face = _take_spare(deal, deal.fits[place] if tries else unseen, stream)
            if face:
                deal.face[place] = face
                break
            # A dead end: take a fitting card from another place, which then looks for a new one.
            tries -= 1
            other = below(stream, filled + 1)
            if other != place and has(deal.fits[place], deal.face[other]):
                deal.face[place] = deal.face[other]
                place = other


@kernel
def copy_cards(target: State, source: State) -> None:
    """For a game whose position is small."""
    copy(target.position, source.position)
    copy(target.beliefs, source.beliefs)


# For a game in which search chooses among the moves themselves.


@kernel
def options(state: State) -> int:
    return state.position.legal


@kernel
def option_of(state: State, move: int) -> int:
    return move


@kernel
def first_move(state: State, option: int) -> int:
    return option


@kernel
def stock_the_rest(stock: Stock, deal: HiddenDeal) -> None:
    """One by one, since a stock holds its faces in bytes and a deal does not."""
    for place in range(deal.spare):
        stock.faces[place] = deal.rest[place]
    stock.left = deal.spare
    stock.fixed = 0
