"""Write `pins.json` and the folders in `tests/formats/1/commands`.

Run this only with the Python of an install of the release, commit 6854395, and from outside the checkout.
"""

import inspect
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import cases

import simcards


def record_folder(name, line, scratch):
    """Returns the name that the command gave its folder."""
    words = [sys.executable, "-m", "simcards", *shlex.split(line), *cases.COMMAND_OPTIONS]
    folder = json.loads(subprocess.check_output(words, cwd=scratch))["out"]
    target = cases.FOLDERS / folder
    shutil.copytree(scratch / folder, target, ignore=shutil.ignore_patterns("report.html", ".*"))
    print(name, folder)
    return folder


def record():
    commands = sorted({line.split()[0] for line in cases.COMMANDS.values()} | set(cases.OTHER_COMMANDS))
    functions = [name for name in simcards.__all__ if inspect.isfunction(getattr(simcards, name))]
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(cases.OWN, scratch)
        folders = {name: record_folder(name, line, Path(scratch)) for name, line in cases.COMMANDS.items()}
    return {
        "names": simcards.__all__,
        "arguments": {name: cases.arguments_of(name) for name in [*functions, "Table"]},
        "flags": {command: cases.flags_of(command) for command in commands},
        "folders": folders,
        "rows": {variant: cases.rows_of_variant(variant) for variant in cases.VARIANTS},
        "moves": {variant: cases.moves_of_variant(variant) for variant in cases.VARIANTS},
        "mixtures": [cases.mixture(number) for number in range(len(cases.MIXTURES))],
    }


if __name__ == "__main__":
    (cases.HERE / "pins.json").write_text(json.dumps(record(), indent=1) + "\n")
