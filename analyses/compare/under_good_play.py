"""What `compare` measures again at tables of learnt players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from simcards.analyses.experiments.good_play import TRAININGS, decisive_turns, learnt_tables
from simcards.analyses.experiments.lab import Experiment, Lab, Planned, lines_in
from simcards.analyses.experiments.learning import affordable
from simcards.analyses.experiments.probes import AllMetrics, Contest, Profile
from simcards.analyses.experiments.rule_sets import Switch
from simcards.analyses.impact.question import Switching
from simcards.analyses.stats.estimates import ENOUGH_FOR_A_FIGURE
from simcards.analyses.stats.tables import Line, Lines, lines_of
from simcards.sim.engine.game import Rules
from simcards.sim.running.lineup import Lineup
from simcards.strategies.catalogue import built_in_player
from simcards.strategies.composed.decision_gaps import can_examine

_WORK_OF_A_TABLE = 1e6  # in hands of `random` at Eights
_WORK_OF_THE_RULES = 3e6  # all together, for one training
_OF_RULES = ("turns", "minutes", "first_seat_edge")


@dataclass(frozen=True)
class _AgainstTheUsual(Experiment[int, Profile]):
    """Each training's metrics, and how they differ from the usual ones, whose label is 0."""

    usual: Lineup
    tables: Mapping[int, Lineup]

    def plan(self, hands: int) -> dict[int, AllMetrics]:
        random = built_in_player(self.usual.game, "random")
        plan = {0: AllMetrics(self.usual, hands)}
        for training, table in self.tables.items():
            contest = Contest.for_edge(table.players[0], random, table, hands)
            plan[training] = AllMetrics(table, hands, contest=contest)
        return plan

    def summarise(self, readings: Mapping[int, Profile]) -> Lines:
        usual, own, changes = readings[0].metrics, [], []
        for training in self.tables:
            metrics = readings[training].metrics
            own += lines_of({"training": training}, metrics)
            changes += lines_of({"training": training}, {name: metrics[name] - usual[name] for name in usual})
        return {"learnt": own, "learnt_changes": changes}


@dataclass(frozen=True, kw_only=True)
class _SwitchingWithLearnt(Switching):
    """Each game is played by a player who has learnt that game."""

    tables: Mapping[Rules, Lineup]

    def plan(self, hands: int) -> dict[Rules, AllMetrics]:
        return {rules: AllMetrics(table, hands, skill=False) for rules, table in self.tables.items()}


def _rule_lines(lab: Lab, usual: Lineup, removals: Sequence[Switch], hands: int, effort: float) -> list[Line]:
    """The game with all its rules is learnt anew too, so that both sides of a difference are trained alike."""
    games = list(dict.fromkeys(rules for switch in removals for rules in (switch.with_it, switch.without)))
    by_game = {rules: learnt_tables(lab, usual.under(rules), effort / len(games)) for rules in games}
    lines = []
    for training in TRAININGS if games else ():
        tables = {rules: by_training[training] for rules, by_training in by_game.items()}
        switching = _SwitchingWithLearnt(usual, removals, "learnt_impact", {}, tables=tables)
        each = affordable(tables[games[0]], hands, effort * _WORK_OF_THE_RULES / len(games))
        effects = lines_in(lab.run([Planned(switching, each)], None))["learnt_impact"]
        lines += [replace(one, keys={"training": training, **one.keys}) for one in effects if one.metric in _OF_RULES]
    return lines


def good_play_lines(lab: Lab, usual: Lineup, removals: Sequence[Switch], hands: int, effort: float) -> Lines:
    tables = learnt_tables(lab, usual, effort)
    each = affordable(tables[TRAININGS[0]], hands, effort * _WORK_OF_A_TABLE)
    lines = lines_in(lab.run([Planned(_AgainstTheUsual(usual, tables), each)], None))
    lines["learnt_impact"] = _rule_lines(lab, usual, removals, hands, effort)
    if can_examine(usual.rules) and hands >= ENOUGH_FOR_A_FIGURE:
        lines["decisions"] = [Line({}, "decisive", decisive_turns(lab, list(tables.values()), effort))]
    return lines
