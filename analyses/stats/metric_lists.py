"""Which metrics some rules have, and the words for them."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from simcards.sim.engine.game import Rules
from simcards.sim.engine.game_metrics import WON, Metric
from simcards.sim.engine.payoff import POINTS, Payoff
from simcards.sim.rules.keys import is_card_key
from simcards.sim.support.words import capital


def points_metric(rules: Rules) -> Metric:
    unit, whose = rules.scoring.unit, "a team" if rules.game.teams(rules) else "a player"
    if not rules.has_rivals:
        whose = "the team" if rules.players > 1 else "the player"
    label, meaning = f"{capital(unit)} a hand", f"the mean {unit} of {whose} in a hand"
    return Metric(POINTS, label, meaning, "points", says=f"{whose} scores {{}}", unit=unit)


def _without_rivals(metric: Metric, payoff: Payoff) -> Metric:
    if metric.kind != "skill":
        return metric
    meaning = f"how much better the reference player does than random play, in {payoff.plural}"
    return replace(metric, meaning=meaning, says="careful play gains {} on random play")


def _of_the_rules(rules: Rules, payoff: Payoff) -> list[Metric]:
    metrics = list(payoff.metrics(rules.game.metrics))
    points = [points_metric(rules)] if payoff.is_points or rules.scoring.by_seat else []
    if rules.has_rivals:
        place = [metric.kind for metric in metrics].index("edge")
        return [*metrics[:place], *points, *metrics[place:]]
    results = [*points, WON] if payoff.is_points else [WON, *points]
    return [*results, *(_without_rivals(metric, payoff) for metric in metrics if metric.kind != "edge")]


def _own_metric(name: str, meaning: str, payoff: Payoff) -> Metric:
    if is_card_key(name):
        return payoff.card_metric(name, meaning)
    label = capital(name.replace("_", " ").strip())
    return Metric(name, label, meaning, "own", says=f"{label.lower()} is {{}}", noun="")


def metrics_of(
    rules: Rules, own: Mapping[str, str] = MappingProxyType({}), payoff: Payoff | None = None
) -> tuple[Metric, ...]:
    """The game's, and then the user's, given as their meanings by name. One about a card has its name instead.

    `payoff` is for tables that go by another aim than the players do.
    """
    payoff = payoff or rules.payoff
    of_the_user = [_own_metric(name, meaning, payoff) for name, meaning in own.items()]
    return (*(metric for metric in _of_the_rules(rules, payoff) if metric.name not in own), *of_the_user)
