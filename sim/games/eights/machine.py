"""The step machine of Eights: which step each move leads to, and the end of a turn."""

from simcards.sim.engine.columns import CAPPED, PLAYING
from simcards.sim.engine.events import Kind, emit, narration
from simcards.sim.engine.lead import follow_lead
from simcards.sim.engine.state import count_turn, finish
from simcards.sim.games.eights import between_turns, card_actions
from simcards.sim.games.eights.drawing import play_no_card
from simcards.sim.games.eights.leaving import clear_the_table, heed_two_remaining
from simcards.sim.games.eights.legal_moves import begin_turn
from simcards.sim.games.eights.playing import add_to_play, finish_card, go_on_laying, play_card, suit_chosen
from simcards.sim.games.eights.result import end_blocked, record
from simcards.sim.games.eights.small_steps import Flow, has_turns_left, next_seat, turn_to
from simcards.sim.games.eights.starting import copies_in, deal
from simcards.sim.games.eights.state import DRAW, DRAW_OR_PASS, PASS, EightsPhase, EightsState
from simcards.sim.native.bits import rarely
from simcards.sim.native.jit import kernel, outlined

__all__ = ["AUTOMATIC", "apply", "copies_in", "deal", "record"]

AUTOMATIC = DRAW_OR_PASS


@kernel
def apply(state: EightsState, move: int) -> None:
    position = state.position
    if position.phase == EightsPhase.TURN:
        count_turn(position)
        flow = play_no_card(state) if PASS <= move <= DRAW else play_card(state, move)
    elif position.phase == EightsPhase.SUIT:
        flow = suit_chosen(state, move)
    else:
        flow = _decline(state) if move == PASS else _rarer_move(state, move)
    if flow == Flow.END_TURN:
        _end_turn(state)


@outlined
def _decline(state: EightsState) -> Flow:
    phase, seat = state.position.phase, state.position.turn
    if phase == EightsPhase.DRAWN:
        emit(state, Kind.KEEP_DRAWN, seat)
        return turn_to(state.position, next_seat(state, seat))
    if phase == EightsPhase.JUMP:
        emit(state, Kind.DECLINE_JUMP, seat)
        return between_turns.offer_jump_or_pass_turn(state)
    if phase == EightsPhase.ADD:
        emit(state, Kind.STOP_ADDING, seat)
        return go_on_laying(state, False)
    if phase == EightsPhase.SKIP:
        emit(state, Kind.DECLINE_ANSWER, seat)
        between_turns.pass_over(state)
        return between_turns.count_skips(state)
    emit(state, Kind.DECLINE_CHALLENGE, seat)
    return between_turns.pass_turn(state)


@narration
def _tell_extra_turn(state: EightsState) -> None:
    phase, seat = state.position.phase, state.position.turn
    if phase == EightsPhase.SKIP:
        emit(state, Kind.ANSWER_SKIP, seat)
    else:
        emit(state, Kind.JUMP_IN if phase == EightsPhase.JUMP else Kind.OPEN, seat)


@outlined
def _rarer_move(state: EightsState, move: int) -> Flow:
    position = state.position
    phase, seat = position.phase, position.turn
    is_extra_turn = phase == EightsPhase.JUMP or phase == EightsPhase.OPENING or phase == EightsPhase.SKIP
    if is_extra_turn:
        heed_two_remaining(state)
        follow_lead(state)
        count_turn(position)
        _tell_extra_turn(state)
    if is_extra_turn or phase == EightsPhase.DRAWN:
        return play_card(state, move)
    if phase == EightsPhase.ADD:
        emit(state, Kind.ADD, seat)
        return add_to_play(state, move)
    if phase == EightsPhase.NEXT:
        emit(state, Kind.PICK_NEXT, seat, other=move)
        return between_turns.pass_turn_to(state, move)
    if phase == EightsPhase.ROULETTE:
        return between_turns.draw_for_suit(state, move)
    if phase == EightsPhase.CHALLENGE:
        return between_turns.settle_challenge(state)
    flow = _answer_action(state, move)
    return finish_card(state) if flow == Flow.GO_ON else flow


@kernel
def _answer_action(state: EightsState, move: int) -> Flow:
    phase = state.position.phase
    if phase == EightsPhase.GIVE:
        return card_actions.gift_chosen(state, move)
    if phase == EightsPhase.SWAP:
        return card_actions.swap_chosen(state, move)
    return card_actions.victim_chosen(state, move)


@outlined
def _goes_on(state: EightsState) -> bool:
    """After a turn: whether there is another."""
    position = state.position
    if state.rules.players_leave and not clear_the_table(state):
        return False
    if position.idle >= position.players_in:
        end_blocked(state)
    elif not has_turns_left(state):
        finish(position, CAPPED, position.winner)
    return position.outcome == PLAYING


@kernel
def _end_turn(state: EightsState) -> None:
    position = state.position
    follow_lead(state)
    if rarely(position.outcome != PLAYING):
        return
    may_end = (position.idle >= position.players_in) | (not has_turns_left(state)) | state.rules.players_leave
    if not rarely(may_end) or _goes_on(state):
        begin_turn(state)
