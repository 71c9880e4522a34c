"""Charts, findings in words and pages: DataFrames in. Nothing here plays a hand."""

import importlib

from simcards.analyses.results import Results
from simcards.reports.page import Page

COMMANDS = ("run", "compare", "impact", "sweep", "tournament", "duel", "match", "tune", "design", "advise")


def page_for(results: Results) -> Page:
    page: Page = importlib.import_module(f"simcards.reports.{COMMANDS[COMMANDS.index(results.command)]}").build(results)
    return page
