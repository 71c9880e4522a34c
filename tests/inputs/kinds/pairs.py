from simcards.kit import Game, Option, Zone


class Pairs(Game, players=(4, 6), teams=2, match_to=30, aim="match"):
    """Each rolls a large die or a small one for his team. The dealer gets a bonus."""

    hand = Zone(per="seat", seen_by="owner")
    bonus = Option(4, "The dealer's bonus is {value}.", tries=(0,), among=range(9))

    def setup(self):
        self.deal(self.hand, 1)

    def turn(self, seat):
        self.score[seat] = self.roll(6 if self.agrees(seat, "take the large die") else 4)
        if self.turns == self.players:
            self.score[seat] += self.bonus
            self.end()
