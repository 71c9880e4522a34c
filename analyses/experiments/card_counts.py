"""Counting what becomes of each card, from the events of some hands."""

import functools
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from simcards.analyses.experiments.dealt_to_zones import dealt_cards
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.stats.estimates import Estimate, Floats, mean, ratio, unknown
from simcards.sim.cards.faces import WIDE_FACES
from simcards.sim.engine.columns import CARDS_LEFT, HAND_NUMBER, OUTCOME, STALLS, WHOLE_POINT, WINNER
from simcards.sim.engine.events import Kind
from simcards.sim.engine.game import Rules
from simcards.sim.engine.payoff import POINTS
from simcards.sim.running import event_batches
from simcards.sim.running.batch import GROUPS, Numbers, Pieces, Rows
from simcards.sim.running.event_batches import EventBatch
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.rewards import payoffs_of

SLOWER_WITH_EVENTS = 4
_PUT_DOWN = (Kind.PLAY, Kind.SHED, Kind.DISCARD)
_LEAVE_A_HAND = (*_PUT_DOWN, Kind.PASS_CARD)  # whoever is knocked out counts as left with his cards
_FEWEST_IN_A_SEAT = 10  # hands with a card, and hands without it


@dataclass(frozen=True)
class Sums:
    """All by group first. A *sort* is a rank, or a face with rules of its own."""

    hands: Floats
    deals: Floats  # independent trials: the hands, or their matches
    stalled: Floats
    takings: Floats  # [seat, metric]: his side's, for each of `Payoff.told_in`
    dealt: Floats  # [seat, sort]: hands in which he got one or more
    dealt_takings: Floats  # [seat, sort, metric]
    played: Floats  # [sort]
    gone_out: Floats  # hands won with an empty hand
    last: Floats  # [sort]
    left: Floats  # [sort]: seats that hold one or more at the end

    def per(self, top: Floats, hands: Floats, share: bool = False) -> Estimate:
        """A mean over some of the hands."""
        return ratio(top, hands, np.minimum(hands, self.deals), share)

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})


def sorts_of(rules: Rules) -> tuple[list[str], Numbers]:
    """Their codes, and each face's place among them."""
    by_face = rules.game.sorts_of_card(rules)
    codes = list(dict.fromkeys(by_face.values()))
    places = np.zeros(max(WIDE_FACES, max(by_face) + 1), np.int64)
    places[list(by_face)] = [codes.index(code) for code in by_face.values()]
    return codes, places


class _Counter:
    """Counts the events of a batch."""

    def __init__(self, logged: EventBatch, rules: Rules) -> None:
        codes, self._sort_of = sorts_of(rules)
        self._logged = logged
        zones_of = rules.game.engine.zones
        self._zones = zones_of(rules) if zones_of else None
        self._shape = (len(logged.rows.numbers), rules.players, len(codes))

    def _of_kinds(self, kinds: tuple[Kind, ...]) -> Any:
        return self._logged.entries[:, np.isin(self._logged.entries[event_batches.KIND], kinds, kind="table")]

    def dealt(self) -> Any:
        if self._zones:
            return dealt_cards(self._logged, self._zones, self._sort_of, self._shape)
        return self.count((Kind.DEAL,))

    def played(self) -> Any:
        """Among zones, what leaves a hand before the first turn is passed or put aside."""
        events = self._of_kinds(_PUT_DOWN)
        return self._count(events[:, events[event_batches.TURN] > 0] if self._zones else events)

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


def _takings(rows: Rows, rules: Rules) -> Floats:
    """By hand, seat and metric, in parts of WHOLE_POINT. A team's count in full for each partner."""
    judged_by = [rules] if rules.payoff.is_wins else [rules.aiming_at("winning"), rules]
    by_side = np.stack([payoffs_of(rows, aimed) for aimed in judged_by], axis=2)
    return np.tile(by_side, (1, rules.team_size, 1))


def _sums(lineup: Lineup, numbers: range, stop: Numbers) -> Sums:
    logged = event_batches.log_hands(lineup, numbers, stop, tells=False)
    counter, groups = _Counter(logged, lineup.rules), logged.rows.groups

    def by_group(by_hand: Any) -> Floats:
        sums = np.zeros((GROUPS, *by_hand.shape[1:]))
        np.add.at(sums, groups, by_hand.astype(float))
        return sums

    takings = _takings(logged.rows, lineup.rules.for_one_hand())
    dealt = counter.dealt() > 0
    gained = counter.count(event_batches.GAINS) + counter.count((Kind.PASS_CARD,), event_batches.OTHER)
    last = counter.last_cards()
    return Sums(
        hands=by_group(np.ones(len(groups))),
        deals=by_group(logged.rows.hands[HAND_NUMBER] == 0 if logged.rows.in_matches else np.ones(len(groups))),
        stalled=by_group(np.isin(logged.rows.hands[OUTCOME], STALLS)),
        takings=by_group(takings),
        dealt=by_group(dealt),
        dealt_takings=by_group(dealt[..., None] * takings[:, :, None]),
        played=by_group(counter.played().sum(axis=1)),
        gone_out=by_group(last.sum(axis=1)),
        last=by_group(last),
        left=by_group((gained > counter.count(_LEAVE_A_HAND)).sum(axis=1)),
    )


def played_sums(lab: Lab, lineup: Lineup, hands: int) -> Sums:
    lab.runner.progress.expect(hands, lineup.cost)
    pieces = Pieces.of(lineup, range(hands), event_batches.hands_a_piece(lineup))
    return functools.reduce(Sums.__add__, lab.runner.map(_sums, ((lineup, piece) for piece in pieces)))


def _worth(rules: Rules, sums: Sums, sort: int, metric: str) -> Estimate | None:
    """Seat by seat, so that a seat with a larger deal is never set against one with a smaller.

    None if the card was always dealt or never.
    """
    place, is_share = rules.payoff.told_in.index(metric), metric != POINTS
    dealt = sums.dealt[:, :, sort]
    lacking = sums.hands[:, None] - dealt
    rarer = np.minimum(dealt.sum(axis=0), lacking.sum(axis=0))
    seats = np.flatnonzero(rarer >= _FEWEST_IN_A_SEAT)
    if not len(seats):
        return unknown(is_share) if rarer.any() else None
    got_with_it = sums.dealt_takings[:, :, sort, place] / WHOLE_POINT
    got_without = (sums.takings[:, :, place] - sums.dealt_takings[:, :, sort, place]) / WHOLE_POINT

    def over_the_seats(got: Floats, hands: Floats) -> Estimate:
        by_seat = [sums.per(got[:, seat], hands[:, seat], is_share) for seat in seats]
        return replace(mean(by_seat), groups=int(np.count_nonzero(hands[:, seats].sum(axis=1))))

    return over_the_seats(got_with_it, dealt) - over_the_seats(got_without, lacking)


def estimates_by_card(rules: Rules, sums: Sums) -> dict[str, dict[str, Estimate]]:
    """By code and metric. One that does not apply to these hands is left out."""
    found, hands, rules = {}, sums.hands, rules.for_one_hand()
    for sort, code in enumerate(sorts_of(rules)[0]):
        estimates = {
            **{metric: _worth(rules, sums, sort, metric) for metric in rules.payoff.told_in},
            "played": sums.per(sums.played[:, sort], hands),
            "last": sums.per(sums.last[:, sort], sums.gone_out, True) if sums.gone_out.any() else None,
            "left": sums.per(sums.left[:, sort] / rules.players, hands, share=True),
        }
        if rules.game.engine.zones and not sums.left.any():  # all hands are played out, as in Hearts
            estimates["left"] = estimates["last"] = None
        found[code] = {metric: estimate for metric, estimate in estimates.items() if estimate}
    return found
