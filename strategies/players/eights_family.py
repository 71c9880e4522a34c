"""Stand-ins for the people at a family table of Eights. They are models: nobody was measured for their rates.

Each turn, such a player errs with chance `err`, and then chooses at random. Otherwise he plays much like `counter`,
except that with chance `forget` he has forgotten what was played and who lacks which suit.
"""

from simcards.sim.games.eights.view import EightsCard, EightsView
from simcards.strategies.definition import Strategy, built_in, strategy
from simcards.strategies.players.eights import (
    adds_all_but_wild_cards,
    challenges_large_hands,
    least_useful,
    nearest_to_out,
    never,
    shortest_suit,
    stuck_on,
    weighted_card,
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


def card_score(view: EightsView, card: EightsCard, forget: float, err: float) -> float:
    if happens(view, FOR_ERRING, err):
        return 0.0
    recalls = 0.0 if happens(view, FOR_FORGETTING, forget) else 1.0
    return weighted_card(view, card, scarce_suit=0.3 * recalls, their_gap=recalls, dump=0.0)


def suit_score(view: EightsView, suit: int, forget: float, err: float) -> float:
    if happens(view, FOR_ERRING, err):
        return 0.0
    from_counting = stuck_on(view, view.next, suit) - 0.03 * view.unseen_in_suit(suit)
    return view.in_suit(suit) + (0.0 if happens(view, FOR_FORGETTING, forget) else from_counting)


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
