"""From a file to its cells: encodings, quotes, workbooks and limits."""

import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font
from sheet_reading import SHEETS, read, read_file, winners

from simcards import SimcardsError

POINTS = [["Kim", "Dad", "Mum"], [12, 34, 0], [0, 5, 77], [9, 1.125, 41]]
SHEET = "xl/worksheets/sheet1.xml"


def book_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def read_book(book, *changes):
    """Each change is a part of the file, a pattern and what replaces it."""
    book.save("plain.xlsx")
    with zipfile.ZipFile("plain.xlsx") as plain, zipfile.ZipFile("games.xlsx", "w") as changed:
        parts = {name: plain.read(name).decode() for name in plain.namelist()}
        for name, old, new in changes:
            parts[name], count = re.subn(old, new, parts[name], count=1)
            assert count
        for name, text in parts.items():
            changed.writestr(name, text)
    return read_file("games.xlsx")


def test_czech_names_in_a_windows_encoding_are_kept():
    assert read_file(SHEETS / "czech-windows.csv").people == ["Jiří", "Růžena", "Tomáš", "Šárka"]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Jörg", "Søren"], "cp1252"),
        (["Jörg", "Søren"], "utf-8"),
        (["Zoë", "Kim", "Zoë", "Kim", "Zoë", "Kim"], "cp1252"),
        (["Иван", "Ольга"], "cp1251"),
        (["太郎", "花子"], "cp932"),
    ],
)
def test_a_short_sheet_keeps_its_names(names, encoding):
    assert winners(read("\n".join(["winner", *names]), encoding)) == names


@pytest.mark.parametrize(
    "text",
    [
        'winner,notes\nKim,\nDad,"close one\nKim,\nKim,\n',
        'winner,notes\nKim,\nDad,"close one\nKim,\nKim,"lucky\nDad,\n',
        'winner,notes\nKim,fun\nDad,"\nKim,"\nKim,\n',
        'winner\nKim\n"Dad\nKim\n',
        'Kim;Dad;notes\n0;4\n5;0;"late\n' + "0;7\n" * 50_000,
    ],
    ids=["once", "twice", "ditto marks", "in a name", "long"],
)
def test_an_unclosed_quote_loses_no_games(text):
    with pytest.raises(SimcardsError, match="row 3: a quote"):
        read(text)


def test_a_note_may_hold_quotes_and_several_lines():
    sheet = read('date,winner,notes\n1.1.26,Kim,"long,\nand ""loud"""\n2.1.26,"Dad" ,a 7" pizza\n')
    assert [(game.row, game.winner) for game in sheet.games] == [(2, "Kim"), (3, "Dad")]


def test_a_workbook_gives_the_games_of_the_one_sheet_that_has_any():
    book = book_of([["Our evenings"], [], *([None, *row] for row in POINTS)])
    book.active.merge_cells("A1:D1")
    book.create_sheet("Notes").append(["Buy new cards"])
    sheet = read_book(book)
    assert winners(sheet) == ["Mum", "Kim", "Dad"] and sheet.games[0].row == 4
    book.copy_worksheet(book.active)
    with pytest.raises(SimcardsError, match="on several sheets"):
        read_book(book)


@pytest.mark.parametrize(
    ("rows", "area"),
    [(POINTS, "A2:B2"), (POINTS, "C2:C3"), ([["winner"], ["Kim"], [], ["Dad"]], "A2:A3")],
)
def test_merged_results_are_refused(rows, area):
    book = book_of(rows)
    book.active.merge_cells(area)
    with pytest.raises(SimcardsError, match=f"row 2: the cells {area} are merged"):
        read_book(book)


def test_a_date_or_a_games_number_may_be_merged():
    book = book_of([["game", "player", "points"], [1, "Kim", 0], [1, "Dad", 5], [2, "Kim", 7], [2, "Dad", 0]])
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("A4:A5")
    assert winners(read_book(book)) == ["Kim", "Dad"]


def test_a_formula_counts_by_its_saved_value_and_needs_none_in_a_total():
    book = book_of([["Kim", "Dad", "Total"], ["=2+1", 5, "=A2+B2"], [7, 4, "=A3+B3"], ["Total", "=SUM(B2:B3)"]])
    no_value = r"<v ?/>|<v></v>"
    assert winners(read_book(book, (SHEET, no_value, "<v>3</v>"))) == ["Kim", "Dad"]
    with pytest.raises(SimcardsError, match="row 2: the formula"):  # the 0 that some libraries save for any formula
        read_book(book, (SHEET, no_value, "<v>0</v>"))
    calculated = ("xl/workbook.xml", 'fullCalcOnLoad="1"', "")
    assert winners(read_book(book, (SHEET, no_value, "<v>0</v>"), calculated)) == ["Kim", "Dad"]


@pytest.mark.parametrize("cell", ["H100000", "XFD1048576"])
def test_a_styled_cell_far_away_is_no_part_of_the_sheet(cell):
    styled = book_of(POINTS)
    styled.active[cell].font = Font(bold=True)
    assert len(read_book(styled).games) == 3


@pytest.mark.parametrize(
    "change",
    [("xl/styles.xml", "<fill>.*?</fill>", "<fill/>"), (SHEET, "</sheetData>", ""), (SHEET, "<v>12</v>", "<v>a</v>")],
)
def test_a_damaged_workbook_gets_a_message(change):
    with pytest.raises(SimcardsError, match="is damaged"):
        read_book(book_of(POINTS), change)


def test_a_sheet_past_a_limit_is_refused():
    with pytest.raises(SimcardsError, match="limit of 500,000 rows"):
        read("winner\n" + "Kim\nDad\n" * 250_000)
    with pytest.raises(SimcardsError, match="row 102: “P100” is past the limit of 100 people"):
        read("winner\n" + "".join(f"P{number}\n" for number in range(200)))
    Path("games.csv").write_bytes(b"a" * 20_000_001)
    with pytest.raises(SimcardsError, match="limit of 20 MB"):
        read_file("games.csv")
