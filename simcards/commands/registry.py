"""The one list of commands: for each, its spec, its check, the class of its answer, and its page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from simcards.analyses.advise.question import RankedMoves
from simcards.analyses.answers import Answer, Setup
from simcards.analyses.balance import Balanced
from simcards.analyses.cards.question import CardWorth
from simcards.analyses.chart.question import Charted
from simcards.analyses.compare.question import Comparison
from simcards.analyses.design.question import Designs
from simcards.analyses.duel import DuelOutcome
from simcards.analyses.explore.question import Exploration
from simcards.analyses.impact.question import RuleEffects
from simcards.analyses.learn.question import Exploitation, Learning
from simcards.analyses.luck.question import Luckiness
from simcards.analyses.match.question import MatchOutcome
from simcards.analyses.overview import Overview
from simcards.analyses.sweep.question import Swept
from simcards.analyses.tournament.question import Ranking
from simcards.analyses.tune.question import Tuning
from simcards.commands import specs
from simcards.commands.checks import advice, charts, learning, questions
from simcards.commands.checks import design as design_check
from simcards.commands.checks import luck as luck_check
from simcards.commands.checks import matches as match_check
from simcards.commands.job import Job
from simcards.commands.options import Spec
from simcards.reports.claims.meanings import with_meanings
from simcards.reports.page import Page
from simcards.reports.pages import (
    advise,
    balance,
    cards,
    chart,
    compare,
    design,
    duel,
    explore,
    impact,
    learn,
    luck,
    match,
    run,
    sweep,
    tournament,
    tune,
    unmeasured,
)

Given = TypeVar("Given", bound=Spec)
Told = TypeVar("Told", bound=Answer)


@dataclass(frozen=True)
class Command(Generic[Given, Told]):
    spec: type[Given]
    check: Callable[[Given], Job]
    answer: type[Told]
    build: Callable[[Setup, Told], Page]

    def page(self, setup: Setup, answer: Told) -> Page:
        build = self.build if answer.has_figures else unmeasured.build
        return build(setup, with_meanings(setup, answer))

    def general(self) -> "Command[Spec, Answer]":
        """Forget which command it is, once mypy has seen that the parts fit each other."""
        return cast("Command[Spec, Answer]", self)


COMMANDS: Mapping[str, Command[Spec, Answer]] = {
    command.spec.command: command
    for command in (
        Command(specs.CompareSpec, questions.compare, Comparison, compare.build).general(),
        Command(specs.RunSpec, questions.run, Overview, run.build).general(),
        Command(specs.ImpactSpec, questions.impact, RuleEffects, impact.build).general(),
        Command(specs.ExploreSpec, questions.explore, Exploration, explore.build).general(),
        Command(specs.BalanceSpec, questions.balance, Balanced, balance.build).general(),
        Command(specs.LuckSpec, luck_check.luck, Luckiness, luck.build).general(),
        Command(specs.CardsSpec, questions.cards, CardWorth, cards.build).general(),
        Command(specs.SweepSpec, questions.sweep, Swept, sweep.build).general(),
        Command(specs.TournamentSpec, questions.tournament, Ranking, tournament.build).general(),
        Command(specs.DuelSpec, questions.duel, DuelOutcome, duel.build).general(),
        Command(specs.MatchSpec, match_check.match, MatchOutcome, match.build).general(),
        Command(specs.TuneSpec, questions.tune, Tuning, tune.build).general(),
        Command(specs.LearnSpec, learning.learn, Learning, learn.build).general(),
        Command(specs.ExploitSpec, learning.exploit, Exploitation, learn.build_for_exploit).general(),
        Command(specs.DesignSpec, design_check.design, Designs, design.build).general(),
        Command(specs.AdviseSpec, advice.advise, RankedMoves, advise.build).general(),
        Command(specs.ChartSpec, charts.chart, Charted, chart.build).general(),
    )
}
