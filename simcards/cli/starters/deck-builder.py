from simcards.kit import Game, Number, Option, Zone, read_deck

HAND, MARKET, MENDED = 5, 5, 2
STARTING_DECK = (("Penny", 7), ("Stick", 3))


class DeckBuilder(Game, players=2, deck=read_deck("deck-builder.csv"), turn_is="one hand that is played out"):
    """Buy better cards for your deck, and knock down the other's walls.

    Each has a deck of seven Pennies and three Sticks, and draws five cards from it. {walls} {first_hand} Five of the
    other cards lie face up, as the market.

    In your turn, play your whole hand. Each card takes its damage off the other's walls, and gives you its coins.
    With “draw” you draw and play one more card, and “mend” adds 2 to your own walls. Who has no walls left has lost.

    Then spend your coins on cards of the market, which is filled up at once. Discard all that you played or bought,
    and draw five. When your deck runs out, shuffle your discards.
    """

    hand = Zone(per="seat", seen_by="owner")
    library = Zone(per="seat", seen_by="nobody", ordered=True)
    discards = Zone(per="seat", seen_by="all")
    played = Zone(seen_by="all")
    market = Zone(seen_by="all")
    wall = Number(per="seat")
    coins = Number()

    walls = Option(40, "Each begins with {value} walls.", tries=(25,))
    first_hand = Option(3, "The first player's first hand has only {value} cards.", tries=(5,), among=range(1, 6))

    def setup(self) -> None:
        for seat in self.seats:
            for name, copies in STARTING_DECK:
                self.move(self.stock.named(name)[:copies], self.library[seat])
            self.shuffle(self.library[seat])
            self.wall[seat] = self.walls
            self.draw(seat, HAND if seat else self.first_hand)
        self.deal(self.market, MARKET)

    def draw(self, seat: int, cards: int) -> None:
        for _ in range(cards):
            if not self.library[seat]:
                self.move(self.discards[seat], self.library[seat])
                self.shuffle(self.library[seat])
            if self.library[seat]:
                self.move(self.library[seat].top, self.hand[seat])

    def turn(self, seat: int) -> None:
        self.play_the_hand(seat)
        if self.wall[self.left_of(seat)] <= 0:
            self.end(seat)
        self.shop(seat)
        self.move(self.played, self.discards[seat])
        self.draw(seat, HAND)

    def play_the_hand(self, seat: int) -> None:
        self.coins = 0
        while self.hand[seat]:
            card = self.hand[seat].lowest
            self.move(card, self.played)
            self.coins += card.coins
            self.wall[self.left_of(seat)] -= card.damage
            if card.effect == "draw":
                self.draw(seat, 1)
            elif card.effect == "mend":
                self.wall[seat] += MENDED

    def shop(self, seat: int) -> None:
        while card := self.choose(seat, "buy", [one for one in self.market if one.cost <= self.coins], or_else="stop"):
            self.coins -= card.cost
            self.move(card, self.discards[seat])
            if self.stock:
                self.deal(self.market, 1)
