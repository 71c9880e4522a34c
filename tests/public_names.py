"""What a program that follows the manual can rely on. Run this file on a release to record it."""

import inspect
import json
import re

from helpers import ROOT

import simcards
from simcards import kit
from simcards.cli.program import COMMANDS
from simcards.sim.games.registry import NAMES, game_named
from simcards.sim.rulefiles.catalogue import built_in
from simcards.strategies.built_in import built_ins

FILE = ROOT / "tests/public_names.json"


def _arguments_of(function):
    """Each by its name, by its place if it has one, and with its default."""
    found = []
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        found.append(one.name)
        if one.kind == one.POSITIONAL_OR_KEYWORD:
            found.append(f"{one.name} at {place}")
        if one.default is None or isinstance(one.default, (int, float, str)):
            found.append(f"{one.name}={one.default!r}")
    return found


def _in_python(module):
    found = {module.__name__: list(module.__all__)}
    for name in module.__all__:
        value, full_name = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isfunction(value) or value in (simcards.Table, kit.Option, kit.Zone, kit.Number, kit.Tally):
            found[f"{full_name}()"] = _arguments_of(value)
        if inspect.isclass(value) and not issubclass(value, Exception):
            found[f"{full_name}."] = [member for member in dir(value) if not member.startswith("_")]
    return found


def public_names():
    """In groups, each of which may grow."""
    found = _in_python(simcards) | _in_python(kit)
    for name, command in COMMANDS.items():
        found[f"simcards {name}"] = [flag for one in command.params for flag in one.opts if flag.startswith("-")]
    for name in NAMES:
        game = game_named(name)
        found[f"keys of {name}"] = [*game.keys, *(game.card_rules.keys if game.card_rules else ())]
        found[f"players of {name}"] = list(built_ins(game))
    return found | {"variants": list(built_in("variants")), "house rules": list(built_in("house"))}


def record():
    """Of the members of a class, only those that the manual shows."""
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    lines = []
    for group, names in sorted(public_names().items()):
        shown = [name for name in names if not group.endswith(".") or re.search(rf"[`.]{name}\b", manual)]
        lines.append(f" {json.dumps(group)}: {json.dumps(shown)}")
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    record()
