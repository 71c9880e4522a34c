"""A hash of some hands of every built-in variant and player. `make signatures` runs this file to record them anew.

Stored runs are replayed and extended from their seeds. So hands may change only together with a `behaviour`.
"""

import hashlib
import json
import sys
import warnings
from dataclasses import replace

from helpers import ROOT, lineup_of

from simcards import SimcardsWarning
from simcards.sim.engine.columns import WHOLE_WIN, WIN
from simcards.sim.games.registry import KIT_FILES, NAMES
from simcards.sim.rulefiles.catalogue import built_in
from simcards.sim.rulefiles.layers import game_of
from simcards.sim.running import batch
from simcards.strategies.built_in import built_ins
from simcards.strategies.catalogue import find

FILE = ROOT / "tests/signatures.json"
OWN_GAME = "an own game"
GAMES = [*NAMES, OWN_GAME]

_FILES = {OWN_GAME: ROOT / "tests/formats/4/game.py"}
_BASES = {"challenge": "uno", "seven-zero": "uno"}  # of the house rules that need its cards
_LEARNT = ROOT / "tests/formats/learnt"
# Stored players must keep their moves, and with them their strength.
_LEARNT_PLAYERS = {
    "eights": "uno.toml",
    "cheat": "cheat.toml",
    "go-fish": "authors.toml",
    "oh-hell": "oh-hell.toml",
    "leduc-poker": "leduc-poker.toml",
}
_HANDS, _HANDS_OF_SEARCH = 200, 4
_ROLLOUTS = 16
_SHORT = {"play.max_turns": 300}


def _variants_of(name):
    if name in KIT_FILES or name == OWN_GAME:
        return [name]
    variants = [variant for variant in built_in("variants") if game_of(variant).name == name]
    if name == "eights":
        variants += [f"{_BASES.get(rule, 'standard')}+{rule}" for rule in built_in("house")]
    return variants


def _source_of(variant):
    return str(_FILES.get(variant, variant))


def _players_of(game):
    """For each name in the file: how to ask for that player, and the behaviour that covers it."""
    players = {name: (name, strategy._definition.behaviour) for name, strategy in built_ins(game).items()}
    players.pop("learnt", None)  # a run stores its networks, and is not replayed from its training
    if "search" in players:
        players["search"] = (f"search(rollouts={_ROLLOUTS})", players["search"][1])
    if file := _LEARNT_PLAYERS.get(game.name):
        path = str(_LEARNT / file)
        players[file] = (path, game.engine.features.VERSION)
        players[f"search with {file}"] = (f"search(rollouts={_ROLLOUTS},policy={path})", players["search"][1])
    return players


def signature(variant, strategy):
    """A search takes only the last seat, since it is slow."""
    table = lineup_of(_source_of(variant), "random", rules=_SHORT, seed=2026)
    player = find(strategy, table.game)
    if player.definition.is_search:
        rows = batch.play(replace(table, players=(*table.players[:-1], player)), range(_HANDS_OF_SEARCH))
    else:
        rows = batch.play(table.all_playing(player), range(_HANDS))
    seats = rows.seats.astype("<f8")
    seats[WIN] /= WHOLE_WIN  # as it is stored, whatever the engine counts in
    return hashlib.sha256(rows.hands.astype("<f8").tobytes() + seats.tobytes()).hexdigest()[:12]


def signatures_of(name):
    variants = _variants_of(name)
    game = game_of(_source_of(variants[0]))
    players = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SimcardsWarning)  # of a learnt player under other rules
        for player, (strategy, behaviour) in _players_of(game).items():
            hands = {variant: signature(variant, strategy) for variant in variants}
            players[player] = {"behaviour": behaviour, "hands": hands}
    return {"behaviour": game.behaviour, "players": players}


def unannounced_changes(name, recorded, now):
    """What has changed in a game's signatures, and would let stored hands be mixed with others."""
    if now["behaviour"] < recorded["behaviour"]:
        return [f"The behaviour of {name} has gone down."]
    faults = []
    for player in sorted(recorded["players"].keys() & now["players"].keys()):
        old, new = recorded["players"][player], now["players"][player]
        changed = [variant for variant, hands in new["hands"].items() if old["hands"].get(variant, hands) != hands]
        is_announced = now["behaviour"] > recorded["behaviour"] or new["behaviour"] > old["behaviour"]
        if new["behaviour"] < old["behaviour"]:
            faults.append(f"The behaviour of {player} in {name} has gone down.")
        elif changed and not is_announced:
            faults.append(
                f"{player} plays other hands in {', '.join(changed)}. "
                f"Undo that, or raise the behaviour of {name} or of the player, and say so in CHANGELOG.md."
            )
    return faults


def read():
    return json.loads(FILE.read_text(encoding="utf-8"))


def record():
    """Exits with the faults, and writes nothing, if there are any."""
    recorded, now = read(), {name: signatures_of(name) for name in GAMES}
    faults = []
    for name in sorted(recorded.keys() & now.keys()):
        faults += unannounced_changes(name, recorded[name], now[name])
    if faults:
        sys.exit("\n".join(faults))
    FILE.write_text(json.dumps(now, indent=1, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    record()
