"""The report on a duel."""

from simcards.analyses.results import Results
from simcards.reports import charts
from simcards.reports.common import one, page, where
from simcards.reports.figures import WIN, Unit
from simcards.reports.page import Figure, Page, Section, dot_figure, estimate_table

LEAD = Unit("Lead", share=True, signed=True)


def build(results: Results) -> Page:
    facts, looks = results.facts, results.tables["looks"]
    lead, wins = one(results.tables["duel"], metric="lead"), where(results.tables["duel"], metric="win")
    a, b, margin = lead.strategy, lead.field, f"{100 * facts['margin']:g} points"
    verdict = {
        "better": f"{a} is better than {b}, by {LEAD.size(lead)} of the wins.",
        "worse": f"{a} is worse than {b}, by {LEAD.size(lead)} of the wins.",
        "within": f"{a} and {b} are within {margin} of each other: the lead is {LEAD.both(lead)}.",
        "undecided": (
            f"Undecided: the lead of {a} over {b} is {LEAD.both(lead)}. Allow more --hands, or a wider --margin."
        ),
    }[facts["verdict"]]
    labels = [f"one {row.strategy} among {row.field}" for row in wins.itertuples()]
    findings = [
        verdict,
        f"One {a} among {b} players wins {WIN.both(wins.iloc[0])}; "
        f"one {b} among {a} players wins {WIN.both(wins.iloc[1])}.",
    ]
    saving = (
        f" Without paired deals, the same interval would take {facts['pairing_saving']:.2f} times as many."
        if facts["pairing_saving"]
        else ""
    )
    findings.append(f"That took {facts['hands_played']:,} hands.{saving}")
    figures = [
        dot_figure(
            "Wins of the lone player",
            "Table",
            labels,
            wins,
            WIN,
            line=1 / results.rules.players,
            note="The dashed line is the fair share.",
        ),
        Figure(
            f"The lead of {a} at each look",
            charts.curves(looks, "hands", "Hands played", LEAD, log=True),
            estimate_table("Hands", [f"{hands:,}" for hands in looks.hands], looks, LEAD),
        ),
    ]
    methods = [
        "The intervals hold at every look at once, so stopping at the first clear one is sound. "
        "The lead at that moment tends to be a little too large."
    ]
    return page(results, f"Is {a} better than {b}?", findings, [Section("The duel", figures=figures)], methods=methods)
