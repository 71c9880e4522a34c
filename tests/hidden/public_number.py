from simcards.kit import Game, Number, Zone


class Told(Game, players=2):
    """Each says the rank of his card aloud. Then each guesses the other's rank, for a point."""

    hand = Zone(per="seat", seen_by="owner")
    said = Number(per="seat")

    def setup(self):
        self.deal(self.hand, 1)
        for one in self.seats:
            self.said[one] = self.hand[one].top.rank

    def turn(self, seat):
        self.score[seat] += self.choose_number(seat, "guess", range(2, 15)) == self.hand[1 - seat].top.rank
        if seat == 1:
            self.end()
