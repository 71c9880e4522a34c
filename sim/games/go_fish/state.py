"""What a hand of Go Fish is made of: the position, the rule tables and the beliefs."""

from enum import IntEnum

from simcards.sim.cards.faces import FACES, NO_SUIT, PACK
from simcards.sim.cards.stock import Stock
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import SEATS_ROW, START_OF_TURN, Position, RuleTables, Seat, State
from simcards.sim.engine.view import FaceFacts
from simcards.sim.games.go_fish.keys import whole_deck
from simcards.sim.native.structs import I16, I64, Grid, Ints, Row, Struct, link, row, struct
from simcards.sim.support.masks import as_mask

SEATS = 8
PAIR = 2
# A memory of this many asks or more forgets nothing. The history holds all sightings of fewer.
ALL_ASKS = 500
HISTORY_SIZE = 4 * ALL_ASKS + 100  # four for each ask, and the books and refills of a whole hand


class GoFishPhase(IntEnum):
    WHOM = START_OF_TURN  # a seat
    WHAT = 1  # a wish: a face, or a rank's lowest face where one asks for ranks


@struct
class GoFishPosition(Position):
    asked: int
    holding: int  # the set of seats that have cards
    booked: int  # the set of faces laid down
    hits: int
    hand: Ints = row(I64, SEATS)
    books: Ints = row(I64, SEATS)
    stock: Stock


@struct
class GoFishTables(RuleTables):
    cards: Row[FaceFacts] = row(FaceFacts, FACES)
    wishes: Row[FaceFacts] = row(FaceFacts, FACES)  # by move: what is asked for
    faces: int  # the set of those in the deck
    book_size: int
    deal_cards: int
    refill: int
    foul_fine: int
    caught_fouling: float
    exact: bool
    lucky_again: bool
    to_asked: bool


@struct
class GoFishBeliefs(Struct):
    """What follows from a series of sightings, by seat."""

    known: Ints = row(I64, SEATS)  # the set of faces seen to go there
    hinted: Ints = row(I64, SEATS)  # the set of ranks that he asked for, and of which no card is known
    could_be: Grid = row(I16, SEATS, FACES)  # see sim/engine/beliefs.py


@struct
class Sighting(Struct):
    """Something that the whole table saw."""

    ask: int  # during which
    kind: int
    seat: int
    faces: int
    cards: int  # how many were drawn unseen


@struct
class History(Struct):
    """The latest sightings, for players who remember only some asks."""

    count: int
    sightings: Row[Sighting] = row(Sighting, HISTORY_SIZE)  # a ring
    recent: GoFishBeliefs
    recent_for: int  # which moment and span `recent` covers


@struct
class GoFishState(State):
    position: GoFishPosition
    rules: GoFishTables = link(GoFishTables)
    seats: Row[Seat] = link(SEATS_ROW)
    beliefs: GoFishBeliefs = link(GoFishBeliefs)
    tracking: bool
    history: History = link(History)
    has_history: bool  # search's rollouts have none, since their players forget nothing

    def start_tracking(self) -> None:
        super().start_tracking()
        self.has_history = True
        self.allocate("history")


def tables(rules: Rules) -> dict[str, GoFishTables]:
    made = GoFishTables()
    made.fill_common(rules.players, rules.count("play.max_turns"), whole_deck(rules))
    made.faces = as_mask(whole_deck(rules))
    made.book_size = rules.count("play.book")
    made.deal_cards = rules.count("deal.cards")
    made.refill = rules.count("play.refill")
    made.foul_fine = rules.count("calls.foul")
    if made.foul_fine:
        made.caught_fouling = rules.number("lapses.foul") * rules.number("lapses.notice")
    made.exact = rules.flag("ask.exact")
    made.lucky_again = rules.flag("play.lucky_again")
    made.to_asked = rules["play.next"] == "asked"
    for face in PACK:
        made.cards[face].fill_face(face)
        made.wishes[face].fill_face(face)
        if not made.exact:
            made.wishes[face].suit = NO_SUIT
    return {"rules": made}
