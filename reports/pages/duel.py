"""The findings and charts of `duel`."""

from simcards.analyses.answers import Setup
from simcards.analyses.duel import DuelOutcome
from simcards.reports import charts
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.number import Number
from simcards.reports.claims.said import Said
from simcards.reports.common import one, page, where
from simcards.reports.page import FAIR_LINE, Figure, Page, Section, dot_figure, estimate_table
from simcards.reports.text.habits import what_to_copy
from simcards.reports.text.naming import one_among, players_of, strategy_name
from simcards.reports.text.number_format import Unit, wins_unit
from simcards.sim.support.errors import option
from simcards.sim.support.words import tally

LEAD = Unit("Lead", share=True, signed=True)


def _verdict(answer: DuelOutcome, stalls: Stalls) -> Said:
    row = one(answer.duel, metric="lead")
    a, b, lead = strategy_name(row.strategy), strategy_name(row.field), Number.of(row)
    if answer.verdict == "within":
        return (
            f"{a} and {b} are " + lead.unclear("as good as equal") + ": they differ by at most " + lead.at_most() + "."
        )
    if answer.verdict == "undecided":
        return "It is " + lead.unclear(f"still open whether {a} is better than {b}") + "."
    if stalls.spoil_the_answer:
        often = lead.direction("more often", "less often")
        return f"{a} wins " + often + f" alone than {b} does, but too many hands stall to learn from that."
    return f"{a} is " + lead.direction("better", "worse") + f" than {b}."


def _findings(setup: Setup, answer: DuelOutcome) -> Findings:
    stalls = Stalls.of(answer.stalls, lambda row: f"at a table with {one_among(setup, row.strategy, row.field)}")
    if stalls.are_hopeless and answer.verdict in ("within", "undecided"):
        return Findings([Said("Too few hands end to tell the two strategies apart.")], stalls=stalls)
    a, b = where(answer.duel, metric="win").itertuples()
    a_wins, b_wins = Number.of(a), Number.of(b)
    among = "As a team among" if setup.has_teams else "Alone among"
    a_among_b, b_among_a = (f"{among} {players_of(row.field)}, {strategy_name(row.strategy)} wins " for row in (a, b))
    is_decided = answer.verdict in ("better", "worse")
    a_share, b_share = (a_wins.size(b_wins), b_wins.size(a_wins)) if is_decided else (a_wins.size(), b_wins.size())
    asked = [
        _verdict(answer, stalls),
        a_among_b + a_share + ", where a fair share would be " + a_wins.fair() + ".",
        b_among_a + b_share + ".",
    ]
    further = []
    if is_decided and not stalls.spoil_the_answer:
        winner = a if answer.verdict == "better" else b
        further.append(Said(what_to_copy(setup, winner.strategy, winner.field)))
    return Findings(asked, further, stalls, needs_hands=answer.verdict == "undecided")


def _effort(answer: DuelOutcome) -> str:
    effort = f"That took {tally(answer.hands_played, 'hand')}."
    if answer.pairing_saving:
        effort += f" Without paired deals, the same interval would take {answer.pairing_saving:.2f} times as many."
    return effort


def build(setup: Setup, answer: DuelOutcome) -> Page:
    lead, looks = one(answer.duel, metric="lead"), answer.looks
    wins = where(answer.duel, metric="win")
    labels = [one_among(setup, row.strategy, row.field) for row in wins.itertuples()]
    title, fair = f"Wins of the lone {'team' if setup.has_teams else 'player'}", 1 / setup.rules.sides
    figures = [
        dot_figure(title, "Table", labels, wins, wins_unit(setup), line=fair, note=FAIR_LINE, name="duel"),
        Figure(
            f"The lead of {strategy_name(lead.strategy)} at each look",
            charts.curves(looks, "hands", "Hands played", LEAD, log=True),
            estimate_table("Hands", [f"{hands:,}" for hands in looks.hands], looks, LEAD),
        ),
    ]
    method = (
        "The intervals hold at every look at once, so stopping at the first clear one is sound. "
        "The lead at that moment tends to be a little too large."
    )
    question = f"Is {strategy_name(lead.strategy)} better than {strategy_name(lead.field)}?"
    findings = _findings(setup, answer)
    notes = [f"Allow more {option('hands')}, or a wider {option('margin')}."] if findings.needs_hands else []
    section = Section("The duel", figures=figures)
    players = [lead.strategy, lead.field]
    return page(
        setup,
        question,
        findings,
        [section],
        methods=[_effort(answer), method],
        notes=notes,
        players=players,
    )
