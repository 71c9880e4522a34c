"""How the scores at the end of an evening spread. They may be fractions, and below 0."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from simcards.reports.charts.canvas import GREY, Draw, legend, series_style, set_height, wrapped
from simcards.sim.engine.columns import WHOLE_POINT

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 50
_LEFT_OUT = 0.001  # of a strategy's evenings, at each end


def _shown_scores(rows: pd.DataFrame) -> pd.Series:
    by_strategy = rows.groupby("strategy").evenings
    up_to, total = by_strategy.cumsum(), by_strategy.transform("sum")
    is_shown = (up_to > _LEFT_OUT * total) & (up_to - rows.evenings < (1 - _LEFT_OUT) * total)
    return rows.score[rows.score.between(rows.score[is_shown].min(), rows.score[is_shown].max())]


def bar_edges(rows: pd.DataFrame, bankroll: float | None) -> Any:
    """Each bar holds equally many of the scores that can be, and none holds both ruined evenings and others."""
    scores = _shown_scores(rows)
    parts = np.round(scores.to_numpy() * WHOLE_POINT).astype(np.int64)
    lowest = int(parts.min())
    step = int(np.gcd.reduce(parts - lowest)) or WHOLE_POINT
    places = (parts - lowest) // step
    width = math.ceil((places.max() + 1) / _MOST_BARS)
    ruined = places[scores <= -bankroll] if bankroll else []
    start = -(-(max(ruined) + 1) % width) if len(ruined) else 0
    return (lowest + (np.arange(start, places.max() + width + 1, width) - 0.5) * step) / WHOLE_POINT


def winnings(rows: pd.DataFrame, x_label: str, bankroll: float | None) -> Draw:
    """`rows` count the `evenings` of each `strategy` by their `score`, from the lowest."""

    def draw(axes: Axes) -> None:
        set_height(axes, 3.4)
        edges, is_alone = bar_edges(rows, bankroll), rows.strategy.nunique() == 1
        for index, (name, some) in enumerate(rows.groupby("strategy", sort=False)):
            shares = np.histogram(some.score, edges, weights=100 * some.evenings / some.evenings.sum())[0]
            style = series_style(index, name)
            axes.stairs(shares, edges, fill=True, color=style["color"], alpha=0.85 if is_alone else 0.2)
            if not is_alone:
                axes.stairs(shares, edges, color=style["color"], linewidth=1.5, label=style["label"])
        if bankroll and (_shown_scores(rows) <= -bankroll).any():
            last_ruined = rows.score[rows.score <= -bankroll].max()
            axes.axvline(
                edges[edges > last_ruined][0], color="black", linestyle="--", linewidth=1, label="left of this: ruined"
            )
        if edges[0] < 0 and (rows.score < 0).any():
            axes.axvline(0, color=GREY, linewidth=1)
        width = edges[1] - edges[0]
        if len(edges) < 6:
            axes.set_xlim(edges[0] - 2 * width, edges[-1] + 2 * width)
        axes.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10], integer=width >= 1)
        bars = "" if math.isclose(width, 1) else f", in bins of {width:.3g}"
        axes.set(xlabel=wrapped(x_label, 44), ylabel=f"Evenings (%{bars})")
        axes.grid(axis="y")
        if axes.get_legend_handles_labels()[1]:
            legend(axes)

    return draw
