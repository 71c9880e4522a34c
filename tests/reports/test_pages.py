"""The pages in a real browser."""

import os
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import OTHER_GAMES
from playwright.sync_api import sync_playwright

HOSTILE = "<script>alert(1)</script> $x^2$ </svg> & {{7*7}}"
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Open a page, and fail if it fetches, complains or scrolls sideways."""
    context, trouble = browser.new_context(offline=True), []

    def open_page(path, width):
        page, address = context.new_page(), Path(path).resolve().as_uri()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("request", lambda request: request.url == address or trouble.append(request.url))
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append("a script ran"), dialog.dismiss()))
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page

    yield open_page
    context.close()
    assert not trouble


@pytest.mark.parametrize(
    ("line", "charts"),
    [
        (
            "compare --variant ulis --ladder",
            [
                "Which seat wins",
                "Which strategy wins",
                "The lengths of hands",
                "Does the leader win?",
                "Turns a hand",
                "Skill",
                "Wins against the search budget",
            ],
        ),
        (
            "compare --variant cheat",
            ["How often should I lie, and how often call, against random?", "What is slipping in an extra card worth?"],
        ),
        ("compare --variant authors", ["What is memory worth?"]),
        ("compare --variant old-maid --players 2", ["Which seat keeps the maid", "Which seat goes out first"]),
        ("impact --variant mau-mau", ["Turns a hand", "Skill"]),
        ("cards --variant uno", ["What it is worth to be dealt it", "How often it is the last card"]),
        ("sweep --variant standard --over players=2..6 --over deal.cards=3..7", ["Turns a hand"]),
        (
            "tournament --variant ulis --variant uno",
            ["Ratings", "One newcomer among others", "Ratings in each variant"],
        ),
        ("duel greedy random --variant ulis", ["The lead of greedy at each look"]),
        ("match --variant ulis", ["The lengths of matches", "Matches won by counter, by their length"]),
        ("tune --variant ulis --generations 2", ["What each parameter is worth"]),
        ("design --variant ulis --want turns<=45 --maximise skill --trials 9", ["Skill against turns a hand"]),
        ("advise --variant ulis --hand 'AH 8S 3H' --top 5H --others 2,6,4", ["Your chance after each move"]),
    ],
    ids=lambda value: "-".join(value.split()[:3:2]) if isinstance(value, str) else "",
)
def test_every_chart_is_there_on_a_desktop_and_a_phone(cli, visit, line, charts):
    report = cli(*shlex.split(line), "--hands", 1000, "--json").json["report"]
    for width in (1280, 360):
        page = visit(report, width)
        assert set(charts) <= set(page.locator("figure:has(svg) figcaption").all_inner_texts())
        for chart in page.locator("svg").all():
            assert 300 <= chart.bounding_box()["width"] <= width and chart.locator("text").count() > 3
        assert page.locator("#findings li").count() and " nan" not in page.inner_text("body").lower()


@pytest.fixture
def hostile():
    Path("$x^2$ <b>.toml").write_text(
        f'extends = "ulis"\ntitle = "{HOSTILE}"\ndescription = "{HOSTILE}"\ncards.A.label = "$x^2$<i>"\ncalls.foul = 2'
    )
    return "$x^2$ <b>.toml"


def test_users_text_stays_text_in_the_page_and_its_charts(cli, visit, hostile):
    page = visit(cli("compare", "--variant", hostile, "--hands", 1000, "--json").json["report"], 360)
    drawn = page.locator("svg text").all_text_contents()
    assert page.inner_text("h1") == HOSTILE and not page.locator("b, i").count()
    assert "$x^2$ <b>" in drawn and "$x^2$<i>s stack" in drawn and "not exercised" in drawn


@pytest.mark.parametrize("variant", ["hostile", "uno", *OTHER_GAMES])
def test_the_replay_page_steps_to_the_end(cli, visit, hostile, variant):
    told = cli(
        "replay", "--variant", hostile if variant == "hostile" else variant, "--hand", "3..4", "--html", "--json"
    ).json
    page = visit(told["page"], 360)
    assert page.locator(".card").count() > 8 and page.is_disabled("#back")
    page.click("#next")
    assert told["moves"][0]["text"] in page.inner_text("#said")
    page.select_option("#hand", index=1)
    page.locator("#step").fill(page.get_attribute("#step", "max"))
    assert told["moves"][-1]["text"] in page.inner_text("#said") and page.is_disabled("#next")
