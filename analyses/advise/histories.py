"""Deals that agree with what a seat has seen and with the moves so far, in compiled code.

A *guess* is an order for each shuffle, and the keys of all other chance. It *fits* if the moves can be made in it. A
search finds one that fits, and a Metropolis chain walks from there to others. That chain takes the others to have
moved at random. So each deal then gets a weight, by how much likelier their strategy makes their moves.
"""

import math

from simcards.sim.engine.game import GameType
from simcards.sim.engine.sampler import FOLLOW_PLAN
from simcards.sim.engine.script import AS_SEEN, BY_ITS_END, BY_PLAN, NO_MOVE, UNSEEN
from simcards.sim.engine.state import State, begin_with_key, is_legal, mover
from simcards.sim.engine.steering import MOST_GIVEN, DealPlan
from simcards.sim.native.bits import has, lowest, size_of
from simcards.sim.native.calls import call_address
from simcards.sim.native.jit import Bundle, kernel, named, outlined
from simcards.sim.native.streams import Stream, derive, fraction
from simcards.sim.native.structs import F64, I8, I16, I64, Ints, Row, Struct, clear, row, struct
from simcards.sim.running.lineup import next_key_of
from simcards.sim.running.loop import for_each_machine
from simcards.strategies.search.rollouts import sampler_of

MOST_MOVES = 1000
AT_RANDOM = (0.0, 0.02, 0.1, 0.3, 0.6, 1.0)  # the shares of their moves that the others may be taken to make so
_TIMES_ASKED = 4  # a strategy, for how likely it makes a move
_MOST_UNSEEN = 1000  # moves in a row


@struct
class Step(Struct):
    """As a `ScriptedMove`."""

    move: int
    phases: int
    other: int
    how: int
    public: int
    face: int


@struct
class Script(Struct):
    seat: int
    must_be_asked: bool  # that seat, in the end
    pauses: int  # the set of moves that only let the hand go on
    chooses_evenly: bool  # the strategy of the others
    unseen_at_random: float  # the share of unseen moves that `random` makes in its place
    address_of_random: int
    moves: int
    steps: Row[Step] = row(Step, MOST_MOVES)
    seen: int  # cards, each of which has lain in its zone at some time
    zone: Ints = row(I16, MOST_GIVEN)
    face: Ints = row(I16, MOST_GIVEN)
    copies: Ints = row(I16, MOST_GIVEN)


@struct
class Guess(Struct):
    plan: DealPlan
    shuffles: int  # that it plans
    key: int
    move_keys: Ints = row(I64, MOST_MOVES)  # for those that a strategy makes


@struct
class Fit(Struct):
    """How far a guess agrees."""

    moves: int
    seen: int
    is_asked: bool
    log_chance: float  # of the others' moves, had they been random
    is_seen: Ints = row(I8, MOST_GIVEN)
    log_weights: Row[float] = row(F64, len(AT_RANDOM))


@kernel
def fits(script: Script, fit: Fit) -> bool:
    return fit.moves == script.moves and fit.seen == script.seen and (fit.is_asked or not script.must_be_asked)


@kernel
def _add_weights(fit: Fit, times_likelier: float) -> None:
    for index, share in enumerate(AT_RANDOM):
        weight = (1 - share) * times_likelier + share
        fit.log_weights[index] += math.log(weight) if weight else -math.inf


def _mover_of_steps(game: GameType, owner: str) -> Bundle:
    observer, apply, first_move = game.engine.observer, game.engine.machine.apply, sampler_of(game).first_move
    assert observer
    allows = observer.allows

    def move_of(state: State, step: Step) -> int:
        """NO_MOVE if it is not legal."""
        position = state.position
        for move in (step.move, step.other):
            if has(step.phases, position.phase) and is_legal(position.legal, move) and allows(state, move):
                return move
        return NO_MOVE

    def make(state: State, step: Step) -> bool:
        move = first_move(state, step.move) if step.how == BY_PLAN else move_of(state, step)
        if step.how != BY_PLAN and move == NO_MOVE:
            return False
        if move != FOLLOW_PLAN:
            apply(state, move)
        return True

    outlined(named(move_of, owner))
    return Bundle(f"{owner}.steps", make=outlined(named(make, owner)), move_of=move_of)


@for_each_machine
def retracing(game: GameType) -> Bundle:
    """`retrace` plays a guess as far as it fits, and `make` makes one more move."""
    owner, machine, sampler = f"advise.{game.machine_name}", game.engine.machine, sampler_of(game)
    deal, apply, copies_in, next_key = machine.deal, machine.apply, machine.copies_in, next_key_of(game)
    options_in, option_of, broken = sampler.options, sampler.option_of, game.engine.broken
    steps = _mover_of_steps(game, owner)

    def look_around(state: State, script: Script, fit: Fit) -> bool:
        """Returns whether the hand goes on."""
        position = state.position
        while position.legal and not position.legal & ~script.pauses:
            apply(state, lowest(position.legal))
        for index in range(script.seen if fit.seen < script.seen else 0):
            if (
                not fit.is_seen[index]
                and copies_in(state, script.zone[index], script.face[index]) >= script.copies[index]
            ):
                fit.is_seen[index] = 1
                fit.seen += 1
        return bool(position.legal) and not position.legal & broken

    def weigh(state: State, move: int, options: int, fit: Fit) -> None:
        seat, alike = mover(state), 0
        clear(seat.plan)
        option = option_of(state, move)
        for _ in range(_TIMES_ASKED):
            alike += option_of(state, call_address(seat.address, state)) == option
            clear(seat.plan)
        _add_weights(fit, options * alike / _TIMES_ASKED)

    def let_the_strategy_move(state: State, script: Script, step: Step, key: int) -> bool:
        seat, stream = mover(state), Stream()
        stream.counter, seat.stream.counter = derive(key, 0), derive(key, 1)
        address = script.address_of_random if fraction(stream) < script.unseen_at_random else seat.address
        for _ in range(_MOST_UNSEEN):
            move = call_address(address, state)
            is_the_end = step.how == UNSEEN or not move or bool(move & step.public)
            ends_otherwise = is_the_end and step.how == BY_ITS_END and move & step.public != step.move
            if ends_otherwise or not is_legal(state.position.legal, move):
                return False
            apply(state, move)
            if is_the_end:
                return True
        return False

    def repeat_a_move(state: State, script: Script, step: Step, fit: Fit, weighs: bool) -> bool:
        move = steps.move_of(state, step)
        if move == NO_MOVE:
            return False
        options = size_of(options_in(state)) if step.how == AS_SEEN and state.position.turn != script.seat else 1
        if options > 1:
            fit.log_chance -= math.log(options)
            if weighs and not script.chooses_evenly:
                weigh(state, move, options, fit)
        apply(state, move)
        return True

    def retrace(state: State, script: Script, guess: Guess, fit: Fit, weighs: bool) -> bool:
        clear(fit)
        state.position.steering.shuffles = guess.shuffles
        begin_with_key(state, next_key(state, guess.key, 0), 0)
        deal(state)
        goes_on = look_around(state, script, fit)
        while goes_on and fit.moves < script.moves:
            step = script.steps[fit.moves]
            if step.how == UNSEEN or step.how == BY_ITS_END:
                is_made = has(step.phases, state.position.phase) and let_the_strategy_move(
                    state, script, step, guess.move_keys[fit.moves]
                )
            else:
                is_made = repeat_a_move(state, script, step, fit, weighs)
            if not is_made:
                return False
            fit.moves += 1
            goes_on = look_around(state, script, fit)
        fit.is_asked = goes_on and state.position.turn == script.seat
        return fits(script, fit)

    for part in (look_around, weigh, let_the_strategy_move, repeat_a_move, retrace):
        outlined(named(part, owner))
    return Bundle(owner, retrace=retrace, make=steps.make)
