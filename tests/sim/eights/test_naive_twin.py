import inspect
import random
import re

import naive_eights
import pandas as pd
import pytest
from helpers import standard_errors_apart
from naive_eights import Hand, cards_of
from random_rules import random_rules

import simcards
from simcards.sim.eights.game import GAME
from simcards.sim.rulefiles.layers import resolve


@pytest.mark.filterwarnings("ignore::simcards.SimcardsWarning")
@pytest.mark.parametrize("seed", range(24))
def test_the_kernel_agrees_with_a_naive_twin_on_random_rules(seed):
    chance = random.Random(seed)
    players, settings = random_rules("plain", chance, most_players=6)
    rules = resolve("plain", players, settings)
    deck = cards_of(rules)
    naive = pd.DataFrame([Hand(rules, deck, chance).count for _ in range(1500)]).fillna(0).astype(float)
    run = simcards.simulate("plain", players, 30_000, rules=settings)
    ours = run.hands.assign(**run.seats.groupby("hand")[["points", "cards_left"]].sum(), won=run.hands.outcome == "won")
    ours["win_first"] = (ours.winner == 0).fillna(False)
    for name in (
        "turns",
        "plays",
        "draws",
        "choices",
        "lead_changes",
        "reshuffles",
        "points",
        "cards_left",
        "won",
        "win_first",
    ):
        theirs = naive.get(name, pd.Series([0.0] * len(naive)))
        assert abs(theirs.mean() - ours[name].mean()) < 0.003 or standard_errors_apart(theirs, ours[name]) < 4.5, name


def test_the_twin_reads_every_rule_of_play():
    """A rule that seldom applies would pass the comparison above even if the twin knew nothing of it."""
    twin = inspect.getsource(naive_eights)
    keys = [key for key in GAME.keys if not key.startswith("deck.")]
    effects = [key for key in GAME.card_keys if key not in ("copies", "label")]
    assert [key for key in keys if f'"{key}"' not in twin] == []
    assert [effect for effect in effects if not re.search(rf"\.{effect}\b", twin)] == []
