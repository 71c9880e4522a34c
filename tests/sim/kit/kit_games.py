"""Small games written for one test, in the test's own folder."""

import textwrap
from pathlib import Path

TEMPLATE = """\
from simcards.kit import *
{top}

class Mine(Game, {heading}):
    hand = Zone(per="seat", seen_by="owner")
    pile = Zone(seen_by="all", ordered=True)
    count = Number()
{parts}

    def setup(self):
        self.deal(self.hand, 3)

    def turn(self, seat):
{turn}
        self.move(self.choose(seat, "play", self.hand[seat]), self.pile)
        self.score[seat] += self.pile.top.rank
        if self.turns == 3 * self.players:
            self.end()
"""


def write_game(turn="pass", parts="", top="", heading="players=2", file="mine.py"):
    """Returns where the line that ends in `# here` is, as a message names it."""
    blocks = {"turn": textwrap.indent(textwrap.dedent(turn), " " * 8), "parts": textwrap.indent(parts, " " * 4)}
    text = TEMPLATE.format(top=textwrap.dedent(top), heading=heading, **blocks)
    Path(file).write_text(text, encoding="utf-8")
    marked = [number for number, line in enumerate(text.splitlines(), 1) if line.endswith("# here")]
    return f"{file}, line {marked[0]}" if marked else file
