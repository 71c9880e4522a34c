"""What an agent observes of a hand of Cheat, and what its actions mean."""

from simcards.sim.cards.faces import KING, PACK, face_of
from simcards.sim.engine.game import Rules
from simcards.sim.engine.observing import Action, Seen, put, seat_from
from simcards.sim.games.cheat.claims import claim_in, claim_move
from simcards.sim.games.cheat.keys import copies
from simcards.sim.games.cheat.state import CHALLENGE, NO_RANK, PASS, CheatPhase, CheatState
from simcards.sim.games.cheat.view import seen_pile, seen_size
from simcards.sim.native.bits import has
from simcards.sim.native.jit import kernel
from simcards.sim.support.masks import as_mask

_FIRST_FACE, _FACES = PACK[0], len(PACK)


def actions(rules: Rules) -> list[Action]:
    laying, doubting = as_mask([CheatPhase.FIRST_CARD, CheatPhase.LAYING]), as_mask([CheatPhase.DOUBTING])
    counts = range(1, copies(rules) + 1)
    claiming = as_mask([CheatPhase.LAYING])
    claims = [Action(claim_move(rank, count), claiming) for rank in range(1, KING + 1) for count in counts]
    passing = Action(PASS, as_mask([CheatPhase.FIRST_CARD, CheatPhase.DOUBTING]))
    return [*(Action(face, laying) for face in PACK), Action(CHALLENGE, doubting), passing, *claims]


@kernel
def allows(state: CheatState, move: int) -> bool:
    position, rules = state.position, state.rules
    rank, count, _ = claim_in(move)
    if rank == NO_RANK:
        return True
    is_claimable = has(rules.claimable[position.claim_rank], face_of(rank, 0))
    return is_claimable and count <= rules.most_claimed and (rules.miscount or count == position.laid_size)


@kernel
def observe(state: CheatState, seat: int, seen: Seen) -> int:
    position, players = state.position, state.rules.players
    is_open = position.phase == CheatPhase.DOUBTING
    for place in range(_FACES):
        face = _FIRST_FACE + place
        seen[place] = position.hand[seat].count[face]
        seen[_FACES + place] = position.laid.count[face] if position.claimant == seat else 0
        seen[2 * _FACES + place] = state.beliefs.own_in_pile[seat][face]
    at = 3 * _FACES
    for rank in range(1, KING + 1):
        at = put(seen, at, rank == position.claim_rank)
    for steps in range(players):
        at = put(seen, at, seen_size(position, seat_from(state, seat, steps), seat))
    for steps in range(players):
        at = put(seen, at, seat_from(state, seat, steps) == position.claimant)
    at = put(seen, at, seen_pile(position))
    at = put(seen, at, position.claim_count if is_open else 0)
    if state.rules.pass_on_a_pile:
        at = put(seen, at, position.passes)
        for place in range(_FACES):
            at = put(seen, at, state.beliefs.own_set_aside[seat][_FIRST_FACE + place])
    return put(seen, at, is_open and position.suspect)
