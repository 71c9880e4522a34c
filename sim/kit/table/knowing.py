"""What each seat knows of the cards. Everybody sees that a card moves, and from where to where."""

from simcards.sim.engine.events import Kind
from simcards.sim.kit.table.state import CARD, NO_CARD, NOWHERE, STOCK, THE_RULES, KitState
from simcards.sim.kit.table.telling import detail, tell, tell_move
from simcards.sim.native.apart import apart
from simcards.sim.native.bits import each, excluding, flipped_if, has, including, lowest, only, several
from simcards.sim.native.jit import kernel, outlined


@kernel
def sight_of(state: KitState, watcher: int) -> int:
    """The cards of which a seat knows where they lie."""
    if watcher == THE_RULES:
        return state.rules.all_cards
    if not state.tracking:
        raise RuntimeError("ask the view for its zones by name, in the strategy or a helper of it")
    return state.beliefs.known[watcher]


@outlined
def know_nothing(state: KitState) -> None:
    for seat in each(state.rules.everyone):
        state.beliefs.known[seat] = 0
        for place in range(state.rules.places):
            state.beliefs.may_hold[seat][place] = 0
        state.beliefs.may_hold[seat][STOCK] = state.rules.all_cards


@outlined
def _lose_track(state: KitState, seat: int, place: int) -> None:
    """The seat still knows that these cards are in the place, but no longer which is which."""
    beliefs, layout = state.beliefs, state.position.layout
    lost = layout.cards[place] & beliefs.known[seat] & ~layout.face_up
    if not lost:
        return
    beliefs.known[seat] &= ~lost
    for other in range(state.rules.places):
        beliefs.may_hold[seat][other] &= ~lost
    beliefs.may_hold[seat][place] |= lost


@outlined
def _take_for_its_twin(state: KitState, seat: int, card: int, place: int) -> None:
    """Who sees a card leave a hand must take it for the copy that he knew to be there."""
    beliefs, layout = state.beliefs, state.position.layout
    twins = state.rules.copies[card] & layout.cards[place] & beliefs.known[seat] & ~layout.face_up
    if not twins or has(beliefs.known[seat], card):
        return
    twin = lowest(twins)
    beliefs.known[seat] = excluding(beliefs.known[seat], twin)
    for other in range(state.rules.places):
        may_hold = beliefs.may_hold[seat][other]
        beliefs.may_hold[seat][other] = flipped_if(has(may_hold, card), excluding(may_hold, twin), twin)


@kernel
def _settle_answers(state: KitState, card: int, seers: int) -> None:
    """From now on, what these seats know of the card is all that they know of its being chosen."""
    for index in range(state.answered):
        answer = state.answers[index]
        if answer.kind == CARD and answer.option == card:
            answer.seers |= seers


@kernel
def _watch_move(state: KitState, card: int, target: int, seers: int, is_whole: bool) -> int:
    """Returns all who know which card it is."""
    rules, beliefs, layout = state.rules, state.beliefs, state.position.layout
    source = layout.place[card]
    moves_as_one = is_whole and not rules.is_ordered[target]
    can_be_followed = rules.is_ordered[source] or moves_as_one or not several(layout.cards[source])
    for seat in each(rules.everyone):
        if has(seers, seat):
            if rules.has_copies and not can_be_followed:
                _take_for_its_twin(state, seat, card, source)
            beliefs.known[seat] = including(beliefs.known[seat], card)
        elif not can_be_followed:
            _lose_track(state, seat, source)
        may_hold = beliefs.may_hold[seat]
        if has(beliefs.known[seat], card):
            seers |= only(seat)
        else:
            may_hold[target] |= may_hold[source]
        if source != target and not excluding(layout.cards[source], card) & ~beliefs.known[seat]:
            may_hold[source] = 0
    _settle_answers(state, card, rules.everyone)
    return seers


@kernel
def seers_of(state: KitState, card: int) -> int:
    """Those who see the card where it lies."""
    layout = state.position.layout
    return state.rules.everyone if has(layout.face_up, card) else state.rules.place_seers[layout.place[card]]


@apart()
def note_move(state: KitState, card: int, target: int, is_whole: bool) -> None:
    """Before the card moves. `is_whole` says that all cards of its place go with it."""
    seers = seers_of(state, card) | state.rules.place_seers[target]
    if state.tracking:
        seers = _watch_move(state, card, target, seers, is_whole)
    if state.narrating:
        tell_move(state, card, state.position.layout.place[card], target, seers)


@outlined
def note_shuffle(state: KitState, place: int) -> None:
    tell(state, Kind.SHUFFLE, state.rules.place_owner[place], NO_CARD, detail(state.rules.everyone, place, 0, 0))
    if state.tracking:
        for seat in each(state.rules.everyone):
            _lose_track(state, seat, place)


@apart(wide=("sort",))
def note_lack(state: KitState, place: int, sort: int, seers: int) -> None:
    """The place holds no card of this sort, besides those that these seats know to be there."""
    if not state.tracking or place == NOWHERE:
        return
    for seat in each(seers):
        is_true = not state.position.layout.cards[place] & sort & ~state.beliefs.known[seat]
        if is_true:
            state.beliefs.may_hold[seat][place] &= ~sort


@apart(wide=("cards",))
def note_shown(state: KitState, cards: int, seers: int) -> None:
    for card in each(cards):
        place = state.position.layout.place[card]
        all_seers = seers | seers_of(state, card)
        tell(state, Kind.SHOW, state.rules.place_owner[place], card, detail(all_seers, place, 0, seers))
        if state.tracking:
            _settle_answers(state, card, seers)
            for seat in each(seers):
                state.beliefs.known[seat] = including(state.beliefs.known[seat], card)
