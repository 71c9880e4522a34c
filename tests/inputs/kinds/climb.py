from simcards import strategy
from simcards.kit import Face, Game, Option, Zone

DECK = [Face(str(rank), rank=rank) for rank in range(1, 16)]


class Climb(Game, players=range(1, 4), usually=2, teams=1, deck=DECK, unit="cards", reference="thrifty"):
    """Lay rising cards together. Whoever lays a lower one ends the hand. At random, n cards rise once in n! hands."""

    hand = Zone(per="seat", seen_by="owner")
    pile = Zone(seen_by="all", ordered=True)
    goal = Option(4, "It takes {value} cards to win.", tries=(3,), among=range(2, 5))
    spare = Option(False, "Everybody gets a fifth card.", tries=(True,), otherwise="Everybody gets four cards.")

    def setup(self):
        self.deal(self.hand, 5 if self.spare else 4)

    def turn(self, seat):
        card = self.choose(seat, "lay", self.hand[seat])
        if self.pile and card.rank < self.pile.top.rank:
            self.end()
        self.move(card, self.pile)
        self.score[seat] += 1
        if len(self.pile) == self.goal:
            self.end(winner=seat)


@strategy(game=Climb, ranges={"care": (0.0, 30.0, "avoid a card below the pile")})
def thrifty(view, card, care=20.0):
    """Lays its lowest card that still rises."""
    fits = not view.pile or card.rank > view.pile.top.rank
    return care * fits - card.rank
