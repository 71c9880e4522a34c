"""The findings and charts of `luck`."""

from typing import Any

from simcards.analyses.answers import Setup
from simcards.analyses.luck.chances import EDGE, POWER
from simcards.analyses.luck.question import Luckiness
from simcards.analyses.stats.estimates import ALPHA
from simcards.reports import charts
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Said, given
from simcards.reports.common import highest_first, number_in, one, page, where
from simcards.reports.page import Figure, Page, Section, TextTable
from simcards.reports.text import plain
from simcards.reports.text.naming import players_of
from simcards.reports.text.number_format import WIN
from simcards.sim.support.words import counted, tally

_TINY, _NEARLY_SURE = 0.001, 0.995
_MOST_NAMED = 2


def _most_surprising_first(answer: Luckiness) -> list[Any]:
    rows = where(answer.luck, metric="by_luck")
    return sorted(rows.itertuples(), key=lambda row: (row.estimate, -one(answer.edges, player=row.player).estimate))


def _how_often(lucky: Any) -> Said:
    if lucky.high < _TINY:
        return given("less than once in 1,000 times")
    return Said("nearly always") if lucky.low > _NEARLY_SURE else "about " + TableNumber.of(lucky).size()


def _verdict(answer: Luckiness, lucky: Any) -> list[Said]:
    counts, edge = one(answer.games, player=lucky.player), number_in(answer.edges, player=lucky.player)
    record = given(f"{lucky.player} won {counts.wins:,} of {tally(counts.games, 'game')}")
    verdict = edge.direction("more than luck explains", "") if edge.finding else edge.unclear("could be luck")
    return [
        record + (", which is " if edge.finding else ", which ") + verdict + ".",
        "Among equal players, somebody would do that well " + _how_often(lucky) + ".",
    ]


def _first_seat(setup: Setup, answer: Luckiness) -> Said:
    edge = number_in(answer.first_seat, players=setup.players)
    worth = edge.unclear("makes no clear difference")
    if edge.finding:
        worth = edge.direction("gains", "costs") + " " + edge.size()
    known, allowed = answer.games_with_a_starter, "that is allowed for"
    if not known:
        allowed = "the sheet does not say who began, so you are taken to have had turns at that"
    elif known < answer.games_read:
        allowed += f" where the sheet says who began, in {known:,} of the games"
    return f"At a table of {counted(setup.players, 'player')}, playing first " + worth + f"; {allowed}."


def _findings(setup: Setup, answer: Luckiness) -> Findings:
    first, *others = _most_surprising_first(answer)
    clear = [row for row in others if one(answer.edges, player=row.player).finding]
    asked = [*_verdict(answer, first), *(_verdict(answer, row)[0] for row in clear[:_MOST_NAMED])]
    to_show = given(f"To show an edge of {100 * EDGE:g} wins in 100 over a fair share, ")
    asked.append(to_show + "it would take about " + number_in(answer.needed).size() + ".")
    stalls = Stalls.of(answer.stalls, lambda row: f"in the hands simulated for {counted(row.players, 'player')}")
    return Findings(asked, [_first_seat(setup, answer)], Stalls(stalls.sentences, 0.0, stalls.rows))


def _table(answer: Luckiness) -> TextTable:
    cells = []
    for lucky in _most_surprising_first(answer):
        counts, share = one(answer.games, player=lucky.player), one(answer.luck, player=lucky.player, metric="win")
        chance = "under 0.1%" if lucky.high < _TINY else f"{plain.amount(plain.scaled(lucky, 100))}%"
        won = f"{counts.wins:,} of {counts.games:,}"
        cells.append((lucky.player, won, f"{counts.expected:,.1f}", WIN.value(share), WIN.interval(share), chance))
    footnote = (
        "“Due” is the wins that luck would give on average. “By luck” is how often luck lets anybody at all do that "
        f"well. Under {ALPHA:.0%}, it counts as more than luck."
    )
    return TextTable(["Player", "Won", "Due", "Share", "95% interval", "By luck"], cells, footnote=footnote)


def build(setup: Setup, answer: Luckiness) -> Page:
    setup = fitted(setup, answer)
    table, shares = _table(answer), highest_first(where(answer.luck, metric="win"))
    all_played_all = (answer.games.games == answer.games_read).all()
    chart = charts.dots(shares, list(shares.player), WIN, line=1 / len(shares) if all_played_all else None)
    note = "The whiskers show where each player's true share very likely lies."
    note += " The dashed line is an even share." if all_played_all else ""
    methods = [
        "Somebody always has the most wins. So a record is set against the most surprising one on each of many "
        "sheets that luck has filled in.",
        f"What it is worth to begin is measured in single hands among {players_of(setup.labels[0])}. If your games "
        "are whole matches, it is less. The other seats count as equal.",
        f"The games that it takes are those with which such an edge is found {POWER:.0%} of the time.",
    ]
    return page(
        setup,
        "Is it luck?",
        _findings(setup, answer),
        [Section("The wins", figures=[Figure("Each player's share of the wins", chart, table, note, name="luck")])],
        methods=methods,
        summary=table,
        scope=tally(answer.games_read, "game"),
        notes=answer.notes,
    )
