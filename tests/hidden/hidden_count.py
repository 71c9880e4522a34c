from simcards.kit import Game, Number


class Purse(Game, players=2):
    """Three times, each secretly takes a coin or not. Most coins win."""

    coins = Number(per="seat", seen_by="owner", among=range(0, 4))

    def turn(self, seat):
        if self.agrees(seat, "take", secretly=True):
            self.coins[seat] += 1
        if self.turns == 6:
            for one in self.seats:
                self.score[one] = self.coins[one]
            self.end()
