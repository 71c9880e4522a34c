"""The variants that `compare` sets beside one."""

import pytest
from helpers import SIX_VERSIONS

import simcards
from simcards.commands.registry import COMMANDS
from simcards.commands.specs import CompareSpec


def test_compare_sets_a_variant_beside_the_six_and_marks_grown_decks():
    variants = simcards.compare("ulis", hands=400, rules={"cards.A.draw": 4}).variants.drop_duplicates("variant")
    assert list(variants.variant) == ["ulis (changed)", *SIX_VERSIONS]
    assert list(variants.variant[variants.deck_grew]) == ["thirty-two"]
    assert list(simcards.compare(["uno", "pesten"], hands=400).variants.variant.unique()) == ["uno", "pesten"]


def hands_of_side_experiments(variant, **options):
    """Of the versions, and of the contest that tells the first one's skill."""
    question = COMMANDS["compare"].check(CompareSpec(variant, **options)).question
    planned = question.experiments()[0]
    table, *contest = next(iter(planned.experiment.plan(planned.hands).values())).trials
    return table.hands, sum(trial.hands for trial in contest)


def test_side_experiments_get_what_they_must_show_and_more_if_more_is_given():
    table, contest = hands_of_side_experiments("ulis")
    assert 1.96 * (0.5 / table) ** 0.5 == pytest.approx(0.0033, rel=0.001) and 140_000 < contest < table
    assert hands_of_side_experiments("ulis", hands="4M") == pytest.approx((4 * table, 4 * contest), abs=10)
    assert hands_of_side_experiments("ulis", hands=4000) == (1000, 1000)
    assert hands_of_side_experiments(["ulis", "uno"]) == (250_000, 250_000)
