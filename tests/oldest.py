"""Prints the lowest version of each library that `pyproject.toml` allows, as constraints for `make oldest`."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = [needed for name, group in project["optional-dependencies"].items() if name != "dev" for needed in group]
for requirement in [*project["dependencies"], *extras]:
    name, lowest = re.match(r"([\w-]+).*?>=([\d.]+)", requirement).groups()
    print(f"{name}=={lowest}")
