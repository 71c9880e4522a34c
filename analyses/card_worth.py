"""What each card is worth: to be dealt it, and how often it is played, comes last, or is left in a hand."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.budget import share_of
from simcards.analyses.experiments.card_counts import SLOWER_WITH_EVENTS, Sums, estimates_by_card, played_sums
from simcards.analyses.experiments.careful import careful_player, has_trainings
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import Trial, work_of
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import Estimate
from simcards.analyses.stats.ranking import standing_out
from simcards.analyses.stats.tables import Line, Lines, as_tables, lines_of, stall_line
from simcards.sim.running.lineup import Lineup

_CAREFUL_DIVISOR = 2  # reference players get fewer hands, since they take longer


@dataclass(frozen=True, kw_only=True)
class CardWorth(Answer):
    cards: pd.DataFrame
    careful: pd.DataFrame | None = None  # the same among reference players, if the table plays at random
    stalls: pd.DataFrame
    hands: int
    careful_hands: int


def with_marks(cards: pd.DataFrame, metric: str) -> pd.DataFrame:
    """To be dealt any one rank can cost wins, as in Old Maid. So a finding is a card that stands out from the rest."""
    worths = cards[cards.metric == metric]
    return cards.assign(finding=cards.index.isin(worths.index[standing_out(worths)]))


def _stands_out_in_each_training(worths: Mapping[str, Estimate]) -> set[str]:
    """The cards that differ from the middle one for both networks of a learnt player."""
    measured = sorted((worth for worth in worths.values() if worth.is_measured), key=lambda worth: worth.value)
    middle = measured[len(measured) // 2] if measured else None
    return {code for code, worth in worths.items() if middle and (worth - middle).holds_for_each_training}


@dataclass(frozen=True)
class CardsQuestion(Question[dict[str, Sums], CardWorth]):
    @property
    def identity(self) -> object:
        return None

    def _tables(self) -> dict[str, Trial]:
        """By the name of their table."""
        lineup, hands = self.lineup, self.budget.hands
        tables = {"cards": Trial(lineup, hands)}
        if (careful := careful_player(lineup)) and set(lineup.labels) == {"random"}:
            tables["careful"] = Trial(lineup.all_playing(careful), share_of(hands, _CAREFUL_DIVISOR, lineup.rules))
        return tables

    @property
    def work(self) -> float:
        """Telling the events takes the same time with any players."""
        hands = sum(trial.hands for trial in self._tables().values())
        return work_of(self._tables().values()) + SLOWER_WITH_EVENTS * hands * self.lineup.game.pace

    def _lines(self, sums: Sums) -> list[Line]:
        rules, lines = self.lineup.rules, []
        for code, estimates in estimates_by_card(rules, sums).items():
            lines += lines_of({"card": code, "name": rules.cards.name_of(code)}, estimates)
        return lines

    def _played(self, lab: Lab, trial: Trial) -> Sums:
        play = functools.partial(played_sums, lab, trial.lineup)
        return replace(self.budget, hands=trial.hands).spend(play, lambda sums: {"cards": self._lines(sums)})

    def play(self, lab: Lab, plan: Plan) -> dict[str, Sums]:
        return {name: self._played(lab, trial) for name, trial in self._tables().items()}

    def _marked(self, cards: pd.DataFrame, lines: list[Line], lineup: Lineup) -> pd.DataFrame:
        metric = lineup.rules.for_one_hand().payoff.metric
        marked = with_marks(cards, metric)
        if not has_trainings(lineup.labels):
            return marked
        worths = {str(line.keys["card"]): line.estimate for line in lines if line.metric == metric}
        return marked.assign(finding=marked.finding & marked.card.isin(_stands_out_in_each_training(worths)))

    def summarise(self, played: dict[str, Sums], kept: KeptHands | None) -> CardWorth:
        lines: Lines = {"stalls": []}
        for name, sums in played.items():
            lines[name] = self._lines(sums)
            lines["stalls"].append(stall_line({"case": name}, sums.per(sums.stalled, sums.hands, share=True)))
        tables = as_tables(lines)
        marked = {name: self._marked(tables[name], lines[name], trial.lineup) for name, trial in self._tables().items()}
        return CardWorth(
            cards=marked["cards"],
            careful=marked.get("careful"),
            stalls=tables["stalls"],
            hands=int(played["cards"].hands.sum()),
            careful_hands=int(played["careful"].hands.sum()) if "careful" in played else 0,
        )
