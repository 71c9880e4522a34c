from simcards.kit import Game, Number, Tally, Zone, usual_deck

DECK = usual_deck(ranks="J Q K", suits="spades")


class KuhnPoker(Game, players=2, deck=DECK, title="Kuhn poker", aim="points", unit="chips", match_to=10):
    """The smallest poker: three cards, one each, and a single bet.

    The deck is a jack, a queen and a king, of which the king is highest. Each puts in 1 chip and gets one card. The
    player who did not deal begins. In turn, each passes or bets 1 chip more; a bet can be met, but not raised.

    Who passed first may still meet a bet. Who passes after a bet loses the pot.
    Otherwise, once both have put in the same, the higher card takes it.
    """

    hand = Zone(per="seat", seen_by="owner")
    stake = Number(per="seat")
    showdowns = Tally("hands in which the cards are compared")

    def setup(self) -> None:
        self.deal(self.hand, 1)
        for seat in self.seats:
            self.stake[seat] = 1

    def turn(self, seat: int) -> None:
        other = self.left_of(seat)
        if self.choose_word(seat, "choose", ("pass", "bet")) == "bet":
            self.stake[seat] += 1
            self.say(f"{self.who(seat)} {'bets' if self.stake[seat] > self.stake[other] else 'calls'}", instead=True)
        else:
            self.say(f"{self.who(seat)} {'folds' if self.stake[seat] < self.stake[other] else 'passes'}", instead=True)
        if self.stake[seat] < self.stake[other]:
            self.pay(seat, other)
        if self.turns > 1 and self.stake[seat] == self.stake[other]:
            self.showdowns += 1
            self.show(self.hand[seat] | self.hand[other])
            self.say(f"they show {self.hand[0].top} and {self.hand[1].top}")
            winner = (self.hand[seat] | self.hand[other]).highest.owner
            self.pay(self.left_of(winner), winner)

    def pay(self, loser: int, winner: int) -> None:
        self.say(f"{self.who(winner)} takes the pot, and wins {self.stake[loser]}")
        self.score[winner] = self.stake[loser]
        self.score[loser] = -self.stake[loser]
        self.end()
