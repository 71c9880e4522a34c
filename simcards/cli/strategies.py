"""`simcards strategies`."""

from dataclasses import asdict

import click

from simcards.cli import options, output


@click.command("strategies")
@options.variant(required=False)
@options.as_json
def command(variant: str | None, as_json: bool) -> None:
    """List the built-in strategies and their parameters, for all games or for one variant's."""
    from simcards.sim.game import GAMES, game_named
    from simcards.sim.rulefiles.layers import resolve
    from simcards.strategies.catalogue import built_ins

    games = [resolve(variant).game] if variant else GAMES
    definitions = [strategy._definition for game in games for strategy in built_ins(game).values()]
    if as_json:
        output.say_json(
            [
                {
                    "game": d.game,
                    "name": d.name,
                    "description": d.summary,
                    "parameters": list(map(asdict, d.parameters.values())),
                }
                for d in definitions
            ]
        )
        return
    for game in games:
        output.say(game_named(game).title)
        for definition in (d for d in definitions if d.game == game):
            output.say_wrapped(
                definition.summary + " Plays only when named." * (not definition.by_default), f"  {definition.name:<11}"
            )
            for parameter in definition.parameters.values():
                output.say_wrapped(
                    f"{parameter.name}={parameter.default:g}: {parameter.meaning}; {parameter.span}", " " * 15
                )
        output.say()
    output.say('Set parameters as in --strategy "bluffer(lie=0.3,call=0.1)", and name your own as my.py:name.')
