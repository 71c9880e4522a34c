"""The two promises: what ran with a release still runs, and what it stored still opens. Never edit the pins."""

import json
import shlex
import shutil
from pathlib import Path

import cases
import pandas as pd
import pytest

import simcards

PINS = json.loads((cases.HERE / "pins.json").read_text())


@pytest.mark.parametrize("variant", PINS["rows"])
def test_rows(variant):
    assert cases.rows_of_variant(variant) == PINS["rows"][variant]


@pytest.mark.parametrize("variant", PINS["moves"])
def test_moves_of_table_replay_and_environment(variant):
    assert cases.moves_of_variant(variant) == PINS["moves"][variant]


@pytest.mark.parametrize("number", range(len(PINS["mixtures"])))
def test_random_mixtures_of_rules(number):
    assert cases.mixture(number) == PINS["mixtures"][number]


def test_public_names():
    assert [name for name in PINS["names"] if name not in simcards.__all__ or not hasattr(simcards, name)] == []


@pytest.mark.parametrize("name", PINS["arguments"])
def test_arguments(name):
    released, now = PINS["arguments"][name], cases.arguments_of(name)
    assert now["by place"][: len(released["by place"])] == released["by place"]
    assert set(released["by name"]) <= {*now["by place"], *now["by name"]}


@pytest.mark.parametrize("command", PINS["flags"])
def test_flags(command):
    assert set(PINS["flags"][command]) <= set(cases.flags_of(command))


@pytest.fixture(params=PINS["folders"])
def stored(request):
    """A command's line, and a copy of the folder that it wrote in the release."""
    shutil.copytree(cases.FOLDERS, ".", dirs_exist_ok=True)
    return cases.COMMANDS[request.param], Path(PINS["folders"][request.param])


def test_load_and_report_open_a_released_folder(stored):
    line, folder = stored
    loaded = simcards.load(folder)
    for file in folder.glob("*.parquet"):
        pd.testing.assert_frame_equal(loaded.tables[file.stem], pd.read_parquet(file))
    if (folder / "hands").exists():
        assert loaded.hands.equals(pd.read_parquet(folder / "hands")) and len(loaded.hands) == 40
        assert loaded.seats.equals(pd.read_parquet(folder / "seats"))
    assert loaded.findings and f"simcards {line.split()[0]} " in simcards.report(folder).read_text(encoding="utf-8")


def test_replay_opens_a_released_folder(stored):
    line, folder = stored
    if not (folder / "hands").exists():
        with pytest.raises(simcards.SimcardsError, match="stores no single hands"):
            simcards.replay(folder)
        return
    moves = simcards.replay(folder, range(35, 40), strategies="own.py:reader" if "own.py" in line else None)
    assert list(moves.groupby("hand").turn.max()) == list(pd.read_parquet(folder / "hands").turns[35:])


def test_the_same_command_takes_a_released_folder_for_the_same_run(cli, stored):
    line, folder = stored
    parts = {part: part.stat().st_mtime_ns for part in folder.glob("*/part-*")}
    assert Path(cli(*shlex.split(line), *cases.COMMAND_OPTIONS).json["out"]) == folder
    assert {part: part.stat().st_mtime_ns for part in parts} == parts


def test_the_files_that_tune_and_design_wrote_still_play():
    shutil.copytree(cases.FOLDERS, ".", dirs_exist_ok=True)
    tuned, designed = f"{PINS['folders']['tune']}/tuned.toml", f"{PINS['folders']['design']}/design-1.toml"
    assert set(simcards.simulate(designed, hands=5, strategies=tuned).seats.strategy) == {"reader-tuned"}
