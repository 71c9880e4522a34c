"""Charts as SVG. Each is about as wide as a phone, so that its text stays legible there."""

from __future__ import annotations

import io
import re
import textwrap
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from simcards.reports.figures import Unit
from simcards.sim.words import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
BLUE, ORANGE, GREY = PALETTE[0], PALETTE[1], "#6b7280"
MARKERS = "osD^vPX"
WIDTH = 4.8
_STYLE = {
    "font.size": 10.5,
    "svg.fonttype": "none",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e5e7eb",
    "legend.frameon": False,
    "legend.fontsize": 9.5,
}

Draw = Callable[["Axes"], None]


def to_svg(draw: Draw, name: str) -> str:
    """`name` is the id of the chart's caption, and keeps the ids of several charts on one page apart."""
    # Only here, so that a summary in the terminal does not wait for it.
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(["default", {**_STYLE, "svg.hashsalt": name}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, with its own fonts
        figure = Figure(figsize=(WIDTH, 3.2), layout="constrained")
        draw(figure.add_subplot())
        out = io.StringIO()
        figure.savefig(out, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = out.getvalue()
    svg = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
    svg = re.sub(r"<defs>\s*<style.*?</style>\s*</defs>", "", svg, count=1, flags=re.S)
    return svg.replace("<svg ", f'<svg role="img" aria-labelledby="{name}" ', 1)


def wrapped(text: object, width: int = 24, lines: int = 4) -> str:
    return "\n".join(textwrap.wrap(printable(str(text)), width, max_lines=lines, placeholder="…")) or " "


def _size(axes: Axes, height: float) -> None:
    figure: Any = axes.figure
    figure.set_size_inches(WIDTH, height)


def _legend(axes: Axes, title: str = "", columns: int = 3) -> None:
    axes.figure.legend(loc="outside upper center", ncols=columns, title=wrapped(title, 50) if title else None)


def _label_rows(axes: Axes, labels: Sequence[object], unit: Unit, each: int = 1) -> None:
    texts = [wrapped(label) for label in labels]
    tallest = max(text.count("\n") + 1 for text in texts)
    _size(axes, 0.85 + 0.3 * (each > 1) + len(texts) * max(0.27, 0.165 * tallest + 0.04, 0.17 * each))
    axes.set_yticks(range(len(texts)), texts)
    axes.set_ylim(len(texts) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    axes.grid(axis="both")
    axes.set_xlabel(wrapped(unit.axis, 30 if max(map(len, map(str, labels))) > 12 else 42))


def _bars(rows: pd.DataFrame, unit: Unit) -> Any:
    return np.nan_to_num(np.clip([rows.estimate - rows.low, rows.high - rows.estimate], 0, None) * unit.factor)


def dots(
    rows: pd.DataFrame, labels: Sequence[object], unit: Unit, line: float | None = None, stress: int | None = None
) -> Draw:
    """One estimate to a row. A difference that is no finding is hollow; `stress` picks out a row."""

    def draw(axes: Axes) -> None:
        _label_rows(axes, labels, unit)
        reference = 0.0 if unit.signed else line
        if reference is not None:
            axes.axvline(reference * unit.factor, color=GREY, linewidth=1, linestyle="-" if unit.signed else "--")
        for place, (row, bar) in enumerate(zip(rows.itertuples(), _bars(rows, unit).T, strict=True)):
            if not getattr(row, "exercised", True):
                box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
                axes.text(
                    0.5,
                    place,
                    "not exercised",
                    transform=axes.get_yaxis_transform(),
                    color=GREY,
                    style="italic",
                    ha="center",
                    va="center",
                    bbox=box,
                )
                continue
            colour = ORANGE if place == stress else BLUE
            fill = "white" if unit.signed and not getattr(row, "finding", True) else colour
            axes.errorbar(
                row.estimate * unit.factor,
                place,
                xerr=bar[:, None],
                fmt="o",
                color=colour,
                markerfacecolor=fill,
                capsize=3,
            )
        axes.margins(x=0.08)

    return draw


def dots_by_series(rows: pd.DataFrame, label: str, series: str, unit: Unit) -> Draw:
    def draw(axes: Axes) -> None:
        labels, groups = list(dict.fromkeys(rows[label])), list(rows.groupby(series, sort=False))
        _label_rows(axes, labels, unit, len(groups))
        if unit.signed:
            axes.axvline(0, color=GREY, linewidth=1)
        for index, (name, some) in enumerate(groups):
            places = [labels.index(text) + 0.6 * ((index + 0.5) / len(groups) - 0.5) for text in some[label]]
            axes.errorbar(
                some.estimate * unit.factor, places, xerr=_bars(some, unit), **_series(index, name), linestyle=""
            )
        _legend(axes)

    return draw


def _series(index: int, name: object) -> dict[str, Any]:
    # A legend would hide a label that begins with an underscore.
    label = re.sub("^_", " _", wrapped(name, 18, 2))
    return {
        "color": PALETTE[index % 7],
        "marker": MARKERS[(index + index // 7) % 7],
        "markersize": 5,
        "capsize": 2,
        "label": label,
    }


def histogram(values: pd.Series, counts: pd.Series, x_label: str, what: str, marks: dict[str, float]) -> Draw:
    def draw(axes: Axes) -> None:
        _size(axes, 3.1)
        end = int(values.iloc[int(np.searchsorted(counts.cumsum(), 0.998 * counts.sum()))])
        start = int(values.iloc[0])
        width = -(-(end - start + 1) // 70)
        edges = np.arange(start, end + width + 1, width) - 0.5
        shares = np.histogram(values, edges, weights=100 * counts / counts.sum())[0]
        axes.stairs(shares, edges, fill=True, color=BLUE, alpha=0.85)
        for (name, value), style in zip(marks.items(), ("-", "--"), strict=False):
            axes.axvline(value, color=ORANGE, linestyle=style, linewidth=1.5, label=name)
        if end - start < 4:
            axes.set_xlim(start - 3, end + 3)
        axes.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10], integer=True)
        axes.set(xlabel=x_label, ylabel=f"{what} (%{f', in bins of {width}' if width > 1 else ''})")
        axes.grid(axis="y")
        if marks:
            _legend(axes)

    return draw


def curves(
    rows: pd.DataFrame,
    x: str,
    x_label: str,
    unit: Unit,
    series: str | None = None,
    line: float | None = None,
    log: bool = False,
) -> Draw:
    """Numbers keep their distances, unless they span so much that most would be crowded together."""

    def draw(axes: Axes) -> None:
        values = list(dict.fromkeys(rows[x]))
        numeric = pd.api.types.is_numeric_dtype(rows[x]) and not pd.api.types.is_bool_dtype(rows[x])
        values = sorted(values) if numeric else values
        crowded = (
            numeric
            and not log
            and 4 < len(values) <= 12
            and values[len(values) // 2] - values[0] < 0.1 * (values[-1] - values[0])
        )
        places = {value: value if numeric and not crowded else index for index, value in enumerate(values)}
        for index, (name, some) in enumerate(rows.groupby(series, sort=False) if series else [("", rows)]):
            some = some.assign(place=some[x].map(places).astype(float)).sort_values("place")
            style = _series(index, name)
            if len(values) > 15:
                axes.plot(some.place, some.estimate * unit.factor, color=style["color"], label=style["label"])
                axes.fill_between(
                    some.place,
                    some.low * unit.factor,
                    some.high * unit.factor,
                    color=style["color"],
                    alpha=0.2,
                    linewidth=0,
                )
            else:
                axes.errorbar(
                    some.place,
                    some.estimate * unit.factor,
                    yerr=_bars(some, unit),
                    linestyle="-" if numeric else "",
                    **style,
                )
        if log:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter("{x:,.0f}")
            axes.minorticks_off()
            axes.set_xticks(
                [
                    step * 10**power
                    for power in range(14)
                    for step in (1, 3)
                    if values[0] <= step * 10**power <= values[-1]
                ]
            )
        elif pd.api.types.is_integer_dtype(rows[x]):
            axes.locator_params(axis="x", integer=True)
        if not numeric or crowded or (len(values) <= 8 and (pd.api.types.is_integer_dtype(rows[x]) or log)):
            axes.set_xticks(
                list(places.values()), [wrapped(f"{v:,}" if numeric else v, max(6, 40 // len(values))) for v in values]
            )
            axes.margins(x=0.06 if numeric else 0.25)
        if line is not None or unit.signed:
            axes.axhline((line or 0) * unit.factor, color=GREY, linewidth=1, linestyle="-" if line is None else "--")
        axes.set(xlabel=wrapped(x_label, 44), ylabel=wrapped(unit.axis, 26))
        axes.grid(axis="y")
        if series:
            _size(axes, 3.4 + 0.2 * -(-rows[series].nunique() // 4))
            _legend(axes, series, 4)

    return draw


def heat_map(
    grid: pd.DataFrame, x_label: str, y_label: str, unit: Unit, centre: float | None = None, shown: Any = None
) -> Draw:
    """Around a `centre` the colours diverge. Cells outside `shown` are pale, and have no number."""

    def draw(axes: Axes) -> None:
        values = grid.to_numpy(float) * unit.factor
        rows, columns = values.shape
        names = [wrapped(name, 22, 2) for name in grid.index]
        slanted = max(len(str(name)) for name in grid.columns) * min(columns, 12) > 32
        _size(
            axes,
            1.35 + 0.5 * slanted + min(rows, 30) * (0.37 if "\n" in "".join(names) else 0.3 if rows <= 16 else 0.2),
        )
        reach = float(np.nanmax(np.abs(values - (centre or 0) * unit.factor), initial=1e-9))
        limits: dict[str, Any] = (
            {} if centre is None else {"vmin": centre * unit.factor - reach, "vmax": centre * unit.factor + reach}
        )
        mesh = axes.pcolormesh(
            values,
            cmap="cividis" if centre is None else "RdBu",
            edgecolor="white",
            linewidth=0.5 * (columns < 30),
            **limits,
        )
        if shown is not None:
            mesh.set(alpha=np.where(shown, 1.0, 0.3))
        largest = float(np.nanmax(np.abs(values), initial=0))
        digits = 0 if largest >= 100 or (largest >= 10 and columns > 8) else 1 if largest >= 1 or columns > 7 else 2
        for (row, column), value in np.ndenumerate(values if columns <= 12 else np.empty((0, 0))):
            if not np.isnan(value) and (shown is None or shown[row, column]):
                dark = np.dot(np.array(mesh.to_rgba(np.array(value)))[:3], (0.3, 0.6, 0.1)) < 0.5
                text = unit.number(value / unit.factor, digits, False)
                axes.text(
                    column + 0.5,
                    row + 0.5,
                    text,
                    ha="center",
                    va="center",
                    color="white" if dark else "black",
                    size=9 if columns <= 7 else 7,
                )
        across, down = slice(None, None, -(-columns // 16)), slice(None, None, -(-rows // 30))
        tilt: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        axes.set_xticks(
            (np.arange(columns) + 0.5)[across],
            [wrapped(name, 16, 1) for name in grid.columns][across],
            size=9.5,
            **tilt,
        )
        axes.set_yticks((np.arange(rows) + 0.5)[down], names[down], size=9.5)
        axes.invert_yaxis()
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        axes.set(xlabel=wrapped(x_label, 36), ylabel=wrapped(y_label, 36))
        bar = axes.figure.colorbar(mesh, location="top", aspect=30, label=wrapped(unit.axis, 34))
        bar.ax.locator_params(nbins=4)
        if bar.solids:
            bar.solids.set_rasterized(False)
            bar.solids.set_edgecolor("face")

    return draw


def waterfall(start: tuple[str, Any], steps: pd.DataFrame, end: tuple[str, Any], unit: Unit) -> Draw:
    """From one level to another, a rule at a time. Each whisker is the interval of its own step."""

    def draw(axes: Axes) -> None:
        _label_rows(axes, [start[0], *steps.rule, end[0]], unit)
        sizes = steps.estimate.to_numpy() * unit.factor
        levels = start[1].estimate * unit.factor + np.append(0, np.cumsum(sizes))
        places = np.arange(1, len(steps) + 1)
        axes.barh(places, sizes, left=levels[:-1], height=0.6, color=[ORANGE if size > 0 else BLUE for size in sizes])
        axes.errorbar(levels[1:], places, xerr=_bars(steps, unit), fmt="none", ecolor="black", elinewidth=1, capsize=2)
        axes.vlines(levels, np.arange(len(levels)), np.arange(len(levels)) + 1, color=GREY, linewidth=0.7)
        ends = pd.DataFrame([start[1], end[1]])
        axes.errorbar(
            ends.estimate * unit.factor, [0, len(steps) + 1], xerr=_bars(ends, unit), fmt="D", color="black", capsize=2
        )
        axes.use_sticky_edges = False
        axes.margins(x=0.08)

    return draw


def trade_off(
    cloud: pd.DataFrame, finalists: pd.DataFrame, units: tuple[Unit, Unit], limits: Sequence[tuple[int, float]]
) -> Draw:
    """Frames have the columns `x` and `y`; finalists also `name` and the ends of their intervals."""

    def draw(axes: Axes) -> None:
        _size(axes, 4.0)
        across, up = (unit.factor for unit in units)
        for meets, colour, label in ((False, "#b6bcc6", "tried"), (True, PALETTE[5], "met the wishes")):
            some = cloud[cloud.meets == meets]
            axes.scatter(some.x * across, some.y * up, s=12, color=colour, label=label)
        for index, row in enumerate(finalists.itertuples()):
            bars = np.nan_to_num(
                [[[row.x - row.x_low], [row.x_high - row.x]], [[row.y - row.y_low], [row.y_high - row.y]]]
            )
            colour = "black" if row.name == "start" else PALETTE[index % 5]
            axes.errorbar(
                row.x * across,
                row.y * up,
                xerr=bars[0] * across,
                yerr=bars[1] * up,
                fmt=MARKERS[index % 7],
                color=colour,
                label=row.name,
            )
        for axis, limit in limits:
            (axes.axhline if axis else axes.axvline)(
                limit * units[axis].factor, color=GREY, linestyle="--", linewidth=1
            )
        axes.set(xlabel=wrapped(units[0].axis, 44), ylabel=wrapped(units[1].axis, 30))
        _legend(axes)

    return draw
