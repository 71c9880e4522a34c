"""`simcards sweep`."""

from typing import Any

import click

from simcards.cli import options
from simcards.cli.output import perform


@click.command("sweep")
@options.variant()
@click.option(
    "--over",
    multiple=True,
    required=True,
    metavar="KEY=VALUES",
    help="players=2..8, cards.A.draw=1,2,4 or bluffer.lie=0..1:0.25. Repeatable.",
)
@options.strategy("One for all seats, one for each, or one for seat 0 and one for the rest.")
@options.playing("Hands for each point. Default: 100,000.")
def command(over: tuple[str, ...], **arguments: Any) -> None:
    """The metrics over table sizes, rule keys or strategy parameters."""
    perform("sweep", over=options.pairs(over, "--over", "players=2..8"), **arguments)
