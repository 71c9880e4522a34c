"""Heat maps."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from simcards.reports.charts.canvas import LINE_HEIGHT, Draw, most_lines, set_height, wrapped
from simcards.reports.text.number_format import Unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.collections import QuadMesh

_TEXT_SIZE = 10.5  # a phone shows a chart at about its own size, so nothing may be smaller
_LETTERS_ACROSS = 46  # that fit into a chart at that size
_MOST_NUMBERED_COLUMNS = 12
_MOST_COLUMN_LABELS, _MOST_ROW_LABELS = 16, 30
_BRIGHTNESS = (0.3, 0.6, 0.1)  # of red, green and blue


def _row_height(names: list[str]) -> float:
    if most_lines(names) > 1:
        return LINE_HEIGHT * most_lines(names) + 0.03
    return 0.3 if len(names) <= 16 else 0.2


def _label_axes(axes: Axes, grid: pd.DataFrame) -> None:
    rows, columns = grid.shape
    row_names = [wrapped(name, 22) for name in grid.index]
    column_names = [wrapped(name, 20) for name in grid.columns]
    longest = max(len(str(name)) for name in grid.columns)
    slanted = longest * min(columns, _MOST_NUMBERED_COLUMNS) > 32
    set_height(
        axes, 1.35 + 0.5 * slanted * most_lines(column_names) + min(rows, _MOST_ROW_LABELS) * _row_height(row_names)
    )
    across = math.ceil(columns / _MOST_COLUMN_LABELS)
    down = math.ceil(rows / _MOST_ROW_LABELS)
    tilt: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    axes.set_xticks(np.arange(0, columns, across) + 0.5, column_names[::across], size=_TEXT_SIZE, **tilt)
    axes.set_yticks(np.arange(0, rows, down) + 0.5, row_names[::down], size=_TEXT_SIZE)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _colour_cells(axes: Axes, values: NDArray[np.float64], centre: float | None) -> QuadMesh:
    gap = 0.5 if values.shape[1] < 30 else 0.0
    if centre is None:
        return axes.pcolormesh(values, cmap="cividis", edgecolor="white", linewidth=gap)
    reach = float(np.nanmax(np.abs(values - centre), initial=1e-9))
    low, high = centre - reach, centre + reach
    return axes.pcolormesh(values, cmap="RdBu", edgecolor="white", linewidth=gap, vmin=low, vmax=high)


def _digits(values: NDArray[np.float64], grid: pd.DataFrame) -> int | None:
    """As many decimals as a cell has room for. None if not even whole numbers fit."""
    largest = float(np.nanmax(np.abs(values), initial=0))
    names = min(22, max(len(str(name)) for name in grid.index))
    room = (_LETTERS_ACROSS - 0.8 * names) / values.shape[1]
    sign = int(np.nanmin(values, initial=0) < 0)
    most = 0 if largest >= 100 else 1 if largest >= 1 else 2
    return next((digits for digits in range(most, -1, -1) if sign + len(f"{largest:.{digits}f}") <= room), None)


def _number_cells(
    axes: Axes, mesh: QuadMesh, values: NDArray[np.float64], unit: Unit, digits: int, shown: NDArray[np.bool_]
) -> None:
    for (row, column), value in np.ndenumerate(values):
        if shown[row, column] and not np.isnan(value):
            red_green_blue = np.array(mesh.to_rgba(np.array(value)))[:3]
            ink = "white" if np.dot(red_green_blue, _BRIGHTNESS) < 0.5 else "black"
            text = unit.number(value / unit.factor, digits)
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=ink, size=_TEXT_SIZE)


def _colour_bar(axes: Axes, mesh: QuadMesh, unit: Unit) -> None:
    bar = axes.figure.colorbar(mesh, location="top", aspect=30, label=wrapped(unit.axis, 34))
    bar.ax.locator_params(nbins=4)
    if bar.solids:
        bar.solids.set_rasterized(False)
        bar.solids.set_edgecolor("face")


def heat_map(
    grid: pd.DataFrame,
    x_label: str,
    y_label: str,
    unit: Unit,
    centre: float | None = None,
    shown: NDArray[np.bool_] | None = None,
) -> Draw:
    """Around a `centre` the colours diverge. Cells outside `shown` are pale, and have no number."""

    def draw(axes: Axes) -> None:
        values = grid.to_numpy(float) * unit.factor
        mesh = _colour_cells(axes, values, None if centre is None else centre * unit.factor)
        if shown is not None:
            mesh.set(alpha=np.where(shown, 1.0, 0.3))
        if (digits := _digits(values, grid)) is not None:
            _number_cells(axes, mesh, values, unit, digits, np.full(values.shape, True) if shown is None else shown)
        _label_axes(axes, grid)
        axes.set(xlabel=wrapped(x_label, 36), ylabel=wrapped(y_label, 36))
        _colour_bar(axes, mesh, unit)

    return draw
