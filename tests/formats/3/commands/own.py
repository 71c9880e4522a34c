"""Code as a user of c5e3522 wrote it. Stored runs hold its hashes, so never edit this file."""

import simcards


@simcards.effect
def mayhem(table):
    """Does one of all the things that an effect can do."""
    one, other = int(table.random() * table.players), int(table.random() * table.players)
    kings = 0
    for card in table.hand(table.seat):
        kings += card.rank == table.rank_named("K")
    deed = (table.turns + table.stock_size + table.debt + table.suit + table.top.rank + kings) % 7
    if deed == 0:
        table.draw(table.previous, 1 + table.cards_of(one) % 2)
    elif deed == 1:
        table.pass_cards(one, table.next, 2)
    elif deed == 2:
        table.swap_hands(one, other)
    elif deed == 3:
        table.skip(1 + table.is_in(one))
    elif deed == 4:
        table.reverse()
    elif deed == 5:
        table.set_suit(int(table.random() * table.suits))
    else:
        table.set_next(one)


@simcards.strategy
def schemer(view, card, zeal=0.5):
    value = zeal * view.could_add(card) - view.is_bluff(card) + (card.rank == view.rank_named("K"))
    value += card.draw * (view.is_opponent(view.next) - view.is_partner(view.next))
    return value + card.effect * (view.size > view.mercy) + 0.1 * (view.pile_size % view.suits == card.suit)


@schemer.add
def short_runs(view, card):
    return view.adding and card.face % 3 > 0


@schemer.answer_skip
def when_ahead(view, card):
    return view.answering_skip and view.size <= view.fewest + 2


@schemer.bluff
def on_a_leader(view, card):
    return view.cards_of(view.next) < 4


@schemer.challenge
def when_he_could_follow(view):
    return view.is_in(view.previous) and view.could_follow(view.previous, view.suit_before) > 2


@schemer.roulette
def most_unseen(view, suit):
    return view.unseen_in_suit(suit)


@simcards.strategy(game="cheat")
def judge(view, rank):
    return view.in_rank(rank)


@judge.challenge
def by_his_record(view):
    record = view.caught(view.claimant) - view.cleared(view.claimant) + view.retries
    return view.random() < 0.1 * record + 0.2 * view.notice * view.picker_leads


@simcards.metric
def most_cards(hands, events):
    """The most cards that anybody held."""
    return events.groupby("hand").cards.max()
