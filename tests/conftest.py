import json
from dataclasses import dataclass

import pytest

from simcards.cli import run_command_line


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Run one case of each test, and none that is marked slow.")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        first_cases = {}
        for item in items:
            if not item.get_closest_marker("slow"):
                first_cases.setdefault(item.function, item)
        config.hook.pytest_deselected(items=list(set(items) - set(first_cases.values())))
        items[:] = first_cases.values()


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
