"""Code in a game that would run, and give wrong or unrepeatable rows."""

import dis
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType

from simcards.sim.kit.deck import ACE
from simcards.sim.kit.reading import Reading
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.sim.user_code import fingerprint, side_effects

_COMPARISONS = ("COMPARE_OP", "CONTAINS_OP")
_PRIVATE = {"_state", "_watcher", "__dict__", "vars"}  # they lead to the hidden cards


def _place(code: CodeType, step: dis.Instruction | None = None) -> str:
    line = step.positions.lineno if step and step.positions else code.co_firstlineno
    return f"{Path(code.co_filename).name}, line {line}"


def _comparisons(code: CodeType) -> Iterator[tuple[str, object, dis.Instruction]]:
    """Each attribute that is compared with a constant, and that constant."""
    steps = list(dis.get_instructions(code))
    for field, constant, test in zip(steps, steps[1:], steps[2:], strict=False):
        if field.opname == "LOAD_ATTR" and constant.opname == "LOAD_CONST" and test.opname in _COMPARISONS:
            is_several = isinstance(constant.argval, (tuple, frozenset))
            for value in constant.argval if is_several else [constant.argval]:
                yield field.argval, value, test


def _never_equal(reading: Reading, name: str, value: object) -> str:
    """Why a comparison cannot come true, if it cannot."""
    if name == "rank" and isinstance(value, str):
        return f"a rank is a number, so it is never {value!r}. Write 2 to 10, JACK, QUEEN, KING or ACE."
    deck, options = reading.cls._heading.deck, reading.cls._plan.options
    known: list[object] = []
    if name in ("suit", "name"):
        known = ["", *(getattr(printing, name) for printing in deck)]
    elif name in options and isinstance(options[name].default, str):
        known = list(options[name].tries)
    if not known or value in known or value is None:
        return ""
    return f"no {name} is {value!r}. {suggest(str(value), filter(None, map(str, known)))}"


def _refuse_wrong_comparisons(reading: Reading, functions: Iterable[FunctionType]) -> None:
    has_low_aces = any(printing.rank == 1 and printing.name.startswith("A") for printing in reading.cls._heading.deck)
    for function in functions:
        if has_low_aces and fingerprint.outer_values(function).get("ACE") == ACE:
            raise SimcardsError(f"{_place(function.__code__)}: the aces of this deck are low, so write 1 for ACE.")
        for code in fingerprint.codes_in(function.__code__):
            for name, value, test in _comparisons(code):
                if reason := _never_equal(reading, name, value):
                    raise SimcardsError(f"{_place(code, test)}: {reason}")


def refuse_traps(reading: Reading) -> None:
    for function in reading.functions:
        for code, step in side_effects.writes_to_globals(function):
            raise SimcardsError(
                f"{_place(code, step)}: the game writes to the global '{step.argval}', so its hands could not be "
                "repeated. Declare a Number or a Tally for it."
            )
        for name in side_effects.sources_of_chance(function):
            raise SimcardsError(
                f"{_place(function.__code__)}: {function.__name__} takes random numbers from {name}, so its hands "
                "could not be repeated. Use self.shuffle(), self.pick() or self.roll()."
            )
    _refuse_wrong_comparisons(reading, reading.functions)


def refuse_traps_of_strategy(reading: Reading, functions: Collection[FunctionType]) -> None:
    for function in functions:
        for name in sorted(fingerprint.words_in(function) & _PRIVATE):
            raise SimcardsError(f"{_place(function.__code__)}: {name} is no part of a view. Use the game's own names.")
    _refuse_wrong_comparisons(reading, functions)
