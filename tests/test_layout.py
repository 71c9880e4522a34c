"""The checkout, the installed package, and what each folder may say."""

import ast
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from helpers import ROOT, in_new_process

from simcards.cli.program import COMMANDS

FOLDERS = ["sim", "strategies", "analyses", "reports"]
USE = "import simcards; print(simcards.Table('uno').legal() and simcards.simulate and simcards.__file__)"


@pytest.fixture(params=["links", "no links"])
def clone(request):
    """Without links it is as git leaves it on Windows, with a text file in place of each."""
    for name in ["simcards", *FOLDERS]:
        shutil.copytree(ROOT / name, f"clone/{name}", symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, "clone")
    if request.param == "no links":
        for name in FOLDERS:
            Path("clone/simcards", name).unlink()
            Path("clone/simcards", name).write_text(f"../{name}")
    return Path("clone").resolve()


@pytest.mark.slow
def test_a_clone_imports_itself_from_its_root(clone):
    assert in_new_process(USE, clone) == str(clone / "simcards/__init__.py")


def test_a_wheel_has_every_file_once_and_a_new_subpackage_unlisted(clone):
    (clone / "sim/games/whist").mkdir()
    (clone / "sim/games/whist/__init__.py").touch()
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=clone, check=True, capture_output=True)
    names = zipfile.ZipFile(next(clone.glob("dist/*.whl"))).namelist()
    files = [path for name in FOLDERS for path in (clone / name).rglob("*.*") if "__pycache__" not in path.parts]
    expected = {f"simcards/{path.relative_to(clone).as_posix()}" for path in files}
    assert (
        "simcards/sim/games/whist/__init__.py" in expected and expected <= set(names) and len(names) == len(set(names))
    )
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"simcards"}


def test_a_top_folder_has_a_dozen_loose_modules_at_most():
    for folder in [*FOLDERS, "simcards", "simcards/api", "simcards/cli", "simcards/commands"]:
        assert len(list((ROOT / folder).glob("[!_]*.py"))) <= 12, folder


def test_each_folder_of_tests_mirrors_one_of_the_source():
    folders = {path.parent.relative_to(ROOT / "tests") for path in (ROOT / "tests").rglob("test_*.py")}
    assert [folder for folder in folders if not (ROOT / "simcards" / folder).is_dir()] == []


def test_make_quick_runs_some_test_of_every_folder():
    quick_by_folder = Counter()
    for path in (ROOT / "tests").rglob("test_*.py"):
        text = path.read_text(encoding="utf-8")
        quick_by_folder[path.parent] += text.count("\ndef test_") - text.count("\n@pytest.mark.slow")
    assert [folder for folder, quick in quick_by_folder.items() if not quick] == []


def nodes_below_the_commands():
    for folder in FOLDERS:
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                yield path.relative_to(ROOT).as_posix(), node


@pytest.mark.slow
def test_below_the_commands_an_option_is_named_by_its_field_and_never_spelled_as_a_flag():
    fields = {parameter.name for command in COMMANDS.values() for parameter in command.params}
    spelled, named = set(), set()
    for path, node in nodes_below_the_commands():
        if isinstance(node, ast.Constant) and re.search("--[a-z]", str(node.value)):
            spelled.add(path)
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "option":
            named.add(node.args[0].value)
    assert spelled <= {"sim/support/errors.py"}
    assert len(named) > 5 and named <= fields
