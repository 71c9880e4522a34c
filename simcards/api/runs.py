"""Playing hands, and opening what was stored."""

import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from simcards.analyses.results import Results
from simcards.api.request import Options, Out, Request
from simcards.api.result import Result
from simcards.reports import COMMANDS, page_for
from simcards.reports.page import render
from simcards.sim.errors import SimcardsError
from simcards.sim.rulefiles.layers import Variant
from simcards.sim.storage.folder import Folder, locked, write_text
from simcards.sim.storage.hands import InMemory, OnDisk, play_into
from simcards.sim.storage.manifest import REPORT, Manifest
from simcards.sim.storage.parts import Layout
from simcards.strategies.catalogue import Strategies


def replay_line(manifest: Manifest, folder: Path | None) -> dict[str, str]:
    own = dict.fromkeys(seat["name"] for seat in manifest.strategies if "source" in seat)
    words = [word for name in own for word in ("--strategy", f"your_file.py:{name}")]
    return {"replay_line": shlex.join(["simcards", "replay", str(folder or "DIR"), *words])}


def simulate(
    variant: Variant,
    players: int | None = None,
    hands: int | float | str = 100_000,
    strategies: Strategies = None,
    rules: Mapping[str, Any] | None = None,
    seed: int = 0,
    workers: int | None = None,
    out: Out = None,
    *,
    scheduler: str | None = None,
    force: bool = False,
    progress: bool = False,
) -> Result:
    """Play hands of a variant. The result has the tables `hands` and `seats`.

    `strategies` is one for all seats or one for each, `random` by default. `rules` sets single keys.
    With `out` the hands are stored in that folder, and whatever it already holds of the same run is kept.
    """
    options = Options(players=players, rules=rules, hands=hands, seed=seed, workers=workers, out=out)
    request = Request("run", variant, options | Options(scheduler=scheduler, force=force, progress=progress))
    lineup, budget = request.lineup(strategies), request.budget(100_000)
    request.say_strategies(lineup.players)
    with request.opened(lineup, None, budget.hands) as runner:
        folder = request.folder
        totals = play_into(folder, runner, lineup, budget.hands) if folder else None
        stored = (
            OnDisk(Layout.of(folder.manifest), folder.path, budget.hands)
            if folder
            else InMemory.play(runner, lineup, budget.hands)
        )
    facts = request.facts(budget) | replay_line(Manifest.of(lineup), request.place)
    results = Results("run", lineup.rules, [player.label for player in lineup.players], lineup.seed, {}, facts)
    return Result(results, request.place, stored, totals=totals)


def _read_table(path: Path) -> pd.DataFrame:
    try:
        return pd.read_parquet(path)
    except (OSError, ValueError, pa.ArrowException):
        raise SimcardsError(f"{path} is missing or damaged. Repeat the command that made it.") from None


def load(folder: str | os.PathLike[str], columns: Sequence[str] | None = None, partial: bool = False) -> Result:
    """Open a stored run or analysis. Hands are read on first use, and only the `columns` that are named.

    An unfinished run is refused, unless `partial` asks for the hands that it has so far.
    """
    path = Path(folder).expanduser()
    manifest = Manifest.read(path)
    stored = OnDisk.open(path, manifest, partial) if manifest.hands else None
    analysis = manifest.analysis or {}
    command, tables, facts = "run", {}, manifest.origin | replay_line(manifest, path)
    if "facts" in analysis and analysis.get("command") in COMMANDS:
        command, facts = analysis["command"], analysis["facts"]
        tables = {
            name.removesuffix(".parquet"): _read_table(path / name)
            for name in manifest.files
            if name.endswith(".parquet")
        }
    elif not stored or (analysis and not partial):
        kept = f"its {stored.hands:,} hands are stored, but " if stored else ""
        raise SimcardsError(
            f"The {analysis.get('command', 'run')} in {path} is unfinished: {kept}it has no tables yet. "
            "Repeat the command."
        )
    results = Results(
        command,
        manifest.resolved_rules(),
        [seat["label"] for seat in manifest.strategies],
        manifest.seed,
        tables,
        facts,
    )
    return Result(results, path, stored, [columns] if isinstance(columns, str) else columns)


def draw_report(result: Result) -> Path:
    path = Path(result.folder or "")
    page = render(page_for(result._results))
    with locked(path):
        Folder(path, Manifest.read(path)).reserve([REPORT])
        write_text(path / REPORT, page)
    return path / REPORT


def report(folder: str | os.PathLike[str]) -> Path:
    """Draw a folder's report from what it stores, without playing a hand. Returns the page's path."""
    return draw_report(load(folder))
