"""Resolving a variant: defaults, the `extends` chain, the file, its house rules, then single settings."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from simcards.sim.cards.names import CardNames
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.games.registry import game_in_file, game_named, game_of_class
from simcards.sim.rulefiles import catalogue
from simcards.sim.rulefiles.overridden_keys import warn_of_keys_in_vain
from simcards.sim.rulefiles.spelling import PLAYERS, TOP_KEYS, plain_key, read_setting
from simcards.sim.rules.keys import TWO_PLAYERS, CardKey, Value, is_card_key, unwrapped
from simcards.sim.rules.own_effects import PARAMETERS, OwnEffect
from simcards.sim.support.errors import SimcardsError, option, refuse_all, suggest
from simcards.sim.support.toml_reading import flatten, read_toml
from simcards.sim.support.words import encodable, listed

MAX_DEPTH = 20
_MOST_READINGS = 8  # of the layers, until the names of their cards stand
SEE_CATALOGUE = (
    "The catalogue, docs/catalogue.md, has the line to write for each rule that players know; "
    "`simcards variants WORD` searches the ready-made ones. For a rule that it lacks, write a game with the kit: "
    "docs/own-game.md."
)
Variant = str | os.PathLike[str] | type  # a class is a game of the kit
Values = dict[str, Value]


@dataclass(frozen=True)
class Layer:
    source: str  # what messages call it
    settings: tuple[tuple[str, object], ...]
    is_built_in: bool = False
    is_built_in_house_rule: bool = False

    @classmethod
    def from_file(cls, path: Path) -> "Layer":
        try:
            settings = tuple(flatten(read_toml(path)))
        except SimcardsError as error:
            raise SimcardsError(f"{error}\n{SEE_CATALOGUE}") from None
        if not settings:
            command = f"simcards rules standard {option('toml')}"
            raise SimcardsError(f"{path} has no keys. For a file to start from, run `{command}`.")
        is_built_in = path.parent.parent == Path(__file__).parent
        source = path.stem if is_built_in else str(path)
        return cls(source, settings, is_built_in, is_built_in and path.parent.name == "house")

    @classmethod
    def of_game(cls, game: GameType) -> "Layer":
        """What a game of the kit has in place of a variant's file."""
        settings = {"title": game.title, "description": game.summary}
        return cls(game.name, tuple((settings if game.is_own else settings | {"game": game.name}).items()))

    def top(self, key: str) -> str:
        """The text of a key above the tables, or nothing."""
        for name, value in self.settings:
            if plain_key(name) == key:
                if key in ("game", "extends") and any(map(catalogue.code_named, str(value).split("+"))):
                    raise SimcardsError(
                        f"{self.source or 'rules'} names {value}, but a rule file never runs code. Take out `{key}`, "
                        f"and add the file as a house rule: {option('variant')} {value}+{self.source or 'rules.toml'}"
                    )
                try:
                    return str(TOP_KEYS[key].check(key, value))
                except SimcardsError as error:
                    raise SimcardsError(f"{self.source}: {error}") from None
        return ""

    def read(self, game: GameType, cards: CardNames, problems: list[str]) -> Values:
        """Its keys, checked and in their one spelling. Mistakes are added to `problems`."""
        values: Values = {}
        for key, given in self.settings:
            try:
                name, value = read_setting(game, key, given, cards)
                if values.setdefault(name, value) != value:
                    raise SimcardsError(f"{name} is given twice, in two spellings. Keep one.")
            except SimcardsError as error:
                problems.append(f"{self.source}: {error}" if self.source else str(error))
        return values


def _refuse_extends(house_rules: Sequence[Layer]) -> None:
    for layer in house_rules:
        if layer.top("extends"):
            raise SimcardsError(f"{layer.source or 'rules'}: only a variant's file can have `extends`. Remove it.")


def _chain(path: Path) -> list[Layer]:
    """The file and all that it extends, oldest first."""
    paths = [path]
    layers = [Layer.from_file(path)]
    while extended := layers[0].top("extends"):
        source = layers[0].source
        parent, *houses = catalogue.split_variant(extended, path.parent)
        try:
            added = [Layer.from_file(catalogue.find(house, "house", path.parent)) for house in houses]
            _refuse_extends(added)
            if name := catalogue.kit_game_named(parent):
                return [Layer.of_game(game_named(name)), *added, *layers]
            path = catalogue.find(parent, "variants", path.parent)
        except SimcardsError as error:
            raise SimcardsError(f"{source}: extends: {error}") from None
        if any(path.samefile(earlier) for earlier in paths):
            cycle = " -> ".join(map(str, [*paths, path]))
            raise SimcardsError(f"These files extend each other in a cycle: {cycle}. Remove one `extends`.")
        if len(paths) > MAX_DEPTH:
            raise SimcardsError(f"{paths[0]}: `extends` goes more than {MAX_DEPTH} deep. Merge some of the files.")
        paths.append(path)
        layers = [Layer.from_file(path), *added, *layers]
    return layers


def house_rules(game: GameType) -> dict[str, Layer]:
    layers = {name: Layer.from_file(path) for name, path in catalogue.built_in("house").items()}
    return {name: layer for name, layer in layers.items() if layer.top("game") == game.name and not game.is_own}


def _house_rules_of(game: GameType) -> str:
    fitting = ", ".join(house_rules(game)) or f"none; change these keys with {option('rules')}: {', '.join(game.keys)}"
    return f"House rules for {game.title}: {fitting}."


def _one_game(own: GameType | None, chain: list[Layer], added: list[Layer]) -> GameType:
    named = [layer.top("game") for layer in chain]
    game = own or game_named(next(filter(None, named), "eights"))
    for layer in chain + added:
        other = layer.top("game")
        if other and other != game.name:
            is_a_house_rule = layer in added or layer.is_built_in_house_rule
            mend = _house_rules_of(game) if is_a_house_rule else "Remove `game` or `extends`."
            raise SimcardsError(f"{layer.source or 'game'} is for {game_named(other).title}, not {game.title}. {mend}")
    _refuse_extends(added)
    return game


def at_table(values: Mapping[str, Value], players: int) -> Values:
    """One layer's rule keys, with its `[two_players]` table applied if it counts."""
    general = {key: value for key, value in values.items() if key not in TOP_KEYS and not key.startswith(TWO_PLAYERS)}
    for_two = {key.removeprefix(TWO_PLAYERS): value for key, value in values.items() if key.startswith(TWO_PLAYERS)}
    return general | for_two if players == 2 else general


def respecting_deck(rules: Rules, house_rule: Mapping[str, Value]) -> Values:
    """A built-in house rule's keys, adding to the deck of `rules` only what it lacks."""
    for_deck = {key: value for key, value in house_rule.items() if key.startswith("deck.")}
    others = {key: value for key, value in house_rule.items() if key not in for_deck}
    custom_deck = rules.game.custom_deck
    return (custom_deck.lacking(rules, for_deck) if custom_deck and for_deck else for_deck) | others


def _table_size(game: GameType, given: object, layers: Sequence[Values]) -> int:
    if given is None:
        given = next((layer["players"] for layer in reversed(layers) if "players" in layer), game.usual_players)
    return PLAYERS.check("players", unwrapped(given))


def _merged(game: GameType, layers: Sequence[Layer], read: Sequence[Values], players: int) -> Values:
    values = game.defaults
    for layer, keys in zip(layers, read, strict=True):
        own = at_table(keys, players)
        if layer.is_built_in_house_rule:
            own = respecting_deck(Rules(game, "", "", "", players, values), own)
        values = values | own
    return values


def _labels_in(read: Sequence[Values], players: int) -> list[tuple[str, str]]:
    keys = [(key, value) for layer in read for key, value in at_table(layer, players).items()]
    return [(CardKey.of(key).target, str(value)) for key, value in keys if is_card_key(key) and key.endswith(".label")]


def _read_all(game: GameType, layers: Sequence[Layer], players: object) -> list[Values]:
    """Keys may use the names that other keys give, so the layers are read until those names stand."""
    cards = game.card_names(game.defaults)
    for _ in range(_MOST_READINGS):
        problems: list[str] = []
        read = [layer.read(game, cards, problems) for layer in layers]
        size = _table_size(game, players, read)
        values = game.defaults
        for keys in read:
            values |= at_table(keys, size)
        named = game.card_names(values).also_called(_labels_in(read, size))
        if named == cards:
            break
        cards = named
    if game.custom_deck:
        refuse_all(game.custom_deck.naming_problems(cards))
    refuse_all(problems, SEE_CATALOGUE if game.has_catalogue else "")
    return read


def _changes_for_two(game: GameType, values: Values, at_two: Values) -> Values:
    differing = [key for key, value in at_two.items() if values.get(key) != value]
    return {TWO_PLAYERS + key: at_two[key] for key in differing if game.leaving and game.leaving.changes_for_two(key)}


def _with_effects(rules: Rules, effects: Sequence[OwnEffect]) -> Rules:
    """Their parameters become keys, with the values that the layers gave them."""
    keys = {name: key for effect in effects for name, key in effect.keys.items()}
    unknown = [name for name in rules.values if name.startswith(PARAMETERS) and name not in keys]
    mend = f"Give the effect's code with {option('effects')} FILE.py, or in Python with effects=[...]."
    refuse_all([f"{name} is no parameter of an effect. {suggest(name, keys) if keys else mend}" for name in unknown])
    parameters = {name: key.check(name, rules.values.get(name, key.default)) for name, key in keys.items()}
    return replace(rules, values={**rules.values, **parameters}, effects=tuple(effects))


def _check(rules: Rules, players_given_in: str) -> None:
    game = rules.game
    if rules.players not in game.seats:
        is_a_range = isinstance(game.seats, range) and len(game.seats) > 1
        sizes = f"{game.seats[0]} to {game.seats[-1]}" if is_a_range else listed(map(str, game.seats), "or")
        where = f"`players` in {players_given_in}" if players_given_in else option("players")
        raise SimcardsError(f"{game.title} takes {sizes} players, not {rules.players}. Change {where}.")
    if rules.effects and game.engine.language:
        raise SimcardsError(f"The cards of {game.title} act in its own file. Leave out the effects.")
    refuse_all(game.problems(rules))


def _kit_game(first: str | type) -> tuple[GameType, str] | None:
    """The game of the kit that a variant begins with, if any, and the name that it goes by."""
    if isinstance(first, type):
        game = game_of_class(first)
        return game, game.name
    if name := catalogue.kit_game_named(first):
        return game_named(name), name
    if code := catalogue.code_named(first):
        game = game_in_file(*code)
        return game, game.name if code[1] else encodable(code[0].stem)
    return None


class _Given(NamedTuple):
    """Rules that are not yet checked, and which of their keys the user wrote."""

    rules: Rules
    in_files: Values
    single: Values
    players_given_in: str  # the layer that set the table size, if one did


def _unchecked(
    variant: Variant, players: int | None, settings: Mapping[str, object] | None, houses: Sequence[str] = ()
) -> _Given:
    if not isinstance(variant, (str, os.PathLike, type)):
        raise SimcardsError(f"A variant is a name or a path, such as 'ulis', not {variant!r}.")
    if settings is not None and not isinstance(settings, Mapping):
        raise SimcardsError(f"`rules` takes a dict, such as {{'cards.A.draw': 4}}, not {settings!r}.")
    parts = [] if isinstance(variant, type) else catalogue.split_variant(os.fspath(variant))
    own: GameType | None = None
    if of_the_kit := _kit_game(variant if isinstance(variant, type) else parts[0]):
        own, base_name = of_the_kit
        chain = [Layer.of_game(own)]
    else:
        file = catalogue.find(parts[0], "variants")
        chain, base_name = _chain(file), encodable(file.stem)
    house_files = [catalogue.find(house, "house") for house in [*parts[1:], *(one.removeprefix("+") for one in houses)]]

    added = [*map(Layer.from_file, house_files), Layer("", tuple(flatten(settings or {})))]
    game, layers = _one_game(own, chain, added), chain + added
    read = _read_all(game, layers, players)
    by_layer = list(zip(layers, read, strict=True))
    sizing = [layer.source or option("rules") for layer, keys in by_layer if "players" in keys and players is None]
    players = _table_size(game, players, read)
    values = _merged(game, layers, read, players)
    values |= _changes_for_two(game, values, _merged(game, layers, read, 2))

    # A title describes its own file, so it is not inherited.
    of_file, of_settings = read[len(chain) - 1], read[-1]
    top = of_file | of_settings
    name = "+".join([base_name, *(encodable(path.stem) for path in house_files)])
    title = str(top.get("title") or base_name)
    rules = Rules(game, name, title, str(top.get("description", "")), players, values)
    own_files = [at_table(keys, players) for layer, keys in by_layer[:-1] if not layer.is_built_in]
    in_files = {key: value for keys in own_files for key, value in keys.items()}
    return _Given(rules, in_files, at_table(of_settings, players), sizing[-1] if sizing else "")


def game_of(variant: Variant) -> GameType:
    """Whether or not its rules can be played at its own table size."""
    return _unchecked(variant, None, None).rules.game


def resolve(
    variant: Variant,
    players: int | None = None,
    settings: Mapping[str, object] | None = None,
    quiet: bool = False,
    effects: Sequence[OwnEffect] = (),
    houses: Sequence[str] = (),
) -> Rules:
    """The rules of a variant such as `ulis+stacking`, at a table of `players`, with single `settings` on top."""
    given = _unchecked(variant, players, settings, houses)
    rules = _with_effects(given.rules, effects)
    _check(rules, given.players_given_in)
    if not quiet:
        warn_of_keys_in_vain(rules, given.in_files, given.single)
    return rules
