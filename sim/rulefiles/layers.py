"""Resolving a variant: defaults, the `extends` chain, the file, its house rules, then single settings."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from simcards.sim.cards.names import CardNames
from simcards.sim.engine.game import Game, Rules
from simcards.sim.games.registry import game_named
from simcards.sim.rulefiles import catalogue
from simcards.sim.rulefiles.spelling import PLAYERS, TOP_KEYS, plain_key, read_setting
from simcards.sim.rules.keys import TWO_PLAYERS, CardKey, Value, is_card_key, unwrapped
from simcards.sim.rules.own_effects import OwnEffect
from simcards.sim.support.errors import SimcardsError, option, refuse_all, warn
from simcards.sim.support.toml_reading import flatten, read_toml
from simcards.sim.support.words import encodable

MAX_DEPTH = 20
_MOST_READINGS = 8  # of the layers, until the names of their cards stand
SEE_CATALOGUE = (
    "The catalogue, docs/catalogue.md, has the line to write for each rule that players know; "
    "`simcards variants WORD` searches the ready-made ones."
)
Variant = str | os.PathLike[str] | type  # a class is a game of the kit
Values = dict[str, Value]


@dataclass(frozen=True)
class Layer:
    source: str  # what messages call it
    settings: tuple[tuple[str, object], ...]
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
        return cls(path.stem if is_built_in else str(path), settings, is_built_in and path.parent.name == "house")

    @classmethod
    def of_game(cls, game: Game) -> "Layer":
        """What a game of the kit has in place of a variant's file."""
        settings = {"title": game.title, "description": game.summary}
        return cls(game.name, tuple((settings if game.is_own else settings | {"game": game.name}).items()))

    def top(self, key: str) -> str:
        """The text of a key above the tables, or nothing."""
        for name, value in self.settings:
            if plain_key(name) == key:
                if key in ("game", "extends") and catalogue.code_named(str(value)):
                    raise SimcardsError(
                        f"{self.source or 'rules'} names {value}, but a rule file never runs code. Take out `{key}`, "
                        f"and add the file as a house rule: {option('variant')} {value}+{self.source or 'rules.toml'}"
                    )
                try:
                    return str(TOP_KEYS[key].check(key, value))
                except SimcardsError as error:
                    raise SimcardsError(f"{self.source}: {error}") from None
        return ""

    def read(self, game: Game, cards: CardNames, problems: list[str]) -> Values:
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


def _chain(path: Path) -> list[Layer]:
    """The file and all that it extends, oldest first."""
    paths = [path]
    layers = [Layer.from_file(path)]
    while parent := layers[-1].top("extends"):
        if name := catalogue.kit_game_named(parent):
            return [Layer.of_game(game_named(name)), *layers[::-1]]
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
    return {name: layer for name, layer in layers.items() if layer.top("game") == game.name and not game.is_own}


def _house_rules_of(game: Game) -> str:
    fitting = ", ".join(house_rules(game)) or f"none; change these keys with {option('rules')}: {', '.join(game.keys)}"
    return f"House rules for {game.title}: {fitting}."


def _one_game(own: Game | None, chain: list[Layer], added: list[Layer]) -> Game:
    named = [layer.top("game") for layer in chain]
    game = own or game_named(next(filter(None, named), "eights"))
    for layer in chain + added:
        other = layer.top("game")
        if other and other != game.name:
            mend = _house_rules_of(game) if layer in added else "Remove `game` or `extends`."
            raise SimcardsError(f"{layer.source or 'game'} is for {game_named(other).title}, not {game.title}. {mend}")
    for layer in added:
        if layer.top("extends"):
            raise SimcardsError(f"{layer.source or 'rules'}: only a variant's file can have `extends`. Remove it.")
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


def _table_size(game: Game, given: object, layers: Sequence[Values]) -> int:
    if given is None:
        given = next((layer["players"] for layer in reversed(layers) if "players" in layer), game.usual_players)
    return PLAYERS.check("players", unwrapped(given))


def _merged(game: Game, layers: Sequence[Layer], read: Sequence[Values], players: int) -> Values:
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


def _read_all(game: Game, layers: Sequence[Layer], players: object) -> list[Values]:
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
    refuse_all(problems, "" if game.is_of_the_kit else SEE_CATALOGUE)
    return read


def _changes_for_two(game: Game, values: Values, at_two: Values) -> Values:
    differing = [key for key, value in at_two.items() if values.get(key) != value]
    return {TWO_PLAYERS + key: at_two[key] for key in differing if game.leaving and game.leaving.changes_for_two(key)}


def _check(rules: Rules) -> None:
    game = rules.game
    if rules.players not in game.seats:
        sizes = f"{game.seats[0]} to {game.seats[-1]}" if len(game.seats) > 1 else game.seats[0]
        raise SimcardsError(f"{game.title} takes {sizes} players, not {rules.players}. Change {option('players')}.")
    if rules.effects and game.is_of_the_kit:
        raise SimcardsError(
            f"{game.title} is a game of the kit, whose cards act in its own file. Leave out the effects."
        )
    refuse_all(game.problems(rules))


def _warn_of_hidden(rules: Rules, settings: Mapping[str, Value]) -> None:
    for key in filter(is_card_key, settings):
        target, name = CardKey.of(key)
        for code in map(rules.cards.code, rules.cards.faces_of(target)):
            on_face = str(CardKey(code, name))
            if on_face not in settings and rules.values.get(on_face, settings[key]) != settings[key]:
                warn(f"{key} does not reach {code}, which has its own key. Set {on_face} too.")


def _kit_game(first: str | type) -> tuple[Game, str] | None:
    """The game of the kit that a variant begins with, if any, and the name that it goes by."""
    if isinstance(first, str) and (name := catalogue.kit_game_named(first)):
        return game_named(name), name
    code = catalogue.code_named(first) if isinstance(first, str) else None
    if isinstance(first, str) and not code:
        return None
    from simcards.sim.kit import loading  # it loads Numba

    if code:
        game = loading.game_from_file(*code)
        return game, game.name if code[1] else encodable(code[0].stem)
    assert isinstance(first, type)
    game = loading.game_from_class(first)
    return game, game.name


def _unchecked(
    variant: Variant, players: int | None, settings: Mapping[str, object] | None, houses: Sequence[str] = ()
) -> tuple[Rules, Values]:
    """The rules, and the single settings in their one spelling."""
    if not isinstance(variant, (str, os.PathLike, type)):
        raise SimcardsError(f"A variant is a name or a path, such as 'ulis', not {variant!r}.")
    if settings is not None and not isinstance(settings, Mapping):
        raise SimcardsError(f"`rules` takes a dict, such as {{'cards.A.draw': 4}}, not {settings!r}.")
    parts = [] if isinstance(variant, type) else catalogue.split_variant(os.fspath(variant))
    own: Game | None = None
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
    players = _table_size(game, players, read)
    values = _merged(game, layers, read, players)
    values |= _changes_for_two(game, values, _merged(game, layers, read, 2))

    # A title describes its own file, so it is not inherited.
    of_file, of_settings = read[len(chain) - 1], read[-1]
    top = of_file | of_settings
    name = "+".join([base_name, *(encodable(path.stem) for path in house_files)])
    title = str(top.get("title") or base_name)
    return Rules(game, name, title, str(top.get("description", "")), players, values), at_table(of_settings, players)


def game_of(variant: Variant, settings: Mapping[str, object] | None = None) -> Game:
    """Whether or not its rules can be played at its own table size."""
    return _unchecked(variant, None, settings)[0].game


def resolve(
    variant: Variant,
    players: int | None = None,
    settings: Mapping[str, object] | None = None,
    quiet: bool = False,
    effects: Sequence[OwnEffect] = (),
    houses: Sequence[str] = (),
) -> Rules:
    """The rules of a variant such as `ulis+stacking`, at a table of `players`, with single `settings` on top."""
    rules, single = _unchecked(variant, players, settings, houses)
    rules = replace(rules, effects=tuple(effects))
    _check(rules)
    if not quiet:
        _warn_of_hidden(rules, single)
    return rules
