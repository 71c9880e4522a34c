"""The kinds of event, and how a machine logs them as it plays.

Only a state that `narrated` made has a log. The machine is compiled for each kind of state apart, so for any other
no code is left of `emit`, or of a function marked `@narration`.
"""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple, TypeVar, cast

from simcards.sim.cards.faces import MAX_DECK, NO_FACE
from simcards.sim.engine.state import NOBODY, State
from simcards.sim.native.bits import each
from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import U8, Ints, Row, Struct, only_with, row, struct, with_link

GameState = TypeVar("GameState", bound=State)
_DETAIL_BITS = 12
_DETAIL_MASK = (1 << _DETAIL_BITS) - 1
_LOG_SIZE = 8 * MAX_DECK  # one move shifts the deck a few times at most
MOST_LETTERS = 30_000  # that a game says in one move, as bytes


class Kind(IntEnum):
    """`seat` is who it happens to. The comments say what `card`, `other` and `number` hold."""

    # A card moves. Each has an event of its own.
    DEAL = auto()  # from the stock to the hand
    DRAW = auto()  # the same, after the deal
    TURN_UP = auto()  # from the stock to the pile; there is no seat
    PLAY = auto()  # from the hand to the pile
    SHED = auto()  # the same, under the card just played
    GIVE_UP = auto()  # from the hand to the bottom of the pile
    PASS_CARD = auto()  # from the hand to that of `other`
    PICK_UP = auto()  # from the pile to the hand
    DISCARD = auto()  # from the hand out of the game, in a pair or a book
    SET_ASIDE = auto()  # from the pile, or else the stock, out of the game unseen; there is no seat

    # Any game.
    PASS = auto()  # he does nothing when it is his turn, or when he could challenge
    FINE = auto()  # `number` is the `Slip`; what it costs him follows
    RESHUFFLE = auto()  # the pile, less its top `card`, becomes the stock; there is no seat
    OUT = auto()  # he has no cards and no more turns, while the hand goes on
    CHALLENGE = auto()  # the claim or the card of `other`

    # Eights.
    OPEN = auto()  # his next card opens the hand
    JUMP_IN = auto()  # his next card is out of turn
    DECLINE_JUMP = auto()
    KEEP_DRAWN = auto()
    FOUL_UNSEEN = auto()  # his next card does not fit
    NAME_SUIT = auto()  # `number` is the suit
    REVERSE = auto()
    SKIPPED = auto()
    PAY = auto()  # `number` is the debt; the cards follow
    GIVE = auto()  # he chose the card that passes next
    SWAP = auto()  # with `other`; the cards follow
    PICK_VICTIM = auto()  # `other` must draw
    PICK_NEXT = auto()  # `other` plays next
    SQUARE = auto()  # he goes out by four of a kind
    ADD = auto()  # his next card joins those that he has just played
    STOP_ADDING = auto()
    ANSWER_SKIP = auto()  # his next card takes the place of being skipped
    DECLINE_ANSWER = auto()
    ROTATE = auto()  # his card passes all hands on; the cards follow
    ROULETTE = auto()  # he names the suit `number`; the cards follow
    DECLINE_CHALLENGE = auto()
    BLUFF = auto()  # a challenge shows that he bluffed
    KNOCKED_OUT = auto()  # the cards follow
    OWN_EFFECT = auto()  # his card's own effect acts; what it does follows

    # Cheat.
    CLAIM = auto()  # `number` cards of the rank of `card`
    SUSPECT = auto()  # the table doubts that claim

    # Go Fish.
    ADDRESS = auto()  # he is about to ask `other`
    ASK = auto()  # `other` for `card`, or for its rank
    MISS = auto()
    TAKE_REST = auto()  # he gets the `number` books that are not yet made

    # Old Maid.
    KEEP_MAID = auto()

    UNSEEN = auto()  # no machine says this: it takes the place of a move that a watcher cannot see

    # The kit, where `number` is a `Detail`.
    MOVE = auto()  # a card moves from one zone to another, and neither is a hand
    SHOW = auto()
    SHUFFLE = auto()
    CHOOSE = auto()
    ROLL = auto()  # chance picks a number or a card; there is no seat
    SCORE = auto()
    SIT_OUT = auto()
    SAY = auto()  # the game's own words, for `seat` or for all. The third number counts their bytes


ZONE_MOVES = (Kind.DEAL, Kind.DRAW, Kind.PICK_UP, Kind.PLAY, Kind.PASS_CARD, Kind.MOVE)  # of a card, in the kit
NAMES_A_SUIT = (Kind.NAME_SUIT, Kind.ROULETTE)  # a table of events shows their `number` in place of a card


class Slip(IntEnum):
    FOUL = auto()
    FORGOT_CALL = auto()
    FORGOT_LAST_CARD = auto()
    FORGOT_GOING_OUT = auto()
    BAD_FINISH = auto()


class Event(NamedTuple):
    kind: Kind
    turn: int  # the turns begun so far
    seat: int
    card: int
    other: int
    number: int
    text: str = ""  # of SAY


class Detail(NamedTuple):
    """What an event's `number` may hold: who saw it, and three small numbers whose meaning its kind gives."""

    seers: int
    first: int
    second: int
    third: int

    @classmethod
    def of(cls, event: Event) -> "Detail":
        return cls(*parts_of(event.number))


@kernel
def parts_of(number: int) -> tuple[int, int, int, int]:
    first = number >> _DETAIL_BITS
    second = first >> _DETAIL_BITS
    return number & _DETAIL_MASK, first & _DETAIL_MASK, second & _DETAIL_MASK, second >> _DETAIL_BITS


@kernel
def detail(seers: int, first: int, second: int, third: int) -> int:
    return seers | first << _DETAIL_BITS | second << 2 * _DETAIL_BITS | third << 3 * _DETAIL_BITS


@struct
class _Entry(Struct):
    kind: int
    turn: int
    seat: int
    card: int
    other: int
    number: int


@struct
class EventLog(Struct):
    count: int
    entries: Row[_Entry] = row(_Entry, _LOG_SIZE)
    lettered: int
    lettered_before: int  # the saying that is being spelt
    letters: Ints = row(U8, MOST_LETTERS)  # of one saying after another


narration = only_with("events")


def with_log(kind: type[GameState]) -> type[GameState]:
    return kind if hasattr(kind, "events") else cast(type[GameState], with_link(kind, "events", EventLog))


def narrated(kind: type[GameState]) -> GameState:
    """An empty state of this kind that has a log. Empty the log after each move, with `take_events`."""
    state: GameState = with_log(kind)()
    state.start_narrating()
    return state


@kernel
def empty_log(log: EventLog) -> None:
    log.count = log.lettered = log.lettered_before = 0


def take_events(state: State) -> list[Event]:
    """What a narrated state has logged since the last call."""
    log: EventLog = state.events
    entries = (log.entries[index] for index in range(log.count))
    events = [Event(Kind(it.kind), it.turn, it.seat, it.card, it.other, it.number) for it in entries]
    start = 0
    for index, event in enumerate(events):
        if event.kind == Kind.SAY:
            end = start + Detail.of(event).third
            events[index] = event._replace(text=bytes(log.letters[at] for at in range(start, end)).decode())
            start = end
    empty_log(log)
    return events


def cards_in(events: Iterable[Event], kind: Kind, seat: int | None = None) -> list[int]:
    """The cards that moved in this way, for one seat or for all, lowest first."""
    return sorted(event.card for event in events if event.kind == kind and seat in (None, event.seat))


@narration
def _append(state: State, kind: int, seat: int, card: int, other: int, number: int) -> None:
    log: EventLog = state.events
    if log.count == _LOG_SIZE:
        raise IndexError("the log of events is full")
    entry = log.entries[log.count]
    log.count += 1
    entry.kind = kind
    entry.turn = state.position.turns
    entry.seat = seat
    entry.card = card
    entry.other = other
    entry.number = number


@kernel
def emit(state: State, kind: Kind, seat: int, card: int = NO_FACE, other: int = NOBODY, number: int = 0) -> None:
    _append(state, kind + 0, seat, card, other, number)  # the sum is a plain number, also of an enum


@narration
def emit_each(state: State, kind: Kind, seat: int, faces: int, other: int) -> None:
    """An event for each card of a set."""
    for face in each(faces):
        emit(state, kind, seat, face, other)
