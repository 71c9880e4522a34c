"""A user's own metrics: functions from the tables of some hands to a number for each."""

import inspect
import os
import re
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd

from simcards.analyses.event_tables import event_table
from simcards.analyses.stats.estimates import Floats
from simcards.analyses.stats.metric_lists import metrics_of
from simcards.sim.engine.game import Rules
from simcards.sim.rules.keys import values_in
from simcards.sim.running import event_batches
from simcards.sim.running.batch import Pieces, Rows
from simcards.sim.running.lineup import Lineup
from simcards.sim.storage.parts import TableLayout
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.sim.support.shell import NO_FILE
from simcards.sim.user_code import fingerprint
from simcards.sim.user_code.loading import run_file, summary_of

_TABLES = ("hands", "seats", "events")
_MOST_METRICS = 50
_OTHER_COLUMNS = ("win", "gain", "edge")  # the tables of some analyses have these beside the game's metrics


@dataclass(frozen=True)
class OwnMetric:
    """A metric of your own. Give it as `metrics=[...]`."""

    function: FunctionType
    tables: tuple[str, ...]  # that it takes, in its order
    given: str = ""  # the text that named it, if any

    def __call__(self, *tables: pd.DataFrame, **named: pd.DataFrame) -> Any:
        return self.function(*tables, **named)

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def meaning(self) -> str:
        return summary_of(self.function).removesuffix(".") or "a metric of your own"

    @property
    def source(self) -> str:
        return fingerprint.source_hash({"metric": self.function})

    @property
    def argument(self) -> str:
        """How to name it on the command line."""
        file = self.function.__code__.co_filename
        is_in_a_file = os.path.isfile(file) and self.name in self.function.__globals__
        return self.given or f"{Path(file).as_posix() if is_in_a_file else NO_FILE}:{self.name}"

    def _failure(self, lineup: Lineup, rows: Rows, what: str) -> SimcardsError:
        place = f"hands {rows.numbers[0]} to {rows.numbers[-1]} of {lineup.rules.name} with seed {lineup.seed}"
        return SimcardsError(f"The metric '{self.name}' failed in {place}: {what}")

    def _table(self, name: str, lineup: Lineup, rows: Rows) -> pd.DataFrame:
        if name == "events":
            logged = event_batches.log_hands(lineup, rows.numbers)
            if len(logged.rows.differing_from(rows)):
                raise self._failure(lineup, rows, "it takes events, but a player does not play the same way twice.")
            return event_table(lineup.rules, [logged])
        frame = TableLayout(lineup.rules, tuple(lineup.labels), "").table(name, rows).to_pandas()
        return frame.set_axis(rows.numbers) if name == "hands" else frame  # so that it aligns with groupby("hand")

    def _as_numbers(self, result: Any, lineup: Lineup, rows: Rows) -> Floats:
        numbers = rows.numbers
        if (
            isinstance(result, pd.Series)
            and len(result) == len(numbers)
            and result.index.sort_values().equals(pd.Index(numbers))
        ):
            result = result.sort_index()
        try:
            values = (
                result.to_numpy(float, na_value=np.nan) if isinstance(result, pd.Series) else np.asarray(result, float)
            )
        except (TypeError, ValueError):
            raise self._failure(lineup, rows, "it returned something other than numbers.") from None
        if values.shape != numbers.shape:
            got = f"{len(values):,} values" if values.ndim == 1 else f"the shape {values.shape}"
            mend = "If some hands have no rows, add .reindex(hands.hand, fill_value=0)."
            raise self._failure(lineup, rows, f"it returned a wrong length, {got} for {len(numbers):,} hands. {mend}")
        for place in np.flatnonzero(~np.isfinite(values)):
            value = "NaN" if np.isnan(values[place]) else "infinity"
            raise self._failure(lineup, rows, f"it returned {value} for hand {numbers[place]}. Give a number for each.")
        return np.asarray(values)

    def _values_of_piece(self, lineup: Lineup, rows: Rows) -> Floats:
        tables = [self._table(name, lineup, rows) for name in self.tables]
        try:
            result = self.function(*tables)
        except Exception as error:  # whatever the user's code raises
            file = self.function.__code__.co_filename
            line = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file][-1]
            raise self._failure(lineup, rows, f"{type(error).__name__} in {file}, line {line}: {error}") from error
        return self._as_numbers(result, lineup, rows)

    def values(self, lineup: Any, rows: Rows) -> Floats:
        if "events" not in self.tables:
            return self._values_of_piece(lineup, rows)
        numbers = range(rows.numbers[0], rows.numbers[-1] + 1)  # `rows` lack the capped ones
        pieces = Pieces.of(lineup, numbers, event_batches.hands_a_piece(lineup))
        ends = [np.searchsorted(rows.numbers, (piece.start, piece.stop)) for piece in pieces]
        parts = (rows.taken(slice(start, stop)) for start, stop in ends if start < stop)
        return np.concatenate([self._values_of_piece(lineup, part) for part in parts])


NamedMetric = str | os.PathLike[str] | OwnMetric
Metrics = NamedMetric | Sequence[NamedMetric] | None


def metric(function: Callable[..., Any]) -> OwnMetric:
    """Make a metric from a function that returns one number for each hand of a batch.

    Its arguments say which of the batch's tables it gets: `hands`, `seats` and `events`. See docs/events.md.
    """
    if not inspect.isfunction(function) or not function.__name__.isidentifier():
        raise SimcardsError(f"A metric is a plain function with a name, not {function!r}. Write it with def.")
    arguments = inspect.signature(function).parameters.values()
    names = [one.name for one in arguments if one.default is one.empty or one.name in _TABLES]
    are_plain = all(
        one.kind in (one.POSITIONAL_OR_KEYWORD, one.POSITIONAL_ONLY) for one in arguments if one.name in names
    )
    if not are_plain or not 1 <= len(names) <= len(_TABLES):
        raise SimcardsError(f"The metric {function.__name__} must take some of the tables {', '.join(_TABLES)}.")
    by_place = [name if name in _TABLES else usual for name, usual in zip(names, _TABLES, strict=False)]
    return OwnMetric(function, tuple(by_place))


def _in_file(text: str) -> list[OwnMetric]:
    """`my.py:name`, or `my.py` for all that it has."""
    named = re.fullmatch(r"(.+\.py)(?::(.*))?", text.strip())
    if not named or not os.path.isfile(named[1]):
        raise SimcardsError(f"There is no metric at '{text}'. Write it as path/to/file.py:name.")
    names = vars(run_file(Path(named[1])))
    found = {key: replace(one, given=f"{named[1]}:{key}") for key, one in names.items() if isinstance(one, OwnMetric)}
    if named[2] in found or (found and not named[2]):
        return [found[named[2]]] if named[2] else list(found.values())
    is_undecorated = not found or callable(names.get(named[2] or ""))
    mend = "Put @simcards.metric above it." if is_undecorated else suggest(named[2], found)
    raise SimcardsError(f"{named[1]} has no metric '{named[2] or ''}'. {mend}")


def find_metrics(metrics: Metrics, rules: Rules) -> tuple[OwnMetric, ...]:
    found: list[OwnMetric] = []
    for item in [] if metrics is None else values_in("metrics", metrics, _MOST_METRICS):
        if not isinstance(item, (str, os.PathLike, OwnMetric)):
            mend = "Put @simcards.metric above it." if callable(item) else "Give a metric, or 'my.py:name'."
            raise SimcardsError(f"{getattr(item, '__name__', item)!r} is not a metric. {mend}")
        found += [item] if isinstance(item, OwnMetric) else _in_file(os.fspath(item))
    taken = {*(built_in.name for built_in in metrics_of(rules)), rules.payoff.metric, *_OTHER_COLUMNS}
    for one in found:
        if one.name in taken:
            raise SimcardsError(f"There is already a metric called '{one.name}'. Rename your function.")
        taken.add(one.name)
    return tuple(found)
