"""Which cards a player was dealt in a game with `Zones`, whose deal may move cards in any way."""

from typing import Any

import numpy as np

from simcards.sim.engine.capabilities import Zones
from simcards.sim.engine.events import Kind
from simcards.sim.engine.state import NOBODY
from simcards.sim.running.event_batches import CARD, FIRST, INDEX, KIND, SECOND, STEP, TURN, EventBatch

_MOVES = (Kind.DEAL, Kind.MOVE, Kind.PLAY, Kind.PICK_UP, Kind.PASS_CARD)
_SOURCE, _TARGET = FIRST, SECOND


def _moves_by_chance(logged: EventBatch, is_seen: Any) -> Any:
    """Those of the deal that nobody chose: all before the first choice, and later ones from where nobody sees."""
    in_setup = logged.entries[:, logged.entries[TURN] == 0]
    choices = in_setup[:, in_setup[KIND] == Kind.CHOOSE]
    first_choice = np.full(len(logged.rows.numbers), np.iinfo(np.int32).max)
    np.minimum.at(first_choice, choices[INDEX], choices[STEP])
    moves = in_setup[:, np.isin(in_setup[KIND], _MOVES, kind="table")]
    return moves[:, (moves[STEP] < first_choice[moves[INDEX]]) | ~is_seen[moves[_SOURCE]]]


def dealt_cards(logged: EventBatch, zones: Zones, sort_of: Any, shape: tuple[int, int, int]) -> Any:
    """By hand, seat and sort: those that the deal leaves in his zones.

    A player may own cards that he never draws. So it counts his zones that somebody sees; if those got no card, his
    hand; and only then all of them.
    """
    owner, is_seen, is_a_hand = np.array(zones.owner), np.array(zones.is_seen), np.array(zones.is_a_hand)
    moves = _moves_by_chance(logged, is_seen)

    def count(end: int, counted: Any) -> Any:
        there = moves[:, counted[moves[end]]]
        cells = np.ravel_multi_index((there[INDEX], owner[there[end]], sort_of[there[CARD]]), shape)
        return np.bincount(cells, minlength=np.prod(shape)).reshape(shape)

    dealt, is_owned = np.zeros(shape, np.int64), owner != NOBODY
    for counted in (is_owned & is_seen, is_owned & is_a_hand, is_owned):
        has_none = ~dealt.any(axis=2)
        if has_none.any():
            dealt[has_none] = (count(_TARGET, counted) - count(_SOURCE, counted))[has_none]
    return dealt
