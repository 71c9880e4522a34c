"""The small steps that turns, cards and actions share: who is next, what fits, asking a seat, squares and fines."""

from enum import IntEnum, auto

from simcards.sim.card_sets import of_any_rank
from simcards.sim.cards import CardSet, rank_of
from simcards.sim.columns import WON
from simcards.sim.eights.moving import can_draw, cards_among, draw_cards
from simcards.sim.eights.state import MAY_DRAW, MAY_PASS, CardFacts, EightsPosition, EightsState, Phase
from simcards.sim.events import Kind, Slip, emit, narration
from simcards.sim.native.bits import each, either, rarely
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import happens
from simcards.sim.state import finish

SQUARE = 4


class Flow(IntEnum):
    """What the machine does after a step."""

    GO_ON = auto()  # with the card that is being played
    WAIT = auto()  # for the move that `position.phase` asks for
    END_TURN = auto()  # `position.turn` is whoever is next, unless the hand is over


@kernel
def seat_after(state: EightsState, seat: int, steps: int) -> int:
    """The seat so many steps on, in the direction in force."""
    return state.rules.onward[state.position.backwards][steps][seat]


@kernel
def next_seat(state: EightsState, seat: int) -> int:
    return seat_after(state, seat, 1)


@kernel
def previous_seat(state: EightsState, seat: int) -> int:
    return state.rules.onward[1 - state.position.backwards][1][seat]


@narration
def tell_skip(state: EightsState, seat: int, card: CardFacts) -> None:
    if card.skip:
        emit(state, Kind.SKIPPED, next_seat(state, seat))


@kernel
def top_card(state: EightsState) -> CardFacts:
    return state.rules.cards[state.position.top]


@kernel
def fitting_faces(state: EightsState) -> CardSet:
    """What may go on the pile: under a debt its answers, and else whatever matches the suit or the rank in force."""
    position, rules = state.position, state.rules
    matches = rules.of_suit[position.suit] | rules.follows[rank_of(position.top)]
    return either(position.debt, rules.answering[position.debt_rank], matches)


@kernel
def playable(state: EightsState, seat: int) -> CardSet:
    position, rules = state.position, state.rules
    hand = position.hand[seat]
    if rarely(rules.not_if_suited) and not position.debt and hand & rules.of_suit[position.suit]:
        hand &= ~rules.not_if_suited
    return hand & fitting_faces(state)


@kernel
def begin_turn(state: EightsState) -> None:
    """Work out the moves of `position.turn`.

    He may play any card that fits. With none he must draw; with some he may, if the rules let him. The move DRAW also
    pays a debt. With no debt and nothing left to draw, he passes in its place.
    """
    position, rules = state.position, state.rules
    cards = playable(state, position.turn)
    position.phase = Phase.TURN
    if rarely(not can_draw(state)) and not position.debt:
        position.legal = cards or MAY_PASS
    else:
        draw_by_choice = either(position.debt, rules.pay_if_could_answer, rules.draw_if_could_play)
        position.legal = either(cards, cards | draw_by_choice, MAY_DRAW)


@kernel
def ask(position: EightsPosition, seat: int, phase: Phase, legal: int) -> Flow:
    position.turn = seat
    position.phase = phase
    position.legal = legal
    return Flow.WAIT


@kernel
def turn_to(position: EightsPosition, seat: int) -> Flow:
    position.turn = seat
    return Flow.END_TURN


@kernel
def add_debt(position: EightsPosition, card: CardFacts) -> None:
    position.debt += card.draw
    position.debt_rank = either(card.draw, card.rank, position.debt_rank)


@outlined
def has_square(state: EightsState, seat: int) -> bool:
    """Whether the seat holds a card with `square_wins` among four of its rank."""
    for face in each(state.position.hand[seat] & state.rules.squares):
        if cards_among(state.position, seat, of_any_rank(rank_of(face))) >= SQUARE:
            return True
    return False


@kernel
def wins_by_square(state: EightsState, seat: int) -> bool:
    """End the hand if the seat holds a square."""
    if rarely(state.rules.squares) and has_square(state, seat):
        emit(state, Kind.SQUARE, seat)
        finish(state.position, WON, seat)
        return True
    return False


@kernel
def unless_square(state: EightsState, seat: int) -> Flow:
    """After a seat has got cards: go on, unless they win him the hand."""
    return Flow.END_TURN if wins_by_square(state, seat) else Flow.GO_ON


@kernel
def risk_fine(state: EightsState, seat: int, cards: int, slip: Slip) -> Flow:
    """A call is due. By chance the seat forgets it, is noticed, and draws."""
    if not cards or not happens(state.position.luck, state.rules.caught_forgetting):
        return Flow.GO_ON
    emit(state, Kind.FINE, seat, number=slip.value)
    draw_cards(state, seat, cards)
    return unless_square(state, seat)
