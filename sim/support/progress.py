"""A progress bar on standard error."""

import sys
import time
from typing import Any

from simcards.sim.support.errors import log
from simcards.sim.support.terminal import in_a_notebook, is_watched, remark

_LONG_JOB = 3_000_000  # hands of `random`
_SECONDS_BETWEEN_LINES = 10
_BAR = "{bar:40} {n:,} of {total:,} hands, {remaining} left"


class Progress:
    """On a terminal or in a notebook it draws a bar; in a log it writes a line now and then."""

    def __init__(self, shown: bool) -> None:
        self.shown = shown
        self.expected = self.done = 0
        self._bar: Any = None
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
        if in_a_notebook() or is_watched():
            self._draw_bar()
        elif time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            remark(f"{self.done:,} of {self.expected:,} hands")

    def _draw_bar(self) -> None:
        if self._bar is None:
            from tqdm import tqdm

            output = sys.stdout if in_a_notebook() else sys.stderr  # which a notebook would show as an error
            self._bar = tqdm(file=output, total=self.expected, bar_format=_BAR, leave=False, miniters=1)
        self._bar.total = self.expected
        self._bar.update(self.done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
