"""A progress bar on standard error."""

import time
from typing import Any

from simcards.sim.support.errors import log
from simcards.sim.support.terminal import in_a_notebook, is_watched, remark

_LONG_JOB = 3_000_000  # hands of `random`
_SECONDS_BETWEEN_LINES = 10
_SECONDS_BETWEEN_FRAMES = 0.2


class Progress:
    """On a terminal or in a notebook it draws a bar; in a log it writes a line now and then."""

    def __init__(self, shown: bool) -> None:
        self.shown = shown
        self.expected = self.done = 0
        self._bar: Any = None
        self._cell: Any = None  # the bar in a notebook
        self._last_line = time.monotonic()

    def expect(self, hands: int, cost: float = 1.0) -> None:
        """Announce work, unless it is part of work that was announced already."""
        if self.done < self.expected:
            return
        self.expected = self.done + hands
        if hands * cost >= _LONG_JOB:
            log.info("Playing %s hands.", f"{hands:,}")

    def estimate(self, share_done: float) -> None:
        """For a search, whose hands are not known beforehand."""
        self.expected = round(self.done / share_done)

    def advance(self, hands: int) -> None:
        self.done += hands
        self.expected = max(self.expected, self.done)
        if not self.shown or not self.expected:
            return
        if in_a_notebook():
            self._show_in_notebook()
        elif is_watched():
            self._bar = self._bar or self._start_bar()
            self._bar.update(self._bar.task_ids[0], completed=self.done, total=self.expected)
        elif time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            remark(self._count())

    def _show_in_notebook(self) -> None:
        """Plain HTML, which needs no widgets."""
        if self._cell and time.monotonic() - self._last_line < _SECONDS_BETWEEN_FRAMES:
            return
        from IPython.display import HTML, display

        self._last_line = time.monotonic()
        bar = HTML(f'<progress value="{self.done}" max="{self.expected}"></progress> {self._count()}')
        if self._cell:
            self._cell.update(bar)
        else:
            self._cell = display(bar, display_id=True)

    def _count(self) -> str:
        return f"{self.done:,} of {self.expected:,} hands"

    def _start_bar(self) -> Any:
        from rich import progress
        from rich.console import Console

        count = progress.TextColumn("{task.completed:,.0f} of {task.total:,.0f} hands")
        columns = (progress.BarColumn(), count, progress.TimeRemainingColumn())
        bar = progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        bar.add_task("", total=self.expected)
        bar.start()
        return bar

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        if self._cell:
            from IPython.display import HTML

            self._cell.update(HTML(f'<progress value="{self.done}" max="{self.done}"></progress> {self.done:,} hands'))
