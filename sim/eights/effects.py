"""The one table of what a card can do.

A row gives the card key, the field in the rule tables, the attribute that strategies see, the sentence in the rules,
and the name in reports. Its `stage` says where the machine uses it.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from simcards.sim.keys import Count, Flag, Key, Ranks, Value


class Stage(Enum):
    FIT = auto()  # decides where the card may be played; `tables.py` turns it into sets of faces
    ACTION = auto()  # has a function of its name in `actions.py`, which runs once the card is down
    TURN = auto()  # is looked at in the course of every turn, in `playing.py` or `flow.py`


class Name(NamedTuple):
    """What a rule is called after its subject: `aces` `draw` `two`, or `the 2♠` `draws` `two`."""

    for_several: str
    for_one: str
    rest: str = ""


@dataclass(frozen=True)
class Effect:
    key: Key[Value]
    stage: Stage
    sentence: str  # `sentence` and `name` may hold `{number}`, `{count:card}` or `{ranks}`
    name: Name
    exclusive: bool  # a card may have only one such effect


def effect(key: Key[Value], stage: Stage, sentence: str, name: Name, exclusive: bool = False) -> Any:
    return Effect(key, stage, sentence, name, exclusive)


class Effects:
    """Each annotation is the type that kernels and strategies read. A list of ranks reads as whether it has any."""

    __slots__ = ()

    wild: bool = effect(
        Flag(False, "plays on anything, except under a debt"),
        Stage.FIT,
        "plays on anything, except under a debt",
        Name("are", "is", "wild"),
    )
    names_suit: bool = effect(
        Flag(False, "the player names the suit in force"),
        Stage.TURN,
        "you name the suit",
        Name("name", "names", "the suit"),
    )
    plays_on: bool = effect(
        Ranks((), "also plays on these ranks, whatever the suits"),
        Stage.FIT,
        "also plays on any {ranks}",
        Name("play", "plays", "on {ranks}"),
    )
    not_if_suited: bool = effect(
        Flag(False, "cannot be played while holding the suit in force, except under a debt"),
        Stage.FIT,
        "not while you hold a card of the suit in force",
        Name("wait", "waits", "until the suit runs out"),
    )
    draw: int = effect(
        Count(0, "the next player owes this many cards: a debt"),
        Stage.TURN,
        "the next player owes {count:card}",
        Name("draw", "draws", "{number}"),
        exclusive=True,
    )
    stack: bool = effect(
        Flag(False, "answers a debt of its rank by adding to it"),
        Stage.FIT,
        "can add to a debt of its own rank",
        Name("stack", "stacks"),
    )
    cancel: bool = effect(
        Flag(False, "answers a debt by wiping it"),
        Stage.ACTION,
        "can cancel a debt",
        Name("cancel", "cancels", "a debt"),
    )
    deflect: bool = effect(
        Flag(False, "answers a debt by passing it on"),
        Stage.FIT,
        "can pass a debt on to the next player",
        Name("pass", "passes", "a debt on"),
        exclusive=True,
    )
    skip: bool = effect(
        Flag(False, "the next player misses a turn"),
        Stage.TURN,
        "the next player misses a turn",
        Name("skip", "skips"),
        exclusive=True,
    )
    again: bool = effect(
        Flag(False, "the player goes again"),
        Stage.TURN,
        "you go again",
        Name("go", "goes", "again"),
        exclusive=True,
    )
    reverse: bool = effect(
        Flag(False, "the direction flips"),
        Stage.TURN,
        "the direction of play flips",
        Name("reverse", "reverses"),
    )
    choose_next: bool = effect(
        Flag(False, "the player picks the opponent who plays next"),
        Stage.TURN,
        "you pick who plays next",
        Name("pick", "picks", "the next player"),
        exclusive=True,
    )
    draw_chosen: int = effect(
        Count(0, "an opponent of the player's choice draws this many at once"),
        Stage.ACTION,
        "an opponent of your choice draws {count:card} at once",
        Name("make", "makes", "anyone draw {number}"),
    )
    draw_previous: int = effect(
        Count(0, "the previous player draws this many at once"),
        Stage.ACTION,
        "the previous player draws {count:card} at once",
        Name("make", "makes", "the previous player draw {number}"),
    )
    give: int = effect(
        Count(0, "the player gives the next player this many cards"),
        Stage.ACTION,
        "you give the next player {count:card} of your choice",
        Name("give", "gives", "{number} away"),
    )
    take: int = effect(
        Count(0, "the next player takes this many cards blind from the player"),
        Stage.ACTION,
        "the next player takes {count:card} blind from your hand",
        Name("have", "has", "{number} taken blind"),
    )
    swap: bool = effect(
        Flag(False, "the player swaps hands with an opponent of his choice"),
        Stage.ACTION,
        "you swap hands with an opponent of your choice",
        Name("swap", "swaps", "hands"),
    )
    dump_suit: bool = effect(
        Flag(False, "the player's other cards of its suit go under it"),
        Stage.ACTION,
        "your other cards of its suit go under it",
        Name("shed", "sheds", "the whole suit"),
    )
    call: int = effect(
        Count(0, "the card must be announced, on pain of this many cards"),
        Stage.ACTION,
        "announce it, or draw {count:card}",
        Name("need", "needs", "a call, or cost {number}"),
    )
    no_finish: bool = effect(
        Flag(False, "a player who goes out on it draws one card and stays in"),
        Stage.TURN,
        "if it was your last card, draw one and play on",
        Name("bar", "bars", "going out"),
    )
    square_wins: bool = effect(
        Flag(False, "holding four cards of this rank wins at once"),
        Stage.TURN,
        "holding four of this rank wins at once",
        Name("win", "wins", "as four of a kind"),
    )


EFFECTS = {name: row for name, row in vars(Effects).items() if isinstance(row, Effect)}
EXCLUSIVE = tuple(name for name, row in EFFECTS.items() if row.exclusive)
