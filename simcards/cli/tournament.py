"""`simcards tournament`."""

from typing import Any

import click

from simcards.cli import options
from simcards.cli.output import perform


@click.command("tournament")
@options.variants
@options.strategy("The entrants, with commas. Default: all of the game's usual ones.")
@options.playing("Hands for each pair of strategies. Default: 200,000 in Eights.")
def command(**arguments: Any) -> None:
    """Rate strategies against each other, in every seating."""
    perform("tournament", **arguments)
