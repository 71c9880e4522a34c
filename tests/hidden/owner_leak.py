from simcards.kit import Game, Zone


class Whose(Game, players=4):
    """Seats 1-3 each put a card in face down. They are shuffled. Seat 0 guesses whose the top one is."""

    hand = Zone(per="seat", seen_by="owner")
    box = Zone(seen_by="nobody", ordered=True)
    table = Zone(seen_by="all")

    def setup(self):
        self.deal(self.hand, 1)
        for one in self.others(0):
            self.move(self.hand[one], self.box)
        self.shuffle(self.box)
        self.move(self.box.top, self.table)

    def turn(self, seat):
        guess = self.choose_seat(0, "name", self.others(0))
        self.end(winner=0 if guess == self.table.top.owner else 1)
