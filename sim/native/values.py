"""A strategy's memory as an array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def as_array(slots: Any) -> NDArray[np.float64]:
    """A row of floats as a NumPy array, on the same memory."""
    return np.ctypeslib.as_array(slots)
