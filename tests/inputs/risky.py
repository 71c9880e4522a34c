"""Games and a strategy that are full of what the Pythons compile, print or pickle in different ways."""

import dataclasses
import enum
import functools
import math
from typing import NamedTuple

import numpy as np

import simcards
from simcards.kit import ACE, Face, Game, Number, Word, Zone, usual_deck

POINTS = {ACE: 11, 10: 10}
DECK = [*usual_deck(ranks="10 J Q K A"), Face("Shield", blocks=2)]
TABLE = np.arange(12).reshape(3, 4)


class Plain(Game, players=2, deck=DECK):
    """Each plays a card.

    Then he says what he does,
        and scores for it.
    """

    BONUS: int = 3
    hand = Zone(per="seat", seen_by="owner")
    pile = Zone(seen_by="all", ordered=True)
    said = Word()

    def setup(self) -> None:
        """A docstring."""
        self.deal(self.hand, count=3)

    def turn(self, seat: int) -> None:
        hand: object = self.hand[seat]
        card = self.choose(seat, verb="play", cards=hand, must_if_able=hand.of_suit("hearts"))
        self.move(card, self.pile)
        "A remark."
        self.said = self.choose_word(seat, "an" + "nounce", {"double": seat == 0, "split": True, "pi": True})
        if False:
            self.said = "never"
        if self.said in ("take", "double") or any(one.suit in {"clubs", "spades"} for one in self.pile):
            self.score[seat] += math.gcd(card.rank, 6) + int(np.sum(TABLE[seat])) + self.BONUS
        assert card in self.pile, f"seat {seat!r:>{self.players}} kept '{self.said or 'it'}'\n"
        self.score[seat] += POINTS.get(card.rank, 0) + max(self.pile, key=lambda one: one.rank).rank + len(DECK)
        if self.turns == 6:
            self.end(winner=None)


class Annotated(Plain):
    BONUS: int = 4


class Kind(enum.IntEnum):
    LOW = 1
    HIGH = 2

    @property
    def worth(self):
        return 2 * self


class Mood(enum.Flag):
    CALM = 1
    WILD = 2


class Verb(enum.StrEnum):
    KNOCK = "knock"


class Pair(NamedTuple):
    low: int
    high: int = 7

    def width(self) -> int:
        return self.high - self.low


@dataclasses.dataclass(frozen=True, order=True, slots=True)
class Config:
    bonus: int = 2
    mood: Mood = Mood.CALM | Mood.WILD
    pairs: list = dataclasses.field(default_factory=lambda: [Pair(1)])


@functools.cache
def halved(number: int) -> int:
    return number // 2


CONFIG = Config()
STEPS = {"up": lambda number: number + 1, "down": functools.partial(max, 0), "half": halved}


class Rich(Plain):
    BONUS: int = 5

    def turn(self, seat):
        def total(number: int, *, more: int = 1) -> int:
            return number + more

        if self.agrees(seat, Verb.KNOCK):
            gain = Kind.HIGH.worth + CONFIG.bonus + CONFIG.pairs[0].width() + Plain.BONUS
            for step in STEPS.values():
                gain = step(gain)
            self.score[seat] += total(*[gain], more=2)
        super().turn(seat)


class Counting(Plain):
    count: int = Number()


mine = simcards.strategy(game=Plain, name="mine")(lambda view, card: math.gcd(card.rank, 6) - len(f"{card.name}'s"))
