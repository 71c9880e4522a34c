"""Dealing hidden cards anew in the kit: hands that a seat cannot tell from the true one, and playing them out.

Each card that the seat does not know gets a stand-in, and each hidden number one of the seat's guesses. The step is
then run again with the answers that the seat saw. The imagined hand counts only if it comes to the same question.
"""

from simcards.sim.kit.table import machine, result
from simcards.sim.kit.table.asking import add_choice
from simcards.sim.kit.table.clues import heed_clues, numbers_unlike
from simcards.sim.kit.table.retracing import (
    CardDeal,
    deal_unknown,
    redraw_owners,
    retrace,
    run_again,
    stand_ins,
    take_stand_ins,
)
from simcards.sim.kit.table.state import (
    BROKEN,
    PASSED,
    PAUSED,
    STRATEGY_FAILED,
    WAY,
    Fault,
    KitState,
    Step,
    Trail,
    trail_of,
)
from simcards.sim.native.bits import has, only, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.sizes import unfilled_to_suit
from simcards.sim.native.streams import Stream, below, next_word, pick
from simcards.sim.native.structs import clear, copy, share_read_only

ROLLOUT_TURNS = 500  # after so many a rollout stops, with no winner and the points so far
_MOST_TRIES = 200  # the second half of them give up the guesses
_MOST_RUNS = 2000  # of clues, to fit one imagined hand to them
DIFFERENT, OTHER_NUMBERS, OTHER_OPTIONS, ALIKE = range(4)  # how an imagined hand compares with the true one
_unfilled_deal = unfilled_to_suit(CardDeal)


@outlined
def note_step(state: KitState, trail: Trail) -> bool:
    """Put the step so far on a seat's trail, after its clues. False if it has mixed too much to be retraced."""
    step = trail.steps[trail.clues]
    copy(step.start, state.start)
    copy(step.numbers, state.position.numbers)
    step.answered = state.answered
    for index in range(state.answered):
        copy(step.answers[index], state.answers[index])
    step.first_mix = trail.mixed_before
    step.end_of_mixes = trail.mixed
    return trail.mixed <= len(trail.mixes)


@kernel
def any_value(state: KitState, slot: int, stream: Stream) -> int:
    """Of a hidden number. It may not have been set."""
    values, lowest_value = state.rules.values[slot], state.rules.lowest_value[slot]
    has_zero = -len(state.stands_for) < lowest_value <= 0 and has(values, -lowest_value)
    if not has_zero and not below(stream, size_of(values) + 1):
        return 0
    return lowest_value + pick(stream, values)


@kernel
def _guess_numbers(state: KitState, world: KitState, trail: Trail, stream: Stream) -> None:
    attempt = world.attempt
    rules, guess = state.rules, trail.guesses[attempt.guess]
    has_inherited = state.position.hand_number > 0 and not world.start.step
    for slot in range(rules.slots):
        if has(rules.slot_seers[slot], attempt.seat):
            continue
        is_open = attempt.is_loose or (has_inherited and rules.lasts[slot] != 0)
        world.start.numbers[slot] = any_value(state, slot, stream) if is_open and rules.values[slot] else guess[slot]


@kernel
def _asks_the_same(state: KitState, world: KitState) -> bool:
    is_alike = world.question.kind == state.question.kind and world.question.verb == state.question.verb
    return is_alike and world.position.turn == state.position.turn


@kernel
def _offers_the_same(state: KitState, world: KitState) -> bool:
    if world.question.options != state.question.options:
        return False
    for way in range(state.question.ways if state.question.kind == WAY else 0):
        if world.ways[way] != state.ways[way]:
            return False
    return True


@outlined
def _compare(state: KitState, world: KitState, step: Step) -> int:
    true, imagined, attempt = state.position, world.position, world.attempt
    if world.halt != attempt.ending or world.asked != state.asked or imagined.playing != true.playing:
        return DIFFERENT
    for place in range(state.rules.places):
        if imagined.layout.cards[place] != stand_ins(world.stands_for, true.layout.cards[place]):
            return DIFFERENT
    if numbers_unlike(world, step, attempt.seat):
        return OTHER_NUMBERS
    if attempt.ending == PASSED:
        return ALIKE if machine.next_seat(world) == machine.next_seat(state) else DIFFERENT
    if not _asks_the_same(state, world):
        return DIFFERENT
    return ALIKE if _offers_the_same(state, world) else OTHER_OPTIONS


@outlined
def try_imagining(state: KitState, world: KitState, trail: Trail, stream: Stream) -> int:
    """After `note_step`: make `world` a hand as its `attempt` says. Returns how it compares with the true one."""
    attempt = world.attempt
    seat, deal, retracing = attempt.seat, _unfilled_deal(state), Stream()
    clear(deal.unseen)
    step = trail.steps[trail.clues]
    share_read_only(world, state)
    deal_unknown(state, seat, deal, stream)
    retracing.counter = next_word(stream)
    if trail.clues and attempt.heeds_clues:
        attempt.runs += heed_clues(state, world, seat, deal, retracing.counter, _MOST_RUNS - attempt.runs)
        attempt.heeds_clues = attempt.runs < _MOST_RUNS
    take_stand_ins(state, world, seat, deal)
    retrace(world, trail, step, seat, retracing)
    redraw_owners(world, trail.owners, stream)
    _guess_numbers(state, world, trail, stream)
    run_again(world, world.start.step)
    return _compare(state, world, step)


@kernel
def begin_imagining(state: KitState, world: KitState) -> bool:
    """Once for a question. False if no hand can be imagined."""
    world.tracking = False
    attempt = world.attempt
    attempt.seat = state.position.turn
    attempt.ending = PAUSED
    attempt.heeds_clues = True
    if not has(state.imaginers, attempt.seat):
        raise Fault("no trail was kept for this seat")
    return note_step(state, trail_of(state, attempt.seat))


@kernel
def imagine(state: KitState, world: KitState, stream: Stream) -> bool:
    """False if no hand was found that fits."""
    attempt = world.attempt
    trail = trail_of(state, attempt.seat)
    attempt.runs = 0
    for tried in range(_MOST_TRIES):
        attempt.guess = below(stream, trail.guessed)
        attempt.is_loose = 2 * tried >= _MOST_TRIES
        if try_imagining(state, world, trail, stream) == ALIKE:
            return True
    return False


@outlined
def play_out(state: KitState, world: KitState, option: int, key: int) -> tuple[bool, int]:
    """Whether the game held up in an imagined hand, and what the seat gets there by an option.

    The same `key` gives each option the same luck.
    """
    seat = state.position.turn
    world.answered = state.answered
    add_choice(world, state, option)
    world.rollout_key = key | 1
    run_again(world, world.start.step + ROLLOUT_TURNS)
    if world.halt == STRATEGY_FAILED:
        raise Fault("the policy failed in a rollout")
    return world.position.legal != only(BROKEN), result.reward(world, seat)
