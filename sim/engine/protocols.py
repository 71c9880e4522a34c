"""What the parts of a game's engine must offer. Most are modules, whose functions are kernels."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Generic, Protocol, TypeAlias, TypeVar

from simcards.sim.engine.columns import SITTING
from simcards.sim.engine.decisions import Askers, Hook, Make
from simcards.sim.engine.events import Event, Kind
from simcards.sim.engine.features import ChoiceFeatures, Feature, Phrase
from simcards.sim.engine.observing import Action, Seen
from simcards.sim.engine.picture import Picture
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.script import ScriptedMove
from simcards.sim.engine.state import State
from simcards.sim.engine.telling import Clause
from simcards.sim.rules.single_rule import Changes

Taken = TypeVar("Taken", bound=State, contravariant=True)
Played = TypeVar("Played", contravariant=True)  # the rules, whose module imports this one
Shown = TypeVar("Shown", bound=State)
Fact: TypeAlias = bool | int | str | list[int] | list[str] | tuple[int, str] | None


class Machine(Protocol[Taken]):
    """Plays a hand one move at a time. The legal moves are the set `position.legal`, which is empty at the end."""

    AUTOMATIC: int  # the moves that need no strategy when no other is legal

    def deal(self, state: Taken) -> None:
        """Start a hand."""

    def apply(self, state: Taken, move: int) -> None:
        """Make a legal move for the seat `position.turn`."""

    def copies_in(self, state: Taken, zone: int, face: int) -> int:
        """How many of a face lie in a zone, by the number that the notation has for it."""

    def record(self, state: Taken, rows: HandRecord) -> None:
        """Fill in the rows of a hand that is over."""


class Decisions(Protocol[Shown]):
    """Turns a strategy's functions into moves."""

    HOOKS: Mapping[str, Hook]  # the functions that a strategy may have
    TRACKED: frozenset[str]  # the names in the view that need beliefs
    CARD: type  # what the decider gives for the argument `card`; for any other it gives a whole number

    def view_class(self) -> Callable[[Shown], object]:
        """What makes the first argument of a strategy's functions."""

    def decider(self, askers: Askers[Shown], make: Make) -> Callable[[Shown], int]:
        """A function that gives the move of the seat whose turn it is."""


@dataclass(frozen=True)
class Language:
    """Where a game is a user's class, its strategies are written in that class's own words."""

    classes: tuple[type, ...]  # the game's own, and then those that it inherits from
    hooks_asked: tuple[str, ...]  # those of the kinds of choice that it has
    edition: str  # it changes whenever a strategy would have to be compiled again
    lint: Callable[[Collection[FunctionType]], None]  # refuses a strategy's functions where they are sure to be wrong
    setting: Callable[[Mapping[str, str]], object]  # the compiler's, for a strategy whose files have these texts


@dataclass(frozen=True)
class MatchPlan:
    """When a match ends, and how matches are numbered. Each has the number after the last one's."""

    target: int  # 0 for none
    most_hands: int = SITTING
    in_sittings: bool = True  # whether a new match also begins with each sitting, and has its first hand's number
    spacing: int = 1  # the first match has the number of its first hand times this


@dataclass(frozen=True)
class Succession(Generic[Shown]):
    """Lets a hand begin with what the last one in the same state has left."""

    follow: Callable[[Shown, MatchPlan], None]  # from now on, beginning with a new match
    next_key: Callable[[Shown, int, int], int]  # a kernel: moves on to the hand of this seed and number
    take_over: Callable[[Shown, Shown], None]  # the first state goes on from the second's last hand


class Observer(Protocol[Taken, Played]):
    """A game as an agent meets it: as numbers."""

    def observe(self, state: Taken, seat: int, seen: Seen) -> int:
        """Write what `seat` can see, as numbers from 0 up, and return how many. Other seats count from its left."""

    def actions(self, rules: Played) -> list[Action]:
        """One for each of the notation's `all_moves`, under these rules. It is no kernel."""

    def allows(self, state: Taken, move: int) -> bool:
        """Whether the argument of a legal move is legal too."""


class Features(Protocol[Taken, Played]):
    """A game as a learnt player meets it: see `features.py`. The state must keep beliefs."""

    VERSION: int
    DETAILS: frozenset[int]  # the traits that have many features and seldom matter. They are learnt slowly
    COST: float  # of one seat of a learnt player, in hands of `random`

    def is_open(self, state: Taken) -> bool:
        """Whether the seat to move has something to choose."""

    def only_move(self, state: Taken) -> int:
        """Where it has not."""

    def describe(self, state: Taken, choice: ChoiceFeatures) -> None:
        """Note the position and each option, from nothing but what the seat knows."""

    def move_for(self, state: Taken, option: int) -> int:
        """The move that begins an option, or `FOLLOW_PLAN` if the seat is to be asked again."""

    def option_taken(self, state: Taken, choice: ChoiceFeatures, move: int) -> int:
        """The option that a strategy has begun with this move."""

    # These two are no kernels.

    def shape(self, rules: Played) -> object:
        """All that must be the same for a player to play under other rules, as JSON."""

    def phrase(self, rules: Played, asked: Feature, trait: int, subject: int) -> Phrase | None:
        """In the kind of choice that `asked` tells. None for a trait that a person could not go by."""


class Notation(Protocol[Taken]):
    """A game as people meet it: positions, moves and events as text, and what each seat can see."""

    @property
    def keywords(self) -> tuple[str, ...]:
        """What `arrange` takes besides the hands."""

    @property
    def event_kinds(self) -> Sequence[Kind]:
        """Those that a table of events may have."""

    @property
    def detail_columns(self) -> tuple[str, ...]:
        """The further columns of such a table, where the `number` of each event is a `Detail`."""

    def detail_cells(self, kind: Kind, first: int, second: int, third: int) -> dict[str, str]:
        """What an event has in those columns."""

    def arrange(self, state: Taken, hands: list[list[int]], given: Mapping[str, object]) -> None:
        """Set up a position in a fresh state."""

    def zone_named(self, typed: str) -> tuple[str, int]:
        """Such as `hand[0]`: its one spelling, and its number. An unknown one is refused."""

    def unnamed(self, *groups: Sequence[int]) -> list[int]:
        """The rest of the deck. It refuses cards of which the deck has too few."""

    def hands(self, state: Taken) -> list[list[int]]: ...

    def moves(self, state: Taken) -> dict[str, int]:
        """The legal moves, by name."""

    def open_actions(self, state: Taken) -> dict[str, int]:
        """The same, by the names that `all_moves` has for them."""

    def only_goes_on(self, state: Taken) -> bool:
        """Whether the hand has merely paused between two turns, so that a person need not be asked."""

    def all_moves(self) -> list[str]:
        """Every move that these rules could ever allow."""

    def card_codes(self, kind: Kind) -> dict[int, str]:
        """What the cards of a kind of event stand for: mostly faces, but ranks or suits where it names no more."""

    def spell(self, move: str) -> str:
        """A typed move in the spelling of `moves`."""

    def is_a_move(self, typed: str) -> bool:
        """Whether it could ever be one."""

    def scripted(self, moves: Sequence[str]) -> list[ScriptedMove]:
        """The moves of a hand from its start. Anything that is no move stands for one that was not seen."""

    def choices(self, state: Taken) -> dict[str, tuple[str, ScriptedMove]]:
        """What can be advised to the seat to move, by name: in words, as `bid 3`, and as a move."""

    def hand_zone(self, seat: int) -> str:
        """Its name."""

    def unfold(self, state: Taken, move: int) -> list[int]:
        """The named moves that a strategy's move stands for."""

    def facts(self, state: Taken) -> dict[str, Fact]:
        """What a `Table` shows besides hands, turn and outcome."""

    def middle(self, state: Taken) -> tuple[list[int], str]:
        """The cards in the middle of the table, and a line about them."""

    def labels(self, faces: Sequence[int]) -> str:
        """Cards by the names that the variant gives them."""

    def clauses(self, seat: int, events: Sequence[Event], is_forced: bool = False) -> list[Clause]:
        """What a seat did in one move and what came of it; with NOBODY, the deal. A forced answer may be left out."""

    def sentences(self, clauses: Iterable[Clause], who: Callable[[int], str] = ...) -> str:
        """`Seat 0 lays 6♥, 6♠, claims two 6s.`"""

    def as_said(self, text: str) -> str:
        """A game's own words, with its cards as people write them."""

    def observe(self, state: Taken, seat: int) -> list[int]:
        """What `seat` can see, as the observer gives it."""

    def seen_by(self, seat: int, events: Sequence[Event]) -> list[Event]:
        """The events of one move as a seat sees them, for `clauses`. A hidden card is NO_FACE."""

    def as_seen(self, state: Taken, seat: int) -> list[str]:
        """The position as the seat to move sees it, in a few lines."""

    def as_cards(self, state: Taken, seat: int) -> tuple[dict[str, list[int]], list[str]]:
        """The same to be drawn: the cards that it knows by where they lie, and lines on the rest."""

    def picture(self, state: Taken) -> Picture:
        """All that lies on the table."""

    def totals(self, state: Taken) -> list[float]:
        """By seat: the scores of the match's earlier hands, where hands follow each other."""

    def laid_down(self, events: Sequence[Event]) -> str:
        """The books or pairs that one seat has put aside in these events, in words."""

    def asked(self, state: Taken) -> str:
        """What a person in the seat to move is asked."""


class Adviser(Protocol[Taken]):
    """What `advise` needs to lay out a position for seat 0, and to list the lines of moves that he can plan in it."""

    surprises_off: Changes  # what plans do not reckon with, and leave to the rollouts
    facts_in_force: tuple[str, ...]  # those of the notation that tell two positions with the same hands apart
    new_moves: tuple[str, ...]  # how the words for a move begin, unless it only completes another
    finishes: str  # a sentence on a line that ends the hand with his win

    def arrange_own(self, state: Taken, hand: list[int], sizes: Sequence[int], given: Mapping[str, object]) -> None:
        """Set up a position as he knows it. The other hands get stand-ins, to be dealt anew."""

    def in_words(self, state: Taken, move: int) -> str:
        """A legal move, as advice: `play the 8♠`."""

    def asks_to_complete(self, state: Taken) -> bool:
        """Whether the next move only completes the last, as by naming a suit."""

    def sure_reply(self, state: Taken) -> int | None:
        """The move that a plan may take for granted of the opponent to move, if any."""

    def is_foreseen(self, before: Taken, move: int, after: Taken) -> bool:
        """Whether he could know which cards the move would leave him."""

    def leaves_nothing_to_plan(self, state: Taken) -> bool:
        """Whether his only move is one that no advice need mention."""
