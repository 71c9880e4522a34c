"""A list of habits by which another strategy gains on a learnt player. Each is picked on top of those before it."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from simcards.analyses.experiments.budget import other_seed
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.learning import affordable
from simcards.analyses.experiments.probes import Contest, Takings
from simcards.analyses.stats.estimates import relative
from simcards.analyses.stats.tables import Line, Lines
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import mover
from simcards.sim.native.structs import aligned
from simcards.sim.running import batch
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.replay import planned_moves, strategy_moves
from simcards.strategies.learning.adopting import LearntHabit, adopting
from simcards.strategies.learning.habits import HabitCandidate, Sampled, distinct, promising_habits
from simcards.strategies.learning.journal import Journal
from simcards.strategies.learning.player import FinishedNetwork
from simcards.strategies.player import Entrant

_MOST_HABITS, _MOST_MISSES = 14, 2  # a miss is a round in which none gains
_RIVALS, _OVERLAP = 8, 0.5  # in a round
_FINALISTS = 2
_CLEAR = 1.5  # standard errors, by which a habit must gain to be picked
_CHOICES_TO_SAMPLE = 8000
_MOST_HANDS = 200_000  # of one contest
# In hands of `random` at Eights.
_WORK_OF_SAMPLING, _WORK_OF_A_HEAT, _WORK_OF_A_CONTEST = 0.2e6, 0.2e6, 0.7e6
_SAMPLING, _TRYING, _RACING = 11, 12, 1000  # as uses of a seed


@dataclass(frozen=True)
class HabitExample:
    """A position in which a habit changes the move."""

    position: list[str]
    usual: str
    by_habit: str
    cards: dict[str, list[int]] = field(default_factory=dict)  # faces, by where they lie


@dataclass(frozen=True)
class FoundHabits:
    habits: list[LearntHabit]
    examples: dict[str, HabitExample]  # by the words of each habit
    lines: Lines


def _position_at(watching: Lineup, journal: Journal, choice: Sampled) -> Hand | None:
    """The hand just before the move in which that choice was made."""
    hand = Hand(watching.rules, watching.new_state())
    hand.deal_to(watching, choice.hand)
    journal.empty()
    while not hand.is_over:
        before = copy.copy(hand)
        moves = strategy_moves(watching, hand, choice.hand)
        if journal.entries_used > choice.number:
            return before
        for move in moves:
            hand.apply(move)
    return None


def _as_shown(rules: Rules, move: str) -> str:
    """A card by its label, and not by its code."""
    is_a_card = not rules.cards.is_rank(move) and rules.cards.faces_of(move)
    return rules.cards.name_of(move) if is_a_card else move


def _moves_by(player: Entrant, lineup: Lineup, position: Hand) -> str:
    trial = copy.copy(position)
    player.take(mover(trial.state), lineup.rules)
    return ", then ".join(_as_shown(lineup.rules, move) for move in planned_moves(lineup, trial))


class HabitSearch:
    """The adopter plays alone, at a table of its like that keeps to its old ways."""

    def __init__(
        self, lab: Lab, base: Lineup, teacher: FinishedNetwork, learnt: Entrant, player: Entrant, most_hands: int
    ) -> None:
        """`learnt` is the finished player, and `teacher` its network while that still tells apart worse options."""
        self._lab, self._base, self._player, self._most_hands = lab, base, player, min(most_hands, _MOST_HANDS)
        self._learnt = learnt
        self._teacher, self._foreseen, self._journal = teacher.laid_out(), teacher.foreseen, aligned(Journal)
        self._habits: list[LearntHabit] = []
        self._examples: dict[str, HabitExample] = {}
        self._missed: set[LearntHabit] = set()

    def _adopter(self, habits: Sequence[LearntHabit], journal: Journal | None = None) -> Entrant:
        return adopting(self._player, habits, self._foreseen, journal)

    def _affordable(self, work: float) -> int:
        """An adopter describes and foresees each option as the learnt player does, whose work has been counted."""
        tables = (self._base.one_among(lone, self._player) for lone in (self._adopter([]), self._learnt))
        return min(affordable(table, self._most_hands, work) for table in tables)

    def _contest(self, lone: Entrant, use: int, work: float) -> Contest:
        """All contests of one use have the same hands."""
        deals = replace(self._base, seed=other_seed(self._base.seed, use))
        return Contest.of(lone, self._player, deals, self._affordable(work))

    def _sample(self, number: int) -> Lineup:
        """Fill the journal, and return the table at which that was done."""
        deals = replace(self._base, seed=other_seed(other_seed(self._base.seed, _SAMPLING), number))
        watching = deals.one_among(self._adopter(self._habits, self._journal), self._player).rotated(number)
        most = self._affordable(_WORK_OF_SAMPLING)
        self._journal.empty()
        for hands in batch.Pieces.of(watching, range(most), 1 + min(most, _CHOICES_TO_SAMPLE) // 100):
            if self._journal.entries_used < _CHOICES_TO_SAMPLE:
                batch.play(watching, hands)
        return watching

    def _race(self, rivals: list[HabitCandidate], use: int, work: float) -> list[tuple[HabitCandidate, float]]:
        """The best first, each with its gain in standard errors."""
        lists = [self._habits, *([*self._habits, one.habit] for one in rivals)]
        contests = {place: self._contest(self._adopter(habits), use, work) for place, habits in enumerate(lists)}
        before, *after = self._lab.read_all(contests).values()
        ranked = sorted(zip(rivals, (one.gain_on(before) for one in after), strict=True), key=lambda one: -one[1].value)
        return [(rival, gain.value / (gain.error or 1.0)) for rival, gain in ranked]

    def _example(self, candidate: HabitCandidate, watching: Lineup) -> HabitExample | None:
        players = self._adopter(self._habits), self._adopter([*self._habits, candidate.habit])
        for choice in candidate.examples:
            if hand := _position_at(watching, self._journal, choice):
                usual, by_habit = (_moves_by(player, watching, hand) for player in players)
                if usual != by_habit:
                    cards, lines = hand.notation.as_cards(hand.state, hand.turn)
                    return HabitExample(lines, usual, by_habit, cards)
        return None

    def _add_a_habit(self, number: int) -> bool:
        watching = self._sample(number)
        promising = promising_habits(self._base.rules, self._teacher, self._journal, self._habits)
        said = {habit.words for habit in self._habits}
        new = (one for one in promising if one.habit not in self._missed and one.habit.words not in said)
        rivals = distinct(new, _RIVALS, _OVERLAP)
        finalists = [rival for rival, _ in self._race(rivals, _RACING + 2 * number, _WORK_OF_A_HEAT)[:_FINALISTS]]
        for best, clarity in self._race(finalists, _RACING + 2 * number + 1, _WORK_OF_A_CONTEST):
            if clarity > _CLEAR:
                if example := self._example(best, watching):
                    self._examples[best.habit.words] = example
                self._habits.append(best.habit)
                return True
        self._missed |= {one.habit for one in rivals}
        return False

    def _lines(self) -> Lines:
        """On fresh deals."""
        adopters = [self._adopter(self._habits[: 1 + place]) for place in range(len(self._habits))]
        players = [self._player, *adopters, self._learnt]
        contests = [self._contest(player, _TRYING, _WORK_OF_A_CONTEST) for player in players]
        takings: list[Takings] = list(self._lab.read_all(dict(enumerate(contests))).values())
        *growing, of_learnt = takings
        steps = zip(self._habits, pairwise(growing), strict=True)
        lines = [Line({"habit": habit.words}, "gain", after.gain_on(before)) for habit, (before, after) in steps]
        together, whole = growing[-1].gain_on(growing[0]), of_learnt.gain_on(growing[0])
        in_all = [Line({"case": "habits"}, "gain", together), Line({"case": "learnt"}, "gain", whole)]
        if whole.interval()[0] > 0:
            in_all.append(Line({"case": "habits"}, "part", relative(together, whole)))
        return {"habits": lines, "together": in_all if lines else []}

    def run(self) -> FoundHabits:
        misses = 0
        while len(self._habits) < _MOST_HABITS and misses < _MOST_MISSES:
            misses += not self._add_a_habit(len(self._habits) + misses)
            self._lab.forget()
        return FoundHabits(self._habits, self._examples, self._lines())
