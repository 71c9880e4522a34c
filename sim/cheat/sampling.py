"""Dealing the unseen cards anew, in a way that fits all that the seat to move knows."""

from simcards.sim.cards import JOKER, KING
from simcards.sim.cheat.machine import add_card, in_rank
from simcards.sim.cheat.state import DOUBTING, Heap, State
from simcards.sim.clues import pick_card
from simcards.sim.native.bits import each
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream, below, fraction
from simcards.sim.native.structs import clear, copy
from simcards.sim.ranks import of_rank
from simcards.sim.state import opponents

# How likely a player is taken to claim what he does not quite hold, against claiming all that he holds of a rank.
_BLUFF, _FORCED_LIE = 0.03, 0.3
_TRIES = 60


@kernel
def _move(source: Heap, target: Heap, faces: int, stream: Stream) -> None:
    cards = 0
    for face in each(source.faces & faces):
        cards += source.count[face]
    face = pick_card(source.count, source.faces & faces, cards, stream)
    source.count[face] -= 1
    source.faces ^= (source.count[face] == 0) << face
    add_card(target, face)


@outlined
def _deal_hand(world: State, me: int, seat: int, cards: int, unseen: Heap, stream: Stream) -> None:
    """Cards traced to the seat come first, then any that were traced to nobody else."""
    hand, start, elsewhere = world.hand[seat], below(stream, KING), 0
    clear(hand)
    for step in range(KING):
        rank = (start + step) % KING + 1
        for _ in range(min(cards, world.traced[me][seat][rank], in_rank(unseen, rank))):
            _move(unseen, hand, of_rank(rank), stream)
            cards -= 1
        spoken_for = world.guessed_in_pile[me][rank]
        for other in each(opponents(world, me) & ~(1 << seat)):
            spoken_for += world.traced[me][other][rank] if not world.hand[other].faces else 0
        elsewhere |= of_rank(rank) if spoken_for >= in_rank(unseen, rank) else 0
    for _ in range(cards):
        _move(unseen, hand, ~elsewhere if unseen.faces & ~elsewhere else -1, stream)


@outlined
def _deal_claimant(world: State, me: int, before: int, unseen: Heap, stream: Stream) -> None:
    """Deal the hand that he held before the open claim, preferring hands that explain it, and lay from it."""
    seat, rank, count, saved = world.claimant, world.claim_rank, world.claim_count, Heap()
    copy(saved, unseen)
    for _ in range(_TRIES):
        copy(unseen, saved)
        _deal_hand(world, me, seat, before, unseen, stream)
        held = in_rank(world.hand[seat], rank)
        if held == count or fraction(stream) < (_FORCED_LIE if count == 1 and not held else _BLUFF):
            break
    laid = min(count, before) if world.shown else before
    if world.suspect and world.shown and laid == count:
        laid += 1 if before > count else -1
    clear(world.laid)
    for _ in range(laid):
        _move(world.hand[seat], world.laid, of_rank(rank) if world.hand[seat].faces & of_rank(rank) else -1, stream)
    world.laid_size, world.size[seat] = laid, before - laid


@outlined
def redeal(world: State, stream: Stream) -> None:
    """Replace all that is hidden in `world`, a copy of a tracked state. Nothing hidden is read."""
    me, unseen, doubting = world.turn, Heap(), world.phase == DOUBTING
    clear(world.pile)
    piled = 0
    for face in range(4, JOKER):
        own = world.own_in_pile[me][face]
        piled += own
        for _ in range(own):
            add_card(world.pile, face)
        for _ in range(
            world.rules.copies // 4 - own - world.hand[me].count[face] - (0 if doubting else world.laid.count[face])
        ):
            add_card(unseen, face)
    for seat in each(opponents(world, me)):
        clear(world.hand[seat])
        clear(world.own_in_pile[seat])
        clear(world.guessed_in_pile[seat])
        clear(world.traced[seat])
    if doubting:
        # The sum is the size that everyone saw before his turn.
        _deal_claimant(world, me, world.size[world.claimant] + world.laid_size, unseen, stream)
    for seat in each(opponents(world, me)):
        if not doubting or seat != world.claimant:
            _deal_hand(world, me, seat, world.size[seat], unseen, stream)
    for _ in range(world.pile_size - piled):
        _move(unseen, world.pile, -1, stream)
    for face in each(world.laid.faces):
        for _ in range(world.laid.count[face]):
            add_card(world.pile, face)
