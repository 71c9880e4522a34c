from simcards import strategy
from simcards.kit import Game, Option, Zone


class Hunch(Game, players=1, aim="points", unit="bets", reference="basic"):
    """Bet that your card beats the house's, or give up half of the bet. It names no winner."""

    hand = Zone(per="seat", seen_by="owner")
    house = Zone(seen_by="nobody")
    pays = Option(0.9, "A higher card pays {value}.", tries=(0.5,))
    ties_lose = Option(True, "A tie loses.", tries=(False,), otherwise="A tie costs nothing.")

    def setup(self):
        self.deal(self.hand, 1)
        self.deal(self.house, 1)

    def turn(self, seat):
        lead = self.hand[seat].highest.rank - self.house.highest.rank
        if self.agrees(seat, "give up"):
            self.score[seat] = -0.5
        elif lead > 0:
            self.score[seat] = self.pays
        elif lead < 0 or self.ties_lose:
            self.score[seat] = -1
        self.end()


@strategy(game=Hunch, ranges={"below": (0, 15, "give up with a low card")})
def basic(view, card, below=6):
    """Gives up with a 5 or less."""
    return 0


@basic.agree
def gives_up(view, yes, below=6):
    return yes == (view.hand[0].highest.rank < below)
