"""The cards to deal to each member of a family, so that all win about equally often."""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations, product

import numpy as np
import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.budget import other_seed, share_of
from simcards.analyses.experiments.dead_keys import deck_note
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import Measurements, Trial
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import Estimate, mean, total
from simcards.analyses.stats.tables import Line, Lines, as_tables, stall_line
from simcards.sim.engine.game import Rules
from simcards.sim.running.lineup import Lineup

_MOST_CIRCLES = 24  # ways to sit round the table: all of them, for up to five players
# A handicap is first tried on few hands, and the best are told apart on more. These divide the final check's hands.
_SEARCH_DIVISORS = (40, 8)
_WORTH_A_CARD = 0.002  # a larger handicap must close the gaps by this share of the wins
_WORTH_A_SQUARE = 0.001  # and more for each further card, as nobody wants to deal 16 cards against one
_LUCK = 2  # standard errors

Deal = tuple[int, ...]  # the cards of each player, in the order of the lineup
Seating = tuple[int, ...]  # the player in each seat


def seatings(players: int, seed: int) -> list[Seating]:
    """Every order round the table, or a sample of them, each with every dealer."""
    if math.factorial(players - 1) <= _MOST_CIRCLES:
        return list(permutations(range(players)))
    chance = np.random.default_rng(seed)
    circles = [chance.permutation(players) for _ in range(_MOST_CIRCLES)]
    return [tuple(np.roll(circle, steps).tolist()) for circle in circles for steps in range(players)]


def _deal_key(rules: Rules) -> str:
    assert rules.game.handicaps  # the command refuses a game without them
    return rules.game.handicaps.deal_key


def dealing(rules: Rules, deal: Sequence[int]) -> Rules:
    return rules.changed({_deal_key(rules): tuple(deal) if len(set(deal)) > 1 else deal[0]})


@dataclass(frozen=True)
class FamilyWins:
    """A probe: each player's share of the wins, over all seatings, on the same shuffles."""

    lineup: Lineup
    deal: Deal
    seatings: Sequence[Seating]
    hands: int

    @functools.cached_property
    def trials(self) -> list[Trial]:
        each = share_of(self.hands, len(self.seatings))
        trials = []
        for seating in self.seatings:
            rules = dealing(self.lineup.rules, [self.deal[player] for player in seating])
            players = tuple(self.lineup.players[player] for player in seating)
            trials.append(Trial(replace(self.lineup, rules=rules, players=players).for_its_winners(), each))
        return trials

    def read(self, measured: Measurements) -> tuple[list[Estimate], Estimate]:
        """The wins, and the share of hands that stalled."""
        by_seat = [trial.read(measured).seats["win"] for trial in self.trials]
        tables = list(zip(by_seat, self.seatings, strict=True))
        wins = [mean([wins[seating.index(player)] for wins, seating in tables]) for player in range(len(self.deal))]
        return wins, mean([trial.read(measured).stalled for trial in self.trials])


def _unfairness(wins: Sequence[Estimate]) -> float:
    """The typical distance of a player's wins from an even share of those hands that have a winner."""
    shares = np.array([one.value for one in wins])
    return float(np.std(shares / shares.sum())) if shares.any() else 0.0


@dataclass(frozen=True, kw_only=True)
class Balanced(Answer):
    balance: pd.DataFrame
    edges: pd.DataFrame
    stalls: pd.DataFrame
    seatings: int


@dataclass(frozen=True)
class Balance(Question[Lines, Balanced]):
    """The lineup has one seat for each of `names`."""

    names: Sequence[str]

    @property
    def identity(self) -> object:
        return list(self.names)

    @functools.cached_property
    def _seatings(self) -> list[Seating]:
        return seatings(len(self.names), self.lineup.seed)

    @functools.cached_property
    def _even(self) -> Deal:
        rules = self.lineup.rules
        return (rules.count(_deal_key(rules)),) * len(self.names)

    def _steps(self) -> Iterator[list[int]]:
        """One card more or fewer for one kind of player, or for two. Those who play alike get the same."""
        labels = self.lineup.labels
        kinds = list(dict.fromkeys(labels))
        for chosen in (*combinations(kinds, 1), *combinations(kinds, 2)):
            for signs in product((-1, 1), repeat=len(chosen)):
                by_kind = dict(zip(chosen, signs, strict=True))
                yield [by_kind.get(label, 0) for label in labels]

    def _is_allowed(self, deal: Deal) -> bool:
        """The usual number stays within the range, so that the game stays the same game."""
        keeps_the_level = 1 <= min(deal) <= self._even[0] <= max(deal)
        return keeps_the_level and dealing(self.lineup.rules, deal).is_valid

    def _promising(self, deal: Deal, wins: Sequence[Estimate]) -> list[Deal]:
        """A card more or fewer for all; and the neighbours that give cards to the winners, or spare the losers."""
        shares = np.array([one.value for one in wins])
        steps = [step for step in self._steps() if np.dot(step, shares - shares.mean()) > 0]
        steps.sort(key=lambda step: -np.dot(step, shares - shares.mean()))
        for_all = [[1] * len(deal), [-1] * len(deal)]
        neighbours = [tuple(np.add(deal, step).tolist()) for step in for_all + steps]
        return [neighbour for neighbour in neighbours if self._is_allowed(neighbour)][: 2 + 2 * len(deal)]

    def _cost(self, deal: Deal, wins: Sequence[Estimate]) -> float:
        change = np.abs(np.subtract(deal, self._even))
        return _unfairness(wins) + float(np.mean(_WORTH_A_CARD * change + _WORTH_A_SQUARE * change**2))

    def _wins(self, lab: Lab, deals: Sequence[Deal], hands: int) -> dict[Deal, list[Estimate]]:
        readings = lab.read_all({deal: FamilyWins(self.lineup, deal, self._seatings, hands) for deal in deals})
        return {deal: wins for deal, (wins, _) in readings.items()}

    def _simplest(self, lab: Lab, deal: Deal, hands: int) -> Deal:
        """Those whose handicap does no more than luck could get the usual cards again."""
        wins = self._wins(lab, [deal], hands)[deal]
        limit = self._cost(deal, wins) + _LUCK * wins[0].error
        for kind in dict.fromkeys(self.lineup.labels):
            simpler = self._with_cards(deal, kind, self._even[0])
            if self._is_allowed(simpler) and self._cost(simpler, self._wins(lab, [simpler], hands)[simpler]) < limit:
                deal = simpler
        return deal

    def _with_cards(self, deal: Deal, kind: str, cards: int) -> Deal:
        return tuple(cards if label == kind else held for label, held in zip(self.lineup.labels, deal, strict=True))

    def _leaps(self, deal: Deal) -> list[Deal]:
        """Any number of cards, up to twice the usual, for one kind of player."""
        kinds, sizes = dict.fromkeys(self.lineup.labels), range(1, 2 * self._even[0] + 1)
        leaps = [self._with_cards(deal, kind, cards) for kind, cards in product(kinds, sizes)]
        return [leap for leap in leaps if self._is_allowed(leap)]

    def _descend(self, lab: Lab, deal: Deal, hands: int, may_leap: bool) -> Deal:
        """From one deal to its best neighbour, for as long as that is fairer. A leap gets past a plateau."""

        def fairest(deals: Sequence[Deal]) -> Deal:
            wins = self._wins(lab, deals, hands)
            return min(wins, key=lambda one: self._cost(one, wins[one]))

        while True:
            best = fairest([deal, *self._promising(deal, self._wins(lab, [deal], hands)[deal])])
            if best == deal and may_leap:
                best = fairest([deal, *self._leaps(deal)])
            if best == deal:
                return deal
            deal = best

    def _on_fresh_deals(self, lab: Lab, handicap: Deal, hands: int) -> Lines:
        """On deals that the search never saw. A handicap that turns out no fairer gives way to the even deal."""
        fresh = replace(self.lineup, seed=other_seed(self.lineup.seed, 0))
        deals = {"even": self._even, "handicap": handicap}
        readings = lab.read_all({case: FamilyWins(fresh, deal, self._seatings, hands) for case, deal in deals.items()})
        lines: Lines = {"balance": [], "edges": [], "stalls": []}
        unfairness = {case: _unfairness(wins) for case, (wins, _) in readings.items()}
        for case in readings:
            played = case if unfairness[case] < unfairness["even"] else "even"
            wins, stalled = readings[played]
            lines["stalls"].append(stall_line({"case": case}, stalled))
            even_share = total(wins) * (1 / len(wins))
            for name, cards, share in zip(self.names, deals[played], wins, strict=True):
                keys = {"case": case, "player": name, "cards": cards}
                lines["balance"].append(Line(keys, "win", share))
                lines["edges"].append(Line(keys, "edge", share - even_share))
        return lines

    def play(self, lab: Lab, plan: Plan) -> Lines:
        few, more = (share_of(self.budget.hands, divisor) for divisor in _SEARCH_DIVISORS)
        deal = self._descend(lab, self._even, few, may_leap=True)
        lab.forget()
        deal = self._simplest(lab, self._descend(lab, deal, more, may_leap=False), more)
        lab.forget()
        return self.budget.spend(functools.partial(self._on_fresh_deals, lab, deal), lambda lines: lines)

    def summarise(self, played: Lines, kept: KeptHands | None) -> Balanced:
        tables, rules = as_tables(played), self.lineup.rules
        handicap = tables["balance"].cards.tolist()[len(self.names) :]
        note = deck_note("the handicap", dealing(rules, handicap), rules)
        return Balanced(
            **tables,
            seatings=len(self._seatings),
            notes=[note] if note else [],
        )
