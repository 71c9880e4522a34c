"""What a hand of Cheat is made of: the position, the rule tables and the beliefs."""

from collections.abc import Iterable
from enum import IntEnum

from simcards.sim.cards.faces import FACES, RANK_NAMES, SUIT_COUNT, face_of
from simcards.sim.cards.sets import of_rank
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import SEATS_ROW, START_OF_TURN, Position, RuleTables, Seat, State
from simcards.sim.engine.view import FaceFacts
from simcards.sim.games.cheat.heaps import Heap, in_rank
from simcards.sim.games.cheat.keys import copies, most_claimed, ranks_in_order
from simcards.sim.native.bits import size_of
from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import I8, I32, I64, Grid, Ints, Row, Struct, link, row, struct
from simcards.sim.support.masks import as_mask

SEATS = 12
RANKS = len(RANK_NAMES)
NO_RANK = 0

CLAIM = 0  # the move that ends the laying of cards; any other is a face
PASS, CHALLENGE = range(2)  # the moves of whoever may doubt. PASS also takes the place of a turn's first card


class CheatPhase(IntEnum):
    FIRST_CARD = START_OF_TURN
    LAYING = 1  # another card, or the claim
    DOUBTING = 2  # each opponent in turn passes or challenges


@struct
class CheatPosition(Position):
    claimant: int
    claim_rank: int  # of the open or the last claim; NO_RANK before the first, and once an empty pile frees the rank
    claim_count: int
    shown: int  # the claimant's hand size, as the table sees it
    suspect: bool
    lies: int
    challenges: int
    caught: int
    passes: int  # in a row, since the last claim
    set_aside: int  # cards that have left the game
    laid_size: int
    pile_size: int  # without the cards of this turn
    laid: Heap  # the cards of this turn
    pile: Heap  # with them
    hand: Row[Heap] = row(Heap, SEATS)


@struct
class CheatTables(RuleTables):
    cards: Row[FaceFacts] = row(FaceFacts, FACES)
    claimable: Ints = row(I64, RANKS)  # a set of ranks, by the last rank claimed
    ranks: int  # the set of those in the deck
    rank_at: Ints = row(I8, RANKS)  # by its place in their order, from 1
    place_of: Ints = row(I8, RANKS)
    copies: int  # cards of one rank
    most_laid: int
    most_claimed: int
    opening: int  # the set of the face of `deal.opening`, if any
    pass_on_a_pile: int  # the set of the move PASS, if the rules allow it
    only_next_doubts: bool
    winner_leads: bool
    miscount: bool
    restart: bool
    picker_leads: bool
    notice: float
    notice_out: float


@struct
class CheatBeliefs(Struct):
    # What the whole table has seen.
    retries: int
    caught: Ints = row(I32, SEATS)
    cleared: Ints = row(I32, SEATS)
    # The rest is by observer first.
    own_in_pile: Grid = row(I8, SEATS, FACES)
    own_set_aside: Grid = row(I8, SEATS, FACES)
    guessed_in_pile: Grid = row(I8, SEATS, RANKS)
    traced: Row[Grid] = row(I8, SEATS, SEATS, RANKS)  # then by holder and rank


@struct
class CheatState(State):
    position: CheatPosition
    rules: CheatTables = link(CheatTables)
    seats: Row[Seat] = link(SEATS_ROW)
    beliefs: CheatBeliefs = link(CheatBeliefs)
    tracking: bool


@kernel
def held_in_rank(state: CheatState, rank: int) -> int:
    """By the seat to move."""
    hand = state.position.hand[state.position.turn]
    if state.rules.copies == SUIT_COUNT:  # one pack
        return size_of(hand.faces & of_rank(rank))
    return in_rank(hand, rank)


def _claimable(rules: Rules, last: int) -> list[int]:
    claims, order = rules.text("claim.ranks"), ranks_in_order(rules)
    if last == NO_RANK:
        return order if rules["claim.restart"] else order[:1]
    if claims == "any":
        return order
    steps = {"near": (-1, 0, 1), "up": (1,), "same": (0,)}[claims]
    places = [order.index(last) + step for step in steps]
    if rules["claim.wrap"] or claims == "up":
        return [order[place % len(order)] for place in places]
    return [order[place] for place in places if 0 <= place < len(order)]


def _as_set(ranks: Iterable[int]) -> int:
    return as_mask({face_of(rank, 0) for rank in ranks})


def _fill_ranks(made: CheatTables, rules: Rules) -> None:
    order = ranks_in_order(rules)
    made.ranks = _as_set(order)
    for place, rank in enumerate([NO_RANK, *order]):
        made.rank_at[place] = rank
        made.place_of[rank] = place
        made.claimable[rank] = _as_set(_claimable(rules, rank))


def tables(rules: Rules) -> dict[str, CheatTables]:
    made = CheatTables()
    made.fill_common(rules.players, rules.count("play.max_turns"), rules.game.deck(rules))
    for face in range(FACES):
        made.cards[face].fill_face(face)
    _fill_ranks(made, rules)
    made.copies = copies(rules)
    made.opening = as_mask(rules.cards.faces_of(rules.text("deal.opening")) if rules["deal.opening"] else ())
    made.miscount = rules.flag("claim.miscount")
    made.restart = rules.flag("claim.restart")
    made.only_next_doubts = rules["claim.challengers"] == "next"
    made.picker_leads = rules["play.next"] == "picker"
    made.winner_leads = rules["play.next"] == "winner"
    made.pass_on_a_pile = as_mask([PASS] if rules["play.may_pass"] else [])
    made.most_claimed = most_claimed(rules)
    made.most_laid = (rules.count("claim.max") or made.deck_size) if made.miscount else made.most_claimed
    made.notice = rules.number("lapses.notice")
    made.notice_out = rules.number("lapses.notice_out")
    return {"rules": made}
