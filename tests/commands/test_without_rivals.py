"""Games that are played alone or together, against figures that are worked out by hand."""

import itertools
import math
import statistics
from pathlib import Path

import pytest
from helpers import ROOT, row

import simcards
from simcards import SimcardsError
from simcards.commands import specs
from simcards.commands.checks import questions

CLIMB, HUNCH, RACE = (str(ROOT / f"tests/inputs/kinds/{name}.py") for name in ("climb", "hunch", "race"))
CARDS_AT_RANDOM = sum(1 / math.factorial(cards) for cards in range(1, 5))


def answer(result):
    return " ".join(result.findings)


def covers(figure, truth):
    """Within twice its interval, so that a seed cannot matter."""
    return abs(figure.estimate - truth) <= figure.high - figure.low + 1e-9


def bets_of_hunch(pays=0.9, ties_lose=True, below=6):
    """For each pair of cards."""
    ranks = [rank for rank in range(2, 15) for _ in range(4)]
    return [
        -0.5 if mine < below else pays if mine > theirs else -1 if mine < theirs or ties_lose else 0
        for mine, theirs in itertools.permutations(ranks, 2)
    ]


def edge_of_hunch(**rules):
    return statistics.fmean(bets_of_hunch(**rules))


@pytest.mark.parametrize("players", [1, 3])
def test_a_team_has_its_whole_wins_and_points(players):
    result = simcards.simulate(CLIMB, players=players, hands=40_000)
    assert covers(row(result.metrics, metric="win"), 1 / 24)
    assert covers(row(result.metrics, metric="points"), CARDS_AT_RANDOM)
    assert "first_seat_edge" not in set(result.metrics.metric) and row(result.metrics, metric="stalled").estimate == 0
    scores = result.seats.groupby("hand").points.sum()
    assert row(result.spread).estimate == pytest.approx(scores.std())
    assert dict(result.score_counts.to_numpy()) == scores.value_counts().to_dict()
    assert "the game is won in about 4 hands in 100" in result.findings[0] and "stall" not in answer(result)


def test_a_sweep_over_the_size_of_the_team_finds_no_change_where_there_is_none():
    result = simcards.sweep(CLIMB, {"players": [1, 2, 3]}, strategies="random", hands=20_000)
    assert all(covers(row(result.sweep, players=size, metric="win"), 1 / 24) for size in (1, 2, 3))
    assert not result.changes.query("metric in ('win', 'points')").finding.any()


def test_a_rule_changes_the_wins_and_skill_is_the_gain_on_random_play():
    effects = simcards.impact(CLIMB, strategies="random", hands=20_000)
    assert covers(row(effects.impact, keys="play.goal=4", metric="win"), 1 / 24 - 1 / 6)
    alone = simcards.compare(CLIMB, players=1, hands=20_000)  # who holds all four cards lays them in order
    assert covers(row(alone.metrics, metric="skill"), 1 - 1 / 24)
    assert "Careful play brings 96 more wins in 100 than random play" in answer(alone)


def test_two_strategies_each_play_all_seats():
    wins = {name: simcards.simulate(CLIMB, strategies=name, hands=4000) for name in ("thrifty", "random")}
    gap = 2 * (wins["thrifty"].seats.win.mean() - wins["random"].seats.win.mean())  # two partners split each win
    ranking = simcards.tournament(CLIMB, strategies=list(wins), hands=4000)
    assert row(ranking.rating_gaps).estimate == pytest.approx(gap)
    duel = simcards.duel(CLIMB, "random", "thrifty")
    assert duel.verdict == "worse" and covers(row(duel.duel, metric="lead"), -gap)


def test_the_house_edge_leads_and_is_told_in_100_hands():
    result = simcards.impact(HUNCH, hands=1_000_000)
    edge = row(result.metrics, metric="points")
    assert covers(edge, edge_of_hunch())
    assert result.findings[0].startswith(
        f"With the strategy basic, the house keeps {-100 * edge.estimate:.1f} bets in 100"
    )
    ties = row(result.impact, keys="play.ties_lose=true", metric="points")
    assert covers(ties, edge_of_hunch() - edge_of_hunch(ties_lose=False))
    assert "“a tie loses”, in place of “a tie costs nothing”, costs the player 4.0" in answer(result)
    assert result._page().summary.rows[-1][1].startswith("−4.")


def test_fractions_count_in_every_table():
    result = simcards.simulate(HUNCH, strategies="basic", hands=5000)
    for table in (result.metrics, result.scores, result.seat_wins):
        assert row(table, metric="points").estimate == pytest.approx(result.seats.points.mean())
    assert list(result.score_counts.points) == [-1, -0.5, 0.9]
    assert covers(row(result.spread), statistics.pstdev(bets_of_hunch()))
    for_wins = simcards.simulate(HUNCH, strategies="basic", hands=5000, aim="winning")
    assert row(for_wins.metrics, metric="points").estimate == pytest.approx(result.seats.points.mean())


def test_an_option_with_a_fraction_can_be_swept_and_designed():
    swept = simcards.sweep(HUNCH, {"play.pays": "0.5..1:0.25"}, hands=20_000).sweep
    for pays in (0.5, 0.75, 1.0):
        assert covers(row(swept, **{"play.pays": pays}, metric="points"), edge_of_hunch(pays=pays))
    vary = {"play.pays": [0.8, 0.9, 1.0, 1.1]}
    design = simcards.design(HUNCH, want="points>=0", minimise="points", vary=vary, hands=40_000).design
    assert design["play.pays"].iloc[0] == 1.0 and edge_of_hunch(pays=0.9) < 0 < edge_of_hunch(pays=1.0)


def test_a_game_can_have_rivals_only_from_two_players_on():
    result = simcards.sweep(RACE, {"players": [1, 2]}, strategies="random", hands=20_000)
    assert covers(row(result.sweep, metric="win"), 0.5 * 3 / 6) and row(result.sweep, metric="win").players == 1
    assert row(result.sweep, metric="first_seat_edge").players == 2 and "skill" not in set(result.changes.metric)
    with pytest.raises(SimcardsError, match=r"At players=1: .* its aim cannot be 'match'"):
        simcards.sweep(RACE, {"players": [1, 2]}, strategies="random", aim="match")


def test_questions_about_rivals_are_refused():
    with pytest.raises(SimcardsError, match="no rivals at this table, so nobody could exploit"):
        simcards.exploit(CLIMB, "random")
    Path("games.csv").write_text("winner\nKim\nDad\n")
    with pytest.raises(SimcardsError, match="Climb has no rivals"):
        simcards.luck("games.csv", CLIMB)
    with pytest.raises(SimcardsError, match="Unknown metric 'first_seat_edge'"):
        simcards.design(CLIMB, minimise="first_seat_edge")


def test_the_edges_of_two_variants_differ_by_what_the_page_says():
    Path("less.toml").write_text("play.pays = 0.8")
    result = simcards.compare([HUNCH, f"{HUNCH}+less.toml"], hands=200_000)
    first, second = result.variants.query("metric == 'points'").estimate
    assert row(result.differences, metric="points").estimate == pytest.approx(second - first)
    assert "house keeps" in result.findings[0] and "costs the player" in result.findings[2]


def test_a_fast_game_for_an_edge_gets_millions_of_hands_by_default():
    assert questions.impact(specs.ImpactSpec("blackjack")).budget.hands >= 4_000_000
    assert questions.impact(specs.ImpactSpec(CLIMB)).budget.hands == 100_000


def test_a_patience_that_is_never_won_at_random_is_learnt_by_its_score():
    Path("ladder.py").write_text(
        '''from simcards.kit import Game


class Ladder(Game, players=1):
    """Say up thirty times in a row."""

    def setup(self):
        pass

    def turn(self, seat):
        if self.choose_word(seat, "say", ("down", "left", "up", "right")) != "up":
            self.end()
        self.score[seat] += 1
        if self.score[seat] == 30:
            self.end(winner=seat)
'''
    )
    assert simcards.simulate("ladder.py", hands=1000, strategies="learnt").seats.win.mean() > 0.5
