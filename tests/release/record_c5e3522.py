"""Write `pins_c5e3522.json` and the folders in `tests/formats/3/commands`.

Run this only with the Python of an install of that release, and from outside the checkout.
"""

import inspect
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import cases_c5e3522 as cases
from cases import COMMAND_OPTIONS, arguments_of, flags_of

import simcards

COMMAND = [sys.executable, "-m", "simcards"]


def record_folder(name, line, scratch):
    """Returns the name that the command gave its folder."""
    folder = json.loads(subprocess.check_output([*COMMAND, *shlex.split(line), *COMMAND_OPTIONS], cwd=scratch))["out"]
    if name == cases.WITH_EVENTS:
        own = ["--strategy", cases.OWN_CODE["strategies"], "--effects", cases.OWN_CODE["effects"]]
        subprocess.run([*COMMAND, "events", folder, *own], cwd=scratch, check=True)
    shutil.copytree(scratch / folder, cases.FOLDERS / folder, ignore=shutil.ignore_patterns("report.html", ".*"))
    return folder


def record():
    functions = [name for name in simcards.__all__ if inspect.isfunction(getattr(simcards, name))]
    classes = [name for name in simcards.__all__ if name not in functions and not name.startswith("Simcards")]
    with tempfile.TemporaryDirectory() as scratch:
        for file in (cases.OWN, cases.DECK):
            shutil.copy(file, scratch)
        folders = {name: record_folder(name, line, Path(scratch)) for name, line in cases.COMMANDS.items()}
    return {
        "names": simcards.__all__,
        "members": {name: cases.members_of(name) for name in classes},
        "arguments": {name: arguments_of(name) for name in [*functions, "Table"]},
        "defaults": {name: cases.defaults_of(name) for name in [*functions, "Table"]},
        "flags": {command: flags_of(command) for command in cases.ALL_COMMANDS},
        "folders": folders,
        "variants": {variant: cases.of_variant(variant) for variant in cases.VARIANTS},
        "mixtures": [cases.mixture(number) for number in range(len(cases.MIXTURES))],
    }


if __name__ == "__main__":
    (cases.HERE / "pins_c5e3522.json").write_text(json.dumps(record(), indent=1) + "\n")
