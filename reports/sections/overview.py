"""The findings on one run's own hands: lengths, stalls and seats."""

from simcards.analyses.answers import Setup
from simcards.analyses.overview import Overview
from simcards.reports.common import one, team_size, where, wins_in_words
from simcards.reports.text import plain
from simcards.reports.text.naming import seat_name, strategy_name, table_of
from simcards.sim.support.words import capital, listed, tally

_WORTH_SAYING_FIRST = 0.001  # a share of stalled hands
_NEARLY_ALL = 0.99
_MOST_NAMED = 4
_SLIGHT = 0.02  # an edge


def _stall_findings(setup: Setup, answer: Overview) -> list[str]:
    capped, blocked = (one(answer.outcomes, outcome=outcome) for outcome in ("capped", "blocked"))
    found = []
    if capped.hands:
        counted = "count them" if answer.most_capped is None else "leave such capped hands out"
        cap = tally(setup.rules.count("play.max_turns"), "turn")
        found.append(f"In {plain.share(capped)} play never ends, within a limit of {cap}, and lengths here {counted}.")
    if blocked.estimate >= _WORTH_SAYING_FIRST:
        found.append(
            f"In {plain.share(blocked)} nobody can move any more, and such hands {setup.rules.scoring.if_blocked}."
        )
    return found


def length_findings(setup: Setup, answer: Overview) -> list[str]:
    if answer.lengths.empty:
        return [f"With {table_of(setup)}, no hand ended, so there is no length to give."]
    turns, long = (plain.amount(one(answer.metrics, metric=metric), "turn") for metric in ("turns", "long_hand"))
    minutes = [f"{plain.duration(row)}, or " for row in where(answer.metrics, metric="minutes").itertuples()]
    who = f"With {table_of(setup)}, a" if setup.game.reference else "A"
    return [f"{who} hand lasts about {''.join(minutes)}{turns}; one in twenty takes more than {long}."]


def _handicapped_seats_finding(setup: Setup, answer: Overview) -> str:
    rules = setup.rules
    rows = where(answer.seat_wins, metric="win").sort_values("estimate", ascending=False)
    whose = "the team of " if team_size(setup) > 1 else ""
    shares = []
    for row in rows.iloc[[0, -1]].itertuples():
        wins = wins_in_words(setup, row)
        shares.append(f"{wins} for {whose}{seat_name(setup, row.seat)} ({rules.handicaps_of(row.seat)})")
    return f"With the handicaps, wins range from {shares[0]} to {shares[1]}."


def _strategies_finding(setup: Setup, answer: Overview) -> str:
    assert answer.strategy_wins is not None
    rows = answer.strategy_wins.sort_values("estimate", ascending=False)
    shown = rows if len(rows) <= _MOST_NAMED else rows.iloc[[0, -1]]
    each = "the team of each" if team_size(setup) > 1 else "each"
    shares = [
        f"{each} {strategy_name(row.strategy)} player wins {wins_in_words(setup, row)}" for row in shown.itertuples()
    ]
    return f"In these seats, which never changed, {listed(shares)}."


def _first_player(setup: Setup, answer: Overview) -> tuple[str, plain.Span]:
    """Who that is, and his share of the wins."""
    edge, rules = one(answer.metrics, metric="first_seat_edge"), setup.rules
    who = "whoever opens" if answer.edge_seat is None else seat_name(setup, answer.edge_seat)
    return "the team that opens" if setup.game.teams(rules) else who, plain.moved(edge, 1 / rules.sides)


def _seat_finding(setup: Setup, answer: Overview) -> str:
    if answer.strategy_wins is not None:
        return _strategies_finding(setup, answer)
    if setup.rules.handicaps:
        return _handicapped_seats_finding(setup, answer)
    verb, sides = setup.game.seat_shares["win"], setup.rules.sides
    verb, fair = verb if verb == "wins" else f"{verb} in", f"a fair share would be {plain.fair(sides)}"
    edges = where(answer.metrics, metric="first_seat_edge")
    if edges.empty or answer.edge_seat != setup.game.first_seat(setup.rules):  # as in an older folder
        share = wins_in_words(setup, one(answer.seat_wins, seat=0, metric="win"))
        return f"The player left of the dealer, who need not play first, {verb} {share}; {fair}."
    edge, (who, wins) = one(edges), _first_player(setup, answer)
    if where(answer.seat_wins, metric="win").estimate.sum() < _NEARLY_ALL:
        return f"{capital(who)} {verb} {plain.share(wins)}, and with so many unfinished hands every seat falls short."
    if edge.finding:
        said = f"{who} {verb} {plain.share(wins, beside=1 / sides)}, where {fair}"
        verdict = f"Playing first {'helps' if edge.estimate > 0 else 'hurts'}"
        return f"{verdict}{' a little' if abs(edge.estimate) < _SLIGHT else ', so take turns to deal'}: {said}."
    if plain.is_doubtful(edge):
        return (
            f"{capital(who)} {verb} {plain.share(wins, beside=1 / sides)} where {fair}, but that could still be luck."
        )
    return f"Playing first makes no clear difference: {who} {verb} {plain.share(wins)}, and {fair}."


def _place_findings(setup: Setup, answer: Overview) -> list[str]:
    if answer.places is None:
        return []
    best, *_, worst = answer.places.sort_values("estimate").itertuples()
    if not plain.is_clearly_above(worst, best):
        return ["No seat clearly finishes higher than another."]
    return [f"On average {seat_name(setup, best.seat)} finished highest, and {seat_name(setup, worst.seat)} lowest."]


def _other_seat_findings(setup: Setup, answer: Overview) -> list[str]:
    """The range over the seats of whatever a game charts besides wins."""
    found = []
    for column, verb in setup.game.seat_shares.items():
        if column != "win":
            lowest, *_, highest = where(answer.seat_wins, metric=column).sort_values("estimate").itertuples()
            said = f"No seat clearly {verb} more often than another."
            if plain.is_clearly_above(highest, lowest):
                said = (
                    f"{capital(seat_name(setup, highest.seat))} {verb} in {plain.share(highest)}, "
                    f"but {seat_name(setup, lowest.seat)} in only {plain.share(lowest, beside=highest.estimate)}."
                )
            found.append(said)
    return found


def _dealt_luck_findings(setup: Setup, answer: Overview) -> list[str]:
    dealt = setup.game.dealt_luck
    if not dealt:
        return []
    unlucky, others, gap = (one(answer.handicap, case=case) for case in ("with", "without", "difference"))
    verdict = "makes no clear difference"
    if gap.finding:
        verdict = "is bad luck" if gap.estimate > 0 else "is good luck"
    return [
        f"{capital(dealt.luck)} {verdict}: that player {dealt.fate} in {plain.share(unlucky)}, "
        f"and each other in {plain.share(others)}."
    ]


def findings(setup: Setup, answer: Overview) -> list[str]:
    """The weightiest first."""
    stalls = _stall_findings(setup, answer)
    others = [
        *length_findings(setup, answer),
        _seat_finding(setup, answer),
        *_place_findings(setup, answer),
        *_other_seat_findings(setup, answer),
        *_dealt_luck_findings(setup, answer),
    ]
    stalls_often = 1 - one(answer.outcomes, outcome="won").estimate >= _WORTH_SAYING_FIRST
    return stalls + others if stalls_often else others + stalls
