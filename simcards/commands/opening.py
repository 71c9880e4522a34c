"""From a stored folder back to a result, and to its page."""

import contextlib
import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import pandas as pd
import pyarrow as pa

from simcards.analyses.answers import Answer, Commands, Setup
from simcards.commands import command_lines, storing
from simcards.commands.kept_hands import Kept
from simcards.commands.registry import COMMANDS
from simcards.commands.result import Result
from simcards.commands.stored_lineup import change_since
from simcards.commands.upgrading import Stored, upgrade
from simcards.reports.page import Page
from simcards.sim.engine.game import LEARNT
from simcards.sim.storage.files import locked
from simcards.sim.storage.folder import Folder
from simcards.sim.storage.hands import OnDisk
from simcards.sim.storage.manifest import EVENTS, NAME, Manifest, damaged
from simcards.sim.storage.sums import open_sums
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.version import release_of
from simcards.strategies.built_in import brought
from simcards.strategies.learning.files import file_name


def _table_files(manifest: Manifest) -> list[str]:
    return [name for name in manifest.files if name.endswith(".parquet") and name != EVENTS]


def _read_table(folder: Folder, name: str) -> pd.DataFrame:
    path = folder.path / name
    try:
        table = pd.read_parquet(io.BytesIO(path.read_bytes()))
    except (OSError, ValueError, pa.ArrowException):
        raise SimcardsError(f"{path} is missing or damaged. Repeat the command that made it.") from None
    if folder.is_edited(name):
        raise SimcardsError(f"{path} has been edited. Restore it, or repeat the command that made it.")
    return table


@contextlib.contextmanager
def _suspecting_edits(folder: Folder) -> Iterator[None]:
    """Format 1 has no checksums, so an edit shows only when the page cannot be made."""
    try:
        yield
    except (LookupError, AttributeError, TypeError, ValueError, ArithmeticError, StopIteration) as error:
        if isinstance(error, SimcardsError) or folder.manifest.checksums or not _table_files(folder.manifest):
            raise
        raise SimcardsError(
            f"A table or the {NAME} in {folder.path} has been edited ({type(error).__name__}: {error}). "
            "Restore it, or repeat the command that made it."
        ) from error


def _read_answer(stored: Stored, path: Path) -> tuple[Commands, Answer]:
    upgrade(stored)
    try:
        answer = COMMANDS[stored.command].answer.restored(stored.facts, stored.tables)
        return msgspec.convert(stored.facts, Commands), answer
    except msgspec.ValidationError:
        raise damaged(path) from None


def _setup(manifest: Manifest, command: str, commands: Commands) -> Setup:
    trained = [LEARNT] if file_name(0) in manifest.files else []
    seats = [seat for seat in manifest.strategies if "source" in seat and seat["name"] not in trained]
    rules = manifest.rules.restored()
    of_the_game = {} if rules.game.is_own else brought(rules.game)  # an own game is stored without its code
    summaries = {name: strategy._definition.summary for name, strategy in of_the_game.items()}
    own_seats = {seat["label"]: summaries.get(seat["name"], "") for seat in seats}  # a plain run has no facts
    commands = replace(commands, own_players=own_seats | commands.own_players)
    if commands.replay_line and change_since(manifest):
        commands = replace(commands, replay_line="")
    return Setup(command, rules, manifest.labels, manifest.seed, command_lines.runnable(commands))


def open_result(path: Path, columns: Sequence[str] | None = None, partial: bool = False) -> Result:
    manifest = Manifest.read(path)
    if manifest.only_totals:
        sums = open_sums(path, manifest, partial)
        commands = command_lines.of_stored_run(manifest.origin, sums.hands, path)
        return Result(_setup(manifest, "run", commands), None, path, sums, columns)
    folder, analysis = Folder(path, manifest), manifest.analysis
    stored = OnDisk.open(path, manifest, partial) if manifest.hands else None
    kept = Kept(stored) if stored else None
    if analysis and analysis.facts is not None and analysis.command in COMMANDS:
        tables = {Path(name).stem: _read_table(folder, name) for name in _table_files(manifest)}
        rules = manifest.rules.restored()
        analysed = Stored(analysis.command, rules, manifest.labels, dict(analysis.facts), dict(tables))
        with _suspecting_edits(folder):
            commands, answer = _read_answer(analysed, path)
            result = Result(_setup(manifest, analysis.command, commands), answer, path, kept, columns, as_stored=tables)
            if not manifest.checksums:
                result._page()
        return result
    if not stored or (analysis and not partial):
        has_hands = f"its {stored.hands:,} hands are stored, but " if stored else ""
        raise SimcardsError(
            f"The {analysis.command if analysis else 'run'} in {path} is unfinished: {has_hands}it has no tables yet. "
            "Repeat the command."
        )
    commands = command_lines.of_stored_run(manifest.origin, stored.hands, path)
    return Result(_setup(manifest, "run", commands), None, path, kept, columns)


def _with_its_release(page: Page, manifest: Manifest) -> Page:
    """A page tells the rules in today's words, which need not be those of its hands."""
    if change := change_since(manifest):
        return replace(page, subtitle=f"{page.subtitle} · played by {release_of(manifest.simcards)}; {change} since")
    return page


def draw_report(path: Path, partial: bool = False) -> tuple[Result, Path]:
    """Draw the page of all that a folder holds. Returns that, and the page's path."""
    Manifest.read(path)  # before the lock, which would make the folder
    with locked(path):
        result = open_result(path, partial=partial)
        folder = Folder(path, Manifest.read(path))
        with _suspecting_edits(folder):
            page = _with_its_release(result._page(), folder.manifest)
            html = storing.page_html(page, result._answer, folder.manifest)
        return result, folder.publish_page(html)
