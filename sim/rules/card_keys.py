"""The kinds of key whose values are cards, ranks or suits."""

from dataclasses import dataclass, field, replace
from typing import Self

from simcards.sim.cards.faces import KING, MAX_DECK, RANK_NAMES, SUIT_COUNT, find_rank
from simcards.sim.cards.names import USUAL, CardNames
from simcards.sim.rules.keys import MAX_TEXT, Key, Kind, is_whole


def _as_names(value: object) -> tuple[str, ...] | None:
    """A bare number will do for a name. Whether two are the same is checked with the whole deck."""
    if not isinstance(value, (list, tuple)) or len(value) > MAX_DECK:
        return None
    names = [str(int(item)) if is_whole(item) else item for item in value]
    if not all(isinstance(name, str) and name.strip(", ").strip() and len(name) <= MAX_TEXT for name in names):
        return None
    return tuple(" ".join(name.split()) for name in names)


@dataclass(frozen=True)
class Names(Key[tuple[str, ...]]):
    example: str = ""

    def expected(self) -> str:
        return f"a list of names, such as {self.example}"

    def read(self, value: object) -> tuple[str, ...] | None:
        return _as_names(value)


@dataclass(frozen=True)
class SuitLabels(Key[tuple[str, ...]]):
    def expected(self) -> str:
        return 'four different names, such as ["Acorns", "Bells", "Hearts", "Leaves"]'

    def read(self, value: object) -> tuple[str, ...] | None:
        if not isinstance(value, (list, tuple)) or len(value) != SUIT_COUNT:
            return None
        fit = all(isinstance(label, str) and 0 < len(label) <= MAX_TEXT for label in value)
        return tuple(value) if fit and len(set(value)) == SUIT_COUNT else None


@dataclass(frozen=True)
class _AboutCards(Key[Kind]):
    cards: CardNames = field(default_factory=lambda: USUAL, kw_only=True, compare=False)

    def for_cards(self, cards: CardNames) -> Self:
        return replace(self, cards=cards)


@dataclass(frozen=True)
class Ranks(_AboutCards[tuple[str, ...]]):
    def _examples(self) -> str:
        return f'["{self.cards.example_rank()}"]' if self.cards.has_own_names else '["7", "10", "K"]'

    def expected(self) -> str:
        return f"a list of {'the deck’s ' if self.cards.is_own else ''}ranks, such as {self._examples()}"

    def _numbers(self, value: object) -> list[int] | None:
        if not isinstance(value, (list, tuple)):
            return None
        ranks = [self.cards.find_rank(item) or 0 for item in value]
        return None if 0 in ranks else ranks

    def read(self, value: object) -> tuple[str, ...] | None:
        ranks = self._numbers(value)
        return None if ranks is None else tuple(self.cards.ranks[rank] for rank in sorted(set(ranks)))


@dataclass(frozen=True)
class RanksInOrder(Ranks):
    """All different, and each with a suit."""

    def expected(self) -> str:
        return f"a list of different ranks that have suits, such as {self._examples()}"

    def read(self, value: object) -> tuple[str, ...] | None:
        ranks = self._numbers(value)
        if ranks is None or len(set(ranks)) < len(ranks):
            return None
        if any(self.cards.is_joker(face) for rank in ranks for face in self.cards.faces_of_rank(rank)):
            return None
        return tuple(self.cards.ranks[rank] for rank in ranks)


@dataclass(frozen=True)
class PackRanks(RanksInOrder):
    """Some of the usual ranks, or any names in an own deck."""

    def expected(self) -> str:
        if self.cards.is_own:
            return 'a list of one or more names, such as ["1", "2", "Skip"]'
        return 'a list of one or more different ranks, such as ["7", "10", "K"]'

    def read(self, value: object) -> tuple[str, ...] | None:
        if self.cards.is_own:
            return _as_names(value) or None
        codes = super().read(value)
        return tuple(sorted(codes, key=RANK_NAMES.index)) if codes else None


@dataclass(frozen=True)
class Rank(Key[str]):
    def expected(self) -> str:
        return 'a rank, such as "Q", or "joker"'

    def read(self, value: object) -> str | None:
        rank = find_rank(value)
        return RANK_NAMES[rank] if rank and rank <= KING + 1 else None


@dataclass(frozen=True)
class OneFace(_AboutCards[str]):
    def expected(self) -> str:
        example = self.cards.label(min(self.cards.faces)) if self.cards.has_own_names else "QH"
        return f'a card, such as "{example}", or "" for none'

    def read(self, value: object) -> str | None:
        if value == "":
            return ""
        face = self.cards.find_face(value)
        return self.cards.code(face) if face else None
