"""The findings and charts of `duel`."""

from simcards.analyses.answers import Setup
from simcards.analyses.duel import DuelOutcome
from simcards.reports import charts
from simcards.reports.common import of_team, one, page, team_size, where, wins_in_words
from simcards.reports.page import FAIR_LINE, Figure, Page, Section, dot_figure, estimate_table
from simcards.reports.text import plain
from simcards.reports.text.naming import players_of, strategy_name, what_to_copy
from simcards.reports.text.number_format import WIN, Unit
from simcards.sim.support.errors import option
from simcards.sim.support.words import capital, tally

LEAD = Unit("Lead", share=True, signed=True)


def _verdict(setup: Setup, answer: DuelOutcome) -> str:
    lead = one(answer.duel, metric="lead")
    a, b = strategy_name(lead.strategy), strategy_name(lead.field)
    if answer.verdict == "within":
        margin = plain.gap(of_team(setup, plain.exactly(answer.margin)))
        return f"{a} and {b} are as good as equal: they differ by less than {margin}."
    if answer.verdict == "undecided":
        return f"It is still open whether {a} is better than {b}, so play more hands."
    return f"{a} is {answer.verdict} than {b}."


def _findings(setup: Setup, answer: DuelOutcome) -> list[str]:
    a, b = where(answer.duel, metric="win").itertuples()
    among = "as a team among" if team_size(setup) > 1 else "alone among"
    wins = [f"{among} {players_of(one.field)}, {strategy_name(one.strategy)} wins" for one in (a, b)]
    beside = b.estimate if answer.verdict in ("better", "worse") else None
    fair = plain.fair(setup.rules.sides)
    findings = [
        _verdict(setup, answer),
        capital(f"{wins[0]} {wins_in_words(setup, a, beside)}, where a fair share would be {fair}."),
        capital(f"{wins[1]} {wins_in_words(setup, b, beside and a.estimate)}."),
    ]
    winner = {"better": a.strategy, "worse": b.strategy}.get(answer.verdict)
    return [*findings, what_to_copy(setup, winner)] if winner else findings


def _effort(answer: DuelOutcome) -> str:
    effort = f"That took {tally(answer.hands_played, 'hand')}."
    if answer.pairing_saving:
        effort += f" Without paired deals, the same interval would take {answer.pairing_saving:.2f} times as many."
    return effort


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
    question = f"Is {strategy_name(lead.strategy)} better than {strategy_name(lead.field)}?"
    notes = [f"Allow more {option('hands')}, or a wider {option('margin')}."] if answer.verdict == "undecided" else []
    section = Section("The duel", figures=figures)
    players = [lead.strategy, lead.field]
    return page(
        setup,
        question,
        _findings(setup, answer),
        [section],
        methods=[_effort(answer), method],
        notes=notes,
        players=players,
    )
