"""The job that a checked spec becomes, and the checks of the options that all commands share."""

import functools
import importlib.metadata
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from simcards.analyses.answers import Commands
from simcards.analyses.experiments.budget import MAX_HANDS, Budget, fewest_hands
from simcards.analyses.experiments.careful import careful_player
from simcards.analyses.learn.question import HABITS_FILE
from simcards.analyses.own_metrics import OwnMetric, find_metrics
from simcards.analyses.question import Question
from simcards.commands.options import VARIANTS, Form, Spec, Variant
from simcards.sim.engine.game import LEARNT, GameType, Rules
from simcards.sim.engine.game_metrics import Aim
from simcards.sim.rulefiles.aims import with_aim
from simcards.sim.rulefiles.given import as_typed, with_given
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.rules.keys import plain, whole
from simcards.sim.running.lineup import MAX_SEED, Lineup, Player
from simcards.sim.running.runner import MOST_WORKERS
from simcards.sim.support.errors import SimcardsError, warn
from simcards.sim.support.resources import usable_cores
from simcards.sim.support.shell import command_text, path_text
from simcards.sim.support.toml_reading import flatten
from simcards.strategies.catalogue import Strategies, default_set, seat_all, usual_player
from simcards.strategies.effects import find_effects
from simcards.strategies.labels import Label
from simcards.strategies.learning.files import file_name, text_of
from simcards.strategies.learning.on_demand import trained_among
from simcards.strategies.player import Entrant
from simcards.strategies.precompile import start_on_the_machine

SomeSpec = TypeVar("SomeSpec", bound=Spec)
SomeQuestion = TypeVar("SomeQuestion", bound=Question[Any, Any])
# In hands of `random` at Eights.
USUAL_WORK = 20e6  # of a default: about a quarter of a minute on two cores, besides any training
_AFFORDABLE_COST = 100  # of one hand
_FEWEST_USUAL_HANDS = 2000
# A house edge is a hundredth of a hand's spread or less, so a fast game for one gets more hands and more work.
HANDS_FOR_AN_EDGE, _WORK_FOR_AN_EDGE = 50, 4  # times the usual
_LEAST_STEP = 0.8
_LEAST_SAVING = 0.95  # a step that leaves more of the work is not worth its hands
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12}
_COUNT = re.compile(r"(\d{1,20}(?:\.\d*)?(?:e\+?\d\d?)?)([kmbgt]?)")
_WITH_COMMAS = re.compile(r"\d{1,3}(,\d{3})+")
_AMBIGUOUS = re.compile(r"\d{1,3}\.\d{3}")  # 1.000 is a thousand in much of the world, and one in the rest


def hand_count(value: object) -> int:
    """`2000000`, `2e6`, `2M` or `2_000_000`."""
    text = str(value).strip().lower().replace("_", "")
    if _WITH_COMMAS.fullmatch(text):
        text = text.replace(",", "")
    found = _COUNT.fullmatch(text)
    if found and not _AMBIGUOUS.fullmatch(text):
        count = Decimal(found[1]) * _SUFFIXES[found[2]]
        if count == int(count) and 1 <= count <= MAX_HANDS:
            return int(count)
    raise SimcardsError(f"hands cannot be {value!r}. It takes a whole number from 1 to 1e13, such as 50000, 2e6 or 2M.")


def small_share(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 < value < 1:
        raise SimcardsError(f"{name} cannot be {value!r}. It takes a number between 0 and 1, such as 0.005.")
    return float(value)


def as_list(value: str | Sequence[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def check_out(out: object) -> None:
    if out is None:
        return
    if not isinstance(out, (str, os.PathLike)) or not os.fspath(out) or "\0" in os.fspath(out):
        raise SimcardsError(f"out cannot be {out!r}. It takes the path of a folder.")


def with_plain_values(spec: Spec) -> Spec:
    """Scripts hand over NumPy's numbers, Series and generators. Checks see Python's own numbers and lists."""
    takes_keys = [name for name, one in spec.options().items() if one.flag.form in (Form.SETTINGS, Form.PAIRS)]
    values: dict[str, Any] = {}
    for name, value in vars(spec).items():
        is_by_key = name in takes_keys and isinstance(value, pd.Series)
        values[name] = value.to_dict() if is_by_key else plain(name, value)
    if isinstance(rules := values["rules"], Mapping):
        values["rules"] = {key: plain(str(key), value) for key, value in rules.items()}
    return replace(spec, **values)


def _variants_in(spec: Spec) -> list[Any]:
    """What is no variant is left for `resolve` to refuse."""
    takes_several = spec.options()["variant"].flag == VARIANTS
    if takes_several and isinstance(spec.variant, (list, tuple)) and spec.variant:
        return list(spec.variant)
    return [spec.variant]


def seats_as_text(players: Sequence[Entrant], usual: str = "random") -> str | None:
    """As the option `strategies`, which can be left out where all play the `usual` one."""
    names = [player.argument for player in players]
    if len(set(names)) > 1:
        return ",".join(names)
    return None if names[0] == usual else names[0]


def scaled_default(hands: int, lineup: Lineup) -> float:
    """Slow games and slow players get fewer hands, so that a default takes about as long.

    That of an unfamiliar game is left to `Checked.bounded`.
    """
    if lineup.game.is_unfamiliar:
        return hands
    return max(_FEWEST_USUAL_HANDS, hands / lineup.game.pace / max(1.0, lineup.cost / _AFFORDABLE_COST))


def rounded_hands(hands: float, rules: Rules) -> int:
    """Counted work gives odd numbers."""
    return max(fewest_hands(rules), int(float(f"{hands:.2g}")))


@dataclass(frozen=True)
class Checked:
    """The common options of a spec, once they are known to be right."""

    command: str
    variants: list[Variant]  # as they were given
    rules: Rules  # of the first
    others: list[Rules]
    settings: Mapping[str, object]
    seed: int
    workers: int | None
    hands: int | None
    precision: float | None
    metrics: tuple[OwnMetric, ...]

    @classmethod
    def of(cls, spec: Spec) -> "Checked":
        variants = _variants_in(spec)
        effects = find_effects(spec.effects)
        rules = with_aim(resolve(variants[0], spec.players, spec.rules, effects=effects), spec.aim)
        rules = with_given(rules, spec.given, spec.aim)
        others = [resolve(variant, rules.players, spec.rules, quiet=True, effects=effects) for variant in variants[1:]]
        for other in others:
            if other.game != rules.game:
                raise SimcardsError(f"{rules.name} and {other.name} are different games. Give variants of one game.")
        others = [with_given(with_aim(other, spec.aim), spec.given) for other in others]
        if effects and spec.command != "sweep" and not any(one.effects_in_use for one in [rules, *others]):
            warn(f"No card has the effect {effects[0].name}. Give it to one, as in cards.K.effect={effects[0].name}.")
        seed = whole("seed", spec.seed, 0, MAX_SEED)
        workers = None if spec.workers is None else whole("workers", spec.workers, 1, MOST_WORKERS)
        start_on_the_machine(rules.game, (workers or usable_cores()) > 1)
        hands = None if spec.hands is None else hand_count(spec.hands)
        precision = None if spec.precision is None else small_share("precision", spec.precision)
        if hands and precision:
            raise SimcardsError("--hands and --precision both say how long to play. Give one of them.")
        check_out(spec.out)
        metrics = find_metrics(getattr(spec, "metrics", None), rules)
        settings = dict(flatten(spec.rules or {}))
        return cls(spec.command, variants, rules, others, settings, seed, workers, hands, precision, metrics)

    @property
    def game(self) -> GameType:
        return self.rules.game

    def require_choices(self) -> None:
        if not self.game.reference:
            raise SimcardsError(
                f"Nobody has a choice to make in {self.game.title}, so {self.command} has no strategies to work on. "
                "Try compare."
            )

    def seat(self, strategies: Strategies) -> tuple[Entrant, ...]:
        """By default, the game's usual table for an analysis."""
        if strategies is None:
            return (usual_player(self.game),) * self.rules.players
        return seat_all(strategies, self.rules)

    def lineup(self, players: Sequence[Entrant], beside: Iterable[Rules] = ()) -> Lineup:
        """`beside` are the other rules that the job plays, or the single changes that it combines."""
        return Lineup(self.rules, tuple(players), self.seed, self.metrics).beside(beside)

    def as_text(self, players: Sequence[Entrant]) -> str | None:
        return seats_as_text(players, usual_player(self.game).argument)

    def one_among(self, lone: Entrant, field: Entrant) -> tuple[Entrant, ...]:
        return tuple(field if seat % self.rules.sides else lone for seat in range(self.rules.players))

    @property
    def is_for_an_edge(self) -> bool:
        is_fast = self.game.is_unfamiliar and self.game.pace == 1 and not self.game.runs_in_python
        asks_for_it = self.command not in ("cards", "match")
        return asks_for_it and self.rules.payoff.is_points and not self.rules.has_rivals and is_fast

    def budget(self, default_hands: float) -> Budget:
        return Budget(self.hands or max(fewest_hands(self.rules), round(default_hands)), self.precision)

    def bounded(self, question: SomeQuestion, work: float = USUAL_WORK) -> SomeQuestion:
        """With fewer hands, if those are a default and would take too long.

        Some experiments have a least number of hands, so the work does not shrink as fast as the hands do.
        """
        if self.hands or self.precision or not (self.game.is_unfamiliar or question.has_trainings):
            return question
        if self.is_for_an_edge:
            question = replace(question, budget=Budget(question.budget.hands * HANDS_FOR_AN_EDGE))
            work *= _WORK_FOR_AN_EDGE if work <= USUAL_WORK else 1  # tuning has more already
        its_work = question.work
        while its_work > work:
            hands = rounded_hands(question.budget.hands * min(_LEAST_STEP, work / its_work), self.rules)
            smaller = replace(question, budget=Budget(hands))
            if smaller.work > _LEAST_SAVING * its_work:
                break
            question, its_work = smaller, smaller.work
        return question

    def settle(self, spec: SomeSpec, budget: Budget) -> SomeSpec:
        """The spec with its common options in their one spelling, and their defaults filled in."""
        if self.metrics:
            named: dict[str, Any] = {
                "metrics": [metric.argument for metric in self.metrics]
            }  # only some specs have them
            spec = replace(spec, **named)
        return replace(
            spec,
            rules=self.settings,
            effects=list(dict.fromkeys(effect.code.file for effect in self.rules.effects if effect.code)),
            players=self.rules.players,
            aim=self.rules.other_aim,
            given=as_typed(self.rules, self.rules.given) or spec.given,
            hands=None if budget.precision else budget.hands,
            precision=budget.precision,
            seed=self.seed,
            workers=self.workers,
        )


@dataclass(frozen=True)
class Job:
    """A call that has been checked."""

    spec: Spec  # settled, so that its command line gives this result
    lineup: Lineup
    budget: Budget
    question: Question[Any, Any] | None  # None for a plain run
    inputs: Collection[Path] = ()  # the files that its check has read
    unseated: Sequence[Player] = ()  # those whom the lineup's players are compared with, where there are no rivals
    only_totals: bool = False  # of the hands of a plain run
    replay_line: str = ""
    judged_by: Aim | None = None  # if the tables go by another aim than the players do
    card_metrics: dict[str, str] = field(default_factory=dict)  # the card that each is about, by its name
    duel: tuple[str, str] | None = None  # the strategy file that it writes, and an opponent to try that against

    @classmethod
    def asking(cls, question: Question[Any, Any], spec: Spec, checked: Checked, work: float = USUAL_WORK) -> "Job":
        question = checked.bounded(question, work)
        return cls(checked.settle(spec, question.budget), question.lineup, question.budget, question)

    @property
    def identity(self) -> object:
        """What makes two calls with one lineup the same run."""
        if self.only_totals:
            return "totals"
        identity = self.question.identity if self.question else None
        if self.unseated:
            identity = [identity, [player.identity for player in self.unseated]]
        metrics = [[metric.name, metric.source] for metric in self.lineup.metrics]
        return [identity, metrics] if metrics else identity

    @functools.cached_property
    def player_files(self) -> dict[str, str]:
        """The players that were trained for its table, by the names of their files."""
        found = {player.identity["source"]: player for player in trained_among(self.lineup.players)}
        return {file_name(place): text_of(player.as_trained()) for place, player in enumerate(found.values())}

    def _use_line(self, folder: Path | None, other_file: str = "") -> str:
        if folder is None or self.duel is None:
            return ""
        file, opponent = self.duel
        return command_text("duel", *self.spec.table_words(), path_text(folder / (other_file or file)), opponent)

    def commands(self, folder: Path | None) -> Commands:
        spec = self.spec
        game = self.lineup.game
        players = (
            [*self.question.entrants, *self.unseated, *default_set(game)] if self.question else self.lineup.players
        )
        careful = careful_player(self.lineup)
        return Commands(
            spec.command_line(),
            spec.settings(),
            replay_line=self.replay_line,
            use_line=self._use_line(folder),
            habits_line=self._use_line(folder, HABITS_FILE) if HABITS_FILE in spec.writes else "",
            judged_by=self.judged_by,
            careful_player=careful.label if careful else "",
            obstacles=game.obstacles if self.question and game.reference == LEARNT else [],
            libraries={name: importlib.metadata.version(name) for name in spec.libraries},
            own_metrics={metric.name: metric.meaning for metric in self.lineup.metrics} | self.card_metrics,
            own_players={player.label: player.summary for player in players if _is_own_or_renamed(player)},
        )


def _is_own_or_renamed(player: Player) -> bool:
    return player.is_own or Label.of(player.label).name != player.identity["name"]
