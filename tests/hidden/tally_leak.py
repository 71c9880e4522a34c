from simcards.kit import Game, Tally


class Guess(Game, players=2):
    """Seat 0 guesses a die that only seat 1 has seen."""

    die = Tally("the hidden die")

    def setup(self):
        self.die = self.roll(6, seen_by=1)

    def turn(self, seat):
        self.end(winner=0 if self.choose_number(0, "guess", range(1, 7)) == self.die else 1)
