"""Refusing a run that cannot fit on the disk or in memory, before it starts."""

import shutil
from pathlib import Path

from simcards.sim.running.lineup import Lineup
from simcards.sim.storage.folder import DATASETS
from simcards.sim.support.errors import SimcardsError, option
from simcards.sim.support.resources import free_memory

_DISK_BYTES_A_VALUE = 0.9  # a little above what the built-in variants take
_FRAME_BYTES_A_VALUE = 16  # as int64, in Arrow and then in pandas


def values_a_hand(lineup: Lineup) -> int:
    return len(lineup.rules.hand_columns) + lineup.rules.players * len(lineup.rules.seat_columns)


def _gigabytes(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e8 else f"{size / 1e6:,.1f} MB"


def require_disk(path: Path, lineup: Lineup, hands: int) -> None:
    nearest = next(folder for folder in (path.absolute(), *path.absolute().parents) if folder.exists())
    used = sum(part.stat().st_size for dataset in DATASETS for part in (path / dataset).glob("part-*"))
    needed = hands * values_a_hand(lineup) * _DISK_BYTES_A_VALUE - used
    free = shutil.disk_usage(nearest).free
    if needed > free:
        raise SimcardsError(
            f"{hands:,} hands need about {_gigabytes(needed)} more on the disk of {path}, which has {_gigabytes(free)} "
            f"free. Play fewer hands, or choose another {option('out')}. `run {option('totals')}` needs no room."
        )


def require_memory(values: int, mend: str) -> None:
    needed = values * _FRAME_BYTES_A_VALUE
    free = free_memory()
    if needed > free:
        raise SimcardsError(
            f"These hands need about {_gigabytes(needed)} of memory, and {_gigabytes(free)} is free. {mend}"
        )
