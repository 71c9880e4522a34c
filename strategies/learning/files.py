"""A learnt player as a strategy file. It holds numbers and nothing that could be run."""

import base64
import binascii
from collections.abc import Mapping
from pathlib import Path

import msgspec
import numpy as np
import tomli_w

from simcards.sim.engine.features import KEYS
from simcards.sim.engine.game import GameType
from simcards.sim.support.errors import SimcardsError
from simcards.strategies.definition import Strategy
from simcards.strategies.learning.network import MOST_ROWS, UNITS
from simcards.strategies.learning.player import Home, Learnt, features_of
from simcards.strategies.strategy_files import LEARNT_FORMAT, require_game


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    game: str
    name: str  # its label in results
    summary: str
    features: int  # their version
    checksum: str  # of the last three
    # Little-endian whole numbers, in Base64: of 32 bits, and then of 16.
    keys: str
    rows: str
    output: str
    learnt_for: Home


def text_of(strategy: Strategy) -> str:
    definition = strategy._definition
    learnt = definition.make_entrant
    assert isinstance(learnt, Learnt)
    keys, rows, output = (base64.b64encode(part).decode() for part in learnt.as_bytes())
    version = features_of(definition.game).VERSION
    about = (definition.game.name, definition.name, definition.summary, version, learnt.source)
    return tomli_w.dumps(msgspec.to_builtins(_Stored(LEARNT_FORMAT, *about, keys, rows, output, learnt.home)))


def _learnt_in(stored: _Stored) -> Learnt:
    """Raises `ValueError` if the numbers are not whole."""
    keys = np.frombuffer(base64.b64decode(stored.keys), "<i4")
    rows = np.frombuffer(base64.b64decode(stored.rows), "<i2").reshape(len(keys), UNITS)
    output = np.frombuffer(base64.b64decode(stored.output), "<i2").reshape(UNITS)
    learnt = Learnt(stored.learnt_for, keys, rows, output)
    if learnt.source != stored.checksum or len(keys) >= MOST_ROWS or not np.all((keys >= 0) & (keys < KEYS)):
        raise ValueError("its numbers have changed")
    return learnt


def strategy_in(table: Mapping[str, object], path: Path, game: GameType) -> Strategy:
    """`table` is the file's TOML."""
    try:
        stored = msgspec.convert(table, _Stored)
        learnt = _learnt_in(stored)
    except (msgspec.ValidationError, binascii.Error, ValueError) as error:
        raise SimcardsError(f"{path} is damaged or edited ({error}). Restore it, or learn the player again.") from None
    require_game(path, stored.game, game.name)
    if stored.features != (known := features_of(game).VERSION):
        raise SimcardsError(
            f"{path} needs version {stored.features} of the features of {game.title}, and this simcards has version "
            f"{known}. Upgrade simcards."
        )
    return learnt.as_strategy(game, stored.name, stored.summary)
