"""Shared wins, large numbers, and options that depend on the table size."""

import itertools
import re
from pathlib import Path

import pytest
from kit_games import write_game

import simcards
from simcards import SimcardsError
from simcards.sim.games.registry import KIT_FILES, game_named
from simcards.sim.kit.description import option_key

ENDINGS = """
self.score[0], self.score[1], self.score[2], self.score[3] = 1, 2, 3, 4
if self.case == 0:
    self.end(winner=seat)
if self.case == 1:
    self.end((0, 1))
if self.case == 2:
    self.end(self.others(3))
if self.case == 3:
    self.end(winner=sorted([2, 0, 2]))
self.end([one for one in self.seats if self.score[one] > 9])
"""


@pytest.mark.parametrize(
    ("case", "places"), list(enumerate([[1, 4, 3, 2], [1, 1, 4, 3], [1, 1, 1, 4], [1, 4, 1, 3], [4, 3, 2, 1]]))
)
def test_several_winners_share_the_win_whatever_their_scores(case, places):
    write_game(ENDINGS, "case = Option(0, 'Case {value}.')", heading="players=4")
    seats = simcards.simulate("mine.py", hands=1, rules={"play.case": case}).seats
    assert list(seats.place) == places
    assert list(seats.win) == [(place == 1) / places.count(1) for place in places]


def test_two_teams_can_share_the_win():
    write_game("self.end([0, 1])", heading="players=4, teams=2")
    assert simcards.Table("mine.py", [""] * 4, score=[9, 0, 0, 0]).result["win"] == [0.25] * 4


def test_the_largest_tallies_and_scores_are_stored_and_told_as_they_are():
    turn = "for one in self.seats:\n    self.coins[one] = self.score[one] = 10**9\nself.end()"
    write_game(turn, "coins = Tally('coins', per='seat')", heading="players=4, teams=2, aim='points'")
    simcards.simulate("mine.py", hands=300, out="run")
    run = simcards.simulate("mine.py", hands=600, out="run")  # this reads the first hands back
    assert set(simcards.load("run").hands.coins) == {4 * 10**9} and set(run.seats.points) == {10**9}
    assert run.metrics.set_index("metric").estimate["coins"] == 4 * 10**9
    assert "seat 3 scores 1000000000" in simcards.replay(variant="mine.py").text[0]


BY_TABLE = "cards = Option(3, 'Each gets {value} more.', tries=(2, 12), among=lambda players: range(52 // players - 2))"


def write_dealing_game():
    write_game("if self.turns == 1: self.deal(self.hand, self.cards)", BY_TABLE, heading="players=range(2, 6)")


def test_a_value_that_the_table_size_rules_out_is_refused_by_its_key(cli):
    refused = cli("run", "--variant", "oh-hell", "--set", "play.cards=13")
    assert refused.code == 2 and "play.cards cannot be 13 with 4 players. Set it to 1 to 12" in refused.err
    assert len(simcards.simulate("oh-hell", 3, 5, rules={"play.cards": 17}).hands) == 5


def test_a_folder_keeps_the_values_of_each_table_size():
    write_dealing_game()
    simcards.simulate("mine.py", 3, 5, rules={"play.cards": 12}, out="run")
    Path("mine.py").unlink()
    assert len(simcards.load("run").hands) == 5


def test_check_tries_a_value_at_a_table_that_allows_it(cli, short_checks):
    write_dealing_game()
    assert cli("check", "mine.py", "--players", 4, "--json").json["rule_sets"] == 2
    assert cli("check", "mine.py", "--json").json["rule_sets"] == 4 + 2


@pytest.mark.slow
@pytest.mark.parametrize("command", ["compare", "impact", "explore"])
def test_tries_that_the_table_size_rules_out_are_passed_over(cli, command):
    write_dealing_game()
    assert cli(command, "--variant", "mine.py", "--hands", 200, "--out", "out").code == 0
    page = Path("out/report.html").read_text().lower()
    assert re.search(r"(gets|\(not) 2\)? more", page) and not re.search(r"(gets|\(not) 12\)? more", page)


@pytest.mark.slow
def test_design_passes_over_them_too(cli):
    write_dealing_game()
    found = cli("design", "--variant", "mine.py", "--minimise", "minutes", "--hands", 200, "--out", "out")
    assert found.code == 0 and "gets 12 more" not in Path("out/report.html").read_text().lower()


@pytest.mark.parametrize(
    ("among", "reason"),
    [
        ("lambda: range(5)", "fails for 2 players"),
        ("lambda players: 5", "is 5 for 2 players"),
        ("lambda players: range(players)", "lacks its default"),
        ("lambda players: [3, players]", "has 9 at no table size"),
    ],
)
def test_a_wrong_function_of_the_table_size_is_refused(among, reason):
    write_game(parts=f"cards = Option(3, 'Each gets {{value}}.', tries=(9,), among={among})")
    with pytest.raises(SimcardsError, match=f"among of cards {reason}"):
        simcards.Table("mine.py")


@pytest.mark.parametrize("name", KIT_FILES)
def test_no_value_of_a_built_in_option_fails_in_mid_hand(name):
    game, played = game_named(name), 0
    numbers = [facts for facts in game.description.options if type(facts.default) is int]
    for players, facts in itertools.product(game.seats, numbers):
        allowed = next((table for table in facts.by_table if table.players == players), facts)
        for value in (allowed.low, allowed.high):
            rules = {option_key(facts.name): value, "play.max_turns": 300}
            played += len(simcards.simulate(name, players, 50, rules=rules).hands)
    assert played == 100 * len(game.seats) * len(numbers)
