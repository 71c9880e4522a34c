"""Playing hands by a chart, and playing each again with every other option at each of its choices.

A hand is played again from its deal, with the same cards and the same luck. That shows a player nothing that he may
not see, since the chart goes only by its keys.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcards.analyses.stats.estimates import Floats
from simcards.sim.engine.charting import MOST_OPTIONS
from simcards.sim.engine.game import GameType
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.state import State, begin_with_key, mover
from simcards.sim.native.bits import each, has, only, several
from simcards.sim.native.calls import FAILED
from simcards.sim.native.jit import entry, kernel, named, outlined
from simcards.sim.native.streams import Stream, below, derive, fraction
from simcards.sim.native.structs import I16, I64, Grid, Ints, Row, Struct, at_address, copy, row, struct
from simcards.sim.running import special_kernels
from simcards.sim.running.batch import Block, Numbers, Stopped, empty_rows, may_lack_beliefs
from simcards.sim.running.lineup import Lineup, next_key_of
from simcards.sim.running.loop import OVER, for_each_machine, hand_loop
from simcards.sim.running.rewards import merits_of
from simcards.sim.support.errors import SimcardsError, option
from simcards.strategies.charts.keys import MOST_KEYS
from simcards.strategies.charts.player import (
    COVERED,
    MOST_CELLS,
    NO_PLACE,
    ChartPlayer,
    Situation,
    Slot,
    ask_inside,
    chart_at,
    failure_of,
    first_on_offer,
    looking,
    place_of,
    slot_of,
    unfilled_situation,
)
from simcards.strategies.compiler import Built, built_from

# A *case* is a cell with the options that are on offer, and the set of the places of those that are tried.
TRIED, OFFERED, VERB, VALUES, OPTIONS = 0, 1, 2, 3, 3 + MOST_KEYS  # where those lie in its row
HALVES = 2  # `learnt` plays odd and even hands with separate networks
_MOST_CASES, _SLOTS = 4 * MOST_CELLS, 1 << 15
_MOST_CHOICES = 200  # of a hand. Later ones are not tried
_BLOCK = 8000  # hands
_FIRST_TIME = -1
_CHANCE = 1000  # among the keys under that of a hand


@struct
class Choice(Struct):
    case: int
    taken: int  # the place of that option
    tried: int


@struct
class Trial(Struct):
    chart: int  # its address
    side: int  # that follows it
    only_watches: bool  # what the player inside takes
    at_random: float  # the share of choices that are made so, to come to cells that the chart would avoid
    key: int
    made: int  # choices so far
    last_at_random: int
    changed: int  # the choice that goes otherwise this time, or _FIRST_TIME
    instead: int
    choices: Row[Choice] = row(Choice, _MOST_CHOICES)
    cases: int
    marks: Ints = row(I64, _SLOTS)
    case_at: Ints = row(I16, _SLOTS)
    rows: Grid = row(I64, _MOST_CASES, OPTIONS + MOST_OPTIONS)
    hands: int  # dealt so far
    played: int  # in this block, and likewise the next two
    recorded: int
    uses: int


_trial_at = at_address(Trial)


def too_many_cells() -> SimcardsError:
    return SimcardsError(
        f"The chart would have more than {MOST_CELLS:,} cells. Give {option('by')} fewer things, or round them."
    )


@kernel
def _case_of(trial: Trial, situation: Situation, tried: int) -> int:
    offer, mark = situation.offer, derive(situation.mark, tried)
    for place in range(offer.count):
        mark = 31 * mark + offer.options[place]
    mark = derive(mark, offer.count) | 1
    at = mark >> 1 & _SLOTS - 1
    while trial.marks[at] and trial.marks[at] != mark:
        at = at + 1 & _SLOTS - 1
    if trial.marks[at] or trial.cases == _MOST_CASES:
        return trial.case_at[at]
    trial.marks[at], trial.case_at[at], case = mark, trial.cases, trial.rows[trial.cases]
    case[TRIED], case[OFFERED], case[VERB] = tried, offer.count, offer.verb
    for key in range(chart_at(trial.chart).keys):
        case[VALUES + key] = situation.values[key]
    for place in range(offer.count):
        case[OPTIONS + place] = offer.options[place]
    trial.cases += 1
    return trial.cases - 1


@kernel
def _in_doubt(slot: Slot, situation: Situation) -> int:
    """The places of those options."""
    places = only(situation.offer.count) - 1
    for index in range(slot.beaten_count):
        place = place_of(situation.offer, slot.beaten[index])
        places &= ~only(place) if place != NO_PLACE else -1
    return places


@kernel
def _note(trial: Trial, situation: Situation, taken: int, tried: int) -> None:
    if trial.made <= _MOST_CHOICES:
        choice = trial.choices[trial.made - 1]
        choice.taken, choice.tried = taken, tried if several(tried) else 0
        choice.case = _case_of(trial, situation, tried) if choice.tried else 0


@kernel
def _by_the_chart(trial: Trial, situation: Situation) -> int:
    """Where it says nothing, chance decides, so that it owes nothing to the player inside."""
    index, offer, chance = trial.made - 1, situation.offer, Stream()
    if index <= trial.changed:
        return trial.instead if index == trial.changed else trial.choices[index].taken
    slot = slot_of(chart_at(trial.chart), situation.mark)
    rank, is_first_time = first_on_offer(slot, offer), trial.changed == _FIRST_TIME
    chance.counter = derive(trial.key, _CHANCE + index)
    place = below(chance, offer.count) if rank == NO_PLACE else place_of(offer, slot.ranking[rank])
    if is_first_time and trial.at_random and fraction(chance) < trial.at_random:
        place, trial.last_at_random = below(chance, offer.count), index
    if is_first_time:
        is_settled = rank != NO_PLACE and has(slot.settled, rank)
        _note(trial, situation, place, 0 if is_settled else _in_doubt(slot, situation) | only(place))
    return place


@for_each_machine
def _trying(game: GameType) -> Built:
    eyes = looking(game)

    def try_options(state: State) -> int:
        trial, situation = _trial_at(mover(state).wrapper_notes), unfilled_situation()
        chart = chart_at(trial.chart)
        status, offer = eyes.look(state, chart, situation), situation.offer
        if status == FAILED:
            return FAILED
        if status != COVERED or (trial.only_watches and offer.count == 1):
            return ask_inside(state, chart)
        if offer.count == 1:
            return int(eyes.move_at(situation, 0))
        trial.made += 1
        if not trial.only_watches:
            return int(eyes.move_at(situation, _by_the_chart(trial, situation)))
        move, taken = ask_inside(state, chart), NO_PLACE
        for place in range(offer.count):
            taken = place if eyes.is_taken(state, move, situation, place) else taken
        _note(trial, situation, taken, only(offer.count) - 1)
        return int(move)

    return built_from(try_options, f"chart_trial.{game.machine_name}")


@kernel
def _copy_hand(into: State, state: State) -> None:
    copy(into.position, state.position)
    if state.tracking and state.position.in_matches:
        copy(into.beliefs, state.beliefs)


@for_each_machine
def _block_player(game: GameType) -> Callable[..., bool]:
    owner, deal, next_key = f"chart.{game.machine_name}", game.engine.machine.deal, next_key_of(game)

    def to_the_end(state: State, notes: None) -> bool:
        return True

    loop = hand_loop(game, to_the_end)

    def play(state: State, trial: Trial, changed: int, instead: int) -> bool:
        trial.made, trial.changed, trial.instead = 0, changed, instead
        trial.played += 1
        begin_with_key(state, trial.key, trial.hands)
        deal(state)
        return bool(loop.play_on(state, None) == OVER)

    def record(state: State, trial: Trial, by_hand: Numbers, by_seat: Block) -> int:
        loop.finish(state, HandRecord(), trial.recorded, by_hand, by_seat)
        trial.recorded += 1
        return trial.recorded - 1

    def play_block(
        states: tuple[State, State, State],
        trial: Trial,
        seed: int,
        most: int,
        uses: Numbers,
        hands: Numbers,
        seats: Block,
    ) -> bool:
        """Each use is a place in the sums, and the row that counts there. False if a hand failed."""
        state, before, after = states
        trial.played = trial.recorded = trial.uses = 0
        while trial.played < most and trial.uses < 2 * most:
            trial.key, trial.last_at_random = next_key(state, seed, trial.hands), 0
            _copy_hand(before, state)
            if not play(state, trial, _FIRST_TIME, 0):
                return False
            half, as_played = state.position.match_number % HALVES, NO_PLACE
            for index in range(min(trial.made, _MOST_CHOICES)):
                choice = trial.choices[index]
                if choice.tried and as_played == NO_PLACE and not trial.only_watches:
                    as_played = record(state, trial, hands, seats)
                    _copy_hand(after, state)
                for place in each(choice.tried):
                    its_row = int(place == choice.taken) if trial.only_watches else as_played
                    if not trial.only_watches and (place != choice.taken or index < trial.last_at_random):
                        _copy_hand(state, before)
                        if not play(state, trial, index, place):
                            return False
                        its_row = record(state, trial, hands, seats)
                    uses[0, trial.uses] = (HALVES * choice.case + half) * MOST_OPTIONS + place
                    uses[1, trial.uses] = its_row
                    trial.uses += 1
            if as_played != NO_PLACE:
                _copy_hand(state, after)
            trial.hands += 1
        return True

    for part in (play, record):
        outlined(named(part, owner))
    block_player: Any = entry(named(play_block, owner))
    return block_player  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Tried:
    """By case: its row. By case, half and option: how often it was tried, and what that came to in all."""

    cases: Numbers
    counts: Floats
    sums: Floats


def _try_at_one_table(lineup: Lineup, trial: Trial, hands: int, tracking: bool, stop: Numbers) -> list[Floats]:
    """Returns the counts and the sums, in one long row each."""
    state, kind = lineup.new_state(tracking), lineup.rules.state_kind
    state.play_straight()
    for seat in (state.seats[seat] for seat in range(trial.side, lineup.rules.players, lineup.rules.sides)):
        trial.chart, seat.wrapper_notes = seat.wrapper_notes, trial._address
        seat.address = _trying(lineup.game).address(kind)
    states, trial.hands = (state, state.copy(), state.copy()), 0
    room = 2 * _BLOCK + _MOST_CHOICES * MOST_OPTIONS + 1
    rows, uses = empty_rows(lineup, range(room)), np.empty((2, room), np.int64)
    totals = [np.zeros(0), np.zeros(0)]
    special_kernels.use_the_best_rules(lineup, state, hands)
    play_block = _block_player(lineup.game)
    while hands > 0:
        if stop[0]:
            raise Stopped
        if not play_block(states, trial, lineup.seed, min(hands, _BLOCK), uses, rows.hands, rows.seats):
            raise _HandFailed(state)
        hands -= trial.played
        places, used = uses[:, : trial.uses]
        worths = used  # where it only watches: whether the option was taken
        if not trial.only_watches:
            worths = merits_of(rows.taken(slice(trial.recorded)), lineup.rules)[used, trial.side]
        size = trial.cases * HALVES * MOST_OPTIONS
        added = np.bincount(places, minlength=size), np.bincount(places, worths, size)
        totals = [np.pad(total, (0, size - len(total))) + more for total, more in zip(totals, added, strict=True)]
    return totals


class _HandFailed(Exception):
    def __init__(self, state: State) -> None:
        self.state = state


def _try_all_round(lineup: Lineup, trial: Trial, hands: int, tracking: bool, stop: Numbers) -> Tried:
    sides, size = lineup.rules.sides, _MOST_CASES * HALVES * MOST_OPTIONS
    totals = np.zeros((2, size))
    for side in range(sides):
        trial.side = side
        added = np.array(_try_at_one_table(lineup.rotated(side), trial, -(-hands // sides), tracking, stop))
        totals[:, : added.shape[1]] += added
    if trial.cases == _MOST_CASES:
        raise too_many_cells()
    counts, sums = totals.reshape(2, _MOST_CASES, HALVES, MOST_OPTIONS)[:, : trial.cases].copy()
    return Tried(np.ctypeslib.as_array(trial.rows)[: trial.cases].copy(), counts, sums)


def try_options(only_watches: bool, at_random: float, lineup: Lineup, numbers: range, stop: Numbers) -> Tried:
    """The chart's player is in seat 0, and goes round the table. So many hands are played, with those played again."""
    player = lineup.players[0]
    assert isinstance(player, ChartPlayer)
    for tracking in (False, True):
        try:
            trial = Trial(only_watches=only_watches, at_random=at_random)
            return _try_all_round(lineup, trial, len(numbers), tracking, stop)
        except _HandFailed as failure:
            if cause := failure_of(player.keys, failure.state):
                raise SimcardsError(f"The chart cannot be made, since {cause}") from None
            if not may_lack_beliefs(lineup, failure.state):
                break
    raise SimcardsError(
        f"A hand failed while the chart was being made. `simcards check`, or `simcards run` with {player.label}, may "
        "name the line."
    )
