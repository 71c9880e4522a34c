"""What a run keeps in place of its hands if it has only totals, and the one file that holds it."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from simcards.sim.running.batch import Rows
from simcards.sim.running.lineup import digest
from simcards.sim.running.totals import Totals
from simcards.sim.storage.files import write_whole
from simcards.sim.storage.manifest import SUMS, Manifest
from simcards.sim.support.errors import SimcardsError

_RUN = "run"  # the entry that says whose sums they are


class DamagedSums(SimcardsError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, or is of another run. Repeat the command that made it.")


@dataclass(frozen=True)
class Sums:
    totals: Totals
    first_rows: Rows  # to pick a typical hand from, and to show that the players still play the same

    @property
    def hands(self) -> int:
        return int(self.totals.counts.sum())


def _as_arrays(record: Totals | Rows, prefix: str) -> dict[str, Any]:
    """A field that is None is left out, and a dict has an entry for each key."""
    arrays: dict[str, Any] = {}
    for field in fields(record):
        name, value = f"{prefix}.{field.name}", getattr(record, field.name)
        if isinstance(value, Mapping):
            arrays |= {f"{name}.{key}": item for key, item in value.items()}
        elif value is not None:
            arrays[name] = value
    return arrays


def _as_fields(arrays: Mapping[str, Any], prefix: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name in arrays:
        if not name.startswith(f"{prefix}."):
            continue
        field, _, key = name.removeprefix(f"{prefix}.").partition(".")
        value = arrays[name] if arrays[name].ndim else arrays[name].item()
        if key:
            values.setdefault(field, {})[key] = value
        else:
            values[field] = value
    return values


def are_equal(totals: Totals, other: Totals) -> bool:
    """In all that the first holds, which an earlier release may have stored."""
    others = _as_arrays(other, "")
    return all(name in others and np.array_equal(sums, others[name]) for name, sums in _as_arrays(totals, "").items())


def _name_of_run(manifest: Manifest) -> str:
    return digest([manifest.rules.game, manifest.rules_hash, manifest.behaviour, manifest.strategies, manifest.seed])


def write_sums(folder: Path, manifest: Manifest, sums: Sums) -> None:
    """The file says itself how many hands it holds, so it is right whenever a run is cut off."""
    arrays = _as_arrays(sums.totals, "totals") | _as_arrays(sums.first_rows, "first_rows")
    arrays[_RUN] = _name_of_run(manifest)
    content = io.BytesIO()
    np.savez_compressed(content, **arrays)
    write_whole(folder / SUMS, content.getvalue())


def read_sums(folder: Path, manifest: Manifest) -> Sums | None:
    """None if there are none yet."""
    path = folder / SUMS
    if not path.exists():
        return None
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(path.read_bytes()), allow_pickle=False) as file:
            arrays = dict(file)
        sums = Sums(Totals(**_as_fields(arrays, "totals")), Rows(**_as_fields(arrays, "first_rows")))
        is_of_this_run = arrays[_RUN].item() == _name_of_run(manifest)
    except (OSError, EOFError, RuntimeError, ValueError, TypeError, KeyError, zipfile.BadZipFile, zlib.error):
        raise DamagedSums(path) from None
    if not is_of_this_run:
        raise DamagedSums(path)
    return sums


def open_sums(folder: Path, manifest: Manifest, partial: bool = False) -> Sums:
    """Those of a finished run, unless `partial` asks for what there is."""
    sums = read_sums(folder, manifest)
    done = sums.hands if sums else 0
    if sums and (partial or done >= manifest.hands):
        return sums
    lost = f"missing {SUMS}" if manifest.hands_complete and not sums else "unfinished"
    raise SimcardsError(
        f"The run in {folder} is {lost}: it has the totals of the first {done:,} of {manifest.hands:,} hands. "
        "Repeat the command that made it to finish it. In Python, load(..., partial=True) reads what is there."
    )
