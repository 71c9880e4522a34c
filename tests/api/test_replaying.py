"""`simcards.replay`, against the stored rows."""

from pathlib import Path

import pytest
from helpers import lineup_of

import simcards
from simcards import SimcardsError
from simcards.sim.running import batch
from simcards.sim.storage import parts
from simcards.sim.storage.manifest import Manifest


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
    parts.write(Path("r"), parts.TableLayout.of(Manifest.read(Path("r"))), others)
    with pytest.raises(SimcardsError, match="does not replay to the row"):
        simcards.replay("r", 3)
