"""What a designer wants of a game, and how near a variant comes."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from types import MappingProxyType

import numpy as np

from simcards.analyses.experiments.budget import FEWEST_DEALS
from simcards.analyses.stats.estimates import ENOUGH_FOR_A_PERCENTILE, Estimate
from simcards.analyses.stats.metric_lists import metrics_of
from simcards.analyses.stats.payoffs import splitting_partners
from simcards.sim.engine.game import Rules
from simcards.sim.engine.game_metrics import OF_A_CARD, STALLED, Metric
from simcards.sim.rulefiles.spelling import plain_key
from simcards.sim.rules.keys import CardKey, is_card_key
from simcards.sim.support.errors import SimcardsError, option, suggest
from simcards.sim.support.words import listed

MOST_STALLED = 0.01
_MISS_FOR_STALLING = 100.0
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"
_WISH = re.compile(rf"\s*(?P<metric>[^<>≤≥]+?)\s*(?P<sign><=?|>=?|≤|≥)\s*(?P<limit>{_NUMBER})\s*(?P<unit>%?)\s*")

Metrics = Mapping[str, Estimate]


def _of_a_card(rules: Rules, name: str) -> Metric:
    """From a name such as `cards.A.worth`."""
    target, _, what = name.partition(".")[2].rpartition(".")
    if not target or plain_key(what) not in OF_A_CARD:
        raise SimcardsError(f"Unknown metric '{name}'. Write as in cards.A.worth, with {listed(OF_A_CARD, 'or')}.")
    if plain_key(what) == "worth" and rules.aim == "match":
        raise SimcardsError(f"{name} is about single hands, and the aim is the match. Give {option('aim')} winning.")
    code, counted_apart = rules.cards.parse_code(target.strip()), set(rules.game.sorts_of_card(rules).values())
    if code not in counted_apart:
        raise SimcardsError(
            f"{name} is about a card that the deck lacks, or that has no rule of its own. Name one that the command "
            "cards lists."
        )
    return rules.payoff.card_metric(str(CardKey(code, plain_key(what))), rules.cards.name_of(code))


def find_metric(rules: Rules, name: str, own: Mapping[str, str] = MappingProxyType({})) -> Metric:
    if is_card_key(plain_key(name)):
        return _of_a_card(rules, name)
    game = rules.game
    known = {plain_key(metric.name): metric for metric in metrics_of(rules, own)}
    if plain_key(name) not in known:
        raise SimcardsError(f"Unknown metric '{name}' for {game.title}. {suggest(name, known)}")
    return known[plain_key(name)]


def _size(metric: Metric, value: float) -> float:
    """An edge is as unfair in one direction as in the other."""
    return abs(value) if metric.kind == "edge" else value


@dataclass(frozen=True)
class Wish:
    metric: Metric
    at_most: bool
    limit: float
    partners: int = 1  # who split the figure in a table. The limit is for them together

    @classmethod
    def read(cls, rules: Rules, text: str, own: Mapping[str, str] = MappingProxyType({})) -> "Wish":
        found = _WISH.fullmatch(str(text))
        if not found or math.isinf(float(found["limit"])):
            raise SimcardsError(
                f"Cannot read the wish '{text}'. Write a metric, <= or >=, and a number, as in \"turns<=45\"."
            )
        limit = float(Decimal(found["limit"]) / 100) if found["unit"] else float(found["limit"])
        metric = find_metric(rules, found["metric"], own)
        return cls(metric, found["sign"][0] in "<≤", limit, splitting_partners(rules) if metric.kind == "points" else 1)

    def _with_limit(self, limit: str) -> str:
        return f"{self.metric.name}{'<=' if self.at_most else '>='}{limit}"

    def __str__(self) -> str:
        """With every digit, so that it reads back as the same wish."""
        return self._with_limit(repr(self.limit).removesuffix(".0"))

    @property
    def identity(self) -> str:
        """Stored folders hold a hash of this spelling."""
        return self._with_limit(f"{self.limit:g}")

    def miss(self, value: float) -> float:
        """By how much a value falls short, relative to the limit."""
        over = _size(self.metric, value * self.partners) - self.limit
        smallest_scale = 0.02 if self.metric.share else 1.0
        return max(0.0, over if self.at_most else -over) / max(abs(self.limit), smallest_scale)


@dataclass(frozen=True)
class Goal:
    wishes: tuple[Wish, ...]
    objective: Metric | None
    sign: int  # 1 to maximise it, -1 to minimise

    @property
    def metrics(self) -> list[Metric]:
        return [*filter(None, [self.objective]), *(wish.metric for wish in self.wishes)]

    @property
    def needs_skill(self) -> bool:
        return any(metric.kind == "skill" for metric in self.metrics)

    @property
    def fewest_hands(self) -> int:
        """With which all that it asks about is measured."""
        has_percentile = any(metric.kind == "percentile" for metric in self.metrics)
        return 2 * ENOUGH_FOR_A_PERCENTILE if has_percentile else FEWEST_DEALS

    @property
    def about_cards(self) -> list[str]:
        """The names of such metrics, which need the events of each hand."""
        return list(dict.fromkeys(metric.name for metric in self.metrics if is_card_key(metric.name)))

    def miss(self, metrics: Metrics) -> float:
        lacks_a_figure = any(math.isnan(metrics[metric.name].value) for metric in self.metrics)
        stalling = _MISS_FOR_STALLING if metrics["stalled"].value >= MOST_STALLED or lacks_a_figure else 0.0
        return stalling + sum(wish.miss(metrics[wish.metric.name].value) for wish in self.wishes)

    def surely_met(self, metrics: Metrics) -> bool:
        """Whether both ends of every interval meet the wishes too."""
        for wish in self.wishes:
            if any(math.isnan(end) or wish.miss(end) for end in metrics[wish.metric.name].interval()):
                return False
        return not self.miss(metrics)

    def at_best(self, metrics: Metrics) -> dict[str, Estimate]:
        """Each metric at the end of its interval that suits the goal. Where wishes pull both ways, it stays."""
        pulls: dict[Metric, set[int]] = {STALLED: {-1}}
        for wish in self.wishes:
            pulls.setdefault(wish.metric, set()).add(-1 if wish.at_most else 1)
        if self.objective:
            pulls.setdefault(self.objective, set()).add(self.sign)
        best = dict(metrics)
        for metric, signs in pulls.items():
            estimate = metrics[metric.name]
            value = _size(metric, estimate.value) + sum(signs) * np.nan_to_num(estimate.half_width())
            best[metric.name] = replace(estimate, value=max(0.0, value) if metric.kind == "edge" else value)
        return best

    def merit(self, metrics: Metrics) -> float:
        """Between -1 and 1 for a variant that meets the wishes, and lower the further one is from them."""
        if miss := self.miss(metrics):
            return -2.0 - miss
        if not self.objective:
            return 0.0
        value = self.sign * _size(self.objective, metrics[self.objective.name].value)
        return value / (1 + abs(value))
