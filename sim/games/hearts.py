from simcards.kit import Card, Cards, Game, Number, Option, Tally, Zone

PASSED = 3
ROTATION = ("left", "right", "across", "none")
SEATS_ONWARD = {"left": 1, "right": 3, "across": 2, "none": 0}


class Hearts(Game, players=4, best="lowest", aim="points", match_to=100, turn_is="one card played"):
    """Follow suit, and avoid taking hearts and the queen of spades.

    Deal 13 cards each. Ranks go from the 2 up to the ace, and there are no trumps.

    {passing} Nobody may pass on a card that he has just been given.

    The holder of the 2 of clubs leads it. In turn to the left, each plays one card. Follow suit if you can; if not,
    play any card. The highest card of the suit led takes these four cards, a “trick”, and its player leads to the next.

    {clean_first_trick} {must_break} {queen_breaks} None of this binds a player who has no other cards.

    After 13 tricks, each heart that you have taken costs 1 point. {queen} {moon}
    """

    hand = Zone(per="seat", seen_by="owner")
    passed = Zone(per="seat", seen_by="owner")
    trick = Zone(seen_by="all", ordered=True)
    taken = Zone(per="seat", seen_by="all")
    hearts_are_free = Number()
    moons = Tally("hands in which one player takes all hearts and the queen of spades")

    passing = Option(
        "rotating",
        {
            "rotating": "Each passes three cards left in one hand, right in the next, then across, then not at all.",
            "left": "Each passes three cards to the left.",
            "right": "Each passes three cards to the right.",
            "across": "Each passes three cards across the table.",
            "none": "No cards are passed.",
        },
        called="passing three cards",
    )
    queen = Option(13, "The queen of spades costs {value} points.", tries=(0, 5))
    clean_first_trick = Option(
        True,
        "No heart and no queen of spades may be thrown on the first trick.",
        otherwise="Any card may be thrown on the first trick.",
        called="keeping points out of the first trick",
    )
    must_break = Option(
        True,
        "No heart may be led before one was played.",
        otherwise="Hearts may be led at any time.",
        called="having to break hearts",
    )
    queen_breaks = Option(
        True, "Playing the queen of spades frees the hearts too.", otherwise="Only playing a heart frees the hearts."
    )
    moon = Option(
        True,
        "Who takes all hearts and the queen scores 0, and each other player gets all those points.",
        otherwise="Taking all hearts and the queen earns nothing.",
        called="shooting the moon",
    )

    def setup(self) -> None:
        self.deal(self.hand)
        way = ROTATION[self.hand_number % 4] if self.passing == "rotating" else self.passing
        if way != "none":
            self.say(f"Three cards are passed {way}")
            self.pass_cards(SEATS_ONWARD[way])
        self.next = self.deck.named("2C").lowest.owner

    def pass_cards(self, seats_onward: int) -> None:
        for seat in self.seats:
            for _ in range(PASSED):
                self.move(self.choose(seat, "pass", self.hand[seat]), self.passed[seat])
        for seat in self.seats:
            self.move(self.passed[seat], self.hand[(seat + seats_onward) % 4])

    def turn(self, seat: int) -> None:
        self.move(self.follow(seat) if self.trick else self.lead(seat), self.trick)
        if len(self.trick) == self.players:
            self.take_trick()

    def lead(self, seat: int) -> Card:
        hand = self.hand[seat]
        if self.turns == 1:
            return self.choose(seat, "lead", hand.named("2C"))
        if self.must_break and not self.hearts_are_free:
            return self.choose(seat, "lead", hand, must_if_able=hand - hand.of_suit("hearts"))
        return self.choose(seat, "lead", hand)

    def follow(self, seat: int) -> Card:
        hand = self.hand[seat]
        following = hand.of_suit(self.trick.bottom.suit)
        if self.clean_first_trick and self.turns <= self.players:
            return self.choose(seat, "play", hand, must_if_able=(following, hand - self.penalty_cards()))
        return self.choose(seat, "play", hand, must_if_able=following)

    def penalty_cards(self) -> Cards:
        return self.deck.of_suit("hearts") | self.deck.named("QS")

    def take_trick(self) -> None:
        winner = self.trick.of_suit(self.trick.bottom.suit).highest.owner
        points = len(self.trick.of_suit("hearts")) + self.queen * len(self.trick.named("QS"))
        self.score[winner] += points
        self.say(f"{self.who(winner)} takes the trick" + (f", which costs him {points}" if points else ""))
        freeing = self.penalty_cards() if self.queen_breaks else self.deck.of_suit("hearts")
        self.hearts_are_free |= len(self.trick & freeing) > 0
        self.move(self.trick, self.taken[winner])
        self.next = winner
        if not self.hand[winner]:
            for seat in self.seats:
                if not self.penalty_cards() - self.taken[seat]:
                    self.reward_the_moon(seat)
            self.end()

    def reward_the_moon(self, shooter: int) -> None:
        self.moons += 1
        if self.moon:
            self.say(f"{self.who(shooter)} shoots the moon: he scores 0, and each other player {self.score[shooter]}")
            for seat in self.others(shooter):
                self.score[seat] = self.score[shooter]
            self.score[shooter] = 0
