"""What an option does at once, as far as the seat can foresee it.

The step is run on in an imagined hand, up to the next choice. That hand is dealt by a fixed stream, so it depends on
nothing but what the seat knows.
"""

from simcards.sim.kit.table.asking import add_choice
from simcards.sim.kit.table.imagining import ALIKE, note_step, try_imagining
from simcards.sim.kit.table.retracing import run_again
from simcards.sim.kit.table.state import BROKEN, MOST_SHUFFLES, PAUSED, KitState, Trail, trail_of
from simcards.sim.native.bits import has, only
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.sizes import unfilled_to_suit
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import clear

_TRIES = 3
_unfilled_trail = unfilled_to_suit(Trail)


@kernel
def _begin_without_a_trail(world: KitState, trail: Trail) -> None:
    """As in a rollout. Nothing is known of what this step has mixed, so a shuffle in it may go otherwise."""
    trail.clues = trail.mixed = trail.mixed_before = 0
    trail.owners.blurred = 0
    clear(trail.guesses[0])
    for shuffle in range(MOST_SHUFFLES):
        for card in range(len(world.stands_for)):
            world.shuffled_as[shuffle][card] = card


@outlined
def begin_foresight(state: KitState, world: KitState) -> bool:
    """Make a blank `world` a hand that has come to the same question. False if none was found."""
    seat, trail, stream = state.position.turn, _unfilled_trail(state), Stream()
    if has(state.imaginers, seat):
        trail = trail_of(state, seat)
    else:
        _begin_without_a_trail(world, trail)
    world.foresees = True
    world.attempt.seat = seat
    world.attempt.ending = PAUSED
    if not note_step(state, trail):
        return False
    for _ in range(_TRIES):  # noqa: SIM110
        if try_imagining(state, world, trail, stream) == ALIKE:
            return True
    return False


@outlined
def foresee(state: KitState, world: KitState, option: int) -> bool:
    """Leave `world` as it is after the option. False if the game broke there."""
    world.answered = state.answered
    add_choice(world, state, option)
    world.rollout_key = 1
    run_again(world, world.start.step)
    return world.position.legal != only(BROKEN)


@kernel
def is_a_surprise(state: KitState, world: KitState) -> bool:
    """Whether the option has brought chance into play, or a card into sight that the seat did not know."""
    seat, met = state.position.turn, world.shown
    for place in range(state.rules.places):
        if has(state.rules.place_seers[place], seat):
            met |= world.position.layout.cards[place]
    return bool(met & ~state.beliefs.known[seat])
