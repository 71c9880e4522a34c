"""Any Python function from an observation to an action, as a strategy."""

import inspect
import operator
import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simcards.sim.engine.columns import SITTING
from simcards.sim.engine.game import Rules
from simcards.sim.engine.observing import MOVE, Seen
from simcards.sim.engine.state import Seat, State
from simcards.sim.native import calls
from simcards.sim.rulefiles.layers import Variant
from simcards.sim.running.batch import Numbers, Rows, Stopped, empty_rows
from simcards.sim.running.lineup import PYTHON_COST, Lineup
from simcards.sim.running.observations import Mask, Observations
from simcards.sim.running.vector_env import NUMBER, OVER, STATUS, TURN, HandVector
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.masks import as_mask
from simcards.strategies.definition import Definition, Strategy, game_with_choices
from simcards.strategies.player import Entrant
from simcards.strategies.user_code.returns import BadResult

Policy = Callable[[dict[str, Any]], Any]
_SOURCE = "agent"  # in place of a hash of its code
_HANDS_AT_ONCE = 1024
_SITTINGS_AT_ONCE = 64  # fewer, as the rows of all their hands are held
_BATCHED_COST = 3.0  # in hands of `random`; low, so that it is given many hands at a time


class _BadAction(BadResult):
    place = 0  # among the observations


@dataclass(eq=False)
class _Agent:
    policy: Policy
    batched: bool
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    failures: list[BaseException] = field(default_factory=list)  # what it last raised
    _lock: Any = field(default_factory=threading.RLock)  # a policy need not be safe for threads
    _callbacks: dict[Rules, calls.Addressed] = field(default_factory=dict)

    def __reduce__(self) -> tuple[type["_Agent"], tuple[Policy, bool, str]]:
        return _Agent, (self.policy, self.batched, self.token)

    def __call__(self, strategy: Strategy) -> Entrant:
        return AgentEntrant(strategy, f"agent.{self.token}", _SOURCE)

    def choose_all(self, seen: Seen, masks: Mask) -> Numbers:
        with self._lock:
            answer = self.policy({"observation": seen, "action_mask": masks.copy()})
        actions = np.asarray(answer)
        if actions.shape != (len(seen),) or actions.dtype.kind not in "iu":
            raise _BadAction(
                f"it returned {actions.dtype} of shape {actions.shape} for {len(seen)} observations, "
                "but must give one whole number for each"
            )
        known: Numbers = actions.astype(np.int64) % masks.shape[1]
        is_legal = (known == actions) & masks[np.arange(len(seen)), known]
        if not is_legal.all():
            place = int(is_legal.argmin())
            illegal = _BadAction(f"it chose action {actions[place]}, whose action_mask is not 1")
            illegal.place = place
            raise illegal
        return known

    def choose_one(self, seen: Seen, mask: Mask) -> int:
        if self.batched:
            return int(self.choose_all(seen[None], mask[None])[0])
        with self._lock:
            answer = self.policy({"observation": seen, "action_mask": mask.copy()})
        try:
            action = operator.index(answer)
        except TypeError:
            raise _BadAction(f"it returned {answer!r}, but an action is a whole number") from None
        if not 0 <= action < len(mask) or not mask[action]:
            raise _BadAction(f"it chose action {action}, whose action_mask is not 1")
        return action

    def address(self, rules: Rules) -> int:
        with self._lock:
            if rules not in self._callbacks:
                observations = Observations.of(rules)

                def decide(state: State) -> int:
                    return int(observations.actions[self.choose_one(*observations.look(state)), MOVE])

                self._callbacks[rules] = calls.interpreted(decide, rules.state_kind, self.failures)
            return self._callbacks[rules].address


def _move_agents(vector: HandVector, waiting: Numbers, seats: dict[_Agent, int]) -> None:
    """Each agent is asked once, for all the hands that wait for it. `seats` has the set of each."""
    turns = vector.slots[TURN][waiting]
    for agent, its_seats in seats.items():
        slots = waiting if len(seats) == 1 else waiting[its_seats >> turns & 1 == 1]
        if not len(slots):
            continue
        try:
            actions = agent.choose_all(vector.seen.take(slots, axis=0), vector.masks.take(slots, axis=0))
        except Exception as error:  # whatever the policy raises
            agent.failures[:] = [error]
            slot = slots[getattr(error, "place", 0) if isinstance(error, _BadAction) else 0]
            raise vector.lineup.failure(int(vector.slots[TURN, slot]), int(vector.slots[NUMBER, slot])) from error
        vector.act(slots, actions)


def _seats_of_batched_agents(lineup: Lineup) -> dict[_Agent, int]:
    seats: dict[_Agent, list[int]] = {}
    for seat, player in enumerate(lineup.players):
        if isinstance(player, AgentEntrant) and player.agent.batched:
            seats.setdefault(player.agent, []).append(seat)
    return {agent: as_mask(its_seats) for agent, its_seats in seats.items()}


def _play_in_step(lineup: Lineup, numbers: Numbers, stop: Numbers) -> Rows:
    seats = _seats_of_batched_agents(lineup)
    outside = sum(seats.values())
    # A slot plays one run of hands after another. A run is a sitting, or a single hand.
    starts = np.flatnonzero(numbers % SITTING == 0) if lineup.rules.in_matches else np.arange(len(numbers))
    ends = np.append(starts[1:], len(numbers))
    rows, vector = empty_rows(lineup, numbers), HandVector(lineup, min(_HANDS_AT_ONCE, len(starts)))
    place_of, end_of = np.zeros((2, len(vector.seen)), np.int64)  # by slot: its hand's place, and the end of its run
    free, busy, begun = np.arange(len(vector.seen)), np.zeros(0, np.int64), 0
    status = vector.slots[STATUS]
    while len(free) or len(busy):
        if stop[0]:
            raise Stopped
        _move_agents(vector, busy, seats)
        if len(free):  # with few slots, most rounds neither begin nor end a hand
            idle = free[place_of[free] == end_of[free]][: len(starts) - begun]
            place_of[idle], end_of[idle] = starts[begun : begun + len(idle)], ends[begun : begun + len(idle)]
            begun += len(idle)
            fresh = free[place_of[free] < end_of[free]]
            vector.deal(fresh, numbers[place_of[fresh]], outside)
            busy = np.concatenate([busy, fresh])
        is_over = status[busy] == OVER
        free = busy[is_over]
        if len(free):
            busy = busy[~is_over]
            rows.hands[:, place_of[free]] = vector.results.hands[:, free]
            rows.seats[:, place_of[free]] = vector.results.seats[:, free]
            place_of[free] += 1
    return rows


@dataclass(frozen=True)
class AgentEntrant(Entrant):
    @property
    def agent(self) -> _Agent:
        agent = self.definition.make_entrant
        assert isinstance(agent, _Agent)
        return agent

    @property
    def is_agent(self) -> bool:
        return True

    @property
    def is_fully_hashed(self) -> bool:
        return False

    @property
    def cost(self) -> float:
        return _BATCHED_COST if self.agent.batched else PYTHON_COST

    @property
    def fewest_tables(self) -> int:
        return _SITTINGS_AT_ONCE if self.agent.batched else 1

    @property
    def tracks(self) -> bool:
        return True

    def take(self, seat: Seat, rules: Rules) -> None:
        seat.address = self.agent.address(rules)

    def machine_code(self, kind: type[State]) -> None:
        return None

    def play_batch(self, lineup: Lineup, numbers: Numbers, stop: Numbers) -> Rows | None:
        return _play_in_step(lineup, numbers, stop) if self.agent.batched and len(numbers) else None

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        return self._described(self.agent.failures)


def agent(policy: Policy, game: Variant = "eights", *, batched: bool = False, name: str | None = None) -> Strategy:
    """Make a strategy from any callable that takes an observation of `simcards.env`, and returns an action.

    With `batched=True` it gets the observations of many hands at once, one to a row, and returns an action for each.
    simcards cannot tell when a policy changes, so its runs are never resumed or extended. See docs/agents.md.
    """
    if not callable(policy) or isinstance(policy, Strategy):
        raise SimcardsError(f"An agent is made from a function of an observation, not from {policy!r}.")
    own_name = str(getattr(policy, "__name__", ""))
    label = str(name) if name else own_name if own_name.isidentifier() else "agent"
    definition = Definition(label, game_with_choices(game), "A policy in Python.", {})
    if inspect.isfunction(policy):
        definition.functions["policy"] = policy  # so that a failure names its line
    definition.make_entrant = _Agent(policy, bool(batched))
    return Strategy(definition)
