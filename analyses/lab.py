"""The one way to describe and run an experiment.

A *part* of an experiment is a function of a number of hands. It asks the lab for measurements, which are only
noted, and returns a function that reads them. So the lab can say how much it will play before it starts, play
each lineup once, keep all workers busy, and repeat a part with more hands until it is precise enough.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from simcards.analyses.estimates import Estimate, mean
from simcards.analyses.metrics import Measured
from simcards.analyses.tables import Findings
from simcards.sim.errors import SimcardsError
from simcards.sim.lineup import Lineup, Player
from simcards.sim.rules import Rules
from simcards.sim.running import Runner
from simcards.strategies.catalogue import built_ins
from simcards.strategies.player import Seated

Part = Callable[[int], Callable[[], Findings]]
MAX_HANDS = 10**13
_PILOT = 8192


@dataclass(frozen=True)
class Budget:
    """Either a number of hands, or the precision to play for."""

    hands: int
    precision: float | None = None


@dataclass(frozen=True)
class Profile:
    """All metrics of one set of rules."""

    metrics: dict[str, Estimate]
    fingerprints: tuple[bytes, ...]

    def __sub__(self, other: "Profile") -> dict[str, Estimate]:
        return {name: estimate - other.metrics[name] for name, estimate in self.metrics.items()}


def built_in(rules: Rules, name: str | None) -> Seated:
    return Seated.of(built_ins(rules.game)[name or "random"])


def share_of(hands: int, parts: float) -> int:
    """A fraction of a budget, but two hands at least, so that there is an interval."""
    return max(2, math.ceil(hands / parts))


class Lab:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._pending: dict[Any, tuple[Lineup, range]] = {}
        self._measured: dict[Any, Measured] = {}

    def measure(self, lineup: Lineup, hands: int) -> Callable[[], Measured]:
        players = tuple((player.code, player.label) for player in lineup.players)
        key = (lineup.rules.game, frozenset(lineup.rules.values.items()), players, lineup.seed, hands)
        if key not in self._measured:
            self._pending[key] = lineup, range(hands)

        def read() -> Measured:
            if key not in self._measured:
                self._play_pending()
            return self._measured[key]

        return read

    def pending_hands(self) -> int:
        return sum(len(numbers) for _, numbers in self._pending.values())

    def _play_pending(self) -> None:
        pending, self._pending = self._pending, {}
        for (key, (lineup, _)), totals in zip(pending.items(), self.runner.totals(list(pending.values())), strict=True):
            self._measured[key] = Measured.of(lineup.game, totals)

    def forget(self) -> None:
        self._measured.clear()

    def _rotations(self, lineup: Lineup, hands: int) -> list[Callable[[], Measured]]:
        seats = lineup.rules.players
        return [self.measure(lineup.rotated(steps), share_of(hands, seats)) for steps in range(seats)]

    def wins(self, lineup: Lineup, hands: int, seats: Sequence[int] = (0,)) -> Callable[[], Estimate]:
        """The mean share of wins of the players in `seats`, as the lineup goes round the table on the same deals."""
        rotations = self._rotations(lineup, hands)
        count = len(rotations)
        return lambda: mean(
            [read().seats["win"][(seat + steps) % count] for steps, read in enumerate(rotations) for seat in seats]
        )

    def duel(self, base: Lineup, lone: Player, field: Player, hands: int) -> Callable[[], Estimate]:
        """The wins of one player among others of one kind."""
        return self.wins(lone_among(base, lone, field), hands)

    def profile(self, lineup: Lineup, hands: int, skill: bool = True) -> Callable[[], Profile]:
        game, rules = lineup.game, lineup.rules
        table = self.measure(lineup, hands)
        if not skill or not game.reference:
            return lambda: Profile(table().metrics, (table().fingerprint,))
        contest = lone_among(lineup, built_in(rules, game.reference), built_in(rules, "random"))
        wins, rotations = self.wins(contest, hands), self._rotations(contest, hands)

        def read() -> Profile:
            metrics = table().metrics | {"skill": wins() - 1 / rules.players}
            ordered = {metric.name: metrics[metric.name] for metric in game.metrics}
            return Profile(ordered, tuple(measured().fingerprint for measured in (table, *rotations)))

        return read

    def run(self, parts: Sequence[Part], budget: Budget) -> Findings:
        hands = dict.fromkeys(range(len(parts)), _PILOT if budget.precision else budget.hands)
        found: dict[int, Findings] = {}
        while hands:
            readers = {index: parts[index](count) for index, count in hands.items()}
            found |= {index: read() for index, read in readers.items()}
            growth = {index: shortfall(found[index], budget.precision) for index in hands}
            hands = {index: grown(hands[index], factor) for index, factor in growth.items() if factor > 1}
        return sum_findings([found[index] for index in range(len(parts))])


def lone_among(base: Lineup, lone: Player, field: Player) -> Lineup:
    return replace(base, players=(lone, *[field] * (base.rules.players - 1)))


def shortfall(findings: Findings, precision: float | None) -> float:
    """By what factor the widest interval needs more hands."""
    if not precision:
        return 0.0
    widths = [line.estimate.width for line in findings.all_lines() if line.refined]
    return max((4.0 if math.isnan(width) else (width / precision) ** 2 for width in widths), default=0.0)


def grown(hands: int, factor: float) -> int:
    """Aim a little beyond the need, since the need is itself an estimate, but step up where it is far off."""
    if hands * factor > MAX_HANDS:
        raise SimcardsError(
            f"That precision would take about {hands * factor:.0e} hands for each estimate. Ask for less."
        )
    return math.ceil(hands * min(1.25 * factor, 300))


def sum_findings(findings: Sequence[Findings]) -> Findings:
    total = Findings()
    for some in findings:
        total |= some
    return total
