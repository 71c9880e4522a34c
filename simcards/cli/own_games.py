"""`simcards new` and `simcards check`: starting a game of one's own, and finding its faults."""

import contextlib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from simcards.cli import options, output
from simcards.commands.options import SETTINGS, SpecOption
from simcards.sim.games.registry import KIT_FILES
from simcards.sim.rulefiles.catalogue import kit_game_named
from simcards.sim.rules.keys import whole
from simcards.sim.storage.files import user_path
from simcards.sim.support.errors import SimcardsError, option, suggest
from simcards.sim.support.progress import Progress
from simcards.sim.support.shell import command_text, path_text
from simcards.sim.support.words import listed, tally

if TYPE_CHECKING:
    from simcards.sim.kit.thorough_check import Unreached

_HEADING = re.compile(r"^class (\w+)(\(\s*Game,.*?\):)$", re.MULTILINE | re.DOTALL)
_TAKEN = ("Game", "Card", "Cards", "Face", "Number", "Option", "Tally", "Word", "Zone", "None", "True", "False")
_TO_COPY = {**KIT_FILES, "deck-builder": Path(__file__).with_name("starters") / "deck-builder.py"}
_TITLE = re.compile(r'\s+title="[^"]*",')


def _class_name(file: Path) -> str:
    name = "".join(word.capitalize() for word in re.findall(r"[A-Za-z0-9]+", file.stem))
    return name if name[:1].isalpha() and name not in _TAKEN else "MyGame"


def _renamed(text: str, name: str) -> str:
    """In the heading, which loses its title, and for the strategies."""
    heading = _HEADING.search(text)
    assert heading
    text = text.replace(heading[0], f"class {name}{_TITLE.sub('', heading[2])}")
    return text.replace(f"(game={heading[1]}", f"(game={name}")


def _files_for(path: Path, model: Path) -> dict[Path, str]:
    """The game, and its sheet if it has one."""
    game, sheet = _renamed(model.read_text(encoding="utf-8"), _class_name(path)), model.with_suffix(".csv")
    if not sheet.exists():
        return {path: game}
    its_sheet = path.with_suffix(".csv")
    named = game.replace(json.dumps(sheet.name), json.dumps(its_sheet.name, ensure_ascii=False))
    return {path: named, its_sheet: sheet.read_text(encoding="utf-8")}


@click.command("new")
@click.argument("file")
@click.option("--like", default="oh-hell", metavar="GAME", help=f"The game to copy: {', '.join(_TO_COPY)}.")
@options.as_json
def new_command(file: str, like: str, as_json: bool) -> None:
    """Write a game's file to start from, as a copy of a built-in one."""
    path, name = user_path(file), kit_game_named(like) or like.lower().replace("_", "-")
    if name not in _TO_COPY:
        raise SimcardsError(f"'{like}' is no game of the kit. {suggest(like, _TO_COPY)}")
    if path.suffix != ".py":
        raise SimcardsError(f"A game is a Python file, so its name ends in .py, as in `simcards new {file}.py`.")
    texts = _files_for(path, _TO_COPY[name])
    for taken in filter(os.path.lexists, texts):
        raise SimcardsError(f"{taken} exists. Give the name of a new file.")
    for target, text in texts.items():
        try:
            with target.open("x", encoding="utf-8") as new:
                new.write(text)
        except OSError as error:
            raise SimcardsError(f"Cannot write {target}: {error.strerror}.") from None
    if as_json:
        output.say_json({"file": path, "like": name})
        return
    output.say(f"Wrote {listed(map(str, texts))}, a copy of {name}. Edit it as docs/kit.md describes, and then run:")
    output.say(f"  {command_text('check', path_text(path))}")
    analysis = "cards" if len(texts) > 1 else "compare"
    output.say(f"  {command_text(analysis, option('variant'), path_text(path), option('open'))}")


def _in_short(lines: Sequence[str]) -> str:
    """As "my.py, lines 7, 12"."""
    numbers: dict[str, list[str]] = {}
    for line in lines:
        file, _, number = line.rpartition(", line ")
        numbers.setdefault(file, []).append(number)
    return "; ".join(f"{file}, line{'s' * (len(own) > 1)} {', '.join(own)}" for file, own in numbers.items())


def _unreached_lines(cases: Sequence["Unreached"]) -> Iterator[str]:
    never = [line for line in cases[0].lines if all(line in case.lines for case in cases)]
    yield f"No hand reached {_in_short(never)}." if never else "Every line was reached under some set of rules."
    if any(len(case.lines) > len(never) for case in cases):
        yield "These lines were missed only under some:"
    for case in cases:
        if further := [line for line in case.lines if line not in never]:
            settings = [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in case.settings.items()]
            yield f"  {', '.join([f'{case.players} players', *settings])}: {_in_short(further)}"


@click.command("check")
@click.argument("variant", metavar="FILE")
@options.settings
@click.option("--players", type=int, help="By default every table size of the game.")
@click.option("--seed", type=int, default=0, help="Another seed checks other hands. Default: 0.")
@options.as_json
def check_command(
    variant: str, rules: Mapping[str, object] | None, players: int | None, seed: int, as_json: bool
) -> None:
    """Find the faults of a game of the kit, at each table size and with each value that its options try."""
    from simcards.sim.kit.thorough_check import check_thoroughly
    from simcards.sim.rulefiles.layers import resolve
    from simcards.sim.running.lineup import MAX_SEED

    resolved = resolve(variant, players, rules)
    with contextlib.closing(Progress(shown=True)) as progress:
        found = check_thoroughly(resolved, players is None, whole("seed", seed, 0, MAX_SEED), progress)
    replay = ""
    if example := found.example:
        settings = SpecOption("rules", SETTINGS).words({**(rules or {}), **example.settings})
        place = [option("players"), str(example.players), option("seed"), str(seed), option("hand"), str(example.hand)]
        replay = command_text("replay", option("variant"), variant, *settings, *place)
    if found.fault:
        raise SimcardsError(f"{found.fault}\nTo see the hand: {replay}")
    if as_json:
        output.say_json(asdict(found))
        return
    output.say(
        f"No fault was found in {resolved.title}, under {tally(found.rule_sets, 'set')} of options and table size:"
    )
    if found.in_python:
        output.say(f"  {tally(found.python_hands, 'hand')} at random, in Python, that went the same way twice")
    else:
        output.say(f"  {tally(found.hands, 'hand')} at random, compiled")
        compared = tally(found.python_hands, "hand")
        output.say(f"  {compared} that went the same way as plain Python, with the first to reach each branch")
    if found.questions:
        output.say(f"  {tally(found.questions, 'choice')} whose options gave no hidden card away")
    for line in _unreached_lines(found.unreached):
        output.say(line)
    if found.capped:
        output.say(f"But the limit of turns stopped {tally(found.capped, 'hand')}. To see one: {replay}")
