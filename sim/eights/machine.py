"""The step machine of Eights: dealing, turns and the result."""

from simcards.sim.cards import JOKER, CardSet
from simcards.sim.clues import gain_hidden, pick_card
from simcards.sim.columns import BLOCKED, HAND_COLUMNS, PLAYING, SEAT_COLUMNS
from simcards.sim.eights import effects
from simcards.sim.eights.effects import add_debt, ask, name_suit, neighbour, play_card, resolve, wins_by_square
from simcards.sim.eights.moving import can_draw, draw_card, draw_cards, note_piled, pass_card, put_on_pile, swap_hands
from simcards.sim.eights.state import (
    DRAW,
    DRAWN,
    FOUL_SEEN,
    FOUL_UNSEEN,
    GIVE,
    JUMP,
    NO_CARD,
    OPENING,
    PASS,
    SUIT,
    SWAP,
    TURN,
    VICTIM,
    State,
    new_state,
)
from simcards.sim.native.bits import each, either, rarely
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.lanes import rule_out
from simcards.sim.native.streams import below, happens
from simcards.sim.native.structs import clear
from simcards.sim.state import (
    NOBODY,
    capped,
    count_turn,
    everyone,
    finish,
    follow_lead,
    record_places,
    refill,
    take_top,
)

__all__ = ["AUTOMATIC", "State", "apply", "deal", "new_state", "record"]

AUTOMATIC = NO_CARD
PLAYS, DRAWS, RESHUFFLES, LEAD_CHANGES = range(len(HAND_COLUMNS), len(HAND_COLUMNS) + 4)
POINTS, DEALT_POINTS, DEALT_WILD = range(len(SEAT_COLUMNS), len(SEAT_COLUMNS) + 3)


@kernel
def wanted(state: State) -> CardSet:
    """The faces that may go on the pile."""
    rules = state.rules
    faces: int = either(
        state.debt, rules.answers[state.debt_rank], rules.follows[state.top >> 2] | rules.of_suit[state.suit]
    )
    return faces


@kernel
def playable(state: State, seat: int) -> CardSet:
    rules, hand = state.rules, state.hand[seat]
    if rarely(rules.picky) and not state.debt and hand & rules.of_suit[state.suit]:
        hand &= ~rules.picky
    return hand & wanted(state)


@kernel
def begin_turn(state: State) -> None:
    rules = state.rules
    cards = playable(state, state.turn)
    state.phase = TURN
    if can_draw(state):
        state.legal = cards | either(cards, either(state.debt, rules.pay_option, rules.draw_option), 1 << DRAW)
    elif state.debt:
        state.legal = cards | rules.pay_option if cards else 1 << DRAW
    else:
        state.legal = cards or 1 << PASS


@kernel
def _end_turn(state: State) -> None:
    follow_lead(state)
    if rarely(state.outcome != PLAYING):
        return
    if rarely(state.idle >= state.players):
        finish(state, BLOCKED, NOBODY)
    elif not capped(state):
        begin_turn(state)


@kernel
def _note_stuck(state: State, seat: int) -> None:
    """The table learns that `seat` has no card that fits."""
    if rarely(state.tracking):
        rule_out(
            state.room[seat], wanted(state) if state.debt else wanted(state) & ~state.rules.picky | 1 << state.suit
        )


@kernel
def _pay(state: State, seat: int) -> bool:
    if not state.rules.pay_option:
        _note_stuck(state, seat)
    for _ in range(state.debt):
        if not draw_card(state, seat):
            break
    state.debt = 0
    if not wins_by_square(state, seat) and state.rules.debt_ends_turn:
        state.turn = neighbour(state, seat)
    return True


@kernel
def _look_for_card(state: State, seat: int, telling: bool) -> bool:
    """Draw in search of a play. `telling`: the table knows that no card in the hand fits."""
    rules = state.rules
    for _ in range(rules.draw_limit):
        if telling:
            _note_stuck(state, seat)
        face = draw_card(state, seat)
        if not face:
            break
        state.idle = 0
        if wins_by_square(state, seat):
            return True
        if (rules.then_play or rules.draw_limit > 1) and playable(state, seat) >> face & 1:
            if rules.then_play:
                return ask(state, seat, DRAWN, 1 << face | (1 << PASS if rules.draw_option else 0))
            break
    if telling and rules.then_play:
        _note_stuck(state, seat)
    state.turn = neighbour(state, seat)
    return True


@outlined
def _foul(state: State, seat: int) -> bool:
    face = pick_card(state.count[seat], state.hand[seat], state.size[seat], state.luck)
    if not happens(state.luck, state.rules.notice):
        state.slips |= FOUL_UNSEEN
        return play_card(state, face)
    state.slips |= FOUL_SEEN
    _note_stuck(state, seat)
    for observer in range(state.players):
        state.known[observer][seat] |= 1 << face
    state.informed = everyone(state)
    size = state.size[seat]
    draw_cards(state, seat, state.rules.foul_fine)
    if state.size[seat] > size:
        state.idle = 0
    return wins_by_square(state, seat) or _look_for_card(state, seat, False)


@kernel
def _go_without(state: State) -> bool:
    seat = state.turn
    if state.debt:
        return _pay(state, seat)
    state.idle += 1
    if rarely(state.rules.foul) and not state.legal & ~NO_CARD and happens(state.luck, state.rules.foul):
        return _foul(state, seat)
    return _look_for_card(state, seat, not state.rules.draw_option)


@outlined
def _answer(state: State, move: int) -> bool:
    """A move in one of the rarer phases. Returns whether the turn is over."""
    phase, seat = state.phase, state.turn
    if phase == GIVE:
        pass_card(state, seat, neighbour(state, seat), move)
        state.to_give -= 1
        return resolve(state, effects.GIVING)
    if phase == SWAP:
        swap_hands(state, seat, move)
        return resolve(state, effects.SWAPPED)
    if phase == VICTIM:
        draw_cards(state, move, state.rules.cards[state.top].draw_chosen)
        return wins_by_square(state, move) or resolve(state, effects.FINED)
    if phase > OPENING:
        state.turn = move
        return True
    if move == PASS:
        if phase == JUMP:
            return resolve(state, effects.JUMPING)
        state.turn = neighbour(state, seat)
        return True
    if phase != DRAWN:
        follow_lead(state)
        count_turn(state)
    return play_card(state, move)


@kernel
def apply(state: State, move: int) -> None:
    if state.phase == TURN:
        count_turn(state)
        over = play_card(state, move) if move < PASS else _go_without(state)
    elif state.phase == SUIT:
        over = name_suit(state, move)
    else:
        over = _answer(state, move)
    if over:
        _end_turn(state)


@outlined
def turn_starter(state: State) -> None:
    stock, rules = state.stock, state.rules
    face = take_top(stock, state.shuffle)
    if not rules.starters >> face & 1:
        others = 0
        for place in range(stock.left):
            others |= 1 << stock.faces[place]
        while others & rules.starters and not rules.starters >> face & 1:
            # Under the cards whose order is given, if any, it is shuffled with the rest.
            for place in range(stock.left, stock.left - stock.fixed, -1):
                stock.faces[place] = stock.faces[place - 1]
            stock.faces[stock.left - stock.fixed] = face
            stock.left += 1
            face = take_top(stock, state.shuffle)
    put_on_pile(state, face)
    note_piled(state, face)
    state.suit = face & 3 if face < JOKER else below(state.shuffle, 4)
    if rules.starter_acts:
        card = rules.cards[face]
        state.backwards = card.reverse
        add_debt(state, card)
        state.turn = rules.onward[state.backwards][card.step][state.players - 1]


@outlined
def start_play(state: State) -> None:
    """From the dealt hands to the first move."""
    for seat in range(state.players):
        if wins_by_square(state, seat):
            return
    for faces in (state.rules.opening, state.rules.opening_rank):
        for seat in range(state.players if faces else 0):
            if state.hand[seat] & faces:
                ask(state, seat, OPENING, state.hand[seat] & faces)
                return
    turn_starter(state)
    begin_turn(state)


@kernel
def _deal_to(state: State, seat: int) -> None:
    rules, count = state.rules, state.count[seat]
    clear(count)
    hand = points = wild = 0
    for _ in range(rules.deal_cards):
        face = take_top(state.stock, state.shuffle)
        hand |= 1 << face
        count[face] += 1
        points += rules.cards[face].points
        wild += rules.wild >> face & 1
    state.hand[seat] = hand
    state.size[seat] = rules.deal_cards
    state.seat_rows[DEALT_POINTS][seat] = points
    state.seat_rows[DEALT_WILD][seat] = wild
    if state.tracking:
        clear(state.known[seat])
        clear(state.room[seat])
        gain_hidden(state.room[seat], rules.deal_cards)


@outlined
def deal(state: State) -> None:
    state.top = state.suit = state.backwards = state.debt = state.debt_rank = state.idle = state.pile_size = 0
    state.plays = state.draws = state.reshuffles = state.informed = 0
    clear(state.piled)
    refill(state.stock, state.rules.deck, state.rules.deck_size)
    # The stock is in random order, so dealing hand by hand is as good as dealing card by card.
    for seat in range(state.players):
        _deal_to(state, seat)
    start_play(state)


@outlined
def record(state: State) -> None:
    state.hand_row[PLAYS] = state.plays
    state.hand_row[DRAWS] = state.draws
    state.hand_row[RESHUFFLES] = state.reshuffles
    state.hand_row[LEAD_CHANGES] = state.lead_changes
    for seat in range(state.players):
        points = 0
        for face in each(state.hand[seat]):
            points += state.rules.cards[face].points * state.count[seat][face]
        state.seat_rows[POINTS][seat] = 0 if seat == state.winner else points
    record_places(state, POINTS)
