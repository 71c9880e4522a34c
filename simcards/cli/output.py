"""What commands print. Results go to standard output, and users' text stays text."""

import json
import logging
import math
import shutil
import textwrap
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import simcards
from simcards.sim.errors import log
from simcards.sim.words import printable

if TYPE_CHECKING:
    from simcards.api.result import Result


def say(text: str = "") -> None:
    click.echo(printable(text))


def say_wrapped(text: str, first: str = "- ") -> None:
    width = min(shutil.get_terminal_size((120, 24)).columns, 120)
    say(
        textwrap.fill(
            printable(text),
            width,
            initial_indent=first,
            subsequent_indent=" " * len(first),
            break_long_words=False,
            break_on_hyphens=False,
        )
    )


def say_table(head: Sequence[str], rows: Sequence[Sequence[object]], text_columns: int = 1) -> None:
    cells = [[printable(str(cell)) for cell in row] for row in (head, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if place < text_columns else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        say("  ".join(padded).rstrip())


def _plain(value: Any) -> Any:
    """JSON has no NaN and no infinity."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(_plain, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


def say_json(document: Any) -> None:
    click.echo(json.dumps(_plain(document), indent=1, default=str))


def hush(quiet: bool) -> None:
    if quiet:
        log.setLevel(logging.WARNING)


def open_page(path: Path) -> None:
    if not webbrowser.open(path.resolve().as_uri()):
        log.warning("No browser could be started. Open %s yourself.", path)


def show(result: "Result", report: Path | None, as_json: bool, open_it: bool) -> None:
    from simcards.reports import page_for

    results = result._results
    page = page_for(results)
    if as_json:
        say_json(
            {
                "command": results.command,
                "variant": results.rules.name,
                "players": results.rules.players,
                "strategies": results.labels,
                "seed": results.seed,
                "out": result.folder,
                "report": report,
                **{
                    name: results.facts[name]
                    for name in ("hands", "hands_played", "verdict", "standings")
                    if name in results.facts
                },
                "findings": page.findings,
                "tables": {name: table.to_dict("records") for name, table in results.tables.items()},
            }
        )
    else:
        say(f"{page.title} ({page.subtitle})\n")
        for finding in page.findings:
            say_wrapped(finding)
        if page.summary:
            say()
            say_table(page.summary.head, page.summary.rows, page.summary.text_columns)
        say(f"\nStored in {result.folder}" + (f"\nReport: {report}" if report else ""))
    if open_it and report:
        open_page(report)


def perform(name: str, out: str | None, as_json: bool, open_it: bool, quiet: bool, **arguments: Any) -> None:
    """Call the public function `name`, and print its result. Options that were not given keep its defaults."""
    from simcards.api.request import NamedAfterRun
    from simcards.api.runs import draw_report
    from simcards.sim.storage.manifest import REPORT

    hush(quiet or as_json)
    given = {key: value for key, value in arguments.items() if value not in (None, ())}
    result = getattr(simcards, name)(
        **given, out=NamedAfterRun() if out is None else out, progress=not (quiet or as_json)
    )
    report = result.folder / REPORT if name != "simulate" else draw_report(result) if open_it else None
    show(result, report, as_json, open_it)
