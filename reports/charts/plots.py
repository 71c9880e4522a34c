"""Charts with two axes of numbers: histograms, curves and scatter plots."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from simcards.reports.charts.canvas import (
    BLUE,
    GREY,
    MARKERS,
    ORANGE,
    PALETTE,
    Draw,
    legend,
    series_style,
    set_height,
    whiskers,
    wrapped,
)
from simcards.reports.text.number_format import Unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SHARE_SHOWN = 0.998  # of a histogram, from its low end
_MOST_BINS = 70
_MOST_BARS = 120
_MOST_MARKERS = 15  # a longer curve gets a band in place of whiskers
_MOST_TICKS = 8
_LONGEST_TICK = 9999  # longer numbers would run into each other at the crowded end of a log scale


def _bin_edges(values: pd.Series, counts: pd.Series) -> tuple[Any, int]:
    """And their width. The values rise."""
    start = int(values.iloc[0])
    end = int(values.iloc[int(np.searchsorted(counts.cumsum(), _SHARE_SHOWN * counts.sum()))])
    width = math.ceil((end - start + 1) / _MOST_BINS)
    return np.arange(start, end + width + 1, width) - 0.5, width


def _label_histogram(axes: Axes, edges: Any, width: int, x_label: str, what: str) -> None:
    if edges[-1] - edges[0] < 5:
        axes.set_xlim(edges[0] - 2.5, edges[-1] + 2.5)
    axes.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10], integer=True)
    bins = f", in bins of {width}" if width > 1 else ""
    axes.set(xlabel=x_label, ylabel=f"{what} (%{bins})")
    axes.grid(axis="y")


def histograms(rows: pd.DataFrame, series: str, value: str, count: str, x_label: str, what: str) -> Draw:
    """One for each value of the column `series`, laid over each other."""

    def draw(axes: Axes) -> None:
        set_height(axes, 3.4)
        together = rows.groupby(value, as_index=False)[count].sum()
        edges, width = _bin_edges(together[value], together[count])
        for index, (name, some) in enumerate(rows.groupby(series, sort=False)):
            shares = np.histogram(some[value], edges, weights=100 * some[count] / some[count].sum())[0]
            style = series_style(index, name)
            axes.stairs(shares, edges, fill=True, color=style["color"], alpha=0.2)
            axes.stairs(shares, edges, color=style["color"], linewidth=1.5, label=style["label"])
        _label_histogram(axes, edges, width, x_label, what)
        legend(axes)

    return draw


def histogram(values: pd.Series, counts: pd.Series, x_label: str, what: str, marks: dict[str, float]) -> Draw:
    def draw(axes: Axes) -> None:
        set_height(axes, 3.1)
        edges, width = _bin_edges(values, counts)
        shares = np.histogram(values, edges, weights=100 * counts / counts.sum())[0]
        axes.stairs(shares, edges, fill=True, color=BLUE, alpha=0.85)
        for (name, value), style in zip(marks.items(), ("-", "--"), strict=False):
            axes.axvline(value, color=ORANGE, linestyle=style, linewidth=1.5, label=name)
        _label_histogram(axes, edges, width, x_label, what)
        if marks:
            legend(axes)

    return draw


def bars(values: pd.Series, counts: pd.Series, x_label: str, what: str) -> Draw:
    """A histogram of values that may have fractions, and so get a bar each unless they are many. They rise."""

    def draw(axes: Axes) -> None:
        set_height(axes, 3.1)
        shares = 100 * counts / counts.sum()
        if len(values) > _MOST_BARS:
            axes.hist(values, _MOST_BINS, weights=shares, color=BLUE, alpha=0.85)
        else:
            span = values.iloc[-1] - values.iloc[0]
            closest = np.diff(values).min(initial=span or 1.0)
            axes.bar(values, shares, 0.8 * max(closest, span / _MOST_BARS), color=BLUE, alpha=0.85)
        axes.locator_params(axis="x", nbins=8, steps=[1, 2, 5, 10])
        axes.set(xlabel=x_label, ylabel=f"{what} (%)")
        axes.grid(axis="y")

    return draw


class _Scale:
    """Where the values of a column lie along the x axis.

    Numbers keep their distances, unless they span so much that most would be crowded together.
    """

    def __init__(self, column: pd.Series, log: bool) -> None:
        self.log = log
        self.numeric = pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)
        self.whole = pd.api.types.is_integer_dtype(column)
        distinct = list(dict.fromkeys(column))
        self.values = sorted(distinct) if self.numeric else distinct
        self.evenly_spaced = not self.numeric or self._is_crowded()
        self.places = {value: index if self.evenly_spaced else value for index, value in enumerate(self.values)}

    def _is_crowded(self) -> bool:
        values = self.values
        if self.log or not 4 < len(values) <= 12:
            return False
        lower_half = values[len(values) // 2] - values[0]
        return bool(lower_half < 0.1 * (values[-1] - values[0]))

    def set_ticks(self, axes: Axes) -> None:
        from matplotlib.ticker import EngFormatter

        values = self.values
        if self.log:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
            axes.minorticks_off()
            round_numbers = [step * 10**power for power in range(14) for step in (1, 3)]
            axes.set_xticks([number for number in round_numbers if values[0] <= number <= values[-1]] or values[:1])
        elif self.whole:
            axes.locator_params(axis="x", integer=True)
        are_few = len(values) <= _MOST_TICKS and (values[-1] <= _LONGEST_TICK if self.log else self.whole)
        if self.evenly_spaced or are_few:
            width = max(6, 40 // len(values))
            labels = [wrapped(f"{value:,}" if self.numeric else value, width) for value in values]
            axes.set_xticks(list(self.places.values()), labels)
            axes.margins(x=0.06 if self.numeric else 0.25)


def _draw_curve(axes: Axes, rows: pd.DataFrame, scale: _Scale, unit: Unit, style: dict[str, Any]) -> None:
    values = rows.estimate * unit.factor
    if len(scale.values) > _MOST_MARKERS:
        low, high = rows.low * unit.factor, rows.high * unit.factor
        axes.plot(rows.place, values, color=style["color"], label=style["label"])
        axes.fill_between(rows.place, low, high, color=style["color"], alpha=0.2, linewidth=0)
    else:
        axes.errorbar(rows.place, values, yerr=whiskers(rows, unit), linestyle="-" if scale.numeric else "", **style)


def curves(
    rows: pd.DataFrame,
    x: str,
    x_label: str,
    unit: Unit,
    series: str | None = None,
    line: float | None = None,
    log: bool = False,
    series_label: str = "",
) -> Draw:
    """Estimates along the column `x`, with a curve for each value of the column `series`."""

    def draw(axes: Axes) -> None:
        scale = _Scale(rows[x], log)
        groups = list(rows.groupby(series, sort=False)) if series else [("", rows)]
        for index, (name, some) in enumerate(groups):
            placed = some.assign(place=some[x].map(scale.places).astype(float)).sort_values("place")
            _draw_curve(axes, placed, scale, unit, series_style(index, name))
        scale.set_ticks(axes)
        if line is not None:
            axes.axhline(line * unit.factor, color=GREY, linewidth=1, linestyle="--")
        elif unit.signed:
            axes.axhline(0, color=GREY, linewidth=1)
        axes.set(xlabel=wrapped(x_label, 44), ylabel=wrapped(unit.axis, 26))
        axes.grid(axis="y")
        if series:
            set_height(axes, 3.5)
            legend(axes, series_label, columns=4)

    return draw


def trade_off(
    cloud: pd.DataFrame, finalists: pd.DataFrame, units: tuple[Unit, Unit], limits: Sequence[tuple[int, float]]
) -> Draw:
    """Frames have the columns `x` and `y`; finalists also `name` and the ends of their intervals.

    Each limit is an axis, 0 for x, and a value on it.
    """
    across, up = units

    def draw(axes: Axes) -> None:
        set_height(axes, 4.0)
        for meets, colour, label in ((False, "#b6bcc6", "tried"), (True, PALETTE[5], "met the wishes")):
            some = cloud[cloud.meets == meets]
            axes.scatter(some.x * across.factor, some.y * up.factor, s=12, color=colour, label=label)
        for index, row in enumerate(finalists.itertuples()):
            axes.errorbar(
                row.x * across.factor,
                row.y * up.factor,
                xerr=np.nan_to_num([[row.x - row.x_low], [row.x_high - row.x]]) * across.factor,
                yerr=np.nan_to_num([[row.y - row.y_low], [row.y_high - row.y]]) * up.factor,
                fmt=MARKERS[index % len(MARKERS)],
                color="black" if row.name == "start" else PALETTE[index % 5],
                label=row.name,
            )
        for axis, limit in limits:
            draw_line = axes.axhline if axis else axes.axvline
            draw_line(limit * units[axis].factor, color=GREY, linestyle="--", linewidth=1)
        axes.set(xlabel=wrapped(across.axis, 44), ylabel=wrapped(up.axis, 30))
        legend(axes)

    return draw
