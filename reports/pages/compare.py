"""The findings and charts of `compare`."""

from dataclasses import replace

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.compare.question import Comparison
from simcards.reports.common import MOST_FINDINGS, cautions, highest_first, one, page, where
from simcards.reports.page import Figure, Page, Section, TextTable, dot_figure
from simcards.reports.pages import run
from simcards.reports.sections import comebacks, overview, rule_effects, studies, versions
from simcards.reports.text import plain
from simcards.reports.text.naming import players_of
from simcards.reports.text.number_format import COUNT, WIN
from simcards.sim.support.words import counted, listed, tally

_OFTEN_STALLS = 0.01


def _skill_finding(setup: Setup, answer: Comparison) -> str:
    if not setup.game.reference:
        return "Nobody has a choice to make, so there is no skill in this game."
    skill, sides = one(answer.metrics, metric="skill"), setup.rules.sides
    wins = plain.share(plain.moved(skill, 1 / sides), beside=1 / sides if skill.finding else None)
    others = counted(setup.players - 1, "random player")
    said = f"A careful player wins {wins} against {others}"
    if setup.game.teams(setup.rules):
        said = f"A team of careful players wins {wins} against random ones"
    if skill.finding:
        return f"{said}, where luck alone would give {plain.fair(sides)}."
    return f"{said}, which is not clearly different from the {plain.fair(sides)} that luck alone would give."


def _alike_findings(alike: pd.DataFrame | None) -> list[str]:
    if alike is None:
        return []
    stalled = where(alike, metric="stalled")
    often = stalled[stalled.low > _OFTEN_STALLS]
    said = [f"{players_of(row.strategy)} in {plain.share(row)}" for row in often.itertuples()]
    return [f"Where all play alike, play can get stuck: for {listed(said)}."] if said else []


def _findings(setup: Setup, answer: Comparison) -> list[str]:
    """Of one variant. What has no room here opens its own section."""
    own = [*overview.findings(setup, answer), _skill_finding(setup, answer)]
    asked_for = [] if answer.ladder is None else [studies.ladder_finding(setup, answer.ladder)]
    advice = [studies.study_finding(study, answer.studies[study.name]) for study in setup.game.studies]
    rules = rule_effects.removal_findings(answer.impact, rule_effects.of_removals(setup))
    of_comebacks = [] if answer.course is None else comebacks.findings(setup, answer.course)
    further = [*advice[:1], *rules[:1], *of_comebacks]
    return own + asked_for + further[: max(0, MOST_FINDINGS - len(own + asked_for))]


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
        section.text += _alike_findings(answer.alike)
        section.figures.append(Figure("When everyone plays alike", None, table))
    return section


def _typical_hand(setup: Setup, answer: Comparison) -> Section:
    story = answer.typical_story
    left_out = f"The first {tally(len(story.turns), 'turn')}." if story.cut else ""
    turns = TextTable(["Turn", "What happens"], story.turns, text_columns=2)
    section = run.hand_section(setup, answer)
    kind = "is of about the median length" if len(answer.lengths) else "is as endless as the others"
    section.text = [f"Hand {answer.typical_hand:,} {kind}. {story.ending}"]
    section.lists = {"The deal": story.dealt}
    section.figures = [Figure("Turn by turn", None, turns, left_out, folded=True, wide=True)]
    return section


def _rules(setup: Setup, answer: Comparison) -> Section:
    wordings = rule_effects.of_removals(setup)
    section = rule_effects.section(setup, "What each rule does", answer.impact, wordings)
    if said := rule_effects.removal_findings(answer.impact, wordings):
        section.text.insert(0, " ".join(said))
    return section


def _sections(setup: Setup, answer: Comparison) -> list[Section]:
    sections = [_who_wins(setup, answer), studies.how_to_play(setup, answer.studies)]
    if answer.table_sizes is not None:
        sections.append(studies.table_sizes(setup, answer.table_sizes))
    if answer.ladder is not None:
        sections.append(studies.ladder(setup, answer.ladder))
    sections.append(_lengths(setup, answer))
    if answer.course is not None:
        sections.append(comebacks.section(setup, answer.course))
    if answer.differences is None:
        return [*sections, versions.side_by_side(setup, answer), _rules(setup, answer), _typical_hand(setup, answer)]
    alone = Section(
        f"{setup.rules.name} alone", [" ".join(_findings(setup, answer)), "The rest of this page is about it."]
    )
    together = [versions.differences_section(setup, answer), versions.side_by_side(setup, answer)]
    return [*together, alone, *sections, _rules(setup, answer), _typical_hand(setup, answer)]


def build(setup: Setup, answer: Comparison) -> Page:
    method = (
        "The other versions, the strategies and the rules get fewer hands than the variant itself; "
        "their intervals show it."
    )
    is_alone = answer.differences is None
    capped = one(answer.outcomes, outcome="capped").estimate if is_alone else 0.0
    named = [*setup.labels, *filter(None, [setup.game.reference]), *answer.strategies.strategy]
    made = page(
        setup,
        "What kind of game is it?" if is_alone else "What difference do the rules make?",
        _findings(setup, answer) if is_alone else versions.findings(setup, answer),
        _sections(setup, answer),
        methods=[method],
        summary=run.metrics_table(setup, answer) if is_alone else versions.summary(setup, answer),
        scope=tally(answer.hands, "hand"),
        glossary=True,
        rules_first=is_alone,
        notes=cautions(answer, capped),
        players=[*named, *([] if answer.ladder is None else ["search"])],
    )
    return made if is_alone else replace(made, title=" against ".join(dict.fromkeys(answer.variants.variant)))
