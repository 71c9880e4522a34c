"""The types that a strategy's functions and an effect are handed, for annotations and help()."""

from simcards.sim.engine.view import PackCard as Card
from simcards.sim.games.cheat.view import CheatView
from simcards.sim.games.eights.effect_view import EffectTable
from simcards.sim.games.eights.view import EightsCard, EightsView
from simcards.sim.games.go_fish.view import GoFishView

__all__ = ["Card", "CheatView", "EffectTable", "EightsCard", "EightsView", "GoFishView"]
