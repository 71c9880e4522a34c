"""All that a training needs to go on after a kill, as a file of NumPy's arrays."""

import io
import json
import zipfile
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path

import numpy as np

from simcards.sim.storage.files import write_whole
from simcards.strategies.learning.optimiser import Optimiser
from simcards.strategies.learning.player import FinishedNetwork
from simcards.strategies.learning.settings import TrainingProgress


@dataclass(frozen=True)
class Snapshot:
    hands: int
    network: FinishedNetwork


@dataclass
class Checkpoint:
    optimiser: Optimiser
    standing: TrainingProgress = field(default_factory=TrainingProgress)
    snapshots: list[Snapshot] = field(default_factory=list)

    def save(self, file: Path) -> None:
        arrays = self.optimiser.saved()
        arrays["standing"] = np.array(astuple(self.standing), object).astype(str)  # floats would round the sets
        arrays["snapshots"] = np.array([(snapshot.hands, snapshot.network.foreseen) for snapshot in self.snapshots])
        for snapshot in self.snapshots:
            arrays[f"rows at {snapshot.hands}"] = snapshot.network.rows
            arrays[f"output at {snapshot.hands}"] = snapshot.network.output
        content = io.BytesIO()
        np.savez(content, **arrays)
        write_whole(file, content.getvalue())

    def restore(self, file: Path) -> None:
        """A file that is missing or damaged changes nothing, and only costs the time."""
        try:
            arrays = dict(np.load(io.BytesIO(file.read_bytes())))
        except (OSError, ValueError, EOFError, zipfile.BadZipFile):
            return
        self.optimiser.restore(arrays)
        self.standing = TrainingProgress(*map(json.loads, arrays["standing"].tolist()))
        latest = self.optimiser.finished()
        for hands, foreseen in arrays["snapshots"].tolist():
            rows, output = arrays[f"rows at {hands}"], arrays[f"output at {hands}"]
            network = replace(latest, keys=latest.keys[: len(rows)], rows=rows, output=output, foreseen=foreseen)
            self.snapshots.append(Snapshot(hands, network))
