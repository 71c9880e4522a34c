"""For search: deals of the unseen cards that fit what the seat to move has traced, and whole plays as options."""

from simcards.sim.cards.faces import KING, SUIT_COUNT, CardSet, face_of, rank_of, suit_of
from simcards.sim.cards.sets import WHOLE_PACK, faces_in, of_rank, pick_card, ranks_in
from simcards.sim.engine.hidden_deals import copy_cards as copy_cards
from simcards.sim.engine.sampler import FOLLOW_PLAN
from simcards.sim.engine.state import mover, opponents
from simcards.sim.games.cheat.claims import claim_in
from simcards.sim.games.cheat.decisions import FALSE_LEFT, PLAN_COUNT, PLAN_RANK, PLAN_TRUE, make_plan
from simcards.sim.games.cheat.heaps import Heap, add_card, in_rank, remove_card
from simcards.sim.games.cheat.machine import is_a_pass
from simcards.sim.games.cheat.state import NO_RANK, PASS, CheatPhase, CheatState
from simcards.sim.native.bits import each, only
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream, below, fraction
from simcards.sim.native.structs import clear, copy

# How likely a player is taken to claim what he does not quite hold, against claiming all that he holds of a rank.
_BLUFF, _FORCED_LIE = 0.03, 0.3
_TRIES = 60


@kernel
def _move_one(source: Heap, target: Heap, preferred: CardSet, stream: Stream) -> None:
    """Move a random card: one of the `preferred` faces, if the source has any."""
    faces = source.faces & preferred or source.faces
    cards = 0
    for face in each(faces):
        cards += source.count[face]
    face = pick_card(source.count, faces, cards, stream)
    remove_card(source, face)
    add_card(target, face)


@kernel
def _spoken_for(world: CheatState, me: int, seat: int, rank: int) -> int:
    """Cards of the rank that I place on the pile, or in other hands that are still to be dealt."""
    cards = world.beliefs.guessed_in_pile[me][rank]
    for other in each(opponents(world, me) & ~only(seat)):
        if not world.position.hand[other].faces:
            cards += world.beliefs.traced[me][other][rank]
    return cards


@outlined
def _deal_hand(world: CheatState, me: int, seat: int, cards: int, unseen: Heap, stream: Stream) -> None:
    """Cards traced to the seat come first, then any that were traced to nobody else."""
    hand = world.position.hand[seat]
    clear(hand)
    start = below(stream, KING)
    elsewhere = 0
    for step in range(KING):
        rank = (start + step) % KING + 1
        for _ in range(min(cards, world.beliefs.traced[me][seat][rank], in_rank(unseen, rank))):
            _move_one(unseen, hand, of_rank(rank), stream)
            cards -= 1
        if _spoken_for(world, me, seat, rank) >= in_rank(unseen, rank):
            elsewhere |= of_rank(rank)
    for _ in range(cards):
        _move_one(unseen, hand, ~elsewhere, stream)


@outlined
def _deal_claimant(world: CheatState, me: int, unseen: Heap, stream: Stream) -> None:
    """Deal the hand that he held before the open claim, preferring hands that explain it, and lay from it."""
    position = world.position
    seat, rank, count = position.claimant, position.claim_rank, position.claim_count
    before = position.size[seat] + position.laid_size  # everyone saw this size before his turn
    saved = Heap()
    copy(saved, unseen)
    for _ in range(_TRIES):
        copy(unseen, saved)
        _deal_hand(world, me, seat, before, unseen, stream)
        held = in_rank(position.hand[seat], rank)
        was_forced = count == 1 and not held
        if min(held, world.rules.most_claimed) == count or fraction(stream) < (_FORCED_LIE if was_forced else _BLUFF):
            break
    laid = min(count, before) if position.shown else before
    if position.suspect and position.shown and laid == count:
        laid += 1 if min(before, world.rules.most_laid) > count else -1
    clear(position.laid)
    for _ in range(laid):
        _move_one(position.hand[seat], position.laid, of_rank(rank), stream)
    position.laid_size = laid
    position.size[seat] = before - laid


@kernel
def _add_copies(heap: Heap, face: int, copies: int) -> None:
    for _ in range(copies):
        add_card(heap, face)


@kernel
def _gather_unseen(world: CheatState, me: int, unseen: Heap) -> int:
    """Take all cards that I cannot see from the pile and the hands. Returns how many of mine stay on the pile."""
    position, beliefs = world.position, world.beliefs
    packs = world.rules.copies // SUIT_COUNT
    clear(position.pile)
    piled = 0
    for face in each(faces_in(world.rules.ranks)):
        own = beliefs.own_in_pile[me][face]
        laying = 0 if position.phase == CheatPhase.DOUBTING else position.laid.count[face]
        piled += own
        _add_copies(position.pile, face, own)
        seen = own + laying + beliefs.own_set_aside[me][face] + position.hand[me].count[face]
        _add_copies(unseen, face, packs - seen)
    for seat in each(opponents(world, me)):
        clear(position.hand[seat])
        clear(beliefs.own_in_pile[seat])
        clear(beliefs.own_set_aside[seat])
        clear(beliefs.guessed_in_pile[seat])
        clear(beliefs.traced[seat])
    return piled


@outlined
def redeal(world: CheatState, stream: Stream) -> None:
    position = world.position
    me = position.turn
    unseen = Heap()
    piled = _gather_unseen(world, me, unseen)
    undealt = opponents(world, me)
    if position.phase == CheatPhase.DOUBTING:
        _deal_claimant(world, me, unseen, stream)
        undealt &= ~only(position.claimant)
    for seat in each(undealt):
        _deal_hand(world, me, seat, position.size[seat], unseen, stream)
    for _ in range(position.pile_size - piled):
        _move_one(unseen, position.pile, WHOLE_PACK, stream)
    for face in each(position.laid.faces):
        _add_copies(position.pile, face, position.laid.count[face])


# At the start of a turn an option is PASS, or is numbered like a face: with the claim's rank, and one of these suits.
PLAIN, WITH_LIE, WITH_SLIP = range(3)


@kernel
def options(state: CheatState) -> int:
    position = state.position
    if position.phase == CheatPhase.DOUBTING:
        return position.legal
    if position.laid_size:
        return 0
    ranks = state.rules.claimable[position.claim_rank]
    held = ranks & ranks_in(position.hand[position.turn].faces)
    # Where any rank may be claimed, claims of ranks not held would only thin out the rollouts.
    plain = held if ranks == state.rules.ranks else ranks
    with_slip = held << WITH_SLIP if state.rules.miscount else 0
    return plain | held << WITH_LIE | with_slip | position.legal & only(PASS)


@kernel
def option_of(state: CheatState, move: int) -> int:
    """The option that the seat's plan, whose first move was just chosen, comes to."""
    position, plan = state.position, mover(state).plan
    if position.phase == CheatPhase.DOUBTING or is_a_pass(position, move):
        return move
    rank = plan[PLAN_RANK]
    if rank == NO_RANK:  # that move was the whole play
        return face_of(claim_in(move)[0], PLAIN)
    laid = plan[PLAN_TRUE] + plan[FALSE_LEFT] + 1
    if laid > plan[PLAN_COUNT]:
        return face_of(rank, WITH_SLIP)
    held = in_rank(position.hand[position.turn], rank)
    return face_of(rank, WITH_LIE if plan[PLAN_COUNT] > max(held, 1) else PLAIN)


@kernel
def first_move(state: CheatState, option: int) -> int:
    if state.position.phase == CheatPhase.DOUBTING or option == PASS:
        mover(state).plan[PLAN_RANK] = NO_RANK  # the policy may have planned a play
        return option
    lies = int(suit_of(option) == WITH_LIE)
    slips = int(suit_of(option) == WITH_SLIP)
    make_plan(state, rank_of(option), state.rules.copies, lies, slips)
    return FOLLOW_PLAN
