"""The findings on one run's own hands: lengths, stalls and seats."""

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.overview import Overview
from simcards.reports.claims.findings import OFTEN, Findings, Stalls
from simcards.reports.claims.number import Number
from simcards.reports.claims.ranking import LOWEST, Ranked
from simcards.reports.claims.said import Said, given, in_a_list
from simcards.reports.common import length_in, number_in, one, where
from simcards.reports.text import plain
from simcards.reports.text.naming import seat_name, side_name, strategy_name, table_of
from simcards.sim.support.words import capital, tally

_WORTH_SAYING = 0.001  # a share of blocked hands
_MOST_NAMED = 4
_SLIGHT = 0.02  # an edge


def side_wins(setup: Setup, answer: Overview) -> pd.DataFrame:
    """A row for each team, or for each player. Partners always win together, so one of them stands for all."""
    rows = where(answer.seat_wins, metric="win")
    return rows[rows.seat < setup.rules.sides]


def _stall_findings(setup: Setup, answer: Overview) -> list[Said]:
    capped, blocked = (number_in(answer.outcomes, outcome=outcome) for outcome in ("capped", "blocked"))
    found = []
    if capped.estimate:
        counted = "count them" if answer.most_capped is None else "leave such capped hands out"
        cap = given(tally(setup.rules.count("play.max_turns"), "turn"))
        found.append(
            "In " + capped.rarely() + " play never ends, within a limit of " + cap + f", and lengths here {counted}."
        )
    if blocked.estimate >= _WORTH_SAYING:
        fate = setup.rules.scoring.if_blocked
        found.append("In " + blocked.rarely() + f" nobody can move any more, and such hands {fate}.")
    return found


def _length_finding(setup: Setup, answer: Overview) -> Said:
    if answer.lengths.empty:
        return Said(f"With {table_of(setup)}, no hand ended, so there is no length to give.")
    subject = f"With {table_of(setup)}, a hand" if setup.game.reference else "A hand"
    long = number_in(answer.metrics, metric="long_hand")
    how_many = "one in twenty takes" if long.estimate < answer.longest_turns else "none here took"
    return f"{subject} lasts about " + length_in(answer.metrics) + f"; {how_many} more than " + long.size() + "."


def _handicapped_seats_finding(setup: Setup, answer: Overview) -> Said:
    ranked = Ranked.of(side_wins(setup, answer))
    ends = []
    for row in (ranked.first, ranked.last):
        handicaps = "" if setup.has_teams else f" ({setup.rules.handicaps_of(row.seat)})"
        ends.append(Number.of(row).size() + f" for {side_name(setup, row.seat)}{handicaps}")
    if not ranked.has_clear_spread:
        return "With the handicaps, " + ranked.level("nobody clearly wins more often than another") + "."
    return "With the handicaps, wins " + ranked.spread("range") + " from " + ends[0] + " to " + ends[1] + "."


def _strategies_finding(setup: Setup, answer: Overview) -> Said:
    assert answer.strategy_wins is not None
    ranked = Ranked.of(side_wins(setup, answer) if setup.has_teams else answer.strategy_wins)
    shares = []
    for row in ranked.rows if len(ranked.rows) <= _MOST_NAMED else (ranked.first, ranked.last):
        who = side_name(setup, row.seat) if setup.has_teams else f"each {strategy_name(row.strategy)} player"
        shares.append(f"{who} wins " + Number.of(row).size())
    doubt = "" if ranked.has_clear_spread else ", " + ranked.level("which is no clear difference")
    return "In these seats, which never changed, " + in_a_list(shares) + doubt + "."


def _seat_range(setup: Setup, rows: pd.DataFrame, verb: str) -> Said:
    """The seats at both ends, if they are clearly apart."""
    ranked = Ranked.of(rows)
    if not ranked.has_clear_spread:
        side = "team" if setup.has_teams else "seat"
        return f"No {side} " + ranked.level(f"clearly {verb} more often than another") + "."
    high, low = Number.of(ranked.first), Number.of(ranked.last)
    verb = verb if verb == "wins" else f"{verb} in"
    first = f"{capital(side_name(setup, ranked.first.seat))} {verb} " + high.size(low)
    return first + f", and {side_name(setup, ranked.last.seat)} " + ranked.spread("only") + " " + low.size(high) + "."


def _first_player_finding(setup: Setup, answer: Overview) -> Said:
    edge, verb = number_in(answer.metrics, metric="first_seat_edge"), setup.game.seat_shares["win"]
    who = "whoever opens" if answer.edge_seat is None else seat_name(setup, answer.edge_seat)
    wins = f"{'the team that opens' if setup.has_teams else who} {verb if verb == 'wins' else f'{verb} in'} "
    if edge.finding:
        how_much = " a little" if abs(edge.estimate) < _SLIGHT else ", so take turns to deal"
        verdict = "Playing first " + edge.direction("helps", "hurts") + how_much
        return verdict + f": {wins}" + edge.as_wins().against_fair(is_apart=True) + "."
    if plain.is_doubtful(edge):
        said = wins + edge.as_wins().against_fair(is_apart=True) + ", but " + edge.unclear("that could still be luck")
        return said.as_sentence()
    return (
        "Playing first " + edge.unclear("makes no clear difference") + f": {wins}" + edge.as_wins().against_fair() + "."
    )


def has_hands_without_winner(answer: Overview) -> bool:
    """Then every seat falls short of the fair share, so that is nothing to measure by."""
    return bool(where(answer.metrics, metric="stalled").estimate.iloc[0] > OFTEN)


def _seat_finding(setup: Setup, answer: Overview) -> Said:
    if answer.strategy_wins is not None:
        return _strategies_finding(setup, answer)
    if setup.rules.handicaps:
        return _handicapped_seats_finding(setup, answer)
    has_edge = len(where(answer.metrics, metric="first_seat_edge")) and answer.edge_seat == setup.game.first_seat(
        setup.rules
    )
    if has_edge and not has_hands_without_winner(answer):  # an older folder may have none
        return _first_player_finding(setup, answer)
    return _seat_range(setup, side_wins(setup, answer), setup.game.seat_shares["win"])


def _place_findings(setup: Setup, answer: Overview) -> list[Said]:
    if answer.places is None:
        return []
    ranked = Ranked.of(answer.places, LOWEST)
    if not ranked.has_clear_spread:
        return ["No seat " + ranked.level("clearly finishes ahead of another") + "."]
    first, last = seat_name(setup, ranked.first.seat), seat_name(setup, ranked.last.seat)
    return [f"On average {first} " + ranked.spread("finishes ahead of") + f" {last}."]


def _other_seat_findings(setup: Setup, answer: Overview) -> list[Said]:
    """Of whatever a game charts besides wins."""
    others = {column: verb for column, verb in setup.game.seat_shares.items() if column != "win"}
    return [_seat_range(setup, where(answer.seat_wins, metric=column), verb) for column, verb in others.items()]


def _dealt_luck_findings(setup: Setup, answer: Overview) -> list[Said]:
    dealt = setup.game.dealt_luck
    if not dealt:
        return []
    unlucky, others, gap = (number_in(answer.handicap, case=case) for case in ("with", "without", "difference"))
    verdict = gap.direction("is bad luck", "is good luck") if gap.finding else gap.unclear("makes no clear difference")
    fates = f"that player {dealt.fate} in " + unlucky.size() + ", and each other in " + others.size()
    return [f"{capital(dealt.luck)} " + verdict + ": " + fates + "."]


def findings(setup: Setup, answer: Overview) -> Findings:
    asked = [_length_finding(setup, answer), _seat_finding(setup, answer)]
    further = [
        *_place_findings(setup, answer),
        *_other_seat_findings(setup, answer),
        *_dealt_luck_findings(setup, answer),
    ]
    stalls, stalled = _stall_findings(setup, answer), 1 - one(answer.outcomes, outcome="won").estimate
    if stalled > OFTEN:
        return Findings(asked, further, Stalls(stalls, stalled))
    return Findings(asked, further + stalls)
