"""Training a network, against itself or against a table of another strategy.

Each *round* plays some hands with the network as it is, and takes one step along their gradient. The hands are split
among *shards* by their work alone, so the result does not depend on the number of workers.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from simcards.sim.engine.columns import CARDS_LEFT
from simcards.sim.native.structs import aligned
from simcards.sim.running.batch import NEVER_STOP, Numbers, Rows
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.running.sittings import hand_after_hand
from simcards.sim.storage.files import TRAINING
from simcards.sim.support.errors import log
from simcards.sim.support.progress import Progress
from simcards.strategies.learning.checkpoints import Checkpoint, Snapshot
from simcards.strategies.learning.gradient import JournalSummary, Weights, add_gradient
from simcards.strategies.learning.journal import Journal
from simcards.strategies.learning.optimiser import Optimiser
from simcards.strategies.learning.player import Pupil, features_of
from simcards.strategies.learning.settings import Scales, TrainingProgress, TrainingSettings, WarmStart

_WORK_OF_A_ROUND, _WORK_OF_A_ROW = 30_000, 10
# Shares of a training.
_FORESIGHT_ON_TRIAL = 0.03  # after that it is dropped in the questions in which it has told nothing
_SNAPSHOTS = (0.01, 0.03, 0.1, 0.25, 0.5, 0.75)
_AVERAGED_EVERY = 8  # rounds
_SPARS_EVERY = 2  # shards
_SECONDS_BETWEEN_SAVES = 5
_ROUNDS_AT_A_TABLE = 128  # after which all matches begin anew. A save holds none, so it waits for that


@dataclass(frozen=True)
class _Shard:
    seatings: list[Lineup]  # taken in turn
    journal: Journal
    gradient: Weights
    findings: JournalSummary
    tables: dict[int, Callable[[range, Numbers], Rows]] = field(default_factory=dict)  # by the id of a seating

    def play(self, seating: Lineup, numbers: range, stop: Numbers) -> Rows:
        if id(seating) not in self.tables:
            self.tables[id(seating)] = hand_after_hand(seating)
        return self.tables[id(seating)](numbers, stop)

    @property
    def new_keys(self) -> list[int]:
        return [self.findings.new_keys[place] for place in range(self.findings.new_keys_used)]


class Training:
    def __init__(
        self,
        settings: TrainingSettings,
        runner: Runner | None = None,
        folder: Path | None = None,
        stop: Numbers = NEVER_STOP,
    ) -> None:
        """In `folder` it keeps what it needs to go on after a kill.

        Without a `runner` it plays in the caller's thread, and setting `stop[0]` from another calls it off.
        """
        self._runner, self.stop = runner, stop
        self.settings, self.scales = settings, Scales.of(settings.rules, settings.opponent)
        self.optimiser = Optimiser(settings.seed, features_of(settings.rules.game).DETAILS)
        self._so_far = Checkpoint(self.optimiser)
        if start := settings.start:
            self.optimiser.begin_with(start.keys, start.weights)
            self.standing.worth_foreseeing = start.foreseen
        self._shards = [self._new_shard() for _ in range(settings.shards)]
        can_go_on = folder and all(table.is_fully_hashed for table in self._shards[0].seatings)
        self._file = folder / f"{TRAINING}{settings.name}.npz" if folder and can_go_on else None
        if self._file:
            self._so_far.restore(self._file)
        if self.standing.hands:
            log.info("The training goes on after %s hands.", f"{self.standing.hands:,}")

    def _new_shard(self) -> _Shard:
        settings, rules, journal = self.settings, self.scales.rules, aligned(Journal)
        pupil = Pupil.of_network(rules.game, self.optimiser.network, journal)
        alone = Lineup(rules, (pupil,) * rules.players, settings.seed)
        seatings = [alone]
        if others := settings.opponent or settings.sparring:
            between = [] if settings.opponent else [alone] * (_SPARS_EVERY - 1)
            tables = [alone.one_among(pupil, others).rotated(steps) for steps in range(rules.sides)]
            seatings = [lineup for table in tables for lineup in (*between, table)]
        return _Shard(seatings, journal, aligned(Weights), JournalSummary())

    @property
    def standing(self) -> TrainingProgress:
        return self._so_far.standing

    @property
    def snapshots(self) -> list[Snapshot]:
        return self._so_far.snapshots

    @property
    def warm_start(self) -> WarmStart:
        optimiser = self.optimiser
        return WarmStart(optimiser.keys, optimiser.best_weights.copy(), optimiser.network.foreseen)

    @property
    def share_done(self) -> float:
        return self.settings.share_done(self.standing)

    @property
    def _is_between_matches(self) -> bool:
        return not self.settings.rules.in_matches or self.optimiser.steps % _ROUNDS_AT_A_TABLE == 0

    def play_round(self) -> None:
        settings, standing, optimiser = self.settings, self.standing, self.optimiser
        hands, aims = settings.hands_in_a_round(standing), settings.aims(standing, self.scales.per_point)
        for shard in self._shards if self._is_between_matches else ():
            shard.tables.clear()
        shard_at, orders = {}, []  # by the number of its first hand
        shards = self._shards[: settings.shards_in_a_round(standing)]
        for place, shard in enumerate(shards):
            start, stop = (standing.hands + hands * edge // len(shards) for edge in (place, place + 1))
            if start < stop:
                shard_at[start] = shard
                orders.append((shard.seatings[(optimiser.steps + place) % len(shard.seatings)], range(start, stop)))

        def practise(lineup: Lineup, numbers: range, stop: Numbers) -> float:
            """Returns the work."""
            shard = shard_at[numbers.start]
            shard.journal.empty()
            rows = shard.play(lineup, numbers, stop)
            networks = (optimiser.network, optimiser.weights, optimiser.recent, shard.gradient)
            ends = (self.scales.rewards(rows), rows.seats[CARDS_LEFT])
            add_gradient(networks, shard.journal, numbers.start, ends, aims, shard.findings)
            return shard.journal.work + self.scales.work_of(lineup, rows)

        if self._runner:
            work = sum(self._runner.map(practise, orders, hands_each=0))  # `run` tells the progress
        else:
            work = sum(practise(lineup, numbers, self.stop) for lineup, numbers in orders)
        self._step(list(shard_at.values()), hands, work)

    def _step(self, shards: list[_Shard], hands: int, work: float) -> None:
        standing, optimiser = self.standing, self.optimiser
        choices = sum(shard.journal.entries_used for shard in shards)
        new_keys = sorted({key for shard in shards for key in shard.new_keys})
        optimiser.step([shard.gradient for shard in shards], choices, self.settings.rate(standing), new_keys)
        if optimiser.steps % _AVERAGED_EVERY == 0:
            if self.settings.is_averaging(standing):
                optimiser.add_to_average()
            if standing.bluffs:
                optimiser.add_to_recent()
        if choices:
            standing.typical_advantage = math.sqrt(sum(one.findings.squared_advantages for one in shards) / choices)
        for shard in shards if self.share_done < _FORESIGHT_ON_TRIAL else ():
            standing.asked |= shard.journal.asked
            standing.worth_foreseeing |= shard.journal.worth_foreseeing
        if self.share_done >= _FORESIGHT_ON_TRIAL:
            optimiser.network.foreseen &= standing.worth_foreseeing | ~standing.asked
        standing.work_a_hand = work / hands
        standing.work += work + len(shards) * (_WORK_OF_A_ROUND + _WORK_OF_A_ROW * optimiser.rows)
        standing.hands += hands
        standing.choices += choices
        standing.rows = optimiser.rows

    def run(self, until: float = 1.0) -> None:
        """Up to that share of it."""
        so_far, progress = self._so_far, self._runner.progress if self._runner else Progress(shown=False)
        hands_before, last_saved = progress.done - self.standing.hands, time.monotonic()
        while self.share_done < until:
            self.play_round()
            share = min(1.0, self.share_done)
            if self._runner and len(so_far.snapshots) < sum(mark <= share for mark in _SNAPSHOTS) and share < 1:
                so_far.snapshots.append(Snapshot(self.standing.hands, self.optimiser.finished()))
            progress.expected = hands_before + round(self.standing.hands / share)
            progress.advance(hands_before + self.standing.hands - progress.done)
            is_due = self._is_between_matches and time.monotonic() - last_saved > _SECONDS_BETWEEN_SAVES
            if self._file and (share == 1 or is_due):
                so_far.save(self._file)
                last_saved = time.monotonic()
