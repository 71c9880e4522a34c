"""Small games whose best play is known."""

from simcards.kit import Game, Number, Option, Zone, usual_deck


class UpsideDown(Game, players=2, deck=usual_deck(), aim="points"):
    """Each keeps one of five cards, and scores its rank."""

    hand = Zone(per="seat", seen_by="owner")
    kept = Zone(per="seat", seen_by="all")
    low_is_high = Option(False, "A card scores 16 less its rank.", otherwise="A card scores its rank.")
    idle = Option(False, "The dealer wears a hat.", otherwise="Nobody wears a hat.")

    def setup(self):
        self.deal(self.hand, 5)

    def turn(self, seat):
        if self.turns > 2:
            for other in self.seats:
                rank = self.kept[other].top.rank
                self.score[other] = 16 - rank if self.low_is_high else rank
            self.end()
        self.move(self.choose(seat, "keep", self.hand[seat]), self.kept[seat])


class Lock(Game, players=2, deck=usual_deck(), aim="points"):
    """One of ten numbers opens the lock, and which one follows from a muddle of rolls."""

    muddle = Number()

    def turn(self, seat):
        self.muddle = 1000 + self.roll(100) * self.roll(100)
        self.score[seat] = self.choose_number(seat, "try", range(10)) == self.muddle % 10
        if seat:
            self.end()


class TwentyOne(Game, players=2, deck=usual_deck(aces="low"), aim="points"):
    """The first player draws, and scores his total unless it is above 21. The other only watches."""

    hand = Zone(per="seat", seen_by="all")
    risks = Number()

    def total(self):
        return sum(min(card.rank, 10) for card in self.hand[0])

    def turn(self, seat):
        self.deal(self.hand[0], 2)
        while self.total() < 21 and self.agrees(0, "hit"):
            self.risks += self.total() >= 19
            self.deal(self.hand[0], 1)
        self.score[0] = self.total() if self.total() <= 21 else 0
        self.score[1] = self.risks
        self.end()


class HigherWins(Game, players=2, deck=usual_deck()):
    """Each names six numbers, and the higher sum wins. Whoever knows that nearly always beats one who does not."""

    named = Number(per="seat")

    def turn(self, seat):
        for _ in range(6):
            self.named[seat] += self.choose_number(seat, "name", range(10))
        if seat:
            self.end(winner=int(self.named[1] > self.named[0]))


class AnyCard(Game, players=2, deck=usual_deck(), aim="points"):
    """Each may play a card. Any scores 100, and a high one a little more."""

    hand = Zone(per="seat", seen_by="owner")
    pile = Zone(seen_by="all")
    played = Number(per="seat", seen_by="nobody", among=range(120))

    def setup(self):
        self.deal(self.hand, 3)

    def turn(self, seat):
        if self.turns > 2:
            for other in self.seats:
                self.score[other] = self.played[other]
            self.end()
        if card := self.choose(seat, "play", self.hand[seat], or_else="pass"):
            self.played[seat] = 100 + card.rank
            self.move(card, self.pile)
