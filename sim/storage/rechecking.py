"""Showing that stored hands are still what their lineup plays, before any are reused."""

from collections.abc import Iterator
from pathlib import Path

from simcards.sim.running.batch import Rows
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.storage import parts
from simcards.sim.storage.folder import Folder
from simcards.sim.storage.parts import DamagedPart, TableLayout
from simcards.sim.support.errors import log
from simcards.sim.support.version import VERSION

_SAMPLE = 2000  # hands of `random`


def _readable(path: Path, layout: TableLayout, starts: list[int]) -> Iterator[Rows]:
    """A damaged part is never reused, so it needs no check."""
    for start in starts:
        try:
            rows = parts.read_rows(path, layout, start)
        except DamagedPart:
            continue
        if rows:
            yield rows


def other_play(found: Folder, lineup: Lineup, runner: Runner) -> str:
    """How the lineup differs from the one of the same identity that played the folder's hands, or nothing.

    Where the hash covers all of a user's code, a sample confirms it. Otherwise only playing every hand again can,
    and so too after another release, which may have shown a player other things.
    """
    path = found.path
    starts = parts.present(path) if found.manifest.hands else []
    if not starts or not lineup.has_own_code:
        return ""
    if lineup.has_agent:
        return "an agent, whose policy may have changed; such a run is never resumed or extended"
    is_of_this_release = found.manifest.simcards == VERSION
    sample_will_do = lineup.is_fully_hashed and is_of_this_release
    if sample_will_do:
        starts = sorted({starts[0], starts[-1]})
    else:
        cause = "A strategy uses more than plain helpers and data" if is_of_this_release else "simcards has changed"
        log.info("%s, so the hands in %s are played again.", cause, path)
    for stored in _readable(path, TableLayout.of(found.manifest), starts):
        first = int(stored.numbers[0])
        if sample_will_do:
            stored = stored.before(first + max(1, int(_SAMPLE / lineup.cost)))
        pieces = next(runner.rows(lineup, [range(first, first + len(stored.numbers))]))
        now = Rows.joined(list(pieces))
        for hand in now.differing_from(stored):
            kinds = "strategies or effects" if lineup.effects else "strategies"
            return f"other {kinds}: hand {hand} now goes otherwise, so their code or its data has changed"
    return ""
