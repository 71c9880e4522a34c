"""What a change of rules does, in plain words. `rows` are its paired differences, one for each metric."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.reports.claims import results
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Said, joined
from simcards.reports.text import plain
from simcards.sim.rules.single_rule import Wording
from simcards.sim.support.words import counted, listed

_MOST_RULES_SAID = 2
_TOPICS = {
    "turns": "the length of a hand",
    "first_seat_edge": "the first player's chances",
    "skill": "what skill is worth",
    "match_minutes": "the length of a match",
    "long_hand": "the length of a long hand",
}
_WHO_GAINS = {
    "skill": ("a careful player", "a careful team"),
    "first_seat_edge": ("whoever plays first", "the team that opens"),
}

Changes = Mapping[str, TableNumber]  # by metric


def by_metric(rows: pd.DataFrame) -> dict[str, TableNumber]:
    return {row.metric: TableNumber.of(row) for row in rows.itertuples() if not math.isnan(row.estimate)}


def longer_by(found: Changes) -> Said:
    """`about 2 turns shorter, which saves 10 seconds`. Turns and minutes can part ways, and then both are told."""
    turns, minutes = found["turns"], found.get("minutes")
    said = "about " + turns.longer_or_shorter()
    if minutes is None:
        return said
    if not minutes.finding and minutes.is_hardly_measured:
        return said
    if not minutes.finding:
        expected = "slower" if turns.estimate > 0 else "quicker"
        return said + ", but " + minutes.unclear(f"not clearly {expected}") + " in minutes"
    if minutes.estimate * turns.estimate > 0:
        return said + ", which " + minutes.direction("adds", "saves") + " " + minutes.size()
    return said + ", but " + minutes.size() + " " + minutes.direction("slower", "quicker") + " by the clock"


def gain_of(who: str, team: str, change: TableNumber) -> Said:
    """`a careful player 3 more wins in 100`."""
    return f"{team if change.meaning.is_of_team else who} " + change.more_or_fewer()


def _is_in_wins(change: TableNumber) -> bool:
    payoff = change.meaning.quantity.payoff
    return bool(payoff and payoff.counts_wins)


def for_an_edge(metric: str, change: TableNumber, fair_share_moves: bool = False) -> Said:
    """`gives a careful player 3 more wins in 100`. Without a fixed fair share, it tells of the edge alone."""
    if not change.meaning.has_rivals:
        return change.direction("raises", "lowers") + " what careful play gains by " + change.size()
    if _is_in_wins(change) and not fair_share_moves:
        return "gives " + gain_of(*_WHO_GAINS[metric], change)
    if metric == "skill" and not _is_in_wins(change):
        careful = _WHO_GAINS[metric][change.meaning.is_of_team]
        return change.direction("widens", "narrows") + f" the lead of {careful} by " + change.size()
    edge = "careful play" if metric == "skill" else "playing first"
    over = " over a fair share" if _is_in_wins(change) else ""
    return change.direction("raises", "lowers") + f" the edge of {edge}{over} by " + change.size()


def for_a_result(change: TableNumber | None) -> list[Said]:
    """Nothing, unless it is a clear change in what the players are after; or without rivals, in wins or points."""
    if not change or not change.finding or not change.meaning.is_result:
        return []
    if not change.meaning.has_rivals:
        return [results.change_in(change)]
    return ["gives " + gain_of("each player", "each team", change)]


def _against_the_game(found: Changes) -> list[TableNumber]:
    """The changes in the results, if there are no rivals."""
    return [change for change in found.values() if change.meaning.is_result and not change.meaning.has_rivals]


def _clear_clause(metric: str, found: Changes) -> Said:
    """It follows a subject such as `Adding stacking`."""
    change = found[metric]
    match metric:
        case "turns":
            return "makes a hand " + longer_by(found)
        case "minutes":
            return "makes a hand about " + change.longer_or_shorter()
        case "first_seat_edge" | "skill":
            return for_an_edge(metric, change)
        case "match_minutes":
            return "makes a whole match about " + change.longer_or_shorter()
        case "stalled":
            return "gets play stuck in " + change.more_or_fewer()
    return "makes a long hand about " + change.longer_or_shorter()


def _unclear_clause(change: TableNumber, topic: str) -> Said:
    if math.isnan(change.low):
        return change.untold(f"was played too little to tell about {topic}")
    if change.low == change.high == 0:
        return change.unclear(f"makes no difference to {topic}")
    if plain.is_doubtful(change):
        doubt = change.unclear("among so many comparisons that could be luck")
        return f"seems to change {topic} by up to " + change.at_most() + ", but " + doubt
    if change.is_hardly_measured:
        doubt = change.untold(f"was played too little to tell about {topic}")
        return doubt + ": the change could be up to " + change.at_most()
    return (
        change.unclear(f"makes no clear difference to {topic}") + ": if there is one, it is at most " + change.at_most()
    )


def _match_beside_hand(found: Changes, in_percent: Changes) -> Said:
    """Longer hands cost more points, so a match grows less than a hand does."""
    if not in_percent or "minutes" not in found or not found["minutes"].finding:
        return Said("")
    hand = found["minutes"].direction("grows", "shrinks") + " by " + in_percent["minutes"].percent()
    return ": that is " + in_percent["match_minutes"].percent() + ", while a hand " + hand


def sentences(subject: str, rows: pd.DataFrame, in_percent: Changes | None = None, again: str = "It") -> list[Said]:
    """On results, length, fairness, skill, matches and the worst hands. `again` is the subject of all but the first."""
    found = by_metric(rows)
    no_length = Said("cannot be compared in length, since in one of the games too few hands end")
    said, changed_results = [], _against_the_game(found)
    for change in changed_results:
        said += for_a_result(change) or [_unclear_clause(change, results.topic(change))]
    said += [] if "turns" in found else [no_length]
    for metric, topic in _TOPICS.items():
        if metric == "long_hand" and "stalled" in found and found["stalled"].finding:
            said.append(_clear_clause("stalled", found))
        elif metric == "match_minutes" and metric in found and found[metric].finding:
            said.append(_clear_clause(metric, found) + _match_beside_hand(found, in_percent or {}))
        elif metric in found and found[metric].finding:
            said.append(_clear_clause(metric, found))
        elif metric == "turns" and "minutes" in found and found["minutes"].finding:
            said.append(_clear_clause("minutes", found))
        elif metric in found:
            said.append(_unclear_clause(found[metric], topic))
        if metric == "turns" and not changed_results:
            said += for_a_result(found.get("points"))
    return [f"{again if place else subject} " + clause + "." for place, clause in enumerate(said)]


def _clear_clauses(setup: Setup, rows: pd.DataFrame, fair_share_moves: bool) -> list[Said]:
    """The weightiest first."""
    found = by_metric(rows)
    clear = [metric for metric in found if found[metric].finding]
    length = "turns" if "turns" in clear else "minutes"
    changed_results = _against_the_game(found)
    said = [clause for change in changed_results for clause in for_a_result(change)]
    if len(said) == 2 and not any(change.is_against_a_house for change in changed_results):
        said = [said[0] + " and " + changed_results[1].more_or_fewer()]
    for name in (length, "skill", "points", "stalled", "first_seat_edge", "match_minutes"):
        if name in clear and name in _WHO_GAINS:
            said.append(for_an_edge(name, found[name], fair_share_moves))
        elif name == "points":
            said += [] if changed_results else for_a_result(found.get(name))
        elif name in clear:
            said.append(_clear_clause(name, found))
    for metric in setup.metrics:
        if metric.kind == "own" and metric.name in clear:
            change = found[metric.name]
            said.append(change.direction("raises", "lowers") + f" {metric.label.lower()} by " + change.size())
    return said


def in_one_sentence(
    setup: Setup, subject: str, rows: pd.DataFrame, first: Sequence[Said] = (), fair_share_moves: bool = False
) -> Said:
    """The two weightiest clear changes; or else how large a change in the result, or in length, could hide."""
    said = [*first, *_clear_clauses(setup, rows, fair_share_moves)]
    return f"{subject} " + joined(said[:2], ", and ") + "." if said else sentences(subject, rows)[0]


def rules_that_differ(wordings: Sequence[Wording]) -> str:
    """`in one rule: “aces draw four”`."""
    if not wordings:
        return "in no rule of play"
    named = [f"“{one.words}”" for one in sorted(wordings, key=lambda one: one.is_minor)]
    lead = ": " if len(named) <= _MOST_RULES_SAID else ", among them "
    return f"in {counted(len(named), 'rule')}{lead}{listed(named[:_MOST_RULES_SAID])}"
