"""`simcards duel`."""

from typing import Any

import click

from simcards.cli import options
from simcards.cli.output import perform


@click.command("duel")
@click.argument("a")
@click.argument("b")
@options.variant()
@click.option("--margin", type=float, help="A lead in wins too small to matter. Default: 0.005.")
@options.playing("The most hands to play. Default: 10M in Eights.")
def command(**arguments: Any) -> None:
    """Is strategy A better than B? Plays until it can say."""
    perform("duel", **arguments)
