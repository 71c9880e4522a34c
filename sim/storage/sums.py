"""What a run keeps in place of its hands if it has only totals, and the one file that holds it."""

import io
import zipfile
import zlib
from collections import Counter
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


_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (Sums, Totals, Rows, dict, Counter)}


def _as_arrays(name: str, value: object) -> dict[str, Any]:
    """What has parts is stored as the name of its kind, and they under `name.part`. A None is left out."""
    if isinstance(value, (np.ndarray, int, float)):
        return {name: value}
    if isinstance(value, Counter):
        parts = {"pairs": np.array(sorted(value.items()), np.int64)}
    elif isinstance(value, (Sums, Totals, Rows)):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
    elif isinstance(value, dict):
        parts = value
    else:
        raise TypeError(f"Teach sums.py to store {name}, which is a {type(value).__name__}.")
    arrays: dict[str, Any] = {name: type(value).__name__}
    for part, of_part in parts.items():
        arrays |= {} if of_part is None else _as_arrays(f"{name}.{part}", of_part)
    return arrays


def _restored(name: str, arrays: Mapping[str, Any]) -> Any:
    value = arrays[name] if arrays[name].ndim else arrays[name].item()
    if not isinstance(value, str):
        return value
    own = [entry for entry in arrays if entry.rpartition(".")[0] == name]
    parts = {entry.removeprefix(f"{name}."): _restored(entry, arrays) for entry in own}
    kind = _KINDS[value]
    return Counter(dict(parts["pairs"].tolist())) if kind is Counter else kind(**parts)


def are_equal(totals: Totals, other: Totals) -> bool:
    """In all that the first holds, which an earlier release may have stored."""
    mine, others = _as_arrays("", totals), _as_arrays("", other)
    return all(name in others and np.array_equal(sums, others[name]) for name, sums in mine.items())


def _name_of_run(manifest: Manifest) -> str:
    return digest([manifest.rules.game, manifest.rules_hash, manifest.behaviour, manifest.strategies, manifest.seed])


def write_sums(folder: Path, manifest: Manifest, sums: Sums) -> None:
    """The file says itself how many hands it holds, so it is right whenever a run is cut off."""
    arrays = _as_arrays("sums", sums)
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
        sums: Sums = _restored("sums", arrays)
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
