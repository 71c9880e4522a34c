"""Replaying hands from their seed."""

import os
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path

import pandas as pd

from simcards.analyses.replay_table import moves_of
from simcards.api.events import KnownHands
from simcards.api.hand_numbers import Hands, hand_numbers
from simcards.commands.stored_lineup import stored_lineup
from simcards.reports import notebook
from simcards.sim.rulefiles.aims import with_aim
from simcards.sim.rulefiles.given import with_given
from simcards.sim.rulefiles.layers import Variant, resolve
from simcards.sim.rules.keys import whole
from simcards.sim.running.lineup import MAX_SEED, Lineup
from simcards.sim.running.replay import Story, retell
from simcards.sim.storage.files import user_path
from simcards.sim.storage.manifest import Manifest
from simcards.sim.storage.parts import PART
from simcards.sim.storage.releases import hint_at_release
from simcards.sim.storage.sums import open_sums
from simcards.sim.support.errors import SimcardsError
from simcards.strategies.catalogue import Strategies, seat_all
from simcards.strategies.effects import Effects, find_effects

MOST_HANDS = 10_000
_FOLDER_OR_VARIANT = "Say which hand to replay: give either a run's folder, or --variant."


def _stored_stories(known: KnownHands, numbers: range) -> list[Story]:
    stories = []
    for part, hands in groupby(numbers, key=lambda hand: hand // PART):
        rows = known.stored.part(part * PART)
        for hand in hands:
            stories.append(retell(known.lineup, hand))
            if not stories[-1].matches(rows):
                raise known.mismatch(hand)
    return stories


def _summed_stories(path: Path, manifest: Manifest, lineup: Lineup, numbers: range) -> list[Story]:
    """Only the first hands have rows, so the first and the last of those vouch for the others."""
    sums = open_sums(path, manifest, partial=True)
    if max(numbers) >= sums.hands:
        raise SimcardsError(f"The run has hands 0 to {sums.hands - 1}, not hand {max(numbers)}.")
    with_rows = range(len(sums.first_rows.numbers))
    stories = {hand: retell(lineup, hand) for hand in sorted({*numbers, with_rows[0], with_rows[-1]})}
    for hand, story in stories.items():
        if hand in with_rows and not story.matches(sums.first_rows):
            raise SimcardsError(
                f"Hand {hand} does not replay to the row that is stored. Play the run again.{hint_at_release(manifest)}"
            )
    return [stories[hand] for hand in sorted(numbers)]


def stories_of(
    folder: str | os.PathLike[str] | None,
    hand: Hands,
    variant: Variant | None,
    strategies: Strategies,
    players: int | None,
    rules: Mapping[str, object] | None,
    seed: int | None,
    effects: Effects,
    aim: str | None,
    given: Mapping[str, object] | None,
) -> list[Story]:
    numbers = hand_numbers(hand, MOST_HANDS)
    if folder is not None:
        if players is not None or rules or given or aim is not None or seed is not None:
            raise SimcardsError("A folder brings its own players, rules, aim, cards and seed. Leave those out.")
        path = user_path(folder)
        manifest = Manifest.read(path)
        if variant is not None and not manifest.rules.own_game:
            raise SimcardsError(_FOLDER_OR_VARIANT)
        if manifest.only_totals:
            lineup = stored_lineup(path, manifest, strategies, find_effects(effects), variant)
            return _summed_stories(path, manifest, lineup, numbers)
        return _stored_stories(KnownHands.of(folder, numbers, strategies, effects, variant), numbers)
    if variant is not None:
        resolved = with_aim(resolve(variant, players, rules, effects=find_effects(effects)), aim)
        resolved = with_given(resolved, given, aim)
        lineup = Lineup(resolved, seat_all(strategies, resolved), whole("seed", seed or 0, 0, MAX_SEED))
        return [retell(lineup, number) for number in numbers]
    raise SimcardsError(_FOLDER_OR_VARIANT)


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
    aim: str | None = None,
    given: Mapping[str, object] | None = None,
) -> pd.DataFrame:
    """The moves of one hand or a range of them, from a stored run or from a `variant` and a `seed`.

    Stored hands are checked against their rows. A game, strategy or effect of your own must be given again.
    """
    stories = stories_of(folder, hand, variant, strategies, players, rules, seed, effects, aim, given)
    moves = moves_of(stories)
    # On this frame alone, so that what is made from it is a plain table again.
    object.__setattr__(
        moves, "_repr_html_", lambda: notebook.replay_html(stories, pd.DataFrame._repr_html_(moves) or "")
    )
    return moves
