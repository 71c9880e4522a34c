"""A choice among several sets of cards, which are called *ways*.

Its options are the places of the ways in `state.ways`. Its answer is kept card by card, so that each seat knows as
much of it as of single cards that were chosen.
"""

from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.limits import MOST_WAYS
from simcards.sim.kit.table.asking import (
    OUT_OF_SIGHT,
    UNSEEN,
    add_choice,
    count_question,
    from_strategy,
    go_astray,
    halt,
    lie_in_sight,
    make_known,
    pose,
    take_up_answers,
)
from simcards.sim.kit.table.state import FORESEEN, NO_CARD, NOTED, PAUSED, WAY, Fault, KitState
from simcards.sim.native.bits import all_below, each, empty_like, has, including, only, rarely, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.shared_kernels import shared_kernel
from simcards.sim.native.streams import below, derive
from simcards.sim.native.structs import I64, Ints, Struct, row, struct, unfilled_maker

_TOO_MANY = f"there are more than {MOST_WAYS} ways to choose from. Ask for the cards in two steps"


@struct
class _Marks(Struct):
    """A hash table."""

    of: Ints = row(I64, 4 * MOST_WAYS)


_unfilled_marks = unfilled_maker(_Marks)


@kernel
def add_way(state: KitState, cards: int) -> None:
    if rarely(state.question.ways == MOST_WAYS):
        raise Fault(_TOO_MANY)
    state.ways[state.question.ways] = cards
    state.question.ways += 1


@kernel
def _mark_of(state: KitState, cards: int) -> int:
    """Equal for two ways that differ only in the copies of a face that lie in one place. It is never 0."""
    mark = 0
    for card in each(cards):
        mark += derive(state.rules.face_number[card], state.position.layout.place[card]) >> 12
    return 2 * mark + 1


@outlined
def _drop_repeats(state: KitState) -> None:
    marks, room, kept = _unfilled_marks(), 4 * state.question.ways, 0
    for at in range(room):
        marks.of[at] = 0
    for way in range(state.question.ways):
        mark = _mark_of(state, state.ways[way])
        at = mark % room
        while marks.of[at] and marks.of[at] != mark:
            at = (at + 1) % room
        if not marks.of[at]:
            marks.of[at] = mark
            state.ways[kept] = state.ways[way]
            kept += 1
    state.question.ways = kept


@kernel
def cards_on_offer(state: KitState) -> int:
    offered = empty_like(state.rules.all_cards)
    for way in range(state.question.ways):
        offered |= state.ways[way]
    return offered


@kernel
def _is_offered(state: KitState, cards: int) -> bool:
    mark = _mark_of(state, cards)
    for way in range(state.question.ways):  # noqa: SIM110
        if _mark_of(state, state.ways[way]) == mark:
            return True
    return False


@outlined
def _imagine_unseen(state: KitState, first: int, seen: int) -> None:
    """Complete the answers from `first` on, with any way that has as many cards and those that were seen."""
    fitting, chosen = 0, NOBODY
    for way in range(state.question.ways):
        if max(1, size_of(state.ways[way])) == state.asked - first and not seen & ~state.ways[way]:
            fitting += 1
            chosen = chosen if below(state.stream, fitting) else way
    if chosen == NOBODY:
        go_astray(state)
    state.answers[first].option = NO_CARD
    for card in each(state.ways[chosen]):
        state.answers[first].option = card
        first += 1


@kernel
def _cards_answered(state: KitState, first: int) -> tuple[int, bool]:
    """Also whether any of them is unseen."""
    cards, has_unseen = empty_like(state.rules.all_cards), False
    for index in range(first, state.asked):
        option = state.answers[index].option
        has_unseen |= option == UNSEEN
        if option > NO_CARD:
            cards = including(cards, option)
    return cards, has_unseen


@outlined
def _choose_again(state: KitState, seat: int, verb: int, seers: int) -> int:
    first = state.asked - 1
    answer = state.answers[first]
    if answer.seat != seat or answer.verb != verb or not answer.together:
        go_astray(state)
    state.asked = first + answer.together
    chosen, has_unseen = _cards_answered(state, first)
    if has_unseen:
        _imagine_unseen(state, first, chosen)
        chosen, _ = _cards_answered(state, first)
    if not _is_offered(state, chosen):
        go_astray(state)
    take_up_answers(state, first, seers)
    return chosen


@kernel
def _take(state: KitState, way: int) -> int:
    """Each of its cards counts as an answer."""
    state.asked += max(0, size_of(state.ways[way]) - 1)
    return state.ways[way]


@kernel
def _choose_anew(state: KitState, seat: int, verb: int, options: int, seers: int) -> int:
    if state.way == FORESEEN and state.question.ways == 1:
        return _take(state, 0)
    pose(state, seat, WAY, verb, options)
    if state.way != NOTED:
        halt(state, PAUSED)
    first, way = state.answered, from_strategy(state, seat, WAY, verb, options)
    add_choice(state, state, way)
    for index in range(first, state.answered):
        make_known(state, state.answers[index], seers)
    return _take(state, way)


@shared_kernel(wide=("return",))
def ask_for_a_way(state: KitState, seat: int, verb: int, is_secret: bool) -> int:
    """Among those that were added. Returns its cards."""
    count_question(state, state.question.ways)
    _drop_repeats(state)
    ways = state.question.ways
    options = all_below(state.question.options, ways)
    state.position.questions += ways > 1
    if has(state.at_random, seat):
        return _take(state, below(state.streams[seat], ways))
    if state.is_straight:
        if not lie_in_sight(state, seat, cards_on_offer(state)):
            raise Fault(OUT_OF_SIGHT)
        return _take(state, from_strategy(state, seat, WAY, verb, options))
    seers = only(seat) if is_secret else state.rules.everyone
    if state.asked <= state.answered:
        return _choose_again(state, seat, verb, seers)
    if state.tracking and not state.rollout_key and cards_on_offer(state) & ~state.beliefs.known[seat]:
        raise Fault(OUT_OF_SIGHT)
    return _choose_anew(state, seat, verb, options, seers)
