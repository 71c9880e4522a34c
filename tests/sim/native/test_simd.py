"""Each operation on whole rows, compiled, against its own body in Python."""

import numpy as np
import pytest

from simcards.sim.native.jit import entry
from simcards.sim.native.lanes import F32
from simcards.sim.native.simd import add_by_rank, copy_as_floats, limit_by_rank
from simcards.sim.native.structs import I8, I16, Ints, Struct, row, struct


@struct
class Counts(Struct):
    added_to: Ints = row(I8, 16)
    limited: Ints = row(I8, 16)
    by_rank: Ints = row(I8, 16)
    by_face: Ints = row(I8, 64)
    held: Ints = row(I16, 64)
    signed: Ints = row(I16, 64)
    floats: Ints = row(F32, 64)


def operate(counts, copies):
    add_by_rank(counts.added_to, counts.by_rank, counts.by_face, copies)
    limit_by_rank(counts.limited, counts.held, copies)
    copy_as_floats(counts.floats, counts.signed)


compiled = entry(operate)


@pytest.mark.parametrize("copies", [4, 12, 120])
def test_the_vectors_do_what_the_loops_do(copies):
    chance, counts = np.random.default_rng(copies), Counts()
    for by_rank in (counts.added_to, counts.limited, counts.by_rank):
        by_rank[:] = chance.integers(0, copies // 2 + 1, 16).tolist()
    for by_face in (counts.by_face, counts.held):
        by_face[:] = chance.integers(0, copies // 4 + 1, 64).tolist()
    counts.signed[:] = chance.integers(-(2**15), 2**15, 64).tolist()
    twin = counts.copy()
    compiled(counts, copies)
    operate(twin, copies)
    assert bytes(counts) == bytes(twin)
