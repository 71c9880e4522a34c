"""Compiled code means what CPython means, or says why it cannot be compiled."""

import textwrap

import pytest
from compiling import FAILS, compiled, in_python, load, unit_of

TOP = """
import collections, dataclasses, enum, functools, itertools, math, operator, typing
from collections import Counter, defaultdict
from itertools import combinations, product
import numba
import numpy as np

class Suit(enum.IntEnum):
    CLUBS = 1
    HEARTS = 5

class Phase(enum.Enum):
    BID = "bid"
    PLAY = "play"

class Meld(typing.NamedTuple):
    size: int
    kind: str = "run"

    def worth(self):
        return self.size * len(self.kind)

@dataclasses.dataclass(frozen=True, order=True)
class Play:
    size: int
    ranks: tuple = ()

@dataclasses.dataclass
class Pile:
    cards: list = dataclasses.field(default_factory=list)
    wagers: int = 0

    def __post_init__(self):
        self.first = len(self.cards)

    @property
    def worth(self):
        return sum(self.cards) * (1 + self.wagers)

class Node:
    label = "leaf"

    def __init__(self, below=None):
        super().__init__()
        self.below = below
        if below:
            self.label = "fork"

    def __len__(self):
        return 1 + (len(self.below) if self.below is not None else 0)

PASS = Play(0)

class Config:
    bonus = 3

    def doubled(self, number):
        return 2 * number + self.bonus

LONG = [number * number % 97 for number in range(5000)]
BY_PAIR = {(row, column): row * column for row in range(40) for column in range(40)}
GRID = np.arange(12).reshape(3, 4)
SMALL = np.array([100, 27, -3], dtype=np.int8)
WEIGHTS = np.array([0.1, 0.7, 2.5], dtype=np.float32)
RANKS = "23456789TJQKA"
WORDS = ("QS", "10H", "", "low clubs")
SCORERS = {"twice": lambda number: 2 * number, "less": lambda number: number - 1}
CONFIG = Config()

def extend(items, item):
    items += [item]

def number_of(value):
    '''It tells apart all that a case gives.'''
    if value is None or isinstance(value, bool):
        return 1 if value is None else 2 + value
    if isinstance(value, (int, np.integer)):
        return 5 + 7 * int(value % 100_003)
    if isinstance(value, (float, np.floating)):
        return 6 + 7 * (int(float(value) * 2**30) % 100_003)
    if isinstance(value, str):
        return sum((place + 1) * ord(letter) for place, letter in enumerate(value))
    found = 11 if isinstance(value, list) else 13
    for item in value:
        found = (found * 31 + number_of(item)) % 1_000_003
    return found

@numba.njit
def fast_sum(array, scale):
    return (array * scale).sum()

@functools.cache
def runs(count):
    return [[start, start + 1] for start in range(count)]

@functools.cache
def triangle(number):
    return number * (number + 1) // 2
"""
# Each sets `x` from `a` and `b`.
SAME = [
    "xs = [5, 6, 7]; xs[0] = xs[1] = a; x = xs",
    "xs = [5, 7]; xs.append(a == 0); x = xs, sum(xs)",
    "log = []; xs = [0, 0, 0]; xs[log.append(1) or a % 3] += 1; xs.pop(log.append(2) or b % 3); x = xs, log",
    "log = []; x = any([log.append(s) or s > a for s in range(4)]), len([log.append(s) for s in range(3)]), log",
    "xs = [1]; extend(xs, a); ys = xs; ys += [b]; x = xs",
    "xs = [1, 2]\nfor v in xs:\n    if v < a: xs += [v + 3]\nx = xs",
    "p, q = [1], [2]; mine = p if a else q; p[0] = 7; x = mine",
    "xs = [1, 2, 3, 4]\nfor i, v in enumerate(xs):\n    if i < 3: xs[i + 1] += v * a\nx = xs",
    "x = {a: 1, b: 2}[a]",
    "log = []; x = sorted([3, a, b], key=lambda v: log.append(v) or -len(log)), log",
    "x = CONFIG.bonus + Config.bonus + CONFIG.doubled(a)",
    "i, xs = 0, [0, 0]; i, xs[i] = 1, 5; x = xs",
    "x = sorted([a, b]) == (a, b), [a, b] < [b, a, 1], (a, (b, 'x')) >= (a, (a, 'y')), min((a, b), (b, a))",
    "w = ('3', '10', 'Q')[a % 3]; x = w < '4', w + w, max(w, 'A'), w == 0, w.isdigit() and int(w)",
    "x = int(10 * 2 ** -a), 10 ** 20 % 97, round(-7 / 20, 1), round(a / 8, 2), round(a * 25, -2), round(a / 2)",
    "x = ~(a > b), -(a > b), (a > 0) + (b > 0), (a > 0) & (b > 0), a or None, a and 2.5",
    "x = math.sqrt(a - 1)",
    "x = a // b, a % b, a / b, divmod(a + 0.5, b), a << b % 5, a >> 70",
    "x = math.comb(a + 9, 3), math.gcd(a, b), math.factorial(a % 6), math.floor(a / 3), math.isqrt(a * a + 1)",
    "p, q = [], []; p.append(a); x = p, q",
    "xs = [a, b, 3]; xs[0], xs[2] = xs[2], xs[0]; first, *rest = xs; x = rest, first, xs[::-2]",
    "suit = None if a else 'hearts'; x = suit is None, suit or 'none', suit == 'hearts'",
    "x = (y := a + 1) * y, [z for v in range(4) if (z := v * b) > 1]",
    "match (a % 3, [b, 1]):\n    case (0, [0, _]): x = 'zero'\n    case (1 | 2 as n, [m, *rest]) if m > n: x = rest\n"
    "    case _: x = None",
    "g = (v * v for v in range(a)); x = next(g, -1), next(g, None), list(g), list(g)",
    "x = list(map(abs, [a, b])), list(filter(None, [a, 0, b])), list(zip([a, b], 'xy', strict=True))",
    "x = list(zip([a], range(b), strict=True))",
    "x = list(enumerate(WORDS, start=a)), list(zip(*[[a, 1], [b, 2], [3, 4]]))",
    "w = WORDS[a % 4]; x = w.startswith(('Q', '1')), w[:-1], w.split(), w[b:], w.upper(), f'{w}!', 'S' in w",
    "x = WORDS[a % 4][b]",
    "x = list({v % 3: v for v in range(a)}.items()), Counter(v % 3 for v in range(a)).most_common()",
    "d = defaultdict(list)\nfor v in range(a): d[v % 3].append(v)\nx = sorted(d.items())",
    "d = {v: 0 for v in range(3)}\nfor v in d: d[v + a] = 1\nx = len(d)",
    "x = list(combinations(range(a % 5), 2)), list(itertools.permutations('abc', b % 4))",
    "x = list(product([a, b], 'xy')), list(product((0, 1), repeat=a % 3)), list(itertools.pairwise(range(a)))",
    "grid = [[0] * 2] * 2; other = [[0] * 2 for _ in range(2)]; grid[0][a % 2] = other[0][0] = b; x = grid, other",
    "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\nx = fib(a)",
    "best = []\ndef search(path, left):\n    nonlocal best\n    if len(path) > len(best): best = path\n"
    "    for v in range(1, left + 1): search(path + [v], left - 2 * v)\nsearch([], a); x = best",
    "def walk(path): return path if len(path) >= a else walk(path + (len(path),))\nx = walk(())",
    "s = Suit(5) if a else Suit.CLUBS; x = s + 1, s.name, s is Suit.HEARTS, list(Suit), {Suit.CLUBS: 4}.get(s), s == 5",
    "x = Suit(a)",
    "p = Phase.BID if a else Phase('play'); x = p.value, p == Phase.BID, p == 0, len(Phase), Phase['BID'] is p",
    "m = Meld(a) if b else Meld(2, kind='set'); x = m.size, m.worth(), m > (1, 'a'), m[1]",
    "x = LONG[a * 200], BY_PAIR.get((a, b + 30)), RANKS[a % 13], RANKS.index('TJ'[b % 2])",
    "x = GRID[a % 3, b] + 1, GRID[1][2] / 4, [v for v in GRID[0]], len(GRID), WEIGHTS[a % 3] * 3",
    "x = int((GRID[0, 1] > a) + (GRID[0, 2] > a)), int(SMALL[1] + a), bool(WEIGHTS[0] == 0.1)",
    "x = np.sqrt(abs(a)), np.maximum(a, b), np.exp(0 * a), fast_sum(GRID, a), triangle(b), runs(a)",
    "x = SCORERS['twice' if a else 'less'](b)",
    "print(f'{a} and {b:>3}', *range(a)); text = ''\nfor w in WORDS: text += w + str(a)\nprint(text); x = a",
    "if a: y = 1\nx = y",
    "x = [None, 1][a % 2] + 1",
    "import math as m\nfrom itertools import chain\nx = m.ceil(a / 2), list(chain([a], (b, 'x')))",
    "s = {a, b, 1}; t = s; t |= {7}; x = sorted(s - {1}), s <= {1, 7, a, b}, frozenset(s) in {frozenset({1, 7})}",
    "x = a in (1, 2), a not in [b, 3], a in {0, 5}, a in range(0, 9, 3), (a, b) in BY_PAIR, 1 < a <= b",
    "x = sorted((v * 7919 % 101 // 9, v) for v in range(a * 9))[::5], sorted(range(40), key=lambda v: v % 3)",
    "x = [(k, list(g)) for k, g in itertools.groupby([a, a, b, 1, 1])]",
    "x = [k for k, _ in itertools.groupby(range(a), bool)]",
    "g = iter(range(9)); x = list(itertools.islice(g, abs(a))), list(itertools.islice(g, 1, None, 2)), next(g, 0)",
    "x = max([(a, b), (b, a)], key=operator.itemgetter(1)), a.bit_count(), b.bit_length(), (a / 2).is_integer()",
    "def sums(left, goal):\n    if goal == 0: yield ()\n    for i, v in enumerate(left):\n        if v <= goal:\n"
    "            for rest in sums(left[i + 1:], goal - v): yield (v, *rest)\nx = list(sums([1, 2, 3, 4, 5], a))",
    "path, log = [], []\ndef grow(n):\n    log.append(n); yield path\n    for v in range(n):\n"
    "        path.append(v); yield from grow(v); path.pop()\ng = grow(a % 5)\n"
    "x = next(g)[:], [list(p) for p in itertools.islice(g, b + 1)], next(g, None), log",
    "q = collections.deque(range(a)); q.rotate(b); q.appendleft(9); q.append(q.popleft()); x = list(q), q[0], 2 in q",
    "q = collections.deque([1, 2])\nfor v in q:\n    if a: q.rotate()\nx = 0",
    "c = Counter('aab'); c['a'] -= a; x = list((+c).items()), list(-c), c < Counter('aabb'), (c | Counter('c')) == c",
    "ps = [Play(a), Play(b, ranks=(1, 2)), PASS]; x = max(ps).size, ps[0] == PASS, ps[0] is PASS, len(set(ps))",
    "d = defaultdict(Pile); d[a].cards.append(3); d[b].wagers += 1; x = [(p.worth, p.first) for p in d.values()]",
    "p = Play(1)\nif a: p.size = 2\nx = Pile([a]) == Pile([b]), Pile() != Pile()",
    "n = Node()\nfor _ in range(a): n = Node(n)\nx = len(n), n.label, n is n, n == Node(), n.below is None",
    "xs = [1, 2]; g = (v + a for v in xs); xs.append(4); a = 10; xs = [9]; x = list(g)",
    "def counter(n):\n    def step():\n        nonlocal n; n += 1; return n\n    return step\n"
    "p, q = counter(a), counter(b); x = p(), p(), q()",
    "g = iter(range(5)); x = list(zip(g, g)), a in g, list(g)",
    "x = list({1: 'a', True: 'b', 1.0: 'c', a: 'd'}.items()), max([1, 1.0, True]), sum([[1], [a]], [])",
    "x = sorted(['b', 'A', '10', '9'], key=str.lower), sorted('hello'), list(map(len, WORDS)), WORDS[a % 4] * 2",
    "xs = [1]\ndef f(): xs[0] = 10; return a\nxs[0] += f(); xs += xs; xs[1:1] = xs; del xs[::3]; x = xs",
    "def flat(v): return [w for u in v for w in flat(u)] if isinstance(v, list) else [v]\nx = flat([1, [a, [b, []]]])",
    "key = (lambda v: v * a) if b else abs; x = max([-2, 1], key=key)",
    "x = [v for v in ((a, 1) if b else [a] if a else range(3))], list(enumerate((a, 1) if b else [a]))",
]
ARGUMENTS = [(0, 0), (1, 1), (2, -1), (5, 3), (-3, 2), (7, 0), (1, 7), (11, 1)]


def main_of(body):
    indented = textwrap.indent(body, "    ")
    return load(f"{TOP}\ndef main(a, b):\n{indented}\n    return number_of(x)\n")["main"]


@pytest.mark.parametrize("body", SAME, ids=[body[:40] for body in SAME])
def test_it_means_what_python_means(body):
    main = main_of(body)
    expected = [in_python(main, *pair) for pair in ARGUMENTS]
    run = compiled(main, is_optimised="np." in body)
    assert [run(*pair) for pair in ARGUMENTS] == expected and set(expected) != {FAILS}


LIMITS = {
    "x = 10 ** (a + 19) % 97": "overflows",
    "x = (1 << 62) * (a + 1)": "overflows",
    "x = sum([1 << 62] * (a + 1))": "overflows",
    "x = int(1e19 * a)": "overflows",
    "x = SMALL[0] + SMALL[a - 1]": "overflows",
    "x = (2 ** 53 + a) == 2.0 ** 53": "above 2 ** 53",
    "x = (-a) ** 0.5 == 1": "no real number",
    "x = {1: 2}; [x.update({k + a: x.pop(k)}) for k in x]": "keys of a dict are changed",
    "n = math.inf * a - math.inf; x = n in [n]": "no real number",
    "x = runs(a); x[0].append(1)": "cached result",
    "extend(LONG, a); x = 0": "outlives the hand",
    "def down(n): return n and down(n - 1)\nx = down(600 * a)": "calls itself over 500 deep",
    "x = len([0] * 10 ** (a + 9))": "over 1 GB",
}


@pytest.mark.parametrize(("body", "reason"), LIMITS.items(), ids=LIMITS)
def test_a_limit_is_an_error_with_its_line(body, reason):
    main = main_of(body)
    line = TOP.splitlines().index("    items += [item]") + 1 if "extend" in body else main.__code__.co_firstlineno + 1
    told = compiled(main)(1, 0)
    assert f", line {line}: " in told and reason in told


OBSTACLES = """
try:  # `try`
    x = int(str(a))  # made from numbers
except ValueError:
    x = 0
queue = collections.OrderedDict()  # OrderedDict
for item in queue:
    x += len(item) + GRID.sum()  # sum
kept = [(v for v in range(a))]  # kept in a list
if a:
    x = nowhere  # not defined
x = a is b  # Write ==
"""


def test_all_obstacles_are_told_at_once_each_with_its_line_and_its_mend():
    main = main_of(OBSTACLES)
    lines = enumerate(OBSTACLES.splitlines(), main.__code__.co_firstlineno + 1)
    expected = {number: line.partition("# ")[2] for number, line in lines if "#" in line}
    found = {obstacle.line.number: obstacle.text for obstacle in unit_of(main).obstacles}
    assert found.keys() == expected.keys()
    assert all(expected[line] in text and text.count(". ") == 1 for line, text in found.items())


def test_a_comment_changes_no_machine_code_and_a_constant_does():
    first, moved, other = (unit_of(main_of(body)) for body in ("x = a * 3", "# why\nx = a * 3", "x = a * 4"))
    assert first.digest == moved.digest != other.digest


def test_code_grows_no_faster_than_the_source():
    levels = [f"def f{n}(v): return f{n + 1}(v) + f{n + 1}(v + 1) if v < 0 else v" for n in range(40)]
    text = "\n".join([*levels, "def f40(v): return v", "def main(a, b): return f0(a)"])
    assert compiled(load(text)["main"])(3, 0) == 3
