"""`tune`, from a start that is known to be bad."""

from pathlib import Path

import pytest
from helpers import row

import simcards
from simcards.commands import specs
from simcards.commands.checks import questions

CARELESS = """import simcards

@simcards.strategy(ranges={"save": (-3.0, 3.0, "save wild cards")})
def careless(view, card, save=-0.5):
    return view.random() - save * card.wild
"""


def test_tune_finds_that_wild_cards_are_worth_saving_and_its_file_plays(cli):
    Path("my.py").write_text(CARELESS)
    tuned = simcards.tune("standard", "my.py:careless", against="random", generations=6, hands=2000, out="t")
    gain = row(tuned.tuning, metric="gain")
    assert tuned.strategy.parameters["save"] > 0.5 and gain.finding
    start, best = (
        simcards.simulate("standard", hands=50_000, strategies=[f"my.py:careless(save={save})", *["random"] * 3])
        for save in (-0.5, 3)
    )
    assert gain.estimate == pytest.approx((best.hands.winner == 0).mean() - (start.hands.winner == 0).mean(), abs=0.015)
    assert "Tip: save wild cards" in tuned.findings[1]
    assert cli("duel", "t/tuned.toml", "random", "--variant", "standard", "--json").json["verdict"] == "better"
    Path("my.py").write_text(CARELESS.replace("view.random()", "0"))
    assert "has changed since it was tuned" in cli("run", "--variant", "ulis", "--strategy", "t/tuned.toml").err


@pytest.mark.parametrize(("variant", "usual"), [("uno", "weighted"), ("cheat", "bluffer"), ("go-fish", "memory")])
def test_the_strategy_that_is_tuned_by_default(variant, usual):
    assert questions.tune(specs.TuneSpec(variant)).spec.strategy == usual
