"""The order of a page's answer: what was asked, what one must be warned of, and then whatever has room."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import Ranked
from simcards.reports.claims.said import Said

MOST_FINDINGS = 5
OFTEN = 0.01  # a share of stalled hands that the answer must tell of
_VERY_OFTEN = 0.1  # and one that it tells of first
_HOPELESS = 0.5  # and one at which it is no use to play more
_MOST_LISTED = 30
_PLAY_MORE = Said("These hands are too few to settle that, so play more hands.")


@dataclass(frozen=True)
class Stalls:
    """What an answer says of hands that got stuck."""

    sentences: Sequence[Said] = ()
    share: float = 0.0  # of the hands behind the answer
    rows: Sequence[tuple[str, Any]] = ()  # the tables at which hands often stall, each with its name

    @classmethod
    def of(cls, rows: pd.DataFrame, where: Callable[[Any], str] = lambda row: "") -> "Stalls":
        """`rows` have the stalled share of each table, and `where` names one, as in `with five players`."""
        if not (rows.estimate > OFTEN).any():
            return cls()
        often = [row for row in Ranked.of(rows).rows if row.estimate > OFTEN]
        worst, share = often[0], float(rows.estimate.mean())
        place = f"{where(worst)}, " if where(worst) else ""
        if share >= _HOPELESS and worst.estimate == 1:
            everywhere = (rows.estimate == 1).all()
            said = Said(f"{'' if everywhere else place}every hand stalls, so more hands will not help")
        else:
            said = place + TableNumber.of(worst).size() + " stall: play gets stuck before the end"
            if len(often) > 1:
                said += ", and that is not the only such case here"
        named = [(where(row) or "all hands", row) for row in often[:_MOST_LISTED]]
        return cls([said.as_sentence()], share, named)

    @property
    def spoil_the_answer(self) -> bool:
        return self.share >= _VERY_OFTEN

    @property
    def are_hopeless(self) -> bool:
        return self.share >= _HOPELESS


@dataclass(frozen=True)
class Findings:
    asked: Sequence[Said]  # these are never cut
    further: Sequence[Said] = ()  # the weightiest first
    stalls: Stalls = field(default_factory=Stalls)
    needs_hands: bool = False  # even if no claim says so

    def _with_advice_to_play_more(self) -> list[Said]:
        """It follows the last sentence that is in doubt, so that it cannot be read as being about another."""
        answer = list(self.asked)
        in_doubt = [place for place, said in enumerate(answer) if any(claim.needs_hands for claim in said.claims)]
        if (in_doubt or self.needs_hands) and not self.stalls.are_hopeless:
            answer.insert(in_doubt[-1] + 1 if in_doubt else len(answer), _PLAY_MORE)
        return answer

    def in_order(self) -> tuple[list[Said], list[Said]]:
        """Those that the page opens with, and those that have no room there."""
        answer, warnings = self._with_advice_to_play_more(), list(self.stalls.sentences)
        needed = warnings + answer if self.stalls.spoil_the_answer else answer + warnings
        room = max(0, MOST_FINDINGS - len(needed))
        return [*needed, *self.further[:room]], list(self.further[room:])
