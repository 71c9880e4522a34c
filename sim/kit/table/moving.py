"""Moving, dealing and shuffling cards. A card is always in exactly one place, so none can be made or lost."""

from simcards.sim.engine.state import NOBODY
from simcards.sim.engine.steering import is_steered, steer, unfilled_pile
from simcards.sim.kit.table.knowing import ALONE, WITH_ALL, WITH_SOME, note_move, note_moving_together, note_shuffle
from simcards.sim.kit.table.rings import anchor, bottom_of, join, top_of
from simcards.sim.kit.table.state import IMAGINED, MOST_SHUFFLES, NOWHERE, STOCK, CardLayout, Fault, KitState
from simcards.sim.native.bits import each, excluding, has, lowest, only_like, rarely, size_of, without_lowest
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.shared_kernels import shared_kernel
from simcards.sim.native.streams import Stream, below
from simcards.sim.native.structs import Ints, unfilled_like

_BITS_OF_A_COUNT = 10  # of the places, or of a step's questions


@kernel
def first_of(state: KitState, cards: int, place: int) -> int:
    """Of some cards: the one nearest the bottom, if they are from an ordered place, and else the lowest."""
    layout = state.position.layout
    if place == NOWHERE or not state.rules.is_ordered[place] or not cards & layout.cards[place]:
        return lowest(cards)
    card = bottom_of(layout, place)
    while not has(cards, card):
        card = layout.above[card]
    return card


@kernel
def _link(layout: CardLayout, card: int, target: int, is_under: bool) -> None:
    lower = anchor(layout, target) if is_under else top_of(layout, target)
    upper = bottom_of(layout, target) if is_under else anchor(layout, target)
    join(layout, lower, card)
    join(layout, card, upper)


@kernel
def _label(state: KitState, card: int, target: int) -> None:
    layout, owner = state.position.layout, state.rules.place_owner[target]
    layout.place[card] = target
    if owner != NOBODY:
        layout.owner[card] = owner


@kernel
def _alone(state: KitState, card: int) -> int:
    """The mask changes nothing, but lets LLVM narrow the sets of a small deck."""
    all_cards = state.rules.all_cards
    return only_like(all_cards, card) & all_cards


@kernel
def _has_ring(state: KitState, place: int) -> bool:
    return bool(state.rules.is_ordered[place] | state.tracking)


@kernel
def _shift(state: KitState, card: int, source: int, target: int, is_under: bool) -> None:
    layout, alone = state.position.layout, _alone(state, card)
    if _has_ring(state, source):
        join(layout, layout.below[card], layout.above[card])
    if _has_ring(state, target):
        _link(layout, card, target, is_under)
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
def _count_move(state: KitState, card: int, target: int, is_under: bool) -> None:
    """A person gathers cards for one place in one go, however the game's code does it. He turns them one by one."""
    position = state.position
    gesture = (position.step << _BITS_OF_A_COUNT | state.asked) << _BITS_OF_A_COUNT | target
    is_gathered = is_under | (state.rules.place_seers[position.layout.place[card]] != 0)
    goes_along = is_gathered & (gesture == position.last_gesture)
    position.last_gesture = gesture
    position.moved += not goes_along
    position.moved_along += goes_along


@kernel
def move_card(state: KitState, card: int, hint: int, target: int, is_under: bool) -> None:
    """`hint` is where it probably lies."""
    if rarely(not card):
        raise Fault("there is no card to move, as the player chose none")
    _count_move(state, card, target, is_under)
    if hint == NOWHERE or rarely(state.is_watched or not state.position.layout.cards[hint] & _alone(state, card)):
        _shift_in_sight(state, card, target, is_under, ALONE)
    else:
        _shift(state, card, hint, target, is_under)


@outlined
def _move_one_by_one(state: KitState, cards: int, source: int, target: int, is_under: bool) -> None:
    layout = state.position.layout
    company = WITH_ALL if cards == layout.cards[source] else WITH_SOME
    if state.is_watched and state.answered:
        note_moving_together(state, cards)
    if cards & ~layout.cards[source]:
        source = NOWHERE
    order, count = unfilled_like(state.stands_for), 0
    while cards:
        card = first_of(state, cards, source)
        cards = excluding(cards, card)
        order[count] = card
        count += 1
    for index in range(count):
        _shift_in_sight(state, order[count - 1 - index if is_under else index], target, is_under, company)


@kernel
def move_cards(state: KitState, cards: int, target: int, is_under: bool) -> None:
    """They keep their order, if they are all from one ordered place. Else the lowest goes first."""
    if not cards:
        return
    layout = state.position.layout
    state.position.moved += 1
    state.position.moved_along += size_of(cards) - 1
    source = layout.place[lowest(cards)]
    if state.is_watched or _has_ring(state, target) or cards != layout.cards[source]:
        _move_one_by_one(state, cards, source, target, is_under)
        return
    join(layout, anchor(layout, source), anchor(layout, source))
    layout.cards[source] = 0
    layout.cards[target] |= cards
    layout.face_up &= ~cards
    while cards := cards & state.rules.all_cards:  # in each round, so that LLVM can narrow a small deck
        _label(state, lowest(cards), target)
        cards = without_lowest(cards)


@kernel
def _next_in_turn(target: int, first_place: int, places: int) -> int:
    return first_place if target + 1 == first_place + places else target + 1


@outlined
def deal_cards(state: KitState, source: int, targets: tuple[int, int, int], count: int) -> None:
    """One at a time to each of some places in turn. `targets` are the first, how many, and the one to begin with."""
    layout, (first_place, places, target) = state.position.layout, targets
    if not state.rules.is_ordered[source] or first_place <= source < first_place + places:
        raise Fault("cards are dealt from the top of an ordered zone, to other zones")
    if not 0 <= count <= size_of(layout.cards[source]):
        raise Fault("the stock, or the zone that is dealt from, does not hold so many cards")
    state.position.moved += count
    if state.is_watched or _has_ring(state, target) or layout.face_up:
        for _ in range(count):
            _shift_in_sight(state, top_of(layout, source), target, False, ALONE)
            target = _next_in_turn(target, first_place, places)
        return
    card = top_of(layout, source)
    for _ in range(count):
        layout.cards[target] |= state.rules.alone[card] & state.rules.all_cards
        _label(state, card, target)
        card = layout.below[card]
        target = _next_in_turn(target, first_place, places)
    for place in range(first_place, first_place + places):
        layout.cards[source] &= ~layout.cards[place]
    join(layout, card, anchor(layout, source))


@kernel
def _shuffle_in(order: Ints, count: int, card: int, stream: Stream) -> None:
    at = below(stream, count + 1)
    order[count] = order[at]
    order[at] = card


@kernel
def _stack(layout: CardLayout, order: Ints, count: int, place: int) -> None:
    lower = anchor(layout, place)
    for index in range(count):
        join(layout, lower, order[index])
        lower = order[index]
    join(layout, lower, anchor(layout, place))


@outlined
def _steer_order(state: KitState, order: Ints, count: int, stream: Stream) -> None:
    pile = unfilled_pile()
    pile.size = count
    for spot in range(count):
        pile.card[spot] = order[count - 1 - spot]
    steer(pile, state.position.steering, state.rules.given, state.rules.deck_size, stream)
    for spot in range(count):
        order[count - 1 - spot] = pile.card[spot]


@kernel
def shuffle_deck(state: KitState) -> None:
    """In a fresh layout."""
    order = unfilled_like(state.stands_for)
    for count in range(state.rules.deck_size):
        _shuffle_in(order, count, count + 1, state.position.shuffle)
    if rarely(is_steered(state.position.steering)):
        _steer_order(state, order, state.rules.deck_size, state.position.shuffle)
    _stack(state.position.layout, order, state.rules.deck_size, STOCK)


@outlined
def put_in_random_order(state: KitState, place: int) -> None:
    position, cards = state.position, state.position.layout.cards[place]
    stream = position.lasting_shuffle if state.rules.place_lasts[place] else position.shuffle
    order, count = unfilled_like(state.stands_for), 0
    stands_for, is_imagined = state.shuffled_as[state.shuffles % MOST_SHUFFLES], state.way == IMAGINED
    if is_imagined:  # it must get the same order as the true hand, with each card's stand-in
        state.shuffles += 1
        for true_card in range(1, state.rules.deck_size + 1):
            if has(cards, stands_for[true_card]):
                _shuffle_in(order, count, true_card, stream)
                count += 1
    elif cards == state.rules.all_cards:  # the same as below, but quicker for a whole shoe
        for count in range(state.rules.deck_size):
            _shuffle_in(order, count, count + 1, stream)
        count = state.rules.deck_size
    else:
        for card in each(cards):
            _shuffle_in(order, count, card, stream)
            count += 1
    if rarely(is_steered(position.steering)):
        _steer_order(state, order, count, stream)
    for index in range(count if is_imagined else 0):
        order[index] = stands_for[order[index]]
    _stack(position.layout, order, count, place)


@shared_kernel()
def shuffle_place(state: KitState, place: int) -> None:
    layout = state.position.layout
    layout.face_up &= ~layout.cards[place]
    if state.is_watched:
        note_shuffle(state, place)
    put_in_random_order(state, place)
