"""Charts with a labelled row for each estimate."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from simcards.reports.charts.canvas import (
    BLUE,
    GREY,
    LINE_HEIGHT,
    ORANGE,
    Draw,
    legend,
    most_lines,
    series_style,
    set_height,
    whiskers,
    wrapped,
)
from simcards.reports.text.number_format import Interval, Unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _label_rows(axes: Axes, labels: Sequence[object], unit: Unit, series: int = 1) -> None:
    texts = [wrapped(label) for label in labels]
    row_height = max(0.27, LINE_HEIGHT * most_lines(texts) + 0.1, 0.17 * series)
    legend_height = 0.3 if series > 1 else 0.0
    set_height(axes, 0.85 + legend_height + len(texts) * row_height)
    axes.set_yticks(range(len(texts)), texts)
    axes.set_ylim(len(texts) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    axes.grid(axis="both")
    has_long_labels = any(len(str(label)) > 12 for label in labels)
    axes.set_xlabel(wrapped(unit.axis, 30 if has_long_labels else 42))


def _say_not_exercised(axes: Axes, place: int) -> None:
    axes.text(
        0.5,
        place,
        "not exercised",
        transform=axes.get_yaxis_transform(),
        color=GREY,
        style="italic",
        ha="center",
        va="center",
        bbox={"facecolor": "white", "edgecolor": "none", "pad": 1},
    )


def dots(
    rows: pd.DataFrame, labels: Sequence[object], unit: Unit, line: float | None = None, stress: int | None = None
) -> Draw:
    """One estimate to a row. A difference that is no finding is hollow; `stress` picks out a row."""

    def draw(axes: Axes) -> None:
        _label_rows(axes, labels, unit)
        if unit.signed:
            axes.axvline(0, color=GREY, linewidth=1)
        elif line is not None:
            axes.axvline(line * unit.factor, color=GREY, linewidth=1, linestyle="--")
        places_by_style = defaultdict(list)  # each call of `errorbar` is slow
        for place, row in enumerate(rows.itertuples()):
            if not getattr(row, "exercised", True):
                _say_not_exercised(axes, place)
                continue
            colour = ORANGE if place == stress else BLUE
            is_hollow = unit.signed and not getattr(row, "finding", True)
            places_by_style[colour, "white" if is_hollow else colour].append(place)
        values, reaches = rows.estimate.to_numpy() * unit.factor, whiskers(rows, unit)
        for (colour, fill), places in places_by_style.items():
            value, reach = values[places], reaches[:, places]
            axes.errorbar(value, places, xerr=reach, fmt="o", color=colour, markerfacecolor=fill, capsize=3)
        axes.margins(x=0.08)

    return draw


def dots_by_series(rows: pd.DataFrame, label: str, series: str, unit: Unit, line: float | None = None) -> Draw:
    def draw(axes: Axes) -> None:
        labels = list(dict.fromkeys(rows[label]))
        groups = list(rows.groupby(series, sort=False))
        _label_rows(axes, labels, unit, len(groups))
        if unit.signed:
            axes.axvline(0, color=GREY, linewidth=1)
        elif line is not None:
            axes.axvline(line * unit.factor, color=GREY, linewidth=1, linestyle="--")
        for index, (name, some) in enumerate(groups):
            offset = 0.6 * ((index + 0.5) / len(groups) - 0.5)
            places = [labels.index(text) + offset for text in some[label]]
            style = series_style(index, name)
            values = some.estimate.to_numpy() * unit.factor
            axes.errorbar(values, places, xerr=whiskers(some, unit), linestyle="", **style)
            if unit.signed and "finding" in some:
                is_hollow = ~some.finding.to_numpy(bool)
                hollow = {"color": style["color"], "marker": style["marker"], "markersize": style["markersize"]}
                at = values[is_hollow], np.array(places)[is_hollow]
                axes.plot(*at, linestyle="", markerfacecolor="white", zorder=3, **hollow)
        legend(axes)

    return draw


def waterfall(start: tuple[str, Interval], steps: pd.DataFrame, end: tuple[str, Interval], unit: Unit) -> Draw:
    """From one named level to another, a rule at a time. Each whisker is the interval of its own step."""
    start_name, start_level = start
    end_name, end_level = end

    def draw(axes: Axes) -> None:
        _label_rows(axes, [start_name, *steps.rule, end_name], unit)
        sizes = steps.estimate.to_numpy() * unit.factor
        levels = start_level.estimate * unit.factor + np.append(0, np.cumsum(sizes))
        places = np.arange(1, len(steps) + 1)
        colours = [BLUE if size > 0 else ORANGE for size in sizes]
        axes.barh(places, sizes, left=levels[:-1], height=0.6, color=colours)
        reaches = whiskers(steps, unit)
        axes.errorbar(levels[1:], places, xerr=reaches, fmt="none", ecolor="black", elinewidth=1, capsize=2)
        axes.vlines(levels, np.arange(len(levels)), np.arange(len(levels)) + 1, color=GREY, linewidth=0.7)
        ends = pd.DataFrame([start_level, end_level])
        end_places = [0, len(steps) + 1]
        values = ends.estimate * unit.factor
        axes.errorbar(values, end_places, xerr=whiskers(ends, unit), fmt="D", color="black", capsize=2)
        axes.use_sticky_edges = False
        axes.margins(x=0.08)

    return draw
