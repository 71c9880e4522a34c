from simcards.kit import Card, Cards, Game, Number, Option, Tally, Zone, usual_deck

DEALT = {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}
SMALLEST_MELD = 3
MOST_MELDS = 52 // SMALLEST_MELD


def points(card: Card) -> int:
    return min(card.rank, 10)


class Rummy(Game, players=range(2, 7), usually=2, deck=usual_deck(aces="low"), turn_is="a draw, melds and a discard"):
    """Get rid of your cards in sets and runs.

    Two players get ten cards each, three or four get seven, and five or six get six. One card starts the pile.

    The player left of the dealer begins, and turns go to the left. Draw the top card of the stock or of the pile. Then
    you may lay down melds: three or four of a rank, or three or more of a suit in a row. Ranks go from the ace up to
    the king, and not round the corner. To “lay off” is to add a card that fits to a meld on the table. {laying_off}

    Last, discard a card, but not one that you have just taken from the pile, unless it is your last. An empty stock is
    shuffled anew from the pile, less its top card. {most_new_stocks}

    Who has no cards left wins, and scores the others' cards: 10 for a picture, 1 for an ace, and else its number.
    """

    hand = Zone(per="seat", seen_by="owner")
    pile = Zone(seen_by="all", ordered=True)
    meld = Zone(per=MOST_MELDS, seen_by="all")
    melds_on_table = Number()
    new_stocks = Number()
    melds = Tally("sets and runs that are laid down", per="seat")
    lay_offs = Tally("cards that are laid off on a meld", per="seat")

    laying_off = Option(
        True,
        "You may lay off on any meld, even before you have laid one.",
        otherwise="A meld can grow only while it is being laid down.",
        called="laying off",
    )
    most_new_stocks = Option(
        5,
        "The limit for new stocks is {value}. When the last runs out, the fewest points in hand win; nobody scores.",
        tries=(1,),
    )

    def setup(self) -> None:
        self.deal(self.hand, DEALT[self.players])
        self.deal(self.pile, 1)

    def turn(self, seat: int) -> None:
        hand = self.hand[seat]
        from_pile = self.choose_word(seat, "draw from", ("stock", "pile")) == "pile"
        drawn = self.pile.top if from_pile else self.stock.top
        self.move(drawn, hand)
        old_melds = self.melds_on_table
        while hand and self.lay_down(seat, self.melds_on_table > old_melds):
            pass
        if hand:
            allowed = hand - drawn if from_pile and len(hand) > 1 else hand.cards
            self.move(self.choose(seat, "discard", allowed), self.pile)
        if not hand:
            self.score[seat] = sum(self.points_held(other) for other in self.others(seat))
            self.say(f"{self.who(seat)} has no cards left, and scores {self.score[seat]} for those of the others")
            self.end(seat)
        if not self.stock:
            self.renew_stock()

    def points_held(self, seat: int) -> int:
        return sum(points(card) for card in self.hand[seat])

    def renew_stock(self) -> None:
        if self.new_stocks == self.most_new_stocks or len(self.pile) == 1:
            fewest = min(self.points_held(seat) for seat in self.seats)
            self.say(f"The stock has run out for good, and the fewest points in hand are {fewest}")
            self.end([seat for seat in self.seats if self.points_held(seat) == fewest])
        self.say("The pile is shuffled into a new stock")
        self.new_stocks += 1
        self.move(self.pile - self.pile.top, self.stock)
        self.shuffle(self.stock)

    def run_from(self, cards: Cards, card: Card) -> Cards:
        """The card, and the two above it if they are among `cards`."""
        return cards.of_suit(card.suit).above(card.rank - 1).below(card.rank + SMALLEST_MELD)

    def fitting(self, cards: Cards, meld: Cards) -> Cards:
        lowest, highest = meld.lowest, meld.highest
        if lowest.rank == highest.rank:
            return cards.of_rank(lowest.rank)
        of_suit = cards.of_suit(lowest.suit)
        return of_suit.of_rank(lowest.rank - 1) | of_suit.of_rank(highest.rank + 1)

    def lay_down(self, seat: int, has_melded: bool) -> bool:
        """One meld, or one more card for a meld. False if the player lays nothing."""
        hand = self.hand[seat].cards
        in_sets = [card for card in hand if len(hand.of_rank(card.rank)) >= SMALLEST_MELD]
        run_starts = [card for card in hand if len(self.run_from(hand, card)) == SMALLEST_MELD]
        open_melds = [index for index in range(self.melds_on_table) if self.fitting(hand, self.meld[index].cards)]
        can_lay_off = self.laying_off and len(open_melds) > 0
        newest = self.melds_on_table - 1
        can_add = not self.laying_off and has_melded and newest in open_melds
        has_set, has_run = len(in_sets) > 0, len(run_starts) > 0
        options = {"set": has_set, "run": has_run, "add": can_add, "lay off": can_lay_off, "discard": True}
        move = self.choose_word(seat, "choose", options)
        self.say("", instead=True)  # the cards tell it
        if move == "set":
            self.lay_set(seat, self.choose(seat, "begin a set with", in_sets))
        elif move == "run":
            self.begin_meld(seat, self.run_from(hand, self.choose(seat, "begin a run with", run_starts)))
        elif move == "add":
            self.move(self.choose(seat, "add", self.fitting(hand, self.meld[newest].cards)), self.meld[newest])
        elif move == "lay off":
            meld = self.meld[self.choose_number(seat, "pick meld", open_melds)]
            self.say("", instead=True)
            self.move(self.choose(seat, "lay off", self.fitting(hand, meld.cards)), meld)
            self.say(f"that makes {meld}")
            self.lay_offs[seat] += 1
        return move != "discard"

    def begin_meld(self, seat: int, cards: Card | Cards) -> None:
        self.move(cards, self.meld[self.melds_on_table])
        self.melds_on_table += 1
        self.melds[seat] += 1

    def lay_set(self, seat: int, first: Card) -> None:
        meld = self.meld[self.melds_on_table]
        self.begin_meld(seat, first)
        while len(meld) < SMALLEST_MELD:
            self.move(self.choose(seat, "add", self.hand[seat].of_rank(first.rank)), meld)
