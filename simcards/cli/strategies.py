"""`simcards strategies`."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from simcards.cli import options, output
from simcards.sim.games.registry import GAMES
from simcards.sim.rulefiles.layers import game_of

if TYPE_CHECKING:
    from simcards.strategies.definition import Definition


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
def command(variant: str | None, as_json: bool) -> None:
    """List the built-in strategies and their parameters, for all games or for one variant's."""
    from simcards.strategies.built_in import built_ins

    games = [game_of(variant)] if variant else GAMES.values()
    by_game = {game: [strategy._definition for strategy in built_ins(game).values()] for game in games}
    if as_json:
        output.say_json([_as_json(definition) for definitions in by_game.values() for definition in definitions])
        return
    for game, definitions in by_game.items():
        output.say(game.title)
        for definition in definitions:
            _say_strategy(definition)
        output.say()
    output.say('Set parameters as in --strategy "bluffer(lie=0.3,call=0.1)", and name your own as my.py:name.')
