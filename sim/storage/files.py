"""Single files and paths: each file is written whole or not at all, and by one process at a time."""

import contextlib
import errno
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

import filelock

from simcards.sim.support.errors import SimcardsError, option

# Readers of a Parquet dataset pass over names that begin with a dot.
_LOCK = ".simcards.lock"
_UNFINISHED = ".simcards-writing-"
TRAINING = ".simcards-training-"  # how the name begins of what a training needs to go on
_LITTER = (".simcards", "._", ".DS_Store", "Thumbs.db", "desktop.ini")  # how such names begin


def user_path(given: object) -> Path:
    """A path that a user gave, with `~` filled in."""
    text = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(text, str) or "\0" in text:
        raise SimcardsError(f"{given!r} is not a path.")
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise SimcardsError(f"{text} begins with the home of a user who does not exist. Check the path.") from None


def contents_of(folder: Path) -> list[Path]:
    """Without our own scratch files, and those that operating systems leave."""
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    return [entry for entry in entries if not entry.name.startswith(_LITTER)]


def checksum(content: bytes) -> str:
    """Line endings do not count, since git and editors change them."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def as_bytes(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


@contextlib.contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        mend = "Check the path and its permissions."
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            mend = "Free some space and repeat the command; it goes on from here."
        raise SimcardsError(f"Cannot write {path}: {cause}. {mend}") from None


@contextlib.contextmanager
def drafted(path: Path, content: bytes) -> Iterator[Path]:
    """A hidden file beside `path`, to be renamed inside the block. If it is not, it is removed."""
    draft = path.with_name(_UNFINISHED + path.name)
    try:
        with writing_to(path):
            draft.write_bytes(content)
            yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with drafted(path, content) as draft:
        os.replace(draft, path)


def remove_drafts(folder: Path, kind: str = _UNFINISHED) -> None:
    for leftover in folder.glob(f"{kind}*"):
        leftover.unlink()


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    lock = filelock.FileLock(path.absolute() / _LOCK, timeout=0)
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
