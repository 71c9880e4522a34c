"""The report on one run's own hands. `compare` builds on its parts."""

from simcards.analyses.results import Results
from simcards.reports import charts
from simcards.reports.common import one, page, table_of, where
from simcards.reports.figures import COUNT, GAIN, WIN, Unit, fair_share, units_of
from simcards.reports.page import Figure, Page, Section, Table, dot_figure, estimate_table
from simcards.sim.words import capital

_WORTH_SAYING_FIRST = 0.001


def stall_findings(results: Results) -> list[str]:
    found = []
    reasons = {
        "capped": f"never end: they were capped at {results.rules['play.max_turns']:,} turns",
        "blocked": "end blocked, with nobody able to move",
    }
    for outcome, reason in reasons.items():
        row = one(results.tables["outcomes"], outcome=outcome)
        if row.estimate >= _WORTH_SAYING_FIRST:
            found.append(
                f"{WIN.both(row, 'of hands')} {reason}. They have no winner, and they count in every figure below."
            )
    return found


def length_finding(results: Results) -> str:
    turns, long = (one(results.tables["metrics"], metric=name) for name in ("turns", "long_hand"))
    return (
        f"With {table_of(results)}, a hand lasts {COUNT.both(turns, 'turns')} on average. "
        f"One in twenty takes more than {COUNT.both(long)}."
    )


def seat_findings(results: Results) -> list[str]:
    tables, fair = results.tables, fair_share(results.rules.players)
    if "strategy_wins" in tables:
        shares = [f"{row.strategy} wins {WIN.both(row)}" for row in tables["strategy_wins"].itertuples()]
        return [
            f"For each seat that it holds, {'; '.join(shares)}. The seats were not rotated, so their edge is mixed in."
        ]
    edge, first = one(tables["metrics"], metric="first_seat_edge"), one(tables["seat_wins"], seat=0, metric="win")
    said = f"seat 0 {results.game.seat_shares['win']} in {WIN.both(first, 'of hands')}, against a fair {fair}."
    if one(tables["outcomes"], outcome="won").estimate < 0.99:
        return [capital(said) + " With so many hands unfinished, every seat falls short."]
    if not edge.finding:
        return [f"No edge for the first seat shows: {said}"]
    return [f"Playing first {'helps' if edge.estimate > 0 else 'hurts'}, by {GAIN.size(edge)}: {said}"]


def other_seat_findings(results: Results) -> list[str]:
    """The range over the seats of whatever a game charts besides wins."""
    found = []
    for column, verb in results.game.seat_shares.items():
        rows = list(where(results.tables["seat_wins"], metric=column).sort_values("estimate").itertuples())
        if column != "win":
            ends = (f"{WIN.both(row)} for seat {row.seat}" for row in (rows[0], rows[-1]))
            found.append(f"How often a seat {verb} ranges from {' to '.join(ends)}.")
    return found


def handicap_findings(results: Results) -> list[str]:
    handicap = results.game.handicap
    if not handicap:
        return []
    unlucky, others, gap = (one(results.tables["handicap"], case=case) for case in ("with", "without", "difference"))
    cost = (
        f"{'costs' if gap.estimate > 0 else 'saves'} {GAIN.size(gap)}" if gap.finding else "makes no clear difference"
    )
    return [
        f"{capital(handicap.luck)} {cost}: that player {handicap.fate} in {WIN.both(unlucky, 'of hands')}, "
        f"each other in {WIN.both(others)}."
    ]


def seat_figures(results: Results) -> list[Figure]:
    figures, players = [], results.rules.players
    for column, verb in results.game.seat_shares.items():
        rows, unit = where(results.tables["seat_wins"], metric=column), Unit(capital(verb), share=True)
        labels = [
            f"seat {row.seat}"
            + (f": {row.strategy}" if len(set(results.labels)) > 1 else " (dealer)" * (row.seat == players - 1))
            for row in rows.itertuples()
        ]
        figure = dot_figure(
            f"Which seat {verb}",
            "Seat",
            labels,
            rows,
            unit,
            line=1 / players,
            note="The dashed line is the fair share.",
        )
        if (exact := results.facts["exact"].get(column)) and figure.table:
            table = Table(
                [*figure.table.head, "Exact"],
                [(*row, f"{chance:.3%}") for row, chance in zip(figure.table.rows, exact, strict=True)],
            )
            figure = Figure(figure.title, figure.chart, table, figure.note)
        figures.append(figure)
    if "strategy_wins" in results.tables:
        rows = results.tables["strategy_wins"]
        figures.append(
            dot_figure(
                "Wins at this table, for each seat held", "Strategy", list(rows.strategy), rows, WIN, line=1 / players
            )
        )
    return figures


def metrics_table(results: Results) -> Table:
    units = units_of(results.game)
    rows = [
        (units[row.metric].label, units[row.metric].value(row), units[row.metric].interval(row))
        for row in results.tables["metrics"].itertuples()
    ]
    return Table(["Metric", "Estimate", "95% interval"], rows)


def length_section(results: Results) -> Section:
    tables, facts = results.tables, results.facts
    lengths, outcomes, long = tables["lengths"], tables["outcomes"], one(tables["metrics"], metric="long_hand").estimate
    marks = {f"median: {facts['median_turns']:,}": facts["median_turns"], f"19 in 20: {long:,.0f}": long}
    ends = estimate_table(
        "Outcome",
        [f"{row.outcome} ({row.hands:,} hands)" for row in outcomes.itertuples()],
        outcomes,
        Unit("Share", True),
    )
    note = (
        f"The shortest hand took {lengths.turns.iloc[0]:,} turns and the longest {facts['longest_turns']:,}. "
        "The chart leaves out at most the longest 0.2%."
    )
    chart = Figure(
        "The lengths of hands",
        charts.histogram(lengths.turns, lengths.hands, "Turns", "Hands", marks),
        ends,
        note,
    )
    return Section(
        "How long a hand lasts", figures=[chart, Figure("The game in numbers", None, metrics_table(results))]
    )


def hand_section(results: Results) -> Section:
    facts, replay = results.facts, results.facts["replay_line"]
    section = Section("A typical hand")
    if story := facts.get("typical_story"):
        section.text = [f"Hand {facts['typical_hand']:,} is of about the median length. {story['ending']}"]
        section.lists = {"The deal": story["dealt"]}
        left_out = f"The first {len(story['turns'])} turns." if story["cut"] else ""
        section.figures = [
            Figure(
                "Turn by turn",
                None,
                Table(["Turn", "What happens"], story["turns"], 2),
                left_out,
                folded=True,
                wide=True,
            )
        ]
    section.commands = {
        "Step through a hand of typical length:": f"{replay} --hand {facts['typical_hand']} --html",
        f"Watch the longest, of {facts['longest_turns']:,} turns:": f"{replay} --hand {facts['longest_hand']}",
    }
    return section


def build(results: Results) -> Page:
    findings = [
        *stall_findings(results),
        length_finding(results),
        *seat_findings(results),
        *other_seat_findings(results),
        *handicap_findings(results),
    ]
    sections = [Section("Who wins", figures=seat_figures(results)), length_section(results), hand_section(results)]
    scope = f"{results.facts['hands']:,} hands"
    return page(
        results,
        "What happened in this run?",
        findings,
        sections,
        summary=metrics_table(results),
        scope=scope,
        glossary=True,
        rules_first=True,
    )
