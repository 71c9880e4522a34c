"""The events of many hands, logged by compiled code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.events import NAMES_A_SUIT, EventLog, Kind, empty_log, parts_of
from simcards.sim.engine.game import GameType
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.state import MAX_SEATS, NOBODY, State
from simcards.sim.native.bits import has
from simcards.sim.native.jit import entry, kernel, named
from simcards.sim.native.structs import I64, Ints, Struct, clear, row, struct
from simcards.sim.running.batch import (
    NEVER_STOP,
    Block,
    Numbers,
    Rows,
    Stopped,
    empty_rows,
    explaining_effects,
    with_earlier_hands,
)
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.loop import FAILED, OVER, PAUSED, for_each_machine, hand_loop
from simcards.sim.support.masks import as_mask

# The lines of an event batch's `entries`. INDEX is the hand's place among the batch's rows.
INDEX, STEP, TURN, SEAT, KIND, CARD, OTHER, CARDS = range(8)
FIRST, SECOND, THIRD = range(8, 11)  # the numbers of a `Detail`, in a game that has those
GAINS = (Kind.DEAL, Kind.DRAW, Kind.PICK_UP)
LOSSES = (Kind.PLAY, Kind.SHED, Kind.GIVE_UP, Kind.PASS_CARD, Kind.DISCARD)
_GAINS, _LOSSES, _NAMES_A_SUIT = as_mask(GAINS), as_mask(LOSSES), as_mask(NAMES_A_SUIT)
_HANDS_A_PIECE, _WORK_OF_A_PIECE = 5000, 100_000  # both in hands of `random` at Eights
_USUAL_EVENTS = 200  # in a hand of Eights
_LETTERS_AN_EVENT = 8
_Letters = NDArray[np.uint8]


@dataclass(frozen=True)
class EventBatch:
    rows: Rows
    entries: NDArray[np.int32]  # [line, event]
    sayings: Sequence[bytes] = ()  # the THIRD number of a SAY is its place here

    def taken(self, places: slice | Numbers) -> "EventBatch":
        """The hands in these places."""
        kept = np.arange(len(self.rows.numbers))[places]
        if np.array_equal(kept, np.arange(len(self.rows.numbers))):
            return self
        starts = np.searchsorted(self.entries[INDEX], np.arange(len(self.rows.numbers) + 1))
        entries = self.entries[:, np.concatenate([np.arange(starts[place], starts[place + 1]) for place in kept])]
        entries[INDEX] = np.repeat(np.arange(len(kept)), np.diff(starts)[kept])
        return EventBatch(self.rows.taken(places), entries, self.sayings)


def hands_a_piece(lineup: Lineup) -> int:
    """So many hands' events take some tens of MB, and their play a moment."""
    hands_of_eights = min(_HANDS_A_PIECE, _WORK_OF_A_PIECE / lineup.cost)
    return max(1, int(hands_of_eights / lineup.game.pace))


@struct
class _Cursor(Struct):
    index: int  # of the hand that is being played
    is_dealt: bool  # whether that has begun
    used: int  # events written on this page
    lettered: int
    step: int  # events written of this hand
    size: Ints = row(I64, MAX_SEATS)  # the hands as the events have left them


@kernel
def _write_down(log: EventLog, cursor: _Cursor, entries: Block, letters: _Letters) -> bool:
    """Empty the log into `entries` and `letters`. False if it does not fit."""
    if cursor.used + log.count > entries.shape[1] or cursor.lettered + log.lettered > len(letters):
        return False
    for place in range(log.lettered):
        letters[cursor.lettered + place] = log.letters[place]
    cursor.lettered += log.lettered
    for place in range(log.count):
        event, at = log.entries[place], cursor.used + place
        cards = NOBODY
        if event.seat != NOBODY:
            cards = cursor.size[event.seat] + has(_GAINS, event.kind) - has(_LOSSES, event.kind)
            cursor.size[event.seat] = cards
        if event.kind == Kind.PASS_CARD:
            cursor.size[event.other] += 1
        entries[INDEX, at] = cursor.index
        entries[STEP, at] = cursor.step + place
        entries[TURN, at] = event.turn
        entries[SEAT, at] = event.seat
        entries[KIND, at] = event.kind
        entries[CARD, at] = event.number if has(_NAMES_A_SUIT, event.kind) else event.card
        entries[OTHER, at] = event.other
        entries[CARDS, at] = cards
        if len(entries) > THIRD:
            _, entries[FIRST, at], entries[SECOND, at], entries[THIRD, at] = parts_of(event.number)
    cursor.used += log.count
    cursor.step += log.count
    empty_log(log)
    return True


@for_each_machine
def _logging_kernel(game: GameType) -> Callable[[State, _Cursor, int, Numbers, Numbers, Block, Block, _Letters], int]:
    def write_down(state: State, notes: tuple[_Cursor, Block, _Letters]) -> bool:
        return _write_down(state.events, *notes)

    loop = hand_loop(game, write_down)

    def log_hands(
        state: State,
        cursor: _Cursor,
        seed: int,
        numbers: Numbers,
        hands: Numbers,
        seats: Block,
        entries: Block,
        letters: _Letters,
    ) -> int:
        """Fill a page, from where the last ended, which may be in mid-hand. Returns why it stopped."""
        rows = HandRecord()
        cursor.used = cursor.lettered = 0
        while cursor.index < len(numbers):
            if not cursor.is_dealt:
                cursor.is_dealt = True
                cursor.step = 0
                clear(cursor.size)
                empty_log(state.events)
                loop.begin(state, seed, numbers[cursor.index])
            status: int = loop.watch_and_play_on(state, (cursor, entries, letters))
            if status != OVER:
                return status
            loop.finish(state, rows, cursor.index, hands, seats)
            cursor.index += 1
            cursor.is_dealt = False
        return OVER

    return entry(named(log_hands, game.machine_name))


def _take_sayings(entries: NDArray[np.int32], letters: _Letters, sayings: dict[bytes, int]) -> None:
    """Put the place of each text among `sayings` for its length."""
    is_said = entries[KIND] == Kind.SAY
    if is_said.any():
        ends = np.cumsum(entries[THIRD, is_said]).tolist()
        spelt = letters[: ends[-1]].tobytes()
        entries[THIRD, is_said] = [
            sayings.setdefault(spelt[start:end], len(sayings)) for start, end in pairwise([0, *ends])
        ]


def log_hands(lineup: Lineup, numbers: range | Numbers, stop: Numbers = NEVER_STOP, tells: bool = True) -> EventBatch:
    """With `tells`, they have what the game says."""
    state = lineup.new_state(events=True, compiled_events=True)
    if tells:
        lineup.game.link_for_telling(state)
    needed, wanted = with_earlier_hands(lineup, numbers)
    rows = empty_rows(lineup, needed)
    cursor, run = _Cursor(), _logging_kernel(lineup.game)
    room = len(needed) * _USUAL_EVENTS * lineup.game.pace
    has_details = bool(lineup.game.engine.notation(lineup.rules).detail_columns)
    pages, reason = [], PAUSED
    sayings: dict[bytes, int] = {}
    while reason == PAUSED:  # the page was full
        if stop[0]:
            raise Stopped
        entries = np.empty((1 + (THIRD if has_details else CARDS), room), np.int32)
        letters = np.empty(room * _LETTERS_AN_EVENT * has_details, np.uint8)
        with explaining_effects(lineup, rows.numbers):
            reason = run(state, cursor, lineup.seed, rows.numbers, rows.hands, rows.seats, entries, letters)
        pages.append(entries[:, : cursor.used])
        _take_sayings(pages[-1], letters, sayings)
        room *= 2
    if reason == FAILED:
        raise lineup.failure(state.position.turn, int(rows.numbers[cursor.index]))
    return EventBatch(rows, np.concatenate(pages, axis=1), list(sayings)).taken(wanted)
