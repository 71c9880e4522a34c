"""Whether a trained network should go on mixing its moves.

In training it must, or it would never try anything new. Afterwards that pays only if the others could exploit a
player who always takes his best option. So in mid-training a reply to such a player is trained for a moment, to see.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from simcards.sim.engine.columns import CAPPED, OUTCOME, SITTING
from simcards.sim.engine.game import Rules
from simcards.sim.running import batch
from simcards.sim.running.lineup import Lineup
from simcards.strategies.learning.player import FinishedNetwork, Home, Learnt
from simcards.strategies.learning.settings import UNDECIDED
from simcards.strategies.learning.training import Training
from simcards.strategies.player import Entrant

_SHARPNESS = (8, 3, 2)  # the later ones are for a game in which fixed choices go round in circles
_SHARE_OF_A_REPLY, _SHARE_OF_A_LEAD, _SHARE_FOR_STALLS = 0.08, 0.015, 0.004  # of the work so far
_SOFTER_REPLY = 3  # or it might never try the moves that exploit the other
_HANDS = (8, 20_000)  # the fewest and the most of a measurement
_FIRST_HAND = SITTING * 2**31  # beyond those of any training
_CLEAR = 2.0  # standard errors
_MORE_STALLS = 0.01


class Lead(NamedTuple):
    mean: float  # in rewards
    error: float

    def is_clearly_above(self, other: "Lead") -> bool:
        return self.mean - other.mean > _CLEAR * math.hypot(self.error, other.error)


NO_LEAD = Lead(0.0, 0.0)


def _player(network: FinishedNetwork, rules: Rules) -> Entrant:
    learnt = Learnt(Home.of(rules), (network,), travels=True)
    return Entrant.of(learnt.as_strategy(rules.game, learnt.source, ""))


def _table(training: Training, network: FinishedNetwork) -> Lineup:
    rules = training.scales.rules
    return Lineup(rules, (_player(network, rules),) * rules.players, training.settings.seed)


def _hands(training: Training, share: float) -> range:
    hands = share * training.standing.work / training.standing.work_a_hand
    return range(_FIRST_HAND, _FIRST_HAND + int(np.clip(hands, *_HANDS)))


def lead_of(training: Training, lone: FinishedNetwork, others: FinishedNetwork, share: float) -> Lead:
    """What a network gains on the others, in each seat in turn. It takes twice that `share` of the training's work."""
    alike, numbers = _table(training, others), _hands(training, share)
    mixed, sides = alike.one_among(_player(lone, alike.rules), alike.players[0]), alike.rules.sides
    by_seat = []
    for seat in range(sides):
        tables = (mixed.rotated(seat), alike)
        got, usual = (training.scales.rewards(batch.play(table, numbers[seat::sides]))[:, seat] for table in tables)
        by_seat.append(got - usual)
    gains = np.concatenate(by_seat)
    return Lead(float(gains.mean()), float(gains.std()) / math.sqrt(len(gains)))


def _capped(training: Training, network: FinishedNetwork) -> float:
    rows = batch.play(_table(training, network), _hands(training, _SHARE_FOR_STALLS))
    return float(np.mean(rows.hands[OUTCOME] == CAPPED))


def _sharpened(training: Training) -> FinishedNetwork:
    """As far as it can be without stalling more hands."""
    mixing = training.optimiser.finished()
    most_capped = _capped(training, mixing) + _MORE_STALLS
    sharp = (mixing.sharpened(times) for times in _SHARPNESS)
    return next((network for network in sharp if _capped(training, network) <= most_capped), mixing)


def _mixing_pays(training: Training) -> bool:
    settings, mixing, sharp = training.settings, training.optimiser.finished(), _sharpened(training)
    start = training.warm_start.softened(_SOFTER_REPLY)
    settings = replace(settings, opponent=_player(sharp, settings.rules), start=start, shards=1)
    work = _SHARE_OF_A_REPLY * training.standing.work
    replying = Training(replace(settings, hands=None, work=work), stop=training.stop)
    replying.run()
    reply = replying.optimiser.finished().sharpened(_SHARPNESS[0])
    on_sharp, on_mixing = (lead_of(training, reply, others, _SHARE_OF_A_LEAD) for others in (sharp, mixing))
    return on_sharp.is_clearly_above(on_mixing)


@dataclass(frozen=True)
class Finished:
    network: FinishedNetwork
    training: Training


def trained(training: Training) -> Finished:
    """Run it to its end. An opponent does not adapt, so against one no mixing pays."""
    training.run(until=training.settings.deciding)
    standing = training.standing
    if standing.mixing_pays == UNDECIDED:
        has_rivals_who_adapt = training.settings.rules.has_rivals and not training.settings.opponent
        standing.mixing_pays = int(has_rivals_who_adapt and _mixing_pays(training))
    training.run()
    if standing.mixing_pays:
        return Finished(replace(training.optimiser.finished(), bluffs=True), training)
    return Finished(_sharpened(training), training)
