"""The options that all commands share, and the way from them to a stored result."""

import contextlib
import os
import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from simcards.analyses.lab import Budget, Lab
from simcards.analyses.results import Results
from simcards.analyses.tables import Findings
from simcards.api import checks
from simcards.api.result import Result
from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.keys import shown
from simcards.sim.lineup import MAX_SEED, Lineup, Player, digest
from simcards.sim.rulefiles.layers import Variant, resolve
from simcards.sim.rulefiles.reading import flatten
from simcards.sim.rules import Rules
from simcards.sim.running import Runner
from simcards.sim.storage.folder import Folder, claim, write_text, write_whole
from simcards.sim.storage.hands import InMemory, OnDisk, require_disk
from simcards.sim.storage.manifest import REPORT, Manifest
from simcards.strategies.catalogue import Strategies, seat_all

Out = str | os.PathLike[str] | None


class NamedAfterRun(os.PathLike[str]):
    """As `out`: a folder under results/ that is named after the run."""

    def __fspath__(self) -> str:
        return "results"


class Options(TypedDict, total=False):
    players: int | None
    rules: Mapping[str, Any] | None
    hands: int | float | str | None
    precision: float | None
    seed: int
    workers: int | None
    scheduler: str | None
    out: Out
    force: bool
    progress: bool


class Request:
    """One call of a command, with its common options checked."""

    def __init__(
        self, command: str, variants: Variant | Sequence[Variant], options: Options, several: bool = False
    ) -> None:
        for name in options.keys() - Options.__annotations__.keys():
            raise SimcardsError(f"{command} has no option '{name}'. {suggest(name, Options.__annotations__)}")
        self.command, self.options = command, options
        self.specs: list[Any] = (
            list(variants) if several and isinstance(variants, (list, tuple)) and variants else [variants]
        )
        self.rules = resolve(self.specs[0], options.get("players"), options.get("rules"))
        self.others = [resolve(spec, self.rules.players, options.get("rules"), quiet=True) for spec in self.specs[1:]]
        for other in self.others:
            if other.game != self.rules.game:
                raise SimcardsError(
                    f"{self.rules.name} and {other.name} are different games. Give variants of one game."
                )
        self.settings = dict(flatten(options.get("rules") or {}))
        self.seed = checks.whole("seed", options.get("seed", 0), 0, MAX_SEED)
        self.workers = None if options.get("workers") is None else checks.whole("workers", options["workers"], 1, 4096)
        self.hands = None if options.get("hands") is None else checks.hand_count(options["hands"])
        self.precision = (
            None if options.get("precision") is None else checks.small_share("precision", options["precision"])
        )
        if self.hands and self.precision:
            raise SimcardsError("--hands and --precision both say how long to play. Give one of them.")
        out = options.get("out")
        if out is not None and (
            not isinstance(out, (str, os.PathLike)) or not os.fspath(out) or "\0" in os.fspath(out)
        ):
            raise SimcardsError(f"out cannot be {out!r}. It takes the path of a folder.")
        self.arguments: list[str] = []  # the command's own, for the line that reproduces it
        self.folder: Folder | None = None

    @property
    def place(self) -> Path | None:
        return self.folder.path if self.folder else None

    def resolve(self, players: int, settings: Mapping[str, Any]) -> Rules:
        return resolve(self.specs[0], players, {**self.settings, **settings}, quiet=True)

    def lineup(self, strategies: Strategies = None) -> Lineup:
        return Lineup(self.rules, seat_all(strategies, self.rules), self.seed)

    def budget(self, default: float) -> Budget:
        return Budget(self.hands or max(2, round(default)), self.precision)

    def say(self, flag: str, *values: object) -> None:
        for value in values:
            self.arguments += [flag, str(value)] if flag else [str(value)]

    def say_strategies(self, players: Sequence[Player]) -> None:
        names = [player.argument for player in players]
        if set(names) != {"random"}:
            self.say("--strategy", ",".join(names if len(set(names)) > 1 else names[:1]))

    def set_words(self) -> list[str]:
        return [
            f"{key}={value if isinstance(value, str) and value else shown(value)}"
            for key, value in self.settings.items()
        ]

    def table_words(self, variants: int | None = None) -> list[str]:
        words = [word for spec in self.specs[:variants] for word in ("--variant", os.fspath(spec))]
        words += [word for setting in self.set_words() for word in ("--set", setting)]
        return [*words, "--players", str(self.rules.players)]

    def facts(self, budget: Budget) -> dict[str, Any]:
        amount = ["--precision", str(budget.precision)] if budget.precision else ["--hands", str(budget.hands)]
        words = ["simcards", self.command, *self.table_words(), *self.arguments, *amount, "--seed", str(self.seed)]
        return {"command_line": shlex.join(words), "settings": self.set_words()}

    def path(self, *identity: Any) -> Path | None:
        out = self.options.get("out")
        if isinstance(out, NamedAfterRun):
            name = re.sub(r"[^\w+-]+", "-", self.rules.name, flags=re.ASCII).strip("-")[:60] or "variant"
            return Path(out, f"{self.command}-{name}-{self.rules.players}p-{digest(identity)[:8]}")
        return None if out is None else Path(out).expanduser()

    @contextlib.contextmanager
    def opened(self, lineup: Lineup, identity: Any, hands: int = 0) -> Iterator[Runner]:
        """Workers, and `self.folder` if there is to be one. `hands` is how many hands will be stored in it."""
        wanted, path = Manifest.of(lineup), self.path(lineup.identity, identity)
        wanted.hands, wanted.hands_complete = hands, not hands
        wanted.origin = self.facts(Budget(hands, self.precision)) if hands else {}
        if self.command != "run":
            wanted.analysis = {"command": self.command, "identity": digest([self.command, identity])}
        if path and hands:
            require_disk(path, lineup, hands)
        with contextlib.ExitStack() as stack:
            runner = stack.enter_context(
                Runner(self.workers, self.options.get("scheduler"), self.options.get("progress", False))
            )
            if path:
                self.folder = stack.enter_context(claim(path, wanted, self.options.get("force", False)))
            yield runner

    def conclude(
        self, lineup: Lineup, budget: Budget, found: Findings, stored: InMemory | OnDisk | None = None, **extras: Any
    ) -> Result:
        labels, facts = [player.label for player in lineup.players], self.facts(budget) | found.facts
        results = Results(self.command, self.rules, labels, self.seed, found.tables(), facts)
        if self.folder:
            _store(self.folder, results, found.files)
        return Result(results, self.place, stored, **extras)

    def analyse(self, lineup: Lineup, identity: Any, budget: Budget, work: Callable[[Lab], Findings]) -> Result:
        """`identity` is whatever decides the analysis besides the lineup and the number of hands."""
        with self.opened(lineup, identity) as runner:
            return self.conclude(lineup, budget, work(Lab(runner)))


def _store(folder: Folder, results: Results, files: Mapping[str, str]) -> None:
    from simcards.reports import page_for
    from simcards.reports.page import render

    manifest, names = folder.manifest, [*(f"{name}.parquet" for name in results.tables), *files, REPORT]
    # Without its facts an analysis counts as unfinished, so old and new tables are never read as one.
    analysis = manifest.analysis = {key: value for key, value in (manifest.analysis or {}).items() if key != "facts"}
    folder.reserve(names)
    for name, table in results.tables.items():
        write_whole(folder.path / f"{name}.parquet", lambda path, table=table: table.to_parquet(path, index=False))  # type: ignore[misc]
    for name, text in files.items():
        write_text(folder.path / name, text)
    folder.drop(set(manifest.files) - set(names))
    analysis["facts"] = results.facts
    folder.save()
    write_text(folder.path / REPORT, render(page_for(results)))
