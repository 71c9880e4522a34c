"""Random typed programs give what CPython gives. Run as a script, it takes the first seed and the end of the seeds."""

import gc
import random
import sys

import pytest
from compiling import FAILS, compiled, in_python, load
from helpers import one_in
from random_programs import program

from simcards.sim.compiler.obstacles import REKEYED

SHORT, LONG = 14, 50  # lines
CALLS = 8
IN_ONE_TEST = 25


def difference_in(seed, most_lines, is_optimised):
    text = program(seed, most_lines)
    main = load(text)["main"]
    run, chance = compiled(main, is_optimised), random.Random(seed)
    for _ in range(CALLS):
        arguments = chance.randint(-9, 20), chance.randint(-9, 20)
        ours, pythons = run(*arguments), in_python(main, *arguments)
        may_stop = isinstance(ours, str) and (pythons == FAILS or REKEYED in ours)
        if ours != pythons and not may_stop:
            return f"seed {seed}: main{arguments} gives {ours}, and {pythons} in Python\n{text}"
    return None


@pytest.mark.parametrize("first", one_in(3, range(0, 300, IN_ONE_TEST)))
def test_short_programs(first):
    for seed in range(first, first + IN_ONE_TEST):
        assert not difference_in(seed, SHORT, is_optimised=False)


@pytest.mark.parametrize("seed", one_in(3, range(12)))
def test_long_programs_through_the_optimiser(seed):
    assert not difference_in(seed, LONG, is_optimised=True)


if __name__ == "__main__":
    gc.freeze()  # or the collector takes a quarter of the time
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        lines = SHORT if seed % 200 else LONG
        try:
            if difference := difference_in(seed, lines, is_optimised=lines == LONG):
                print(difference, flush=True)
        except Exception as error:
            print(f"seed {seed}: {error!r}", flush=True)
