"""A strategy for each game with choices. Run this file, or name one: --strategy own_strategies.py:thrifty"""

import simcards


@simcards.strategy(ranges={"save": (0.0, 100.0, "save wild cards")})
def thrifty(view, card, save=60.0):
    """Sheds points, but keeps its wild cards for last."""
    return card.points - save * card.wild


@thrifty.suit
def longest(view, suit):
    return view.in_suit(suit)


@simcards.strategy(game="cheat")
def careful(view, rank):
    """Lays its largest set, and challenges only what cannot be true or would win."""
    return view.in_rank(rank)


@careful.challenge
def when_sure(view):
    out_of_reach = view.in_rank(view.claim_rank) + view.laid_by_me(view.claim_rank)
    return view.claim_count > view.copies - out_of_reach or view.cards_of(view.claimant) == 0


@simcards.strategy(game="go-fish")
def listener(view, seat, card):
    """Asks whoever asked for the same rank lately."""
    heard = view.recall(10)
    return heard.hinted(seat, card.rank) + heard.holds(seat, card)


if __name__ == "__main__":
    for variant, strategy in [("standard", thrifty), ("cheat", careful), ("go-fish", listener)]:
        print(simcards.duel(variant, strategy, "random").findings[0])
