"""Playing the hands whose rows or sums a command keeps, into its folder or into memory."""

import functools
from dataclasses import dataclass, replace
from pathlib import Path

from simcards.analyses.question import KeptHands
from simcards.sim.engine.game import Rules
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.running.totals import Totals, add_up, with_own_metrics, with_payoffs
from simcards.sim.storage.filling import play_into
from simcards.sim.storage.folder import Folder
from simcards.sim.storage.hands import InMemory, OnDisk
from simcards.sim.storage.parts import TableLayout
from simcards.sim.storage.space import require_disk
from simcards.sim.storage.summing import play_sums, sum_into
from simcards.sim.storage.sums import Sums


@dataclass(frozen=True)
class Kept:
    hands: InMemory | OnDisk
    totals: Totals | None = None  # if they were added up on the way

    def summed_up(self, rules: Rules, seed: int) -> KeptHands:
        totals = self.totals or functools.reduce(Totals.__add__, map(add_up, self.hands.rows()))
        totals = with_payoffs(totals, rules, seed, self.hands.rows())
        return KeptHands(totals, next(self.hands.rows()))

    def measured(self, lineup: Lineup) -> KeptHands:
        """With the user's metrics."""
        kept = self.summed_up(lineup.rules, lineup.seed)
        return replace(kept, totals=with_own_metrics(kept.totals, lineup, self.hands.rows()))

    def in_folder(self, path: Path) -> "Kept":
        """Where they lie in the end. Hands that replace others are played elsewhere."""
        assert isinstance(self.hands, OnDisk)
        return replace(self, hands=replace(self.hands, path=path.absolute()))


def keep_sums(runner: Runner, lineup: Lineup, hands: int, folder: Folder | None) -> Sums:
    return sum_into(folder, runner, lineup, hands) if folder else play_sums(runner, lineup, hands)


def keep_hands(runner: Runner, lineup: Lineup, hands: int, folder: Folder | None) -> Kept:
    if folder is None:
        return Kept(InMemory.play(runner, lineup, hands))
    require_disk(folder.path, lineup, hands)
    totals = play_into(folder, runner, lineup, hands)
    return Kept(OnDisk(TableLayout.of(folder.manifest), folder.path, hands), totals)
