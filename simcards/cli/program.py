"""The program `simcards`: its commands, and how errors and remarks reach the terminal."""

import logging
import warnings
from typing import Any

import click

from simcards.cli import lists, own_games, play, process, replay, rules, stored_runs
from simcards.cli.from_specs import command_for
from simcards.commands.specs import SPECS
from simcards.sim.support.errors import SimcardsError, SimcardsWarning, log, suggest
from simcards.sim.support.terminal import remark
from simcards.sim.support.version import VERSION

# The commands that ask no question of many hands. Those that do come from their specs.
_TOOLS = (
    stored_runs.report_command,
    replay.command,
    stored_runs.events_command,
    play.command,
    lists.variants_command,
    rules.command,
    lists.strategies_command,
    own_games.new_command,
    own_games.check_command,
)
COMMANDS = {str(command.name): command for command in (*map(command_for, SPECS.values()), *_TOOLS)}


class _Remarks(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        remark(record.getMessage())


def _show_warning(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
    remark(f"Warning: {message}")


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
        remark(f"Error: {error.format_message()} See `{context.command_path if context else 'simcards'} --help`.")
        return 2
    except SimcardsError as error:
        remark(f"Error: {error}")
        return 2
    except click.Abort:
        remark(process.STOPPED)
        return process.INTERRUPTED
    finally:
        log.removeHandler(remarks)
        log.setLevel(logging.NOTSET)
    return 0


def main() -> None:
    process.prepare()
    process.end(run_command_line())
