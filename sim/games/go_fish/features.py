"""What a learnt player is told of a choice in Go Fish. Whom to ask and for what is one option."""

from enum import IntEnum, auto

from simcards.sim.cards.faces import FACES, NO_FACE, NO_SUIT
from simcards.sim.cards.sets import of_rank
from simcards.sim.engine.features import (
    ChoiceFeatures,
    Counted,
    Feature,
    FlagPhrase,
    Named,
    Phrase,
    begin_choice,
    begin_option,
    note,
    note_count,
    note_if_any,
)
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import mover, opponents
from simcards.sim.engine.view import PackCard
from simcards.sim.games.go_fish.decisions import PLAN_SEAT, PLAN_WISH
from simcards.sim.games.go_fish.machine import askable
from simcards.sim.games.go_fish.state import GoFishPhase, GoFishState
from simcards.sim.games.go_fish.view import GoFishView, Recollection
from simcards.sim.native.bits import each, lowest, only, size_of
from simcards.sim.native.jit import kernel

VERSION = 1
COST = 2.0
DETAILS: frozenset[int] = frozenset()
_STOCK_STEP = 3
_CHANCE_STEPS = 20
_LARGEST_LEAD = 5


class GoFishTrait(IntEnum):
    """Stored players hold these numbers."""

    ASKING = 0
    MY_CARDS = auto()
    STOCK = auto()
    MY_LEAD = auto()
    # Of an option.
    MY_CARDS_OF_RANK = auto()
    SURE_HITS = auto()
    HE_ASKED_FOR_IT = auto()
    HITS_TO_EXPECT = auto()
    HIDING_PLACES = auto()
    HIS_CARDS_OF_RANK = auto()
    OTHERS_CARDS_OF_RANK = auto()
    IS_SECRET = auto()
    HIS_CARDS = auto()
    HIS_BOOKS = auto()
    STEPS_TO_HIM = auto()


@kernel
def _sure_hits(seen: Recollection, seat: int, wish: PackCard) -> int:
    return seen.holds(seat, wish) + (wish.suit == NO_SUIT and seen.hinted(seat, wish.rank))


@kernel
def _hiding_places(view: GoFishView, seen: Recollection, seat: int, wish: PackCard) -> int:
    return max(0, min(view.cards_of(seat) - seen.known_cards(seat), seen.could_hold(seat, wish)))


@kernel
def _shown_of_rank(state: GoFishState, seat: int, rank: int) -> int:
    return size_of((state.beliefs.known[seat] | state.beliefs.hinted[seat]) & of_rank(rank))


@kernel
def _note_asks_for(state: GoFishState, choice: ChoiceFeatures, seats: int, face: int) -> None:
    view, seen, wish = GoFishView(state), Recollection(state.beliefs), PackCard(state.rules.wishes[face])
    held = view.in_rank(wish.rank)
    at_large = view.missing(wish.rank) if wish.suit == NO_SUIT else 1
    all_places, shown = view.stock_size, 0
    for other in each(opponents(state, view.seat)):
        at_large -= _sure_hits(seen, other, wish)
        all_places += _hiding_places(view, seen, other, wish)
        shown += _shown_of_rank(state, other, wish.rank)
    for seat in each(seats):
        places, his = _hiding_places(view, seen, seat, wish), _shown_of_rank(state, seat, wish.rank)
        hits_to_expect = -(-_CHANCE_STEPS * places * at_large // max(1, all_places))
        begin_option(choice, seat * FACES + face)
        note(choice, GoFishTrait.MY_CARDS_OF_RANK, 0, held)
        note_if_any(choice, GoFishTrait.SURE_HITS, 0, _sure_hits(seen, seat, wish), 3)
        note_if_any(choice, GoFishTrait.HE_ASKED_FOR_IT, 0, seen.hinted(seat, wish.rank), 1)
        note_count(choice, GoFishTrait.HITS_TO_EXPECT, 0, hits_to_expect, _CHANCE_STEPS)
        note_count(choice, GoFishTrait.HIDING_PLACES, 0, places, 8)
        note_if_any(choice, GoFishTrait.HIS_CARDS_OF_RANK, 0, his, 3)
        note_if_any(choice, GoFishTrait.OTHERS_CARDS_OF_RANK, 0, shown - his, 3)
        note_if_any(choice, GoFishTrait.IS_SECRET, 0, not _shown_of_rank(state, view.seat, wish.rank), 1)
        note_count(choice, GoFishTrait.HIS_CARDS, 0, view.cards_of(seat), 12)
        note_count(choice, GoFishTrait.HIS_BOOKS, 0, view.books_of(seat), 6)
        note(choice, GoFishTrait.STEPS_TO_HIM, 0, (seat - view.seat) % view.players)


@kernel
def describe(state: GoFishState, choice: ChoiceFeatures) -> None:
    view, position = GoFishView(state), state.position
    most_books = 0
    for other in each(opponents(state, view.seat)):
        most_books = max(most_books, view.books_of(other))
    begin_choice(choice, GoFishTrait.ASKING, 0, 0)
    note_count(choice, GoFishTrait.MY_CARDS, 0, view.size, 14)
    note_count(choice, GoFishTrait.STOCK, 0, -(-view.stock_size // _STOCK_STEP), 14)
    note_count(choice, GoFishTrait.MY_LEAD, 0, view.books_of(view.seat) - most_books + _LARGEST_LEAD, 2 * _LARGEST_LEAD)
    seats = position.legal if position.phase == GoFishPhase.WHOM else only(position.asked)
    for face in each(askable(state, view.seat)):
        _note_asks_for(state, choice, seats, face)


@kernel
def is_open(state: GoFishState) -> bool:
    """`search` may have picked the seat. A hand that it imagines may have nothing to ask for."""
    position, plan = state.position, mover(state).plan
    if position.phase == GoFishPhase.WHOM:
        return askable(state, position.turn) != 0
    return plan[PLAN_WISH] == NO_FACE or plan[PLAN_SEAT] != position.asked


@kernel
def only_move(state: GoFishState) -> int:
    if state.position.phase == GoFishPhase.WHOM:
        return lowest(state.position.legal)
    plan = mover(state).plan
    wish = plan[PLAN_WISH]
    plan[PLAN_WISH] = NO_FACE
    return wish


@kernel
def move_for(state: GoFishState, option: int) -> int:
    plan = mover(state).plan
    plan[PLAN_SEAT], plan[PLAN_WISH] = divmod(option, FACES)
    return plan[PLAN_SEAT] if state.position.phase == GoFishPhase.WHOM else only_move(state)


@kernel
def option_taken(state: GoFishState, choice: ChoiceFeatures, move: int) -> int:
    if state.position.phase == GoFishPhase.WHOM:
        return move * FACES + mover(state).plan[PLAN_WISH]
    return state.position.asked * FACES + move


def shape(rules: Rules) -> object:
    """It can play under any rules."""
    return None


_PHRASES: dict[int, Phrase] = {
    GoFishTrait.ASKING: Named("{}", ["you ask"]),
    GoFishTrait.MY_CARDS: Counted("you hold {}"),
    GoFishTrait.STOCK: Counted("the stock holds {}", least_at=lambda level: 1 + (level - 1) * _STOCK_STEP),
    GoFishTrait.MY_CARDS_OF_RANK: Counted("a rank of which you hold {}"),
    GoFishTrait.SURE_HITS: Counted("an ask that is sure to bring {}"),
    GoFishTrait.HE_ASKED_FOR_IT: FlagPhrase("a rank that the same player has asked for"),
    GoFishTrait.HIDING_PLACES: Counted("a player with {} that could be what you ask for", "unknown card"),
    GoFishTrait.OTHERS_CARDS_OF_RANK: Counted("a rank of which the other players have shown {}"),
    GoFishTrait.IS_SECRET: FlagPhrase("a rank that nobody knows you to hold"),
    GoFishTrait.HIS_CARDS: Counted("a player who holds {}"),
    GoFishTrait.HIS_BOOKS: Counted("a player who has {}", "book"),
}


def phrase(rules: Rules, asked: Feature, trait: int, subject: int) -> Phrase | None:
    return _PHRASES.get(trait)
