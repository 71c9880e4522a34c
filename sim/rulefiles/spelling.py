"""One spelling for each key, and a check of its value."""

from simcards.sim.cards.names import USUAL, CardNames
from simcards.sim.engine.game import GameType
from simcards.sim.games.registry import GAMES, NAMES
from simcards.sim.rules.keys import TWO_PLAYERS, AnyCount, CardKey, Key, Keys, OneOf, Text, Value, is_card_key
from simcards.sim.rules.own_effects import PARAMETERS, AnyParameter
from simcards.sim.support.errors import SimcardsError, likely_meant, option

PLAYERS = AnyCount(4, "the table size when none is given")  # the game's own range has a better message
TOP_KEYS: Keys = {
    "game": OneOf("eights", "which game this is a variant of", NAMES),
    "extends": Text("", "a built-in name, or a path from this file", 4096),
    "title": Text("", "the name in reports"),
    "description": Text("", "one line about it", 2000),
    "players": PLAYERS,
}


def plain_key(key: str) -> str:
    return ".".join(part.strip() for part in key.lower().replace("-", "_").split("."))


def _mend(meant: str | None) -> str:
    if meant:
        return f"Did you mean '{meant}'?"
    return f"`simcards rules VARIANT {option('toml')}` lists the keys that there are."


def _key_meant(game: GameType, spelling: str) -> str | None:
    """By its last part alone, since all keys of one table look alike."""
    table, _, name = spelling.rpartition(".")
    own_table_last = sorted([*game.keys, *TOP_KEYS], key=lambda key: key.startswith(f"{table}."))
    by_name = {key.rpartition(".")[2]: key for key in own_table_last}
    without_dots = {key.replace(".", "_"): key for key in game.keys}
    return by_name.get(likely_meant(name, by_name) or "") or without_dots.get(spelling)


def _find_card_key(keys: Keys, key: str, cards: CardNames) -> tuple[str, Key[Value]]:
    target, _, name = key.partition(".")[2].rpartition(".")
    if not cards.find_code(target):
        target = target.strip().strip('"')  # as a rule file spells a name with spaces
    if not target or ("." in target and not cards.find_code(target)):
        raise SimcardsError(f"Unknown key '{key}'. A card's key names the card and an effect, as in cards.A.draw.")
    name = plain_key(name)
    if name not in keys:
        raise SimcardsError(f"Unknown card key '{name}' in {key}. {_mend(likely_meant(name, keys))}")
    try:
        code = cards.parse_code(target.strip())
    except SimcardsError as error:
        raise SimcardsError(f"{key}: {error}") from None
    return str(CardKey(code, name)), keys[name].for_cards(cards)


def find_key(game: GameType, key: str, cards: CardNames = USUAL) -> tuple[str, Key[Value]]:
    """A game's key in its one spelling, and its kind. `cards` are those of the variant."""
    spelling = plain_key(key)
    if spelling in game.keys:
        return spelling, game.keys[spelling].for_cards(cards)
    parts = spelling.split(".")
    if parts[0] == "cards" and game.card_rules:
        return _find_card_key(game.card_rules.keys, key, cards)
    if spelling.startswith(PARAMETERS) and game.card_rules and game.card_rules.effects:
        if len(parts) != 3:
            raise SimcardsError(f"Unknown key '{key}'. Name an effect and its parameter, as in effects.sting.cards.")
        return spelling, AnyParameter.of(spelling)
    for other in GAMES.values() if game.name in GAMES else ():
        if spelling in other.keys or (parts[0] == "cards" and other.card_rules):
            raise SimcardsError(f"'{key}' is a key of {other.title}. {game.title} has: {', '.join(game.keys)}.")
    if len(parts) > 1 and parts[-1] in TOP_KEYS:
        raise SimcardsError(f"Unknown key '{key}'. Put '{parts[-1]}' at the top of the file, above any [table].")
    meant = _key_meant(game, spelling)
    mend = _mend(meant) if meant or game.has_catalogue else f"{game.title} has: {', '.join(game.keys)}."
    raise SimcardsError(f"Unknown key '{key}'. {mend}")


def key_as_typed(key: str, cards: CardNames) -> str:
    """For a printed command: a card's key under the variant's own name for that card, if that reads back."""
    if not is_card_key(key) or not cards.has_own_suits or not cards.faces_of(CardKey.of(key).target):
        return key
    code, name = CardKey.of(key)
    label = cards.name_of(code)
    return str(CardKey(label, name)) if cards.find_code(label) == code and "=" not in label else key


def read_setting(game: GameType, key: str, value: object, cards: CardNames) -> tuple[str, Value]:
    spelling = plain_key(key)
    if spelling in TOP_KEYS:
        return spelling, TOP_KEYS[spelling].check(spelling, value)
    prefix = TWO_PLAYERS if spelling.startswith(TWO_PLAYERS) else ""
    name, kind = find_key(game, key.partition(".")[2] if prefix else key, cards)
    return prefix + name, kind.check(prefix + name, value)
