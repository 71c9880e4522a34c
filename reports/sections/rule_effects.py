"""What single rules do, as sentences and charts. `compare` and `impact` share them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import zip_longest

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.experiments import rule_sets
from simcards.reports.claims import contrast, results
from simcards.reports.claims.number import TableNumber, none_is_clear
from simcards.reports.claims.said import Said, joined
from simcards.reports.common import STARS, largest_first, number_in, where
from simcards.reports.page import Figure, Section, TextTable, chart_name, dot_figure
from simcards.reports.text.number_format import Unit, units_of
from simcards.sim.engine.payoff import POINTS, WIN
from simcards.sim.rules.single_rule import Wording
from simcards.sim.support.words import capital, listed, number, uncapital

_FEWEST_TO_FOLD = 3
_VALUE = re.compile(r"((?<!\S)-?\d+(?:\.\d+)?(?![\w%])|“[^“”]*”)")  # a number, or a quoted word
_MOST_RESULTS = 4  # rules that get a sentence on what the players are after
Wordings = Mapping[str, Wording]  # by the name that a table has for a rule


def of_removals(setup: Setup) -> Wordings:
    return {rule.name: rule.wording for rule in rule_sets.own_rules(setup.rules)}


def of_additions(setup: Setup) -> Wordings:
    return {switch.name: switch.wording for switch in rule_sets.additions(setup.rules)}


def _with_both_values(wording: Wording) -> str:
    """`a blackjack pays 1.5 (not 1.2) times the bet`, if the two differ in nothing else."""
    own, other = (_VALUE.split(words) for words in (wording.words, wording.instead))
    differing = [place for place, pair in enumerate(zip_longest(own, other)) if pair[0] != pair[1]]
    if len(own) != len(other) or len(differing) != 1 or not _VALUE.fullmatch(own[differing[0]]):
        return ""
    own[differing[0]] += f" (not {other[differing[0]]})"
    return "".join(own)


def label(wordings: Wordings, name: str) -> str:
    wording = wordings.get(name, Wording(name))
    if wording.called or not wording.instead:
        return wording.called or wording.words
    return _with_both_values(wording) or f"{wording.words}, compared with “{wording.instead}”"


def minor_rules(frame: pd.DataFrame, wordings: Wordings) -> list[str]:
    """Those that share a row, if there are enough."""
    names = [name for name in dict.fromkeys(frame.rule) if name in wordings and wordings[name].is_minor]
    return names if len(names) >= _FEWEST_TO_FOLD else []


def for_a_chart(rows: pd.DataFrame, wordings: Wordings, add_up: bool = False) -> pd.DataFrame:
    """One metric's rows, with `rule` in words. Minor rules become one row: their mean, or their sum.

    The ends of its interval are those of its parts, so it errs on the wide side.
    """
    is_minor = rows.rule.isin(minor_rules(rows, wordings))
    shown, minor = rows[~is_minor].copy(), rows[is_minor]
    shown["rule"] = [label(wordings, name) for name in shown.rule]
    if minor.empty:
        return shown
    ends = minor[["estimate", "low", "high"]]
    name = f"{number(len(minor))} ranks with extra copies, {'together' if add_up else 'each on average'}"
    flags = {"rule": name, "exercised": minor.exercised.any(), "finding": minor.finding.all(), "is_folded": True}
    folded = minor.iloc[:1].assign(**flags, **(ends.sum() if add_up else ends.mean()))
    return pd.concat([shown.assign(is_folded=False), folded], ignore_index=True)


def largest_findings(frame: pd.DataFrame, metric: str) -> pd.DataFrame:
    rows = where(frame, metric=metric)
    return largest_first(rows[rows.finding])


def headlines(setup: Setup) -> dict[str, Unit]:
    """The metrics that are charted even without a finding."""
    units = units_of(setup)
    names = ["turns", "skill" if "skill" in units else "first_seat_edge"]
    if not setup.has_rivals:
        names = [*(name for name in units if name in (WIN, POINTS)), "turns"]
    return {name: units[name] for name in (*names, *setup.commands.own_metrics)}


def main_metric(setup: Setup) -> str:
    """The one that a page on rules is about first: the length, or the result where there are no rivals."""
    return next(iter(headlines(setup)))


def never_changes(rows: pd.DataFrame) -> bool:
    """Such as the length of a hand of Hearts."""
    return bool(len(rows) and (rows.estimate == 0).all())


def open_first(figures: list[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: figure.folded)


def as_subject(name: str, wordings: Wordings) -> str:
    """A rule with what it is set against. A sentence then reads in the same direction as the chart."""
    wording = wordings.get(name, Wording(name))
    if wording.called:
        return capital(wording.called)
    if not wording.instead or _with_both_values(wording):
        return f"The rule “{label(wordings, name)}”"
    return f"The rule “{wording.words}”, in place of “{wording.instead}”,"


def _ends(frame: pd.DataFrame) -> list[str]:
    """The rule that changes the length most, and the one that does most the other way."""
    turns = largest_findings(frame, "turns")
    return list(turns.rule[~(turns.estimate > 0).duplicated()])


def _none_shows(frame: pd.DataFrame, kind: str) -> list[Said]:
    if frame.empty:
        return []
    turns = where(frame, metric="turns").dropna(subset="estimate")
    if turns.empty:
        return [Said(f"Too few hands ended to say what a {kind} does to their length.")]
    untold = f"It is open whether any {kind} changes the length of a hand"
    return [none_is_clear(turns, f"No {kind} clearly changes the length of a hand", untold) + "."]


def _result_findings(frame: pd.DataFrame, kind: str, subject: Callable[[str], str]) -> list[Said]:
    """Where there are no rivals: the rules that do most to what the players are after, and one for the other result."""
    rows = frame[[meaning.is_result and not meaning.has_rivals for meaning in frame.index]] if len(frame) else frame
    found = []
    for place, (metric, of_metric) in enumerate(rows.groupby("metric", sort=False)):
        largest = largest_findings(of_metric, str(metric)).head(1 if place else _MOST_RESULTS)
        for row in largest.itertuples():
            found.append(f"{subject(row.rule)} " + results.change_in(TableNumber.of(row)) + ".")
        if largest.empty and not place:
            what = f"changes {results.topic(number_in(of_metric))}"
            untold = f"It is open whether any {kind} {what}"
            found.append(none_is_clear(of_metric, f"No {kind} clearly {what}", untold) + ".")
    return found


def _findings(frame: pd.DataFrame, kind: str, subject: Callable[[str], str]) -> list[Said]:
    """`subject` begins a sentence about the rule of that name."""
    found = []
    for name in _ends(frame):
        longer = contrast.longer_by(contrast.by_metric(where(frame, rule=name)))
        found.append(f"{subject(name)} makes a hand " + longer + ".")
    no_length_changes = [] if found else _none_shows(frame, kind)
    on_results = _result_findings(frame, kind, subject)
    for row in () if on_results else largest_findings(frame, POINTS).head(1).itertuples():
        found += [f"{subject(row.rule)} " + said + "." for said in contrast.for_a_result(TableNumber.of(row))]
    for row in largest_findings(frame, "skill").head(1).itertuples():
        found.append(f"{subject(row.rule)} " + contrast.for_an_edge("skill", TableNumber.of(row)) + ".")
    return on_results + found + no_length_changes


def removal_findings(frame: pd.DataFrame, wordings: Wordings) -> list[Said]:
    return _findings(frame, "rule", lambda name: as_subject(name, wordings))


def addition_findings(frame: pd.DataFrame, wordings: Wordings) -> list[Said]:
    return _findings(frame, "house rule", lambda name: f"Adding the house rule “{label(wordings, name)}”")


def _keys_figure(frame: pd.DataFrame, wordings: Wordings) -> Figure:
    rules = frame.drop_duplicates("rule")
    cells = [(label(wordings, name), keys) for name, keys in zip(rules.rule, rules["keys"], strict=True)]
    return Figure(
        "The keys that each rule switches", None, TextTable(["Rule", "Keys"], cells, 2), folded=True, wide=True
    )


def with_the_rule(unit: Unit) -> Unit:
    return replace(unit.change, label=f"What the rule adds to {uncapital(unit.label)}", short_label="It adds")


def section(
    setup: Setup, title: str, frame: pd.DataFrame, wordings: Wordings, findings: list[Said], name: str = "impact"
) -> Section:
    if frame.empty:
        text = f"This variant has no rule beyond those of {setup.game.baseline}, so there is none to take away."
        return Section(title, [text if setup.game.baseline else "No option of this game has other values to try."])
    figures = []
    unchanged: list[str] = []
    hardly_measured: list[str] = []
    for metric, unit in units_of(setup).items():
        rows = where(frame, metric=metric)
        is_headline = metric in headlines(setup)
        if len(rows) and rows.estimate.isna().all():
            hardly_measured.append(unit.label.lower())
        elif len(rows) and (is_headline or rows.finding.any()):
            rows = for_a_chart(rows, wordings).sort_values(["exercised", "estimate"], ascending=False)
            figure = dot_figure(unit.label, "Rule", list(rows.rule), rows, with_the_rule(unit), folded=not is_headline)
            is_idle = never_changes(rows) and bool(rows.exercised.any())
            figures.append(replace(figure, name=chart_name(name, metric), is_idle=is_idle))
            if is_idle:
                unchanged.append(unit.label.lower())
        elif len(rows):
            is_rough = any(number.is_hardly_measured for number in TableNumber.each(rows))
            (hardly_measured if is_rough else unchanged).append(unit.label.lower())
    how = (
        "Each dot sets the game with a rule against the same game without it, or with the rule named beside it. "
        f"To the right of the line the rule raises the figure, and to the left it lowers it. {STARS}"
    )
    if unchanged:
        how += f" No rule clearly changes: {listed(unchanged)}."
    paragraphs: list[Said | str] = [joined(findings), how]
    if hardly_measured:
        paragraphs.append(f"These hands are too few to tell what the rules do to: {listed(hardly_measured)}.")
    if not frame.exercised.all():
        paragraphs.append(
            "A rule marked “not exercised” never changed a hand at this table, "
            "so these runs say nothing of what it could do."
        )
    return Section(title, paragraphs, [*open_first(figures), _keys_figure(frame, wordings)])
