"""`simcards design`."""

from typing import Any

import click

from simcards.cli import options
from simcards.cli.output import perform


@click.command("design")
@options.variant()
@click.option("--want", multiple=True, metavar="WISH", help='Such as "turns<=45". Repeatable.')
@click.option(
    "--maximise", "--maximize", "maximise", metavar="METRIC", help="What to make as large as the wishes allow."
)
@click.option("--minimise", "--minimize", "minimise", metavar="METRIC", help="What to make as small.")
@click.option("--changes", type=int, help="The most changes to the variant. Default: 3.")
@click.option(
    "--keep", multiple=True, metavar="KEY", help="Protect a key, a card (cards.8) or a table (deck). Repeatable."
)
@click.option("--trials", type=int, help="Variants to try. Default: 300.")
@options.strategy()
@options.playing("Hands for each variant tried. Default: 100,000 in Eights.")
def command(**arguments: Any) -> None:
    """Search for rules that give the game you want."""
    perform("design", **arguments)
