"""Seconds and peak memory of each command at its defaults. Takes about twenty minutes on two cores."""

import os
import shlex
import tempfile
from pathlib import Path

from measuring import command, show

DEFAULTS = {
    "compare --variant ulis": 30,
    "explore --variant uno": 60,
    "balance --variant uno --player dad=expert --player kim=beginner": 60,
    "cards --variant uno": 60,
    "impact --variant ulis": 60,
    "sweep --variant ulis --over players=2..8": 60,
    "tournament --variant ulis": 60,
    "duel counter hoarder --variant ulis": 60,
    "match --variant ulis": 60,
    "advise --variant ulis --hand 'AH 8S 3H' --top 5H --others 2,6,4": 3,
    "tune --variant standard": 120,
    "design --variant standard --want turns<=45 --want first_seat_edge<=0.01 --maximise skill": 120,
    "compare --variant rummy": 60,
    "impact --variant rummy": 60,
    "cards --variant makao": 60,
    "sweep --variant oh-hell --over players=3..6": 60,
    "learn --variant hearts": 180,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder, cold = Path(scratch), os.environ | {"SIMCARDS_CACHE_DIR": f"{scratch}/cache"}
        show("--help, seconds", command(["--help"], folder)[0])
        first, second = (command(shlex.split("compare --variant ulis --hands 1000"), folder, cold)[0] for _ in range(2))
        show("compiling for the first compare, seconds", first - second, "30")
        for line, target in DEFAULTS.items():
            words = shlex.split(line)
            name = f"{words[0]}-{words[words.index('--variant') + 1]}"
            command([*words, "--hands", "100", "--out", f"warm-{name}"], folder, cold)
            seconds, memory = command([*words, "--out", name], folder, cold)
            show(f"{name}, seconds", seconds, f"about {target}", f"{memory:.0f} MB")
        for name, hands in (("run", 3_000_000), ("compare", 500_000)):
            peaks = [
                command([name, "--variant", "ulis", "--hands", str(count), "--out", f"{name}-{count}"], folder, cold)[1]
                for count in (hands, 10 * hands)
            ]
            show(
                f"{name}: peak memory at ten times {hands:,} hands",
                peaks[1] / peaks[0],
                "at most 1.3",
                f"{peaks[1]:.0f} MB",
            )
        peaks = [command(["report", f"run-{count}"], folder, cold)[1] for count in (3_000_000, 30_000_000)]
        show(
            "report: peak memory at ten times 3,000,000 hands", peaks[1] / peaks[0], "at most 1.3", f"{peaks[1]:.0f} MB"
        )
