"""Playing whole matches: the deal passes left, and scores add up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from simcards.analyses.stats.estimates import Estimate, Floats, ratio
from simcards.sim.engine.columns import CAPPED, OUTCOME, STALLS, WHOLE_POINT
from simcards.sim.engine.game import Rules
from simcards.sim.running.batch import GROUPS, NEVER_STOP, Numbers, split
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.matches import MAX_ROUNDS as MAX_ROUNDS
from simcards.sim.running.matches import Rounds
from simcards.sim.running.runner import Runner
from simcards.sim.running.scores import by_side, hand_scores, minutes_of

_HANDS_A_TASK = 200_000
_FEWEST_MATCHES_A_TASK = 64


@dataclass
class MatchSums:
    """Sums by group of matches. Players are counted by their seat in the lineup, wherever the deal has moved them."""

    matches: Floats  # [group]
    rounds: Floats  # [group]
    minutes: Floats  # [group]: of the hands that were not capped
    capped: int  # hands
    stalled: Floats  # [group]: hands
    scores: Floats  # [group, player]
    wins: Floats  # [checkpoint, group, player]; the last checkpoint is the end
    lengths: Numbers  # matches, by their rounds
    unfinished: int

    @classmethod
    def empty(cls, checkpoints: int, players: int) -> "MatchSums":
        return cls(
            matches=np.zeros(GROUPS),
            rounds=np.zeros(GROUPS),
            minutes=np.zeros(GROUPS),
            capped=0,
            stalled=np.zeros(GROUPS),
            scores=np.zeros((GROUPS, players)),
            wins=np.zeros((checkpoints, GROUPS, players)),
            lengths=np.zeros(MAX_ROUNDS + 1, np.int64),
            unfinished=0,
        )

    def __add__(self, other: "MatchSums") -> "MatchSums":
        return MatchSums(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})

    def minutes_a_match(self) -> Estimate | None:
        """A capped hand counts as one of the usual length. None if no hand ended."""
        hands = float(self.rounds.sum())
        if self.capped == hands:
            return None
        return ratio(self.minutes * hands / (hands - self.capped), self.matches, self.matches)

    def per_match(self, sums: Floats, share: bool) -> Estimate:
        """The matches on one series of deals count as one observation."""
        players = self.scores.shape[1]
        return ratio(sums, self.matches, self.matches / players, share)


def _win_shares(scores: Numbers, rules: Rules) -> Floats:
    """Partners share the win."""
    sums = np.tile(by_side(scores, rules), rules.team_size)
    fewest_wins = rules.scoring.fewest_wins
    is_best = sums == (sums.min(axis=1, keepdims=True) if fewest_wins else sums.max(axis=1, keepdims=True))
    shares: Floats = is_best / is_best.sum(axis=1, keepdims=True)
    return shares


@dataclass(frozen=True)
class Matches:
    """Matches that end at a `target` score, or else after as many rounds as the last checkpoint."""

    target: int | None
    checkpoints: Sequence[int]  # the rounds after which wins are counted

    def _play_from(self, first: int, lineup: Lineup, numbers: Numbers, tally: MatchSums, stop: Numbers) -> None:
        """Play each match once, beginning with everyone `first` seats to the left."""
        rules = lineup.rules
        groups = numbers % GROUPS
        scores = np.zeros((len(numbers), lineup.rules.players), np.int64)
        rounds = np.zeros(len(numbers), np.int64)
        minutes = np.zeros(len(numbers))
        going, hands = np.arange(len(numbers)), Rounds(lineup, first, numbers, self.target, self.checkpoints[-1])
        for played in range(self.checkpoints[-1]):
            rows = hands.play(going, played, stop)
            scores[going] += hand_scores(rows.seats, rules)
            rounds[going] += 1
            has_ended = rows.hands[OUTCOME] != CAPPED
            minutes[going] += has_ended * minutes_of(rules, rows.hands, 1)
            tally.capped += int((~has_ended).sum())
            np.add.at(tally.stalled, groups[going], np.isin(rows.hands[OUTCOME], STALLS))
            if played + 1 in self.checkpoints[:-1]:
                checkpoint = self.checkpoints.index(played + 1)
                np.add.at(tally.wins[checkpoint], groups, _win_shares(scores, rules))
            if self.target:
                going = going[by_side(scores[going], rules).max(axis=1) < self.target * WHOLE_POINT]
            if not len(going):
                break
        if self.target:
            tally.unfinished += len(going)
        np.add.at(tally.matches, groups, 1)
        np.add.at(tally.rounds, groups, rounds)
        np.add.at(tally.minutes, groups, minutes)
        np.add.at(tally.scores, groups, scores / WHOLE_POINT)
        np.add.at(tally.wins[-1], groups, _win_shares(scores, rules))
        tally.lengths += np.bincount(rounds, minlength=MAX_ROUNDS + 1)

    def play(self, lineup: Lineup, matches: range, stop: Numbers = NEVER_STOP) -> MatchSums:
        """Play each match once with every first dealer, on the same deals."""
        tally = MatchSums.empty(len(self.checkpoints), lineup.rules.players)
        for first in range(lineup.rules.players):
            if not tally.unfinished:
                self._play_from(first, lineup, np.arange(matches.start, matches.stop), tally, stop)
        return tally

    def tally(self, runner: Runner, lineup: Lineup, matches: int, usual_rounds: float) -> MatchSums:
        """It gives up once a match is `unfinished`, since each such takes as long as a match can."""
        hands_each = round(usual_rounds * lineup.rules.players)
        runner.progress.expect(matches * hands_each, lineup.cost)
        # The pieces do not depend on the workers, since sums of fractions depend on their order.
        size = max(1, int(max(_FEWEST_MATCHES_A_TASK, _HANDS_A_TASK / hands_each) / lineup.cost))
        orders = ((lineup, piece) for piece in split(range(matches), size))
        tally = MatchSums.empty(len(self.checkpoints), lineup.rules.players)
        for of_a_piece in runner.map(self.play, orders, hands_each):
            tally += of_a_piece
            if tally.unfinished:
                break
        return tally
