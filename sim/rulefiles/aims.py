"""Giving rules the aim that a user has picked."""

from simcards.sim.engine.game import Rules
from simcards.sim.engine.game_metrics import AIMS
from simcards.sim.support.errors import SimcardsError, option, suggest
from simcards.sim.support.words import folded, listed

_LACKS = {
    "points": "has no points",
    "not losing": "has no last place",
    "match": "has no match that its players could play for",
}


def with_aim(rules: Rules, given: object) -> Rules:
    """None leaves the game's own."""
    if given is None:
        return rules
    spelling = folded(str(given).replace("-", " ").replace("_", " "))
    aim = next((aim for aim in AIMS if aim == spelling), None)
    if aim is None:
        raise SimcardsError(f"Unknown aim '{given}'. {suggest(spelling, AIMS)}")
    possible = rules.game.aims(rules)
    if aim not in possible:
        others = listed((f"'{other}'" for other in possible), "or")
        raise SimcardsError(f"{rules.name} {_LACKS[aim]}, so its aim cannot be '{aim}'. Give {option('aim')} {others}.")
    return rules.aiming_at(aim)
