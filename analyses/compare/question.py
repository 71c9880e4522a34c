"""The main job: what kind of game a variant is, who wins it, and what each of its rules does."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from simcards.analyses.answers import MORE_TABLES
from simcards.analyses.compare import side_experiments
from simcards.analyses.compare.comebacks import course_lines, course_sums
from simcards.analyses.compare.decisive_turns import decisive_turns
from simcards.analyses.compare.head_to_head import HeadToHead, relative_lines
from simcards.analyses.experiments import dead_keys, rule_sets
from simcards.analyses.experiments.budget import hands_to_show
from simcards.analyses.experiments.careful import careful_player
from simcards.analyses.experiments.lab import Lab, Planned, lines_in
from simcards.analyses.experiments.match_lengths import match_note, work_of_matches
from simcards.analyses.experiments.probes import Trial, work_of
from simcards.analyses.experiments.rule_sets import Switch
from simcards.analyses.impact.question import IMPACT_KEYS, Switching
from simcards.analyses.overview import Overview, overview_from, overview_lines
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import ENOUGH_FOR_A_FIGURE
from simcards.analyses.stats.tables import Line, Lines, empty_table, joined, most_capped
from simcards.sim.engine.game import LEARNT, Rules
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.rules.single_rule import Wording
from simcards.sim.running.replay import retell
from simcards.sim.running.totals import Totals
from simcards.strategies.catalogue import built_in_player
from simcards.strategies.composed.decision_gaps import can_examine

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
_SHOWN_BY_SKILL, _MOST_FOR_SKILL = 0.0125, 4  # which makes ±1 win in 100, with at most so many times the hands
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
    at_random: pd.DataFrame | None = None  # the metrics again, if careful players sit at the table
    decisions: pd.DataFrame | None = None  # with `learn`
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
    examines_choices: bool = False
    keeps_hands = True

    @property
    def identity(self) -> object:
        usual = ([rules.identity for rules in self.others], self.ladder)
        return (*usual, "learn") if self.examines_choices else usual

    def variants(self) -> list[Rules]:
        """The chosen variant, then the others."""
        chosen = self.lineup.rules
        if self.others:
            return rule_sets.named_apart([chosen, *self.others])
        versions = chosen.game.versions(chosen)
        usual = [resolve(version, chosen.players) if isinstance(version, str) else version for version in versions]
        usual = [rules for rules in usual if replace(rules, given=chosen.given).is_valid]
        if any(rules.name == chosen.name and rules.values != chosen.values for rules in usual):
            chosen = replace(chosen, name=f"{chosen.name} (changed)")
        return rule_sets.named_apart([chosen, *usual])

    def _hands(self, divisor: int) -> int:
        """The budget of an unfamiliar game has allowed for its pace."""
        game = self.lineup.game
        return self.budget.first_share(divisor * (1 if game.is_unfamiliar else game.pace))

    def _enough_to_show(self, change: float) -> int:
        """The hands of a side experiment: its share of the budget, unless fewer will do."""
        share = self._hands(_SIDE_DIVISOR)
        if self.lineup.rules.aim == "match":  # it takes many hands to show one win
            return share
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
            return side_experiments.Versions(scored, self.variants(), with_differences=True)
        return side_experiments.Versions(self.lineup, self.variants(), False, self._hands_for_own_skill())

    def _hands_of_named_variants(self) -> int:
        """Two small edges that stand side by side must come from the same hands, or luck would set their gap."""
        return self._hands(_SIDE_DIVISOR) if self.lineup.rules.has_rivals else self.budget.first_hands

    def _hands_for_skill(self) -> int | None:
        return None if self.budget.precision else self._enough_to_show(_SHOWN_BY_A_CONTEST)

    def _hands_for_own_skill(self) -> int | None:
        """Where the budget is small, the variant's own skill gets more than its share."""
        usual = self._hands_for_skill()
        if not usual or not self.lineup.game.is_unfamiliar:
            return usual
        return max(usual, min(hands_to_show(_SHOWN_BY_SKILL), _MOST_FOR_SKILL * self.budget.hands))

    def experiments(self) -> list[Planned]:
        lineup, game = self.lineup, self.lineup.game
        of_a_table, of_a_contest = map(self._enough_to_show, (_SHOWN_BY_A_TABLE, _SHOWN_BY_A_CONTEST))
        keys = {"method": "remove"}
        removals = Switching(lineup, self._removals(), "impact", keys, hands_for_skill=self._hands_for_skill())
        experiments = [
            Planned(self._versions(), self._hands_of_named_variants() if self.others else of_a_table),
            Planned(removals, of_a_table),
        ]
        if game.reference:
            experiments.append(
                Planned(side_experiments.AgainstRandom(lineup, self._hands_for_own_skill() or 0), of_a_contest)
            )
            experiments.append(Planned(side_experiments.AllAlike(lineup), self._hands(_ALIKE_DIVISOR)))
        if self._has_a_careful_table:
            experiments.append(Planned(side_experiments.AtRandom(lineup), of_a_table))
        for study in game.studies:
            hands = self._hands(_STUDY_DIVISOR * len(study.over))
            experiments.append(Planned(side_experiments.ParameterStudy(lineup, study), hands))
        if game.seat_study and not lineup.rules.given:
            experiments.append(
                Planned(side_experiments.TableSizes(lineup, game.seat_study), self._hands(_SIDE_DIVISOR))
            )
        if self.ladder:
            hands = self._hands(_LADDER_DIVISOR * game.pace)  # pace again: a slow game has slow rollouts too
            experiments.append(Planned(side_experiments.SkillLadder(lineup), hands))
        return experiments

    @property
    def _has_a_careful_table(self) -> bool:
        careful = careful_player(self.lineup)
        is_seated = careful is not None and set(self.lineup.labels) == {careful.label} != {"random"}
        return is_seated and (self.lineup.game.is_unfamiliar or self.has_trainings)

    @property
    def work(self) -> float:
        """Without the ladder, which is asked for."""
        if self.ladder:
            return replace(self, ladder=False).work
        side = self._hands(_SIDE_DIVISOR)
        matches = [work_of_matches(Trial(self.lineup.under(rules), side)) for rules in self.variants()]
        return work_of([Trial(self.lineup, self.budget.hands)]) + super().work + sum(matches if self.others else [])

    def _own_lines(self, totals: Totals) -> Lines:
        return overview_lines(self.lineup.rules, self.lineup.labels, totals)

    def _hands_for_precision(self, lab: Lab) -> int:
        def totals_of(hands: int) -> Totals:
            return next(lab.runner.totals([(self.lineup, range(hands))]))

        return int(self.budget.spend(totals_of, self._own_lines).counts.sum())

    def plan(self, lab: Lab) -> Plan:
        experiments = self.experiments()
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
        if self.examines_choices and can_examine(self.lineup.rules) and self.budget.hands >= ENOUGH_FOR_A_FIGURE:
            table = self.lineup.all_playing(built_in_player(self.lineup.game, LEARNT))
            lines["decisions"] = [Line({}, "decisive", decisive_turns(lab, table, self._hands(_ALIKE_DIVISOR)))]
        if self.lineup.game.engine.standing:
            follow = functools.partial(course_lines, lab.runner, self.lineup)
            lines |= replace(self.budget, hands=self._hands(_COURSE_DIVISOR)).spend(follow, lambda lines: lines)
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
        tables = empty | self.as_tables(lines)
        own = overview_from(self.lineup.rules, kept, tables)
        own = replace(own, notes=self._notes(), most_capped=most_capped(lines))
        first, *others = self.variants()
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
