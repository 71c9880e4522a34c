"""The variants that `compare` sets beside one."""

from helpers import SIX_VERSIONS

import simcards


def test_compare_sets_a_variant_beside_the_six_and_marks_grown_decks():
    variants = simcards.compare("ulis", hands=400, rules={"cards.A.draw": 4}).variants.drop_duplicates("variant")
    assert list(variants.variant) == ["ulis (changed)", *SIX_VERSIONS]
    assert list(variants.variant[variants.deck_grew]) == ["thirty-two"]
    assert list(simcards.compare(["uno", "pesten"], hands=400).variants.variant.unique()) == ["uno", "pesten"]
