"""Training a player by self-play, or as a reply to one strategy, and measuring it on fresh deals."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from simcards.analyses.answers import NOT_STORED, Answer
from simcards.analyses.experiments.budget import other_seed
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.learning import LEARNT, affordable, entrant_for, trained
from simcards.analyses.experiments.probes import Contest
from simcards.analyses.learn.habits import HabitExample, TriedHabits, tried_habits
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.tables import Line, Lines, as_tables, empty_table, lines_of, stall_line
from simcards.sim.running.lineup import Lineup, Player
from simcards.sim.support.words import tally
from simcards.strategies.definition import Strategy
from simcards.strategies.learning import files
from simcards.strategies.learning.checkpoints import Snapshot
from simcards.strategies.learning.settings import TrainingSettings
from simcards.strategies.player import Entrant

REPLY = "reply"
_HANDS_TO_CHECK, _HANDS_A_POINT = 400_000, 40_000
_WORK_OF_A_CHECK, _WORK_OF_A_POINT = 10e6, 0.5e6  # in hands of `random` at Eights
_TRAINING, _CHECKING = 1, 2  # as uses of a seed


@dataclass(frozen=True)
class Trained:
    strategy: Strategy
    hands: int
    lines: Lines
    habits: TriedHabits


@dataclass(frozen=True, kw_only=True)
class LearntAnswer(Answer):
    curve: pd.DataFrame
    habits: pd.DataFrame
    stalls: pd.DataFrame
    hands_trained: int
    adopter: str  # who tried the habits
    examples: dict[str, HabitExample]  # by habit
    player: Strategy | None = field(default=None, metadata=NOT_STORED)


@dataclass(frozen=True, kw_only=True)
class Learning(LearntAnswer):
    learning: pd.DataFrame


@dataclass(frozen=True, kw_only=True)
class Exploitation(LearntAnswer):
    exploit: pd.DataFrame


@dataclass(frozen=True)
class Learn(Question[Trained, LearntAnswer]):
    """The lineup's player is the one to measure against, and tries the habits."""

    fields: Sequence[Entrant]  # among which it is measured; the first is the lineup's
    yardstick: Entrant  # the field of the learning curve
    is_a_reply: bool
    hands: int | None  # None for the usual work

    @property
    def identity(self) -> object:
        return self.hands

    @property
    def entrants(self) -> Sequence[Player]:
        return self.fields

    @property
    def name(self) -> str:
        return REPLY if self.is_a_reply else LEARNT

    @property
    def _fresh(self) -> Lineup:
        return replace(self.lineup, seed=other_seed(self.lineup.seed, _CHECKING))

    def _summary(self, hands: int) -> str:
        rules, played = self.lineup.rules, tally(hands, "hand")
        against = f"a table of {self.fields[0].label}" if self.is_a_reply else "itself"
        return f"A network that learnt {rules.name} for {rules.players} players, in {played} against {against}."

    def _among(self, player: Player, others: Player, most: int, work: float) -> Contest:
        hands = affordable(self._fresh.one_among(player, others), min(most, self.hands or most), work)
        return Contest.of(player, others, self._fresh, hands)

    def _curve(self, lab: Lab, snapshots: list[Snapshot]) -> list[Line]:
        players = {one.hands: entrant_for(one.player, self.lineup, self.name, "") for one in snapshots}
        probes = {
            hands: self._among(player, self.yardstick, _HANDS_A_POINT, _WORK_OF_A_POINT)
            for hands, player in players.items()
        }
        lines = []
        for hands, takings in lab.read_all(probes).items():
            keys = {"hands": hands, "field": self.yardstick.label}
            lines.append(Line(keys, self.lineup.rules.payoff.metric, takings.payoff))
        return lines

    def _check(self, lab: Lab, player: Entrant) -> Lines:
        lines, stalls = [], []
        for others in self.fields:
            among = self._among(player, others, _HANDS_TO_CHECK, _WORK_OF_A_CHECK)
            alike = Contest.of(others, others, self._fresh, among.hands)
            mine, theirs = lab.read_all({"among": among, "alike": alike}).values()
            lines += lines_of({"field": others.label}, mine.by_metric | {"gain": mine.gain_on(theirs)})
            stalls.append(stall_line({"field": others.label}, mine.stalled))
        if not self.is_a_reply:
            alone = lab.read(self._among(player, player, _HANDS_A_POINT, _WORK_OF_A_POINT))
            stalls.append(stall_line({"field": self.name}, alone.stalled))
        return {"exploit" if self.is_a_reply else "learning": lines, "stalls": stalls}

    def play(self, lab: Lab, plan: Plan) -> Trained:
        lineup, opponent = self.lineup, self.fields[0] if self.is_a_reply else None
        settings = TrainingSettings(lineup.rules, other_seed(lineup.seed, _TRAINING), opponent, self.hands)
        snapshots = trained(lab, settings)
        last = snapshots[-1]
        strategy = last.player.as_strategy(lineup.game, self.name, self._summary(last.hands))
        lines = self._check(lab, Entrant.of(strategy)) | {"curve": self._curve(lab, snapshots)}
        habits = tried_habits(lab, lineup, last.player, self.fields[0], self.hands or _HANDS_TO_CHECK)
        return Trained(strategy, last.hands, lines, habits)

    def summarise(self, played: Trained, kept: KeptHands | None) -> LearntAnswer:
        empty = {"habits": empty_table(["habit", "finding"])}
        tables = empty | as_tables(played.lines | {"habits": played.habits.lines})
        kind: type[LearntAnswer] = Exploitation if self.is_a_reply else Learning
        return kind(
            **tables,
            hands_trained=played.hands,
            adopter=self.fields[0].label,
            examples=played.habits.examples,
            player=played.strategy,
        )

    @property
    def file(self) -> str:
        return f"{self.name}.toml"

    def files(self, answer: LearntAnswer, folder: Path) -> dict[str, str]:
        assert answer.player
        return {self.file: files.text_of(answer.player)}

    def extras(self, answer: LearntAnswer) -> dict[str, object]:
        return {"strategy": answer.player}
