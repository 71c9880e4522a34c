"""The position in a hand of Go Fish, and the rules as tables."""

from simcards.sim.cards import FACES, NO_SUIT, PACK
from simcards.sim.native.structs import I8, I16, I64, Grid, Ints, Row, Struct, row, struct
from simcards.sim.rules import Rules
from simcards.sim.state import Common, Stock
from simcards.sim.view import FaceFacts, fill_faces

SEATS = 8
# A turn is a seat, then a face, or `4 * rank` where one asks for ranks.
WHOM, WHAT = range(2)
FOUL = 1

# A memory of this many asks or more forgets nothing. The log holds all events of fewer.
ALL_ASKS = 500
LOG_SIZE = 2048


@struct
class Event(Struct):
    """Something that the whole table saw."""

    ask: int
    kind: int
    seat: int
    other: int
    faces: int


@struct
class Notes(Struct):
    """What follows from a series of events, by seat."""

    known: Ints = row(I64, SEATS)
    hinted: Ints = row(I64, SEATS)  # ranks that he asked for, and of which no card is known
    room: Grid = row(I16, SEATS, FACES)


@struct
class Tables(Struct):
    cards: Row[FaceFacts] = row(FaceFacts, FACES)
    wishes: Row[FaceFacts] = row(FaceFacts, FACES)  # by move: what is asked for
    deal_cards: int
    refill: int
    foul_fine: int
    caught_fouling: float
    exact: bool
    lucky_again: bool
    to_asked: bool
    deck: Ints = row(I8, 1024)


@struct
class State(Common):
    asked: int
    holding: int  # the seats that have cards
    booked: int  # the faces laid down
    hits: int
    hand: Ints = row(I64, SEATS)
    books: Ints = row(I64, SEATS)
    stock: Stock
    events: int
    notes: Notes
    recalled_for: int  # which moment and span `recent` covers
    rules: Tables
    recent: Notes
    log: Row[Event] = row(Event, LOG_SIZE)


def new_state(rules: Rules) -> State:
    state = State(players=rules.players, max_turns=rules["play.max_turns"])
    tables = state.rules
    fill_faces(tables.cards)
    fill_faces(tables.wishes)
    tables.deal_cards, tables.refill, tables.foul_fine = rules["deal.cards"], rules["play.refill"], rules["calls.foul"]
    tables.caught_fouling = rules["lapses.foul"] * rules["lapses.notice"] if tables.foul_fine else 0.0
    tables.exact, tables.lucky_again = rules["ask.exact"], rules["play.lucky_again"]
    tables.to_asked = rules["play.next"] == "asked"
    for place, face in enumerate(PACK):
        tables.deck[place] = face
        if not tables.exact:
            tables.wishes[face].suit = NO_SUIT
    return state
