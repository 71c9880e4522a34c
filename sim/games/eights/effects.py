"""The one table of what a card can do.

A row gives the card key, the field in the rule tables, the attribute that strategies see, the sentence in the rules,
and the name in reports. Its `stage` says where the machine uses it.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from simcards.sim.rules.card_keys import Ranks
from simcards.sim.rules.keys import Count, Flag, Key, Text, Value


class Stage(Enum):
    FIT = auto()  # decides where the card may be played; `tables.py` turns it into sets of faces
    ACTION = auto()  # has a function of its name in `card_actions.py`, which runs once the card is down
    TURN = auto()  # is looked at in the course of every turn, as in `playing.py` or `between_turns.py`


class Name(NamedTuple):
    """What a rule is called after its subject: `aces` `draw` `two`, or `the 2♠` `draws` `two`."""

    for_several: str
    for_one: str
    rest: str = ""


@dataclass(frozen=True)
class BuiltInEffect:
    key: Key[Value]
    stage: Stage
    sentence: str  # `sentence` and `name` may hold `{number}`, `{count:card}`, `{ranks}` or `{text}`
    name: Name
    exclusive: bool  # a card may have only one such effect
    harm: int  # the cards or turns that it can cost another player, for each unit of its value


def _row(key: Key[Value], stage: Stage, sentence: str, name: Name, exclusive: bool = False, harm: int = 0) -> Any:
    return BuiltInEffect(key, stage, sentence, name, exclusive, harm)


class Effects:
    """Each annotation is the type that kernels and strategies read. A list of ranks reads as whether it has any."""

    __slots__ = ()

    wild: bool = _row(
        Flag(False, "plays on anything, except under a debt"),
        Stage.FIT,
        "can be played on any card",
        Name("are", "is", "wild"),
    )
    names_suit: bool = _row(
        Flag(False, "the player names the suit in force"),
        Stage.TURN,
        "you name the suit that must be played next",
        Name("name", "names", "the suit"),
    )
    keeps_suit: bool = _row(
        Flag(False, "the suit that was in force stays, and nobody names one"),
        Stage.TURN,
        "the suit to match stays as it was before",
        Name("keep", "keeps", "the suit as it was"),
    )
    anything_follows: bool = _row(
        Flag(False, "every card fits on it, except under a debt"),
        Stage.FIT,
        "any card may be played on it",
        Name("let", "lets", "any card follow"),
    )
    plays_on: bool = _row(
        Ranks((), "also plays on these ranks, whatever the suits"),
        Stage.FIT,
        "can also be played on any {ranks}",
        Name("play", "plays", "on {ranks}"),
    )
    not_on: bool = _row(
        Ranks((), "cannot be played on these ranks, except as an answer"),
        Stage.FIT,
        "cannot be played on any {ranks}",
        Name("stay", "stays", "off {ranks}"),
    )
    not_if_suited: bool = _row(
        Flag(False, "cannot be played while holding the suit in force, except under a debt"),
        Stage.FIT,
        "you may play it only if you hold no card of the top card's suit",
        Name("wait", "waits", "until the suit runs out"),
    )
    not_last: bool = _row(
        Flag(False, "cannot be played as one's last card"),
        Stage.FIT,
        "cannot be played as your last card",
        Name("wait", "waits", "if left as the last card"),
    )
    draw: int = _row(
        Count(0, "the next player owes this many cards: a debt"),
        Stage.TURN,
        "the next player gets a penalty of {count:card}",
        Name("draw", "draws", "{number}"),
        exclusive=True,
        harm=1,
    )
    stack: bool = _row(
        Flag(False, "answers a debt of its rank by adding to it"),
        Stage.FIT,
        "can answer a penalty from a card of its own rank, and adds to it",
        Name("stack", "stacks"),
    )
    cancel: bool = _row(
        Flag(False, "answers a debt by wiping it"),
        Stage.ACTION,
        "can answer a penalty, and then nobody draws it",
        Name("cancel", "cancels", "the cards to draw"),
    )
    deflect: bool = _row(
        Flag(False, "answers a debt by passing it on"),
        Stage.FIT,
        "can answer a penalty, and passes it on to the next player",
        Name("pass", "passes", "on the cards to draw"),
        exclusive=True,
    )
    answers_only: bool = _row(
        Ranks((), "answers only a debt of one of these ranks"),
        Stage.FIT,
        "answers only a penalty from a {ranks}",
        Name("answer", "answers", "only {ranks}"),
    )
    skip: bool = _row(
        Flag(False, "the next player misses a turn"),
        Stage.TURN,
        "the next player misses a turn",
        Name("skip", "skips"),
        exclusive=True,
        harm=1,
    )
    again: bool = _row(
        Flag(False, "the player goes again"),
        Stage.TURN,
        "you go again",
        Name("go", "goes", "again"),
        exclusive=True,
    )
    cover: bool = _row(
        Flag(False, "the player must play another card, and draws until he can"),
        Stage.TURN,
        "you must play another card on it; if you have none that fits, draw until you do",
        Name("need", "needs", "covering"),
        exclusive=True,
    )
    reverse: bool = _row(
        Flag(False, "the direction flips"),
        Stage.TURN,
        "play turns round and goes the other way",
        Name("reverse", "reverses"),
    )
    choose_next: bool = _row(
        Flag(False, "the player picks the opponent who plays next"),
        Stage.TURN,
        "you pick who plays next",
        Name("pick", "picks", "the next player"),
        exclusive=True,
    )
    roulette: bool = _row(
        Flag(False, "the next player names a suit, and draws until he gets it"),
        Stage.TURN,
        "the next player names the suit, draws until he gets a card of it, and misses his turn",
        Name("make", "makes", "the next player draw for a suit"),
        exclusive=True,
        harm=3,
    )
    draw_chosen: int = _row(
        Count(0, "an opponent of the player's choice draws this many at once"),
        Stage.ACTION,
        "an opponent of your choice draws {count:card} at once",
        Name("make", "makes", "anyone draw {number}"),
        harm=1,
    )
    draw_previous: int = _row(
        Count(0, "the previous player draws this many at once"),
        Stage.ACTION,
        "the previous player draws {count:card} at once",
        Name("make", "makes", "the previous player draw {number}"),
        harm=1,
    )
    draw_all: int = _row(
        Count(0, "every other player draws this many at once"),
        Stage.ACTION,
        "every other player draws {count:card} at once",
        Name("make", "makes", "everyone else draw {number}"),
        harm=1,
    )
    give: int = _row(
        Count(0, "the player gives the next player this many cards"),
        Stage.ACTION,
        "you give the next player {count:card} of your choice",
        Name("give", "gives", "{number} away"),
        harm=1,
    )
    take: int = _row(
        Count(0, "the next player takes this many cards blind from the player"),
        Stage.ACTION,
        "the next player takes {count:card} from your hand, without looking",
        Name("have", "has", "{number} taken blind"),
        harm=1,
    )
    swap: bool = _row(
        Flag(False, "the player swaps hands with an opponent of his choice"),
        Stage.ACTION,
        "you swap hands with an opponent of your choice",
        Name("swap", "swaps", "hands"),
    )
    rotate: bool = _row(
        Flag(False, "every hand goes to its holder's neighbour"),
        Stage.ACTION,
        "every hand goes to the next player",
        Name("pass", "passes", "all hands on"),
    )
    dump_suit: bool = _row(
        Flag(False, "the player's other cards of its suit go under it"),
        Stage.ACTION,
        "put all your other cards of its suit under it",
        Name("shed", "sheds", "the whole suit"),
    )
    call: int = _row(
        Count(0, "the card must be announced, on pain of this many cards"),
        Stage.ACTION,
        "say its name as you play it, or draw {count:card}",
        Name("need", "needs", "a call, or cost {number}"),
    )
    no_finish: bool = _row(
        Flag(False, "a player who goes out on it draws calls.bad_finish cards and stays in"),
        Stage.TURN,
        "if it was your last card, draw {number} and play on",
        Name("bar", "bars", "going out"),
    )
    square_wins: bool = _row(
        Flag(False, "holding four cards of this rank wins at once"),
        Stage.TURN,
        "holding four of this rank wins at once",
        Name("win", "wins", "as four of a kind"),
    )
    doubles: bool = _row(
        Flag(False, "winning with it as the last card doubles everyone's points"),
        Stage.TURN,
        "if you win by going out on it, everyone's points are doubled",
        Name("double", "doubles", "the points as a last card"),
    )
    effect: int = _row(  # reads as a number that is 0 for none
        Text("", "the name of an effect of your own, whose code is given apart"),
        Stage.ACTION,
        "{text}",
        Name("have", "has", "the effect {text}"),
    )


EFFECTS = {name: row for name, row in vars(Effects).items() if isinstance(row, BuiltInEffect)}
EXCLUSIVE = tuple(name for name, row in EFFECTS.items() if row.exclusive)
_MAY_GO_TOGETHER = {"skip", "deflect"}
_OTHER_CLASHES = ({"keeps_suit", "names_suit"}, {"keeps_suit", "roulette"}, {"not_last", "dump_suit"})


def exclude_each_other(one: str, other: str) -> bool:
    """Whether no card may have both keys."""
    both = {one, other}
    if len(both) == 2 and both <= set(EXCLUSIVE):
        return both != _MAY_GO_TOGETHER
    return both in _OTHER_CLASHES
