"""What `simcards check` does: a longer check of a game, under several sets of rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from simcards.sim.compiler import comparing
from simcards.sim.engine.game import Rules
from simcards.sim.kit.checking import Effort, GameCheck, GameFault
from simcards.sim.kit.loading import PlayableGame
from simcards.sim.rules.keys import Value
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.progress import Progress

_AS_GIVEN = Effort(50_000, 100_000_000, 50_000, 50_000, 300)
_OTHERWISE = Effort(10_000, 20_000_000, 3000, 5000, 30)


@dataclass(frozen=True)
class ExampleHand:
    """A hand to replay, and how its rules differ from those that were given."""

    players: int
    settings: Mapping[str, Value]
    hand: int


@dataclass(frozen=True)
class Unreached:
    """The lines that no hand reached under one set of rules, each as "my.py, line 7"."""

    players: int
    settings: Mapping[str, Value]
    lines: list[str]


@dataclass
class CheckReport:
    """The check stops at the first fault."""

    fault: str = ""
    example: ExampleHand | None = None  # of the fault, or else of a hand that was capped
    rule_sets: int = 0
    hands: int = 0
    python_hands: int = 0
    questions: int = 0
    capped: int = 0
    in_python: bool = False
    unreached: list[Unreached] = field(default_factory=list)


def _cases(rules: Rules, at_every_size: bool) -> Iterator[tuple[int, dict[str, Value]]]:
    yield rules.players, {}
    if at_every_size:
        yield from ((players, {}) for players in rules.game.seats if players != rules.players)
    tried: set[tuple[str, Value]] = set()
    for players in (rules.players, *(rules.game.seats if at_every_size else ())):  # the first table that allows each
        for key, values in rules.game.other_values(replace(rules, players=players)).items():
            yield from ((players, {key: value}) for value in values if (key, value) not in tried)
            tried |= {(key, value) for value in values}


def check_thoroughly(rules: Rules, at_every_size: bool, seed: int, progress: Progress) -> CheckReport:
    if not isinstance(rules.game, PlayableGame):
        raise SimcardsError(f"{rules.name} is no game of the kit. Give a game's file, as in `simcards check my.py`.")
    program, found = rules.game.program, CheckReport()
    cases = [
        (replace(rules.changed(settings), players=size), settings) for size, settings in _cases(rules, at_every_size)
    ]
    cases = [(case, settings) for case, settings in cases if case.is_valid]
    efforts = [_AS_GIVEN, *[_OTHERWISE] * len(cases)][: len(cases)]
    progress.expect(sum(effort.compiled_hands for effort in efforts))
    for (case, settings), effort in zip(cases, efforts, strict=True):
        players, done_before = case.players, progress.done
        try:
            coverage = GameCheck(program, case, seed, effort, progress.advance).run()
        except GameFault as fault:
            return CheckReport(str(fault), ExampleHand(players, settings, fault.hand))
        progress.expected -= effort.compiled_hands - (progress.done - done_before)  # where a hand is much work
        source = program.game_source
        lines = comparing.unreached_lines(source.functions_in_play, source.texts, coverage.probes)
        found.unreached.append(Unreached(players, settings, list(map(str, lines))))
        found.rule_sets += 1
        found.hands += coverage.compiled_hands
        found.python_hands += coverage.python_hands
        found.questions += coverage.questions
        found.capped += len(coverage.capped)
        if coverage.capped and not found.example:
            found.example = ExampleHand(players, settings, min(coverage.capped))
    found.in_python = program.in_python
    return found
