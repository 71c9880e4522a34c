"""`simcards variants`."""

from collections.abc import Mapping, Sequence

import click

from simcards.cli import options, output
from simcards.sim.games import GAMES
from simcards.sim.rulefiles.catalogue import built_in
from simcards.sim.rulefiles.layers import house_rules, resolve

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


@click.command("variants")
@options.as_json
def command(as_json: bool) -> None:
    """List the built-in variants and house rules."""
    variants, houses = _variants(), _house_rules()
    if as_json:
        output.say_json({"variants": variants, "house_rules": houses})
        return
    for game in GAMES.values():
        _say_entries(game.title, variants, game.name)
        _say_entries(f"House rules for {game.title}, as in standard+stacking", houses, game.name)
    output.say("For a variant's rules in full, name it as in `simcards rules ulis`.")
