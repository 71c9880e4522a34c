"""The page of any analysis whose hands were too few for a figure."""

from simcards.analyses.answers import Answer, Setup
from simcards.analyses.overview import Overview
from simcards.reports.claims.findings import Findings
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.said import Said
from simcards.reports.common import page
from simcards.reports.page import Page, Section
from simcards.reports.pages import run


def build(setup: Setup, answer: Answer) -> Page:
    if isinstance(answer, Overview):  # its hands can still be watched
        return run.build(setup, answer)
    use_line = setup.commands.use_line
    result = Section("The result", commands={"Play with it:": use_line} if use_line else {})
    findings = Findings([Said("These hands are too few for any figure, so play more hands.")])
    return page(fitted(setup, answer), "Not measured", findings, [result], notes=answer.notes)
