"""`search`: imagine the hidden cards, play each option out on them, and drop the weak options round by round."""

from collections.abc import Callable

from simcards.sim.engine.game import GameType
from simcards.sim.engine.sampler import FOLLOW_PLAN, blank_hand
from simcards.sim.engine.state import Seating, State, mover, seat_policy
from simcards.sim.native.bits import each, including, lowest, several, size_of
from simcards.sim.native.calls import FAILED, call_address
from simcards.sim.native.jit import kernel, named, outlined
from simcards.sim.native.streams import Stream, fraction, next_word, pick
from simcards.sim.native.structs import blank_like
from simcards.strategies.search.rollouts import ByOption, Hands, deal_trier, sampler_of
from simcards.strategies.search.standings import (
    NO_USUAL,
    Standings,
    add_deal,
    better_half,
    clear_winner_or_usual,
    halvings_for,
    still_hopeful,
)

_ROUNDS = 4  # where there is a usual option


def _option_racer(game: GameType, owner: str) -> Callable[[Hands, int, Standings, Stream], int]:
    try_deal, effort = deal_trier(game, owner), sampler_of(game).effort

    def race(hands: Hands, options: int, standings: Standings, stream: Stream) -> int:
        """Each round spends an equal part of the rollouts that are left."""
        state, world = hands[:2]
        budget, rewards, has_usual = mover(state).rollouts, ByOption(), standings.usual != NO_USUAL
        rounds_left = _ROUNDS if has_usual else halvings_for(size_of(options))
        while rounds_left and several(options):
            left = size_of(options)
            for_later = budget - max(left, budget // rounds_left)
            if has_usual:  # or else there is nothing to fall back on, so each round gets a deal even beyond the budget
                for_later = max(0, for_later)
            while budget - left >= for_later:
                budget -= left
                if not try_deal(hands, options, stream, rewards):
                    break
                add_deal(standings, options, rewards)
                budget -= effort(world)
            options = still_hopeful(standings, options) if has_usual else better_half(standings, options)
            rounds_left -= 1
        return clear_winner_or_usual(standings, options, mover(state).caution) if has_usual else lowest(options)

    return kernel(named(race, owner))


def _option_finder(game: GameType, owner: str) -> Callable[[State, int, int], int]:
    begin, at_stake = sampler_of(game).begin, sampler_of(game).at_stake
    race = _option_racer(game, owner)

    def best_option(state: State, options: int, usual: int) -> int:
        world = blank_hand(state, blank_like(state), blank_like(state.beliefs))
        trial = blank_hand(state, blank_like(state), blank_like(state.beliefs))
        seat_policy(trial, Seating(), mover(state))
        stream, standings = Stream(), Standings()
        stream.counter = next_word(mover(state).stream)
        if not begin(state, world):
            return pick(stream, options) if usual == NO_USUAL else usual
        standings.usual = usual
        standings.largest_gain = at_stake(state)
        for option in each(options):
            standings.lots.of[option] = fraction(stream)
        return race((state, world, trial), options, standings, stream)

    return outlined(named(best_option, owner))


def searcher(game: GameType) -> Callable[[State], int]:
    """A kernel that chooses the move of the seat whose turn it is."""
    sampler, owner = sampler_of(game), f"search.{game.machine_name}"
    options_in, option_of, first_move = sampler.options, sampler.option_of, sampler.first_move
    best_option = _option_finder(game, owner)

    def begin_option(state: State, option: int) -> int:
        move = first_move(state, option)
        return call_address(mover(state).rollout_policy, state) if move == FOLLOW_PLAN else move

    def decide(state: State) -> int:
        me, options = mover(state), options_in(state)
        move, usual = FAILED, NO_USUAL
        if not (me.policy_is_random and options):
            move = call_address(me.rollout_policy, state)
            usual = option_of(state, move) if move != FAILED and several(options) else NO_USUAL
            if usual < 0:  # there is no choice, or the caller will refuse the move
                return move
            options = including(options, usual)
            if me.rollouts < size_of(options):  # too few for a single deal
                return move
        option = best_option(state, options, usual) if several(options) else lowest(options)
        return move if option == usual else begin_option(state, option)

    kernel(named(begin_option, owner))
    return kernel(named(decide, owner))
