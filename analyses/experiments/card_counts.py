"""Counting what becomes of each card, from the events of some hands."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcards.analyses.experiments.lab import Lab
from simcards.analyses.stats.estimates import Estimate, Floats, mean, ratio
from simcards.sim.cards.faces import WIDE_FACES
from simcards.sim.engine.columns import CARDS_LEFT, OUTCOME, WHOLE_WIN, WIN, WINNER, WON
from simcards.sim.engine.events import Kind
from simcards.sim.engine.game import Rules
from simcards.sim.kit.table.state import STOCK
from simcards.sim.running import event_batches
from simcards.sim.running.batch import GROUPS, Numbers, split
from simcards.sim.running.event_batches import EventBatch
from simcards.sim.running.lineup import Lineup

_PUT_DOWN = (Kind.PLAY, Kind.SHED, Kind.DISCARD)
_LEAVE_A_HAND = (*_PUT_DOWN, Kind.PASS_CARD)  # whoever is knocked out counts as left with his cards


@dataclass(frozen=True)
class Sums:
    """All by group first. A *sort* is a rank, or a face with rules of its own."""

    hands: Floats
    stalled: Floats
    wins: Floats  # [seat]
    dealt: Floats  # [seat, sort]: hands in which he got one or more
    dealt_wins: Floats  # [seat, sort]
    played: Floats  # [sort]
    gone_out: Floats  # hands won with an empty hand
    last: Floats  # [sort]
    left: Floats  # [sort]: seats that hold one or more at the end

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})


def _sorts(rules: Rules) -> tuple[list[str], Numbers]:
    """Their codes, and each face's place among them."""
    by_face = rules.game.sorts_of_card(rules)
    codes = list(dict.fromkeys(by_face.values()))
    places = np.zeros(WIDE_FACES, np.int64)
    places[list(by_face)] = [codes.index(code) for code in by_face.values()]
    return codes, places


class _Counter:
    """Counts the events of a batch."""

    def __init__(self, logged: EventBatch, rules: Rules) -> None:
        codes, self._sort_of = _sorts(rules)
        self._logged = logged
        self._is_of_the_kit = rules.game.is_of_the_kit
        self._shape = (len(logged.rows.numbers), rules.players, len(codes))

    def _of_kinds(self, kinds: tuple[Kind, ...]) -> Any:
        return self._logged.entries[:, np.isin(self._logged.entries[event_batches.KIND], kinds, kind="table")]

    def dealt(self) -> Any:
        """In the kit, cards may be dealt to a seat's other zones too."""
        moves = self._of_kinds((Kind.MOVE,))
        if not moves.shape[1]:
            return self.count((Kind.DEAL,))
        is_dealt = (moves[event_batches.TURN] == 0) & (moves[event_batches.SEAT] >= 0)
        return self.count((Kind.DEAL,)) + self._count(moves[:, is_dealt & (moves[event_batches.FIRST] == STOCK)])

    def played(self) -> Any:
        """In the kit, what leaves a hand before the first turn is passed or put aside."""
        events = self._of_kinds(_PUT_DOWN)
        return self._count(events[:, events[event_batches.TURN] > 0] if self._is_of_the_kit else events)

    def count(self, kinds: tuple[Kind, ...], seat: int = event_batches.SEAT) -> Any:
        return self._count(self._of_kinds(kinds), seat)

    def _count(self, events: Any, seat: int = event_batches.SEAT) -> Any:
        """By hand, seat and sort."""
        cells = (events[event_batches.INDEX], events[seat], self._sort_of[events[event_batches.CARD]])
        return np.bincount(np.ravel_multi_index(cells, self._shape), minlength=np.prod(self._shape)).reshape(
            self._shape
        )

    def last_cards(self) -> Any:
        """By hand and sort: 1 for the last card that a winner played, if it emptied his hand."""
        rows, (hands, _, sorts) = self._logged.rows, self._shape
        winners = rows.hands[WINNER]
        went_out = (winners >= 0) & (rows.seats[CARDS_LEFT, np.arange(hands), winners] == 0)
        plays = self._of_kinds((Kind.PLAY, Kind.DISCARD))
        plays = plays[
            :, (plays[event_batches.SEAT] == winners[plays[event_batches.INDEX]]) & went_out[plays[event_batches.INDEX]]
        ]
        is_last = np.diff(plays[event_batches.INDEX], append=hands) > 0
        found = np.zeros((hands, sorts))
        found[plays[event_batches.INDEX, is_last], self._sort_of[plays[event_batches.CARD, is_last]]] = 1
        return found


def _sums(lineup: Lineup, numbers: range, stop: Numbers) -> Sums:
    logged = event_batches.log_hands(lineup, numbers, stop)
    counter, groups = _Counter(logged, lineup.rules), logged.rows.numbers % GROUPS

    def by_group(by_hand: Any) -> Floats:
        sums = np.zeros((GROUPS, *by_hand.shape[1:]))
        np.add.at(sums, groups, by_hand.astype(float))
        return sums

    wins = logged.rows.seats[WIN]
    dealt = counter.dealt() > 0
    gained = counter.count(event_batches.GAINS) + counter.count((Kind.PASS_CARD,), event_batches.OTHER)
    last = counter.last_cards()
    return Sums(
        hands=by_group(np.ones(len(groups))),
        stalled=by_group(logged.rows.hands[OUTCOME] != WON),
        wins=by_group(wins),
        dealt=by_group(dealt),
        dealt_wins=by_group(dealt * wins[:, :, None]),
        played=by_group(counter.played().sum(axis=1)),
        gone_out=by_group(last.sum(axis=1)),
        last=by_group(last),
        left=by_group((gained > counter.count(_LEAVE_A_HAND)).sum(axis=1)),
    )


def played_sums(lab: Lab, lineup: Lineup, hands: int) -> Sums:
    lab.runner.progress.expect(hands, lineup.cost)
    pieces = split(range(hands), event_batches.hands_a_piece(lineup))
    return functools.reduce(Sums.__add__, lab.runner.map(_sums, ((lineup, piece) for piece in pieces)))


def _gain(rules: Rules, sums: Sums, sort: int) -> Estimate | None:
    """Seat by seat, so that a seat with a larger deal is never set against one with a smaller."""
    unit = WHOLE_WIN * rules.sides / rules.players  # a team's win counts in full
    with_it, without = [], []
    for seat in range(rules.players):
        dealt, wins = sums.dealt[:, seat, sort], sums.dealt_wins[:, seat, sort] / unit
        lacking, other_wins = sums.hands - dealt, sums.wins[:, seat] / unit - wins
        if dealt.any() and lacking.any():
            with_it.append(ratio(wins, dealt, dealt, share=True))
            without.append(ratio(other_wins, lacking, lacking, share=True))
    return mean(with_it) - mean(without) if with_it else None


def estimates_by_card(rules: Rules, sums: Sums) -> dict[str, dict[str, Estimate]]:
    """By code and metric. One that these hands cannot tell is left out."""
    found, hands = {}, sums.hands
    for sort, code in enumerate(_sorts(rules)[0]):
        estimates = {
            "win": _gain(rules, sums, sort),
            "played": ratio(sums.played[:, sort], hands, hands),
            "last": ratio(sums.last[:, sort], sums.gone_out, sums.gone_out, True) if sums.gone_out.any() else None,
            "left": ratio(sums.left[:, sort] / rules.players, hands, hands, share=True),
        }
        if rules.game.is_of_the_kit and not sums.left.any():  # all hands are played out, as in Hearts
            estimates["left"] = estimates["last"] = None
        found[code] = {metric: estimate for metric, estimate in estimates.items() if estimate}
    return found
