"""The observations and actions of one rule set, in compiled code."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.observing import MOVE, PHASES, Seen
from simcards.sim.engine.protocols import Notation
from simcards.sim.engine.state import State, is_legal
from simcards.sim.native.bits import has
from simcards.sim.native.jit import Bundle, entry, kernel, named
from simcards.sim.running.batch import Numbers
from simcards.sim.running.lineup import new_state
from simcards.sim.running.loop import for_each_machine
from simcards.sim.support.errors import SimcardsError

Mask = NDArray[np.int8]


@kernel
def _fits(phase: int, legal: int, actions: Numbers, action: int) -> bool:
    """Without a branch, as the processor cannot predict which moves are legal."""
    return has(actions[action, PHASES], phase) & is_legal(legal, actions[action, MOVE])


@for_each_machine
def observing_kernels(game: GameType) -> Bundle:
    """The kernels `is_allowed` and `look`."""
    observer = game.engine.observer
    assert observer
    observe, allows = observer.observe, observer.allows

    def is_allowed(state: State, actions: Numbers, action: int) -> bool:
        position = state.position
        return _fits(position.phase, position.legal, actions, action) and allows(state, actions[action, MOVE])

    def look(state: State, seat: int, actions: Numbers, seen: Seen, mask: Mask) -> None:
        """The mask is that of the seat to move."""
        observe(state, seat, seen)
        phase, legal = state.position.phase, state.position.legal  # or each store would make LLVM read them again
        for action in range(len(actions)):
            mask[action] = _fits(phase, legal, actions, action) and allows(state, actions[action, MOVE])

    owner = f"observing_kernels.{game.machine_name}"
    return Bundle(owner, is_allowed=kernel(named(is_allowed, owner)), look=kernel(named(look, owner)))


@for_each_machine
def _looking_kernel(game: GameType) -> Callable[[State, int, Numbers, Seen, Mask], None]:
    observations = observing_kernels(game)

    def look_once(state: State, seat: int, actions: Numbers, seen: Seen, mask: Mask) -> None:
        observations.look(state, seat, actions, seen, mask)

    return entry(named(look_once, game.machine_name))


@dataclass(frozen=True)
class Observations:
    rules: Rules
    notation: Notation[State]
    moves: list[str]  # by action, as a `Table` names them
    actions: Numbers  # [action, MOVE or PHASES]
    size: int  # of an observation

    @classmethod
    def of(cls, rules: Rules) -> "Observations":
        engine = rules.game.engine
        if not engine.observer:
            raise SimcardsError(f"Nobody has a choice to make in {rules.game.title}, so there is nothing to learn.")
        notation = engine.notation(rules)
        size = len(notation.observe(new_state(rules, tracking=True), 0))
        return cls(rules, notation, notation.all_moves(), np.array(engine.observer.actions(rules), np.int64), size)

    def look(self, state: State, seat: int | None = None) -> tuple[Seen, Mask]:
        """What a seat observes, by default the one to move, and the actions of the one to move."""
        seat = state.position.turn if seat is None else seat
        seen, mask = np.empty(self.size, np.int16), np.empty(len(self.moves), np.int8)
        _looking_kernel(self.rules.game)(state, seat, self.actions, seen, mask)
        return seen, mask
