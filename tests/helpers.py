import math
from pathlib import Path

from simcards.sim.lineup import Lineup
from simcards.sim.native.structs import call_address
from simcards.sim.replay import moves_played
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.state import begin_hand
from simcards.strategies.catalogue import seat_all

ROOT = Path(__file__).parent.parent
SIX_VERSIONS = ["standard", "every-card", "carte-et-maou", "ulis", "queen-of-hearts", "thirty-two"]
ONE_OF_EACH_GAME = ["ulis", "cheat", "go-fish", "old-maid"]


def lineup_of(variant, strategies=None, players=None, rules=None, seed=0):
    resolved = resolve(variant, players, rules, quiet=True)
    return Lineup(resolved, seat_all(strategies, resolved), seed)


def copy_of(state):
    return type(state).from_buffer_copy(state)


def choice(state):
    return call_address(state.chairs[state.turn].address, state)


def positions(lineup, hand):
    """The state before each move of a hand, and at its end. It is the same object each time."""
    machine, state = lineup.game.part("machine"), lineup.new_state()
    surface = lineup.game.part("surface").Surface(lineup.rules)
    state.tracking = True
    begin_hand(state, lineup.seed, hand)
    machine.deal(state)
    yield state
    for move in moves_played(lineup, state, hand):
        assert move in surface.moves(state).values()
        machine.apply(state, move)
        yield state


def standard_errors_apart(first, second):
    error = math.sqrt(first.var() / len(first) + second.var() / len(second))
    return (
        abs(first.mean() - second.mean()) / error
        if error
        else abs(first.mean() - second.mean()) * math.inf
        if first.mean() != second.mean()
        else 0
    )


def row(frame, **keys):
    for column, value in keys.items():
        frame = frame[frame[column] == value]
    assert len(frame) == 1, frame
    return frame.iloc[0]


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
