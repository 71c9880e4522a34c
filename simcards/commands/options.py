"""How options are declared, and those that all commands share. A `Spec` is one call of a command, as a value.

Each option is written once, as a field with a `CliFlag`. The command line's options, the Python function's arguments
and the line that reproduces a result are all made from those fields. This loads no heavy library.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, MISSING, dataclass, fields
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar, TypeAlias

from simcards.sim.support.errors import option
from simcards.sim.support.shell import NO_FILE, command_text, path_text, value_text

if TYPE_CHECKING:
    from simcards.analyses.own_metrics import Metrics
    from simcards.strategies.catalogue import Strategies
    from simcards.strategies.effects import Effects

Variant: TypeAlias = str | os.PathLike[str] | type
Out: TypeAlias = str | os.PathLike[str] | None


class Form(Enum):
    """How an option is typed on the command line."""

    VALUE = auto()
    ONLY_ONE = auto()  # a value, and a second one is refused
    MANY = auto()  # repeatable
    SETTINGS = auto()  # repeatable KEY=VALUE, with each value read as in a rule file
    PAIRS = auto()  # repeatable KEY=TEXT, each key once
    SWITCH = auto()
    ARGUMENT = auto()  # by its place


@dataclass(frozen=True)
class CliFlag:
    help: str = ""
    metavar: str | None = None
    kind: type = str
    form: Form = Form.VALUE
    alias: str = ""  # another spelling
    example: str = ""  # for the message about a pair that cannot be read


@dataclass(frozen=True)
class SpecOption:
    """A field of a spec that the command line has too."""

    name: str
    flag: CliFlag
    default: object = None

    @property
    def is_required(self) -> bool:
        return self.default is MISSING

    def words(self, value: object) -> list[str]:
        """How a value is given on the command line."""
        if self.flag.form == Form.SWITCH:
            return [option(self.name)] if value else []
        if self.flag.form == Form.ARGUMENT:
            return [path_text(str(value))]
        return [word for text in _texts(value, self.flag.form) for word in (option(self.name), text)]


def _texts(value: object, form: Form) -> list[str]:
    if isinstance(value, Mapping):
        spell = value_text if form == Form.SETTINGS else str
        return [f"{key}={spell(item)}" for key, item in value.items()]
    items = value if isinstance(value, (list, tuple)) else [value]
    return list(map(_text, items))


def _text(item: object) -> str:
    if isinstance(item, type):  # a game of the kit
        file = next((file for file in reversed(getattr(item, "_lines", {})) if os.path.isfile(file)), NO_FILE)
        return f"{path_text(Path(file))}:{item.__name__}"
    return path_text(item) if isinstance(item, os.PathLike) else str(item)


_VARIANT_HELP = "A built-in name, a rule file or a game's .py file, then any +house-rule."
VARIANT = CliFlag(_VARIANT_HELP, "VARIANT", form=Form.ONLY_ONE)
VARIANTS = CliFlag(f"{_VARIANT_HELP} Repeatable.", "VARIANT", form=Form.MANY)
SETTINGS = CliFlag("Set a rule key. Repeatable.", "KEY=VALUE", form=Form.SETTINGS, example="cards.A.draw=4")
EFFECTS = CliFlag("A Python file with card effects of your own. Repeatable.", "FILE", form=Form.MANY)
PLAYERS = CliFlag("The table size. By default the variant's own.", kind=int)
AIM = CliFlag('What the players are after: winning, points, "not losing" or match. Default: the game\'s own.', "AIM")
GIVEN = CliFlag(
    "Cards that lie in a zone when play begins. Repeatable.", "ZONE=CARDS", form=Form.PAIRS, example="'hand[0]=AC AD'"
)


def strategies_flag(help: str) -> CliFlag:
    return CliFlag(help, "NAME", form=Form.MANY)


OneVariant: TypeAlias = Annotated[Variant, VARIANT]
Seating: TypeAlias = Annotated[
    "Strategies", strategies_flag("One for all seats, or one for each, with commas: greedy,random or my.py:name.")
]
OwnMetrics: TypeAlias = Annotated[
    "Metrics", CliFlag("A metric of your own, as my.py:name. Repeatable.", "FILE:NAME", form=Form.MANY)
]


class NamedAfterRun(os.PathLike[str]):
    """As `out`: a folder under results/ that is named after the run."""

    def __fspath__(self) -> str:
        return "results"


@dataclass(frozen=True)
class Spec:
    """The options that all commands share. A subclass's docstring is the command's help."""

    command: ClassVar[str]
    hands_help: ClassVar[str]  # what `hands` counts in this command
    in_python: ClassVar[str] = ""  # what the function's docstring adds
    lacks: ClassVar[tuple[str, ...]] = ()  # common options that the command does not take
    libraries: ClassVar[tuple[str, ...]] = ()  # those whose version can change its numbers
    writes: ClassVar[tuple[str, ...]] = ()  # the rule or strategy files that it may write

    variant: Annotated[Variant | Sequence[Variant], VARIANTS]
    _: KW_ONLY
    rules: Annotated[Mapping[str, object] | None, SETTINGS] = None
    effects: Annotated["Effects", EFFECTS] = None
    players: Annotated[int | None, PLAYERS] = None
    aim: Annotated[str | None, AIM] = None
    given: Annotated[Mapping[str, str | Sequence[str]] | None, GIVEN] = None
    hands: Annotated[int | float | str | None, CliFlag("{hands_help} Also 2e6 or 2M.", "N")] = None
    precision: Annotated[
        float | None, CliFlag("In place of --hands: the half-width for shares, relative for counts.", kind=float)
    ] = None
    seed: Annotated[int, CliFlag("The same seed gives the same results. Default: 0.", kind=int)] = 0
    workers: Annotated[int | None, CliFlag("Threads. Default: the cores that we may use.", kind=int)] = None
    scheduler: Annotated[str | None, CliFlag("Play on the workers of this Dask scheduler.", "ADDRESS")] = None
    out: Annotated[Out, CliFlag("Default: a folder under results/ that is named after the run.", "DIR")] = None
    force: Annotated[bool, CliFlag("Replace another run that simcards wrote there.", form=Form.SWITCH)] = False
    progress: bool = False

    @classmethod
    def options(cls) -> dict[str, SpecOption]:
        """The variant, the command's own options, and then the common ones."""
        found = {}
        for field in fields(cls):
            for flag in getattr(field.type, "__metadata__", ()):
                found[field.name] = SpecOption(field.name, flag, field.default)
        common = [field.name for field in fields(Spec) if field.name in found]
        order = ["variant", *cls._own_names(), *common]
        return {name: found[name] for name in order if name not in cls.lacks}

    @classmethod
    def _own_names(cls) -> list[str]:
        common = [field.name for field in fields(Spec)]
        return [field.name for field in fields(cls) if field.name not in common]

    def words(self, *names: str) -> list[str]:
        """These options as on the command line, unless they are empty."""
        options = self.options()
        given = [name for name in names if getattr(self, name)]
        return [word for name in given for word in options[name].words(getattr(self, name))]

    def table_words(self) -> list[str]:
        return self.words("variant", "rules", "effects", "players", "aim", "given")

    def settings(self) -> list[str]:
        return _texts(self.rules or {}, Form.SETTINGS)

    def command_line(self) -> str:
        """All that decides the result. Checking a spec fills in its defaults, and names its strategies as text."""
        own = self.words(*self._own_names(), "hands", "precision")
        return command_text(self.command, *self.table_words(), *own, option("seed"), str(self.seed))
