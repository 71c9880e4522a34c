"""Rules as a complete, commented rule file."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Mapping

from simcards.sim.cards.names import CardNames
from simcards.sim.engine.game import Rules
from simcards.sim.rules.keys import TWO_PLAYERS, CardKey, Keys, Value, is_card_key
from simcards.sim.rules.own_effects import PARAMETERS
from simcards.sim.support.toml_reading import as_toml_scalar
from simcards.sim.support.words import printable


def _value(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    return as_toml_scalar(value)


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 110, initial_indent="# ", subsequent_indent="#   ")


def _key_tables(rules: Rules, values: Mapping[str, Value], prefix: str) -> list[str]:
    custom_deck = rules.game.custom_deck
    refused = custom_deck.usual_keys if custom_deck and rules.cards.is_own else ()
    tables: dict[str, list[str]] = defaultdict(list)
    for name, key in rules.game.keys.items():
        if name in values and name not in refused:
            table, short_name = name.split(".")
            comment = _comment(printable(f"{key.meaning} ({key.for_cards(rules.cards).expected()})"))
            tables[table] += [*comment, f"{short_name} = {_value(values[name])}"]
    return [line for table, lines in tables.items() for line in ("", f"[{prefix}{table}]", *lines)]


def _in_order(cards: CardNames, target: str) -> tuple[int, int]:
    """A rank comes before its faces."""
    face = cards.faces_of(target)[0]
    return cards.rank_of(face), 0 if cards.is_rank(target) else face


def _as_key(target: str) -> str:
    return target if re.fullmatch(r"[A-Za-z0-9_-]+", target) else as_toml_scalar(target)


def _card_lines(cards: CardNames, values: Mapping[str, Value]) -> list[str]:
    by_target = defaultdict(list)
    for key in filter(is_card_key, values):
        target, name = CardKey.of(key)
        by_target[target].append(f"{name} = {_value(values[key])}")
    targets = sorted(by_target, key=lambda target: _in_order(cards, target))
    return [f"{_as_key(target)} = {{ {', '.join(by_target[target])} }}" for target in targets]


def _card_help(rules: Rules, keys: Keys) -> list[str]:
    to_whom = "a rank (A), to one face (2S), to joker or to big_joker"
    if rules.cards.is_own:
        to_whom = 'a rank, to a wild, or to one face by its suit and rank, as in "Red 7"'
    if rules.game.is_unfamiliar:
        to_whom = 'a card by its name, as in "Red 7" = { copies = 1 }'
    lines = _comment(f"Give these keys to {to_whom}:")
    return lines + [f"#   {name:<18}{key.meaning}" for name, key in keys.items()]


def _parameter_lines(values: Mapping[str, Value], prefix: str) -> list[str]:
    parameters = {key.removeprefix(PARAMETERS): value for key, value in values.items() if key.startswith(PARAMETERS)}
    lines = [f"{'.'.join(map(_as_key, key.split('.')))} = {_value(value)}" for key, value in parameters.items()]
    return ["", f"[{prefix}effects]", *lines] if lines else []


def as_toml(rules: Rules, general: Rules | None = None, for_two: Rules | None = None) -> str:
    """`general` and `for_two` are the same variant at a larger table and at a table of two, where they differ."""
    game, values = rules.game, (general or rules).values
    top: dict[str, Value] = {
        "game": game.name,
        "title": rules.title,
        "description": rules.description,
        "players": rules.players,
    }
    lines = [f"{key} = {_value(value)}" for key, value in top.items()]
    if game.is_own:  # a rule file never names code
        lines[0] = "# A house rule. Add it to the game's file with a +, as in my.py+this-file.toml."
    lines += _key_tables(rules, values, "")
    if game.card_rules:
        lines += [
            "",
            "[cards]",
            *_card_help(rules, game.card_rules.keys),
            *_card_lines((general or rules).cards, values),
        ]
    lines += _parameter_lines(values, "")
    differing = rules.changes_for_two
    if for_two:
        differing = {key: value for key, value in for_two.values.items() if values.get(key) != value}
    lines += _key_tables(rules, differing, TWO_PLAYERS) + _parameter_lines(differing, TWO_PLAYERS)
    if cards := _card_lines((for_two or rules).cards, differing):
        lines += ["", f"[{TWO_PLAYERS}cards]", *cards]
    return "\n".join(lines) + "\n"
