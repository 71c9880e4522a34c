"""What all charts share: colours, sizes, labels, and the way to SVG."""

from __future__ import annotations

import contextlib
import io
import math
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from simcards.reports.text.number_format import Unit
from simcards.sim.support.libraries import load_matplotlib
from simcards.sim.support.words import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
BLUE, ORANGE, GREY = PALETTE[0], PALETTE[1], "#6b7280"
MARKERS = "osD^vPX"
WIDTH = 4.8
LINE_HEIGHT = 0.175
_LETTERS_IN_A_LEGEND, _LETTERS_A_MARKER = 64, 7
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
    "legend.fontsize": 10.5,
}

Draw = Callable[["Axes"], None]


@contextlib.contextmanager
def _in_our_style(name: str) -> Iterator[None]:
    """The user's own settings are back afterwards."""
    load_matplotlib()  # only here, so that a summary in the terminal does not wait for it
    import matplotlib.style

    with matplotlib.style.context(["default", {**_STYLE, "svg.hashsalt": name}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, with its own fonts
        yield


def _drawn(draw: Draw) -> Figure:
    from simcards.reports.charts.figure import Chart

    figure = Chart(figsize=(WIDTH, 3.2), layout="constrained")
    draw(figure.add_subplot())
    return figure


def to_figure(draw: Draw, title: str) -> Figure:
    with _in_our_style(title):
        figure = _drawn(draw)
        figure.axes[0].set_title(wrapped(title, 40), fontweight="bold")
        figure.draw_without_rendering()  # ticks are made only now, and must take the style too
    return figure


def to_svg(draw: Draw, name: str) -> str:
    """`name` is the id of the chart's caption, and keeps the ids of several charts on one page apart."""
    out = io.StringIO()
    with _in_our_style(name):
        figure: Any = _drawn(draw)
        figure.get_layout_engine().execute(figure)
        figure.set_layout_engine(None)  # saving would otherwise draw the whole figure twice
        figure.savefig(out, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = out.getvalue()
    svg = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
    svg = re.sub(r"<defs>\s*<style.*?</style>\s*</defs>", "", svg, count=1, flags=re.S)
    return svg.replace("<svg ", f'<svg role="img" aria-labelledby="{name}" ', 1)


def wrapped(text: object, width: int = 24) -> str:
    return "\n".join(textwrap.wrap(printable(str(text)), width)) or " "


def most_lines(texts: Iterable[str]) -> int:
    return max(text.count("\n") + 1 for text in texts)


def set_height(axes: Axes, height: float) -> None:
    figure: Any = axes.figure
    figure.set_size_inches(WIDTH, height)


def legend(axes: Axes, title: str = "", columns: int = 3) -> None:
    """Above the chart, which grows by the room that it takes."""
    figure: Any = axes.figure
    _, labels = axes.get_legend_handles_labels()
    widest = max(len(line) for label in labels for line in label.split("\n"))
    columns = min(columns, max(1, _LETTERS_IN_A_LEGEND // (widest + _LETTERS_A_MARKER)))
    heading = wrapped(title, 50) if title else None
    lines = math.ceil(len(labels) / columns) * most_lines(labels) + (most_lines([heading]) if heading else 0)
    set_height(axes, figure.get_figheight() + LINE_HEIGHT * (lines - 1))
    figure.legend(loc="outside upper center", ncols=columns, title=heading)


def whiskers(rows: pd.DataFrame, unit: Unit) -> Any:
    """How far each interval reaches below its estimate, and above."""
    reaches = np.clip([rows.estimate - rows.low, rows.high - rows.estimate], 0, None)
    return np.nan_to_num(reaches * unit.factor)


def series_style(index: int, name: object) -> dict[str, Any]:
    lap, place = divmod(index, len(PALETTE))
    return {
        "color": PALETTE[place],
        "marker": MARKERS[(place + lap) % len(MARKERS)],
        "markersize": 5,
        "capsize": 2,
        "label": re.sub("^_", " _", wrapped(name, 18)),  # a legend would hide a label that begins with _
    }
