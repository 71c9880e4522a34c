"""Training a player, against itself or against a table of another strategy.

Each *round* plays some hands with the network as it is, and takes one step along their gradient. The hands are split
among a fixed number of *shards*, so the player does not depend on the number of workers.
"""

import math
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import CARDS_LEFT
from simcards.sim.native.structs import aligned
from simcards.sim.running import batch
from simcards.sim.running.batch import Numbers
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.storage.files import TRAINING
from simcards.sim.support.errors import log
from simcards.strategies.learning.checkpoints import Checkpoint, Snapshot
from simcards.strategies.learning.gradient import JournalSummary, Weights, add_gradient
from simcards.strategies.learning.journal import Journal
from simcards.strategies.learning.optimiser import Optimiser
from simcards.strategies.learning.player import Home, Pupil
from simcards.strategies.learning.settings import Scales, TrainingSettings

_SHARDS = 8
# Work is counted, never timed: one for each feature of each choice, and these for the rest.
_WORK_OF_A_CHOICE = 40
_WORK_OF_A_HAND = 60  # of `random` at Eights
_WORK_OF_A_ROW = 200  # in each round
_AVERAGED_FROM = 0.7  # players who bluff each other go round in circles, and the middle of the circle is best
_SNAPSHOTS = (0.01, 0.03, 0.1, 0.25, 0.5, 0.75)  # the shares of a training after which its player is kept
_SECONDS_BETWEEN_SAVES = 5


@dataclass(frozen=True)
class _Shard:
    seatings: list[Lineup]  # the pupil takes each seat in turn
    journal: Journal
    gradient: Weights
    findings: JournalSummary

    @property
    def new_keys(self) -> NDArray[np.int32]:
        return np.ctypeslib.as_array(self.findings.new_keys)[: self.findings.new_keys_used]


class Training:
    def __init__(self, settings: TrainingSettings, runner: Runner, folder: Path | None) -> None:
        """In `folder` it keeps what it needs to go on after a kill."""
        self._settings, self._runner = settings, runner
        self._home, self._scales = Home.of(settings.rules), Scales.of(settings)
        self._optimiser = Optimiser(settings.seed)
        self._so_far = Checkpoint(self._optimiser)
        self._shards = [self._new_shard() for _ in range(_SHARDS)]
        self._table = self._shards[0].seatings[0]
        self._file = folder / f"{TRAINING}{settings.name}.npz" if folder and self._table.is_fully_hashed else None

    def _new_shard(self) -> _Shard:
        settings, rules, journal = self._settings, self._scales.rules, Journal()
        pupil = Pupil.of_network(rules.game, self._optimiser.network, journal)
        seatings = [Lineup(rules, (pupil,) * rules.players, settings.seed)]
        if settings.opponent:
            table = seatings[0].one_among(pupil, settings.opponent)
            seatings = [table.rotated(steps) for steps in range(rules.sides)]
        return _Shard(seatings, journal, aligned(Weights), JournalSummary())

    @property
    def _share_done(self) -> float:
        return self._settings.share_done(self._so_far.standing)

    def _play_round(self) -> None:
        standing, optimiser = self._so_far.standing, self._optimiser
        hands, aims = self._settings.hands_in_a_round(standing, _SHARDS), self._settings.aims(standing)
        shard_at, orders = {}, []  # by the number of its first hand
        for place, shard in enumerate(self._shards):
            start, stop = (standing.hands + hands * edge // _SHARDS for edge in (place, place + 1))
            if start < stop:
                shard_at[start] = shard
                orders.append((shard.seatings[(optimiser.steps + place) % len(shard.seatings)], range(start, stop)))

        def practise(lineup: Lineup, numbers: range, stop: Numbers) -> None:
            shard = shard_at[numbers.start]
            shard.journal.empty()
            rows = batch.play(lineup, numbers, stop)
            networks = (optimiser.network, optimiser.weights, shard.gradient)
            ends = (self._scales.rewards(rows), rows.seats[CARDS_LEFT])
            add_gradient(networks, shard.journal, numbers.start, ends, aims, shard.findings)

        list(self._runner.map(practise, orders, hands_each=0))  # `run` tells the progress
        self._step(list(shard_at.values()), hands)

    def _step(self, shards: list[_Shard], hands: int) -> None:
        standing, table = self._so_far.standing, self._table
        choices = sum(shard.journal.entries_used for shard in shards)
        new_keys = np.unique(np.concatenate([shard.new_keys for shard in shards])).tolist()
        self._optimiser.step([shard.gradient for shard in shards], choices, self._settings.rate(standing), new_keys)
        if self._share_done >= _AVERAGED_FROM:
            self._optimiser.add_to_average()
        if choices:
            standing.typical_advantage = math.sqrt(sum(one.findings.squared_advantages for one in shards) / choices)
        standing.choices_a_seat = choices / hands / sum(isinstance(player, Pupil) for player in table.players)
        of_choices = sum(shard.journal.keys_written for shard in shards) + _WORK_OF_A_CHOICE * choices
        work = of_choices + _WORK_OF_A_HAND * hands * table.cost * table.game.pace
        standing.work_a_hand = work / hands
        standing.work += work + _WORK_OF_A_ROW * self._optimiser.rows
        standing.hands += hands

    def _snapshot(self) -> Snapshot:
        return Snapshot(self._so_far.standing.hands, self._optimiser.player(self._home))

    def run(self) -> list[Snapshot]:
        """The last is the finished player."""
        so_far, progress = self._so_far, self._runner.progress
        if self._file:
            so_far.restore(self._file, self._home)
        if so_far.standing.hands:
            log.info("The training goes on after %s hands.", f"{so_far.standing.hands:,}")
        hands_before, last_saved = progress.done, time.monotonic()
        while self._share_done < 1:
            self._play_round()
            is_over = self._share_done >= 1
            if len(so_far.snapshots) < sum(share <= self._share_done for share in _SNAPSHOTS) and not is_over:
                so_far.snapshots.append(self._snapshot())
            progress.expected = hands_before + round(so_far.standing.hands / min(1.0, self._share_done))
            progress.advance(hands_before + so_far.standing.hands - progress.done)
            if self._file and (is_over or time.monotonic() - last_saved > _SECONDS_BETWEEN_SAVES):
                so_far.save(self._file)
                last_saved = time.monotonic()
        return [*so_far.snapshots, self._snapshot()]
