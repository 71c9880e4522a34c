"""What each card is worth: to be dealt it, and how often it is played, comes last, or is left in a hand."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.budget import Budget, share_of
from simcards.analyses.experiments.card_counts import Sums, estimates_by_card, played_sums
from simcards.analyses.experiments.careful import careful_player, hands_for
from simcards.analyses.experiments.good_play import TRAININGS, learnt_tables
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.learning import LEARNT, affordable
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import ratio
from simcards.analyses.stats.ranking import standing_out
from simcards.analyses.stats.tables import Line, Lines, as_tables, lines_of, stall_line
from simcards.sim.running.lineup import Lineup

_CAREFUL_DIVISOR = 2  # reference players get fewer hands, since they take longer
_WORK_OF_A_LEARNT_TABLE = 2.5e6  # in hands of `random` at Eights


@dataclass(frozen=True, kw_only=True)
class CardWorth(Answer):
    cards: pd.DataFrame
    careful: pd.DataFrame | None = None  # the same among reference players, if the table plays at random
    learnt: pd.DataFrame | None = None  # the worths among learnt players, by training, if that was asked for
    stalls: pd.DataFrame
    hands: int
    careful_hands: int


def with_marks(cards: pd.DataFrame, metric: str) -> pd.DataFrame:
    """To be dealt any one rank can cost wins, as in Old Maid. So a finding is a card that stands out from the rest."""
    worths = cards[cards.metric == metric]
    return cards.assign(finding=cards.index.isin(worths.index[standing_out(worths)]))


@dataclass(frozen=True)
class CardsQuestion(Question[dict[str, Sums], CardWorth]):
    learning: float = 0.0  # the effort spent on good play, where 1 is the usual

    @property
    def identity(self) -> object:
        return "learn" if self.learning else None

    def _lines(self, sums: Sums) -> list[Line]:
        rules, lines = self.lineup.rules, []
        for code, estimates in estimates_by_card(rules, sums).items():
            lines += lines_of({"card": code, "name": rules.cards.name_of(code)}, estimates)
        return lines

    def _played(self, lab: Lab, lineup: Lineup, budget: Budget) -> Sums:
        return budget.spend(functools.partial(played_sums, lab, lineup), lambda sums: {"cards": self._lines(sums)})

    def play(self, lab: Lab, plan: Plan) -> dict[str, Sums]:
        """By the name of their table."""
        lineup, game = self.lineup, self.lineup.game
        played = {"cards": self._played(lab, lineup, self.budget)}
        if (careful := careful_player(game)) and set(lineup.labels) == {"random"}:
            hands = hands_for(careful, 1, share_of(self.budget.hands, _CAREFUL_DIVISOR))
            played["careful"] = self._played(lab, lineup.all_playing(careful), replace(self.budget, hands=hands))
        for training, table in learnt_tables(lab, lineup, self.learning).items() if self.learning else ():
            hands = affordable(table, self.budget.first_hands, self.learning * _WORK_OF_A_LEARNT_TABLE)
            played[f"{LEARNT} {training}"] = self._played(lab, table, replace(self.budget, hands=hands))
        return played

    def _learnt_worths(self, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame | None:
        if not self.learning:
            return None
        payoff = self.lineup.rules.payoff
        marked = {training: with_marks(tables[f"{LEARNT} {training}"], payoff.metric) for training in TRAININGS}
        worths = {training: table[table.metric.isin(payoff.told_in)] for training, table in marked.items()}
        return pd.concat(worths, names=["training"]).reset_index("training").reset_index(drop=True)

    def summarise(self, played: dict[str, Sums], kept: KeptHands | None) -> CardWorth:
        lines: Lines = {"stalls": []}
        for name, sums in played.items():
            lines[name] = self._lines(sums)
            lines["stalls"].append(stall_line({"case": name}, ratio(sums.stalled, sums.hands, sums.hands, share=True)))
        tables, metric = as_tables(lines), self.lineup.rules.payoff.metric
        return CardWorth(
            cards=with_marks(tables["cards"], metric),
            careful=with_marks(tables["careful"], metric) if "careful" in tables else None,
            learnt=self._learnt_worths(tables),
            stalls=tables["stalls"],
            hands=int(played["cards"].hands.sum()),
            careful_hands=int(played["careful"].hands.sum()) if "careful" in played else 0,
        )
