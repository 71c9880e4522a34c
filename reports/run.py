"""The report on one run's own hands. `compare` builds on its parts."""

from dataclasses import replace

from simcards.analyses.answers import Setup
from simcards.analyses.overview import Overview
from simcards.reports import charts
from simcards.reports.common import CAPPED_LEFT_OUT, one, page, table_of, where
from simcards.reports.number_format import COUNT, GAIN, WIN, Unit, fair_share, units_of
from simcards.reports.page import FAIR_LINE, Figure, Page, Section, TextTable, dot_figure, estimate_table
from simcards.sim.errors import option
from simcards.sim.words import capital

_WORTH_SAYING_FIRST = 0.001  # a share of stalled hands
_NEARLY_ALL = 0.99
_PLACE = Unit("Mean place")


def _winners_of(setup: Setup, outcome: str) -> str:
    if not setup.game.may_win_unfinished(setup.rules, outcome):
        return "have no winner"
    if outcome == "blocked" and not setup.game.plays_for_places(setup.rules):
        return "are won by the fewest points"
    return "may still have a winner"


def _stall_findings(setup: Setup, answer: Overview) -> list[str]:
    capped, blocked = (one(answer.outcomes, outcome=outcome) for outcome in ("capped", "blocked"))
    found = []
    if capped.hands:
        counted = CAPPED_LEFT_OUT
        if answer.most_capped is None:
            counted = "They count in every figure below."
        found.append(
            f"{WIN.both(capped, 'of hands')} never end: they were capped at {setup.rules['play.max_turns']:,} turns, "
            f"and {_winners_of(setup, 'capped')}. {counted}"
        )
    if blocked.estimate >= _WORTH_SAYING_FIRST:
        found.append(
            f"{WIN.both(blocked, 'of hands')} end blocked, with nobody able to move. "
            f"They {_winners_of(setup, 'blocked')}, and they count in every figure below."
        )
    return found


def _length_finding(setup: Setup, answer: Overview) -> str:
    if answer.lengths.empty:
        return f"With {table_of(setup)}, no hand ended, so there is no length to give."
    turns = one(answer.metrics, metric="turns")
    long = one(answer.metrics, metric="long_hand")
    return (
        f"With {table_of(setup)}, a hand lasts {COUNT.both(turns, 'turns')} on average. "
        f"One in twenty takes more than {COUNT.both(long)}."
    )


def _handicapped_seats_finding(setup: Setup, answer: Overview) -> str:
    rules = setup.rules
    shares = []
    for row in where(answer.seat_wins, metric="win").itertuples():
        handicaps = [setup.game.name_handicap(key, rules.by_seat(key)[row.seat]) for key in rules.handicaps]
        shares.append(f"seat {row.seat} ({', '.join(handicaps)}) wins {WIN.both(row)}")
    return f"With the handicaps, {'; '.join(shares)}. An even share would be {fair_share(setup.players)}."


def _place_findings(answer: Overview) -> list[str]:
    if answer.places is None:
        return []
    best, *_, worst = answer.places.sort_values("estimate").itertuples()
    return [
        f"The mean place runs from {_PLACE.both(best)} for seat {best.seat} "
        f"to {_PLACE.both(worst)} for seat {worst.seat}."
    ]


def _seat_finding(setup: Setup, answer: Overview) -> str:
    if setup.rules.handicaps and answer.strategy_wins is None:
        return _handicapped_seats_finding(setup, answer)
    if answer.strategy_wins is not None:
        shares = "; ".join(f"{row.strategy} wins {WIN.both(row)}" for row in answer.strategy_wins.itertuples())
        return f"For each seat that it holds, {shares}. The seats were not rotated, so their edge is mixed in."
    verb, fair = setup.game.seat_shares["win"], fair_share(setup.players)
    edges = where(answer.metrics, metric="first_seat_edge")
    if edges.empty or answer.edge_seat != setup.game.first_seat(setup.rules):  # as in an older folder
        wins = WIN.both(one(answer.seat_wins, seat=0, metric="win"), "of hands")
        return f"Seat 0, which need not play first, {verb} in {wins}, against a fair {fair}."
    edge = one(edges)
    if setup.game.teams(setup.rules):
        who, fair = "the team that opens", fair_share(setup.rules.sides)
        first = edges.iloc[0][["estimate", "low", "high"]] + 1 / setup.rules.sides
    elif answer.edge_seat is None:
        who = "whoever opens"
        first = edges.iloc[0][["estimate", "low", "high"]] + 1 / setup.players
    else:
        who = f"seat {answer.edge_seat}"
        first = one(answer.seat_wins, seat=answer.edge_seat, metric="win")
    said = f"{who} {verb} in {WIN.both(first, 'of hands')}, against a fair {fair}."
    if where(answer.seat_wins, metric="win").estimate.sum() < _NEARLY_ALL:
        return capital(said) + " With so many hands unfinished, every seat falls short."
    if not edge.finding:
        return f"No edge for the first seat shows: {said}"
    return f"Playing first {'helps' if edge.estimate > 0 else 'hurts'}, by {GAIN.size(edge)}: {said}"


def _other_seat_findings(setup: Setup, answer: Overview) -> list[str]:
    """The range over the seats of whatever a game charts besides wins."""
    found = []
    for column, verb in setup.game.seat_shares.items():
        if column != "win":
            lowest, *_, highest = where(answer.seat_wins, metric=column).sort_values("estimate").itertuples()
            found.append(
                f"How often a seat {verb} ranges from {WIN.both(lowest)} for seat {lowest.seat} "
                f"to {WIN.both(highest)} for seat {highest.seat}."
            )
    return found


def _handicap_findings(setup: Setup, answer: Overview) -> list[str]:
    handicap = setup.game.handicap
    if not handicap:
        return []
    unlucky, others, gap = (one(answer.handicap, case=case) for case in ("with", "without", "difference"))
    cost = "makes no clear difference"
    if gap.finding:
        cost = f"{'costs' if gap.estimate > 0 else 'saves'} {GAIN.size(gap)}"
    return [
        f"{capital(handicap.luck)} {cost}: that player {handicap.fate} in {WIN.both(unlucky, 'of hands')}, "
        f"each other in {WIN.both(others)}."
    ]


def findings(setup: Setup, answer: Overview) -> list[str]:
    stalls = _stall_findings(setup, answer)
    others = [
        _length_finding(setup, answer),
        _seat_finding(setup, answer),
        *_place_findings(answer),
        *_other_seat_findings(setup, answer),
        *_handicap_findings(setup, answer),
    ]
    stalls_often = 1 - one(answer.outcomes, outcome="won").estimate >= _WORTH_SAYING_FIRST
    return stalls + others if stalls_often else others + stalls


def _seat_label(setup: Setup, seat: int) -> str:
    if len(set(setup.labels)) > 1:
        return f"seat {seat}: {setup.labels[seat]}"
    return f"seat {seat} (dealer)" if seat == setup.players - 1 else f"seat {seat}"


def _with_exact(table: TextTable, exact: list[float]) -> TextTable:
    rows = [(*row, f"{chance:.3%}") for row, chance in zip(table.rows, exact, strict=True)]
    return TextTable([*table.head, "Exact"], rows)


def seat_figures(setup: Setup, answer: Overview) -> list[Figure]:
    fair = 1 / setup.players
    figures = []
    for column, verb in setup.game.seat_shares.items():
        rows = where(answer.seat_wins, metric=column)
        labels = [_seat_label(setup, seat) for seat in rows.seat]
        unit = Unit(capital(verb), share=True)
        figure = dot_figure(
            f"Which seat {verb}",
            "Seat",
            labels,
            rows,
            unit,
            line=fair,
            note=FAIR_LINE,
            name="seat_wins" if column == "win" else f"seat_{column}",
        )
        if column in answer.exact and figure.table:
            figure = replace(figure, table=_with_exact(figure.table, answer.exact[column]))
        figures.append(figure)
    if (rows := answer.places) is not None:
        labels = [_seat_label(setup, seat) for seat in rows.seat]
        middle, note = (setup.players + 1) / 2, "The first to go out has place 1. The dashed line is the middle."
        figures.append(
            dot_figure("Where each seat finishes", "Seat", labels, rows, _PLACE, line=middle, note=note, name="places")
        )
    if (rows := answer.strategy_wins) is not None:
        title = "Wins at this table, for each seat held"
        figures.append(dot_figure(title, "Strategy", list(rows.strategy), rows, WIN, line=fair, name="strategy_wins"))
    return figures


def metrics_table(setup: Setup, answer: Overview) -> TextTable:
    units = units_of(setup)
    rows = []
    for row in answer.metrics.itertuples():
        unit = units[row.metric]
        rows.append((unit.label, unit.value(row), unit.interval(row)))
    return TextTable(["Metric", "Estimate", "95% interval"], rows)


def length_section(setup: Setup, answer: Overview) -> Section:
    lengths, outcomes = answer.lengths, answer.outcomes
    numbers = Figure("The game in numbers", None, metrics_table(setup, answer))
    if lengths.empty:
        return Section("How long a hand lasts", ["No hand ended."], [numbers])
    long = one(answer.metrics, metric="long_hand").estimate
    marks = {f"median: {answer.median_turns:,}": answer.median_turns, f"19 in 20: {long:,.0f}": long}
    labels = [f"{row.outcome} ({row.hands:,} hands)" for row in outcomes.itertuples()]
    histogram = Figure(
        "The lengths of hands",
        charts.histogram(lengths.turns, lengths.hands, "Turns", "Hands", marks),
        estimate_table("Outcome", labels, outcomes, Unit("Share", share=True)),
        f"The shortest hand took {lengths.turns.iloc[0]:,} turns and the longest {answer.longest_turns:,}. "
        "The chart leaves out at most the longest 0.2%.",
        name="lengths",
    )
    return Section("How long a hand lasts", figures=[histogram, numbers])


def hand_section(setup: Setup, answer: Overview) -> Section:
    if not setup.commands.replay_line:
        return Section("A typical hand")
    replay = f"{setup.commands.replay_line} {option('hand')}"
    if answer.lengths.empty:
        return Section(
            "A typical hand", commands={"Watch a hand that does not end:": f"{replay} {answer.typical_hand}"}
        )
    commands = {
        "Step through a hand of typical length:": f"{replay} {answer.typical_hand} {option('html')}",
        f"Watch the longest, of {answer.longest_turns:,} turns:": f"{replay} {answer.longest_hand}",
    }
    return Section("A typical hand", commands=commands)


def build(setup: Setup, answer: Overview) -> Page:
    sections = [
        Section("Who wins", figures=seat_figures(setup, answer)),
        length_section(setup, answer),
        hand_section(setup, answer),
    ]
    return page(
        setup,
        "What happened in this run?",
        findings(setup, answer),
        sections,
        summary=metrics_table(setup, answer),
        scope=f"{answer.hands:,} hands",
        glossary=True,
        rules_first=True,
    )
