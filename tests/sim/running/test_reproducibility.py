import os

import pandas as pd
import pytest
from helpers import ONE_OF_EACH_GAME, ROOT, in_new_process, lineup_of
from signatures import signature

import simcards
from simcards.sim.native.cache import cache_folder
from simcards.sim.running.runner import Runner
from simcards.sim.running.totals import play_totals


@pytest.mark.parametrize("variant", ONE_OF_EACH_GAME)
def test_rows_depend_on_neither_workers_nor_the_number_of_hands(variant):
    reference = lineup_of(variant).game.reference or "random"
    long, other, short = (
        simcards.simulate(variant, 4, hands, [reference, "random"] * 2, seed=5, workers=workers)
        for hands, workers in ((30_001, 1), (30_001, 3), (777, 2))
    )
    pd.testing.assert_frame_equal(long.hands, other.hands)
    pd.testing.assert_frame_equal(long.seats, other.seats)
    pd.testing.assert_frame_equal(long.seats.head(4 * 777), short.seats)
    assert not simcards.simulate(variant, 4, 777, [reference, "random"] * 2, seed=6).seats.equals(short.seats)


def test_totals_are_right_when_workers_come_and_go():
    requests = [(lineup_of("old-maid", seed=seed), range(150_000)) for seed in range(4)]
    with Runner(2) as runner:
        for (lineup, numbers), totals in zip(requests, runner.totals(requests), strict=True):
            runner.workers.count = 1 if runner.workers.count > 2 else 9
            assert (totals.hands == play_totals(lineup, numbers).hands).all()


def test_other_strategies_and_rules_get_the_same_deals():
    first, second = (
        simcards.simulate("ulis", hands=500),
        simcards.simulate("ulis+stacking", hands=500, strategies="counter"),
    )
    assert first.seats.dealt_points.equals(second.seats.dealt_points) and not first.hands.equals(second.hands)


@pytest.mark.slow
def test_a_processor_without_bit_instructions_gives_the_same_rows():
    code = "from signatures import signature; print(signature('ulis', 'counter'))"
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    assert in_new_process(code, ROOT / "tests", **generic) == signature("ulis", "counter")


@pytest.mark.slow
def test_a_second_process_compiles_nothing_and_other_games_stay_unloaded():
    simcards.simulate("cheat", hands=10, strategies="bluffer")
    code = """
import sys, simcards
from numba.core import event
with event.install_recorder("numba:compile") as compiled:
    simcards.simulate("cheat", 5, 10, "bluffer(lie=0.77)", {"claim.ranks": "up"})
print(len(compiled.buffer), "simcards.sim.games.eights.machine" in sys.modules)
"""
    assert in_new_process(code) == "0 False" and os.listdir(cache_folder())


def test_help_loads_no_heavy_library():
    code = """
import sys
from simcards.cli import run_command_line
run_command_line(["--help"])
print(sorted({"numba", "numpy", "pandas", "matplotlib"} & sys.modules.keys()))
"""
    assert in_new_process(code).endswith("[]")
