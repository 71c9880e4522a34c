"""What every function that plays hands returns."""

import functools
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from simcards.analyses.answers import Answer, Setup
from simcards.analyses.overview import overview
from simcards.analyses.question import KeptHands
from simcards.commands import command_lines, storing
from simcards.commands.job import Job, check_out
from simcards.commands.kept_hands import Kept
from simcards.commands.registry import COMMANDS
from simcards.reports import charts, notebook
from simcards.reports.page import Page
from simcards.sim.running.runner import Runner
from simcards.sim.storage.files import user_path
from simcards.sim.storage.filling import copy_into
from simcards.sim.storage.folder import DATASETS
from simcards.sim.storage.hands import InMemory, no_single_hands
from simcards.sim.storage.space import require_disk
from simcards.sim.storage.summing import copy_sums_into
from simcards.sim.storage.sums import Sums
from simcards.sim.support.errors import SimcardsError, suggest

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PUBLIC_FACTS = ("verdict", "hands_played", "pairing_saving", "standings")


class Result:
    """A run or an analysis. Each table is a DataFrame, and an attribute of the same name.

    `hands` and `seats` are read when they are first used.
    """

    def __init__(
        self,
        setup: Setup,
        answer: Answer | None,
        folder: Path | None,
        kept: Kept | Sums | None,
        columns: Sequence[str] | None = None,
        extras: Mapping[str, object] | None = None,
        job: Job | None = None,
        as_stored: Mapping[str, pd.DataFrame] | None = None,
    ) -> None:
        self._as_stored = as_stored  # the tables in its folder; the answer may have upgraded ones
        self._job = job  # None for one that was loaded
        self._folder = folder
        self._home = folder.absolute() if folder else None
        self._setup = setup
        self._analysis = answer  # None for a plain run
        self._kept = kept
        self._columns = columns
        facts = answer.facts() if answer else {}
        self._attributes = {name: facts[name] for name in _PUBLIC_FACTS if name in facts} | dict(extras or {})
        if columns is not None:
            self._check_columns(columns)

    @property
    def folder(self) -> Path | None:
        """Where it is stored: as that was given, or in full once the working directory has changed."""
        return self._folder if self._folder and self._folder.absolute() == self._home else self._home

    def _kept_hands(self) -> Kept:
        if isinstance(self._kept, Sums):
            raise no_single_hands("This run")
        if self._kept is None:
            raise SimcardsError(
                f"{self._setup.command} keeps totals, not single hands. Use simulate or compare for those."
            )
        return self._kept

    def _check_columns(self, columns: Sequence[str]) -> None:
        layout = self._kept_hands().hands.layout
        known = [name for dataset in DATASETS for name in layout.columns(dataset)]
        for name in columns:
            if name not in known:
                raise SimcardsError(f"The run has no column '{name}'. {suggest(str(name), known)}")

    def _frame(self, dataset: str) -> pd.DataFrame:
        stored = self._kept_hands().hands
        if self._columns is None:
            return stored.frame(dataset, None)
        own = stored.layout.columns(dataset)
        return stored.frame(dataset, [name for name in dict.fromkeys(self._columns) if name in own])

    @functools.cached_property
    def hands(self) -> pd.DataFrame:
        """One row for each hand."""
        return self._frame("hands")

    @functools.cached_property
    def seats(self) -> pd.DataFrame:
        """One row for each hand and seat."""
        return self._frame("seats")

    @functools.cached_property
    def _answer(self) -> Answer:
        """A plain run's is worked out from its hands."""
        if self._analysis:
            return self._analysis
        setup, kept = self._setup, self._kept
        if isinstance(kept, Sums):
            return overview(setup.rules, setup.labels, KeptHands(kept.totals, kept.first_rows))
        return overview(setup.rules, setup.labels, self._kept_hands().summed_up(setup.rules, setup.seed))

    def _page(self) -> Page:
        return COMMANDS[self._setup.command].page(self._setup, self._answer)

    @functools.cached_property
    def _users_tables(self) -> dict[str, pd.DataFrame]:
        """Copies, so that a user's edits reach no finding, chart or folder."""
        tables = self._as_stored or self._answer.tables()
        return {name: table.copy() for name, table in tables.items()}

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The tables of estimates, by name."""
        return dict(self._users_tables)

    @property
    def findings(self) -> list[str]:
        """The answer in a few sentences, as the report opens with it."""
        return list(map(str, self._page().findings))

    @property
    def notes(self) -> list[str]:
        """What else one must know to read the figures rightly."""
        return list(map(str, self._page().notes))

    @property
    def charts(self) -> list[str]:
        """The names of the charts on its page, for `plot`."""
        return list(self._page().charts)

    def plot(self, name: str | None = None) -> "Figure":
        """One of `charts` as a matplotlib Figure; by default the first."""
        page = self._page()
        figures = page.charts | {one.name: one for one in page.off_the_page if one.name not in page.charts}
        name = next(iter(figures), "") if name is None else str(name)
        figure = figures.get(name) or next((one for key, one in figures.items() if key.startswith(f"{name}_")), None)
        if not figure or not figure.chart:
            raise SimcardsError(f"This result has no chart '{name}'. Choose from: {', '.join(figures)}.")
        return charts.to_figure(figure.chart, figure.title)

    def save(self, out: str | os.PathLike[str], force: bool = False) -> Path:
        """Store a result that was made without `out`, as if it had been given. Returns the folder."""
        if not self._job or self._home:
            stored = f"This result is already stored in {self.folder}. Copy that folder."
            raise SimcardsError(stored if self._home else "A copy or a pickle cannot be stored. Save the original.")
        check_out(out)
        path, answer = user_path(out), self._analysis
        setup = replace(self._setup, commands=command_lines.runnable(self._job.commands(path)))
        page = COMMANDS[setup.command].page(setup, answer) if answer else None
        hands = self._kept.hands if isinstance(self._kept, Kept) else None
        assert hands is None or isinstance(hands, InMemory)
        if hands:
            require_disk(path, self._job.lineup, hands.hands)
        with Runner() as runner, storing.claimed_for(self._job, path, force, runner) as folder:
            if hands:
                copy_into(folder, hands)
            if isinstance(self._kept, Sums):
                copy_sums_into(folder, self._kept)
            if answer and page:
                storing.store(folder, path, self._job, setup, answer, page)
        self._setup, self._folder, self._home = setup, path, path.absolute()
        return path

    def _repr_html_(self) -> str:
        return notebook.result_html(self._page())

    def __getstate__(self) -> dict[str, object]:
        """A pickle holds no code, so like a loaded result it cannot play again."""
        return vars(self) | {"_job": None}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in self._attributes:
            return self._attributes[name]
        tables = self.tables
        if name not in tables:
            raise AttributeError(f"This result has no '{name}'. {suggest(name, [*self._attributes, *tables])}")
        return tables[name]

    def _table_names(self) -> list[str]:
        """Those that need no pass over its hands."""
        if isinstance(self._kept, Sums):
            return list(self._answer.tables())
        return list(self._as_stored or self._analysis.tables()) if self._analysis else []

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._table_names(), *self._attributes})

    def __repr__(self) -> str:
        setup = self._setup
        datasets = DATASETS if isinstance(self._kept, Kept) else ()
        tables = ", ".join([*datasets, *self._table_names()])
        return f"<simcards {setup.command} of {setup.rules.name}, {setup.players} players: {tables}>"
