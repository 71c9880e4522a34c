"""This checkout's speed against an earlier commit's, in alternating rounds: against.py COMMIT [WORKLOAD...]"""

import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import pandas as pd
from measuring import command, show
from workloads import LEARNING, LONG_WORKLOADS, WORKLOADS

ROOT = Path(__file__).parent.parent
ROUNDS = 25
LONG_ROUNDS = 3
FIRST_COMPARE = "the first compare"  # with an empty cache each time
INTERVALS = "the intervals of compare"
COMMANDS = {
    "compare": "compare --variant ulis",
    FIRST_COMPARE: "compare --variant ulis",
    "advise": "advise --variant ulis --hand 'AH 8S 3H' --top 5H --others 2,6,4",
    "tune": "tune --variant ulis",
    "design": "design --variant standard --want turns<=45 --want first_seat_edge<=0.01 --maximise skill",
}


def installed(source: Path, target: Path) -> Path:
    """Both contestants are installed, so that neither has to parse its modules at each start."""
    pip_install = [sys.executable, "-m", "pip", "install", "-qq"]
    # Both use the same libraries, so any that only the earlier commit needs are added to ours.
    libraries = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    subprocess.run([*pip_install, *libraries], check=True)
    subprocess.run([*pip_install, "--no-deps", "--target", target, source], check=True)
    return target


def copy_of(commit: str, source: Path) -> Path:
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, source], check=True)
    subprocess.run(["git", "-C", source, "checkout", "--quiet", commit], check=True)
    return source


def copy_of_the_checkout(source: Path) -> Path:
    """A build in the checkout itself would leave files behind, and find those of the last one."""
    return Path(shutil.copytree(ROOT, source, symlinks=True, ignore=shutil.ignore_patterns(".*", "build", "results")))


class Contestant:
    """The simcards in one folder, and a process that does workloads with it. It starts with an empty compile cache."""

    def __init__(self, home: Path, cache: Path) -> None:
        self._environment = os.environ | {"PYTHONPATH": str(home), "SIMCARDS_CACHE_DIR": str(cache)}
        self._process = subprocess.Popen(
            [sys.executable, ROOT / "benchmarks/workloads.py"],
            env=self._environment | {"OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def _command_seconds(self, workload: str) -> float:
        with tempfile.TemporaryDirectory() as folder:
            empty_cache = {"SIMCARDS_CACHE_DIR": f"{folder}/cache"} if workload == FIRST_COMPARE else {}
            seconds, _ = command(shlex.split(COMMANDS[workload]), Path(folder), self._environment | empty_cache)
        return seconds

    def intervals(self) -> pd.Series:
        """The width of each in the tables of the default `compare`."""
        with tempfile.TemporaryDirectory() as folder:
            command([*shlex.split(COMMANDS["compare"]), "--out", "run"], Path(folder), self._environment)
            tables = pd.concat({file.stem: pd.read_parquet(file) for file in Path(folder).glob("run/*.parquet")})
        return (tables.high - tables.low).dropna().sort_index()

    def seconds(self, workload: str) -> float:
        if workload in COMMANDS:
            return self._command_seconds(workload)
        print(workload, file=self._process.stdin, flush=True)
        return float(self._process.stdout.readline())

    def close(self) -> None:
        self._process.communicate()


def compare(earlier: Contestant, ours: Contestant, workload: str) -> None:
    if workload == INTERVALS:
        theirs, own = earlier.intervals(), ours.intervals()
        widest = (own / theirs).max()
        show(
            "the most that an interval of compare has widened",
            widest,
            "at most 1.5",
            f"{len(own)} of {len(theirs)} rows",
        )
        return
    if workload not in (FIRST_COMPARE, LEARNING):
        for contestant in (earlier, ours):
            contestant.seconds(workload)  # to compile
    rounds = ROUNDS if workload in WORKLOADS else LONG_ROUNDS
    # A busy spell hits both runs of a round alike, and the median leaves out the rounds in which it began or ended.
    times = [(earlier.seconds(workload), ours.seconds(workload)) for _ in range(rounds)]
    low, middle, high = statistics.quantiles(theirs / own for theirs, own in times)
    seconds = statistics.median(own for _, own in times)
    target = "2" if workload == LEARNING else "0.95"
    show(workload, middle, target, f"{seconds:5.1f} s; the middle half of the rounds: {low:.2f} to {high:.2f}")


if __name__ == "__main__":
    commit, *chosen = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        sources = copy_of(commit, scratch / "theirs"), copy_of_the_checkout(scratch / "ours")
        contestants = [Contestant(installed(source, source / "installed"), source / "cache") for source in sources]
        print(f"Speed, as a multiple of that of {commit}:")
        for name in chosen or [*WORKLOADS, *LONG_WORKLOADS, LEARNING, *COMMANDS, INTERVALS]:
            compare(*contestants, name)
        for contestant in contestants:
            contestant.close()
