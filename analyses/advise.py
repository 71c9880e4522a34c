"""Ranking the legal moves of a position by their chance to win."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from simcards.analyses.estimates import Floats, ratio
from simcards.analyses.lab import Budget, Lab
from simcards.analyses.tables import Findings, Line
from simcards.sim.batch import BATCH, Numbers, split
from simcards.sim.errors import SimcardsError
from simcards.sim.lineup import Lineup
from simcards.sim.state import begin_hand
from simcards.sim.totals import GROUPS
from simcards.strategies.search import judge


def position(lineup: Lineup, hand: list[int], others: Sequence[int], given: dict[str, Any], named: list[int]) -> Any:
    """A state with seat 0 to move. The others' cards are stand-ins, which every rollout deals anew."""
    surface, state = lineup.game.part("surface").Surface(lineup.rules), lineup.new_state()
    unseen = surface.unnamed(hand, named)
    if sum(others) > len(unseen):
        raise SimcardsError(
            f"The others would hold {sum(others):,} cards, but only {len(unseen)} of the deck are left for them. "
            "Check --others, or add a pack with --set deck.packs=2."
        )
    begin_hand(state, lineup.seed, 0)
    state.tracking = True
    surface.arrange_unknown(state, [hand, *([unseen.pop() for _ in range(size)] for size in others)], given)
    return state


def _judge_deals(state_bytes: bytes, lineup: Lineup, deals: range, stop: Numbers | None = None) -> Floats:
    state = lineup.game.part("machine").State.from_buffer_copy(state_bytes)
    state.chairs[0].policy = lineup.new_state().chairs[0].address  # an address belongs to one process
    wins = np.zeros((GROUPS, 64))
    judge(lineup.rules.game)(state, lineup.seed, deals.start, deals.stop, wins)
    return wins


def advise(lab: Lab, lineup: Lineup, state: Any, budget: Budget) -> Findings:
    """The strategy of `lineup`, the reference player, plays the deals out in every seat."""
    surface = lineup.game.part("surface").Surface(lineup.rules)
    moves = surface.moves(state)

    def plan(deals: int) -> Callable[[], Findings]:
        lab.runner.progress.expect(deals * len(moves))
        jobs = ((lineup, piece) for piece in split(range(deals), BATCH // 10))
        wins = sum(
            lab.runner.map(functools.partial(_judge_deals, bytes(state)), jobs, len(moves)), np.zeros((GROUPS, 64))
        )
        counts = deals // GROUPS + (np.arange(GROUPS) < deals % GROUPS)
        chances = {name: ratio(wins[:, move], counts, counts, share=True) for name, move in moves.items()}
        best, *rest = sorted(chances, key=lambda name: -chances[name].value)
        lines = {"advice": [Line({"move": name}, "win", chances[name]) for name in (best, *rest)]}
        if rest:
            lines["regret"] = [Line({"move": name}, "regret", chances[best] - chances[name]) for name in rest]
        return lambda: Findings(lines, facts={"deals": deals})

    return lab.run([plan], budget)
