"""The part of `compare` on the course of a hand."""

from simcards.analyses.answers import Setup
from simcards.analyses.compare.question import Comparison
from simcards.reports.claims.said import Said
from simcards.reports.common import number_in, where
from simcards.reports.page import Section, dot_figure
from simcards.reports.text.number_format import FAIR_LINE, Unit
from simcards.sim.support.words import capital

_STAGES = {0.25: "after a quarter", 0.5: "halfway", 0.75: "after three quarters"}


def findings(setup: Setup, answer: Comparison) -> list[Said]:
    if answer.course is None or (rows := where(answer.course, metric="leader_wins", stage=0.5)).empty:
        return []
    wins, lead = number_in(rows), setup.game.words.lead
    is_clear = wins.low > wins.fair_share or wins.high < wins.fair_share
    if not is_clear and wins.is_hardly_measured:
        return [Said(f"Too few hands were followed to say what having the {lead} halfway through is worth.")]
    if not is_clear:
        return [Said(f"Having the {lead} halfway through does not clearly tell who will win.")]
    leader = capital(wins.owner(f"whoever has the {lead} halfway through"))
    return [f"{leader} goes on to win " + wins.size() + "; if that meant nothing, it would be " + wins.fair() + "."]


def section(setup: Setup, answer: Comparison) -> Section:
    if answer.course is None:
        return Section("The course of a hand")
    rows = where(answer.course, metric="leader_wins")
    largest = number_in(answer.course, metric="largest_hand")
    left_out = "moments with a tie are left out, and so are hands that somebody has already won"
    if answer.course_counts_won_hands:
        left_out = "moments with a tie are left out, but whoever has already won still counts as the leader"
    text: list[Said | str] = [
        *findings(setup, answer),
        f"The leader is the one player with the {setup.game.words.lead}; {left_out}. "
        "The nearer his wins are to the fair share, the more often comebacks happen.",
    ]
    if largest.is_measured:
        text.append("The most cards that anybody holds in the course of a hand are about " + largest.size() + ".")
    labels = [_STAGES[stage] for stage in rows.stage]
    unit = Unit("The leader's team wins" if setup.has_teams else "The leader wins", share=True)
    fair = 1 / setup.rules.sides
    figure = dot_figure("Does the leader win?", "When", labels, rows, unit, line=fair, note=FAIR_LINE, name="course")
    return Section("The course of a hand", text, [figure] if len(rows) else [])
