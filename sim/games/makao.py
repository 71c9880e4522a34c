from simcards.kit import ACE, JACK, QUEEN, Card, Cards, Game, Number, Option, Tally, Word, Zone

CARDS_TO_DRAW = {2: 2, 3: 3}
KING_DRAWS = 5
PLAIN_RANKS = range(5, 11)


class Makao(Game, players=range(2, 7), match_to=5, turn_is="playing a card, drawing or waiting"):
    """The Polish Eights: attacks, waits and demands. The first to get rid of all cards wins.

    {cards} Cards are turned onto the pile until one from 5 to 10 lies on top. The rest is the stock. When that runs
    out, the pile is shuffled into a new one, less its top card.

    The player left of the dealer begins, and turns go to the left. Play a card of the suit or the rank on the pile, or
    draw one; you may play a card that you draw. {must_play} {queen_fits_all}

    A 2, a 3 and the king of hearts are attacks: the next player must draw two, three or five. The king of spades makes
    the player before draw five; then play goes on to the left, so its player is next. The victim may instead play an
    attack that has the suit or the rank of the last, and their cards add up. Whoever draws for an attack plays no card.

    A 4 makes the next player miss a turn, unless he plays a 4 too; the turns to miss then add up. A player who is
    missing turns can answer nothing: he draws for any attack, and any 4 adds to his wait. A queen answers neither.

    Who plays a jack names a rank from 5 to 10. Until he has had his next turn, only that rank or another jack may be
    played. Who plays an ace names a suit: the next card must be of that suit, or another ace. A queen meets no demand.
    """

    hand = Zone(per="seat", seen_by="owner")
    pile = Zone(seen_by="all", ordered=True)
    to_draw = Number()
    to_wait = Number()
    waiting = Number(per="seat")  # turns that a player still misses
    demanded_suit = Word()
    demanded_rank = Number()
    demand_lasts = Number()  # turns
    cards_drawn = Tally("cards that are drawn", per="seat")
    attacks = Tally("cards that make somebody draw")

    cards = Option(5, "Each player is dealt {value} cards.", tries=(7,), among=range(1, 9))
    must_play = Option(
        True, "Who can play must.", otherwise="A player may draw although he could play.", called="having to play"
    )
    queen_fits_all = Option(
        True,
        "A queen may be played on any card, and any card on a queen.",
        otherwise="A queen is a plain card.",
        called="letting queens fit all cards",
    )

    def setup(self) -> None:
        self.deal(self.hand, self.cards)
        self.deal(self.pile, 1)
        while self.pile.top.rank not in PLAIN_RANKS and len(self.stock) > 1:
            self.deal(self.pile, 1)

    def turn(self, seat: int) -> None:
        if self.waiting[seat]:
            self.miss_turn(seat)
            return
        playable = self.playable(seat)
        instead = "wait" if self.to_wait else "draw"
        card = self.choose(seat, "play", playable, or_else="" if playable and self.must_play else instead)
        if not card:
            card = self.give_in(seat)
        self.count_down_demand()
        if card:
            self.play(seat, card)

    def miss_turn(self, seat: int) -> None:
        """A player who waits cannot hand an attack or a wait on."""
        self.say(f"{self.who(seat)} misses a turn")
        self.draw(seat, self.to_draw)
        self.waiting[seat] += self.to_wait - 1
        self.to_draw = self.to_wait = 0
        self.count_down_demand()

    def playable(self, seat: int) -> Cards:
        hand, top = self.hand[seat], self.pile.top
        matching = hand.of_suit(self.demanded_suit or top.suit) | hand.of_rank(top.rank)
        if self.to_draw:
            return matching & [card for card in hand if self.attack_of(card)]
        if self.to_wait:
            return hand.of_rank(4)
        if self.demand_lasts:
            return hand.of_rank(self.demanded_rank) | hand.of_rank(JACK)
        if not self.queen_fits_all or self.demanded_suit:
            return matching
        return hand.cards if top.rank == QUEEN else matching | hand.of_rank(QUEEN)

    def attack_of(self, card: Card) -> int:
        return KING_DRAWS if card.name in ("KH", "KS") else CARDS_TO_DRAW.get(card.rank, 0)

    def give_in(self, seat: int) -> Card:
        """The player draws or waits. Returns a drawn card that he plays, or one that is false."""
        is_under_attack = self.to_draw > 0 or self.to_wait > 0
        held = self.hand[seat].cards
        if self.to_wait:
            self.waiting[seat] = self.to_wait - 1
        else:
            self.draw(seat, max(1, self.to_draw))
        self.to_draw = self.to_wait = 0
        if is_under_attack:
            return self.no_card
        return self.choose(seat, "play", self.playable(seat) - held, or_else="keep")

    def draw(self, seat: int, count: int) -> None:
        for _ in range(count):
            if not self.stock:
                self.move(self.pile - self.pile.top, self.stock)
                self.shuffle(self.stock)
            if self.stock:
                self.deal(self.hand[seat], 1)
                self.cards_drawn[seat] += 1

    def count_down_demand(self) -> None:
        self.demand_lasts = max(0, self.demand_lasts - 1)
        if not self.demand_lasts:
            self.demanded_rank = 0

    def play(self, seat: int, card: Card) -> None:
        self.move(card, self.pile)
        if not self.hand[seat]:
            self.say("that was his last card")
            self.end(seat)
        self.demanded_suit = ""
        if self.attack_of(card):
            self.attacks += 1
            self.to_draw += self.attack_of(card)
            self.say(
                f"the {'player before him' if card == 'KS' else 'next player'} must draw {self.to_draw}, or hand it on"
            )
        if card == "KS":
            self.next = self.right_of(seat)
        elif card.rank == 4:
            self.to_wait += 1
            self.say(f"the next player must wait {self.to_wait} turn{'s' if self.to_wait > 1 else ''}, or hand it on")
        elif card.rank == JACK:
            self.demanded_rank = self.choose_number(seat, "demand", PLAIN_RANKS)
            self.demand_lasts = self.players
        elif card.rank == ACE:
            self.demanded_suit = self.choose_suit(seat, "demand")
