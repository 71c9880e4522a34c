"""The errors for faults in a user's code."""

from simcards.sim.support.errors import SimcardsError, option


class GameFailed(SimcardsError):
    """The message names the line."""


class CodeFailed(SimcardsError):
    """A strategy or an effect has."""

    def __init__(self, message: str, hand: int = 0, cause: str = "") -> None:
        super().__init__(message)
        self.hand, self.cause = hand, cause


def failure_in_hand(title: str, cause: str, seed: int, hand: int, can_be_replayed: bool = True) -> GameFailed:
    if not can_be_replayed:
        return GameFailed(f"{title} failed in a match with seed {seed}: {cause}")
    replay = f"{option('seed')} {seed} {option('hand')} {hand}"
    return GameFailed(
        f"{title} failed in hand {hand} with seed {seed}: {cause}\n"
        f"To see that hand, run `simcards replay` with the same variant and strategies, and {replay}."
    )
