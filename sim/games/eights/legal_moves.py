"""What a player may play, and so the moves with which his turn begins."""

from simcards.sim.cards.faces import CardSet
from simcards.sim.games.eights.moving import can_draw
from simcards.sim.games.eights.small_steps import top_card
from simcards.sim.games.eights.state import MAY_DRAW, MAY_PASS, EightsPhase, EightsState
from simcards.sim.native.bits import either, rarely
from simcards.sim.native.jit import kernel


@kernel
def _stacking_by_fit(state: EightsState) -> CardSet:
    rules = state.rules
    in_force = rules.of_suit[state.position.suit] | rules.of_rank[top_card(state).rank]
    return rules.stack_if_fitting & in_force & ~rules.barred_answers[state.position.debt_face]


@kernel
def stacking_faces(state: EightsState) -> CardSet:
    """What would add to the debt."""
    return state.rules.stacks[state.position.debt_face] | _stacking_by_fit(state)


@kernel
def _listed_faces(state: EightsState) -> CardSet:
    position, rules = state.position, state.rules
    return either(position.debt, rules.answering[position.debt_face], rules.fits[position.suit][position.top])


@kernel
def fitting_faces(state: EightsState) -> CardSet:
    """What may go on the pile: under a debt its answers, and else whatever matches the suit or the rank in force."""
    if rarely(state.rules.stack_if_fitting) and state.position.debt:
        return _listed_faces(state) | _stacking_by_fit(state)
    return _listed_faces(state)


@kernel
def _held_back(state: EightsState, seat: int) -> CardSet:
    """The seat's cards that `not_if_suited` keeps from being played."""
    position, rules = state.position, state.rules
    hand = position.hand[seat]
    waiting = either(position.debt, rules.stacked_bluffs, rules.not_if_suited)
    return either(hand & rules.of_suit[position.suit] != 0, hand & waiting, 0)


@kernel
def barred_as_last(state: EightsState, seat: int) -> CardSet:
    """The faces with `not_last`, if the seat is down to one card."""
    return either(state.position.size[seat] == 1, state.rules.not_last, 0)


@kernel
def at_hand(state: EightsState, seat: int) -> CardSet:
    """The seat's cards, less a last one that cannot be played."""
    return state.position.hand[seat] & ~barred_as_last(state, seat)


@kernel
def playable(state: EightsState, seat: int) -> CardSet:
    """Without a bluff."""
    return at_hand(state, seat) & fitting_faces(state) & ~_held_back(state, seat)


@kernel
def possible_bluffs(state: EightsState, seat: int) -> CardSet:
    return at_hand(state, seat) & fitting_faces(state) & _held_back(state, seat) & state.rules.bluffs


@kernel
def is_covering(state: EightsState) -> bool:
    """Whether this turn is one in which the player must cover his own card."""
    return rarely(state.rules.has_covers) and state.position.covering


@kernel
def _offer(state: EightsState, cards: CardSet) -> None:
    """He may play any of these. With none he must draw; with some he may, if the rules let him.

    The move DRAW also pays a debt. With no debt and nothing left to draw, he passes in its place.
    """
    position, rules = state.position, state.rules
    if rarely(not can_draw(state)) and not position.debt:
        position.legal = either(cards, cards, MAY_PASS)
    else:
        draw_by_choice = either(position.debt, rules.pay_if_could_answer, rules.draw_if_could_play)
        position.legal = either(cards, cards | draw_by_choice, MAY_DRAW)


@kernel
def _heed_cover(state: EightsState) -> None:
    position = state.position
    position.covering = position.must_cover and position.turn == position.actor and not position.debt
    position.must_cover = False
    if position.covering and playable(state, position.turn):
        position.legal &= ~MAY_DRAW


@kernel
def begin_turn(state: EightsState) -> None:
    """Work out the moves of `position.turn`."""
    position = state.position
    seat = position.turn
    position.phase = EightsPhase.TURN
    if rarely(state.rules.has_provisos):
        _offer(state, playable(state, seat))
        if rarely(state.rules.has_covers):
            _heed_cover(state)
        if rarely(state.rules.bluffs):
            position.legal |= possible_bluffs(state, seat)  # last, since nobody is obliged to bluff
    else:
        _offer(state, position.hand[seat] & _listed_faces(state))
