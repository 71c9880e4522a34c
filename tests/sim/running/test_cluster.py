"""Dask, with a real scheduler and real worker processes on this machine."""

import contextlib
import importlib
import logging
import shutil
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client
from helpers import ROOT, in_new_process, lineup_of

import simcards
from simcards.sim.running import cluster as cluster_module
from simcards.sim.running.batch import play
from simcards.sim.running.cluster import Cluster
from simcards.sim.storage import parts
from simcards.sim.user_code.pickling import pack


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    simcards.simulate("ulis", hands=1)  # so that the workers find the kernel cached
    port, elsewhere = free_port(), tmp_path_factory.mktemp("workers")
    address = f"tcp://127.0.0.1:{port}"

    def start(*arguments):
        command = [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        return subprocess.Popen(command, cwd=elsewhere, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    processes = [
        start("scheduler", "--port", str(port)),
        *(start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)),
    ]
    try:
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_users_strategy_travels_with_its_helpers(cluster, monkeypatch):
    Path("far_helpers.py").write_text("def worth(card):\n    return -1.0 if card.wild else card.points\n")
    Path("far_mine.py").write_text(
        "import simcards\nfrom far_helpers import worth\n@simcards.strategy\ndef thrifty(view, "
        "card):\n    return worth(card)\n"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    for strategy in (importlib.import_module("far_mine").thrifty, "far_mine.py:thrifty"):
        there, here = (
            simcards.simulate("ulis", 2, 30_000, [strategy, "counter"], scheduler=where) for where in (cluster[0], None)
        )
        pd.testing.assert_frame_equal(there.seats, here.seats)


@pytest.mark.slow
def test_a_game_of_the_kit_travels_with_its_source_and_its_strategies(cluster):
    shutil.copy(ROOT / "tests/every_part.py", "game.py")
    asked = {"hands": 300, "strategies": "keen,random,search(rollouts=5),random"}
    there, here = (simcards.simulate("game.py", scheduler=where, **asked) for where in (cluster[0], None))
    assert there.seats.equals(here.seats)
    there, here = (
        simcards.match("president", hands=500, strategies="random", scheduler=where) for where in (cluster[0], None)
    )
    assert there.match.equals(here.match)


@pytest.mark.slow
def test_totals_and_evenings_are_the_same_there(cluster):
    there = simcards.simulate("ulis", hands=60_000, totals=True, scheduler=cluster[0], out="r")
    assert there.metrics.equals(simcards.simulate("ulis", hands=60_000).metrics)
    asked = {"aim": "points", "bankroll": 5, "rounds": 10, "hands": 5000}
    there, here = (simcards.match("uno+winner-collects", scheduler=where, **asked) for where in (cluster[0], None))
    assert there.winnings.equals(here.winnings)


@pytest.mark.slow
def test_a_learnt_player_travels_and_its_habits_are_tried_there(cluster):
    for variant in ("ulis", "kuhn-poker"):
        there, here = (simcards.learn(variant, hands=1000, scheduler=where) for where in (cluster[0], None))
        assert there.learning.equals(here.learning) and there.habits.equals(here.habits)
    assert len(there.habits)  # so short a training beats `random`, but not `counter`


@pytest.mark.slow
def test_on_another_machine_a_game_and_its_strategies_are_compiled_too():
    shutil.copy(ROOT / "tests/every_part.py", "game.py")
    Path("packed").write_bytes(pack(lineup_of("game.py", "keen")))
    Path("game.py").unlink()
    there = "from simcards.sim.user_code.pickling import unpack; lineup = unpack(open('packed', 'rb').read())"
    asked = "print(lineup.game.runs_in_python, lineup.players[0].built.in_python)"
    assert in_new_process(f"{there}; {asked}") == "False False"


def test_workers_on_another_python_are_refused_before_any_code_is_packed(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "_PYTHON", "3.99")
    monkeypatch.setattr(cluster_module, "pack", lambda work: pytest.fail("code was packed"))
    with pytest.raises(simcards.SimcardsError, match=r"worker runs Python 3\.\d+, and this machine Python 3\.99"):
        simcards.simulate("ulis", hands=10, scheduler=cluster[0], out="r")
    assert not Path("r").exists()


def test_a_worker_on_another_python_that_joins_later_unpacks_nothing(cluster, monkeypatch):
    with contextlib.closing(Cluster(cluster[0])) as workers:
        monkeypatch.setattr(cluster_module, "_PYTHON", "3.99")
        monkeypatch.setattr(cluster_module, "pack", lambda work: b"bytecode that it cannot read")
        with pytest.raises(simcards.SimcardsError, match=r"Start every worker with Python 3\.99"):
            workers.start(play, lineup_of("ulis"), range(10))()


def test_a_lost_connection_is_explained_and_dasks_logger_is_left_as_it_was(cluster):
    logger = logging.getLogger("distributed.client")
    before = logger.level, list(logger.filters)
    workers = Cluster(cluster[0])
    workers._client.close()
    with pytest.raises(simcards.SimcardsError, match=r"The cluster at .* failed"):
        workers.start(play, lineup_of("ulis"), range(10))
    workers.close()
    assert (logger.level, logger.filters) == before


@pytest.mark.slow
def test_own_metrics_agents_and_cards_give_the_same_there(cluster):
    @simcards.metric
    def drawn(events):
        return (events.event == "draw").groupby(events.hand).sum()

    agent = simcards.agent(lambda seen: seen["action_mask"].argmax(axis=1), batched=True)
    questions = [
        lambda **where: simcards.sweep("ulis", {"players": [3]}, hands=2000, metrics=drawn, **where).sweep,
        lambda **where: simcards.simulate("ulis", 2, 2000, [agent, "counter"], **where).hands,
        lambda **where: simcards.cards("ulis", hands=2000, **where).cards,
    ]
    for ask in questions:
        pd.testing.assert_frame_equal(ask(scheduler=cluster[0]), ask())


IMPORTING = """import simcards
import far_weights

@simcards.strategy
def saver(view, card):
    return far_weights.SAVE * card.wild
"""
CACHED = """import functools
import os
import simcards

@functools.cache
def sign():
    return {}

@simcards.strategy
def signed(view, card):
    return sign() * card.points
"""


@pytest.mark.slow
def test_an_edited_module_reaches_the_workers(cluster):
    Path("my.py").write_text(IMPORTING)
    for save, twin in ((-1, lambda view, card: -1 * card.wild), (+1, lambda view, card: card.wild)):
        Path("far_weights.py").write_text(f"SAVE = {save:+}")
        there = simcards.simulate("ulis", 2, 500, "my.py:saver", scheduler=cluster[0])
        assert there.hands.equals(simcards.simulate("ulis", 2, 500, simcards.strategy(twin)).hands)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::simcards.SimcardsWarning")
def test_a_cached_helper_travels(cluster):
    Path("my.py").write_text(CACHED.format("-1"))
    there, here = (simcards.simulate("ulis", 2, 50, "my.py:signed", scheduler=where) for where in (cluster[0], None))
    assert there.hands.equals(here.hands)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::simcards.SimcardsWarning")
def test_a_worker_that_plays_otherwise_is_found_out(cluster):
    Path("my.py").write_text(CACHED.format('1 if os.path.exists("my.py") else -1'))
    with pytest.raises(simcards.SimcardsError, match=r"A Dask worker plays hand \d+ otherwise"):
        simcards.simulate("ulis", 2, 50, "my.py:signed", scheduler=cluster[0])


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("compare", {}),
        ("match", {"rounds": 4}),
        ("duel", {"a": "greedy", "b": "random"}),
        ("advise", {"hand": "AH 3H", "top": "5H", "others": [3]}),
    ],
)
def test_analyses_give_the_same_tables(cluster, command, arguments):
    there, here = (
        getattr(simcards, command)("ulis", hands=3000, scheduler=where, **arguments).tables
        for where in (cluster[0], None)
    )
    for name, table in here.items():
        pd.testing.assert_frame_equal(there[name], table)


def test_a_strategys_failure_comes_back_whole(cluster):
    faulty = simcards.strategy(name="faulty")(lambda view, card: 1 / (view.turns - 30))
    with pytest.raises(simcards.SimcardsError, match=r"'faulty' failed.*ZeroDivisionError"):
        simcards.simulate("ulis", hands=100, strategies=faulty, scheduler=cluster[0])


@pytest.mark.slow
def test_losing_a_worker_loses_no_hand(cluster):
    address, workers = cluster
    seen, over = [], threading.Event()

    def kill_one():
        while not parts.present(Path("r")) and not over.is_set():
            time.sleep(0.005)
        workers[0].kill()
        seen.append(len(parts.present(Path("r"))))

    killer = threading.Thread(target=kill_one)
    killer.start()
    try:
        there = simcards.simulate("ulis", hands=1_000_000, scheduler=address, out="r")
    finally:
        over.set()
        killer.join()
    assert seen[0] < 10
    assert there.hands.equals(simcards.simulate("ulis", hands=1_000_000).hands)


@pytest.mark.slow
def test_an_unreachable_scheduler_is_a_clear_error(cli):
    refused = cli("run", "--variant", "ulis", "--scheduler", f"tcp://127.0.0.1:{free_port()}")
    assert refused.code == 2 and "Cannot reach a Dask scheduler" in refused.err and not list(Path().iterdir())


@pytest.mark.slow
def test_an_own_deck_and_an_own_effect_travel_to_the_workers(cluster):
    @simcards.effect
    def boomerang(table):
        table.draw(table.previous, 3)

    options = {"rules": {"cards.5.effect": "boomerang", "deal.cards": [3, 7, 7, 7]}, "effects": boomerang, "hands": 300}
    here, there = (simcards.simulate("uno-no-mercy", scheduler=where, **options) for where in (None, cluster[0]))
    assert there.seats.equals(here.seats)
