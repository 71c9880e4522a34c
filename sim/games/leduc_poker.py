from simcards.kit import Game, Number, Tally, Zone, usual_deck

DECK = usual_deck(ranks="J Q K", suits="hearts spades")
MOST_RAISES = 2
PAIR = 100  # more than any rank


class LeducPoker(Game, players=2, deck=DECK, title="Leduc poker", aim="points", unit="chips", match_to=30):
    """A small poker: one card each, one on the table, and two rounds of betting.

    The deck has two jacks, two queens and two kings, of which the kings are highest. Suits do not matter. Each puts in
    1 chip and gets one card.

    The player who did not deal begins each round. In turn, each calls, raises, or folds if there is a raise to meet.
    To call is to make your stake equal to the other's, and to raise is to put in 2 chips more than that. Who folds
    loses the pot. A round has two raises at most, and ends with the first call that is not its opening move.

    An opening bet counts as a raise. Then a card is turned, and there is a second round with raises of 4.

    A pair with the card on the table takes the pot, and else the higher card. Equal cards share it.
    """

    hand = Zone(per="seat", seen_by="owner")
    board = Zone(seen_by="all")
    stake = Number(per="seat")
    raises = Number()  # in this round
    moves = Number()  # in this round
    showdowns = Tally("hands in which the cards are compared")

    def setup(self) -> None:
        self.deal(self.hand, 1)
        for seat in self.seats:
            self.stake[seat] = 1

    def turn(self, seat: int) -> None:
        other = self.left_of(seat)
        must_pay = self.stake[seat] < self.stake[other]
        move = self.choose_word(seat, "choose", {"fold": must_pay, "call": True, "raise": self.raises < MOST_RAISES})
        self.say(f"{self.who(seat)} {'checks' if move == 'call' and not must_pay else move + 's'}", instead=True)
        self.moves += 1
        if move == "fold":
            self.pay(seat, other)
        self.stake[seat] = self.stake[other]
        if move == "raise":
            self.raises += 1
            self.stake[seat] += 4 if self.board else 2
        elif self.moves > 1 and self.board:
            self.show_down()
        elif self.moves > 1:
            self.deal(self.board, 1)
            self.say(f"The card on the table is {self.board.top}")
            self.raises = self.moves = 0
            self.next = 0

    def strength(self, seat: int) -> int:
        rank = self.hand[seat].top.rank
        return PAIR if rank == self.board.top.rank else rank

    def show_down(self) -> None:
        self.showdowns += 1
        self.show(self.hand[0] | self.hand[1])
        self.say(f"they show {self.hand[0].top} and {self.hand[1].top}")
        if self.strength(0) == self.strength(1):
            self.say("the pot is shared")
            self.end()
        winner = max(self.seats, key=self.strength)
        self.pay(self.left_of(winner), winner)

    def pay(self, loser: int, winner: int) -> None:
        self.say(f"{self.who(winner)} takes the pot, and wins {self.stake[loser]}")
        self.score[winner] = self.stake[loser]
        self.score[loser] = -self.stake[loser]
        self.end()
