import gc
import json
from dataclasses import dataclass

import pytest

from simcards.cli import run_command_line

gc.set_threshold(100_000)  # compiling makes millions of objects, and looking for garbage among them is slow


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Run one case of each test, and none that is marked slow.")
    parser.addoption("--thorough", action="store_true", help="Also run the tests that are marked thorough.")


def _first_cases(items):
    found = {}
    for item in items:
        if not item.get_closest_marker("slow"):
            found.setdefault(item.function, item)
    return list(found.values())


def pytest_collection_modifyitems(config, items):
    is_thorough = config.getoption("--thorough")
    chosen = [item for item in items if is_thorough or not item.get_closest_marker("thorough")]
    if config.getoption("--quick"):
        chosen = _first_cases(chosen)
    config.hook.pytest_deselected(items=list(set(items) - set(chosen)))
    items[:] = chosen


def pytest_runtest_setup():
    """Compiled code leaves millions of objects that never die, and the collector would go through them all."""
    gc.collect(1)
    gc.freeze()


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        code = run_command_line([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run
