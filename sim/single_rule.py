"""The single rules that a variant can be taken apart into."""

from collections.abc import Mapping
from dataclasses import dataclass

from simcards.sim.keys import Value, shown

Changes = Mapping[str, Value | None]  # None takes a card's key away


def spell_changes(changes: Changes) -> str:
    return ", ".join(f"{key}={'off' if value is None else shown(value)}" for key, value in changes.items())


@dataclass(frozen=True)
class Rule:
    """What a player would call one rule: the keys with it, and the same keys without it."""

    name: str
    on: Changes
    off: Changes
    needs: tuple[str, ...] = ()  # names of rules without which this one is off too

    @property
    def keys(self) -> str:
        return spell_changes(self.on)
