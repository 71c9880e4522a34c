from simcards.kit import Game, Option


class Race(Game, players=range(1, 4), usually=2, match_to=20):
    """Each rolls once, with a large die or a small one. The first player gets a start. Alone, a 5 or more wins."""

    start = Option(1, "The first player starts with {value}.", tries=(0,), among=range(4))

    def turn(self, seat):
        sides = 6 if self.agrees(seat, "take the large die") else 2
        self.score[seat] = self.roll(sides) + (self.start if self.turns == 1 else 0)
        if self.players == 1 and self.score[seat] >= 5:
            self.end(winner=seat)
        if self.turns == self.players:
            self.end()
