"""The findings and grids of `chart`."""

from simcards.analyses.answers import Setup
from simcards.analyses.chart.question import CAREFUL, CHART, Charted
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.said import Said, given
from simcards.reports.common import number_in, page, payoff_figure, payoffs_in
from simcards.reports.page import ChartGrid, Page, Section
from simcards.reports.sections.grids import Entry, as_text, entries_of, grids_of, in_sentences, names_of
from simcards.reports.text.naming import players_of, strategy_name
from simcards.reports.text.number_format import how_to_read
from simcards.sim.support.words import capital, listed, tally, uncapital
from simcards.strategies.charts.keys import BEST_SUIT

_SEARCH = (
    "At each choice that the chart covers, the hand is played again with every option, on the same cards and by the "
    "chart as it stands. After each round, each cell takes its best. Later rounds play only what is still in doubt."
)


def _size(answer: Charted, entries: list[Entry]) -> Said:
    if not entries:
        return Said("No choice of a word, a number, or yes and no came up in these hands, so the chart is empty.")
    close = sum(not entry.takes[0].is_clear for entry in entries)
    doubt = (
        f"{answer.inside} has no clear habit"
        if answer.is_read_off
        else "the best move is too close or too rare to call"
    )
    marked = f" In {close:,} of them {doubt}, and those are striped." if close else ""
    by = f", by {listed(names_of(answer))}" if names_of(answer) else ""
    lead = f"The chart shows what {answer.inside} does" if answer.is_read_off else "Look your move up in the chart"
    return given(f"{lead}{by}. It has {tally(len(entries), 'cell')}.{marked}")


def _strength(setup: Setup, answer: Charted) -> list[Said]:
    gain, careful = number_in(answer.strength, metric="gain"), strategy_name(answer.careful)
    own, other = (number_in(payoffs_in(setup, answer.strength), case=case) for case in (CHART, CAREFUL))
    rivals = f" among {players_of(answer.field)}" if setup.has_rivals else ""
    its_figure = own.gets(other if gain.finding else None)
    other_figure = other.gets_after(own, own if gain.finding else None)
    figures = f"On fresh deals{rivals}, {own.owner('the chart')} " + its_figure
    figures += f", and {other.owner(careful)} " + other_figure + "."
    if gain.finding:
        return [
            figures,
            "So the chart does " + gain.direction("better", "worse") + ", with " + gain.more_or_fewer() + ".",
        ]
    if gain.is_hardly_measured:
        return [figures, gain.untold("These hands are too few to tell the two apart") + "."]
    return [figures, gain.unclear("They are not clearly apart") + ": the gap is at most " + gain.at_most() + "."]


def _key(answer: Charted, entries: list[Entry], grids: list[ChartGrid]) -> list[Said | str]:
    """How to read the grids."""
    takes = [take for entry in entries for take in entry.takes]
    lines: list[Said | str] = []
    for name, meaning in answer.by.items():
        what = (
            "The suit to choose, for which the rest is counted"
            if name == BEST_SUIT
            else capital(name.replace("_", " "))
        )
        lines += [f"{what}: {uncapital(meaning)}"] if meaning else []
    if any(len(entry.takes) > 1 for entry in entries):
        lines.append("Where the first move of a cell is not allowed, make the one after the “/”.")
    if any(take.share for take in takes):
        lines.append("A share says how often the move is made, where it is on offer.")
    if not all(take.is_clear for take in takes):
        doubt = (
            "is not clearly made more than half of the time"
            if answer.is_read_off
            else "came out ahead, but not clearly"
        )
        lines.append(f"A move with a “?” {doubt}: it is close, or the cell is rare.")
    if any(not cell.text for grid in grids for _, cells in grid.rows for cell in cells):
        lines.append("An empty cell is impossible, or came up too seldom. Then go by the nearest one.")
    return lines


def _notes(setup: Setup, answer: Charted) -> list[str]:
    others = (
        f" The others play like {answer.field}, and the chart may count on their faults." if setup.has_rivals else ""
    )
    notes = [f"Choices that the chart does not cover, such as those of a card, are made by {answer.inside}.{others}"]
    if setup.rules.aim == "match" and not answer.is_read_off:
        notes.append("A move is judged by what its hand does for your chance of the match, as the scores suggest that.")
    return notes


def build(setup: Setup, answer: Charted) -> Page:
    setup, entries = fitted(setup, answer), entries_of(answer)
    grids, sentences = grids_of(entries, answer), [] if answer.is_read_off else in_sentences(entries, names_of(answer))
    stalls = Stalls.of(answer.stalls, lambda row: "with the chart" if row.case == CHART else f"with {answer.careful}")
    advice = list(map(given, sentences)) or [_size(answer, entries)]
    payoffs, title = payoffs_in(setup, answer.strength), f"{capital(setup.payoff.plural)} on fresh deals"
    figure = payoff_figure(
        setup, title, "Player", ["the chart", answer.careful], payoffs, "strength", how_to_read(setup)
    )
    strength = Section("How well it plays", figures=[figure])
    if setup.commands.use_line:
        strength.commands = {"Play with the chart:": setup.commands.use_line}
    return page(
        setup,
        f"How does {strategy_name(answer.inside)} play?" if answer.is_read_off else "What do I do with this hand?",
        Findings([*advice, *_strength(setup, answer)], [], stalls),
        [Section("The chart", grids=grids, key=_key(answer, entries, grids) if grids else []), strength],
        methods=[] if answer.is_read_off else [_SEARCH],
        summary=as_text(grids[0]) if len(grids) == 1 and not sentences else figure.table,
        notes=_notes(setup, answer),
        players=[answer.inside, answer.field, answer.careful],
    )
