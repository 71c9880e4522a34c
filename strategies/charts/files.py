"""A chart as data, and as a strategy file."""

import contextlib
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomli_w

from simcards.sim.engine.charting import A_NUMBER, A_WORD, KINDS, MOST_OPTIONS, THAT_SUIT, YES_OR_NO, Shown, shown
from simcards.sim.engine.game import GameType
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.strategies.charts.keys import BEST_SUIT, MOST_KEYS, Key, charting_of, find_key
from simcards.strategies.charts.player import MOST_CELLS, Cell, Cells, chart_strategy, splitting
from simcards.strategies.definition import Strategy
from simcards.strategies.labels import Label
from simcards.strategies.learning.file_formats import require_game
from simcards.strategies.player import Entrant

CHART_FORMAT = 3  # it rises with charts alone, whatever other strategy files do
THAT_SUIT_IN_WORDS = "that suit"
_LARGEST_OPTION, _LARGEST_VALUE = 1000, 2**60


class StoredCell(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    asked: str
    at: Annotated[tuple[int | bool | str, ...], msgspec.Meta(max_length=MOST_KEYS)]
    take: Annotated[tuple[int | bool | str, ...], msgspec.Meta(max_length=MOST_OPTIONS)]  # the first that is on offer


class ChartFile(msgspec.Struct, forbid_unknown_fields=True):
    format: Annotated[int, msgspec.Meta(ge=CHART_FORMAT, le=CHART_FORMAT)]
    game: str
    name: str
    otherwise: str  # the strategy that plays where the chart says nothing
    by: Annotated[dict[str, str], msgspec.Meta(max_length=MOST_KEYS)]  # each key, with the hash of a user's code
    cells: Annotated[list[StoredCell], msgspec.Meta(max_length=MOST_CELLS)]


def option_shown(code: int, game: GameType) -> Shown:
    return THAT_SUIT_IN_WORDS if code == THAT_SUIT else shown(code, charting_of(game).words)


def stored_cells(cells: Cells, keys: Sequence[Key], game: GameType) -> list[StoredCell]:
    return [
        StoredCell(
            str(option_shown(verb, game)),
            tuple(key.shown(code) for key, code in zip(splitting(keys), values, strict=True)),
            tuple(option_shown(code, game) for code in cell.ranking),
        )
        for (verb, *values), cell in cells.items()
    ]


def _code(value: Shown, words: Sequence[str], largest: int) -> int:
    if isinstance(value, str):
        if value not in words:
            raise SimcardsError(f"the game has no word '{value}' there. {suggest(value, words)}")
        return KINDS * words.index(value) + A_WORD
    if abs(value) > largest:
        raise SimcardsError(f"{value} is too large for a chart.")
    return KINDS * value + (YES_OR_NO if isinstance(value, bool) else A_NUMBER)


def cells_in(stored: Sequence[StoredCell], keys: Sequence[Key], game: GameType) -> Cells:
    words, cells = charting_of(game).words, {}
    has_a_suit, keys = any(key.name == BEST_SUIT for key in keys), splitting(keys)

    def option_code(value: Shown) -> int:
        return THAT_SUIT if has_a_suit and value == THAT_SUIT_IN_WORDS else _code(value, words, _LARGEST_OPTION)

    for cell in stored:
        if len(cell.at) != len(keys):
            raise SimcardsError(f"a cell is at {list(cell.at)}, but the chart looks at {len(keys)} things.")
        values = (_code(value, key.words, _LARGEST_VALUE) for key, value in zip(keys, cell.at, strict=True))
        cells[option_code(cell.asked), *values] = Cell(tuple(map(option_code, cell.take)))
    return cells


def _with_its_path(argument: str, moved: Callable[[Path], Path]) -> str:
    """A strategy or a key as it is named, with the path of any file changed."""
    file = re.match(r".+\.(py(?=:|$)|toml$)", Label.of(argument).name, re.IGNORECASE)
    return moved(Path(file[0])).as_posix() + argument.removeprefix(file[0]) if file else argument


def text_of(player: Entrant, keys: Sequence[Key], cells: list[StoredCell], name: str, folder: Path) -> str:
    """For a file in `folder`."""

    def from_there(path: Path) -> Path:
        with contextlib.suppress(ValueError):  # on another drive
            return Path(os.path.relpath(path.resolve(), folder))
        return path.resolve()

    by = {_with_its_path(key.argument, from_there): key.source for key in keys}
    otherwise = _with_its_path(player.argument, from_there)
    return tomli_w.dumps(
        msgspec.to_builtins(ChartFile(CHART_FORMAT, player.definition.game.name, name, otherwise, by, cells))
    )


def holds_a_chart(table: dict[str, Any]) -> bool:
    return "cells" in table


def strategy_in(
    table: dict[str, Any], path: Path, game: GameType, find: Callable[[str, GameType], Entrant]
) -> Strategy:
    try:
        stored = msgspec.convert(table, ChartFile)
    except msgspec.ValidationError as error:
        raise SimcardsError(f"{path} is damaged, or from a later simcards ({error}). Restore it, or upgrade.") from None
    require_game(path, stored.game, game.name)
    folder = path.resolve().parent
    otherwise = _with_its_path(stored.otherwise, folder.joinpath)
    try:
        if Path(otherwise).resolve() == path.resolve():
            raise SimcardsError("it names itself as `otherwise`. Name another strategy.")
        keys = tuple(find_key(argument, game, folder) for argument in stored.by)
        for key, source in zip(keys, stored.by.values(), strict=True):
            if source and key.source != source:
                raise SimcardsError(f"the code of '{key.name}' has changed since the chart was made. Make it again.")
        return chart_strategy(find(otherwise, game), keys, cells_in(stored.cells, keys, game), stored.name)
    except SimcardsError as error:
        raise SimcardsError(f"{path}: {error}") from None
