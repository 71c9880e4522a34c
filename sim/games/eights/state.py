"""What a hand of Eights is made of: the position, the rule tables and the beliefs."""

from enum import IntEnum

from simcards.sim.cards.faces import FACES, MAX_DECK, suit_of
from simcards.sim.cards.names import MAX_OWN_FACES, MAX_SUITS, NO_CARD_MOVES
from simcards.sim.cards.stock import Stock
from simcards.sim.engine.state import SEATS_ROW, START_OF_TURN, Position, RuleTables, Seat, State
from simcards.sim.engine.view import FaceFacts
from simcards.sim.games.eights.effects import Effects
from simcards.sim.native.calls import Functions
from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import F64, I8, I16, I32, I64, Grid, Ints, Row, Struct, link, row, struct
from simcards.sim.support.masks import as_mask

SEATS = 12
RANKS = 1 + MAX_OWN_FACES
RANK_SPELLINGS = 2 * RANKS

# Where a move is a card, it is the card's face or one of these.
PASS, DRAW = NO_CARD_MOVES
MAY_PASS, MAY_DRAW = 1 << PASS, 1 << DRAW
DRAW_OR_PASS = MAY_PASS | MAY_DRAW
CHALLENGE = 0  # the move besides PASS in the phase of that name


class EightsPhase(IntEnum):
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
    ADD = 9  # one more card, or to stop
    SKIP = 10  # a card that answers a skip, or to be skipped
    CHALLENGE = 11  # to challenge the top card, or not
    ROULETTE = 12  # the suit to draw for


# To play, and not to give away.
ASKS_FOR_A_CARD = as_mask(
    [EightsPhase.TURN, EightsPhase.DRAWN, EightsPhase.JUMP, EightsPhase.OPENING, EightsPhase.ADD, EightsPhase.SKIP]
)


@struct
class Play(Struct):
    """The cards that one player lays at once, from the first until the turn has passed. Most need little of it."""

    cards: int  # laid so far
    suit_before: int  # in force when the first was laid
    actions_left: int  # the set of the top card's actions that have not begun
    gifts_left: int
    owed: int  # cards that it adds to the debt
    skips: int  # players still to be passed over
    next_to_play: int  # if an own effect has said so; else NOBODY
    opens: bool  # the hand, so no suit was in force
    replaces: bool  # the twin that it jumps on
    under_debt: bool
    cancels: bool
    may_run: bool
    open_to_challenge: bool
    bluffed: bool  # hidden from the others


@struct
class Leavers(Struct):
    """Who has gone out or was knocked out, and what the result must remember of them."""

    gone_out: int  # how many
    knocked_out: int
    sharing: int  # the set of seats that share the win of a blocked hand
    doubled: bool
    order: Ints = row(I8, SEATS)  # 1, 2 ... as they go out; -1, -2 ... as they are knocked out; else 0
    cards: Ints = row(I16, SEATS)  # held when knocked out
    points: Ints = row(I32, SEATS)


@struct
class EightsPosition(Position):
    actor: int  # who played the top card
    top: int  # its face, whose rank is in force
    suit: int  # in force
    backwards: int  # 1 while play goes to the right
    debt: int  # cards that the seat to move owes
    debt_face: int  # the card that last added to the debt
    must_cover: bool  # the top card's player, in the turn that comes next
    covering: bool  # this is that turn
    idle: int  # turns in a row in which no card moved
    plays: int
    draws: int
    reshuffles: int
    still_in: int  # the set of seats that have not left the table
    players_in: int  # and its size
    neighbour: Grid = row(I8, 2, SEATS)  # by direction and seat: the next seat that is still in
    play: Play
    leavers: Leavers
    hand: Ints = row(I64, SEATS)  # each seat's set of faces
    # From here on, `copy_cards` in sampling.py names each field that it copies.
    count: Grid = row(I16, SEATS, FACES)  # each seat's copies of each face
    dealt_points: Ints = row(I32, SEATS)
    dealt_wild: Ints = row(I16, SEATS)
    stock: Stock
    pile_size: int
    pile: Ints = row(I8, MAX_DECK)


@struct
class CardFacts(FaceFacts, Effects):
    points: int
    copies: int  # in the whole deck
    steps: int  # seats that the turn moves on: 0 for `again` or `cover`, 2 for a skip, else 1
    actions: int  # the set of its effects that have a function in actions.py
    harm: int  # the cards and turns that playing it can cost other players
    skips_under_debt: bool
    answers: bool  # can answer some debt
    needs_care: bool  # what it does depends on how it was played, or it does not pass the turn by its `steps`
    simple: bool  # does no more than name a suit, add to the debt and pass the turn


@struct
class EightsTables(RuleTables):
    """`tables.py` fills these from the keys. `own_deck_state.py` repeats all that hold faces, for own decks."""

    cards: Row[CardFacts] = row(CardFacts, FACES)
    # Sets of faces.
    of_suit: Ints = row(I64, MAX_SUITS)
    of_rank: Ints = row(I64, RANKS)
    fits: Grid = row(I64, MAX_SUITS, FACES)  # by the suit in force and the top card: what plays on them
    follows: Ints = row(I64, FACES)  # by the top card: what plays on it whatever the suit
    answering: Ints = row(I64, FACES)  # by the card that last added to the debt: what may be played on it
    stacks: Ints = row(I64, FACES)  # and which of those add to it
    barred_answers: Ints = row(I64, FACES)  # and what `answers_only` keeps from answering it
    runs_on: Ints = row(I64, FACES)  # by a card: its neighbours in a run
    stack_if_fitting: int  # add to a debt if they have the suit or the rank in force
    wild: int
    not_if_suited: int
    not_last: int
    bluffs: int  # that may be played in spite of `not_if_suited`
    stacked_bluffs: int  # for which that holds as answers too
    skip_answers: int
    squares: int  # with `square_wins`
    starters: int  # that may start the pile
    opening: int  # the face of `deal.opening`, if any
    opening_rank: int  # and all of its rank
    # Suits and ranks.
    suits: int
    all_suits: int  # as a set
    ranks: int
    suit_size: Ints = row(I64, MAX_SUITS)  # cards in the deck
    spellings: int
    spelling: Ints = row(I64, RANK_SPELLINGS)  # the number of a name
    spelled_rank: Ints = row(I8, RANK_SPELLINGS)  # and the rank that it names
    # What an agent observes.
    possible_faces: int  # how many such a deck could hold
    possible_face: Ints = row(I8, MAX_OWN_FACES)
    rare_phases: int  # the set of those after NEXT that these rules have
    # Seats, while all are in.
    neighbour: Grid = row(I8, 2, SEATS)  # by direction and seat
    after: Row[Grid] = row(I8, 2, SEATS, FACES)  # who plays after a card, by direction before it, seat and face
    team: Ints = row(I64, SEATS)  # the set of a seat and its partners
    deal_cards: Ints = row(I64, SEATS)
    caught_forgetting: Row[float] = row(F64, SEATS)
    # Sets of moves, MAY_DRAW or none, so that a turn's moves are found without a branch.
    draw_if_could_play: int  # none under `play.must_play`
    pay_if_could_answer: int  # none under `play.must_answer`
    # Single keys.
    draw_limit: int
    mercy: int  # more than the deck, if the rule is off
    last_card_fine: int
    going_out_fine: int
    foul_fine: int
    bad_finish_fine: int
    foul: float
    notice: float
    starter_acts: bool
    debt_ends_turn: bool
    jump_in: bool
    jump_in_replaces: bool
    last_debt_paid: bool
    then_play: bool
    reshuffle: bool
    several_cards: bool
    until_last: bool
    fewest_points_win: bool  # a blocked hand
    # What follows from several keys.
    has_provisos: bool  # `fits` and `answering` alone do not say what a player may play
    has_covers: bool
    has_optional_cards: bool  # a player may be offered a card to add, to answer a skip with, or to bluff
    players_leave: bool
    plain_result: bool  # only whoever goes out wins, and the others are placed by the points in their hands


@struct
class EightsBeliefs(Struct):
    """`piled` and `could_be` count by face, and also by suit: see `suit_slot` in beliefs.py."""

    piled: Ints = row(I16, FACES)  # copies on the pile
    could_be: Grid = row(I16, SEATS, FACES)  # by seat; see sim/engine/beliefs.py
    known: Grid = row(I64, SEATS, SEATS)  # by observer and holder: the set of faces seen to go there
    informed: int  # the set of observers who have anything in `known`


@struct
class EightsState(State):
    position: EightsPosition
    rules: EightsTables = link(EightsTables)  # those in force: one of the next two
    rules_at_start: EightsTables = link(EightsTables)
    rules_for_two: EightsTables = link(EightsTables)  # once two players remain
    effects: Functions = link(Functions)  # the user's own, if there are any
    seats: Row[Seat] = link(SEATS_ROW)
    beliefs: EightsBeliefs = link(EightsBeliefs)
    tracking: bool


@kernel
def has_own_deck(state: EightsState) -> bool:
    """It is known while compiling, so it costs nothing."""
    return len(state.rules.cards) > FACES


@kernel
def first_suit(state: EightsState, face: int) -> int:
    """What a card puts in force until a suit is named: its own, or for a joker suit 0."""
    return max(0, state.rules.cards[face].suit) if has_own_deck(state) else suit_of(face)
