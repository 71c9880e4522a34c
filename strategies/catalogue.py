"""Finding strategies by name: built in, in a user's Python file, or in a strategy file."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from simcards.sim.engine.game import LEARNT, GameType, Rules
from simcards.sim.games.registry import GAMES
from simcards.sim.rules.keys import values_in
from simcards.sim.support.errors import SimcardsError, option, suggest
from simcards.sim.support.files_read import is_file
from simcards.sim.support.toml_reading import read_toml, read_value
from simcards.sim.support.words import encodable
from simcards.sim.user_code.loading import run_file
from simcards.strategies import strategy_files
from simcards.strategies.built_in import brought, built_ins, classes_of
from simcards.strategies.charts import files as chart_files
from simcards.strategies.composed.search_with_policy import search_with
from simcards.strategies.definition import Strategy, labelled
from simcards.strategies.labels import Label, split_at_commas
from simcards.strategies.learning import file_formats
from simcards.strategies.learning import files as learnt_files
from simcards.strategies.learning.habit_files import with_habits
from simcards.strategies.player import Entrant

_MOST_NAMED = 1000  # far more than any command takes
Named = str | os.PathLike[str] | Strategy
Strategies = Named | Sequence[Named] | None


def built_in_player(game: GameType, name: str) -> Entrant:
    return Entrant.of(built_ins(game)[name])


def reference_player(game: GameType) -> Entrant:
    """Or `random`, in a game without choices, or where `learnt` would have to be trained in Python."""
    name = "random" if not game.reference or (game.reference == LEARNT and game.runs_in_python) else game.reference
    if built_in := built_ins(game).get(name):
        return Entrant.of(built_in)
    if name not in brought(game):
        raise SimcardsError(
            f"{game.title} names '{name}' as its reference player, but its file has no such strategy. Write one under "
            "@simcards.strategy(game=TheClass)."
        )
    return find(name, game)


def usual_player(game: GameType) -> Entrant:
    """Who sits at the table of an analysis, unless the user says."""
    return reference_player(game) if game.is_unfamiliar else built_in_player(game, "random")


def default_set(game: GameType) -> list[Entrant]:
    usual = [Entrant.of(strategy) for strategy in built_ins(game).values() if strategy._definition.by_default]
    return usual + [find(name, game) for name in brought(game)]


def _from_code(path: Path, name: str) -> Strategy:
    names = vars(run_file(path))
    found = {key: value for key, value in names.items() if isinstance(value, Strategy)}
    if not name and len(found) == 1:
        name = next(iter(found))
    if name not in found:
        mend = "Put @simcards.strategy above it." if callable(names.get(name)) else suggest(name, found)
        raise SimcardsError(f"{path} has no strategy '{name}'. {mend}")
    found[name]._definition.origin = f"{path.resolve()}:{name}"
    return found[name]


def _from_name(name: str, game: GameType) -> Strategy:
    known = built_ins(game)
    if name.lower() in known:
        return known[name.lower()]
    known = known | brought(game)
    if name in known:
        return known[name]
    for other in GAMES.values() if game.name in GAMES else ():
        if name.lower() in built_ins(other):
            raise SimcardsError(f"'{name}' is a strategy for {other.title}. {game.title} has: {', '.join(known)}.")
    raise SimcardsError(f"Unknown strategy '{name}' for {game.title}. {suggest(name, known)}")


def _code_file(strategy_file: Path, code: str) -> Path:
    """A path in a strategy file counts from where the file really lies, or else from the link that led to it."""
    as_named = strategy_file.parent / code
    places = [strategy_file.resolve().parent / code, Path(os.path.abspath(as_named))]
    return next(filter(is_file, places), as_named)


def _from_file(path: Path, game: GameType) -> Strategy:
    table = read_toml(path, file_formats.MOST_MEGABYTES)
    if chart_files.holds_a_chart(table):
        return chart_files.strategy_in(table, path, game, find)
    if learnt_files.holds_networks(table):
        return learnt_files.strategy_in(table, path, game)
    stored = strategy_files.from_table(table, path)
    file_formats.require_game(path, stored.game, game.name)
    code, _, name = stored.strategy.rpartition(":")
    try:
        strategy = _from_code(_code_file(path, code), name) if code else _from_name(name, game)
        if stored.source != Entrant.of(strategy).source:
            raise SimcardsError(f"the code of '{name}' has changed since it was tuned. Tune it again.")
        strategy, label = strategy(**stored.parameters), stored.name or encodable(path.stem)
        return with_habits(Entrant.of(strategy), stored.adopts, label) if stored.adopts else labelled(strategy, label)
    except SimcardsError as error:
        raise SimcardsError(f"{path}: {error}") from None


def _settings(text: str, given: list[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for setting in given:
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or key in settings:
            raise SimcardsError(
                f"Cannot read '{text}'. Give each parameter once, by name, as in bluffer(lie=0.3,call=0.1)."
            )
        settings[key] = value
    return settings


def _parse(text: str, game: GameType) -> Strategy:
    """`bluffer(lie=0.3)`, `my.py:thrifty`, `tuned.toml` or `search(policy=learnt.toml)`."""
    label = Label.of(text)
    name = label.name + label.number + label.handicap  # no strategy has those two, so they are refused
    if name.lower().endswith(".toml"):
        strategy = _from_file(Path(name), game)
    elif code := re.fullmatch(r"(.+\.py)(?::(.*))?", name):
        strategy = _from_code(Path(code[1]), code[2] or "")
    else:
        strategy = _from_name(name, game)
    settings = _settings(text, label.settings)
    if strategy._definition.is_search and "policy" in settings:
        strategy = searching_with(find(settings.pop("policy"), game))
    return strategy(**{key: read_value(value) for key, value in settings.items()})


def searching_with(policy: Entrant) -> Strategy:
    return search_with(policy, built_ins(policy.definition.game)["search"])


def search(policy: Strategy, rollouts: int | None = None) -> Strategy:
    """The player `search`, with a strategy of your own or a learnt one to play out its deals."""
    if not isinstance(policy, Strategy):
        raise SimcardsError(f'{policy!r} is no Strategy. To name one in text, write "search(policy={policy})".')
    searching = searching_with(Entrant.of(policy))
    return searching if rollouts is None else searching(rollouts=rollouts)


def _is_other_version(game: GameType, other: GameType) -> bool:
    """Whether a game is an edited copy of the other, or inherits from it. Their strategies are its own."""
    if game == other or not classes_of(other):
        return False
    return classes_of(other)[0].__name__ in [parent.__name__ for parent in classes_of(game)]


def find(named: object, game: GameType) -> Entrant:
    given = ""
    if isinstance(named, (str, os.PathLike)):
        given = os.fspath(named)
        named = _parse(given, game)
    if not isinstance(named, Strategy):
        mend = "Put @simcards.strategy above it." if callable(named) else "Give a name, such as 'random'."
        raise SimcardsError(f"{getattr(named, '__name__', named)!r} is not a strategy. {mend}")
    if _is_other_version(game, named._definition.game):
        named = replace(named, _definition=named._definition.for_game(game))
    if named._definition.game != game:
        raise SimcardsError(
            f"'{named}' is a strategy for {named._definition.game.title}. "
            f"{game.title} has: {', '.join(built_ins(game))}."
        )
    return replace(Entrant.of(named), given=given)


def _one_by_one(strategies: Strategies) -> list[object]:
    """Text is split at commas outside brackets."""
    items: list[object] = []
    for item in values_in("strategies", strategies, _MOST_NAMED):
        if isinstance(item, str):
            items += split_at_commas(item)
        else:
            items.append(item)
    return items


def told_apart(players: Sequence[Entrant]) -> list[Entrant]:
    """Where different players share a label, the second gets ` #2` after it, and so on."""
    by_label: dict[str, list[Entrant]] = {}
    found = []
    for player in players:
        namesakes = by_label.setdefault(player.label, [])
        place = next((place for place, other in enumerate(namesakes) if player.is_same_as(other)), len(namesakes))
        if place == len(namesakes):
            namesakes.append(player)
        number = place + 1
        renamed = labelled(player.strategy, f"{player.label} #{number}")
        found.append(player if number == 1 else replace(player, strategy=renamed, given=player.argument))
    return found


def find_all(strategies: Strategies, game: GameType) -> list[Entrant]:
    if strategies is None:
        return []
    items = _one_by_one(strategies)
    # A file is run once, however many seats name it.
    texts = dict.fromkeys(item for item in items if isinstance(item, str))
    by_text = {text: find(text, game) for text in texts}
    players = [by_text[item] if isinstance(item, str) else find(item, game) for item in items]
    return told_apart(players)


def refuse_namesakes(players: Sequence[Entrant]) -> None:
    first_of_name: dict[str, Entrant] = {}
    for player in players:
        if not first_of_name.setdefault(player.label, player).is_same_as(player):
            raise SimcardsError(f"Two different strategies are called '{player.label}'. Rename one of them.")


def seat_all(strategies: Strategies, rules: Rules) -> tuple[Entrant, ...]:
    """One strategy for all seats, or one for each; `random` by default."""
    players = find_all("random" if strategies is None else strategies, rules.game)
    if len(players) == 1:
        return tuple(players * rules.players)
    if len(players) != rules.players:
        raise SimcardsError(
            f"{len(players)} strategies were given for {rules.players} players. "
            f"Give one for all seats or one for each, or change {option('players')}."
        )
    return tuple(players)


def seat_around(strategies: Strategies, rules: Rules, outsider: int | None) -> tuple[Entrant, ...]:
    """For a table with one seat that is moved from outside, which gets a stand-in. The default is the reference player.

    Where that seat goes round the table, one strategy must take all the others.
    """
    players = find_all(strategies, rules.game) or [reference_player(rules.game)]
    if len(players) == 1:
        return tuple(players * rules.players)
    if len(players) != rules.players - 1 or outsider is None:
        mend = f"one for each of the {rules.players - 1}" + ("" if outsider is not None else " together with a seat")
        raise SimcardsError(f"{len(players)} strategies were given for the other seats. Give one for all, or {mend}.")
    return (*players[:outsider], built_in_player(rules.game, "random"), *players[outsider:])
