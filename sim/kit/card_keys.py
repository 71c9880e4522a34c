"""Each thing that is printed on a card as a rule key: `cards.Guard.cost`, `cards.Guard.copies`."""

from collections.abc import Mapping, Sequence

from simcards.sim.cards.names import CardNames
from simcards.sim.kit.deck import Printing, attributes_in, suits_in
from simcards.sim.kit.limits import LARGEST_NUMBER, MOST_CARDS
from simcards.sim.rules.keys import CardKey, Count, Key, OneOf, Value, is_card_key
from simcards.sim.rules.single_rule import Rule, Wording
from simcards.sim.support.words import number


def keys_of(deck: Sequence[Printing]) -> dict[str, Key[Value]]:
    """A word can be any that some card has there, since the compiled game knows no others."""
    keys: dict[str, Key[Value]] = {"copies": Count(1, "copies", 0, MOST_CARDS)}
    if any(printing.rank for printing in deck):
        keys["rank"] = Count(0, "rank", -LARGEST_NUMBER, LARGEST_NUMBER)
    if suits := suits_in(deck):
        keys["suit"] = OneOf(suits[0], "suit", tuple(suits))
    for name, holds_words in attributes_in(deck).items():
        meaning = name.replace("_", " ")
        words = tuple(dict.fromkeys(printing.cells.get(name, "") for printing in deck))
        kind = OneOf(words[0], meaning, words) if holds_words else Count(0, meaning, -LARGEST_NUMBER, LARGEST_NUMBER)
        keys[name.lower()] = kind
    return keys


def _names_meant(cards: CardNames, key: str) -> list[str]:
    return list(map(cards.code, cards.faces_of(CardKey.of(key).target)))


def reprinted(deck: Sequence[Printing], cards: CardNames, values: Mapping[str, Value]) -> list[Printing]:
    """In the same order. The key of one face counts before that of its rank."""
    by_name, spelt = (
        {printing.name: printing for printing in deck},
        {name.lower(): name for name in attributes_in(deck)},
    )
    for key in sorted(filter(is_card_key, values), key=lambda key: -len(_names_meant(cards, key))):
        column, value = CardKey.of(key).name, values[key]
        assert isinstance(value, (int, str))
        for name in by_name.keys() & _names_meant(cards, key):
            by_name[name] = by_name[name].with_cell(spelt.get(column, column), value)
    return list(by_name.values())


def cell_of(deck: Sequence[Printing], cards: CardNames, key: str) -> int | str | None:
    """None where the cards that the key means differ in it."""
    names, column = _names_meant(cards, key), CardKey.of(key).name
    cells = [{name.lower(): value for name, value in one.cells.items()} for one in deck if one.name in names]
    found = {one.get(column, 0) for one in cells}
    return found.pop() if len(found) == 1 else None


def in_words(cards: CardNames, key: str, value: object) -> str:
    target, column = CardKey.of(key)
    name, what = f"“{cards.name_of(target)}”", column.replace("_", " ")
    if value is None:
        return f"{name} has its usual {what}"
    if column == "copies" and isinstance(value, int):
        return f"the deck has {number(value)} {'copy' if value == 1 else 'copies'} of {name}"
    return f"{name} has {what} {value}" if value != "" else f"{name} has no {what}"


def differences(
    deck: Sequence[Printing], cards: CardNames, values: Mapping[str, Value], baseline: Mapping[str, Value]
) -> list[Rule]:
    found, ours, theirs = [], reprinted(deck, cards, values), reprinted(deck, cards, baseline)
    for key in filter(is_card_key, {**values, **baseline}):
        if reprinted(deck, cards, _with(values, key, baseline.get(key))) != ours:
            wording = Wording(*(in_words(cards, key, cell_of(one, cards, key)) for one in (ours, theirs)))  # type: ignore[arg-type]
            found.append(Rule(wording, {key: values.get(key)}, {key: baseline.get(key)}))
    return found


def _with(values: Mapping[str, Value], key: str, value: Value | None) -> dict[str, Value]:
    return {name: one for name, one in {**values, key: value}.items() if one is not None}
