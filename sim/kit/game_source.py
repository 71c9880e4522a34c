"""A game's source: its methods and constants, the words in them, and a hash that changes when they do."""

import ast
import functools
import hashlib
import inspect
from collections.abc import Collection, Iterable, Iterator, Mapping
from types import FunctionType
from typing import Any

from simcards.sim.kit.deck import suits_in
from simcards.sim.kit.deck_sheet import SheetFace
from simcards.sim.kit.language.game import Game
from simcards.sim.kit.language.heading import most_cards, own_members
from simcards.sim.kit.language.parts import Option, Part, StoredValue
from simcards.sim.kit.limits import LONGEST_WORD, MOST_CARDS, MOST_WORDS, SMALL
from simcards.sim.kit.sayings import Sayings
from simcards.sim.kit.table.state import STATES, KitState
from simcards.sim.kit.table.words import Vocabulary
from simcards.sim.user_code import contents, fingerprint, literals, sources, trees
from simcards.sim.user_code.in_full import Omissions

_SPARE = min(STATES) - SMALL  # bits
_ROOM_TO_EDIT = 16  # cards, in a deck from a sheet
_ONLY_SHOWN = ("meaning", "columns", "labels")  # of a part


def function_of(member: object) -> FunctionType | None:
    """That of a method or a property."""
    function = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
    return function if inspect.isfunction(function) else None


def _values_in(function: FunctionType, texts: sources.Texts, sayings: Sayings) -> Iterator[tuple[object, bool]]:
    """All that it holds or uses, each with whether it is only shown, as a message."""
    tree = sources.tree_of(function, texts)
    if tree is None:
        codes = fingerprint.codes_in(function.__code__)
        yield [*(value for code in codes for value in literals.loaded_by(code)), *fingerprint.held_by(function)], False
        return
    written = list(literals.written_in(tree, sayings.calls))
    yield from ((value, is_shown) for value, is_shown in written if not isinstance(value, ast.Name))
    names = {(value.id, is_shown) for value, is_shown in written if isinstance(value, ast.Name)}
    for name, value in fingerprint.used_values(function).items():
        is_only_said = name in sayings.names and (name, True) not in names and (name, False) not in names
        if name != "__class__" and not is_only_said:
            yield value, (name, True) in names and (name, False) not in names
    yield [function.__defaults__, *(function.__kwdefaults__ or {}).values()], False


def _declared(part: Part[Any]) -> object:
    """All of it that can change a row. An option's value is a rule key."""
    if isinstance(part, Option):
        return type(part.default).__name__
    return type(part).__name__, {name: value for name, value in vars(part).items() if name not in _ONLY_SHOWN}


def _digest(*texts: str) -> str:
    return hashlib.sha256("".join(texts).encode(errors="replace")).hexdigest()[:16]


class GameSource:
    """A game's class as it is now. `texts` are its files, if they have come with it from another machine."""

    def __init__(self, cls: type[Game], texts: sources.Texts | None = None) -> None:
        self.cls = cls
        members = own_members(cls, Game)
        self.methods = {name: member for name, member in members.items() if function_of(member)}
        self.parts = {name: member for name, member in members.items() if isinstance(member, Part)}
        self.constants = {name: members[name] for name in members if name not in self.methods | self.parts}
        self._parents = [parent for parent in cls.__mro__ if parent not in Game.__mro__]
        self.own_functions = {
            f"{depth}.{name}": function
            for depth, parent in enumerate(self._parents)
            for name, member in vars(parent).items()
            if name not in contents.ANNOTATING and (function := function_of(member))
        }
        self.functions = fingerprint.reached(self.own_functions.values(), self.constants.values())
        self.texts = texts or sources.texts_of(self.functions) | cls._lines
        self.sayings = Sayings({function: sources.tree_of(function, self.texts) for function in self.functions})
        self._only_for_telling = self.sayings.only_for_telling()
        self.vocabulary, self.messages = self._words()
        self._omissions = Omissions(self.functions, self.texts, self._parents)
        self.source = self._hash()
        self._in_full = _digest(self.source, self._omissions.spelled([self.own_functions, self.constants]))

    def _words(self) -> tuple[Vocabulary, set[str]]:
        """Also those of them that are only messages. They keep their places while there is room for them."""
        silent = [function for function in self.functions if function not in self._only_for_telling]
        found = [pair for function in silent for pair in _values_in(function, self.texts, self.sayings)]
        found.append((list(self.constants.values()), False))
        for part in self.parts.values():
            among = isinstance(part, StoredValue) and part.among
            found.append((part.tries if isinstance(part, Option) else among, False))
        deck = self.cls._heading.deck
        words = self._texts_in(value for value, is_shown in found if not is_shown) | set(suits_in(deck))
        messages = self._texts_in(value for value, is_shown in found if is_shown) - words
        if len(words | messages) > MOST_WORDS:
            messages = set()
        return Vocabulary(deck, words | messages), messages

    def _texts_in(self, values: Iterable[object]) -> set[str]:
        names = {name for function in self.functions for name in fingerprint.words_in(function)}
        texts = (str.__str__(value) for value in contents.within(values, names) if isinstance(value, str))
        return {text for text in texts if 0 < len(text) <= LONGEST_WORD}  # plain ones, also for those of a StrEnum

    def _read_off_others(self) -> Iterator[str]:
        """The attributes that it may take from something other than `self`."""
        for function in self.functions:
            tree = sources.tree_of(function, self.texts)
            if tree is None:
                yield from fingerprint.words_in(function)
            for node in trees.nodes_in(tree) if tree else ():
                if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") != "self":
                    yield node.attr

    def _overridden(self) -> Iterator[tuple[str, object]]:
        """The constants that only `Base.BONUS` or `super().BONUS` still gets at."""
        for name in sorted(self.constants.keys() & set(self._read_off_others())):
            holders = [parent for parent in self._parents if name in vars(parent)]
            yield from ((f"{parent.__name__}.{name}", vars(parent)[name]) for parent in holders[1:])

    def _omitted(self) -> list[str]:
        functions = fingerprint.called(function for _, function in sorted(self.own_functions.items()))
        omitted = [text for function in functions for text in self._omissions.of(function)]
        omitted += self._omissions.among(dict(sorted(self.constants.items())))
        return omitted + [f"{name}={self._omissions.spelled(value)}" for name, value in self._overridden()]

    def _hash(self) -> str:
        heading = self.cls._heading
        code = fingerprint.hash_with(self.own_functions, lambda function: sources.spelling(function, self.texts))
        declared = [(name, _declared(part)) for name, part in self.parts.items()]
        cards = [tuple(vars(printing).values()) for printing in heading.deck]
        facts = [
            declared,
            self.constants,
            cards,
            heading.teams,
            heading.best,
            heading.aim,
            *filter(None, [heading.packs]),
        ]
        return _digest(code, fingerprint.spelled(facts), *self._omitted())

    @functools.cached_property
    def bits(self) -> int:
        """The size of its state: the smallest that will do."""
        plan = self.cls._plan
        heading = self.cls._heading
        cards = most_cards(heading, plan) + _ROOM_TO_EDIT * any(isinstance(face, SheetFace) for face in heading.faces)
        return min(bits for bits in STATES if max(min(cards, MOST_CARDS), plan.largest_set) <= bits - _SPARE)

    @property
    def room(self) -> int:
        """For cards, should keys add copies."""
        return min(MOST_CARDS, self.bits - _SPARE)

    @property
    def state_kind(self) -> type[KitState]:
        return STATES[self.bits]

    @property
    def edition(self) -> str:
        """It changes whenever the machine code would: `source` leaves out what decides no row."""
        return f"{self._in_full}_{self.vocabulary.key}_{self.cls._heading.seats[-1]}_{self.bits}"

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

    @property
    def functions_in_play(self) -> list[FunctionType]:
        """Without the methods that only a strategy or `say` calls, or that another overrides."""
        methods = self.methods_run_by("setup", "turn").values()
        reached = fingerprint.reached(filter(None, map(function_of, methods)))
        return [function for function in reached if function not in self._only_for_telling]

    def uses(self, *names: str, within: str = "") -> bool:
        """Whether any of its code has one of these names, or any that runs `within` a method."""
        functions = fingerprint.reached(self._called(self.methods_run_by(within))) if within else self.functions
        codes = (code for function in functions for code in fingerprint.codes_in(function.__code__))
        return any(name in code.co_names for code in codes for name in names)

    def calls_on(self, *names: str) -> bool:
        """Whether it uses any of these names of the kit in play, and has not taken it for something of its own."""
        of_the_kit = [name for name in names if name not in own_members(self.cls, Game)]
        return any(self.uses(*of_the_kit, within=step) for step in ("setup", "turn"))
