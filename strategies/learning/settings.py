"""The settings of a training, and how its aims and its steps change as it goes on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import CAPPED, OUTCOME, TURNS
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import cards_held
from simcards.sim.native.sources import SOURCE_HASH
from simcards.sim.running import batch
from simcards.sim.running.batch import Rows
from simcards.sim.running.lineup import Lineup, Player, digest
from simcards.sim.running.rewards import rewards_of
from simcards.strategies.built_in import built_ins
from simcards.strategies.learning.gradient import Aims
from simcards.strategies.player import Entrant

USUAL_WORK = 15e9  # counted as in `training.py`
_ROUNDS = 8000  # where there is work for so many
_LEAST_WORK_A_ROUND, _MOST_WORK_A_ROUND = 400_000, 2 * USUAL_WORK / _ROUNDS
_RATES = (0.008, 0.001)  # Adam's, at the start and at the end
# The worth of entropy, where a typical advantage is 1. In the end it is shared among a seat's choices in a hand.
_FIRST_MIXING, _LAST_MIXING = 0.3, 0.09
_MOST_SHARING = 20
# Where one wins by shedding cards, each that is shed soon earns something. That shows the way before the first win.
_PER_CARD_SHED = 0.05
_IMPATIENCE = 0.05
_GUIDED_UNTIL = 0.4  # this share of the training
_HANDS_FOR_SCALES = 100
_LONGEST, _FEWEST_TURNS = 5, 200  # a hand is stopped after so many times the usual length
_COST_OF_A_STALL = 0.5  # to everybody, or whoever is losing would not mind one


@dataclass
class TrainingProgress:
    """How far a training has come."""

    hands: int = 0
    work: float = 0.0
    # In the last round.
    work_a_hand: float = 0.0
    typical_advantage: float = 1.0
    choices_a_seat: float = 1.0  # in a hand


def _between(start: float, end: float, share: float) -> float:
    return float(start * (end / start) ** share)


@dataclass(frozen=True)
class TrainingSettings:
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

    def share_done(self, standing: TrainingProgress) -> float:
        return standing.hands / self.hands if self.hands else standing.work / self.work

    def hands_in_a_round(self, standing: TrainingProgress, fewest: int) -> int:
        hands = fewest
        if standing.hands:
            all_work = self.hands * standing.work_a_hand if self.hands else self.work
            work = min(max(all_work / _ROUNDS, _LEAST_WORK_A_ROUND), _MOST_WORK_A_ROUND)
            hands = max(fewest, round(work / standing.work_a_hand))
        return min(hands, self.hands - standing.hands) if self.hands else hands

    def rate(self, standing: TrainingProgress) -> float:
        return _between(*_RATES, self.share_done(standing))

    def aims(self, standing: TrainingProgress) -> Aims:
        share, sharing = self.share_done(standing), min(max(1.0, standing.choices_a_seat), _MOST_SHARING)
        last_sharing = _MOST_SHARING if self.opponent else sharing  # a reply has no need to be unforeseeable
        mixing = _between(_FIRST_MIXING, _LAST_MIXING / last_sharing, share)
        sheds_to_win = self.rules.game.engine.standing is cards_held
        guidance = max(0.0, 1 - share / _GUIDED_UNTIL) if sheds_to_win else 0.0
        return Aims(mixing * standing.typical_advantage, _PER_CARD_SHED * guidance, 1 - _IMPATIENCE * guidance)


@dataclass(frozen=True)
class Scales:
    """What is usual under some rules, from a few hands of the opponent, or else of `random`."""

    rules: Rules  # with the turn cap that the training has
    mean_reward: float  # 0 for wins, so that impatience never makes a loss worth putting off
    reward_spread: float

    @classmethod
    def of(cls, settings: TrainingSettings) -> "Scales":
        rules = settings.rules
        player = settings.opponent or Entrant.of(built_ins(rules.game)["random"])
        rows = batch.play(Lineup(rules, (player,) * rules.players, settings.seed), range(_HANDS_FOR_SCALES))
        rewards = rewards_of(rules, rows.seats)
        mean = float(rewards.mean()) if rules.aim == "points" else 0.0
        most_turns = max(_FEWEST_TURNS, int(_LONGEST * np.median(rows.hands[TURNS])))
        capped = rules.changed({"play.max_turns": min(rules.count("play.max_turns"), most_turns)})
        return cls(capped, mean, float(rewards.std()) or 1 / rules.players)

    def rewards(self, rows: Rows) -> NDArray[np.float64]:
        """By hand and seat. They spread by about 1."""
        rewards = (rewards_of(self.rules, rows.seats) - self.mean_reward) / self.reward_spread
        rewards -= _COST_OF_A_STALL * (rows.hands[OUTCOME] == CAPPED)[:, None]
        return rewards
