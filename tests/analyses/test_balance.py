"""`balance`, against plain runs in every seating."""

from itertools import permutations

import numpy as np
import pytest
from helpers import row

import simcards
from simcards.analyses.balance import seatings

FAMILY = {"parent": "expert", "teenager": "casual", "child": "beginner"}


def fresh_shares(cards):
    wins = []
    for order in permutations(FAMILY):
        strategies, deal = [FAMILY[name] for name in order], [cards[name] for name in order]
        seats = simcards.simulate("standard", 3, 8000, strategies, rules={"deal.cards": deal}, seed=77).seats
        wins.append(seats.groupby("strategy", observed=True).win.mean())
    return {name: np.mean([one[strategy] for one in wins]) for name, strategy in FAMILY.items()}


@pytest.mark.slow
def test_a_fresh_run_gives_the_shares_that_it_promised():
    table = simcards.balance("standard", FAMILY, hands=120_000).balance
    for case in ("even", "handicap"):
        rows = table[table.case == case].set_index("player")
        assert fresh_shares(rows.cards.to_dict()) == pytest.approx(rows.estimate.to_dict(), abs=0.012)
    even, handicap = (table[table.case == case] for case in ("even", "handicap"))
    assert list(even.cards) == [8, 8, 8] and (np.diff(even.estimate) < -0.04).all()
    assert (np.diff(handicap.cards) < 0).all() and np.ptp(handicap.estimate) < 0.04


def test_equal_players_get_no_handicap():
    result = simcards.balance("uno", {"a": "casual", "b": "casual"}, hands=2000)
    assert set(result.balance.cards) == {7} and "as usual" in result.findings[0]


@pytest.mark.parametrize("players", [2, 5, 6, 12])
def test_everyone_gets_each_seat_equally_often(players):
    assert np.ptp([np.bincount(seat) for seat in np.transpose(seatings(players, 0))]) == 0


def test_a_player_who_always_errs_plays_like_random():
    wins = simcards.duel("crazy-eights", "beginner(err=1)", "random", precision=0.005).duel
    assert row(wins, metric="lead").low < 0 < row(wins, metric="lead").high


@pytest.mark.parametrize(
    ("variant", "family", "options", "message"),
    [
        ("cheat", FAMILY, {}, "Pick a variant of Eights"),
        ("uno", {"me": "expert"}, {}, "two players or more"),
        ("uno", ["expert", "casual"], {}, "two players or more"),
        ("uno", FAMILY, {"players": 4}, "3 players are named"),
        ("uno", {"a": "expert", "b": "begginer"}, {}, "Did you mean 'beginner'"),
        ("uno+two-teams", FAMILY | {"aunt": "casual"}, {}, "Leave out the teams"),
        ("uno", FAMILY, {"rules": {"deal.cards": [5, 6, 7]}}, "even deal"),
    ],
)
def test_what_cannot_be_balanced_is_refused(variant, family, options, message):
    with pytest.raises(simcards.SimcardsError, match=message):
        simcards.balance(variant, family, **options)
