"""A game whose rules are a program: one of the kit."""

from typing import TYPE_CHECKING, Any, Protocol

from simcards.sim.support.errors import SimcardsError, option

if TYPE_CHECKING:
    from simcards.sim.native.calls import Functions


class GameFailed(SimcardsError):
    """A game's own code has a fault. The message names its line."""


def failure_in_hand(title: str, cause: str, seed: int, hand: int, can_be_replayed: bool = True) -> GameFailed:
    if not can_be_replayed:
        return GameFailed(f"{title} failed in a match with seed {seed}: {cause}")
    replay = f"{option('seed')} {seed} {option('hand')} {hand}"
    return GameFailed(
        f"{title} failed in hand {hand} with seed {seed}: {cause}\n"
        f"To see that hand, run `simcards replay` with the same variant and strategies, and {replay}."
    )


class GameCode(Protocol):
    """`state` is a state of the kit, and `rules` are `Rules`."""

    @property
    def in_python(self) -> bool:
        """Whether it could not be compiled."""

    @property
    def is_own(self) -> bool:
        """Whether it is the user's."""

    @property
    def is_fully_hashed(self) -> bool:
        """Whether an equal identity shows that it plays the same."""

    def keep_trail(self, state: Any, seat: int) -> None:
        """Let a seat imagine hands, as `search` does. Call it before `link`."""

    def link(self, state: Any, for_compiled_code: bool) -> None:
        """Let the state's machine find it. Python always runs it as it stands."""

    def folded(self, tables: Any, may_compile: bool) -> "Functions | None":
        """The same with these rule tables as constants, for a state that keeps neither beliefs nor events."""

    def explain_failure(self, state: Any, seed: int, hand: int) -> str | None:
        """Play a hand that failed again, as Python, with the players of `state`. None if one of them is at fault."""

    def try_out(self, rules: Any) -> None:
        """Refuse, after a few hands, code that would give wrong or unrepeatable rows."""
