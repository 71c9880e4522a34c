"""Playing each of some options out on one imagined deal."""

from collections.abc import Callable

from simcards.sim.engine.features import MOST_OPTIONS
from simcards.sim.engine.game import GameType
from simcards.sim.engine.sampler import Sampler
from simcards.sim.engine.state import State
from simcards.sim.native.bits import each
from simcards.sim.native.jit import kernel, named, outlined
from simcards.sim.native.streams import Stream, next_word
from simcards.sim.native.structs import F64, Row, Struct, row, struct

_MOST_REDEALS = 20  # for one deal on which the game holds up


@struct
class ByOption(Struct):
    of: Row[float] = row(F64, MOST_OPTIONS)


Hands = tuple[State, State, State]  # the true one, the world and the trial
TryDeal = Callable[[Hands, int, Stream, ByOption], bool]


def sampler_of(game: GameType) -> Sampler[State]:
    sampler = game.engine.sampler
    assert sampler  # a game with choices has one
    return sampler


def deal_trier(game: GameType, owner: str) -> TryDeal:
    """A kernel that fills in what each option gets on one deal, with the same luck. False if no deal was found."""
    imagine, roll_out = sampler_of(game).imagine, sampler_of(game).roll_out

    def play_each_out(hands: Hands, options: int, key: int, rewards: ByOption) -> bool:
        """False if the game broke, as it may in a hand that could not truly arise."""
        state, world, trial = hands
        for option in each(options):
            has_held, reward = roll_out(state, world, trial, option, key)
            if not has_held:
                return False
            rewards.of[option] = reward
        return True

    def try_deal(hands: Hands, options: int, stream: Stream, rewards: ByOption) -> bool:
        state, world = hands[:2]
        for _ in range(_MOST_REDEALS):
            if not imagine(state, world, stream):
                break
            if play_each_out(hands, options, next_word(stream), rewards):
                return True
        return False

    kernel(named(play_each_out, owner))
    return outlined(named(try_deal, owner))
