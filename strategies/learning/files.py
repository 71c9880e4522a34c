"""A learnt player as a strategy file. It holds numbers and nothing that could be run."""

import base64
import binascii
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
import tomli_w

from simcards.sim.engine.features import ALL_QUESTIONS, KEYS
from simcards.sim.engine.game import LEARNT, GameType
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.toml_reading import read_toml
from simcards.strategies.definition import Strategy
from simcards.strategies.learning.file_formats import MOST_MEGABYTES, NEWEST_FORMAT, ONE_NETWORK_FORMAT, require_game
from simcards.strategies.learning.network import FINEST, MOST_ROWS, UNITS
from simcards.strategies.learning.player import FinishedNetwork, Home, Learnt, features_of

IN_A_FOLDER = re.compile(rf"{LEARNT}(-\d+)?\.toml")


class _StoredNetwork(msgspec.Struct, forbid_unknown_fields=True):
    # Little-endian whole numbers, in Base64: of 32 bits, and then of 16.
    keys: str
    rows: str
    output: str
    cutoff: Annotated[int, msgspec.Meta(ge=1, le=FINEST)] = FINEST
    foreseen: Annotated[int, msgspec.Meta(ge=0, le=ALL_QUESTIONS)] = 0
    bluffs: bool = False


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    game: str
    name: str  # its label in results
    summary: str
    features: int  # their version
    checksum: str  # of the networks
    learnt_for: Home
    networks: Annotated[list[_StoredNetwork], msgspec.Meta(min_length=1, max_length=2)]


def file_name(place: int) -> str:
    """Of each player that was trained for a run, in its folder."""
    return f"{LEARNT}-{place + 1}.toml" if place else f"{LEARNT}.toml"


def _as_stored(network: FinishedNetwork) -> _StoredNetwork:
    keys, rows, output = (base64.b64encode(part).decode() for part in network.as_bytes())
    return _StoredNetwork(keys, rows, output, network.cutoff, network.foreseen, network.bluffs)


def text_of(strategy: Strategy) -> str:
    definition = strategy._definition
    learnt = definition.make_entrant
    assert isinstance(learnt, Learnt)
    version = features_of(definition.game).VERSION
    about = (definition.game.name, definition.name, definition.summary, version, learnt.source, learnt.home)
    return tomli_w.dumps(msgspec.to_builtins(_Stored(NEWEST_FORMAT, *about, list(map(_as_stored, learnt.networks)))))


def _network_in(stored: _StoredNetwork) -> FinishedNetwork:
    """Raises `ValueError` if the numbers are not whole."""
    keys = np.frombuffer(base64.b64decode(stored.keys), "<i4")
    rows = np.frombuffer(base64.b64decode(stored.rows), "<i2").reshape(len(keys), UNITS)
    output = np.frombuffer(base64.b64decode(stored.output), "<i2").reshape(UNITS)
    if len(keys) >= MOST_ROWS or not np.all((keys >= 0) & (keys < KEYS)):
        raise ValueError("its keys have changed")
    return FinishedNetwork(keys, rows, output, stored.cutoff, stored.foreseen, stored.bluffs)


def _learnt_in(stored: _Stored) -> Learnt:
    learnt = Learnt(stored.learnt_for, tuple(map(_network_in, stored.networks)))
    if learnt.source != stored.checksum:
        raise ValueError("its numbers have changed")
    return learnt


def holds_networks(table: Mapping[str, object]) -> bool:
    version = table.get("format")
    return version == ONE_NETWORK_FORMAT or (version == NEWEST_FORMAT and "strategy" not in table)


def _upgraded(table: Mapping[str, object]) -> Mapping[str, object]:
    if table.get("format") != ONE_NETWORK_FORMAT:
        return table
    rest = dict(table)
    return {"networks": [{name: rest.pop(name, None) for name in ("keys", "rows", "output")}]} | rest


def strategy_in_file(path: Path, game: GameType) -> Strategy:
    """It is refused unless it holds networks, so nothing that it names is ever run."""
    return strategy_in(read_toml(path, MOST_MEGABYTES), path, game)


def strategy_in(table: Mapping[str, object], path: Path, game: GameType) -> Strategy:
    """`table` is the file's TOML."""
    try:
        stored = msgspec.convert(_upgraded(table), _Stored)
        learnt = _learnt_in(stored)
    except (msgspec.ValidationError, binascii.Error, ValueError) as error:
        raise SimcardsError(f"{path} is damaged or edited ({error}). Restore it, or learn the player again.") from None
    require_game(path, stored.game, game.name)
    if stored.features > (known := features_of(game).VERSION):
        raise SimcardsError(
            f"{path} needs version {stored.features} of the features of {game.title}, and this simcards has version "
            f"{known}. Upgrade simcards."
        )
    return learnt.as_strategy(game, stored.name, stored.summary)
