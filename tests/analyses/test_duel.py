"""The verdicts of `duel`."""

import pytest

import simcards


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
    enough = 30_000 if verdict == "within" else 120_000  # to know a lead to 1 in 100
    assert result.verdict == verdict and 0 < result.hands_played <= options.get("hands", enough)
