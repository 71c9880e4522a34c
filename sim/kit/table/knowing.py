"""What each seat knows of the cards. Everybody sees that a card moves, and from where to where."""

from simcards.sim.engine.events import Kind, detail
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.table.events import tell, tell_move
from simcards.sim.kit.table.mixing import (
    blur_owners,
    follow_owner,
    mix_arrival,
    mix_departure,
    mix_shuffle,
    who_minds_an_arrival,
)
from simcards.sim.kit.table.state import CARD, NO_CARD, NOWHERE, STOCK, THE_RULES, KitState, trail_of
from simcards.sim.native.bits import (
    each,
    empty_like,
    excluding,
    flipped_if,
    has,
    including,
    lowest,
    only,
    only_if,
    rarely,
    several,
)
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.shared_kernels import shared_kernel
from simcards.sim.native.structs import clear

ALONE, WITH_SOME, WITH_ALL = range(3)  # how a card moves: by itself, or with some or all others of its place


@kernel
def sight_of(state: KitState, watcher: int) -> int:
    """The cards of which a seat knows where they lie."""
    if watcher == THE_RULES:
        return state.rules.all_cards
    if not state.tracking:
        raise RuntimeError("ask the view for its zones by name, in the strategy or a helper of it")
    return state.beliefs.known[watcher]


@outlined
def know_no_card(state: KitState) -> None:
    for seat in each(state.rules.everyone):
        state.beliefs.known[seat] = 0
        for place in range(state.rules.places):
            state.beliefs.may_hold[seat][place] = 0
        state.beliefs.may_hold[seat][STOCK] = state.rules.all_cards


@outlined
def begin_knowing(state: KitState) -> None:
    """All that a new hand forgets, whatever cards it keeps."""
    state.beliefs.has_heaps = False
    state.beliefs.heard.count = 0
    for seat in each(state.rules.everyone):
        state.beliefs.owners[seat].blurred = state.beliefs.owners[seat].traced = 0
    for seat in each(state.imaginers):
        trail = trail_of(state, seat)
        trail.clues = trail.mixed = trail.mixed_before = 0
        trail.guessed = 1
        trail.is_lost = False
        clear(trail.guesses[0])
        clear(trail.owners)


@outlined
def _lose_track(state: KitState, seat: int, place: int) -> int:
    """Returns the cards of which the seat still knows that they are in the place, but no longer which is which."""
    beliefs, layout = state.beliefs, state.position.layout
    lost = layout.cards[place] & beliefs.known[seat] & ~layout.face_up
    if not lost:
        return lost
    beliefs.known[seat] &= ~lost
    for other in range(state.rules.places):
        beliefs.may_hold[seat][other] &= ~lost
    beliefs.may_hold[seat][place] |= lost
    return lost


@outlined
def _take_for_its_copy(state: KitState, seat: int, card: int, place: int) -> None:
    """Who sees a card leave a hand must take it for the copy that he knew to be there."""
    beliefs, layout = state.beliefs, state.position.layout
    known_copies = state.rules.copies[card] & layout.cards[place] & beliefs.known[seat] & ~layout.face_up
    unknown = layout.cards[place] & ~beliefs.known[seat]
    if known_copies and unknown and state.rules.place_owner[place] == NOBODY:
        blur_owners(state, seat, unknown | known_copies, known_copies)
    if not known_copies or has(beliefs.known[seat], card):
        return
    copy = lowest(known_copies)
    beliefs.known[seat] = excluding(beliefs.known[seat], copy)
    for other in range(state.rules.places):
        may_hold = beliefs.may_hold[seat][other]
        beliefs.may_hold[seat][other] = flipped_if(has(may_hold, card), excluding(may_hold, copy), copy)


@kernel
def _knowers_of(state: KitState, card: int) -> int:
    knowers = 0
    for seat in each(state.rules.everyone):
        knowers |= only_if(has(state.beliefs.known[seat], card), seat)
    return knowers


@kernel
def _settle_answers(state: KitState, cards: int, seers: int) -> None:
    """Before cards move or are shown. If all were chosen, these seats now know as much of that as of the cards.

    A chosen card that goes with others does not stand out, and a secret choice among known cards stays secret.
    """
    chosen = empty_like(cards)
    for index in range(state.answered):
        if state.answers[index].kind == CARD:
            chosen = including(chosen, state.answers[index].option)
    if not state.tracking or cards & ~chosen:
        return
    for index in range(state.answered):
        answer = state.answers[index]
        if answer.kind == CARD and has(cards, answer.option):
            answer.seers |= seers & ~_knowers_of(state, answer.option) if answer.is_secret else seers


@shared_kernel(wide=("cards",))
def note_moving_together(state: KitState, cards: int) -> None:
    _settle_answers(state, cards, state.rules.everyone)


@kernel
def _watch_move(state: KitState, card: int, target: int, seers: int, company: int) -> int:
    """Returns all who know which card it is."""
    rules, beliefs, layout = state.rules, state.beliefs, state.position.layout
    source = layout.place[card]
    if company == ALONE and state.answered:
        _settle_answers(state, rules.alone[card], rules.everyone)
    moves_as_one = company == WITH_ALL and not rules.is_ordered[target]
    can_be_followed = rules.is_ordered[source] or moves_as_one or not several(layout.cards[source])
    staying = excluding(layout.cards[source], card)
    minding = who_minds_an_arrival(state, target)
    for seat in each(rules.everyone):
        if has(seers, seat):
            if rules.has_copies and not can_be_followed:
                _take_for_its_copy(state, seat, card, source)
            beliefs.known[seat] = including(beliefs.known[seat], card)
        elif not can_be_followed:
            lost = _lose_track(state, seat, source)
            if lost:
                mix_departure(state, seat, source, lost)
        if rarely(beliefs.has_heaps):
            follow_owner(state, seat, card, source, target)
        may_hold = beliefs.may_hold[seat]
        if has(beliefs.known[seat], card):
            seers |= only(seat)
        else:
            may_hold[target] |= may_hold[source]
            if has(minding, seat):
                mix_arrival(state, seat, card, target)
        if source != target and not staying & ~beliefs.known[seat]:
            may_hold[source] = 0
    return seers


@kernel
def seers_of(state: KitState, card: int) -> int:
    """Those who see the card where it lies."""
    layout = state.position.layout
    return state.rules.everyone if has(layout.face_up, card) else state.rules.place_seers[layout.place[card]]


@shared_kernel()
def note_move(state: KitState, card: int, target: int, company: int) -> None:
    """Before the card moves."""
    seers = seers_of(state, card) | state.rules.place_seers[target]
    if state.tracking:
        seers = _watch_move(state, card, target, seers, company)
    if state.narrating:
        tell_move(state, card, state.position.layout.place[card], target, seers)


@outlined
def note_shuffle(state: KitState, place: int) -> None:
    tell(state, Kind.SHUFFLE, state.rules.place_owner[place], NO_CARD, detail(state.rules.everyone, place, 0, 0))
    if state.tracking:
        for seat in each(state.rules.everyone):
            mix_shuffle(state, seat, place, _lose_track(state, seat, place))


@shared_kernel(wide=("sort",))
def note_lack(state: KitState, place: int, sort: int, seers: int) -> None:
    """The place holds no card of this sort, besides those that these seats know to be there."""
    if not state.tracking or place == NOWHERE:
        return
    for seat in each(seers):
        is_true = not state.position.layout.cards[place] & sort & ~state.beliefs.known[seat]
        if is_true:
            state.beliefs.may_hold[seat][place] &= ~sort


@shared_kernel(wide=("cards",))
def note_shown(state: KitState, cards: int, source: int, seers: int) -> None:
    """`source` is where they were picked out."""
    if not cards and source != NOWHERE and state.rules.place_owner[source] != NOBODY:
        tell(state, Kind.SHOW, state.rules.place_owner[source], NO_CARD, detail(seers, source, 0, seers))
    _settle_answers(state, cards, seers)
    for card in each(cards):
        place = state.position.layout.place[card]
        all_seers = seers | seers_of(state, card)
        tell(state, Kind.SHOW, state.rules.place_owner[place], card, detail(all_seers, place, 0, seers))
        if state.tracking:
            for seat in each(seers):
                state.beliefs.known[seat] = including(state.beliefs.known[seat], card)
