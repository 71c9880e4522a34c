"""What an agent observes of a hand of Go Fish, and what its actions mean."""

from simcards.sim.cards.faces import CardSet
from simcards.sim.cards.sets import ALL_RANKS, WHOLE_PACK
from simcards.sim.engine.game import Rules
from simcards.sim.engine.observing import Action, Seen, put, seat_from
from simcards.sim.engine.observing import allows_any as allows
from simcards.sim.games.go_fish.state import PAIR, GoFishPhase, GoFishState
from simcards.sim.native.bits import each, has
from simcards.sim.native.jit import kernel
from simcards.sim.support.masks import as_mask, members

__all__ = ["actions", "allows", "observe"]


def actions(rules: Rules) -> list[Action]:
    wishes = members(WHOLE_PACK if rules["ask.exact"] else ALL_RANKS)
    seats = [Action(seat, as_mask([GoFishPhase.WHOM])) for seat in range(rules.players)]
    return seats + [Action(wish, as_mask([GoFishPhase.WHAT])) for wish in wishes]


@kernel
def _put_flags(seen: Seen, at: int, chosen: CardSet, among: CardSet) -> int:
    for face in each(among):
        at = put(seen, at, has(chosen, face))
    return at


@kernel
def observe(state: GoFishState, seat: int, seen: Seen) -> int:
    position, beliefs, players = state.position, state.beliefs, state.rules.players
    at = _put_flags(seen, 0, position.hand[seat], WHOLE_PACK)
    at = _put_flags(seen, at, position.booked, WHOLE_PACK if state.rules.book_size == PAIR else ALL_RANKS)
    for steps in range(players):
        other = seat_from(state, seat, steps)
        at = _put_flags(seen, at, beliefs.known[other], WHOLE_PACK)
        for face in each(WHOLE_PACK):
            at = put(seen, at, beliefs.could_be[other][face] == 0)
        at = _put_flags(seen, at, beliefs.hinted[other], ALL_RANKS)
        at = put(seen, at, position.size[other])
        at = put(seen, at, position.books[other])
        at = put(seen, at, position.phase == GoFishPhase.WHAT and position.asked == other)
    for other in range(players):
        at = put(seen, at, other == seat)
    return put(seen, at, position.stock.left)
