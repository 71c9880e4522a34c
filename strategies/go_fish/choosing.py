"""From a strategy's function to the moves of Go Fish. Whom to ask and for what is chosen as one."""

import math
from typing import Any

from simcards.sim.go_fish.machine import askable
from simcards.sim.go_fish.state import WHOM, State
from simcards.sim.go_fish.view import TRACKED, View
from simcards.sim.native.bits import each
from simcards.sim.native.streams import below, pick
from simcards.sim.view import Card
from simcards.strategies.definition import Hook
from simcards.strategies.ranking import Make, first_move, option_of, options

__all__ = ["HOOKS", "TRACKED", "View", "decider", "first_move", "option_of", "options"]

HOOKS = {"score": Hook(("view", "seat", "card"), "score")}
# A chair's plan. The wish is 0 while there is none.
PLAN_SEAT, PLAN_WISH = range(2)


def decider(askers: dict[str, Any], make: Make) -> Any:
    if not askers:
        return make(lambda state: pick(state.chairs[state.turn].stream, state.legal))
    score = askers["score"]

    def decide(state: State) -> int:
        chair = state.chairs[state.turn]
        plan, whom = chair.plan, state.phase == WHOM
        # Search may have picked another seat than the plan's.
        if whom or not plan[PLAN_WISH] or plan[PLAN_SEAT] != state.asked:
            best, tied = -math.inf, 0
            for seat in each(state.legal if whom else 1 << state.asked):
                for wish in each(askable(state, state.turn)):
                    value = score(state, (seat, Card(state.rules.wishes[wish])))
                    if value >= best:
                        tied = tied + 1 if value == best else 1
                        best = value
                        if not below(chair.stream, tied):
                            plan[PLAN_SEAT], plan[PLAN_WISH] = seat, wish
        if whom:
            return plan[PLAN_SEAT]
        wish, plan[PLAN_WISH] = plan[PLAN_WISH], 0
        return wish

    return make(decide)
