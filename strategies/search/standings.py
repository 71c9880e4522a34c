"""How the options of one choice stand after some imagined deals, and which of them stay in the race.

The *usual* option is the one that the policy would take. Others are dropped once they clearly trail, and it is left
only for a clear gain. A policy that picks at random has no usual option. Then each round drops the worse half.
"""

import math

from simcards.sim.native.bits import each, excluding, lowest, size_of
from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import Struct, struct
from simcards.strategies.search.rollouts import ByOption

NO_USUAL = -1
_TRAILING = 1.0  # standard errors, at which an option is dropped


@struct
class Standings(Struct):
    usual: int
    deals: int
    largest_gain: float  # or loss, that one deal is known to be able to bring
    gains: ByOption  # what each got, less what the usual one got on the same deals
    squares: ByOption
    lots: ByOption  # fractions that break ties, since rewards are whole numbers


@kernel
def error_of_sum(total: float, squares: float, deals: int, largest: float) -> float:
    """The standard error of summed gains. One more of the `largest` keeps a few lucky deals from looking sure."""
    spread = squares - total**2 / max(1, deals)
    return math.sqrt(max(0.0, spread) + largest**2)


@kernel
def add_deal(standings: Standings, options: int, rewards: ByOption) -> None:
    usual_reward = 0.0 if standings.usual == NO_USUAL else rewards.of[standings.usual]
    standings.deals += 1
    for option in each(options):
        gain = rewards.of[option] - usual_reward
        standings.gains.of[option] += gain
        standings.squares.of[option] += gain * gain
        standings.largest_gain = max(standings.largest_gain, abs(gain))


@kernel
def halvings_for(options: int) -> int:
    """How often so many must be halved until one is left."""
    halvings = 0
    while options > 1:
        options = (options + 1) // 2
        halvings += 1
    return halvings


@kernel
def _error(standings: Standings, option: int) -> float:
    total, squares = standings.gains.of[option], standings.squares.of[option]
    return error_of_sum(total, squares, standings.deals, standings.largest_gain)


@kernel
def _worst(standings: Standings, options: int) -> int:
    gains, lots = standings.gains.of, standings.lots.of
    worst = lowest(options)
    for option in each(options):
        if gains[option] + lots[option] < gains[worst] + lots[worst]:
            worst = option
    return worst


@kernel
def better_half(standings: Standings, options: int) -> int:
    for _ in range(size_of(options) // 2):
        options = excluding(options, _worst(standings, options))
    return options


@kernel
def _leader(standings: Standings, options: int) -> int:
    """The usual option, unless another has got more."""
    leader = standings.usual
    for option in each(options):
        if standings.gains.of[option] > standings.gains.of[leader]:
            leader = option
    return leader


@kernel
def still_hopeful(standings: Standings, options: int) -> int:
    """The usual option, and those that do not clearly trail the leader."""
    to_beat = standings.gains.of[_leader(standings, options)]
    for option in each(excluding(options, standings.usual)):
        if standings.gains.of[option] < to_beat - _TRAILING * _error(standings, option):
            options = excluding(options, option)
    return options


@kernel
def clear_winner_or_usual(standings: Standings, options: int, caution: float) -> int:
    leader = _leader(standings, options)
    return leader if standings.gains.of[leader] > caution * _error(standings, leader) else standings.usual
