"""The step machine of Eights: which step each move leads to, the end of a turn, and the result."""

from simcards.sim.columns import BLOCKED, HAND_COLUMNS, PLAYING, SEAT_COLUMNS
from simcards.sim.eights import actions
from simcards.sim.eights.drawing import play_no_card
from simcards.sim.eights.flow import Flow, begin_turn, next_seat, turn_to
from simcards.sim.eights.playing import finish_card, offer_jump_or_pass_turn, play_card, suit_chosen
from simcards.sim.eights.starting import deal
from simcards.sim.eights.state import DRAW_OR_PASS, PASS, EightsState, Phase
from simcards.sim.events import Kind, emit
from simcards.sim.lead import follow_lead
from simcards.sim.native.bits import each, has, rarely
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.recording import Record, record_common, record_places
from simcards.sim.state import NOBODY, count_turn, ends_capped, finish

__all__ = ["AUTOMATIC", "apply", "deal", "record"]

AUTOMATIC = DRAW_OR_PASS
PLAYS, DRAWS, RESHUFFLES, LEAD_CHANGES = range(len(HAND_COLUMNS), len(HAND_COLUMNS) + 4)
POINTS, DEALT_POINTS, DEALT_WILD = range(len(SEAT_COLUMNS), len(SEAT_COLUMNS) + 3)


@kernel
def apply(state: EightsState, move: int) -> None:
    position = state.position
    if position.phase == Phase.TURN:
        count_turn(position)
        flow = play_no_card(state) if has(DRAW_OR_PASS, move) else play_card(state, move)
    elif position.phase == Phase.SUIT:
        flow = suit_chosen(state, move)
    else:
        flow = _rarer_move(state, move)
    if flow == Flow.END_TURN:
        _end_turn(state)


@outlined
def _rarer_move(state: EightsState, move: int) -> Flow:
    position = state.position
    phase, seat = position.phase, position.turn
    if phase == Phase.DRAWN and move == PASS:
        emit(state, Kind.KEEP_DRAWN, seat)
        return turn_to(position, next_seat(state, seat))
    if phase == Phase.JUMP and move == PASS:
        emit(state, Kind.DECLINE_JUMP, seat)
        return offer_jump_or_pass_turn(state)
    if phase == Phase.JUMP or phase == Phase.OPENING:  # each is a turn of its own
        follow_lead(state)
        count_turn(position)
        emit(state, Kind.JUMP_IN if phase == Phase.JUMP else Kind.OPEN, seat)
    if phase == Phase.JUMP or phase == Phase.OPENING or phase == Phase.DRAWN:
        return play_card(state, move)
    if phase == Phase.NEXT:
        emit(state, Kind.PICK_NEXT, seat, other=move)
        return turn_to(position, move)
    flow = _answer_action(state, move)
    return finish_card(state) if flow == Flow.GO_ON else flow


@kernel
def _answer_action(state: EightsState, move: int) -> Flow:
    phase = state.position.phase
    if phase == Phase.GIVE:
        return actions.gift_chosen(state, move)
    if phase == Phase.SWAP:
        return actions.swap_chosen(state, move)
    return actions.victim_chosen(state, move)


@kernel
def _end_turn(state: EightsState) -> None:
    position = state.position
    follow_lead(state)
    if rarely(position.outcome != PLAYING):
        return
    if rarely(position.idle >= state.rules.players):
        finish(position, BLOCKED, NOBODY)
    elif not ends_capped(state):
        begin_turn(state)


@outlined
def record(state: EightsState, rows: Record) -> None:
    position = state.position
    record_common(state, rows)
    rows.hand[PLAYS] = position.plays
    rows.hand[DRAWS] = position.draws
    rows.hand[RESHUFFLES] = position.reshuffles
    rows.hand[LEAD_CHANGES] = position.lead_changes
    for seat in each(state.rules.everyone):
        points = 0
        for face in each(position.hand[seat]):
            points += state.rules.cards[face].points * position.count[seat][face]
        rows.seats[POINTS][seat] = 0 if seat == position.winner else points
        rows.seats[DEALT_POINTS][seat] = position.dealt_points[seat]
        rows.seats[DEALT_WILD][seat] = position.dealt_wild[seat]
    record_places(state, rows, POINTS)
