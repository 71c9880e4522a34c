"""The single rules that a variant can be taken apart into."""

from collections.abc import Mapping
from dataclasses import dataclass

from simcards.sim.rules.keys import Value, shown

Changes = Mapping[str, Value | None]  # None takes a card's key away


def spell_changes(changes: Changes) -> str:
    return ", ".join(f"{key}={'off' if value is None else shown(value)}" for key, value in changes.items())


@dataclass(frozen=True)
class Wording:
    """A rule as a page tells it."""

    words: str
    instead: str = ""  # what holds without it, unless that is simply its absence
    is_minor: bool = False  # several such share one row of a chart


@dataclass(frozen=True)
class Rule:
    """What a player would call one rule: the keys with it, and the same keys without it."""

    name: str  # as stored tables have it
    on: Changes
    off: Changes
    needs: tuple[str, ...] = ()  # names of rules without which this one is off too
    plainly: Wording | None = None  # where the name will not do for a page

    @property
    def wording(self) -> Wording:
        return self.plainly or Wording(self.name)

    @property
    def keys(self) -> str:
        return spell_changes(self.on)
