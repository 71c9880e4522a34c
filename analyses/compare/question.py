"""The main job: what kind of game a variant is, who wins it, and what each of its rules does."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from simcards.analyses.answers import MORE_TABLES
from simcards.analyses.compare import side_experiments
from simcards.analyses.compare.comebacks import course_lines, course_sums
from simcards.analyses.compare.head_to_head import HeadToHead, relative_lines
from simcards.analyses.compare.under_good_play import good_play_lines
from simcards.analyses.experiments import dead_keys, rule_sets
from simcards.analyses.experiments.budget import Budget, hands_to_show
from simcards.analyses.experiments.lab import Lab, Planned, lines_in
from simcards.analyses.experiments.match_lengths import match_note
from simcards.analyses.experiments.rule_sets import Switch
from simcards.analyses.impact.question import IMPACT_KEYS, Switching
from simcards.analyses.overview import Overview, overview_from, overview_lines
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.tables import Line, Lines, as_tables, empty_table, joined, most_capped
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.rules.single_rule import Wording
from simcards.sim.running.replay import retell
from simcards.sim.running.totals import Totals

# How many times fewer hands these experiments get than the variant itself.
_SIDE_DIVISOR = 4
_STUDY_DIVISOR = 8  # for each parameter
_ALIKE_DIVISOR = 50
_COURSE_DIVISOR = 10
_LADDER_DIVISOR = 250
_TURNS_TOLD = 300
# What a side experiment must show, as a change in a share of wins. A page tells whole wins in 100.
_SHOWN_BY_A_TABLE = 0.0033
_SHOWN_BY_A_CONTEST = 0.0037  # its hands are slower
HANDS_TO_COMPARE = 1_000_000  # by default. Whoever gives more wants to see more


@dataclass(frozen=True)
class ToldHand:
    dealt: list[str]
    turns: list[tuple[int, str]]
    cut: bool  # whether later turns are left out
    ending: str


@dataclass(frozen=True, kw_only=True)
class Comparison(Overview):
    variants: pd.DataFrame
    impact: pd.DataFrame
    strategies: pd.DataFrame
    alike: pd.DataFrame | None = None
    studies: dict[str, pd.DataFrame] = field(metadata=MORE_TABLES)
    table_sizes: pd.DataFrame | None = None
    ladder: pd.DataFrame | None = None
    course: pd.DataFrame | None = None
    course_counts_won_hands: bool = False
    # Where several variants were given.
    differences: pd.DataFrame | None = None
    relative: pd.DataFrame | None = None
    variant_lengths: pd.DataFrame | None = None
    match_note: str = ""  # what `match_minutes` is of
    # Under good play, if that was asked for.
    learnt: pd.DataFrame | None = None
    learnt_changes: pd.DataFrame | None = None
    learnt_impact: pd.DataFrame | None = None
    decisions: pd.DataFrame | None = None
    typical_story: ToldHand
    other_rules: dict[str, list[Wording]] = field(default_factory=dict)  # by variant: where it differs from the first


@dataclass(frozen=True)
class ComparePlayed:
    lines: Lines
    head_to_head: HeadToHead | None


@dataclass(frozen=True)
class Compare(Question[ComparePlayed, Comparison]):
    others: Sequence[Rules]  # the variants to set it beside; by default the game's usual ones
    ladder: bool
    learning: float = 0.0  # the effort spent on good play, where 1 is the usual
    keeps_hands = True

    @property
    def identity(self) -> object:
        usual = ([rules.identity for rules in self.others], self.ladder)
        return (*usual, "learn") if self.learning else usual

    def _variants(self) -> list[Rules]:
        """The chosen variant, then the others."""
        chosen = self.lineup.rules
        if self.others:
            return rule_sets.named_apart([chosen, *self.others])
        versions = chosen.game.versions(chosen)
        usual = [resolve(version, chosen.players) if isinstance(version, str) else version for version in versions]
        usual = [rules for rules in usual if rules.is_valid]
        if any(rules.name == chosen.name and rules.values != chosen.values for rules in usual):
            chosen = replace(chosen, name=f"{chosen.name} (changed)")
        return rule_sets.named_apart([chosen, *usual])

    def _hands(self, divisor: int) -> int:
        return self.budget.first_share(divisor * self.lineup.game.pace)

    def _enough_to_show(self, change: float) -> int:
        """The hands of a side experiment: its share of the budget, unless fewer will do."""
        share = self._hands(_SIDE_DIVISOR)
        return min(share, round(hands_to_show(change) * max(1, self.budget.hands / HANDS_TO_COMPARE)))

    def _removals(self) -> list[Switch]:
        hidden = dead_keys.hidden_rules(self.lineup.rules)
        return [switch for switch in rule_sets.removals(self.lineup.rules) if switch.name not in hidden]

    def _notes(self) -> list[str]:
        hidden = dead_keys.hidden_rules(self.lineup.rules).values()
        return [f"{sentence} So it is not measured." for sentence in hidden] + dead_keys.deck_notes(self._removals())

    def _versions(self) -> side_experiments.Versions:
        if self.others:  # then they are the question
            scored = replace(self.lineup, keeps_scores=True)
            return side_experiments.Versions(scored, self._variants(), with_differences=True)
        return side_experiments.Versions(self.lineup, self._variants(), False, self._hands_for_skill())

    def _hands_for_skill(self) -> int | None:
        return None if self.budget.precision else self._enough_to_show(_SHOWN_BY_A_CONTEST)

    def _experiments(self) -> list[Planned]:
        lineup, game = self.lineup, self.lineup.game
        of_a_table, of_a_contest = map(self._enough_to_show, (_SHOWN_BY_A_TABLE, _SHOWN_BY_A_CONTEST))
        keys = {"method": "remove"}
        removals = Switching(lineup, self._removals(), "impact", keys, hands_for_skill=self._hands_for_skill())
        experiments = [
            Planned(self._versions(), self._hands(_SIDE_DIVISOR) if self.others else of_a_table),
            Planned(removals, of_a_table),
        ]
        if game.reference:
            experiments.append(Planned(side_experiments.AgainstRandom(lineup), of_a_contest))
            experiments.append(Planned(side_experiments.AllAlike(lineup), self._hands(_ALIKE_DIVISOR)))
        for study in game.studies:
            hands = self._hands(_STUDY_DIVISOR * len(study.over))
            experiments.append(Planned(side_experiments.ParameterStudy(lineup, study), hands))
        if game.seat_study:
            experiments.append(
                Planned(side_experiments.TableSizes(lineup, game.seat_study), self._hands(_SIDE_DIVISOR))
            )
        if self.ladder:
            hands = self._hands(_LADDER_DIVISOR * game.pace)  # pace again: a slow game has slow rollouts too
            experiments.append(Planned(side_experiments.SkillLadder(lineup), hands))
        return experiments

    @property
    def work(self) -> float:
        """Of all that it plays at its budget, in hands of `random` at Eights."""
        plans = (planned.experiment.plan(planned.hands) for planned in self._experiments())
        trials = {trial.key: trial for plan in plans for probe in plan.values() for trial in probe.trials}
        on_the_side = sum(trial.hands * trial.lineup.cost for trial in trials.values())
        return (self.budget.hands * self.lineup.cost + on_the_side) * self.lineup.game.pace

    def _own_lines(self, totals: Totals) -> Lines:
        return overview_lines(self.lineup.rules, self.lineup.labels, totals)

    def _hands_for_precision(self, lab: Lab) -> int:
        def totals_of(hands: int) -> Totals:
            return next(lab.runner.totals([(self.lineup, range(hands))]))

        return int(self.budget.spend(totals_of, self._own_lines).counts.sum())

    def plan(self, lab: Lab) -> Plan:
        experiments = self._experiments()
        if self.budget.precision:
            return Plan(experiments, self._hands_for_precision(lab))
        followed = self._hands(_COURSE_DIVISOR) if self.lineup.game.engine.standing else 0
        lab.runner.expect([(self.lineup, range(self.budget.hands)), *lab.orders_in(experiments)], followed)
        return Plan(experiments, self.budget.hands)

    def _told(self, hand: int) -> ToldHand:
        story = retell(self.lineup, hand)
        turns = story.turns
        return ToldHand(story.dealt, turns[:_TURNS_TOLD], len(turns) > _TURNS_TOLD, story.ending)

    def play(self, lab: Lab, plan: Plan) -> ComparePlayed:
        if self.lineup.game.engine.standing:
            lab.runner.prepare(course_sums, self.lineup)
        outcomes = lab.run(plan.experiments, self.budget.precision)
        lines = lines_in(outcomes)
        head_to_head = HeadToHead.of(lab, self._versions(), outcomes[0].hands) if lines["differences"] else None
        if self.learning:
            lines |= good_play_lines(lab, self.lineup, self._removals(), self._hands(_SIDE_DIVISOR), self.learning)
        if self.lineup.game.engine.standing:
            follow = functools.partial(course_lines, lab.runner, self.lineup)
            lines |= Budget(self._hands(_COURSE_DIVISOR), self.budget.precision).spend(follow, lambda lines: lines)
        return ComparePlayed(lines, head_to_head)

    def summarise(self, played: ComparePlayed, kept: KeptHands | None) -> Comparison:
        assert kept
        lines = joined(self._own_lines(kept.totals), played.lines)
        lines["metrics"], lines["variants"] = _with_own_figures(lines["metrics"], lines["variants"])
        if more := played.head_to_head:
            on_the_same_deals = joined(played.lines, more.match_lines)
            lines = joined(lines, more.match_lines)
            lines["relative"] = relative_lines(on_the_same_deals["variants"], on_the_same_deals["differences"])
        empty = {"impact": empty_table(IMPACT_KEYS), "strategies": empty_table(["strategy"])}
        tables = empty | as_tables(lines)
        own = overview_from(self.lineup.rules, kept, tables)
        own = replace(own, notes=self._notes(), most_capped=most_capped(lines))
        first, *others = self._variants()
        measured = vars(own) | Comparison.own_tables(tables)
        return Comparison(
            **measured,
            studies={study.name: tables[study.name] for study in self.lineup.game.studies},
            variant_lengths=more.lengths if more else None,
            match_note=match_note([first, *others]) if more and more.match_lines["variants"] else "",
            other_rules={rules.name: rule_sets.what_differs(rules, first) for rules in others},
            typical_story=self._told(own.typical_hand),
        )


def _with_own_figures(metrics: list[Line], variants: list[Line]) -> tuple[list[Line], list[Line]]:
    """Both tables, with the same figures for the chosen variant: from its own, larger run, where that has them."""
    own = {line.metric: line.estimate for line in metrics}
    chosen = [line for line in variants if line.keys == variants[0].keys]
    best = [replace(line, estimate=own.get(line.metric, line.estimate)) for line in chosen]
    return [replace(line, keys={}) for line in best], best + variants[len(chosen) :]
