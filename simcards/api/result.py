"""What every function that plays hands returns."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from simcards.analyses.overview import overview, typical_hand
from simcards.analyses.results import Results
from simcards.analyses.tables import Findings
from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.storage.folder import DATASETS
from simcards.sim.storage.hands import InMemory, OnDisk, totals_of
from simcards.sim.totals import Totals

_PUBLIC_FACTS = ("verdict", "hands_played", "pairing_saving", "standings")


class Result:
    """A run or an analysis. Each table is a DataFrame, and an attribute of the same name.

    `hands` and `seats` are read when they are first used.
    """

    def __init__(
        self,
        results: Results,
        folder: Path | None,
        stored: InMemory | OnDisk | None = None,
        columns: Sequence[str] | None = None,
        totals: Totals | None = None,
        **extras: Any,
    ) -> None:
        self.folder = folder
        self._given, self._stored, self._columns, self._totals, self._extras = results, stored, columns, totals, extras
        if columns is not None:
            known = [name for dataset in DATASETS for name in self._hands().layout.columns(dataset)]
            for name in columns:
                if name not in known:
                    raise SimcardsError(f"The run has no column '{name}'. {suggest(str(name), known)}")

    def _hands(self) -> InMemory | OnDisk:
        if self._stored is None:
            raise SimcardsError(
                f"{self._given.command} keeps totals, not single hands. Use simulate or compare for those."
            )
        return self._stored

    def _frame(self, dataset: str) -> pd.DataFrame:
        stored = self._hands()
        own = stored.layout.columns(dataset)
        return stored.frame(
            dataset, None if self._columns is None else [name for name in dict.fromkeys(self._columns) if name in own]
        )

    @functools.cached_property
    def hands(self) -> pd.DataFrame:
        """One row for each hand."""
        return self._frame("hands")

    @functools.cached_property
    def seats(self) -> pd.DataFrame:
        """One row for each hand and seat."""
        return self._frame("seats")

    @functools.cached_property
    def _results(self) -> Results:
        """A plain run's tables are worked out from its hands."""
        given = self._given
        if given.command != "run":
            return given
        totals = self._totals or totals_of(self._hands())
        found = overview(given.rules, given.labels, totals)
        found |= Findings(facts=given.facts | {"typical_hand": typical_hand(next(self._hands().rows()), totals)})
        return Results("run", given.rules, given.labels, given.seed, found.tables(), found.facts)

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The tables of estimates, by name."""
        return dict(self._results.tables)

    @property
    def findings(self) -> list[str]:
        """The findings in words, as the report opens with them."""
        from simcards.reports import page_for

        return page_for(self._results).findings

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        known = self._extras | {key: value for key, value in self._given.facts.items() if key in _PUBLIC_FACTS}
        known = known if name in known else known | self._results.tables
        if name not in known:
            raise AttributeError(f"This result has no '{name}'. {suggest(name, known)}")
        return known[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._given.tables, *self._extras})

    def __repr__(self) -> str:
        given = self._given
        tables = [*(DATASETS if self._stored else ()), *given.tables]
        return f"<simcards {given.command} of {given.rules.name}, {given.rules.players} players: {', '.join(tables)}>"
