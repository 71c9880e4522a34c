"""What each rule does: removed alone, added alone, in pairs, and as its share of the gap to a baseline."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from simcards.analyses import rule_sets
from simcards.analyses.lab import Budget, Lab, Part, built_in, share_of
from simcards.analyses.rule_sets import Switch
from simcards.analyses.shapley import shapley
from simcards.analyses.tables import Findings, empty_table, lines_of
from simcards.sim.lineup import Lineup
from simcards.sim.rules import Rules

METHODS = ("remove", "add", "shapley")
IMPACT_KEYS = ("method", "rule", "keys", "exercised", "finding")


def switching(
    lab: Lab, lineup: Lineup, switches: Sequence[Switch], table: str, skill: bool = True, **keys: str
) -> Part:
    def plan(hands: int) -> Callable[[], Findings]:
        pairs = [
            [lab.profile(replace(lineup, rules=rules), hands, skill) for rules in (switch.with_it, switch.without)]
            for switch in switches
        ]

        def read() -> Findings:
            lines = []
            for switch, (with_it, without) in zip(switches, pairs, strict=True):
                exercised = with_it().fingerprints != without().fingerprints
                lines += lines_of(
                    {**keys, "rule": switch.name, "keys": switch.keys, "exercised": exercised}, with_it() - without()
                )
            return Findings({table: lines} if lines else {})

        return read

    return plan


def _interactions(lab: Lab, lineup: Lineup) -> Part:
    rules, single = lineup.rules, rule_sets.own_rules(lineup.rules)
    cases = {
        (first.name, second.name): [
            rule_sets.without(rules, single, removed)
            for removed in ((), (first.name,), (second.name,), (first.name, second.name))
        ]
        for first, second in combinations(single, 2)
        if not first.on.keys() & second.on.keys()
    }
    cases = {pair: games for pair, games in cases.items() if all(map(rule_sets.is_valid, games))}

    def plan(hands: int) -> Callable[[], Findings]:
        each = share_of(hands, max(1, len(cases) / 35))
        asked = {
            pair: [lab.profile(replace(lineup, rules=game), each) for game in games] for pair, games in cases.items()
        }

        def read() -> Findings:
            lines = []
            for (first, second), (both, no_first, no_second, neither) in asked.items():
                beside, alone = both() - no_first(), no_second() - neither()
                lines += lines_of(
                    {"rule": first, "other": second}, {name: beside[name] - alone[name] for name in beside}
                )
            return Findings({"interactions": lines} if lines else {})

        return read

    return plan


def impact(lab: Lab, lineup: Lineup, against: Rules, methods: Sequence[str], budget: Budget) -> Findings:
    rules, reference = lineup.rules, lineup.game.reference
    parts: list[Part] = []
    if "remove" in methods:
        removals = rule_sets.removals(rules)
        parts += [switching(lab, lineup, removals, "impact", method="remove"), _interactions(lab, lineup)]
        for name in ("random", reference) if reference else ():
            table = replace(lineup, players=(built_in(rules, name),) * rules.players)
            parts.append(switching(lab, table, removals, "impact_by_table", skill=False, strategy=name))
    if "add" in methods:
        parts.append(switching(lab, lineup, rule_sets.additions(rules), "impact", method="add"))
    if "shapley" in methods:
        parts.append(shapley(lab, lineup, against, budget.precision))
    found = lab.run(parts, budget)
    empty = {"impact": empty_table(IMPACT_KEYS), "interactions": empty_table(("rule", "other", "finding"))}
    return found | Findings(frames={name: frame for name, frame in empty.items() if name not in found.lines})
