"""What all strategy files share: their format numbers, their size and their game."""

from pathlib import Path

from simcards.sim.support.errors import SimcardsError

FORMAT = 1
ONE_NETWORK_FORMAT, NEWEST_FORMAT = 2, 3  # the last has habits, or else one network or two
MOST_MEGABYTES = 25  # two networks with all their rows


def require_game(path: Path, stored: str, played: str) -> None:
    if stored != played:
        raise SimcardsError(f"{path} holds a strategy for {stored}, not for {played}. Pick a variant of that game.")
