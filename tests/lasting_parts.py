"""A game that makes no sense either. It has a large deck, and all of the kit that `every_part.py` lacks."""

from itertools import combinations

import simcards
from simcards.kit import Game, Number, Option, Tally, Zone, usual_deck


class LastingParts(Game, players=(2, 4, 6), usually=4, teams=2, deck=usual_deck(), packs="packs", match_to=25):
    shoe = Zone(seen_by="nobody", ordered=True, lasts="match")
    spent = Zone(seen_by="all", lasts="match")
    pocket = Zone(per="seat", seen_by="owner", lasts="match")
    hand = Zone(per="seat", seen_by="owner")
    buried = Zone(seen_by="nobody")
    stake = Number(per="seat", lasts="match")
    hits = Tally("cards that were named rightly", per="seat")

    packs = Option(3, "There are {value} packs.", tries=(1,), among=range(1, 4))
    prize = Option(0.95, "A right guess pays {value}.", tries=(2,))

    def setup(self):
        if not self.hand_number:
            self.move(self.stock, self.shoe)
        if len(self.shoe) < 3 * self.players:
            self.move(self.spent, self.shoe)
            self.move(self.stock, self.shoe)
            self.shuffle(self.shoe)
        self.deal(self.hand, 3, source=self.shoe)
        if self.players > 2 and self.totals[1] > self.totals[0]:
            self.sit_out(1)

    def ask(self, seat, other):
        named = self.name_card(seat, "ask for", self.deck.above(11), or_else="pass")
        if named:
            found = self.hand[other].named(named.name)
            self.show(found)
            self.hits[seat] += len(found)
            self.score[seat] += self.prize * len(found)

    def turn(self, seat):
        hand, pocket = self.hand[seat], self.pocket[seat]
        self.move(self.choose_cards(seat, "bury", combinations(hand, 2), or_else="keep"), self.buried)
        other = self.choose_seat(seat, "ask", self.others(seat))
        self.ask(seat, other)
        self.stake[seat] = self.choose_number(seat, "stake", (1, 200, 1000))
        self.score[seat] += 1.5 * (self.roll(1000) <= self.stake[seat])
        if pocket:
            self.score[pocket.top.owner] += pocket.top.rank / 4
            self.move(pocket, self.spent)
        self.move(self.choose(seat, "pocket", hand), pocket)
        if self.left_of(seat) <= seat:
            self.end()


@simcards.strategy(game=LastingParts)
def miser(view, cards):
    """Buries its lowest cards."""
    return len(view.pocket[view.seat].cards) - sum(card.rank for card in cards) + view.totals[view.seat]


@miser.number
def _(view, number):
    return number


@miser.seat
def _(view, seat):
    return view.totals[seat]
