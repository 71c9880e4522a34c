"""The check against Python, for games, strategies and effects alike.

Code with probes plays many hands, and the first to reach each branch is then played both compiled and as Python.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from types import FunctionType

import numpy as np

from simcards.sim.compiler import probes, runtime
from simcards.sim.compiler.obstacles import SourceLine
from simcards.sim.compiler.probes import LOG
from simcards.sim.support.errors import SimcardsError
from simcards.sim.user_code import sources

Play = Callable[[range], object]
_LARGEST_BATCH = 256  # hands
_OUR_FAULT = "Unless the code keeps something from hand to hand, this is a fault of simcards."


@dataclass
class Reach:
    hands: int = 0  # that were played
    work: int = 0  # how many probes they passed
    first_hands: list[int] = field(default_factory=list)  # to reach some probe
    probes: set[int] = field(default_factory=set)  # that were reached


def _marks() -> np.ndarray[tuple[int], np.dtype[np.uint8]]:
    return np.frombuffer(LOG.is_reached, np.uint8)


def _first_hands(play: Play, numbers: range) -> Iterator[int]:
    """Hands that reach something new are played again by halves."""
    before = _marks().copy()
    play(numbers)
    if np.array_equal(before, _marks()):
        return
    if len(numbers) == 1:
        yield numbers[0]
        return
    _marks()[:], work = before, LOG.count
    yield from _first_hands(play, numbers[: len(numbers) // 2])
    yield from _first_hands(play, numbers[len(numbers) // 2 :])
    LOG.count = work


def reach_of(
    play_traced: Play, numbers: range, most_probes: int, on_progress: Callable[[int], None] | None = None
) -> Reach:
    """It stops early once the hands have passed so many probes, which measures their work."""
    reach = Reach()
    with probes.lock:
        _marks()[:] = LOG.count = 0
        while reach.hands < len(numbers) and LOG.count < most_probes:
            affordable = (most_probes - LOG.count) * reach.hands // max(1, LOG.count)
            batch = numbers[reach.hands :][: max(1, min(reach.hands, affordable, _LARGEST_BATCH))]
            reach.first_hands += _first_hands(play_traced, batch)
            reach.hands += len(batch)
            if on_progress:
                on_progress(len(batch))
        reach.probes, reach.work = set(map(int, np.flatnonzero(_marks()))), LOG.count
    return reach


def unreached_lines(functions: Iterable[FunctionType], texts: sources.Texts, reached: set[int]) -> list[SourceLine]:
    """The first line of each block that was not entered."""
    lines = set()
    for function in functions:
        if tree := sources.tree_at_hand(function, texts):
            its_probes = probes.probes_in(probes.with_probes(tree, function.__code__.co_filename))
            missed = (probe for number, probe in its_probes.items() if number not in reached)
            lines |= {SourceLine(probe.file, probe.line) for probe in missed if probe.starts_a_block}
    return sorted(lines)


def _log_of(play: Play, hand: int) -> list[tuple[int, int]]:
    LOG.count = 0
    with contextlib.suppress(SimcardsError):
        play(range(hand, hand + 1))
    return [(probe, number) for probe, number in LOG.entries[: LOG.count]]


def _line(entry: tuple[int, int]) -> SourceLine:
    probe = probes.probe_numbered(entry[0])
    return SourceLine(probe.file, probe.line)


def where_they_part(play_traced: Play, play_traced_in_python: Play, hand: int) -> str:
    """For a hand whose rows differ: the first line at which the two do, if the probes show it."""
    with probes.lock:
        runtime.take_limit_met()
        compiled = _log_of(play_traced, hand)
        if limit := runtime.take_limit_met():
            return limit
        in_python = _log_of(play_traced_in_python, hand)
    for ours, theirs in zip(compiled, in_python, strict=False):
        if ours[0] != theirs[0]:
            return f"{_line(theirs)}: Python gets here, but compiled code to {_line(ours)}. {_OUR_FAULT}"
        if ours != theirs:
            return f"{_line(ours)}: this comes to {theirs[1]} in Python, but to {ours[1]} compiled. {_OUR_FAULT}"
    shorter = min(compiled, in_python, key=len)
    if not shorter or len(compiled) == len(in_python):
        return ""
    who = "compiled code" if shorter is compiled else "Python"
    return f"{_line(shorter[-1])}: after this, only {who} stops. {_OUR_FAULT}"
