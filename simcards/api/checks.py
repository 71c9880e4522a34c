"""Reading the numbers that users give."""

import re
from decimal import Decimal
from typing import Any

from simcards.analyses.lab import MAX_HANDS
from simcards.sim.errors import SimcardsError
from simcards.sim.keys import Count

_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12}


def whole(name: str, value: Any, low: int, high: int) -> int:
    checked: int = Count(0, "", low, high).check(name, value.item() if hasattr(value, "item") else value)
    return checked


def hand_count(value: Any) -> int:
    """`2000000`, `2e6`, `2M` or `2_000_000`."""
    text = str(value).strip().lower().replace("_", "")
    text = text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text
    # 1.000 is a thousand in much of the world, and one in the rest.
    found = (
        None
        if re.fullmatch(r"\d{1,3}\.\d{3}", text)
        else re.fullmatch(r"(\d{1,20}(?:\.\d*)?(?:e\+?\d\d?)?)([kmbgt]?)", text)
    )
    count = Decimal(found[1]) * _SUFFIXES[found[2]] if found else Decimal(0)
    if count != int(count) or not 1 <= count <= MAX_HANDS:
        raise SimcardsError(
            f"hands cannot be {value!r}. It takes a whole number from 1 to 1e13, such as 50000, 2e6 or 2M."
        )
    return int(count)


def small_share(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 < value < 1:
        raise SimcardsError(f"{name} cannot be {value!r}. It takes a number between 0 and 1, such as 0.005.")
    return float(value)
