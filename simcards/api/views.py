"""The types that a strategy's functions and an effect are handed, for annotations and help()."""

from simcards.sim.cheat.view import View as CheatView
from simcards.sim.eights.effect_table import EffectTable
from simcards.sim.eights.view import Card as EightsCard
from simcards.sim.eights.view import View as EightsView
from simcards.sim.go_fish.view import View as GoFishView
from simcards.sim.view import Card

__all__ = ["Card", "CheatView", "EffectTable", "EightsCard", "EightsView", "GoFishView"]
