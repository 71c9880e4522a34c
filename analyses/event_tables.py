"""Logged events as a table."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from simcards.sim.cards.faces import WIDE_FACES
from simcards.sim.engine.events import Kind, detail, parts_of
from simcards.sim.engine.game import Rules
from simcards.sim.engine.protocols import Notation
from simcards.sim.engine.state import State
from simcards.sim.running import event_batches
from simcards.sim.running.event_batches import EventBatch

_KINDS = max(Kind) + 1
_DETAIL_BASE = detail(0, 1, 0, 0)
_MISSING = -1  # as the code of a category


def _event_column(logged: Sequence[Kind], kinds: Any) -> pd.Categorical:
    # A card that is shed counts among the `plays` of a hand, so it is a play here too.
    names = {kind: "play" if kind == Kind.SHED else kind.name.lower() for kind in logged}
    categories = list(dict.fromkeys(names.values()))
    codes = np.full(_KINDS, _MISSING, np.int8)
    for kind, name in names.items():
        codes[kind] = categories.index(name)
    return pd.Categorical.from_codes(codes.take(kinds), categories, validate=False)


@functools.lru_cache(maxsize=16)
def _card_lookup(rules: Rules) -> tuple[list[str], Any]:
    """The categories, and the place among them by kind of event and number."""
    notation = rules.game.engine.notation(rules)
    places: dict[str, int] = {}
    codes = {kind: notation.card_codes(kind) for kind in Kind}
    highest = max(max(of_kind, default=0) for of_kind in codes.values())
    table = np.full((_KINDS, max(WIDE_FACES, highest + 1)), _MISSING, np.int16)
    for kind, of_kind in codes.items():
        for number, code in of_kind.items():
            table[kind, number] = places.setdefault(code, len(places))
    return list(places), table


def _card_column(rules: Rules, kinds: Any, cards: Any) -> pd.Categorical:
    categories, table = _card_lookup(rules)
    return pd.Categorical.from_codes(table.take(kinds * table.shape[1] + cards), categories, validate=False)


def _or_missing(numbers: Any) -> Any:
    return pd.arrays.IntegerArray(numbers, numbers < 0)


def _detail_columns(notation: Notation[State], lines: Sequence[Any]) -> dict[str, Any]:
    """`lines` are each event's kind and the three numbers of its detail."""
    keys = np.zeros(len(lines[0]), np.int64)  # one number is told apart far faster than four
    for line in reversed(lines):  # as a detail, with the kind in place of its seers
        keys *= _DETAIL_BASE
        keys += line
    codes, different = pd.factorize(keys)
    cells = [notation.detail_cells(Kind(kind), *numbers) for kind, *numbers in map(parts_of, different.tolist())]
    return {name: pd.array([one.get(name) for one in cells], "string").take(codes) for name in notation.detail_columns}


def _sayings(notation: Notation[State], batch: EventBatch) -> Any:
    texts = np.array([notation.as_said(saying.decode()) for saying in batch.sayings], object)
    return texts[batch.entries[event_batches.THIRD, batch.entries[event_batches.KIND] == Kind.SAY]]


def event_table(rules: Rules, batches: Sequence[EventBatch]) -> pd.DataFrame:
    def line(name: int) -> Any:
        return np.concatenate([batch.entries[name] for batch in batches])

    kinds, notation = line(event_batches.KIND), rules.game.engine.notation(rules)
    columns = {
        "hand": np.concatenate([batch.rows.numbers.take(batch.entries[event_batches.INDEX]) for batch in batches]),
        "step": line(event_batches.STEP),
        "turn": line(event_batches.TURN),
        "seat": _or_missing(line(event_batches.SEAT)),
        "event": _event_column(notation.event_kinds, kinds),
        "card": _card_column(rules, kinds, line(event_batches.CARD)),
        "other": _or_missing(line(event_batches.OTHER)),
        "cards": _or_missing(line(event_batches.CARDS)),
    }
    if notation.detail_columns:
        details = (event_batches.FIRST, event_batches.SECOND, event_batches.THIRD)
        columns |= _detail_columns(notation, [kinds, *map(line, details)])
        if any(batch.sayings for batch in batches):
            columns["value"][kinds == Kind.SAY] = np.concatenate([_sayings(notation, batch) for batch in batches])
    return pd.DataFrame(columns, copy=False)
