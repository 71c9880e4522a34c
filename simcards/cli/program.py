"""The program `simcards`: its commands, and how errors and remarks reach the terminal."""

import logging
import os
import sys
import warnings
from typing import Any

import click

from simcards.cli import replay, report, rules, strategies, variants
from simcards.cli.playing import command_for
from simcards.commands.specs import SPECS
from simcards.sim.errors import SimcardsError, SimcardsWarning, log, suggest
from simcards.sim.version import VERSION
from simcards.sim.words import printable

# The commands that play nothing. Those that do come from their specs.
_TOOLS = (report.command, replay.command, variants.command, rules.command, strategies.command)
COMMANDS = {str(command.name): command for command in (*map(command_for, SPECS.values()), *_TOOLS)}


def _complain(text: str) -> None:
    click.echo(printable(text), err=True)


class _Remarks(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Through `print`, which a progress bar knows how to make room for.
        print(printable(record.getMessage()), file=sys.stderr)


def _show_warning(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
    _complain(f"Warning: {message}")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise SimcardsError(f"Unknown command '{cmd_name}'. {suggest(cmd_name, COMMANDS)}")
        return COMMANDS[cmd_name]


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 100})
@click.version_option(VERSION, prog_name="simcards", message="%(prog)s %(version)s")
def commands() -> None:
    """Play family card games millions of times, and see who wins and what each rule does.

    Start with: simcards compare --variant ulis --open
    """


def run_command_line(arguments: list[str] | None = None) -> int:
    """Returns the exit code."""
    remarks = _Remarks()
    log.addHandler(remarks)
    log.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", SimcardsWarning)
            warnings.showwarning = _show_warning
            commands.main(arguments, "simcards", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as request:
        click.echo(request.format_message())
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        _complain(f"Error: {error.format_message()} See `{context.command_path if context else 'simcards'} --help`.")
        return 2
    except SimcardsError as error:
        _complain(f"Error: {error}")
        return 2
    except click.Abort:
        _complain("Stopped. Hands that were stored are kept, and the same command goes on from them.")
        return 130
    finally:
        log.removeHandler(remarks)
        log.setLevel(logging.NOTSET)
    return 0


def main() -> None:
    # Our own threads use every core; idle BLAS threads would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # for a terminal that has no ♠
    sys.exit(run_command_line())
