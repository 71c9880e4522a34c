from simcards.kit import Game, Option, Tally, Zone, usual_deck

SUITS = ("spades", "hearts")
DECK = usual_deck(aces="low", suits="spades hearts diamonds")


class Goofspiel(Game, players=2, deck=DECK, match_to=200, turn_is="one prize, with both bids for it"):
    """Bid a card in secret for each prize. The higher bid takes it.

    One player holds the spades and the other the hearts, and the diamonds are shuffled as prizes. An ace counts 1, a
    jack 11, a queen 12 and a king 13. {cards}

    A prize is turned. Both bid a card without seeing the other's, and then show it. The higher bid scores the prize's
    number; on a tie nobody does. All three cards then leave the game. After the last prize, the most points win.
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
        self.say(f"The prize is {self.prize.top}")
        for bidder in self.seats:
            self.move(self.choose(bidder, "bid", self.hand[bidder]), self.bid[bidder])
        lead = self.bid[0].top.rank - self.bid[1].top.rank
        self.say(f"the bids are {self.bid[0].top} and {self.bid[1].top}")
        for bidder in self.seats:
            self.move(self.bid[bidder], self.spent[bidder])
        if lead:
            winner = 0 if lead > 0 else 1
            self.score[winner] += self.prize.top.rank
            self.say(f"{self.who(winner)} takes the prize, and scores {self.prize.top.rank}")
        else:
            self.say("nobody takes the prize")
            self.ties += 1
        if not self.stock:
            self.end()
