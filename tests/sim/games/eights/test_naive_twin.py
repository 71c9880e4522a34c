import inspect
import random
import re

import naive_eights
import pandas as pd
import pytest
from helpers import one_in, standard_errors_apart
from naive_eights import Hand, cards_of
from random_rules import OWN_DECK, random_rules

import simcards
from simcards.sim.games.eights.game import GAME
from simcards.sim.rulefiles.layers import resolve


@pytest.mark.filterwarnings("ignore::simcards.SimcardsWarning")
@pytest.mark.parametrize("seed", one_in(3, range(36)))
def test_the_kernel_agrees_with_a_naive_twin_on_random_rules(seed):
    chance = random.Random(seed)
    base = "plain" if seed < 28 else OWN_DECK
    players, settings = random_rules(base, chance, most_players=6)
    rules = resolve(base, players, settings)
    at_two = resolve(base, 2, settings | {"deal.cards": 1, "lapses.forget": 0, "play.teams": 0})
    deck = cards_of(rules, at_two)
    naive = pd.DataFrame([Hand(rules, at_two, deck, chance).count for _ in range(1500)]).fillna(0).astype(float)
    run = simcards.simulate(base, players, 30_000, rules=settings)
    ours = run.hands.assign(**run.seats.groupby("hand")[["points", "cards_left"]].sum(), won=run.hands.outcome == "won")
    first = run.seats[run.seats.seat == 0].set_index("hand")
    ours = ours.assign(win_first=first.win, place_first=first.place)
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
        "place_first",
    ):
        theirs = naive.get(name, pd.Series([0.0] * len(naive)))
        assert abs(theirs.mean() - ours[name].mean()) < 0.003 or standard_errors_apart(theirs, ours[name]) < 4.5, name


def test_the_twin_reads_every_rule_of_play():
    """A rule that seldom applies would pass the comparison above even if the twin knew nothing of it."""
    twin = inspect.getsource(naive_eights)
    keys = [key for key in GAME.keys if not key.startswith(("deck.", "match.", "time.", "calls.name"))]
    effects = [key for key in GAME.card_rules.keys if key not in ("copies", "label", "effect")]
    assert [key for key in keys if f'"{key}"' not in twin] == []
    assert [effect for effect in effects if not re.search(rf"\.{effect}\b", twin)] == []
