"""The built-in players of Eights."""

from simcards.sim.games.eights.view import EightsCard, EightsView
from simcards.strategies.definition import Strategy, built_in, random_player, search_player, strategy

random = random_player("eights", "Plays a card whenever it can, and picks everything at random.")


_FAR = 10_000.0  # more than any hand holds


def longest_suit(view: EightsView, suit: int) -> float:
    return view.in_suit(suit)


def nearest_to_out(view: EightsView, seat: int) -> float:
    """Swap with the smallest hand and make it draw, but hand the turn to the largest. A partner only gets the turn."""
    if view.is_partner(seat):
        return _FAR - view.cards_of(seat) if view.picking_next else -_FAR - view.cards_of(seat)
    return view.cards_of(seat) if view.picking_next else -view.cards_of(seat)


def plays_what_it_can(view: EightsView, card: EightsCard) -> bool:
    return False


def never(view: EightsView, card: EightsCard) -> bool:
    return False


def adds_all_but_wild_cards(view: EightsView, card: EightsCard) -> bool:
    """Those are kept, unless they take it out. Nor does it run into a card that cannot finish."""
    goes_out = view.size <= 1 + view.could_add(card)
    return not (card.no_finish or card.cover) if goes_out else not card.wild


def bluffs_at_a_threat(view: EightsView, card: EightsCard) -> bool:
    return view.cards_of(view.next) == 1


def challenges_large_hands(view: EightsView) -> bool:
    """The more cards he holds, the likelier one of them followed suit."""
    return view.cards_of(view.previous) >= view.suits + 2


def challenges_if_he_could_follow(view: EightsView) -> bool:
    return view.could_follow(view.previous, view.suit_before) >= view.suits + 1


def shortest_suit(view: EightsView, suit: int) -> float:
    """The fewer of a suit I hold, the more are left to draw."""
    return -view.in_suit(suit)


def likeliest_suit(view: EightsView, suit: int) -> float:
    return view.unseen_in_suit(suit)


def counts_in_rare_choices(player: Strategy) -> None:
    """Give a player the reference player's way with several cards, bluffs, challenges and roulette."""
    player.add(adds_all_but_wild_cards)
    player.bluff(bluffs_at_a_threat)
    player.challenge(challenges_if_he_could_follow)
    player.roulette(likeliest_suit)


@built_in
@strategy
def greedy(view: EightsView, card: EightsCard) -> float:
    """Sheds the card with the most points."""
    return card.points


@greedy.suit
def richest_suit(view: EightsView, suit: int) -> float:
    points = 0
    for card in view.hand:
        points += card.points * view.count(card) if card.suit == suit else 0
    return points


@greedy.give
def dearest_card(view: EightsView, card: EightsCard) -> float:
    return card.points


greedy.opponent(nearest_to_out)
greedy.hold(plays_what_it_can)
greedy.bluff(never)
greedy.challenge(challenges_large_hands)
greedy.roulette(shortest_suit)


@strategy
def hoarder(view: EightsView, card: EightsCard) -> float:
    """Saves its wild cards, and its answers to draw cards, for when it needs them."""
    if card.not_last and view.size <= 3:
        return 1.0  # or he might be left with it
    return -2.0 * card.wild - card.answers


@hoarder.give
def least_useful(view: EightsView, card: EightsCard) -> float:
    return -10.0 * card.wild - 4.0 * card.answers - card.harm - 0.5 * view.in_suit(card.suit)


@hoarder.hold
def keeps_a_drawn_wild_card(view: EightsView, card: EightsCard) -> bool:
    return view.just_drew and card.wild and view.fewest > 2


hoarder.suit(longest_suit)
hoarder.opponent(nearest_to_out)
hoarder.add(adds_all_but_wild_cards)
hoarder.bluff(never)
hoarder.challenge(challenges_large_hands)
hoarder.roulette(shortest_suit)
built_in(hoarder, behaviour=2)


@strategy
def aggressor(view: EightsView, card: EightsCard) -> float:
    """Keeps its draw, skip and reverse cards until it can hit whoever is about to go out."""
    threat = view.cards_of(view.next) <= 3
    if card.reverse:
        return view.cards_of(view.previous) - view.cards_of(view.next) if threat else 0.0
    if card.draw_chosen or card.swap:
        return 4.0 if view.fewest <= min(3, view.size - 2) else -1.0
    return card.harm if threat else -0.1 * card.harm


aggressor.suit(longest_suit)
aggressor.opponent(nearest_to_out)
aggressor.give(least_useful)
aggressor.hold(plays_what_it_can)
aggressor.bluff(bluffs_at_a_threat)
aggressor.challenge(challenges_large_hands)
aggressor.roulette(shortest_suit)
built_in(aggressor, behaviour=2)


def stuck_on(view: EightsView, seat: int, suit: int) -> float:
    """From 0 to 1: how sure we are that a seat cannot follow a suit."""
    return 1.0 / (1 + view.could_follow(seat, suit)) if suit >= 0 and seat != view.seat else 0.0


def last_cards(view: EightsView, card: EightsCard) -> float:
    """With few cards left: go out in one run if we can, and never be left with a card that cannot finish."""
    value = 3.0 * card.no_finish + 2.0 * view.could_add(card)
    if card.not_last or card.cover:
        value += 12.0 if view.size <= 3 else 3.0  # near the end, that is more than a wild card is worth keeping
    if card.cover and not view.follow_ups(card) and view.wild_cards <= card.wild:
        value -= 20.0  # it would take several cards to find a cover
    if card.swap:
        value += 3.0 * (view.size - 1 - view.fewest)
    if view.after(card) == view.seat and view.size > 1:
        value += 2.5 if view.follow_ups(card) or view.size == 1 + view.wild_cards else -1.0
    return value


_FEATURES = {
    "save_wild": "save wild cards",
    "save_answers": "save cards that answer a draw card",
    "long_suit": "play into your longest suit",
    "scarce_suit": "play a suit of which few cards are unseen",
    "their_gap": "play a suit that the next player could not follow",
    "hit_threat": "hit the next player when he is nearly out",
    "hit_early": "hit the next player even when he is far from out",
    "plan": "chain your last cards",
    "dump": "shed a long suit with one card",
    "follow_ups": "play a card that your others fit on",
    "break_pairs": "play one of several cards of a rank",
    "lone_suit": "get rid of your only card of a suit",
    "avoid_leader": "keep the turn away from whoever is nearly out",
    "leader_gap": "play a suit that an opponent with few cards could not follow",
    "save_again": "save cards that go again until they chain",
    "save_flexible": "save cards that play on other ranks",
    "points": "shed high cards",
    "name_long": "name your longest suit",
    "name_gap": "name a suit that the next player could not follow",
}


def leaders_stuck_on(view: EightsView, suit: int) -> float:
    stuck = 0.0
    for seat in range(view.players):
        stuck += stuck_on(view, seat, suit) / view.cards_of(seat) if view.is_opponent(seat) else 0.0
    return stuck


def weighted_card(
    view: EightsView,
    card: EightsCard,
    save_wild: float = 8.0,
    save_answers: float = 1.0,
    long_suit: float = 0.6,
    scarce_suit: float = 0.3,
    their_gap: float = 1.0,
    hit_threat: float = 1.5,
    hit_early: float = 0.1,
    plan: float = 1.0,
    dump: float = 1.5,
    follow_ups: float = 0.0,
    break_pairs: float = 0.0,
    lone_suit: float = 0.0,
    avoid_leader: float = 0.0,
    leader_gap: float = 0.0,
    save_again: float = 0.0,
    save_flexible: float = 0.0,
    points: float = 0.0,
) -> float:
    """Weighs many rules of thumb, and plays like counter until their weights are tuned."""
    following = view.after(card)
    value = plan * last_cards(view, card) - save_wild * card.wild - save_answers * card.answers
    value += card.harm * (hit_threat if view.cards_of(view.next) <= 2 else hit_early)
    suit = view.suit_after(card)
    if suit >= 0:
        suited = view.in_suit(suit)
        value += long_suit * suited - 0.1 * scarce_suit * view.unseen_in_suit(suit)
        value += their_gap * stuck_on(view, following, suit) + dump * (suited - 1) * card.dump_suit
    # The other weights are 0 until they are tuned, and then their terms take no time.
    if lone_suit and suit >= 0:
        value += lone_suit * (view.in_suit(suit) == 1)
    if leader_gap and suit >= 0:
        value += leader_gap * leaders_stuck_on(view, suit)
    if save_again and following == view.seat:
        value -= save_again * (view.size > 3)
    if avoid_leader and view.is_opponent(following):
        value -= avoid_leader / view.cards_of(following)
    if follow_ups:
        value += 0.5 * follow_ups * view.follow_ups(card)
    if break_pairs:
        value += break_pairs * (view.in_rank(card.rank) > 1)
    if points or save_flexible:
        value += 0.02 * points * card.points - save_flexible * card.plays_on
    return value


def weighted_suit(
    view: EightsView, suit: int, name_long: float = 1.0, name_gap: float = 1.0, leader_gap: float = 0.0
) -> float:
    value = name_long * view.in_suit(suit) + name_gap * stuck_on(view, view.next, suit)
    if leader_gap:
        value += leader_gap * leaders_stuck_on(view, suit)
    return value - 0.02 * view.unseen_in_suit(suit)


@strategy
def counter(view: EightsView, card: EightsCard) -> float:
    """The reference player: counts what was played, remembers who lacks which suit, and plans its last cards."""
    return weighted_card(view, card)


@counter.suit
def awkward_suit(view: EightsView, suit: int) -> float:
    return weighted_suit(view, suit)


def _counts_in_other_choices(player: Strategy) -> None:
    player.opponent(nearest_to_out)
    player.give(least_useful)
    player.hold(plays_what_it_can)
    counts_in_rare_choices(player)


_counts_in_other_choices(counter)
built_in(counter, behaviour=2)

weighted = strategy(name="weighted", ranges={name: (-10.0, 10.0, tip) for name, tip in _FEATURES.items()})(
    weighted_card
)
weighted.suit(weighted_suit)
_counts_in_other_choices(weighted)
built_in(weighted, by_default=False, behaviour=2)

search = search_player(counter)
