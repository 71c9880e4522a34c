"""Opening what was stored."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import pandas as pd
import pyarrow as pa

from simcards.analyses.answers import Answer, Commands, Setup
from simcards.commands import storing
from simcards.commands.checks import folder_replay_line
from simcards.commands.keeping import Kept
from simcards.commands.registry import COMMANDS
from simcards.commands.result import Result
from simcards.sim.errors import SimcardsError
from simcards.sim.storage.folder import Folder, locked
from simcards.sim.storage.hands import OnDisk
from simcards.sim.storage.manifest import Manifest, damaged


def _read_table(path: Path) -> pd.DataFrame:
    try:
        return pd.read_parquet(path)
    except (OSError, ValueError, pa.ArrowException):
        raise SimcardsError(f"{path} is missing or damaged. Repeat the command that made it.") from None


def _read_answer(path: Path, manifest: Manifest, command: str, facts: Mapping[str, object]) -> tuple[Commands, Answer]:
    files = [path / name for name in manifest.files]
    tables = {file.stem: _read_table(file) for file in files if file.suffix == ".parquet"}
    try:
        return msgspec.convert(facts, Commands), COMMANDS[command].answer.restored(facts, tables)
    except msgspec.ValidationError:
        raise damaged(path) from None


def _setup(manifest: Manifest, command: str, commands: Commands) -> Setup:
    return Setup(command, manifest.rules.restored(), manifest.labels, manifest.seed, commands)


def load(folder: str | os.PathLike[str], columns: Sequence[str] | None = None, partial: bool = False) -> Result:
    """Open a stored run or analysis. Hands are read on first use, and only the `columns` that are named.

    An unfinished run is refused, unless `partial` asks for the hands that it has so far.
    """
    path = Path(folder).expanduser()
    manifest = Manifest.read(path)
    analysis = manifest.analysis
    stored = OnDisk.open(path, manifest, partial) if manifest.hands else None
    kept = Kept(stored) if stored else None
    columns = [columns] if isinstance(columns, str) else columns
    if analysis and analysis.facts is not None and analysis.command in COMMANDS:
        commands, answer = _read_answer(path, manifest, analysis.command, analysis.facts)
        return Result(_setup(manifest, analysis.command, commands), answer, path, kept, columns)
    if not stored or (analysis and not partial):
        has_hands = f"its {stored.hands:,} hands are stored, but " if stored else ""
        raise SimcardsError(
            f"The {analysis.command if analysis else 'run'} in {path} is unfinished: {has_hands}it has no tables yet. "
            "Repeat the command."
        )
    origin = manifest.origin
    commands = Commands(origin.command_line, origin.settings, folder_replay_line(manifest.strategies, path))
    return Result(_setup(manifest, "run", commands), None, path, kept, columns)


def draw_report(result: Result) -> Path:
    path = result.folder
    assert path
    page = result._page()
    with locked(path):
        return storing.draw(Folder(path, Manifest.read(path)), page)


def report(folder: str | os.PathLike[str]) -> Path:
    """Draw a folder's report from what it stores, without playing a hand. Returns the page's path."""
    return draw_report(load(folder))
