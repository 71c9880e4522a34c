"""A strategy, fixed as it is now and ready to take a seat."""

import functools
import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from simcards.sim.compiler import runtime
from simcards.sim.engine.failures import CodeFailed
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import Seat, State
from simcards.sim.native.calls import Addressed
from simcards.sim.running import batch
from simcards.sim.running.lineup import PYTHON_COST, JobRules, Lineup, PlayerIdentity
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.sim.support.shell import NO_FILE
from simcards.sim.user_code import fingerprint, unhashed
from simcards.strategies import compiler
from simcards.strategies.compiler import Built
from simcards.strategies.definition import Definition, Strategy, labelled
from simcards.strategies.user_code import diagnostics, trial

_hands_tried: dict[tuple[str, str, str, int], int] = {}  # so that a script's loop does not repeat a trial

# The standard errors by which a search must find an option better than its policy's move. The stronger a policy, the
# more of such leads are luck, and only the strength of a game's reference player is known.
_CAUTION_WITH_REFERENCE, _CAUTION = 1.0, 2.5


@dataclass(frozen=True)
class Entrant:
    """The `Player` that a strategy makes."""

    strategy: Strategy
    code: str  # names its compiled code
    source: str  # the hash of a user's code
    given: str = field(default="", compare=False)  # the text that named it, if any
    stand_in: Built | None = None  # the same functions in Python, or with probes

    @classmethod
    def of(cls, strategy: Strategy) -> "Entrant":
        definition = strategy._definition
        if definition.make_entrant:
            return cast(Entrant, definition.make_entrant(strategy))
        game = definition.game
        language = game.engine.language
        if definition.is_built_in:
            return cls(strategy, f"{game.machine_name}.{definition.name}", "")
        owner = f"{language.edition if language else game.name}.{definition.name}"
        for name in definition.ranges:
            if name not in definition.parameters:
                raise SimcardsError(
                    f"{definition.name} has a range for '{name}', but no such parameter. "
                    f"{suggest(name, definition.parameters)}"
                )
        diagnostics.lint(definition, suits_are_numbers=not language)
        functions = definition.functions
        if language:
            language.lint(fingerprint.reached(functions.values()))
        code = f"{owner}.{fingerprint.code_hash(functions)}{unhashed.stamp(functions.values())}"
        return cls(strategy, code, fingerprint.source_hash(functions))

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
    def summary(self) -> str:
        return self.definition.summary

    @property
    def file(self) -> str:
        """Where a user's strategy was defined. From a notebook or the prompt, that is no file."""
        return self.definition.first_function().__code__.co_filename

    def _in_its_file(self) -> str:
        """`file.py:name`, by the variable that holds it there."""
        is_in_a_file = self.definition.is_written and os.path.isfile(self.file)
        names = self.definition.first_function().__globals__ if is_in_a_file else {}
        for name, value in names.items():
            if isinstance(value, Strategy) and value._definition is self.definition and not value._settings:
                return f"{Path(self.file).as_posix()}:{name}"
        return f"{NO_FILE}:{self.name}"

    @property
    def argument(self) -> str:
        """How to name it on the command line."""
        if self.given:
            return self.given
        in_brackets = str(labelled(self.strategy, "")).removeprefix(self.name)
        comes_with_simcards = self.definition.is_built_in or self.definition.is_of_a_built_in_game
        return (self.name if comes_with_simcards else self._in_its_file()) + in_brackets

    @property
    def identity(self) -> PlayerIdentity:
        parameters = self.strategy.parameters
        if self.definition.is_built_in:  # a switch that is on changes no row, so it may be added to a released player
            parameters = {name: value for name, value in parameters.items() if value is not True}
        identity = PlayerIdentity(label=self.label, name=self.name, parameters=parameters)
        if self.definition.behaviour is None:
            identity["source"] = self.source
        else:
            identity["behaviour"] = self.definition.behaviour
        return identity

    @property
    def is_own(self) -> bool:
        return not self.definition.is_built_in

    @property
    def is_random(self) -> bool:
        return self.definition.is_built_in and self.name == "random"

    @property
    def is_agent(self) -> bool:
        return False

    @property
    def fewest_tables(self) -> int:
        return 1

    @property
    def is_fully_hashed(self) -> bool:
        if self.definition.is_built_in:
            return True
        # Python can read files and the like; compiled code holds all that it uses.
        return not self.built.in_python and unhashed.covers_all(self.definition.functions.values())

    @property
    def cost(self) -> float:
        if self.definition.is_search:
            return max(1.0, self.definition.game.rollout_cost * self.strategy.parameters["rollouts"])
        if not self.definition.is_built_in and self.built.in_python:
            return PYTHON_COST
        return 1.0

    @property
    def built(self) -> Built:
        return self.stand_in or compiler.build(self.definition, self.code)

    @property
    def tracks(self) -> bool:
        return self.built.tracks

    def is_same_as(self, other: "Entrant") -> bool:
        """Equal hashes settle it only where they cover all of the code."""
        if self.identity != other.identity:
            return False
        one, another = self.definition, other.definition
        if one is another or (one.origin and one.origin == another.origin):
            return True
        return self.is_fully_hashed and other.is_fully_hashed

    def with_settings(self, **settings: object) -> "Entrant":
        return replace(self, strategy=self.strategy(**settings), given="")

    def at(self, rules: Rules, job: JobRules) -> "Entrant":
        return self

    def counted_cost(self, lineup: Lineup) -> float:
        return 0.0

    def take(self, seat: Seat, rules: Rules) -> None:
        if self.definition.is_search:
            self._take_as_search(seat, rules)
            return
        seat.address = self.built.address(rules.state_kind)
        for place, value in enumerate(self.strategy.parameters.values()):
            seat.parameters[place] = value
        seat.is_random = self.is_random

    @property
    def rollout_policy(self) -> "Entrant":
        """Of a search."""
        assert self.definition.policy
        return Entrant.of(self.definition.policy)

    @property
    def has_its_usual_policy(self) -> bool:
        """Of a search."""
        return True

    def bluffs(self, rules: Rules) -> bool:
        """Whether it is known to mix its moves on purpose."""
        return False

    def _take_as_search(self, seat: Seat, rules: Rules) -> None:
        policy = self.rollout_policy
        policy.take(seat, rules)
        seat.use_as_policy()
        # Imagined deals ignore what a bet gives away, so a search would spoil a good bluffer.
        seat.rollouts = 0 if policy.bluffs(rules) else int(self.strategy.parameters["rollouts"])
        seat.caution = _CAUTION_WITH_REFERENCE if self.has_its_usual_policy else _CAUTION
        seat.hand_over(self.built.address(rules.state_kind))

    def machine_code(self, kind: type[State]) -> Addressed | None:
        return None if self.definition.is_search or self.stand_in or self.built.in_python else self.built.code(kind)

    def search_code(self, kind: type[State]) -> tuple[Addressed, Addressed] | None:
        its_code = self.rollout_policy.machine_code(kind) if self.definition.is_search else None
        return (self.built.code(kind), its_code) if its_code else None

    def play_batch(self, lineup: Lineup, numbers: batch.Numbers, stop: batch.Numbers) -> batch.Rows | None:
        return None

    def _otherwise(self, lineup: Lineup, way: trial.Way) -> Lineup:
        """The lineup with this strategy's functions left as Python, or with probes in them."""
        make = compiler.in_python if way.in_python else functools.partial(compiler.compiled, owner=self.code)
        stand_in = make(self.definition, is_traced=way.is_traced)
        players = [
            replace(player, stand_in=stand_in) if isinstance(player, Entrant) and player.code == self.code else player
            for player in lineup.players
        ]
        return replace(lineup, players=tuple(players))

    def try_out(self, lineup: Lineup, numbers: range) -> None:
        case = (self.code, self.label, lineup.identity["rules"], lineup.rules.players)
        has_own_functions = self.is_own and self.definition.is_written
        if not has_own_functions or _hands_tried.get(case, 0) >= min(len(numbers), trial.MOST_HANDS):
            return
        diagnostics.warn_of_unknown_ranks(self.definition, lineup.rules)
        otherwise = functools.partial(self._otherwise, lineup)
        trial.CodeTrial(self.definition, lineup, otherwise, not self.built.in_python).run(numbers)
        if self.is_fully_hashed:
            _hands_tried[case] = len(numbers)

    def _described(self, failures: list[BaseException]) -> str:
        return diagnostics.describe_failure(self.definition, failures[0]) if failures else "it chose an illegal move."

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        """Compiled code cannot say what it raised, so the hand is played again with this strategy in Python."""
        if self.built.in_python:
            return self._described(self.built.failures)
        try:
            batch.play(self._otherwise(lineup, trial.IN_PYTHON), range(hand, hand + 1))
        except CodeFailed as failure:
            return failure.cause
        batch.fails(lineup, hand)
        return runtime.take_limit_met() or "it failed compiled, but not in Python, as when NumPy divides by 0."
