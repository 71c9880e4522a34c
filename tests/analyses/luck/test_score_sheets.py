"""Score sheets with a row for each game, as people save them."""

import random
from collections import Counter

import pytest
from sheet_reading import SHEETS, as_csv, read, read_file, winners

from simcards import SimcardsError

WINNERS = "began,winner\nKim,Zoë\nZoë,Kim\nDad,Kim\nKim,Dad\n"
POINTS = "began,Kim,Dad,Zoë\nKim,12,34,0\nZoë,0,5,77\nDad,0,1250,41\nKim,20,0,9\n"
GAMES = [("Zoë", "Kim"), ("Kim", "Zoë"), ("Kim", "Dad"), ("Dad", "Kim")]


def games_of(sheet):
    return [(game.winner, game.began) for game in sheet.games]


def numbered(text):
    header, *rows = text.splitlines()
    return "\n".join([f"Partie,{header}", *(f"{number},{row}" for number, row in enumerate(rows, 1))])


FORMS = {
    "clean": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", " , "),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "a title": lambda text: "Our evenings, 2026\n\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n,,\n\n"),
    "headings in capitals": lambda text: text.replace("began", "Who began?").replace("winner", "WINNER"),
    "a name in another case": lambda text: text.replace("\nKim,", "\nKIM,", 1),
    "a full stop": lambda text: text.replace("\nKim,", "\nKim.,", 1),
    "a decomposed accent": lambda text: text.replace("\nZoë", "\nZoe\u0308"),
    "exponents": lambda text: text.replace("1250", "1.25E+03"),
    "numbered games": numbered,
    "a repeated header": lambda text: text + text.splitlines()[0],
    "a month's total": lambda text: text + "March total,32\n",
    "totals": lambda text: text + "Total,32\n",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("clean", [WINNERS, POINTS], ids=["winners", "points"])
def test_a_sheet_as_it_is_saved_gives_the_games_of_a_clean_one(clean, form):
    sheet = read(FORMS[form](clean))
    assert games_of(sheet) == GAMES and sheet.people == ["Dad", "Kim", "Zoë"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_spreadsheets_encodings_keep_the_names(encoding):
    assert games_of(read(POINTS, encoding)) == GAMES


def test_points_tell_who_played_and_which_games_were_ties():
    sheet = read("Kim,Dad,Mum\n5,,9\n3,3,1\n-,8,2\n7,7,2.5\n4,1,0\n", variant="highest")
    assert [(game.winner, game.players) for game in sheet.games] == [
        ("Mum", ("Kim", "Mum")),
        ("Dad", ("Dad", "Mum")),
        ("Kim", ("Kim", "Dad", "Mum")),
    ]
    assert sheet.rows_left_out == [3, 5]


def test_a_column_tells_who_played():
    sheet = read('winner,players\nKim,"Kim, Dad and Aunt May"\ndad,Kim Dad\ndraw,Kim & Dad\n')
    assert [game.players for game in sheet.games] == [("Kim", "Dad", "Aunt May"), ("Kim", "Dad")]
    assert sheet.rows_left_out == [4]


RUNNING_TOTALS = "Kim,Dad\n" + "".join(f"{10 * game},{7 * game + 1}\n" for game in range(1, 10))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("began,winner\nKim,Kim\nDad,\n", "row 3: the winner is missing"),
        ("winner\nKim\nDad\nKim and Bo\n", "row 4: “Kim and Bo” may be one name or several"),
        ("winner,players\nKim,Kim Dad\nMum,Kim Dad\n", "row 3: “Mum” is not among those who played"),
        ("winner,players\nKim,Kim Dad\nDad,\n", "row 3: it does not say who played"),
        ("winner,players\nKim,3\n", "row 2: “3” does not say who played"),
        ("winner,won\nKim,Kim\n", "row 1: 2 columns mean `winner`"),
        ("Kim,Dad\n0,12\nten,0\n", "row 3: “ten” under “Kim” is no number"),
        ("Kim;Dad\n0;12\n1.250;0\n", "row 3: “1.250” under “Kim” may be thousands or a fraction"),
        ("Kim,Dad\n0,12\n5,\n", "row 3: only one person played"),
        ("Kim,Dad,kim\n0,12,3\n", "row 1: two columns are called"),
        ("Kim,Dad\n0,12\n5,0\n0,7\n5,19\n", "row 5: it adds up the rows above"),
        ("Kim,Dad,Mum\n41,0,0\n0,17,0\n", "row 2: if the fewest points win, this is a tie"),
        ("winner\nMartha\nDad\nMartha\nMarhta\nDad\n", "row 5: “Marhta” may be “Martha”.*--people"),
        ("winner\nZoë\nDad\nZoe\nZoë\nZoë\nZoe\n", "row 4: “Zoe” may be “Zoë”"),
        ("winner\nKim\nDad\nKim (again)\n", "row 4: “Kim .again.” may be “Kim”"),
        ("winner\nKim\nDad\nrained off\n", "row 4: “rained off” looks like a remark.*--people"),
        ("winner\nKim\nDad\nGame abandoned\n", "row 4: “Game abandoned” looks like a remark"),
        ("winner\nKim\nDad\nFebruary\nKim\n", "row 4: “February” looks like a heading"),
        ("winner\nKim\nDad\n0\n", "row 4: “0” looks like a number"),
        ("winner\n" + "Kim\nDad\n" * 10 + "Regen\n", "row 22: “Regen” is named only once.*--people"),
        ("Kim,Dad\n0,12\n25,0\n4,7\n9.7,6.3\n", "row 5: it is the mean of the rows above"),
        ("Jakso,Kim,Dad\n1,0,5\n2,3,0\n3,4,0\n", "column “Jakso”: its numbers count up"),
        ("Kim,Dad,Mum\n-,4,5\n-,3,1\n", "row 2: “-” under “Kim” may mean that he went out"),
        ("Kim,Dad,Mum\nout,4,5\nout,3,1\n", "row 2: “out” under “Kim” is no number"),
        ("Kim,Dad,Mum\n1,2,DNF\n3,1,4\n", "row 2: “DNF” under “Mum” is no number"),
        ("winner\nKim\nDad\nX\n", "row 4: “X” looks like a remark"),
        ("game,guest,winner\n1,Kim,Dad\n1,Dad,Dad\n2,Kim,Kim\n2,Dad,Kim\n", "each game has several rows"),
        ("winner\nKim\nditto\n", "row 3: “ditto” is no name"),
        ('winner,players\nKim,"Kim, ?"\n', "row 2: “.” is no name"),
        ("date,won\n1.1.2026,yes\n2.1.2026,no\n", "column “won”: it says yes or no"),
        ("winner,wins\nKim,19\nDad,11\n", "column “wins”: it counts wins"),
        ("winner,loser\nKim,Dad\nDad,Mum\n", "column “loser”: it does not tell who else.*--people"),
        ("Kim,Dad,Mum\n3,?,5\n1,2,0\n", "row 2: “.” under “Dad” is no number"),
        ("Kim,Dad,Mum\n1,2,0\n3,#N/A,5\n", "row 3: “#N/A” under “Dad” is no number"),
        ("Kim,Dad,Mum\n1,2,5 pts\n3,0,7 pts\n", "row 2: “5 pts” under “Mum” is no number"),
        ("Kim,Dad,Mum\n1,2,=A2+4\n3,0,=A3+4\n", "row 2: the formula “=A2.4” under “Mum”"),
        ("Kim,Dad\n1,2\n3,5,4\n", "column 3: it has numbers but no heading"),
        ("Kim,Dad\n9,19\n0,12\n5,0\n4,7\n", "row 2: it adds up the rows below"),
        ("Kim,Dad\n0,12\n25,0\n4,7\n29,19\n3,0\n", "row 5: it adds up the rows above"),
        ("Name,Game 1,Game 2\nKim,3,4\nDad,5,1\n", "row 1: nothing says which rows make one game"),
        (",Monday,Tuesday\nKim,3,4\nDad,5,1\n", "row 1: fewer than two of its columns look like people"),
        (RUNNING_TOTALS, "row 3: nobody's points fall"),
        ("winner\n", "has no games"),
        ("", "has no games"),
    ],
)
def test_what_is_ambiguous_gets_a_message_that_names_the_row(text, message):
    with pytest.raises(SimcardsError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("marks.csv", "row 2: the numbers look like marks for a win.*--best highest"),
        ("running_reset.csv", "row 3: nobody's points fall.*running totals"),
        ("winner_dash.csv", "row 2: “-” under “Dad” may mean that he went out"),
        ("formula.xlsx", "row 3: the formula “=64.0” under “Mum” was saved without its value"),
    ],
)
def test_a_sheet_that_would_give_the_wrong_winner_is_refused(name, message):
    with pytest.raises(SimcardsError, match=message):
        read_file(SHEETS / name)


def test_best_settles_marks_and_places():
    assert Counter(winners(read_file(SHEETS / "marks.csv", best="highest"))) == {"Kim": 16, "Dad": 4}
    places = "Kim,Dad,Mum\n1,2,3\n3,1,2\n1,3,2\n"
    with pytest.raises(SimcardsError, match=r"look like places.*--best lowest"):
        read(places, variant="highest")
    assert winners(read(places, variant="highest", best="lowest")) == winners(read(places)) == ["Kim", "Dad", "Kim"]


def test_money_is_not_taken_for_penalty_points():
    with pytest.raises(SimcardsError, match=r"gains and losses.*--best highest"):
        read("Kim,Dad,Mum\n10,-4,-6\n-3,8,-5\n7,-2,-5\n")


def test_a_duration_is_no_person():
    sheet = read_file(SHEETS / "duration.csv")
    assert sheet.people == ["Dad", "Kim", "Mum"] and sheet.passed_over == ["“Duration”"]
    assert winners(sheet)[:6] == ["Dad", "Dad", "Dad", "Kim", "Dad", "Kim"]


def points(games=20, seed=0, people=3):
    chance = random.Random(seed)
    return [chance.sample(range(90), people) for _ in range(games)]


def lowest(rows):
    return [("Kim", "Dad", "Mum")[row.index(min(row))] for row in rows]


def with_a_column(heading, value=lambda game, row: 37 * game % 90):
    return as_csv(f"Kim,Dad,Mum,{heading}", [[*row, value(game, row)] for game, row in enumerate(points())])


@pytest.mark.parametrize(
    "heading",
    ["Minutes", "Duration (min)", "game_length", "Table", "Year", "Total points", "Round #", "Dauer", "Durée", "Čas"],
)
def test_a_column_about_the_game_is_passed_over(heading):
    assert winners(read(with_a_column(heading))) == lowest(points())


ODD_COLUMNS = {
    "narrow": with_a_column("Trajanje", lambda game, row: 5 + 7 * game % 20),
    "large": with_a_column("Ulog", lambda game, row: 200 + 137 * game % 900),
    "constant": with_a_column("Godina", lambda game, row: 2026),
    "small": with_a_column("Soba", lambda game, row: 1 + game % 2),
    "counting": with_a_column("Krug", lambda game, row: 1 + game // 3),
    "a sum": with_a_column("Zbroj", lambda game, row: sum(row)),
    "the best": with_a_column("Max", lambda game, row: max(row)),
    "partly known": with_a_column("Kim total"),
    "a name or not": with_a_column("Min"),
    "a unit": with_a_column("Vani (°C)"),
    "lower case": with_a_column("trajanje"),
    "a placeholder": with_a_column("?"),
    "an error": with_a_column("#REF!"),
    "no heading": with_a_column(",notes", lambda game, row: f"{37 * game % 90},fun"),
}


@pytest.mark.parametrize("kind", ODD_COLUMNS)
def test_a_doubtful_column_is_refused_and_people_settles_it(kind):
    with pytest.raises(SimcardsError, match=r"column (?!“Kim”|“Dad”|“Mum”).*--people"):
        read(ODD_COLUMNS[kind])
    assert winners(read(ODD_COLUMNS[kind], people=["Kim", "Dad", "Mum"])) == lowest(points())


def test_a_doubtful_column_beside_a_winner_is_no_player():
    rows = [
        [winner, *row, 37 * game % 90]
        for game, (winner, row) in enumerate(zip(lowest(points()), points(), strict=True))
    ]
    with pytest.raises(SimcardsError, match=r"column “Trajanje”: it never wins.*--people"):
        read(as_csv("winner,Kim,Dad,Mum,Trajanje", rows))
    assert read(as_csv("winner,Kim,Dad,Mum,Minutes", rows)).people == ["Dad", "Kim", "Mum"]


def test_people_makes_a_person_of_any_word_and_is_checked_against_the_sheet():
    assert winners(read("Day,Tie\n1,5\n7,2\n", people=["Day", "Tie"])) == ["Day", "Tie"]
    assert read("winner\nTie\nanna\nAnn\nAnn\n", people=["Tie", "Ann", "Anna", "Bo"]).people == [
        "Ann",
        "Anna",
        "Bo",
        "Tie",
    ]
    with pytest.raises(SimcardsError, match=r"row 1: no column is called “Marhta”.*“Martha”"):
        read("Kim,Martha\n1,5\n", people=["Kim", "Marhta"])
    with pytest.raises(SimcardsError, match="row 3: “Mum” is not among --people"):
        read("winner\nKim\nMum\n", people=["Kim", "Dad"])


@pytest.mark.parametrize("cell", ["?", "??", "-", "n/a", "#N/A", "#REF!", "TBD", "Abandoned", "unentschieden", "NaN"])
def test_a_placeholder_is_no_person_and_its_game_is_named_as_left_out(cell):
    sheet = read(f"winner,began\nKim,{cell}\n{cell},Kim\nDad,Kim\n")
    assert games_of(sheet) == [("Kim", ""), ("Dad", "Kim")]
    assert sheet.people == ["Dad", "Kim"] and sheet.rows_left_out == [3]


def test_abandoned_games_are_named_as_left_out():
    sheet = read_file(SHEETS / "abandoned.csv")
    assert (sheet.people, len(sheet.games), sheet.rows_left_out) == (["Dad", "Kim"], 20, [22, 23])
    sheet = read("Kim,Dad,notes\n?,?,\n0,5,\n3,4,abandoned\n,,rain\n9,0,\n")
    assert (winners(sheet), sheet.rows_left_out) == (["Kim", "Dad"], [2, 4, 5])


@pytest.mark.parametrize("hands", [4, 8, 100])
@pytest.mark.parametrize("people", [2, 3])
@pytest.mark.parametrize("newest_first", [False, True])
def test_running_totals_are_refused_though_they_start_again(hands, people, newest_first):
    rows = points(24, people=people)
    for game in range(1, 24):
        if game % hands:
            rows[game] = [before + now for before, now in zip(rows[game - 1], rows[game], strict=True)]
    with pytest.raises(SimcardsError, match="running totals"):
        read(as_csv(",".join(["Kim", "Dad", "Mum"][:people]), rows[::-1] if newest_first else rows), best="lowest")


def test_running_totals_that_go_both_ways_are_refused():
    totals, rows = [0, 0, 0], []
    for row in points(40):
        totals = [total + own - 45 for total, own in zip(totals, row, strict=True)]
        rows.append(totals)
    with pytest.raises(SimcardsError, match="running totals"):
        read(as_csv("Kim,Dad,Mum", rows))


def test_an_empty_cell_that_may_be_the_winners_is_asked_about():
    text = (SHEETS / "winner_dash.csv").read_text().replace("-", "")
    with pytest.raises(SimcardsError, match=r"row 2: .*under “Dad” may be the winner's.*--best lowest"):
        read(text)
    assert read(text, best="lowest").games[0].players == ("Kim", "Mum")
    in_turn = [
        ["" if seat == game % 3 else own + 1 for seat, own in enumerate(row)] for game, row in enumerate(points())
    ]
    assert len(read(as_csv("Kim,Dad,Mum", in_turn)).games) == 20


def ordinary_points(chance, style, people):
    if style == "even":
        return chance.sample(range(100), people)
    left = [1 + int(chance.expovariate(1 / 25)) for _ in range(people)]
    winner = chance.choices(range(people), [3] + [1] * (people - 1))[0]
    if style == "penalties":
        return [0 if seat == winner else own for seat, own in enumerate(left)]
    return [sum(left) if seat == winner else 0 for seat in range(people)]


@pytest.mark.parametrize("style", ["even", "penalties", "winner collects"])
def test_ordinary_sheets_are_hardly_ever_refused(style):
    chance, right = random.Random(1), 0
    for _ in range(300):
        people = ["Ann", "Ben", "Cy", "Di", "Max"][: chance.randint(2, 5)]
        rows = [ordinary_points(chance, style, len(people)) for _ in range(chance.choice([3, 5, 10, 20, 60]))]
        best = max if style == "winner collects" else min
        try:
            sheet = read(as_csv(",".join(people), rows), variant="highest" if best is max else "lowest")
        except SimcardsError:
            continue
        assert winners(sheet) == [people[row.index(best(row))] for row in rows]
        right += 1
    assert right >= 296


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Kim's points,Dad's points\n0,5\n7,0\n", ("Kim", "Dad")),
        ("Winners\ndate,Kim,Dad\n1.1.2026,0,5\n2.1.2026,7,0\n", ("Kim", "Dad")),
        ("Kim,Dad,Mum\n0,5,n/a\n7,0,4\n", ("Kim", "Dad")),
        ("player 1,player 2,winner\nKim,Mum,Kim\nDad,Mum,Dad\n", ("Kim", "Mum")),
        ("Sieger;Mitspieler\nKim;Kim und Dad\nDad;Kim, Dad\n", ("Kim", "Dad")),
        ("winner,notes\nKim,total\nDad,total chaos\n", ()),
        ("started,winner\n19:30,Kim\n20:15,Dad\n", ()),
    ],
)
def test_other_ways_to_head_the_columns(text, players):
    sheet = read(text)
    assert games_of(sheet) == [("Kim", ""), ("Dad", "")] and sheet.games[0].players == players


def test_a_team_is_one_person_in_either_order():
    assert winners(read("winner\nKim & Bo\nMum & Dad\nBo and Kim\n")) == ["Kim & Bo", "Mum & Dad", "Kim & Bo"]


def test_a_column_of_small_counts_does_not_hide_among_the_zeros_of_the_winners():
    chance = random.Random(1)
    points = [chance.sample([0, chance.randint(1, 60), chance.randint(1, 60)], 3) for _ in range(20)]
    text = as_csv("Kim,Dad,Mum,Beers", [[*game, chance.randint(0, 4)] for game in points])
    with pytest.raises(SimcardsError, match=r"Beers.*--people"):
        read(text)
    assert len(read(text, people=["Kim", "Dad", "Mum"]).games) == 20
