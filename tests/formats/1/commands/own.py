"""Strategies as a user of the first release wrote them. Stored runs hold their hashes, so never edit this file."""

import simcards

FAVOURITE_FACE = 35  # the 8 of spades


def gap(view, suit):
    return 1.0 / (1 + view.could_follow(view.next, suit)) if suit >= 0 else 0.0


@simcards.strategy(ranges={"care": (0.0, 5.0, "mind the gaps")})
def reader(view, card, care=1.5):
    view.memory[card.rank] += 1
    value = card.rank % 3 + 0.1 * card.suit + (card.face == FAVOURITE_FACE) + 0.01 * view.memory[view.top.rank]
    value += care * gap(view, card.suit) - 0.2 * view.unseen(card) + view.holds(view.previous, card)
    return value + 0.3 * view.in_rank(card.rank) + card.draw - card.wild + 0.1 * view.follow_ups(card)


@reader.suit
def scarce(view, suit):
    return view.in_suit(suit) - 0.1 * view.unseen_in_suit(suit)


@reader.opponent
def by_reason(view, seat):
    return view.cards_of(seat) * (view.picking_next - view.picking_swap - 2 * view.picking_victim)


@reader.give
def dearest(view, card):
    return card.points * view.count(card)


@reader.hold
def coy(view, card):
    return (view.just_drew or view.may_jump) and view.random() < 0.3


@simcards.strategy(game="cheat")
def tracer(view, rank):
    return view.in_rank(rank) - 0.1 * view.traced_to_pile(rank) + 0.01 * view.follows(rank, 1)


@tracer.lies
def on_a_small_pile(view, rank):
    return view.pile_size < 2 and view.size > 6


@tracer.discard
def highest(view, card):
    return card.face + card.suit


@tracer.challenge
def when_unlikely(view):
    rank = view.claim_rank
    open_cards = view.copies - view.in_rank(rank) - view.laid_by_me(rank)
    return view.suspect or (view.claim_count >= open_cards and not view.traced(view.claimant, rank))


@simcards.strategy(game="go-fish")
def listener(view, seat, card):
    heard = view.recall(12)
    known = 4 * heard.holds(seat, card) + 2 * heard.hinted(seat, card.rank) + 0.01 * heard.known_cards(seat)
    return known + view.random() * min(heard.could_hold(seat, card), heard.open_faces(seat, card.rank)) / 4
