"""`simcards compare`."""

from typing import Any

import click

from simcards.cli import options
from simcards.cli.output import perform


@click.command("compare")
@options.variants
@options.strategy()
@click.option("--ladder", is_flag=True, help="Add wins against the search budget. Takes some minutes.")
@options.playing("Hands of the variant itself; all else scales with it. Default: 1M.")
def command(**arguments: Any) -> None:
    """What kind of game a variant is, who wins, and what each rule does.

    With several --variant, the first is set beside the others in place of the usual versions.
    """
    perform("compare", **arguments)
