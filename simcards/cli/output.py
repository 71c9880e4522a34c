"""What commands print. Results go to standard output, and users' text stays text."""

import json
import logging
import math
import shutil
import textwrap
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from simcards.sim.support.errors import SimcardsError, log
from simcards.sim.support.words import printable

if TYPE_CHECKING:
    from simcards.commands.result import Result

_FACTS_IN_JSON = ("hands", "hands_played", "verdict", "standings")


def say(text: str = "") -> None:
    click.echo(printable(text))


def say_wrapped(text: str, first: str = "- ") -> None:
    width = min(shutil.get_terminal_size((120, 24)).columns, 120)
    wrapper = textwrap.TextWrapper(
        width, initial_indent=first, subsequent_indent=" " * len(first), break_long_words=False, break_on_hyphens=False
    )
    say(wrapper.fill(printable(text)))


def say_table(head: Sequence[str], rows: Sequence[Sequence[object]], text_columns: int = 1) -> None:
    cells = [[printable(str(cell)) for cell in row] for row in (head, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if place < text_columns else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        say("  ".join(padded).rstrip())


def _plain(value: object) -> object:
    """JSON has no NaN and no infinity."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(_plain, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


def say_json(document: object) -> None:
    click.echo(json.dumps(_plain(document), indent=1, default=str))


def hush(quiet: bool) -> None:
    if quiet:
        log.setLevel(logging.WARNING)


def write_page(given: str, html: str, mark: str, kind: str) -> Path:
    """--html writes over no file but an earlier page of this kind, which has the `mark`."""
    from simcards.sim.storage.files import as_bytes, user_path, write_whole

    path = user_path(given)
    try:
        if path.exists() and mark.encode() not in path.read_bytes()[:50_000]:
            raise SimcardsError(f"{path} exists and is not {kind}. Give --html another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SimcardsError(f"Cannot write {path}: {error.strerror}. Give --html the name of a file.") from None
    write_whole(path, as_bytes(html))
    return path


def open_page(path: Path) -> None:
    if not webbrowser.open(path.resolve().as_uri()):
        log.warning("No browser could be started. Open %s yourself.", path)


def _document(result: "Result", report: Path | None) -> dict[str, object]:
    setup, facts = result._setup, result._answer.facts()
    return {
        "command": setup.command,
        "variant": setup.rules.name,
        "players": setup.players,
        "strategies": setup.labels,
        "aim": setup.aim,
        "seed": setup.seed,
        "out": result.folder,
        "report": report,
        **{name: facts[name] for name in _FACTS_IN_JSON if name in facts},
        "findings": result.findings,
        "notes": result.notes,
        "tables": {name: table.to_dict("records") for name, table in result.tables.items()},
    }


def _say_summary(result: "Result", report: Path | None) -> None:
    page = result._page()
    say(f"{page.title} ({page.subtitle})\n")
    for finding in page.findings:
        say_wrapped(str(finding))
    if remarks := [f"{name}: {line}" for name, line in page.players.items()] + list(map(str, page.notes)):
        say()
    for remark in remarks:
        say_wrapped(remark, first="  ")
    if page.summary:
        say()
        say_table(page.summary.head, page.summary.rows, page.summary.text_columns)
        if page.summary.footnote:
            say_wrapped(page.summary.footnote, first="")
    say(f"\nStored in {result.folder}")
    if report:
        say(f"Report: {report}")


def show(result: "Result", report: Path | None, as_json: bool, open_it: bool) -> None:
    if as_json:
        say_json(_document(result, report))
    else:
        _say_summary(result, report)
    if open_it and report:
        open_page(report)
