"""How long a match takes under each of some rules, from the hands that were played for them where that will do."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from simcards.analyses.experiments.dead_keys import make_the_same_matches
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.matches import MAX_ROUNDS, Matches
from simcards.analyses.experiments.probes import Trial, work_of
from simcards.analyses.stats.estimates import Estimate, unknown
from simcards.analyses.stats.metric_lists import metrics_of
from simcards.analyses.stats.tables import Line
from simcards.sim.engine.game import Rules
from simcards.sim.engine.game_metrics import MATCH_MINUTES
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.scores import HANDS_KEPT
from simcards.sim.support.words import listed

Label = TypeVar("Label")


def _has_matches(rules: Rules) -> bool:
    return rules.has_rivals and rules.scoring.can_score


def _has_independent_hands(lineup: Lineup) -> bool:
    """Unlike players change seats as the deal passes, and a hand may depend on those before it."""
    all_alike = all(player.identity == lineup.players[0].identity for player in lineup.players)
    return all_alike and not lineup.rules.handicaps and not lineup.rules.in_matches


def work_of_matches(trial: Trial) -> float:
    """That `match_minutes` adds to a trial."""
    if _has_independent_hands(trial.lineup) or not _has_matches(trial.lineup.rules):
        return 0.0
    return work_of([Trial(trial.lineup, min(trial.hands, HANDS_KEPT))])


def _minutes(lab: Lab, trial: Trial) -> Estimate:
    lineup, in_a_row = trial.lineup, lab.read(trial).match
    if in_a_row is None:
        return unknown()
    if _has_independent_hands(lineup):
        return in_a_row.minutes
    matches = int(min(trial.hands, HANDS_KEPT) / in_a_row.hands / lineup.rules.players)
    if matches < 2:
        return unknown()
    tally = Matches(lineup.rules.scoring.target, [MAX_ROUNDS]).tally(lab.runner, lineup, matches, in_a_row.hands)
    return (None if tally.unfinished else tally.minutes_a_match()) or unknown()


def match_minutes(lab: Lab, trials: Mapping[Label, Trial]) -> dict[Label, Estimate]:
    """Of trials that keep their scores. It is empty if no rules have matches, or another metric has its name."""
    lineups = [trial.lineup for trial in trials.values()]
    taken = [own.name for own in lineups[0].metrics] + [metric.name for metric in metrics_of(lineups[0].rules)]
    if MATCH_MINUTES.name in taken or not any(_has_matches(lineup.rules) for lineup in lineups):
        return {}
    return {label: _minutes(lab, trial) for label, trial in trials.items()}


def match_changes(minutes: Mapping[Label, Estimate], trials: Mapping[Label, Trial]) -> dict[Label, Estimate]:
    """Each but the first, less the first. Where the rules show that no match could differ, there is no doubt."""
    labels, changes = list(minutes), {}
    for label in labels[1:]:
        change = minutes[label] - minutes[labels[0]]
        are_alike = make_the_same_matches(trials[label].lineup.rules, trials[labels[0]].lineup.rules)
        changes[label] = change.certain() if are_alike else change
    return changes


def match_line(keys: Mapping[str, object], minutes: Estimate) -> Line:
    """Only the first hands make matches, so more would not make it more precise."""
    return Line(keys, MATCH_MINUTES.name, minutes, refined=False)


def match_note(variants: Sequence[Rules]) -> str:
    ends = dict.fromkeys(f"{rules.scoring.target:,} {rules.scoring.unit}" for rules in variants)
    return f"In a match the deal passes left, and it ends when somebody has {listed(ends, 'or')}."
