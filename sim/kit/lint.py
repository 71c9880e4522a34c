"""Lint: refusing code in a game that would run, and give wrong or unrepeatable rows."""

from collections.abc import Collection, Iterable
from types import FunctionType

from simcards.sim.kit.deck import ACE
from simcards.sim.kit.game_source import GameSource
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.sim.user_code import fingerprint, sources
from simcards.sim.user_code.side_effects import RefusalWords, comparisons_in, place_of, refuse_unrepeatable

_PRIVATE = {"_state", "_watcher", "__dict__", "vars"}  # they lead to the hidden cards


def _never_equal(game_source: GameSource, name: str, value: object) -> str:
    """Why a comparison cannot come true, if it cannot."""
    if name == "rank" and isinstance(value, str):
        return f"a rank is a number, so it is never {value!r}. Write 2 to 10, JACK, QUEEN, KING or ACE."
    deck, options = game_source.cls._heading.deck, game_source.cls._plan.options
    known: list[object] = []
    if name in ("suit", "name"):
        known = ["", *(getattr(printing, name) for printing in deck)]
    elif name in options and isinstance(options[name].default, str):
        known = list(options[name].tries)
    if not known or value in known or value is None:
        return ""
    return f"no {name} is {value!r}. {suggest(str(value), filter(None, map(str, known)))}"


def _refuse_wrong_comparisons(game_source: GameSource, functions: Iterable[FunctionType], texts: sources.Texts) -> None:
    deck = game_source.cls._heading.deck
    has_low_aces = any(printing.rank == 1 and printing.name.startswith("A") for printing in deck)
    for function in functions:
        if has_low_aces and fingerprint.outer_values(function).get("ACE") == ACE:
            raise SimcardsError(f"{place_of(function)}: the aces of this deck are low, so write 1 for ACE.")
        for name, value, line in comparisons_in(function, texts):
            if reason := _never_equal(game_source, name, value):
                raise SimcardsError(f"{place_of(function, line)}: {reason}")


def lint_game(game_source: GameSource) -> None:
    advice = RefusalWords(
        "the game",
        for_chance="Use self.shuffle(), self.pick() or self.roll().",
        for_memory="Change a copy, or declare a Number, a Word or a Tally for what must last.",
    )
    refuse_unrepeatable(game_source.functions, game_source.texts, advice, game_source.cls)
    _refuse_wrong_comparisons(game_source, game_source.functions, game_source.texts)
    game_source.sayings.refuse_changes()


def lint_strategy(game_source: GameSource, functions: Collection[FunctionType]) -> None:
    for function in functions:
        for name in sorted(fingerprint.words_in(function) & _PRIVATE):
            raise SimcardsError(f"{place_of(function)}: {name} is no part of a view. Use the game's own names.")
    _refuse_wrong_comparisons(game_source, functions, sources.texts_of(functions))
