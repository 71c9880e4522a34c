"""What one run's own hands show: metrics, wins by seat, outcomes and lengths."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from simcards.analyses.estimates import Estimate, mean, ratio
from simcards.analyses.metrics import Measured, hand_mean, seat_means
from simcards.analyses.tables import Findings, Line, lines_of
from simcards.sim.batch import Rows
from simcards.sim.cards import face_name
from simcards.sim.columns import OUTCOMES, TURNS
from simcards.sim.game import Game, Handicap, game_named
from simcards.sim.replay import Story
from simcards.sim.rules import Rules
from simcards.sim.totals import Totals


def median_turns(totals: Totals) -> int:
    return int(np.searchsorted(np.cumsum(totals.lengths), totals.counts.sum() / 2))


def typical_hand(rows: Rows, totals: Totals) -> int:
    """The first of these hands whose length is nearest the median."""
    return int(rows.numbers[np.abs(rows.hands[TURNS] - median_turns(totals)).argmin()])


def _handicap(game: Game, handicap: Handicap, totals: Totals) -> list[Line]:
    unlucky = hand_mean(game, totals, handicap.hand_column, share=True)
    by_seat = seat_means(game, totals, handicap.seat_column)
    other = (sum(by_seat[1:], by_seat[0]) + unlucky * -1) * (1 / (len(by_seat) - 1))
    found: dict[str, Estimate] = {"with": unlucky, "without": other, "difference": unlucky - other}
    return [Line({"case": case}, handicap.seat_column, estimate) for case, estimate in found.items()]


def overview(rules: Rules, labels: Sequence[str], totals: Totals) -> Findings:
    game = game_named(rules.game)
    measured, counts = Measured.of(game, totals), totals.counts
    lines = {
        "metrics": lines_of({}, measured.metrics),
        "seat_wins": [
            Line({"seat": seat, "strategy": labels[seat]}, column, estimate)
            for column, by_seat in measured.seats.items()
            for seat, estimate in enumerate(by_seat)
        ],
        "outcomes": [
            Line({"outcome": outcome, "hands": int(sums.sum())}, "share", ratio(sums, counts, counts, share=True))
            for outcome, sums in zip(OUTCOMES, totals.outcomes.T, strict=True)
        ],
    }
    if len(set(labels)) > 1:
        wins = measured.seats["win"]
        lines["strategy_wins"] = [
            Line({"strategy": label}, "win", mean([wins[seat] for seat in range(len(labels)) if labels[seat] == label]))
            for label in dict.fromkeys(labels)
        ]
    if game.handicap:
        lines["handicap"] = _handicap(game, game.handicap, totals)
    turns = np.flatnonzero(totals.lengths)
    facts = {
        "hands": int(counts.sum()),
        "median_turns": median_turns(totals),
        "longest_hand": totals.longest,
        "longest_turns": int(turns[-1]),
        "exact": game.exact(rules),
    }
    return Findings(lines, {"lengths": pd.DataFrame({"turns": turns, "hands": totals.lengths[turns]})}, facts)


def moves_of(stories: Sequence[Story]) -> pd.DataFrame:
    """One row for each move, with the mover's cards after it."""
    records = [
        {
            "hand": story.hand,
            "turn": moment.turn,
            "seat": moment.seat,
            "strategy": story.lineup.players[moment.seat].label,
            "move": moment.move,
            "text": moment.text,
            "cards": " ".join(map(face_name, moment.hands[moment.seat])),
        }
        for story in stories
        for moment in story.moments
        if moment.seat is not None
    ]
    return pd.DataFrame(records, columns=["hand", "turn", "seat", "strategy", "move", "text", "cards"])
