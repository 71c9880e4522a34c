"""The commands that play hands, each made from its spec."""

import inspect
from typing import Any

import click

from simcards.cli import options, output
from simcards.commands.options import NamedAfterRun, Spec


def _perform(spec: Spec, open_it: bool, as_json: bool) -> None:
    from simcards.commands.opening import draw_report
    from simcards.commands.pipeline import perform
    from simcards.sim.storage.manifest import REPORT

    result = perform(spec)
    assert result.folder
    report = None
    if result._analysis:
        report = result.folder / REPORT
    elif open_it:  # a plain run has no page until one is asked for
        _, report = draw_report(result.folder, partial=True)
    output.show(result, report, as_json, open_it)


def command_for(kind: type[Spec]) -> click.Command:
    def run(open_it: bool, as_json: bool, quiet: bool, **arguments: Any) -> None:
        silent = quiet or as_json
        output.hush(silent)
        given = {name: value for name, value in arguments.items() if value is not None}
        given.setdefault("out", NamedAfterRun())
        _perform(kind(**given, progress=not silent), open_it, as_json)

    decorators = [options.click_option(option, kind.hands_help) for option in kind.options().values()]
    decorated = run
    for decorator in reversed([*decorators, options.opening, options.as_json, options.quiet]):
        decorated = decorator(decorated)
    return click.command(kind.command, help=inspect.getdoc(kind))(decorated)
