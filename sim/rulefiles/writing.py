"""Rules as a complete, commented rule file."""

import textwrap
from itertools import groupby
from typing import Any

import tomli_w

from simcards.sim.cards import find_face, find_rank
from simcards.sim.game import Game, game_named
from simcards.sim.rules import Rules


def _value(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").strip()


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 110, initial_indent="# ", subsequent_indent="#   ")


def _tables(game: Game, values: dict[str, Any], prefix: str = "") -> list[str]:
    lines = []
    for table in dict.fromkeys(key.split(".")[0] for key in game.keys if key in values):
        lines += ["", f"[{prefix}{table}]"]
        for name, key in game.keys.items():
            if name.startswith(f"{table}.") and name in values:
                lines += [
                    *_comment(f"{key.meaning} ({key.expected()})"),
                    f"{name.split('.')[1]} = {_value(values[name])}",
                ]
    cards = [(*key.split(".")[1:], value) for key, value in values.items() if key.startswith("cards.")]
    if cards or (game.card_keys and not prefix):
        lines += ["", f"[{prefix}cards]"]
    if game.card_keys and not prefix:
        lines += _comment("Give these keys to a rank (A), to one face (2S), to joker or to big_joker:")
        lines += [f"#   {name:<14}{key.meaning}" for name, key in game.card_keys.items()]
    cards.sort(
        key=lambda card: (4 * (find_rank(card[0]) or 0) - 0.5) if find_rank(card[0]) else find_face(card[0]) or 0
    )
    for target, effects in groupby(cards, key=lambda card: card[0]):
        lines.append(f"{target} = {{ {', '.join(f'{effect} = {_value(value)}' for _, effect, value in effects)} }}")
    return lines


def as_toml(rules: Rules, general: Rules | None = None, for_two: Rules | None = None) -> str:
    """`general` and `for_two` are the same variant at a larger table and at a table of two, where they differ."""
    game = game_named(rules.game)
    values = dict((general or rules).values)
    top = {"game": rules.game, "title": rules.title, "description": rules.description, "players": rules.players}
    lines = [f"{key} = {_value(value)}" for key, value in top.items()] + _tables(game, values)
    if for_two:
        lines += _tables(
            game, {key: new for key, new in for_two.values.items() if values.get(key) != new}, "two_players."
        )
    return "\n".join(lines) + "\n"
