from typing import Any

from simcards.kit import ACE, JACK, Card, Cards, Game, Number, Option, Tally, Word, Zone, usual_deck

TRICKS, TO_MAKE = 5, 3
DEALER, DEALERS_PARTNER = 3, 1
SAME_COLOUR = {"clubs": "spades", "spades": "clubs", "diamonds": "hearts", "hearts": "diamonds"}


def partner(seat: int) -> int:
    return (seat + 2) % 4


class Euchre(
    Game,
    players=4,
    teams=2,
    deck=usual_deck(ranks="9 10 J Q K A"),
    aim="match",
    match_to=10,
    turn_is="one card played",
    chart_by=("best_suit", "turned_card", "your_trumps", "bowers", "other_aces"),
):
    """Name trumps, and take three of the five tricks with the partner who sits opposite you.

    The pack has the cards from 9 to ace. Deal five each, and turn one more up. From the dealer's left, each passes
    until somebody makes its suit trumps; only then does the dealer discard a card face down, and take the turned one.
    If all pass, it goes round again until somebody names another suit. {stick_the_dealer}

    Whoever makes trumps is the “maker”, and may go alone: his partner then sits the hand out. {lone_defender}
    {canadian_loner}

    The highest trump is the jack, or “right bower”. Next comes the other jack of that colour, the “left bower”, which
    is a trump and no longer of its own suit. Then, and in the other suits, the order is ace, king, queen, jack, 10, 9.

    The first player on the dealer's left who takes part leads. In turn to the left, each plays one card. Follow suit if
    you can; if not, play any card. The highest trump, or else the highest card of the suit led, takes these cards, a
    “trick”, and its player leads.

    The maker's team scores 1 point for three or four tricks. All five score 2, or 4 if he is alone. With fewer than
    three he is “euchred”, and the other team scores 2.
    """

    hand = Zone(per="seat", seen_by="owner")
    turned = Zone(seen_by="all")
    discarded = Zone(per="seat", seen_by="owner")
    trick = Zone(seen_by="all", ordered=True)
    taken = Zone(per="seat", seen_by="all")
    trumps = Word()
    is_turned_down = Number()
    is_maker = Number(per="seat")
    is_alone = Number(per="seat")
    tricks = Number(per="seat")
    euchres = Tally("hands in which the maker is euchred")
    loners = Tally("hands in which the maker goes alone")

    stick_the_dealer = Option(
        True,
        "The dealer may not pass a second time.",
        otherwise="If all pass twice, the hand scores nothing.",
        called="sticking the dealer",
    )
    lone_defender = Option(
        False,
        "A defender may go alone too, and then a euchre scores 4.",
        otherwise="Only the maker may go alone.",
        called="defending alone",
    )
    canadian_loner = Option(
        False,
        "The dealer's partner must go alone if he makes the turned suit trumps.",
        otherwise="Nobody has to go alone.",
        called="the Canadian loner",
    )

    def setup(self) -> None:
        self.deal(self.hand, TRICKS)
        self.deal(self.turned, 1)
        turned_suit = self.turned.top.suit
        self.say(f"The card that is turned up is {self.turned.top}")
        for seat in self.seats:
            if self.choose_word(seat, "call", [turned_suit, "pass"]) != "pass":
                self.make_trumps(seat, turned_suit)
                return
            self.say(f"{self.who(seat)} passes", instead=True)
        self.is_turned_down = True
        for seat in self.seats:
            calls = [suit for suit in self.suits if suit != turned_suit]
            if seat != DEALER or not self.stick_the_dealer:
                calls.append("pass")
            call = self.choose_word(seat, "call", calls)
            if call != "pass":
                self.make_trumps(seat, call)
                return
            self.say(f"{self.who(seat)} passes again", instead=True)
        self.end()

    def make_trumps(self, maker: int, suit: str) -> None:
        self.say(f"{self.who(maker)} makes {suit} trumps", instead=True)
        self.trumps = suit
        self.is_maker[maker] = True
        is_ordered_up = suit == self.turned.top.suit
        if is_ordered_up:
            self.move(self.choose(DEALER, "discard", self.hand[DEALER]), self.discarded[DEALER])
            self.move(self.turned, self.hand[DEALER])
        must_go_alone = self.canadian_loner and is_ordered_up and maker == DEALERS_PARTNER
        if must_go_alone or self.agrees(maker, "go alone"):
            self.go_alone(maker)
            self.loners += 1
        for seat in self.seats:
            if self.lone_defender and seat % 2 != maker % 2 and self.agrees(seat, "defend alone"):
                self.go_alone(seat)
                break

    def go_alone(self, seat: int) -> None:
        self.is_alone[seat] = True
        self.say(f"{self.who(seat)} plays alone, and {self.who(partner(seat))} sits out", instead=True)
        self.sit_out(partner(seat))

    def left_bower(self) -> Cards:
        return self.deck.of_suit(SAME_COLOUR[self.trumps]).of_rank(JACK)

    def all_trumps(self) -> Cards:
        return self.deck.of_suit(self.trumps) | self.left_bower()

    def suit_led(self) -> Cards:
        """All cards of the deck that follow the lead."""
        lead, trumps = self.trick.bottom, self.all_trumps()
        return trumps if lead in trumps else self.deck.of_suit(lead.suit) - trumps

    def power(self, card: Card) -> int:
        """Within its suit."""
        if card.rank == JACK and card in self.all_trumps():
            return ACE + 2 if card.suit == self.trumps else ACE + 1
        return card.rank

    def turn(self, seat: int) -> None:
        hand = self.hand[seat]
        if self.trick:
            self.move(self.choose(seat, "play", hand, must_if_able=hand & self.suit_led()), self.trick)
        else:
            self.move(self.choose(seat, "lead", hand), self.trick)
        if len(self.trick) == len(self.seats):
            self.take_trick()

    def take_trick(self) -> None:
        rivals = self.trick & self.all_trumps() or self.trick & self.suit_led()
        winner = max(rivals, key=self.power).owner
        self.tricks[winner] += 1
        self.say(f"{self.who(winner)} takes the trick")
        self.move(self.trick, self.taken[winner])
        self.next = winner
        if not self.hand[winner]:
            self.score_the_hand()
            self.end()

    def score_the_hand(self) -> None:
        maker = list(self.is_maker).index(True)
        tricks = self.tricks[maker] + self.tricks[partner(maker)]
        self.say(f"The maker's team has {tricks} of the five tricks{'' if tricks >= TO_MAKE else ', and is euchred'}")
        if tricks == TRICKS:
            self.score[maker] = 4 if self.is_alone[maker] else 2
        elif tricks >= TO_MAKE:
            self.score[maker] = 1
        else:
            defender = (maker + 1) % 4
            self.score[defender] = 4 if self.is_alone[defender] or self.is_alone[partner(defender)] else 2
            self.euchres += 1


BOWERS = ("none", "left", "right", "both")
GOES_TO = ("goes to the others", "goes to your partner", "goes to you", "was turned down")


def held(view: Any, suit: str) -> Any:
    """If that suit were trumps."""
    hand = view.hand[view.seat]
    return hand.of_suit(suit) | hand.of_suit(SAME_COLOUR[suit]).of_rank(JACK)


def best_suit(view: Any) -> str:
    """That of the turned card. Once that is turned down, the one in which you would hold the most trumps."""
    turned_suit = view.turned.top.suit if view.turned else ""
    if view.trumps or not view.is_turned_down:
        return str(view.trumps or turned_suit)
    others = [suit for suit in view.suits if suit != turned_suit]
    return str(max(others, key=lambda suit: 3 * len(held(view, suit)) + len(held(view, suit).of_rank(JACK))))


def as_trumps(view: Any) -> Any:
    trumps = held(view, best_suit(view))
    return trumps | view.turned if view.seat == DEALER and not view.is_turned_down else trumps


def turned_card(view: Any) -> str:
    """If its suit is called, it goes to the dealer."""
    return GOES_TO[3 if view.is_turned_down else (view.seat == DEALERS_PARTNER) + 2 * (view.seat == DEALER)]


def your_trumps(view: Any) -> int:
    """How many you would hold, with the bowers, and with the turned card if it goes to you."""
    return len(as_trumps(view))


def bowers(view: Any) -> str:
    """Among those. The right one is the jack of trumps, and the left one the other jack of its colour."""
    jacks = as_trumps(view).of_rank(JACK)
    return BOWERS[len(jacks) + len(jacks.of_suit(best_suit(view)))]


def other_aces(view: Any) -> int:
    """How many aces you hold in the other suits."""
    return len(view.hand[view.seat].of_rank(ACE) - as_trumps(view))
