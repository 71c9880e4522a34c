"""The careful player, whose gain on random ones is a game's skill."""

from collections.abc import Iterable

from simcards.sim.engine.game import LEARNT
from simcards.sim.running.lineup import Lineup, Player
from simcards.strategies.catalogue import reference_player
from simcards.strategies.labels import Label


def careful_player(lineup: Lineup) -> Player | None:
    """A learnt one who sits at the table, or else the reference player. None where there is no such player."""
    game = lineup.game
    if not game.reference:
        return None
    seated = [player for player in lineup.players if has_trainings([player.label])]
    reference = reference_player(game)
    return next(iter(seated), reference if reference.name == game.reference else None)


def has_trainings(labels: Iterable[str]) -> bool:
    """Whether one of these players has learnt, so that a finding could be the luck of one training."""
    return any(Label.of(label).name == LEARNT for label in labels)
