"""What releases have stored. The samples in `tests/formats/` were written by those releases: never write them anew."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT

import simcards

FORMATS = ROOT / "tests/formats"
SAMPLES = sorted(path.parent.relative_to(FORMATS).as_posix() for path in FORMATS.rglob("run.json"))


def copy_of(sample):
    return Path(shutil.copytree(FORMATS / sample, "old"))


def manifest_of(folder):
    return json.loads((folder / "run.json").read_text(encoding="utf-8"))


def command_of(folder):
    analysis = manifest_of(folder)["analysis"]
    return analysis["command"] if analysis else "run"


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_loads_whole_and_is_drawn_again(sample):
    folder = copy_of(sample)
    loaded = simcards.load(folder)
    for file in set(folder.glob("*.parquet")) - {folder / "events.parquet"}:
        pd.testing.assert_frame_equal(loaded.tables[file.stem], pd.read_parquet(file))
    if hands := manifest_of(folder)["hands"]:
        assert loaded.hands.equals(pd.read_parquet(folder / "hands")) and len(loaded.hands) == hands
        assert loaded.seats.equals(pd.read_parquet(folder / "seats"))
    assert loaded.findings
    assert f"simcards {command_of(folder)} " in simcards.report(folder).read_text(encoding="utf-8")
