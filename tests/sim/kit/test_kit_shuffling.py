"""A shuffle that draws its cards only as they are needed."""

import numpy as np
import pytest
from helpers import lineup_of
from scipy.stats import chisquare

import simcards
from simcards.kit import Game, Tally, Zone
from simcards.sim.running import batch


class Rummaging(Game, players=2):
    """Does all that can be done to a shuffled zone, in an order that chance picks."""

    pile = Zone(seen_by="nobody", ordered=True, lasts="match")
    heap = Zone(seen_by="nobody", ordered=True)
    hand = Zone(per="seat", seen_by="owner")
    row = Zone(seen_by="all", ordered=True)
    trace = Tally("a number that any other card would change")

    def note(self, card):
        self.trace = (self.trace * 31 + card.rank + 15 * (card.suit == "hearts")) % 100_003

    def meddle(self, seat, zone, other):
        deed = self.roll(12)
        if deed == 1:
            self.move(other, zone)
        elif deed <= 4:
            self.shuffle(zone)
        elif not zone:
            self.move(self.hand[seat], zone)
        elif deed == 5:
            self.move(zone.bottom, self.row)
        elif deed == 6:
            self.move(zone.highest, other, under=True)
        elif deed == 7:
            self.deal(self.hand[seat], min(3, len(zone)), source=zone)
        elif deed == 8:
            self.deal(other, 1, source=zone)
        elif deed == 9:
            self.note(zone[len(zone) // 2])
        elif deed == 10:
            self.move(zone, self.hand[seat])
        else:
            self.note(zone.top)
            self.move(zone.top, self.row)

    def turn(self, seat):
        if self.turns % 3 == 0:
            self.meddle(seat, self.pile, self.heap)
        elif self.turns % 3 == 1:
            self.meddle(seat, self.stock, self.pile)
        else:
            self.meddle(seat, self.heap, self.stock)
        if self.turns == 40:
            for card in [*self.row, *self.hand[0], *self.heap]:
                self.note(card)
            self.end()


class Ends(Game, players=1):
    """Notes the ranks of the first card that is drawn, of the second and of the last."""

    row = Zone(seen_by="all")
    first_rank = Tally("the first rank")
    second_rank = Tally("the second rank")
    last_rank = Tally("the last rank")

    def turn(self, seat):
        self.deal(self.row, 1)
        self.first_rank = self.row.lowest.rank
        self.second_rank = self.stock.top.rank
        self.last_rank = self.stock.bottom.rank
        self.end()


def test_a_hand_that_nobody_watches_has_the_cards_of_one_that_is_shuffled_at_once():
    lineup = lineup_of(Rummaging, "random", 2)
    state, at_once = lineup.new_state(tracking=True), batch.empty_rows(lineup, range(1000))
    state.play_straight()
    assert batch.play_with(state, at_once, lineup, batch.NEVER_STOP)[0] == 1000
    assert not len(batch.play(lineup, range(1000)).differing_from(at_once))
    assert len(set(at_once.hands[lineup.game.hand_columns.index("trace")])) > 900


@pytest.mark.parametrize("other", ["second_rank", "last_rank"])
def test_each_pair_of_ranks_comes_as_often_as_it_should(other):
    hands = simcards.simulate(Ends, hands=100_000, seed=1).hands
    counts = hands.groupby(["first_rank", other]).size().unstack().to_numpy()
    chances = (4 * (4 - np.eye(13))) / (52 * 51)
    assert chisquare(counts.ravel(), len(hands) * chances.ravel()).pvalue > 0.001
