"""The course of a hand, against pandas on the events and against known answers."""

import numpy as np
import pytest
from helpers import row

import simcards

HANDS = 3000


def sizes_by_turn(events, players):
    """Of one hand: the sizes once all of each turn's events have happened."""
    sizes, found = np.zeros(players, int), {}
    for event in events.dropna(subset="seat").itertuples():
        sizes[event.seat] = event.cards
        if event.event == "pass_card":
            sizes[event.other] += 1
        found[event.turn] = sizes.copy()
    return found


@pytest.mark.parametrize("variant", ["standard", "old-maid", "standard+play-to-the-last"])
def test_the_course_is_that_of_the_events(variant):
    result = simcards.compare(variant, hands=3000)
    followed = range(300)
    led, won = np.zeros(3), np.zeros(3)
    for number, events in simcards.events(result, hand=followed).groupby("hand"):
        sizes, turns = sizes_by_turn(events, 4), result.hands.turns[number]
        for place, quarter in enumerate((1, 2, 3)):
            standing = sizes[turns * quarter // 4]
            is_won = standing.min() == 0
            if (standing == standing.min()).sum() == 1 and not is_won:
                led[place] += 1
                won[place] += result.seats.win[4 * number + standing.argmin()]
    course = result.course.set_index("metric").estimate
    assert list(course["has_leader"]) == pytest.approx(led / len(followed))
    assert list(course["leader_wins"]) == pytest.approx(np.where(led >= 10, won / led, np.nan), nan_ok=True)


def test_no_hand_grows_where_nobody_draws():
    rules = {"cards.8.wild": True, "deal.cards": 1, "calls.last_card": 0, "lapses.foul": 0}
    rules |= {f"cards.{rank}.wild": True for rank in ["A", "2", "3", "4", "5", "6", "7", "9", "10", "J", "Q", "K"]}
    assert row(simcards.compare("plain", rules=rules, hands=1000).course, metric="largest_hand").estimate == 1
