"""A turn in which the player chooses no card: he pays a debt, draws in search of a play, passes, or tries a foul."""

from simcards.sim.cards.faces import NO_FACE, CardSet
from simcards.sim.cards.sets import pick_card
from simcards.sim.engine.events import Kind, Slip, emit, narration
from simcards.sim.games.eights import beliefs
from simcards.sim.games.eights.legal_moves import barred_as_last, fitting_faces, is_covering, playable, possible_bluffs
from simcards.sim.games.eights.moving import can_draw, draw_card, draw_cards
from simcards.sim.games.eights.playing import begin_play
from simcards.sim.games.eights.small_steps import Flow, ask, next_seat, turn_to, wins_by_square
from simcards.sim.games.eights.state import DRAW_OR_PASS, MAY_PASS, EightsPhase, EightsState
from simcards.sim.native.bits import has, only_like, rarely
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import happens


@kernel
def play_no_card(state: EightsState) -> Flow:
    position, rules = state.position, state.rules
    seat = position.turn
    if position.debt:
        return _pay_debt(state, seat)
    position.idle += 1  # until a card moves
    nothing_fits = (position.legal & ~DRAW_OR_PASS) == 0
    if rarely(rules.foul) and nothing_fits and not is_covering(state) and happens(position.luck, rules.foul):
        return _try_foul(state, seat)
    _tell_if_passing(state, seat)
    return _draw_for_a_play(state, seat, _must_play(state))


@kernel
def _must_play(state: EightsState) -> bool:
    return not state.rules.draw_if_could_play or is_covering(state)


@narration
def _tell_if_passing(state: EightsState, seat: int) -> None:
    if not can_draw(state):
        emit(state, Kind.PASS, seat)


@kernel
def _note_nothing_fits(state: EightsState, seat: int, barred: CardSet) -> None:
    """He may still hold a card of `barred`, which was his last when the turn began."""
    if not rarely(state.tracking):
        return
    position, rules = state.position, state.rules
    fitting = fitting_faces(state) & ~barred
    if position.debt:
        beliefs.note_lacking(state, seat, fitting & ~rules.stacked_bluffs)
    elif barred & rules.of_suit[position.suit]:
        beliefs.note_lacking(state, seat, fitting & ~rules.not_if_suited)
    else:
        beliefs.note_lacking_suit(state, seat, position.suit, fitting & ~rules.not_if_suited)


@kernel
def _pay_debt(state: EightsState, seat: int) -> Flow:
    position, rules = state.position, state.rules
    emit(state, Kind.PAY, seat, number=position.debt)
    must_answer = not rules.pay_if_could_answer
    if must_answer:
        _note_nothing_fits(state, seat, barred_as_last(state, seat))
    for _ in range(position.debt):  # `draw_cards`, without the call
        if draw_card(state, seat) == NO_FACE:
            break
    position.debt = 0
    if wins_by_square(state, seat) or not rules.debt_ends_turn:
        return Flow.END_TURN
    return turn_to(position, next_seat(state, seat))


@kernel
def _draw_for_a_play(state: EightsState, seat: int, reveals_no_fit: bool) -> Flow:
    """Draw up to `draw.limit` cards, and stop at one that fits. A player who must play reveals by it that none did."""
    position, rules = state.position, state.rules
    then_play = rules.then_play or is_covering(state)
    limit = rules.deck_size if is_covering(state) else rules.draw_limit
    fit_matters = then_play or limit > 1
    barred = barred_as_last(state, seat)
    for _ in range(limit):
        if reveals_no_fit:
            _note_nothing_fits(state, seat, barred)
        face = draw_card(state, seat)
        if face == NO_FACE:
            break
        position.idle = 0
        if wins_by_square(state, seat):
            return Flow.END_TURN
        if not fit_matters:
            break
        if rarely(position.size[seat] >= rules.mercy):
            return turn_to(position, next_seat(state, seat))
        fits = has(playable(state, seat), face)
        if fits or (rarely(rules.bluffs) and has(possible_bluffs(state, seat), face)):
            if not then_play:
                break
            may_keep = 0 if fits and _must_play(state) else MAY_PASS
            return ask(position, seat, EightsPhase.DRAWN, only_like(position.legal, face) | may_keep)
    if reveals_no_fit and then_play:
        _note_nothing_fits(state, seat, barred)
    return turn_to(position, next_seat(state, seat))


@outlined
def _try_foul(state: EightsState, seat: int) -> Flow:
    """Unnoticed, a random card stands as played. Noticed, he is fined, and goes on as if nothing fitted."""
    position = state.position
    size = position.size[seat]
    face = pick_card(position.count[seat], position.hand[seat], size, position.luck)
    if not happens(position.luck, state.rules.notice):
        emit(state, Kind.FOUL_UNSEEN, seat)
        return begin_play(state, face, True)
    _tell_if_passing(state, seat)
    emit(state, Kind.FINE, seat, number=Slip.FOUL.value)
    _note_nothing_fits(state, seat, barred_as_last(state, seat))
    if state.tracking:
        beliefs.note_shown(state, seat, face)
    draw_cards(state, seat, state.rules.foul_fine)
    if position.size[seat] > size:
        position.idle = 0
    if wins_by_square(state, seat):
        return Flow.END_TURN
    if position.size[seat] >= state.rules.mercy:
        return turn_to(position, next_seat(state, seat))
    return _draw_for_a_play(state, seat, False)
