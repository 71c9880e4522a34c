"""One spelling for each key, and a check of its value."""

from simcards.sim.cards import RANK_NAMES, face_name, find_face, find_rank
from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.game import Game
from simcards.sim.games import GAMES
from simcards.sim.keys import Choice, Count, Key, Keys, Text, Value

PLAYERS = Count(4, "the table size when none is given", -(10**9), 10**9)  # the game's own range has a better message
TOP_KEYS: Keys = {
    "game": Choice("eights", "which game this is a variant of", tuple(GAMES)),
    "extends": Text("", "a built-in name, or a path from this file", 4096),
    "title": Text("", "the name in reports"),
    "description": Text("", "one line about it", 2000),
    "players": PLAYERS,
}
TWO_PLAYERS = "two_players."


def plain_key(key: str) -> str:
    return ".".join(part.strip() for part in key.lower().replace("-", "_").split("."))


def card_target(text: str) -> str:
    """A rank or a face in its one spelling."""
    if rank := find_rank(text):
        return RANK_NAMES[rank]
    if face := find_face(text):
        return face_name(face)
    raise SimcardsError(f"'{text}' is no card. Write a rank (A, 2 to 10, J, Q, K), a face (2S), joker or big_joker.")


def find_key(game: Game, key: str) -> tuple[str, Key[Value]]:
    """A game's key in its one spelling, and its kind."""
    spelling = plain_key(key)
    if spelling in game.keys:
        return spelling, game.keys[spelling]
    parts = spelling.split(".")
    if parts[0] == "cards" and game.card_keys:
        if len(parts) != 3:
            raise SimcardsError(f"Unknown key '{key}'. A card's key names the card and an effect, as in cards.A.draw.")
        if parts[2] not in game.card_keys:
            raise SimcardsError(f"Unknown card key '{parts[2]}' in {key}. {suggest(parts[2], game.card_keys)}")
        return f"cards.{card_target(parts[1])}.{parts[2]}", game.card_keys[parts[2]]
    for other in GAMES.values():
        if spelling in other.keys or (parts[0] == "cards" and other.card_keys):
            raise SimcardsError(f"'{key}' is a key of {other.title}. {game.title} has: {', '.join(game.keys)}.")
    if len(parts) > 1 and parts[-1] in TOP_KEYS:
        raise SimcardsError(f"Unknown key '{key}'. Put '{parts[-1]}' at the top of the file, above any [table].")
    elsewhere = [known for known in game.keys if known.endswith(f".{parts[-1]}")]
    meant = elsewhere[0] if elsewhere else spelling
    raise SimcardsError(f"Unknown key '{key}'. {suggest(meant, [*game.keys, *TOP_KEYS])}")


def read_setting(game: Game, key: str, value: object) -> tuple[str, Value]:
    spelling = plain_key(key)
    if spelling in TOP_KEYS:
        return spelling, TOP_KEYS[spelling].check(spelling, value)
    prefix = TWO_PLAYERS if spelling.startswith(TWO_PLAYERS) else ""
    name, kind = find_key(game, spelling.removeprefix(prefix) if prefix else key)
    return prefix + name, kind.check(prefix + name, value)
