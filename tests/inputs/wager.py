from simcards import strategy
from simcards.kit import Face, Game, Option, Zone

DECK = [Face("Sure", copies=2), Face("Long shot", copies=2), Face("Blank", copies=4)]


class Wager(Game, players=2, deck=DECK, aim="points"):
    """Whatever wins more hands scores fewer points: a bet wins 1 four times in five, and else loses 9."""

    hand = Zone(per="seat", seen_by="owner")
    forced = Option(False, "The first player has to bet once more.", tries=(True,), otherwise="Nobody has to bet.")

    def setup(self):
        self.deal(self.hand, 1)

    def bet(self, seat):
        self.score[seat] += 1 if self.roll(5) <= 4 else -9

    def turn(self, seat):
        if self.agrees(seat, "bet"):
            self.bet(seat)
        if "Long shot" in self.hand[seat]:
            self.bet(seat)
        if "Sure" in self.hand[seat] and self.roll(20) == 1:
            self.score[seat] += 40
        if seat == 0 and self.forced:
            self.bet(seat)
        if seat == 1:
            self.end()


@strategy(game=Wager, ranges={"often": (0.0, 1.0, "bet")})
def better(view, card, often=0.5):
    return 0


@better.agree
def bets(view, yes, often=0.5):
    return (1.0 if view.random() < often else -1.0) if yes else 0.0
