"""From a strategy's functions to the moves of Cheat. A whole play is planned at its first card."""

from typing import Any

from simcards.sim.cards import ONE_SUIT
from simcards.sim.cheat.machine import claim_in, in_rank, lay_and_claim
from simcards.sim.cheat.state import DOUBTING, State
from simcards.sim.cheat.view import TRACKED, View
from simcards.sim.clues import pick_card
from simcards.sim.native.bits import either
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import below, pick
from simcards.sim.ranks import of_rank, ranks_in
from simcards.sim.view import Card
from simcards.strategies.definition import Hook
from simcards.strategies.ranking import Make, best_of, top_scoring

__all__ = ["HOOKS", "TRACKED", "View", "decider", "first_move", "option_of", "options"]

HOOKS = {
    "score": Hook(("view", "rank"), "score"),
    "truths": Hook(("view", "rank"), "count"),
    "lies": Hook(("view", "rank"), "count"),
    "slips": Hook(("view", "rank"), "count"),
    "discard": Hook(("view", "card"), "score"),
    "challenge": Hook(("view",), "answer"),
}
# A chair's plan. The rank is 0 while there is none.
PLAN_RANK, PLAN_TRUE, FALSE_LEFT, PLAN_COUNT = range(4)
_CHALLENGE_ONE_IN = 10


@kernel
def _plan(state: State, rank: int, truths: int, lies: int, slips: int) -> None:
    """Fit the wishes to the hand and the rules."""
    rules, plan = state.rules, state.chairs[state.turn].plan
    held = in_rank(state.hand[state.turn], rank)
    others = state.size[state.turn] - held
    truths = min(truths, held)
    lies = min(lies, others, rules.copies - truths)
    if not others:
        truths = max(truths, 1)
    lies += truths + lies == 0
    plan[PLAN_RANK], plan[PLAN_TRUE], plan[PLAN_COUNT] = rank, truths, truths + lies
    plan[FALSE_LEFT] = min(lies + slips, others) if rules.miscount else lies


def decider(askers: dict[str, Any], make: Make) -> Any:
    score, discard, challenge = askers.get("score"), askers.get("discard"), askers.get("challenge")
    top_ranks = make(lambda state, ranks: ranks)
    if score:
        top_ranks = top_scoring(make(lambda state, first: score(state, (first >> 2,))), make)
    truths = askers.get("truths") or make(lambda state, about: state.rules.copies)
    lies = askers.get("lies") or make(lambda state, about: 0)
    slips = askers.get("slips") or make(lambda state, about: 0)

    def at_random(state: State, about: tuple[()]) -> bool:
        return state.suspect | (below(state.chairs[state.turn].stream, _CHALLENGE_ONE_IN) == 0)

    def any_card(state: State, faces: int) -> int:
        hand, chair = state.hand[state.turn], state.chairs[state.turn]
        return pick_card(hand.count, faces, state.size[state.turn] - in_rank(hand, chair.plan[PLAN_RANK]), chair.stream)

    challenges = challenge or make(at_random)
    false_card = make(any_card)
    if discard:
        false_card = best_of(make(lambda state, face: discard(state, (Card(state.rules.cards[face]),))), make)

    def decide(state: State) -> int:
        if state.phase == DOUBTING:
            return 1 if challenges(state, ()) else 0
        chair, hand = state.chairs[state.turn], state.hand[state.turn].faces
        plan = chair.plan
        if not plan[PLAN_RANK]:
            best = top_ranks(state, state.rules.claimable[state.claim_rank])
            held = best & ranks_in(hand)
            about = (pick(chair.stream, either(held, held, best)) >> 2,)
            _plan(state, about[0], truths(state, about), lies(state, about), slips(state, about))
        if plan[FALSE_LEFT]:
            plan[FALSE_LEFT] -= 1
            return false_card(state, hand & ~of_rank(plan[PLAN_RANK]))  # type: ignore[no-any-return]
        rank, plan[PLAN_RANK] = plan[PLAN_RANK], 0
        return lay_and_claim(state, rank, plan[PLAN_COUNT], plan[PLAN_TRUE])

    return make(decide)


# For search, an option at the start of a turn is `4 * rank` and one of these.
_PLAIN, _WITH_LIE, _WITH_SLIP = range(3)
_FOLLOW_PLAN = -1


@kernel
def options(state: State) -> int:
    if state.phase == DOUBTING:
        return state.legal
    if state.laid_size:
        return 0
    hand, ranks = state.hand[state.turn].faces, state.rules.claimable[state.claim_rank]
    held = ranks & ranks_in(hand)
    # On an empty pile, claims of ranks not held would only thin out the rollouts.
    plain = held if ranks == ONE_SUIT else ranks
    return plain | held << _WITH_LIE | (held << _WITH_SLIP if state.rules.miscount else 0)


@kernel
def option_of(state: State, move: int) -> int:
    """The option that the chair's plan, whose first move was just chosen, comes to."""
    if state.phase == DOUBTING:
        return move
    plan = state.chairs[state.turn].plan
    if not plan[PLAN_RANK]:
        return 4 * claim_in(move)[0] + _PLAIN
    held = in_rank(state.hand[state.turn], plan[PLAN_RANK])
    slipping = plan[PLAN_TRUE] + plan[FALSE_LEFT] + 1 > plan[PLAN_COUNT]
    return 4 * plan[PLAN_RANK] + (_WITH_SLIP if slipping else _WITH_LIE if plan[PLAN_COUNT] > max(held, 1) else _PLAIN)


@kernel
def first_move(state: State, option: int) -> int:
    if state.phase == DOUBTING:
        return option
    _plan(state, option >> 2, state.rules.copies, int(option & 3 == _WITH_LIE), int(option & 3 == _WITH_SLIP))
    return _FOLLOW_PLAN
