"""Finding strategies by name: built in, in a user's Python file, or in a strategy file."""

import functools
import importlib
import os
import re
import sys
import traceback
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.game import GAMES, game_named
from simcards.sim.lineup import Player
from simcards.sim.rulefiles.catalogue import is_file
from simcards.sim.rulefiles.reading import read_value
from simcards.sim.rules import Rules
from simcards.strategies import files
from simcards.strategies.definition import Strategy
from simcards.strategies.player import Seated
from simcards.strategies.search import search_player

Named = str | os.PathLike[str] | Strategy
Strategies = Named | Sequence[Named] | None


@functools.cache
def built_ins(game: str) -> dict[str, Strategy]:
    module = importlib.import_module(f"simcards.strategies.{game.replace('-', '_')}.players")
    found = {value.name: value for value in vars(module).values() if isinstance(value, Strategy)}
    if reference := game_named(game).reference:
        found["search"] = search_player(found[reference])
    return found


def default_set(game: str) -> list[Seated]:
    return [Seated.of(strategy) for strategy in built_ins(game).values() if strategy._definition.by_default]


def split_list(text: str) -> list[str]:
    """Split at commas outside brackets."""
    return [item.strip() for item in re.split(r",(?![^()]*\))", text)]


def _run_file(path: Path) -> ModuleType:
    if not is_file(path):
        raise SimcardsError(f"There is no file {path}. Write a strategy of your own as path/to/file.py:name.")
    # Not entered in sys.modules, so that it shadows nothing and travels to a cluster by value.
    module = ModuleType(f"simcards_user_{path.stem}")
    module.__file__ = str(path.resolve())
    sys.path.insert(0, str(path.resolve().parent))
    try:
        exec(compile(path.read_bytes(), module.__file__, "exec"), vars(module))
    except SimcardsError as error:
        raise SimcardsError(f"{path}: {error}") from None
    except (Exception, SystemExit) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == module.__file__]
        line = frames[-1].lineno if frames else getattr(error, "lineno", "?")
        raise SimcardsError(f"{path}, line {line}: {type(error).__name__}: {error}. Mend the file.") from error
    finally:
        sys.path.pop(0)
    return module


def _from_code(path: Path, name: str) -> Strategy:
    names = vars(_run_file(path))
    found = {key: value for key, value in names.items() if isinstance(value, Strategy)}
    if not name and len(found) == 1:
        name = next(iter(found))
    if name not in found:
        mend = "Put @simcards.strategy above it." if callable(names.get(name)) else suggest(name, found)
        raise SimcardsError(f"{path} has no strategy '{name}'. {mend}")
    found[name]._definition.origin = f"{path.resolve()}:{name}"
    return found[name]


def _built_in(name: str, game: str) -> Strategy:
    known, title = built_ins(game), game_named(game).title
    if name.lower() in known:
        return known[name.lower()]
    homes = [game_named(other).title for other in GAMES if name.lower() in built_ins(other)]
    if homes:
        raise SimcardsError(f"'{name}' is a strategy for {homes[0]}. {title} has: {', '.join(known)}.")
    raise SimcardsError(f"Unknown strategy '{name}' for {title}. {suggest(name, known)}")


def _from_file(path: Path, game: str) -> Strategy:
    stored = files.read(path)
    if stored.game != game:
        raise SimcardsError(f"{path} holds a strategy for {stored.game}, not for {game}. Pick a variant of that game.")
    code, _, name = stored.strategy.rpartition(":")
    try:
        strategy = _from_code(path.parent / code, name) if code else _built_in(name, game)
        if stored.source != Seated.of(strategy).source:
            raise SimcardsError(f"the code of '{name}' has changed since it was tuned. Tune it again.")
        return replace(strategy(**stored.parameters), _alias=stored.name or path.stem)
    except SimcardsError as error:
        raise SimcardsError(f"{path}: {error}") from None


def _parse(text: str, game: str) -> Strategy:
    call = re.fullmatch(r"(.*?)\s*\(([^()]*)\)", text.strip())
    name = call[1] if call else text.strip()
    if name.lower().endswith(".toml"):
        strategy = _from_file(Path(name), game)
    elif code := re.fullmatch(r"(.+\.py)(?::(.*))?", name):
        strategy = _from_code(Path(code[1]), code[2] or "")
    else:
        strategy = _built_in(name, game)
    settings: dict[str, Any] = {}
    for setting in filter(str.strip, call[2].split(",") if call else []):
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or key in settings:
            raise SimcardsError(
                f"Cannot read '{text}'. Give each parameter once, by name, as in bluffer(lie=0.3,call=0.1)."
            )
        settings[key] = read_value(value)
    return strategy(**settings)


def find(named: Named, game: str) -> Seated:
    given = os.fspath(named) if isinstance(named, (str, os.PathLike)) else ""
    if isinstance(named, (str, os.PathLike)):
        named = _parse(given, game)
    if not isinstance(named, Strategy):
        mend = "Put @simcards.strategy above it." if callable(named) else "Give a name, such as 'random'."
        raise SimcardsError(f"{getattr(named, '__name__', named)!r} is not a strategy. {mend}")
    if named._definition.game != game:
        raise SimcardsError(
            f"'{named}' is a strategy for {game_named(named._definition.game).title}. "
            f"{game_named(game).title} has: {', '.join(built_ins(game))}."
        )
    return replace(Seated.of(named), given=given)


def find_all(strategies: Strategies, game: str) -> list[Seated]:
    if strategies is None:
        return []
    listed = list(strategies) if isinstance(strategies, (list, tuple)) else [strategies]
    items: list[Any] = [part for item in listed for part in (split_list(item) if isinstance(item, str) else [item])]
    # A file is run once, however many seats name it.
    named = {text: find(text, game) for text in dict.fromkeys(item for item in items if isinstance(item, str))}
    players = [named[item] if isinstance(item, str) else find(item, game) for item in items]
    refuse_namesakes(players)
    return players


def refuse_namesakes(players: Sequence[Player]) -> None:
    identities: dict[str, Any] = {}
    for player in players:
        if identities.setdefault(player.label, player.identity) != player.identity:
            raise SimcardsError(f"Two different strategies are called '{player.label}'. Rename one of them.")


def seat_all(strategies: Strategies, rules: Rules) -> tuple[Seated, ...]:
    """One strategy for all seats, or one for each; `random` by default."""
    players = find_all("random" if strategies is None else strategies, rules.game)
    if len(players) not in (1, rules.players):
        raise SimcardsError(
            f"{len(players)} strategies were given for {rules.players} players. "
            "Give one for all seats or one for each, or change --players."
        )
    return tuple(players * (rules.players // len(players)))
