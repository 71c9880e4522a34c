from collections.abc import Sequence
from itertools import combinations
from typing import Any

import simcards
from simcards.kit import JACK, Card, Cards, Game, Option, Tally, Zone, usual_deck

HIGHEST_COUNT = 31
OF_A_RANK = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}  # by their points
IN_THE_SHOW = ("fifteens", "pairs", "runs", "the flush", "his nobs")
PONE, DEALER = 0, 1  # the pone is the player who does not deal


def count(cards: Sequence[Card]) -> int:
    return sum(min(card.rank, 10) for card in cards)


def is_a_run(cards: Sequence[Card]) -> bool:
    ranks = sorted(card.rank for card in cards)
    return all(rank == ranks[0] + step for step, rank in enumerate(ranks))


def fifteens(cards: list[Card]) -> int:
    return sum(2 for size in (2, 3, 4, 5) for some in combinations(cards, size) if count(some) == 15)


def pairs(cards: list[Card]) -> int:
    return sum(2 for one, other in combinations(cards, 2) if one.rank == other.rank)


def runs(cards: list[Card]) -> int:
    """Only the longest count."""
    for size in (5, 4, 3):
        if points := sum(size for some in combinations(cards, size) if is_a_run(some)):
            return points
    return 0


def flush(hand: list[Card], starter: Card, needs_the_starter: bool) -> int:
    if any(card.suit != hand[0].suit for card in hand):
        return 0
    if starter.suit == hand[0].suit:
        return 5
    return 0 if needs_the_starter else 4


def his_nobs(hand: list[Card], starter: Card) -> int:
    return sum(1 for card in hand if card.rank == JACK and card.suit == starter.suit)


def pairs_at_the_end(pile: list[Card]) -> int:
    for size in (4, 3, 2):
        if len(pile) >= size and all(card.rank == pile[-1].rank for card in pile[-size:]):
            return pairs(pile[-size:])
    return 0


def run_at_the_end(pile: list[Card]) -> int:
    for size in range(len(pile), 2, -1):
        if is_a_run(pile[-size:]):
            return size
    return 0


class Cribbage(
    Game,
    players=2,
    deck=usual_deck(aces="low"),
    aim="match",
    match_to=121,
    turn_is="one card played",
    reference="greedy",
):
    """Score for fifteens, pairs and runs. The first to have 121 points wins at once, even in the middle of a hand.

    Ranks go from the ace up to the king. An ace counts 1, and a picture 10. Each player gets six cards, and lays two
    away for the dealer's “crib”. Then one card is turned up, the “starter”. If it is a jack, the dealer scores 2 for
    “his heels”. {head_start}

    Who did not deal leads. Play a card in turn, and add it to the “count”, a running total that may not pass 31. A
    count of 15 scores 2. {for_31} If the last two, three or four cards are of one rank, you score 2, 6 or 12. If the
    last three or more make a run, in any order, you score 1 for each. If you cannot play, say “go”, and the other plays
    on. When neither can, the last card scores 1 unless it made 31, and the other player leads to a new count.

    When all cards are played, each shows his four with the starter: the dealer second, and then he shows the crib.
    Every set of cards that counts 15 scores 2, and so does every pair. Every longest run of three or more scores 1 a
    card. Four cards of one suit in the hand are a flush and score 4, or 5 with the starter. {crib_flush_of_four}
    The jack of the starter's suit scores 1, for “his nobs”.
    """

    hand = Zone(per="seat", seen_by="owner")
    crib = Zone(seen_by="nobody")
    starter = Zone(seen_by="all")
    pile = Zone(seen_by="all", ordered=True)  # the cards of this count
    played = Zone(per="seat", seen_by="all")  # those of the earlier ones
    thirty_ones = Tally("counts that end on exactly 31", per="seat")
    empty_hands = Tally("hands and cribs that score nothing in the show", per="seat")

    crib_flush_of_four = Option(
        False,
        "A flush in the crib needs no starter.",
        otherwise="A flush in the crib counts only with the starter.",
        called="a flush of four in the crib",
    )
    for_31 = Option(2, "A count of 31 scores {value} in all.", tries=(3,), among=range(1, 11))
    head_start = Option(
        0,
        "The player who does not deal first starts with {value} points.",
        tries=(3,),
        among=range(61),
        otherwise="Both start the match with no points.",
    )

    def peg(self, seat: int, points: int) -> None:
        self.score[seat] += points
        if self.match_to and self.totals[seat] + self.score[seat] >= self.match_to:
            self.say(f"{self.who(seat)} reaches {self.match_to}, and wins the match")
            self.end(winner=seat)

    def setup(self) -> None:
        if not self.hand_number:
            self.peg(PONE, self.head_start)
        self.deal(self.hand, 6)
        for seat in self.seats:
            self.move(self.choose_cards(seat, "lay away", combinations(self.hand[seat], 2)), self.crib)
        self.deal(self.starter, 1)
        self.say(f"The starter is {self.starter.top}")
        if self.starter.top.rank == JACK:
            self.say(f"{self.who(DEALER)} scores 2 for his heels")
            self.peg(DEALER, 2)

    def playable(self, seat: int) -> Cards:
        room = HIGHEST_COUNT - count(list(self.pile))
        return self.hand[seat].cards if room >= 10 else self.hand[seat].below(room + 1)

    def says_go(self, seat: int) -> bool:
        if self.playable(seat):
            return False
        self.show(self.playable(seat))  # so the other learns that he has no card that low
        if self.hand[seat] and count(list(self.pile)) < HIGHEST_COUNT:
            self.say(f"{self.who(seat)} says go")
        return True

    def turn(self, seat: int) -> None:
        self.move(self.choose(seat, "play", self.playable(seat)), self.pile)
        pile, other = list(self.pile), 1 - seat
        self.say("fifteen two" if count(pile) == 15 else f"that makes {count(pile)}")
        self.peg(seat, 2 if count(pile) == 15 else 0)
        if points := pairs_at_the_end(pile):
            self.say(f"{OF_A_RANK[points]} for {points}")
            self.peg(seat, points)
        if points := run_at_the_end(pile):
            self.say(f"a run for {points}")
            self.peg(seat, points)
        if self.says_go(other):
            if self.says_go(seat):
                self.end_the_count(seat)
            else:
                self.next = seat

    def end_the_count(self, last: int) -> None:
        is_31 = count(list(self.pile)) == HIGHEST_COUNT
        self.thirty_ones[last] += is_31
        self.say(f"{self.who(last)} scores " + (f"{self.for_31} for 31" if is_31 else "1 for the last card"))
        self.peg(last, self.for_31 if is_31 else 1)
        for card in self.pile.cards:
            self.move(card, self.played[card.owner])
        if not self.hand[PONE] and not self.hand[DEALER]:
            self.the_show()
        self.say("the count begins anew")
        self.next = 1 - last if self.hand[1 - last] else last

    def the_show(self) -> None:
        starter = self.starter.top
        for seat in (PONE, DEALER):
            self.say(f"{self.who(seat)} counts his hand, {self.played[seat]}, with the starter {starter}")
            self.score_hand(seat, list(self.played[seat]), starter, False)
        self.show(self.crib)
        self.say(f"{self.who(DEALER)} counts the crib, {self.crib}, with the starter {starter}")
        self.score_hand(DEALER, list(self.crib), starter, not self.crib_flush_of_four)
        self.end()

    def score_hand(self, seat: int, hand: list[Card], starter: Card, flush_needs_the_starter: bool) -> None:
        cards, score_before = [*hand, starter], self.score[seat]
        scored = fifteens(cards), pairs(cards), runs(cards), flush(hand, starter, flush_needs_the_starter)
        for what, points in enumerate((*scored, his_nobs(hand, starter))):
            if points:
                self.say(f"{points} for {IN_THE_SHOW[what]}")
                self.peg(seat, points)
        if self.score[seat] == score_before:
            self.say("it scores nothing")
            self.empty_hands[seat] += 1


@simcards.strategy(game=Cribbage)
def greedy(view: Any, card: Card) -> float:
    """Keeps the four cards that score the most, and plays for the most points at once."""
    pile = [*view.pile, card]
    points = 2 * (count(pile) in (15, HIGHEST_COUNT)) + pairs_at_the_end(pile) + run_at_the_end(pile)
    is_open_to_a_ten = count(pile) in (5, 21)
    return points - is_open_to_a_ten + card.rank / 100  # low cards are kept for the end of the count


@greedy.cards
def keep_the_best(view: Any, cards: Cards) -> int:
    kept, laid_away = list(view.hand[view.seat] - cards), list(cards)
    for_the_crib = fifteens(laid_away) + pairs(laid_away)
    return fifteens(kept) + pairs(kept) + runs(kept) + (for_the_crib if view.seat == DEALER else -for_the_crib)
