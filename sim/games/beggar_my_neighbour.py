from simcards.kit import ACE, JACK, KING, QUEEN, Game, Number, Tally, Zone

PAYMENT = {JACK: 1, QUEEN: 2, KING: 3, ACE: 4}


class BeggarMyNeighbour(Game, players=2, title="Beggar-my-neighbour", turn_is="one card laid"):
    """Lay cards in turn, and pay for each jack, queen, king or ace. Nobody has a choice.

    Each has half the pack, face down. Who did not deal begins. In turn, lay your top card face up on one pile. Suits do
    not matter.

    A jack, queen, king or ace makes the other “pay”: he lays 1, 2, 3 or 4 cards on the pile. If one of those is such a
    card too, the payment stops, and one begins the other way round.

    When a payment is complete, the player who was paid puts the pile under his hand in the order played, and leads.

    You have lost if you must lay a card and have none, or if you have none when the other takes the pile.
    """

    hand = Zone(per="seat", seen_by="nobody", ordered=True)
    pile = Zone(seen_by="all", ordered=True)
    owed = Number()
    piles_taken = Tally("piles that a player takes")

    def setup(self) -> None:
        self.deal(self.hand)

    def turn(self, seat: int) -> None:
        other = self.left_of(seat)
        card = self.hand[seat].top
        self.move(card, self.pile)
        self.say(f"{self.who(seat)} {'pays' if self.owed else 'lays'} {card}")
        if card.rank in PAYMENT:
            self.owed = PAYMENT[card.rank]
            self.say(f"{self.who(other)} must pay {self.owed}")
        elif self.owed:
            self.owed -= 1
            if self.owed:
                self.next = seat
            else:
                self.take_pile(other)
        if not self.hand[self.next]:
            self.say(f"{self.who(self.next)} has no card to lay")
            self.end(self.left_of(self.next))

    def take_pile(self, seat: int) -> None:
        self.piles_taken += 1
        self.say(f"{self.who(seat)} is paid, and takes the pile of {len(self.pile)} cards")
        for card in self.pile:
            self.move(card, self.hand[seat], under=True)
        if not self.hand[self.left_of(seat)]:
            self.say(f"{self.who(self.left_of(seat))} has no cards left")
            self.end(seat)
