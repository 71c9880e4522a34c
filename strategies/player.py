"""A strategy, fixed as it is now and ready to take a seat."""

import os
from dataclasses import dataclass, field, replace
from typing import Any

from simcards.sim import batch
from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.lineup import Lineup
from simcards.strategies import building, reach
from simcards.strategies.building import Built
from simcards.strategies.definition import Definition, Strategy

_PYTHON_COST = 100


@dataclass(frozen=True)
class Seated:
    strategy: Strategy
    code: str  # names its compiled code
    source: str  # the hash of a user's code
    given: str = field(default="", compare=False)  # the text that named it, if any
    twin: Built | None = None  # a stand-in that runs in Python

    @classmethod
    def of(cls, strategy: Strategy) -> "Seated":
        definition = strategy._definition
        owner = f"{definition.game}.{definition.name}"
        if definition.behaviour is not None:
            return cls(strategy, owner, "")
        for name in definition.ranges.keys() - definition.parameters.keys():
            raise SimcardsError(
                f"{definition.name} has a range for '{name}', but no such parameter. "
                f"{suggest(name, definition.parameters)}"
            )
        reach.refuse_traps(definition.name, definition.functions.values())
        return cls(
            strategy, f"{owner}.{reach.code_hash(definition.functions)}", reach.source_hash(definition.functions)
        )

    @property
    def definition(self) -> Definition:
        return self.strategy._definition

    @property
    def label(self) -> str:
        return str(self.strategy)

    @property
    def argument(self) -> str:
        """How to name it on the command line."""
        if self.given or not self.source:
            return self.given or self.label
        file = self.definition.functions["score"].__code__.co_filename
        return f"{file if os.path.isfile(file) else 'your_file.py'}:{self.label}"

    @property
    def identity(self) -> dict[str, Any]:
        version = {"source": self.source} if self.source else {"behaviour": self.definition.behaviour}
        return {"label": self.label, "name": self.definition.name, "parameters": self.strategy.parameters, **version}

    @property
    def modules(self) -> set[str]:
        functions = reach.reached(self.definition.functions.values()) if self.source else []
        return {function.__module__ for function in functions if reach.is_helper(function)}

    @property
    def cost(self) -> float:
        if self.definition.policy:
            return 10.0 * self.strategy.parameters["rollouts"]
        return _PYTHON_COST if self.source and self.built.in_python else 1.0

    @property
    def built(self) -> Built:
        return self.twin or building.build(self.definition, self.code)

    def with_settings(self, **settings: Any) -> "Seated":
        return replace(self, strategy=self.strategy(**settings), given="")

    def sit_down(self, state: Any, seat: int) -> None:
        chair = state.chairs[seat]
        chair.address = self.built.address
        state.tracking |= self.built.tracking
        for place, value in enumerate(self.strategy.parameters.values()):
            chair.parameters[place] = value
        if policy := self.definition.policy:
            chair.policy = Seated.of(policy).built.address

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        if self.twin:
            return self.twin.failures[0] if self.twin.failures else "it chose an illegal move."
        twin = replace(self, twin=building.in_python(self.definition))
        players = tuple(twin if player == self else player for player in lineup.players)
        try:
            batch.play(replace(lineup, players=players), range(hand, hand + 1))
        except SimcardsError:
            return twin.explain_failure(lineup, hand)
        return (
            "it raised an error or returned a wrong value, which did not happen again in Python. Check that it keeps "
            "nothing outside view.memory, and that every branch returns the same type."
        )
