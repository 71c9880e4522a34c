import simcards
from simcards.kit import Game, Zone, usual_deck


class Palace(Game, players=2, deck=usual_deck(packs=2), reference="high"):
    """Play out your hand. Then turn one of three face-down cards, blind; the higher wins."""

    hand = Zone(per="seat", seen_by="owner")
    down = Zone(per="seat", seen_by="nobody")
    pile = Zone(seen_by="all")

    def setup(self):
        self.deal(self.hand, 35)
        self.deal(self.down, 3)

    def turn(self, seat):
        is_blind = not self.hand[seat]
        card = self.choose(seat, "play", self.down[seat] if is_blind else self.hand[seat])
        self.move(card, self.pile)
        if is_blind:
            self.score[seat] = card.rank
            if seat == 1:
                self.end()


@simcards.strategy(game=Palace)
def high(view, card):
    """Plays its highest card."""
    return card.rank
