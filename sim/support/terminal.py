"""Remarks on standard error, which may be closed. They are never worth a failure."""

import contextlib
import sys

from simcards.sim.support.words import printable


def remark(text: str) -> None:
    if sys.stderr:  # `print` would take standard output in its place
        with contextlib.suppress(OSError, ValueError):
            print(printable(text), file=sys.stderr, flush=True)


def is_watched() -> bool:
    """Whether standard error is a terminal."""
    if not sys.stderr or sys.stderr.closed:
        return False
    return sys.stderr.isatty()


def in_a_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")
