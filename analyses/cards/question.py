"""What each card is worth: to be dealt it or to take it, and how often it is played, comes last, or is left over."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.cards.habits import HabitSums
from simcards.analyses.cards.prices import Pricing
from simcards.analyses.cards.taken import ALWAYS, NEVER, TAKEN, Habits, habit_lines
from simcards.analyses.experiments.budget import other_seed, share_of
from simcards.analyses.experiments.card_counts import SLOWER_WITH_EVENTS, Sums, estimates_by_card, played_sums
from simcards.analyses.experiments.careful import careful_player, has_trainings
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import Trial, work_of
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import Estimate
from simcards.analyses.stats.ranking import standing_out
from simcards.analyses.stats.tables import Line, Lines, as_tables, joined, lines_of, stall_line
from simcards.sim.running.lineup import Lineup

_CAREFUL_DIVISOR = 2  # reference players get fewer hands, since they take longer
# Where cards are taken, the budget's hands go into that. These are times as many.
_FOR_THE_DEAL, _FOR_PRICES, _FOR_THE_NEW_SHEET = 0.03, 2.2, 0.7
SHEET_FILE = "fair-prices.csv"


@dataclass(frozen=True, kw_only=True)
class CardWorth(Answer):
    cards: pd.DataFrame
    careful: pd.DataFrame | None = None  # the same among reference players, if the table plays at random
    stalls: pd.DataFrame
    hands: int
    careful_hands: int
    prices: pd.DataFrame | None = None
    repriced: pd.DataFrame | None = None  # the rows of `cards` about taking, under the prices that are offered
    price: str = ""  # the attribute
    sheet: str = ""  # the deck with those prices, as CSV


@dataclass(frozen=True)
class Played:
    dealt: dict[str, Sums]  # by the name of their table
    taken: dict[str, list[Line]] = field(default_factory=dict)  # likewise
    hands_for_taking: int = 0
    prices: pd.DataFrame | None = None
    sheet: str = ""


def _stands_out_in_each_training(worths: Mapping[str, Estimate]) -> set[str]:
    """The cards that differ from the middle one for both networks of a learnt player."""
    measured = sorted((worth for worth in worths.values() if worth.is_measured), key=lambda worth: worth.value)
    middle = measured[len(measured) // 2] if measured else None
    return {code for code, worth in worths.items() if middle and (worth - middle).holds_for_each_training}


def with_marks(cards: pd.DataFrame, metric: str) -> pd.DataFrame:
    """To be dealt any one rank can cost wins, as in Old Maid. So a finding is a card that stands out from the rest."""
    by_metric = (cards[cards.metric == one] for one in (metric, NEVER, ALWAYS))
    marked = [place for rows in by_metric for place in rows.index[standing_out(rows)]]
    return cards.assign(finding=cards.index.isin(marked))


def _marked(cards: pd.DataFrame, lines: list[Line], lineup: Lineup) -> pd.DataFrame:
    marked = with_marks(cards, lineup.rules.for_one_hand().payoff.metric)
    for metric in set(marked.metric[marked.finding]) if has_trainings(lineup.labels) else ():
        worths = {str(line.keys["card"]): line.estimate for line in lines if line.metric == metric}
        marked["finding"] &= (marked.metric != metric) | marked.card.isin(_stands_out_in_each_training(worths))
    return marked


@dataclass(frozen=True)
class CardsQuestion(Question[Played, CardWorth]):
    verbs: tuple[int, ...] = ()  # of the choices by which cards are taken
    price: str = ""

    @property
    def identity(self) -> object:
        return self.price or None

    def _tables(self) -> dict[str, Trial]:
        """By the name of their table."""
        lineup, hands = self.lineup, self.budget.hands
        hands = share_of(hands, 1 / _FOR_THE_DEAL, lineup.rules) if self.verbs else hands
        tables = {"cards": Trial(lineup, hands)}
        if (careful := careful_player(lineup)) and set(lineup.labels) == {"random"}:
            tables["careful"] = Trial(lineup.all_playing(careful), share_of(hands, _CAREFUL_DIVISOR, lineup.rules))
        return tables

    @property
    def work(self) -> float:
        """Telling the events takes the same time with any players."""
        hands = sum(trial.hands for trial in self._tables().values())
        of_taking = work_of([Trial(self.lineup, self.budget.hands)]) if self.verbs else 0
        return work_of(self._tables().values()) + SLOWER_WITH_EVENTS * hands * self.lineup.game.pace + of_taking

    def _lines(self, sums: Sums) -> list[Line]:
        rules, lines = self.lineup.rules, []
        for code, estimates in estimates_by_card(rules, sums).items():
            lines += lines_of({"card": code, "name": rules.cards.name_of(code)}, estimates)
        return lines

    def _played(self, lab: Lab, trial: Trial) -> Sums:
        play = functools.partial(played_sums, lab, trial.lineup)
        return replace(self.budget, hands=trial.hands).spend(play, lambda sums: {"cards": self._lines(sums)})

    def _taken(self, lab: Lab, lineup: Lineup, share: float = 1.0) -> HabitSums:
        budget = replace(self.budget, hands=round(share * self.budget.hands))
        play = functools.partial(Habits(lineup, self.verbs).sums, lab)
        return budget.spend(
            play, lambda sums: {"cards": [one for one in habit_lines(lineup, sums) if one.metric != TAKEN]}
        )

    def _priced(self, lab: Lab, played: Played) -> Played:
        lineup, taking = self.lineup, self.lineup.game.engine.taking
        assert taking
        pricing = Pricing(lineup, self.verbs, self.price, taking.numbers(lineup.rules)[self.price])
        codes = [str(line.keys["card"]) for line in played.taken["cards"] if line.metric == TAKEN]
        prices = pricing.table(lab, codes, _FOR_PRICES * played.hands_for_taking)
        changed = prices[prices.offered != prices.today]
        rules = lineup.rules.changed(dict(zip(map(pricing.key, changed.card), changed.offered.tolist(), strict=True)))
        repriced = replace(lineup.under(rules), seed=other_seed(lineup.seed, 100))
        lines = habit_lines(repriced, self._taken(lab, repriced, _FOR_THE_NEW_SHEET))
        return replace(played, taken=played.taken | {"repriced": lines}, prices=prices, sheet=taking.as_csv(rules))

    def play(self, lab: Lab, plan: Plan) -> Played:
        dealt = {name: self._played(lab, trial) for name, trial in self._tables().items()}
        if not self.verbs:
            return Played(dealt)
        sums = self._taken(lab, self.lineup)
        played = Played(dealt, {"cards": habit_lines(self.lineup, sums)}, sums.hands)
        return self._priced(lab, played) if self.price and played.taken["cards"] else played

    def summarise(self, played: Played, kept: KeptHands | None) -> CardWorth:
        lines: Lines = {"stalls": []}
        for name, sums in played.dealt.items():
            lines[name] = self._lines(sums)
            lines["stalls"].append(stall_line({"case": name}, sums.per(sums.stalled, sums.hands, share=True)))
        lines = joined(lines, played.taken)
        tables, lineups = as_tables(lines), {name: trial.lineup for name, trial in self._tables().items()}
        lineups |= {"repriced": self.lineup}
        marked = {name: _marked(tables[name], lines[name], one) for name, one in lineups.items() if name in tables}
        return CardWorth(
            **marked,
            stalls=tables["stalls"],
            hands=int(played.dealt["cards"].hands.sum()) + played.hands_for_taking,
            careful_hands=int(played.dealt["careful"].hands.sum()) if "careful" in played.dealt else 0,
            prices=played.prices,
            price=self.price,
            sheet=played.sheet,
        )

    def files(self, answer: CardWorth, folder: Path) -> dict[str, str]:
        return {SHEET_FILE: answer.sheet} if answer.sheet else {}
