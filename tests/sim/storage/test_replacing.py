"""Nothing is lost, and a folder tells the truth."""

import importlib.metadata
import json
import os
import pickle
import shutil
from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT, snapshot

import simcards
from simcards import SimcardsError
from simcards.sim.storage import parts

FORMATS = ROOT / "tests/formats"
SMALL = {"hands": 60, "out": "r"}


def run(count=100, **more):
    return simcards.simulate("thirty-two", 2, count, **{"out": "r"} | more)


def design(variant="standard", **more):
    return simcards.design(variant, want="turns<=60", trials=4, **SMALL | more)


def tune(strategy="bluffer", **more):
    return simcards.tune("cheat", strategy, generations=1, **SMALL | more)


def failing_after(turns):
    return simcards.strategy(name="mine")(lambda view, card: 1 / (view.turns < turns))


def test_a_forced_run_that_fails_leaves_the_old_one():
    run()
    before = snapshot("r")
    with pytest.raises(SimcardsError, match="failed"):
        run(strategies=failing_after(5), force=True)
    assert snapshot("r") == before


def test_a_forced_run_that_is_interrupted_leaves_the_old_one_and_goes_on_later(monkeypatch):
    old = run().hands
    write, written = parts.write, []

    def write_and_stop(folder, layout, rows):
        written.append(rows.numbers[0])
        if written == [0, 100_000]:
            raise KeyboardInterrupt
        write(folder, layout, rows)

    monkeypatch.setattr(parts, "write", write_and_stop)
    with pytest.raises(KeyboardInterrupt):
        run(150_000, seed=1, force=True)
    assert simcards.load("r").hands.equals(old)
    new = run(150_000, seed=1, force=True).hands
    assert written == [0, 100_000, 100_000] and not Path("r/.simcards-new").exists()
    assert new.equals(pd.read_parquet("r/hands")) and new.equals(run(150_000, seed=1, out=None).hands)


@pytest.mark.slow
def test_another_analysis_of_the_same_run_keeps_its_hands():
    simcards.compare("thirty-two", players=2, hands=200, out="r")
    hands = snapshot("r/hands")
    simcards.impact("thirty-two", players=2, methods="remove", force=True, **SMALL)
    assert snapshot("r/hands") == hands and not Path("r/variants.parquet").exists()
    assert "impact" in simcards.load("r").tables and len(simcards.load("r").hands) == 200


@pytest.mark.slow
def test_an_input_is_never_replaced():
    tune()
    before = snapshot("r")
    with pytest.raises(SimcardsError, match=r"tuned.toml is an input of this command"):
        tune("r/tuned.toml", force=True)
    assert snapshot("r") == before


@pytest.mark.parametrize("variant", ["r/design-1.toml", "child.toml"])
def test_an_input_is_never_removed(variant):
    design()
    Path("child.toml").write_text('extends = "r/design-1.toml"')
    before = Path("r/design-1.toml").read_bytes()
    simcards.simulate(variant, seed=1, force=True, **SMALL)
    assert Path("r/design-1.toml").read_bytes() == before and not Path("r/design-2.toml").exists()
    run(force=True)
    assert Path("r/design-1.toml").read_bytes() == before


@pytest.mark.parametrize("again", [{}, {"hands": 80}, {"seed": 1, "force": True}])
def test_an_edited_design_is_not_overwritten(again):
    design()
    Path("r/design-1.toml").write_text("title = 'mine'")
    before = snapshot("r")
    with pytest.raises(SimcardsError, match=r"design-1.toml has been edited"):
        design(**again)
    assert snapshot("r") == before
    Path("r/design-1.toml").rename("r/mine.toml")
    assert len(design(**again).design)


def test_a_file_of_format_1_that_may_be_edited_is_set_aside():
    shutil.copytree(next(FORMATS.glob("1/commands/results/design-*")), "r")
    Path("r/design-1.toml").write_text("title = 'mine'")
    design(force=True)
    assert Path("r/design-1-earlier-1.toml").read_text() == "title = 'mine'"


@pytest.mark.slow
@pytest.mark.parametrize("stores_some", [False, True])
def test_a_failed_strategy_does_not_block_the_mended_one(stores_some):
    sound = run(100_000, strategies=failing_after(10**6), out=None)
    turns = int(sound.hands.turns.max()) + 1 if stores_some else 5
    with pytest.raises(SimcardsError, match="failed"):
        run(50_000_000, strategies=failing_after(turns))
    assert bool(parts.present(Path("r"))) == stores_some
    assert run(strategies=failing_after(10**6)).hands.equals(pd.read_parquet("r/hands"))


def test_a_deleted_manifest_gets_one_message():
    run()
    Path("r/run.json").unlink()
    messages = set()
    for force in (False, True):
        with pytest.raises(SimcardsError, match=r"has no run\.json") as refusal:
            run(force=force)
        messages.add(str(refusal.value))
    assert len(messages) == 1 and "--force" not in messages.pop()


def test_what_macos_leaves_blocks_nothing():
    run()
    for name in ("._run.json", "hands/._part-000000000.parquet", "seats/.DS_Store"):
        Path("r", name).write_bytes(b"\0\5\26\7")
    assert len(run(200).hands) == len(pd.read_parquet("r/hands")) == 200


def test_a_runs_page_follows_its_folder(cli):
    run(100)
    page = simcards.report("r")
    for hands in (300, 200):
        run(hands)
        assert "300 hands" in page.read_text() and "--hands 300" in page.read_text()


@pytest.mark.slow
def test_a_page_of_fewer_hands_than_the_folder_says_so():
    simcards.compare("thirty-two", players=2, hands=200, out="r")
    assert "the folder holds" not in Path("r/report.html").read_text()
    run(500)
    assert "the folder holds 500 hands, and this page is of the first 200" in Path("r/report.html").read_text()
    simcards.compare("thirty-two", players=2, hands=100, out="r")
    assert "the folder holds 500 hands, and this page is of the first 100" in Path("r/report.html").read_text()


def test_a_result_keeps_its_folder_after_chdir():
    results = [run(), simcards.load("r")]
    assert results[0].folder == Path("r")
    home = Path("r").absolute()
    os.chdir("r/hands")
    assert [(result.folder, len(result.seats)) for result in results] == [(home, 200)] * 2


def test_a_tuned_file_finds_its_code_through_links():
    Path("my.py").write_text("import simcards\nmine = simcards.strategy(lambda view, card, w=1.0: w * card.points)")
    Path("far/down").mkdir(parents=True)
    Path("link").symlink_to("far/down")
    simcards.tune("thirty-two", "my.py:mine", generations=1, hands=40, out="link/t")
    Path("best.toml").symlink_to("link/t/tuned.toml")
    for name in ("link/t/tuned.toml", "far/down/t/tuned.toml", "best.toml"):
        assert len(run(5, strategies=name, out=None).hands) == 5


@pytest.mark.slow
@pytest.mark.parametrize("name", ["trial-10:30", "s3://bucket", os.fsdecode(b"caf\xe9")])
def test_any_name_can_be_a_folder(cli, name):
    assert cli("compare", "--variant", "thirty-two", "--hands", 50, "--out", name).code == 0
    assert len(simcards.load(name).hands) == 50 and cli("report", name).code == cli("replay", name).code == 0


def test_the_home_of_nobody_is_refused(cli):
    for command in (["run", "--variant", "ulis", "--out"], ["report"], ["replay"]):
        refused = cli(*command, "~nosuchuser/x")
        assert refused.code == 2 and "a user who does not exist" in refused.err


def test_a_damaged_part_can_come_back_from_another_process():
    damage = parts.DamagedPart(Path("r/hands/part-000000000.parquet"))
    twin = pickle.loads(pickle.dumps(damage))
    assert (str(twin), twin.path) == (str(damage), damage.path)


def edits_of(value):
    """Every way to spoil one value in a JSON document."""
    yield from ("x", -1, None)
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            for edited in edits_of(value[key]):
                twin = value.copy()
                twin[key] = edited
                yield twin


def test_any_edit_of_the_manifest_is_refused():
    simcards.duel("cheat", "honest", "random", **SMALL)
    stored = json.loads(Path("r/run.json").read_text())
    for edited in filter(lambda edited: edited != stored, edits_of(stored)):
        Path("r/run.json").write_text(json.dumps(edited))
        with pytest.raises(SimcardsError, match="damaged or edited"):
            simcards.load("r")


@pytest.mark.parametrize("command", ["run", "duel"])
def test_no_edit_of_a_manifest_of_format_1_ends_in_a_traceback(command):
    shutil.copytree(next(FORMATS.glob(f"1/commands/results/{command}-*")), "r")
    refused = 0
    for edited in edits_of(json.loads(Path("r/run.json").read_text())):
        Path("r/run.json").write_text(json.dumps(edited))
        try:
            assert simcards.load("r").findings
        except SimcardsError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("is_old", [False, True])
def test_an_edited_table_is_refused(cli, is_old):
    if is_old:
        shutil.copytree(next(FORMATS.glob("1/commands/results/duel-*")), "r")
    else:
        simcards.duel("cheat", "honest", "random", **SMALL)
    pd.read_parquet("r/duel.parquet").drop(columns="estimate").to_parquet("r/duel.parquet")
    refused = cli("report", "r")
    assert refused.code == 2 and "has been edited" in refused.err


@pytest.mark.slow
def test_a_rule_file_may_have_a_name_that_is_not_utf_8(cli):
    name = os.fsdecode(b"caf\xe9.toml")
    Path(name).write_text('extends = "thirty-two"')
    assert simcards.load(cli("compare", "--variant", name, "--hands", 50, "--json").json["out"]).findings
    assert len(design(name).design)


def test_a_tuned_file_names_code_on_another_drive_in_full(monkeypatch):
    def no_way(path, start=None):
        if start is None:
            return path
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    Path("my.py").write_text("import simcards\nmine = simcards.strategy(lambda view, card, w=1.0: w * card.points)")
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", no_way)
        simcards.tune("thirty-two", "my.py:mine", generations=1, hands=40, out="t")
    assert len(run(5, strategies="t/tuned.toml").hands) == 5


@pytest.mark.parametrize(("search", "library"), [(tune, "cma"), (design, "numpy")])
def test_a_search_records_the_version_of_its_library(search, library):
    search()
    version = importlib.metadata.version(library)
    assert json.loads(Path("r/run.json").read_text())["analysis"]["facts"]["libraries"][library] == version
    page = Path("r/report.html").read_text()
    assert f"{library} {version}" in page and "on any machine" not in page
