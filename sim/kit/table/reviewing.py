"""After each step, a seat that imagines hands goes over it, for what it cannot read from the position.

It never reads a hidden number or a tally. It keeps guesses of them, and runs the step again with each: those that
come to what it saw go on to the next step. If other cards would have given other public numbers, the step is a clue.
"""

from simcards.sim.kit.table.imagining import ALIKE, OTHER_NUMBERS, any_value, note_step, try_imagining
from simcards.sim.kit.table.state import MOST_CLUES, PASSED, KitState, Step, Trail, as_blank, trail_of
from simcards.sim.native.bits import each, has
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream, derive
from simcards.sim.native.structs import Grid, Ints, blank_like, copy, unfilled_like

PROBES = 8  # they miss a clue only if most deals fit it anyway
_TRIES_A_GUESS, _MORE_TRIES = 4, 12


@kernel
def _may_be_a_clue(state: KitState, seat: int) -> bool:
    """In `setup`, even a number that stays 0 can tell something."""
    for slot in range(state.rules.slots):
        if has(state.rules.slot_seers[slot], seat) and state.position.numbers[slot] != state.start.numbers[slot]:
            return True
    return not state.position.step


@kernel
def _hide_the_truth(step: Step, world: KitState) -> None:
    """A clue is run again as it stands, so its hidden numbers and its owners must be imagined ones."""
    copy(step.start.numbers, world.start.numbers)
    for card in each(world.rules.all_cards):
        step.start.layout.owner[card] = world.start.layout.owner[world.stood_for[card]]


@kernel
def _keep_as_a_clue(trail: Trail) -> None:
    """The oldest makes room."""
    if trail.clues < MOST_CLUES:
        trail.clues += 1
        return
    for index in range(MOST_CLUES):
        copy(trail.steps[index], trail.steps[index + 1])


@outlined
def _guess_anew(state: KitState, trail: Trail, last: Ints, stream: Stream) -> None:
    """No guess has fitted. A tally has no `among`, so it keeps its `last` value."""
    for index in range(trail.wanted):
        for slot in range(state.rules.slots):
            trail.guesses[index][slot] = any_value(state, slot, stream) if state.rules.values[slot] else last[slot]
    trail.guessed = trail.wanted
    trail.is_lost = True


@outlined
def _go_over(state: KitState, seat: int, probes: int, stream: Stream) -> None:
    trail, world = trail_of(state, seat), as_blank(unfilled_like(state))
    attempt = world.attempt
    step = trail.steps[trail.clues]
    fitting: Grid = blank_like(trail.guesses)
    copy(fitting[0], trail.guesses[0])
    attempt.seat = seat
    attempt.ending = PASSED
    patience = _TRIES_A_GUESS * trail.wanted + _MORE_TRIES
    found, is_a_clue = 0, False
    for tried in range(2 * patience):
        if tried >= probes and (found == trail.wanted or (found and tried == patience)):
            break
        attempt.guess = tried % trail.guessed
        attempt.is_loose = tried >= patience
        likeness = try_imagining(state, world, trail, stream)
        is_a_clue |= likeness == OTHER_NUMBERS and probes > 0 and not world.misplaces
        if likeness == ALIKE or not tried:
            _hide_the_truth(step, world)
        if world.halt == PASSED and found < trail.wanted:
            copy(fitting[found], world.position.numbers)
            found += likeness == ALIKE
    if found:
        copy(trail.guesses, fitting)
        trail.guessed = found
    elif trail.wanted:
        _guess_anew(state, trail, fitting[0], stream)
    if is_a_clue:
        _keep_as_a_clue(trail)


@kernel
def _turn_the_page(state: KitState, seat: int) -> None:
    trail = trail_of(state, seat)
    if 2 * trail.mixed > len(trail.mixes):
        trail.clues = 0
    if not trail.clues:
        trail.mixed = 0
    trail.mixed_before = trail.mixed
    copy(trail.owners, state.beliefs.owners[seat])


@kernel
def review(state: KitState) -> int:
    """It takes nothing from a seat's random stream, which would otherwise depend on whether it was reviewed."""
    stream = Stream()
    for seat in each(state.imaginers):
        trail = trail_of(state, seat)
        probes = trail.probes if _may_be_a_clue(state, seat) else 0
        if (trail.wanted or probes) and note_step(state, trail):
            stream.counter = derive(state.seats[seat].stream.counter, state.position.step)
            _go_over(state, seat, probes, stream)
        _turn_the_page(state, seat)
    return 0
