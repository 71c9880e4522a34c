from simcards.kit import Game, Option, Zone


class Rota(Game, players=(3, 4), usually=3, match_to=30, aim="points"):
    """Each rolls a large die or a small one. The dealer, who rolls last, gets a bonus in every other hand."""

    hand = Zone(per="seat", seen_by="owner")
    bonus = Option(4, "The dealer's bonus is {value}.", tries=(0,), among=range(9))

    def setup(self):
        self.deal(self.hand, 1)

    def turn(self, seat):
        self.score[seat] = self.roll(6 if self.agrees(seat, "take the large die") else 2)
        self.score[seat] += 3 * (self.hand[seat].highest.rank == 14)
        if self.turns == self.players:
            self.score[seat] += self.bonus * (self.hand_number % 2)
            self.end()
