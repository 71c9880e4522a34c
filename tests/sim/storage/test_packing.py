import numpy as np
import pytest

from simcards.sim.running.batch import Rows
from simcards.sim.storage.packing import Packed


@pytest.mark.parametrize(
    ("value", "size"),
    [(127, 1), (-128, 1), (128, 2), (-129, 2), (32_767, 2), (-32_768, 2), (32_768, 4), (-32_769, 4), (2**31 - 1, 4)],
)
def test_a_column_takes_the_smallest_type_and_loses_nothing(value, size):
    rows = Rows(np.arange(10**12, 10**12 + 3), np.zeros((2, 3), np.int32), np.ones((2, 3, 4), np.int32))
    rows.hands[1, 2] = rows.seats[0, 1, 3] = value
    packed = Packed.of(rows)
    assert [column.itemsize for column in packed.hands + packed.seats] == [1, size, size, 1]
    again = packed.rows()
    for name in ("numbers", "hands", "seats"):
        np.testing.assert_array_equal(getattr(again, name), getattr(rows, name), strict=True)
