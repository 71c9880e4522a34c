"""The report on a duel."""

from simcards.analyses.answers import Setup
from simcards.analyses.duel import DuelOutcome
from simcards.reports import charts
from simcards.reports.common import one, page, where
from simcards.reports.number_format import WIN, Unit
from simcards.reports.page import FAIR_LINE, Figure, Page, Section, dot_figure, estimate_table
from simcards.sim.errors import option

LEAD = Unit("Lead", share=True, signed=True)


def _verdict(answer: DuelOutcome) -> str:
    lead = one(answer.duel, metric="lead")
    a, b = lead.strategy, lead.field
    if answer.verdict == "within":
        return f"{a} and {b} are within {100 * answer.margin:g} points of each other: the lead is {LEAD.both(lead)}."
    if answer.verdict == "undecided":
        return (
            f"Undecided: the lead of {a} over {b} is {LEAD.both(lead)}. "
            f"Allow more {option('hands')}, or a wider {option('margin')}."
        )
    return f"{a} is {answer.verdict} than {b}, by {LEAD.size(lead)} of the wins."


def _findings(answer: DuelOutcome) -> list[str]:
    a, b = where(answer.duel, metric="win").itertuples()
    wins = (
        f"One {a.strategy} among {a.field} players wins {WIN.both(a)}; "
        f"one {b.strategy} among {b.field} players wins {WIN.both(b)}."
    )
    effort = f"That took {answer.hands_played:,} hands."
    if answer.pairing_saving:
        effort += f" Without paired deals, the same interval would take {answer.pairing_saving:.2f} times as many."
    return [_verdict(answer), wins, effort]


def build(setup: Setup, answer: DuelOutcome) -> Page:
    lead, looks = one(answer.duel, metric="lead"), answer.looks
    wins = where(answer.duel, metric="win")
    labels = [f"one {row.strategy} among {row.field}" for row in wins.itertuples()]
    figures = [
        dot_figure(
            "Wins of the lone player", "Table", labels, wins, WIN, line=1 / setup.players, note=FAIR_LINE, name="duel"
        ),
        Figure(
            f"The lead of {lead.strategy} at each look",
            charts.curves(looks, "hands", "Hands played", LEAD, log=True),
            estimate_table("Hands", [f"{hands:,}" for hands in looks.hands], looks, LEAD),
        ),
    ]
    method = (
        "The intervals hold at every look at once, so stopping at the first clear one is sound. "
        "The lead at that moment tends to be a little too large."
    )
    question = f"Is {lead.strategy} better than {lead.field}?"
    return page(setup, question, _findings(answer), [Section("The duel", figures=figures)], methods=[method])
