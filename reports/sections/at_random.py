"""Random play, beside that of the careful players at the table."""

from simcards.analyses.answers import Setup
from simcards.analyses.compare.question import Comparison
from simcards.reports.claims.findings import OFTEN
from simcards.reports.claims.said import Said
from simcards.reports.common import number_in, where
from simcards.reports.page import Figure, Section, TextTable
from simcards.reports.text.naming import played_by, table_of
from simcards.reports.text.number_format import units_of
from simcards.sim.support.words import capital

_TITLE = "Beside random play"


def findings(setup: Setup, answer: Comparison) -> list[Said]:
    """Only where random play would give another idea of the length."""
    if answer.at_random is None:
        return []
    turns, careful = (number_in(table, metric="turns") for table in (answer.at_random, answer.metrics))
    if not (turns.low > careful.high or turns.high < careful.low):
        return []
    stalled = number_in(answer.at_random, metric="stalled")
    stalls = ", and " + stalled.size() + " would stall" if stalled.low > OFTEN else ""
    return ["With random players it would take about " + turns.size(careful) + stalls + "."]


def section(setup: Setup, answer: Comparison) -> Section:
    if answer.at_random is None:
        return Section(_TITLE)
    units, cells = units_of(setup), []
    for random in answer.at_random.itertuples():
        unit = units[str(random.metric)]
        for careful in where(answer.metrics, metric=random.metric).itertuples():
            cells.append((unit.label, unit.both(careful), unit.both(random)))
    table = TextTable(["Metric", capital(table_of(setup)), capital(played_by(setup, "random"))], cells)
    note = "In brackets is the 95% interval."
    return Section(
        _TITLE, figures=[Figure("The same game, played with care and without", None, table, note, wide=True)]
    )
