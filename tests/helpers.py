import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

from simcards.sim.engine.features import ALL_QUESTIONS, ChoiceFeatures
from simcards.sim.engine.state import mover
from simcards.sim.games.registry import GAMES
from simcards.sim.native.calls import call_address
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.replay import moves_played
from simcards.sim.running.runner import Runner
from simcards.strategies.catalogue import find, seat_all
from simcards.strategies.effects import find_effects
from simcards.strategies.learning.finishing import trained
from simcards.strategies.learning.player import Home, Learnt
from simcards.strategies.learning.settings import TrainingSettings
from simcards.strategies.learning.training import Training

ROOT = Path(__file__).parent.parent
SIX_VERSIONS = ["standard", "every-card", "carte-et-maou", "ulis", "queen-of-hearts", "thirty-two"]
OTHER_GAMES = [game.baseline for game in GAMES.values() if game.name != "eights"]
ONE_OF_EACH_GAME = ["ulis", *OTHER_GAMES]


def one_in(step, cases):
    """Like cases of one test. Every `step`th is always run, and `make thorough` runs them all."""
    return [
        pytest.param(case, marks=[pytest.mark.thorough] if place % step else []) for place, case in enumerate(cases)
    ]


def lineup_of(variant, strategies=None, players=None, rules=None, seed=0, effects=None):
    resolved = resolve(variant, players, rules, quiet=True, effects=find_effects(effects))
    return Lineup(resolved, seat_all(strategies, resolved), seed)


def choice(state):
    return call_address(mover(state).address, state)


def positions(lineup, number, advised=()):
    """The hand before each move, and at its end. It is the same object each time."""
    hand = Hand(lineup.rules, lineup.new_state(tracking=True, advised=advised))
    hand.deal_to(lineup, number)
    yield hand
    for move in moves_played(lineup, hand, number):
        assert move in hand.moves().values()
        hand.apply(move)
        yield hand


def standard_errors_apart(first, second):
    gap = abs(first.mean() - second.mean())
    error = math.sqrt(first.var() / len(first) + second.var() / len(second))
    if not error:
        return math.inf if gap else 0
    return gap / error


def in_new_process(code, folder=None, **environment):
    """Returns what it printed."""
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, cwd=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def row(frame, **keys):
    for column, value in keys.items():
        frame = frame[frame[column] == value]
    assert len(frame) == 1, frame
    return frame.iloc[0]


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def trained_player(lineup, hands, opponent=None, workers=1, seed=0, folder=None):
    with Runner(workers) as runner:
        finished = trained(Training(TrainingSettings(lineup.rules, seed, opponent, hands), runner, folder))
    return Learnt(Home.of(lineup.rules), (finished.network,))


def as_learnt(lineup, hands=40):
    """The lineup with a barely trained player in every seat. Its weights are still mostly chance."""
    strategy = trained_player(lineup, hands).as_strategy(lineup.game, "learnt", "")
    return lineup.all_playing(find(strategy, lineup.game))


def features_in(state, game):
    described = ChoiceFeatures(foreseen=ALL_QUESTIONS)
    if game.engine.features.is_open(state):
        game.engine.features.describe(state, described)
    return described.option[: described.options], described.keys[: described.keys_used]
