"""`simcards report`."""

import click

from simcards.cli import options, output


@click.command("report")
@click.argument("folder", metavar="DIR")
@options.opening
@options.as_json
@options.quiet
def command(folder: str, open_it: bool, as_json: bool, quiet: bool) -> None:
    """Draw a folder's report again, without playing a hand."""
    from simcards.api.loading import draw_report, load

    output.hush(quiet or as_json)
    result = load(folder)
    output.show(result, draw_report(result), as_json, open_it)
