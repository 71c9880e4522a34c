"""How the options of one choice stand after some imagined deals, and which of them stay in the race.

The *usual* option is the one that the policy would take. It is left only for a clear gain. A policy that picks at
random has none, and then the best option is simply the one that got most.
"""

import math

from simcards.sim.native.bits import each, excluding, lowest, size_of
from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import Struct, struct
from simcards.strategies.search.rollouts import ByOption

NO_USUAL = -1
_CLEAR = 1.0  # standard errors, by which an option must trail to be dropped, or lead to replace the usual one


@struct
class Standings(Struct):
    usual: int
    deals: int
    largest_gain: float  # or loss, on one deal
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
def _margin(standings: Standings, option: int) -> float:
    total, squares = standings.gains.of[option], standings.squares.of[option]
    return _CLEAR * error_of_sum(total, squares, standings.deals, standings.largest_gain)


@kernel
def _rivals(standings: Standings, options: int) -> int:
    return options if standings.usual == NO_USUAL else excluding(options, standings.usual)


@kernel
def _worst(standings: Standings, options: int) -> int:
    gains, lots = standings.gains.of, standings.lots.of
    worst = lowest(options)
    for option in each(options):
        if gains[option] + lots[option] < gains[worst] + lots[worst]:
            worst = option
    return worst


@kernel
def still_hopeful(standings: Standings, options: int) -> int:
    """Without those that clearly trail the best. The usual option must be among them, and it stays."""
    to_beat = 0.0
    for option in each(options):
        to_beat = max(to_beat, standings.gains.of[option])
    for option in each(_rivals(standings, options)):
        if standings.gains.of[option] < to_beat - _margin(standings, option):
            options = excluding(options, option)
    return options


@kernel
def better_half(standings: Standings, options: int) -> int:
    """The usual option stays, unless its last rival is clearly better."""
    for _ in range(size_of(options) // 2):
        loser = _worst(standings, _rivals(standings, options))
        is_last_rival = standings.usual != NO_USUAL and size_of(options) == 2
        if is_last_rival and standings.gains.of[loser] > _margin(standings, loser):
            loser = standings.usual
        options = excluding(options, loser)
    return options
