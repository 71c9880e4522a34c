from simcards.kit import ACE, Card, Game, Number, Option, Tally, Zone

POINTS_BY_PLACE = {1: 2, 2: 1}


def height(card: Card) -> int:
    return ACE + 1 if card.rank == 2 else card.rank


class President(Game, players=range(3, 8), match_to=11, turn_is="laying cards or passing"):
    """Beat the cards on the pile with as many of a higher rank, and be the first to go out.

    Deal all cards, so some may get one more. Ranks go from the 3 up to the ace, and then the 2. Suits do not matter.

    The player left of the dealer leads one or more cards of one rank. In turn to the left, each lays just as many of
    one rank, or passes; you may pass even if you could lay. {equal_beats} {pass_is_final}

    When the turn comes back to the player who laid last, the pile is put aside and he leads anew, or the next player on
    his left if he is out.

    Whoever has no cards left is out, and the others play on until one remains. The first to go out scores 2 points, and
    the second 1.

    {exchange}
    """

    hand = Zone(per="seat", seen_by="owner")
    pile = Zone(seen_by="all", ordered=True)
    cleared = Zone(seen_by="all")
    width = Number()  # how many cards each must lay
    has_passed = Number(per="seat")
    last_place = Number(per="seat", lasts="match")
    leads = Tally("leads to an empty pile", per="seat")

    equal_beats = Option(
        False,
        "The same rank may be laid too.",
        otherwise="Only a higher rank may be laid.",
        called="allowing the same rank",
    )
    pass_is_final = Option(
        False,
        "Whoever passes has no more turns until the pile is cleared.",
        otherwise="Whoever passes may still lay cards on the same pile.",
        called="making a pass final",
    )
    exchange = Option(
        1,
        "From the second hand on, the last player of the hand before gives its winner his highest cards, "
        "{value} of them, and gets the same number back, which the winner picks.",
        among=range(8),
        otherwise="No cards are exchanged after the deal.",
        called="exchanging cards",
    )

    def setup(self) -> None:
        self.deal(self.hand)
        if 1 in self.last_place and self.players in self.last_place:
            self.exchange_cards(self.who_was(1), self.who_was(self.players))
        for seat in self.seats:
            self.last_place[seat] = 0

    def who_was(self, place: int) -> int:
        seats: list[int] = [seat for seat in self.seats if self.last_place[seat] == place]
        return seats[0]

    def exchange_cards(self, winner: int, loser: int) -> None:
        for _ in range(self.exchange):
            self.move(max(self.hand[loser], key=height), self.hand[winner])
        for _ in range(self.exchange):
            self.move(self.choose(winner, "give back", self.hand[winner]), self.hand[loser])

    def turn(self, seat: int) -> None:
        if self.pile:
            self.follow(seat)
        else:
            self.lead(seat)
        if not self.hand[seat]:
            self.finish(seat)
        self.find_next(seat)

    def stands_for_its_rank(self, seat: int, card: Card) -> bool:
        """Suits do not matter, so each rank is offered once."""
        return card == self.hand[seat].of_rank(card.rank).lowest

    def lead(self, seat: int) -> None:
        self.leads[seat] += 1
        hand = self.hand[seat]
        rank = self.choose(seat, "lead", [card for card in hand if self.stands_for_its_rank(seat, card)]).rank
        self.width = self.choose_number(seat, "lay", range(1, len(hand.of_rank(rank)) + 1))
        self.lay(seat, rank)
        self.say(f"he lays {self.pile} together" if self.width > 1 else "he lays it alone", instead=True)

    def can_follow(self, seat: int, card: Card) -> bool:
        lowest_height = height(self.pile.top) + (0 if self.equal_beats else 1)
        has_enough = len(self.hand[seat].of_rank(card.rank)) >= self.width
        return height(card) >= lowest_height and has_enough and self.stands_for_its_rank(seat, card)

    def follow(self, seat: int) -> None:
        options = [card for card in self.hand[seat] if self.can_follow(seat, card)]
        card = self.choose(seat, "lay", options, or_else="pass")
        if card:
            self.lay(seat, card.rank)
            self.say(f"{self.who(seat)} lays {self.pile[-self.width :]}", instead=True)
        elif self.pass_is_final:
            self.has_passed[seat] = True

    def lay(self, seat: int, rank: int) -> None:
        for _ in range(self.width):
            self.move(self.hand[seat].of_rank(rank).lowest, self.pile)

    def finish(self, seat: int) -> None:
        place = self.players - len(self.seats) + 1
        self.last_place[seat] = place
        self.score[seat] = POINTS_BY_PLACE.get(place, 0)
        self.say(f"{self.who(seat)} is out, in place {place}")
        self.go_out(seat)
        if len(self.seats) == 1:
            self.last_place[self.seats[0]] = self.players
            self.end()

    def find_next(self, seat: int) -> None:
        last_to_lay = self.pile.top.owner
        for step in range(1, self.players + 1):
            other = (seat + step) % self.players
            self.next = other
            if other == last_to_lay:
                self.clear_pile()
                return
            if self.hand[other] and not self.has_passed[other]:
                return

    def clear_pile(self) -> None:
        self.say(f"nobody beats {self.pile[-self.width :]}, so the pile is put aside")
        self.move(self.pile, self.cleared)
        for seat in self.seats:
            self.has_passed[seat] = False
