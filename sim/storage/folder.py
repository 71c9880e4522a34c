"""Writing to a folder: one process at a time, each file whole or not at all, and never over what is not ours."""

import contextlib
import errno
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

from simcards.sim.errors import SimcardsError
from simcards.sim.storage.manifest import NAME, REPORT, Manifest

DATASETS = ("hands", "seats")
PART_FILE = re.compile(r"part-(\d{9})\.parquet")
# Readers of a Parquet dataset pass over names that begin with a dot.
_LOCK, _UNFINISHED = ".simcards.lock", ".simcards-writing-"
_LITTER = (_LOCK, ".DS_Store", "Thumbs.db")


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    unfinished = path.with_name(_UNFINISHED + path.name)
    try:
        write(unfinished)
        os.replace(unfinished, path)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        mend = (
            "Free some space and repeat the command; it goes on from here."
            if full
            else "Check the path and its permissions."
        )
        raise SimcardsError(
            f"Cannot write {path}: {os.strerror(error.errno) if error.errno else error}. {mend}"
        ) from None
    finally:
        with contextlib.suppress(OSError):
            unfinished.unlink()


def write_text(path: Path, text: str) -> None:
    write_whole(path, lambda target: target.write_text(text, encoding="utf-8", errors="backslashreplace"))


class Folder:
    """A folder that this process has claimed."""

    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path, self.manifest = path, manifest

    def save(self) -> None:
        write_text(self.path / NAME, self.manifest.text())

    def reserve(self, names: list[str]) -> None:
        """List files as ours before writing them, so that a crash leaves none behind that looks like the user's."""
        for name in names:
            if name not in self.manifest.files and (self.path / name).exists():
                raise SimcardsError(
                    f"{self.path / name} was not written by simcards. Move it away, or choose another --out."
                )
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
    if not found:
        return []
    parts = [part for dataset in DATASETS for part in _contents(path / dataset) if PART_FILE.fullmatch(part.name)]
    return [*(parts if found.hands else []), *(path / name for name in found.files)]


def _inspect(path: Path, wanted: Manifest, force: bool) -> Manifest | None:
    """What the folder holds, if we may go on with it."""
    if path.exists() and not path.is_dir():
        raise SimcardsError(f"{path} is a file. Give --out a folder.")
    found = Manifest.read(path) if (path / NAME).exists() else None
    other = f"a run with {found.difference(wanted)}" if found and found.difference(wanted) else ""
    if not found and _contents(path):
        other = f"files that are not a simcards run, such as {_contents(path)[0].name}"
    if other and not force:
        raise SimcardsError(
            f"{path} holds {other}. Choose another --out, or add --force to replace what simcards wrote there."
        )
    in_the_way = [path / REPORT] if wanted.analysis else []
    for dataset in DATASETS if wanted.hands else ():
        in_the_way += [path / dataset] if (path / dataset).is_file() else _contents(path / dataset)
    for entry in sorted(set(in_the_way) - set(_ours(path, found))):
        if entry.exists():
            raise SimcardsError(f"{entry} was not written by simcards. Move it away, or choose another --out.")
    return found


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    lock = filelock.FileLock(path / _LOCK, timeout=0)
    try:
        path.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise SimcardsError(
            f"Another simcards process is writing to {path}. Wait for it, or choose another --out."
        ) from None
    except OSError as error:
        raise SimcardsError(f"Cannot write to {path}: {error.strerror}. Choose another --out.") from None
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
        raise SimcardsError(f"Cannot use {path}: {error.strerror}. Choose another --out.") from None
    with locked(path):
        found = _inspect(path, wanted, force)
        for dataset in ("", *DATASETS):
            for leftover in (path / dataset).glob(f"{_UNFINISHED}*"):
                leftover.unlink()
        if found and found.difference(wanted):
            for file in _ours(path, found):
                file.unlink(missing_ok=True)
            for dataset in DATASETS:
                with contextlib.suppress(OSError):
                    (path / dataset).rmdir()
        elif found:
            wanted.files = found.files
            if found.analysis and (not wanted.analysis or "facts" in found.analysis):
                wanted.analysis = found.analysis
            if not wanted.hands:
                wanted.hands, wanted.hands_complete, wanted.origin = found.hands, found.hands_complete, found.origin
        folder = Folder(path, wanted)
        if found and not found.difference(wanted) and wanted.hands:
            # Asking for fewer hands loses none.
            wanted.hands = max(wanted.hands, found.hands) if found.hands_complete else wanted.hands
            wanted.hands_complete = found.hands_complete and wanted.hands == found.hands
        folder.save()
        yield folder
