"""`tournament`, where the order is known."""

import pytest

import simcards


def test_a_tournament_ranks_and_names_the_unbeaten():
    result = simcards.tournament(["ulis", "standard"], strategies=["greedy", "counter", "random"], hands=8000)
    assert list(result.ratings.strategy[result.ratings.variant == "ulis"]) == ["counter", "random", "greedy"]
    assert result.ratings.estimate.mean() == pytest.approx(1500) and len(result.invasion) == 12
    assert result.standings["ulis"] == {"cycles": [], "unbeaten": ["counter"], "repel_all": ["counter"]}
