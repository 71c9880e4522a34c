"""`simcards variants` and `simcards strategies`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from simcards.cli import options, output
from simcards.sim.games.registry import GAMES, KIT_FILES
from simcards.sim.rulefiles.catalogue import built_in
from simcards.sim.rulefiles.layers import Layer, game_of, house_rules, resolve

if TYPE_CHECKING:
    from simcards.strategies.definition import Definition

Entry = Mapping[str, str | int]


def _variants() -> list[Entry]:
    return [
        {
            "name": rules.name,
            "game": rules.game.name,
            "title": rules.title,
            "description": rules.description,
            "players": rules.players,
        }
        for rules in map(resolve, [*built_in("variants"), *KIT_FILES])
    ]


def _house_rules() -> list[Entry]:
    return [
        {"name": name, "game": game.name, "title": layer.top("title"), "description": layer.top("description")}
        for game in GAMES.values()
        for name, layer in house_rules(game).items()
    ]


def _say_entries(heading: str, entries: Sequence[Entry], *games: str) -> None:
    own = [entry for entry in entries if entry["game"] in games]
    if own:
        output.say(heading)
        for entry in own:
            output.say_wrapped(str(entry["description"]), f"  {entry['name']:<21}")
        output.say()


def _matching(entries: Sequence[Entry], word: str) -> list[Entry]:
    """Those that hold the word in their name, title, description or game, or among their keys."""
    files = built_in("variants") | built_in("house")
    found = []
    for entry in entries:
        name = str(entry["name"])
        keys = [key for key, _ in Layer.from_file(files[name]).settings] if name in files else []
        texts = [str(entry[field]) for field in ("name", "title", "description", "game")]
        if any(_plain(word) in _plain(text) for text in [*texts, *keys]):
            found.append(entry)
    return found


def _plain(text: str) -> str:
    """In lower case, without accents, and with spaces for hyphens."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[-_\s]+", " ", unaccented).strip()


@click.command("variants")
@click.argument("word", required=False)
@options.as_json
def variants_command(word: str | None, as_json: bool) -> None:
    """List the built-in variants and house rules, or those that WORD is found in."""
    variants, houses = _variants(), _house_rules()
    if word:
        variants, houses = _matching(variants, word), _matching(houses, word)
    if as_json:
        output.say_json({"variants": variants, "house_rules": houses})
        return
    if not variants and not houses:
        output.say(f"No built-in variant or house rule mentions '{word}'. Many more are listed in docs/catalogue.md.")
        return
    for game in GAMES.values():
        _say_entries(game.title, variants, game.name)
        _say_entries(f"House rules for {game.title}, as in standard+stacking", houses, game.name)
    _say_entries("Games of the kit, which you can copy as in `simcards new my.py --like hearts`", variants, *KIT_FILES)
    output.say("For a variant's rules in full, name it as in `simcards rules ulis`.")


def _as_json(definition: "Definition") -> dict[str, object]:
    return {
        "game": definition.game.name,
        "name": definition.name,
        "description": definition.summary,
        "parameters": [asdict(parameter) for parameter in definition.parameters.values()],
    }


def _say_strategy(definition: "Definition") -> None:
    when = "" if definition.by_default else " Plays only when named."
    output.say_wrapped(definition.summary + when, f"  {definition.name:<11}")
    for parameter in definition.parameters.values():
        output.say_wrapped(f"{parameter.name}={parameter.default:g}: {parameter.meaning}; {parameter.span}", " " * 15)


@click.command("strategies")
@options.variant
@options.as_json
def strategies_command(variant: str | None, as_json: bool) -> None:
    """List the built-in strategies and their parameters, for all games or for one variant's."""
    from simcards.strategies.built_in import brought, built_ins

    games = [game_of(variant)] if variant else GAMES.values()
    by_game = {
        game: [strategy._definition for strategy in (built_ins(game) | brought(game)).values()] for game in games
    }
    if as_json:
        output.say_json([_as_json(definition) for definitions in by_game.values() for definition in definitions])
        return
    for game, definitions in by_game.items():
        output.say(game.title)
        for definition in definitions:
            _say_strategy(definition)
        output.say()
    output.say('Set parameters as in --strategy "bluffer(lie=0.3,call=0.1)", and name your own as my.py:name.')
