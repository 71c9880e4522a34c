"""`explore`: its table against single runs, and its page in a real browser."""

import shlex
from pathlib import Path

import pandas as pd
import pytest
from helpers import ONE_OF_EACH_GAME, row

import simcards
from simcards.sim.rulefiles.layers import resolve

SWITCHES = ["stacking", "seven-zero", "deal.cards=5", "play.mercy=6"]
HOSTILE = "</script><script>alert(1)</script><!-- <b>"


@pytest.fixture(scope="module")
def explored(tmp_path_factory):
    return simcards.explore("uno", SWITCHES, hands=1500, out=tmp_path_factory.mktemp("explore") / "r")


def test_each_combination_has_the_figures_of_its_own_run(explored):
    assert explored.explore.switches.nunique() + len(explored.refused) == 16
    run = simcards.simulate("uno+seven-zero", rules={"deal.cards": 5}, hands=1500).hands
    found = row(explored.explore, switches="seven-zero, deal.cards=5", metric="turns")
    assert found.estimate == pytest.approx(run.turns.mean()) and found["seven-zero"] and not found.stacking
    start = row(explored.explore, switches="", metric="turns").estimate
    change = row(explored.differences, switches="seven-zero, deal.cards=5", metric="turns").estimate
    assert change == pytest.approx(found.estimate - start)


def figures_on(page):
    rows = page.locator("#board-figures tbody tr").all()
    return {one.get_attribute("data-metric"): float(one.get_attribute("data-estimate")) for one in rows}


@pytest.mark.slow
@pytest.mark.parametrize("by", ["mouse", "keyboard"])
@pytest.mark.parametrize("width", [1280, 360])
def test_ticking_a_box_shows_the_figures_of_the_parquet(explored, visit, by, width):
    page = visit(simcards.report(explored.folder), width)
    table, boxes = pd.read_parquet(explored.folder / "explore.parquet"), page.locator("#board input")
    boxes.first.focus()
    for place in range(len(SWITCHES)):
        chart = page.inner_html("#board-chart")
        if by == "mouse":
            boxes.nth(place).click()
        else:
            page.keyboard.press("Space")
            page.keyboard.press("Tab")
        rows = table[table.switches == ", ".join(SWITCHES[: place + 1])].set_index("metric").estimate
        assert figures_on(page) == pytest.approx(rows.to_dict()) and page.inner_html("#board-chart") != chart
        shown = page.locator("tr[data-metric=turns] td").nth(1).inner_text()
        assert float(shown) == pytest.approx(rows.turns, abs=0.5)
    assert "Deal five cards each" in page.inner_text("#board-words")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_download_loads_back_to_the_same_rules(explored, visit):
    page = visit(explored.folder / "report.html", 1280)
    for place in (0, 1, 2):
        page.locator("#board input").nth(place).check()
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as("mine.toml")
    assert resolve("mine.toml").values == resolve("uno+stacking+seven-zero", settings={"deal.cards": 5}).values


def test_a_refused_combination_shows_its_reason_and_no_figures(explored, visit):
    page = visit(explored.folder / "report.html", 360)
    page.locator("#board input").nth(3).check()
    assert row(explored.refused, switches="play.mercy=6").reason in page.inner_text("#board-said")
    assert page.is_hidden("#board-figures") and page.is_hidden("#download")


def test_names_stay_text_inside_the_script(visit):
    Path("<b>.toml").write_text(f'description = "{HOSTILE}"\ncards.A.label = "{HOSTILE}"\ncards.A.skip = true')
    simcards.explore("plain", ["<b>.toml"], rules={"title": HOSTILE}, hands=100, out="r")
    Path("<b>.toml").unlink()
    page = visit(simcards.report("r"), 360)
    page.locator("#board input").check()
    assert HOSTILE in page.inner_text("#board-words") and "<b>" in page.inner_text("#board-said")
    assert not page.locator("b").count()


@pytest.mark.slow
@pytest.mark.parametrize("variant", [*ONE_OF_EACH_GAME, pytest.param("uno-no-mercy", marks=pytest.mark.thorough)])
def test_without_switches_it_picks_some_and_its_command_gives_the_same(cli, variant):
    result = simcards.explore(variant, hands=20)
    assert result.explore.switches.nunique() >= 8
    again = cli(*shlex.split(result._setup.commands.command_line)[1:], "--json").json
    assert again["findings"] == result.findings


@pytest.mark.parametrize(
    ("switches", "message"),
    [
        (["stakcing"], "Did you mean 'stacking'"),
        (["deal.card=5"], "Did you mean 'deal.cards'"),
        (["deal.cards=many"], "whole number"),
        (["players=3"], "Use sweep"),
        (["stacking", "Stacking"], "given twice"),
        (["deal.cards=7"], "changes no hand"),
        ([f"deal.cards={cards}" for cards in range(8, 17)], "1 to 8"),
    ],
)
def test_bad_switches_are_refused(switches, message):
    with pytest.raises(simcards.SimcardsError, match=message):
        simcards.explore("uno", switches, hands=10)


def test_a_game_without_options_is_told_that_there_is_nothing_to_switch():
    with pytest.raises(simcards.SimcardsError, match="kuhn-poker has no house rules or other values to try"):
        simcards.explore("kuhn-poker")
