"""The steps behind a game's methods that depend on what they are given: a card, a zone, a row, or several."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any

from simcards.sim.kit.language.cards import Card, Cards, CardSlice, Group, Place, as_cards, set_of
from simcards.sim.kit.language.rows import Places
from simcards.sim.kit.table.knowing import note_lack
from simcards.sim.kit.table.moving import first_of, move_card, move_cards
from simcards.sim.kit.table.state import NO_CARD, NOWHERE, Fault, KitState
from simcards.sim.native.bits import either, excluding, has, lowest, size_of


@functools.singledispatch
def place_of(zone: object) -> int:
    mend = " Name one of the row, as in self.hand[seat]" if isinstance(zone, Places) else ""
    raise Fault(f"{zone!r} is no zone.{mend}".rstrip("."))


@place_of.register(Place)
def _place_of_zone(zone: Place) -> int:
    return zone._place


@functools.singledispatch
def places_of(zones: object) -> tuple[int, int, int]:
    """The first, how many, and the one that the game's code counts first."""
    raise Fault(f"{zones!r} is neither a zone nor a row of zones")


@places_of.register(Place)
def _one_place(zone: Place) -> tuple[int, int, int]:
    return zone._place, 1, zone._place


@places_of.register(Places)
def _row_of_places(zones: Places) -> tuple[int, int, int]:
    return zones._first, len(zones), zones._first + zones._offset(0)


@functools.singledispatch
def move_any(cards: Any, state: KitState, target: int, is_under: bool) -> None:
    if not isinstance(cards, Iterable):
        raise Fault(f"{cards!r} is no card")
    _move_several(tuple(cards), state, target, is_under)


@move_any.register(Card)
def _move_one(card: Card, state: KitState, target: int, is_under: bool) -> None:
    move_card(state, card._number, card._hint, target, is_under)


@move_any.register(Group)
def _move_group(cards: Group, state: KitState, target: int, is_under: bool) -> None:
    move_cards(state, cards._members(), cards._place, target, is_under)


@move_any.register(str)
def _move_named(name: str, state: KitState, target: int, is_under: bool) -> None:
    move_cards(state, set_of(name, state), NOWHERE, target, is_under)


def _lie_in_this_order(cards: Sequence[Any], state: KitState) -> bool:
    """Whether `move_cards` would take them in the same order."""
    left = set_of(cards, state)
    if not left or has(left, NO_CARD) or size_of(left) != len(cards):
        return False
    source = state.position.layout.place[lowest(left)]
    if left & ~state.position.layout.cards[source]:
        source = NOWHERE
    for card in cards:
        first = first_of(state, left, source)
        if not has(set_of(card, state), first):
            return False
        left = excluding(left, first)
    return True


@move_any.register(tuple)
@move_any.register(list)
@move_any.register(CardSlice)
def _move_several(cards: Sequence[Any], state: KitState, target: int, is_under: bool) -> None:
    """Cards that lie together in this order count as one move."""
    if _lie_in_this_order(cards, state):
        move_cards(state, set_of(cards, state), NOWHERE, target, is_under)
        return
    moved = state.position.moved
    for index in range(len(cards)):
        move_any(cards[len(cards) - 1 - index if is_under else index], state, target, is_under)
    state.position.moved = min(state.position.moved, moved + 1)


@functools.singledispatch
def narrowed(duties: Any, state: KitState, offered: int) -> int:
    """What is left of the offered cards by `must_if_able`."""
    if isinstance(duties, list) and duties and not isinstance(duties[0], Card):
        return _by_each_duty(tuple(duties), state, offered)
    return _by_one_duty(duties, state, offered)


@narrowed.register(type(None))
def _by_no_duty(duties: None, state: KitState, offered: int) -> int:
    return offered


@narrowed.register(Group)
@narrowed.register(Card)
@narrowed.register(str)
def _by_one_duty(duty: Group, state: KitState, offered: int) -> int:
    fitting = offered & set_of(duty, state)
    return either(bool(fitting), fitting, offered)


@narrowed.register(tuple)
def _by_each_duty(duties: tuple[Any, ...], state: KitState, offered: int) -> int:
    for duty in duties:
        fitting = offered & set_of(duty, state)
        if fitting:
            return fitting
    return offered


@functools.singledispatch
def note_duties(duties: Any, offered: Cards, chosen: int) -> None:
    """Who does not do a duty shows that he could not."""
    if isinstance(duties, list) and duties and not isinstance(duties[0], Card):
        _note_each_duty(tuple(duties), offered, chosen)


@note_duties.register(type(None))
def _note_no_duty(duties: None, offered: Cards, chosen: int) -> None:
    pass


@note_duties.register(Group)
@note_duties.register(Card)
@note_duties.register(str)
def _note_one_duty(duty: Group, offered: Cards, chosen: int) -> None:
    state = offered._state
    due = as_cards(duty, state)
    if not has(due._set, chosen):
        note_lack(state, offered._place, due._sort & offered._sort, state.rules.everyone)


@note_duties.register(tuple)
def _note_each_duty(duties: tuple[Any, ...], offered: Cards, chosen: int) -> None:
    for duty in duties:
        if has(set_of(duty, offered._state), chosen):
            break
        note_duties(duty, offered, chosen)


@functools.singledispatch
def cards_to_deal(count: Any, stock: int, places: int) -> int:
    raise Fault(f"{count!r} is no whole number")


@cards_to_deal.register(type(None))
def _whole_stock(count: None, stock: int, places: int) -> int:
    return size_of(stock)


@cards_to_deal.register(int)
def _so_many_each(count: int, stock: int, places: int) -> int:
    return count * places
