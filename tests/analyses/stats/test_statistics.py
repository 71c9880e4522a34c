"""Intervals and corrections, on problems with known answers."""

import numpy as np
import pytest
from helpers import ROOT, lineup_of, row

import simcards
from simcards.analyses.duel import Duel
from simcards.analyses.experiments.budget import Budget
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import AllMetrics, Contest, Trial
from simcards.analyses.impact import shapley
from simcards.analyses.stats.estimates import percentile, ratio, survivors
from simcards.analyses.tournament import question as tournament
from simcards.analyses.tournament import ratings
from simcards.sim.games.eights.game import GAME as EIGHTS
from simcards.sim.games.old_maid.exact import first_seat_loses
from simcards.sim.running.batch import GROUPS
from simcards.sim.running.runner import Runner
from simcards.sim.running.totals import play_totals
from simcards.strategies.catalogue import find

SEEDS = range(400)


@pytest.fixture
def lab():
    with Runner() as runner:
        yield Lab(runner)


@simcards.strategy
def twin(view, card):
    return view.random()


def coverage(estimates, truth):
    return np.mean([low <= truth <= high for low, high in (estimate.interval() for estimate in estimates)])


@pytest.mark.parametrize("hands", [100, 3000])
def test_an_exact_chance_is_covered_19_times_in_20(lab, hands):
    measured = lab.read_all({seed: Trial(lineup_of("old-maid", players=2, seed=seed), hands) for seed in SEEDS})
    estimates = [one.seats["kept_maid"][0] for one in measured.values()]
    assert 0.92 <= coverage(estimates, float(first_seat_loses(12, 4, 0))) <= 0.98


@pytest.mark.thorough
def test_rotations_of_a_deal_count_as_one_observation(lab):
    player, field = find(twin, EIGHTS), find("random", EIGHTS)
    bases = [lineup_of("ulis", rules={"deal.cards": 3}, seed=seed) for seed in SEEDS]
    takings = lab.read_all({base.seed: Contest.of(player, field, base, 2000) for base in bases})
    estimates = [one.payoff for one in takings.values()]
    assert 0.92 <= coverage(estimates, 0.25) <= 0.98
    assert np.mean([estimate.error for estimate in estimates]) < 0.9 * np.sqrt(0.25 * 0.75 / 2000)


@pytest.mark.thorough
def test_means_ratios_percentiles_and_paired_differences_cover_a_long_runs_values(lab):
    def differences(seed, hands):
        lineups = {cards: lineup_of("ulis", rules={"cards.A.draw": cards}, seed=seed) for cards in (2, 4)}
        profiles = lab.read_all({cards: AllMetrics(lineups[cards], hands, skill=False) for cards in lineups})
        less = profiles[2] - profiles[4]
        return profiles[2].metrics | {f"less {name}": estimate for name, estimate in less.items()}

    truth = differences(1000, 2_000_000)
    found = [differences(seed, 1500) for seed in SEEDS]
    for name in ("turns", "choices", "long_hand", "less turns", "less first_seat_edge", "less long_hand"):
        most = 1 if "long" in name else 0.98
        assert 0.92 <= coverage([one[name] for one in found], truth[name].value) <= most, name


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        ({"play.max_turns": 400}, 300),
        ({"play.max_turns": 300}, 300),
        ({"play.max_turns": 450}, 2000),
        ({"lapses.forget": 0.0504}, 300),
        ({"lapses.forget": 0.053}, 300),
    ],
)
def test_differences_that_are_seen_rarely_or_never_are_covered(lab, rules, hands):
    def differences(seed, hands):
        lineups = [lineup_of("standard", rules=given, seed=seed) for given in (rules, None)]
        changed, usual = (lab.read(AllMetrics(lineup, hands, skill=False)) for lineup in lineups)
        lab.forget()
        return changed - usual

    truth = differences(1000, 500_000)
    found = [differences(seed, hands) for seed in SEEDS]
    for name in truth:
        assert coverage([one[name] for one in found], truth[name].value) >= 0.93, name


@pytest.mark.thorough
@pytest.mark.parametrize("expected", [0.3, 1, 2, 3, 4, 5.5, 7, 10, 17, 30])
def test_a_rare_share_less_none_is_covered_whatever_its_size(expected):
    chance, counts = np.random.default_rng(0), np.full(GROUPS, 4)
    truth = expected / counts.sum()
    none = ratio(0 * counts, counts, counts, share=True)
    found = [ratio(chance.binomial(counts, truth), counts, counts, share=True) - none for _ in range(3000)]
    assert coverage(found, truth) >= 0.93


def test_the_long_hand_is_the_95th_percentile():
    turns = simcards.simulate("ulis", hands=5001).hands.turns
    assert percentile(play_totals(lineup_of("ulis"), range(5001)), 0.95).value == np.quantile(
        turns, 0.95, method="inverted_cdf"
    )


@pytest.mark.thorough
@pytest.mark.parametrize("variant", ["ulis", "go-fish"])
def test_the_long_hand_is_covered_from_the_fewest_hands_that_give_one(variant):
    truth = percentile(play_totals(lineup_of(variant, seed=1000), range(100_000)), 0.95).value
    found = [percentile(play_totals(lineup_of(variant, seed=seed), range(100)), 0.95) for seed in SEEDS]
    assert coverage(found, truth) >= 0.92
    assert not percentile(play_totals(lineup_of(variant), range(99)), 0.95).is_measured


@pytest.mark.thorough
def test_a_length_from_the_fewest_deals_that_give_one_is_covered_nine_times_in_ten(lab):
    truth = lab.read(Trial(lineup_of("ulis", seed=1000), 100_000)).metrics["turns"].value
    measured = lab.read_all({seed: Trial(lineup_of("ulis", seed=seed), 10) for seed in SEEDS})
    assert coverage([one.metrics["turns"] for one in measured.values()], truth) >= 0.9


def test_no_interval_leaves_what_is_possible():
    counts = np.ones(40)
    always, once = ratio(counts, counts, counts, share=True), ratio(np.eye(40)[0], counts, counts)
    assert (always - 0.25).interval()[1] == 0.75 and (always - ratio(0 * counts, counts, counts, True)).interval()[
        1
    ] == 1
    low, high = always.split_among(2).interval()
    assert 0.4 < low < high == 0.5 and once.interval()[0] == 0


def test_a_handful_of_hands_gives_no_figure():
    run = simcards.simulate("uno", hands=9)
    assert run.metrics.estimate.isna().all() and "no figure can be measured" in run.findings[0]
    seldom_ending = simcards.simulate("uno", hands=2000, rules={"play.max_turns": 20})
    assert 0 < (seldom_ending.hands.outcome == "won").sum() < 10
    assert np.isnan(row(seldom_ending.metrics, metric="turns").estimate)
    assert "too few hands ended" in " ".join(seldom_ending.findings)


@pytest.mark.slow
def test_a_slow_game_gets_true_intervals():
    result = simcards.compare(str(ROOT / "tests/inputs/countdown.py"), hands=1000, strategies="random")
    skill = row(result.metrics, metric="skill")
    assert skill.low < skill.estimate < skill.high < skill.low + 0.1
    shorter = simcards.simulate(str(ROOT / "tests/inputs/countdown.py"), rules={"play.start": 3}, hands=1000)
    turns = row(result.impact, metric="turns")
    assert turns.finding and turns.low < result.hands.turns.mean() - shorter.hands.turns.mean() < turns.high
    long_hand = row(result.impact, metric="long_hand")
    assert long_hand.low < result.hands.turns.quantile(0.95) - shorter.hands.turns.quantile(0.95) < long_hand.high


def test_ratings_in_points_recover_known_gaps_with_honest_intervals():
    gaps, chance, found = np.array([-1.0, 0.25, 0.75]), np.random.default_rng(0), []
    tables, counts = np.array(ratings.seatings(3, 3, 0)), np.ones(GROUPS)
    for _ in range(200):
        of_the_deal = chance.normal(0, 5, (3, GROUPS))  # all tables play the same deals
        points = [
            gaps[table, None] + 3 * table.sum() + of_the_deal + chance.normal(0, 2, (3, GROUPS)) for table in tables
        ]
        worths = [[ratio(seat, counts, counts) for seat in table] for table in points]
        found.append(ratings.fit_gains(np.eye(3)[tables], worths)[2])
    assert 0.91 <= coverage(found, 0.75) <= 0.99


def test_no_event_in_a_thousand_is_not_proof_of_none():
    counts = np.full(250, 4)
    low, high = ratio(0 * counts, counts, counts, share=True).interval()
    assert low == 0 and 0.003 < high < 0.0045


def test_holms_correction():
    assert survivors([0.04, 0.001, 0.016, 0.03]) == [False, True, True, False]


@pytest.mark.thorough
def test_equal_twins_are_seldom_told_apart(lab):
    def verdict(duel):
        return duel.summarise(duel.play(lab, duel.plan(lab)), None).verdict

    players = find(twin, EIGHTS), find("random", EIGHTS)
    bases = (lineup_of("plain", players=2, rules={"deal.cards": 4}, seed=seed) for seed in SEEDS)
    verdicts = [verdict(Duel(base, Budget(10**6), *players, 0.02)) for base in bases]
    assert verdicts.count("better") + verdicts.count("worse") <= 30 and "undecided" not in verdicts


def test_ratings_recover_known_strengths_with_honest_intervals():
    strengths, chance, found = np.log([1.0, 2.0, 4.0]), np.random.default_rng(0), []
    tables = np.array(ratings.seatings(3, 3, 0))
    odds, counts = np.exp(strengths[tables]), np.full(GROUPS, 2)
    for _ in range(200):
        wins = [chance.multinomial(2, table / table.sum(), GROUPS).T for table in odds]
        found.append(
            ratings.fit_strengths(
                np.eye(3)[tables], [[ratio(w, counts, counts, True) for w in table] for table in wins]
            )[2]
        )
    assert 0.91 <= coverage(found, np.log(2)) <= 0.99


def test_sampled_seatings_give_every_strategy_every_seat_equally():
    tables = np.array(ratings.seatings(5, 8, 0))
    assert len({int(count) for seat in tables.T for count in np.bincount(seat)}) == 1


def test_cycles_are_named():
    beats = {("rock", "scissors"), ("scissors", "paper"), ("paper", "rock"), ("rock", "twig")}
    assert tournament.cycles(beats) == [["paper", "rock", "scissors"]]
    assert tournament.cycles({("a", "b"), ("b", "c"), ("a", "c")}) == []


def glove_game(coalition):
    """Player 0 has a left glove and the others a right one each; a pair is worth 1."""
    counts = np.ones(GROUPS)
    return ratio(counts * (coalition & 1 and coalition > 1), counts, counts)


def test_exact_shapley_shares_of_the_glove_game():
    found = shapley.shares([shapley.all_steps(3)], {coalition: glove_game(coalition) for coalition in range(8)})
    assert [share.value for share in found] == pytest.approx([2 / 3, 1 / 6, 1 / 6])


@pytest.mark.thorough
def test_sampled_shapley_intervals_include_the_sampling():
    counts, chance, found = np.ones(GROUPS), np.random.default_rng(0), []
    majority = {coalition: ratio(counts * (coalition.bit_count() >= 3), counts, counts) for coalition in range(64)}
    for _ in range(200):
        found.append(
            shapley.shares([shapley.order_steps(chance.permutation(6).tolist()) for _ in range(32)], majority)[0]
        )
    assert 0.9 <= coverage(found, 1 / 6) <= 0.99


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "arguments", "table"),
    [
        ("compare", {}, "variants"),
        ("sweep", {"over": {"players": [2, 3]}}, "sweep"),
        ("tournament", {"strategies": "greedy,counter"}, "invasion"),
        ("duel", {"a": "greedy", "b": "counter"}, "duel"),
        ("match", {"rounds": 3}, "match"),
        pytest.param("impact", {}, "impact", marks=pytest.mark.thorough),
    ],
)
def test_precision_is_reached(command, arguments, table):
    frame = getattr(simcards, command)("mau-mau", precision=0.008, **arguments).tables[table]
    half = (frame.high - frame.low) / 2
    shares = frame.metric.isin(["win", "lead", "skill", "first_seat_edge", "choices", "stalled"]) & (
        (frame.metric != "win") | (command != "duel")
    )
    assert 0.001 < half[shares].max() <= 0.008
    if table in ("variants", "sweep"):
        assert (half / frame.estimate)[frame.metric.isin(["turns", "lead_changes"])].max() <= 0.008


def test_tables_agree_with_plain_pandas_on_the_rows():
    result = simcards.compare("ulis", hands=20_000)
    hands, ulis = result.hands, result.variants[result.variants.variant == "ulis"]
    turns = row(ulis, metric="turns")
    assert turns.estimate == pytest.approx(hands.turns.mean()) and turns.high - turns.estimate == pytest.approx(
        1.96 * hands.turns.sem(), rel=0.15
    )
    assert row(ulis, metric="choices").estimate == pytest.approx(hands.choices.sum() / hands.turns.sum())
    assert row(ulis, metric="first_seat_edge").estimate == pytest.approx((hands.winner == 0).mean() - 0.25)
    assert row(ulis, metric="skill").estimate == pytest.approx(
        row(result.strategies, strategy="counter").estimate - 0.25
    )
    with_it, without = (
        simcards.simulate("ulis", hands=5000, rules={"cards.A.stack": on}).hands.turns.mean() for on in (True, False)
    )
    assert row(result.impact, rule="aces stack", metric="turns").estimate == pytest.approx(with_it - without)
