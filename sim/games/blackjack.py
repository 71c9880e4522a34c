from typing import Any

import simcards
from simcards.kit import Card, Game, Number, Option, Tally, Zone, usual_deck

BLACKJACK, DEALER_STANDS, MOST_HANDS = 21, 17, 4


def value(card: Card) -> int:
    return min(card.rank, 10)


def count(cards: Any) -> tuple[int, bool]:
    """The total, and whether it is soft: whether an ace counts 11 in it."""
    total, has_an_ace = 0, False
    for card in cards:
        total += value(card)
        has_an_ace |= card.rank == 1
    is_soft = has_an_ace and total + 10 <= BLACKJACK
    return total + 10 * is_soft, is_soft


class Blackjack(
    Game,
    players=1,
    deck=usual_deck(aces="low"),
    packs="packs",
    aim="points",
    unit="bets",
    turn_is="one move of the player, or the dealer's drawing",
    reference="basic",
    chart_by=("your_hand", "upcard"),
):
    """Come nearer to 21 than the dealer, without going over.

    Pictures count 10, and an ace 1 or 11. A total is “soft” while an ace counts 11, and else “hard”. Suits do not
    matter. A hand of this game is one round. {packs} {cut} {most_bet}

    You get two cards and the dealer two, of which one lies face up. An ace with a 10 or a picture is a blackjack. The
    dealer looks for his at once: against it you lose your bet, or tie with a blackjack of your own.
    {blackjack_pays} {surrender}

    You may hit, which is to take a card, until you stand or go over 21 and lose. To “double” is to double your bet and
    take one last card. {double_from}

    Two cards of equal value may be split into two hands, each with the same bet. {hands} {double_after_split} A split
    ace gets one card, and 21 after a split is no blackjack. {resplit_aces}

    Then the dealer draws until he has 17 or more. {hit_soft_17} Each hand wins its bet if he goes over or has less,
    and ties if he has as much.
    """

    shoe = Zone(seen_by="nobody", ordered=True, lasts="match")
    discards = Zone(seen_by="all", lasts="match")
    spot = Zone(per=MOST_HANDS, seen_by="all")  # a split hand moves to the next one
    dealer = Zone(seen_by="all")
    hole = Zone(seen_by="nobody")
    bet = Number()
    has_doubled = Number(per=MOST_HANDS)
    spots = Number()  # in use
    playing = Number()  # the spot
    has_split_aces = Number()
    blackjacks = Tally("blackjacks of the player")
    busts = Tally("hands of the player that go over 21")

    packs = Option(6, "The number of packs in the shoe is {value}.", tries=(2, 8), among=range(1, 9))
    cut = Option(
        75,
        "The shoe is shuffled once more than {value} in 100 of its cards are dealt.",
        tries=(0,),
        among=range(101),
        otherwise="The shoe is shuffled after every round.",
    )
    blackjack_pays = Option(1.5, "A blackjack pays {value} times the bet.", tries=(1.2,))
    hit_soft_17 = Option(
        True,
        "The dealer hits a soft 17.",
        otherwise="The dealer stands on a soft 17.",
        called="the dealer's hitting a soft 17",
    )
    double_from = Option(
        0,
        "Only a hard total of {value} or more may be doubled.",
        tries=(10,),
        among=(0, 9, 10),
        otherwise="Any two cards may be doubled.",
    )
    double_after_split = Option(
        True,
        "A split hand may be doubled.",
        otherwise="A split hand may not be doubled.",
        called="doubling after a split",
    )
    hands = Option(4, "Splitting can make up to {value} hands.", tries=(2,), among=range(1, MOST_HANDS + 1))
    resplit_aces = Option(
        False,
        "Split aces may be split again.",
        otherwise="Split aces may not be split again.",
        called="splitting aces again",
    )
    surrender = Option(
        True,
        "As your first move you may surrender, and lose half of your bet.",
        otherwise="You cannot surrender.",
        called="allowing surrender",
    )
    most_bet = Option(
        1,
        "Before the deal you choose a bet from 1 up to {value}.",
        among=range(1, 101),
        otherwise="The bet is always 1.",
    )

    def setup(self) -> None:
        if not self.hand_number:
            self.move(self.stock, self.shoe)
        self.move(self.stock, self.discards)  # the cards of the last round
        if 100 * len(self.discards) > self.cut * len(self.deck):
            self.shuffle_the_discards()
        if self.most_bet == 1:
            self.deal_the_round(1)

    def shuffle_the_discards(self) -> None:
        self.move(self.discards, self.shoe)
        self.shuffle(self.shoe)
        self.say("The shoe is shuffled")

    def draw(self, to: Any) -> Card:
        if not self.shoe:
            self.shuffle_the_discards()
        card = self.shoe.top
        self.move(card, to)
        return card

    def turn(self, seat: int) -> None:
        if not self.spots:
            bets = range(1, self.most_bet + 1)
            self.deal_the_round(self.choose_number(seat, "bet", bets) if len(bets) > 1 else 1)
        if self.turns == 1:
            self.look_for_blackjacks(seat)
        if self.playing < self.spots:
            self.play(seat, self.spot[self.playing])
        else:
            self.finish_the_round()

    def deal_the_round(self, bet: int) -> None:
        self.bet = bet
        self.spots = 1
        for place in (self.spot[0], self.dealer, self.spot[0], self.hole):
            self.draw(place)

    def look_for_blackjacks(self, seat: int) -> None:
        has_blackjack = count(self.spot[0])[0] == BLACKJACK
        self.blackjacks += has_blackjack
        self.say(f"{self.who(seat)} gets {self.spot[0]}{', a blackjack' if has_blackjack else ''}")
        self.say(f"the dealer shows {self.dealer.top}")
        if count(self.dealer | self.hole)[0] == BLACKJACK:
            self.say(f"he has a blackjack, with {self.hole.top}")
            self.settle(0 if has_blackjack else -1)
        if has_blackjack:
            self.settle(self.blackjack_pays)

    def may_double(self, total: int, is_soft: bool) -> bool:
        is_high_enough = not self.double_from or (total >= self.double_from and not is_soft)
        return is_high_enough and (self.spots == 1 or self.double_after_split)

    def may_split(self) -> bool:
        hand = self.spot[self.playing]
        is_a_pair = len(hand) == 2 and value(hand.lowest) == value(hand.highest)
        return is_a_pair and self.spots < self.hands and (self.resplit_aces or not self.has_split_aces)

    def play(self, seat: int, hand: Any) -> None:
        if len(hand) == 1:
            self.draw(hand)
            self.say(f"{self.who(seat)} gets a second card, and has {hand}")
        total, is_soft = count(hand)
        may_draw, has_two = total < BLACKJACK and not self.has_split_aces, len(hand) == 2
        moves = {
            "stand": True,
            "hit": may_draw,
            "double": may_draw and has_two and self.may_double(total, is_soft),
            "split": self.may_split(),
            "surrender": self.surrender and has_two and self.spots == 1,
        }
        move = self.choose_word(seat, "choose", moves)
        self.say(f"{self.who(seat)} {move}s on {'a soft ' if is_soft else ''}{total}", instead=True)
        if move == "surrender":
            self.settle(-0.5)
        elif move == "split":
            self.has_split_aces = hand.lowest.rank == 1
            self.move(hand.highest, self.spot[self.spots])
            self.spots += 1
        elif move != "stand":
            card = self.draw(hand)
            self.say(f"the {card} makes {count(hand)[0]}{', and he is bust' if count(hand)[0] > BLACKJACK else ''}")
        self.has_doubled[self.playing] = move == "double"
        if move in ("stand", "double") or count(hand)[0] > BLACKJACK:
            self.playing += 1

    def dealer_draws(self) -> int:
        total, is_soft = count(self.dealer)
        self.say(f"The dealer has {self.dealer}, which make {total}")
        while total < DEALER_STANDS + (is_soft and self.hit_soft_17):
            card = self.draw(self.dealer)
            total, is_soft = count(self.dealer)
            self.say(f"he draws {card}, which makes {total}{', and is bust' if total > BLACKJACK else ''}")
        return total

    def finish_the_round(self) -> None:
        self.move(self.hole, self.dealer)
        totals = [count(self.spot[spot])[0] for spot in range(self.spots)]
        to_beat = self.dealer_draws() if min(totals) <= BLACKJACK else 0
        won = 0
        for spot, total in enumerate(totals):
            stake = 1 + self.has_doubled[spot]
            self.busts += total > BLACKJACK
            if total > BLACKJACK or total < to_beat <= BLACKJACK:
                won -= stake
            elif total != to_beat:
                won += stake
        self.settle(won)

    def settle(self, bets: float) -> None:
        self.move(self.hole, self.dealer)
        self.say("it is a tie" if not bets else f"{self.who(0)} {'wins' if bets > 0 else 'loses'}")
        self.score[0] = bets * self.bet
        self.end(winner=0 if bets > 0 else None)


CARD_NAMES = (*map(str, range(2, 11)), "A")
HAND_NAMES = (
    tuple(f"hard {total}" for total in range(BLACKJACK + 1)),
    tuple(f"soft {total}" for total in range(BLACKJACK + 1)),
    tuple(f"pair {name}, {name}" for name in CARD_NAMES),
)


def your_hand(view: Any) -> str:
    """Its total, unless you may split it. It is soft while an ace counts 11."""
    if not view.spots:
        return "not dealt"
    hand = view.spot[view.playing]
    (total, is_soft), (hard, soft, pairs) = count(hand), HAND_NAMES
    return pairs[value(hand.lowest) - 2] if view.may_split() else soft[total] if is_soft else hard[total]


def upcard(view: Any) -> str:
    """The dealer's card that lies face up."""
    return CARD_NAMES[value(view.dealer.top) - 2] if view.spots else "none"


# The usual chart for the default rules. Each letter is for one card of the dealer, from the ace to the 10.
CHART_OF_HARD_TOTALS = (
    *["HHHHHHHHHH"] * 9,
    "HHDDDDHHHH",  # 9
    "HDDDDDDDDH",
    "DDDDDDDDDD",
    "HHHSSSHHHH",  # 12
    "HSSSSSHHHH",
    "HSSSSSHHHH",
    "RSSSSSHHHR",  # 15
    "RSSSSSHHRR",
    "rSSSSSSSSS",
    *["SSSSSSSSSS"] * 4,
)
CHART_OF_SOFT_TOTALS = (
    *["HHHHDDHHHH"] * 15,
    "HHHDDDHHHH",  # 15
    "HHHDDDHHHH",
    "HHDDDDHHHH",
    "HdddddSSHH",  # 18
    "SSSSSdSSSS",
    *["SSSSSSSSSS"] * 2,
)
CHART_OF_PAIRS = (
    "PPPPPPPPPP",  # aces
    "-PPPPPP---",
    "-PPPPPP---",
    "----PP----",
    "----------",  # fives
    "-PPPPP----",
    "-PPPPPP---",
    "pPPPPPPPPP",
    "-PPPPP-PP-",
    "----------",
)
# What each letter means: the first of these moves that is allowed.
LETTERS = {
    "S": ("stand", ""),
    "H": ("hit", ""),
    "D": ("double", "hit"),
    "d": ("double", "stand"),
    "R": ("surrender", "hit"),
    "r": ("surrender", "stand"),
    "P": ("split", ""),
    "p": ("surrender", "split"),
    "-": ("", ""),
}
HARD, SOFT, PAIRS = (
    [[LETTERS[letter] for letter in row] for row in chart]
    for chart in (CHART_OF_HARD_TOTALS, CHART_OF_SOFT_TOTALS, CHART_OF_PAIRS)
)
HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1)  # by rank, from the ace
PACK = 52


def by_the_chart(view: Any, word: str) -> int:
    hand, column = view.spot[view.playing], value(view.dealer.top) - 1
    total, is_soft = count(hand)
    best, otherwise = SOFT[total][column] if is_soft else HARD[total][column]
    if view.may_split() and PAIRS[value(hand.lowest) - 1][column][0]:
        best, otherwise = PAIRS[value(hand.lowest) - 1][column]
    return 2 * (word == best) + (word == otherwise)


@simcards.strategy(game=Blackjack)
def basic(view: Any, word: str) -> int:
    """Plays by the usual chart, and always bets 1."""
    return by_the_chart(view, word)


@basic.number
def lowest_bet(view: Any, number: int) -> int:
    return -number


@simcards.strategy(game=Blackjack, ranges={"step": (0.0, 10.0, "raise your bet faster with the count")})
def hi_lo(view: Any, word: str) -> int:
    """Plays by the chart. It counts the low cards that are gone less the high ones, and bets more on a high count."""
    return by_the_chart(view, word)


@hi_lo.number
def bet_by_the_count(view: Any, number: int, step: float = 4.0) -> float:
    """The bet rises by `step` with each point of the count for a pack, from 1 on."""
    count_so_far = sum(HI_LO[rank - 1] * len(view.discards.of_rank(rank)) for rank in range(1, 14))
    packs_left = (len(view.deck) - len(view.discards)) / PACK
    return float(-abs(number - step * (count_so_far / packs_left - 1)))
