from typing import Any

from simcards.kit import ACE, JACK, Game, Number, Option, Tally, Zone


def hand_sizes(players: int) -> range:
    """One of the 52 cards must be left, to show trumps."""
    return range(1, 51 // players + 1)


class OhHell(
    Game,
    players=range(3, 8),
    aim="points",
    match_to=100,
    turn_is="one card played",
    chart_by=("other_aces", "trumps", "high_trumps"),
):
    """Bid how many tricks you will take, and take exactly those.

    {cards} The next card is turned, and its suit is trumps. Ranks go from the 2 up to the ace.

    From the dealer's left, each bids how many tricks he will take, from none to all. {hook}

    The player left of the dealer leads any card. In turn to the left, each plays one. Follow suit if you can; if not,
    play any card. The highest trump, or else the highest card of the suit led, takes these cards, a “trick”, and its
    player leads.

    A trick scores 1 point. {bonus} The most points win.
    """

    hand = Zone(per="seat", seen_by="owner")
    trick = Zone(seen_by="all", ordered=True)
    trump_card = Zone(seen_by="all")
    taken = Zone(per="seat", seen_by="all")
    bid = Number(per="seat")
    exact_bids = Tally("bids that are made exactly", per="seat")

    cards = Option(7, "Each player is dealt {value} cards.", tries=(2, 5), among=hand_sizes)
    hook = Option(
        True,
        "The dealer may not make the bids add up to the number of tricks.",
        otherwise="The dealer may bid any number.",
        called="restricting the dealer's bid",
    )
    bonus = Option(10, "An exact bid scores {value} more.", tries=(5,))

    def setup(self) -> None:
        self.deal(self.hand, self.cards)
        self.deal(self.trump_card, 1)
        self.say(f"{self.trump_card.top} is turned up, so {self.trump_card.top.suit} are trumps")
        for seat in self.seats:
            is_hooked = self.hook and seat == self.players - 1
            barred = self.cards - sum(self.bid) if is_hooked else -1
            self.bid[seat] = self.choose_number(seat, "bid", [bid for bid in range(self.cards + 1) if bid != barred])

    def turn(self, seat: int) -> None:
        hand = self.hand[seat]
        suit_led = self.trick.bottom.suit if self.trick else ""
        self.move(self.choose(seat, "play", hand, must_if_able=hand.of_suit(suit_led)), self.trick)
        if len(self.trick) == self.players:
            self.take_trick(suit_led)

    def take_trick(self, suit_led: str) -> None:
        rivals = self.trick.of_suit(self.trump_card.top.suit) or self.trick.of_suit(suit_led)
        winner = rivals.highest.owner
        self.score[winner] += 1
        self.say(f"{self.who(winner)} takes the trick, and has {self.score[winner]} for his bid of {self.bid[winner]}")
        self.move(self.trick, self.taken[winner])
        self.next = winner
        if not self.hand[winner]:
            self.reward_exact_bids()
            self.end()

    def reward_exact_bids(self) -> None:
        for seat in self.seats:
            if self.score[seat] == self.bid[seat]:
                self.say(f"{self.who(seat)} has made his bid of {self.bid[seat]}, and scores {self.bonus} more")
                self.score[seat] += self.bonus
                self.exact_bids[seat] += 1


def trumps_held(view: Any, seat: int) -> Any:
    return view.hand[seat].of_suit(view.trump_card.top.suit)


def trumps(view: Any) -> int:
    """How many you hold, high or low."""
    return len(trumps_held(view, view.seat))


def high_trumps(view: Any) -> int:
    """How many of your trumps are the jack, queen, king or ace."""
    return sum(card.rank >= JACK for card in trumps_held(view, view.seat))


def other_aces(view: Any) -> int:
    """How many aces you hold in the other suits."""
    return len(view.hand[view.seat].of_rank(ACE) - trumps_held(view, view.seat))
