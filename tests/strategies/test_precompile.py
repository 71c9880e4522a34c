"""The second process that helps with a game's first run."""

import pytest
from helpers import in_new_process

import simcards

FIRST_RUNS = """
import gc, simcards
from simcards.sim.games.registry import game_named
from simcards.strategies import precompile
start, helpers = precompile._start, []
precompile._start = lambda *given: helpers.append(start(*given)) or (helpers[-1].wait(), helpers[-1])[1]
turns = [simcards.simulate("go-fish", hands=50, strategies="biggest", workers=2).hands.turns.sum() for _ in range(2)]
compiled = precompile.built_in_player(game_named("go-fish"), "biggest").built._by_kind.popitem()[1].owner
print(len(helpers), helpers[0].returncode, sum(compiled.stats.cache_hits.values()), gc.isenabled(), turns[0])
"""


@pytest.mark.slow
def test_with_an_empty_cache_a_second_process_compiles_the_strategies(tmp_path):
    turns = simcards.simulate("go-fish", hands=50, strategies="biggest").hands.turns.sum()
    assert in_new_process(FIRST_RUNS, SIMCARDS_CACHE_DIR=str(tmp_path)) == f"1 0 1 True {turns}"
