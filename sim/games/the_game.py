from typing import Any

import simcards
from simcards.kit import Card, Cards, Face, Game, Option, Tally, Zone

PILES = ("first rising", "second rising", "first falling", "second falling")
RISING = 2  # of the piles
STEP_BACK = -10
HAND_SIZES = {1: 8, 2: 7, 3: 6, 4: 6, 5: 6}


class TheGame(
    Game,
    players=range(1, 6),
    teams=1,
    deck=[Face(str(number), rank=number) for number in range(2, 100)],
    aim="points",
    unit="cards",
    turn_is="one player's cards, laid and drawn",
    reference="nearest",
):
    """Together, lay all cards from 2 to 99 on four piles.

    Two piles rise from 1, and take any card that is higher than their top. Two fall from 100, and take any that is
    lower. {step_back} A player alone holds eight cards, two hold seven each, and more hold six. {fewer_cards} Nobody
    tells what he holds.

    Anybody begins, and turns go to the left. Lay cards one by one on any piles: as many as you must, and as many more
    as you like. {must_lay} Once it is empty, that is one. Then fill your hand from the stock. A player who has no cards
    left is passed over.

    All win when the last card is laid, and all lose as soon as somebody cannot lay a card that he must. Either way, the
    table scores 1 for each card that was laid.
    """

    hand = Zone(per="seat", seen_by="owner")
    middle = Zone(seen_by="all")  # the card for which a pile is being chosen
    pile = Zone(per=len(PILES), seen_by="all", ordered=True, labels=PILES)
    steps_back = Tally("steps back by ten", per="seat")

    must_lay = Option(
        2, "While there is a stock, the fewest cards to lay in a turn is {value}.", tries=(1, 3), among=range(1, 5)
    )
    fewer_cards = Option(
        0,
        "Each hand is made smaller by {value}.",
        otherwise="Nobody holds fewer at the start.",
        tries=(1,),
        among=range(3),
    )
    step_back = Option(
        True,
        "A card may go against the direction of a pile if it is exactly 10 from the top.",
        otherwise="No card may go against the direction of a pile.",
        called="stepping back by ten",
    )

    def hand_size(self) -> int:
        return HAND_SIZES[self.players] - self.fewer_cards

    def setup(self) -> None:
        self.deal(self.hand, self.hand_size())

    def top(self, pile: int) -> int:
        if self.pile[pile]:
            return self.pile[pile].top.rank
        return 1 if pile < RISING else 100

    def step(self, card: Card, pile: int) -> int:
        """How far the card would move the pile on."""
        return card.rank - self.top(pile) if pile < RISING else self.top(pile) - card.rank

    def fits(self, card: Card, pile: int) -> bool:
        step = self.step(card, pile)
        return step > 0 or (step == STEP_BACK and self.step_back)

    def playable(self, seat: int) -> Cards:
        hand = self.hand[seat]
        return hand & [card for card in hand if any(self.fits(card, pile) for pile in range(len(PILES)))]

    def turn(self, seat: int) -> None:
        for _ in range(self.must_lay if self.stock else 1):
            if not self.playable(seat):
                self.say(f"{self.who(seat)} must lay a card, and has none that fits")
                self.end()
            self.lay(seat, self.choose(seat, "lay", self.playable(seat)))
        while card := self.choose(seat, "lay", self.playable(seat), or_else="stop"):
            self.lay(seat, card)
        self.deal(self.hand[seat], min(self.hand_size() - len(self.hand[seat]), len(self.stock)))
        if not self.hand[seat]:
            if len(self.seats) == 1:
                self.end(winner=seat)
            self.sit_out(seat)

    def lay(self, seat: int, card: Card) -> None:
        self.move(card, self.middle)
        open_piles = [name for pile, name in enumerate(PILES) if self.fits(card, pile)]
        pile = PILES.index(self.choose_word(seat, "choose the pile", open_piles))
        steps_back = self.step(card, pile) == STEP_BACK
        self.steps_back[seat] += steps_back
        self.say(f"it goes on the {PILES[pile]} pile{', ten steps back' if steps_back else ''}", instead=True)
        self.move(card, self.pile[pile])
        self.score[seat] += 1


@simcards.strategy(game=TheGame, ranges={"extra": (0, 10, "lay more cards than you must")})
def nearest(view: Any, card: Card, extra: int = 2) -> float:
    """Lays the card that moves a pile on the least. It lays more than it must while that step is at most `extra`."""
    if not card:
        return -extra - 0.5
    return float(-min(view.step(card, pile) for pile in range(len(PILES)) if view.fits(card, pile)))


@nearest.word
def nearest_pile(view: Any, word: str) -> float:
    return float(-view.step(view.middle.top, PILES.index(word)))
