"""`simcards rules`."""

import contextlib
from dataclasses import asdict
from typing import Any

import click

from simcards.cli import options, output
from simcards.sim.errors import SimcardsError
from simcards.sim.rules import Rules


def _as_toml(variant: str, resolved: Rules, settings: dict[str, Any]) -> str:
    """The file must load back to the same rules at every table size, so it keeps what differs for two players."""
    from simcards.sim.rulefiles.layers import resolve
    from simcards.sim.rulefiles.writing import as_toml

    general = for_two = None
    with contextlib.suppress(SimcardsError):  # the rules may not allow one of the sizes
        general, for_two = (resolve(variant, size, settings, quiet=True) for size in (max(3, resolved.players), 2))
    return as_toml(resolved, general, for_two)


@click.command("rules")
@click.argument("name", metavar="VARIANT", required=False)
@options.variant(required=False)
@options.table
@click.option("--toml", is_flag=True, help="Print a complete, commented rule file to start from.")
@options.as_json
def command(
    name: str | None, variant: str | None, rules: dict[str, Any], players: int | None, toml: bool, as_json: bool
) -> None:
    """A variant's rules, in sentences that one could play from."""
    from simcards.sim.game import game_named
    from simcards.sim.rulefiles.layers import resolve

    if (name is None) == (variant is None) or (toml and as_json):
        raise SimcardsError("Name one variant, and at most one of --toml and --json, as in `simcards rules ulis`.")
    spec = name or variant or ""
    resolved = resolve(spec, players, rules)
    game = game_named(resolved.game)
    sections = game.describe(resolved) | ({"Assumed": game.assumptions(resolved)} if game.assumptions(resolved) else {})
    if toml:
        click.echo(_as_toml(spec, resolved, rules).encode(errors="replace"), nl=False)
    elif as_json:
        output.say_json(asdict(resolved) | {"sentences": sections})
    else:
        output.say(
            f"{resolved.title} ({resolved.name})" + (f"\n{resolved.description}" if resolved.description else "")
        )
        for heading, sentences in sections.items():
            output.say(f"\n{heading}")
            for sentence in sentences:
                output.say_wrapped(sentence)
