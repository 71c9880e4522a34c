"""Training a player, against itself or against a table of another strategy.

Each *round* plays some hands with the network as it is, and takes one step along their gradient. The hands are split
among a fixed number of *shards*, so the player does not depend on the number of workers.
"""

import contextlib
import io
import math
import time
import zipfile
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import CAPPED, CARDS_LEFT, OUTCOME, TURNS
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import cards_held
from simcards.sim.native.sources import SOURCE_HASH
from simcards.sim.running import batch
from simcards.sim.running.batch import Numbers, Rows
from simcards.sim.running.lineup import Lineup, Player, digest
from simcards.sim.running.rewards import rewards_of
from simcards.sim.running.runner import Runner
from simcards.sim.storage.files import TRAINING, write_whole
from simcards.sim.support.errors import log
from simcards.strategies.catalogue import built_in_player
from simcards.strategies.learning.gradient import Aims, Findings, Weights, add_gradient
from simcards.strategies.learning.journal import Journal
from simcards.strategies.learning.optimiser import Optimiser
from simcards.strategies.learning.player import Home, Learnt, Pupil

SHARDS = 8
# Work is counted in moves: one for each feature of each choice, and these for the rest.
USUAL_WORK = 15e9
_WORK_OF_A_CHOICE = 40
_WORK_OF_A_HAND = 60  # of `random` at Eights
_WORK_OF_A_ROW = 200  # in each round
_ROUNDS = 8000  # where there is work for so many
_LEAST_WORK_A_ROUND = 400_000
_HANDS_FOR_SCALES = 100
_RATES = (0.008, 0.001)  # Adam's, at the start and at the end
# The same for the worth of entropy, where a typical advantage is 1. It is shared among a seat's choices in a hand.
_MIXING = (0.5, 0.1)
_MOST_SHARING = 20
# Where one wins by shedding cards, each that is shed soon earns something. That shows the way before the first win.
_PER_CARD_SHED = 0.05
_IMPATIENCE = 0.05
_GUIDED_UNTIL = 0.4  # this share of the training
_COST_OF_A_STALL = 0.5  # to everybody, or whoever is losing would not mind one
_LONGEST, _FEWEST_TURNS = 5, 200  # a hand is stopped after so many times the usual length
_AVERAGED_FROM = 0.7  # players who bluff each other go round in circles, and the middle of the circle is best
SNAPSHOTS = (0.01, 0.03, 0.1, 0.25, 0.5, 0.75)  # the shares of a training after which its player is kept
_SECONDS_BETWEEN_SAVES = 5


@dataclass
class _Standing:
    """How far a training has come."""

    hands: int = 0
    work: float = 0.0
    work_a_hand: float = 0.0  # in the last round
    typical_advantage: float = 1.0
    choices_a_seat: float = 1.0  # in a hand


@dataclass(frozen=True)
class Snapshot:
    hands: int
    player: Learnt


@dataclass
class _Shard:
    journal: Journal = field(default_factory=Journal)
    gradient: Weights = field(default_factory=Weights)
    findings: Findings = field(default_factory=Findings)

    @property
    def new_keys(self) -> NDArray[np.int32]:
        return np.ctypeslib.as_array(self.findings.new_keys)[: self.findings.new_keys_used]


@dataclass(frozen=True)
class Course:
    """All that decides a training."""

    rules: Rules
    seed: int
    opponent: Player | None  # None for self-play
    hands: int | None  # None for as many as `work` allows
    work: float = USUAL_WORK

    @property
    def name(self) -> str:
        opponent = self.opponent.identity if self.opponent else None
        rules = [self.rules.game.name, self.rules.players, self.rules.identity]
        return digest([SOURCE_HASH, rules, self.seed, opponent, self.hands, self.work])


@dataclass(frozen=True)
class _Scales:
    """What is usual under some rules, from a few hands of the opponent, or else of `random`."""

    mean_reward: float  # 0 for wins, so that impatience never makes a loss worth putting off
    reward_spread: float
    turns: float

    @classmethod
    def of(cls, course: Course) -> "_Scales":
        rules = course.rules
        player = course.opponent or built_in_player(rules.game, "random")
        rows = batch.play(Lineup(rules, (player,) * rules.players, course.seed), range(_HANDS_FOR_SCALES))
        rewards = rewards_of(rules, rows.seats)
        mean = float(rewards.mean()) if rules.game.aim == "points" else 0.0
        return cls(mean, float(rewards.std()) or 1 / rules.players, float(np.median(rows.hands[TURNS])))


def _between(ends: tuple[float, float], share: float) -> float:
    return float(ends[0] * (ends[1] / ends[0]) ** share)


class Training:
    def __init__(self, course: Course, runner: Runner, folder: Path | None) -> None:
        """In `folder` it keeps what it needs to go on after a kill."""
        self._course, self._runner = course, runner
        self._home, self._scales = Home.of(course.rules), _Scales.of(course)
        self._optimiser, self._standing = Optimiser(course.seed), _Standing()
        self._shards = [_Shard() for _ in range(SHARDS)]
        self._tables = [self._seatings(shard) for shard in self._shards]
        self._snapshots: list[Snapshot] = []
        can_go_on = folder and self._tables[0][0].is_fully_hashed
        self._file = folder / f"{TRAINING}{course.name}.npz" if folder and can_go_on else None

    def _seatings(self, shard: _Shard) -> list[Lineup]:
        course = self._course
        most_turns = int(min(course.rules.count("play.max_turns"), max(_FEWEST_TURNS, _LONGEST * self._scales.turns)))
        rules = course.rules.changed({"play.max_turns": most_turns})
        pupil = Pupil.of_network(rules.game, self._optimiser.network, shard.journal)
        alone = Lineup(rules, (pupil,) * rules.players, course.seed)
        if not course.opponent:
            return [alone]
        return [alone.one_among(pupil, course.opponent).rotated(steps) for steps in range(rules.sides)]

    @property
    def _share_done(self) -> float:
        course, standing = self._course, self._standing
        return standing.hands / course.hands if course.hands else standing.work / course.work

    def _hands_in_the_round(self) -> int:
        course, standing = self._course, self._standing
        if not standing.hands:
            return min(SHARDS, course.hands or SHARDS)
        all_work = course.hands * standing.work_a_hand if course.hands else course.work
        work = min(max(all_work / _ROUNDS, _LEAST_WORK_A_ROUND), USUAL_WORK / _ROUNDS * 2)
        hands = max(SHARDS, round(work / standing.work_a_hand))
        return min(hands, course.hands - standing.hands) if course.hands else hands

    def _aims(self) -> Aims:
        standing, aims = self._standing, Aims()
        sharing = min(max(1.0, standing.choices_a_seat), _MOST_SHARING)
        last_sharing = _MOST_SHARING if self._course.opponent else sharing  # a reply has no need to be unforeseeable
        mixing = _between((_MIXING[0] / sharing, _MIXING[1] / last_sharing), self._share_done)
        aims.mixing = mixing * standing.typical_advantage
        sheds_to_win = self._course.rules.game.engine.standing is cards_held
        guidance = max(0.0, 1 - self._share_done / _GUIDED_UNTIL) if sheds_to_win else 0.0
        aims.per_card_shed = _PER_CARD_SHED * guidance
        aims.patience = 1 - _IMPATIENCE * guidance
        return aims

    def _learn_from(self, shard: _Shard, rows: Rows) -> None:
        rewards = (rewards_of(self._course.rules, rows.seats) - self._scales.mean_reward) / self._scales.reward_spread
        rewards -= _COST_OF_A_STALL * (rows.hands[OUTCOME] == CAPPED)[:, None]
        networks = (self._optimiser.network, self._optimiser.weights, shard.gradient)
        ends = (rewards, rows.seats[CARDS_LEFT])
        add_gradient(networks, shard.journal, int(rows.numbers[0]), ends, self._aims(), shard.findings)

    def _play_round(self) -> None:
        standing, hands = self._standing, self._hands_in_the_round()
        edges = [standing.hands + hands * place // SHARDS for place in range(SHARDS + 1)]
        shard_at = {edges[place]: place for place in range(SHARDS) if edges[place] < edges[place + 1]}
        shards = [self._shards[place] for place in shard_at.values()]
        orders = []
        for start, place in shard_at.items():
            seatings = self._tables[place]
            orders.append((seatings[(self._optimiser.steps + place) % len(seatings)], range(start, edges[place + 1])))

        def practise(lineup: Lineup, numbers: range, stop: Numbers) -> None:
            shard = self._shards[shard_at[numbers.start]]
            shard.journal.empty()
            self._learn_from(shard, batch.play(lineup, numbers, stop))

        list(self._runner.map(practise, orders, hands_each=0))  # `run` tells the progress
        self._step(shards, hands)

    def _step(self, shards: list[_Shard], hands: int) -> None:
        standing, lineup = self._standing, self._tables[0][0]
        choices = sum(shard.journal.entries_used for shard in shards)
        new_keys = np.unique(np.concatenate([shard.new_keys for shard in shards])).tolist()
        rate = _between(_RATES, self._share_done)
        self._optimiser.step([shard.gradient for shard in shards], choices, rate, new_keys)
        if self._share_done >= _AVERAGED_FROM:
            self._optimiser.add_to_average()
        if choices:
            standing.typical_advantage = math.sqrt(sum(one.findings.squared_advantages for one in shards) / choices)
        standing.choices_a_seat = choices / hands / sum(isinstance(player, Pupil) for player in lineup.players)
        of_choices = sum(shard.journal.keys_written for shard in shards) + _WORK_OF_A_CHOICE * choices
        work = of_choices + _WORK_OF_A_HAND * hands * lineup.cost * lineup.game.pace
        standing.work_a_hand = work / hands
        standing.work += work + _WORK_OF_A_ROW * self._optimiser.rows
        standing.hands += hands

    def _take_snapshots(self) -> None:
        due = sum(share <= self._share_done for share in SNAPSHOTS)
        if len(self._snapshots) < due and self._share_done < 1:
            self._snapshots.append(Snapshot(self._standing.hands, self._optimiser.player(self._home)))

    def _save(self, file: Path) -> None:
        saved = self._optimiser.saved() | {"standing": np.array(astuple(self._standing))}
        saved["snapshots"] = np.array([snapshot.hands for snapshot in self._snapshots])
        for snapshot in self._snapshots:
            saved[f"rows at {snapshot.hands}"] = snapshot.player.rows
            saved[f"output at {snapshot.hands}"] = snapshot.player.output
        content = io.BytesIO()
        np.savez(content, allow_pickle=False, **saved)
        write_whole(file, content.getvalue())

    def _go_on_from(self, file: Path) -> None:
        """A file that is missing or damaged only costs the time."""
        with contextlib.suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), np.load(file) as stored:
            saved = dict(stored)
            self._optimiser.restore(saved)
            hands, *others = saved["standing"].tolist()
            self._standing = _Standing(int(hands), *others)
            latest = self._optimiser.player(self._home)
            for hands in saved["snapshots"].tolist():
                rows, output = saved[f"rows at {hands}"], saved[f"output at {hands}"]
                player = replace(latest, keys=latest.keys[: len(rows)], rows=rows, output=output)
                self._snapshots.append(Snapshot(hands, player))
            log.info("The training goes on after %s hands.", f"{self._standing.hands:,}")

    def run(self) -> list[Snapshot]:
        """The last is the finished player."""
        if self._file:
            self._go_on_from(self._file)
        progress, last_saved = self._runner.progress, time.monotonic()
        hands_before = progress.done
        while self._share_done < 1:
            self._play_round()
            self._take_snapshots()
            progress.expected = hands_before + round(self._standing.hands / min(1.0, self._share_done))
            progress.advance(hands_before + self._standing.hands - progress.done)
            if self._file and (time.monotonic() - last_saved > _SECONDS_BETWEEN_SAVES or self._share_done >= 1):
                self._save(self._file)
                last_saved = time.monotonic()
        return [*self._snapshots, Snapshot(self._standing.hands, self._optimiser.player(self._home))]
