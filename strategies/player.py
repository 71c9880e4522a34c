"""A strategy, fixed as it is now and ready to take a seat."""

import os
from dataclasses import dataclass, field, replace

from simcards.sim import batch
from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.lineup import Lineup, PlayerIdentity
from simcards.sim.state import Seat
from simcards.strategies import compiler, complaints, fingerprint
from simcards.strategies.compiler import Built
from simcards.strategies.definition import MAIN_HOOK, Definition, Strategy

# In hands of `random`.
_PYTHON_COST = 100.0
_ROLLOUT_COST = 10.0


@dataclass(frozen=True)
class Entrant:
    """The `Player` that a strategy makes."""

    strategy: Strategy
    code: str  # names its compiled code
    source: str  # the hash of a user's code
    given: str = field(default="", compare=False)  # the text that named it, if any
    twin: Built | None = None  # a stand-in that runs in Python

    @classmethod
    def of(cls, strategy: Strategy) -> "Entrant":
        definition = strategy._definition
        owner = f"{definition.game.name}.{definition.name}"
        if definition.is_built_in:
            return cls(strategy, owner, "")
        for name in definition.ranges:
            if name not in definition.parameters:
                raise SimcardsError(
                    f"{definition.name} has a range for '{name}', but no such parameter. "
                    f"{suggest(name, definition.parameters)}"
                )
        complaints.refuse_traps(definition)
        code = f"{owner}.{fingerprint.code_hash(definition.functions)}"
        return cls(strategy, code, fingerprint.source_hash(definition.functions))

    @property
    def definition(self) -> Definition:
        return self.strategy._definition

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def label(self) -> str:
        """Its name, with any parameters that are set."""
        return str(self.strategy)

    @property
    def file(self) -> str:
        """Where a user's strategy was defined. From a notebook or the prompt, that is no file."""
        return self.definition.functions[MAIN_HOOK].__code__.co_filename

    @property
    def argument(self) -> str:
        """How to name it on the command line."""
        if self.given or self.definition.is_built_in:
            return self.given or self.label
        return f"{self.file if os.path.isfile(self.file) else 'your_file.py'}:{self.label}"

    @property
    def identity(self) -> PlayerIdentity:
        identity = PlayerIdentity(label=self.label, name=self.name, parameters=self.strategy.parameters)
        if self.definition.behaviour is None:
            identity["source"] = self.source
        else:
            identity["behaviour"] = self.definition.behaviour
        return identity

    @property
    def modules(self) -> set[str]:
        if self.definition.is_built_in:
            return set()
        functions = fingerprint.reached(self.definition.functions.values())
        return {function.__module__ for function in functions if fingerprint.is_helper(function)}

    @property
    def cost(self) -> float:
        if self.definition.policy:
            return _ROLLOUT_COST * self.strategy.parameters["rollouts"]
        if not self.definition.is_built_in and self.built.in_python:
            return _PYTHON_COST
        return 1.0

    @property
    def built(self) -> Built:
        return self.twin or compiler.build(self.definition, self.code)

    @property
    def tracks(self) -> bool:
        return self.built.tracks

    def with_settings(self, **settings: object) -> "Entrant":
        return replace(self, strategy=self.strategy(**settings), given="")

    def take(self, seat: Seat) -> None:
        seat.address = self.built.code.address
        for place, value in enumerate(self.strategy.parameters.values()):
            seat.parameters[place] = value
        if policy := self.definition.policy:
            seat.policy = Entrant.of(policy).built.code.address

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        """Compiled code cannot say what it raised, so the hand is played again with this strategy in Python."""
        if self.twin:
            return self.twin.failures[0] if self.twin.failures else "it chose an illegal move."
        twin = replace(self, twin=compiler.in_python(self.definition))
        players = tuple(twin if player == self else player for player in lineup.players)
        try:
            batch.play(replace(lineup, players=players), range(hand, hand + 1))
        except SimcardsError:
            return twin.explain_failure(lineup, hand)
        return (
            "it raised an error or returned a wrong value, which did not happen again in Python. Check that it keeps "
            "nothing outside view.memory, and that every branch returns the same type."
        )
