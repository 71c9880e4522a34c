from simcards.kit import Game, Number, Option


class Streak(Game, players=1, aim="points", unit="bets"):
    """One die decides all hands of a sitting, so that its hands tell no more than one would."""

    luck = Number(lasts="match")
    needs = Option(4, "The die must show {value} or more.", tries=(3,), among=range(1, 7))

    def turn(self, seat):
        if self.hand_number == 0:
            self.luck = self.roll(6)
        self.score[seat] = 1 if self.luck >= self.needs else -1
        if self.agrees(seat, "tip"):
            self.score[seat] -= 1
        self.end()
