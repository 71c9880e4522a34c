"""Writing what a game says into the log of events, letter by letter, so that compiled code can do it too."""

import functools
from collections.abc import Iterable
from typing import Any

from simcards.sim.kit.language.cards import Group
from simcards.sim.kit.table.events import tell_letter
from simcards.sim.kit.table.state import KitState


def bytes_of(text: str) -> tuple[int, ...]:
    return tuple(text.encode(errors="backslashreplace"))


@functools.singledispatch
def spell(value: Any, state: KitState) -> None:
    """As `str` does."""
    for letter in bytes_of(str(value)):
        tell_letter(state, letter)


@spell.register(bool)
def _spell_flag(value: bool, state: KitState) -> None:
    spell(str(value), state)


@spell.register(int)
def _spell_whole(value: int, state: KitState) -> None:
    if value < 0:
        spell("-", state)
    size, power = abs(value), 1
    while power <= size // 10:
        power *= 10
    while power:
        tell_letter(state, 48 + size // power % 10)  # 48 is "0"
        power //= 10


def spell_joined(separator: str, items: Iterable[Any], state: KitState) -> None:
    for place, item in enumerate(items):
        if place:
            spell(separator, state)
        spell(item, state)


@spell.register(Group)
def _spell_cards(cards: Group, state: KitState) -> None:
    spell("[", state)
    spell_joined(", ", cards, state)
    spell("]", state)


@spell.register(list)
def _spell_list(items: list[Any], state: KitState) -> None:
    spell("[", state)
    spell_joined(", ", (repr(item) if isinstance(item, str) else item for item in items), state)
    spell("]", state)
