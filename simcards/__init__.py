"""Monte Carlo toolkit for family card games. Only the names in `__all__` are public."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

# In a checkout, sim/, strategies/, analyses/ and reports/ lie beside this folder, which holds a link to each.
# Where git makes no links, as is usual on Windows, they are found through the checkout itself.
if not (Path(__file__).parent / "sim").is_dir():
    __path__.append(str(Path(__file__).parent.parent))

from simcards.sim.support.errors import SimcardsError, SimcardsWarning
from simcards.sim.support.version import VERSION

if TYPE_CHECKING:
    from simcards.analyses.own_metrics import metric
    from simcards.api.environment import env, gym_env
    from simcards.api.events import events
    from simcards.api.loading import load, report
    from simcards.api.playing import (
        advise,
        balance,
        cards,
        chart,
        compare,
        design,
        duel,
        exploit,
        explore,
        impact,
        learn,
        luck,
        match,
        simulate,
        sweep,
        tournament,
        tune,
    )
    from simcards.api.replaying import replay
    from simcards.api.table import Table
    from simcards.api.views import Card, CheatView, EffectTable, EightsCard, EightsView, GoFishView
    from simcards.commands.result import Result
    from simcards.strategies.agents import agent
    from simcards.strategies.catalogue import search
    from simcards.strategies.definition import Strategy, strategy
    from simcards.strategies.effects import effect

__version__ = VERSION
__all__ = [
    "Card", "CheatView", "EffectTable", "EightsCard", "EightsView", "GoFishView", "Result", "SimcardsError",
    "SimcardsWarning", "Strategy", "Table", "advise", "agent", "balance", "cards", "chart", "compare", "design",
    "duel", "effect", "env", "events", "exploit", "explore", "gym_env", "impact", "learn", "load", "luck", "match",
    "metric", "replay", "report", "search", "simulate", "strategy", "sweep", "tournament", "tune",
]  # fmt: skip

# Loaded on first use, so that `simcards --help` waits for neither Numba nor pandas. The rest are in api.playing.
_HOMES = {
    "api.environment": ("env", "gym_env"),
    "api.events": ("events",),
    "analyses.own_metrics": ("metric",),
    "strategies.agents": ("agent",),
    "api.loading": ("load", "report"),
    "api.replaying": ("replay",),
    "api.table": ("Table",),
    "api.views": ("Card", "CheatView", "EffectTable", "EightsCard", "EightsView", "GoFishView"),
    "commands.result": ("Result",),
    "strategies.catalogue": ("search",),
    "strategies.definition": ("Strategy", "strategy"),
    "strategies.effects": ("effect",),
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'simcards' has no attribute '{name}'")
    home = next((home for home, names in _HOMES.items() if name in names), "api.playing")
    return getattr(importlib.import_module(f"simcards.{home}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
