"""A card, some cards, and a zone, as a game's code and a strategy meet them.

Each has a *watcher*: the rules, which see all, or the seat of a strategy. Only `docs/kit.md` names what is public.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, overload

from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.language.collection import Collection
from simcards.sim.kit.table.knowing import sight_of
from simcards.sim.kit.table.mixing import knows_owner
from simcards.sim.kit.table.moving import cards_in, first_of, has_an_order
from simcards.sim.kit.table.seating import number_of
from simcards.sim.kit.table.shuffling import bottom_card, top_card
from simcards.sim.kit.table.state import FIRST_WORD, NO_CARD, NO_SUIT, NOWHERE, THE_RULES, Fault, KitState
from simcards.sim.kit.table.words import as_code, as_name, as_suit, as_whole, as_word, vocabulary_of
from simcards.sim.native.bits import (
    each,
    empty_like,
    excluding,
    has,
    highest,
    including,
    lowest,
    size_of,
    without_lowest,
)
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.support.errors import suggest

Some: TypeAlias = "Card | str | Iterable[Card | str]"  # whatever stands for cards


@functools.singledispatch
def set_of(cards: Any, state: KitState) -> int:
    """The set that a card, a card's name, a zone or several of these stand for."""
    if not isinstance(cards, Iterable):
        raise Fault(f"{cards!r} is no card")
    found = empty_like(state.rules.all_cards)
    for some in cards:
        found |= set_of(some, state)
    return found


@set_of.register(str)
def _set_named(name: str, state: KitState) -> int:
    index = as_code(name, state) - FIRST_WORD
    if not 0 <= index < state.rules.named_words or not state.rules.named[index]:
        raise Fault("the deck has no card of this name")
    return state.rules.named[index]


def as_cards(cards: Any, state: KitState) -> "Cards":
    """The same, with what everybody knows of how they were picked out."""
    if isinstance(cards, Group):
        return cards.cards
    return Cards(state, set_of(cards, state), empty_like(state.rules.all_cards), NOWHERE, THE_RULES)


class Card:
    """One card. It is false if it stands for no card, as when a player passes."""

    __slots__ = ("_hint", "_number", "_state", "_watcher")

    def __init__(self, state: KitState, number: int, watcher: int, hint: int) -> None:
        self._state = state
        self._number = number
        self._hint = hint  # where it probably lies, or NOWHERE. It only spares a move the wait for looking that up
        self._watcher = watcher

    @property
    def name(self) -> str:
        """Such as `QS` or `10H`."""
        return as_name(self._state.rules.name[self._number], self._state)

    @property
    def rank(self) -> int:
        return self._state.rules.rank[self._number]

    @property
    def suit(self) -> str:
        """Such as `hearts`."""
        return as_suit(self._state.rules.suit[self._number], self._state)

    @property
    def owner(self) -> int:
        """The seat in whose zone it lies, or last lay."""
        if self._watcher != THE_RULES and not has(sight_of(self._state, self._watcher), self._number):
            raise Fault("this seat does not know where that card lies")
        if self._watcher != THE_RULES and not knows_owner(self._state, self._watcher, self._number):
            raise Fault("this seat does not know who held that card, which has since been mixed with others")
        owner = self._state.position.layout.owner[self._number]
        if owner == NOBODY or not self:
            raise Fault("no player has had this card yet")
        return number_of(self._state, owner)

    def __getattr__(self, name: str) -> Any:
        attributes = {} if name.startswith("_") else vocabulary_of(self._state).attributes
        if name not in attributes:
            raise AttributeError(
                f"a card has no '{name}'. {suggest(name, ['name', 'rank', 'suit', 'owner', *attributes])}"
            )
        value = attribute_of(self, list(attributes).index(name))
        return as_word(value, self._state) if attributes[name] else value

    def __bool__(self) -> bool:
        return self._number != NO_CARD

    def __eq__(self, other: object) -> bool:
        if other is None:
            return False
        return bool(set_of(other, self._state) & self._state.rules.alone[self._number])

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.name)  # it equals its name, so a set or a dict of names must find it

    @property
    def _place_in_order(self) -> int:
        return self._number

    def __str__(self) -> str:
        return self.name or "no card"

    __repr__ = __str__


def attribute_of(card: Card, index: int) -> int:
    return card._state.rules.attribute[index][card._number]


@outlined
def _ranked_from_afar(state: KitState, rank: int) -> int:
    found = empty_like(state.rules.all_cards)
    for card in each(state.rules.all_cards):
        if state.rules.rank[card] >= rank:
            found = including(found, card)
    return found


@kernel
def _from_rank(state: KitState, rank: int) -> int:
    """The cards of this rank or a higher one."""
    step = max(0, rank - state.rules.lowest_rank)
    return state.rules.from_rank[step] if step < state.rules.ranks else _ranked_from_afar(state, rank)


class Group(Collection[Card]):
    """What `Cards` and a zone share."""

    __slots__ = ()
    _state: KitState
    _place: int  # where they were taken from
    _watcher: int

    @property
    def cards(self) -> "Cards":
        raise NotImplementedError

    def _members(self) -> int:
        return self.cards._set

    def _is_veiled(self) -> bool:
        """Whether they are from a place of which the watcher may not see all."""
        if self._watcher == THE_RULES or self._place == NOWHERE:
            return False
        return not has(self._state.rules.place_seers[self._place], self._watcher)

    def _first_of(self, left: int) -> int:
        self._state.laps += 1
        if self._is_veiled() and left & ~sight_of(self._state, self._watcher):
            return lowest(left)
        return first_of(self._state, left, self._place)

    def _without_first(self, left: int, first: int) -> int:
        """Without an order, the next round of a loop need not wait until this one has found its card."""
        return excluding(left, first) if has_an_order(self._state, self._place) else without_lowest(left)

    def _item(self, member: int) -> Card:
        return Card(self._state, member, self._watcher, self._place)

    def _only(self, sort: int) -> "Cards":
        cards = self.cards
        return Cards(self._state, cards._set & sort, cards._sort & sort, self._place, self._watcher)

    def _picked(self, cards: int) -> "Cards":
        """In a way that tells the others nothing."""
        return Cards(self._state, cards, empty_like(cards), self._place, self._watcher)

    def _some(self) -> int:
        members = self._members()
        if not members:
            raise Fault("there is no card here. Test for that first")
        return members

    def of_suit(self, suit: str) -> "Cards":
        """No card is of the suit `""`."""
        code = as_code(suit, self._state)
        suit_number = code - FIRST_WORD
        if not 0 <= suit_number < self._state.rules.suits:
            if code:
                raise Fault("the deck has no such suit")
            suit_number = NO_SUIT
        return self._only(self._state.rules.of_suit[suit_number] & self._state.rules.all_cards)

    def of_rank(self, rank: int) -> "Cards":
        lowest_rank = as_whole(rank)
        return self._only(_from_rank(self._state, lowest_rank) & ~_from_rank(self._state, lowest_rank + 1))

    def above(self, rank: int) -> "Cards":
        return self._only(_from_rank(self._state, as_whole(rank) + 1))

    def below(self, rank: int) -> "Cards":
        return self._only(~_from_rank(self._state, as_whole(rank)))

    def named(self, name: str) -> "Cards":
        return self._only(set_of(name, self._state))

    @property
    def face_up(self) -> "Cards":
        """Those that `turn_up` has turned."""
        return self._picked(self._members() & self._state.position.layout.face_up)

    @property
    def lowest(self) -> Card:
        return self._item(lowest(self._some()))

    @property
    def highest(self) -> Card:
        return self._item(highest(self._some()))

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> "CardSlice": ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return CardSlice(self._state, list(self)[index], self._place, self._watcher)
        return self._at(index, "there are not so many cards here")

    def __add__(self, others: Iterable[Card]) -> list[Card]:
        return [*self, *others]

    def __radd__(self, others: Iterable[Card]) -> list[Card]:
        return [*others, *self]

    def __contains__(self, card: Some) -> bool:
        return bool(self._members() & set_of(card, self._state))

    def __and__(self, other: Some) -> "Cards":
        mine, theirs = self.cards, as_cards(other, self._state)
        return Cards(self._state, mine._set & theirs._set, mine._sort & theirs._sort, self._place, self._watcher)

    def __or__(self, other: Some) -> "Cards":
        mine, theirs = self.cards, as_cards(other, self._state)
        both = (mine._set | theirs._set) & self._state.rules.all_cards
        sort = mine._sort | theirs._sort if theirs._place == self._place else mine._sort
        return Cards(self._state, both, sort, self._place, self._watcher)

    def __sub__(self, other: Some) -> "Cards":
        mine, theirs = self.cards, as_cards(other, self._state)
        sort = mine._sort & ~theirs._sort & ~theirs._set
        return Cards(self._state, mine._set & ~theirs._set, sort, self._place, self._watcher)

    def __eq__(self, other: object) -> bool:
        if other is None:
            return False
        return self._members() == set_of(other, self._state)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"[{', '.join(map(repr, self))}]"


class Cards(Group):
    """Some cards. They stay the same, wherever they move."""

    __slots__ = ("_place", "_set", "_sort", "_state", "_watcher")

    def __init__(self, state: KitState, set: int, sort: int, place: int, watcher: int) -> None:
        self._state = state
        self._set = set
        self._sort = sort  # all that the place could have given, as every heart for `of_suit("hearts")`
        self._place = place
        self._watcher = watcher

    @property
    def cards(self) -> "Cards":
        return self

    def __len__(self) -> int:
        return size_of(self._set)

    def __bool__(self) -> bool:
        return bool(self._set)


class CardSlice(Group):
    """Some cards in an order of their own. It has a list's methods too."""

    __slots__ = ("_listed", "_place", "_state", "_watcher")

    def __init__(self, state: KitState, listed: list[Card], place: int, watcher: int) -> None:
        self._state = state
        self._listed = listed
        self._place = place
        self._watcher = watcher

    @property
    def cards(self) -> Cards:
        return self._picked(set_of(self._listed, self._state))

    def _at(self, index: Any, complaint: str) -> Card:
        card: Card = self._listed[index]
        return card

    def __iter__(self) -> Iterator[Card]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (list, CardSlice)):
            return self._listed == list(other)
        return super().__eq__(other)

    def __iadd__(self, others: Iterable[Card]) -> "CardSlice":  # type: ignore[override]
        self._listed.extend(list(others))
        return self

    def __mul__(self, times: int) -> list[Card]:
        return self._listed * times

    def __setitem__(self, index: Any, card: Any) -> None:
        self._listed[index] = card

    def __delitem__(self, index: int | slice) -> None:
        del self._listed[index]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._listed, name)


class Place(Group):
    """A zone, or one seat's part of it. It always shows what lies there now."""

    __slots__ = ("_place", "_state", "_watcher")

    def __init__(self, state: KitState, place: int, watcher: int) -> None:
        self._state = state
        self._place = place
        self._watcher = watcher

    def _lying(self) -> int:
        return cards_in(self._state, self._place)

    @property
    def cards(self) -> Cards:
        """Those that lie here now. For a strategy: those that it knows of."""
        state, known = self._state, self._lying()
        if self._is_veiled():
            known &= sight_of(state, self._watcher)
        return Cards(state, known, state.rules.all_cards, self._place, self._watcher)

    def _end(self, card: int) -> Card:
        if not self:
            raise Fault("this zone is empty. Test for that first")
        if not self._state.rules.is_ordered[self._place]:
            if len(self) > 1:
                raise Fault("this zone has no top or bottom. Declare it with ordered=True")
            card = lowest(self._lying())
        is_hidden = self._is_veiled() and not has(sight_of(self._state, self._watcher), card)
        return self._item(NO_CARD if is_hidden else card)

    @property
    def top(self) -> Card:
        return self._end(top_card(self._state, self._place))

    @property
    def bottom(self) -> Card:
        return self._end(bottom_card(self._state, self._place))

    def __len__(self) -> int:
        return size_of(self._lying())

    def __bool__(self) -> bool:
        return bool(self._lying())


@set_of.register(Card)
def _set_of_card(card: Card, state: KitState) -> int:
    return state.rules.alone[card._number]


@set_of.register(Group)
def _set_of_group(group: Group, state: KitState) -> int:
    return group._members()
