"""Who wins a whole match, and how long a match must be for the better player to win nine in ten."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.budget import share_of
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.matches import MAX_ROUNDS, Matches, MatchSums
from simcards.analyses.overview import by_strategy
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import Estimate, Floats, ratio
from simcards.analyses.stats.tables import Line, Lines, as_tables, lines_of, stall_line
from simcards.sim.engine.game import Rules
from simcards.sim.running.scores import by_side
from simcards.sim.support.errors import SimcardsError, option

SURE = 0.9
_PILOT_MATCHES = 64
# The longest matches to try in turn, each with the hands that it gets, as a multiple of those of the main matches.
_HORIZONS = {16: 0.25, 64: 0.25, 256: 1.5, 1024: 1.5}
_CHECKPOINTS = 24
_FEWEST_LONG_MATCHES = 20  # that the hands must pay for. Enough for a finding are played, but not many times as many

Curve = dict[int, Estimate]  # a strategy's match wins, by the rounds in a match


@dataclass(frozen=True)
class PlayedMatches:
    tally: MatchSums
    better: str | None  # the strategy or team with the most wins, unless all play alike
    curve: Curve


@dataclass(frozen=True, kw_only=True)
class MatchOutcome(Answer):
    match: pd.DataFrame
    horizon: pd.DataFrame | None = None  # these two are about the `better` strategy
    nine_in_ten: pd.DataFrame | None = None
    match_lengths: pd.DataFrame | None = None  # except for an evening
    teams: pd.DataFrame | None = None  # where there are any
    evening: pd.DataFrame | None = None  # these five are about an evening; see evening.py
    spread: pd.DataFrame | None = None
    winnings: pd.DataFrame | None = None
    endings: pd.DataFrame | None = None  # where it counts points, of which more are better
    ruin: pd.DataFrame | None = None  # with a `bankroll`
    stalls: pd.DataFrame
    to: int | None
    rounds: int | None
    bankroll: float | None = None
    matches: int
    hands_played: int
    better: str | None
    partners_add_up: bool = True  # their scores, to reach the target


def player_labels(rules: Rules, strategies: Sequence[str]) -> list[str]:
    """Players of one strategy are told apart by their handicaps."""
    labels = []
    for seat, strategy in enumerate(strategies):
        handicaps = rules.handicaps_of(seat)
        labels.append(f"{strategy} ({handicaps})" if handicaps else strategy)
    return labels


def side_labels(rules: Rules, strategies: Sequence[str]) -> list[str]:
    """Of each team or single player: `counter`, or `counter + random` where the partners differ."""
    players = player_labels(rules, strategies)
    teams = [sorted(players[side :: rules.sides]) for side in range(rules.sides)]
    return [team[0] if len(set(team)) == 1 else " + ".join(team) for team in teams]


def _crossing(rounds: Sequence[int], wins: Sequence[float]) -> float:
    """Where a rising curve reaches nine in ten for good."""
    short = [index for index, share in enumerate(wins) if not share >= SURE]
    if not short:
        return float(rounds[0])
    last = short[-1]
    if last == len(wins) - 1:
        return math.inf
    return float(np.ceil(np.interp(SURE, wins[last : last + 2], rounds[last : last + 2])))


def _nine_in_ten(better: str, curve: Curve) -> pd.DataFrame:
    rounds = list(curve)
    intervals = [wins.interval() for wins in curve.values()]
    record = {
        "strategy": better,
        "metric": "hands_to_nine_in_ten",
        "estimate": _crossing(rounds, [wins.value for wins in curve.values()]),
        "low": _crossing(rounds, [high for _, high in intervals]),
        "high": _crossing(rounds, [low for low, _ in intervals]),
    }
    return pd.DataFrame([record])


@dataclass(frozen=True)
class Match(Question[PlayedMatches, MatchOutcome]):
    """One of `target` and `rounds` says when a match ends."""

    target: int | None
    rounds: int | None

    @property
    def identity(self) -> object:
        collected = ["collected"] if self.lineup.rules.scoring.collected else []
        return [self.target, self.rounds, *collected]

    @property
    def work(self) -> float:
        has_horizon = len(set(self._sides)) > 1 and self.lineup.rules.aim != "match"
        return super().work * (1 + sum(_HORIZONS.values()) * has_horizon)

    @functools.cached_property
    def _labels(self) -> list[str]:
        return player_labels(self.lineup.rules, self.lineup.labels)

    @functools.cached_property
    def _sides(self) -> list[str]:
        return side_labels(self.lineup.rules, self.lineup.labels)

    def _tally(self, lab: Lab, matches: int, usual_rounds: float) -> MatchSums:
        tally = Matches(self.target, [self.rounds or MAX_ROUNDS]).tally(lab.runner, self.lineup, matches, usual_rounds)
        if tally.unfinished:
            raise SimcardsError(
                f"Some matches do not reach {self.target:,} {self.lineup.rules.scoring.unit} within {MAX_ROUNDS:,} "
                f"hands. Lower {option('to')}, or use {option('rounds')}."
            )
        return tally

    def _usual_rounds(self, lab: Lab) -> float:
        if self.rounds:
            return self.rounds
        pilot = self._tally(lab, max(2, int(_PILOT_MATCHES / self.lineup.cost)), 1)
        return float(pilot.rounds.sum() / pilot.matches.sum())

    def _by_strategy(self, tally: MatchSums, sums: Floats, share: bool) -> dict[str, Estimate]:
        """The mean for one player of each strategy."""
        partners = self.lineup.rules.team_size if share else 1
        parts = [tally.per_match(player * partners, share).split_among(partners) for player in sums.T]
        return by_strategy(self._labels, parts)

    def _of_sides(self, tally: MatchSums, sums: Floats, share: bool) -> dict[str, Estimate]:
        """The same for one whole team of each kind."""
        sides = by_side(sums, self.lineup.rules)
        return by_strategy(self._sides, [tally.per_match(side, share) for side in sides.T])

    def _results(self, wins: Estimate, fair_share: float, score: Estimate) -> dict[str, Estimate]:
        """Without rivals, every match is won."""
        against_rivals = {"win": wins, "edge": wins - fair_share} if self.lineup.rules.has_rivals else {}
        return against_rivals | {"score": score}

    def _team_lines(self, tally: MatchSums) -> list[Line]:
        rules = self.lineup.rules
        if not rules.game.teams(rules):
            return []
        scores = self._of_sides(tally, tally.scores, share=False)
        lines = []
        for team, wins in self._of_sides(tally, tally.wins[-1], share=True).items():
            lines += lines_of({"strategy": team}, self._results(wins, 1 / rules.sides, scores[team]))
        return lines

    def _lines(self, tally: MatchSums) -> Lines:
        wins = self._by_strategy(tally, tally.wins[-1], share=True)
        scores = self._by_strategy(tally, tally.scores, share=False)
        fair_share = 1 / self.lineup.rules.players
        lines = [Line({"strategy": "all"}, "rounds", ratio(tally.rounds, tally.matches, tally.matches))]
        if minutes := tally.minutes_a_match():
            lines.append(Line({"strategy": "all"}, "minutes", minutes))
        for label in wins:
            lines += lines_of({"strategy": label}, self._results(wins[label], fair_share, scores[label]))
        stalled = ratio(tally.stalled, tally.rounds, tally.rounds, share=True)
        return {"match": lines, "teams": self._team_lines(tally), "stalls": [stall_line({}, stalled)]}

    def _curve(self, lab: Lab, better: str, hands: int) -> Curve:
        """Far enough to see nine in ten, if that is in reach."""
        sides = self.lineup.rules.sides
        seats = [seat for seat in range(self.lineup.rules.players) if self._sides[seat % sides] == better]
        curve: Curve = {}
        for longest, effort in _HORIZONS.items():
            checkpoints = sorted({round(longest ** (step / _CHECKPOINTS)) for step in range(_CHECKPOINTS + 1)})
            hands_a_match = longest * self.lineup.rules.players / effort
            if curve and hands / hands_a_match < _FEWEST_LONG_MATCHES:
                break
            matches = share_of(hands, hands_a_match)
            tally = Matches(None, checkpoints).tally(lab.runner, self.lineup, matches, longest)
            wins = [tally.per_match(at_checkpoint[:, seats].sum(axis=1), share=True) for at_checkpoint in tally.wins]
            curve = dict(zip(checkpoints, wins, strict=True))
            low, _ = curve[longest].interval()
            if low >= SURE:
                break
        return curve

    def play(self, lab: Lab, plan: Plan) -> PlayedMatches:
        usual_rounds = self._usual_rounds(lab)

        def tally_of(hands: int) -> MatchSums:
            return self._tally(lab, share_of(hands, usual_rounds * self.lineup.rules.players), usual_rounds)

        tally = self.budget.spend(tally_of, self._lines)
        wins = self._of_sides(tally, tally.wins[-1], share=True)
        if len(wins) == 1 or not all(share.is_measured for share in wins.values()):
            return PlayedMatches(tally, None, {})
        better = max(wins, key=lambda label: wins[label].value)
        if self.lineup.rules.aim == "match":  # its players play for a target, and not for so many hands
            return PlayedMatches(tally, better, {})
        return PlayedMatches(tally, better, self._curve(lab, better, int(tally.rounds.sum())))

    def summarise(self, played: PlayedMatches, kept: KeptHands | None) -> MatchOutcome:
        tally, better = played.tally, played.better
        horizon = [Line({"strategy": better, "rounds": rounds}, "win", wins) for rounds, wins in played.curve.items()]
        tables = as_tables(self._lines(tally) | {"horizon": horizon})
        seen = np.flatnonzero(tally.lengths)
        return MatchOutcome(
            **tables,
            nine_in_ten=_nine_in_ten(better, played.curve) if better and played.curve else None,
            match_lengths=pd.DataFrame({"rounds": seen, "matches": tally.lengths[seen]}),
            to=self.target,
            rounds=self.rounds,
            matches=int(tally.matches.sum()),
            hands_played=int(tally.rounds.sum()),
            better=better,
        )
