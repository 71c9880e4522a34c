"""The command line. Its modules import the heavy libraries only when a command runs."""

from simcards.cli.program import main, run_command_line

__all__ = ["main", "run_command_line"]
