"""What a game may offer beyond the core of `GameType`. The parts that load Numba are in `protocols.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from simcards.sim.cards.names import CardNames
from simcards.sim.rules.keys import Keys, Value
from simcards.sim.rules.single_rule import Changes

Played = TypeVar("Played")  # the rules, whose module imports this one


@dataclass(frozen=True)
class CardRules(Generic[Played]):
    """A rank or a face can have keys of its own, such as `cards.A.draw`."""

    keys: Keys
    sorts: Callable[[Played], dict[int, str]]  # for each face its rank's code, or its own if it has rules of its own
    make_room: Callable[[Played, Changes], Changes]  # the changes, and the switching off of whatever they exclude
    effects: tuple[str, ...]  # those of the keys that make a card do something
    why_idle: Callable[[Played, int, str], str | None]  # of a face's effect, if that can never act


@dataclass(frozen=True)
class CustomDeck(Generic[Played]):
    """A rule file shapes the deck, up to suits and ranks of its own."""

    usual_keys: tuple[str, ...]  # those that an own deck may not set
    naming_problems: Callable[[CardNames], list[str]]
    baseline: Callable[[Played, Played], Played]  # from a variant and the game's baseline: the latter with its deck
    lacking: Callable[[Played, Mapping[str, Value]], dict[str, Value]]  # of a house rule's deck keys: those that add
    has_grown: Callable[[Played], bool]  # whether the table needs more packs than were asked for


@dataclass(frozen=True)
class Handicaps(Generic[Played]):
    """Keys of the kind `BySeat` treat the seats differently, and `balance` can search among the deals."""

    deal_key: str  # the cards that each seat gets
    name: Callable[[str, float], str]  # one seat's value of such a key
    deal_in_words: Callable[[Played], str]  # the sentence of the rules that tells the deal


@dataclass(frozen=True)
class Leaving:
    """Players leave in mid-hand, and the last two go on by the rules of a table of two."""

    changes_for_two: Callable[[str], bool]  # whether a key then takes its value at such a table


@dataclass(frozen=True)
class Zones:
    """The places in which cards lie, by their numbers. The deal may move cards among them in any way."""

    owner: list[int]  # a seat, or NOBODY
    is_seen: list[bool]  # by anybody
    is_a_hand: list[bool]
    name: list[str]  # of its zone

    def is_passed_on(self, source: int, target: int) -> bool:
        """Whether a move leads from one seat's part of a zone to another's."""
        return self.name[source] == self.name[target] and self.owner[source] != self.owner[target]


@dataclass(frozen=True)
class SeatStudy(Generic[Played]):
    """The seat matters so much that `compare` charts it at several table sizes."""

    table_sizes: tuple[int, ...]
    exact: Callable[[Played], dict[str, list[float]]]  # chances by seat column and seat, where they can be computed


@dataclass(frozen=True)
class ParameterWords:
    """A strategy's parameter in words."""

    axis: str
    at_0: str
    between: str  # may hold {value} or {percent}
    at_most: str = ""  # at the highest value of a study
    topic: str = ""  # needed where a study has two


@dataclass(frozen=True)
class Study:
    """A question that `compare` answers for one game: a strategy's wins as its parameters change."""

    name: str
    question: str
    strategy: str
    over: Mapping[str, tuple[float, ...]]
    against: str
    habits: Mapping[str, ParameterWords]  # by parameter
    note: str = ""


@dataclass(frozen=True)
class DealtLuck:
    """Bad luck that some seats are dealt, and the fate that `compare` measures it by."""

    luck: str
    fate: str
    hand_column: str  # 1 if such a seat met the fate
    seat_column: str  # 1 for whichever seat did
    dealt_column: str  # 1 for each such seat
