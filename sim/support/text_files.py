"""A user's file as bytes, and those as text, however it was saved."""

import re
from pathlib import Path

import chardet

from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.files_read import note_input

MEGABYTE = 1_000_000
_END_OF_FILE = "\x1a"  # as DOS marks it


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(most_megabytes * MEGABYTE + 1)
        note_input(path)
    except OSError as error:
        raise SimcardsError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from None
    if len(raw) > most_megabytes * MEGABYTE:
        mend = "Shorten it, or check that it is the right file."
        raise SimcardsError(f"{path} is larger than the limit of {most_megabytes} MB. {mend}")
    return raw


def decode(path: Path, raw: bytes) -> str:
    """Every line ends in \\n."""
    encoding = chardet.detect(
        raw,
        max_bytes=len(raw) + 1,  # the only accent may be in the last line
        prefer_superset=True,
        # With the code pages of DOS, old Macs and the Baltic to choose from, Zoé becomes ZoΘ and Zoë becomes Zoė.
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["cp1257"],
    )["encoding"]
    try:
        text = raw.decode(encoding or "utf-8")  # chardet names none for a short text with control characters
    except UnicodeDecodeError:
        raise SimcardsError(f"{path} is not plain text. Save it as UTF-8.") from None
    return re.sub("\r\n?", "\n", text).removesuffix(_END_OF_FILE)
