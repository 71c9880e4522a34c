"""Which hands a user means."""

import re

from simcards.analyses.experiments.budget import MAX_HANDS
from simcards.sim.rules.keys import whole
from simcards.sim.support.errors import SimcardsError, option

_SPAN = re.compile(r"\s*(\d{1,15})\s*(?:(?:\.\.|-)\s*(\d{1,15}))?\s*")
Hands = int | range | str


def hand_numbers(hand: Hands, most: int | None = None) -> range:
    """`4711`, `range(10, 20)`, or `"10..19"`."""
    if isinstance(hand, str) and (span := _SPAN.fullmatch(hand)):
        hand = range(int(span[1]), int(span[2] or span[1]) + 1)
    if not isinstance(hand, range):
        first = whole("hand", hand, 0, MAX_HANDS)
        hand = range(first, first + 1)
    if not hand or (most and hand[most:]) or min(hand[0], hand[-1]) < 0 or max(hand[0], hand[-1]) > MAX_HANDS:
        limit = f" of up to {most:,}" if most else ""
        raise SimcardsError(
            f"Give one hand, or a rising range{limit}, as in {option('hand')} 10..19. Hands count from 0."
        )
    return hand
