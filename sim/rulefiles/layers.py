"""Resolving a variant: defaults, the `extends` chain, the file, its house rules, then single settings."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simcards.sim.cards import SUITS
from simcards.sim.errors import SimcardsError, refuse_all, warn
from simcards.sim.game import Game, game_named
from simcards.sim.rulefiles import catalogue
from simcards.sim.rulefiles.reading import flatten, read_toml
from simcards.sim.rulefiles.spelling import TOP_KEYS, TWO_PLAYERS, plain_key, read_setting
from simcards.sim.rules import Rules

MAX_DEPTH = 20
Variant = str | os.PathLike[str]


@dataclass(frozen=True)
class Layer:
    source: str  # what messages call it
    settings: tuple[tuple[str, Any], ...]

    @classmethod
    def from_file(cls, path: Path) -> "Layer":
        if not (settings := (*flatten(read_toml(path)),)):
            raise SimcardsError(f"{path} has no keys. For a file to start from, run `simcards rules standard --toml`.")
        return cls(path.stem if path.parent.parent == Path(__file__).parent else str(path), settings)

    def top(self, key: str) -> Any:
        for name, value in self.settings:
            if plain_key(name) == key:
                try:
                    return TOP_KEYS[key].check(key, value)
                except SimcardsError as error:
                    raise SimcardsError(f"{self.source}: {error}") from None
        return None

    def read(self, game: Game, problems: list[str]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, value in self.settings:
            try:
                name, value = read_setting(game, key, value)
                if values.setdefault(name, value) != value:
                    raise SimcardsError(f"{name} is given twice, in two spellings. Keep one.")
            except SimcardsError as error:
                problems.append(f"{self.source}: {error}" if self.source else str(error))
        return values


def _chain(path: Path) -> list[Layer]:
    """The file and all that it extends, oldest first."""
    paths, layers = [path], [Layer.from_file(path)]
    while parent := layers[-1].top("extends"):
        try:
            path = catalogue.find(parent, "variants", path.parent)
        except SimcardsError as error:
            raise SimcardsError(f"{layers[-1].source}: extends: {error}") from None
        if any(path.samefile(earlier) for earlier in paths):
            cycle = " -> ".join(map(str, [*paths, path]))
            raise SimcardsError(f"These files extend each other in a cycle: {cycle}. Remove one `extends`.")
        if len(paths) > MAX_DEPTH:
            raise SimcardsError(f"{paths[0]}: `extends` goes more than {MAX_DEPTH} deep. Merge some of the files.")
        paths.append(path)
        layers.append(Layer.from_file(path))
    return layers[::-1]


def house_rules(game: Game) -> dict[str, Layer]:
    layers = {name: Layer.from_file(path) for name, path in catalogue.built_in("house").items()}
    return {name: layer for name, layer in layers.items() if layer.top("game") == game.name}


def _one_game(chain: list[Layer], added: list[Layer]) -> Game:
    game = game_named(next((name for layer in chain if (name := layer.top("game"))), "eights"))
    for layer in chain + added:
        other = layer.top("game")
        if other and other != game.name:
            fitting = ", ".join(house_rules(game)) or f"none; change these keys with --set: {', '.join(game.keys)}"
            mend = f"House rules for {game.title}: {fitting}." if layer in added else "Remove `game` or `extends`."
            raise SimcardsError(f"{layer.source or 'game'} is for {game_named(other).title}, not {game.title}. {mend}")
    for layer in added:
        if layer.top("extends"):
            raise SimcardsError(f"{layer.source or 'rules'}: only a variant's file can have `extends`. Remove it.")
    return game


def at_table(values: Mapping[str, Any], players: int) -> dict[str, Any]:
    """One layer's rule keys, with its `[two_players]` table applied if it counts."""
    general = {key: value for key, value in values.items() if key not in TOP_KEYS and not key.startswith(TWO_PLAYERS)}
    for_two = {key.removeprefix(TWO_PLAYERS): value for key, value in values.items() if key.startswith(TWO_PLAYERS)}
    return general | for_two if players == 2 else general


def check(rules: Rules) -> Rules:
    game = game_named(rules.game)
    if rules.players not in game.seats:
        raise SimcardsError(
            f"{game.title} takes {game.seats[0]} to {game.seats[-1]} players, not {rules.players}. Change --players."
        )
    refuse_all(game.problems(rules))
    return rules


def warn_of_hidden(rules: Rules, settings: Mapping[str, Any]) -> None:
    for key, value in settings.items():
        if key.startswith("cards."):
            _, target, effect = key.split(".")
            for own in (f"cards.{target}{suit}.{effect}" for suit in SUITS):
                if rules.values.get(own, value) != value and own not in settings:
                    warn(f"{key} does not reach {own.split('.')[1]}, which has its own key. Set {own} too.")


def resolve(
    variant: Variant, players: int | None = None, settings: Mapping[str, Any] | None = None, quiet: bool = False
) -> Rules:
    if not isinstance(variant, (str, os.PathLike)):
        raise SimcardsError(f"A variant is a name or a path, such as 'ulis', not {variant!r}.")
    if settings is not None and not isinstance(settings, Mapping):
        raise SimcardsError(f"`rules` takes a dict, such as {{'cards.A.draw': 4}}, not {settings!r}.")
    first, *houses = catalogue.split_variant(os.fspath(variant))
    paths = [catalogue.find(first, "variants"), *(catalogue.find(house, "house") for house in houses)]
    chain = _chain(paths[0])
    added = [*map(Layer.from_file, paths[1:]), Layer("", (*flatten(settings or {}),))]
    game = _one_game(chain, added)
    problems: list[str] = []
    layers = [layer.read(game, problems) for layer in chain + added]
    refuse_all(problems)

    if players is None:
        players = next((layer["players"] for layer in reversed(layers) if "players" in layer), 4)
    players = TOP_KEYS["players"].check("players", players.item() if hasattr(players, "item") else players)
    values = {name: key.default for name, key in game.keys.items()}
    for layer in layers:
        values |= at_table(layer, players)
    # A title describes its own file, so it is not inherited.
    own = {"title": paths[0].stem, "description": ""} | layers[len(chain) - 1] | layers[-1]
    name = "+".join(path.stem for path in paths)
    rules = check(Rules(game.name, name, own["title"] or paths[0].stem, own["description"], players, values))
    if not quiet:
        warn_of_hidden(rules, at_table(layers[-1], players))
    return rules
