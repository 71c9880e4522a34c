"""The games as PettingZoo and Gymnasium environments."""

from collections.abc import Mapping
from typing import Any

from simcards.sim.rulefiles.layers import Variant, resolve
from simcards.sim.rules.keys import whole
from simcards.sim.running.lineup import Lineup
from simcards.sim.support.errors import SimcardsError, missing_extra
from simcards.strategies.catalogue import Strategies, seat_all, seat_around
from simcards.strategies.effects import Effects, find_effects

_MOST_ENVS = 16_384


def env(
    variant: Variant,
    players: int | None = None,
    rules: Mapping[str, object] | None = None,
    render_mode: str | None = None,
    *,
    effects: Effects = None,
) -> Any:
    """A PettingZoo AEC environment with action masks. The reward, at the end, is what a player is after."""
    resolved = resolve(variant, players, rules, effects=find_effects(effects))
    if render_mode not in (None, "ansi", "human"):
        raise SimcardsError(f"render_mode cannot be {render_mode!r}. It takes None, 'ansi' or 'human'.")
    try:
        from simcards.api.pettingzoo_env import CardEnv
    except ModuleNotFoundError as error:
        if error.name not in ("pettingzoo", "gymnasium"):
            raise
        raise missing_extra("simcards.env", "pettingzoo") from None
    return CardEnv(Lineup(resolved, seat_all("random", resolved), 0), render_mode)


def gym_env(
    variant: Variant,
    players: int | None = None,
    opponents: Strategies = None,
    rules: Mapping[str, object] | None = None,
    *,
    seat: int | None = None,
    num_envs: int | None = None,
    effects: Effects = None,
    autoreset_mode: object = "SameStep",
    render_mode: None = None,
) -> Any:
    """A Gymnasium environment for one seat, against `opponents`: by default the reference player.

    The seat moves on with each hand, unless `seat` fixes it. With `num_envs` it is a vector environment, which steps
    that many hands in one compiled call. The reward, at the end, is what a player is after. See docs/agents.md.
    """
    if render_mode is not None:
        raise SimcardsError(f"render_mode cannot be {render_mode!r}: gym_env draws nothing. simcards.env does.")
    resolved = resolve(variant, players, rules, effects=find_effects(effects))
    seat = None if seat is None else whole("seat", seat, 0, resolved.players - 1)
    lineup = Lineup(resolved, seat_around(opponents, resolved, seat), 0)
    try:
        from simcards.api.gymnasium_env import CardGym, VectorCardGym, read_autoreset_mode
    except ModuleNotFoundError as error:
        if error.name != "gymnasium":
            raise
        raise missing_extra("simcards.gym_env", "gymnasium") from None
    mode = read_autoreset_mode(autoreset_mode)
    if num_envs is None:
        return CardGym(lineup, seat)
    return VectorCardGym(lineup, seat, whole("num_envs", num_envs, 1, _MOST_ENVS), mode)
