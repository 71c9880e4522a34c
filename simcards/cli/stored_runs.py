"""`simcards report` and `simcards events`: more from a stored run."""

import click

from simcards.cli import options, output
from simcards.commands.options import strategies_flag
from simcards.sim.support.words import tally


@click.command("report")
@click.argument("folder", metavar="DIR")
@options.opening
@options.as_json
@options.quiet
def report_command(folder: str, open_it: bool, as_json: bool, quiet: bool) -> None:
    """Draw a folder's report again, without playing a hand."""
    from simcards.commands.opening import draw_report
    from simcards.sim.storage.files import user_path

    output.hush(quiet or as_json)
    result, page = draw_report(user_path(folder))
    output.show(result, page, as_json, open_it)


@click.command("events")
@click.argument("folder", metavar="DIR")
@click.option("--hand", metavar="N", help="A hand's number, or a range such as 0..9999. Default: all.")
@options.flag_option("strategies", strategies_flag("Your own strategies that played."))
@options.effects
@click.option("--variant", metavar="FILE", help="Your own game that was played.")
@click.option("--workers", type=int, help="Threads. Default: the cores that we may use.")
@click.option("--out", metavar="FILE", help="A new file. Default: DIR/events.parquet.")
@options.as_json
@options.quiet
def events_command(
    folder: str,
    hand: str | None,
    strategies: list[str] | None,
    effects: list[str] | None,
    variant: str | None,
    workers: int | None,
    out: str | None,
    as_json: bool,
    quiet: bool,
) -> None:
    """Write all that happened in a stored run's hands as Parquet, a row for each event."""
    from simcards.api.events import KnownHands, write_events

    output.hush(quiet or as_json)
    source = KnownHands.of(folder, hand, strategies, effects, variant)
    path, count = write_events(source, out, workers, progress=not (quiet or as_json))
    if as_json:
        output.say_json({"out": path, "hands": len(source.numbers), "events": count})
    else:
        output.say(f"{count:,} events of {tally(len(source.numbers), 'hand')} are in {path}")
