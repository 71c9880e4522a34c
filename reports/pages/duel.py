"""The findings and charts of `duel`."""

from simcards.analyses.answers import Setup
from simcards.analyses.duel import DuelOutcome
from simcards.reports import charts
from simcards.reports.claims import results
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Said
from simcards.reports.common import number_in, one, page, payoff_figure, payoffs_in
from simcards.reports.page import Figure, Page, Section, estimate_table
from simcards.reports.sections import advice
from simcards.reports.text.naming import one_among, played_by, players_of, strategy_name
from simcards.reports.text.number_format import gain_unit, how_to_read
from simcards.sim.support.errors import option
from simcards.sim.support.words import capital, tally


def _verdict(answer: DuelOutcome, stalls: Stalls) -> Said:
    row = one(answer.duel, metric="lead")
    a, b, lead = strategy_name(row.strategy), strategy_name(row.field), TableNumber.of(row)
    if answer.verdict == "within":
        equal = lead.unclear_or_untold("as good as equal", "within the margin of each other")
        return f"{a} and {b} are " + equal + ": they differ by at most " + lead.at_most() + "."
    if answer.verdict == "undecided":
        return "It is " + lead.unclear(f"still open whether {a} is better than {b}") + "."
    if stalls.spoil_the_answer:
        fares = lead.direction("does better", "does worse")
        return (
            f"{a} "
            + fares
            + f"{' alone' * lead.meaning.has_rivals} than {b} does, but too many hands stall to learn from that."
        )
    return f"{a} is " + lead.direction("better", "worse") + f" than {b}."


def _each_by_itself(setup: Setup, answer: DuelOutcome) -> list[Said]:
    lead, rows = number_in(answer.duel, metric="lead"), list(payoffs_in(setup, answer.duel).itertuples())
    said = [f"With {played_by(setup, row.strategy)}, " + results.as_clause(TableNumber.of(row)) + "." for row in rows]
    if answer.verdict not in ("better", "worse"):
        return said
    return [f"On the same deals, {strategy_name(rows[0].strategy)} gets " + lead.more_or_fewer() + ".", *said]


def _findings(setup: Setup, answer: DuelOutcome) -> Findings:
    table = "at a table with" if setup.has_rivals else "with"
    stalls = Stalls.of(answer.stalls, lambda row: f"{table} {one_among(setup, row.strategy, row.field)}")
    if stalls.are_hopeless and answer.verdict in ("within", "undecided"):
        return Findings([Said("Too few hands end to tell the two strategies apart.")], stalls=stalls)
    if not number_in(answer.duel, metric="lead").is_measured:
        return Findings([_verdict(answer, stalls)], stalls=stalls, needs_hands=True)
    a, b = payoffs_in(setup, answer.duel).itertuples()
    of_a, of_b = TableNumber.of(a), TableNumber.of(b)
    among = "As a team among" if setup.has_teams else "Alone among"
    a_among_b, b_among_a = (f"{among} {players_of(row.field)}, {strategy_name(row.strategy)} " for row in (a, b))
    is_decided = answer.verdict in ("better", "worse")
    a_gets, b_gets = (of_a.gets(of_b), of_b.gets(of_a)) if is_decided else (of_a.gets(), of_b.gets())
    if not setup.payoff.is_points and (of_a.is_rough or of_b.is_rough):
        a_gets, b_gets = a_gets + ", " + of_a.give_or_take(), b_gets + ", " + of_b.give_or_take()
    asked = [_verdict(answer, stalls), a_among_b + a_gets + of_a.with_fair_share() + ".", b_among_a + b_gets + "."]
    if not setup.has_rivals:
        asked[1:] = _each_by_itself(setup, answer)
    further = [] if stalls.spoil_the_answer else advice.what_to_copy(setup, answer.habits)
    return Findings(asked, further, stalls, needs_hands=answer.verdict == "undecided")


def _effort(answer: DuelOutcome) -> str:
    effort = f"That took {tally(answer.hands_played, 'hand')}."
    if answer.pairing_saving:
        effort += f" Without paired deals, the same interval would take {answer.pairing_saving:.2f} times as many."
    return effort


def build(setup: Setup, answer: DuelOutcome) -> Page:
    setup = fitted(setup, answer)
    lead, looks = one(answer.duel, metric="lead"), answer.looks
    rows, lead_unit = payoffs_in(setup, answer.duel), gain_unit(setup, "Lead")
    labels = [one_among(setup, row.strategy, row.field) for row in rows.itertuples()]
    whose = f"the lone {'team' if setup.has_teams else 'player'}" if setup.has_rivals else "each strategy"
    title = f"{capital(setup.payoff.plural)} of {whose}"
    figures = [
        payoff_figure(setup, title, "Table", labels, rows, "duel", how_to_read(setup)),
        Figure(
            f"The lead of {strategy_name(lead.strategy)} at each look",
            charts.curves(looks, "hands", "Hands played", lead_unit, log=True),
            estimate_table("Hands", [f"{hands:,}" for hands in looks.hands], looks, lead_unit),
            is_idle=len(looks) < 2,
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
        [section, advice.section(setup, answer.habits)],
        methods=[_effort(answer), method],
        notes=notes,
        players=players,
    )
