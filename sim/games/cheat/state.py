"""What a hand of Cheat is made of: the position, the rule tables and the beliefs."""

from enum import IntEnum

from simcards.sim.cards.faces import FACES, KING, RANK_NAMES, SUIT_COUNT, face_of
from simcards.sim.cards.sets import of_rank
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import SEATS_ROW, START_OF_TURN, Position, RuleTables, Seat, State
from simcards.sim.engine.view import FaceFacts
from simcards.sim.games.cheat.heaps import Heap, in_rank
from simcards.sim.games.cheat.keys import packs
from simcards.sim.native.bits import size_of
from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import I8, I32, I64, Grid, Ints, Row, Struct, link, row, struct
from simcards.sim.support.masks import as_mask

SEATS = 12
RANKS = len(RANK_NAMES)
NO_RANK = 0
ACE = 1

CLAIM = 0  # the move that ends the laying of cards; any other is a face
PASS, CHALLENGE = range(2)  # the moves of whoever may doubt


class Phase(IntEnum):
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
    laid_size: int
    pile_size: int  # without the cards of this turn
    laid: Heap  # the cards of this turn
    pile: Heap  # with them
    hand: Row[Heap] = row(Heap, SEATS)


@struct
class CheatTables(RuleTables):
    cards: Row[FaceFacts] = row(FaceFacts, FACES)
    claimable: Ints = row(I64, RANKS)  # a set of ranks, by the last rank claimed
    copies: int  # cards of one rank
    most_laid: int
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
    claims = rules.text("claim.ranks")
    if last == NO_RANK and not rules["claim.restart"]:
        return [ACE]
    if last == NO_RANK or claims == "any":
        return list(range(1, KING + 1))
    steps = {"near": (-1, 0, 1), "up": (1,), "same": (0,)}[claims]
    ranks = [last + step for step in steps]
    if rules["claim.wrap"] or claims == "up":
        return [(rank - 1) % KING + 1 for rank in ranks]
    return [rank for rank in ranks if 1 <= rank <= KING]


def tables(rules: Rules) -> dict[str, CheatTables]:
    made = CheatTables()
    made.fill_common(rules.players, rules.count("play.max_turns"), rules.game.deck(rules))
    for face in range(FACES):
        made.cards[face].fill_face(face)
    for last in range(KING + 1):
        made.claimable[last] = as_mask(face_of(rank, 0) for rank in _claimable(rules, last))
    made.copies = SUIT_COUNT * packs(rules)
    made.miscount = rules.flag("claim.miscount")
    made.restart = rules.flag("claim.restart")
    made.picker_leads = rules["play.next"] == "picker"
    made.most_laid = made.deck_size if made.miscount else made.copies
    made.notice = rules.chance("lapses.notice")
    made.notice_out = rules.chance("lapses.notice_out")
    return {"rules": made}
