"""What each rule does: removed alone, added alone, in pairs, and as its share of the gap to a baseline."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments import dead_keys, rule_sets
from simcards.analyses.experiments.budget import share_of
from simcards.analyses.experiments.careful import careful_player
from simcards.analyses.experiments.lab import Experiment, Outcome, Planned, lines_in
from simcards.analyses.experiments.probes import AllMetrics, Profile, Trial, paired
from simcards.analyses.experiments.rule_sets import Switch
from simcards.analyses.impact.shapley import Shapley
from simcards.analyses.question import KeptHands, PlannedQuestion
from simcards.analyses.stats.metrics import Measured
from simcards.analyses.stats.tables import Line, Lines, empty_table, lines_of, most_capped, stall_line
from simcards.sim.engine.game import Rules
from simcards.sim.engine.payoff import POINTS, WIN
from simcards.sim.rules.single_rule import Wording
from simcards.sim.running.lineup import Lineup
from simcards.strategies.catalogue import built_in_player

IMPACT_KEYS = ("method", "rule", "keys", "exercised", "finding")
_PAIRS_A_BUDGET = 35  # with more pairs than this, each gets fewer hands
_SIDE_DIVISOR = 20  # without rivals, the question is what each rule does to the result, and all else gets fewer hands


@dataclass(frozen=True)
class Switching(Experiment[Rules, Profile]):
    """The metrics with each rule, less those without it."""

    lineup: Lineup
    switches: Sequence[Switch]
    table: str
    keys: Mapping[str, str]  # that every line begins with
    skill: bool = True
    hands_for_skill: int | None = None  # if fewer will do

    def plan(self, hands: int) -> dict[Rules, AllMetrics]:
        games = [rules for switch in self.switches for rules in (switch.with_it, switch.without)]
        return {rules: AllMetrics(self.lineup.under(rules), hands, self.skill, self.hands_for_skill) for rules in games}

    def summarise(self, readings: Mapping[Rules, Profile]) -> Lines:
        lines, stalls = [], []
        for switch in self.switches:
            with_it, without = readings[switch.with_it], readings[switch.without]
            exercised = with_it.fingerprints != without.fingerprints
            keys = {**self.keys, "rule": switch.name, "keys": switch.keys, "exercised": exercised}
            effects = paired(with_it, without, not exercised and dead_keys.play_alike(switch.with_it, switch.without))
            lines += lines_of(keys, effects)
            changed = without if switch.with_it == self.lineup.rules else with_it
            stalls.append(
                stall_line({"case": self.keys.get("method"), "rule": switch.name}, changed.metrics["stalled"])
            )
        return {self.table: lines, "stalls": stalls if self.table == "impact" else []}


@dataclass(frozen=True)
class _Pair:
    """Two rules, and the games that lack one of them or both."""

    first: str
    second: str
    no_first: Rules
    no_second: Rules
    neither: Rules


@dataclass(frozen=True)
class Interactions(Experiment[Rules, Profile]):
    """What a rule does beside another, less what it does without that other."""

    lineup: Lineup

    @functools.cached_property
    def _pairs(self) -> list[_Pair]:
        rules = self.lineup.rules
        single = rule_sets.own_rules(rules)
        pairs = []
        for first, second in combinations(single, 2):
            if first.on.keys() & second.on.keys():
                continue
            removed = ({first.name}, {second.name}, {first.name, second.name})
            games = [rule_sets.without(rules, single, names) for names in removed]
            if all(game.is_valid for game in games):
                pairs.append(_Pair(first.name, second.name, *games))
        return pairs

    def plan(self, hands: int) -> dict[Rules, AllMetrics]:
        each = share_of(hands, max(1, len(self._pairs) / _PAIRS_A_BUDGET), self.lineup.rules)
        both = self.lineup.rules
        games = [rules for pair in self._pairs for rules in (both, pair.no_first, pair.no_second, pair.neither)]
        return {rules: AllMetrics(self.lineup.under(rules), each) for rules in games}

    def _is_idle(self, pair: _Pair) -> bool:
        """Whether one of the two can do nothing, with the other or without."""
        both, alike = self.lineup.rules, dead_keys.play_alike
        first_is_idle = alike(both, pair.no_first) and alike(pair.no_second, pair.neither)
        second_is_idle = alike(both, pair.no_second) and alike(pair.no_first, pair.neither)
        return first_is_idle or second_is_idle

    def summarise(self, readings: Mapping[Rules, Profile]) -> Lines:
        lines = []
        for pair in self._pairs:
            beside = readings[self.lineup.rules] - readings[pair.no_first]
            alone = readings[pair.no_second] - readings[pair.neither]
            excess = {metric: beside[metric] - alone[metric] for metric in beside}
            if self._is_idle(pair):
                excess = {metric: estimate.certain() for metric, estimate in excess.items()}
            lines += lines_of({"rule": pair.first, "other": pair.second}, excess)
        return {"interactions": lines}


@dataclass(frozen=True)
class AsItIs(Experiment[str, Measured]):
    """The variant as it is, to learn how many of its hands stall or are capped, and how it ends without rivals."""

    lineup: Lineup

    def plan(self, hands: int) -> dict[str, Trial]:
        return {"own": Trial(self.lineup, hands)}

    def summarise(self, readings: Mapping[str, Measured]) -> Lines:
        own = readings["own"]
        results = {name: own.metrics[name] for name in own.metrics if name in (WIN, POINTS)}
        return {
            "metrics": [] if self.lineup.rules.has_rivals else lines_of({}, results),
            "own": [Line({}, "turns", own.metrics["turns"], refined=False)],
            "stalls": [stall_line({"case": "variant", "rule": ""}, own.stalled)],
        }


@dataclass(frozen=True, kw_only=True)
class RuleEffects(Answer):
    metrics: pd.DataFrame | None = None  # the variant's own wins and points, where there are no rivals
    impact: pd.DataFrame
    interactions: pd.DataFrame
    impact_by_table: pd.DataFrame | None = None
    gap: pd.DataFrame | None = None  # if there are Shapley shares; the facts from `against` on are about them
    stalls: pd.DataFrame
    methods: list[str]
    against: str = ""
    against_is_asked: bool = False  # whether the user has named it
    shapley_orders: int | None = None  # None if every order counts
    shapley_hands: int = 0  # for each mixture of rules
    shapley_wording: dict[str, Wording] = field(default_factory=dict)  # by the name of each rule
    capped: float = 0.0  # the share of the variant's own hands


def changed_one_by_one(rules: Rules, against: Rules) -> list[Rules]:
    """The games that differ from the variant in one rule. All others that `impact` plays combine their changes."""
    differing = rules.game.differences(rules, against)
    towards_the_baseline = [rule_sets.without(rules, differing, {rule.name}) for rule in differing]
    removals = [switch.without for switch in rule_sets.removals(rules)]
    additions = [switch.with_it for switch in rule_sets.additions(rules)]
    return [one for one in (*removals, *additions, *towards_the_baseline) if one.is_valid]


@dataclass(frozen=True)
class Impact(PlannedQuestion[RuleEffects]):
    against: Rules
    methods: list[str]
    against_is_asked: bool

    @property
    def identity(self) -> object:
        return [self.against.identity, self.methods]

    def _removing(self) -> list[Planned]:
        lineup, game, hands = self.lineup, self.lineup.game, self.budget.first_hands
        removals = rule_sets.removals(lineup.rules)
        side = hands if lineup.rules.has_rivals else self.budget.first_share(_SIDE_DIVISOR)
        for_skill = None if self.budget.precision else side
        experiments = [
            Planned(Switching(lineup, removals, "impact", {"method": "remove"}, hands_for_skill=for_skill), hands),
            Planned(Interactions(lineup), side),
        ]
        if careful := careful_player(lineup):
            for player in (built_in_player(game, "random"), careful):
                table, keys = lineup.all_playing(player), {"strategy": player.label}
                by_table = Switching(table, removals, "impact_by_table", keys, skill=False)
                experiments.append(Planned(by_table, hands if table.labels == lineup.labels else side))
        return experiments

    def experiments(self) -> list[Planned]:
        lineup, rules = self.lineup, self.lineup.rules
        removing = self._removing() if "remove" in self.methods else []
        experiments: list[Switching | Shapley] = []
        if "add" in self.methods:
            experiments.append(Switching(lineup, rule_sets.additions(rules), "impact", {"method": "add"}))
        if "shapley" in self.methods and (differing := rules.game.differences(rules, self.against)):
            experiments.append(Shapley(lineup, differing))
        others = [Planned(experiment, self.budget.first_hands) for experiment in [*experiments, AsItIs(lineup)]]
        return [*removing, *others]

    @property
    def _baseline_name(self) -> str:
        name = self.against.name
        return f"{name} (the baseline)" if name == self.lineup.rules.name else name

    def summarise(self, played: list[Outcome], kept: KeptHands | None) -> RuleEffects:
        lines = lines_in(played)
        empty = {"impact": empty_table(IMPACT_KEYS), "interactions": empty_table(["rule", "other", "finding"])}
        tables = empty | self.as_tables(lines)
        orders, hands = None, 0
        notes = []
        differing = self.lineup.game.differences(self.lineup.rules, self.against) if "gap" in tables else []
        for outcome in played:
            if isinstance(outcome.experiment, Switching) and outcome.experiment.table == "impact":
                notes += dead_keys.deck_notes(outcome.experiment.switches)
            if isinstance(outcome.experiment, Shapley):
                orders = outcome.experiment.sampled_orders
                hands = outcome.experiment.hands_each(outcome.hands)
        return RuleEffects(
            **RuleEffects.own_tables(tables),
            methods=self.methods,
            against=self._baseline_name,
            against_is_asked=self.against_is_asked,
            shapley_orders=orders,
            shapley_hands=hands,
            shapley_wording={rule.name: rule.wording for rule in differing},
            capped=most_capped({"own": lines["own"]}),
            most_capped=most_capped(lines),
            notes=notes,
        )
