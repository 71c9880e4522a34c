"""`simcards match`."""

from typing import Any

import click

from simcards.cli import options
from simcards.cli.output import perform


@click.command("match")
@options.variant()
@click.option("--to", type=int, help="A match ends when a player has this score. Default: 500 in Eights.")
@click.option("--rounds", type=int, help="In place of --to: hands in a match.")
@options.strategy("One for each seat. Default: the reference player against random players.")
@options.playing("About how many hands the matches add up to. Default: 2M in Eights.")
def command(**arguments: Any) -> None:
    """Whole matches, to a score or of so many hands."""
    perform("match", **arguments)
