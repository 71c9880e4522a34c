"""`simcards advise`."""

from typing import Any

import click

from simcards.cli import options
from simcards.cli.output import perform


@click.command("advise")
@options.variant()
@click.option("--hand", required=True, metavar="CARDS", help='Your cards, such as "AH 8S 3H".')
@click.option("--top", required=True, metavar="CARD", help="The top card of the pile.")
@click.option(
    "--others", required=True, metavar="SIZES", help="The other hands' sizes, from the next player on: 2,6,4."
)
@click.option("--suit", help="The suit in force, if one was named.")
@click.option("--debt", type=int, help="Cards that you owe.")
@click.option("--played", metavar="CARDS", help="The cards under the top card, oldest first.")
@options.playing("Deals of the unseen cards. Default: 40,000.")
def command(**arguments: Any) -> None:
    """Rank the legal moves of a position in Eights."""
    perform("advise", **arguments)
