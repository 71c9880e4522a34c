"""The position in a hand of Cheat, and the rules as tables."""

from simcards.sim.cards import FACES, KING, as_mask
from simcards.sim.cheat.game import GAME, packs
from simcards.sim.native.structs import I8, I16, I64, Grid, Ints, Row, Struct, row, struct
from simcards.sim.rules import Rules
from simcards.sim.state import Common, Stock
from simcards.sim.view import FaceFacts, fill_faces

SEATS = 12
# A turn is cards, then a CLAIM, then each opponent's PASS or CHALLENGE.
FIRST_CARD, LAYING, DOUBTING = range(3)
CLAIM = 0
PASS, CHALLENGE = range(2)


@struct
class Heap(Struct):
    """Cards in no order."""

    faces: int
    count: Ints = row(I16, FACES)


@struct
class Tables(Struct):
    cards: Row[FaceFacts] = row(FaceFacts, FACES)
    claimable: Ints = row(I64, 16)  # by the last rank claimed; 0 on an empty pile
    copies: int  # cards of one rank
    most_laid: int
    miscount: bool
    notice: float
    notice_out: float
    deck_size: int
    deck: Ints = row(I8, 1024)


@struct
class State(Common):
    claimant: int
    claim_rank: int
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
    stock: Stock
    # Kept only while tracking, by observer.
    own_in_pile: Grid = row(I8, SEATS, FACES)
    guessed_in_pile: Grid = row(I8, SEATS, 16)
    traced: Row[Grid] = row(I8, SEATS, SEATS, 16)  # by holder and rank
    rules: Tables


def _claimable(rules: Rules, last: int) -> list[int]:
    if not last or rules["claim.ranks"] == "any":
        return list(range(1, KING + 1))
    steps = {"near": (-1, 0, 1), "up": (1,), "same": (0,)}[rules["claim.ranks"]]
    wraps = rules["claim.wrap"] or rules["claim.ranks"] == "up"
    return [(last + step - 1) % KING + 1 for step in steps if wraps or 1 <= last + step <= KING]


def new_state(rules: Rules) -> State:
    state = State(players=rules.players, max_turns=rules["play.max_turns"])
    tables, deck = state.rules, GAME.deck(rules)
    fill_faces(tables.cards)
    for last in range(KING + 1):
        tables.claimable[last] = as_mask(4 * rank for rank in _claimable(rules, last))
    tables.copies = 4 * packs(rules)
    tables.miscount = rules["claim.miscount"]
    tables.most_laid = len(deck) if tables.miscount else tables.copies
    tables.notice, tables.notice_out = rules["lapses.notice"], rules["lapses.notice_out"]
    tables.deck_size = len(deck)
    for place, face in enumerate(deck):
        tables.deck[place] = face
    return state
