"""Playing a card, from the moment it lands until it has acted. The steps are those of docs/eights.md."""

from simcards.sim.cards.faces import NO_SUIT, CardSet
from simcards.sim.engine.columns import WON
from simcards.sim.engine.events import Kind, Slip, emit, narration
from simcards.sim.engine.state import NOBODY, finish
from simcards.sim.games.eights.between_turns import offer_jump_or_pass_turn, seat_by_steps, tell_skip
from simcards.sim.games.eights.card_actions import CANCEL, run_action
from simcards.sim.games.eights.leaving import leave
from simcards.sim.games.eights.legal_moves import at_hand, possible_bluffs, stacking_faces
from simcards.sim.games.eights.moving import discard, draw_cards
from simcards.sim.games.eights.small_steps import (
    Flow,
    add_debt,
    ask,
    count_as_out,
    make_draw,
    next_seat,
    risk_fine,
    skips_of,
    top_card,
    turn_to,
)
from simcards.sim.games.eights.state import MAY_PASS, CardFacts, EightsPhase, EightsState, first_suit
from simcards.sim.native.bits import excluding, flipped_if, has, lowest, rarely
from simcards.sim.native.jit import kernel, outlined


@kernel
def _lay(state: EightsState, face: int) -> None:
    """The card becomes the top card, and its suit is in force."""
    position = state.position
    seat = position.turn
    discard(state, seat, face)
    emit(state, Kind.PLAY, seat, face)
    position.actor = seat
    position.suit = first_suit(state, face)
    position.idle = 0


@narration
def _tell_reverse(state: EightsState, card: CardFacts) -> None:
    if card.reverse:
        emit(state, Kind.REVERSE, state.position.actor)


@kernel
def _heed_reverse(state: EightsState, card: CardFacts) -> None:
    state.position.backwards ^= card.reverse
    _tell_reverse(state, card)


# The short cut, for a card that is played alone and passes the turn by its `steps`.


@kernel
def _finish_lone_card(state: EightsState, card: CardFacts, next_to_play: int) -> Flow:
    """Of all the steps, a simple card needs only the debt and the passing of the turn."""
    position = state.position
    near_the_end = position.size[position.actor] <= 1  # only then can a call, `no_finish` or a win follow
    if rarely(near_the_end | (not card.simple)):
        stacks_instead = card.cancel and has(state.rules.stacks[position.debt_face], card.face)
        position.play.actions_left = flipped_if(stacks_instead, card.actions, CANCEL)
        position.play.owed = card.draw
        return finish_card(state)
    add_debt(position, card.face, card.draw)
    tell_skip(state, card)
    return turn_to(position, next_to_play)


@kernel
def play_card(state: EightsState, face: int) -> Flow:
    position, card = state.position, state.rules.cards[face]
    seat = position.turn
    if rarely(card.needs_care):
        return begin_play(state, face, False)
    # The same seat as step 6 would find, looked up now so that the next turn need not wait for the rest.
    next_to_play = state.rules.after[position.backwards][seat][face]
    _lay(state, face)
    _heed_reverse(state, card)
    if card.names_suit:
        return ask(position, seat, EightsPhase.SUIT, state.rules.all_suits)
    return _finish_lone_card(state, card, next_to_play)


@kernel
def suit_chosen(state: EightsState, suit: int) -> Flow:
    card = top_card(state)
    state.position.suit = suit
    emit(state, Kind.NAME_SUIT, state.position.actor, number=suit)
    if rarely(card.needs_care):
        return finish_card(state)
    return _finish_lone_card(state, card, seat_by_steps(state, card))


# The long way, for a card that needs care.


@outlined
def begin_play(state: EightsState, face: int, is_foul: bool) -> Flow:
    """Note what only the position before the first card can tell, and lay it."""
    position, rules = state.position, state.rules
    play, seat = position.play, position.turn
    is_own_turn = position.phase == EightsPhase.TURN and not is_foul
    play.cards = 1
    play.suit_before = position.suit
    play.opens = position.phase == EightsPhase.OPENING
    play.replaces = rules.jump_in_replaces and position.phase == EightsPhase.JUMP
    play.under_debt = position.debt > 0
    play.cancels = rules.cards[face].cancel and not play.replaces and not has(stacking_faces(state), face)
    play.may_run = is_own_turn and not play.under_debt
    may_be_bluffed = has(rules.stacked_bluffs if play.under_debt else rules.bluffs, face)
    play.open_to_challenge = may_be_bluffed and (is_own_turn or position.phase == EightsPhase.DRAWN)
    play.bluffed = play.open_to_challenge and has(possible_bluffs(state, seat), face)
    _lay(state, face)
    may_add = rules.several_cards and not play.bluffed and (is_own_turn or position.phase == EightsPhase.SKIP)
    return go_on_laying(state, may_add)


@kernel
def addable_to(state: EightsState, card: CardFacts, may_run: bool) -> CardSet:
    same_rank = state.rules.of_rank[card.rank]
    return same_rank | state.rules.runs_on[card.face] if may_run else same_rank


@outlined
def go_on_laying(state: EightsState, may_add: bool) -> Flow:
    """Ask for one more card if the player may add one and has one, and else let the cards act."""
    position = state.position
    if may_add:
        cards = at_hand(state, position.actor) & addable_to(state, top_card(state), position.play.may_run)
        if cards:
            return ask(position, position.actor, EightsPhase.ADD, cards | MAY_PASS)
    return _let_act(state)


@outlined
def add_to_play(state: EightsState, face: int) -> Flow:
    state.position.play.cards += 1
    state.position.play.open_to_challenge = False
    _lay(state, face)
    return go_on_laying(state, True)


@kernel
def _join_those_under(state: EightsState, top: CardFacts) -> None:
    """The cards of its rank that lie directly under the top card, from this play, add to what it does."""
    position, play = state.position, state.position.play
    for depth in range(1, play.cards):
        under = state.rules.cards[position.pile[position.pile_size - 1 - depth]]
        if under.rank != top.rank:
            break
        _heed_reverse(state, under)
        if top.draw:
            play.owed += under.draw
        if skips_of(top, play.under_debt):
            play.skips += skips_of(under, play.under_debt)


@kernel
def _let_act(state: EightsState) -> Flow:
    """Step 1, once all cards are down: `reverse` acts, and a suit is named."""
    position, card = state.position, top_card(state)
    play = position.play
    play.owed = 0 if play.replaces else card.draw
    play.skips = skips_of(card, play.under_debt)
    play.next_to_play = NOBODY
    play.actions_left = flipped_if(play.cancels, excluding(card.actions, CANCEL), CANCEL)
    if not play.replaces:
        _heed_reverse(state, card)
    _join_those_under(state, card)
    if card.keeps_suit and not play.opens:
        position.suit = play.suit_before
        emit(state, Kind.NAME_SUIT, NOBODY, number=position.suit)
    elif (card.names_suit or card.suit == NO_SUIT) and not card.roulette:
        return ask(position, position.actor, EightsPhase.SUIT, state.rules.all_suits)
    return finish_card(state)


@outlined
def finish_card(state: EightsState) -> Flow:
    """The top card's remaining steps. After an action has waited for a choice, this goes on with the next."""
    position, play = state.position, state.position.play
    # Step 2, with the `dump_suit` and `cancel` of step 1 before it and the `call` of step 3 after it.
    while play.actions_left:
        action = lowest(play.actions_left)
        play.actions_left = excluding(play.actions_left, action)
        flow = run_action(action, state)
        if flow != Flow.GO_ON:
            return flow
    if position.size[position.actor] > 1:
        add_debt(position, position.top, play.owed)
    elif _calls_and_going_out(state, play.owed) == Flow.END_TURN:
        return Flow.END_TURN
    return offer_jump_or_pass_turn(state)


@kernel
def _calls_and_going_out(state: EightsState, owed: int) -> Flow:
    """Steps 3 and 4, for a player with one card or none. The play adds `owed` to the debt."""
    position = state.position
    if _last_calls(state) == Flow.END_TURN:
        return Flow.END_TURN
    add_debt(position, position.top, owed)
    return Flow.GO_ON if position.size[position.actor] else _go_out(state)


@kernel
def _last_calls(state: EightsState) -> Flow:
    """The last-card or the going-out call, and then `no_finish`. A card to cover with takes the last call's place."""
    position, rules = state.position, state.rules
    seat = position.actor
    if position.size[seat] == 1:
        return risk_fine(state, seat, rules.last_card_fine, Slip.FORGOT_LAST_CARD)
    if rarely(top_card(state).cover):
        flow = make_draw(state, seat, 1)
    else:
        flow = risk_fine(state, seat, rules.going_out_fine, Slip.FORGOT_GOING_OUT)
    if top_card(state).no_finish and rules.bad_finish_fine and not position.size[seat]:
        emit(state, Kind.FINE, seat, number=Slip.BAD_FINISH.value)
        return make_draw(state, seat, rules.bad_finish_fine)
    return flow


@kernel
def _go_out(state: EightsState) -> Flow:
    position, rules = state.position, state.rules
    seat = position.actor
    if position.winner == NOBODY:
        position.leavers.doubled = top_card(state).doubles
    count_as_out(position, seat)
    if rules.until_last:
        leave(state, seat)
        if position.players_in > 1:
            emit(state, Kind.OUT, seat)
            return Flow.GO_ON
    if rules.last_debt_paid:
        draw_cards(state, next_seat(state, seat), position.debt)
        position.debt = 0
    finish(position, WON, position.winner)
    return Flow.END_TURN
