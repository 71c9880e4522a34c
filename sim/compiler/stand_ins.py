"""Which function of the library is compiled in place of which of Python's."""

import collections
import functools
import itertools
import math
import operator
from typing import Any

from simcards.sim.compiler.library import (
    arithmetic,
    deques,
    dicts,
    folds,
    hand_views,
    iterators,
    ranges,
    sequences,
    sets,
)
from simcards.sim.compiler.stages import STAND_INS
from simcards.sim.native import bits, struct_views

_OF_ONE_REAL = "sqrt exp expm1 log2 log10 log1p fabs sin cos tan asin acos atan sinh cosh tanh erf erfc"
_TABLE: dict[Any, Any] = {
    list: sequences.new_list,
    tuple: sequences.new_tuple,
    dict: dicts.new_dict,
    (dict, "fromkeys"): dicts.from_keys,
    set: sets.new_set,
    frozenset: sets.new_frozen_set,
    range: ranges.new_range,
    collections.Counter: dicts.new_counter,
    collections.defaultdict: dicts.new_default_dict,
    collections.deque: deques.new_deque,
    sum: folds.total,
    any: folds.is_any,
    all: folds.are_all,
    max: folds.largest,
    min: folds.smallest,
    sorted: folds.in_order,
    next: folds.next_of,
    functools.reduce: folds.reduced,
    reversed: iterators.backwards,
    enumerate: iterators.numbered,
    zip: iterators.zipped,
    map: iterators.mapped,
    filter: iterators.filtered,
    itertools.chain: iterators.chained,
    (itertools.chain, "from_iterable"): iterators.flattened,
    itertools.pairwise: iterators.pairwise,
    itertools.accumulate: iterators.accumulate,
    itertools.takewhile: iterators.takewhile,
    itertools.islice: iterators.islice,
    itertools.groupby: iterators.groupby,
    operator.itemgetter: iterators.item_getter,
    operator.attrgetter: iterators.attribute_getter,
    itertools.count: iterators.count,
    itertools.combinations: iterators.combinations,
    itertools.combinations_with_replacement: iterators.combinations_with_replacement,
    itertools.permutations: iterators.permutations,
    itertools.product: iterators.product,
    divmod: arithmetic.quotient_and_remainder,
    pow: arithmetic.power_of,
    round: arithmetic.rounded,
    math.log: arithmetic.log,
    math.isfinite: arithmetic.is_finite,
    math.isinf: arithmetic.is_infinite,
    math.isnan: arithmetic.is_nan,
    math.isclose: arithmetic.is_close,
    math.gcd: arithmetic.gcd,
    math.lcm: arithmetic.lcm,
    math.comb: arithmetic.comb,
    math.perm: arithmetic.perm,
    math.factorial: arithmetic.factorial,
    math.isqrt: arithmetic.isqrt,
    math.prod: arithmetic.prod,
    **{getattr(math, name): arithmetic.to_whole(name) for name in ("floor", "ceil", "trunc")},
    **{getattr(math, name): arithmetic.of_one_real(name) for name in _OF_ONE_REAL.split()},
    **{getattr(math, name): arithmetic.of_two_reals(name) for name in ("pow", "atan2", "fmod", "copysign")},
    bits.each: hand_views.each_member,
    struct_views.each_as: hand_views.Windows,
}
for _key, _stand_in in _TABLE.items():
    STAND_INS[(id(_key[0]), _key[1]) if isinstance(_key, tuple) else id(_key)] = _stand_in
