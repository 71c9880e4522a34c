"""Dealing unseen cards into places that only some of them fit."""

import pytest

from simcards.sim.engine.hidden_deals import HiddenDeal, WideHiddenDeal, add_place, fill_places
from simcards.sim.native.streams import Stream


@pytest.mark.parametrize("kind", [HiddenDeal, WideHiddenDeal])
def test_a_deal_fits_where_chance_alone_would_not_find_the_way(kind, monkeypatch):
    """The last place fits only cards that the first ones want, so a whole chain of them must move up."""
    monkeypatch.setattr("simcards.sim.engine.hidden_deals._TRIES_A_PLACE", 1)
    faces = range(4, 24)
    for seed in range(10):
        deal = kind()
        for face in faces:
            deal.unseen[face] = 1
            add_place(deal, 0, 0b11 << (face if face + 1 in faces else faces[0]))
        fill_places(deal, Stream(seed))
        assert sorted(deal.face[: deal.places]) == list(faces)
        assert all(deal.fits[place] >> deal.face[place] & 1 for place in range(deal.places))
