"""What the benchmarks share."""

import contextlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

ROUNDS = 15
_SECONDS_A_LOOK = 0.02
_LOOKS_A_SEARCH = 10  # for child processes, which takes a scan of all that run


def best_rates(contestants: Mapping[str, Callable[[], float]], rounds: int = ROUNDS) -> dict[str, float]:
    """Each contestant returns a rate. They take turns, so a busy spell hits them alike, and the best round counts."""
    rates = [{name: run() for name, run in contestants.items()} for _ in range(rounds)]
    return {name: max(one[name] for one in rates) for name in contestants}


def per_second(work: Callable[[], object], amount: float) -> float:
    start = time.perf_counter()
    work()
    return amount / (time.perf_counter() - start)


def show(what: str, value: float, target: str = "", detail: str = "") -> None:
    print(f"{what:<52}{value:>8.2f}  {f'(target {target})' if target else '':<17}{detail}", flush=True)


def built_in_variants() -> list[str]:
    """One of each game."""
    from simcards.sim.games.registry import NAMES

    return ["ulis" if name == "eights" else name for name in NAMES]


class Finished(NamedTuple):
    status: int
    errors: str
    seconds: float
    megabytes: float  # at the peak, with its child processes


def _memory_of(processes: Sequence[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def watched(arguments: Sequence[str], folder: Path, environment: Mapping[str, str] | None = None) -> Finished:
    """Run simcards."""
    line = [sys.executable, "-m", "simcards", *arguments]
    with tempfile.TemporaryFile() as errors:  # a pipe that nobody reads would fill up
        start, peak, looks, children = time.perf_counter(), 0, 0, []
        process = psutil.Popen(line, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
        while process.poll() is None:
            if not looks % _LOOKS_A_SEARCH:
                children = process.children(recursive=True)
            peak = max(peak, _memory_of([process, *children]))
            looks += 1
            time.sleep(_SECONDS_A_LOOK)
        seconds = time.perf_counter() - start
        errors.seek(0)
        return Finished(process.returncode, errors.read().decode(errors="replace").strip(), seconds, peak / 1e6)


def command(
    arguments: Sequence[str], folder: Path, environment: Mapping[str, str] | None = None
) -> tuple[float, float]:
    """Run simcards, and return its seconds and its peak memory in MB."""
    finished = watched(arguments, folder, environment)
    if finished.status:
        sys.exit(finished.errors)
    return finished.seconds, finished.megabytes
