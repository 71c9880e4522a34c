"""The features of one game of the kit: the kernels that all share, and this game's words for them."""

from collections.abc import Mapping

from simcards.sim.engine.features import LEVELS, ByRank, Counted, Feature, FlagPhrase, Named, Phrase
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.game_source import GameSource
from simcards.sim.kit.language.parts import StoredValue
from simcards.sim.kit.language.plan import PartCell, Room
from simcards.sim.kit.narration import name_of
from simcards.sim.kit.table import features
from simcards.sim.kit.table.state import CARD, NAMED, NO_SUIT, NUMBER, SEAT, WAY, WORD
from simcards.sim.kit.table.traits import (
    DETAILS,
    HIGHEST_RANK,
    LEVEL_OF_ZERO,
    KitTrait,
    least_of_coarse_level,
    least_of_number_level,
)
from simcards.sim.kit.tables import seen_from
from simcards.sim.support.words import ordinal

_BY_VERB: dict[int, Phrase] = {
    KitTrait.LOWER_OPTIONS: Counted("a card that has {} below it among your choices"),
    KitTrait.HIGHER_OPTIONS: Counted("a card that has {} above it among your choices"),
    KitTrait.UNSEEN_ABOVE: Counted("a card that has {} of its suit above it", "unseen card"),
    KitTrait.UNSEEN_BELOW: Counted("a card that has {} of its suit below it", "unseen card"),
    KitTrait.HELD_OF_NAMED_SUIT: Counted("a suit of which you hold {}"),
    KitTrait.HIS_CARDS: Counted("a player who holds {}"),
    KitTrait.I_AM_NEXT: FlagPhrase("a move after which it is your turn again"),
    KitTrait.ENDS: Named("a move that ends the hand {}", ["without your win", "with your win"]),
    KitTrait.MY_WORDS_CARDS: Counted("a move that calls for a suit of which you keep {}"),
}
_BY_PLACE: dict[int, Counted | FlagPhrase] = {  # with PLACE for its name
    KitTrait.SIZE: Counted("PLACE holds {}"),
    KitTrait.ABOVE_IN_SUIT: Counted("a card that has {} of its suit above it in PLACE"),
    KitTrait.BELOW_IN_SUIT: Counted("a card that has {} of its suit below it in PLACE"),
    KitTrait.BESIDE_IN_SUIT: Counted("a card that has {} of its suit next to it in rank, in PLACE"),
    KitTrait.OF_ITS_RANK: Counted("a card that has {} of its rank in PLACE", "other card"),
    KitTrait.SUIT_OF_TOP: FlagPhrase("a card of the suit that is on top of PLACE"),
    KitTrait.SUIT_OF_BOTTOM: FlagPhrase("a card of the suit that came first in PLACE"),
}
_OF_RANKS = {
    KitTrait.RANK,
    KitTrait.MY_CARDS_OF_RANK,
    KitTrait.OF_ITS_RANK,
    KitTrait.LOWER_OPTIONS,
    KitTrait.HIGHER_OPTIONS,
    KitTrait.UNSEEN_ABOVE,
    KitTrait.UNSEEN_BELOW,
    KitTrait.ABOVE_IN_SUIT,
    KitTrait.BELOW_IN_SUIT,
    KitTrait.BESIDE_IN_SUIT,
}

_PLAIN_ZONES = ("hand", "stock", "pile", "trick", "table", "board", "deck")  # names that read well without quotes


def _as_template(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _so_far_left(steps: int) -> str:
    return "the next player" if steps == 1 else f"the {ordinal(steps)} player from your left"


def _with_owner(cell: PartCell, is_quoted: bool = True) -> str:
    """As seat 0 would say it."""
    name = f"“{name_of(cell)}”" if is_quoted else name_of(cell)
    if cell.owner == NOBODY:
        return f"the {name}"
    return f"{_so_far_left(cell.owner)}'s {name}" if cell.owner else f"your {name}"


class KitFeatures:
    VERSION = features.VERSION
    COST = 8.0
    DETAILS = frozenset(map(int, DETAILS))
    is_open = staticmethod(features.is_open)
    only_move = staticmethod(features.only_move)
    describe = staticmethod(features.describe)
    move_for = staticmethod(features.move_for)
    option_taken = staticmethod(features.option_taken)

    def __init__(self, game_source: GameSource) -> None:
        self._plan = game_source.cls._plan
        self._deck = game_source.cls._heading.deck
        self._vocabulary = game_source.vocabulary

    def _cells(self, rooms: Mapping[str, Room], rules: Rules) -> list[PartCell]:
        """By their numbers as subjects."""
        shown = [
            cell
            for cell in self._plan.cells(rooms, rules.players)
            if not isinstance(cell.part, StoredValue) or cell.part.seen_by != "nobody"
        ]
        by_index = {cell.index: cell for cell in shown}
        return [by_index[index] for _, index in seen_from(shown, 0, rules.players)]

    def shape(self, rules: Rules) -> object:
        cells = [*self._cells(self._plan.zones, rules), *self._cells(self._plan.values, rules)]
        deck = [(face.name, face.rank, face.suit) for face in self._deck]
        return [rules.players, deck, list(map(_with_owner, cells)), self._vocabulary.in_code]

    def _answers(self, rules: Rules, kind: int) -> Phrase | None:
        if kind == WAY:
            return Counted("{}")
        if kind in (CARD, NAMED) and len(self._deck) >= LEVELS:  # several faces share a level
            return None
        if kind in (CARD, NAMED):
            labels = [rules.cards.label(rules.cards.faces_of(face.name)[0]) for face in self._deck]
            return Named("{}", ["choosing no card", *(f"the {label}" for label in labels)])
        if kind == SEAT:
            return Named("{}", ["yourself", *map(_so_far_left, range(1, rules.players))])
        if kind == NUMBER:
            return Counted("{}", "", least_of_number_level)
        return Named("“{}”", self._vocabulary.words if kind == WORD else ["no", "yes"])

    def _number(self, cell: PartCell) -> Phrase:
        assert isinstance(cell.part, StoredValue)
        name = f"“{name_of(cell)}”" if cell.owner == NOBODY else _with_owner(cell)
        words = f"{_as_template(name)} is {{}}"
        if cell.part.holds_words:
            return Named(words, ["empty", *(f"“{word}”" for word in self._vocabulary.words)])
        return Counted(words, "", lambda level: level - LEVEL_OF_ZERO)

    def _of_place(self, phrase: Counted | FlagPhrase, cell: PartCell) -> Phrase:
        place = _with_owner(cell, is_quoted=cell.name not in _PLAIN_ZONES)
        if isinstance(phrase, FlagPhrase):
            return FlagPhrase(phrase.words.replace("PLACE", place))
        return Counted(phrase.words.replace("PLACE", _as_template(place)), phrase.noun)

    def _rank_names(self, rules: Rules) -> dict[int, str]:
        """By how far each is above the lowest. Cards of one rank may have several names."""
        labels: dict[int, dict[str, None]] = {}
        for face in self._deck:
            label = rules.cards.rank_label(rules.cards.rank_code(rules.cards.faces_of(face.name)[0]))
            labels.setdefault(face.rank - self._deck[0].rank, {})[label] = None
        return {level: " or ".join(names) for level, names in labels.items()}

    def _ranks(self, rules: Rules) -> Phrase | None:
        """None for ranks so far apart that their levels run together."""
        names = self._rank_names(rules)
        return ByRank(names) if max(names) <= HIGHEST_RANK else None

    def phrase(self, rules: Rules, asked: Feature, trait: int, subject: int) -> Phrase | None:
        if trait in _OF_RANKS and self._deck[0].rank == self._deck[-1].rank:  # the cards have no ranks
            return None
        if trait in _BY_PLACE:
            return self._of_place(_BY_PLACE[trait], self._cells(self._plan.zones, rules)[subject])
        match trait:
            case KitTrait.QUESTION:
                words = "you {} a card" if asked.subject == CARD else "you are asked to “{}”"
                return Named(words, self._vocabulary.words)
            case KitTrait.RANK:
                return self._ranks(rules)
            case KitTrait.NUMBER_RISES | KitTrait.NUMBER_FALLS:
                change = "raises" if trait == KitTrait.NUMBER_RISES else "lowers"
                cell = self._cells(self._plan.values, rules)[subject]
                words = f"a move that at once {change} {_as_template(_with_owner(cell))} by {{}}"
                return Counted(words, "point", least_of_coarse_level)
            case KitTrait.ANSWER:
                return self._answers(rules, asked.subject)
            case KitTrait.NUMBER:
                return self._number(self._cells(self._plan.values, rules)[subject])
            case KitTrait.SUIT:
                return Named("{}", dict(enumerate(self._vocabulary.suits)) | {NO_SUIT: "a card without a suit"})
            case KitTrait.IS_VOID:
                return FlagPhrase(f"a suit that {_so_far_left(subject)} is known to lack")
            case KitTrait.MY_CARDS_OF_RANK:
                name = self._rank_names(rules).get(subject)
                return Counted(f"you hold {{}} of the rank “{_as_template(name)}”") if name else None
        return _BY_VERB.get(trait)
