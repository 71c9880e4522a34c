"""Keeping two strategies of one name apart, such as the files of two tunings."""

from collections.abc import Sequence
from dataclasses import replace

from simcards.strategies.definition import labelled
from simcards.strategies.player import Entrant


def told_apart(players: Sequence[Entrant]) -> list[Entrant]:
    """Where different players share a label, the second gets ` #2` after it, and so on."""
    by_label: dict[str, list[Entrant]] = {}
    found = []
    for player in players:
        namesakes = by_label.setdefault(player.label, [])
        place = next((place for place, other in enumerate(namesakes) if player.is_same_as(other)), len(namesakes))
        if place == len(namesakes):
            namesakes.append(player)
        number = place + 1
        renamed = labelled(player.strategy, f"{player.label} #{number}")
        found.append(player if number == 1 else replace(player, strategy=renamed, given=player.argument))
    return found
