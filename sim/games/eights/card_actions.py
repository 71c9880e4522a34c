"""What a card does once it is down: a function for each effect whose stage is ACTION.

They act in the order in which they stand here, and only for a card that has the effect. One that waits for a choice
has a second function, which the machine calls with the answer.
"""

from collections.abc import Callable

from simcards.sim.cards.faces import NO_SUIT
from simcards.sim.cards.sets import pick_card
from simcards.sim.engine.columns import PLAYING
from simcards.sim.engine.events import Kind, Slip, emit
from simcards.sim.games.eights import beliefs
from simcards.sim.games.eights.effects import EFFECTS, Stage
from simcards.sim.games.eights.moving import discard, pass_card, put_on_pile, rotate_hands, swap_hands
from simcards.sim.games.eights.small_steps import (
    Flow,
    ask,
    make_draw,
    next_seat,
    others_in,
    previous_seat,
    risk_fine,
    top_card,
    unless_square,
)
from simcards.sim.games.eights.state import EightsPhase, EightsState
from simcards.sim.native.bits import each
from simcards.sim.native.calls import FAILED, call_one
from simcards.sim.native.jit import kernel, switch
from simcards.sim.rules.own_effects import EffectRaised

Action = Callable[[EightsState], Flow]
_ACTIONS: dict[str, Action] = {}


def action(function: Action) -> Action:
    """Make `function` the action of the effect that has its name."""
    _ACTIONS[function.__name__] = kernel(function)
    return function


@action
def dump_suit(state: EightsState) -> Flow:
    position, card = state.position, top_card(state)
    if card.suit == NO_SUIT:
        return Flow.GO_ON
    seat, whole_suit = position.actor, state.rules.of_suit[card.suit]
    suited = whole_suit & ~state.rules.not_last
    position.pile_size -= 1  # lift the card, so that the others go under it
    for face in each(position.hand[seat] & suited):
        for _ in range(position.count[seat][face]):
            discard(state, seat, face)
            emit(state, Kind.SHED, seat, face)
    put_on_pile(position, card.face)
    if state.tracking and suited == whole_suit:
        beliefs.note_lacking_suit(state, seat, card.suit, suited)
    elif state.tracking:
        beliefs.note_lacking(state, seat, suited)
    return Flow.GO_ON


@action
def cancel(state: EightsState) -> Flow:
    """It is left out for a card that stacks instead. Of several cards, the first decides."""
    state.position.debt = 0
    return Flow.GO_ON


@action
def give(state: EightsState) -> Flow:
    state.position.play.gifts_left = top_card(state).give
    return _ask_for_gift(state)


@kernel
def _ask_for_gift(state: EightsState) -> Flow:
    position = state.position
    seat = position.actor
    if position.play.gifts_left and position.size[seat]:
        return ask(position, seat, EightsPhase.GIVE, position.hand[seat])
    return unless_square(state, next_seat(state, seat))


@kernel
def gift_chosen(state: EightsState, face: int) -> Flow:
    seat = state.position.actor
    emit(state, Kind.GIVE, seat)
    pass_card(state, seat, next_seat(state, seat), face)
    state.position.play.gifts_left -= 1
    return _ask_for_gift(state)


@action
def take(state: EightsState) -> Flow:
    position = state.position
    giver = position.actor
    taker = next_seat(state, giver)
    for _ in range(min(top_card(state).take, position.size[giver])):
        face = pick_card(position.count[giver], position.hand[giver], position.size[giver], position.luck)
        pass_card(state, giver, taker, face)
    return unless_square(state, taker)


@action
def swap(state: EightsState) -> Flow:
    seat = state.position.actor
    if not state.position.size[seat]:
        return Flow.GO_ON
    return ask(state.position, seat, EightsPhase.SWAP, others_in(state, seat))


@kernel
def swap_chosen(state: EightsState, other: int) -> Flow:
    emit(state, Kind.SWAP, state.position.actor, other=other)
    swap_hands(state, state.position.actor, other)
    return Flow.GO_ON


@action
def rotate(state: EightsState) -> Flow:
    seat = state.position.actor
    if state.position.size[seat]:
        emit(state, Kind.ROTATE, seat)
        rotate_hands(state)
    return Flow.GO_ON


@action
def draw_chosen(state: EightsState) -> Flow:
    seat = state.position.actor
    return ask(state.position, seat, EightsPhase.VICTIM, others_in(state, seat))


@kernel
def victim_chosen(state: EightsState, victim: int) -> Flow:
    emit(state, Kind.PICK_VICTIM, state.position.actor, other=victim)
    return make_draw(state, victim, top_card(state).draw_chosen)


@action
def draw_previous(state: EightsState) -> Flow:
    victim = previous_seat(state, state.position.actor)
    return make_draw(state, victim, top_card(state).draw_previous)


@action
def draw_all(state: EightsState) -> Flow:
    actor = state.position.actor
    victim = next_seat(state, actor)
    while victim != actor:
        if make_draw(state, victim, top_card(state).draw_all) == Flow.END_TURN:
            return Flow.END_TURN
        victim = next_seat(state, victim)
    return Flow.GO_ON


@action
def effect(state: EightsState) -> Flow:
    """The user's own."""
    emit(state, Kind.OWN_EFFECT, state.position.actor, state.position.top)
    if call_one(state.effects, top_card(state).effect - 1, state) == FAILED:
        raise EffectRaised
    return Flow.GO_ON if state.position.outcome == PLAYING else Flow.END_TURN


@action
def call(state: EightsState) -> Flow:
    return risk_fine(state, state.position.actor, top_card(state).call, Slip.FORGOT_CALL)


ACTION_NAMES = tuple(_ACTIONS)
CANCEL = ACTION_NAMES.index("cancel")
run_action = switch(list(_ACTIONS.values()), "eights.actions")  # takes a place in ACTION_NAMES, and the state

if _odd := {name for name, row in EFFECTS.items() if row.stage == Stage.ACTION} ^ set(ACTION_NAMES):
    raise TypeError(f"An action needs both a row in effects.py and a function here: {', '.join(_odd)}")
