"""Decks from spreadsheets, and the keys of their cards."""

import csv
import io
import shlex
from pathlib import Path

import openpyxl
import pytest

import simcards
from simcards import SimcardsError, SimcardsWarning
from simcards.kit import read_deck
from simcards.sim.kit.deck_sheet import as_csv
from simcards.sim.rulefiles.layers import resolve

CLEAN = "name,copies,cost,effect\nZoë,3,2,draw\nOld Knight,2,0,\n=1+1,1,-4,heal\n"
DECK = [("Zoë", 3, 2, "draw"), ("Old Knight", 2, 0, ""), ("=1+1", 1, -4, "heal")]
GAME = """
from simcards.kit import *

class Sum(Game, players=2, deck=read_deck("cards.csv"), aim="points"):
    hand = Zone(per="seat", seen_by="owner")

    def turn(self, seat):
        self.score[0] = sum(card.cost for card in self.stock)
        self.score[1] = len(self.stock) + 100 * sum(card.effect == "heal" for card in self.stock)
        self.end()
"""


def read(text, encoding="utf-8"):
    Path("cards.csv").write_bytes(text.encode(encoding))
    return cells_of(read_deck(Path("cards.csv").resolve()))


def cells_of(faces):
    return [(face.name, face.copies, *dict(face.printing.attributes).values()) for face in faces]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("3,2", "0.3E+01,$2").replace("-4", "-4 €"), "utf-8"),
        (CLEAN.replace(",", ";").replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (
            "My cards,,,\n\n NAME , Copies ,COST,Effect,\n"
            "Zoë ,3.0,+2,draw\n\nOld  Knight,2,,\n'=1+1,1,−4,heal\nTotal,6,-2,\n",
            "utf-8",
        ),
        (
            'Card,Qty,Cost,Effect,Notes,# art\nZoë,3,2,draw,"fun, but slow",x\nOld Knight,2,-,,,\n=1+1,1,-4,heal,,\n',
            "utf-8",
        ),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_deck(text, encoding):
    assert read(text, encoding) == DECK


def test_an_xlsx_file_gives_the_same_deck():
    book = openpyxl.Workbook()
    for row in [("Name", "Copies", "Cost", "Effect"), *DECK]:
        book.active.append(row)
    book.active["A4"].data_type = "s"
    book.save("cards.xlsx")
    assert cells_of(read_deck(Path("cards.xlsx").resolve())) == DECK


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Zoë,3,2", "Zoë,3,two", "row 2, column cost: 'two' is no whole number"),
        ("Zoë,3,2", "Zoë,3,2.5", "row 2, column cost: '2.5' is no whole number"),
        ("Zoë,3,2", "Zoë,3,1.000", "row 2, column cost"),
        ("Zoë,3,2", "Zoë,3,=B2+1", "row 2, column cost: the formula"),
        ("Knight,2", "Knight,", "row 3, column copies: it is empty"),
        ("Knight,2", "Knight,-2", "row 3, column copies"),
        ("Old Knight", "", "row 3, column name: it is empty"),
        ("Old Knight", "zoë", "row 3, column name: 'zoë' is in row 2 too"),
        ("Old Knight", '"Knight, old"', "row 3, column name: a word has"),
        ("draw", "draw,again", "row 2, column 5: 'again' has no heading"),
        ("effect", "Cost", "two columns are called Cost"),
        ("effect", "effect?", "column effect\\?: a game cannot read"),
        ("name", "title", "needs a row of headings with `name`"),
    ],
)
def test_a_bad_cell_is_named(old, new, message):
    with pytest.raises(SimcardsError, match=message):
        read(CLEAN.replace(old, new))


def test_a_column_of_prose_is_left_out_with_a_warning():
    with pytest.warns(SimcardsWarning, match="row 2, column effect.*left out"):
        assert read(CLEAN.replace("draw", '"draw, then discard"')) == [row[:3] for row in DECK]


def test_the_sheet_that_we_write_keeps_text_as_text_and_reads_back():
    read('Name,Copies,Cost,Effect,Notes\nZoë,3,2,draw,"=HYPERLINK(1), too"\nOld Knight,2,,,@x\n=1+1,1,-4,heal,\n')
    faces = read_deck(Path("cards.csv").resolve())
    text = as_csv(faces, [faces[0].printing.with_cell("cost", 7), *(face.printing for face in faces[1:])])
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert "Notes" in cells and "-4" in cells and not any(cell.startswith(("=", "@", "+")) for cell in cells)
    assert read(text) == [("Zoë", 3, 7, "draw"), *DECK[1:]]


@pytest.fixture
def game():
    Path("game").mkdir()
    Path("game/sum.py").write_text(GAME)
    Path("game/cards.csv").write_text(CLEAN, encoding="utf-8")
    return "game/sum.py"


def points(variant, **options):
    return list(simcards.simulate(variant, hands=1, **options).seats.points)


def test_an_edit_to_a_number_gets_new_hands_and_the_same_machine_code(game):
    def machine_code():
        return resolve(game).game.program._unit.digest

    assert points(game, out="r") == [2, 106]
    before = machine_code()
    Path("game/cards.csv").write_text(CLEAN.replace("3,2", "4,9"), encoding="utf-8")
    with pytest.raises(SimcardsError, match="force"):
        points(game, out="r")
    assert points(game) == [32, 107] and machine_code() == before


def test_every_cell_is_a_key(game):
    assert points(game, rules={"cards.Zoë.cost": 5, "Cards.old knight.Copies": 0}) == [11, 104]
    assert points(game, rules={"cards.Zoë.effect": "heal", "cards.=1+1.copies": 2}) == [-2, 507]
    Path("house.toml").write_text('[cards]\n"Old Knight" = { cost = 10 }\n')
    assert points(f"{game}+house.toml") == [22, 106]
    assert resolve(game, settings={"cards.Zoë.cost": 2}).identity == resolve(game).identity
    assert (
        "“Old Knight” has cost 10."
        in resolve(f"{game}+house.toml").game.describe(resolve(f"{game}+house.toml"))["Changed cards"]
    )


def test_they_work_in_sweep_impact_and_design(game):
    swept = simcards.sweep(game, {"cards.Zoë.copies": [0, 3, 9]}, hands=50).sweep
    assert list(swept[swept.metric == "points"].estimate) == [(-4 + 103) / 2, 54, (14 + 112) / 2]
    impact = simcards.impact(game, rules={"cards.Zoë.cost": 6}, hands=50).impact
    assert list(impact[impact.metric == "points"][["rule", "estimate"]].iloc[0]) == ["“Zoë” has cost 6", 6]
    design = simcards.design(game, vary={"cards.Zoë.cost": [1, 2, 8]}, want="points>=60", hands=100)
    assert "cost 8" in str(design.findings[0])


def test_a_printed_command_gives_the_same_run(cli, game):
    Path("game/cards.csv").write_text(CLEAN + "A=B; rm,1,0,\n", encoding="utf-8")
    result = simcards.impact(game, rules={"cards.=1+1.cost": 3, "cards.A=B; rm.cost": 1}, hands=50, out="r")
    words = shlex.split(result._page().sections[-1].commands.popitem()[1])
    assert cli(*words[1:], "--out", "r").code == 0


def test_the_usual_pack_has_keys_too():
    rules = {"cards.2.copies": 0, "cards.2S.copies": 3, "cards.3H.rank": 15}
    table = simcards.Table("oh-hell", ["3H", "AH", "2S"], trump_card="4C", rules=rules)
    for move in ("3H", "AH", "2S"):
        table.move(move)
    assert table.result["points"][0] == 1
    assert len(resolve("oh-hell").game.deck(resolve("oh-hell", settings=rules))) == 51


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"cards.Zoe2.cost": 1}, "Zoë"),
        ({"cards.Zoë.cots": 1}, "Did you mean 'cost'"),
        ({"cards.Zoë.effect": "fly"}, "one of"),
        ({"cards.Zoë.copies": 200}, "has room for 120"),
        ({f"cards.{row[0]}.copies": 0 for row in DECK}, "no card"),
    ],
)
def test_a_wrong_key_is_refused(game, rules, message):
    with pytest.raises(SimcardsError, match=message):
        points(game, rules=rules)
