"""What an agent observes of a hand of Eights, and what its actions mean."""

from simcards.sim.cards.faces import NO_SUIT
from simcards.sim.engine.game import Rules
from simcards.sim.engine.observing import Action, Seen, put, seat_from
from simcards.sim.engine.observing import allows_any as allows
from simcards.sim.games.eights.state import ASKS_FOR_A_CARD, CHALLENGE, DRAW, PASS, EightsPhase, EightsState
from simcards.sim.native.bits import each, has
from simcards.sim.native.jit import kernel
from simcards.sim.support.masks import as_mask

__all__ = ["actions", "allows", "observe"]

_ALWAYS_OBSERVED = as_mask(phase for phase in EightsPhase if phase <= EightsPhase.NEXT)


def actions(rules: Rules) -> list[Action]:
    cards = [Action(face, ASKS_FOR_A_CARD | as_mask([EightsPhase.GIVE])) for face in rules.cards.faces]
    no_card = [Action(DRAW, as_mask(EightsPhase)), Action(PASS, as_mask(EightsPhase))]
    suits = [Action(suit, as_mask([EightsPhase.SUIT, EightsPhase.ROULETTE])) for suit in range(len(rules.cards.suits))]
    seats = [
        Action(seat, as_mask([EightsPhase.SWAP, EightsPhase.VICTIM, EightsPhase.NEXT])) for seat in range(rules.players)
    ]
    challenge = [Action(CHALLENGE, as_mask([EightsPhase.CHALLENGE]))] if rules["play.challenge"] else []
    return cards + no_card + suits + seats + challenge


@kernel
def _observe_rare(state: EightsState, seat: int, phase: int, seen: Seen, at: int) -> int:
    """What only some rules have. Other rules do not observe it."""
    position, rules = state.position, state.rules
    rare_phases = state.rules_at_start.rare_phases  # so that an observation keeps its length when two remain
    for asked in each(rare_phases):
        at = put(seen, at, asked == phase)
    if has(rare_phases, EightsPhase.CHALLENGE.value):
        before = position.play.suit_before if phase == EightsPhase.CHALLENGE else NO_SUIT
        for suit in range(rules.suits):
            at = put(seen, at, suit == before)
    if rules.players_leave:
        for steps in range(rules.players):
            at = put(seen, at, has(position.still_in, seat_from(state, seat, steps)))
    return at


@kernel
def observe(state: EightsState, seat: int, seen: Seen) -> int:
    position, rules = state.position, state.rules
    # Who else is asked to jump in would give away a card.
    phase = position.phase if position.turn == seat else EightsPhase.TURN.value
    mine, piled, faces = position.count[seat], state.beliefs.piled, rules.possible_faces
    for place in range(faces):
        face = rules.possible_face[place]
        seen[place] = mine[face]
        seen[faces + place] = piled[face]
        seen[2 * faces + place] = face == position.top
    at = 3 * faces
    for suit in range(rules.suits):
        at = put(seen, at, suit == position.suit)
    for asked in each(_ALWAYS_OBSERVED):
        at = put(seen, at, asked == phase)
    for steps in range(rules.players):
        at = put(seen, at, position.size[seat_from(state, seat, steps)])
    for other in range(rules.players):
        at = put(seen, at, other == seat)
    at = put(seen, at, min(position.debt, rules.deck_size))
    at = put(seen, at, position.backwards)
    at = put(seen, at, position.stock.left)
    return _observe_rare(state, seat, phase, seen, at)
