"""Seconds and peak memory of each command on each built-in game: at its defaults, and at other shares of its hands.

Each row goes into waits.csv at once, and one that is there is skipped, so the script goes on where it was stopped.
The defaults take some minutes a game on two cores, and ten times the hands up to ten times as long.
"""

import argparse
import csv
import json
import os
import shlex
import shutil
import sys
import tempfile
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from measuring import Finished, built_in_variants, show, watched

from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.support.shell import toml_text

TABLE = Path(__file__).with_suffix(".csv")
FIRST_COMPARE = "first compare"
SECOND = "second "  # before a command that is run again, as its first run has compiled
USUAL_COMMANDS = [FIRST_COMPARE, "compare", "run", "report", "events", "explore", "balance", "luck", "impact", "cards"]
USUAL_COMMANDS += ["sweep", "tournament", "duel", "match", "design", "advise", "chart", "long run", "long report"]
TRAININGS = ["tune", "exploit", "learn"]  # minutes by design, so they run only when named
# For those whose hands are no default of the command. The long ones show memory that grows with the stored rows.
FIXED_HANDS = {"report": 100_000, "events": 10_000, "long run": 3_000_000, "long report": 3_000_000}
OF_A_FOLDER = ("report", "events", "long report")
ONLY_FOR_EIGHTS = ("balance", "long run", "long report")
REFUSED = 2  # as an exit status
MOST_GROWTH = 1.3  # of the peak memory, at ten times the hands
WORST_SHOWN = 15
LARGEST_TABLE_SWEPT = 8
GAMES_ON_A_SHEET = 40

THIRTEEN_CARDS = "2D 4C 6C 7D 7S 8S 9D 10D 10H JC QS KC AC"
POSITIONS = {
    "ulis": "--hand 'AH 8S 3H' --top 5H --others 2,6,4",
    "cheat": f"--hand '{THIRTEEN_CARDS}' --seat 1 --moves 'claim 3 A'",
    "go-fish": "--hand 'AS 3S JS QC QS'",
    "blackjack": "--hand '10H 6S' --given dealer=10C",
    "cribbage": "--hand 'AD 2C 2S 7C 9H KC'",
    "euchre": "--hand '9C 9D JC AD AS' --given turned=KC",
    "flip-7": "--hand 11",
    "golf": "--given pile=9D",
    "goofspiel": "--hand 'AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS' --given prize=10D",
    "hearts": f"--hand '{THIRTEEN_CARDS}'",
    "kuhn-poker": "--hand QS --seat 1 --moves bet",
    "leduc-poker": "--hand QH",
    "makao": "--hand '2D 10D 10H KC AC' --given pile=9D",
    "oh-hell": "--hand 'AH KH 3H 9S 2C 5C QD' --seat 2 --given trump_card=7H --moves 2,1",
    "president": f"--hand '{THIRTEEN_CARDS}'",
    "rummy": "--hand 'AD 2C 2S 4H 7C 9D 9H QC KC KS' --given pile=8D",
    "the-game": "--hand '8 12 27 37 42 77'",
}
LOOKED_AT = {"kuhn-poker": "turns,stake", "leduc-poker": "stake,raises"}  # by a chart, where the game names nothing

Key = tuple[str, str, float]


@dataclass(frozen=True)
class Wait:
    game: str
    command: str
    share: float  # of the default hands
    hands: int
    seconds: float
    peak_mb: int
    compiled: bool  # or trained: whether it added to the cache, which costs both time and memory

    @classmethod
    def read(cls, cells: list[str]) -> "Wait":
        game, command, share, hands, seconds, peak_mb, compiled = cells
        return cls(game, command, float(share), int(hands), float(seconds), int(peak_mb), compiled == "True")

    @property
    def key(self) -> Key:
        return self.game, self.command, self.share

    @property
    def remark(self) -> str:
        return f"{self.hands:,} hands, {self.peak_mb} MB{', compiled' * self.compiled}"


def stored_waits() -> dict[Key, Wait]:
    if not TABLE.exists():
        return {}
    _, *rows = csv.reader(TABLE.read_text().splitlines())
    return {wait.key: wait for wait in map(Wait.read, rows)}


def store(wait: Wait) -> None:
    waits = stored_waits() | {wait.key: wait}
    draft = TABLE.with_suffix(".draft")
    with draft.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(field.name for field in fields(Wait))
        writer.writerows(astuple(waits[key]) for key in sorted(waits))
    draft.replace(TABLE)


def swept_key(rules: Rules) -> str:
    """The table size, or where that is fixed, the first rule that has other values."""
    sizes = [size for size in rules.game.seats if size <= LARGEST_TABLE_SWEPT]
    other_values = rules.game.other_values(rules)
    if len(sizes) > 1 or not other_values:
        return f"players={','.join(map(str, sizes))}"
    key, values = next(iter(other_values.items()))
    return f"{key}={','.join(map(toml_text, [rules[key], *values]))}"


def write_score_sheet(rules: Rules, path: Path) -> Path:
    people = ["Kim", "Dad", "Mum", "Bo"][: rules.players]
    rows = [f"{people[game // 3 % len(people)]},{people[game % len(people)]}" for game in range(GAMES_ON_A_SHEET)]
    path.write_text("\n".join(["winner,began", *rows, ""]))
    return path


def own_arguments(command: str, rules: Rules, scratch: Path) -> list[str]:
    """What a command cannot do without."""
    reference = rules.game.reference or "random"
    match command:
        case "advise":
            return shlex.split(POSITIONS.get(rules.name, ""))
        case "balance":
            return ["--player", "dad=expert", "--player", "kim=beginner"]
        case "chart" if rules.name in LOOKED_AT:
            return ["--by", LOOKED_AT[rules.name]]
        case "design":
            return ["--want", "stalled<=0.01", "--minimise", "turns"]
        case "duel":
            return [reference, "random"]
        case "exploit":
            return [reference]
        case "luck":
            return [str(write_score_sheet(rules, scratch / "games.csv"))]
        case "sweep":
            return ["--over", swept_key(rules)]
    return []


def hands_of(folder: Path) -> int:
    """As `--hands` counts them. A folder keeps its command with the defaults filled in."""
    manifest = json.loads((folder / "run.json").read_text())
    words = (manifest["analysis"]["facts"] if manifest["analysis"] else manifest["origin"])["command_line"].split()
    return int(words[words.index("--hands") + 1]) if "--hands" in words else 0


class Timer:
    """Times the commands of one game, which share a cache of their own."""

    def __init__(self, game: str, cache: Path, scratch: Path) -> None:
        self.game = game
        self.failures: list[str] = []
        self._rules = resolve(game, None, None)
        self._cache = cache
        self._scratch = scratch
        self._out = scratch / "out"

    def _run(self, arguments: list[str]) -> Finished:
        environment = os.environ | {"SIMCARDS_CACHE_DIR": str(self._cache)}
        return watched([*arguments, "--quiet"], self._scratch, environment)

    def _play(self, command: str, hands: int | None) -> Finished:
        shutil.rmtree(self._out, ignore_errors=True)
        arguments = [command, *own_arguments(command, self._rules, self._scratch), "--variant", self.game]
        arguments += ["--hands", str(hands)] if hands else []
        return self._run([*arguments, "--out", str(self._out)])

    def _cached(self) -> set[Path]:
        return set(self._cache.rglob("*"))

    def _has_worked(self, what: str, finished: Finished) -> bool:
        if finished.status == REFUSED:
            print(f"{what} is refused: {finished.errors}", flush=True)
        elif finished.status:
            print(f"\n!!! {what} FAILED with status {finished.status}:\n{finished.errors}\n", flush=True)
            self.failures.append(what)
        return not finished.status

    def measure(self, command: str, share: float, hands: int | None, prefix: str = "") -> Wait | None:
        what, verb = f"{self.game}: {prefix}{command} x {share:g}", command.split()[-1]
        if command == FIRST_COMPARE:
            shutil.rmtree(self._cache, ignore_errors=True)
        elif not self._cached():
            self._play("compare", None)
        if command in OF_A_FOLDER and not self._has_worked(what, self._play("run", hands)):
            return None
        cached_before = self._cached()
        finished = self._run([verb, str(self._out)]) if command in OF_A_FOLDER else self._play(verb, hands)
        if not self._has_worked(what, finished):
            return None
        compiled = bool(self._cached() - cached_before)
        seconds, megabytes = round(finished.seconds, 1), round(finished.megabytes)
        wait = Wait(self.game, prefix + command, share, hands or hands_of(self._out), seconds, megabytes, compiled)
        store(wait)
        show(f"{what}, seconds", wait.seconds, detail=wait.remark)
        return wait

    def measure_shares(self, command: str, shares: list[float], again: bool) -> None:
        """The default comes first, and even if it is not asked for: only it tells what the hands are a share of."""
        stored = stored_waits()
        due = [share for share in shares if again or (self.game, command, share) not in stored]
        others = [share for share in due if share != 1 and command != FIRST_COMPARE]
        default = stored.get((self.game, command, 1))
        if 1 in due or (others and not default):
            default = self.measure(command, 1.0, FIXED_HANDS.get(command))
        if 10 in others and default and default.compiled:  # the compiler's memory would hide any growth
            self.measure(command, 1.0, FIXED_HANDS.get(command), SECOND)
        for share in others if default and default.hands else ():
            self.measure(command, share, max(1, round(share * default.hands)))


def show_summary(waits: dict[Key, Wait]) -> None:
    print("\nThe worst waits at the defaults, in seconds")
    defaults = [wait for wait in waits.values() if wait.share == 1 and not wait.command.startswith(SECOND)]
    for wait in sorted(defaults, key=lambda wait: -wait.seconds)[:WORST_SHOWN]:
        show(f"{wait.game}: {wait.command}", wait.seconds, detail=wait.remark)
    print("\nPeak memory at ten times the hands: the worst game of each command, and all above the target")
    pairs = [
        (waits.get((wait.game, SECOND + wait.command, 1), wait), large)
        for wait in defaults
        if (large := waits.get((wait.game, wait.command, 10)))
    ]
    shown = set()
    for default, large in sorted(pairs, key=lambda pair: pair[0].peak_mb / pair[1].peak_mb):
        growth = large.peak_mb / default.peak_mb
        if growth > MOST_GROWTH or large.command not in shown:
            detail = f"from {default.remark} to {large.remark}"
            show(f"{large.game}: {large.command}", growth, f"at most {MOST_GROWTH}", f" {detail}")
            shown.add(large.command)


def read_options() -> argparse.Namespace:
    games, commands = built_in_variants(), USUAL_COMMANDS + TRAININGS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="*", default=games, choices=games, metavar="GAME", help="none: only sum up")
    parser.add_argument(
        "--commands", nargs="+", default=USUAL_COMMANDS, choices=commands, metavar="COMMAND", help=", ".join(commands)
    )
    parser.add_argument("--shares", nargs="+", default=[1.0, 0.1, 10.0], type=float, help="of the default hands")
    parser.add_argument("--again", action="store_true", help="also measure the rows that are there")
    parser.add_argument("--caches", type=Path, help="keep the games' caches in this folder, for the next call")
    return parser.parse_args()


def main() -> None:
    options, failures = read_options(), []
    for game in options.games:
        with tempfile.TemporaryDirectory() as scratch:
            caches = options.caches.resolve() if options.caches else Path(scratch)
            timer = Timer(game, caches / f"cache-of-{game}", Path(scratch))
            for command in options.commands:
                if game == "ulis" or command not in ONLY_FOR_EIGHTS:
                    timer.measure_shares(command, options.shares, options.again)
            failures += timer.failures
    show_summary(stored_waits())
    if failures:
        sys.exit(f"\nFAILED: {'; '.join(failures)}")


if __name__ == "__main__":
    main()
