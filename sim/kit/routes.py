"""Where the cards of a game's ordinary deals come from, for dealing some as given."""

import ctypes

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.game import Rules
from simcards.sim.engine.given_deals import Routes
from simcards.sim.engine.state import begin_hand
from simcards.sim.engine.steering import MOST_STEERED, NO_SPOT, DealPlan, plan_at
from simcards.sim.kit import unseated
from simcards.sim.kit.program import Program
from simcards.sim.kit.table import machine
from simcards.sim.kit.table.state import STEPWISE, KitState
from simcards.sim.native.jit import entry
from simcards.sim.support.printing import silenced

_DEALS, _DEALS_IN_PYTHON = 2000, 200


@entry
def _follow_deals(state: KitState, spots: NDArray[np.int16], zones: NDArray[np.int16]) -> None:
    plan = plan_at(state.position.steering.plan)
    for deal in range(len(zones)):
        begin_hand(state, 0, deal)
        machine.deal_up_to_play(state)
        for card in range(1, state.rules.deck_size + 1):
            zones[deal, card] = state.position.layout.place[card]
            for shuffle in range(MOST_STEERED):
                spots[deal, shuffle, card] = plan.spot[shuffle][card]
                plan.spot[shuffle][card] = NO_SPOT


def routes_of(program: Program, rules: Rules) -> Routes:
    state, plan = unseated.new_state(program, rules, compiled=True), DealPlan(is_only_noted=True)
    np.ctypeslib.as_array(plan.spot)[:] = NO_SPOT
    state.way, state.is_straight, state.position.in_matches = STEPWISE, False, False
    state.position.steering.plan, state.position.steering.shuffles = ctypes.addressof(plan), MOST_STEERED
    faces = np.array([0, *rules.game.deck(rules)])
    deals = _DEALS_IN_PYTHON if program.in_python else _DEALS
    spots = np.full((deals, MOST_STEERED, len(faces)), NO_SPOT, np.int16)
    zones = np.full((deals, len(faces)), -1, np.int16)
    with silenced():
        _follow_deals(state, spots, zones)
    return Routes(spots[:, (spots != NO_SPOT).any(axis=(0, 2))], zones, faces)
