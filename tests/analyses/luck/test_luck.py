"""`luck` against exact figures, and on sheets that luck has filled in."""

import random
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from helpers import row
from scipy import stats
from sheet_reading import SHEETS, as_csv

import simcards
from simcards.analyses.luck.chances import Chances, by_luck, games_needed


def sheet_of(wins, name="games.csv"):
    Path(name).write_text("winner\n" + "".join(f"{person}\n" * count for person, count in wins.items()))
    return name


def chance_that_somebody_wins(at_least, games, people):
    splits = [(*some, games - sum(some)) for some in product(range(games + 1), repeat=people - 1) if sum(some) <= games]
    return stats.multinomial.pmf(
        [split for split in splits if max(split) >= at_least], games, [1 / people] * people
    ).sum()


def test_nineteen_of_forty_among_three_could_be_luck():
    result = simcards.luck(sheet_of({"Kim": 19, "Dad": 11, "Mum": 10}), "uno", hands=1000)
    lucky, share = (row(result.luck, player="Kim", metric=metric) for metric in ("by_luck", "win"))
    assert lucky.low <= chance_that_somebody_wins(19, 40, 3) <= lucky.high < lucky.low + 0.005
    assert (share.estimate, share.low, share.high) == pytest.approx((0.475, 0.3294, 0.6250), abs=1e-4)  # Wilson's
    assert result.findings[0] == "Kim won 19 of 40 games, which could be luck."
    assert "about 13 times in 100" in result.findings[1]


@pytest.mark.parametrize("wins", [(14, 6), (25, 10, 5), (9, 5, 4, 2), (7, 6, 6, 6), (30, 0, 0)])
def test_by_luck_is_the_exact_multinomial_figure(wins):
    people, games = len(wins), sum(wins)
    found = by_luck({Chances(tuple(range(people)), (1 / people,) * people): games}, wins, seed=0)
    for won, (estimate, _, _) in zip(wins, found, strict=True):
        assert estimate == pytest.approx(chance_that_somebody_wins(won, games, people), rel=0.02)


def test_equal_players_are_seldom_called_skilled_though_one_always_begins_and_one_is_often_away():
    games = [(0.5, 0.25, 0.25)] * 15 + [(0.6, 0.4, 0.0)] * 10
    alike = {Chances((0, 1, 2), games[0]): 15, Chances((0, 1), games[-1][:2]): 10}
    # By wins and person. What is said of one depends on no other's wins.
    is_found = np.array(
        [[high <= 0.05 for _, _, high in by_luck(alike, [won, won, min(won, 15)], seed=0)] for won in range(26)]
    )
    chance = np.random.default_rng(1)
    sheets = sum(chance.multinomial(1, game, 200_000) for game in games)
    assert 0.02 < is_found[sheets, [0, 1, 2]].any(axis=1).mean() <= 0.05


def test_it_allows_for_the_edge_of_who_began():
    rules = {"deal.cards": 1, "cards.8.wild": True, "cards.9.wild": True}
    first = simcards.simulate("plain", players=2, rules=rules, hands=20_000).seats.query("seat == 0").win.mean()
    Path("began.csv").write_text("winner,began\n" + "Kim,Kim\n" * 60 + "Dad,Kim\n" * 40)
    unsaid = simcards.luck(sheet_of({"Kim": 60, "Dad": 40}), "plain", rules=rules, hands=20_000)
    said = simcards.luck("began.csv", "plain", rules=rules, hands=20_000)
    assert first > 0.55
    assert row(unsaid.games, player="Kim").expected == 50
    assert row(said.games, player="Kim").expected == pytest.approx(100 * first, abs=0.1)


def test_a_clear_record_is_more_than_luck_and_one_who_never_won_counts():
    result = simcards.luck(sheet_of({"Kim": 13, "Dad": 7}), "uno", hands=1000)
    assert "could be luck" in result.findings[0]
    result = simcards.luck("games.csv", "uno", players=4, hands=1000)
    assert "more than luck explains" in result.findings[0] and result.luck.player.nunique() == 4


def test_the_games_needed_find_the_edge_four_times_in_five():
    needed, chance = games_needed(3, 3), np.random.default_rng(0)
    threshold = min(wins for wins in range(needed) if 3 * stats.binom.sf(wins - 1, needed, 1 / 3) <= 0.05)
    assert 0.8 <= np.mean(chance.binomial(needed, 1 / 3 + 0.1, 100_000) >= threshold) < 0.85


def test_a_changed_sheet_is_not_answered_from_the_old_folder(cli):
    first = cli("luck", sheet_of({"Kim": 3, "Dad": 2}), "--variant", "uno", "--hands", 100, "--json").json["out"]
    second = cli("luck", sheet_of({"Kim": 3, "Dad": 9}), "--variant", "uno", "--hands", 100, "--json").json["out"]
    Path("games.csv").unlink()
    assert [simcards.load(folder).games.wins.sum() for folder in (first, second)] == [5, 12]
    assert cli("report", first).code == 0


@pytest.mark.parametrize(
    ("wins", "arguments", "message"),
    [
        ({"Kim": 3}, {}, "names Kim, for a table of 1"),
        ({"Kim": 3, "Dad": 1, "Mum": 1}, {"players": 2}, "Add a column `players`"),
        ({"Kim": 3, "Dad": 1}, {"variant": "hearts"}, "row 2 has two players"),
        ({"Kim": 3, "Dad": 1}, {"variant": "uno+two-teams"}, "Leave out the teams"),
        ({"Kim": 3, "Dad": 1}, {"path": "lost.csv"}, "Cannot read lost.csv"),
    ],
)
def test_a_sheet_that_does_not_fit_the_game_is_refused(wins, arguments, message):
    with pytest.raises(simcards.SimcardsError, match=message):
        simcards.luck(**{"path": sheet_of(wins), "variant": "uno"} | arguments)


@pytest.mark.parametrize("people", [5, "Kim", ["Kim", 3], "Kim,kim"])
def test_people_takes_several_different_names(people):
    with pytest.raises(simcards.SimcardsError, match="people"):
        simcards.luck(sheet_of({"Kim": 3, "Dad": 1}), "uno", people=people)


def test_people_names_one_who_never_won(cli):
    done = cli(
        "luck", sheet_of({"Kim": 3, "Dad": 1}), "--variant", "uno", "--people", "Kim, Dad,Bo", "--hands", 100, "--json"
    )
    games = simcards.load(done.json["out"]).games
    assert dict(zip(games.player, games.wins, strict=True)) == {"Bo": 0, "Dad": 1, "Kim": 3}
    assert list(games.expected) == pytest.approx([4 / 3] * 3)


def test_the_notes_say_how_the_columns_were_read():
    result = simcards.luck(SHEETS / "duration.csv", "uno", hands=100)
    assert result.notes[0].startswith("The columns Dad, Kim and Mum are read as people, and not “Duration”.")


def test_games_that_all_differ_give_the_figure_of_an_exact_count():
    games = [Chances((0, 1, 2), (0.5, 0.3, 0.2)), Chances((0, 1), (0.4, 0.6)), Chances((1, 2), (0.7, 0.3))] * 2
    outcomes = list(product(*(zip(game.people, game.of_each, strict=True) for game in games)))
    chances = np.array([np.prod([chance for _, chance in outcome]) for outcome in outcomes])
    wins = np.array([np.bincount([winner for winner, _ in outcome], minlength=3) for outcome in outcomes])
    tails = np.array([[chances[wins[:, one] >= own[one]].sum() for one in range(3)] for own in wins])
    exact = chances[tails.min(axis=1) <= chances[wins[:, 0] >= 3].sum() + 1e-12].sum()
    assert by_luck(Counter(games), [3, 2, 1], seed=0)[0][0] == pytest.approx(exact, abs=0.003)


def many_games(layout, rows):
    """Four of 40 people sit at each table."""
    chance, people = random.Random(0), [f"Person {number}" for number in range(40)]
    tables = [dict(zip(chance.sample(people, 4), chance.sample(range(99), 4), strict=True)) for _ in range(rows)]
    if layout == "points":
        return as_csv(",".join(people), [[table.get(person, "") for person in people] for table in tables])
    if layout == "winners":
        return as_csv(
            "winner,began,players", [(min(table, key=table.get), min(table), ";".join(table)) for table in tables]
        )
    seats = [(game, *seat) for game, table in enumerate(tables[: rows // 4]) for seat in table.items()]
    return as_csv("game,player,points", seats)


@pytest.mark.parametrize("layout", ["winners", "points", "players"])
def test_every_game_of_a_club_is_counted(layout):
    Path("games.csv").write_text(many_games(layout, 2000))
    result = simcards.luck("games.csv", "uno", best="lowest", hands=100)
    assert result.games.games.sum() == 2000 * (1 if layout == "players" else 4)
