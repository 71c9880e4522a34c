"""The sentences of `sweep`: who wins where, what each key changes, and where it does not change steadily."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.sweep.question import Swept
from simcards.reports.claims import contrast, results
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import HIGHEST, LOWEST, Ranked
from simcards.reports.claims.said import Said, in_a_list
from simcards.reports.common import length_in, payoffs_in, where
from simcards.reports.text.naming import strategy_name
from simcards.sim.engine.game_metrics import Metric
from simcards.sim.support.words import listed

_MUCH_THE_SAME = 4  # between the best and the worst, in times what is fine enough: 4 wins in 100
_TOLD_ALONG_THE_WAY = {"turns": "The length", "first_seat_edge": "Fairness", "skill": "Skill"}
_MOST_PEAKS = 2


def value_in_words(answer: Swept, key: str, value: object) -> str:
    """Words that fit several values get the value beside them."""
    by_value = answer.value_words[key]
    words = by_value.get(str(value), f"{answer.key_words[key].lower()} at {value}")
    return f"{words} ({value})" if list(by_value.values()).count(words) > 1 else words


def _values_at(answer: Swept, row: Any) -> dict[str, object]:
    """`row` is of the table `sweep`, or of `stalls`."""
    table = answer.stalls if answer.stalls is not None and row.Index in answer.stalls.index else answer.sweep
    return {key: table[key][row.Index] for key in answer.over}


def _at(answer: Swept, row: Any, keys: Sequence[str] = ()) -> str:
    values = _values_at(answer, row)
    return f"with {listed(value_in_words(answer, key, values[key]) for key in keys or answer.over)}"


def _without_repeat(first: str, last: str) -> str:
    """`a 60% chance`, after `a 0% chance to lie`."""
    amount, _, rest = last.partition(" chance to ")
    return f"{amount} chance" if rest and first.endswith(rest) else last


def _at_both_ends(answer: Swept, payoffs: pd.DataFrame, hero: str) -> Said:
    """Where the table changes its size, so does the fair share, and payoffs cannot be ranked."""
    by_sides, ends = sorted(payoffs.itertuples(), key=lambda row: row.Index.sides), []
    for row in (by_sides[0], by_sides[-1]):
        payoff = TableNumber.of(row)
        ends.append(f"{_at(answer, row)}, {payoff.owner(hero)} " + payoff.gets() + payoff.with_fair_share())
    return (ends[0] + "; " + ends[1]).as_sentence()


def _hero_finding(setup: Setup, answer: Swept, payoffs: pd.DataFrame) -> Said:
    hero = strategy_name(str(answer.hero))
    if len({meaning.sides for meaning in payoffs.index}) > 1:
        return _at_both_ends(answer, payoffs, hero)
    ranked = Ranked.of(payoffs, setup.payoff.sign)
    best, worst = TableNumber.of(ranked.first), TableNumber.of(ranked.last)
    who = best.owner(hero)
    if not ranked.has_clear_spread:
        lead = ranked.level_or_untold("Throughout,", "The settings were played too little to tell apart; at one,")
        return lead + f" {who} " + best.gets(about=True) + best.with_fair_share() + "."
    at_the_top, at_the_bottom = f" {_at(answer, ranked.first)}", f" {_at(answer, ranked.last)}"
    if abs(best.estimate - worst.estimate) < _MUCH_THE_SAME * best.meaning.quantity.fine_enough:
        span = "from " + worst.signed_size(best) + at_the_bottom + " to " + best.signed_size(worst) + at_the_top
        verb = "wins" if setup.payoff.counts_wins else "fares"
        return f"Throughout, {who} {verb} " + ranked.spread("much the same") + ": " + span + "."
    at_best = f"{who} " + best.gets(worst) + at_the_top
    at_worst = ranked.spread("but") + " " + worst.gets(best) + at_the_bottom
    if setup.payoff.counts_wins:
        at_worst = "and " + ranked.spread("only") + " " + worst.size(best) + at_the_bottom
    if ranked.has_clear_first:
        return "At its " + ranked.first_is("best") + ", " + at_best + ", " + at_worst + "."
    rival = ranked.level("about as many") + f" {_at(answer, ranked.leaders[1])}"
    return "Here " + at_best + ", " + rival + ", " + at_worst + "."


def _result_findings(setup: Setup, answer: Swept) -> list[Said]:
    """At the points that have no rivals."""
    payoffs = payoffs_in(setup, answer.sweep)
    ranked = Ranked.of(payoffs.loc[[one for one in payoffs.index if not one.has_rivals]], setup.payoff.sign)
    if not ranked.rows:
        return []
    (best, at_the_top), (worst, at_the_bottom) = (
        (results.as_clause(TableNumber.of(row)), _at(answer, row)) for row in (ranked.first, ranked.last)
    )
    if len(ranked.rows) == 1:
        return [(f"{at_the_top}, " + best).as_sentence()]
    if not ranked.has_clear_spread:
        level = ranked.level_or_untold("No setting clearly changes the result", "It is open which setting pays")
        return [level + f": {at_the_top}, " + best + "."]
    first = f"{at_the_top}, " + best
    if ranked.has_clear_first:
        first = "the result is " + ranked.first_is("best") + f" {at_the_top}, where " + best
    return [first.as_sentence(), (f"{at_the_bottom}, " + worst).as_sentence()]


def _along(answer: Swept, key: str, metric: str) -> pd.DataFrame:
    """The points at which the other keys have their first values."""
    others = {other: answer.sweep[other].iloc[0] for other in answer.over if other != key}
    return where(answer.sweep, metric=metric, **others).dropna(subset="estimate")


def _peaks(rows: pd.DataFrame) -> list[Any]:
    """The points that lie clearly beyond both ends, the furthest first."""
    if len(rows) < 3:
        return []
    first, *between, last = rows.itertuples()
    rankings = [Ranked.of(rows, sign) for sign in (HIGHEST, LOWEST)]
    beyond = [row for row in between if any(one.is_ahead(row, first) and one.is_ahead(row, last) for one in rankings)]
    middle = (first.estimate + last.estimate) / 2
    return sorted(beyond, key=lambda row: -abs(row.estimate - middle))[:_MOST_PEAKS]


def _unsteady_finding(answer: Swept, key: str, metric: Metric) -> Said | None:
    """The peaks of a metric along one key, if it has any; and where it clearly has the other sign."""
    rows = _along(answer, key, metric.name)
    if metric.kind == "skill" and len({meaning.has_rivals for meaning in rows.index}) > 1:
        rows = rows[[meaning.has_rivals for meaning in rows.index]]  # alone, it is another figure
    if not (peaks := _peaks(rows)):
        return None

    def in_full(row: Any) -> Said:
        return TableNumber.of(row).clause(metric) + f" {_at(answer, row, [key])}"

    def in_short(row: Any) -> Said:
        return TableNumber.of(row).size() + f" {_at(answer, row, [key])}"

    furthest, *others = peaks
    clauses = [in_full(furthest)]
    for row in others:
        is_alike = (
            row.estimate * furthest.estimate > 0 and TableNumber.of(row).finding == TableNumber.of(furthest).finding
        )
        clauses.append(in_short(row) if is_alike else in_full(row))
    said = f"{_TOLD_ALONG_THE_WAY[metric.name]} does not change steadily: " + in_a_list(clauses)
    far_end = Ranked.of(rows, LOWEST if furthest.estimate > 0 else HIGHEST).first
    if TableNumber.of(far_end).finding and far_end.estimate * furthest.estimate < 0 and far_end not in peaks:
        said += ", but " + in_full(far_end)
    return said + "."


def _has_rivals(answer: Swept) -> bool:
    """At any point."""
    return any(meaning.has_rivals for meaning in answer.sweep.index)


def _change_for_the_hero(setup: Setup, answer: Swept, changes: pd.DataFrame) -> list[Said]:
    """Nothing where the table or its teams change, since the stored change is then of no one side."""
    kinds_of_table = {(meaning.sides, meaning.is_of_team) for meaning in where(answer.sweep, metric="win").index}
    if not answer.hero or not setup.has_rivals or "players" in answer.over or len(kinds_of_table) > 1:
        return []
    hero = strategy_name(str(answer.hero))
    clear = TableNumber.each(payoffs_in(setup, changes, finding=True))
    return [f"gives {change.owner(hero)} " + change.more_or_fewer() for change in clear]


def _key_findings(setup: Setup, answer: Swept, key: str, changes: pd.DataFrame) -> list[Said]:
    """From its first value to its last. An edge that peaks on the way is told by its peaks instead."""
    unsteady = {}
    for metric in setup.metrics:
        if metric.name in _TOLD_ALONG_THE_WAY and (said := _unsteady_finding(answer, key, metric)):
            unsteady[metric.name] = said
    of_hero, told_apart = _change_for_the_hero(setup, answer, changes), unsteady.keys() - {"turns"}
    if _has_rivals(answer) and (answer.hero or (key == "players" and setup.game.teams(setup.rules))):
        told_apart.add(setup.payoff.metric)  # it is the hero's, or split among other numbers of partners
    told = changes[~changes.metric.isin(told_apart)]
    first, last = (value_in_words(answer, key, changes[end].iloc[0]) for end in ("from", "to"))
    subject = f"Going from {first} to {_without_repeat(first, last)}"
    fair_share_moves = len({meaning.sides for meaning in _along(answer, key, "stalled").index}) > 1
    end_to_end = contrast.in_one_sentence(setup, subject, told, of_hero, fair_share_moves)
    return [end_to_end, *unsteady.values()]


def _length_at(answer: Swept, row: Any) -> Said:
    return length_in(where(answer.sweep, **_values_at(answer, row)))


def _length_findings(answer: Swept) -> list[Said]:
    turns = where(answer.sweep, metric="turns")
    if turns.estimate.isna().all():
        return []
    ranked = Ranked.of(turns)
    if (turns.low == turns.high).all() and turns.estimate.nunique() > 1:  # the rules fix it, so nothing is ranked
        return []
    if not ranked.has_clear_spread:
        where_at = ranked.level_or_untold("Throughout", "At one of the settings")
        return [where_at + ", a hand lasts about " + _length_at(answer, ranked.first) + "."]
    found = []
    for sign, extreme in ((LOWEST, "fewest"), (HIGHEST, "most")):
        ranked = Ranked.of(turns, sign)
        place, length = _at(answer, ranked.first), _length_at(answer, ranked.first)
        if ranked.has_clear_first:
            found.append("Hands take the " + ranked.first_is(f"{extreme} turns") + f" {place}: about " + length + ".")
        else:
            among = ranked.level(f"Among the hands with the {extreme} turns")
            found.append(among + f" are those {place}: about " + length + ".")
    return found


def findings(setup: Setup, answer: Swept) -> Findings:
    payoffs = payoffs_in(setup, answer.sweep).dropna(subset="estimate")
    if answer.hero and _has_rivals(answer) and len(payoffs):
        asked = [_hero_finding(setup, answer, payoffs)]
    else:
        asked = _result_findings(setup, answer)
    if answer.changes is not None:
        for key, changes in answer.changes.groupby("key", sort=False):
            asked += _key_findings(setup, answer, str(key), changes)
    lengths = _length_findings(answer)
    if not asked:  # the grid is one point
        asked, lengths = lengths, []
    stalled = pd.concat([where(answer.sweep, metric="stalled"), answer.stalls])
    stalled = stalled.sort_values("estimate", ascending=False, kind="stable").drop_duplicates(answer.over)
    return Findings([*asked, *map(Said, answer.asides)], lengths, Stalls.of(stalled, lambda row: _at(answer, row)))
