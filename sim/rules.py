"""A variant's rules with all layers applied, and the single rules that it can be taken apart into."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from simcards.sim.keys import shown

Changes = Mapping[str, Any]  # None takes a card's key away


@dataclass(frozen=True)
class Rules:
    game: str
    name: str  # as the user gave it, house rules included
    title: str
    description: str
    players: int
    values: Mapping[str, Any]  # every key of the game, and those card keys that some layer set

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def changed(self, changes: Changes) -> "Rules":
        values = {**self.values, **changes}
        return replace(self, values={key: value for key, value in values.items() if value is not None})

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Rules":
        values = {key: tuple(value) if isinstance(value, list) else value for key, value in stored["values"].items()}
        return cls(**{**stored, "values": values})


@dataclass(frozen=True)
class Rule:
    """What a player would call one rule: the keys with it, and the same keys without it."""

    name: str
    on: Changes
    off: Changes
    needs: tuple[str, ...] = field(default=())  # names of rules without which this one is off too

    @property
    def keys(self) -> str:
        return ", ".join(f"{key}={'off' if value is None else shown(value)}" for key, value in self.on.items())
