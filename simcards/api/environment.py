"""The games as PettingZoo environments."""

from collections.abc import Mapping
from typing import Any

from simcards.sim.errors import SimcardsError, missing_extra
from simcards.sim.rulefiles.layers import Variant, resolve
from simcards.strategies.effects import Effects, find_effects


def env(
    variant: Variant,
    players: int | None = None,
    rules: Mapping[str, object] | None = None,
    render_mode: str | None = None,
    *,
    effects: Effects = None,
) -> Any:
    """A PettingZoo AEC environment with action masks. The reward is the share of the win, given at the end."""
    resolved = resolve(variant, players, rules, effects=find_effects(effects))
    if render_mode not in (None, "ansi", "human"):
        raise SimcardsError(f"render_mode cannot be {render_mode!r}. It takes None, 'ansi' or 'human'.")
    try:
        from simcards.api.pettingzoo_env import CardEnv
    except ModuleNotFoundError as error:
        if error.name not in ("pettingzoo", "gymnasium"):
            raise
        raise missing_extra("simcards.env", "pettingzoo") from None
    return CardEnv(resolved, render_mode)
