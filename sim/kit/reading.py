"""What a game's class holds: its methods and constants, the words in them, and a hash that changes when they do."""

import dis
import hashlib
import inspect
from collections.abc import Collection, Iterable, Iterator, Mapping
from types import FunctionType
from typing import Any

from simcards.sim.kit.language.game import Game
from simcards.sim.kit.language.heading import own_members
from simcards.sim.kit.language.parts import Option, Part, Value
from simcards.sim.kit.table.words import Vocabulary
from simcards.sim.user_code import fingerprint, sources


def function_of(member: object) -> FunctionType | None:
    """That of a method or a property."""
    function = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
    return function if inspect.isfunction(function) else None


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (tuple, list, set, frozenset, dict)):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts_in(item)


def words_of(functions: Iterable[FunctionType]) -> Iterator[str]:
    """Every text that these functions hold or use."""
    for function in functions:
        steps = (step for code in fingerprint.codes_in(function.__code__) for step in dis.get_instructions(code))
        yield from _texts_in([step.argval for step in steps if step.opname in ("LOAD_CONST", "RETURN_CONST")])
        yield from _texts_in([function.__defaults__, *fingerprint.used_values(function).values()])


def _declared(part: Part[Any]) -> object:
    """All of it that can change a row. An option's value is a rule key."""
    if isinstance(part, Option):
        return type(part.default).__name__
    return type(part).__name__, {name: value for name, value in vars(part).items() if name != "meaning"}


class Reading:
    """A game's class as it is now. `texts` are its files, if they have come with it from another machine."""

    def __init__(self, cls: type[Game], texts: sources.Texts | None = None) -> None:
        self.cls = cls
        members = own_members(cls, Game)
        self.methods = {name: member for name, member in members.items() if function_of(member)}
        self.parts = {name: member for name, member in members.items() if isinstance(member, Part)}
        self.constants = {name: members[name] for name in members if name not in self.methods | self.parts}
        parents = [parent for parent in cls.__mro__ if parent not in Game.__mro__]
        self.own_functions = {
            f"{depth}.{name}": function
            for depth, parent in enumerate(parents)
            for name, member in vars(parent).items()
            if (function := function_of(member))
        }
        self.functions = fingerprint.reached(self.own_functions.values(), self.constants.values())
        self.texts = texts or sources.texts_of(self.functions) | cls._lines
        self.vocabulary = Vocabulary(cls._heading.deck, self._words())
        self.source = self._hash()

    def _words(self) -> Iterator[str]:
        yield from words_of(self.functions)
        yield from _texts_in(list(self.constants.values()))
        for part in self.parts.values():
            yield from _texts_in(part.tries if isinstance(part, Option) else isinstance(part, Value) and part.among)

    def _hash(self) -> str:
        heading = self.cls._heading
        code = fingerprint.hash_with(self.own_functions, lambda function: sources.spelling(function, self.texts))
        declared = [(name, _declared(part)) for name, part in self.parts.items()]
        cards = [tuple(vars(printing).values()) for printing in heading.deck]
        facts = [declared, self.constants, cards, heading.teams, heading.best, heading.aim]
        return hashlib.sha256(f"{code}{fingerprint.spelled(facts)}".encode(errors="replace")).hexdigest()[:16]

    @property
    def edition(self) -> str:
        """It changes whenever the machine code would: `source` leaves out what decides no row."""
        return f"{self.source}_{self.vocabulary.key}_{self.cls._heading.seats[-1]}"

    def _called(self, names: Collection[str]) -> list[FunctionType]:
        """The methods of these names, with those that they override."""
        return [function for key, function in self.own_functions.items() if key.partition(".")[2] in names]

    def methods_used_by(self, roots: Iterable[FunctionType]) -> Mapping[str, Any]:
        """Those that the functions may call, going by their names."""
        functions = fingerprint.reached(roots)
        used: dict[str, Any] = {}
        for function in functions:
            for name in fingerprint.words_in(function) & self.methods.keys() - used.keys():
                used[name] = self.methods[name]
                functions += [found for found in fingerprint.reached(self._called([name])) if found not in functions]
        return dict(sorted(used.items()))

    def methods_run_by(self, *names: str) -> Mapping[str, Any]:
        """These methods, and all that they may call."""
        own = {name: self.methods[name] for name in names if name in self.methods}
        return {**own, **self.methods_used_by(self._called(names))}

    def uses(self, *names: str, within: str = "") -> bool:
        """Whether any of its code has one of these names, or any that runs `within` a method."""
        functions = fingerprint.reached(self._called(self.methods_run_by(within))) if within else self.functions
        codes = (code for function in functions for code in fingerprint.codes_in(function.__code__))
        return any(name in code.co_names for code in codes for name in names)
