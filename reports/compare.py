"""The main report."""

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.compare import Comparison
from simcards.reports import course, impact, run, studies
from simcards.reports.common import STARS, cautions, highest_first, one, page, where
from simcards.reports.number_format import COUNT, GAIN, WIN, fair_share, units_of
from simcards.reports.page import Figure, Page, Section, TextTable, chart_name, dot_figure
from simcards.sim.words import counted, listed

_OFTEN_STALLS = 0.01
_OPEN_TABLES = 2  # of the versions' metrics; later ones wait for a click


def _skill_finding(setup: Setup, answer: Comparison) -> str:
    reference = setup.game.reference
    if not reference:
        return "Nobody has a choice to make, so there is no skill in this game."
    skill = one(answer.metrics, metric="skill")
    if not skill.finding:
        verdict = "No reward for skill shows"
    elif skill.estimate > 0:
        verdict = f"Skill is worth {GAIN.size(skill)}"
    else:
        verdict = f"The reference player falls {GAIN.size(skill)} short"
    if setup.game.teams(setup.rules):
        sides = setup.rules.sides
        wins = WIN.both(
            where(answer.metrics, metric="skill").iloc[0][["estimate", "low", "high"]] + 1 / sides, "of hands"
        )
        fair = f"where the fair share is {fair_share(sides)}"
        return f"{verdict}: a team of {reference} players wins {wins} against random ones, {fair}."
    wins = WIN.both(one(answer.strategies, strategy=reference), "of hands")
    return (
        f"{verdict}: {reference} wins {wins} against {counted(setup.players - 1, 'random player')}, "
        f"where the fair share is {fair_share(setup.players)}."
    )


def _versions_findings(answer: Comparison) -> list[str]:
    others = where(answer.variants, metric="turns").iloc[1:].dropna(subset="estimate").sort_values("estimate")
    lengths = [f"{COUNT.both(row, 'turns')} in {row.variant}" for row in others.itertuples()]
    if len(lengths) > 1:
        return [f"For comparison, a hand lasts from {lengths[0]} to {lengths[-1]}."]
    return [f"For comparison, a hand lasts {length}." for length in lengths]


def _alike_findings(alike: pd.DataFrame) -> list[str]:
    stalled = where(alike, metric="stalled")
    often = stalled[stalled.low > _OFTEN_STALLS]
    said = [f"{row.strategy} players in {WIN.both(row, 'of hands')}" for row in often.itertuples()]
    return [f"A table of one kind stalls: {listed(said)}."] if said else []


def _findings(setup: Setup, answer: Comparison) -> list[str]:
    findings = run.findings(setup, answer)
    findings.append(_skill_finding(setup, answer))
    if answer.course is not None:
        findings += course.findings(setup, answer.course)
    findings += impact.rule_findings(answer.impact)
    findings += _versions_findings(answer)
    findings += [studies.study_finding(study, answer.studies[study.name]) for study in setup.game.studies]
    if answer.ladder is not None:
        findings.append(studies.ladder_finding(setup, answer.ladder))
    if answer.alike is not None:
        findings += _alike_findings(answer.alike)
    return findings + cautions(answer, one(answer.outcomes, outcome="capped").estimate)


def _who_wins(setup: Setup, answer: Comparison) -> Section:
    figures = run.seat_figures(setup, answer)
    if not setup.game.reference:
        text = (
            "Nobody has a choice to make in this game, so there are no strategies to compare: "
            "the deal and the seat decide."
        )
        return Section("Who wins", [text], figures)
    rows = highest_first(answer.strategies)
    note = "Each plays alone against random players, in every seat in turn, on the same deals."
    wins = dot_figure(
        "Which strategy wins",
        "Strategy",
        list(rows.strategy),
        rows,
        WIN,
        line=1 / setup.players,
        note=note,
        name="strategies",
    )
    return Section("Who wins", figures=[*figures, wins])


def _lengths(setup: Setup, answer: Comparison) -> Section:
    section = run.length_section(setup, answer)
    if answer.alike is not None:
        cells = []
        for turns in where(answer.alike, metric="turns").itertuples():
            stalled = one(answer.alike, strategy=turns.strategy, metric="stalled")
            cells.append((turns.strategy, COUNT.both(turns), WIN.value(stalled)))
        table = TextTable(["Strategy", "Turns a hand", "Stalled"], cells)
        section.figures.append(Figure("When everyone plays alike", None, table))
    return section


def _versions(setup: Setup, frame: pd.DataFrame) -> Section:
    chosen = frame.variant.iloc[0]
    figures: list[Figure] = []
    for metric, unit in units_of(setup).items():
        rows = highest_first(where(frame, metric=metric))
        if rows.estimate.any() or metric in setup.commands.own_metrics:
            labels = [f"{row.variant} †" if row.deck_grew else row.variant for row in rows.itertuples()]
            stress = list(rows.variant).index(chosen)
            folded = len(figures) >= _OPEN_TABLES
            figures.append(
                dot_figure(
                    unit.label,
                    "Version",
                    labels,
                    rows,
                    unit,
                    stress=stress,
                    folded=folded,
                    name=chart_name("variants", metric),
                )
            )
    text = f"All are played by {setup.players}; {chosen} is orange."
    if frame.deck_grew.any():
        text += " † marks a version whose deck had to grow for this table."
    if not where(frame, metric="stalled").estimate.any():
        text += " No hand stalled in any of them."
    return Section("The versions side by side", [text], figures)


def _typical_hand(setup: Setup, answer: Comparison) -> Section:
    story = answer.typical_story
    left_out = f"The first {len(story.turns)} turns." if story.cut else ""
    turns = TextTable(["Turn", "What happens"], story.turns, text_columns=2)
    section = run.hand_section(setup, answer)
    kind = "is of about the median length" if len(answer.lengths) else "is as endless as the others"
    section.text = [f"Hand {answer.typical_hand:,} {kind}. {story.ending}"]
    section.lists = {"The deal": story.dealt}
    section.figures = [Figure("Turn by turn", None, turns, left_out, folded=True, wide=True)]
    return section


def _sections(setup: Setup, answer: Comparison) -> list[Section]:
    advice = [studies.study_figure(setup, study, answer.studies[study.name]) for study in setup.game.studies]
    sections = [_who_wins(setup, answer), Section("How to play it", figures=advice)]
    if answer.table_sizes is not None:
        sections.append(studies.table_sizes(setup, answer.table_sizes))
    if answer.ladder is not None:
        sections.append(studies.ladder(setup, answer.ladder))
    how = f"Each dot is the figure with the rule, less the figure without it, on the same deals. {STARS}"
    return [
        *sections,
        _lengths(setup, answer),
        *([] if answer.course is None else [course.section(setup, answer.course)]),
        _versions(setup, answer.variants),
        impact.rules_section(setup, "What each rule does", how, answer.impact),
        _typical_hand(setup, answer),
    ]


def build(setup: Setup, answer: Comparison) -> Page:
    method = (
        "The other versions, the strategies and the rules get fewer hands than the variant itself; "
        "their intervals show it."
    )
    return page(
        setup,
        "What kind of game is it?",
        _findings(setup, answer),
        _sections(setup, answer),
        methods=[method],
        summary=run.metrics_table(setup, answer),
        scope=f"{answer.hands:,} hands",
        glossary=True,
        rules_first=True,
    )
