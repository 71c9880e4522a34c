"""Writing to a folder: one process at a time, each file whole or not at all, and never over what is not ours."""

import contextlib
import errno
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

from simcards.sim.errors import SimcardsError, option
from simcards.sim.storage.manifest import NAME, REPORT, Manifest

DATASETS = ("hands", "seats")
PART_FILE = re.compile(r"part-(\d{9})\.parquet")
# Readers of a Parquet dataset pass over names that begin with a dot.
_LOCK, _UNFINISHED = ".simcards.lock", ".simcards-writing-"
_LITTER = (_LOCK, ".DS_Store", "Thumbs.db")


def _not_ours(path: Path) -> SimcardsError:
    return SimcardsError(f"{path} was not written by simcards. Move it away, or choose another {option('out')}.")


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    unfinished = path.with_name(_UNFINISHED + path.name)
    try:
        write(unfinished)
        os.replace(unfinished, path)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        mend = "Check the path and its permissions."
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            mend = "Free some space and repeat the command; it goes on from here."
        raise SimcardsError(f"Cannot write {path}: {cause}. {mend}") from None
    finally:
        with contextlib.suppress(OSError):
            unfinished.unlink()


def write_text(path: Path, text: str) -> None:
    write_whole(path, lambda target: target.write_text(text, encoding="utf-8", errors="backslashreplace"))


class Folder:
    """A folder that this process has claimed."""

    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path = path
        self.manifest = manifest

    def save(self) -> None:
        write_text(self.path / NAME, self.manifest.text())

    def reserve(self, names: list[str]) -> None:
        """List files as ours before writing them, so that a crash leaves none behind that looks like the user's."""
        for name in names:
            if name not in self.manifest.files and (self.path / name).exists():
                raise _not_ours(self.path / name)
        self.manifest.files = sorted({*self.manifest.files, *names})
        self.save()

    def drop(self, names: set[str]) -> None:
        for name in names:
            (self.path / name).unlink(missing_ok=True)
        self.manifest.files = [name for name in self.manifest.files if name not in names]


def _contents(path: Path) -> list[Path]:
    entries = sorted(path.iterdir()) if path.is_dir() else []
    return [entry for entry in entries if entry.name not in _LITTER and not entry.name.startswith(_UNFINISHED)]


def _ours(path: Path, found: Manifest | None) -> list[Path]:
    """The files that simcards wrote, besides the manifest."""
    if not found:
        return []
    files = [path / name for name in found.files]
    if found.hands:
        files += [part for dataset in DATASETS for part in _contents(path / dataset) if PART_FILE.fullmatch(part.name)]
    return files


def _something_else(path: Path, found: Manifest | None, wanted: Manifest) -> str:
    """What the folder holds in place of the wanted run, or nothing."""
    if found:
        difference = found.difference(wanted)
        return difference and f"a run with {difference}"
    contents = _contents(path)
    return f"files that are not a simcards run, such as {contents[0].name}" if contents else ""


def _in_the_way(path: Path, wanted: Manifest) -> set[Path]:
    """What lies where the wanted run will write."""
    entries = {path / REPORT} if wanted.analysis else set()
    if wanted.hands:
        for dataset in (path / name for name in DATASETS):
            entries.update([dataset] if dataset.is_file() else _contents(dataset))
    return {entry for entry in entries if entry.exists()}


def _inspect(path: Path, wanted: Manifest, force: bool) -> Manifest | None:
    """What the folder holds, if we may go on with it."""
    if path.exists() and not path.is_dir():
        raise SimcardsError(f"{path} is a file. Give {option('out')} a folder.")
    found = Manifest.read(path) if (path / NAME).exists() else None
    other = _something_else(path, found, wanted)
    if other and not force:
        raise SimcardsError(
            f"{path} holds {other}. Choose another {option('out')}, "
            f"or add {option('force')} to replace what simcards wrote there."
        )
    if foreign := _in_the_way(path, wanted) - set(_ours(path, found)):
        raise _not_ours(min(foreign))
    return found


def _remove_unfinished(path: Path) -> None:
    for folder in (path, *(path / dataset for dataset in DATASETS)):
        for leftover in folder.glob(f"{_UNFINISHED}*"):
            leftover.unlink()


def _remove_run(path: Path, found: Manifest) -> None:
    for file in _ours(path, found):
        file.unlink(missing_ok=True)
    for dataset in DATASETS:
        with contextlib.suppress(OSError):
            (path / dataset).rmdir()


def _carry_over(found: Manifest, wanted: Manifest) -> None:
    """Keep in `wanted` what the folder already has of the same run."""
    wanted.files = found.files
    if found.analysis and (not wanted.analysis or found.analysis.facts is not None):
        wanted.analysis = found.analysis
    if not wanted.hands:
        wanted.hands = found.hands
        wanted.origin = found.origin
    elif found.hands_complete:
        wanted.hands = max(wanted.hands, found.hands)  # asking for fewer hands loses none
    wanted.hands_complete = found.hands_complete and wanted.hands == found.hands


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    lock = filelock.FileLock(path / _LOCK, timeout=0)
    try:
        path.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise SimcardsError(
            f"Another simcards process is writing to {path}. Wait for it, or choose another {option('out')}."
        ) from None
    except OSError as error:
        raise SimcardsError(f"Cannot write to {path}: {error.strerror}. Choose another {option('out')}.") from None
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def claim(path: Path, wanted: Manifest, force: bool) -> Iterator[Folder]:
    """Open a folder for the run that `wanted` describes, keeping whatever it already has of that run."""
    try:
        _inspect(path, wanted, force)  # before the lock too, so that a refusal writes nothing
    except OSError as error:
        raise SimcardsError(f"Cannot use {path}: {error.strerror}. Choose another {option('out')}.") from None
    with locked(path):
        found = _inspect(path, wanted, force)
        _remove_unfinished(path)
        if found and found.difference(wanted):
            _remove_run(path, found)
        elif found:
            _carry_over(found, wanted)
        folder = Folder(path, wanted)
        folder.save()
        yield folder
