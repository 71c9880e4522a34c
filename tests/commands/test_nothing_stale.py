"""A result stays what it was made as, and leaves the rest of the process as it found it."""

import logging
import pickle
from pathlib import Path

import pytest
from helpers import in_new_process, row

import simcards


@pytest.mark.parametrize("keys", [{"time.turn_seconds": 60}, {"match.scoring": "winner", "match.target": 77}])
@pytest.mark.parametrize("command", ["match", "compare"])
def test_a_run_with_keys_that_decide_no_hand_does_not_relabel_an_analysis(command, keys):
    getattr(simcards, command)("uno", strategies="random", hands=200, out="r")
    before = simcards.load("r")
    run = simcards.simulate("uno", hands=200, rules=keys, out="r")
    after = simcards.load("r")
    assert (after.findings, after.notes) == (before.findings, before.notes)
    assert after._setup.rules.values == before._setup.rules.values != run._setup.rules.values


def test_an_analysis_that_is_made_again_takes_its_new_keys():
    simcards.compare("uno", hands=200, out="r")
    again = simcards.compare("uno", hands=200, rules={"time.turn_seconds": 60}, out="r")
    assert simcards.load("r").notes == again.notes and "60 seconds for a turn" in " ".join(again.notes)


def test_a_users_edits_are_not_stored_as_our_result():
    result, untouched = (simcards.compare("standard", hands=200) for _ in range(2))
    result.metrics.loc[:, "estimate"] = 0.0
    result.tables["strategies"].drop(index=0, inplace=True)
    result.hands.loc[:, "turns"] = 1
    assert not result.metrics.estimate.any() and result.findings == untouched.findings
    stored = simcards.load(result.save("r"))
    for name in ("metrics", "strategies", "hands"):
        assert getattr(stored, name).equals(getattr(untouched, name))


def test_a_sweep_takes_a_number_beside_a_list(cli):
    told = cli("sweep", "--variant", "uno", "--over", "deal.cards=7,[4,7,7,7]", "--hands", 500, "--json").json
    sweep = simcards.load(told["out"]).sweep
    even = simcards.simulate("uno", hands=500).hands.turns.mean()
    assert row(sweep, metric="turns", **{"deal.cards": "7"}).estimate == pytest.approx(even)
    assert set(sweep["deal.cards"]) == {"7", "4 7 7 7"}


def test_a_match_without_points_is_refused_before_it_is_played(cli):
    Path("bare.toml").write_text('game = "eights"\n')
    refused = cli("match", "--variant", "bare.toml")
    assert refused.code == 2 and "has points" in refused.err and not Path("results").exists()


@pytest.mark.parametrize(
    ("switches", "limit"), [(["draw.limit=2", "draw-until-playable"], 0), (["draw-until-playable", "draw.limit=2"], 2)]
)
def test_of_two_switches_the_later_counts(switches, limit):
    both = row(
        simcards.explore("uno", switches=switches, hands=300).explore, switches=", ".join(switches), metric="turns"
    )
    rules = {"draw.limit": limit}
    assert both.estimate == pytest.approx(
        simcards.simulate("uno+draw-until-playable", hands=300, rules=rules).hands.turns.mean()
    )


def test_a_library_in_the_users_own_site_is_no_code_of_the_user(tmp_path):
    folder = Path(in_new_process("import site; print(site.getusersitepackages())", PYTHONUSERBASE=str(tmp_path)))
    folder.mkdir(parents=True)
    for place in (folder, tmp_path):
        (place / f"in_{place == folder}.py").write_text("def helper():\n    return 1\n")
    code = (
        "import in_True, in_False; from simcards.sim.user_code.fingerprint import is_helper;"
        "print(is_helper(in_True.helper), is_helper(in_False.helper))"
    )
    assert in_new_process(code, tmp_path, PYTHONUSERBASE=str(tmp_path), PYTHONPATH=str(folder)) == "False True"


def test_searches_leave_other_loggers_alone():
    def levels():
        loggers = {name: logging.getLogger(name) for name in logging.root.manager.loggerDict}
        return {
            name: (logger.level, logger.disabled) for name, logger in loggers.items() if logger.level or logger.disabled
        }

    before = levels()
    simcards.design("standard", want="turns<=40", trials=2, hands=20)
    simcards.tune("standard", generations=1, hands=20)
    assert levels() == before


def test_a_chart_can_be_pickled():
    result = simcards.simulate("standard", hands=100)
    for name in result.charts:
        figure = result.plot(name)
        restored = pickle.loads(pickle.dumps(figure))
        assert restored.axes[0].get_title() == figure.axes[0].get_title() and restored._repr_png_().startswith(
            b"\x89PNG"
        )
    assert pickle.loads(pickle.dumps(result.plot))().axes
