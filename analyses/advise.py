"""Ranking the legal moves of a position by their chance to win."""

import functools
from dataclasses import dataclass

import numpy as np
import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.estimates import Floats, ratio
from simcards.analyses.experiment import Lab
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.tables import Line, Lines, as_tables
from simcards.sim.batch import BATCH, Numbers, split
from simcards.sim.cards import face_name
from simcards.sim.hand import Hand
from simcards.sim.lineup import Lineup
from simcards.sim.state import MOVE_BITS, State, hand_key, reset_position
from simcards.sim.totals import GROUPS
from simcards.sim.words import listed
from simcards.strategies.catalogue import reference_player
from simcards.strategies.rollouts import judge

_DEALS_A_TASK = BATCH // 10
_WINS_SHAPE = (GROUPS, 1 << MOVE_BITS)  # by group of deals, and move


@dataclass(frozen=True)
class Situation:
    """A position as seat 0 knows it, when it is his turn."""

    hand: list[int]
    others: list[int]  # the sizes of the other hands, from the next player on
    top: int
    played: list[int]  # under the top card
    debt: int
    suit: str | None

    @property
    def given(self) -> dict[str, object]:
        """In the keywords of a `Table`."""
        given: dict[str, object] = {
            "top": face_name(self.top),
            "pile": [face_name(face) for face in self.played],
            "debt": self.debt,
        }
        return given | {"suit": self.suit} if self.suit else given

    def set_up(self, lineup: Lineup, state: State) -> Hand:
        """Lay it out in a fresh state. The others' cards are stand-ins, which every rollout deals anew."""
        hand = Hand(lineup.rules, state)
        reset_position(state.position, hand_key(lineup.seed, 0))
        hand.notation.arrange_own(state, self.hand, self.others, self.given)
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
    deals: int
    wins: Floats


def _judge_deals(situation: Situation, lineup: Lineup, deals: range, stop: Numbers | None) -> Floats:
    state = situation.set_up(lineup, lineup.new_state(tracking=True)).state
    wins = np.zeros(_WINS_SHAPE)
    judge(reference_player(lineup.game).strategy)(state, lineup.seed, deals.start, deals.stop, wins)
    return wins


@dataclass(frozen=True, kw_only=True)
class Advice(Answer):
    advice: pd.DataFrame
    regret: pd.DataFrame | None = None  # unless only one move is legal
    deals: int
    position: str


@dataclass(frozen=True)
class Advise(Question[Judged, Advice]):
    """The lineup is the reference player in every seat, who plays the deals out."""

    situation: Situation
    table: Hand  # the situation, laid out

    @property
    def identity(self) -> object:
        return [sorted(self.situation.hand), self.situation.others, self.situation.given]

    def _judged(self, lab: Lab, deals: int) -> Judged:
        moves = len(self.table.moves())
        lab.runner.progress.expect(deals * moves)
        orders = ((self.lineup, piece) for piece in split(range(deals), _DEALS_A_TASK))
        pieces = lab.runner.map(functools.partial(_judge_deals, self.situation), orders, moves)
        return Judged(deals, sum(pieces, np.zeros(_WINS_SHAPE)))

    def _lines(self, judged: Judged) -> Lines:
        counts = judged.deals // GROUPS + (np.arange(GROUPS) < judged.deals % GROUPS)
        moves = self.table.moves()
        chances = {name: ratio(judged.wins[:, move], counts, counts, share=True) for name, move in moves.items()}
        best, *rest = sorted(chances, key=lambda name: -chances[name].value)
        return {
            "advice": [Line({"move": name}, "win", chances[name]) for name in (best, *rest)],
            "regret": [Line({"move": name}, "regret", chances[best] - chances[name]) for name in rest],
        }

    def play(self, lab: Lab, plan: Plan) -> Judged:
        return self.budget.spend(functools.partial(self._judged, lab), self._lines)

    def summarise(self, played: Judged, kept: KeptHands | None) -> Advice:
        tables = as_tables(self._lines(played))
        position = self.situation.in_words(self.table)
        return Advice(advice=tables["advice"], regret=tables.get("regret"), deals=played.deals, position=position)
