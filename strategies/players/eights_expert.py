"""The `expert` of Eights.

A card's score is the sum of a few concerns, each with a function of its own. The weights were tuned against `counter`
on the six versions together. Those for effects that none of the six has are set by analogy.
"""

from simcards.sim.cards.faces import NO_SUIT
from simcards.sim.games.eights.view import EightsCard, EightsView
from simcards.strategies.definition import built_in, strategy
from simcards.strategies.players.eights import counts_in_rare_choices, nearest_to_out

GOING_OUT = 1000.0

# What a card is worth keeping.
WILD = 13.0
WILD_WITHOUT_NAMING = 12.0
ANSWER = 4.0
PLAYS_ON_OTHER_RANKS = 2.0
PER_CARD_OF_SQUARE = 1.0
SPARE_OF_RANK = 1.0
PER_CARD_OF_CALL = 0.1
HARD_TO_PLAY = 1.0
BAD_LAST_CARD = 20.0
NO_LAST_CARD = 45.0

# The suit that it leaves in force.
PER_CARD_IN_SUIT = 2.1
PER_UNSEEN_IN_SUIT = 0.14
PER_CARD_IN_SUIT_FOR_TWO = 1.0
PER_UNSEEN_IN_SUIT_FOR_TWO = 0.25
BLOCKING = 10.0
LAST_OF_SUIT = 1.5

# Going again.
RUN_KEPT = 1.7
FINAL_RUN = 2.0
STRANDED = 3.6
UNCOVERED = 30.0
PER_LINK_SPENT = 3.5

# Other hands, and cards that leave mine.
TURN_TO_THREAT = 5.0
HIT_ON_THREAT = 2.0
HIT_KEPT = 0.7
PER_CARD_SHED = 1.5
PER_CARD_SWAPPED = 5.0
PER_CARD_ADDED = 6.0

# Naming a suit, where each of my cards in it counts 1, and giving a card away.
NAMING_BLOCKING = 0.3
NAMING_PER_UNSEEN = 0.07
GIVING_PER_CARD_IN_SUIT = 0.5


def threat(view: EightsView, seat: int) -> float:
    """From 0 to 1: how near an opponent is to going out. For a partner it runs down to -1."""
    if seat == view.seat or not view.is_in(seat):
        return 0.0
    nearness = 1.0 / max(1, view.cards_of(seat))
    return -nearness if view.is_partner(seat) else nearness


def least_threat(view: EightsView) -> float:
    least = 1.0
    for seat in range(view.players):
        if seat != view.seat and view.is_in(seat):
            least = min(least, threat(view, seat))
    return least


def dumped_with(view: EightsView, card: EightsCard) -> int:
    """My other cards that would go under this one."""
    if not card.dump_suit or card.suit == NO_SUIT:
        return 0
    suited = 0
    for other in view.hand:
        if other.suit == card.suit:
            suited += view.count(other)
    return suited - 1


def goes_out(view: EightsView, card: EightsCard) -> bool:
    shed = 1 + card.give + card.take + dumped_with(view, card)
    return shed >= view.size and not card.no_finish and not card.cover


def worth_of_a_pair(view: EightsView) -> float:
    """Against one opponent a pair is best kept, and against many it is best broken."""
    if view.players == 2:
        return SPARE_OF_RANK
    return 0.0 if view.players == 3 else -SPARE_OF_RANK


def worth_keeping(view: EightsView, card: EightsCard) -> float:
    """A card that fits in many places is the one to be left with, and one that cannot finish is not."""
    worth = ANSWER * card.answers + PLAYS_ON_OTHER_RANKS * card.plays_on
    if card.wild:
        worth += WILD if card.names_suit else WILD_WITHOUT_NAMING
    elif card.not_if_suited:
        worth -= HARD_TO_PLAY
    others_of_rank = view.in_rank(card.rank) - 1
    if others_of_rank:
        worth += worth_of_a_pair(view)
    if card.square_wins:
        worth += PER_CARD_OF_SQUARE * others_of_rank
    if card.no_finish:
        worth -= BAD_LAST_CARD / view.size
    if card.not_last or card.cover:
        worth -= NO_LAST_CARD / view.size
    # A fine for a forgotten call hurts least while the end is far off.
    return worth - PER_CARD_OF_CALL * card.call


def blocking(view: EightsView, suit: int) -> float:
    """How badly the suit fits the opponents, above all those who are nearly out."""
    total = 0.0
    for seat in range(view.players):
        total += threat(view, seat) / (1 + view.could_follow(seat, suit))
    return total


def suit_left_in_force(view: EightsView, card: EightsCard, longest: bool, block: bool) -> float:
    suit = view.suit_after(card)
    if suit == NO_SUIT or card.names_suit:
        return 0.0
    mine = view.in_suit(suit)
    for_two = view.players == 2
    value = longest * (PER_CARD_IN_SUIT_FOR_TWO if for_two else PER_CARD_IN_SUIT) * mine
    value -= (PER_UNSEEN_IN_SUIT_FOR_TWO if for_two else PER_UNSEEN_IN_SUIT) * view.unseen_in_suit(suit)
    value += block * BLOCKING * blocking(view, suit)
    if mine == 1:
        value += LAST_OF_SUIT / view.size
    return value


def goes_again(view: EightsView, card: EightsCard) -> bool:
    return view.after(card) == view.seat and not card.choose_next


def cards_that_end_a_turn(view: EightsView) -> int:
    cards = 0
    for card in view.hand:
        if not goes_again(view, card):
            cards += view.count(card)
    return cards


def links(view: EightsView, card: EightsCard) -> int:
    """My cards that go again, and that this one could follow."""
    found = 0
    for other in view.hand:
        if goes_again(view, other) and other.face != card.face:  # the rare test comes first, which is faster
            found += other.suit == card.suit or other.rank == card.rank
    return found


def own_runs(view: EightsView, card: EightsCard) -> float:
    """Cards that go again make a run, which is best kept whole until it takes me out."""
    value = -PER_LINK_SPENT * links(view, card)
    if not goes_again(view, card):
        return value
    only_wild_cards_left = view.size == 1 + view.wild_cards
    if not view.follow_ups(card) and not only_wild_cards_left:
        return -UNCOVERED if card.cover else -STRANDED
    if cards_that_end_a_turn(view) <= 1:
        return FINAL_RUN
    return value - RUN_KEPT


def passing_the_turn(view: EightsView, card: EightsCard) -> float:
    """Skips and reverses count here, by whom they hand the turn to."""
    if card.draw:
        return 0.0  # he will most likely spend it on the debt
    danger = least_threat(view) if card.choose_next else threat(view, view.after(card))
    return -TURN_TO_THREAT * danger


def hit(cards: int, danger: float) -> float:
    """Cards forced on a player who is far from out would have done more good later."""
    return cards * (HIT_ON_THREAT * danger - HIT_KEPT)


def attacks(view: EightsView, card: EightsCard) -> float:
    # A reverse acts first, so that the neighbours change places.
    ahead = view.previous if card.reverse else view.next
    behind = view.next if card.reverse else view.previous
    value = hit(card.draw + card.give + card.take, threat(view, ahead))
    value += hit(card.draw_previous, threat(view, behind))
    if card.roulette:
        value += hit(view.suits, threat(view, ahead))
    if card.draw_all:
        for seat in range(view.players):
            if view.is_opponent(seat) or view.is_partner(seat):
                value += hit(card.draw_all, threat(view, seat))
    return value + hit(card.draw_chosen, 1.0 / max(1, view.fewest))


def shedding(view: EightsView, card: EightsCard) -> float:
    value = PER_CARD_SHED * (dumped_with(view, card) + card.give + card.take) + PER_CARD_ADDED * view.could_add(card)
    if card.swap:
        value += PER_CARD_SWAPPED * (view.size - 1 - view.fewest)
    if card.rotate:
        behind = view.next if card.reverse else view.previous
        value += PER_CARD_SWAPPED * (view.size - 1 - view.cards_of(behind))
    return value


_HABITS = {
    "longest": "play and name your longest suit",
    "block": "play and name a suit that an opponent with few cards could not follow",
    "keep_best": "keep the cards that fit in most places for the end",
    "runs": "save cards that go again until they make a run",
    "deny_turn": "keep the turn away from whoever is nearly out",
    "time_attacks": "save your attacks for whoever is nearly out",
    "shed": "play the cards that take others with them, or that bring you a smaller hand",
}


@strategy(ranges={name: (0, 1, words) for name, words in _HABITS.items()})
def expert(
    view: EightsView,
    card: EightsCard,
    longest: bool = True,
    block: bool = True,
    keep_best: bool = True,
    runs: bool = True,
    deny_turn: bool = True,
    time_attacks: bool = True,
    shed: bool = True,
) -> float:
    """Plays into suits that the leaders lack, keeps the turn from them, and saves its runs and answers for the end."""
    if goes_out(view, card):
        return GOING_OUT
    by_suit = suit_left_in_force(view, card, longest, block)
    for_me = by_suit + runs * own_runs(view, card) + shed * shedding(view, card)
    against_them = deny_turn * passing_the_turn(view, card) + time_attacks * attacks(view, card)
    return for_me + against_them - keep_best * worth_keeping(view, card)


@expert.suit
def long_and_awkward(view: EightsView, suit: int, longest: bool = True, block: bool = True) -> float:
    value = longest * view.in_suit(suit) + block * NAMING_BLOCKING * blocking(view, suit)
    return value - NAMING_PER_UNSEEN * view.unseen_in_suit(suit)


@expert.give
def least_missed(view: EightsView, card: EightsCard) -> float:
    """Neither a card that I need, nor one that would help him."""
    hits = card.draw + card.draw_chosen + card.draw_previous + card.give + card.take
    power = hits + card.skip + card.again + card.swap + card.dump_suit
    return -worth_keeping(view, card) - power - GIVING_PER_CARD_IN_SUIT * view.in_suit(card.suit)


expert.opponent(nearest_to_out)
counts_in_rare_choices(expert)
built_in(expert, by_default=False, behaviour=2)
