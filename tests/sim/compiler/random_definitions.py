"""What stands above a random function: imports, constants, helpers, and the digest of each kind of value."""

import re

MODULUS = 1_000_003

DEFINITIONS = {
    "math": "import math",
    "np": "import numpy as np",
    "IntEnum": "from enum import IntEnum",
    **{name: f"from collections import {name}" for name in ("Counter", "defaultdict")},
    **{name: f"from itertools import {name}" for name in ("accumulate", "chain", "pairwise")},
    **{name: f"from itertools import {name}" for name in ("combinations", "permutations", "product")},
    "Colour": "class Colour(IntEnum):\n\tRED = 0\n\tGREEN = 1\n\tBLUE = 2",
    "WORTH": "WORTH = {Colour.RED: 5, Colour.GREEN: -2, Colour.BLUE: 11}",
    "LABELS": "LABELS = {Colour.RED: 'red', Colour.GREEN: 'green', Colour.BLUE: 'blue'}",
    "SHORT": "SHORT = [3, -1, 4, 1, 5]",
    "LONG": "LONG = [n * n % 89 - 20 for n in range(500)]",
    "GRID": "GRID = [[1, 2, 3, 4], [0, -5, 8, 2], [7, 7, 0, 6]]",
    "SQUARES": "SQUARES = {n: n * n % 71 for n in range(60)}",
    "STEPS": "STEPS = {(x, y): 3 * x - y for x in range(3) for y in range(3)}",
    "PRICES": "PRICES = {'ace': 11, 'Queen': 3, '': -1, 'banana': 6}",
    "NAMES": "NAMES = ('north', 'East', 'ace', '42')",
    "LETTERS": "LETTERS = 'abcQ3 '",
    "WHOLES": "WHOLES = np.array([4, -7, 0, 19, 2, 300], dtype=np.int64)",
    "BYTES": "BYTES = np.array([1, -100, 7, 0, 120], dtype=np.int8)",
    "WEIGHTS": "WEIGHTS = np.array([0.5, -1.25, 0.1, 2.0])",
    "FLAGS": "FLAGS = np.array([True, False, False, True])",
    "BOARD": "BOARD = np.array([[1, 2, 3], [-4, 0, 9]], dtype=np.int64)",
    "SHARES": "SHARES = np.array([[0.25, 0.75], [1.5, -0.3]])",
    "POINTS": "POINTS = {'QS': 13, 'JD': -10, 'AH': 1, '2C': 2}",
    "BY_SUIT": "BY_SUIT = {'clubs': 1, 'diamonds': 2, 'hearts': 3, 'spades': 5}",
    "HONOURS": "HONOURS = frozenset({'AS', 'KS', 'QS', 'AH', 'KH', 'QH'})",
    "tick": "def tick(log, value):\n\tlog.append(value)\n\treturn value",
    "mark": "def mark(log, label, value):\n\tlog.append(label)\n\treturn value",
    "fold_float": "def fold_float(x):\n\treturn int(max(-1e6, min(1e6, x)) * 1024)",
    "fold_num": "def fold_num(x):\n\treturn fold_float(x) + isinstance(x, float) + 2 * isinstance(x, bool)",
    "grown": "def grown(items, item, most=8):\n\treturn [*items, item] if len(items) < most else items",
    "total_of": "def total_of(first, *rest, scale=1):\n\treturn first - sum(rest) * scale",
    "countdown": "def countdown(log, n):\n\tif n > 0:\n\t\tyield tick(log, n)\n\t\tyield from countdown(log, n - 1)",
    "depth_sum": "def depth_sum(log, n, x):\n\treturn x if n <= 0 else depth_sum(log, n - 1, x + n) - tick(log, n)",
}


def parts_of(kind):
    """`dict[pair[int,int],word]` is `dict` with `pair[int,int]` and `word`."""
    head, _, inside = kind.partition("[")
    parts = [""]
    for letter in inside[:-1]:
        if letter == "," and parts[-1].count("[") == parts[-1].count("]"):
            parts.append("")
        else:
            parts[-1] += letter
    return head, parts if inside else []


def digest(kind, name, definitions):
    """An expression for an int that tells of all in the variable `name`. Adds the helpers that it calls."""
    head, parts = parts_of(kind)
    if head in ("int", "bool", "enum"):
        return name
    if head in ("float", "num"):
        return f"fold_{head}({name})"
    if head == "card":
        return f"({name}.rank * 7 + BY_SUIT[{name}.suit])"
    if head == "opt":
        return f"(-77 if {name} is None else {digest(parts[0], name, definitions)})"
    if head == "pair":
        return f"({digest(parts[0], name + '[0]', definitions)} * 5 + {digest(parts[1], name + '[1]', definitions)})"
    if head == "table":
        return f"(len({name}) + {name}[0] * 3 + {name}[-1])"
    helper = "fold_" + "_".join(re.findall(r"\w+", kind))
    items, item = _items_of(head, parts, definitions)
    step = f"total = (total * 31 + {item}) % {MODULUS}"
    definitions[helper] = (
        f"def {helper}(items):\n\ttotal = len(items)\n\tfor item in {items}:\n\t\t{step}\n\treturn total"
    )
    return f"{helper}({name})"


def _items_of(head, parts, definitions):
    if head == "word":
        return "items", "ord(item)"
    if head in ("cards", "zone"):
        return "items", digest("card", "item", definitions)
    if head in ("set", "frozen"):
        order = ", key=lambda card: card.name" if parts == ["card"] else ""
        return f"sorted(items{order})", digest(parts[0], "item", definitions)
    if head in ("list", "tuple"):
        return "items", digest(parts[0], "item", definitions)
    value = {"dict": parts[-1], "groups": "list[int]"}.get(head, "int")
    return "items.items()", digest(f"pair[{parts[0]},{value}]", "item", definitions)


def needed_by(text, definitions):
    """The text of those definitions that `text` uses, directly or not."""
    needed, waiting = set(), [text]
    while waiting:
        found = (set(re.findall(r"\w+", waiting.pop())) & definitions.keys()) - needed
        needed |= found
        waiting += [definitions[name] for name in found]
    return "\n".join(source for name, source in definitions.items() if name in needed)
