"""`simcards variants`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

import click

from simcards.cli import options, output
from simcards.sim.games.registry import GAMES
from simcards.sim.rulefiles.catalogue import built_in
from simcards.sim.rulefiles.layers import Layer, house_rules, resolve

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
        for rules in map(resolve, built_in("variants"))
    ]


def _house_rules() -> list[Entry]:
    return [
        {"name": name, "game": game.name, "title": layer.top("title"), "description": layer.top("description")}
        for game in GAMES.values()
        for name, layer in house_rules(game).items()
    ]


def _say_entries(heading: str, entries: Sequence[Entry], game: str) -> None:
    own = [entry for entry in entries if entry["game"] == game]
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
        keys = [key for key, _ in Layer.from_file(files[str(entry["name"])]).settings]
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
def command(word: str | None, as_json: bool) -> None:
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
    output.say("For a variant's rules in full, name it as in `simcards rules ulis`.")
