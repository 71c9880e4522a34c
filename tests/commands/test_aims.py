"""Every command goes by what the players are after, even where the other figure says the opposite."""

import re
from pathlib import Path

import pytest
from helpers import ROOT, row

import simcards
from simcards import SimcardsError

INPUTS = ROOT / "tests/inputs"
WAGER, GAMBLE, DURAK = (str(INPUTS / name) for name in ("wager.py", "gamble.py", "durak.py"))
ALWAYS, NEVER = "better(often=1)", "better(often=0)"
A_BET = -1.0  # its mean points


def answer(result):
    return " ".join(result.findings)


def covers(figure, truth):
    """Within twice its interval, so that a seed cannot matter."""
    return abs(figure.estimate - truth) <= figure.high - figure.low + 1e-9


def test_a_duel_prefers_the_points_and_can_be_told_to_prefer_the_wins():
    by_points = simcards.duel(GAMBLE, "gambler(p=1)", "gambler(p=0)")
    assert by_points.verdict == "worse" and covers(row(by_points.duel, metric="lead"), 6.6 - 10)
    assert covers(row(by_points.duel, strategy="gambler(p=1.0)", metric="win"), 0.6)
    assert "scores 6.6 points a hand" in answer(by_points) and "scores 10 points a hand" in answer(by_points)
    assert "set p (how often it gambles) to 0, for 3.4 more points a hand" in answer(by_points)
    by_wins = simcards.duel(GAMBLE, "gambler(p=1)", "gambler(p=0)", aim="winning")
    assert by_wins.verdict == "better" and covers(row(by_wins.duel, metric="lead"), 0.2)


def test_the_maniac_of_kuhn_poker_loses_a_sixth_of_a_chip():
    players = INPUTS / "kuhn_players.py"
    result = simcards.duel("kuhn-poker", f"{players}:maniac", f"{players}:sound")
    assert result.verdict == "worse" and covers(row(result.duel, strategy="maniac", metric="points"), -1 / 6)
    assert "maniac loses 0.17 chips a hand" in answer(result)
    assert row(result.duel, strategy="maniac", metric="win").estimate > 0.5


@pytest.mark.parametrize(("aim", "best"), [(None, 0), ("winning", 1)])
def test_tune_searches_for_the_aim(aim, best):
    result = simcards.tune(WAGER, "better", aim=aim, generations=8, hands=2000)
    assert abs(result.strategy.parameters["often"] - best) < 0.2 and result.findings[0].startswith("Tuning pays")


def test_ratings_are_in_points_and_the_higher_is_the_better():
    result = simcards.tournament(WAGER, strategies=[ALWAYS, NEVER, "random"], hands=40_000)
    assert list(result.ratings.strategy) == ["better(often=0.0)", "random", "better(often=1.0)"]
    assert all(map(covers, result.ratings.itertuples(), [-A_BET / 2, 0, A_BET / 2]))
    edge = row(result.edges, strategy="better(often=1.0)", field="random", metric="edge")
    assert covers(edge, A_BET / 2) and result.standings["wager"]["unbeaten"] == ["better(often=0.0)"]


def test_a_run_and_a_sweep_rank_by_the_points():
    run = simcards.simulate(WAGER, strategies=[ALWAYS, NEVER], hands=20_000)
    assert run.findings[1].index("often 0.0") < run.findings[1].index("often 1.0")
    points = run.seats.groupby("strategy").points.mean()
    assert row(run.strategy_wins, strategy=points.index[0], metric="points").estimate == pytest.approx(points.iloc[0])
    assert row(run.metrics, metric="points").estimate == pytest.approx(points.mean())
    swept = simcards.sweep(WAGER, {"often": [0, 1]}, strategies=["better", "random"], hands=20_000)
    assert covers(row(swept.changes, metric="points"), A_BET) and row(swept.changes, metric="win").estimate > 0
    assert swept.findings[0].startswith("At its best") and "fewer point" in swept.findings[1]


def test_a_rule_that_wins_the_first_player_hands_and_costs_him_points_hurts_him():
    forced = {"play.forced": True}
    compared = simcards.compare(WAGER, rules=forced, hands=40_000)
    assert "Playing first hurts" in answer(compared) and "wins" not in answer(compared)
    assert covers(row(compared.metrics, metric="first_seat_edge"), A_BET / 2)
    assert covers(row(compared.impact, metric="points"), A_BET / 2)
    assert row(compared.metrics, metric="skill").estimate > 0
    assert "Playing first helps" in answer(simcards.simulate(WAGER, rules=forced, aim="winning"))
    effects = simcards.impact(WAGER, rules=forced, hands=20_000).impact
    assert covers(row(effects, method="remove", metric="first_seat_edge"), A_BET / 2)
    explored = simcards.explore(WAGER, "play.forced=true", hands=20_000)
    assert covers(row(explored.differences, metric="first_seat_edge"), A_BET / 2)
    assert re.search(r"For fewer points, switch on .*gives each player 0\.\d+ fewer points a hand", answer(explored))
    designed = simcards.design(WAGER, vary={"play.forced": [False, True]}, maximise="points", hands=4000)
    assert "keep the rules as they are" in designed.findings[0]


def test_the_worst_card_is_the_one_that_costs_points():
    result = simcards.cards(WAGER, strategies=NEVER, hands=40_000)
    assert "best card to be dealt is “Sure”" in answer(result) and "worst card to be dealt is “Long shot”" in answer(
        result
    )
    assert row(result.cards, name="Long shot", metric="win").estimate > 0
    assert covers(row(result.cards, name="Long shot", metric="points"), A_BET - 2 / 3)


def test_where_fewer_points_are_better_a_gain_is_still_above_0():
    result = simcards.duel("hearts", "search(rollouts=20)", "random")
    points = result.duel[result.duel.metric == "points"].estimate.tolist()
    assert result.verdict == "better" and row(result.duel, metric="lead").estimate == pytest.approx(
        points[1] - points[0]
    )
    worst = simcards.cards("hearts", strategies="random", hands=4000).findings
    assert re.search(r"worst card to be dealt is “Q♠”: it brings [\d.]+ more points", " ".join(worst))


@pytest.mark.slow
@pytest.mark.trains(0.1)
def test_in_durak_a_page_says_how_often_each_is_the_loser():
    result = simcards.compare(DURAK, hands=3000)
    last = result.seats.groupby("hand").place.transform("max")
    has_ended = result.seats.hand.isin(result.hands.query("outcome != 'capped'").hand)
    lost = ((result.seats.place == last) & (last > 1) & has_ended).groupby(result.seats.seat).mean()
    assert result.seat_wins.query("metric == 'loss'").estimate.tolist() == pytest.approx(lost.tolist())
    assert "a careful player loses" in answer(result) and "wins" not in answer(result)
    careful, skill = row(result.strategies, strategy="learnt", metric="loss"), row(result.metrics, metric="skill")
    assert careful.high < 0.2 and skill.finding and skill.high <= 0.25
    assert skill.estimate == pytest.approx(lost.mean() - careful.estimate, abs=0.02)
    shared = row(result.strategies, strategy="learnt", metric="win")
    assert shared.low < shared.high <= 1 / 3 + 1e-9


def test_the_points_of_a_team_are_added_up_and_a_winner_may_collect_them():
    run = simcards.simulate("standard+two-teams+winner-collects", hands=2000, aim="points")
    seats = run.seats.assign(pot=run.seats.groupby("hand").points.transform("sum"))
    collected = (seats.pot * seats.win).groupby(seats.seat).mean()
    assert run.seat_wins.query("metric == 'points'").estimate.tolist() == pytest.approx(collected.tolist())
    edge = collected[0] + collected[2] - collected.sum() / 2
    assert row(run.metrics, metric="first_seat_edge").estimate == pytest.approx(edge)


def test_to_lose_at_old_maid_is_to_keep_the_maid():
    by_metric = simcards.simulate("old-maid", hands=2000, aim="not losing").seat_wins.groupby("metric").estimate
    assert by_metric.get_group("loss").tolist() == pytest.approx(by_metric.get_group("kept_maid").tolist())


def test_an_aim_is_stored_and_is_in_the_commands_of_its_page(cli):
    made = cli(
        "compare", "--variant", WAGER, "--aim", "Not-Losing", "--strategy", "search", "--hands", 200, "--json"
    ).json
    assert simcards.load(made["out"]).findings == made["findings"]
    assert Path(made["report"]).read_text(encoding="utf-8").count("--aim &#34;not losing&#34;") == 2
    assert cli("replay", made["out"], "--variant", WAGER, "--hand", "0..20").code == 0
    told = simcards.replay(variant=WAGER, strategies="search", hand=range(20), aim="not losing")
    assert told.equals(simcards.replay(made["out"], range(20), variant=WAGER))
    assert not told.equals(simcards.replay(variant=WAGER, strategies="search", hand=range(20)))


@pytest.mark.parametrize(
    ("variant", "aim", "message"),
    [("war", "points", "has no points"), ("war", "not losing", "no last place"), ("uno", "pionts", "mean 'points'")],
)
def test_an_aim_that_the_game_cannot_have_is_refused(variant, aim, message):
    with pytest.raises(SimcardsError, match=message):
        simcards.simulate(variant, aim=aim)


def test_luck_goes_by_who_won_even_in_a_game_for_points():
    Path("games.csv").write_text("winner,began\nKim,Kim\nDad,Kim\nKim,Dad\n")
    edge = row(simcards.luck("games.csv", WAGER, rules={"play.forced": True}, hands=20_000).first_seat)
    run = simcards.simulate(WAGER, rules={"play.forced": True}, hands=20_000, strategies="learnt", aim="winning")
    assert edge.estimate == pytest.approx(run.seats.query("seat == 0").win.mean() - 0.5)
