"""Sets of each width, compiled, against Python's own whole numbers."""

import random

import pytest

from simcards.sim.native import bits
from simcards.sim.native.jit import entry
from simcards.sim.native.sizes import SIZES, Growing, growing_row, resized
from simcards.sim.native.structs import I8, I64, Ints, Struct, row, struct
from simcards.sim.native.wide import WIDE, WIDEST
from simcards.sim.native.words_of_sets import WORD_BITS, fill_at, word_of


@struct
class Sums(Struct):
    one: int = WIDE
    other: int = WIDE
    widest: int = WIDEST
    sets: Ints = row(WIDE, 8)
    numbers: Ints = row(I64, 8)
    by_member: Ints = growing_row(I8, Growing())


def work_out(sums, member):
    one, other = sums.one, sums.other
    sums.sets[0] = one & ~other | 5
    sums.sets[1] = bits.including(one, member) ^ bits.excluding(other, member)
    sums.sets[2] = bits.without_lowest(one)
    sums.sets[3] = bits.all_below(one, member)
    sums.sets[4] = bits.flipped_if(member % 2 == 0, one, member)
    sums.sets[5] = bits.either(member % 3, one, ~other) & -8
    sums.widest = ~one
    sums.sets[6] = bits.as_wide_as(one, sums.widest & other)
    sums.numbers[0] = bits.size_of(one)
    sums.numbers[1] = bits.lowest(one)
    sums.numbers[2] = bits.highest(one)
    sums.numbers[3] = bits.nth(one, member % bits.size_of(one))
    sums.numbers[4] = bits.has(one, member) + 2 * bits.several(one) + 4 * (one == other) + 8 * (not one & other)
    for found in bits.each(one):
        sums.numbers[5] = (3 * sums.numbers[5] + found) % 1009
    sums.numbers[6] = bits.size_of(word_of(one, member // WORD_BITS)) + 100 * (one != other)
    fill_at(sums.by_member, one, 7)
    fill_at(sums.by_member, other, member % 100 - 50)


compiled = entry(work_out)


@pytest.mark.parametrize("size", SIZES)
def test_sets_do_compiled_what_whole_numbers_do(size):
    chance = random.Random(size)

    def any_set():
        return sum(1 << member for member in chance.sample(range(size - 1), chance.choice([1, 2, 9, size // 2])))

    for _ in range(300):
        plain, member = resized(Sums, size)(), chance.randrange(size - 1)
        plain.one = any_set()
        plain.other = chance.choice([plain.one, any_set(), any_set()])
        twin = plain.copy()
        work_out(plain, member)
        compiled(twin, member)
        assert bytes(twin) == bytes(plain)
