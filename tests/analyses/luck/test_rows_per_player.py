"""Score sheets with a row for each player and game."""

import pytest
from sheet_reading import SHEETS, as_csv, read, read_file, winners

from simcards import SimcardsError

# Game, player, points and place.
SEATS = [
    (1, "Kim", 12, 2), (1, "Dad", 0, 1), (1, "Mum", 40, 3),
    (2, "Kim", 3, 1), (2, "Dad", 25, 2),
    (3, "Kim", 9, 1), (3, "Dad", 9, 1), (3, "Mum", 31, 3),
    (4, "Mum", 2, 1), (4, "Kim", 17, 2),
]  # fmt: skip
WINNERS = {1: "Dad", 2: "Kim", 3: "draw", 4: "Mum"}
LAYOUTS = {
    "game,player,points": lambda game, player, points, place: (game, player, points),
    "Name,Score,Round": lambda game, player, points, place: (player, points, game),
    "game_id,player_name,total_score": lambda game, player, points, place: (f"g{game}", player, points),
    "Spiel,Spieler,Punkte": lambda game, player, points, place: (game, player, points),
    "date,player,points": lambda game, player, points, place: (f"{game}.1.2026", player, points),
    "date,game,player,points": lambda game, player, points, place: (f"{game // 3 + 1}.1.26", game % 2, player, points),
    "round,table,player,points": lambda game, player, points, place: (game // 3, game % 2, player, points),
    "game,round,player,points": lambda game, player, points, place: ("Uno", game, player, points),
    "id,game,player,points,minutes": lambda game, player, points, place: (f"{game}{player}", game, player, points, 1),
    "game,player,place": lambda game, player, points, place: (game, player, place),
    "game,player,rank,points": lambda game, player, points, place: (game, player, f"{place}.", 100 - points),
    "game,player,won": lambda game, player, points, place: (game, player, int(place == 1)),
    "game,player,winner": lambda game, player, points, place: (game, player, place == 1),
    "game,player,result": lambda game, player, points, place: (game, player, "W" if place == 1 else "L"),
    "game,player,win": lambda game, player, points, place: (game, player, "x" if place == 1 else ""),
    "game,player,who won": lambda game, player, points, place: (game, player, WINNERS[game]),
}


@pytest.mark.parametrize("header", LAYOUTS)
@pytest.mark.parametrize("by_player", [False, True])
def test_points_a_place_or_a_mark_give_the_same_games(header, by_player):
    seats = sorted(SEATS, key=lambda seat: seat[1]) if by_player else SEATS
    sheet = read(as_csv(header, [LAYOUTS[header](*seat) for seat in seats]))
    games = sorted((game.winner, sorted(game.players)) for game in sheet.games)
    assert games == [("Dad", ["Dad", "Kim", "Mum"]), ("Kim", ["Dad", "Kim"]), ("Mum", ["Kim", "Mum"])]
    assert len(sheet.rows_left_out) == 1


def test_the_last_running_total_decides_a_game_of_several_hands():
    sheet = read_file(SHEETS / "one-row-per-player-and-hand.csv")
    assert winners(sheet) == ["Ben", "Di", "Ben"] and sheet.people == ["Ann", "Ben", "Cy", "Di"]


def test_a_games_number_may_stand_only_in_its_first_row_and_a_mark_says_who_began():
    sheet = read("game,player,points,began\n1,Kim,0,\n,Dad,5,x\n2,Kim,8,x\n,Dad,0,\n,Mum,n/a,\n3,Kim,?,\n,Dad,?,\n")
    assert [game[1:] for game in sheet.games] == [("Kim", "Dad", ("Kim", "Dad")), ("Dad", "Kim", ("Kim", "Dad"))]
    assert sheet.rows_left_out == [7]


def test_best_settles_an_unknown_heading():
    text = "game,player,bodovi\n1,Kim,4\n1,Dad,9\n"
    with pytest.raises(SimcardsError, match=r"column “bodovi”.*--best"):
        read(text)
    assert winners(read(text, best="highest")) == ["Dad"]


RUNNING = as_csv(
    "round,player,points", [(n, name, n * pace) for n in range(1, 9) for name, pace in [("A", 7), ("B", 9)]]
)
UNKNOWN = as_csv("Igra,Igrač,Bodovi", [(1 + n // 2, "AB"[n % 2], 37 * n % 50) for n in range(12)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player,points\nKim,3\nDad,4\n", "row 1: nothing says which rows make one game"),
        ("date,player,points\n1.1.26,Kim,3\n1.1.26,Dad,4\n1.1.26,Kim,0\n", "row 4: “Kim” is in this game already"),
        ("game,player,points\n1,Kim,3\n1,Dad,4\n2,Kim,0\n", "row 4: only one person played"),
        ("game,player,points\n1,Kim,3\n1,Dad,-\n", "row 3: “-” under “points” is no number"),
        ("game,player,points\n1,Kim,3\n1,Dad,\n", "row 3: the empty cell under “points” is no number"),
        ("game,player,points\n1,Kim,3\n1,#N/A,0\n", "row 3: “#N/A” is no name"),
        ("game,player,won\n1,Kim,perhaps\n1,Dad,no\n", "row 2: “perhaps” under “won” is neither yes, no nor"),
        ("game,player,place\n1,Kim,2\n1,Dad,\n", "row 2: nobody has place 1"),
        ("game,player,points,score\n1,Kim,2,3\n1,Dad,4,1\n", "2 columns mean `points`"),
        (
            "game,hand,player,points\n1,1,Kim,0\n1,1,Dad,4\n1,2,Kim,9\n1,2,Dad,0\n2,1,Kim,0\n2,1,Dad,3\n",
            "row 4: “Kim” has a row for each hand",
        ),
        (RUNNING, "running totals"),
        (UNKNOWN, "column “Igra”: its numbers count up"),
    ],
)
def test_what_is_ambiguous_gets_a_message_that_names_the_row_or_column(text, message):
    with pytest.raises(SimcardsError, match=message):
        read(text)
