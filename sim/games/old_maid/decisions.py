"""Old Maid has one move, which the engine makes without asking."""

from collections.abc import Callable, Mapping

from simcards.sim.engine.decisions import Askers, Hook, Make
from simcards.sim.engine.view import CommonView
from simcards.sim.games.old_maid.state import OFFER, OldMaidState

HOOKS: Mapping[str, Hook] = {}
CARD: type = int
TRACKED: frozenset[str] = frozenset()


def view_class() -> type[CommonView[OldMaidState]]:
    return CommonView


def decider(askers: Askers[OldMaidState], make: Make) -> Callable[[OldMaidState], int]:
    def decide(state: OldMaidState) -> int:
        return OFFER

    return make(decide)
