"""The types that a strategy's functions and an effect are handed, for annotations and help()."""

from simcards.sim.engine.view import Card
from simcards.sim.games.cheat.view import View as CheatView
from simcards.sim.games.eights.effect_view import EffectTable
from simcards.sim.games.eights.view import Card as EightsCard
from simcards.sim.games.eights.view import View as EightsView
from simcards.sim.games.go_fish.view import View as GoFishView

__all__ = ["Card", "CheatView", "EffectTable", "EightsCard", "EightsView", "GoFishView"]
