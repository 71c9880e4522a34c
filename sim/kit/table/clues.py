"""Clues: earlier steps in which a number that a seat sees told it something about cards that it does not.

Stand-ins fit a clue if its step, run again with them, gives the same numbers.
"""

from simcards.sim.engine.hidden_deals import HiddenDeal
from simcards.sim.kit.table.retracing import retrace, run_again, take_stand_ins, undo_mix
from simcards.sim.kit.table.state import PASSED, KitState, Step, trail_of
from simcards.sim.native.bits import empty_like, has, including
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream, below, pick


@kernel
def numbers_unlike(world: KitState, step: Step, seat: int) -> int:
    """How many of those that the seat sees came out otherwise."""
    unlike = 0
    for slot in range(world.rules.slots):
        unlike += has(world.rules.slot_seers[slot], seat) and world.position.numbers[slot] != step.numbers[slot]
    return unlike


@outlined
def _misfit(state: KitState, world: KitState, seat: int, deal: HiddenDeal, key: int) -> int:
    trail, stream = trail_of(state, seat), Stream()
    stream.counter = key
    take_stand_ins(state, world, seat, deal)
    misfit, undone_to = 0, trail.mixed
    for index in range(trail.clues - 1, -1, -1):
        clue = trail.steps[index]
        for later in range(undone_to - 1, clue.end_of_mixes - 1, -1):
            undo_mix(world, trail.mixes[later], stream)
        retrace(world, trail, clue, seat, stream)
        undone_to = clue.first_mix
        run_again(world, clue.start.step)
        misfit += numbers_unlike(world, clue, seat) + (world.halt != PASSED)
    return misfit


@kernel
def _any_of_any_place(deal: HiddenDeal, stream: Stream) -> int:
    """An unknown card. Each place is as likely, or most would be of the stock."""
    places = empty_like(deal.fits[0])
    for index in range(deal.places):
        places = including(places, deal.owner[index])
    place, members = pick(stream, places), empty_like(places)
    for index in range(deal.places):
        if deal.owner[index] == place:
            members = including(members, index)
    return pick(stream, members)


@kernel
def _swap(deal: HiddenDeal, one: int, other: int) -> None:
    deal.face[one], deal.face[other] = deal.face[other], deal.face[one]


@outlined
def heed_clues(state: KitState, world: KitState, seat: int, deal: HiddenDeal, key: int, most_runs: int) -> int:
    """Swap cards of the deal until it fits, keeping each swap that does no harm. Returns how many steps it ran.

    `key` decides how the deal is retraced.
    """
    stream, clues = Stream(), trail_of(state, seat).clues
    stream.counter = ~key
    misfit = _misfit(state, world, seat, deal, key) if deal.places else 0
    runs = 0
    while misfit and runs < most_runs:
        runs += clues
        one, other = _any_of_any_place(deal, stream), below(stream, deal.places)
        if has(deal.fits[one], deal.face[other]) and has(deal.fits[other], deal.face[one]):
            _swap(deal, one, other)
            after = _misfit(state, world, seat, deal, key)
            if after > misfit:
                _swap(deal, one, other)
            misfit = min(misfit, after)
    return runs
