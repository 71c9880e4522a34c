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
    called: str = ""  # a few words that can be the subject of a sentence: `passing three cards`


@dataclass(frozen=True)
class Rule:
    """What a player would call one rule: the keys with it, and the same keys without it."""

    wording: Wording
    on: Changes
    off: Changes
    needs: tuple[str, ...] = ()  # names of rules without which this one is off too
    rival: str = ""  # the value that it is set against, where its key is tried at several

    @property
    def name(self) -> str:
        """As tables have it."""
        return f"{self.wording.words} (not: {self.rival})" if self.rival else self.wording.words

    @property
    def keys(self) -> str:
        return spell_changes(self.on)
