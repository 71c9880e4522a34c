"""Diverting what is printed. Two threads that did so at once could leave it diverted for good."""

import contextlib
import io
import threading
from collections.abc import Iterator

_diverting = threading.RLock()


@contextlib.contextmanager
def printing_to(output: io.StringIO) -> Iterator[None]:
    with _diverting, contextlib.redirect_stdout(output):
        yield


def silenced() -> contextlib.AbstractContextManager[None]:
    """For what a game prints in hands that nobody asked for."""
    return printing_to(io.StringIO())
