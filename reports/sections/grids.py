"""A chart's cells as grids, and as sentences where a threshold says it all."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from simcards.analyses.chart.question import Charted
from simcards.reports.page import ChartGrid, GridCell, TextTable
from simcards.sim.engine.charting import Shown
from simcards.sim.support.words import capital, listed
from simcards.strategies.charts.files import THAT_SUIT_IN_WORDS
from simcards.strategies.charts.keys import BEST_SUIT

_MOST_COLUMNS, _COLUMNS_OF_WORDS, _MOST_SENTENCES = 14, 6, 3
_USUALLY = 0.9  # a player who takes an option less often than this has its share shown
_COLOURS = ("#ffd9a0", "#a9d8f5", "#b9e6b0", "#f5b5c8", "#d9c8f2", "#f7ef9a", "#9fe0d6", "#d6d6d6")
_SCALE = ("#f4f9fd", "#d3e7f6", "#a9d0ec", "#fdf0b8", "#fdd491", "#f9b27c", "#f29a94", "#dfa0cf")  # for numbers


class Take(NamedTuple):
    option: Shown
    is_clear: bool
    share: str = ""  # of a player who is read off


@dataclass(frozen=True)
class Entry:
    asked: str
    at: tuple[Shown, ...]
    takes: tuple[Take, ...]  # the first that is on offer


def in_words(value: Shown) -> str:
    return (
        ("yes" if value else "no") if isinstance(value, bool) else str(value).replace("-", "−", isinstance(value, int))
    )


def _take(option: Shown, row: Any, is_read_off: bool) -> Take:
    if not is_read_off:
        return Take(option, bool(row.finding and row.estimate > 0))
    return Take(option, bool(row.low > 0.5), f"{row.estimate:.0%}" if row.estimate < _USUALLY else "")


def entries_of(answer: Charted) -> list[Entry]:
    rows = answer.chart.itertuples()
    return [
        Entry(cell.asked, cell.at, tuple(_take(option, next(rows), answer.is_read_off) for option in cell.take))
        for cell in answer.cells
    ]


def names_of(answer: Charted) -> list[str]:
    """Of the keys that split the chart."""
    return [name.replace("_", " ") for name in answer.by if name != BEST_SUIT]


def as_advice(asked: str, option: Shown) -> str:
    if isinstance(option, bool):
        return asked if option else f"do not {asked}"
    return f"{asked} “{option}”" if isinstance(option, str) and option != THAT_SUIT_IN_WORDS else f"{asked} {option}"


def _where(name: str, value: Shown) -> str:
    return f"{name}: {in_words(value)}"


# Sentences.


def _threshold(entries: list[Entry], name: str) -> str | None:
    """For a row of cells, if its clear ones change their advice once at most."""
    clear = [entry for entry in entries if entry.takes[0].is_clear]
    runs = [list(run) for _, run in itertools.groupby(clear, lambda entry: entry.takes[0].option)]
    is_plain = all(len(entry.takes) == 1 and all(type(value) is int for value in entry.at[-1:]) for entry in entries)
    if not is_plain or not 1 <= len(runs) <= 2:
        return None
    advice = [as_advice(run[0].asked, run[0].takes[0].option) for run in runs]
    if not entries[0].at:
        return advice[0]
    values = [entry.at[-1] for entry in entries]
    if len(runs) == 1:
        low, high = clear[0].at[-1], clear[-1].at[-1]
        is_all = (low, high) == (values[0], values[-1])
        reach = f" from {in_words(low)} to {in_words(high)} {name}. Beyond that it is too close to call"
        return advice[0] + (f", whatever the {name}" if is_all else reach)
    last, first = runs[0][-1].at[-1], runs[1][0].at[-1]
    said = f"{advice[0]} up to {in_words(last)} {name}, and {advice[1]} from {in_words(first)} on"
    between = values.index(first) - values.index(last) - 1
    return said + ". In between it is too close to call" * bool(between)


def in_sentences(entries: list[Entry], names: Sequence[str]) -> list[str]:
    """None unless they say it all."""
    rows = [list(row) for _, row in itertools.groupby(entries, lambda entry: (entry.asked, entry.at[:-1]))]
    said = [_threshold(row, names[-1] if names else "") for row in rows[: _MOST_SENTENCES + 1]]
    if len(rows) > _MOST_SENTENCES or not all(said):
        return []
    sentences = []
    for row, advice in zip(rows, said, strict=True):
        cases = [
            (f"with {name}" if value else f"without {name}")
            if isinstance(value, bool)
            else f"with {name} {in_words(value)}"
            for name, value in zip(names, row[0].at[:-1], strict=False)
        ]
        sentences.append(capital(f"{listed(cases)}: {advice}." if cases else f"{advice}."))
    return sentences


# Grids.


def _short_forms(options: Sequence[Shown]) -> dict[str, str]:
    """As few first letters as tell each word from the others."""
    words = [option for option in options if isinstance(option, str)]
    forms = {}
    for word in words:
        others = [other for other in words if other != word]
        sizes = (size for size in range(1, len(word)) if not any(other.startswith(word[:size]) for other in others))
        forms[word] = capital(word[: next(sizes, len(word))])
    return forms


class Palette:
    """The colour and the letters of each option of one verb."""

    def __init__(self, entries: list[Entry], is_narrow: bool) -> None:
        by_words = {in_words(take.option): take.option for entry in entries for take in entry.takes}
        self._options = sorted(by_words.values(), key=lambda option: (isinstance(option, str), option))
        self._asked = entries[0].asked
        self._short = _short_forms(self._options) if is_narrow else {}

    def colour(self, option: Shown) -> str:
        place = self._options.index(option)
        if type(option) is int:
            return _SCALE[place * min(len(_SCALE), len(self._options)) // len(self._options)]
        return _COLOURS[place % len(_COLOURS)]

    def letters(self, option: Shown) -> str:
        if option == THAT_SUIT_IN_WORDS and not self._short:
            return self._asked
        return self._short.get(option, option) if isinstance(option, str) else in_words(option)

    def legend(self) -> list[tuple[GridCell, str]]:
        return [(GridCell(short, self.colour(word)), word) for word, short in self._short.items()]

    def cell(self, entry: Entry | None) -> GridCell:
        if not entry:
            return GridCell("")
        first, *others = (self.letters(take.option) + "?" * (not take.is_clear) for take in entry.takes)
        small = " ".join(filter(None, [entry.takes[0].share, *(f"/{other}" for other in others)]))
        return GridCell(first, self.colour(entry.takes[0].option), small, not entry.takes[0].is_clear)


Line = tuple[list[Shown], list[GridCell]]


def _joined(lines: list[Line]) -> Iterator[tuple[list[str], list[GridCell]]]:
    """Equal lines of numbers that follow each other become one."""
    runs: list[list[Line]] = []
    for at, cells in lines:
        before, its_cells = runs[-1][-1] if runs else ([], [])
        if before and type(at[-1]) is type(before[-1]) is int and before[:-1] == at[:-1] and its_cells == cells:
            runs[-1].append((at, cells))
        else:
            runs.append([(at, cells)])
    for run in runs:
        heads = list(map(in_words, run[0][0]))
        if len(run) > 1:
            heads[-1] += f" to {in_words(run[-1][0][-1])}"
        yield heads, run[0][1]


def _grid(title: str, entries: list[Entry], axes: list[int], answer: Charted, palette: Palette) -> ChartGrid:
    """The last of the axes gives the columns, if there are several."""
    names = names_of(answer)
    across, down = (axes[-1:], axes[:-1]) if len(axes) > 1 else ([], axes)

    def places(entry: Entry, among: list[int]) -> tuple[int, ...]:
        return tuple(list(map(repr, answer.orders[axis])).index(repr(entry.at[axis])) for axis in among)

    def values(its_places: tuple[int, ...], among: list[int]) -> list[Shown]:
        return [answer.orders[axis][place] for axis, place in zip(among, its_places, strict=True)]

    found = {(places(entry, down), places(entry, across)): entry for entry in entries}
    rows, columns = (sorted(set(one)) for one in zip(*found, strict=True))
    lines = [(values(row, down), [palette.cell(found.get((row, column))) for column in columns]) for row in rows]
    heads = ["".join(map(in_words, values(column, across))) for column in columns]
    return ChartGrid(
        title,
        [names[axis] for axis in down],
        "".join(names[axis] for axis in across),
        heads,
        list(_joined(lines)),
        palette.legend(),
    )


def grids_of(entries: list[Entry], answer: Charted) -> list[ChartGrid]:
    """One for each verb. With three keys or more, the first splits each of those."""
    names = names_of(answer)
    splitting, axes = ([0], list(range(1, len(names)))) if len(names) > 2 else ([], list(range(len(names))))
    if axes and len(answer.orders[axes[-1]]) > _MOST_COLUMNS:
        narrowest = min(axes, key=lambda axis: len(answer.orders[axis]))
        axes = [axis for axis in axes if axis != narrowest] + [narrowest]
    is_narrow = len(axes) > 1 and len(answer.orders[axes[-1]]) > _COLUMNS_OF_WORDS
    by_verb: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_verb[entry.asked].append(entry)
    grids = []
    for asked, its_entries in sorted(by_verb.items(), key=lambda item: -len(item[1])):
        palette = Palette(its_entries, is_narrow)
        verb = capital(asked) + "?" * isinstance(its_entries[0].takes[0].option, bool)
        for _, run in itertools.groupby(its_entries, lambda entry: [repr(entry.at[axis]) for axis in splitting]):
            block = list(run)
            title = " · ".join([verb, *(_where(names[axis], block[0].at[axis]) for axis in splitting)])
            grids.append(_grid(title, block, axes, answer, palette))
    return grids


def as_text(grid: ChartGrid) -> TextTable:
    rows = [[*heads, *(cell.text + cell.small.replace(" /", "/") for cell in cells)] for heads, cells in grid.rows]
    legend = "; ".join(f"{cell.text}: {word}" for cell, word in grid.legend)
    across = f"The columns are by {grid.across}." if grid.across else ""
    footnote = " ".join(filter(None, [f"{grid.title}.".replace("?.", "?"), across, legend and f"{legend}."]))
    return TextTable([*map(capital, grid.down), *grid.columns], rows, len(grid.down), footnote)
