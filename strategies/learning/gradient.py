"""How a journal's choices would move the weights: a policy gradient, with a critic and a bonus for mixing.

The *actor* is the player's network, whose sums the journal holds. The *critic* is a second one, which guesses from a
position what the seat will get. A choice's *advantage* is how much better things went after it than that guess.
"""

import math
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.features import MOST_OPTIONS
from simcards.sim.native.bits import rarely
from simcards.sim.native.jit import entry, kernel
from simcards.sim.native.lanes import F32, Lanes, dot, load, plus, store, times, where_positive
from simcards.sim.native.simd import copy_as_floats
from simcards.sim.native.structs import F64, I32, U8, Grid, Ints, Row, Struct, row, struct, unfilled_maker
from simcards.strategies.learning.journal import Journal, JournalEntry
from simcards.strategies.learning.network import MOST_ROWS, ROW_SCALE, UNITS, UNKNOWN_ROW, Network

ACTOR, CRITIC = range(2)
MOST_NEW_KEYS = 4096
_LOG_2 = math.log(2)
_NEGLIGIBLE = 1e-5  # a slope that is not worth the time


@struct
class Weights(Struct):
    """Or their gradient. Those in use lie together at its start."""

    outputs: Grid = row(F32, 2, UNITS)  # by ACTOR and CRITIC
    rows: Row[Grid] = row(F32, MOST_ROWS, 2, UNITS)
    is_touched: Ints = row(U8, 1 + MOST_ROWS)  # of a gradient, in the order of `in_use`

    def in_use(self, rows: int) -> NDArray[np.float32]:
        """By the outputs and then each row, by network, and by unit."""
        return np.frombuffer(memoryview(cast(Any, self)), np.float32, (1 + rows) * 2 * UNITS).reshape(-1, 2, UNITS)

    def touched(self, rows: int) -> NDArray[np.uint8]:
        return np.frombuffer(cast(Any, self.is_touched), np.uint8, 1 + rows)


@struct
class Aims(Struct):
    """What a training is after, besides the rewards at the end of a hand."""

    mixing: float  # the worth of entropy
    per_card_shed: float
    patience: float  # what a reward still counts, one choice earlier
    per_point: float  # what each adds to the reward. The critic need not learn that
    farsight: float  # how much of the next choice's advantage counts for this one: the lambda of GAE
    pull: float  # how far the mixing is towards the recent networks, and not towards equal chances


@struct
class JournalSummary(Struct):
    """What else a pass over a journal finds."""

    squared_advantages: float
    new_keys_used: int
    new_keys: Ints = row(I32, MOST_NEW_KEYS)  # those without a row, with repeats


@struct
class _Options(Struct):
    sums: Grid = row(F32, MOST_OPTIONS, UNITS)
    score: Row[float] = row(F64, MOST_OPTIONS)  # the logarithm of its chance, but for a term that all options share
    odds: Row[float] = row(F64, MOST_OPTIONS)


_unfilled_options = unfilled_maker(_Options)


class _Pass(NamedTuple):
    """What a pass over a journal reads, and then what it writes."""

    journal: Journal
    network: Network
    weights: Weights
    gradient: Weights
    findings: JournalSummary


@kernel
def _with_rows(sums: Lanes, weights: Weights, part: int, at: _Pass, start: int) -> Lanes:
    """`start` is a place in `key_starts`."""
    journal = at.journal
    for index in range(journal.key_starts[start], journal.key_starts[start + 1]):
        sums = plus(sums, load(weights.rows[at.network.row_of_key[journal.written_keys[index]]][part]))
    return sums


@kernel
def _sums_of_position(weights: Weights, part: int, at: _Pass, choice: JournalEntry) -> Lanes:
    return _with_rows(load(weights.rows[UNKNOWN_ROW][part]), weights, part, at, choice.first_start)


@kernel
def _add(weights: Ints, change: Lanes) -> None:
    store(weights, plus(load(weights), change))


@kernel
def _touch(at: _Pass, index: int) -> Grid:
    """The gradient's row for one of the journal's keys."""
    key, findings = at.journal.written_keys[index], at.findings
    its_row = at.network.row_of_key[key]
    at.gradient.is_touched[1 + its_row] = True
    if rarely(its_row == UNKNOWN_ROW) and findings.new_keys_used < MOST_NEW_KEYS:
        findings.new_keys[findings.new_keys_used] = key
        findings.new_keys_used += 1
    return at.gradient.rows[its_row]


@kernel
def _add_to_option(at: _Pass, start: int, change: Lanes) -> None:
    for index in range(at.journal.key_starts[start], at.journal.key_starts[start + 1]):
        _add(_touch(at, index)[ACTOR], change)


@kernel
def _add_to_position(at: _Pass, start: int, of_actor: Lanes, of_critic: Lanes) -> None:
    for index in range(at.journal.key_starts[start], at.journal.key_starts[start + 1]):
        both = _touch(at, index)
        _add(both[ACTOR], of_actor)
        _add(both[CRITIC], of_critic)


@kernel
def _output(weights: Weights, part: int, sums: Lanes) -> float:
    output: float = dot(where_positive(sums, sums), load(weights.outputs[part]))
    return output


@kernel
def _pass_back(at: _Pass, part: int, sums: Lanes, slope: float) -> Lanes:
    """From the slope of an output to that of the sums behind it."""
    _add(at.gradient.outputs[part], times(where_positive(sums, sums), slope))
    return where_positive(sums, times(load(at.weights.outputs[part]), slope))


@kernel
def _recall_options(at: _Pass, choice: JournalEntry, options: _Options) -> float:
    """Returns the total of their odds."""
    best = -math.inf
    for option in range(choice.options):
        copy_as_floats(options.sums[option], at.journal.option_sums[choice.first_start + 1 + option])
        sums = times(load(options.sums[option]), 1 / ROW_SCALE)
        store(options.sums[option], sums)
        options.score[option] = _LOG_2 * _output(at.weights, ACTOR, sums)
        best = max(best, options.score[option])
    total = 0.0
    for option in range(choice.options):
        options.odds[option] = math.exp(options.score[option] - best)
        total += options.odds[option]
    return total


@kernel
def _take_off_recent_scores(recent: Weights, at: _Pass, choice: JournalEntry, options: _Options, pull: float) -> None:
    """So the entropy becomes relative to the recent chances."""
    of_position = _sums_of_position(recent, ACTOR, at, choice)
    for option in range(choice.options):
        sums = _with_rows(of_position, recent, ACTOR, at, choice.first_start + 1 + option)
        options.score[option] -= pull * _LOG_2 * _output(recent, ACTOR, sums)


@kernel
def _train_options(at: _Pass, choice: JournalEntry, options: _Options, aims: tuple[float, float, float]) -> Lanes:
    """It climbs `advantage * log(chance of the chosen) + mixing * entropy`. Returns the change for the position."""
    advantage, mixing, chance_per_odds = aims
    mean_score = 0.0
    for option in range(choice.options):
        mean_score += chance_per_odds * options.odds[option] * options.score[option]
    of_position = load(at.weights.rows[UNKNOWN_ROW][ACTOR])
    for option in range(choice.options):
        chance = chance_per_odds * options.odds[option]
        slope = advantage * ((option == choice.chosen) - chance)
        slope -= mixing * chance * (options.score[option] - mean_score)
        if abs(slope) > _NEGLIGIBLE:
            change = _pass_back(at, ACTOR, load(options.sums[option]), _LOG_2 * slope)
            _add_to_option(at, choice.first_start + 1 + option, change)
            of_position = plus(of_position, change)
    return of_position


@entry
def add_gradient(
    networks: tuple[Network, Weights, Weights, Weights],
    journal: Journal,
    first_hand: int,
    ends: tuple[NDArray[np.float64], NDArray[np.int32]],
    aims: Aims,
    findings: JournalSummary,
) -> None:
    """It adds to the last of the `networks`. The first has written the journal.

    `ends` are the rewards and the cards left, by hand and seat. It goes through the choices from the last to the first.
    """
    network, weights, recent, gradient = networks
    at = _Pass(journal, network, weights, gradient, findings)
    gradient.is_touched[0] = True
    worth_next, held_next = ends[0].copy(), ends[1].copy()  # at each seat's next choice
    options = _unfilled_options()
    findings.new_keys_used = 0
    findings.squared_advantages = 0.0
    for index in range(journal.entries_used - 1, -1, -1):
        choice = journal.entries[index]
        hand, seat = choice.hand_number - first_hand, choice.chooser
        sums = _sums_of_position(weights, CRITIC, at, choice)
        guess = _output(weights, CRITIC, sums) + aims.per_point * choice.points_so_far
        shed = choice.cards_held - held_next[hand, seat]
        advantage = aims.per_card_shed * shed + aims.patience * worth_next[hand, seat] - guess
        worth_next[hand, seat] = guess + aims.farsight * advantage
        held_next[hand, seat] = choice.cards_held
        findings.squared_advantages += advantage * advantage
        total_odds = _recall_options(at, choice, options)
        if aims.pull:
            _take_off_recent_scores(recent, at, choice, options, aims.pull)
        of_actor = _train_options(at, choice, options, (advantage, aims.mixing, 1 / total_odds))
        _add_to_position(at, choice.first_start, of_actor, _pass_back(at, CRITIC, sums, advantage))
