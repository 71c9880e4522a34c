"""Finding the faults of a game, each with its line and a hand that shows it."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from simcards.sim.compiler import comparing, runtime
from simcards.sim.engine.columns import CAPPED, SITTING
from simcards.sim.engine.failures import GameFailed, failure_in_hand
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import mover
from simcards.sim.kit import unseated
from simcards.sim.kit.program import Program
from simcards.sim.kit.table import machine
from simcards.sim.kit.table.asking import as_move
from simcards.sim.kit.table.following import SUCCESSION
from simcards.sim.kit.table.imagining import OTHER_OPTIONS, begin_imagining, try_imagining
from simcards.sim.kit.table.state import BROKEN, GO_ON, OPTION, STEPWISE, KitState, trail_of
from simcards.sim.native import cache
from simcards.sim.native.bits import only
from simcards.sim.native.sources import SOURCE_HASH
from simcards.sim.native.streams import Stream, pick
from simcards.sim.support.masks import members
from simcards.sim.support.printing import silenced
from simcards.sim.user_code import unhashed

_COMPILED_DIFFERS = "it plays otherwise compiled than in Python."
_KEEP_IT_DECLARED = "Keep what must last in a Number or a Zone."
_OPTIONS_LEAK = (
    "the options of seat {seat} change with cards or numbers that it cannot see, and so give them away. Offer options "
    "that do not depend on them, or first show what the seat may know."
)
_MORE_IN_PYTHON = 4  # times its share, for a game that is not compiled
_MOST_TURNS_WITH_BELIEFS = 300_000
_MOVES_A_QUESTION = 10  # a first hand is played to its end, unless it has so many times the effort's questions
_TRIES_OF_A_LINE = 8  # after the effort's questions


@dataclass(frozen=True)
class Effort:
    """A check stops at the hands or at the probes that they pass, whichever it reaches first."""

    compiled_hands: int
    probes: int
    python_probes: int  # for the first hands as Python, besides the first to reach each branch
    hands_with_beliefs: int
    questions: int  # that are all tried with other hidden cards


QUICK = Effort(10_000, 10_000_000, 2000, 300, 60)


class GameFault(GameFailed):
    def __init__(self, cause: str, hand: int = 0) -> None:
        super().__init__(cause)
        self.hand = hand


@dataclass
class Coverage:
    """What a check has done."""

    compiled_hands: int = 0
    python_hands: int = 0
    questions: int = 0
    capped: set[int] = field(default_factory=set)  # hands
    probes: set[int] = field(default_factory=set)  # that were reached


def _is_broken(state: KitState) -> bool:
    return state.position.legal == only(BROKEN)


def explain_failure(program: Program, state: KitState, seed: int, hand: int) -> str | None:
    for error in program.failures:
        if not isinstance(error, GameFailed):  # Ctrl-C, which could not be raised through the engine
            program.failures.clear()
            raise error
    limit = runtime.take_limit_met()
    state.play_straight()
    try:
        with silenced():
            unseated.play_up_to(state, seed, hand)
            unseated.play_in_python(state, seed, hand)
    except GameFailed as failure:
        return str(failure)
    if not _is_broken(state):
        seats = [state.seats[seat] for seat in range(state.rules.players)]
        has_only_ours = all(seat.is_random or seat.rollouts for seat in seats)
        return limit or (f"{program.place_of_turn}: {_COMPILED_DIFFERS}" if has_only_ours else None)
    return None


@dataclass(frozen=True)
class GameCheck:
    program: Program
    rules: Rules
    seed: int
    effort: Effort
    on_progress: Callable[[int], None] | None = None  # it is told of hands as they are played
    coverage: Coverage = field(default_factory=Coverage)

    @functools.cached_property
    def _forerunner(self) -> KitState:
        """It plays the hands that others only need to follow."""
        return unseated.new_state(self.program, self.rules, compiled=True)

    def _go_to(self, state: KitState, hand: int) -> None:
        is_next = state.schedule.has_begun and state.position.number_in_run + 1 == hand
        if self.rules.in_matches and hand % SITTING and not is_next:
            unseated.play_up_to(self._forerunner, self.seed, hand)
            SUCCESSION.take_over(state, self._forerunner)

    def _play_compiled(self, state: KitState, hand: int) -> None:
        self._go_to(state, hand)
        unseated.play_compiled(state, self.seed, hand)

    def _play_in_python(self, state: KitState, hand: int) -> None:
        self._go_to(state, hand)
        try:
            unseated.play_in_python(state, self.seed, hand)
        except GameFailed as failure:
            raise GameFault(str(failure), hand) from None

    def _refuse_lost_cards(self, state: KitState, hand: int) -> None:
        """The kit's own methods cannot make or lose a card, but code that goes behind them can."""
        layout, rules = state.position.layout, state.rules
        lying = sorted(card for place in range(rules.places) for card in members(layout.cards[place]))
        if lying != members(rules.all_cards):
            raise GameFault(f"{self.program.place_of_turn}: cards were made or lost. Use self.move().", hand)

    def _player(self, program: Program, compiled: bool) -> comparing.Play:
        return functools.partial(self._play_all, unseated.new_state(program, self.rules, compiled), compiled)

    def _play_all(self, state: KitState, compiled: bool, numbers: range) -> None:
        for hand in numbers:
            if compiled:
                self._play_compiled(state, hand)
            else:
                self._play_in_python(state, hand)
            if _is_broken(state):
                raise GameFault("", hand)
            if state.position.outcome == CAPPED:
                self.coverage.capped.add(hand)

    def _difference(self, hand: int) -> GameFault:
        program = self.program
        if program.in_python:
            return GameFault(f"{program.place_of_turn}: it does not play the same way twice. {_KEEP_IT_DECLARED}", hand)
        parting = comparing.where_they_part(
            self._player(program.traced, True), self._player(program.traced, False), hand
        )
        return GameFault(parting or f"{program.place_of_turn}: {_COMPILED_DIFFERS}", hand)

    def _rows_in_python(self, state: KitState, hand: int) -> bytes:
        self._play_in_python(state, hand)
        self._refuse_lost_cards(state, hand)
        if state.position.outcome == CAPPED:
            self.coverage.capped.add(hand)
        return unseated.rows_of(state)

    def _hands_to_compare(self) -> list[int]:
        """The first few, and the first to reach each branch; or one in which the code fails."""
        effort, is_compiled = self.effort, not self.program.in_python
        most_probes = effort.probes if is_compiled else _MORE_IN_PYTHON * effort.python_probes
        try:
            play = self._player(self.program.traced, is_compiled)
            reach = comparing.reach_of(play, range(effort.compiled_hands), most_probes, self.on_progress)
        except GameFault as fault:
            return [fault.hand]
        self.coverage.compiled_hands, self.coverage.probes = reach.hands * is_compiled, reach.probes
        affordable = reach.hands * effort.python_probes // max(1, reach.work) if is_compiled else reach.hands
        return sorted({*range(min(affordable, reach.hands)), *reach.first_hands})

    def _globals_now(self) -> tuple[object, str]:
        source = self.program.game_source
        return unhashed.globals_now(source.functions), repr(source.constants)

    def _both_ways(self) -> None:
        """Python comes first, since Ctrl-C can reach it, and it needs no wait for the compiler."""
        plain = unseated.new_state(self.program, self.rules, compiled=False)
        before = self._globals_now()
        results = {0: self._rows_in_python(plain, 0)}
        results |= {hand: self._rows_in_python(plain, hand) for hand in self._hands_to_compare() if hand}
        self.coverage.python_hands = len(results)
        if before != self._globals_now():
            raise GameFault(f"{self.program.place_of_turn}: the game changes a global. {_KEEP_IT_DECLARED}", 0)
        compiled = unseated.new_state(self.program, self.rules, compiled=True)
        for hand, rows in results.items():
            self._play_compiled(compiled, hand)
            if _is_broken(compiled) or unseated.rows_of(compiled) != rows:
                raise self._difference(hand)

    def _hands_with_beliefs(self) -> None:
        """Only in these does the machine refuse a card that a random player is offered and cannot see."""
        state, turns = unseated.new_state(self.program, self.rules, compiled=True), 0
        state.start_tracking()
        state.play_straight()
        for hand in range(min(self.coverage.compiled_hands, self.effort.hands_with_beliefs)):
            unseated.play_compiled(state, self.seed, hand)
            if _is_broken(state):
                raise GameFault(explain_failure(self.program, state, self.seed, hand) or "", hand)
            turns += state.position.step
            if turns >= _MOST_TURNS_WITH_BELIEFS:
                break

    def _questions(self) -> Iterator[tuple[int, KitState]]:
        """Each open question of the first hands, as a table of `random` plays them."""
        state = unseated.new_state(self.program, self.rules, compiled=False)
        state.start_tracking()
        for seat in range(self.rules.players):
            state.keep_trail(seat, self.program.new_trail(guesses=1, probes=0))
        state.way, state.is_straight = STEPWISE, False
        moves = itertools.count()
        for hand in range(self.effort.questions):
            unseated.play_in_python(state, self.seed, hand)  # up to its first question
            most_moves = self.effort.questions * (1 if hand else _MOVES_A_QUESTION)
            while state.position.legal and next(moves) < most_moves:
                if state.position.legal == only(GO_ON):
                    machine.apply(state, GO_ON)
                    continue
                yield hand, state
                machine.apply(state, as_move(OPTION, pick(mover(state).stream, state.question.options)))
            if state.position.legal:
                return

    def _options_leak(self, state: KitState, stream: Stream) -> bool:
        world = self.program.state_kind()
        if trail_of(state, state.position.turn).is_lost or not begin_imagining(state, world):
            return False
        return (
            try_imagining(state, world, trail_of(state, state.position.turn), stream) == OTHER_OPTIONS
            and not world.misplaces
        )

    def _hidden_cards(self) -> None:
        stream, hand = Stream(), 0
        late_tries: Counter[str] = Counter()
        try:
            for hand, state in self._questions():
                place = self.program.place_of_halt
                late_tries[place] += self.coverage.questions >= self.effort.questions
                if late_tries[place] > _TRIES_OF_A_LINE and state.position.step % _MOVES_A_QUESTION:
                    continue
                self.coverage.questions += 1
                if self._options_leak(state, stream):
                    raise GameFault(f"{place}: {_OPTIONS_LEAK.format(seat=state.position.turn)}", hand)
        except GameFault:
            raise
        except GameFailed as failure:
            raise GameFault(str(failure), hand) from None

    def run(self) -> Coverage:
        """Raises `GameFault` at the first fault."""
        with silenced():
            self._both_ways()
            if self.rules.game.reference:
                self._hands_with_beliefs()
                self._hidden_cards()
        if len(self.coverage.capped) == max(self.coverage.compiled_hands, self.coverage.python_hands) > 1:
            raise GameFault(
                f"{self.program.place_of_turn}: no hand ended within {self.rules['play.max_turns']:,} turns. Call "
                "self.end() when a hand is over, or raise play.max_turns.",
                0,
            )
        return self.coverage


def check_quickly(program: Program, rules: Rules) -> None:
    """Once for each version of a game, where its hash covers all of it."""
    key = f"checked {SOURCE_HASH} {program.game_source.source} {rules.players} {rules.identity}"
    if cache.load(key):
        return
    try:
        GameCheck(program, rules, 0, QUICK).run()
    except GameFault as fault:
        raise failure_in_hand(rules.title, str(fault), 0, fault.hand) from None
    if not program.in_python:
        cache.save(key, True)
