"""Old Maid has one move, which the engine makes without asking."""

from typing import Any

from simcards.sim.old_maid.machine import OFFER
from simcards.strategies.definition import Hook
from simcards.strategies.ranking import Make

HOOKS: dict[str, Hook] = {}
TRACKED: frozenset[str] = frozenset()


def decider(askers: dict[str, Any], make: Make) -> Any:
    return make(lambda state: OFFER)
