from simcards.kit import Game, Option, Tally, Zone

RANKS = ("a 2", "a 3", "a 4", "a 5", "a 6", "a 7", "an 8", "a 9", "a 10", "a jack", "a queen", "a king", "an ace")


class War(Game, players=2, turn_is="both players turning a card, with any war that follows"):
    """Both turn a card, and the higher takes both. Nobody has a choice.

    Each has half the pack, face down. Both turn their top card, and the higher takes all on the table. Ranks go from
    the 2 up to the ace, and suits do not matter. {shuffle_winnings}

    A tie is a war. {down} Then both turn another card, and so on as often as it takes. {short}

    Whoever has no cards left has lost.
    """

    hand = Zone(per="seat", seen_by="nobody", ordered=True)
    laid = Zone(per="seat", seen_by="nobody", ordered=True)
    wars = Tally("ties")

    down = Option(3, "In a war, each player lays {value} face down.", tries=(1,), among=range(26))
    short = Option(
        "keeps-one",
        {
            "keeps-one": "A player who is short of cards in a war lays fewer, and turns his last.",
            "loses": "A player who is short of cards in a war has lost.",
        },
    )
    shuffle_winnings = Option(
        True,
        "Winnings are shuffled before they go under the hand.",
        otherwise="Winnings go under the hand as they were laid, the winner's first.",
        called="shuffling the winnings",
    )

    def setup(self) -> None:
        self.deal(self.hand)

    def turn(self, seat: int) -> None:
        self.lay(0)
        while self.laid[0].top.rank == self.laid[1].top.rank:
            self.wars += 1
            self.say(f"Both turn {RANKS[self.laid[0].top.rank - 2]}: war!")
            self.end_if_short()
            self.lay(self.down)
        winner = 0 if self.laid[0].top.rank > self.laid[1].top.rank else 1
        high, low = self.laid[winner], self.laid[1 - winner]
        self.say(f"{self.who(winner)} takes {len(high) + len(low)} cards, since {high.top} beats {low.top}")
        self.say(f"with them {self.who(1 - winner)} loses {low[:-1]}" if len(low) > 1 else "")
        self.collect(winner)
        if not self.hand[1 - winner]:
            self.say(f"{self.who(1 - winner)} has no cards left")
            self.end(winner)

    def lay(self, face_down: int) -> None:
        for seat in self.seats:
            for _ in range(min(face_down + 1, len(self.hand[seat]))):
                self.move(self.hand[seat].top, self.laid[seat])
            self.turn_up(self.laid[seat].top)

    def end_if_short(self) -> None:
        needed = self.down + 1 if self.short == "loses" else 1
        able = [seat for seat in self.seats if len(self.hand[seat]) >= needed]
        if len(able) == 1:
            self.say(f"{self.who(1 - able[0])} has too few cards for it")
            self.end(able[0])
        if not able:
            self.say("Both have too few cards for it")
            self.end()

    def collect(self, winner: int) -> None:
        for seat in self.around(winner):
            for card in self.laid[seat]:
                self.move(card, self.stock, under=True)
        if self.shuffle_winnings:
            self.shuffle(self.stock)
        self.move(self.stock, self.hand[winner], under=True)
