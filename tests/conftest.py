import json
from dataclasses import dataclass

import pytest

from simcards.cli import run_command_line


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
