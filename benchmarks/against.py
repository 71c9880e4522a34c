"""This checkout's speed against an earlier commit's, in alternating rounds: against.py COMMIT [WORKLOAD...]"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import show
from workloads import WORKLOADS

ROOT = Path(__file__).parent.parent
ROUNDS = 25


def install(commit: str, scratch: Path) -> Path:
    """Returns the folder to import that commit's simcards from."""
    source, target = scratch / "source", scratch / "installed"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, source], check=True)
    subprocess.run(["git", "-C", source, "checkout", "--quiet", commit], check=True)
    subprocess.run([sys.executable, "-m", "pip", "install", "-qq", "--no-deps", "--target", target, source], check=True)
    return target


class Contestant:
    """A process that does workloads with the simcards in one folder. It starts with an empty compile cache."""

    def __init__(self, home: Path, cache: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, ROOT / "benchmarks/workloads.py"],
            env=os.environ | {"PYTHONPATH": str(home), "SIMCARDS_CACHE_DIR": str(cache), "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def seconds(self, workload: str) -> float:
        print(workload, file=self._process.stdin, flush=True)
        return float(self._process.stdout.readline())

    def close(self) -> None:
        self._process.communicate()


def compare(earlier: Contestant, ours: Contestant, workloads: list[str]) -> None:
    first_runs = [0.0, 0.0]
    for workload in workloads:
        first_runs[0] += earlier.seconds(workload)
        first_runs[1] += ours.seconds(workload)
        # A busy spell hits both runs of a round alike, and the median leaves out the rounds in which it began or ended.
        ratios = [earlier.seconds(workload) / ours.seconds(workload) for _ in range(ROUNDS)]
        low, middle, high = statistics.quantiles(ratios)
        show(workload, middle, "0.95", f"the middle half of the rounds: {low:.2f} to {high:.2f}")
    show("all first runs, which compile", first_runs[0] / first_runs[1], "", f"{first_runs[1]:.0f} seconds")


if __name__ == "__main__":
    commit, *chosen = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        contestants = Contestant(install(commit, scratch), scratch / "theirs"), Contestant(ROOT, scratch / "ours")
        print(f"Speed, as a multiple of that of {commit}:")
        compare(*contestants, chosen or list(WORKLOADS))
        for contestant in contestants:
            contestant.close()
