"""What the state of every game has in common.

Each game's `machine` module is a step machine over its own subclass of `Common`:

    new_state(rules)      the rules as tables
    deal(state)           start a hand
    apply(state, move)    make one of the moves in the mask `state.legal`, for seat `state.turn`
    record(state)         fill in the finished hand's rows
    AUTOMATIC             moves that need no strategy when no other is legal
"""

from simcards.sim.columns import CAPPED, CARDS_LEFT, PLACE, PLAYING, WHOLE_WIN, WIN, WON
from simcards.sim.native.bits import each, either, lowest, rarely, several
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import Stream, below, derive
from simcards.sim.native.structs import F64, I8, I64, Grid, Ints, Row, Struct, clear, copy_bytes, row, struct

MAX_SEATS = 24
MAX_PARAMETERS = 32
MEMORY_SLOTS = 64
MAX_COLUMNS = 12
NOBODY = UNKNOWN = -1


@struct
class Chair(Struct):
    """Whoever plays one seat."""

    address: int
    policy: int  # for a strategy that searches: the address of the one that plays out its deals
    stream: Stream
    plan: Ints = row(I64, 4)  # what is left to do of a choice that takes several moves
    parameters: Row[float] = row(F64, MAX_PARAMETERS)
    memory: Row[float] = row(F64, MEMORY_SLOTS)


@struct
class Common(Struct):
    """A subclass adds the position and then, last, a field `rules`: search copies from `turn` up to there."""

    chairs: Row[Chair] = row(Chair, MAX_SEATS)
    hand_row: Ints = row(I64, MAX_COLUMNS)
    seat_rows: Grid = row(I64, MAX_COLUMNS, MAX_SEATS)
    players: int
    max_turns: int
    tracking: bool  # whether any seat wants its own memory, or what a perfect one would know

    turn: int
    phase: int  # 0 at the start of a turn
    legal: int
    outcome: int
    winner: int
    turns: int
    choices: int
    leader: int
    smallest: int  # who would lead if the turn ended now
    fewest: int  # the size of the smallest hand, or UNKNOWN
    lead_changes: int
    slips: int  # flags for lapses, which a replay could not tell from the cards alone
    shuffle: Stream
    luck: Stream
    size: Ints = row(I64, MAX_SEATS)


@struct
class Stock(Struct):
    """Cards face down, shuffled only as they are drawn."""

    left: int
    fixed: int  # how many at the top are in a given order
    faces: Ints = row(I8, 1024)


@kernel
def everyone(state: Common) -> int:
    """All seats as a set. LLVM leaves a loop over a set alone, where it would unroll and vectorise a short range."""
    return (1 << state.players) - 1


@kernel
def is_legal(legal: int, move: int) -> bool:
    """A move's low six bits are its place in the mask; any others are its argument. A failure, -1, is never legal."""
    return legal >> (move & 63) & 1 == 1


@kernel
def reseed(state: Common, key: int) -> None:
    state.shuffle.position = derive(key, 0)
    state.luck.position = derive(key, 1)
    for seat in each(everyone(state)):
        state.chairs[seat].stream.position = derive(key, 2 + seat)
        clear(state.chairs[seat].plan)


@kernel
def begin_hand(state: Common, seed: int, hand: int) -> None:
    """Forget the last hand, so that this one depends on its seed and number alone."""
    reseed(state, derive(derive(0, seed), hand))
    state.outcome = PLAYING
    state.winner = state.leader = state.smallest = NOBODY
    state.fewest = UNKNOWN
    state.turn = state.phase = state.turns = state.choices = state.lead_changes = state.slips = 0
    clear(state.size)
    for seat in each(everyone(state) if state.tracking else 0):
        clear(state.chairs[seat].memory)


@kernel
def refill(stock: Stock, faces: Ints, count: int) -> None:
    copy_bytes(stock.faces, faces, 0, count)
    stock.left = count
    stock.fixed = 0


@kernel
def take_top(stock: Stock, shuffle: Stream) -> int:
    last = stock.left - 1
    stock.left = last
    if rarely(stock.fixed):
        stock.fixed -= 1
        return stock.faces[last]
    place = below(shuffle, last + 1)
    face = stock.faces[place]
    stock.faces[place] = stock.faces[last]
    return face


@kernel
def left_of(state: Common, seat: int) -> int:
    return seat + 1 if seat + 1 < state.players else 0


@kernel
def first_from(seats: int, seat: int) -> int:
    """The first of `seats` that is `seat` or lies to its left."""
    onward = seats >> seat << seat
    return lowest(either(onward, onward, seats))


@kernel
def opponents(state: Common, seat: int) -> int:
    return everyone(state) ^ 1 << seat


@kernel
def count_turn(state: Common) -> None:
    state.turns += 1
    state.choices += several(state.legal)


@kernel
def shrink(state: Common, seat: int, cards: int) -> None:
    """While hands only shrink, the smallest is known without looking at the others."""
    size = state.size[seat] - cards
    state.size[seat] = size
    state.smallest = either(size < state.fewest, seat, state.smallest)
    state.fewest = either(size < state.fewest, size, state.fewest)


@kernel
def grow(state: Common, seat: int, cards: int) -> None:
    size = state.size[seat]
    state.size[seat] = size + cards
    state.fewest = either((size == state.fewest) | (cards < 0), UNKNOWN, state.fewest)


@kernel
def follow_lead(state: Common) -> None:
    """Count a change of the player with the fewest cards. A tie keeps the leader; the first to lead is no change."""
    if state.fewest == UNKNOWN:
        # A seat rides in the low bits of its size, so that one minimum finds both.
        first = second = 1 << 30
        for seat in each(everyone(state)):
            mark = state.size[seat] << 4 | seat
            runner_up = either(mark < first, first, mark)
            first = either(mark < first, mark, first)
            second = either(runner_up < second, runner_up, second)
        state.fewest = first >> 4
        state.smallest = either(first >> 4 < second >> 4, first & 15, state.leader)
    state.lead_changes += (state.smallest != state.leader) & (state.leader != NOBODY)
    state.leader = state.smallest


@kernel
def finish(state: Common, outcome: int, winner: int) -> None:
    state.outcome = outcome
    state.winner = winner
    state.legal = 0


@kernel
def capped(state: Common) -> bool:
    """End the hand if it has had its last turn."""
    if rarely(state.turns >= state.max_turns):
        finish(state, CAPPED, NOBODY)
        return True
    return False


@kernel
def record_places(state: Common, column: int) -> None:
    """The winner comes first, the others by fewest in `column`; ties share the better place."""
    scores = state.seat_rows[column]
    for seat in each(everyone(state)):
        state.seat_rows[CARDS_LEFT][seat] = state.size[seat]
    for seat in each(everyone(state)):
        place = 1
        for other in each(everyone(state)):
            place += (other == state.winner) | (scores[other] < scores[seat])
        won = (state.outcome == WON) & (seat == state.winner)
        state.seat_rows[PLACE][seat] = 1 if won else place
        state.seat_rows[WIN][seat] = WHOLE_WIN * won
