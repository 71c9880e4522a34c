"""What is known of a game without its code. A run's folder stores it, so that it opens without the game's file."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from simcards.sim.engine.game_metrics import Aim
from simcards.sim.kit.deck import Printing

Setting: TypeAlias = bool | int | float | str
Best: TypeAlias = Literal["highest", "lowest"]


@dataclass(frozen=True)
class Allowed:
    """What a number can be at a table of one size."""

    players: int
    low: int
    high: int
    only: tuple[int, ...]  # all of it, where that is no range

    def __contains__(self, value: int) -> bool:
        return value in self.only if self.only else self.low <= value <= self.high


@dataclass(frozen=True)
class OptionFacts:
    name: str
    default: Setting
    sentence: str  # may hold {value}
    otherwise: str  # the sentence for `false`
    tries: tuple[Setting, ...]
    low: int | float
    high: int | float
    only: tuple[int | float, ...]  # all that a number can be, where that is no range
    by_table: tuple[Allowed, ...] = ()  # where that depends on the table size. The fields above then span them all
    by_word: tuple[tuple[str, str], ...] = ()  # a sentence for each value, in place of `sentence`
    called: str = ""  # the rule's name


@dataclass(frozen=True)
class TallyFacts:
    name: str
    meaning: str
    is_per_seat: bool


@dataclass(frozen=True)
class Description:
    name: str
    title: str
    rule_book: str  # the class's docstring
    turn_is: str
    unit: str
    fewest_players: int
    most_players: int
    usual_players: int
    teams: int
    best: Best
    aim: Aim
    match_to: int
    deck: tuple[Printing, ...]
    options: tuple[OptionFacts, ...]
    tallies: tuple[TallyFacts, ...]
    has_score: bool  # or else a win scores 1
    has_places: bool  # whether players go out one after another
    reference: str  # nothing, where nobody has a choice
    tells_suits_apart: bool  # whether its code may look at more of a card than its rank
    first_varies: bool  # whether `setup` says who begins
    source: str  # the hash of its code; nothing for a built-in game
    file: str  # its file's name, for messages. It is never run
    table_sizes: tuple[int, ...] = ()  # where those are not all from the fewest players to the most
    is_played_in_matches: bool = False
    has_fractions: bool = False
    packs_option: str = ""  # the one by which the copies of each face are multiplied
    ignores_whose_turn: bool = False  # `turn` never reads its seat


def option_key(name: str) -> str:
    return f"play.{name.lower()}"
