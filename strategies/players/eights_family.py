"""Stand-ins for the people at a family table of Eights. They are models: nobody was measured for their rates.

Each turn, such a player errs with chance `err`, and then chooses at random. Otherwise he plays much like `counter`,
except that with chance `forget` he has forgotten what was played and who lacks which suit.
"""

from simcards.sim.games.eights.view import EightsCard, EightsView
from simcards.strategies.definition import Strategy, built_in, strategy
from simcards.strategies.players.eights import (
    adds_all_but_wild_cards,
    challenges_large_hands,
    last_cards,
    least_useful,
    nearest_to_out,
    never,
    shortest_suit,
    stuck_on,
)

TURN, FOR_ERRING, FOR_FORGETTING = 0, 1, 2  # places in `view.memory`
_RATES = {
    "forget": (0.0, 1.0, "forget what was played"),
    "err": (0.0, 1.0, "choose at random"),
}


def happens(view: EightsView, luck: int, chance: float) -> bool:
    """The same for all the options of one turn."""
    memory = view.memory
    if memory[TURN] != view.turns + 1:
        memory[TURN] = view.turns + 1
        memory[FOR_ERRING] = view.random()
        memory[FOR_FORGETTING] = view.random()
    return bool(memory[luck] < chance)


def from_counting(view: EightsView, following: int, suit: int, forget: float) -> float:
    if suit < 0 or happens(view, FOR_FORGETTING, forget):
        return 0.0
    return stuck_on(view, following, suit) - 0.03 * view.unseen_in_suit(suit)


def card_score(view: EightsView, card: EightsCard, forget: float, err: float) -> float:
    if happens(view, FOR_ERRING, err):
        return 0.0
    value = last_cards(view, card) - 8.0 * card.wild - 1.0 * card.answers
    value += card.harm * (1.5 if view.cards_of(view.next) <= 2 else 0.1)
    suit = view.suit_after(card)
    if suit >= 0:
        value += 0.6 * view.in_suit(suit)
    return value + from_counting(view, view.after(card), suit, forget)


def suit_score(view: EightsView, suit: int, forget: float, err: float) -> float:
    if happens(view, FOR_ERRING, err):
        return 0.0
    return view.in_suit(suit) + from_counting(view, view.next, suit, forget)


@strategy(ranges=_RATES)
def beginner(view: EightsView, card: EightsCard, forget: float = 0.9, err: float = 0.7) -> float:
    """Plays at random in seven turns of ten, and nearly always forgets what was played."""
    return card_score(view, card, forget, err)


@beginner.suit
def beginners_suit(view: EightsView, suit: int, forget: float = 0.9, err: float = 0.7) -> float:
    return suit_score(view, suit, forget, err)


@beginner.opponent
def anyone_but_a_partner(view: EightsView, seat: int) -> float:
    return -1.0 if view.is_partner(seat) and not view.picking_next else 0.0


@strategy(ranges=_RATES)
def casual(view: EightsView, card: EightsCard, forget: float = 0.5, err: float = 0.25) -> float:
    """Saves its wild cards, but plays at random in one turn of four, and forgets what was played half the time."""
    return card_score(view, card, forget, err)


@casual.suit
def casual_suit(view: EightsView, suit: int, forget: float = 0.5, err: float = 0.25) -> float:
    return suit_score(view, suit, forget, err)


casual.opponent(nearest_to_out)
casual.give(least_useful)
casual.add(adds_all_but_wild_cards)
casual.challenge(challenges_large_hands)
casual.roulette(shortest_suit)


def _finish(player: Strategy) -> None:
    player.bluff(never)
    built_in(player, by_default=False, behaviour=2)


_finish(beginner)
_finish(casual)
