"""`simcards run`."""

from typing import Any

import click

from simcards.cli import options
from simcards.cli.output import perform


@click.command("run")
@options.variant()
@options.strategy()
@options.playing("Default: 100,000.", precision=False)
def command(**arguments: Any) -> None:
    """Play hands and store them as Parquet.

    The same command goes on after a crash, and a larger --hands extends a run.
    """
    perform("simulate", **arguments)
