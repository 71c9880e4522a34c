"""What a learnt player does that another strategy would gain by copying."""

import copy
from dataclasses import dataclass, replace

from simcards.analyses.experiments.budget import other_seed, share_of
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.learning import affordable
from simcards.analyses.experiments.probes import Contest
from simcards.analyses.stats.estimates import Estimate
from simcards.analyses.stats.tables import Line
from simcards.sim.engine.state import begin_hand, mover
from simcards.sim.running import batch
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.replay import planned_moves, strategy_moves
from simcards.strategies.learning.adopting import NO_HABIT, LearntHabit, adopting
from simcards.strategies.learning.habits import HabitCandidate, Sampled, distinct, promising_habits, sample_of
from simcards.strategies.learning.journal import Journal
from simcards.strategies.learning.player import Learnt
from simcards.strategies.player import Entrant

_MOST_RIVALS, _MOST_TRIED, _MOST_TRIED_WITHOUT_HEATS = 80, 10, 6
_OVERLAP_OF_RIVALS, _OVERLAP = 0.9, 0.5
_HANDS_TO_SAMPLE = 1000
_HANDS_A_HABIT = 200_000
_HEAT_DIVISOR = 10
_FEWEST_FOR_HEATS = 20_000  # hands a habit. With fewer, a heat would pick by luck
# In hands of `random` at Eights.
_WORK_OF_SAMPLING = 1e6
_WORK_OF_A_HABIT, _WORK_OF_A_HABIT_BY_SEARCH = 1e6, 10e6
_SAMPLING, _TRYING, _RACING = 11, 12, 13  # as uses of a seed


@dataclass(frozen=True)
class HabitExample:
    """A position in which a habit changes the move."""

    position: list[str]
    usual: str
    by_habit: str


@dataclass(frozen=True)
class TriedHabits:
    lines: list[Line]
    examples: dict[str, HabitExample]  # by the words of each habit


def _position_at(watching: Lineup, journal: Journal, choice: Sampled) -> Hand | None:
    """The hand just before the move in which that choice was made."""
    hand = Hand(watching.rules, watching.new_state())
    begin_hand(hand.state, watching.seed, choice.hand)
    hand.machine.deal(hand.state)
    journal.empty()
    while not hand.is_over:
        before = copy.copy(hand)
        moves = strategy_moves(watching, hand, choice.hand)
        if journal.entries_used > choice.number:
            return before
        for move in moves:
            hand.apply(move)
    return None


def _moves_by(habit: LearntHabit, player: Entrant, lineup: Lineup, position: Hand) -> str:
    trial, adopter = copy.copy(position), adopting(player, habit)
    adopter.take(mover(trial.state), lineup.rules)
    return ", then ".join(planned_moves(lineup, trial))


def _example(candidate: HabitCandidate, player: Entrant, watching: Lineup, journal: Journal) -> HabitExample | None:
    for choice in candidate.examples:
        hand = _position_at(watching, journal, choice)
        if hand is None:
            continue
        usual, by_habit = (_moves_by(habit, player, watching, hand) for habit in (NO_HABIT, candidate.habit))
        if usual != by_habit:
            return HabitExample(hand.notation.as_seen(hand.state, hand.turn), usual, by_habit)
    return None


def _gains(lab: Lab, table: Lineup, player: Entrant, habits: list[HabitCandidate], hands: int) -> dict[str, Estimate]:
    """By the words of each habit."""
    adopters = {one.words: adopting(player, one.habit) for one in habits}
    takings = lab.read_all({words: Contest.of(adopter, player, table, hands) for words, adopter in adopters.items()})
    usual = lab.read(Contest.of(player, player, table, hands))
    return {words: its.gain_on(usual) for words, its in takings.items()}


def _finalists(
    lab: Lab, table: Lineup, player: Entrant, promising: list[HabitCandidate], hands: int
) -> list[HabitCandidate]:
    """Those that do best in a short trial, on deals of its own."""
    rivals = distinct(promising, _MOST_RIVALS, _OVERLAP_OF_RIVALS)
    heats = replace(table, seed=other_seed(table.seed, _RACING))
    gains = _gains(lab, heats, player, rivals, share_of(hands, _HEAT_DIVISOR))
    return distinct(sorted(rivals, key=lambda one: -gains[one.words].value), _MOST_TRIED, _OVERLAP)


def tried_habits(lab: Lab, base: Lineup, learnt: Learnt, player: Entrant, most_hands: int) -> TriedHabits:
    """`player` adopts each habit alone, at a table of its like. The habits are found on other deals."""
    journal = Journal()
    watching = base.all_playing(adopting(player, NO_HABIT, journal))
    watching = replace(watching, seed=other_seed(base.seed, _SAMPLING))
    batch.play(watching, range(affordable(watching, min(most_hands, _HANDS_TO_SAMPLE), _WORK_OF_SAMPLING)))
    promising = promising_habits(base.rules, learnt, sample_of(journal))
    fresh = replace(base.all_playing(player), seed=other_seed(base.seed, _TRYING))
    work = _WORK_OF_A_HABIT_BY_SEARCH if player.definition.is_search else _WORK_OF_A_HABIT
    hands = affordable(fresh, min(most_hands, _HANDS_A_HABIT), work)
    if hands >= _FEWEST_FOR_HEATS:
        finalists = _finalists(lab, fresh, player, promising, hands)
    else:
        finalists = distinct(promising, _MOST_TRIED_WITHOUT_HEATS, _OVERLAP)
    examples = {one.words: example for one in finalists if (example := _example(one, player, watching, journal))}
    gains = _gains(lab, fresh, player, [one for one in finalists if one.words in examples], hands)
    return TriedHabits([Line({"habit": words}, "gain", gain) for words, gain in gains.items()], examples)
