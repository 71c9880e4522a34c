"""Importing matplotlib, whatever its surroundings ask of it."""

import contextlib
import os
import sys


def load_matplotlib() -> None:
    """Its import fails if MPLBACKEND names a backend that is not installed, as under Jupyter. We need none."""
    if "matplotlib" in sys.modules or "MPLBACKEND" not in os.environ:
        return
    backend = os.environ.pop("MPLBACKEND")
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = backend
    with contextlib.suppress(ValueError):
        matplotlib.rcParams["backend"] = backend  # for the user's own plots
