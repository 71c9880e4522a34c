"""Whole matches: the deal passes left, and scores add up."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from simcards.analyses.estimates import Estimate, Floats, mean, ratio
from simcards.analyses.lab import Budget, Lab, share_of
from simcards.analyses.tables import Findings, Line
from simcards.sim.batch import Numbers, play
from simcards.sim.errors import SimcardsError
from simcards.sim.lineup import Lineup
from simcards.sim.totals import GROUPS

MAX_ROUNDS = 4096
SURE = 0.9
_PILOT_MATCHES = 64


@dataclass(frozen=True)
class Tally:
    """Sums by group of matches. Players are counted by their seat in the lineup, wherever the deal has moved them."""

    matches: Floats  # [group]
    rounds: Floats  # [group]
    scores: Floats  # [group, player]
    wins: Floats  # [checkpoint, group, player]; the last checkpoint is the end
    lengths: Numbers
    unfinished: int

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


def _win_shares(scores: Numbers, fewest_wins: bool) -> Floats:
    best = scores == (scores.min if fewest_wins else scores.max)(axis=1, keepdims=True)
    shares: Floats = best / best.sum(axis=1, keepdims=True)
    return shares


def play_matches(
    target: int | None, checkpoints: Sequence[int], lineup: Lineup, matches: range, stop: Numbers | None = None
) -> Tally:
    """Play each match once with every first dealer, on the same deals, to `target` or to the last checkpoint."""
    seats, scoring = lineup.rules.players, lineup.game.scoring
    column, numbers = lineup.game.seat_columns.index(scoring.column), np.arange(matches.start, matches.stop)
    wins, totals = np.zeros((len(checkpoints), GROUPS, seats)), np.zeros((GROUPS, seats))
    rounds, lengths, unfinished = np.zeros(GROUPS), np.zeros(MAX_ROUNDS + 1, np.int64), 0
    for first in range(seats):
        scores, length = np.zeros((len(numbers), seats), np.int64), np.zeros(len(numbers), np.int64)
        going = np.arange(len(numbers))
        for played in range(checkpoints[-1]):
            # As the deal passes left, everyone comes one seat nearer to seat 0.
            steps = first - played
            rows = play(lineup.rotated(steps), numbers[going] * MAX_ROUNDS + played, stop)
            scores[going] += np.roll(rows.seats[column], -steps, axis=1)
            length[going] += 1
            if played + 1 in checkpoints[:-1]:
                np.add.at(
                    wins[checkpoints.index(played + 1)], numbers % GROUPS, _win_shares(scores, scoring.fewest_wins)
                )
            if target:
                going = going[scores[going].max(axis=1) < target]
            if not len(going):
                break
        unfinished += len(going) if target else 0
        np.add.at(wins[-1], numbers % GROUPS, _win_shares(scores, scoring.fewest_wins))
        np.add.at(totals, numbers % GROUPS, scores)
        np.add.at(rounds, numbers % GROUPS, length)
        lengths += np.bincount(length, minlength=MAX_ROUNDS + 1)
    return Tally(
        seats * np.bincount(numbers % GROUPS, minlength=GROUPS).astype(float), rounds, totals, wins, lengths, unfinished
    )


def _tally(
    lab: Lab, lineup: Lineup, target: int | None, checkpoints: Sequence[int], matches: int, rounds: float
) -> Tally:
    hands_each = round(rounds * lineup.rules.players)
    lab.runner.progress.expect(matches * hands_each, lineup.cost)
    # The pieces do not depend on the workers, since sums of fractions depend on their order.
    size = max(1, int(max(64, 200_000 / hands_each) / lineup.cost))
    jobs = ((lineup, range(start, min(start + size, matches))) for start in range(0, matches, size))
    return functools.reduce(
        Tally.__add__, lab.runner.map(functools.partial(play_matches, target, checkpoints), jobs, hands_each)
    )


def _by_strategy(lineup: Lineup, sums: Floats, tally: Tally, share: bool) -> dict[str, Estimate]:
    """The mean for one player of each strategy."""
    labels, deals = [player.label for player in lineup.players], tally.matches / lineup.rules.players
    each = [ratio(sums[:, player], tally.matches, deals, share) for player in range(len(labels))]
    return {
        label: mean([e for e, own in zip(each, labels, strict=True) if own == label]) for label in dict.fromkeys(labels)
    }


def _crossing(rounds: Sequence[int], wins: Sequence[float]) -> float:
    """Where a rising curve reaches nine in ten for good."""
    short = [index for index, share in enumerate(wins) if not share >= SURE]
    if not short or short[-1] == len(wins) - 1:
        return float("inf") if short else float(rounds[0])
    return float(np.ceil(np.interp(SURE, wins[short[-1] : short[-1] + 2], rounds[short[-1] : short[-1] + 2])))


def _horizon(lab: Lab, lineup: Lineup, better: str, hands: int) -> Findings:
    """The better strategy's match wins by the number of hands, far enough to see nine in ten if that is in reach."""
    seats = [seat for seat, player in enumerate(lineup.players) if player.label == better]
    for longest in (16, 64, 256, 1024):
        checkpoints = sorted({round(longest ** (step / 24)) for step in range(25)})
        matches = share_of(hands, longest * lineup.rules.players / (0.25 if longest < 256 else 1.5))
        tally = _tally(lab, lineup, None, checkpoints, matches, longest)
        curve = [
            ratio(wins[:, seats].sum(axis=1), tally.matches, tally.matches / lineup.rules.players, True)
            for wins in tally.wins
        ]
        lows, highs = zip(*(estimate.interval() for estimate in curve), strict=True)
        if lows[-1] >= SURE:
            break
    needed = [_crossing(checkpoints, values) for values in ([estimate.value for estimate in curve], highs, lows)]
    record = {"strategy": better, "metric": "hands_to_nine_in_ten"} | dict(
        zip(("estimate", "low", "high"), needed, strict=True)
    )
    lines = [
        Line({"strategy": better, "rounds": rounds}, "win", e, refined=False)
        for rounds, e in zip(checkpoints, curve, strict=True)
    ]
    return Findings({"horizon": lines}, {"nine_in_ten": pd.DataFrame([record])})


def match(lab: Lab, lineup: Lineup, target: int | None, rounds: int | None, budget: Budget) -> Findings:
    scoring, seats, limit = lineup.game.scoring, lineup.rules.players, [rounds or MAX_ROUNDS]
    unreachable = SimcardsError(
        f"Some matches do not reach {target or 0:,} {scoring.unit} within {MAX_ROUNDS:,} hands. Lower --to, "
        "or use --rounds."
    )
    length = float(rounds or 0)
    if target:
        pilot = _tally(lab, lineup, target, limit, max(2, int(_PILOT_MATCHES / lineup.cost)), 1)
        if pilot.unfinished:
            raise unreachable
        length = pilot.rounds.sum() / pilot.matches.sum()

    def plan(hands: int) -> Callable[[], Findings]:
        tally = _tally(lab, lineup, target, limit, share_of(hands, length * seats), length)
        if tally.unfinished:
            raise unreachable
        wins, scores = (
            _by_strategy(lineup, tally.wins[-1], tally, True),
            _by_strategy(lineup, tally.scores, tally, False),
        )
        lines = [Line({"strategy": "all"}, "rounds", ratio(tally.rounds, tally.matches, tally.matches))]
        for label in wins:
            found = {"win": wins[label], "edge": wins[label] - 1 / seats, "score": scores[label]}
            lines += [Line({"strategy": label}, metric, estimate) for metric, estimate in found.items()]
        seen = np.flatnonzero(tally.lengths)
        facts: dict[str, Any] = {
            "to": target,
            "rounds": rounds,
            "matches": int(tally.matches.sum()),
            "hands_played": int(tally.rounds.sum()),
        }
        facts["better"] = max(wins, key=lambda label: wins[label].value) if len(wins) > 1 else None
        frames = {"match_lengths": pd.DataFrame({"rounds": seen, "matches": tally.lengths[seen]})}
        return lambda: Findings({"match": lines}, frames, facts)

    found = lab.run([plan], budget)
    return (
        found | _horizon(lab, lineup, found.facts["better"], found.facts["hands_played"])
        if found.facts["better"]
        else found
    )
