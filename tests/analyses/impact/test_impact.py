"""`impact`, where the answer is known."""

import pytest
from helpers import row

import simcards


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
    name = "a draw card may be answered with its like, and the penalties add up"
    stacking = row(result.impact, rule=name, metric="turns")
    assert row(result.interactions, metric="turns").estimate == pytest.approx(stacking.estimate) and stacking.finding


@pytest.mark.slow
def test_other_games_measure_each_key_against_its_other_values():
    impact = simcards.impact("cheat", methods="remove", hands=400).impact
    assert impact.rule[impact["keys"] == 'claim.ranks="near"'].nunique() == 3 and "lead_changes" in set(impact.metric)
    assert "skill" not in set(simcards.compare("old-maid", hands=400).variants.metric)
