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
    from simcards.commands.opening import draw_report
    from simcards.sim.storage.files import user_path

    output.hush(quiet or as_json)
    result, page = draw_report(user_path(folder))
    output.show(result, page, as_json, open_it)
