"""What a hand of Eights is made of: the position, the rule tables and the beliefs."""

from enum import IntEnum

from simcards.sim.cards import FACES, MAX_DECK, RANK_NAMES, SUIT_COUNT
from simcards.sim.eights.effects import Effects
from simcards.sim.native.structs import I8, I16, I32, I64, Grid, Ints, Row, Struct, link, row, struct
from simcards.sim.state import SEATS_ROW, START_OF_TURN, Position, RuleTables, Seat, State
from simcards.sim.stock import Stock
from simcards.sim.view import FaceFacts

SEATS = 12
RANKS = len(RANK_NAMES)
STEPS = 3  # a card moves the turn on by 0, 1 or 2 seats

# Where a move is a card, it is the card's face or one of these.
PASS, DRAW = 61, 62
MAY_PASS, MAY_DRAW = 1 << PASS, 1 << DRAW
DRAW_OR_PASS = MAY_PASS | MAY_DRAW
ANY_SUIT = (1 << SUIT_COUNT) - 1


class Phase(IntEnum):
    """What the seat to move is asked for. The environment shows these numbers."""

    TURN = START_OF_TURN  # a card, or to draw, pay or pass
    DRAWN = 1  # to play the card just drawn, or to keep it
    JUMP = 2  # to jump in, or not
    OPENING = 3  # the card that opens the hand
    SUIT = 4  # a suit
    GIVE = 5  # a card to give away
    SWAP = 6  # a seat to swap hands with
    VICTIM = 7  # a seat that must draw
    NEXT = 8  # the seat that plays next


@struct
class EightsPosition(Position):
    actor: int  # who played the top card
    top: int  # its face, whose rank is in force
    suit: int  # in force
    backwards: int  # 1 while play goes to the right
    debt: int  # cards that the seat to move owes
    debt_rank: int  # of the card that last added to the debt
    actions_left: int  # the set of the top card's actions that have not begun
    gifts_left: int
    idle: int  # turns in a row in which no card moved
    plays: int
    draws: int
    reshuffles: int
    hand: Ints = row(I64, SEATS)  # each seat's set of faces
    count: Grid = row(I16, SEATS, FACES)  # and its copies of each
    dealt_points: Ints = row(I32, SEATS)
    dealt_wild: Ints = row(I16, SEATS)
    stock: Stock
    pile_size: int
    pile: Ints = row(I8, MAX_DECK)


@struct
class CardFacts(FaceFacts, Effects):
    points: int
    copies: int  # in the whole deck
    steps: int  # seats that the turn moves on: 0 for `again`, 2 for a skip, else 1
    actions: int  # the set of its effects that have a function in actions.py
    answers: bool  # can answer some debt
    simple: bool  # does no more than add to the debt and pass the turn


@struct
class EightsTables(RuleTables):
    """`tables.py` fills these from the keys."""

    cards: Row[CardFacts] = row(CardFacts, FACES)
    # Sets of faces.
    of_suit: Ints = row(I64, SUIT_COUNT)
    follows: Ints = row(I64, RANKS)  # by the rank in force: what plays on it whatever the suit
    answering: Ints = row(I64, RANKS)  # by the rank of the debt: what may be played on it
    stacks: Ints = row(I64, RANKS)  # and which of those add to it
    wild: int
    not_if_suited: int
    squares: int  # with `square_wins`
    starters: int  # that may start the pile
    opening: int  # the face of `deal.opening`, if any
    opening_rank: int  # and all of its rank
    suit_size: Ints = row(I64, SUIT_COUNT)  # cards in the deck
    # Seats.
    onward: Row[Grid] = row(I8, 2, STEPS, SEATS)  # the seat reached, by direction, steps and seat
    after: Row[Grid] = row(I8, 2, SEATS, FACES)  # the same after a card, by direction before it, seat and face
    # Sets of moves, MAY_DRAW or none, so that a turn's moves are found without a branch.
    draw_if_could_play: int  # none under `play.must_play`
    pay_if_could_answer: int  # none under `play.must_answer`
    # Single keys.
    deal_cards: int
    draw_limit: int
    last_card_fine: int
    going_out_fine: int
    foul_fine: int
    caught_forgetting: float
    foul: float
    notice: float
    starter_acts: bool
    debt_ends_turn: bool
    jump_in: bool
    last_debt_paid: bool
    then_play: bool
    reshuffle: bool


@struct
class EightsBeliefs(Struct):
    """`piled` and `could_be` count by face, and also by suit: see `suit_slot` in beliefs.py."""

    piled: Ints = row(I16, FACES)  # copies on the pile
    could_be: Grid = row(I16, SEATS, FACES)  # by seat; see sim/beliefs.py
    known: Grid = row(I64, SEATS, SEATS)  # by observer and holder: the set of faces seen to go there
    informed: int  # the set of observers who have anything in `known`


@struct
class EightsState(State):
    position: EightsPosition
    rules: EightsTables = link(EightsTables)
    seats: Row[Seat] = link(SEATS_ROW)
    beliefs: EightsBeliefs = link(EightsBeliefs)
    tracking: bool
