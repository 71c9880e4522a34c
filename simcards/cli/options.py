"""Click's options, made from the flags that specs declare."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from simcards.commands.options import EFFECTS, PLAYERS, SETTINGS, VARIANT, CliFlag, Form, SpecOption
from simcards.sim.support import errors
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.toml_reading import read_value
from simcards.sim.support.words import key_and_value

Decorator = Callable[[Any], Any]


def _pairs(option: SpecOption, texts: Sequence[str]) -> dict[str, str]:
    spelling = errors.option(option.name)
    found: dict[str, str] = {}
    for text in texts:
        key, equals, value = key_and_value(text)
        if not equals or not key.strip():
            raise SimcardsError(f"Cannot read {spelling} '{text}'. Write it as in {spelling} {option.flag.example}.")
        if key.strip() in found and option.flag.form == Form.PAIRS:
            raise SimcardsError(f"{spelling} names {key} twice. Give all its values at once.")
        found[key.strip()] = value
    return found


def _read_repeated(option: SpecOption, command: str, texts: Sequence[str]) -> object:
    """What the spec gets for an option that was given any number of times."""
    if not texts:
        return None
    match option.flag.form:
        case Form.SETTINGS:
            return {key: read_value(text) for key, text in _pairs(option, texts).items()}
        case Form.PAIRS:
            return _pairs(option, texts)
        case Form.ONLY_ONE if len(texts) > 1:
            spelling = errors.option(option.name)
            raise SimcardsError(f"{command} takes one {spelling}, not {len(texts)}. Run it once for each.")
        case Form.ONLY_ONE:
            return texts[0]
    return list(texts)


def _help(option: SpecOption, hands_help: str) -> str:
    text = option.flag.help.replace("{hands_help}", hands_help)
    if option.default and isinstance(option.default, (int, float)):
        text += f" Default: {option.default}."
    return text


def click_option(option: SpecOption, hands_help: str = "") -> Decorator:
    """One that is not given has the value None, so that the spec's own default holds."""
    flag = option.flag
    if flag.form == Form.ARGUMENT:
        return click.argument(option.name)
    names = [name for name in (errors.option(option.name), flag.alias, option.name) if name]
    settings: dict[str, Any] = {"help": _help(option, hands_help), "required": option.is_required}
    if flag.form == Form.SWITCH:
        return click.option(*names, is_flag=True, **settings)
    if flag.form != Form.VALUE:
        settings["multiple"] = True
        settings["callback"] = lambda context, parameter, texts: _read_repeated(option, context.command.name, texts)
    return click.option(*names, type=flag.kind, metavar=flag.metavar, **settings)


def flag_option(name: str, flag: CliFlag) -> Decorator:
    return click_option(SpecOption(name, flag))


# For the commands that play nothing.
variant = flag_option("variant", VARIANT)
settings = flag_option("rules", SETTINGS)
effects = flag_option("effects", EFFECTS)
players = flag_option("players", PLAYERS)

# How a result is shown.
opening = click.option("--open", "open_it", is_flag=True, help="Open the page in a browser.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document and nothing else.")
quiet = click.option("--quiet", is_flag=True, help="Show no progress and no remarks.")
