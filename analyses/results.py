"""All that a report is drawn from."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from simcards.sim.game import Game, game_named
from simcards.sim.rules import Rules


@dataclass(frozen=True)
class Results:
    command: str
    rules: Rules
    labels: list[str]  # each seat's strategy
    seed: int
    tables: dict[str, pd.DataFrame]
    facts: dict[str, Any]

    @property
    def game(self) -> Game:
        return game_named(self.rules.game)
