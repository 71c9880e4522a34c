"""What an analysis hands to its page, and the form in which that is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Self

import msgspec
import pandas as pd

from simcards.analyses.stats.metric_lists import metrics_of
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.game_metrics import Aim, Metric
from simcards.sim.engine.payoff import Payoff

# As the `metadata` of a field of an answer.
MORE_TABLES = {"role": "more tables"}  # it holds tables whose names only the game knows
NOT_STORED = {"role": "not stored"}
_TABLE_TYPES = (pd.DataFrame, pd.DataFrame | None)


@dataclass(frozen=True, kw_only=True)
class Answer:
    """Each analysis has a subclass. Its DataFrames are stored as Parquet, and its other fields as facts in run.json.

    So its fields are the schema of stored folders: one that is added needs a step in `commands/upgrading.py`, unless
    its default holds for older folders too.
    """

    notes: list[str] = field(default_factory=list)  # what a reader must know to read the figures rightly
    most_capped: float = 0.0  # the largest share of hands that any length in it leaves out
    span: float = 1.0  # how far a good hand lies from a bad one, which says what is a small difference
    has_first_hands: bool = False  # only, even if today's rules let hands follow each other

    @classmethod
    def own_tables(cls, tables: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
        """Those that it has a field for."""
        return {one.name: tables[one.name] for one in fields(cls) if one.type in _TABLE_TYPES and one.name in tables}

    def tables(self) -> dict[str, pd.DataFrame]:
        tables = {}
        for one in fields(self):
            value = getattr(self, one.name)
            if one.metadata == MORE_TABLES:
                tables.update(value)
            elif isinstance(value, pd.DataFrame):
                tables[one.name] = value
        return tables

    @property
    def has_figures(self) -> bool:
        """False if the hands were too few for any estimate."""
        return any(table.estimate.notna().any() for table in self.tables().values() if "estimate" in table)

    def facts(self) -> dict[str, object]:
        """As JSON holds them."""
        names = [one.name for one in fields(self) if one.type not in _TABLE_TYPES and not one.metadata]
        return {name: msgspec.to_builtins(getattr(self, name)) for name in names}

    @classmethod
    def restored(cls, facts: Mapping[str, object], tables: Mapping[str, pd.DataFrame]) -> Self:
        """Raises `msgspec.ValidationError` if anything is missing or of the wrong type."""
        values = {**facts, **tables}
        own = {one.name for one in fields(cls)}
        for one in fields(cls):
            if one.metadata == MORE_TABLES:
                values[one.name] = {name: table for name, table in tables.items() if name not in own}
        return msgspec.convert(values, cls)


@dataclass(frozen=True)
class Commands:
    """Lines that a page offers its reader. They are stored among the facts."""

    command_line: str = ""  # gives this result again
    settings: list[str] = field(default_factory=list)  # the single keys that it sets
    replay_line: str = ""  # tells a hand, once its number is added
    use_line: str = ""  # plays with a file that was written
    habits_line: str = ""  # the same for a list of habits, if one was
    libraries: dict[str, str] = field(default_factory=dict)  # versions without which the numbers may differ
    own_metrics: dict[str, str] = field(default_factory=dict)  # the meaning of each that the user gave, by its name
    own_players: dict[str, str] = field(default_factory=dict)  # how each plays that is not built in, by its label
    careful_player: str = ""  # its label, if there is one
    obstacles: list[str] = field(default_factory=list)  # the lines for which no player could be trained
    judged_by: Aim | None = None  # if the tables go by another aim than the players do, as those of `match`


@dataclass(frozen=True)
class Setup:
    """What an answer is about."""

    command: str
    rules: Rules
    labels: list[str]  # each seat's strategy
    seed: int
    commands: Commands
    # These two come from the answer. See `fitted` in reports/claims/meanings.py.
    has_first_hands: bool = False
    points_in: int = 1  # the hands for which a page tells the points

    @property
    def game(self) -> GameType:
        return self.rules.game

    @property
    def careful(self) -> str:
        return self.commands.careful_player

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def aim(self) -> Aim:
        own = self.rules.for_one_hand() if self.command == "cards" else self.rules
        return self.commands.judged_by or own.aim

    @property
    def payoff(self) -> Payoff:
        return Payoff.of(self.aim, self.rules.scoring)

    @property
    def metrics(self) -> tuple[Metric, ...]:
        """The game's, and then the user's."""
        return metrics_of(self.rules, self.commands.own_metrics, self.payoff)

    @property
    def has_teams(self) -> bool:
        return self.rules.sides < self.players

    @property
    def has_rivals(self) -> bool:
        return self.rules.has_rivals

    @property
    def has_fair_share(self) -> bool:
        """Only wins among rivals have a share that is fair whoever plays."""
        return self.payoff.counts_wins and self.has_rivals

    @property
    def in_matches(self) -> bool:
        return self.rules.in_matches and not self.has_first_hands
