"""The small steps that turns, cards and actions share: who is next, asking a seat, winning by four of a kind, fines."""

from enum import IntEnum, auto

from simcards.sim.engine.columns import WON
from simcards.sim.engine.events import Kind, Slip, emit
from simcards.sim.engine.state import NOBODY, finish
from simcards.sim.games.eights.moving import cards_among, draw_cards
from simcards.sim.games.eights.state import CardFacts, EightsPhase, EightsPosition, EightsState
from simcards.sim.native.bits import each, either, excluding, rarely
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import happens

SQUARE = 4


class Flow(IntEnum):
    """What the machine does after a step."""

    GO_ON = auto()  # with the card that is being played
    WAIT = auto()  # for the move that `position.phase` asks for
    END_TURN = auto()  # `position.turn` is whoever is next, unless the hand is over


@kernel
def next_seat(state: EightsState, seat: int) -> int:
    return state.position.neighbour[state.position.backwards][seat]


@kernel
def previous_seat(state: EightsState, seat: int) -> int:
    return state.position.neighbour[1 - state.position.backwards][seat]


@kernel
def others_in(state: EightsState, seat: int) -> int:
    """The set of seats that this one can pick."""
    return excluding(state.position.still_in, seat)


@kernel
def top_card(state: EightsState) -> CardFacts:
    return state.rules.cards[state.position.top]


@kernel
def skips_of(card: CardFacts, under_debt: bool) -> int:
    """How many players the card passes over."""
    return int(card.skips_under_debt if under_debt else card.skip)


@kernel
def has_turns_left(state: EightsState) -> bool:
    return state.position.turns < state.rules.max_turns


@kernel
def ask(position: EightsPosition, seat: int, phase: EightsPhase, legal: int) -> Flow:
    position.turn = seat
    position.phase = phase
    position.legal = legal
    return Flow.WAIT


@kernel
def turn_to(position: EightsPosition, seat: int) -> Flow:
    position.turn = seat
    return Flow.END_TURN


@kernel
def add_debt(position: EightsPosition, face: int, cards: int) -> None:
    position.debt += cards
    position.debt_face = either(cards, face, position.debt_face)


@kernel
def count_as_out(position: EightsPosition, seat: int) -> None:
    """The first to go out is the winner, however the hand ends."""
    leavers = position.leavers
    leavers.gone_out += 1
    leavers.order[seat] = leavers.gone_out
    if position.winner == NOBODY:
        position.winner = seat


@outlined
def has_square(state: EightsState, seat: int) -> bool:
    """Whether the seat holds a card with `square_wins` among four of its rank."""
    rules = state.rules
    for face in each(state.position.hand[seat] & rules.squares):
        if cards_among(state.position, seat, rules.of_rank[rules.cards[face].rank]) >= SQUARE:
            return True
    return False


@outlined
def _ends_by_square(state: EightsState, seat: int) -> bool:
    if not has_square(state, seat):
        return False
    emit(state, Kind.SQUARE, seat)
    count_as_out(state.position, seat)
    finish(state.position, WON, state.position.winner)
    return True


@kernel
def wins_by_square(state: EightsState, seat: int) -> bool:
    """End the hand if the seat holds a square."""
    return rarely(state.rules.squares) and _ends_by_square(state, seat)


@kernel
def unless_square(state: EightsState, seat: int) -> Flow:
    """After a seat has got cards: go on, unless they end the hand."""
    return Flow.END_TURN if wins_by_square(state, seat) else Flow.GO_ON


@kernel
def make_draw(state: EightsState, seat: int, cards: int) -> Flow:
    draw_cards(state, seat, cards)
    return unless_square(state, seat)


@kernel
def risk_fine(state: EightsState, seat: int, cards: int, slip: Slip) -> Flow:
    """A call is due. By chance the seat forgets it, is noticed, and draws."""
    if not cards or not happens(state.position.luck, state.rules.caught_forgetting[seat]):
        return Flow.GO_ON
    emit(state, Kind.FINE, seat, number=slip.value)
    return make_draw(state, seat, cards)
