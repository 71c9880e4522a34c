from simcards.kit import JACK, KING, QUEEN, Card, Game, Number, Option, Tally, Zone, usual_deck

COLUMNS = 3
SPOTS = 2 * COLUMNS
SPECIAL_POINTS = {2: -2, JACK: 10, QUEEN: 10, KING: 0}


def points(card: Card) -> int:
    return SPECIAL_POINTS.get(card.rank, card.rank)


class Golf(Game, players=range(2, 5), usually=2, deck=usual_deck(aces="low"), best="lowest", aim="points"):
    """Swap your six face-down cards for low ones, and for pairs.

    Each gets six cards face down in two rows of three, may not look at them, and turns two of his choice. One card
    starts the pile, and the rest is the stock. An empty stock is shuffled anew from the pile, less its top card.

    The player left of the dealer begins, and turns go to the left. Take the top card of the stock or of the pile. Lay
    it face up in place of one of your six, which goes on the pile. A card from the stock may go on the pile instead.

    A player has finished when his six all lie face up. {last_round} Then all cards are turned up.

    An ace counts 1, a 2 counts −2, 3 to 10 their number, jacks and queens 10, and kings 0. Two of a rank in a column
    count 0. The fewest points win.

    At the keyboard, the upper row is 0, 1 and 2, the lower 3, 4 and 5, and the pile is 6.
    """

    drawn = Zone(per="seat", seen_by="owner")
    spot = Zone(per=("seat", SPOTS), seen_by="nobody", columns=COLUMNS)
    pile = Zone(seen_by="all", ordered=True)
    turns_left = Number()  # once somebody has finished
    pairs = Tally("columns that hold two of a rank at the end", per="seat")

    last_round = Option(
        False,
        "When somebody has finished, every other player has one more turn.",
        otherwise="The hand ends as soon as somebody has finished.",
        called="a last round",
    )

    def setup(self) -> None:
        for seat in self.seats:
            self.deal(self.spot[seat], 1)
        self.deal(self.pile, 1)
        for seat in self.seats:
            for _ in range(2):
                chosen = self.choose_number(seat, "turn up spot", self.face_down(seat))
                self.turn_up(self.spot[seat][chosen])
                self.say(f"{self.who(seat)} turns up {self.spot[seat][chosen].top} on spot {chosen}", instead=True)

    def face_down(self, seat: int) -> list[int]:
        return [index for index in range(SPOTS) if not self.spot[seat][index].face_up]

    def turn(self, seat: int) -> None:
        if self.choose_word(seat, "draw from", ("stock", "pile")) == "stock":
            self.refill_stock()
            self.deal(self.drawn[seat], 1)
            self.lay(seat, self.choose_number(seat, "lay it on spot", range(SPOTS + 1)))
        else:
            self.move(self.pile.top, self.drawn[seat])
            self.lay(seat, self.choose_number(seat, "lay it on spot", range(SPOTS)))
        if not self.turns_left and not self.face_down(seat):
            self.say(f"{self.who(seat)} has all six cards face up, and has finished")
            self.turns_left = self.players if self.last_round else 1
        if self.turns_left:
            self.turns_left -= 1
            if not self.turns_left:
                self.count_points()
                self.end()

    def refill_stock(self) -> None:
        if not self.stock:
            self.move(self.pile - self.pile.top, self.stock)
            self.shuffle(self.stock)

    def lay(self, seat: int, index: int) -> None:
        if index == SPOTS:
            self.say(f"{self.who(seat)} throws {self.drawn[seat].top} on the pile", instead=True)
            self.move(self.drawn[seat], self.pile)
            return
        spot = self.spot[seat][index]
        self.move(spot, self.pile)
        self.move(self.drawn[seat], spot)
        self.turn_up(spot)
        self.say(
            f"{self.who(seat)} lays {spot.top} on spot {index}, and {self.pile.top} goes on the pile", instead=True
        )

    def count_points(self) -> None:
        for seat in self.seats:
            self.say(f"{self.who(seat)} counts his columns")
            for column in range(COLUMNS):
                upper, lower = self.spot[seat][column].top, self.spot[seat][column + COLUMNS].top
                self.turn_up((upper, lower))
                if upper.rank == lower.rank:
                    self.pairs[seat] += 1
                    self.say(f"the {upper} and {lower} are a pair, and make 0")
                else:
                    self.score[seat] += points(upper) + points(lower)
                    self.say(f"the {upper} and {lower} make {points(upper) + points(lower)}")
