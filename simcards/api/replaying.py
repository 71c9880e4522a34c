"""Replaying hands from their seed."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import pandas as pd

from simcards.analyses.budget import MAX_HANDS
from simcards.analyses.moves import moves_of
from simcards.commands import printed
from simcards.sim.errors import SimcardsError, option
from simcards.sim.game import Game
from simcards.sim.keys import whole
from simcards.sim.lineup import MAX_SEED, Lineup, PlayerIdentity
from simcards.sim.own_effects import OwnEffect
from simcards.sim.replay import Story, retell
from simcards.sim.rulefiles.layers import Variant, resolve
from simcards.sim.shell import quoted
from simcards.sim.storage.files import user_path
from simcards.sim.storage.hands import OnDisk
from simcards.sim.storage.manifest import Manifest
from simcards.sim.storage.parts import PART
from simcards.strategies.built_in import built_ins
from simcards.strategies.catalogue import Strategies, find_all, seat_all
from simcards.strategies.definition import labelled
from simcards.strategies.effects import Effects, find_effects
from simcards.strategies.player import NO_FILE, Entrant

MOST_HANDS = 10_000
_SPAN = re.compile(r"\s*(\d{1,15})\s*(?:(?:\.\.|-)\s*(\d{1,15}))?\s*")
Hands = int | range | str


def _numbers(hand: Hands) -> range:
    """`4711`, `range(10, 20)`, or `"10..19"`."""
    if isinstance(hand, str) and (span := _SPAN.fullmatch(hand)):
        hand = range(int(span[1]), int(span[2] or span[1]) + 1)
    if not isinstance(hand, range):
        first = whole("hand", hand, 0, MAX_HANDS)
        hand = range(first, first + 1)
    if not hand or hand[MOST_HANDS:] or min(hand) < 0 or max(hand) > MAX_HANDS:
        raise SimcardsError(
            f"Give one hand, or a rising range of up to {MOST_HANDS:,}, as in --hand 10..19. Hands count from 0."
        )
    return hand


def _how_to_give(name: str, words: list[str]) -> str:
    if not words or f"{NO_FILE}:" in words[-1]:
        return f"Give it again, with {option(name)} and its file."
    return f"Give it again: {' '.join(map(quoted, words))}"


def _own_player(name: str, source: str, given: list[Entrant], manifest: Manifest) -> Entrant:
    namesakes = [player for player in given if player.name == name and not player.definition.is_built_in]
    if not namesakes:
        mend = _how_to_give("strategies", printed.own_strategies(manifest.origin))
        raise SimcardsError(f"This run was played with your own strategy '{name}'. {mend}")
    for player in namesakes:
        if player.source == source:
            return player
    raise SimcardsError(
        f"The strategy '{name}' has changed since this run was played. Restore it, or play the run again."
    )


def _built_in_player(name: str, behaviour: int | None, game: Game) -> Entrant:
    strategy = built_ins(game).get(name)
    if strategy is None or strategy._definition.behaviour != behaviour:
        raise SimcardsError(
            f"The built-in strategy '{name}' plays otherwise than when this run was made. Use that version of simcards."
        )
    return Entrant.of(strategy)


def _player(stored: PlayerIdentity, manifest: Manifest, game: Game, given: list[Entrant]) -> Entrant:
    """The strategy that played a stored seat. Code is never taken from the folder."""
    if "source" in stored:
        player = _own_player(stored["name"], stored["source"], given, manifest)
    else:
        player = _built_in_player(stored["name"], stored.get("behaviour"), game)
    return replace(player, strategy=labelled(player.strategy(**stored["parameters"]), stored["label"]))


def _with_code(stored: OwnEffect, given: Sequence[OwnEffect], manifest: Manifest) -> OwnEffect:
    effect = next((effect for effect in given if effect.name == stored.name), None)
    if effect is None:
        mend = _how_to_give("effects", printed.own_effects(manifest.origin))
        raise SimcardsError(f"This run was played with your own effect '{stored.name}'. {mend}")
    if effect.source != stored.source:
        raise SimcardsError(
            f"The effect '{stored.name}' has changed since this run was played. Restore it, or play the run again."
        )
    return effect


def _stored_lineup(manifest: Manifest, strategies: Strategies, effects: Sequence[OwnEffect]) -> Lineup:
    rules = manifest.rules.restored()
    rules = replace(rules, effects=tuple(_with_code(effect, effects, manifest) for effect in rules.effects))
    given = find_all(strategies, rules.game)
    players = tuple(_player(seat, manifest, rules.game, given) for seat in manifest.strategies)
    if rules.game.behaviour != manifest.behaviour:
        raise SimcardsError(
            f"{rules.game.title} plays otherwise than when this run was made. Use simcards {manifest.simcards}."
        )
    return Lineup(rules, players, manifest.seed)


def _stored_stories(path: Path, numbers: range, strategies: Strategies, effects: Sequence[OwnEffect]) -> list[Story]:
    manifest = Manifest.read(path)
    if not manifest.hands:
        raise SimcardsError(
            f"{path} stores no single hands. Replay from the seed instead, with --variant, --seed and --hand."
        )
    stored = OnDisk.open(path, manifest, partial=True)
    if max(numbers) >= stored.hands:
        raise SimcardsError(f"{path} has hands 0 to {stored.hands - 1}, not hand {max(numbers)}.")
    lineup = _stored_lineup(manifest, strategies, effects)
    stories = []
    for part, hands in groupby(numbers, key=lambda hand: hand // PART):
        rows = stored.part(part * PART)
        for hand in hands:
            story = retell(lineup, hand)
            if not story.matches(rows):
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
    players: int | None,
    rules: Mapping[str, object] | None,
    seed: int | None,
    effects: Effects,
) -> list[Story]:
    numbers = _numbers(hand)
    if folder is not None and variant is None:
        if players is not None or rules or seed is not None:
            raise SimcardsError("A folder brings its own players, rules and seed. Leave those out.")
        return _stored_stories(user_path(folder), numbers, strategies, find_effects(effects))
    if folder is None and variant is not None:
        resolved = resolve(variant, players, rules, effects=find_effects(effects))
        lineup = Lineup(resolved, seat_all(strategies, resolved), whole("seed", seed or 0, 0, MAX_SEED))
        return [retell(lineup, number) for number in numbers]
    raise SimcardsError("Say which hand to replay: give either a run's folder, or --variant.")


def replay(
    folder: str | os.PathLike[str] | None = None,
    hand: Hands = 0,
    *,
    variant: Variant | None = None,
    strategies: Strategies = None,
    players: int | None = None,
    rules: Mapping[str, object] | None = None,
    seed: int | None = None,
    effects: Effects = None,
) -> pd.DataFrame:
    """The moves of one hand or a range of them, from a stored run or from a `variant` and a `seed`.

    Stored hands are checked against their rows. A strategy or effect of your own must be given again.
    """
    return moves_of(stories_of(folder, hand, variant, strategies, players, rules, seed, effects))
