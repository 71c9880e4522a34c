"""The state of a hand of any game of the kit.

A *card* is a number from 1 up, lowest rank first; two copies of a face are two cards. A *place* holds cards: it is a
zone, or one seat's part of a zone. A *slot* holds a number in the same way. A *step* is one call of `setup` or `turn`.

These structs are declared for a small deck. `native/sizes.py` makes their likes for larger ones.
"""

import ctypes
from typing import Any, Self

from simcards.sim.compiler.writer import FIRST_WORD as FIRST_WORD
from simcards.sim.engine.events import EventLog
from simcards.sim.engine.state import SEATS_ROW, Position, RuleTables, Seat, State
from simcards.sim.kit.limits import (
    MOST_ATTRIBUTES,
    MOST_CHOICES,
    MOST_OPTIONS,
    MOST_PLACES,
    MOST_PLAYERS,
    MOST_SLOTS,
    MOST_SUITS,
    MOST_TALLIES,
    MOST_WAYS,
    MOST_WORDS,
)
from simcards.sim.native.calls import Functions
from simcards.sim.native.jit import kernel
from simcards.sim.native.sizes import SIZES, Growing, at_address_to_suit, growing_row, resized
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import I8, I16, I32, I64, U8, Grid, Ints, Row, Struct, clearer_up_to, link, row, struct
from simcards.sim.native.wide import WIDE, WIDEST

NO_CARD = 0
NO_SUIT = MOST_SUITS  # no card is of it
BY_CARD = Growing()
# Rows of cards. Bytes are clearly quicker, where they will do.
_CARDS_BY_CARD, _RINGS = Growing(larger_item=I16), Growing(plus=MOST_PLACES, larger_item=I16)
_BY_ANSWER = Growing(plus=MOST_CHOICES)  # the last choice may be of many cards
NOWHERE = -1  # as a place
STOCK = 0  # its place
SCORE = 0  # the slot of seat 0's
NAMED_WINNER = -MOST_PLAYERS - 1  # as a `finish`: ahead of all who went out
THE_RULES = -1  # as a watcher: the game's own code, which sees all
MOST_HEAPS = 16  # see `Owners`
MOST_CLUES, MOST_GUESSES = 5, 32  # see `Trail`
FIRST_HEARD, LAST_HEARD = 8, 8  # see `HeardAnswers`
MOST_SHUFFLES = 8  # in one step that can be imagined
PLAY, REVIEW = range(2)  # the functions among a state's `effects`

# The members of `position.legal`. A move is one of these, with a card, a seat and so on as its argument.
# NAMED is a card that is only named, and WAY one of several sets of cards.
GO_ON, BROKEN, OPTION, CARD, SEAT, NUMBER, WORD, YES_NO, NAMED, WAY = range(10)

# Who answers when a game asks.
STEPWISE = 0  # nobody: the step stops, and is run again from its start once there is an answer
STRAIGHT = 1  # the seat's strategy
NOTED = 2  # the same, and the answers are kept for `search`
IMAGINED = 3  # the answers of a true hand, as far as the searching seat saw them
ROLLOUT = 4  # chance
FORESEEN = 5  # nobody, unless there is only one option

# Why a game's code has stopped. PASSED is for an imagined step that has run to its end.
FAULT, PAUSED, ENDED, ASTRAY, STRATEGY_FAILED, PASSED = range(6)


class Fault(Exception):
    """A game's code has asked for what cannot be."""


class Halt(Exception):
    """Leaves a game's code in mid-step. `state.halt` says why."""


@struct
class CardLayout(Struct):
    """Where the cards lie. Those of a place form a ring with its anchor, whose number lies beyond theirs.

    A place without an order keeps its ring only in a state that keeps beliefs.
    """

    face_up: int = WIDE
    place: Ints = growing_row(U8, BY_CARD)
    owner: Ints = growing_row(I8, BY_CARD)  # the seat in whose zone it lies, or last lay
    above: Ints = growing_row(U8, _RINGS)  # above an anchor is the bottom card
    below: Ints = growing_row(U8, _RINGS)
    cards: Ints = row(WIDE, MOST_PLACES)  # last, so that a deal need copy only those in use


@struct
class Undrawn(Struct):
    """The cards of a shuffled place that have no order yet. See shuffling.py."""

    place: int
    left: int
    is_lined_up: bool  # in `cards`, which is put off until the first is drawn
    shuffled: int = WIDE
    stream: Stream
    cards: Ints = growing_row(U8, _CARDS_BY_CARD)


@struct
class KitPosition(Position):
    step: int  # 0 in `setup`, and then the number of the turn
    actor: int  # whose turn it is; `turn` is the seat that is asked
    chosen_next: int  # whose turn is next, if the game has said so
    first: int  # who had the first turn
    playing: int  # the set of seats that are not out
    winners: int  # a set, once the hand is over
    gone_out: int
    dropped_out: int
    moved: int  # as a person would count: several cards at once are one
    moved_along: int  # the rest of those
    last_target: int  # of a card, since the last question of this step; or NOWHERE
    questions: int  # that had several options
    questions_before: int  # this step
    finish: Ints = row(I8, MOST_PLAYERS)  # 0 while playing; else lower is better
    # These five are of the match; see following.py.
    deal_moved: int  # so many seats to the left; see seating.py
    target: int
    lasting_shuffle: Stream  # of the zones that last. So under other rules, too, the second shoe has the same order
    totals: Ints = row(I64, MOST_PLAYERS)  # of the earlier hands; see scoring.py
    chances: Ints = row(I32, MOST_PLAYERS)  # of winning it, as guessed before this hand, if that is the aim
    score_parts: Ints = row(I32, MOST_PLAYERS)  # what each score has beyond its whole points
    numbers: Ints = row(I32, MOST_SLOTS)
    layout: CardLayout
    undrawn: Row[Undrawn] = row(Undrawn, 2)  # of the stock, and of the other place that was last shuffled


@struct
class OpenQuestion(Struct):
    kind: int
    verb: int  # a word
    or_else: int  # the word that stands for NO_CARD, if that is an option
    ways: int  # how many of the state's are on offer
    options: int = WIDEST


@struct
class GivenAnswer(Struct):
    seat: int = I8  # type: ignore[assignment]
    kind: int = I8  # type: ignore[assignment]
    option: int = I16  # type: ignore[assignment]
    together: int = I16  # type: ignore[assignment]  # of a way's first card: how many answers the way takes
    is_secret: bool
    seers: int = I16  # type: ignore[assignment]
    lost_by: int = I16  # type: ignore[assignment]  # the seats for which the chosen card has since been mixed
    verb: int = I32  # type: ignore[assignment]


@struct
class Schedule(Struct):
    """As in a `MatchPlan`."""

    has_begun: bool
    in_sittings: bool
    most_hands: int
    spacing: int


@struct
class KitTables(RuleTables):
    vocabulary: int
    sign: int  # a score times this is higher where it is better
    aim: int
    has_score: bool
    units_a_point: int  # see scoring.py
    is_in_matches: bool  # as the rules say
    shows_totals: bool  # to a learnt player and an agent
    highest_action: int  # among the numbers that an agent can choose
    has_lasting_cards: bool
    has_lasting_numbers: bool
    has_choices: bool
    has_copies: bool
    suits: int
    option: Ints = row(I64, MOST_OPTIONS)
    up_to: Ints = growing_row(WIDE, BY_CARD)  # the numbers below each
    team: Ints = row(I16, MOST_PLAYERS)  # as a set
    round_the_table: Ints = row(U8, 2 * MOST_PLAYERS)  # a number modulo the players, without a branch to mispredict

    all_cards: int = WIDE
    faces: int
    face: Ints = growing_row(I16, BY_CARD)  # as events name it
    face_number: Ints = growing_row(I16, BY_CARD)  # from 0, with no gaps
    alone: Ints = growing_row(WIDE, BY_CARD)  # the set of just this card
    copies: Ints = growing_row(WIDE, BY_CARD)  # itself included
    rank: Ints = growing_row(I32, BY_CARD)
    suit: Ints = growing_row(I32, BY_CARD)
    name: Ints = growing_row(I32, BY_CARD)
    of_suit: Ints = row(WIDE, NO_SUIT + 1)
    named_words: int  # only so many of the first words can be the name of a card
    named: Ints = growing_row(WIDE, Growing(plus=MOST_WORDS))
    lowest_rank: int
    ranks: int  # how many of `from_rank` are filled
    from_rank: Ints = growing_row(WIDE, BY_CARD)  # the cards of `lowest_rank` plus so much, or higher
    attribute: Grid = row(growing_row(I32, BY_CARD), MOST_ATTRIBUTES)

    places: int
    hand: Ints = row(I8, MOST_PLAYERS)  # the place whose cards count as a seat's
    place_owner: Ints = row(I8, MOST_PLACES)
    place_seers: Ints = row(I16, MOST_PLACES)
    is_ordered: Ints = row(I8, MOST_PLACES)
    place_lasts: Ints = row(I8, MOST_PLACES)  # the match
    places_shown: int
    place_from: Grid = row(I8, MOST_PLAYERS, MOST_PLACES)  # the places in use, in the order that a seat observes
    zone_start: Ints = row(I8, MOST_PLACES)  # in that order: where the places of the same zone and owner begin

    slots: int
    slot_owner: Ints = row(I8, MOST_SLOTS)
    slot_seers: Ints = row(I16, MOST_SLOTS)
    is_plain: Ints = row(I8, MOST_SLOTS)  # whether it takes any number
    lasts: Ints = row(I8, MOST_SLOTS)  # the match
    holds_words: Ints = row(I8, MOST_SLOTS)
    lowest_value: Ints = row(I32, MOST_SLOTS)
    values: Ints = row(WIDE, MOST_SLOTS)  # what a hidden number can be, less its `lowest_value`
    slots_shown: int
    slot_from: Grid = row(I16, MOST_PLAYERS, MOST_SLOTS)
    words: int  # how many can be asked or answered
    all_words: int

    tallies: int
    tally_slot: Ints = row(I16, MOST_TALLIES)
    is_per_seat: Ints = row(I8, MOST_TALLIES)
    layout_bytes: int  # those that are in use
    fresh: CardLayout  # all cards in the stock, before it is shuffled


@struct
class Owners(Struct):
    """What one seat knows of who last held each card. Cards that were mixed with each other form a *heap*."""

    blurred: int = WIDE  # the cards of which it cannot tell that by where they lie
    traced: int = WIDE  # those of which it can tell it by their face
    traced_to: Ints = growing_row(I8, BY_CARD)
    heap: Ints = growing_row(I8, BY_CARD)  # of a blurred card
    counts: Grid = row(I16, MOST_HEAPS, MOST_PLAYERS + 1)  # by heap, and by owner from NOBODY: its untraced cards


@struct
class Mix(Struct):
    """A card has become one of a `pool` that a seat cannot tell apart. NO_CARD marks the end of a shuffle."""

    pool: int = WIDE
    card: int = I16  # type: ignore[assignment]
    was_known: bool
    answers_before: int = I16  # type: ignore[assignment]


@struct
class Step(Struct):
    """All that is needed to run a step again."""

    start: KitPosition
    numbers: Ints = row(I32, MOST_SLOTS)  # that it came to
    first_mix: int
    end_of_mixes: int
    answered: int
    answers: Row[GivenAnswer] = growing_row(GivenAnswer, _BY_ANSWER)


@struct
class Trail(Struct):
    """What a seat that imagines hands keeps of the past. See reviewing.py."""

    wanted: int  # guesses. 0 in a game whose course no hidden number can change
    probes: int  # how often a step is run again, to see if it is a clue
    guessed: int
    is_lost: bool  # in some step, no guess fitted
    guesses: Grid = row(I32, MOST_GUESSES, MOST_SLOTS)  # of the hidden numbers as this step began
    owners: Owners  # likewise
    clues: int
    steps: Row[Step] = row(Step, MOST_CLUES + 1)  # the clues, oldest first, and then this step
    mixed: int  # since the oldest of those began
    mixed_before: int  # this step
    mixes: Row[Mix] = growing_row(Mix, Growing(times=6))


@struct
class HeardAnswers(Struct):
    """The first public answers of a hand and its last. Cards are left out, since the zones tell of those."""

    count: int
    first: Row[GivenAnswer] = row(GivenAnswer, FIRST_HEARD)
    last: Row[GivenAnswer] = row(GivenAnswer, LAST_HEARD)  # a ring


@struct
class Beliefs(Struct):
    """By seat, but for the answers."""

    known: Ints = row(WIDE, MOST_PLAYERS)  # the cards of which it knows where they lie
    may_hold: Grid = row(WIDE, MOST_PLAYERS, MOST_PLACES)  # what the other cards of a place could be
    has_heaps: bool  # whether any seat's `owners` say something
    owners: Row[Owners] = row(Owners, MOST_PLAYERS)
    heard: HeardAnswers


@struct
class Attempt(Struct):
    """How a hand is to be imagined."""

    seat: int
    ending: int  # how the true step has stopped: PAUSED or PASSED
    guess: int  # which of the trail's gives the hidden numbers
    is_loose: bool  # they may be any that their `among` allows
    heeds_clues: bool  # until they prove too hard to fit
    runs: int  # of clues, for this hand


class _Watched(State):
    """The methods of a `KitState` of any size."""

    narrating: bool
    is_straight: bool
    way: int
    imaginers: int
    trails: Ints

    def start_narrating(self) -> None:
        super().start_narrating()
        self.narrating = True

    def play_straight(self) -> None:
        self.way = NOTED if self.tracking else STRAIGHT
        self.is_straight = not self.tracking

    def _own_trails(self) -> dict[int, Trail]:
        trails: dict[int, Trail] = vars(self).setdefault("_trails", {})  # this keeps them alive
        return trails

    def keep_trail(self, seat: int, trail: Trail) -> None:
        """Call it before the deal."""
        self._own_trails()[seat] = trail
        self.trails[seat] = ctypes.addressof(trail)
        self.imaginers |= 1 << seat

    def copy(self) -> Self:
        copied = super().copy()
        for seat, trail in self._own_trails().items():
            copied.keep_trail(seat, trail.copy())
        return copied

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), {"trails": self._own_trails()}

    def __setstate__(self, stored: dict[str, dict[int, Trail]]) -> None:
        for seat, trail in stored["trails"].items():
            self.keep_trail(seat, trail)


@struct
class KitState(_Watched):
    position: KitPosition
    rules: KitTables = link(KitTables)
    seats: Row[Seat] = link(SEATS_ROW)
    beliefs: Beliefs = link(Beliefs)
    effects: Functions = link(Functions)  # PLAY is the game's code
    events: EventLog = link(EventLog)
    tracking: bool
    narrating: bool
    is_watched: bool  # either of these, unless the step is being run again
    is_straight: bool  # whether `way` is STRAIGHT. A long job is compiled again with its flags as constants
    way: int
    halt: int
    question: OpenQuestion
    asked: int  # how many answers this step has taken
    answered: int  # how many are kept
    last_turn: int  # after which the hand is left as it is
    at_random: int  # the set of seats whose choices are drawn on the spot, from `streams`
    streams: Row[Stream] = row(Stream, MOST_PLAYERS)
    attempt: Attempt  # of an imagined hand
    stream: Stream  # likewise
    rollout_key: int  # if that is to be played out after its last answer
    foresees: bool  # then only up to the next choice
    shown: int = WIDE  # the cards that have been shown since that answer, and NO_CARD once chance has had a say
    laps: int  # of the game's loops, and over cards; it only measures their cost
    imaginers: int  # the set of seats that keep a trail
    trails: Ints = row(I64, MOST_PLAYERS)  # their addresses. A trail is large, and few seats need one
    stands_for: Ints = growing_row(U8, _CARDS_BY_CARD)  # by true card: the one that an imagined hand has instead
    stood_for: Ints = growing_row(U8, _CARDS_BY_CARD)  # the same, as the step began
    shuffled_as: Grid = row(growing_row(U8, _CARDS_BY_CARD), MOST_SHUFFLES)  # and after each of its shuffles
    shuffles: int  # so far
    misplaces: bool  # an imagined step began without a card where its seat knew it to be
    schedule: Schedule
    start: KitPosition  # as this step began
    answers: Row[GivenAnswer] = growing_row(GivenAnswer, _BY_ANSWER)
    ways: Ints = row(WIDE, MOST_WAYS)  # last, so that they need be neither cleared nor copied


STATES: dict[int, type[KitState]] = {bits: resized(KitState, bits) for bits in SIZES}
_trail_at = at_address_to_suit(Trail)
_clear_all_but_the_ways = clearer_up_to("ways")


@kernel
def trail_of(state: KitState, seat: int) -> Trail:
    return _trail_at(state, state.trails[seat])


@kernel
def as_blank(unfilled: KitState) -> KitState:
    _clear_all_but_the_ways(unfilled)
    return unfilled
