"""Hands that follow each other: what one hands on to the next, and when a new match begins."""

from simcards.sim.engine.columns import PLAYING, SITTING, WHOLE_WIN
from simcards.sim.engine.protocols import MatchPlan, Succession
from simcards.sim.engine.state import NOBODY, hand_key
from simcards.sim.kit.table.events import tell_kept
from simcards.sim.kit.table.knowing import seers_of
from simcards.sim.kit.table.result import FOR_THE_MATCH
from simcards.sim.kit.table.scoring import ends_the_match, match_chance, total_after
from simcards.sim.kit.table.shuffling import clear_ring, put_in_random_order, settle
from simcards.sim.kit.table.state import STOCK, KitState
from simcards.sim.native.bits import each, empty_like
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import derive
from simcards.sim.native.structs import clear, copy
from simcards.sim.native.words_of_sets import fill_at

# Keys under that of a match. The lower ones are those of its first hand.
_LASTING_SHUFFLE, _LATER_HANDS = 100, 101


@kernel
def _begin_match(state: KitState, seed: int, match: int) -> None:
    position = state.position
    position.match_number = match
    position.hand_number = position.deal_moved = 0
    position.lasting_shuffle.counter = derive(hand_key(seed, match), _LASTING_SHUFFLE)
    clear(position.totals)
    for seat in each(state.rules.everyone):
        position.chances[seat] = WHOLE_WIN // state.rules.players


@kernel
def _pass_the_deal(state: KitState) -> None:
    position = state.position
    for seat in each(state.rules.everyone if state.rules.aim == FOR_THE_MATCH else 0):
        position.chances[seat] = match_chance(state, seat)
    for seat in each(state.rules.everyone):
        position.totals[seat] = total_after(state, seat)
    position.hand_number += 1
    position.deal_moved = position.deal_moved + 1 if position.deal_moved + 1 < state.rules.players else 0


@kernel
def _match_goes_on(state: KitState) -> bool:
    """A hand that was left unfinished ends it too."""
    position = state.position
    has_room = position.hand_number + 1 < state.schedule.most_hands
    return has_room and position.outcome != PLAYING and not ends_the_match(state)


@outlined
def key_of_next_hand(state: KitState, seed: int, number: int) -> int:
    """Go on from the hand that the state holds. The key depends only on the match and the hand's place in it."""
    position, schedule = state.position, state.schedule
    if not position.in_matches:
        position.match_number = number
        return hand_key(seed, number)
    if not schedule.has_begun or (schedule.in_sittings and number % SITTING == 0):
        _begin_match(state, seed, number * schedule.spacing)
    elif _match_goes_on(state):
        _pass_the_deal(state)
    else:
        _begin_match(state, seed, position.match_number + 1)
    schedule.has_begun = True
    of_the_match = hand_key(seed, position.match_number)
    return derive(of_the_match, _LATER_HANDS + position.hand_number) if position.hand_number else of_the_match


@kernel
def clear_loose_numbers(state: KitState) -> None:
    """In the first hand of a match, all are."""
    is_later = state.position.hand_number > 0 and state.rules.has_lasting_numbers
    for slot in range(state.rules.slots):
        state.position.numbers[slot] *= is_later and state.rules.lasts[slot] != 0


@kernel
def _lose_sight(state: KitState, seat: int, gathered: int) -> None:
    beliefs = state.beliefs
    may_hold, lost = beliefs.may_hold[seat], gathered & beliefs.known[seat]
    beliefs.known[seat] &= ~gathered
    in_the_stock = lost
    for place in range(state.rules.places):
        if state.rules.place_lasts[place]:
            may_hold[place] &= ~lost
        else:
            in_the_stock |= may_hold[place]
            may_hold[place] = 0
    may_hold[STOCK] = in_the_stock


@kernel
def _forget_owners(state: KitState) -> None:
    layout, rules = state.position.layout, state.rules
    copy(layout.owner, rules.fresh.owner)
    for place in range(rules.places):
        if rules.place_lasts[place] and rules.place_owner[place] != NOBODY:
            for card in each(layout.cards[place]):
                layout.owner[card] = rules.place_owner[place]
                if state.narrating and place == rules.hand[rules.place_owner[place]]:
                    tell_kept(state, card, place, seers_of(state, card))


@outlined
def gather_loose_cards(state: KitState) -> None:
    """All that lie in no lasting zone are shuffled into the stock."""
    layout, rules = state.position.layout, state.rules
    gathered = empty_like(rules.all_cards)
    for place in range(rules.places):
        if not rules.place_lasts[place]:
            gathered |= layout.cards[place] & rules.all_cards
            layout.cards[place] = 0
            clear_ring(state, place)
    layout.cards[STOCK] = gathered
    layout.face_up &= ~gathered
    fill_at(layout.place, gathered, STOCK)
    put_in_random_order(state, STOCK)
    _forget_owners(state)
    if state.tracking:
        for seat in each(rules.everyone):
            _lose_sight(state, seat, gathered)


def _follow(state: KitState, plan: MatchPlan) -> None:
    schedule = state.schedule
    schedule.has_begun, schedule.in_sittings = False, plan.in_sittings
    schedule.most_hands, schedule.spacing = plan.most_hands, plan.spacing
    state.position.in_matches = True
    state.position.target = plan.target * state.rules.units_a_point


def _take_over(state: KitState, earlier: KitState) -> None:
    for place in range(earlier.rules.places):
        settle(earlier, place)
    copy(state.position, earlier.position)
    copy(state.schedule, earlier.schedule)
    if state.tracking:
        copy(state.beliefs, earlier.beliefs)


SUCCESSION = Succession(_follow, key_of_next_hand, _take_over)
