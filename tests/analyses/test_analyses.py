import random
from pathlib import Path

import numpy as np
import pytest
from helpers import SIX_VERSIONS, lineup_of, row
from random_rules import random_rules

import simcards
from simcards import SimcardsError
from simcards.analyses.experiments import rule_sets
from simcards.analyses.match.playing import MAX_ROUNDS, Matches
from simcards.analyses.sweep.grid import read_values
from simcards.sim.games.eights.game import GAME
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running import batch
from simcards.sim.storage import parts
from simcards.sim.storage.manifest import Manifest


def test_compare_sets_a_variant_beside_the_six_and_marks_grown_decks():
    variants = simcards.compare("ulis", hands=400, rules={"cards.A.draw": 4}).variants.drop_duplicates("variant")
    assert list(variants.variant) == ["ulis (changed)", *SIX_VERSIONS]
    assert list(variants.variant[variants.deck_grew]) == ["thirty-two"]
    assert list(simcards.compare(["uno", "pesten"], hands=400).variants.variant.unique()) == ["uno", "pesten"]


def test_rules_are_what_a_player_would_call_one():
    keys = {switch.name: switch.keys for switch in rule_sets.removals(resolve("ulis"))}
    assert keys["8s are wild"] == "cards.8.wild=true, cards.8.names_suit=true" and len(keys) == 12
    assert (keys["aces draw two"], keys["aces stack"]) == ("cards.A.draw=2, cards.A.stack=true", "cards.A.stack=true")
    added = {switch.name: switch for switch in rule_sets.additions(resolve("standard"))}
    assert added["jumping in, given two packs"].without == added["a second pack"].with_it


def test_a_house_rule_switches_off_what_it_excludes():
    added = {switch.keys for switch in rule_sets.additions(resolve("uno"))}
    assert "cards.K.draw=0, cards.K.choose_next=true" in added


@pytest.mark.parametrize("seed", range(40))
def test_any_mixture_of_two_variants_rules_is_a_valid_game(seed):
    chance = random.Random(seed)
    mixtures = [random_rules("plain", chance, players=4)[1] | {"play.teams": 0} for _ in range(2)]  # teams: see below
    one, other = (resolve("plain", 4, settings, quiet=True) for settings in mixtures)
    single = GAME.differences(one, other)
    names = [rule.name for rule in single]
    assert len(set(names)) == len(names)
    assert rule_sets.without(one, single, names).identity == other.identity
    for _ in range(5):
        assert rule_sets.without(one, single, chance.sample(names, len(names) // 2)).is_valid


def test_shares_are_refused_where_two_variants_rules_exclude_each_other():
    with pytest.raises(simcards.SimcardsError, match="mixtures of these two variants' rules cannot be played"):
        simcards.impact("plain+two-teams", against="plain+mercy", methods="shapley", hands=100)


def test_rules_that_cannot_matter_have_no_impact_at_all():
    rules = {"play.jump_in": True, "play.stacking": "any", "calls.foul": 3, "cards.8.wild": True}
    result = simcards.impact("plain", rules=rules, hands=3000, methods=["remove", "shapley"])
    idle = result.impact[result.impact.rule != "8s are wild"]
    assert idle.rule.nunique() == 3 and not idle[["estimate", "low", "high", "finding", "exercised"]].any().any()
    assert not result.interactions[["estimate", "finding"]].any().any()
    assert row(result.impact, rule="8s are wild", method="remove", metric="turns").finding


@pytest.mark.parametrize("variant", ["plain", "cheat", "go-fish", "old-maid"])
def test_a_key_that_is_called_idle_changes_no_row(variant):
    checked = 0
    for seed in range(25):
        players, settings = random_rules(variant, random.Random(seed))
        lineup = lineup_of(variant, players=players, rules=settings | {"play.max_turns": 300})
        rules = lineup.rules
        rows = batch.play(lineup, range(200))
        for key in rules.game.idle_keys(rules):
            value = rules[key]
            text = "rank" if value == "any" else "any"
            other = {bool: not value, int: 7, float: 0.7, str: text, tuple: ("K", "Q")}[type(value)]
            again = batch.play(lineup.under(rules.changed({key: other})), range(200))
            assert (again.hands == rows.hands).all() and (again.seats == rows.seats).all(), key
            checked += 1
    assert checked > 10


@pytest.mark.parametrize(("variant", "against"), [("carte-et-maou", "plain"), ("ulis", "standard")])
def test_shapley_shares_add_up_to_the_whole_gap(variant, against):
    result = simcards.impact(variant, against=against, methods="shapley", hands=2000)
    gap = result.gap[result.gap.case == "gap"].set_index("metric").estimate
    assert result.impact.groupby("metric").estimate.sum().to_dict() == pytest.approx(gap.to_dict())
    hands = result._answer.shapley_hands
    ends = [simcards.simulate(name, hands=hands).hands.turns.mean() for name in (variant, against)]
    assert gap["turns"] == pytest.approx(ends[0] - ends[1])


def test_interchangeable_rules_get_equal_shares():
    shares = simcards.impact(
        "plain", rules={"cards.3.draw": 2, "cards.4.draw": 2, "cards.8.wild": True}, methods="shapley", hands=30_000
    ).impact
    first, second = (row(shares, rule=f"{rank}s draw two", metric="turns") for rank in "34")
    assert first.low < second.high and second.low < first.high and first.low > 0


def test_a_rule_that_needs_another_interacts_by_its_whole_effect():
    result = simcards.impact(
        "plain", rules={"cards.2.draw": 2, "play.stacking": "rank"}, methods="remove", hands=20_000
    )
    stacking = row(result.impact, rule="a rank stacks on itself", metric="turns")
    assert row(result.interactions, metric="turns").estimate == pytest.approx(stacking.estimate) and stacking.finding


def test_other_games_measure_each_key_against_its_other_values():
    impact = simcards.impact("cheat", methods="remove", hands=400).impact
    assert impact.rule[impact["keys"] == 'claim.ranks="near"'].nunique() == 3 and "lead_changes" in set(impact.metric)
    assert "skill" not in set(simcards.compare("old-maid", hands=400).variants.metric)


def test_a_sweeps_columns_have_their_keys_types_and_its_points_are_plain_runs():
    over = {"players": "2..3", "lapses.forget": "0,0.5", "play.must_play": [True], "deal.starter": "plain,effect"}
    sweep = simcards.sweep("standard", over, hands=500).sweep
    assert [sweep[key].dtype.kind for key in over] == ["i", "f", "b", "O"] and len(sweep) == 8 * 8
    alone = simcards.simulate("standard", 3, 500, rules={"lapses.forget": 0.5, "deal.starter": "effect"})
    assert (
        row(sweep, players=3, metric="turns", **{"lapses.forget": 0.5, "deal.starter": "effect"}).estimate
        == alone.hands.turns.mean()
    )


def test_sweeping_the_table_size_applies_the_two_player_table():
    sweep = simcards.sweep("go-fish", {"players": [2]}, hands=500).sweep
    assert row(sweep, metric="turns").estimate == simcards.simulate("go-fish", 2, 500).hands.turns.mean()


def test_sweeping_a_parameter_shows_its_wins():
    wins = simcards.sweep("go-fish", {"memory.asks": [0, 30]}, hands=4000).sweep.query("metric == 'win'")
    assert wins.high.iloc[0] < wins.low.iloc[1]


def test_ranges_of_values():
    assert read_values("1,3..5,0..0.3:0.1,[7,8],plain") == [1, 3, 4, 5, 0.0, 0.1, 0.2, 0.3, [7, 8], "plain"]


def test_a_tournament_ranks_and_names_the_unbeaten():
    result = simcards.tournament(["ulis", "standard"], strategies=["greedy", "counter", "random"], hands=8000)
    assert list(result.ratings.strategy[result.ratings.variant == "ulis"]) == ["counter", "random", "greedy"]
    assert result.ratings.estimate.mean() == pytest.approx(1500) and len(result.invasion) == 12
    assert result.standings["ulis"] == {"cycles": [], "unbeaten": ["counter"], "repel_all": ["counter"]}


@pytest.mark.parametrize(
    ("a", "b", "options", "verdict"),
    [
        ("counter", "random", {}, "better"),
        ("random", "counter", {"players": 2}, "worse"),
        ("greedy", "greedy", {}, "within"),
        ("weighted(points=0.1)", "counter", {"hands": 800}, "undecided"),
    ],
)
def test_duel_verdicts(a, b, options, verdict):
    result = simcards.duel("ulis", a, b, **options)
    assert result.verdict == verdict and 0 < result.hands_played <= options.get("hands", 30_000)


def test_matches_agree_with_a_plain_loop():
    lineup = lineup_of("ulis", "counter,random,greedy", 3)
    tally, rounds, wins = Matches(200, [MAX_ROUNDS]).play(lineup, range(20)), 0, np.zeros(3)
    for number in range(20):
        for first in range(3):
            order, scores = [(seat - first) % 3 for seat in range(3)], np.zeros(3)
            for played in range(MAX_ROUNDS):
                seated = lineup_of("ulis", [lineup.players[player].label for player in order], 3)
                hand = number * MAX_ROUNDS + played
                scores[order] += batch.play(seated, range(hand, hand + 1)).seats[3, 0]
                order, rounds = order[1:] + order[:1], rounds + 1
                if scores.max() >= 200:
                    break
            wins += (scores == scores.min()) / (scores == scores.min()).sum()
    assert tally.rounds.sum() == rounds and tally.wins[-1].sum(axis=0) == pytest.approx(wins)


def test_a_users_points_reach_a_match_and_nine_in_ten_holds():
    result = simcards.match("ulis", hands=100_000)
    dear = simcards.match("ulis", hands=100_000, rules={"cards.3.points": 300})
    assert row(dear.match, metric="rounds").high < row(result.match, metric="rounds").low
    needed = int(result.nine_in_ten.estimate[0])
    check = simcards.match("ulis", rounds=needed, hands=400_000, seed=1).match
    assert row(check, strategy="counter", metric="win").estimate == pytest.approx(0.9, abs=0.03)


def test_a_match_that_cannot_end_is_refused():
    Path("free.toml").write_text("deal.cards = 1")
    with pytest.raises(SimcardsError, match="do not reach 500 points"):
        simcards.match("free.toml", players=2)


CARELESS = """import simcards

@simcards.strategy(ranges={"save": (-3.0, 3.0, "save wild cards")})
def careless(view, card, save=-0.5):
    return view.random() - save * card.wild
"""


def test_tune_finds_that_wild_cards_are_worth_saving_and_its_file_plays(cli):
    Path("my.py").write_text(CARELESS)
    tuned = simcards.tune("standard", "my.py:careless", against="random", generations=6, hands=2000, out="t")
    gain = row(tuned.tuning, metric="gain")
    assert tuned.strategy.parameters["save"] > 0.5 and gain.finding
    start, best = (
        simcards.simulate("standard", hands=50_000, strategies=[f"my.py:careless(save={save})", *["random"] * 3])
        for save in (-0.5, 3)
    )
    assert gain.estimate == pytest.approx((best.hands.winner == 0).mean() - (start.hands.winner == 0).mean(), abs=0.015)
    assert "Tip: save wild cards" in tuned.findings[1]
    assert cli("duel", "t/tuned.toml", "random", "--variant", "standard", "--json").json["verdict"] == "better"
    Path("my.py").write_text(CARELESS.replace("view.random()", "0"))
    assert "has changed since it was tuned" in cli("run", "--variant", "ulis", "--strategy", "t/tuned.toml").err


def test_designs_meet_the_wishes_keep_what_is_protected_and_load():
    result = simcards.design(
        "standard", want="turns<=60", maximise="skill", changes=2, keep="cards.8", trials=40, hands=2000, out="d"
    )
    finalists, start = result.design.drop_duplicates("variant"), resolve("standard")
    assert len(finalists) == 5 and finalists.meets.iloc[0] and (finalists.changes.str.count(";") <= 1).all()
    for file in finalists.variant:
        rules = resolve(f"d/{file}")
        fixed = [key for key in {*start.values, *rules.values} if key.startswith(("cards.8.", "lapses", "play.max"))]
        assert [rules.values.get(key) for key in fixed] == [start.values.get(key) for key in fixed]
    turns = simcards.simulate("d/design-1.toml", hands=20_000, seed=9).hands.turns.mean()
    assert turns == pytest.approx(row(result.design, variant="design-1.toml", metric="turns").estimate, rel=0.03)


def test_design_says_when_nothing_meets_the_wishes_and_counts_an_edge_by_its_size():
    result = simcards.design("standard", want=["turns<=1", "first_seat_edge<=-0.001"], changes=1, trials=8, hands=400)
    assert not result.design.meets.any() and "None of the" in result.findings[0] and "nearest" in result.findings[0]


@pytest.mark.parametrize("variant", ["every-card+jump-in", "uno", "cheat", "authors", "go-fish", "old-maid"])
def test_a_stored_hand_replays_as_legal_moves_to_its_row(variant):
    run = simcards.simulate(variant, hands=30, seed=4, out="r")
    moves = simcards.replay("r", range(10, 20))
    assert list(moves.groupby("hand").turn.max()) == list(run.hands.turns[10:20])
    assert moves[moves.hand == 12].reset_index(drop=True).equals(simcards.replay(variant=variant, seed=4, hand=12))
    table = simcards.Table(variant, seed=4, rules={"lapses.forget": 0.05, "lapses.notice": 0.5})
    for move in simcards.replay("r", 0).move:
        table.move(move)
    assert table.result["place"] == list(run.seats.place[:4])


def test_a_replay_that_misses_the_stored_row_is_refused():
    simcards.simulate("ulis", hands=30, out="r")
    others = batch.play(lineup_of("ulis", seed=1), range(30))
    parts.write(Path("r"), parts.Layout.of(Manifest.read(Path("r"))), others)
    with pytest.raises(SimcardsError, match="does not replay to the row"):
        simcards.replay("r", 3)
