"""A strategy's habits: things that it does, each with the settings at which it no longer does so."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from simcards.strategies.catalogue import built_in_player
from simcards.strategies.parameters import Parameter
from simcards.strategies.player import Entrant

_BEGINS_AS_A_NOUN = re.compile(r"(how|what|when|whether|which|the|an?|its|chance|weight|\w+ of)\b", re.IGNORECASE)
# By game and name: a strategy that plays like a built-in one, and has parameters for what that does.
_WITH_PARAMETERS = {("eights", "counter"): "weighted"}
# Parameters that a person would take for one habit, by game and strategy.
_TOGETHER = {
    ("eights", "weighted"): {
        "play and name your longest suit": ("long_suit", "name_long"),
        "play and name a suit that the next player could not follow": ("their_gap", "name_gap"),
    }
}


@dataclass(frozen=True)
class Habit:
    words: str  # as advice, such as `save wild cards`
    parameters: tuple[str, ...]
    without: Entrant  # the player, with this switched off


def switchable(player: Entrant) -> Entrant:
    """One that plays the same, and whose parameters switch its habits."""
    game = player.definition.game
    name = None if player.is_own else _WITH_PARAMETERS.get((game.name, player.name))
    return built_in_player(game, name) if name else player


def _is_a_deed(meaning: str) -> bool:
    """As `save wild cards` is, and `how often it bluffs` is not."""
    return bool(meaning) and not _BEGINS_AS_A_NOUN.match(meaning)


def against_0(name: str, meaning: str, value: float) -> str:
    """What it means to have a parameter at all."""
    if not _is_a_deed(meaning):
        return f"set {name.replace('_', ' ')}{f' ({meaning})' if meaning else ''} to {value:g}"
    return meaning if value >= 0 else f"do not {meaning}"


def against_another(name: str, meaning: str, value: float, other: float, is_chance: bool) -> str:
    """What it means to have one value of a parameter, and not the other."""
    if not _is_a_deed(meaning) or value * other < 0 or other == 0:
        return against_0(name, meaning, value)
    words = f"be {'more' if value > other else 'less'} ready to {meaning}"
    return f"{words} ({value:.0%} of the time, not {other:.0%})" if is_chance else words


def _alternatives(player: Entrant, parameter: Parameter, usual: float) -> list[Habit]:
    """The parameter switched off, and set as usual."""
    name, value, habits = parameter.name, player.strategy.parameters[parameter.name], []
    is_chance = not player.is_own and parameter.is_from_0_to_1
    for other in dict.fromkeys([parameter.nearest(0.0), usual]):
        if other != value:
            words = against_another(name, parameter.meaning, value, other, is_chance)
            habits.append(Habit(words, (name,), player.with_settings(**{name: other})))
    return habits


def _usual_settings(player: Entrant, rival: Entrant) -> Mapping[str, float]:
    """The rival's, if it is the same strategy, and else the defaults."""
    if switchable(rival).code == player.code:
        return switchable(rival).strategy.parameters
    return {name: parameter.default for name, parameter in player.definition.parameters.items()}


def habits_of(player: Entrant, rival: Entrant) -> list[Habit]:
    """Of a `switchable` player. A search or a network has none that a person could copy."""
    definition, values = player.definition, player.strategy.parameters
    if definition.is_search or definition.make_entrant:
        return []
    usual, habits = _usual_settings(player, rival), []
    groups = {} if player.is_own else _TOGETHER.get((definition.game.name, player.name), {})
    for words, names in groups.items():
        if all(values[name] == usual[name] > 0 for name in names):
            habits.append(Habit(words, names, player.with_settings(**dict.fromkeys(names, 0.0))))
    in_a_group = {name for habit in habits for name in habit.parameters}
    for name, parameter in definition.parameters.items():
        if name not in in_a_group:
            habits += _alternatives(player, parameter, usual[name])
    return habits
