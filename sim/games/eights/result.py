"""Who has won a hand of Eights, and each seat's points and place."""

from simcards.sim.engine.columns import BLOCKED, CARDS_LEFT, HAND_COLUMNS, PLACE, SEAT_COLUMNS, WHOLE_WIN, WIN
from simcards.sim.engine.recording import HandRecord, record_common, record_places, record_winner
from simcards.sim.engine.state import NOBODY, finish
from simcards.sim.games.eights.moving import points_held
from simcards.sim.games.eights.state import EightsState
from simcards.sim.native.bits import each, has, lowest, only, several, size_of
from simcards.sim.native.jit import kernel, outlined

PLAYS, DRAWS, RESHUFFLES, LEAD_CHANGES = range(len(HAND_COLUMNS), len(HAND_COLUMNS) + 4)
POINTS, DEALT_POINTS, DEALT_WILD = range(len(SEAT_COLUMNS), len(SEAT_COLUMNS) + 3)
_BEYOND_ANY_POINTS = 1 << 40


@kernel
def _with_fewest_points(state: EightsState) -> int:
    """The set of seats still in whose teams hold the fewest."""
    fewest, seats = _BEYOND_ANY_POINTS, 0
    for seat in each(state.position.still_in):
        points = 0
        for member in each(state.rules.team[seat]):
            points += points_held(state, member)
        if points < fewest:
            fewest, seats = points, 0
        if points == fewest:
            seats |= only(seat)
    return seats


@outlined
def end_blocked(state: EightsState) -> None:
    position = state.position
    winner = position.winner
    if winner == NOBODY and state.rules.fewest_points_win:
        sharing = _with_fewest_points(state)
        position.leavers.sharing = sharing
        winner = NOBODY if several(sharing) else lowest(sharing)
    finish(position, BLOCKED, winner)


@kernel
def _standing(state: EightsState, rows: HandRecord, winners: int, seat: int) -> int:
    """Lower is better: the winners, the others who went out, those still in, and those knocked out."""
    order = state.position.leavers.order[seat]
    if has(winners, seat):
        return -_BEYOND_ANY_POINTS
    if order > 0:
        return order - _BEYOND_ANY_POINTS
    if order < 0:
        return order + _BEYOND_ANY_POINTS
    return rows.seats[POINTS][seat]


@outlined
def _record_any_result(state: EightsState, rows: HandRecord) -> None:
    """Given the points in the hands."""
    position, leavers, everyone = state.position, state.position.leavers, state.rules.everyone
    winners = leavers.sharing if position.winner == NOBODY else state.rules.team[position.winner]
    for seat in each(everyone):
        if has(winners, seat) or leavers.order[seat] > 0:
            rows.seats[POINTS][seat] = 0
        elif leavers.order[seat] < 0:
            rows.seats[POINTS][seat] = leavers.points[seat]
            rows.seats[CARDS_LEFT][seat] = leavers.cards[seat]
        if leavers.doubled:
            rows.seats[POINTS][seat] *= 2
    for seat in each(everyone):
        place = 1
        for other in each(everyone):
            place += _standing(state, rows, winners, other) < _standing(state, rows, winners, seat)
        rows.seats[PLACE][seat] = place
        rows.seats[WIN][seat] = WHOLE_WIN // size_of(winners) if has(winners, seat) else 0


@outlined
def record(state: EightsState, rows: HandRecord) -> None:
    position = state.position
    record_common(state, rows)
    if position.only_winner and state.rules.plain_result:
        record_winner(state, rows)
        return
    rows.hand[PLAYS] = position.plays
    rows.hand[DRAWS] = position.draws
    rows.hand[RESHUFFLES] = position.reshuffles
    rows.hand[LEAD_CHANGES] = position.lead_changes
    for seat in each(state.rules.everyone):
        rows.seats[POINTS][seat] = 0 if seat == position.winner else points_held(state, seat)
        rows.seats[DEALT_POINTS][seat] = position.dealt_points[seat]
        rows.seats[DEALT_WILD][seat] = position.dealt_wild[seat]
    if state.rules.plain_result:
        record_places(state, rows, POINTS)
    else:
        _record_any_result(state, rows)
