import gc
import json
from dataclasses import dataclass

import pytest

from simcards.cli import run_command_line
from simcards.commands.job import Checked
from simcards.reports import charts
from simcards.reports.charts import canvas
from simcards.sim.kit import checking, thorough_check
from simcards.strategies.learning import adapting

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


def _drawn_but_not_saved(draw, name):
    with canvas._in_our_style(name):
        canvas._drawn(draw)
    return "<svg></svg>"


@pytest.fixture(autouse=True)
def charts_only_where_they_are_seen(request, monkeypatch):
    """Every chart is drawn. Laying it out takes three times as long, and is left to the tests that look at it."""
    looks = "browser" in request.fixturenames or request.node.get_closest_marker("looks_at_charts")
    if not looks and not request.config.getoption("--thorough"):
        monkeypatch.setattr(charts, "to_svg", _drawn_but_not_saved)


@pytest.fixture(autouse=True)
def short_trainings(request, monkeypatch):
    """`learnt` trains for a moment, or for as long as a test's mark `trains` says: that share of its usual work."""
    mark = request.node.get_closest_marker("trains")
    monkeypatch.setattr(adapting, "WORK", adapting.WORK * (mark.args[0] if mark else 0.002))


@pytest.fixture
def fewer_default_hands(monkeypatch):
    usual = Checked.budget
    monkeypatch.setattr(Checked, "budget", lambda checked, hands: usual(checked, min(hands, 20_000)))


@pytest.fixture
def short_checks(monkeypatch):
    """`simcards check` plays no more hands than the check before a game's first run."""
    for name in ("_AS_GIVEN", "_OTHERWISE"):
        monkeypatch.setattr(thorough_check, name, checking.QUICK)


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
