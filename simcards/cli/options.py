"""The options that commands share. Each means the same wherever it appears."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from simcards.sim.errors import SimcardsError
from simcards.sim.rulefiles.reading import read_value

Decorator = Callable[[Any], Any]


def pairs(texts: Sequence[str], flag: str, example: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not equals or not key.strip():
            raise SimcardsError(f"Cannot read {flag} '{text}'. Write it as in {flag} {example}.")
        if key.strip() in found and flag != "--set":
            raise SimcardsError(f"{flag} names {key} twice. Give all its values at once.")
        found[key.strip()] = value
    return found


def _settings(context: click.Context, parameter: click.Parameter, texts: Sequence[str]) -> dict[str, Any]:
    return {key: read_value(value) for key, value in pairs(texts, "--set", "cards.A.draw=4").items()}


def _only_one(context: click.Context, parameter: click.Parameter, values: Sequence[str]) -> str | None:
    if len(values) > 1:
        raise SimcardsError(
            f"{context.command.name} takes one {parameter.opts[0]}, not {len(values)}. Run it once for each."
        )
    return values[0] if values else None


def together(*decorators: Decorator) -> Decorator:
    def apply(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


_VARIANT = "A built-in name or a rule file, then any +house-rule."


def variant(required: bool = True) -> Decorator:
    return click.option(
        "--variant", multiple=True, required=required, callback=_only_one, metavar="VARIANT", help=_VARIANT
    )


def strategy(text: str = "One for all seats, or one for each, with commas: greedy,random or my.py:name.") -> Decorator:
    return click.option(
        "--strategy",
        "strategies",
        multiple=True,
        callback=lambda context, parameter, values: list(values) or None,
        metavar="NAME",
        help=text,
    )


variants = click.option("--variant", multiple=True, required=True, metavar="VARIANT", help=f"{_VARIANT} Repeatable.")
table = together(
    click.option(
        "--set", "rules", multiple=True, callback=_settings, metavar="KEY=VALUE", help="Set a rule key. Repeatable."
    ),
    click.option("--players", type=int, help="The table size. By default the variant's own."),
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document and nothing else.")
opening = click.option("--open", "open_it", is_flag=True, help="Open the page in a browser.")
quiet = click.option("--quiet", is_flag=True, help="Show no progress and no remarks.")


def playing(hands: str, precision: bool = True) -> Decorator:
    """For every command that plays hands. `hands` says what --hands counts there."""
    narrow = click.option(
        "--precision", type=float, help="In place of --hands: the half-width for shares, relative for counts."
    )
    return together(
        table,
        click.option("--hands", metavar="N", help=f"{hands} Also 2e6 or 2M."),
        *[narrow] * precision,
        click.option("--seed", type=int, default=0, help="The same seed gives the same results. Default: 0."),
        click.option("--workers", type=int, help="Threads. Default: the cores that we may use."),
        click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
        click.option("--out", metavar="DIR", help="Default: a folder under results/ that is named after the run."),
        click.option("--force", is_flag=True, help="Replace another run that simcards wrote there."),
        opening,
        as_json,
        quiet,
    )
