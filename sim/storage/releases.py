"""Folders of another release, whose game or players have changed since: they open, but cannot be played again."""

import contextlib
import re
from collections.abc import Mapping
from pathlib import Path

from simcards.sim.storage.manifest import Manifest
from simcards.sim.support.errors import SimcardsError, log
from simcards.sim.support.version import VERSION, release_of

_NAMED_AFTER_ITS_RUN = re.compile(r"([\w+-]+-\d+p)-[0-9a-f]{8}")


def behaviours_in(manifest: Manifest) -> dict[str, int]:
    """Of the built-in players that decide moves at its table, by name."""
    behaviours = {}
    for seat in manifest.strategies:
        if "source" not in seat:
            behaviours[seat["name"]] = seat.get("behaviour", 1)
        elif seat["name"].startswith("search-with-"):
            behaviours["search"] = seat.get("behaviour", 1)
    return behaviours


def what_changed(stored: Manifest, of_game: int, of_players: Mapping[str, int]) -> str:
    """What has another behaviour now than these, as a clause; or nothing."""
    if stored.behaviour != of_game:
        game = stored.rules.restored_game()
        return f"the kit that plays {game.title} has changed" if game.is_own else f"{game.title} has changed"
    for name, behaviour in behaviours_in(stored).items():
        if of_players.get(name, behaviour) != behaviour:
            return f"the player '{name}' has changed"
    return ""


def change_between(stored: Manifest, wanted: Manifest) -> str:
    if stored.rules.game != wanted.rules.game:
        return ""
    return what_changed(stored, wanted.behaviour, behaviours_in(wanted))


def who_can_play(stored: Manifest, path: Path, change: str) -> str:
    return (
        f"Since {path} was made, {change}, so this simcards cannot play its hands. "
        f"For that, install {release_of(stored.simcards)}. `report` and `load` still open it here."
    )


def hint_at_release(stored: Manifest) -> str:
    """To end a message on hands that go otherwise for no known reason."""
    if stored.simcards == VERSION:
        return ""
    return f" If you have changed nothing, use {release_of(stored.simcards)}."


def _apart_from_behaviours(manifest: Manifest) -> object:
    seats = [(seat["label"], seat["parameters"], seat.get("source")) for seat in manifest.strategies]
    return manifest.rules_hash, seats, manifest.seed


def tell_of_earlier_run(path: Path, wanted: Manifest) -> None:
    """A default folder is named after the behaviours too, so the same command would silently begin another."""
    named = _NAMED_AFTER_ITS_RUN.fullmatch(path.name)
    is_first_behaviour = {wanted.behaviour, *behaviours_in(wanted).values()} == {1}
    if not named or not wanted.hands or is_first_behaviour:
        return
    for neighbour in sorted(path.parent.glob(f"{named[1]}-*")):
        with contextlib.suppress(SimcardsError):
            stored = Manifest.read(neighbour)
            change = change_between(stored, wanted)
            if change and _apart_from_behaviours(stored) == _apart_from_behaviours(wanted):
                log.warning("%s This run begins anew, in %s.", who_can_play(stored, neighbour, change), path)
