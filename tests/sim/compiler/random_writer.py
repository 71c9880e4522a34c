"""Fills in the rules of `random_expressions` and `random_statements` at random, keeping track of variables.

A table has rules on lines, with ` ; ` between those of one line. Each line is equally likely. In a rule:

    `a;b`              one of these texts
    @x                 a fresh name
    <list[T] @x:U>     an expression of this kind, which may use `@x`, of kind U. With `only`, no other variable
    <var T>, <own T>   a variable, or one that may be assigned. It is the same throughout a rule, unlike <var T 2>
    <new T>            a variable that the rule makes
    <block>, <loop>    statements; <fold @x:T> adds `@x` to the checksum
    T, U, I, V         some kind. O is one that can be sorted, H can be hashed, and K both
    !, ^ and ?         at the start: it changes a container; it grows, so must not repeat freely; it may raise
"""

import random
import re
import textwrap
from dataclasses import dataclass, field, replace

import random_statements as statements
from random_definitions import DEFINITIONS, MODULUS, digest, parts_of
from random_expressions import CARD_EXPRESSIONS, EXPRESSIONS, SLICES

HOLE = re.compile(r"<([A-Za-z][^<>]*)>")
LETTER = re.compile(r"\b[TUIVOHK]\b")
KEYS = ["int"] * 5 + ["word", "word", "pair[int,int]", "pair[int,word]", "enum"]
SORTABLE = [*KEYS, "int", "float", "num", "bool", "list[int]", "tuple[int]"]
ITEMS = [*SORTABLE, "int", "int", "list[int]", "set[int]", "frozen[int]", "opt[int]", "dict[word,int]"]
VALUES = ["T"] * 4 + ["list[T]"] * 3 + ["tuple[T]", "set[H]", "frozen[H]", "dict[H,T]", "dict[H,T]", "pair[T,U]"]
VALUES += ["opt[T]", "counter[K]", "table", "float", "num", "word"]
CARD_KINDS = {"H": ["card"] * 6, "T": ["card"] * 9 + ["cards"], "V": ["card", "cards", "cards", "list[card]", "zone"]}


def lines_of(table):
    return [line.strip().split(" ; ") for line in table.strip().splitlines()]


def indented(text):
    return textwrap.indent(text, "\t")


class UnfitError(Exception):
    """The rule cannot be used here."""


@dataclass
class Scope:
    kinds: dict = field(default_factory=dict)  # by the variable's name, oldest first
    own: tuple = ()  # those that may be assigned
    calls: tuple = ()  # for each function that is defined: the kind that it gives, and a rule that calls it
    level: int = 0  # of indentation
    repeats: bool = False
    in_function: bool = False

    def with_names(self, kinds, own=False, **changes):
        return replace(self, kinds=self.kinds | kinds, own=(*self.own, *kinds) if own else self.own, **changes)


class Writer:
    def __init__(self, seed, cards):
        self.random = random.Random(seed)
        self.cards = cards  # a turn of a card game, which must never raise
        self.definitions = dict(DEFINITIONS)
        self.names = 0
        tables = [EXPRESSIONS, CARD_EXPRESSIONS] if cards else [EXPRESSIONS]
        self.rules = [(pattern, lines_of(text)) for table in tables for pattern, text in table.items()]
        self.rules_by_kind = {}
        self.pools = {"K": KEYS, "O": SORTABLE, "H": KEYS, "T": ITEMS, "V": VALUES}
        if cards:
            self.pools |= {letter: self.pools[letter] + kinds for letter, kinds in CARD_KINDS.items()}
        self.pools["U"] = self.pools["I"] = self.pools["T"]

    def chance(self, share):
        return self.random.random() < share

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def fits(self, pattern, kind, bound):
        """Whether `kind` is an instance of `pattern`. If so, `bound` now has what its letters stand for."""
        if pattern in self.pools:
            is_value = parts_of(kind)[0] not in ("iter", "few", "letter", "digits", "name", "suit")
            allowed = is_value if pattern in "TUV" else kind in self.pools[pattern]
            return allowed and bound.setdefault(pattern, kind) == kind
        (head, wanted), (other, parts) = parts_of(pattern), parts_of(kind)
        return head == other and all(self.fits(one, part, bound) for one, part in zip(wanted, parts, strict=True))

    def settled(self, pattern, bound, scope):
        """Chooses kinds for the open letters, mostly those of the variables at hand, so that these get used."""

        def choose(match):
            letter = match[0]
            if letter not in bound:
                at_hand = [part for kind in scope.kinds.values() for part in (kind, *parts_of(kind)[1])]
                at_hand = [kind for kind in at_hand if letter == "V" or kind in self.pools[letter]]
                pool = at_hand if at_hand and self.chance(0.35 if letter == "V" else 0.6) else self.pools[letter]
                bound[letter] = self.settled(self.random.choice(pool), {}, scope)
            return bound[letter]

        return LETTER.sub(choose, pattern)

    def expression(self, kind, scope, depth):
        names = [name for name, other in scope.kinds.items() if other == kind]
        if names and self.chance(0.8 if depth <= 0 else 0.25 if kind in ("int", "bool") else 0.5):
            return self.random.choice(names + names[-1:] * 2)
        if kind in ("int", "bool") and scope.kinds and self.chance(0.12 if kind == "int" or depth > 0 else 0.85):
            # So that a condition is seldom constant, and the body of a loop or a lambda depends on its variable.
            name = self.random.choice([*scope.kinds, *list(scope.kinds)[-1:] * len(scope.kinds)])
            number = digest(scope.kinds[name], name, self.definitions)
            return f"({number} % 11)" if kind == "int" else f"({number} % 3 {self.random.choice(['==', '!='])} 1)"
        leaves, branches = self.rules_for(kind)
        calls = [([rule], {}) for result, rule in scope.calls if result == kind]
        while True:
            line, bound = self.random.choice(branches + calls * 3 if depth > 0 and self.chance(0.92) else leaves)
            rule = self.random.choice(line)
            if not self.is_barred(rule, scope):
                try:
                    return f"({self.filled(rule.lstrip('!^?'), dict(bound), scope, depth - 1)[0]})"
                except UnfitError:
                    continue

    def rules_for(self, kind):
        if kind not in self.rules_by_kind:
            leaves, branches = [], []
            for pattern, lines in self.rules:
                if self.fits(pattern, kind, bound := {}):
                    leaves += [(lines[0], bound)] if lines[0] != ["-"] else []
                    branches += [(line, bound) for line in lines[1:]]
            self.rules_by_kind[kind] = leaves, branches + leaves
        return self.rules_by_kind[kind]

    def is_barred(self, rule, scope):
        """In a turn no expression changes a container, so that a test still holds where it is relied on."""
        if rule[0] == "?":
            return self.cards or self.chance(0.8)
        return (rule[0] == "!" and self.cards) or (rule[0] == "^" and scope.repeats)

    def filled(self, rule, bound, scope, depth, before=None):
        """The text, and the variables that it makes. A missing variable is assigned in `before`, if that is given."""
        rule = re.sub(r"`([^`]*)`", lambda match: self.random.choice(match[1].split(";")), rule)
        rule = re.sub("<slice>", lambda _: self.random.choice(SLICES), rule)
        for name in dict.fromkeys(re.findall(r"@\w", rule)):
            rule = rule.replace(name, self.fresh(name[1]))
        made, chosen = {}, {}
        for hole in dict.fromkeys(re.findall(r"<((?:var|own) [^<>]*)>", rule)):
            role, pattern = hole.split()[:2]
            name = self.variable(pattern, bound, scope, role == "own", chosen.values())
            if not name and before is None:
                raise UnfitError
            if not name:
                name, kind = self.fresh("v"), self.settled(pattern, bound, scope)
                before.append(f"{name} = {self.expression(kind, scope, 1)}")
                made[name] = kind
            chosen[hole] = name
        scope = scope.with_names(made, own=True)

        def fill(match):
            hole = match[1]
            words = self.settled(hole, bound, scope).split()
            if words[0] == "new" and hole not in chosen:
                chosen[hole] = self.fresh("v")
                made[chosen[hole]] = words[1]
            if hole in chosen:
                return chosen[hole]
            tabs = re.search(r"\t*$", match.string[: match.start()])[0]
            return self.part(words, scope, depth).replace("\n", "\n" + tabs)

        return HOLE.sub(fill, rule), made

    def variable(self, pattern, bound, scope, must_be_own, taken):
        names = [name for name in (scope.own if must_be_own else scope.kinds) if name not in taken]
        names = [name for name in names if self.fits(pattern, scope.kinds[name], dict(bound))]
        if not names:
            return None
        name = self.random.choice(names)
        self.fits(pattern, scope.kinds[name], bound)
        return name

    def part(self, words, scope, depth):
        kinds = dict(word.split(":") for word in words if ":" in word)
        if words[0] == "fold":
            return "\n".join(self.fold(name, kind, scope) for name, kind in kinds.items())
        if words[0] in ("block", "loop"):
            return self.block(scope.with_names(kinds), is_loop=words[0] == "loop")
        if words[0] == "only":  # CPython shows a list as empty while it sorts it, which no program should rely on
            return self.expression(words[1], Scope(kinds, repeats=True), depth)
        return self.expression(words[0], scope.with_names(kinds, repeats=scope.repeats or bool(kinds)), depth)

    def fold(self, name, kind, scope):
        number = digest(kind, name, self.definitions)
        return f"log.append({number} % 1009)" if scope.in_function else f"total = (total * 31 + {number}) % {MODULUS}"

    def block(self, outer, is_loop=False):
        scope = replace(outer, level=outer.level + 1, repeats=outer.repeats or is_loop)
        lines = []
        for _ in range(self.random.choice([1, 1, 2])):
            text, scope = self.statement(scope)
            lines.append(text)
        lines += [self.fold(name, kind, scope) for name, kind in scope.kinds.items() if name not in outer.kinds]
        if is_loop and self.chance(0.5):
            leap = f"if {self.expression('bool', outer, 1)}:\n\t{self.random.choice(['break', 'continue'])}"
            lines.insert(self.random.choice([0, len(lines)]), leap)
        return "\n".join(lines)

    def statement(self, scope, table=None):
        """Its text, and the scope after it."""
        tables = [statements.ASSIGNMENTS] * 3 + [statements.BLOCKS] * (3, 1, 0)[min(scope.level, 2)]
        if not (self.cards and scope.in_function):  # a call is an expression; see `is_barred`
            tables += [statements.CHANGES] * 3 + [statements.CARD_STATEMENTS] * (2 if self.cards else 0)
        rule = self.random.choice(self.random.choice(lines_of(table or self.random.choice(tables))))
        flags = re.match(r"[!^]*", rule)[0]
        rule = rule.removeprefix(flags).replace(r"\n", "\n").replace(r"\t", "\t")
        if "!" in flags and self.cards and scope.in_function:
            return self.statement(scope)
        if "^" in flags and scope.repeats:
            rule = f"if len({HOLE.search(rule)[0]}) < 8:\n\t{rule}"
        before = []
        text, made = self.filled(rule, {}, scope, self.random.choice([1, 2, 2, 3]) - (scope.level > 1), before)
        return "\n".join([*before, text]), scope.with_names(made, own=True)
