"""The numbers of a game of the kit that last from one hand of a match to the next."""

from simcards.sim.engine.game import Rules
from simcards.sim.kit.language.plan import PartsPlan
from simcards.sim.kit.table.state import KitState
from simcards.sim.native.jit import kernel


@kernel
def _carry_in(state: KitState, slot: int, value: int) -> None:
    state.carried.numbers[slot] = value


@kernel
def _carried_out(state: KitState, slot: int) -> int:
    return state.position.numbers[slot]


class KitCarrier:
    carry_in = staticmethod(_carry_in)
    carried_out = staticmethod(_carried_out)

    def __init__(self, plan: PartsPlan) -> None:
        self._plan = plan

    def heirs(self, rules: Rules) -> dict[int, int]:
        return self._plan.lasting(rules.players)

    def begin_round(self, state: KitState, hands_played: int) -> None:
        state.carried.hand_number = hands_played
