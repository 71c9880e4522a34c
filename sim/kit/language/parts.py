"""What a game declares in the body of its class: zones, numbers, words, tallies and options."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, Literal, TypeAlias, TypeVar, cast, overload

from simcards.sim.kit.description import OptionFacts, Setting
from simcards.sim.kit.language.allowed import (
    Among,
    allowed_by_table,
    allowed_everywhere,
    allowed_fractions,
    checked_fraction,
)
from simcards.sim.kit.language.cards import Place
from simcards.sim.kit.language.rows import PER_SEAT, PER_SUIT, PlaceGrid, Places, SlotGrid, Slots
from simcards.sim.kit.limits import HIGHEST_ANSWER, LARGEST_NUMBER, MOST_SLOTS
from simcards.sim.kit.table.state import Fault
from simcards.sim.rules.keys import MAX_TEXT, is_whole, whole
from simcards.sim.support.errors import SimcardsError, suggest

Axis: TypeAlias = Literal["seat", "suit"] | int
Per: TypeAlias = Axis | tuple[Axis, Axis] | None
SeenBy: TypeAlias = Literal["all", "owner", "team", "others", "nobody"]
_Lasts: TypeAlias = Literal["hand", "match"]
Getter: TypeAlias = Callable[[Any], Any]
Read = TypeVar("Read")
_SEEN_BY = ("all", "owner", "team", "others", "nobody")


class Part(Generic[Read]):
    name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, game: Any, owner: type | None = None) -> Read:
        return self if game is None else game._plan.getters[self.name](game)  # type: ignore[return-value]

    def __set__(self, game: Any, value: Read) -> None:
        raise Fault(f"{self.name} cannot be set")


def _axis(given: object) -> int:
    if given in ("seat", "suit"):
        return PER_SEAT if given == "seat" else PER_SUIT
    if not is_whole(given) or not 1 <= given <= MOST_SLOTS:
        raise SimcardsError(f'per cannot be {given!r}. It takes "seat", "suit", a count, or two of these in brackets.')
    return int(given)


class Stored(Part[Read]):
    """A part that takes room in the position: one place or slot, or one for each seat, and so on."""

    lasts = False  # the match

    def __init__(self, per: Per, seen_by: str) -> None:
        given = per if isinstance(per, tuple) and len(per) == 2 else () if per is None else (per,)
        self.axes = tuple(map(_axis, given))
        if seen_by not in _SEEN_BY:
            raise SimcardsError(f"seen_by cannot be {seen_by!r}. {suggest(str(seen_by), _SEEN_BY)}")
        if seen_by not in ("all", "nobody") and PER_SEAT not in self.axes:
            raise SimcardsError(f'What is seen by "{seen_by}" needs an owner. Add per="seat".')
        self.seen_by = seen_by


def _lasts_the_match(lasts: object) -> bool:
    if lasts not in ("hand", "match"):
        raise SimcardsError(f'lasts cannot be {lasts!r}. It takes "hand" or "match".')
    return lasts == "match"


class Zone(Stored[Read]):
    """Where cards lie: `hand = Zone(per="seat", seen_by="owner")`. An `ordered` zone has a top and a bottom."""

    @overload
    def __init__(self: "Zone[Place]", *, seen_by: SeenBy, ordered: bool = ..., lasts: _Lasts = ...) -> None: ...
    @overload
    def __init__(
        self: "Zone[Places]",
        *,
        per: Axis,
        seen_by: SeenBy,
        ordered: bool = ...,
        lasts: _Lasts = ...,
        columns: int = ...,
        labels: Sequence[str] = ...,
    ) -> None: ...
    @overload
    def __init__(
        self: "Zone[PlaceGrid]",
        *,
        per: tuple[Axis, Axis],
        seen_by: SeenBy,
        ordered: bool = ...,
        lasts: _Lasts = ...,
        columns: int = ...,
        labels: Sequence[str] = ...,
    ) -> None: ...
    def __init__(
        self,
        *,
        seen_by: SeenBy,
        per: Per = None,
        ordered: bool = False,
        lasts: _Lasts = "hand",
        columns: int = 0,
        labels: Sequence[str] = (),
    ) -> None:
        super().__init__(per, seen_by)
        self.is_ordered = bool(ordered)
        counts = [axis for axis in self.axes if axis > 0]
        self.columns = whole("columns", columns, 0, MOST_SLOTS) or (counts[1] if len(counts) == 2 else 0)
        if labels and (isinstance(labels, str) or [len(labels)] != counts):
            raise SimcardsError(f"labels cannot be {labels!r}. It takes a text for each place of a row such as per=4.")
        self.labels = tuple(_sentence("A label", label) for label in labels)
        if _lasts_the_match(lasts):  # a game's hash holds only what a part sets
            self.lasts = True

    def label_of(self, indexes: Sequence[int | str]) -> str:
        return " ".join(
            self.labels[index] if self.labels and isinstance(index, int) else str(index) for index in indexes
        )

    def __set__(self, game: Any, value: Read) -> None:
        raise Fault(f"the zone {self.name} cannot be set. Move cards with self.move(cards, self.{self.name})")


class StoredValue(Stored[Read]):
    """A number, a word or a tally."""

    holds_words = False
    among: Sequence[int | str] = ()

    def _declare(self, among: Sequence[int | str] | None, lasts: str) -> None:
        self.lasts = _lasts_the_match(lasts)
        if among is None and self.seen_by != "all":
            example = '("rock", "paper")' if self.holds_words else "range(1, 7)"
            raise SimcardsError(f"A hidden {type(self).__name__} must say what it can be, as in among={example}.")
        if among is not None:
            self.among = self._checked(among)

    def _checked(self, among: object) -> tuple[int | str, ...]:
        kind = str if self.holds_words else int
        values = tuple(among[: HIGHEST_ANSWER + 2]) if isinstance(among, (range, list, tuple)) else ()
        if not values or not all(isinstance(value, kind) for value in values):
            raise SimcardsError(
                f"among cannot be {among!r}. It takes a list of {'words' if kind is str else 'numbers'}."
            )
        if kind is int and (max(values) - min(values) > HIGHEST_ANSWER or max(map(abs, values)) > LARGEST_NUMBER):
            raise SimcardsError(f"The numbers of among can lie {HIGHEST_ANSWER:,} apart at most.")
        return values

    def __set__(self, game: Any, value: Read) -> None:
        if self.axes:
            raise Fault(f"{self.name} is a row. Set one of it, as in self.{self.name}[0] = ...")
        game._plan.setters[self.name](game, value)


class Number(StoredValue[Read]):
    """A whole number that the game keeps. It is 0 when a hand begins, unless it lasts the match."""

    @overload
    def __init__(self: "Number[int]", *, seen_by: SeenBy = ..., among: Any = ..., lasts: _Lasts = ...) -> None: ...
    @overload
    def __init__(
        self: "Number[Slots]", *, per: Axis, seen_by: SeenBy = ..., among: Any = ..., lasts: _Lasts = ...
    ) -> None: ...
    @overload
    def __init__(
        self: "Number[SlotGrid]",
        *,
        per: tuple[Axis, Axis],
        seen_by: SeenBy = ...,
        among: Any = ...,
        lasts: _Lasts = ...,
    ) -> None: ...
    def __init__(self, *, per: Per = None, seen_by: SeenBy = "all", among: Any = None, lasts: _Lasts = "hand") -> None:
        super().__init__(per, seen_by)
        self._declare(among, lasts)


class Word(StoredValue[Read]):
    """A word that the game keeps, such as the suit of trumps. It is `""` when a hand begins."""

    holds_words = True

    @overload
    def __init__(self: "Word[str]", *, seen_by: SeenBy = ..., among: Any = ..., lasts: _Lasts = ...) -> None: ...
    @overload
    def __init__(
        self: "Word[Any]",
        *,
        per: Axis | tuple[Axis, Axis],
        seen_by: SeenBy = ...,
        among: Any = ...,
        lasts: _Lasts = ...,
    ) -> None: ...
    def __init__(self, *, per: Per = None, seen_by: SeenBy = "all", among: Any = None, lasts: _Lasts = "hand") -> None:
        super().__init__(per, seen_by)
        self._declare(among, lasts)


def _sentence(what: str, text: object) -> str:
    if not isinstance(text, str) or not 0 < len(text.strip()) <= MAX_TEXT:
        raise SimcardsError(f"{what} cannot be {text!r}. It takes a sentence of up to {MAX_TEXT} letters.")
    return " ".join(text.split())


class Tally(StoredValue[Read]):
    """A count for the report, which no player sees: `wars = Tally("ties that are fought out")`."""

    @overload
    def __init__(self: "Tally[int]", meaning: str) -> None: ...
    @overload
    def __init__(self: "Tally[Slots]", meaning: str, *, per: Literal["seat"]) -> None: ...
    def __init__(self, meaning: str, *, per: Literal["seat"] | None = None) -> None:
        if per not in (None, "seat"):
            raise SimcardsError(f'per cannot be {per!r}. A tally is for the table, or per="seat".')
        super().__init__(per, "nobody")
        self.meaning = _sentence("What a tally counts", meaning)


def _sentences_by_word(sentences: Mapping[str, str], default: object, tries: object) -> dict[str, str]:
    if not isinstance(default, str) or default not in sentences or tries:
        raise SimcardsError("A dict of sentences needs a default that is one of its words, and no tries.")
    return {word: _sentence("An option's sentence", sentence) for word, sentence in sentences.items()}


class Option(Part[Read]):
    """A rule that users can set: a number, True or False, or a word.

    `sentence` says the rule, with `{value}` for its value; `otherwise` says it for False, or the lowest number.
    For a word it may be a dict with a sentence for each, and then those are the `tries`.
    `called` is its name in a report's sentences, where it is set against a game without it.
    Reports measure it against the values in `tries`. A number can be set to any of `among`, and a word to its default
    or one of `tries`. `among` may also be a function of the table size.
    """

    def __init__(
        self,
        default: Read,
        sentence: str | Mapping[str, str],
        *,
        tries: Sequence[Read] = (),
        among: Among = None,
        otherwise: str = "",
        called: str = "",
    ) -> None:
        if not isinstance(default, (bool, int, float, str)):
            raise SimcardsError(f"An option cannot be {default!r}. It takes a number, True or False, or a word.")
        self.by_word = _sentences_by_word(sentence, default, tries) if isinstance(sentence, Mapping) else {}
        if isinstance(sentence, Mapping):
            sentence, tries = "The version is “{value}”.", cast(Any, tuple(sentence))
        kinds = (int, float) if type(default) in (int, float) else (type(default),)
        if not isinstance(tries, (tuple, list, range)) or any(type(value) not in kinds for value in tries[:99]):
            raise SimcardsError(
                f"tries cannot be {tries!r}. It takes a list of values of the same kind as {default!r}."
            )
        if any(isinstance(value, float) for value in (default, *tries[:99])):
            default, *tries = map(checked_fraction, cast(Any, (default, *tries[:99])))  # type: ignore[assignment]
        self.default: Setting = default
        self.tries: Any = (True, False) if isinstance(default, bool) else tuple(dict.fromkeys([default, *tries[:99]]))
        self.sentence = _sentence("An option's sentence", sentence)
        if not isinstance(default, bool) and "{value}" not in sentence:
            raise SimcardsError(f'The sentence {sentence!r} needs {{value}}, as in "A trick scores {{value}}."')
        self.otherwise = otherwise and _sentence("otherwise", otherwise)
        self.called = called and _sentence("called", called)
        self.among = among
        if callable(among) and type(default) is not int:
            raise SimcardsError("Only an option that is a whole number can depend on the table size.")
        if type(default) is int and not callable(among):
            allowed_everywhere(among, self.tries)  # now, so that a refusal names this line
        if isinstance(default, float):
            allowed_fractions(among, self.tries)

    def facts(self, table_sizes: Sequence[int], usual_players: int) -> OptionFacts:
        return replace(self._allowed(table_sizes, usual_players), called=self.called)

    def _allowed(self, table_sizes: Sequence[int], usual_players: int) -> OptionFacts:
        told = (self.name, self.default, self.sentence, self.otherwise, self.tries)
        if isinstance(self.default, float):
            return OptionFacts(*told, *allowed_fractions(self.among, self.tries))
        if type(self.default) is not int:
            return OptionFacts(*told, 0, 1, (), by_word=tuple(self.by_word.items()))
        if not callable(self.among):
            allowed = allowed_everywhere(self.among, self.tries)
            return OptionFacts(*told, allowed.low, allowed.high, allowed.only)
        tables = allowed_by_table(self.name, self.among, self.tries, table_sizes, usual_players)
        low, high = min(table.low for table in tables), max(table.high for table in tables)
        return OptionFacts(*told, low, high, (), tables)

    def __set__(self, game: Any, value: Read) -> None:
        raise Fault(f"the option {self.name} cannot change in a hand. Declare a Number for what does")
