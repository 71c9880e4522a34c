"""Training a player by self-play, or as a reply to one strategy, and measuring it on fresh deals."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from simcards.analyses.answers import NOT_STORED, Answer
from simcards.analyses.experiments.budget import other_seed
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.learning import affordable, trained_in
from simcards.analyses.experiments.probes import Contest
from simcards.analyses.learn.habits import FoundHabits, HabitExample, HabitSearch
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.tables import Line, Lines, as_tables, empty_table, lines_of, stall_line
from simcards.sim.engine.game import LEARNT
from simcards.sim.running.lineup import Lineup, Player
from simcards.sim.support.errors import log
from simcards.sim.support.words import tally
from simcards.strategies.definition import Strategy
from simcards.strategies.learning import files
from simcards.strategies.learning.checkpoints import Snapshot
from simcards.strategies.learning.habit_files import HabitList, name_with_habits, with_habits
from simcards.strategies.learning.player import FinishedNetwork, Home, Learnt
from simcards.strategies.learning.settings import TrainingSettings
from simcards.strategies.player import Entrant
from simcards.strategies.strategy_files import StrategyFile

REPLY = "reply"
HABITS_FILE = "habits.toml"
_HANDS_TO_CHECK, _HANDS_A_POINT = 400_000, 40_000
WORK_OF_A_CHECK, _WORK_OF_A_POINT = 6e6, 0.5e6  # in hands of `random` at Eights
_TRAINING, _CHECKING = 1, 2  # as uses of a seed


@dataclass(frozen=True)
class Trained:
    strategy: Strategy
    hands: int
    lines: Lines
    habits: FoundHabits
    listed: HabitList


@dataclass(frozen=True, kw_only=True)
class LearntAnswer(Answer):
    curve: pd.DataFrame
    habits: pd.DataFrame
    together: pd.DataFrame | None = None  # what the habits gain in all, if each is on top of those before it
    stalls: pd.DataFrame
    hands_trained: int
    has_habits_file: bool = False
    adopter: str  # who tried the habits
    examples: dict[str, HabitExample]  # by habit
    player: Strategy | None = field(default=None, metadata=NOT_STORED)
    habit_list: HabitList | None = field(default=None, metadata=NOT_STORED)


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
    is_a_reply: bool
    sparring: Entrant | None  # whose table it visits in self-play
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
        learnt = f"A network that learnt {rules.name} for {tally(rules.players, 'player')}, in {played}"
        return f"{learnt} against {against}." if rules.has_rivals else f"{learnt}."

    def _strategy(self, network: FinishedNetwork, summary: str) -> Strategy:
        return Learnt(Home.of(self.lineup.rules), (network,)).as_strategy(self.lineup.game, self.name, summary)

    def _among(self, player: Player, others: Player, most: int, work: float) -> Contest:
        hands = affordable(self._fresh.one_among(player, others), min(most, self.hands or most), work)
        return Contest.of(player, others, self._fresh, hands)

    def _curve(self, lab: Lab, snapshots: list[Snapshot]) -> list[Line]:
        players = {one.hands: Entrant.of(self._strategy(one.network, "")) for one in snapshots}
        probes = {
            hands: self._among(player, self.fields[0], _HANDS_A_POINT, _WORK_OF_A_POINT)
            for hands, player in players.items()
        }
        lines = []
        for hands, takings in lab.read_all(probes).items():
            keys = {"hands": hands, "field": self.fields[0].label}
            lines.append(Line(keys, self.lineup.rules.payoff.metric, takings.payoff))
        return lines

    def _check(self, lab: Lab, player: Entrant) -> Lines:
        lines, stalls = [], []
        for others in self.fields:
            among = self._among(player, others, _HANDS_TO_CHECK, WORK_OF_A_CHECK)
            alike = Contest.of(others, others, self._fresh, among.hands)
            mine, theirs = lab.read_all({"among": among, "alike": alike}).values()
            lines += lines_of({"field": others.label}, mine.by_metric | {"gain": mine.gain_on(theirs)})
            stalls.append(stall_line({"field": others.label}, mine.stalled))
        if not self.is_a_reply:
            alone = lab.read(self._among(player, player, _HANDS_A_POINT, _WORK_OF_A_POINT))
            stalls.append(stall_line({"field": self.name}, alone.stalled))
        return {"exploit" if self.is_a_reply else "learning": lines, "stalls": stalls}

    def play(self, lab: Lab, plan: Plan) -> Trained:
        lineup, adopter = self.lineup, self.lineup.players[0]
        assert isinstance(adopter, Entrant)
        opponent, seed = adopter if self.is_a_reply else None, other_seed(lineup.seed, _TRAINING)
        log.info("Training the player.")
        finished = trained_in(lab, TrainingSettings(lineup.rules, seed, opponent, self.hands, sparring=self.sparring))
        training, hands = finished.training, finished.training.standing.hands
        strategy = self._strategy(finished.network, self._summary(hands))
        log.info("Measuring it.")
        curve = self._curve(lab, [*training.snapshots, Snapshot(hands, finished.network)])
        lines = self._check(lab, Entrant.of(strategy)) | {"curve": curve}
        log.info("Looking for habits to copy.")
        teacher = training.optimiser.finished()
        found = HabitSearch(lab, lineup, teacher, Entrant.of(strategy), adopter, self.hands or _HANDS_TO_CHECK).run()
        listed = HabitList(Home.of(lineup.rules), teacher.foreseen, tuple(found.habits))
        return Trained(strategy, hands, lines, found, listed)

    def _can_write(self, listed: HabitList) -> bool:
        """A file can name only a strategy that is made of functions."""
        return bool(listed.habits) and not self.fields[0].definition.make_entrant

    def summarise(self, played: Trained, kept: KeptHands | None) -> LearntAnswer:
        empty = {"habits": empty_table(["habit", "finding"])}
        tables = empty | as_tables(played.lines | played.habits.lines)
        kind: type[LearntAnswer] = Exploitation if self.is_a_reply else Learning
        return kind(
            **tables,
            hands_trained=played.hands,
            has_habits_file=self._can_write(played.listed),
            adopter=self.fields[0].label,
            examples=played.habits.examples,
            player=played.strategy,
            habit_list=played.listed,
        )

    @property
    def file(self) -> str:
        return f"{self.name}.toml"

    def files(self, answer: LearntAnswer, folder: Path) -> dict[str, str]:
        assert answer.player and answer.habit_list
        texts, adopter = {self.file: files.text_of(answer.player)}, self.fields[0]
        if answer.has_habits_file:
            texts[HABITS_FILE] = StrategyFile.of(adopter, name_with_habits(adopter), folder, answer.habit_list).text()
        return texts

    def extras(self, answer: LearntAnswer) -> dict[str, object]:
        assert answer.habit_list
        adopter = self.fields[0]
        return {
            "strategy": answer.player,
            "with_habits": with_habits(adopter, answer.habit_list, name_with_habits(adopter)),
        }
