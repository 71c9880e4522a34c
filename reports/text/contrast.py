"""What a change of rules does, in plain words. `rows` are its paired differences, one for each metric."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.stats.metrics import metrics_of
from simcards.reports.text import plain
from simcards.sim.rules.single_rule import Wording
from simcards.sim.support.words import counted, listed

_MOST_RULES_SAID = 2
_MAYBE_LUCK = "but among so many comparisons that could be luck"


def by_metric(rows: pd.DataFrame) -> dict[str, Any]:
    return {row.metric: row for row in rows.itertuples() if not math.isnan(row.estimate)}


def longer_by(found: dict[str, Any]) -> str:
    """`about 2 turns shorter, which saves 10 seconds`."""
    turns, minutes = found["turns"], found.get("minutes")
    said = f"about {plain.amount(turns, 'turn')} {'longer' if turns.estimate > 0 else 'shorter'}"
    if minutes and minutes.finding and minutes.estimate * turns.estimate > 0:
        return f"{said}, which {'adds' if turns.estimate > 0 else 'saves'} {plain.duration(minutes)}"
    return said


def more_or_fewer(row: Any, noun: str = "win") -> str:
    """`3 more wins in 100`."""
    number, rest = plain.gap(row, noun).split(" ", 1)
    return f"{number} {'more' if row.estimate > 0 else 'fewer'} {rest}"


def _clear_clause(metric: str, found: dict[str, Any]) -> str:
    """It follows a subject such as `Adding stacking`."""
    row = found[metric]
    match metric:
        case "turns":
            return f"makes a hand {longer_by(found)}"
        case "minutes":
            return f"makes a hand about {plain.duration(row)} {'longer' if row.estimate > 0 else 'shorter'}"
        case "first_seat_edge":
            return f"gives whoever plays first {more_or_fewer(row)}"
        case "skill":
            return f"gives a careful player {more_or_fewer(row)}"
        case "stalled":
            return f"gets play stuck in {more_or_fewer(row, 'hand')}"
    return f"makes the longest hands about {plain.amount(row, 'turn')} {'longer' if row.estimate > 0 else 'shorter'}"


def _unclear_clause(row: Any, topic: str, is_share: bool) -> str:
    if math.isnan(row.low):
        return f"was played too little to tell about {topic}"
    most = plain.could_hide(row)
    if not most.estimate:
        return f"makes no difference to {topic}"
    size = plain.gap(most) if is_share else plain.amount(most, "turn")
    if plain.is_doubtful(row):
        return f"seems to change {topic} by up to {size}, {_MAYBE_LUCK}"
    return f"makes no clear difference to {topic}: if there is one, it is at most {size}"


_TOPICS = {
    "turns": "the length of a hand",
    "first_seat_edge": "the first player's chances",
    "skill": "what skill is worth",
    "long_hand": "the longest hands",
}


def sentences(subject: str, rows: pd.DataFrame) -> list[str]:
    """On length, fairness, skill and the worst hands. The first begins with `subject`, and the others with "It"."""
    found = by_metric(rows)
    said = [] if "turns" in found else ["cannot be compared in length, since in one of the games no hand ends"]
    for metric, topic in _TOPICS.items():
        if metric == "long_hand" and found["stalled"].finding:
            said.append(_clear_clause("stalled", found))
        elif metric in found and found[metric].finding:
            said.append(_clear_clause(metric, found))
        elif metric == "turns" and "minutes" in found and found["minutes"].finding:
            said.append(_clear_clause("minutes", found))
        elif metric in found:
            said.append(_unclear_clause(found[metric], topic, metric in ("first_seat_edge", "skill")))
    return [f"{'It' if place else subject} {clause}." for place, clause in enumerate(said)]


def clear_clauses(setup: Setup, rows: pd.DataFrame) -> list[str]:
    found = by_metric(rows)
    clear = [metric for metric in found if found[metric].finding]
    said = [
        _clear_clause(metric, found) for metric in ("turns", "skill", "stalled", "first_seat_edge") if metric in clear
    ]
    for metric in metrics_of(setup.game, setup.commands.own_metrics):
        if metric.kind == "own" and metric.name in clear:
            verb = "raises" if found[metric.name].estimate > 0 else "lowers"
            said.append(f"{verb} {metric.label.lower()} by {plain.amount(found[metric.name])}")
    return said


def in_one_sentence(setup: Setup, subject: str, rows: pd.DataFrame, first: Sequence[str] = ()) -> str:
    """The two weightiest clear changes; or else how large a change in length could hide."""
    said = [*first, *clear_clauses(setup, rows)]
    return f"{subject} {', and '.join(said[:2])}." if said else sentences(subject, rows)[0]


def rules_that_differ(wordings: Sequence[Wording]) -> str:
    """`in one rule: “aces draw four”`."""
    if not wordings:
        return "in no rule of play"
    named = [f"“{one.words}”" for one in sorted(wordings, key=lambda one: one.is_minor)]
    lead = ": " if len(named) <= _MOST_RULES_SAID else ", among them "
    return f"in {counted(len(named), 'rule')}{lead}{listed(named[:_MOST_RULES_SAID])}"
