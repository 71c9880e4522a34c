"""Playing an imagined hand out with a strategy in every seat. Each seat then needs beliefs of its own."""

from simcards.sim.engine.state import Seating, mover, seat_policy, seed_seats
from simcards.sim.kit.table.imagining import roll_out
from simcards.sim.kit.table.retracing import stand_ins
from simcards.sim.kit.table.state import Beliefs, KitState
from simcards.sim.native.bits import each, has
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.structs import copy


@kernel
def _imagine_beliefs(state: KitState, trial: KitState) -> None:
    """What the others truly know is hidden too. So each knows what it sees, and has the searching seat's guesses."""
    rules, layout, me = state.rules, state.position.layout, state.position.turn
    for seat in each(rules.everyone):
        in_sight = layout.face_up
        for place in range(rules.places):
            if has(rules.place_seers[place], seat):
                in_sight |= layout.cards[place]
            known_there = layout.cards[place] & state.beliefs.known[me]
            guesses = state.beliefs.may_hold[me][place]
            trial.beliefs.may_hold[seat][place] = rules.all_cards if known_there and seat != me else guesses
        trial.beliefs.known[seat] = state.beliefs.known[me] if seat == me else stand_ins(trial.stands_for, in_sight)


@outlined
def roll_out_under_policy(state: KitState, world: KitState, option: int, key: int) -> tuple[bool, int]:
    """As `roll_out`, with the policy in every seat. It leaves `world` as it is."""
    trial, me = KitState(), mover(state)
    copy(trial, world)
    trial.beliefs = Beliefs()
    trial.tracking = True
    _imagine_beliefs(state, trial)
    seat_policy(trial, Seating(), me, me.rollout_policy)
    seed_seats(trial, key)
    return roll_out(state, trial, option, key)
