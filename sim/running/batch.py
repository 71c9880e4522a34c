"""Playing many hands in compiled code."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import MATCH, MATCH_CHANCE, MATCH_COLUMNS, OUTCOMES, SITTING, WIN
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.state import START_OF_TURN, State
from simcards.sim.native.jit import compile_for, entry, named
from simcards.sim.rules.own_effects import EffectRaised
from simcards.sim.running import special_kernels
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.loop import FAILED, GOING_ON, OVER, for_each_machine, hand_loop
from simcards.sim.support.errors import SimcardsError

Block = NDArray[np.int32]
Numbers = NDArray[np.int64]
BATCH = 25_000  # hands of `random`: a small fraction of a second
GROUPS = 256  # see totals.py
NEVER_STOP = np.zeros(1, np.int64)  # as the flag that calls a task off
_IDLE = -1


def split(numbers: range, size: int) -> Iterator[range]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


@dataclass(frozen=True)
class Pieces:
    """Some hands, cut up for the workers. Hands that follow each other are cut only where a sitting ends."""

    numbers: range
    starts: range  # the first may lie before the numbers

    @classmethod
    def of(cls, lineup: Lineup, numbers: range, size: int) -> "Pieces":
        unit = SITTING if lineup.rules.in_matches and numbers else 1
        return cls(numbers, range(numbers.start - numbers.start % unit, numbers.stop, unit * max(1, size // unit)))

    @classmethod
    def of_batches(cls, lineup: Lineup, numbers: range, size: int) -> "Pieces":
        """Larger, if a player needs more tables at once. All hands of a sitting are at one table."""
        tables = max(player.fewest_tables for player in lineup.players)
        return cls.of(lineup, numbers, max(size, tables * (SITTING if lineup.rules.in_matches else 1)))

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[range]:
        for start in self.starts:
            yield range(max(start, self.numbers.start), min(start + self.starts.step, self.numbers.stop))


@dataclass(frozen=True)
class Rows:
    """The results of some hands, one column to a line."""

    numbers: Numbers
    hands: Numbers  # [column, hand]
    seats: Block  # [column, hand, seat]
    in_matches: bool = False  # as in their `Rules`
    has_guesses: bool = False  # whether the last seat column is MATCH_CHANCE, which no folder holds

    @classmethod
    def under(cls, rules: Rules, numbers: Numbers, hands: Numbers, seats: Block) -> "Rows":
        in_matches = len(hands) > len(rules.game.hand_columns)
        return cls(numbers, hands, seats, in_matches, MATCH_CHANCE in rules.seat_columns)

    @property
    def stored_seats(self) -> Block:
        return self.seats[:-1] if self.has_guesses else self.seats

    @property
    def groups(self) -> Numbers:
        """That of each hand. See totals.py."""
        return (self.hands[MATCH] if self.in_matches else self.numbers) & (GROUPS - 1)

    @classmethod
    def joined(cls, pieces: list["Rows"]) -> "Rows":
        if len(pieces) == 1:
            return pieces[0]
        return replace(
            pieces[0],
            numbers=np.concatenate([piece.numbers for piece in pieces]),
            hands=np.concatenate([piece.hands for piece in pieces], axis=1),
            seats=np.concatenate([piece.seats for piece in pieces], axis=1),
        )

    def before(self, hand: int) -> "Rows":
        """Of consecutive rows, those whose number is below `hand`."""
        count = hand - int(self.numbers[0])
        if count >= len(self.numbers):
            return self
        first = self.taken(slice(count))
        return replace(first, hands=first.hands.copy(), seats=first.seats.copy())

    def taken(self, places: slice | NDArray[Any]) -> "Rows":
        return replace(self, numbers=self.numbers[places], hands=self.hands[:, places], seats=self.seats[:, places])

    def differing_from(self, other: "Rows") -> Numbers:
        """The numbers of the hands that went otherwise in `other`, which has the same ones."""
        differs = (self.hands != other.hands).any(axis=0) | (self.stored_seats != other.stored_seats).any(axis=(0, 2))
        return np.extract(differs, self.numbers)


@for_each_machine
def _batch_kernel(game: GameType) -> Callable[[State, State, int, Numbers, Numbers, Block, Numbers], tuple[int, int]]:
    def is_in_mid_turn(state: State, notes: None) -> bool:
        return state.position.phase != START_OF_TURN  # within a turn, one branch foretells the next

    loop = hand_loop(game, is_in_mid_turn)
    take_turns = not game.engine.succession  # or else a hand may need the last one in its state

    def play_batch(
        state: State, other: State, seed: int, numbers: Numbers, hands: Numbers, seats: Block, stop: Numbers
    ) -> tuple[int, int]:
        """Returns how many hands it finished; or the index of the one that failed, and the seat that did.

        Two hands take turns to move. Each move waits on the last of its own hand, and the other fills that time.
        """
        rows, only_winner = HandRecord(), state.position.only_winner
        index = other_index = _IDLE
        started = 0
        while True:
            status = loop.advance(state, None)
            if status == GOING_ON:
                continue
            if status == FAILED:
                return index, state.position.turn
            if status == OVER:
                if index != _IDLE:
                    loop.record(state, rows)
                    if only_winner:
                        loop.tally(state, rows, numbers[index] & (GROUPS - 1), hands, seats)
                    else:
                        loop.write(state, rows, index, hands, seats)
                index = _IDLE
                if started < len(numbers) and not stop[0]:
                    index = started
                    started += 1
                    loop.begin(state, seed, numbers[index])
                elif other_index == _IDLE:
                    return started, 0
            if take_turns:
                state, other = other, state
                index, other_index = other_index, index

    return entry(named(play_batch, game.machine_name))


def compile_kernel(game: GameType) -> None:
    state, numbers = game.engine.state(), np.empty(0, np.int64)
    hands, seats = np.empty((0, 0), np.int64), np.empty((0, 0, 0), np.int32)
    compile_for(_batch_kernel(game), state, state, 0, numbers, hands, seats, NEVER_STOP)


class Stopped(Exception):
    """The batch was called off."""


def empty_rows(lineup: Lineup, numbers: range | Numbers, in_matches: bool = False) -> Rows:
    """With `in_matches` they have the columns of a match, whatever the rules say."""
    if isinstance(numbers, range):
        numbers = np.arange(numbers.start, numbers.stop, numbers.step, dtype=np.int64)
    rules = lineup.rules
    in_matches |= rules.in_matches
    hands = np.empty((len(rules.game.hand_columns) + in_matches * len(MATCH_COLUMNS), len(numbers)), np.int64)
    seats = np.empty((len(rules.seat_columns), len(numbers), rules.players), np.int32)
    return Rows.under(rules, numbers, hands, seats)


def may_lack_beliefs(lineup: Lineup, state: State) -> bool:
    """Of a hand that failed. Only beliefs can tell whether a seat knows the face-down cards that a game offers it."""
    return lineup.game.is_own and not state.tracking


def with_earlier_hands(lineup: Lineup, numbers: range | Numbers) -> tuple[Numbers, slice | Numbers]:
    """All that must be played in a row for the hands with these numbers, and where those lie among them."""
    wanted = np.arange(numbers.start, numbers.stop, numbers.step) if isinstance(numbers, range) else np.asarray(numbers)
    if not lineup.rules.in_matches or not len(wanted):
        return wanted, slice(None)
    if isinstance(numbers, range) and numbers.step == 1:
        return np.arange(numbers.start - numbers.start % SITTING, numbers.stop), slice(numbers.start % SITTING, None)
    last_of_sitting = {hand // SITTING: hand for hand in sorted(wanted.tolist())}
    needed = np.concatenate([np.arange(sitting * SITTING, last + 1) for sitting, last in last_of_sitting.items()])
    return needed, np.searchsorted(needed, wanted)


def play_with(state: State, rows: Rows, lineup: Lineup, stop: Numbers) -> tuple[int, int]:
    """How many of the hands are finished, and the seat that failed if not all are."""
    job = (lineup.seed, rows.numbers, rows.hands, rows.seats, stop)
    play_batch = _batch_kernel(lineup.game)
    if state.position.in_matches == lineup.rules.in_matches:  # as a special kernel takes for granted
        play_batch = special_kernels.best_kernel(play_batch, (state, state, *job), lineup, state, len(rows.numbers))
    return play_batch(state, state if lineup.game.engine.succession else state.copy(), *job)


def _play_into(rows: Rows, lineup: Lineup, stop: Numbers, only_winner: bool = False) -> tuple[int, int]:
    def play_anew(tracking: bool) -> tuple[State, int, int]:
        state = lineup.new_state(tracking)
        state.position.only_winner = only_winner
        state.play_straight()
        return state, *play_with(state, rows, lineup, stop)

    state, finished, seat = play_anew(tracking=False)
    if finished < len(rows.numbers) and not stop[0] and may_lack_beliefs(lineup, state):
        rows.hands[:], rows.seats[:] = 0, 0  # a tally adds to them
        state, finished, seat = play_anew(tracking=True)
    return finished, seat


def fails(lineup: Lineup, hand: int) -> bool:
    """Whether a strategy or an effect fails in this hand."""
    needed, _ = with_earlier_hands(lineup, range(hand, hand + 1))
    try:
        finished, _ = _play_into(empty_rows(lineup, needed), lineup, NEVER_STOP)
    except EffectRaised:
        return True
    return finished < len(needed)


def _failure_of_effect(lineup: Lineup, numbers: Numbers) -> SimcardsError:
    hand = next((int(hand) for hand in numbers if fails(lineup, int(hand))), None)
    failure = None if hand is None else lineup.effect_failure(hand)
    return failure or SimcardsError(
        f"An effect raised an error in hand {numbers[0] if hand is None else hand} or soon after, which did not happen "
        "again in Python. Check that it remembers nothing, and calculates with whole numbers of up to 64 bits."
    )


@contextlib.contextmanager
def explaining_effects(lineup: Lineup, numbers: Numbers) -> Iterator[None]:
    """Around compiled code that plays these hands."""
    try:
        yield
    except EffectRaised:
        raise _failure_of_effect(lineup, numbers) from None


def _filled(rows: Rows, lineup: Lineup, stop: Numbers, only_winner: bool) -> Rows:
    with explaining_effects(lineup, rows.numbers):
        finished, seat = _play_into(rows, lineup, stop, only_winner)
    if stop[0]:
        raise Stopped
    if finished < len(rows.numbers):
        raise lineup.failure(seat, int(rows.numbers[finished]))
    return rows


def play(lineup: Lineup, numbers: range | Numbers, stop: Numbers = NEVER_STOP) -> Rows:
    """Play the hands with these numbers. Setting `stop[0]` from another thread calls it off."""
    needed, wanted = with_earlier_hands(lineup, numbers)
    for player in lineup.players:
        if its_rows := player.play_batch(lineup, needed, stop):
            return cast(Rows, its_rows).taken(wanted)
    return _filled(empty_rows(lineup, needed), lineup, stop, only_winner=False).taken(wanted)


def tally(lineup: Lineup, numbers: range, stop: Numbers) -> tuple[Numbers, Numbers, Block]:
    """By group: the hands with each outcome, their turns, and each seat's wins. It writes no rows."""
    counts = np.zeros((len(OUTCOMES) + 1, GROUPS), np.int64)
    wins = np.zeros((1, GROUPS, lineup.rules.players), np.int32)
    _filled(Rows(np.arange(numbers.start, numbers.stop, dtype=np.int64), counts, wins), lineup, stop, only_winner=True)
    return counts[:-1].T, counts[-1], wins[WIN]
