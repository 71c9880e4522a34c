"""Results and tables as HTML that sits inside a notebook, and restyles nothing around it."""

import uuid
from collections.abc import Sequence

from simcards.reports import charts
from simcards.reports.page import Page, from_template
from simcards.reports.pages.replay import as_page
from simcards.reports.text.card_looks import card_look
from simcards.sim.engine.game import Rules
from simcards.sim.running.replay import Story

_MOST_STORIES = 20


def result_html(page: Page) -> str:
    prefix = uuid.uuid4().hex[:8]  # one notebook may show a chart twice
    return from_template("notebook-result.html", page=page, svg=charts.to_svg, prefix=prefix)


def table_html(
    rules: Rules, hands: Sequence[Sequence[int]], turn: int | None, middle: Sequence[int], notes: Sequence[str]
) -> str:
    """`notes` are a line on the middle of the table, and one on the moves or the end."""
    looks = {face: card_look(rules, face) for cards in (*hands, middle) for face in cards}
    return from_template(
        "notebook-table.html", title=rules.title, hands=hands, turn=turn, middle=middle, notes=notes, looks=looks
    )


def replay_html(stories: Sequence[Story], moves: str) -> str:
    """The page that steps through the hands has a script, so it gets a frame. `moves` is their table as HTML."""
    shown = stories[:_MOST_STORIES]
    return from_template("notebook-replay.html", page=as_page(shown), moves=moves, shown=len(shown), hands=len(stories))
