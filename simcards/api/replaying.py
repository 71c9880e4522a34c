"""Replaying hands from their seed."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from simcards.analyses.lab import MAX_HANDS
from simcards.analyses.overview import moves_of
from simcards.api import checks
from simcards.api.request import Options, Request
from simcards.sim.errors import SimcardsError
from simcards.sim.lineup import Lineup
from simcards.sim.replay import Story, retell
from simcards.sim.rulefiles.layers import Variant
from simcards.sim.storage.hands import OnDisk
from simcards.sim.storage.manifest import Manifest
from simcards.sim.storage.parts import PART
from simcards.strategies.catalogue import Strategies, built_ins, find_all
from simcards.strategies.player import Seated

MOST_HANDS = 10_000
Hands = int | range | str


def _numbers(hand: Hands) -> range:
    """`4711`, `range(10, 20)`, or `"10..19"`."""
    if isinstance(hand, str) and (span := re.fullmatch(r"\s*(\d{1,15})\s*(?:(?:\.\.|-)\s*(\d{1,15}))?\s*", hand)):
        hand = range(int(span[1]), int(span[2] or span[1]) + 1)
    if not isinstance(hand, range):
        first = checks.whole("hand", hand, 0, MAX_HANDS)
        hand = range(first, first + 1)
    if not hand or hand[MOST_HANDS:] or min(hand[0], hand[-1]) < 0 or max(hand[0], hand[-1]) > MAX_HANDS:
        raise SimcardsError(
            f"Give one hand, or a rising range of up to {MOST_HANDS:,}, as in --hand 10..19. Hands count from 0."
        )
    return hand


def _player(stored: Mapping[str, Any], game: str, given: list[Seated]) -> Seated:
    """The strategy that played a stored seat. Code is never taken from the folder."""
    name = stored["name"]
    if "source" in stored:
        namesakes = [player for player in given if player.strategy.name == name and player.source]
        if not namesakes:
            raise SimcardsError(
                f"This run was played with your own strategy '{name}'. Give it again: --strategy your_file.py:{name}"
            )
        player = next((player for player in namesakes if player.source == stored["source"]), None)
        if not player:
            raise SimcardsError(
                f"The strategy '{name}' has changed since this run was played. Restore it, or play the run again."
            )
    elif name in built_ins(game) and built_ins(game)[name]._definition.behaviour == stored["behaviour"]:
        player = Seated.of(built_ins(game)[name])
    else:
        raise SimcardsError(
            f"The built-in strategy '{name}' plays otherwise than when this run was made. Use that version of simcards."
        )
    return replace(player, strategy=replace(player.strategy(**stored["parameters"]), _alias=stored["label"]))


def _stored_stories(path: Path, numbers: range, strategies: Strategies) -> list[Story]:
    manifest = Manifest.read(path)
    if not manifest.hands:
        raise SimcardsError(
            f"{path} stores no single hands. Replay from the seed instead, with --variant, --seed and --hand."
        )
    rules, stored = manifest.resolved_rules(), OnDisk.open(path, manifest, partial=True)
    if max(numbers) >= stored.hands:
        raise SimcardsError(f"{path} has hands 0 to {stored.hands - 1}, not hand {max(numbers)}.")
    given = find_all(strategies, rules.game)
    lineup = Lineup(rules, tuple(_player(seat, rules.game, given) for seat in manifest.strategies), manifest.seed)
    if lineup.game.behaviour != manifest.behaviour:
        raise SimcardsError(
            f"{lineup.game.title} plays otherwise than when this run was made. Use simcards {manifest.simcards}."
        )
    stories, rows = [], None
    for hand in numbers:
        if rows is None or rows.numbers[0] != hand - hand % PART:
            rows = stored.part(hand - hand % PART)
        story = retell(lineup, hand)
        if (story.hand_row, story.seat_rows) != (
            rows.hands[:, hand % PART].tolist(),
            rows.seats[:, hand % PART].tolist(),
        ):
            raise SimcardsError(
                f"Hand {hand} does not replay to the row stored in {path}. The folder was edited, or a strategy "
                "depends on more than its view. Play the run again."
            )
        stories.append(story)
    return stories


def stories_of(
    folder: str | os.PathLike[str] | None,
    hand: Hands,
    variant: Variant | None,
    strategies: Strategies,
    options: Options,
) -> list[Story]:
    numbers = _numbers(hand)
    if (folder is None) == (variant is None):
        raise SimcardsError("Say which hand to replay: give either a run's folder, or --variant.")
    if folder is not None:
        if any(value not in (None, {}) for value in options.values()):
            raise SimcardsError("A folder brings its own players, rules and seed. Leave those out.")
        return _stored_stories(Path(folder).expanduser(), numbers, strategies)
    lineup = Request("replay", variant or "", options | Options(seed=options.get("seed") or 0)).lineup(strategies)
    return [retell(lineup, number) for number in numbers]


def replay(
    folder: str | os.PathLike[str] | None = None,
    hand: Hands = 0,
    *,
    variant: Variant | None = None,
    strategies: Strategies = None,
    players: int | None = None,
    rules: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> pd.DataFrame:
    """The moves of one hand or a range of them, from a stored run or from a `variant` and a `seed`.

    Stored hands are checked against their rows. A strategy of your own must be given again.
    """
    options: Any = {"players": players, "rules": rules, "seed": seed}
    return moves_of(stories_of(folder, hand, variant, strategies, options))
