"""Showing that stored hands are still what their lineup plays, before any are reused."""

from collections.abc import Iterator
from pathlib import Path

from simcards.sim.running.batch import Rows
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.storage import parts
from simcards.sim.storage.folder import Folder
from simcards.sim.storage.parts import DamagedPart, TableLayout
from simcards.sim.storage.sums import DamagedSums, are_equal, read_sums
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


def _changed(lineup: Lineup, how: str) -> str:
    kinds = "strategies or effects" if lineup.effects else "strategies"
    return f"other {kinds}: {how}, so their code or its data has changed"


def _other_rows(stored: Rows, lineup: Lineup, runner: Runner, sample_will_do: bool) -> str:
    first = int(stored.numbers[0])
    if sample_will_do:
        stored = stored.before(first + max(1, int(_SAMPLE / lineup.cost)))
    pieces = next(runner.rows(lineup, [range(first, first + len(stored.numbers))]))
    differing = Rows.joined(list(pieces)).differing_from(stored)
    return _changed(lineup, f"hand {differing[0]} now goes otherwise") if len(differing) else ""


def _other_parts(found: Folder, lineup: Lineup, runner: Runner, sample_will_do: bool) -> str:
    starts = parts.present(found.path)
    if sample_will_do:
        starts = sorted({*starts[:1], *starts[-1:]})
    for stored in _readable(found.path, TableLayout.of(found.manifest), starts):
        if difference := _other_rows(stored, lineup, runner, sample_will_do):
            return difference
    return ""


def _other_sums(found: Folder, lineup: Lineup, runner: Runner, sample_will_do: bool) -> str:
    try:
        stored = read_sums(found.path, found.manifest)
    except DamagedSums:
        stored = None
    if stored is None:
        return ""
    difference = _other_rows(stored.first_rows, lineup, runner, sample_will_do)
    if difference or sample_will_do:
        return difference
    now = next(runner.totals([(lineup, range(stored.hands))]))
    return "" if are_equal(stored.totals, now) else _changed(lineup, "its hands now add up otherwise")


def other_play(found: Folder, lineup: Lineup, runner: Runner) -> str:
    """How the lineup differs from the one of the same identity that played the folder's hands, or nothing.

    Where the hash covers all of a user's code, a sample confirms it. Otherwise only playing every hand again can,
    and so too after another release, which may have shown a player other things.
    """
    if not found.parts() or not lineup.has_own_code:
        return ""
    if lineup.has_agent:
        return "an agent, whose policy may have changed; such a run is never resumed or extended"
    is_of_this_release = found.manifest.simcards == VERSION
    sample_will_do = lineup.is_fully_hashed and is_of_this_release
    if not sample_will_do:
        cause = "A strategy uses more than plain helpers and data" if is_of_this_release else "simcards has changed"
        log.info("%s, so the hands in %s are played again.", cause, found.path)
    recheck = _other_sums if found.manifest.only_totals else _other_parts
    return recheck(found, lineup, runner, sample_will_do)
