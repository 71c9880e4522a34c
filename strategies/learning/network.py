"""The network that scores a learnt player's options, in whole numbers. Stored players rely on this arithmetic.

Each feature has a row of weights. The rows of the position and of one option are added up, what is below 0 is dropped,
and the rest is weighed into a score. The option is then drawn with a chance that doubles for each `DOUBLING` of it.
"""

from simcards.sim.engine.features import KEYS, MOST_OPTIONS, ChoiceFeatures
from simcards.sim.native.jit import kernel
from simcards.sim.native.lanes import Lanes, dot, load, plus, store, where_positive
from simcards.sim.native.streams import Stream, below
from simcards.sim.native.structs import I16, I64, U16, Grid, Ints, Struct, at_address, row, struct, unfilled_maker

UNITS = 64
MOST_ROWS = 2**16 - 1
UNKNOWN_ROW = 0  # that of a feature which it never met. It is all 0
ROW_SCALE, OUTPUT_SCALE = 512, 256  # a weight of 1, as a whole number
DOUBLING = ROW_SCALE * OUTPUT_SCALE
_STEPS = 32  # in one doubling
FINEST = 24  # doublings, the most by which the chances of two options can differ
_CHANCES = tuple(round(2 ** (FINEST - 1 - step / _STEPS)) for step in range(_STEPS))


@struct
class Network(Struct):
    row_weights: Grid = row(I16, MOST_ROWS, UNITS)
    output_weights: Ints = row(I16, UNITS)
    row_of_key: Ints = row(U16, KEYS)
    cutoff: int  # an option that is so many doublings behind the best is never taken
    foreseen: int  # as in `ChoiceFeatures`
    for_odd_hands: int  # the address of another network that plays those, or 0


@struct
class Scores(Struct):
    sums: Grid = row(I16, MOST_OPTIONS, UNITS)  # of each option's rows and the position's
    of_option: Ints = row(I64, MOST_OPTIONS)


network_at = at_address(Network)
unfilled_scores = unfilled_maker(Scores)


@kernel
def _with_rows(sums: Lanes, network: Network, choice: ChoiceFeatures, start: int, stop: int) -> Lanes:
    for index in range(start, stop):
        sums = plus(sums, load(network.row_weights[network.row_of_key[choice.keys[index]]]))
    return sums


@kernel
def score_options(network: Network, choice: ChoiceFeatures, scores: Scores) -> None:
    of_position = _with_rows(load(network.row_weights[UNKNOWN_ROW]), network, choice, 0, choice.starts[0])
    for option in range(choice.options):
        sums = _with_rows(of_position, network, choice, choice.starts[option], choice.starts[option + 1])
        store(scores.sums[option], sums)
        scores.of_option[option] = dot(where_positive(sums, sums), load(network.output_weights))


@kernel
def draw_option(scores: Scores, options: int, cutoff: int, stream: Stream) -> int:
    """It overwrites the scores."""
    best = scores.of_option[0]
    for option in range(options):
        best = max(best, scores.of_option[option])
    total = 0
    for option in range(options):
        steps_behind = (best - scores.of_option[option]) // (DOUBLING // _STEPS)
        if steps_behind < cutoff * _STEPS:
            total += _CHANCES[steps_behind % _STEPS] >> steps_behind // _STEPS
        scores.of_option[option] = total
    lot, drawn = below(stream, total), 0
    for option in range(options):
        drawn += scores.of_option[option] <= lot
    return drawn


@kernel
def network_for(hand: int, address: int) -> Network:
    other = network_at(address).for_odd_hands
    return network_at(other if other and hand % 2 else address)
