"""Who has won a hand, each seat's place, and the rows."""

from simcards.sim.engine.columns import (
    DEALER,
    HAND_COLUMNS,
    HAND_NUMBER,
    MATCH,
    MATCH_COLUMNS,
    PLACE,
    SEAT_COLUMNS,
    WHOLE_WIN,
    WIN,
)
from simcards.sim.engine.game_metrics import AIMS
from simcards.sim.engine.recording import HandRecord, record_common
from simcards.sim.kit.limits import MOST_PLAYERS
from simcards.sim.kit.table.scoring import match_chance, match_win, score_of, team_score
from simcards.sim.kit.table.seating import seat_at
from simcards.sim.kit.table.state import NAMED_WINNER, SCORE, KitState
from simcards.sim.native.bits import each, either, has, only_if, several, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.structs import I64, Ints, Struct, row, struct

MOVED, FIRST, FIRST_HAND_TALLY = range(len(HAND_COLUMNS), len(HAND_COLUMNS) + 3)
POINTS, FIRST_SEAT_TALLY = range(len(SEAT_COLUMNS), len(SEAT_COLUMNS) + 2)
FOR_POINTS, NOT_TO_LOSE, FOR_THE_MATCH = map(AIMS.index, ("points", "not losing", "match"))
_BEYOND_ANY_SCORE = 1 << 58


@struct
class _Standings(Struct):
    of: Ints = row(I64, MOST_PLAYERS)


@kernel
def _standing(state: KitState, seat: int) -> int:
    """Lower is better: first by going out, and then by the score. A team stands as well as its best."""
    finish = state.position.finish[seat]
    score = score_of(state, seat) * state.rules.sign
    if several(state.rules.team[seat]):
        score = team_score(state, seat)
        for member in each(state.rules.team[seat]):
            finish = min(finish, state.position.finish[member])
    return finish * _BEYOND_ANY_SCORE - either(finish == NAMED_WINNER, 0, score)


@kernel
def _have_beaten_the_game(state: KitState) -> bool:
    """Of those who play alone or together: one of them is named as the winner, or all have gone out."""
    position = state.position
    for seat in each(state.rules.everyone):
        if position.finish[seat] == NAMED_WINNER:
            return True
    return position.gone_out == state.rules.players


@outlined
def winners(state: KitState) -> int:
    """The best; or where the aim is not to lose, all but the worst."""
    if state.rules.team[0] == state.rules.everyone:
        return state.rules.everyone if _have_beaten_the_game(state) else 0
    best = worst = _standing(state, 0)
    first = last = 0
    for seat in each(state.rules.everyone):
        standing = _standing(state, seat)
        first = either(standing < best, 0, first) | only_if(standing <= best, seat)
        last = either(standing > worst, 0, last) | only_if(standing >= worst, seat)
        best, worst = min(best, standing), max(worst, standing)
    return state.rules.everyone & ~last if state.rules.aim == NOT_TO_LOSE and best != worst else first


@kernel
def _record_tallies(state: KitState, rows: HandRecord) -> int:
    """Returns the next seat column."""
    rules, numbers = state.rules, state.position.numbers
    seat_column = FIRST_SEAT_TALLY
    for tally in range(rules.tallies):
        slot = rules.tally_slot[tally]
        total = numbers[slot]
        if rules.is_per_seat[tally]:
            total = 0
            for seat in each(rules.everyone):
                rows.seats[seat_column][seat] = numbers[slot + seat]
                total += numbers[slot + seat]
            seat_column += 1
        rows.hand[FIRST_HAND_TALLY + tally] = total
    return seat_column


@kernel
def _record_fractions(state: KitState, rows: HandRecord, column: int) -> None:
    for seat in each(state.rules.everyone):
        rows.seats[column][seat] = state.position.score_parts[seat]


@kernel
def _record_match(state: KitState, rows: HandRecord, seat_column: int) -> None:
    position, rules = state.position, state.rules
    end = FIRST_HAND_TALLY + rules.tallies + len(MATCH_COLUMNS)
    rows.hand[end + MATCH] = position.match_number
    rows.hand[end + HAND_NUMBER] = position.hand_number
    rows.hand[end + DEALER] = seat_at(state, rules.players - 1)
    if rules.aim == FOR_THE_MATCH:
        for seat in each(rules.everyone):
            rows.seats[seat_column][seat] = match_win(state, seat)
            rows.seats[seat_column + 1][seat] = match_chance(state, seat) - position.chances[seat]


@outlined
def record(state: KitState, rows: HandRecord) -> None:
    position, rules = state.position, state.rules
    record_common(state, rows)
    rows.hand[MOVED] = position.moved
    rows.hand[FIRST] = position.first
    sharing, standings = position.winners, _Standings()
    share = WHOLE_WIN // max(1, size_of(sharing))
    for seat in each(rules.everyone):
        standings.of[seat] = _standing(state, seat)
        rows.seats[WIN][seat] = share * has(sharing, seat)
        rows.seats[POINTS][seat] = position.numbers[SCORE + seat] if rules.has_score else int(has(sharing, seat))
    for seat in each(rules.everyone):
        place = 1
        for other in each(rules.everyone):
            place += standings.of[other] < standings.of[seat]
        rows.seats[PLACE][seat] = place
    seat_column = _record_tallies(state, rows)
    if rules.units_a_point > 1:
        _record_fractions(state, rows, seat_column)
        seat_column += 1
    if position.in_matches:
        _record_match(state, rows, seat_column)


@kernel
def reward(state: KitState, seat: int) -> int:
    """What a seat has got of what it is after: units of points, or parts of WHOLE_WIN."""
    if state.rules.aim == FOR_POINTS:
        return team_score(state, seat)
    if state.rules.aim == FOR_THE_MATCH:
        return match_chance(state, seat)
    sharing = state.position.winners
    if not has(sharing, seat):
        return 0
    return WHOLE_WIN if state.rules.aim == NOT_TO_LOSE else WHOLE_WIN // size_of(sharing)
