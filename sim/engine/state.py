"""What every game's state is made of.

A `State` holds one position and links to the rest:

    position   where the cards are and whose turn it is; small, free of pointers, and copied as a value
    rules      the rules as tables; read-only, and shared by all hands under those rules
    seats      who plays each seat; left out where people make the moves
    beliefs    what a perfect memory would know; kept only if somebody asks (`tracking`)
    effects    the user's own code: card effects in Eights, and the game itself in the kit
    events     what has happened; only a state that `events.narrated` made has this link
"""

from typing import Any, ClassVar

from simcards.sim.cards.faces import MAX_DECK, face_of, is_joker, rank_of, suit_of
from simcards.sim.engine.columns import CAPPED, PLAYING
from simcards.sim.engine.steering import GivenCards, Steering
from simcards.sim.native.bits import each, either, has, lowest, only, rarely, several
from simcards.sim.native.calls import FAILED, Functions, call_address
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream, derive
from simcards.sim.native.structs import F64, I8, I64, Ints, ReadOnly, Row, Struct, clear, copy, row, struct

MAX_SEATS = 24
MAX_PARAMETERS = 32
MEMORY_SLOTS = 64
NOBODY = UNKNOWN = -1
START_OF_TURN = 0  # the first phase of every game
MOVE_BITS = 7  # a move's low bits are its place in the set of legal moves; any others are its argument

# cards/faces.py loads no Numba, so its helpers become kernels here.
for _helper in (rank_of, suit_of, face_of, is_joker):
    kernel(_helper)


@struct
class Position(Struct):
    number_in_run: int  # of the hand
    match_number: int  # the same, unless hands follow each other
    hand_number: int  # in its match
    in_matches: bool  # whether they do
    turn: int  # the seat that must move
    phase: int  # what it is asked for
    legal: int  # the set of its moves
    outcome: int
    winner: int
    turns: int  # begun so far
    choices: int  # turns that began with two or more moves
    leader: int  # see lead.py
    smallest: int  # who would lead if the turn ended now
    fewest: int  # the size of the smallest hand, or UNKNOWN
    lead_changes: int
    knocked_out: int  # the set of seats that cannot lead, although they hold no cards
    only_winner: bool  # nothing else will be read, so what decides no move may go uncounted. A new hand keeps it
    shuffle: Stream  # orders the stock
    luck: Stream  # decides all other chance
    size: Ints = row(I64, MAX_SEATS)  # cards in each hand
    steering: Steering  # of the shuffles. A new hand keeps it


@struct
class RuleTables(ReadOnly):
    players: int
    everyone: int  # all seats as a set. LLVM leaves a loop over a set alone, where it would unroll a short range
    max_turns: int
    deck_size: int
    deck: Ints = row(I8, MAX_DECK)
    given: GivenCards

    def fill_common(self, players: int, max_turns: int, deck: list[int]) -> None:
        self.players = players
        self.everyone = (1 << players) - 1
        self.max_turns = max_turns
        self.deck_size = len(deck)
        for place, face in enumerate(deck):
            self.deck[place] = face


@struct
class Seat(Struct):
    """Whoever plays one seat."""

    address: int  # of its strategy's code
    is_random: bool  # whether that is `random`, for which a machine may draw by itself
    policy_is_random: bool  # the same, of `rollout_policy`
    stream: Stream
    plan: Ints = row(I64, 4)  # what is left to do of a choice that takes several moves
    parameters: Row[float] = row(F64, MAX_PARAMETERS)
    memory: Row[float] = row(F64, MEMORY_SLOTS)
    # For `search`. Its seat has the `parameters` and the `network` of the strategy that plays out its deals.
    rollouts: int
    caution: float  # the standard errors by which an option must lead, to be taken in place of the policy's
    rollout_policy: int  # that strategy's address. It is set for every seat that imagines hands
    # The addresses of what a learnt player needs.
    network: int
    foresees: bool  # whether it imagines what its options do at once
    journal: int  # 0 unless its choices are written down
    # Where code of ours sits in a strategy's place: the addresses of that strategy, and of what our code needs.
    wrapped: int
    wrapper_notes: int
    padding: Ints = row(I8, 136)  # to 1,024 bytes, so that finding a seat takes a shift and no multiplication

    @property
    def imagines(self) -> bool:
        return bool(self.rollout_policy or self.foresees)

    def use_as_policy(self) -> None:
        """The strategy that has just taken this seat is to play out its imagined hands."""
        self.rollout_policy = self.address
        self.policy_is_random = self.is_random

    def hand_over(self, address: int) -> None:
        """To the code at this address, which keeps the settings of whoever has just taken the seat."""
        self.address = address
        self.is_random = False


SEATS_ROW = row(Seat, MAX_SEATS)


@struct
class Seating(Struct):
    """Seats for the stack."""

    seats: Row[Seat] = SEATS_ROW


class State(Struct):
    """Each game lays these fields out in a subclass, with its own position, rule tables and beliefs."""

    position: Position
    rules: RuleTables
    seats: Row[Seat]
    beliefs: Struct
    effects: Functions
    events: Any
    tracking: bool
    onlooker: ClassVar[Any] = None  # a function that Python calls with the state wherever a move could be stopped

    def start_tracking(self) -> None:
        """Keep beliefs, and let the strategies keep memories. Call it before the deal."""
        self.tracking = True
        self.allocate("beliefs")

    def start_narrating(self) -> None:
        self.allocate("events")

    def play_straight(self) -> None:
        """Nobody will look at its hands before they are over, so the machine may ask the strategies itself."""


@kernel
def hand_key(seed: int, hand: int) -> int:
    """All chance in a hand comes from this key, so it depends on its seed and number alone."""
    return derive(derive(0, seed), hand)


@kernel
def seed_position(position: Position, key: int) -> None:
    position.shuffle.counter = derive(key, 0)
    position.luck.counter = derive(key, 1)


@kernel
def seed_seats(state: State, key: int) -> None:
    for seat in each(state.rules.everyone):
        state.seats[seat].stream.counter = derive(key, 2 + seat)
        clear(state.seats[seat].plan)


@kernel
def reset_position(position: Position, key: int) -> None:
    seed_position(position, key)
    position.turn = 0
    position.phase = START_OF_TURN
    position.outcome = PLAYING
    position.winner = position.leader = position.smallest = NOBODY
    position.fewest = UNKNOWN
    position.turns = position.choices = position.lead_changes = position.knocked_out = 0
    clear(position.size)


@kernel
def forget_all(state: State) -> None:
    for seat in each(state.rules.everyone):
        clear(state.seats[seat].memory)


@outlined
def seat_policy(trial: State, seating: Seating, model: Seat) -> None:
    """Give each seat of an imagined hand the policy of `model`, with the settings that it has for that."""
    trial.seats = seating.seats
    for seat in each(trial.rules.everyone):
        trial.seats[seat].address = model.rollout_policy
        trial.seats[seat].network = model.network
        trial.seats[seat].wrapped = model.wrapped
        trial.seats[seat].wrapper_notes = model.wrapper_notes
        copy(trial.seats[seat].parameters, model.parameters)


@kernel
def key_of_lone_hand(state: State, seed: int, hand: int) -> int:
    state.position.match_number = hand
    return hand_key(seed, hand)


@kernel
def begin_hand(state: State, seed: int, hand: int) -> None:
    """One that follows no other."""
    begin_with_key(state, key_of_lone_hand(state, seed, hand), hand)


@kernel
def begin_with_key(state: State, key: int, hand: int) -> None:
    """Make the position and the seats forget the last hand."""
    reset_position(state.position, key)
    state.position.number_in_run = hand
    seed_seats(state, key)
    if state.tracking:
        forget_all(state)


@kernel
def mover(state: State) -> Seat:
    """Whoever must move."""
    return state.seats[state.position.turn]


@kernel
def ask_the_wrapped(state: State, its_wrapped: int, its_notes: int) -> int:
    """The move of the strategy in whose place our code sits. That may wrap another, with these two addresses."""
    seat = mover(state)
    wrapped, notes = seat.wrapped, seat.wrapper_notes
    seat.wrapped, seat.wrapper_notes = its_wrapped, its_notes
    move = call_address(wrapped, state)
    seat.wrapped, seat.wrapper_notes = wrapped, notes
    return move


@kernel
def is_legal(legal: int, move: int) -> bool:
    return move != FAILED and has(legal, move & (only(MOVE_BITS) - 1))


@kernel
def left_of(state: State, seat: int) -> int:
    return seat + 1 if seat + 1 < state.rules.players else 0


@kernel
def first_from(seats: int, seat: int) -> int:
    """The first of `seats` that is `seat` or lies to its left."""
    onward = seats >> seat << seat
    return lowest(either(onward, onward, seats))


@kernel
def opponents(state: State, seat: int) -> int:
    return state.rules.everyone ^ only(seat)


@kernel
def share_of(state: State, cards: int, seat: int) -> int:
    """How many a seat gets if so many cards are all dealt."""
    players = state.rules.players
    return (cards + players - 1 - seat) // players


@kernel
def cards_held(state: State, seat: int) -> int:
    return state.position.size[seat]


@kernel
def count_turn(position: Position) -> None:
    position.turns += 1
    position.choices += several(position.legal)


@kernel
def finish(position: Position, outcome: int, winner: int) -> None:
    position.outcome = outcome
    position.winner = winner
    position.legal = 0


@kernel
def ends_capped(state: State) -> bool:
    """End the hand if it has had its last turn."""
    if rarely(state.position.turns >= state.rules.max_turns):
        finish(state.position, CAPPED, NOBODY)
        return True
    return False
