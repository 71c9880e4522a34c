"""Every command on a page runs as printed, and gives that result."""

import html
import re
import shlex
import subprocess
import webbrowser
from pathlib import Path

import pandas as pd
import pytest

import simcards
from simcards.sim.support.shell import quoted, value_text
from simcards.sim.support.toml_reading import read_value

MINE = """import simcards

@simcards.strategy(name="miser")
def thrifty(view, card, w=1.0):
    return w * card.points
"""
RULES = {
    "deck.ranks": ["A", "7", "8", "9", "J", "Q", "K"],
    "cards.K.label": "12",
    "deal.cards": 3,
    "lapses.forget": 5e-05,
}
CALLS = {
    "simulate": {"strategies": ["my code.py:thrifty(w=-1)", "greedy"]},
    "compare": {"strategies": "my code.py:thrifty"},
    "impact": {"methods": "remove"},
    "sweep": {"over": {"deal.starter": ["plain", "effect"], "deck.ranks": [["A", "8", "K"], ["A", "8", "Q", "K"]]}},
    "tournament": {"strategies": ["weighted(points=1,leader_gap=2)", "greedy"]},
    "duel": {"a": "my code.py:thrifty", "b": "greedy"},
    "match": {"rounds": 3},
    "tune": {"strategy": "my code.py:thrifty", "generations": 1},
    "exploit": {"strategy": "my code.py:thrifty"},
    "design": {"want": ["turns<=60", "stalled<=5e-05"], "trials": 3},
    "advise": {"hand": "AH 8S", "top": "7H", "others": [2]},
}


def commands_on(page):
    return [html.unescape(line) for line in re.findall(r"<pre>(simcards .*?)</pre>", page.read_text(), re.S)]


def as_posix_reads(line):
    printed = subprocess.run(["sh", "-c", f"printf '%s\\0' {line}"], capture_output=True, text=True, check=True)
    return printed.stdout.split("\0")[:-1]


def as_windows_reads(line):
    """cmd.exe knows only double quotes, expands % even inside them, and acts on <>|&^() outside."""
    assert "%" not in line and "\\" not in line and not re.search(r"[<>|&^(),']", re.sub('"[^"]*"', "", line))
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|\S)+', line)]


@pytest.mark.parametrize("function", CALLS)
def test_a_pages_commands_run_and_give_the_same(cli, monkeypatch, function):
    monkeypatch.setattr(webbrowser, "open", lambda address: True)
    Path("my code.py").write_text(MINE)
    first = getattr(simcards, function)("standard", players=2, hands=60, rules=RULES, out="a b", **CALLS[function])
    *others, again = commands_on(simcards.report("a b"))
    for line in (*others, again):
        assert as_windows_reads(line) == as_posix_reads(line)
    for line in others:
        fewer = ["--hands", 60] if " duel " in line else []
        assert cli(*as_posix_reads(line)[1:], *fewer).code == 0, line
    second = cli(*as_posix_reads(again)[1:], "--json").json
    assert Path(second["report"]).exists() and second["findings"] == first.findings
    for name, table in simcards.load(second["out"]).tables.items():
        pd.testing.assert_frame_equal(table, simcards.load("a b").tables[name])


def test_a_strategy_object_is_named_by_its_file_and_variable(cli, monkeypatch):
    Path("printed_mine.py").write_text(MINE)
    monkeypatch.syspath_prepend(Path.cwd())
    simcards.simulate("ulis", hands=20, strategies=__import__("printed_mine").thrifty(w=-1), out="r")
    line = commands_on(simcards.report("r"))[1]
    assert "printed_mine.py:thrifty(w=-1.0)" in line and cli(*shlex.split(line)[1:]).code == 0


def test_a_tuned_strategy_is_named_by_its_parameters(cli):
    tuned = simcards.tune("cheat", generations=1, hands=20).strategy
    first = simcards.duel("cheat", tuned, "honest", hands=200, out="r")
    second = cli(*shlex.split(commands_on(Path("r/report.html"))[-1])[1:], "--json").json
    assert [row["estimate"] for row in second["tables"]["duel"]] == list(first.duel.estimate)


@pytest.mark.slow
def test_a_strategy_without_a_file_gets_no_command():
    simcards.compare("thirty-two", hands=20, strategies=simcards.strategy(name="x")(lambda view, card: 0), out="r")
    page = Path("r/report.html")
    assert commands_on(page) == [] and "--hand" not in page.read_text()


@pytest.mark.parametrize("word", ["", "a b", "$HOME", "it's", 'a"b', "a\\", "`x`", "~", "*", "a;b", "100%", "é!", "#"])
def test_any_word_survives_the_shell(word):
    assert as_posix_reads(quoted(word)) == [word]


@pytest.mark.parametrize("value", ["12", "true", " a", "", "it's", "[a]", "a\nb", ["A", "10"], "x" * 400, 1e-9, True])
def test_any_value_reads_back(value):
    assert read_value(value_text(value)) == value
