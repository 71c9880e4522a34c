"""Is one strategy better than another? Paired deals, until a test that allows repeated looks can say."""

import math
from itertools import count

import pandas as pd

from simcards.analyses.estimates import ALPHA, ENOUGH_GROUPS, Estimate, mean
from simcards.analyses.lab import Budget, Lab, lone_among
from simcards.analyses.metrics import seat_means
from simcards.analyses.tables import Findings
from simcards.sim.lineup import Lineup, Player
from simcards.sim.totals import Totals

_FIRST_LOOK, _GROWTH = 512, 1.6


def alpha_at(look: int) -> float:
    """The share of the 5% that this look may spend. Over any number of looks they add up to no more than all."""
    return ALPHA * (1 / math.sqrt(look) - 1 / math.sqrt(look + 1))


def verdict_of(low: float, high: float, margin: float) -> str:
    return (
        "better" if low > 0 else "worse" if high < 0 else "within" if -margin <= low and high <= margin else "undecided"
    )


def duel(lab: Lab, base: Lineup, a: Player, b: Player, margin: float, budget: Budget) -> Findings:
    """`budget.hands` is the most that it will play."""
    seats = base.rules.players
    sides = [[lone_among(base, lone, field).rotated(seat) for seat in range(seats)] for lone, field in ((a, b), (b, a))]
    # At a table of two, both sides play the same two seatings.
    lineups = {tuple(player.label for player in lineup.players): lineup for side in sides for lineup in side}
    most = math.inf if budget.precision else max(2, budget.hands // len(lineups))
    totals: dict[tuple[str, ...], Totals] = {}
    looks, played = [], 0
    for look in count(1):
        deals = int(min(most, _FIRST_LOOK * _GROWTH ** (look - 1)))
        more = lab.runner.totals([(lineup, range(played, deals)) for lineup in lineups.values()])
        totals = {key: totals[key] + new if totals else new for key, new in zip(lineups, more, strict=True)}
        played = deals
        by_seat = [
            [
                seat_means(base.game, totals[tuple(p.label for p in lineup.players)], "win")[seat]
                for seat, lineup in enumerate(side)
            ]
            for side in sides
        ]
        wins = [mean(side) for side in by_seat]
        lead = wins[0] - wins[1]
        # Where the two have hardly ever differed, the spread seen so far says too little.
        half = (
            max(lead.half_width(alpha_at(look)), -math.log(alpha_at(look)) / deals)
            if lead.groups >= ENOUGH_GROUPS
            else 1.0
        )
        verdict = verdict_of(lead.value - half, lead.value + half, margin)
        looks.append(
            (deals * len(lineups), "lead", lead.value, max(-1.0, lead.value - half), min(1.0, lead.value + half))
        )
        if (half <= budget.precision if budget.precision else verdict != "undecided") or deals >= most:
            break

    hands = looks[-1][0]
    keys = {"verdict": verdict, "hands": hands}
    records = [
        {
            "strategy": lone.label,
            "field": field.label,
            **keys,
            "metric": metric,
            "estimate": value,
            "low": low,
            "high": high,
        }
        for lone, field, metric, value, (low, high) in (
            (a, b, "lead", lead.value, looks[-1][3:]),
            (a, b, "win", wins[0].value, wins[0].interval(alpha_at(look))),
            (b, a, "win", wins[1].value, wins[1].interval(alpha_at(look))),
        )
    ]
    frames = {
        "duel": pd.DataFrame(records),
        "looks": pd.DataFrame(looks, columns=["hands", "metric", "estimate", "low", "high"]),
    }
    facts = {
        "verdict": verdict,
        "hands_played": hands,
        "margin": margin,
        "pairing_saving": _saving(lead, by_seat, len(lineups)),
    }
    return Findings(frames=frames, facts=facts)


def _saving(lead: Estimate, by_seat: list[list[Estimate]], tables: int) -> float | None:
    """How many times as many hands the same interval would take if every table had its own deals."""
    seats = len(by_seat[0])
    terms = [estimate * sign for side, sign in zip(by_seat, (1 / seats, -1 / seats), strict=True) for estimate in side]
    if tables < len(terms):
        terms = [terms[0] + terms[3], terms[1] + terms[2]]
    unpaired = sum(term.error**2 for term in terms)
    return unpaired / lead.error**2 if lead.error > 1e-12 else None
