"""How a journal's choices would move the weights: a policy gradient, with a critic and a bonus for mixing.

The *actor* is the player's network, in floats. The *critic* is a second one, which guesses from a position what the
seat will get. A choice's *advantage* is how much better things went after it than the critic had guessed.
"""

import math
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.features import MOST_OPTIONS
from simcards.sim.native.jit import entry, kernel
from simcards.sim.native.lanes import F32, Lanes, dot, load, plus, store, times, where_positive
from simcards.sim.native.structs import F64, I32, U8, Grid, Ints, Row, Struct, row, struct
from simcards.strategies.learning.journal import Journal, JournalEntry
from simcards.strategies.learning.network import MOST_ROWS, UNITS, UNKNOWN_ROW, Network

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
        return np.ctypeslib.as_array(self.is_touched)[: 1 + rows]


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
    log_chance: Row[float] = row(F64, MOST_OPTIONS)
    chance: Row[float] = row(F64, MOST_OPTIONS)


@kernel
def _with_rows(sums: Lanes, weights: Weights, part: int, journal: Journal, start: int) -> Lanes:
    """`start` is a place in `key_starts`."""
    for index in range(journal.key_starts[start], journal.key_starts[start + 1]):
        sums = plus(sums, load(weights.rows[journal.written_keys[index]][part]))
    return sums


@kernel
def _add(weights: Ints, change: Lanes) -> None:
    store(weights, plus(load(weights), change))


@kernel
def _add_to_rows(change: Lanes, gradient: Weights, part: int, journal: Journal, start: int) -> None:
    for index in range(journal.key_starts[start], journal.key_starts[start + 1]):
        _add(gradient.rows[journal.written_keys[index]][part], change)


@kernel
def _pass_back(weights: Weights, gradient: Weights, part: int, sums: Lanes, slope: float) -> Lanes:
    """From the slope of an output to that of the sums behind it."""
    _add(gradient.outputs[part], times(where_positive(sums, sums), slope))
    return where_positive(sums, times(load(weights.outputs[part]), slope))


@kernel
def _find_chances(weights: Weights, journal: Journal, choice: JournalEntry, options: _Options) -> None:
    of_position = _with_rows(load(weights.rows[UNKNOWN_ROW][ACTOR]), weights, ACTOR, journal, choice.first_start)
    best = -math.inf
    for option in range(choice.options):
        sums = _with_rows(of_position, weights, ACTOR, journal, choice.first_start + 1 + option)
        store(options.sums[option], sums)
        options.log_chance[option] = _LOG_2 * dot(where_positive(sums, sums), load(weights.outputs[ACTOR]))
        best = max(best, options.log_chance[option])
    total = 0.0
    for option in range(choice.options):
        options.chance[option] = math.exp(options.log_chance[option] - best)
        total += options.chance[option]
    log_total = best + math.log(total)
    for option in range(choice.options):
        options.chance[option] /= total
        options.log_chance[option] -= log_total


@kernel
def _entropy(options: _Options, recently: _Options, count: int, pull: float) -> float:
    """Relative to the recent chances. It leaves the terms of its sum in `log_chance`."""
    entropy = 0.0
    for option in range(count):
        if pull:
            options.log_chance[option] -= pull * recently.log_chance[option]
        entropy -= options.chance[option] * options.log_chance[option]
    return entropy


@kernel
def _train_actor(
    weights: Weights,
    gradient: Weights,
    journal: Journal,
    choice: JournalEntry,
    options: _Options,
    aims: tuple[float, float, float],
) -> None:
    """It climbs `advantage * log(chance of the chosen) + mixing * entropy`."""
    advantage, mixing, entropy = aims
    of_position = load(weights.rows[UNKNOWN_ROW][ACTOR])
    for option in range(choice.options):
        chance = options.chance[option]
        slope = advantage * ((option == choice.chosen) - chance)
        slope -= mixing * chance * (options.log_chance[option] + entropy)
        if abs(slope) > _NEGLIGIBLE:
            change = _pass_back(weights, gradient, ACTOR, load(options.sums[option]), _LOG_2 * slope)
            _add_to_rows(change, gradient, ACTOR, journal, choice.first_start + 1 + option)
            of_position = plus(of_position, change)
    _add_to_rows(of_position, gradient, ACTOR, journal, choice.first_start)


@kernel
def _turn_keys_into_rows(journal: Journal, network: Network, gradient: Weights, findings: JournalSummary) -> None:
    findings.new_keys_used = 0
    gradient.is_touched[0] = True
    for index in range(journal.keys_written):
        key = journal.written_keys[index]
        journal.written_keys[index] = network.row_of_key[key]
        gradient.is_touched[1 + network.row_of_key[key]] = True
        if network.row_of_key[key] == UNKNOWN_ROW and findings.new_keys_used < MOST_NEW_KEYS:
            findings.new_keys[findings.new_keys_used] = key
            findings.new_keys_used += 1


@entry
def add_gradient(
    networks: tuple[Network, Weights, Weights, Weights],
    journal: Journal,
    first_hand: int,
    ends: tuple[NDArray[np.float64], NDArray[np.int32]],
    aims: Aims,
    findings: JournalSummary,
) -> None:
    """It uses up the journal, and adds to the last of the `networks`.

    `ends` are the rewards and the cards left, by hand and seat. It goes through the choices from the last to the first.
    """
    network, weights, recent, gradient = networks
    _turn_keys_into_rows(journal, network, gradient, findings)
    worth_next, held_next = ends[0].copy(), ends[1].copy()  # at each seat's next choice
    options, recently = _Options(), _Options()
    findings.squared_advantages = 0.0
    for index in range(journal.entries_used - 1, -1, -1):
        choice = journal.entries[index]
        hand, seat = choice.hand_number - first_hand, choice.chooser
        sums = _with_rows(load(weights.rows[UNKNOWN_ROW][CRITIC]), weights, CRITIC, journal, choice.first_start)
        guess = dot(where_positive(sums, sums), load(weights.outputs[CRITIC]))
        guess += aims.per_point * choice.points_so_far
        shed = choice.cards_held - held_next[hand, seat]
        advantage = aims.per_card_shed * shed + aims.patience * worth_next[hand, seat] - guess
        worth_next[hand, seat] = guess + aims.farsight * advantage
        held_next[hand, seat] = choice.cards_held
        findings.squared_advantages += advantage * advantage
        change = _pass_back(weights, gradient, CRITIC, sums, advantage)
        _add_to_rows(change, gradient, CRITIC, journal, choice.first_start)
        _find_chances(weights, journal, choice, options)
        if aims.pull:
            _find_chances(recent, journal, choice, recently)
        entropy = _entropy(options, recently, choice.options, aims.pull)
        _train_actor(weights, gradient, journal, choice, options, (advantage, aims.mixing, entropy))
