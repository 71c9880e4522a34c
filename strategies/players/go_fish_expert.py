"""The `expert` of Go Fish and Authors.

An ask tells the table that I hold the rank, and a player who remembers will come for those cards. So the expert takes
what is certain, and otherwise prefers the ranks that the table already knows it to hold.
"""

from simcards.sim.cards.faces import NO_SUIT
from simcards.sim.engine.view import PackCard
from simcards.sim.games.go_fish.view import GoFishView, Recollection
from simcards.strategies.definition import built_in, strategy

# Scores, on a scale where a guess is worth its chance of a hit.
CERTAIN = 100.0
HOPELESS = -100.0
PER_CARD_HELD = 0.1
PER_CARD_HELD_WITHOUT_STOCK = 0.5
PER_BOOK_OF_HIS = 0.015
SECRET_PER_CARD_IN_STOCK = 0.012


def is_for_a_rank(card: PackCard) -> bool:
    return card.suit == NO_SUIT


def known_hits(seen: Recollection, seat: int, card: PackCard) -> int:
    """The fewest cards that this ask would bring."""
    unseen_one = is_for_a_rank(card) and seen.hinted(seat, card.rank)
    return seen.holds(seat, card) + int(unseen_one)


def hiding_places(view: GoFishView, seen: Recollection, seat: int, card: PackCard) -> int:
    """How many of a seat's unseen cards could be the wish."""
    unseen = view.cards_of(seat) - seen.known_cards(seat)
    return min(unseen, seen.could_hold(seat, card))


def chance_of_hit(view: GoFishView, seen: Recollection, seat: int, card: PackCard) -> float:
    """Each wished card that nobody is known to hold is as likely in one hiding place as in another."""
    his_places = hiding_places(view, seen, seat, card)
    missing = view.missing(card.rank)
    at_large = missing if is_for_a_rank(card) else 1
    all_places = view.stock_size
    for other in range(view.players):
        if other != view.seat:
            at_large -= known_hits(seen, other, card)
            all_places += hiding_places(view, seen, other, card)
    if at_large <= 0 or his_places <= 0:
        return 0.0

    miss = 1.0
    for _ in range(at_large):
        miss *= 1.0 - his_places / all_places
    if seen.hinted(seat, card.rank):
        # He holds one of the rank's open faces, and it may be this one.
        faces = min(seen.open_faces(seat, card.rank), missing)
        miss *= 1.0 - 1.0 / max(1, faces)
    return 1.0 - miss


def is_secret(view: GoFishView, seen: Recollection, rank: int) -> bool:
    """Whether the table has yet to learn that I hold the rank."""
    for card in view.hand:
        if card.rank == rank and seen.holds(view.seat, card):
            return False
    return not seen.hinted(view.seat, rank)


_HABITS = {
    "sure_first": "first ask for what you know that somebody holds",
    "odds": "ask where a hit is likeliest",
    "keep_quiet": "keep quiet about ranks that nobody knows you hold",
    "most_held": "ask for the ranks that you hold most of",
}


@strategy(game="go-fish", ranges={name: (0, 1, words) for name, words in _HABITS.items()})
def expert(
    view: GoFishView,
    seat: int,
    card: PackCard,
    sure_first: bool = True,
    odds: bool = True,
    keep_quiet: bool = True,
    most_held: bool = True,
) -> float:
    """Takes what is certain, works out the odds of the rest, and keeps quiet about ranks that nobody knows it holds."""
    seen = view.recall()
    held = most_held * view.in_rank(card.rank)
    if sure_first and known_hits(seen, seat, card):
        return CERTAIN + held

    chance = chance_of_hit(view, seen, seat, card)
    # Given a choice, take from whoever is ahead.
    value = odds * chance + PER_BOOK_OF_HIS * view.books_of(seat)
    if view.stock_size == 0:
        # A miss no longer draws a card, so it gains nothing.
        return value + PER_CARD_HELD_WITHOUT_STOCK * held if chance else HOPELESS
    if keep_quiet and is_secret(view, seen, card.rank):
        # The longer the stock lasts, the more time the others have to draw the rank and come for mine.
        value -= SECRET_PER_CARD_IN_STOCK * view.stock_size
    return value + PER_CARD_HELD * held


built_in(expert, by_default=False)
