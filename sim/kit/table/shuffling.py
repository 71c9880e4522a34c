"""Shuffling a place, and the order of its cards.

A shuffle draws the cards from the top down, so a hand that nobody watches draws only those that it needs. Until then
they are *undrawn*: they lie under the place's ring, and are no part of it. Their order is the same either way.
"""

from simcards.sim.engine.steering import is_steered, steer, unfilled_pile
from simcards.sim.kit.table.knowing import note_shuffle
from simcards.sim.kit.table.rings import anchor, bottom_of, is_a_card, join, link_on_top, link_under, top_of
from simcards.sim.kit.table.state import IMAGINED, MOST_SHUFFLES, STOCK, KitState, Undrawn
from simcards.sim.native.bits import each, empty_like, flipped_if, has, rarely, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.shared_kernels import shared_kernel
from simcards.sim.native.streams import below, next_word
from simcards.sim.native.structs import Ints


@kernel
def _undrawn_of(state: KitState, place: int) -> Undrawn:
    return state.position.undrawn[int(place != STOCK)]


@kernel
def has_undrawn(state: KitState, place: int) -> bool:
    """The rules come first, since a long job knows them as constants."""
    if state.rules.place_seers[place] or not state.rules.is_ordered[place]:
        return False
    undrawn = _undrawn_of(state, place)
    return undrawn.left > 0 and undrawn.place == place


@outlined
def _line_up(state: KitState, undrawn: Undrawn) -> None:
    undrawn.is_lined_up = True
    if undrawn.left == state.rules.deck_size:  # the same as below, but quicker for a whole deck
        for index in range(state.rules.deck_size):
            undrawn.cards[index] = index + 1
        return
    for index, card in enumerate(each(undrawn.shuffled & state.rules.all_cards)):
        undrawn.cards[index] = card


@kernel
def _ready_to_draw(state: KitState, place: int) -> Undrawn:
    undrawn = _undrawn_of(state, place)
    if rarely(not undrawn.is_lined_up):
        _line_up(state, undrawn)
    return undrawn


@kernel
def _draw(undrawn: Undrawn) -> int:
    """The card takes the place of the last that was undrawn."""
    last, chosen = undrawn.left - 1, below(undrawn.stream, undrawn.left)
    card = undrawn.cards[chosen]
    undrawn.cards[chosen] = undrawn.cards[last]
    undrawn.cards[last] = card
    undrawn.left = last
    return card


@outlined
def _draw_the_rest(state: KitState, place: int) -> None:
    undrawn = _ready_to_draw(state, place)
    while undrawn.left:
        link_under(state.position.layout, _draw(undrawn), place)


@kernel
def settle(state: KitState, place: int) -> None:
    """Afterwards the ring of the place has all its cards."""
    if rarely(has_undrawn(state, place)):
        _draw_the_rest(state, place)


@kernel
def top_card(state: KitState, place: int) -> int:
    layout = state.position.layout
    if has_undrawn(state, place) and not is_a_card(layout, top_of(layout, place)):
        link_on_top(layout, _draw(_ready_to_draw(state, place)), place)
    return top_of(layout, place)


@kernel
def take_from_the_top(state: KitState, place: int, count: int, taken: Ints) -> None:
    """Out of the order of a place, which has so many. Its set is left as it is."""
    layout, from_the_ring = state.position.layout, 0
    while from_the_ring < count and is_a_card(layout, top_of(layout, place)):
        card = top_of(layout, place)
        join(layout, layout.below[card], anchor(layout, place))
        taken[from_the_ring] = card
        from_the_ring += 1
    if from_the_ring < count:
        undrawn = _ready_to_draw(state, place)
        for index in range(from_the_ring, count):
            taken[index] = _draw(undrawn)


@kernel
def bottom_card(state: KitState, place: int) -> int:
    settle(state, place)
    return bottom_of(state.position.layout, place)


@kernel
def clear_ring(state: KitState, place: int) -> None:
    """For a place that all its cards leave."""
    layout = state.position.layout
    join(layout, anchor(layout, place), anchor(layout, place))
    if has_undrawn(state, place):
        _undrawn_of(state, place).left = 0


@outlined
def _steer_order(state: KitState, undrawn: Undrawn, count: int) -> None:
    pile = unfilled_pile()
    pile.size = count
    for spot in range(count):
        pile.card[spot] = undrawn.cards[count - 1 - spot]
    steer(pile, state.position.steering, state.rules.given, state.rules.deck_size, undrawn.stream)
    for spot in range(count):
        undrawn.cards[count - 1 - spot] = pile.card[spot]


@kernel
def _stood_for(state: KitState, stands_for: Ints, cards: int) -> int:
    true_cards = empty_like(cards)
    for true_card in each(state.rules.all_cards):
        true_cards = flipped_if(has(cards, stands_for[true_card]), true_cards, true_card)
    return true_cards


@outlined
def _draw_all(state: KitState, place: int) -> None:
    """An imagined hand must get the same order as the true one, with each card's stand-in."""
    undrawn, is_imagined = _undrawn_of(state, place), state.way == IMAGINED
    stands_for, count = state.shuffled_as[state.shuffles % MOST_SHUFFLES], undrawn.left
    if is_imagined:
        state.shuffles += 1
        undrawn.shuffled = _stood_for(state, stands_for, undrawn.shuffled)
    _line_up(state, undrawn)
    for _ in range(count):
        _draw(undrawn)
    if rarely(is_steered(state.position.steering)):
        _steer_order(state, undrawn, count)
    for index in range(count):
        card = undrawn.cards[index]
        link_on_top(state.position.layout, stands_for[card] if is_imagined else card, place)


@outlined
def put_in_random_order(state: KitState, place: int) -> None:
    position, undrawn = state.position, _undrawn_of(state, place)
    clear_ring(state, place)
    if rarely(undrawn.left):  # of another place
        _draw_the_rest(state, undrawn.place)
    undrawn.place = place
    undrawn.stream.counter = next_word(position.lasting_shuffle if state.rules.place_lasts[place] else position.shuffle)
    undrawn.shuffled = position.layout.cards[place]
    undrawn.left = size_of(undrawn.shuffled)
    undrawn.is_lined_up = False
    if not state.is_straight or state.narrating or is_steered(position.steering):
        _draw_all(state, place)


@shared_kernel()
def shuffle_place(state: KitState, place: int) -> None:
    layout = state.position.layout
    layout.face_up &= ~layout.cards[place]
    if state.is_watched:
        note_shuffle(state, place)
    put_in_random_order(state, place)
