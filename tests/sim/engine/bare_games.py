"""War, and Hearts with passing to the left, on the core of `Game` alone. They offer no capability."""

from types import SimpleNamespace

from simcards.sim.cards.faces import CLUBS, HEARTS, PACK, SPADES, SUIT_COUNT, face_of, rank_of, suit_of
from simcards.sim.cards.sets import ALL_RANKS
from simcards.sim.cards.stock import Stock, refill, take_top
from simcards.sim.engine.columns import HAND_COLUMNS, PLACE, SEAT_COLUMNS, WHOLE_WIN, WIN, WON
from simcards.sim.engine.decisions import best_of
from simcards.sim.engine.events import Kind, emit
from simcards.sim.engine.game import Engine, Game
from simcards.sim.engine.game_metrics import OF_EVERY_GAME, STALLED, Scoring, Words
from simcards.sim.engine.notation import BaseNotation
from simcards.sim.engine.recording import record_common
from simcards.sim.engine.state import (
    NOBODY,
    SEATS_ROW,
    Position,
    RuleTables,
    Seat,
    State,
    count_turn,
    ends_capped,
    finish,
    left_of,
)
from simcards.sim.engine.view import CommonView
from simcards.sim.native.bits import each, has, only, size_of
from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import I8, I64, Grid, Ints, Row, clear, link, row, struct
from simcards.sim.rules.keys import MAX_TURNS, TIME_KEYS, Count
from simcards.sim.support.masks import members

CARDS = len(PACK)
POINTS = len(SEAT_COLUMNS)
FLIP = 0  # the one move of War
PLAYING, PASSING = range(2)  # the phases of Hearts
TWO_OF_CLUBS, QUEEN_OF_SPADES = face_of(2, CLUBS), face_of(12, SPADES)
ALL_HEARTS = ALL_RANKS << HEARTS


@struct
class BarePosition(Position):
    points: Ints = row(I64, 4)
    middle: Stock
    packets: Grid = row(I8, 2, CARDS)  # in War, top card first
    hand: Ints = row(I64, 4)  # this and the rest are for Hearts
    passed: Ints = row(I64, 4)
    played: int
    best: int  # the card that is taking the trick
    taker: int


@struct
class BareTables(RuleTables):
    option: int


@struct
class BareState(State):
    position: BarePosition
    rules: BareTables = link(BareTables)
    seats: Row[Seat] = link(SEATS_ROW)
    tracking: bool

    def start_tracking(self):
        pass


@kernel
def strength(face):
    return (rank_of(face) - 2) % 13


@kernel
def record(state, rows):
    """The fewest points win, and a tie is shared."""
    position, everyone = state.position, state.rules.everyone
    record_common(state, rows)
    winners = 0
    for seat in each(everyone):
        rows.seats[POINTS][seat] = position.points[seat]
        rows.seats[PLACE][seat] = 1
        for other in each(everyone):
            rows.seats[PLACE][seat] += position.points[other] < position.points[seat]
        winners += rows.seats[PLACE][seat] == 1
    for seat in each(everyone):
        rows.seats[WIN][seat] = WHOLE_WIN // winners * (rows.seats[PLACE][seat] == 1 and position.outcome == WON)


@kernel
def put_under(state, seat, face, kind):
    state.position.packets[seat][state.position.size[seat]] = face
    state.position.size[seat] += 1
    emit(state, kind, seat, face)


@kernel
def to_the_middle(state, seat, face):
    middle = state.position.middle
    middle.faces[middle.left] = face
    middle.left += 1
    state.position.size[seat] -= 1
    emit(state, Kind.PLAY, seat, face)


@kernel
def deal_war(state):
    position = state.position
    clear(position.points)
    refill(position.middle, state.rules.deck, CARDS)
    for card in range(CARDS):
        put_under(state, card % 2, take_top(position.middle, position.shuffle), Kind.DEAL)
    position.legal = only(FLIP)


@kernel
def turn_up(state, seat, down):
    """The strength of his card after up to `down` others; -1 if he has none."""
    packet, turned = state.position.packets[seat], -1
    for _ in range(min(down + 1, state.position.size[seat])):
        turned = strength(packet[0])
        to_the_middle(state, seat, packet[0])
        for place in range(state.position.size[seat]):
            packet[place] = packet[place + 1]
    return turned


@kernel
def battle(state, move):
    position = state.position
    count_turn(position)
    first, second = turn_up(state, 0, 0), turn_up(state, 1, 0)
    while first == second != -1:
        first, second = turn_up(state, 0, state.rules.option), turn_up(state, 1, state.rules.option)
    taker = int(second > first)
    while position.middle.left and first != second:
        put_under(state, taker, take_top(position.middle, position.luck), Kind.PICK_UP)
    if position.size[1 - taker]:
        ends_capped(state)
    else:
        position.points[1 - taker] = first != second
        finish(position, WON, NOBODY if first == second else taker)


@kernel
def deal_hearts(state):
    position = state.position
    for seat in range(4):
        position.points[seat] = position.hand[seat] = position.passed[seat] = 0
    refill(position.middle, state.rules.deck, CARDS)
    for card in range(CARDS):
        face = take_top(position.middle, position.shuffle)
        position.hand[card % 4] |= only(face)
        position.size[card % 4] += 1
        emit(state, Kind.DEAL, card % 4, face)
    position.played = 0
    position.phase = PASSING
    position.legal = position.hand[0]


@kernel
def pick_to_pass(state, face):
    position = state.position
    position.passed[position.turn] |= only(face)
    if size_of(position.passed[position.turn]) == 3:
        position.turn = left_of(state, position.turn)
    position.legal = position.hand[position.turn] ^ position.passed[position.turn]
    if size_of(position.passed[3]) < 3:
        return
    for seat in range(4):
        position.hand[seat] ^= position.passed[seat] | position.passed[(seat + 3) % 4]
        position.turn = seat if has(position.hand[seat], TWO_OF_CLUBS) else position.turn
        for passed in each(position.passed[seat]):
            emit(state, Kind.PASS_CARD, seat, passed, left_of(state, seat))
    position.phase = PLAYING
    position.legal = only(TWO_OF_CLUBS)


@kernel
def take_trick(state):
    position = state.position
    for place in range(4):
        face = position.middle.faces[place]
        position.points[position.taker] += has(ALL_HEARTS, face) + state.rules.option * (face == QUEEN_OF_SPADES)
    position.middle.left = 0
    position.turn = position.taker


@kernel
def playable(position):
    hand, costly = position.hand[position.turn], ALL_HEARTS | only(QUEEN_OF_SPADES)
    if not position.middle.left:
        return hand if position.played & costly else hand & ~ALL_HEARTS or hand
    following = hand & ALL_RANKS << suit_of(position.best)
    return following or (hand & ~costly or hand if position.turns < 4 else hand)


@kernel
def end_hearts(state):
    position, all_points = state.position, 13 + state.rules.option
    has_moon = False
    for seat in range(4):
        has_moon |= position.points[seat] == all_points
    for seat in range(4):
        position.points[seat] = all_points - position.points[seat] if has_moon else position.points[seat]
    finish(position, WON, NOBODY)


@kernel
def move_in_hearts(state, face):
    position, seat = state.position, state.position.turn
    if position.phase == PASSING:
        pick_to_pass(state, face)
        return
    count_turn(position)
    beats = suit_of(face) == suit_of(position.best) and strength(face) > strength(position.best)
    if beats or not position.middle.left:
        position.best, position.taker = face, seat
    position.hand[seat] ^= only(face)
    position.played |= only(face)
    to_the_middle(state, seat, face)
    position.turn = left_of(state, seat)
    if position.middle.left == SUIT_COUNT:
        take_trick(state)
    position.legal = playable(position)
    if position.turns == CARDS:
        end_hearts(state)


@kernel
def most_cards(state, seat):
    return -state.position.size[seat]


@kernel
def fewest_points(state, seat):
    return state.position.points[seat]


def random_decider(askers, make):
    any_one = best_of(None, make)
    return make(lambda state: any_one(state, state.position.legal))


class BareNotation(BaseNotation):
    keywords = ()

    def hands(self, state):
        position, seats = state.position, range(self.rules.players)
        if self.game.name == "war":
            return [position.packets[seat][: position.size[seat]] for seat in seats]
        return [members(position.hand[seat]) for seat in seats]

    def moves(self, state):
        return {self.cards.code(move) if move else "flip": move for move in members(state.position.legal)}

    def facts(self, state):
        return {}

    def middle(self, state):
        return state.position.middle.faces[: state.position.middle.left], "the middle"

    def tell(self, seat, events):
        return f"plays {self.labels([event.card for event in events if event.kind == Kind.PLAY]) or 'nothing yet'}"


class BareGame(Game):
    metrics = (*OF_EVERY_GAME, STALLED)
    hand_columns = HAND_COLUMNS
    moved_columns = ("turns",)
    seat_columns = (*SEAT_COLUMNS, "points")
    reference = None

    def __init__(self, title, players, option, machine, standing, words):
        self.name, self.title, self.baseline = title.lower(), title, f"{title.lower()}.toml"
        self.seats, self.words = range(players, players + 1), words
        self.keys = option | {"play.max_turns": MAX_TURNS} | TIME_KEYS
        self._option, self._machine, self._standing = next(iter(option)), machine, standing

    def _tables(self, rules):
        tables = BareTables()
        tables.fill_common(rules.players, rules.count("play.max_turns"), self.deck(rules))
        tables.option = rules.count(self._option)
        return {"rules": tables}

    def load_engine(self):
        decisions = SimpleNamespace(HOOKS={}, TRACKED=frozenset(), view_class=CommonView, decider=random_decider)
        return Engine(BareState, self._tables, self._machine, decisions, BareNotation, self._standing)

    def deck(self, rules):
        return list(PACK)

    def scoring(self, rules):
        return Scoring("points", "points", 10 if self.name == "war" else 100)

    def describe(self, rules):
        return {"The rules": [f"Play {self.title} as usual."]}

    def other_values(self, rules):
        return {self._option: (rules[self._option] + 1,)}


BARE_WAR = BareGame(
    "War",
    2,
    {"play.down": Count(3, "cards laid face down in a war", high=10, phrase="{count:card} face down")},
    SimpleNamespace(AUTOMATIC=1 << FLIP, deal=deal_war, apply=battle, record=record),
    most_cards,
    Words("one battle", "A battle counts as one card.", lead="most cards"),
)
BARE_HEARTS = BareGame(
    "Hearts",
    4,
    {"play.queen": Count(13, "the points of the queen of spades", low=1, phrase="a queen of {count:point}")},
    SimpleNamespace(AUTOMATIC=0, deal=deal_hearts, apply=move_in_hearts, record=record),
    fewest_points,
    Words("one card played", "Cards move when they are dealt or played.", lead="fewest points"),
)
