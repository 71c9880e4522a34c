"""Ranking the options of a position in any game, by what they are worth on deals that agree with its history."""

import functools
from dataclasses import dataclass

import numpy as np

from simcards.analyses.advise.guessing import Options
from simcards.analyses.advise.histories import AT_RANDOM, Step
from simcards.analyses.advise.position import KnownPosition, Walker
from simcards.analyses.advise.question import RankedMoves
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import Estimate, Floats, ratio
from simcards.analyses.stats.payoffs import splitting_partners
from simcards.analyses.stats.tables import Line, Lines, as_tables, lines_of, stall_line
from simcards.sim.engine.columns import OUTCOME, STALLS, WHOLE_POINT
from simcards.sim.engine.game import Rules
from simcards.sim.native.structs import copy
from simcards.sim.running.batch import GROUPS, Numbers, Rows, Stopped, empty_rows, split
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.rewards import payoffs_of
from simcards.sim.support.errors import SimcardsError

CHAINS = 40  # each is one piece of evidence
LEAD = "lead"
_DEALS_TO_FORGET = 4, 3  # where a chain began: so many, and so many more for each move
_DEALS_A_BLOCK = 250
_LEAST_SHARE_IN_EFFECT = 0.03  # of the deals, once they are weighted


@dataclass(frozen=True)
class Sums:
    """Of some deals, for each share of AT_RANDOM. Weights are in units of `exp(scale)`, since they can be huge."""

    scale: Floats
    weights: Floats
    squares: Floats
    figures: Floats  # also by option, and then its worth and whether it stalled

    def at_scale(self, scale: Floats) -> "Sums":
        factor = np.exp(self.scale - scale)
        return Sums(scale, self.weights * factor, self.squares * factor**2, self.figures * factor[:, None, None])

    def __add__(self, other: "Sums") -> "Sums":
        scale = np.maximum(self.scale, other.scale)
        one, another = self.at_scale(scale), other.at_scale(scale)
        return Sums(scale, one.weights + another.weights, one.squares + another.squares, one.figures + another.figures)


def is_judged_by_the_lead(rules: Rules) -> bool:
    """For a match, a hand's own points say too little: one may as well keep the others from scoring."""
    return rules.aim == "match" and rules.scoring.by_seat


def _worths(rows: Rows, rules: Rules, seat: int) -> Floats:
    by_side = payoffs_of(rows, rules.for_one_hand()) / WHOLE_POINT
    own: Floats = by_side[:, seat % rules.sides]
    if not is_judged_by_the_lead(rules):
        return own
    lead: Floats = own - (by_side.sum(axis=1) - own) / (rules.sides - 1)
    return lead * rules.for_one_hand().payoff.sign


def _walk_a_chain(position: KnownPosition, deals: int, lineup: Lineup, chains: range, stop: Numbers) -> Sums:
    walker, options = Walker(position.history, lineup, chains[0]), Options(count=len(position.options))
    for index, (_, move) in enumerate(position.options.values()):
        options.steps[index] = Step(*move)
    if not walker.find():
        stream = walker.walk.stream.counter
        copy(walker.walk, position.first)
        walker.walk.stream.counter = stream
    at_least, for_a_move = _DEALS_TO_FORGET
    walker.entries.walk_on(walker.state, walker.script, walker.walk, at_least + for_a_move * walker.script.moves)
    states = (walker.state, walker.new_state(lineup))
    so_far: list[Sums] = []
    for block in split(range(deals), _DEALS_A_BLOCK):
        if stop[0]:
            raise Stopped
        rows, logs = empty_rows(lineup, range(len(block) * options.count)), np.empty((len(block), len(AT_RANDOM)))
        if not walker.entries.judge(states, walker.script, walker.walk, options, logs, rows.hands, rows.seats):
            raise SimcardsError(
                f"A hand failed as {lineup.labels[0]} played it out. `simcards run` with it may name the line."
            )
        scale = logs.max(axis=0, initial=-1e300)
        weights = np.exp(logs - scale)
        figures = np.stack(
            [_worths(rows, lineup.rules, position.history.seat), np.isin(rows.hands[OUTCOME], STALLS)], 1
        )
        summed = np.einsum("ds,dof->sof", weights, figures.reshape(len(block), options.count, 2))
        so_far = [sum(so_far, Sums(scale, weights.sum(axis=0), (weights**2).sum(axis=0), summed))]
    return so_far[0]


@dataclass(frozen=True)
class Weighed:
    deals: int
    at_random: float
    weights: Floats  # by group. They add up to the deals
    figures: Floats  # by group, option and figure
    in_effect: float  # as many equal deals would tell as much


def _weighed(chains: list[Sums], deals: int) -> Weighed:
    """The others keep to their strategy as far as that leaves enough deals that count."""
    whole = functools.reduce(Sums.__add__, chains)
    in_effect = whole.weights**2 / np.maximum(whole.squares, 1e-300)
    level = next((at for at, count in enumerate(in_effect) if count >= _LEAST_SHARE_IN_EFFECT * deals), -1)
    weights, figures = np.zeros(GROUPS), np.zeros((GROUPS, *whole.figures.shape[1:]))
    for group, chain in enumerate(chain.at_scale(whole.scale) for chain in chains):
        weights[group], figures[group] = chain.weights[level], chain.figures[level]
    factor = deals / max(weights.sum(), 1e-300)
    return Weighed(deals, AT_RANDOM[level], weights * factor, figures * factor, float(in_effect[level]))


@dataclass(frozen=True)
class AdviseAnyGame(Question[Weighed, RankedMoves]):
    """The lineup has one strategy in every seat."""

    position: KnownPosition

    @property
    def identity(self) -> object:
        history = self.position.history
        return [history.seat, history.seen, history.moves]

    def _played(self, lab: Lab, deals: int) -> Weighed:
        each, options = -(-deals // CHAINS), len(self.position.options)
        lab.runner.progress.expect(each * CHAINS * options)
        orders = ((self.lineup, range(chain, chain + 1)) for chain in range(CHAINS))
        chains = lab.runner.map(functools.partial(_walk_a_chain, self.position, each), orders, each * options)
        return _weighed(list(chains), each * CHAINS)

    def _lines(self, weighed: Weighed) -> Lines:
        rules = self.lineup.rules
        payoff, by_the_lead = rules.for_one_hand().payoff, is_judged_by_the_lead(rules)
        metric, sign = (LEAD, 1) if by_the_lead else (payoff.metric, payoff.sign)
        trials = np.where(np.arange(GROUPS) < CHAINS, weighed.in_effect / CHAINS, 0.0)

        def figure(option: int, which: int, is_share: bool) -> Estimate:
            return ratio(weighed.figures[:, option, which], weighed.weights, trials, is_share)

        places = {name: place for place, name in enumerate(self.position.options)}
        worths = {
            name: figure(place, 0, not payoff.is_points).split_among(splitting_partners(rules))
            for name, place in places.items()
        }
        ranked = sorted(worths, key=lambda name: -sign * worths[name].value)
        best = worths[ranked[0]]
        regrets = {name: best - worth if sign > 0 else worth - best for name, worth in worths.items()}
        keys = {name: {"move": name, "line": name} for name in ranked}
        return {
            "advice": [Line(keys[name], metric, worths[name]) for name in ranked],
            "regret": [Line({"move": name}, "regret", regrets[name]) for name in ranked[1:]],
            "options": [
                line
                for name in ranked
                for line in lines_of(keys[name] | {"choice": ""}, {metric: worths[name], "regret": regrets[name]})
            ],
            "stalls": [stall_line({"line": ranked[0]}, figure(places[ranked[0]], 1, True))],
        }

    def play(self, lab: Lab, plan: Plan) -> Weighed:
        return self.budget.spend(functools.partial(self._played, lab), self._lines)

    def summarise(self, played: Weighed, kept: KeptHands | None) -> RankedMoves:
        position = self.position
        return RankedMoves(
            **as_tables(self._lines(played)),
            deals=played.deals,
            position=" ".join(position.lines),
            lines_in_words={name: [words] for name, (words, _) in position.options.items()},
            cards=position.cards,
            seat=position.history.seat,
            moves=list(position.history.moves),
            at_random=played.at_random,
            unseen_at_random=position.history.unseen_at_random,
            unnamed=position.unnamed,
        )
