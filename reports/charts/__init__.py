"""Charts as SVG. Each is about as wide as a phone, so that its text stays legible there."""

from simcards.reports.charts.canvas import Draw, to_figure, to_svg
from simcards.reports.charts.heat import heat_map
from simcards.reports.charts.plots import bars, curves, histogram, histograms, trade_off
from simcards.reports.charts.rows import dots, dots_by_series, waterfall

__all__ = [
    "Draw",
    "bars",
    "curves",
    "dots",
    "dots_by_series",
    "heat_map",
    "histogram",
    "histograms",
    "to_figure",
    "to_svg",
    "trade_off",
    "waterfall",
]
