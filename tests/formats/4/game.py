"""A game that makes no sense, and uses every part of the kit and every piece of Python that can be compiled."""

import math

import simcards
from simcards.kit import Face, Game, Number, Option, Tally, Word, Zone

COLOURS = ("Red", "Blue", "Green")
DECK = [Face(f"{suit} {rank}", 2, rank=rank, suit=suit, worth=rank % 3) for suit in COLOURS for rank in range(1, 7)]
DECK += [Face("Thief", 3, power="steal", worth=-1), Face("Spy", 3, power="look"), Face("Giant", rank=500)]
SIGNS = ["rock", "paper", "scissors"]
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def worth_of(cards, bonus=0):
    return sum(card.worth + bonus for card in cards)


class EveryPart(Game, players=range(4, 5), deck=DECK, teams=2, aim="not losing", reference="keen", match_to=30):
    hand = Zone(per="seat", seen_by="owner")
    shared = Zone(per="seat", seen_by="team")
    brow = Zone(per="seat", seen_by="others")
    row = Zone(per="suit", seen_by="all", ordered=True)
    stash = Zone(per=("seat", 2), seen_by="nobody")
    bin = Zone(seen_by="all")
    die = Number(per="seat", seen_by="owner", among=range(1, 7))
    sign = Word(per="seat", seen_by="owner", among=SIGNS)
    by_suit = Number(per=("seat", "suit"))
    wins_so_far = Number(per="seat", lasts="match")
    colour = Word()
    high, low = Number(), Number()
    thefts = Tally("cards that are stolen", per="seat")
    rounds = Tally("duels")
    LAST_TURN = 14

    cards = Option(4, "Each gets {value} cards.", tries=(2,))
    mode = Option("Calm", "The mode is {value}.", tries=("Wild",))
    spying = Option(True, "A spy looks at a card.")

    def setup(self):
        self.deal(self.hand, self.cards)
        self.deal(self.shared, 1)
        self.deal(self.brow, 1)
        for row in self.stash:
            self.deal(row, 1)
        for seat in self.seats:
            self.die[seat] = self.roll(6, seen_by=seat)
        self.next = self.roll(self.players) - 1

    @property
    def is_wild(self):
        return self.mode == "Wild"

    def duel(self, seat, other):
        self.rounds += 1
        for one in (seat, other):
            self.sign[one] = self.choose_word(one, "show", SIGNS, secretly=True)
        self.reveal()
        if BEATS[self.sign[seat]] == self.sign[other] and self.agrees(seat, "boast"):
            self.score[seat] += self.die[seat]

    def act(self, seat, card):
        victims = [other for other in self.others(seat) if self.hand[other]]
        if card.power == "steal" and victims:
            victim = self.choose_seat(seat, "rob", victims)
            self.move(self.pick(self.hand[victim]), self.hand[seat])
            self.thefts[seat] += 1
        elif card.power == "look" and self.spying:
            self.peek(seat, self.stash[self.right_of(seat)][self.choose_number(seat, "look at", [0, 1])])
        elif card == "Giant":
            self.move(self.bin, self.stock, under=True)
            self.shuffle(self.stock)
        elif card.suit:
            self.by_suit[seat][card.suit] += 1
            if card.suit == self.colour or self.is_wild:
                self.duel(seat, self.left_of(seat))

    def ask_for_a_rank(self, seat):
        hand, other = self.hand[seat], self.hand[self.left_of(seat)]
        ranks = [card for card in hand if 0 < card.rank < 10]
        if ranks:
            wanted = other.of_rank(self.choose_number(seat, "ask for", {card.rank for card in ranks}))
            self.show(wanted)
            self.move(wanted, hand)

    def turn(self, seat):
        hand = self.hand[seat]
        if self.stock:
            self.deal(hand, 1)
        if self.turns % 5 == 0:
            self.ask_for_a_rank(seat)
        open_suits = [suit for suit in self.suits if hand.of_suit(suit)]
        if self.turns % 4 == 1 and open_suits:
            self.colour = self.choose_word(seat, "name", open_suits)
        card = self.choose(seat, "play", hand | self.shared[seat], hand.of_suit(self.colour), or_else="pass")
        if card:
            self.move(card, self.row[card.suit] if card.suit in COLOURS else self.bin, under=card.rank == 1)
            self.act(seat, card)
        self.count(seat)
        if len(hand) > self.cards + 3 and len(self.seats) > 2:
            self.drop_out(seat)
        if self.turns == self.LAST_TURN:
            self.wins_so_far[max(self.seats, key=lambda one: (self.score[one], -one))] += 1
            self.end()

    def count(self, seat):
        lengths = sum(len(row) for row in self.row)
        self.high, self.low = max(self.by_suit[seat]), min((row.top.rank for row in self.row if row), default=0)
        for place, card in enumerate(list(self.row["Red"])):
            self.score[seat] += place * card.rank % 2
        if any(row.above(4) for row in self.row) and not all(self.row[suit] for suit in self.suits):
            self.score[seat] += worth_of(self.bin, bonus=1) + math.floor(lengths / 2)
        for row in self.row:
            if len(row) > 1 and row[0].rank in {1, 2} and row[-1] != row.bottom:
                last = row.top
                self.turn_up(self.stash[last.owner][0])
        assert self.high >= 0, "a count is never negative"


@simcards.strategy(game=EveryPart)
def keen(view, card, love=1.0):
    """Plays what is worth most."""
    seen = sum(len(zone.cards) for zone in view.hand) + len(view.brow[view.left_of(view.seat)].cards)
    view.memory[0] += 1
    return love * card.worth + (view.asked == "play") * card.rank + seen * view.random() + view.die[view.seat]


@keen.word
def _(view, word):
    return word == "rock" or (view.is_wild and word == "Red")


@keen.seat
def _(view, seat):
    return len(view.hand[seat])


@keen.number
def _(view, number):
    return -number


@keen.agree
def _(view, yes):
    return yes
