"""What the benchmarks share."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import psutil

ROUNDS = 15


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


def command(
    arguments: Sequence[str], folder: Path, environment: Mapping[str, str] | None = None
) -> tuple[float, float]:
    """Run simcards, and return its seconds and its peak memory in MB."""
    start, peak = time.perf_counter(), 0
    line = [sys.executable, "-m", "simcards", *arguments]
    process = psutil.Popen(line, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        sys.exit(process.stderr.read().decode())
    return time.perf_counter() - start, peak / 1e6
