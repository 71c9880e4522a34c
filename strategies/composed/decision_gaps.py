"""What is at stake in a choice: how far its best and its worst option differ in what the player is after, by rollouts.

The two are picked on some imagined deals and measured on others, so that picking does not widen the gap.
"""

from collections.abc import Callable
from dataclasses import dataclass

from simcards.sim.engine.columns import WHOLE_WIN
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.state import START_OF_TURN, Seat, Seating, State, mover, seat_policy
from simcards.sim.kit.table import imagining
from simcards.sim.kit.table.policy_rollouts import roll_out_under_policy
from simcards.sim.kit.table.state import CARD_ROOM, KitState
from simcards.sim.native.bits import each, empty_like, excluding, including, lowest, several
from simcards.sim.native.calls import call_address
from simcards.sim.native.jit import kernel, named, outlined
from simcards.sim.native.streams import Stream, derive, next_word
from simcards.sim.native.structs import F64, I64, Ints, Row, Struct, at_address, blank_like, clear, row, struct
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.loop import for_each_machine
from simcards.strategies.compiler import Built, built_from, code_name
from simcards.strategies.player import Entrant
from simcards.strategies.search.rollouts import rollout_kernels, stand_in
from simcards.strategies.search.searcher import error_of_sum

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


@struct
class _Wins(Struct):
    of_option: Row[float] = row(F64, CARD_ROOM)


def can_examine(rules: Rules) -> bool:
    """A game with a sampler plays its rollouts for the win alone."""
    return rules.payoff.is_wins or not rules.game.engine.sampler


def per_reward(rules: Rules, span: float) -> float:
    """A rollout gives a team's points, or a seat's part of a win, which the kit counts in WHOLE_WIN."""
    if rules.payoff.is_points:
        return 1 / span
    partners = rules.team_size if rules.payoff.is_wins else 1
    return partners if rules.game.engine.sampler else partners / WHOLE_WIN


_gaps_at = at_address(DecisionGaps)
TryDeal = Callable[[State, int, Stream, _Wins], None]  # adds the wins of some options on one imagined deal


@outlined
def _try_in_the_kit(state: KitState, options: int, stream: Stream, wins: _Wins) -> None:
    world, attempt, shares = KitState(), imagining.Attempt(), _Wins()
    if not (imagining.begin_imagining(state, attempt) and imagining.imagine(state, world, attempt, stream)):
        return
    key = next_word(stream)
    for option in each(options):
        has_held, reward = roll_out_under_policy(state, world, option, key)
        if not has_held:
            return
        shares.of_option[option] = reward * _gaps_at(mover(state).gaps).per_reward
    for option in each(options):
        wins.of_option[option] += shares.of_option[option]


@kernel
def _options_in_the_kit(state: KitState) -> int:
    return state.question.options


@kernel
def _turn_in_the_kit(state: KitState) -> int:
    return state.position.step


@kernel
def _turn_elsewhere(state: State) -> int:
    """A turn is counted once its first move is made."""
    return state.position.turns + (state.position.phase == START_OF_TURN)


def _trying_elsewhere(game: GameType) -> TryDeal:
    rollouts = rollout_kernels(game)

    def try_deal(state: State, options: int, stream: Stream, wins: _Wins) -> None:
        world = stand_in(state, blank_like(state), blank_like(state.beliefs))
        trial = stand_in(state, blank_like(state), blank_like(state.beliefs))
        me = mover(state)
        seat_policy(trial, Seating(), me, me.rollout_policy)
        rollouts.imagine(state, world, stream)
        key = next_word(stream)
        for option in each(options):
            wins.of_option[option] += rollouts.roll_out(world, trial, option, key) * _gaps_at(me.gaps).per_reward

    return outlined(named(try_deal, f"gaps.{game.name}"))


def _gap_finder(try_deal: TryDeal, owner: str) -> Callable[[State, int, Stream], bool]:
    def has_large_gap(state: State, options: int, stream: Stream) -> bool:
        wins = _Wins()
        for _ in range(_DEALS_TO_PICK):
            try_deal(state, options, stream, wins)
        best = lowest(options)
        for option in each(options):
            best = option if wins.of_option[option] > wins.of_option[best] else best
        worst = lowest(excluding(options, best))
        for option in each(excluding(options, best)):
            worst = option if wins.of_option[option] < wins.of_option[worst] else worst
        both = including(including(empty_like(options), best), worst)
        total = squares = 0.0
        for deals in range(1, 1 + _DEALS_A_LOOK * _MOST_LOOKS):
            clear(wins)
            try_deal(state, both, stream, wins)
            gap = wins.of_option[best] - wins.of_option[worst]
            total += gap
            squares += gap * gap
            error = error_of_sum(total, squares, deals)
            if deals % _DEALS_A_LOOK == 0 and abs(abs(total) - LARGE_GAP * deals) > _CLEAR * error:
                break
        return abs(total) > LARGE_GAP * deals

    return outlined(named(has_large_gap, owner))


@for_each_machine
def _built(game: GameType) -> Built:
    owner, sampler = f"gaps.{code_name(game)}", game.engine.sampler
    options_in: Callable[..., int] = sampler.options if sampler else _options_in_the_kit
    turn_of: Callable[..., int] = _turn_elsewhere if sampler else _turn_in_the_kit
    try_deal: Callable[..., None] = _trying_elsewhere(game) if sampler else _try_in_the_kit
    has_large_gap = _gap_finder(try_deal, owner)

    def examine_and_decide(state: State) -> int:
        me, turn, number = mover(state), turn_of(state), state.position.number_in_run
        gaps = _gaps_at(me.gaps)
        hand = number - gaps.first_hand
        is_due = turn > 0 and (turn + number) % gaps.one_in == 0 and gaps.last_large_turn[hand] != turn
        if is_due and several(options_in(state)):
            stream = Stream()
            stream.counter = derive(me.stream.counter, turn)  # so that the hand goes as it would unexamined
            if has_large_gap(state, options_in(state), stream):
                gaps.large_turns[hand] += 1
                gaps.last_large_turn[hand] = turn
        return call_address(me.rollout_policy, state)

    return built_from(examine_and_decide, owner)


@dataclass(frozen=True, kw_only=True)
class Examiner(Entrant):
    """It plays as `player` does, and has `player` in every seat of its rollouts."""

    player: Entrant
    gaps: DecisionGaps

    @classmethod
    def of_player(cls, player: Entrant, gaps: DecisionGaps) -> "Examiner":
        return cls(player.strategy, f"examined.{player.code}", player.source, player=player, gaps=gaps)

    @property
    def built(self) -> Built:
        return _built(self.definition.game)

    def machine_code(self, kind: type[State]) -> None:
        return None

    def take(self, seat: Seat, rules: Rules) -> None:
        self.player.take(seat, rules)
        seat.rollout_policy, seat.address = seat.address, self.built.address(rules.state_kind)
        seat.gaps = self.gaps._address
        seat.policy = 0

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        return "a hand that was imagined for it failed. `simcards check` may find the line."
