"""The two promises, for what c5e3522 added. Never edit the pins."""

import json
import shlex
import shutil
from pathlib import Path

import cases_c5e3522 as cases
import pandas as pd
import pytest
from cases import COMMAND_OPTIONS, arguments_of, flags_of

import simcards

PINS = json.loads((cases.HERE / "pins_c5e3522.json").read_text())


@pytest.mark.parametrize("variant", PINS["variants"])
def test_rows_events_and_observations(variant):
    assert cases.of_variant(variant) == PINS["variants"][variant]


@pytest.mark.parametrize("number", range(len(PINS["mixtures"])))
def test_random_mixtures_of_rules(number):
    assert cases.mixture(number) == PINS["mixtures"][number]


def test_public_names():
    assert set(PINS["names"]) <= set(simcards.__all__)
    for name, members in PINS["members"].items():
        assert set(members) <= set(cases.members_of(name))


@pytest.mark.parametrize("name", PINS["arguments"])
def test_arguments_and_their_defaults(name):
    released, now = PINS["arguments"][name], arguments_of(name)
    assert now["by place"][: len(released["by place"])] == released["by place"]
    assert set(released["by name"]) <= {*now["by place"], *now["by name"]}
    assert PINS["defaults"][name].items() <= cases.defaults_of(name).items()


@pytest.mark.parametrize("command", PINS["flags"])
def test_flags(command):
    assert set(PINS["flags"][command]) <= set(flags_of(command))


def copy_of(name):
    """Of the folder that a command wrote in the release."""
    shutil.copytree(cases.FOLDERS, ".", dirs_exist_ok=True)
    return Path(PINS["folders"][name])


@pytest.mark.parametrize("name", PINS["folders"])
def test_load_and_report_open_a_released_folder(name):
    folder = copy_of(name)
    loaded = simcards.load(folder)
    for file in set(folder.glob("*.parquet")) - {folder / "events.parquet"}:
        pd.testing.assert_frame_equal(loaded.tables[file.stem], pd.read_parquet(file))
    if (folder / "hands").exists():
        assert loaded.hands.equals(pd.read_parquet(folder / "hands")) and len(loaded.hands) == 40
        assert loaded.seats.equals(pd.read_parquet(folder / "seats"))
    assert loaded.findings and f"simcards {name} " in simcards.report(folder).read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_released_run_with_own_code_replays_to_its_stored_events():
    folder = copy_of(cases.WITH_EVENTS)
    pd.testing.assert_frame_equal(simcards.events(folder, **cases.OWN_CODE), pd.read_parquet(folder / "events.parquet"))
    moves = simcards.replay(folder, range(35, 40), **cases.OWN_CODE)
    assert list(moves.groupby("hand").turn.max()) == list(pd.read_parquet(folder / "hands").turns[35:])


@pytest.mark.parametrize("name", PINS["folders"])
def test_the_same_command_takes_a_released_folder_for_the_same_run(cli, name):
    folder = copy_of(name)
    parts = {part: part.stat().st_mtime_ns for part in folder.glob("*/part-*")}
    assert Path(cli(*shlex.split(cases.COMMANDS[name]), *COMMAND_OPTIONS).json["out"]) == folder
    assert {part: part.stat().st_mtime_ns for part in parts} == parts
