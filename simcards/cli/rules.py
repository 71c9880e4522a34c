"""`simcards rules`."""

from collections.abc import Mapping

import click

from simcards.cli import options, output
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.rulefiles.writing import as_toml
from simcards.sim.rules.own_effects import OwnEffect
from simcards.sim.support.errors import SimcardsError


def _as_toml(variant: str, rules: Rules, settings: Mapping[str, object] | None) -> str:
    """The file must load back to the same rules at every table size, so it keeps what differs for two players."""
    try:
        general = resolve(variant, max(3, rules.players), settings, quiet=True, effects=rules.effects)
        for_two = resolve(variant, 2, settings, quiet=True, effects=rules.effects)
    except SimcardsError:  # the rules do not allow one of the sizes
        return as_toml(rules)
    return as_toml(rules, general, for_two)


def _sentences(rules: Rules) -> dict[str, list[str]]:
    sections = rules.game.describe(rules)
    if assumed := rules.game.assumptions(rules):
        sections["Assumed"] = assumed
    return sections


def _as_json(rules: Rules) -> dict[str, object]:
    own = {name: getattr(rules, name) for name in ("name", "title", "description", "players", "values")}
    return {"game": rules.game.name, **own, "sentences": _sentences(rules)}


def _own_effects(files: list[str] | None) -> tuple[OwnEffect, ...]:
    if not files:
        return ()
    from simcards.strategies.effects import find_effects  # it loads Numba

    return find_effects(files)


def _say_rules(rules: Rules) -> None:
    output.say(f"{rules.title} ({rules.name})")
    if rules.description:
        output.say(rules.description)
    for heading, sentences in _sentences(rules).items():
        output.say(f"\n{heading}")
        for sentence in sentences:
            output.say_wrapped(sentence)


def _write_sheet(rules: Rules, name: str) -> None:
    from simcards.reports import sheet

    path = output.write_page(name, sheet.as_sheet(rules), sheet.MARK, "a sheet of rules")
    output.say(f"Page: {path}")


@click.command("rules")
@click.argument("name", metavar="VARIANT", required=False)
@options.variant
@options.settings
@options.effects
@options.players
@click.option("--toml", is_flag=True, help="Print a complete, commented rule file to start from.")
@click.option("--html", metavar="FILE", help="Write one printable page that a child could play from.")
@options.as_json
def command(
    name: str | None,
    variant: str | None,
    rules: Mapping[str, object] | None,
    effects: list[str] | None,
    players: int | None,
    toml: bool,
    html: str | None,
    as_json: bool,
) -> None:
    """A variant's rules, in sentences that one could play from."""
    if (name is None) == (variant is None) or toml + as_json + (html is not None) > 1:
        raise SimcardsError(
            "Name one variant, and at most one of --toml, --html and --json, as in `simcards rules ulis`."
        )
    variant = name or variant or ""
    resolved = resolve(variant, players, rules, effects=_own_effects(effects))
    if toml:
        click.echo(_as_toml(variant, resolved, rules).encode(errors="replace"), nl=False)
    elif html is not None:
        _write_sheet(resolved, html)
    elif as_json:
        output.say_json(_as_json(resolved))
    else:
        _say_rules(resolved)
