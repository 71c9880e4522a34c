"""A few hands at random, with nobody seated: for checking a game, and for counting what its hands cost."""

from typing import NamedTuple

from simcards.sim.engine.columns import SITTING
from simcards.sim.engine.game import Rules
from simcards.sim.engine.protocols import MatchPlan
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.state import begin_with_key
from simcards.sim.kit.program import Program
from simcards.sim.kit.table import machine
from simcards.sim.kit.table.following import SUCCESSION, key_of_next_hand
from simcards.sim.kit.table.imagining import ROLLOUT_TURNS
from simcards.sim.kit.table.state import KitState
from simcards.sim.native.jit import entry
from simcards.sim.support.printing import silenced

_MOST_HANDS, _MOST_TURNS = 200, 20_000
_MOST_TURNS_IN_PYTHON = 1000
# In cards moved, laps of loops and questions asked:
_WORK_OF_A_TURN = 2
_WORK_OF_STANDARD = 250  # a hand of it takes as long as this much
_WORK_OF_A_ROLLOUT = 200  # besides its turns: imagining the hand, and running its step again


class Cost(NamedTuple):
    hand: float  # where one of `standard` costs 1
    rollout: float  # as `GameType.rollout_cost`


def new_state(program: Program, rules: Rules, compiled: bool) -> KitState:
    """A state that plays straight through, as a table of `random` would."""
    state = program.state_kind()
    state.rules = rules.game.engine.tables(rules)["rules"]  # type: ignore[assignment]
    program.link(state, compiled)
    state.allocate("seats")
    for seat in range(rules.players):
        state.seats[seat].is_random = True
    if rules.in_matches:
        SUCCESSION.follow(state, MatchPlan(rules.scoring.target))
    state.play_straight()
    return state


def play_in_python(state: KitState, seed: int, hand: int) -> None:
    begin_with_key(state, key_of_next_hand(state, seed, hand), hand)
    machine.deal(state)


play_compiled = entry(play_in_python)


def play_up_to(state: KitState, seed: int, hand: int) -> None:
    """The earlier hands of its sitting, as far as the state has not just played them."""
    first, last = hand - hand % SITTING, state.position.number_in_run
    if not state.position.in_matches or not state.schedule.in_sittings:
        return
    for earlier in range(last + 1 if state.schedule.has_begun and first <= last < hand else first, hand):
        play_compiled(state, seed, earlier)


def rows_of(state: KitState) -> bytes:
    rows = HandRecord()
    machine.record(state, rows)
    return bytes(rows)


def cost_of(program: Program, rules: Rules) -> Cost:
    """From the counted moves of the first hands."""
    state = new_state(program, rules, compiled=True)
    position = state.position
    most_turns = _MOST_TURNS_IN_PYTHON if program.in_python else _MOST_TURNS
    hands = turns = moves = questions = 0
    with silenced():
        while hands < _MOST_HANDS and turns < most_turns:
            play_compiled(state, 0, hands)
            hands += 1
            turns += position.step + 1
            questions += position.questions
            moves += position.moved + position.moved_along
    work = moves + questions + state.laps + _WORK_OF_A_TURN * turns
    work_a_hand = max(_WORK_OF_STANDARD, work / hands)
    share_played_out = min(0.5, ROLLOUT_TURNS * hands / turns)
    rollout_in_hands = share_played_out + _WORK_OF_A_ROLLOUT / work_a_hand
    return Cost(work_a_hand / _WORK_OF_STANDARD, rollout_in_hands * questions / hands / rules.players)
