"""Decision gaps: how far the best and the worst option of a choice differ in what the player is after, by rollouts.

The two are picked on some imagined deals and measured on others, so that picking does not widen the gap.
"""

from collections.abc import Callable

from simcards.sim.engine.columns import WHOLE_WIN
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.sampler import blank_hand
from simcards.sim.engine.state import Seating, State, mover, seat_policy
from simcards.sim.native.bits import each, empty_like, excluding, including, lowest, several
from simcards.sim.native.calls import call_address
from simcards.sim.native.jit import kernel, named, outlined
from simcards.sim.native.streams import Stream, derive
from simcards.sim.native.structs import I64, Ints, Struct, at_address, blank_like, row, struct
from simcards.sim.running.loop import for_each_machine
from simcards.strategies.compiler import Built, built_from
from simcards.strategies.composed.wrapped import WrappedPlayer, Wrapper
from simcards.strategies.player import Entrant
from simcards.strategies.search.rollouts import ByOption, Hands, deal_trier, sampler_of
from simcards.strategies.search.standings import error_of_sum

LARGE_GAP = 0.05  # of the span between a good hand and a bad one, which is 1 for wins
MOST_HANDS = 16  # in one `DecisionGaps`
USUAL_ROLLOUTS = 1500  # for one choice, roughly
_DEALS_TO_PICK = 100
_DEALS_A_LOOK, _MOST_LOOKS = 100, 16
_CLEAR = 2.5  # standard errors between a gap and LARGE_GAP, at which the measuring stops early


@struct
class DecisionGaps(Struct):
    """A turn is examined if its number and its hand's add up to a multiple of `one_in`."""

    one_in: int
    first_hand: int
    per_reward: float  # the part of that span that one of a rollout's reward is
    large_turns: Ints = row(I64, MOST_HANDS)  # by hand: its examined turns that had a choice with a large gap
    last_large_turn: Ints = row(I64, MOST_HANDS)


def can_examine(rules: Rules) -> bool:
    return rules.payoff.is_wins or sampler_of(rules.game).heeds_the_aim


def per_reward(rules: Rules, span: float) -> float:
    """A rollout gives a team's points, or a seat's part of a win."""
    if rules.payoff.is_points:
        return 1 / span / rules.game.units_a_point
    partners = 1 if rules.aim == "not losing" else rules.team_size
    return partners / WHOLE_WIN


_gaps_at = at_address(DecisionGaps)


@kernel
def _best_and_worst(sums: ByOption, options: int) -> tuple[int, int]:
    best = lowest(options)
    for option in each(options):
        best = option if sums.of[option] > sums.of[best] else best
    worst = lowest(excluding(options, best))
    for option in each(excluding(options, best)):
        worst = option if sums.of[option] < sums.of[worst] else worst
    return best, worst


def _gap_finder(game: GameType, owner: str) -> Callable[[State, int, Stream], bool]:
    begin, try_deal = sampler_of(game).begin, deal_trier(game, owner)

    def pick_two(hands: Hands, options: int, stream: Stream) -> tuple[int, int]:
        sums, rewards = ByOption(), ByOption()
        for _ in range(_DEALS_TO_PICK):
            if try_deal(hands, options, stream, rewards):
                for option in each(options):
                    sums.of[option] += rewards.of[option]
        return _best_and_worst(sums, options)

    def has_large_gap(state: State, options: int, stream: Stream) -> bool:
        world = blank_hand(state, blank_like(state), blank_like(state.beliefs))
        trial = blank_hand(state, blank_like(state), blank_like(state.beliefs))
        seat_policy(trial, Seating(), mover(state))
        if not begin(state, world):
            return False
        hands, rewards = (state, world, trial), ByOption()
        best, worst = pick_two(hands, options, stream)
        both = including(including(empty_like(options), best), worst)
        total = squares = 0.0
        for deals in range(1, 1 + _DEALS_A_LOOK * _MOST_LOOKS):
            if try_deal(hands, both, stream, rewards):
                gap = (rewards.of[best] - rewards.of[worst]) * _gaps_at(mover(state).wrapper_notes).per_reward
                total += gap
                squares += gap * gap
            error = error_of_sum(total, squares, deals, 1.0)
            if deals % _DEALS_A_LOOK == 0 and abs(abs(total) - LARGE_GAP * deals) > _CLEAR * error:
                break
        return abs(total) > LARGE_GAP * deals

    kernel(named(pick_two, owner))
    return outlined(named(has_large_gap, owner))


@for_each_machine
def _built(game: GameType) -> Built:
    owner = f"gaps.{game.machine_name}"
    options_in, turn_of = sampler_of(game).options, sampler_of(game).turn_number
    has_large_gap = _gap_finder(game, owner)

    def examine_and_decide(state: State) -> int:
        me, turn, number = mover(state), turn_of(state), state.position.number_in_run
        gaps = _gaps_at(me.wrapper_notes)
        hand = number - gaps.first_hand
        is_due = turn > 0 and (turn + number) % gaps.one_in == 0 and gaps.last_large_turn[hand] != turn
        if is_due and several(options_in(state)):
            stream = Stream()
            stream.counter = derive(me.stream.counter, turn)  # so that the hand goes as it would unexamined
            if has_large_gap(state, options_in(state), stream):
                gaps.large_turns[hand] += 1
                gaps.last_large_turn[hand] = turn
        return call_address(me.wrapped, state)

    return built_from(examine_and_decide, owner)


_EXAMINING = Wrapper(
    _built, "a hand that was imagined for it failed. `simcards check` may find the line.", imagines=True
)


def examined(player: Entrant, gaps: DecisionGaps) -> Entrant:
    """It plays as `player` does, and notes in `gaps` which of its choices matter."""
    code = f"{player.code} examined"
    return WrappedPlayer(player.strategy, code, player.source, player=player, wrapper=_EXAMINING, notes=gaps)
