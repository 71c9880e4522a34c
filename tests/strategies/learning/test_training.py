"""Tiny trainings. benchmarks/learning.py has the real ones."""

import logging
from pathlib import Path

import numpy as np
import pytest
from helpers import lineup_of, trained_player

from simcards.sim.engine.columns import WHOLE_WIN, WIN
from simcards.sim.running.batch import play
from simcards.strategies.catalogue import find
from simcards.strategies.learning import training


def test_a_seed_gives_the_same_player_with_any_workers():
    lineup = lineup_of("standard", players=3)
    one, three, other = (trained_player(lineup, 3000, workers=w, seed=s).source for w, s in ((1, 0), (3, 0), (1, 1)))
    assert one == three != other


def killed_after(monkeypatch, rounds):
    play_round = training.Training.play_round

    def dying(self):
        if self.optimiser.steps == rounds:
            raise KeyboardInterrupt
        play_round(self)

    monkeypatch.setattr(training, "_SECONDS_BETWEEN_SAVES", -1)
    monkeypatch.setattr(training.Training, "play_round", dying)


@pytest.mark.parametrize(("rounds", "is_damaged"), [(4, False), (17, False), (4, True)])
def test_after_a_kill_it_goes_on_to_the_same_player(monkeypatch, caplog, rounds, is_damaged):
    lineup = lineup_of("standard", players=2)
    whole = trained_player(lineup, 3000)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        killed_after(patch, rounds)
        trained_player(lineup, 3000, folder=Path())
    (saved,) = Path().iterdir()
    if is_damaged:
        saved.write_bytes(saved.read_bytes()[:5000])
    with caplog.at_level(logging.INFO, "simcards"):
        assert trained_player(lineup, 3000, folder=Path()).source == whole.source
    assert ("goes on after" in caplog.text) != is_damaged


@pytest.mark.slow
def test_self_play_soon_beats_the_reference_player():
    lineup = lineup_of("standard", "counter", players=2, seed=5)
    learnt = find(trained_player(lineup, 120_000, workers=2).as_strategy(lineup.game, "learnt", ""), lineup.game)
    table = lineup.one_among(learnt, lineup.players[0])
    wins = [play(table.rotated(seat), range(5000)).seats[WIN, :, seat] for seat in (0, 1)]
    assert np.mean(wins) / WHOLE_WIN > 0.55
