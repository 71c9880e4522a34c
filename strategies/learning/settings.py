"""The settings of a training, and how its aims and its steps change as it goes on."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import CAPPED, OUTCOME, TURNS, WON
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import cards_held
from simcards.sim.native.sources import SOURCE_HASH
from simcards.sim.running import batch
from simcards.sim.running.batch import Rows
from simcards.sim.running.lineup import Lineup, Player, digest
from simcards.sim.running.rewards import rewards_in_training
from simcards.strategies.definition import random_player
from simcards.strategies.learning.gradient import ACTOR, Aims
from simcards.strategies.player import Entrant

# Work is counted, never timed. Its unit is what one feature of one choice takes.
USUAL_WORK = 16e9
WORK_OF_A_HAND = 200  # of `random` at Eights
_ROUNDS = 12_000  # where there is work for so many
_LEAST_WORK_A_ROUND, _MOST_WORK_A_ROUND = 250_000, 2 * USUAL_WORK / _ROUNDS
_LEAST_WORK_A_SHARD = 125_000  # or handing it to a worker would take much of its time
# A training is *ripe* as far as each feature has been met often: from 0 to 1, between these choices for each row.
# A riper one can tell finer differences. Each pair below is for a ripeness of 0 and of 1.
_UNRIPE, _RIPE = 1500, 150_000
_FIRST_RATE, _LAST_RATE = 0.005, (0.0005, 0.0007)  # Adam's
# The worth of entropy, where a typical advantage is 1. So an option's score comes to tell what it is worth.
_FIRST_MIXING, _LAST_MIXING, _LAST_MIXING_THAT_PAYS = 0.3, (0.1, 0.006), (0.1, 0.09)
_PULL = 0.7  # at a ripeness of 1
_FARSIGHT = (0.6, 0.95)
_WARM = 0.4  # the share of a training at which a warm start begins its schedules
# Where one wins by shedding cards, each that is shed soon earns something. That shows the way before the first win.
_PER_CARD_SHED = 0.05
_IMPATIENCE = 0.05
_GUIDED_UNTIL = 0.4  # this share of the training
_HANDS_FOR_SCALES, _WORK_FOR_SCALES = (10, 100), 100_000
_LONGEST, _FEWEST_TURNS = 5, 200  # a hand is stopped after so many times the usual length
# Without rivals, wins may be too rare to learn from. Then the score shows the way, and a win counts on top of it.
_RARELY, _WORTH_OF_A_RARE_WIN = 0.05, 4.0  # the share of wins at random; and in spreads of the score
_COST_OF_A_STALL = 0.5  # to everybody, or whoever is losing would not mind one
_WORK_TO_DECIDE, _LATEST_DECIDING = 3e9, 0.5  # whether mixing pays. The second is a share of the training
UNDECIDED = -1
# The finished network is an average. Bluffers go round in circles, and the middle of the circle is best.
_AVERAGED_FROM, _AVERAGED_AFTER_DECIDING = 0.7, 0.15


@dataclass
class TrainingProgress:
    """How far a training has come."""

    hands: int = 0
    choices: int = 0
    work: float = 0.0
    mixing_pays: int = UNDECIDED  # or 0 or 1
    asked: int = 0  # these two as in a journal
    worth_foreseeing: int = 0
    # In the last round.
    work_a_hand: float = 0.0
    typical_advantage: float = 1.0
    rows: int = 1

    @property
    def bluffs(self) -> bool:
        return self.mixing_pays == 1

    @property
    def ripeness(self) -> float:
        return min(math.log(max(self.choices / self.rows / _UNRIPE, 1.0), _RIPE / _UNRIPE), 1.0)


def _between(start: float, end: float, share: float) -> float:
    return float(start * (end / start) ** share)


@dataclass(frozen=True)
class WarmStart:
    """The weights that another training has come to."""

    keys: list[int]
    weights: NDArray[np.float32]
    foreseen: int

    def softened(self, times: float) -> "WarmStart":
        """With its scores divided, so that it mixes its moves more."""
        weights = self.weights.copy()
        weights[0, ACTOR] /= times
        return replace(self, weights=weights)


@dataclass(frozen=True)
class TrainingSettings:
    rules: Rules
    seed: int
    opponent: Player | None  # None for self-play
    hands: int | None  # None for as many as `work` allows
    work: float = USUAL_WORK
    shards: int = 8  # the most among which the hands of a round are split
    start: WarmStart | None = None
    sparring: Player | None = None  # in self-play, a written player whose table it visits now and then

    @property
    def name(self) -> str:
        opponent = self.opponent.identity if self.opponent else None
        rules = [self.rules.game.name, self.rules.players, self.rules.identity]
        return digest([SOURCE_HASH, rules, self.seed, opponent, self.hands, self.work])

    def share_done(self, standing: TrainingProgress) -> float:
        return standing.hands / self.hands if self.hands else standing.work / self.work

    def _work_of_a_round(self, standing: TrainingProgress) -> float:
        all_work = self.hands * standing.work_a_hand if self.hands else self.work
        return min(max(all_work / _ROUNDS, _LEAST_WORK_A_ROUND), _MOST_WORK_A_ROUND)

    def shards_in_a_round(self, standing: TrainingProgress) -> int:
        """A power of two, as the number of cores mostly is."""
        doublings = int(math.log2(self._work_of_a_round(standing) / _LEAST_WORK_A_SHARD))
        return min(1 << doublings, self.shards)

    def hands_in_a_round(self, standing: TrainingProgress) -> int:
        hands = fewest = self.shards
        if standing.hands:
            hands = max(fewest, round(self._work_of_a_round(standing) / standing.work_a_hand))
        return min(hands, self.hands - standing.hands) if self.hands else hands

    @property
    def deciding(self) -> float:
        """The share after which it is decided whether mixing pays."""
        return _LATEST_DECIDING if self.hands else min(_LATEST_DECIDING, _WORK_TO_DECIDE / self.work)

    def is_averaging(self, standing: TrainingProgress) -> bool:
        start = self.deciding + _AVERAGED_AFTER_DECIDING if standing.bluffs else _AVERAGED_FROM
        return self.share_done(standing) >= start

    def _share_of_schedules(self, standing: TrainingProgress) -> float:
        share = self.share_done(standing)
        return _WARM + (1 - _WARM) * share if self.start else share

    def rate(self, standing: TrainingProgress) -> float:
        return _between(_FIRST_RATE, _between(*_LAST_RATE, standing.ripeness), self._share_of_schedules(standing))

    def _mixing(self, standing: TrainingProgress) -> float:
        """Until it is decided whether mixing pays, it falls as if that did."""
        share, last_if_it_pays = (
            self._share_of_schedules(standing),
            _between(*_LAST_MIXING_THAT_PAYS, standing.ripeness),
        )
        if_it_pays = _between(_FIRST_MIXING, last_if_it_pays, share)
        if standing.mixing_pays:
            return if_it_pays
        settled = max(0.0, share - self.deciding) / (1 - self.deciding)
        return if_it_pays * _between(1.0, _between(*_LAST_MIXING, standing.ripeness) / last_if_it_pays, settled)

    def aims(self, standing: TrainingProgress, per_point: float) -> Aims:
        mixing = self._mixing(standing) * standing.typical_advantage
        pull = _PULL * standing.ripeness if standing.bluffs else 0.0
        share = 1.0 if self.start else self.share_done(standing)
        sheds_to_win = self.rules.game.engine.standing is cards_held
        guidance = max(0.0, 1 - share / _GUIDED_UNTIL) if sheds_to_win else 0.0
        patience, farsight = 1 - _IMPATIENCE * guidance, _between(*_FARSIGHT, standing.ripeness)
        return Aims(mixing, _PER_CARD_SHED * guidance, patience, per_point, farsight, pull)


def _needs_the_score(rules: Rules, at_random: Rows) -> bool:
    has_both = not rules.has_rivals and rules.aim == "winning" and "points" in rules.game.aims(rules)
    return has_both and bool(np.mean(at_random.hands[OUTCOME] == WON) < _RARELY)


@dataclass(frozen=True)
class Scales:
    """What is usual under some rules, from a few hands of the opponent, or else of `random`."""

    rules: Rules  # with the turn cap that the training has
    rewarded: Rules  # with the aim that it is rewarded for
    mean_reward: float  # 0 for wins, so that impatience never makes a loss worth putting off
    reward_spread: float
    turns: float  # of a hand

    @classmethod
    def of(cls, rules: Rules, opponent: Player | None = None) -> "Scales":
        table = Lineup(rules, (opponent or Entrant.of(random_player(rules.game, "")),) * rules.players, 0)
        hands = np.clip(_WORK_FOR_SCALES / table.cost / rules.game.pace, *_HANDS_FOR_SCALES)
        rows = batch.play(table, range(int(hands)))
        rewarded = rules.aiming_at("points") if _needs_the_score(rules, rows) else rules
        rewards = rewards_in_training(rewarded, rows.seats)
        mean = float(rewards.mean()) if rewarded.aim == "points" else 0.0
        most_turns = max(_FEWEST_TURNS, int(_LONGEST * np.median(rows.hands[TURNS])))
        capped = rules.changed({"play.max_turns": min(rules.count("play.max_turns"), most_turns)})
        return cls(capped, rewarded, mean, float(rewards.std()) or 1 / rules.players, float(rows.hands[TURNS].mean()))

    @property
    def per_point(self) -> float:
        """Where the game keeps a score in mid-hand, and that is what the players are after."""
        return (
            (self.rewarded.aim == "points" and self.rules.scoring.by_seat)
            / self.reward_spread
            / self.rules.game.units_a_point
        )

    def work_of(self, lineup: Lineup, rows: Rows) -> float:
        """Of playing these hands, besides what a journal counts."""
        usual_hands = (len(rows.numbers) + int(rows.hands[TURNS].sum())) / (1 + self.turns)
        return WORK_OF_A_HAND * usual_hands * lineup.cost * lineup.game.pace

    def rewards(self, rows: Rows) -> NDArray[np.float64]:
        """By hand and seat. They spread by about 1."""
        rewards = (rewards_in_training(self.rewarded, rows.seats) - self.mean_reward) / self.reward_spread
        if self.rewarded.aim != self.rules.aim:
            rewards += _WORTH_OF_A_RARE_WIN * (rows.hands[OUTCOME] == WON)[:, None]
        rewards -= _COST_OF_A_STALL * (rows.hands[OUTCOME] == CAPPED)[:, None]
        return rewards
