"""From a strategy's function to the moves of Go Fish. Whom to ask and for what is chosen as one."""

import math
from collections.abc import Callable, Mapping

from simcards.sim.cards.faces import NO_FACE
from simcards.sim.engine.decisions import Askers, Hook, Make
from simcards.sim.engine.state import mover
from simcards.sim.engine.view import PackCard
from simcards.sim.games.go_fish.machine import askable
from simcards.sim.games.go_fish.state import GoFishPhase, GoFishState
from simcards.sim.games.go_fish.view import GoFishView
from simcards.sim.native.bits import each, has, lowest, only
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import below, pick

HOOKS: Mapping[str, Hook] = {"score": Hook(("view", "seat", "card"), "score")}
CARD: type = PackCard
TRACKED = frozenset({"recall"})

# The places in a seat's plan. The wish is NO_FACE while there is none.
PLAN_SEAT, PLAN_WISH = range(2)


def view_class() -> type[GoFishView]:
    return GoFishView


@kernel
def _any_move(state: GoFishState) -> int:
    return pick(mover(state).stream, state.position.legal)


def decider(askers: Askers[GoFishState], make: Make) -> Callable[[GoFishState], int]:
    if "score" not in askers.scores:
        return _any_move
    score = askers.scores["score"]

    @make
    def plan_best(state: GoFishState, seats: int) -> None:
        me = mover(state)
        best = -math.inf
        tied = 0
        for seat in each(seats):
            for wish in each(askable(state, state.position.turn)):
                value = score(state, (seat, PackCard(state.rules.wishes[wish])))
                if value >= best:
                    tied = tied + 1 if value == best else 1
                    best = value
                    if below(me.stream, tied) == 0:  # which leaves each of the tied as likely
                        me.plan[PLAN_SEAT] = seat
                        me.plan[PLAN_WISH] = wish

    def decide(state: GoFishState) -> int:
        position, plan = state.position, mover(state).plan
        if position.phase == GoFishPhase.WHOM:
            plan_best(state, position.legal)
            # A hand that search imagines may be one whole book, with nothing to ask for. That rollout ends unwon.
            return plan[PLAN_SEAT] if has(position.legal, plan[PLAN_SEAT]) else lowest(position.legal)
        if plan[PLAN_WISH] == NO_FACE or plan[PLAN_SEAT] != position.asked:  # search has picked the seat
            plan_best(state, only(position.asked))
        wish = plan[PLAN_WISH]
        plan[PLAN_WISH] = NO_FACE
        return wish

    return make(decide)
