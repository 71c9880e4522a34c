"""What `compare` measures again at tables of learnt players."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from simcards.analyses.experiments.good_play import TRAININGS, decisive_turns, learnt_tables
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.learning import affordable
from simcards.analyses.experiments.probes import AllMetrics, Contest
from simcards.analyses.experiments.rule_sets import Switch
from simcards.analyses.impact.question import Switching
from simcards.analyses.stats.estimates import ENOUGH_FOR_A_FIGURE
from simcards.analyses.stats.tables import Line, Lines, lines_of
from simcards.sim.running.lineup import Lineup
from simcards.strategies.catalogue import built_in_player
from simcards.strategies.composed.decision_gaps import can_examine

_WORK_OF_A_TABLE = 1e6  # in hands of `random` at Eights
_WORK_OF_THE_RULES = 3e6  # all together, for one training
_OF_RULES = ("turns", "minutes", "first_seat_edge")


def _against_the_usual(lab: Lab, usual: Lineup, tables: Mapping[int, Lineup], hands: int) -> Lines:
    """Each training's metrics, and how they differ from the usual ones, whose label is 0."""
    random = built_in_player(usual.game, "random")
    probes = {0: AllMetrics(usual, hands)}
    for training, table in tables.items():
        contest = Contest.for_edge(table.players[0], random, table, hands)
        probes[training] = AllMetrics(table, hands, contest=contest)
    readings = lab.read_all(probes)
    before, own, changes = readings[0].metrics, [], []
    for training in tables:
        metrics = readings[training].metrics
        own += lines_of({"training": training}, metrics)
        changes += lines_of({"training": training}, {name: metrics[name] - before[name] for name in before})
    return {"learnt": own, "learnt_changes": changes}


def _rule_lines(lab: Lab, usual: Lineup, removals: Sequence[Switch], hands: int, effort: float) -> list[Line]:
    """Each game is played by a player who has learnt that game.

    The game with all its rules is learnt anew too, so that both sides of a difference are trained alike.
    """
    games = list(dict.fromkeys(rules for switch in removals for rules in (switch.with_it, switch.without)))
    by_game = {rules: learnt_tables(lab, usual.under(rules), effort / len(games)) for rules in games}
    lines = []
    for training in TRAININGS if games else ():
        tables = {rules: by_training[training] for rules, by_training in by_game.items()}
        each = affordable(tables[games[0]], hands, effort * _WORK_OF_THE_RULES / len(games))
        readings = lab.read_all({rules: AllMetrics(table, each, skill=False) for rules, table in tables.items()})
        effects = Switching(usual, removals, "learnt_impact", {}).summarise(readings)["learnt_impact"]
        lines += [replace(one, keys={"training": training, **one.keys}) for one in effects if one.metric in _OF_RULES]
    return lines


def good_play_lines(lab: Lab, usual: Lineup, removals: Sequence[Switch], hands: int, effort: float) -> Lines:
    tables = learnt_tables(lab, usual, effort)
    each = affordable(tables[TRAININGS[0]], hands, effort * _WORK_OF_A_TABLE)
    lines = _against_the_usual(lab, usual, tables, each)
    lines["learnt_impact"] = _rule_lines(lab, usual, removals, hands, effort)
    if can_examine(usual.rules) and hands >= ENOUGH_FOR_A_FIGURE:
        lines["decisions"] = [Line({}, "decisive", decisive_turns(lab, list(tables.values()), effort))]
    return lines
