"""How a game declares its metrics, its scoring, and the words for them."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

Aim: TypeAlias = Literal["winning", "points", "not losing", "match"]  # what a player is after
AIMS: tuple[Aim, ...] = ("winning", "points", "not losing", "match")


@dataclass(frozen=True)
class Metric:
    """A number about a table of players.

    `mean` is of a hand column, and `ratio` of two of them. The other kinds need no column.
    """

    name: str
    label: str
    meaning: str
    kind: Literal["mean", "ratio", "edge", "percentile", "stalled", "skill", "minutes", "win", "points", "own"]
    columns: tuple[str, ...] = ()
    share: bool = False
    _: KW_ONLY
    says: str = ""  # a clause in plain words, with {} for an amount such as "49 turns" or "3 hands in 100"
    says_below_0: str = ""
    noun: str = "hand"  # what that amount counts
    unit: str = ""  # in its place, for points in a hand: the game's word for them, in the plural

    @property
    def leaves_out_capped(self) -> bool:
        """Whatever is counted turn by turn does, or else a few endless hands and the cap would set it."""
        return self.kind in ("ratio", "percentile", "minutes", "own") or (self.kind == "mean" and not self.share)


TURNS = Metric(
    "turns", "Turns a hand", "the mean number of turns", "mean", ("turns",), says="a hand lasts {}", noun="turn"
)
MINUTES = Metric(
    "minutes",
    "Minutes a hand",
    "the mean length, at the assumed seconds for a turn and a card",
    "minutes",
    says="a hand lasts {}",
    noun="minute",
)
LONG_HAND = Metric(
    "long_hand",
    "Turns in a long hand",
    "19 hands in 20 end within this many turns",
    "percentile",
    says="19 hands in 20 end within {}",
    noun="turn",
)
FIRST_SEAT_EDGE = Metric(
    "first_seat_edge",
    "First seat's edge",
    "the wins of whoever plays first, less the fair share",
    "edge",
    share=True,
    says="playing first gains {}",
    says_below_0="playing first costs {}",
)
SKILL = Metric(
    "skill",
    "Skill",
    "the reference player's wins against random players, less the fair share",
    "skill",
    share=True,
    says="careful play gains {} on a fair share",
    says_below_0="careful play costs {}",
)
CHOICES = Metric(
    "choices",
    "Turns with a choice",
    "turns that begin with two or more options",
    "ratio",
    ("choices", "turns"),
    share=True,
    says="there is a choice in {}",
    noun="turn",
)
LEAD_CHANGES = Metric(
    "lead_changes",
    "Lead changes",
    "how often in a hand another player comes to have the fewest cards",
    "mean",
    ("lead_changes",),
    says="the lead changes {} a hand",
    noun="time",
)
STALLED = Metric(
    "stalled",
    "Stalled hands",
    "hands that were blocked or reached the turn cap",
    "stalled",
    share=True,
    says="play gets stuck in {}",
)
WON = Metric(  # only where there are no rivals
    "win",
    "Hands won",
    "the share of hands in which the game is beaten",
    "win",
    share=True,
    says="the game is won in {}",
)
MATCH_MINUTES = Metric(  # only where variants are set against each other
    "match_minutes",
    "Minutes a match",
    "the mean length of a match, in which the deal passes left until somebody reaches the target",
    "minutes",
    says="a match lasts {}",
    noun="minute",
)
OF_EVERY_GAME = (TURNS, MINUTES, LONG_HAND, FIRST_SEAT_EDGE)  # a game's `metrics` begin so, and hold STALLED too


OF_A_CARD = ("worth", "played", "last", "left")


def card_metric(name: str, card: str) -> Metric:
    """Such as `cards.A.worth`. `card` is what players call it."""
    the = f"the {card}".replace("{}", "{ }")
    match name.rpartition(".")[2]:
        case "worth":
            meaning = f"the wins of a player who is dealt {the}, less those of one who is not"
            gains, costs = (f"being dealt {the} {verb} {{}}" for verb in ("gains", "costs"))
            return Metric(name, f"Worth of {the}", meaning, "own", share=True, says=gains, says_below_0=costs)
        case "played":
            meaning = f"how often {the} is played in a hand"
            return Metric(name, f"Plays of {the}", meaning, "own", says=f"{the} is played {{}} a hand", noun="time")
        case "last":
            meaning, says = f"wins that end with {the}", f"{the} is the last card in {{}}"
            return Metric(name, f"Going out on {the}", meaning, "own", share=True, says=says, noun="win")
    meaning, says = f"how often a player is left with {the}", f"a player is left with {the} in {{}}"
    return Metric(name, f"Left with {the}", meaning, "own", share=True, says=says)


@dataclass(frozen=True)
class Scoring:
    """How a hand is won, and what adds up over the hands of a match."""

    column: str
    unit: str
    target: int  # 0 where a match has no end of its own
    fewest_wins: bool = True
    collected: bool = False  # a hand's winners share what the others score, and those get nothing
    can_score: bool = True  # or else every hand scores 0
    for_places: bool = False  # a hand goes on after the win, where the game usually ends with it
    places_by_finishing: bool = True  # or else scores and dropping out may decide them too
    by_seat: bool = False  # whether each seat's mean score is worth a chart
    if_blocked: str = "have no winner"  # completes "Such hands ..."


@dataclass(frozen=True)
class Words:
    """What pages call the things of one game."""

    turn: str  # completes "A turn is ..."
    moved: str  # a sentence on which cards count as moved, for the minutes
    lead: str = "fewest cards"  # what the engine's `standing` goes by
    finish: str = "finish"  # to put one's last card down
    finishing: str = "finishing"
