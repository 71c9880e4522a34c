"""Hands that follow each other."""

import copy

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, lineup_of
from kit_games import write_game

import simcards
from simcards.sim.engine.columns import SITTING
from simcards.sim.running import batch
from simcards.sim.running.batch import NEVER_STOP
from simcards.sim.running.matches import Rounds
from simcards.sim.running.replay import retell

LASTING = str(ROOT / "tests/lasting_parts.py")
SHOE = """\
from simcards.kit import *

class Shoe(Game, players=1, deck=[Face(str(n), rank=n) for n in range(1, 7)], aim="points"):
    shoe = Zone(seen_by="nobody", ordered=True, lasts="match")
    seen = Zone(seen_by="all", lasts="match")

    def setup(self):
        if not self.shoe:
            self.move(self.stock | self.seen, self.shoe)
            self.shuffle(self.shoe)

    def turn(self, seat):
        guess = self.name_card(seat, "guess", self.deck)
        self.score[seat] = guess == self.shoe.top
        self.deal(self.seen, 1, source=self.shoe)
        self.end()
"""


def with_points(result):
    return result.hands.join(result.seats.pivot(index="hand", columns="seat", values="points"), on="hand")


def test_a_match_of_hearts_ends_at_100_and_the_deal_and_the_pass_go_round():
    hands = with_points(simcards.simulate("hearts", hands=2 * SITTING))
    totals = hands.groupby("match")[[0, 1, 2, 3]].cumsum().max(axis=1)
    is_last = hands.match != hands.match.shift(-1)
    is_cut = hands.hand % SITTING == SITTING - 1
    assert ((totals >= 100) == is_last)[~is_cut].all() and is_last[is_cut].all()
    assert (hands.hand_number == hands.groupby("match").cumcount()).all()
    assert (hands.dealer == (3 + hands.hand_number) % 4).all()
    assert hands.match[SITTING] == SITTING and set(hands.match.diff()[1:SITTING]) == {0, 1}
    moved = hands.groupby(hands.hand_number % 4).moved.unique()
    assert list(moved[0]) == list(moved[1]) == list(moved[2]) == list(moved[3] + 16)


def test_each_strategy_keeps_its_seat_and_what_lasts_stays_with_it():
    turn = """
    if self.turns == 1:
        self.leads[seat] += 1 + self.hand_number
    self.bids[seat] += self.choose_number(seat, "bid", range(10))
    self.carried[seat] = self.leads[seat]
    """
    parts = "leads = Number(per='seat', lasts='match')\ncarried = Tally('leads', per='seat')\n"
    write_game(turn, parts + "bids = Tally('bids', per='seat')", heading="players=3, match_to=1000")
    high = simcards.strategy(game="mine.py")(lambda view, number: number)
    low = simcards.strategy(game="mine.py", name="low")(lambda view, number: -number)
    result = simcards.simulate("mine.py", hands=4, strategies=[low, high, low])
    assert result.seats.carried.to_numpy().reshape(4, 3).tolist() == [[1, 0, 0], [1, 2, 0], [1, 2, 3], [5, 2, 3]]
    assert result.seats.bids.tolist() == [0, 27, 0] * 4 and result.hands["first"].tolist() == [0, 1, 2, 0]


def test_a_hand_is_the_same_however_it_is_reached():
    lineup = lineup_of(LASTING, ["miser", "random", "search(rollouts=4)", "random"], rules={"play.packs": 1})
    whole = batch.play(lineup, range(SITTING + 40))
    for numbers in (range(30, 40), np.array([SITTING + 9, 3, 17])):
        assert not len(batch.play(lineup, numbers).differing_from(whole.taken(np.array(numbers))))
    assert retell(lineup, SITTING + 7).matches(whole)


def test_neither_workers_nor_a_later_extension_change_a_hand():
    once = simcards.simulate(LASTING, hands=3000, workers=1)
    simcards.simulate(LASTING, hands=700, workers=2, out="run")
    twice = simcards.simulate(LASTING, hands=3000, workers=2, out="run")
    pd.testing.assert_frame_equal(once.hands, twice.hands)
    pd.testing.assert_frame_equal(once.seats, simcards.load("run").seats)
    pd.testing.assert_frame_equal(once.metrics, simcards.load("run").metrics)


def test_events_name_the_seats_of_the_rows():
    result = simcards.simulate(LASTING, hands=60, out="run")
    events = simcards.events("run", range(20, 60), variant=LASTING)
    scores = events[events.event == "score"]
    told = scores.value.astype(float).groupby([scores.hand, scores.seat]).sum()
    points = result.seats.set_index(["hand", "seat"]).points.loc[20:]
    assert np.allclose(told.reindex(points.index, fill_value=0), points) and (events.event == "sit_out").any()


def test_search_remembers_what_has_left_a_shoe_in_earlier_hands(tmp_path):
    """With six cards it guesses right 1/6 + 1/5 + ... + 1 times in six. Without a memory that would be once."""
    (tmp_path / "shoe.py").write_text(SHOE)
    hands = with_points(simcards.simulate("shoe.py", hands=3000, strategies="search(rollouts=60)"))
    right = hands.groupby(hands.hand_number % 6)[0].mean()
    assert right.tolist() == pytest.approx([1 / left for left in range(6, 0, -1)], abs=0.065) and right[5] == 1


def test_the_winners_of_a_match_are_those_with_the_best_totals():
    result = simcards.simulate("oh-hell", hands=SITTING, aim="match", out="run")
    assert len(simcards.replay("run", 30)) and len(simcards.events("run", 30))
    seats = result.seats.merge(result.hands[["hand", "match"]])
    by_match = seats.groupby(["match", "seat"])[["points", "match_win"]].sum().unstack()
    totals, wins = by_match.points.iloc[:-1], by_match.match_win.iloc[:-1]
    leads = totals.eq(totals.max(axis=1), axis=0)
    assert len(totals) > 10 and np.allclose(wins, leads.div(leads.sum(axis=1), axis=0))


def test_search_takes_a_bad_gamble_only_when_the_match_needs_it(tmp_path):
    (tmp_path / "race.py").write_text("""\
from simcards.kit import *

class Race(Game, players=2, match_to=10, aim="points"):
    gambles = Tally("gambles", per="seat")

    def turn(self, seat):
        if seat == 0:
            self.score[seat] = 5
        elif self.agrees(seat, "gamble"):
            self.gambles[seat] += 1
            self.score[seat] = 11 * (self.roll(4) == 1)
        else:
            self.score[seat] = 4
        if seat == 1:
            self.end()
""")
    for_points, for_the_match = (
        simcards.simulate("race.py", hands=SITTING, strategies="search(rollouts=400)", aim=aim)
        for aim in (None, "match")
    )
    assert for_points.seats.gambles.mean() < 0.01
    seats = for_the_match.seats.merge(for_the_match.hands[["hand", "match", "dealer"]])
    seats["total"] = seats.groupby(["match", "seat"]).points.cumsum()
    seats["rival"] = seats.groupby("hand").total.transform("sum") - seats.total
    last = seats[seats.seat == seats.dealer]
    before = last.total - last.points
    is_lost_without = (last.rival >= 10) & (before + 4 < last.rival) & (before + 11 >= last.rival)
    assert is_lost_without.sum() > 10 and last[is_lost_without].gambles.all()


def test_the_exchange_helps_the_last_winner_and_a_match_depends_only_on_its_number():
    def first_rounds(exchange, matches):
        rounds = Rounds(lineup_of("president", rules={"play.exchange": exchange}), 0, matches, None, 2)
        return [rounds.play(np.arange(len(matches)), played, NEVER_STOP) for played in range(2)]

    def wins_again(exchange):
        first, second = first_rounds(exchange, np.arange(4000))
        return np.mean(first.hands[1] == second.hands[1])

    assert wins_again(0) < 0.275 and wins_again(3) > 0.3
    assert np.array_equal(first_rounds(1, np.arange(40))[1].seats[:, 21:], first_rounds(1, np.arange(21, 40))[1].seats)


def test_a_table_deals_the_next_hand_of_its_match():
    table = simcards.Table("blackjack", seed=3)
    with pytest.raises(simcards.SimcardsError, match="not over"):
        table.next_hand()
    seen = []
    for number in range(3):
        while not table.outcome:
            table.move(table.legal()[0])
        assert table.hand_number == number and sorted(table.discards) == sorted(seen)
        seen += [*table.dealer, *(card for spot in table.spot for card in spot)]
        total = table.totals[0] + table.result["points"][0]
        table = copy.copy(table)
        table.next_hand()
        assert table.totals == [total]


def first_action(observation):
    return observation["action_mask"].argmax(axis=-1)


@pytest.mark.parametrize("totals", [False, True])
def test_a_batched_agent_plays_many_sittings_side_by_side(totals):
    sizes = set()

    def noting(observation):
        sizes.add(len(observation["action_mask"]))
        return first_action(observation)

    agent = simcards.agent(noting, "blackjack", batched=True)
    simcards.simulate("blackjack", hands=70 * SITTING, strategies=agent, totals=totals)
    assert 50 < max(sizes) <= 64  # some rounds have no choice


@pytest.mark.parametrize("variant", [LASTING, "blackjack"], ids=["lasting", "blackjack"])
def test_agents_and_both_environments_play_the_hands_of_a_run(variant):
    def points(batched, hands):
        agent = simcards.agent(first_action, variant, batched=batched)
        return simcards.simulate(variant, hands=hands, strategies=agent, aim="points").seats

    rows = points(True, SITTING + 30)
    pd.testing.assert_frame_equal(rows, points(False, SITTING + 30))
    env, gym = simcards.env(variant), simcards.gym_env(variant, opponents=simcards.agent(first_action, variant))
    env.reset(seed=0)
    observation, info = gym.reset(seed=0)
    for _ in range(30):
        while not env.terminations[env.agent_selection]:
            assert env.agent_selection != "player_0" or np.array_equal(
                env.observe("player_0")["observation"], observation["observation"]
            )
            is_learners = env.agent_selection == "player_0"
            env.step(first_action(env.observe(env.agent_selection)))
            if is_learners:
                observation, reward, *_ = gym.step(first_action(observation))
        assert reward == env.rewards["player_0"]
        own = rows[rows.hand == info["hand"]]
        assert variant == LASTING or reward == own.points.item()
        env.reset()
        observation, info = gym.reset()
        if variant == LASTING and env.observe("player_0")["observation"][-5] == 1:
            break  # seat 0 may sit the next hands out


def test_a_fault_in_a_later_hand_names_its_line_and_can_be_replayed():
    where = write_game(
        "self.count = 1 // (700 - self.dealt)  # here\nself.dealt += 1",
        "dealt = Number(lasts='match')",
        heading="players=2, match_to=10**6",
    )
    with pytest.raises(simcards.SimcardsError, match=f"hand 116 .*{where}: ZeroDivisionError"):
        simcards.simulate("mine.py", hands=200)
    with pytest.raises(simcards.SimcardsError, match=f"{where}: ZeroDivisionError"):
        retell(lineup_of("mine.py"), 116)
    with pytest.raises(simcards.SimcardsError, match=f"{where}: ZeroDivisionError"):
        Rounds(lineup_of("mine.py"), 1, np.arange(5, 7), None, 200).play(np.arange(2), 0, NEVER_STOP)


def test_a_teams_win_counts_once_towards_the_match(tmp_path):
    (tmp_path / "toss.py").write_text("""\
from simcards.kit import *

class Toss(Game, players=4, teams=2, match_to=3):
    def turn(self, seat):
        self.end(winner=self.roll(2) - 1)
""")
    best_of_five = 3 / 4 + 4 * 3 / 8 + 5 * 3 / 8
    hands = simcards.simulate("toss.py", hands=8 * SITTING, aim="match").hands
    rounds = simcards.match("toss.py", hands=8 * SITTING).match.query("metric == 'rounds'").estimate.item()
    assert [len(hands) / hands.match.nunique(), rounds] == pytest.approx([best_of_five] * 2, abs=0.12)


def test_a_position_takes_the_totals_of_its_match():
    table = simcards.Table("cribbage", ["5C 9D", "10H 2S"], starter="KS", totals=[100, 119])
    table.move("5C")
    table.move("10H")
    assert table.winner == 1 and table.result["match_win"] == [0, 1]
    with pytest.raises(simcards.SimcardsError, match="a number for each seat"):
        simcards.Table("cribbage", ["5C", "10H"], totals=[100])
