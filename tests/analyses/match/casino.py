"""Games so small that an evening of them can be worked out exactly."""

from simcards import strategy
from simcards.kit import Face, Game, Zone

DECK = [Face("Chip", copies=4)]


class Wheel(Game, players=1, deck=DECK, aim="points", unit="chips", reference="timid"):
    """A bet of one chip, or of three, is won 9 times in 20."""

    def setup(self):
        pass

    def turn(self, seat):
        bet = 3 if self.agrees(seat, "raise") else 1
        self.score[seat] += bet if self.roll(20) <= 9 else -bet
        self.end()


@strategy(game=Wheel)
def timid(view, card):
    """Bets one chip."""
    return 0


@timid.agree
def never(view, yes):
    return -1.0 if yes else 0.0


@strategy(game=Wheel)
def bold(view, card):
    """Bets three chips."""
    return 0


@bold.agree
def always(view, yes):
    return 1.0 if yes else 0.0


class Pennies(Game, players=2, deck=DECK, aim="points", unit="chips"):
    """The dealer wins a chip from the other player three times in four, and else pays him one."""

    def setup(self):
        pass

    def turn(self, seat):
        won = 1 if self.roll(4) == 1 else -1
        self.score[0] += won
        self.score[1] -= won
        self.end()


class Tips(Game, players=1, deck=DECK, aim="points"):
    """Every hand costs a tenth of a point."""

    def setup(self):
        pass

    def turn(self, seat):
        self.score[seat] -= 0.1
        self.end()


class Shoe(Game, players=1, deck=[Face("Win", copies=2, pays=3), Face("Lose", copies=4, pays=-2)], aim="points"):
    """Each hand turns one of six cards, which pays half of its number. They are shuffled when all have been seen."""

    shoe = Zone(seen_by="nobody", ordered=True, lasts="match")
    seen = Zone(seen_by="all", lasts="match")

    def setup(self):
        if not self.shoe:
            self.move(self.deck, self.shoe)
            self.shuffle(self.shoe)

    def turn(self, seat):
        card = self.shoe.top
        self.move(card, self.seen)
        self.score[seat] += card.pays * 0.5
        self.end()


class Together(Game, players=3, teams=1, deck=DECK):
    """All win one hand in four."""

    def setup(self):
        pass

    def turn(self, seat):
        if self.roll(4) == 1:
            self.end(winner=seat)
        else:
            self.end()
