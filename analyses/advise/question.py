"""Ranking the legal moves of a position by their chance to win."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from simcards.analyses.advise.line_rollouts import line_sums
from simcards.analyses.advise.move_lines import MoveLine, adviser_for, move_lines
from simcards.analyses.answers import Answer
from simcards.analyses.experiments.budget import other_seed
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import Floats, ratio
from simcards.analyses.stats.tables import Line, Lines, as_tables, lines_of, stall_line
from simcards.sim.cards.names import CardNames
from simcards.sim.engine.state import State, hand_key, reset_position
from simcards.sim.running.batch import BATCH, GROUPS, Numbers, split
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import Lineup, new_state
from simcards.sim.support.words import listed

_ROLLOUTS_A_TASK = BATCH // 4
# In a round of choosing among the ways to go on from one move.
_ROLLOUTS_A_ROUND = 40_000
_FEWEST_DEALS = 100


@dataclass(frozen=True)
class Situation:
    """A position as seat 0 knows it, when it is his turn."""

    hand: list[int]
    others: list[int]  # the sizes of the other hands, from the next player on
    top: int
    played: list[int]  # under the top card
    debt: int
    suit: str | None
    cards: CardNames

    @property
    def given(self) -> dict[str, object]:
        """In the keywords of a `Table`."""
        given: dict[str, object] = {
            "top": self.cards.code(self.top),
            "pile": [self.cards.code(face) for face in self.played],
            "debt": self.debt,
        }
        return given | {"suit": self.suit} if self.suit else given

    def set_up(self, lineup: Lineup, state: State) -> Hand:
        """Lay it out in a fresh state. The others' cards are stand-ins, which every rollout deals anew."""
        hand = Hand(lineup.rules, state)
        reset_position(state.position, hand_key(lineup.seed, 0))
        adviser_for(lineup.rules).arrange_own(state, self.hand, self.others, self.given)
        return hand

    def in_words(self, hand: Hand) -> str:
        labels = hand.notation.labels
        _, note = hand.middle()
        sentences = [
            f"You hold {labels(self.hand)}.",
            f"On top lies {labels([self.top])}: {note}.",
            f"From the next player on, the others hold {listed(map(str, self.others))} cards.",
        ]
        if self.played:
            sentences.append(f"Already played: {labels(self.played)}.")
        return " ".join(sentences)


@dataclass(frozen=True)
class Judged:
    move_lines: Sequence[MoveLine]
    deals: int
    wins: Floats  # by group of deals, and line
    stalls: Floats


def _as_text(line: MoveLine) -> str:
    return ", ".join(line.names)


def _judge_deals(
    situation: Situation, move_lines: Sequence[MoveLine], lineup: Lineup, deals: range, stop: Numbers
) -> Floats:
    state = situation.set_up(lineup, lineup.new_state(tracking=True)).state
    return line_sums(state, lineup, move_lines, deals)


@dataclass(frozen=True, kw_only=True)
class RankedMoves(Answer):
    advice: pd.DataFrame
    regret: pd.DataFrame | None = None  # unless only one move is legal
    options: pd.DataFrame  # a row for each suit, opponent or card that completes a move
    stalls: pd.DataFrame  # after the best line
    deals: int
    position: str
    lines_in_words: dict[str, list[str]]
    going_out: list[str] = field(default_factory=list)
    cards: dict[str, list[int]] = field(default_factory=dict)  # that he sees, by where they lie
    # Of a position that is given by its history:
    seat: int | None = None
    moves: list[str] = field(default_factory=list)
    at_random: float = 0.0  # the share of their moves that the others are taken to have made so
    unseen_at_random: float = 0.0
    unnamed: list[str] = field(default_factory=list)  # the places at which he would see more cards


@dataclass(frozen=True)
class Advise(Question[Judged, RankedMoves]):
    """The lineup has one strategy in every seat, which plays the deals out."""

    situation: Situation
    table: Hand  # the situation, laid out

    @property
    def identity(self) -> object:
        return [sorted(self.situation.hand), self.situation.others, self.situation.given]

    def _judged(self, lab: Lab, lineup: Lineup, move_lines: Sequence[MoveLine], deals: int) -> Judged:
        lab.runner.progress.expect(deals * len(move_lines))
        deals_a_task = max(1, int(_ROLLOUTS_A_TASK / lineup.cost) // len(move_lines))
        orders = ((lineup, piece) for piece in split(range(deals), deals_a_task))
        pieces = lab.runner.map(functools.partial(_judge_deals, self.situation, move_lines), orders, len(move_lines))
        wins, stalls = sum(pieces, np.zeros((2, GROUPS, len(move_lines))))
        return Judged(move_lines, deals, wins, stalls)

    def _best_line(self, lab: Lab, left: list[MoveLine]) -> MoveLine:
        """Each round drops the worse half. Its deals are its own, so that picking a winner flatters no estimate."""
        while len(left) > 1:
            fresh = replace(self.lineup, seed=other_seed(self.lineup.seed, len(left)))
            deals = max(_FEWEST_DEALS, min(self.budget.first_hands, _ROLLOUTS_A_ROUND) // len(left))
            wins = self._judged(lab, fresh, left, deals).wins.sum(axis=0)
            ranked = np.argsort(-wins, kind="stable")
            left = [left[place] for place in ranked[: len(left) // 2]]
        return left[0]

    def _lines(self, judged: Judged) -> Lines:
        counts = judged.deals // GROUPS + (np.arange(GROUPS) < judged.deals % GROUPS)
        by_line = zip(judged.move_lines, judged.wins.T, strict=True)
        partners = self.lineup.rules.team_size
        chances = {line: ratio(wins * partners, counts, counts, True).split_among(partners) for line, wins in by_line}
        ranked = sorted(chances, key=lambda line: (-chances[line].value, not line.finishes))
        best = chances[ranked[0]]
        lines: Lines = {"advice": [], "regret": [], "options": []}
        stalls = judged.stalls[:, judged.move_lines.index(ranked[0])]
        lines["stalls"] = [stall_line({"line": _as_text(ranked[0])}, ratio(stalls, counts, counts, share=True))]
        moves_seen: set[str] = set()
        for line in ranked:
            move, chance = line.names[0], chances[line]
            keys = {"move": move, "line": _as_text(line)}
            lines["options"] += lines_of(keys | {"choice": line.first_choice}, {"win": chance, "regret": best - chance})
            if move not in moves_seen:
                lines["advice"].append(Line(keys, "win", chance))
                lines["regret"] += [Line({"move": move}, "regret", best - chance)] if moves_seen else []
                moves_seen.add(move)
        return lines

    def play(self, lab: Lab, plan: Plan) -> Judged:
        rules = self.lineup.rules
        planning = self.lineup.under(rules.changed(adviser_for(rules).surprises_off))
        table = self.situation.set_up(planning, new_state(planning.rules))
        best = [self._best_line(lab, group) for first in self.table.moves() for group in move_lines(table, first)]
        return self.budget.spend(functools.partial(self._judged, lab, self.lineup, best), self._lines)

    def summarise(self, played: Judged, kept: KeptHands | None) -> RankedMoves:
        tables = as_tables(self._lines(played))
        return RankedMoves(
            **tables,
            deals=played.deals,
            position=self.situation.in_words(self.table),
            lines_in_words={_as_text(line): list(line.words) for line in played.move_lines},
            cards=self.table.notation.as_cards(self.table.state, 0)[0],
            going_out=[_as_text(line) for line in played.move_lines if line.finishes],
        )
