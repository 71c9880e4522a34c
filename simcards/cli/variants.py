"""`simcards variants`."""

import click

from simcards.cli import options, output


@click.command("variants")
@options.as_json
def command(as_json: bool) -> None:
    """List the built-in variants and house rules."""
    from simcards.sim.game import GAMES, game_named
    from simcards.sim.rulefiles.catalogue import built_in
    from simcards.sim.rulefiles.layers import house_rules, resolve

    variants = [
        {key: getattr(rules, key) for key in ("name", "game", "title", "description", "players")}
        for rules in map(resolve, built_in("variants"))
    ]
    houses = [
        {"name": name, "game": game, "title": layer.top("title"), "description": layer.top("description")}
        for game in GAMES
        for name, layer in house_rules(game_named(game)).items()
    ]
    if as_json:
        output.say_json({"variants": variants, "house_rules": houses})
        return
    for game in map(game_named, GAMES):
        for heading, entries in (
            (game.title, variants),
            (f"House rules for {game.title}, as in standard+stacking", houses),
        ):
            if own := [entry for entry in entries if entry["game"] == game.name]:
                output.say(heading)
                for entry in own:
                    output.say_wrapped(entry["description"], f"  {entry['name']:<21}")
                output.say()
    output.say("`simcards rules NAME` gives a variant's rules in full.")
