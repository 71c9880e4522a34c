"""`simcards tune`."""

from typing import Any

import click

from simcards.cli import options
from simcards.cli.output import perform


@click.command("tune")
@options.variant()
@click.option("--strategy", metavar="NAME", help="The strategy to tune. Default: weighted, bluffer or memory.")
@click.option("--against", metavar="NAME", help="Its opponents. Default: the reference player.")
@click.option("--generations", type=int, help="Rounds of the search. Default: 36.")
@options.playing("Hands for each candidate. Default: 32,000 in Eights.")
def command(**arguments: Any) -> None:
    """Find the best parameters for a strategy, and tips from them."""
    perform("tune", **arguments)
