from simcards.kit import Game, Option, Tally, Zone, usual_deck

SUITS = ("spades", "hearts")
DECK = usual_deck(aces="low", suits="spades hearts diamonds")


class Goofspiel(Game, players=2, deck=DECK, match_to=200, turn_is="one prize, with both bids for it"):
    """Bid a card in secret for each prize. The higher bid takes it.

    Each holds the same cards of one suit, with aces low. As many diamonds are shuffled as prizes.

    A prize is turned, and both bid a card without seeing the other's. The higher bid scores the prize's number; on a
    tie nobody does. The most points win.
    """

    hand = Zone(per="seat", seen_by="owner")
    prize = Zone(seen_by="all", ordered=True)
    bid = Zone(per="seat", seen_by="owner")
    spent = Zone(per="seat", seen_by="all")
    box = Zone(seen_by="nobody")
    ties = Tally("prizes that nobody takes")

    cards = Option(13, "Each suit goes from 1 to {value}.", tries=(5,), among=range(1, 14))

    def setup(self) -> None:
        self.show(self.stock)
        self.move(self.stock.above(self.cards), self.box)
        for seat in self.seats:
            self.move(self.stock.of_suit(SUITS[seat]), self.hand[seat])
        self.shuffle(self.stock)

    def turn(self, seat: int) -> None:
        self.deal(self.prize, 1)
        for bidder in self.seats:
            self.move(self.choose(bidder, "bid", self.hand[bidder]), self.bid[bidder])
        lead = self.bid[0].top.rank - self.bid[1].top.rank
        for bidder in self.seats:
            self.move(self.bid[bidder], self.spent[bidder])
        if lead:
            self.score[0 if lead > 0 else 1] += self.prize.top.rank
        else:
            self.ties += 1
        if not self.stock:
            self.end()
