"""Two networks for some rules, and for the other rules that a job sets beside them.

Under other rules each network trains on for a moment. It keeps the change only if that clearly pays, so a rule that
calls for no other play is measured with the very same players.
"""

import functools
import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from simcards.sim.engine.game import Rules
from simcards.sim.native import cache
from simcards.sim.native.sources import SOURCE_HASH
from simcards.sim.native.streams import derive
from simcards.sim.rules.keys import Value
from simcards.sim.running.batch import Numbers
from simcards.sim.running.lineup import MAX_SEED
from simcards.sim.support.errors import log
from simcards.sim.support.resources import usable_cores
from simcards.sim.support.words import tally
from simcards.strategies.learning.finishing import NO_LEAD, Finished, lead_of, trained
from simcards.strategies.learning.player import FinishedNetwork, Home, Learnt, in_essence
from simcards.strategies.learning.settings import TrainingSettings, WarmStart
from simcards.strategies.learning.training import Training

WORK = 1.5e9  # of each network
TRAININGS = 2
# Shares of that.
_FOR_OTHER_RULES, _FOR_COMBINATIONS, _MOST_FOR_ONE = 0.5, 0.3, 0.25
_SHARE_OF_THE_TEST = 0.2  # of such a training
_SOFTER = 10  # a network that is sure of its moves would never try those that other rules call for
Change = frozenset[tuple[str, Value | None]]  # keys, with their new values


@dataclass(frozen=True)
class _Trained:
    network: FinishedNetwork
    start: WarmStart
    mixing_pays: int
    lead: float = 0.0  # on the network that it began as


Pair = tuple[_Trained, ...]


def _kept(finished: Finished, lead: float = 0.0) -> _Trained:
    return _Trained(finished.network, finished.training.warm_start, finished.training.standing.mixing_pays, lead)


def _from_nothing(settings: TrainingSettings, stop: Numbers) -> _Trained:
    return _kept(trained(Training(settings, stop=stop)))


def _adapted(before: _Trained, settings: TrainingSettings, stop: Numbers) -> _Trained | None:
    """None if it does not pay."""
    start = before.start if before.mixing_pays else before.start.softened(_SOFTER)
    training = Training(replace(settings, start=start), stop=stop)
    training.standing.mixing_pays = before.mixing_pays
    finished = trained(training)
    lead = lead_of(training, finished.network, before.network, _SHARE_OF_THE_TEST)
    return _kept(finished, lead.mean) if lead.is_clearly_above(NO_LEAD) else None


Step = Callable[[TrainingSettings, Numbers], _Trained | None]


def _side_by_side(steps: Sequence[Step], settings: Sequence[TrainingSettings]) -> list[_Trained | None]:
    rules, stop = settings[0].rules, np.zeros(1, np.int64)
    rules.game.try_out(rules)
    Training(settings[0]).play_round()  # compiles where Ctrl-C can reach
    with ThreadPoolExecutor(min(TRAININGS, usable_cores()), thread_name_prefix="simcards") as pool:
        try:
            return list(pool.map(lambda step, its_settings: step(its_settings, stop), steps, settings))
        finally:
            stop[0] = 1


class Trainer:
    """For one table size. What it trains is kept in the cache."""

    def __init__(self, home: Rules, others: Sequence[Rules], number: int, work: float) -> None:
        """`number` picks the seeds, and `work` is that of each network."""
        self._home, self._number, self._work = in_essence(home), number, work
        self.home = Home.of(home)
        self._others = {change: in_essence(rules) for rules in others if (change := self._change_to(rules))}
        self._pairs: dict[Change, Pair] = {}
        self._lock = threading.RLock()

    def _change_to(self, rules: Rules) -> Change:
        home, rules = self._home, in_essence(rules)
        if self.home.is_like(rules):
            return frozenset()
        keys = home.values.keys() | rules.values.keys()
        return frozenset((key, rules.values.get(key)) for key in keys if rules.values.get(key) != home.values.get(key))

    def _trained(self, rules: Rules, share: float, before: Pair = ()) -> list[_Trained | None]:
        seeds = [derive(self._number, place) & MAX_SEED for place in range(TRAININGS)]
        settings = [TrainingSettings(rules, seed, None, None, share * self._work, shards=1) for seed in seeds]
        begun = Learnt(self.home, tuple(one.network for one in before)).source
        key = f"learnt {SOURCE_HASH} {[one.name for one in settings]} {begun}"
        can_be_kept = all(effect.code and effect.code.is_fully_hashed(rules) for effect in rules.effects_in_use)
        found: list[_Trained | None] | None = cache.load(key) if can_be_kept else None
        if found is None:
            self._announce(is_first=not before)
            steps: list[Step] = [functools.partial(_adapted, one) for one in before] or [_from_nothing] * TRAININGS
            found = _side_by_side(steps, settings)
            cache.save(key, found)
        return found

    @functools.cache  # noqa: B019  # there are few trainers, and they are kept anyway
    def _announce(self, is_first: bool) -> None:
        title, players = self._home.title, tally(self._home.players, "player")
        if is_first:
            log.info("Training `learnt` for %s with %s. It takes about ten seconds, once.", title, players)
        else:
            log.info("Letting it adapt to the other rules.")

    def _adapt(self, rules: Rules, share: float, before: Pair) -> Pair:
        found = self._trained(rules, min(share, _MOST_FOR_ONE), before)
        return tuple(new or old for new, old in zip(found, before, strict=True))

    def _lead_under(self, change: Change) -> float:
        return max(one.lead for one in self._pair(change, self._others[change]))

    def _combined(self, change: Change) -> Pair:
        """For rules that combine the changes of several others. Only those count that have called for other play."""
        paying = [part for part in self._others if part <= change and self._lead_under(part)]
        if not paying:
            return self._pair(frozenset(), self._home)
        best, together = max(paying, key=self._lead_under), frozenset().union(*paying)
        rules = self._home.changed(dict(together))
        if together == best or not rules.is_valid:
            return self._pairs[best]
        if together not in self._pairs:
            keys = [frozenset(dict(part)) for part in self._others if self._lead_under(part)]
            combinations = math.prod(1 + keys.count(key) for key in set(keys))
            self._pairs[together] = self._adapt(rules, _FOR_COMBINATIONS / combinations, self._pairs[best])
        return self._pairs[together]

    def _pair(self, change: Change, rules: Rules) -> Pair:
        if change not in self._pairs:
            if not change:
                self._pairs[change] = tuple(filter(None, self._trained(self._home, 1.0)))
            elif change in self._others or not self._others:
                share = _FOR_OTHER_RULES / max(1, len(self._others))
                self._pairs[change] = self._adapt(in_essence(rules), share, self._pair(frozenset(), self._home))
            else:
                self._pairs[change] = self._combined(change)
        return self._pairs[change]

    def networks_for(self, rules: Rules) -> tuple[FinishedNetwork, ...]:
        with self._lock:
            return tuple(one.network for one in self._pair(self._change_to(rules), rules))
