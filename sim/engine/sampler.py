"""`Sampler`: how a game lets a seat imagine the hidden cards, and play an option out on them.

The *world* is a hand that the seat to move cannot tell from the true one. A *trial* is a copy of the world in which
one option is played out, by a strategy that is called the *policy*.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from simcards.sim.engine.state import State
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import Struct, share_read_only

GameState = TypeVar("GameState", bound=State)
FOLLOW_PLAN = -1  # as a move: the seat has noted what to do, and its strategy is to be asked again


@dataclass(frozen=True, kw_only=True)
class Sampler(Generic[GameState]):
    """Its functions are kernels, but for `prepare`. Their states are the true hand, the world and the trial."""

    prepare: Callable[[GameState, int], None]  # before the deal, for each seat that will imagine
    turn_number: Callable[[GameState], int]  # of the turn in which the open choice lies

    options: Callable[[GameState], int]  # the set to choose from. In most games that is the legal moves
    option_of: Callable[[GameState, int], int]  # the one that a strategy has begun with this move
    first_move: Callable[[GameState, int], int]  # of an option, or FOLLOW_PLAN

    begin: Callable[[GameState, GameState], bool]  # once for a choice. False if no world can be imagined
    imagine: Callable[[GameState, GameState, Stream], bool]  # deals the world anew. False if none was found
    effort: Callable[[GameState], int]  # what finding this world has cost, in rollouts

    # With the same key, every trial has the same luck.
    begin_trial: Callable[[GameState, GameState, GameState, int], None]
    # From an option and a key: whether the game held up, and what the seat got, in points or parts of WHOLE_WIN.
    roll_out: Callable[[GameState, GameState, GameState, int, int], tuple[bool, int]]
    at_stake: Callable[[GameState], int]  # in the same unit: what two options can surely differ by

    heeds_the_aim: bool  # or else what a seat gets is always its share of the win
    policy_cost: float = 1.0  # how many times as long a rollout takes under a policy as by chance


@kernel
def blank_hand(state: GameState, blank: GameState, beliefs: Struct) -> GameState:
    """Make a blank state fit to be a world or a trial. The caller's stack provides it, and its `beliefs`."""
    share_read_only(blank, state)
    blank.beliefs = beliefs
    blank.tracking = True
    return blank
