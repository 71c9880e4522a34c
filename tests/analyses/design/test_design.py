"""`design`: its wishes, and the files that it writes."""

import pytest
from helpers import row

import simcards
from simcards.sim.rulefiles.layers import resolve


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
