"""Logging the events of the kit. The `number` of each is a `Detail`.

For a card that moves, that says from where and where to. For an answer, it has its verb, its kind and its value. The
kind is OPTION where a seat has taken the `or_else` of a choice among cards. Where it is CARD, the value says whether
the choice was secret. It is WAY where a seat has chosen a set without cards.
"""

from simcards.sim.engine.events import MOST_LETTERS, Kind, detail, emit
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.table.state import NO_CARD, Fault, KitState
from simcards.sim.native.jit import kernel, outlined

_LARGEST_THIRD = 1 << 26
_TOO_MUCH_SAID = f"the game says more than {MOST_LETTERS:,} letters in one move"


@kernel
def tell(state: KitState, kind: Kind, seat: int, card: int, number: int) -> None:
    if state.narrating:
        emit(state, kind, seat, state.rules.face[card], NOBODY, number)


@kernel
def tell_of_seat(state: KitState, kind: Kind, seat: int) -> None:
    if state.is_watched:
        tell(state, kind, seat, NO_CARD, state.rules.everyone)


@kernel
def tell_score(state: KitState, seat: int, gain: int) -> None:
    """`gain` is in units. One that is too large for one event takes several, of which only the last has a fraction."""
    units, everyone = state.rules.units_a_point, state.rules.everyone
    left = abs(gain)
    while left > _LARGEST_THIRD:
        points = min(left // units, _LARGEST_THIRD)
        tell(state, Kind.SCORE, seat, NO_CARD, detail(everyone, gain < 0, 0, points))
        left -= points * units
    if left:
        tell(state, Kind.SCORE, seat, NO_CARD, detail(everyone, gain < 0, units > 1, left))


@outlined
def tell_letter(state: KitState, letter: int) -> None:
    log = state.events
    if log.lettered == MOST_LETTERS:
        raise Fault(_TOO_MUCH_SAID)
    log.letters[log.lettered] = letter
    log.lettered += 1


@outlined
def tell_saying(state: KitState, hearer: int, retells_the_answer: bool) -> None:
    """The letters since the last one. `hearer` is NOBODY if it is for all."""
    log = state.events
    length, hearers = log.lettered - log.lettered_before, state.rules.everyone if hearer == NOBODY else 1 << hearer
    log.lettered_before = log.lettered
    if length or retells_the_answer:
        tell(state, Kind.SAY, hearer, NO_CARD, detail(hearers, retells_the_answer, 0, length))


@outlined
def tell_kept(state: KitState, card: int, place: int, seers: int) -> None:
    """A card that a player still holds from the last hand counts as dealt to him."""
    tell(state, Kind.DEAL, state.rules.place_owner[place], card, detail(seers, place, place, 0))


@kernel
def _holder(state: KitState, place: int) -> int:
    """The seat whose hand this place is."""
    owner = state.rules.place_owner[place]
    return owner if owner != NOBODY and state.rules.hand[owner] == place else NOBODY


@outlined
def tell_move(state: KitState, card: int, source: int, target: int, seers: int) -> None:
    rules = state.rules
    giver, taker = _holder(state, source), _holder(state, target)
    kind, seat, other = Kind.MOVE, rules.place_owner[target], NOBODY
    if giver != NOBODY and taker != NOBODY:
        kind, seat, other = Kind.PASS_CARD, giver, taker
    elif giver != NOBODY:
        kind, seat = Kind.PLAY, giver
    elif taker != NOBODY and rules.place_owner[source] == NOBODY and not rules.place_seers[source]:
        kind = Kind.DRAW if state.position.step else Kind.DEAL
    elif taker != NOBODY:
        kind = Kind.PICK_UP
    emit(state, kind, seat, rules.face[card], other, detail(seers, source, target, 0))
