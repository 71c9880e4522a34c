"""Other people's libraries, where they depend on their surroundings."""

import contextlib
import importlib.metadata
import os
import sys


def versions_of(*names: str) -> dict[str, str]:
    return {name: importlib.metadata.version(name) for name in names}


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
