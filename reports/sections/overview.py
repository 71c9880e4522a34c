"""The findings on one run's own hands: results, lengths, stalls and seats."""

from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.experiments.budget import fewest_hands
from simcards.analyses.overview import Overview
from simcards.reports.claims import results
from simcards.reports.claims.findings import OFTEN, Findings, Stalls
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import LOWEST, Ranked
from simcards.reports.claims.said import Said, given, in_a_list
from simcards.reports.common import length_in, number_in, one, payoffs_in, where
from simcards.reports.text import plain
from simcards.reports.text.naming import seat_name, side_name, strategy_name, table_of
from simcards.sim.engine.columns import MATCH_WIN
from simcards.sim.support.words import capital, tally

_WORTH_SAYING = 0.001  # a share of blocked hands
_MOST_NAMED = 4


def seat_rows(setup: Setup, answer: Overview, metric: str) -> pd.DataFrame | None:
    """Where the deal moves and all play alike, a kept seat says nothing, so seats count from each hand's dealer."""
    if answer.from_dealer is not None and len(set(setup.labels)) == 1 and metric != MATCH_WIN:
        tables = [answer.from_dealer]
    else:
        tables = [table for table in (answer.seat_wins, answer.scores, answer.places) if table is not None]
    return next((rows for table in tables if len(rows := where(table, metric=metric))), None)


def side_rows(setup: Setup, answer: Overview, metric: str) -> pd.DataFrame:
    """A row for each team, or for each player. Partners always fare alike, so one of them stands for all."""
    rows = seat_rows(setup, answer, metric)
    assert rows is not None
    return rows[rows.seat < setup.rules.sides]


def side_payoffs(setup: Setup, answer: Overview) -> pd.DataFrame:
    return side_rows(setup, answer, setup.payoff.metric)


def is_from_dealer(row: Any) -> bool:
    return bool(row.Index.source.table == "from_dealer")


def _side_of(setup: Setup, row: Any) -> str:
    return side_name(setup, row.seat, is_from_dealer(row))


def _stall_findings(setup: Setup, answer: Overview) -> list[Said]:
    capped, blocked = (number_in(answer.outcomes, outcome=outcome) for outcome in ("capped", "blocked"))
    found = []
    if capped.estimate > 0:
        counted = "count them" if answer.lengths_count_capped_hands else "leave such capped hands out"
        cap = given(tally(setup.rules.count("play.max_turns"), "turn"))
        found.append(
            "In " + capped.rarely() + " play never ends, within a limit of " + cap + f", and lengths here {counted}."
        )
    if blocked.estimate >= _WORTH_SAYING:
        fate = setup.rules.scoring.if_blocked
        found.append("In " + blocked.rarely() + f" nobody can move any more, and such hands {fate}.")
    return found


def has_one_length(answer: Overview) -> bool:
    return len(answer.lengths) == 1 and bool(answer.lengths.hands.iloc[0] == answer.hands)


def _length_finding(setup: Setup, answer: Overview) -> Said:
    if answer.lengths.empty:
        return Said(f"With {table_of(setup)}, no hand ended, so there is no length to give.")
    if not number_in(answer.metrics, metric="turns").is_measured:
        return Said(f"With {table_of(setup)}, too few hands ended to give their length.")
    subject = f"With {table_of(setup)}, a hand" if setup.game.reference and setup.has_rivals else "A hand"
    long = number_in(answer.metrics, metric="long_hand")
    if not long.is_measured or has_one_length(answer):
        return f"{subject} lasts about " + length_in(answer.metrics) + "."
    how_many = "one in twenty takes" if long.estimate < answer.longest_turns else "none here took"
    return f"{subject} lasts about " + length_in(answer.metrics) + f"; {how_many} more than " + long.size() + "."


def _handicapped_seats_finding(setup: Setup, answer: Overview) -> Said:
    ranked = Ranked.of(side_payoffs(setup, answer), setup.payoff.sign)
    ends = []
    for row in (ranked.first, ranked.last):
        handicaps = "" if setup.has_teams else f" ({setup.rules.handicaps_of(row.seat)})"
        ends.append(TableNumber.of(row).signed_size() + f" for {side_name(setup, row.seat)}{handicaps}")
    if not ranked.has_clear_spread:
        level = f"nobody clearly {'wins more often' if setup.payoff.is_wins else 'does better'} than another"
        verdict = ranked.level_or_untold(level, "too few hands were played to rank the seats")
        return "With the handicaps, " + verdict + "."
    span = ranked.spread("range") + " from " + ends[0] + " to " + ends[1]
    return f"With the handicaps, {setup.payoff.plural} " + span + "."


def _strategies_finding(setup: Setup, answer: Overview) -> Said:
    rows = side_payoffs(setup, answer) if setup.has_teams else payoffs_in(setup, answer.strategy_wins)
    ranked, payoffs = Ranked.of(rows, setup.payoff.sign), []
    for row in ranked.rows if len(ranked.rows) <= _MOST_NAMED else (ranked.first, ranked.last):
        who = side_name(setup, row.seat) if setup.has_teams else f"each {strategy_name(row.strategy)} player"
        payoffs.append(f"{who} " + TableNumber.of(row).gets())
    said = "In these seats, which never changed, " + in_a_list(payoffs)
    if ranked.has_clear_spread:
        return said + "."
    return said + ", " + ranked.level_or_untold("which is no clear difference", "which could still be luck") + "."


def _seat_range(setup: Setup, rows: pd.DataFrame, verb: str) -> Said:
    """The seats at both ends of a share, if they are clearly apart."""
    ranked = Ranked.of(rows)
    if not ranked.has_clear_spread:
        side, fares = "team" if setup.has_teams else "seat", f"{verb} more often than another"
        untold = f"It takes more hands to tell whether any {side} {fares}"
        return ranked.level_or_untold(f"No {side} clearly {fares}", untold) + "."
    high, low = TableNumber.of(ranked.first), TableNumber.of(ranked.last)
    verb = verb if verb in ("wins", "loses") else f"{verb} in"
    first = f"{capital(_side_of(setup, ranked.first))} {verb} " + high.size(low)
    return first + f", and {_side_of(setup, ranked.last)} " + ranked.spread("only") + " " + low.size(high) + "."


def _first_players_fate(setup: Setup, answer: Overview, edge: TableNumber) -> Said:
    """`the first player wins 28 hands in 100, where a fair share would be 25`."""
    who = "whoever opens" if answer.edge_seat is None else seat_name(setup, answer.edge_seat)
    who = "the team that opens" if setup.has_teams else who
    if setup.aim == "match":
        who = "his team" if setup.has_teams else "that player"
    if setup.has_fair_share:
        verb, is_apart = setup.game.seat_shares["win"], edge.finding or plain.is_doubtful(edge)
        return f"{who} {verb if verb == 'wins' else f'{verb} in'} " + edge.as_wins().against_fair(is_apart)
    if edge.finding:
        return f"{who} gets " + edge.more_or_fewer() + " than the table's average"
    return f"{who} differs from the table's average by at most " + edge.at_most()


def _first_player_finding(setup: Setup, answer: Overview) -> Said:
    edge = number_in(answer.metrics, metric="first_seat_edge")
    fate = _first_players_fate(setup, answer, edge)
    deed = "sitting left of the match's first dealer" if setup.aim == "match" else "playing first"
    if edge.finding:
        advice = "" if setup.in_matches else ", so take turns to deal"
        how_much = " a little" if edge.is_slight else advice
        return f"{capital(deed)} " + edge.direction("helps", "hurts") + f"{how_much}: " + fate + "."
    if plain.is_doubtful(edge) and setup.payoff.is_wins:
        return (fate + ", but " + edge.unclear("that could still be luck")).as_sentence()
    verdict = edge.unclear_or_untold(f"{capital(deed)} makes no clear difference", f"It is open what {deed} is worth")
    return verdict + ": " + fate + "."


def has_hands_without_winner(answer: Overview) -> bool:
    """Then every seat falls short of the fair share, so that is nothing to measure by."""
    return bool(where(answer.metrics, metric="stalled").estimate.iloc[0] > OFTEN)


def _seat_finding(setup: Setup, answer: Overview) -> Said:
    if side_payoffs(setup, answer).estimate.isna().all():
        return number_in(side_payoffs(setup, answer)).untold("Too few matches ended to say who wins them.")
    if answer.strategy_wins is not None:
        return _strategies_finding(setup, answer)
    if setup.rules.handicaps:
        return _handicapped_seats_finding(setup, answer)
    was_seat_0 = answer.edge_seat == 0 and setup.rules.in_matches  # while each hand was the first of a match
    has_edge = answer.edge_seat == setup.game.first_seat(setup.rules) or was_seat_0
    has_no_fair_share = setup.payoff.is_wins and has_hands_without_winner(answer)
    has_nobody_first = setup.payoff.is_wins and setup.game.all_move_at_once
    if has_edge and not has_no_fair_share and not has_nobody_first:
        return _first_player_finding(setup, answer)
    return _seat_range(setup, side_payoffs(setup, answer), setup.game.seat_shares["win"])


def _from_dealer_findings(setup: Setup, answer: Overview) -> list[Said]:
    """The places at the table that are clearly apart. Losers have a sentence of their own."""
    rows = side_rows(setup, answer, setup.rules.for_one_hand().payoff.metric) if setup.in_matches else None
    if rows is None or not is_from_dealer(one(rows)) or setup.aim == "not losing":
        return []
    ranked = Ranked.of(rows, setup.rules.for_one_hand().payoff.sign)
    if not ranked.has_clear_spread:
        return []
    best, worst = TableNumber.of(ranked.first), TableNumber.of(ranked.last)
    first = f"{_side_of(setup, ranked.first)} " + best.gets(worst)
    last = f"{_side_of(setup, ranked.last)} " + worst.gets_after(best, best)
    return ["As the deal goes round, " + first + ", " + ranked.spread("but") + " " + last + "."]


def _place_findings(setup: Setup, answer: Overview) -> list[Said]:
    if (places := seat_rows(setup, answer, "place")) is None:
        return []
    ranked = Ranked.of(places, LOWEST)
    if not ranked.has_clear_spread and ranked.is_hardly_measured:
        return []
    if not ranked.has_clear_spread:
        return ["No seat " + ranked.level("clearly finishes ahead of another") + "."]
    first, last = (seat_name(setup, row.seat, is_from_dealer(row)) for row in (ranked.first, ranked.last))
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
    verdict = gap.unclear_or_untold("makes no clear difference", "may or may not matter")
    if gap.finding:
        verdict = gap.direction("is bad luck", "is good luck")
    fates = f"that player {dealt.fate} in " + unlucky.size() + ", and each other in " + others.size()
    return [f"{capital(dealt.luck)} " + verdict + ": " + fates + "."]


def _loser_findings(setup: Setup, answer: Overview) -> list[Said]:
    """How often each seat is the loser, unless that has been said."""
    is_said = answer.strategy_wins is not None or setup.rules.handicaps
    if setup.aim != "not losing" or is_said:
        return []
    rows = side_payoffs(setup, answer)
    ranked = Ranked.of(rows)
    if ranked.has_clear_spread:
        return [_seat_range(setup, rows, "loses")]
    most, fewest = TableNumber.of(ranked.first), TableNumber.of(ranked.last)
    side = "team" if setup.has_teams else "seat"
    if fewest.size().text == most.size().text:
        return [f"Each {side} loses about " + most.size() + "."]
    return [f"Each {side} loses between " + fewest.size() + " and " + most.size() + "."]


def _stalled(answer: Overview) -> pd.DataFrame:
    return answer.outcomes[answer.outcomes.outcome.isin(["blocked", "capped"])]


def _too_few_hands(setup: Setup, answer: Overview) -> Findings:
    stalled = _stalled(answer).hands.sum()
    stalls = [given(f"Play stalled in {stalled:,} of them.")] if stalled else []
    hands = given(f"With only {tally(answer.hands, 'hand')}") + (" that follow each other" * setup.in_matches)
    said = [hands + ", no figure can be measured, so play more hands."]
    if setup.in_matches:
        said.append(given(f"For this game, about {tally(fewest_hands(setup.rules), 'hand')} are a start."))
    return Findings([*said, *stalls])


def result_findings(setup: Setup, rows: pd.DataFrame) -> list[Said]:
    """How those at the table fare against the game. `rows` are its metrics."""
    return results.sentences(f"with {table_of(setup)}, " if setup.game.reference else "", rows)


def _spread_findings(setup: Setup, answer: Overview) -> list[Said]:
    if answer.spread is None or not (spread := number_in(answer.spread)).estimate > 0:
        return []
    size = spread.size()
    unit = setup.rules.scoring.unit.removesuffix("s" * (size.text == "1"))
    return ["A single hand typically lies about " + size + f" {unit} above or below the average."]


def _against_the_game(setup: Setup, answer: Overview) -> list[Said]:
    """The spread follows the points."""
    said, spread = result_findings(setup, answer.metrics), _spread_findings(setup, answer)
    place = 1 if setup.payoff.is_points else len(said)
    return [*said[:place], *spread, *said[place:]]


def findings(setup: Setup, answer: Overview) -> Findings:
    if not number_in(answer.outcomes, outcome="won").is_measured:
        return _too_few_hands(setup, answer)
    if not setup.has_rivals:
        asked, further = [*_against_the_game(setup, answer), _length_finding(setup, answer)], []
    else:
        asked = [_length_finding(setup, answer), _seat_finding(setup, answer)]
        further = [
            *_from_dealer_findings(setup, answer),
            *_loser_findings(setup, answer),
            *_place_findings(setup, answer),
            *_other_seat_findings(setup, answer),
            *_dealt_luck_findings(setup, answer),
        ]
    stalls, stalled = _stall_findings(setup, answer), _stalled(answer).estimate.sum()
    if stalled > OFTEN:
        return Findings(asked, further, Stalls(stalls, stalled))
    return Findings(asked, further + stalls)
