"""Moving and dealing cards. A card is always in exactly one place, so none can be made or lost."""

from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.table.knowing import ALONE, WITH_ALL, WITH_SOME, note_move, note_moving_together
from simcards.sim.kit.table.rings import join, link_on_top, link_under, top_of
from simcards.sim.kit.table.shuffling import bottom_card, clear_ring, has_undrawn, settle, take_from_the_top, top_card
from simcards.sim.kit.table.state import NO_CARD, NOWHERE, Fault, KitState
from simcards.sim.native.bits import each, empty_like, has, lowest, only_like, rarely, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.structs import unfilled_like
from simcards.sim.native.words_of_sets import WORD_BITS, fill_at, word_of


@kernel
def has_an_order(state: KitState, place: int) -> bool:
    return place != NOWHERE and state.rules.is_ordered[place] != 0


@kernel
def first_of(state: KitState, cards: int, place: int) -> int:
    """Of some cards: the one nearest the bottom, if they are from an ordered place, and else the lowest."""
    layout = state.position.layout
    if not has_an_order(state, place) or not cards & layout.cards[place]:
        return lowest(cards)
    card = bottom_card(state, place)
    while not has(cards, card):
        card = layout.above[card]
    return card


@kernel
def _unlink(state: KitState, card: int, source: int) -> None:
    layout = state.position.layout
    if has_undrawn(state, source) and card != top_of(layout, source):
        settle(state, source)
    join(layout, layout.below[card], layout.above[card])


@kernel
def _link(state: KitState, card: int, target: int, is_under: bool) -> None:
    if is_under:
        settle(state, target)
        link_under(state.position.layout, card, target)
    else:
        link_on_top(state.position.layout, card, target)


@kernel
def _label(state: KitState, card: int, target: int) -> None:
    layout, owner = state.position.layout, state.rules.place_owner[target]
    layout.place[card] = target
    if owner != NOBODY:
        layout.owner[card] = owner


@kernel
def cards_in(state: KitState, place: int) -> int:
    """The mask changes nothing, but lets LLVM narrow the sets of a small deck."""
    return state.position.layout.cards[place] & state.rules.all_cards


@kernel
def _alone(state: KitState, card: int) -> int:
    """Masked for the same reason."""
    all_cards = state.rules.all_cards
    return only_like(all_cards, card) & all_cards


@kernel
def _has_ring(state: KitState, place: int) -> bool:
    return bool(state.rules.is_ordered[place] | state.tracking)


@kernel
def _shift(state: KitState, card: int, source: int, target: int, is_under: bool) -> None:
    layout, alone = state.position.layout, _alone(state, card)
    if _has_ring(state, source):
        _unlink(state, card, source)
    if _has_ring(state, target):
        _link(state, card, target, is_under)
    layout.cards[source] ^= alone
    layout.cards[target] |= alone
    if layout.face_up & alone:
        layout.face_up &= ~alone
    _label(state, card, target)


@outlined
def _shift_in_sight(state: KitState, card: int, target: int, is_under: bool, company: int) -> None:
    if state.is_watched:
        note_move(state, card, target, company)
    _shift(state, card, state.position.layout.place[card], target, is_under)


@kernel
def _count_move(state: KitState, source: int, target: int, is_under: bool) -> None:
    """A person gathers cards for one place in one go, however the game's code does it. He turns them one by one."""
    position = state.position
    if target == position.last_target and (is_under or state.rules.place_seers[source]):
        position.moved_along += 1
    else:
        position.moved += 1
    position.last_target = target


@kernel
def move_card(state: KitState, card: int, hint: int, target: int, is_under: bool) -> None:
    """`hint` is where it probably lies."""
    if rarely(not card):
        raise Fault("there is no card to move, as the player chose none")
    if hint == NOWHERE or rarely(state.is_watched or not state.position.layout.cards[hint] & _alone(state, card)):
        _count_move(state, state.position.layout.place[card], target, is_under)
        _shift_in_sight(state, card, target, is_under, ALONE)
    else:
        _count_move(state, hint, target, is_under)
        _shift(state, card, hint, target, is_under)


@kernel
def _move_one_by_one(state: KitState, cards: int, source: int, target: int, is_under: bool) -> None:
    layout = state.position.layout
    company = WITH_ALL if cards == layout.cards[source] else WITH_SOME
    if state.is_watched and state.answered:
        note_moving_together(state, cards)
    order, count = unfilled_like(state.stands_for), 0
    if state.rules.is_ordered[source] and not cards & ~layout.cards[source]:
        card, wanted = bottom_card(state, source), size_of(cards)
        while count < wanted:
            order[count] = card
            count += has(cards, card)
            card = layout.above[card]
    else:
        for card in each(cards):
            order[count] = card
            count += 1
    for index in range(count):
        _shift_in_sight(state, order[count - 1 - index if is_under else index], target, is_under, company)


@outlined
def _link_all_on_top(state: KitState, cards: int, target: int) -> None:
    layout = state.position.layout
    for index in range(len(layout.place) // WORD_BITS):
        for member in each(word_of(cards, index)):
            link_on_top(layout, index * WORD_BITS + member, target)


@kernel
def _can_move_at_once(state: KitState, cards: int, source: int, target: int, is_under: bool) -> bool:
    """They all lie in `source`, and nobody need follow them or keep their order."""
    if state.is_watched or cards & ~cards_in(state, source):
        return False
    if _has_ring(state, source):
        return cards == cards_in(state, source) and not _has_ring(state, target)
    return not (is_under and _has_ring(state, target))


@kernel
def _hand_over(state: KitState, cards: int, source: int, target: int) -> None:
    """All but the rings."""
    layout = state.position.layout
    layout.cards[source] ^= cards
    layout.cards[target] |= cards
    layout.face_up &= ~cards
    fill_at(layout.place, cards, target)
    owner = state.rules.place_owner[target]
    if owner != NOBODY:
        fill_at(layout.owner, cards, owner)


@kernel
def _move_at_once(state: KitState, cards: int, source: int, target: int) -> None:
    if _has_ring(state, source):
        clear_ring(state, source)
    _hand_over(state, cards, source, target)
    if _has_ring(state, target):
        _link_all_on_top(state, cards, target)


@outlined
def _move_from_wherever(state: KitState, cards: int, target: int, is_under: bool) -> None:
    source = state.position.layout.place[lowest(cards)]
    if _can_move_at_once(state, cards, source, target, is_under):
        _move_at_once(state, cards, source, target)
    else:
        _move_one_by_one(state, cards, source, target, is_under)


@kernel
def move_cards(state: KitState, cards: int, hint: int, target: int, is_under: bool) -> None:
    """They keep their order, if they are all from one ordered place. Else the lowest goes first."""
    if not cards:
        return
    state.position.moved += 1
    state.position.moved_along += size_of(cards) - 1
    if hint != NOWHERE and _can_move_at_once(state, cards, hint, target, is_under):
        _move_at_once(state, cards, hint, target)
    else:
        _move_from_wherever(state, cards, target, is_under)


@kernel
def _next_in_turn(target: int, first_place: int, places: int) -> int:
    return first_place if target + 1 == first_place + places else target + 1


@kernel
def _deal_unwatched(state: KitState, source: int, targets: tuple[int, int, int], count: int) -> None:
    """To places without a ring."""
    (first_place, places, target), order = targets, unfilled_like(state.stands_for)
    take_from_the_top(state, source, count, order)
    for first in range(min(places, count)):
        dealt, index = empty_like(state.rules.all_cards), first
        while index < count and order[index] != NO_CARD:  # a needless test, which keeps LLVM from slow gathers
            dealt |= state.rules.alone[order[index]]
            index += places
        _hand_over(state, dealt & state.rules.all_cards, source, target)
        target = _next_in_turn(target, first_place, places)


@outlined
def _deal_one_by_one(state: KitState, source: int, targets: tuple[int, int, int], count: int) -> None:
    first_place, places, target = targets
    for _ in range(count):
        _shift_in_sight(state, top_card(state, source), target, False, ALONE)
        target = _next_in_turn(target, first_place, places)


@kernel
def deal_cards(state: KitState, source: int, targets: tuple[int, int, int], count: int) -> None:
    """One at a time to each of some places in turn. `targets` are the first, how many, and the one to begin with."""
    first_place, places, _ = targets
    if not state.rules.is_ordered[source] or first_place <= source < first_place + places:
        raise Fault("cards are dealt from the top of an ordered zone, to other zones")
    if not 0 <= count <= size_of(cards_in(state, source)):
        raise Fault("the stock, or the zone that is dealt from, does not hold so many cards")
    state.position.moved += count
    if state.is_watched or _has_ring(state, first_place):
        _deal_one_by_one(state, source, targets, count)
    else:
        _deal_unwatched(state, source, targets, count)
