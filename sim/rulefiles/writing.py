"""Rules as a complete, commented rule file."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping

from simcards.sim.cards import find_rank, parse_face, rank_of
from simcards.sim.game import Game, Rules
from simcards.sim.keys import CardKey, Value, is_card_key
from simcards.sim.rulefiles.reading import as_toml_scalar
from simcards.sim.rulefiles.spelling import TWO_PLAYERS


def _value(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    return as_toml_scalar(value)


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 110, initial_indent="# ", subsequent_indent="#   ")


def _key_tables(game: Game, values: Mapping[str, Value], prefix: str) -> list[str]:
    tables: dict[str, list[str]] = defaultdict(list)
    for name, key in game.keys.items():
        if name in values:
            table, short_name = name.split(".")
            tables[table] += [*_comment(f"{key.meaning} ({key.expected()})"), f"{short_name} = {_value(values[name])}"]
    return [line for table, lines in tables.items() for line in ("", f"[{prefix}{table}]", *lines)]


def _in_order(target: str) -> tuple[int, int]:
    """A rank comes before its faces."""
    if rank := find_rank(target):
        return rank, 0
    return rank_of(parse_face(target)), parse_face(target)


def _card_lines(values: Mapping[str, Value]) -> list[str]:
    by_target = defaultdict(list)
    for key in filter(is_card_key, values):
        target, name = CardKey.of(key)
        by_target[target].append(f"{name} = {_value(values[key])}")
    return [f"{target} = {{ {', '.join(by_target[target])} }}" for target in sorted(by_target, key=_in_order)]


def _card_help(game: Game) -> list[str]:
    lines = _comment("Give these keys to a rank (A), to one face (2S), to joker or to big_joker:")
    return lines + [f"#   {name:<14}{key.meaning}" for name, key in game.card_keys.items()]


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
    lines += _key_tables(game, values, "")
    if game.card_keys:
        lines += ["", "[cards]", *_card_help(game), *_card_lines(values)]
    if for_two:
        differing = {key: value for key, value in for_two.values.items() if values.get(key) != value}
        lines += _key_tables(game, differing, TWO_PLAYERS)
        if cards := _card_lines(differing):
            lines += ["", f"[{TWO_PLAYERS}cards]", *cards]
    return "\n".join(lines) + "\n"
