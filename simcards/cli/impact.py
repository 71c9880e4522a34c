"""`simcards impact`."""

from typing import Any

import click

from simcards.cli import options
from simcards.cli.output import perform


@click.command("impact")
@options.variant()
@click.option("--against", metavar="VARIANT", help="The baseline for shapley. Default: plain, or the game's own.")
@click.option("--method", "methods", multiple=True, help="remove, add or shapley. Repeatable. Default: all.")
@options.strategy()
@options.playing("Hands for each game that is compared. Default: 100,000 in Eights.")
def command(**arguments: Any) -> None:
    """What each rule does: removed, added, and as a share of a gap."""
    perform("impact", **arguments)
