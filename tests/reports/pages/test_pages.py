"""The pages in a real browser."""

import re
import shlex
from pathlib import Path

import pytest
from helpers import OTHER_GAMES

from simcards.sim.engine.telling import with_players_named

HOSTILE = "<script>alert(1)</script> $x^2$ </svg> & {{7*7}}"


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
        ("compare --variant the-game", ["How the scores fall", "How hands end", "Cards a hand", "Hands won"]),
        ("compare --variant euchre --strategy random", ["Which team wins the match", "What each team scores"]),
        ("compare --variant authors", ["What is memory worth?"]),
        ("compare --variant old-maid --players 2", ["Which seat keeps the maid", "Which seat goes out first"]),
        ("impact --variant mau-mau", ["Turns a hand", "Skill"]),
        (
            "cards --variant uno",
            ["What it is worth to be dealt it, among random players", "How often it is the last card"],
        ),
        (
            "compare --variant uno --variant uno+stacking",
            ["How long a hand lasts in each", "What it does to the length", "What it does to the chances"],
        ),
        ("balance --variant uno --player a=expert --player b=beginner", ["Who wins, with and without the handicap"]),
        ("sweep --variant standard --over players=2..6 --over deal.cards=3..7", ["Turns a hand"]),
        (
            "tournament --variant ulis --variant uno",
            ["Ratings", "One newcomer among others", "Ratings in each variant"],
        ),
        ("duel greedy random --variant ulis", ["Wins of the lone player"]),
        ("match --variant ulis", ["The lengths of matches", "If a match had a fixed number of hands"]),
        ("tune --variant ulis --generations 2", ["What each habit is worth, once tuned"]),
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


@pytest.mark.slow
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
    assert with_players_named(told["moves"][0]["text"], 12) in page.inner_text("#said")
    page.select_option("#hand", index=1)
    page.locator("#step").fill(page.get_attribute("#step", "max"))
    assert with_players_named(told["moves"][-1]["text"], 12) in page.inner_text("#said") and page.is_disabled("#next")


def test_the_arrow_keys_step_through_moves_after_a_hand_was_picked(cli, visit):
    page = visit(cli("replay", "--variant", "uno", "--hand", "0..2", "--html", "--json").json["page"], 1280)
    for control in ("#hand", "#step"):
        page.select_option("#hand", index=1)
        page.focus(control)
        for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
            page.keyboard.press(key)
        assert page.input_value("#step") == "2" and page.input_value("#hand") == "Hand 1"


def test_on_a_phone_twelve_taps_on_one_spot_make_twelve_moves_with_the_pile_in_view(cli, visit):
    page = visit(cli("replay", "--variant", "uno", "--players", 8, "--html", "--json").json["page"], 360)
    page.set_viewport_size({"width": 360, "height": 640})
    button = page.locator("#next").bounding_box()
    for _ in range(12):
        page.mouse.click(button["x"] + button["width"] / 2, button["y"] + button["height"] / 2)
        pile, seat = (page.locator(part).bounding_box() for part in ("#middle .card >> nth=-1", ".moved"))
        assert 0 < pile["y"] < pile["y"] + pile["height"] <= seat["y"] < seat["y"] + seat["height"] <= 641
    assert page.input_value("#step") == "12"


def test_after_the_browsers_back_the_hand_shown_is_the_hand_named(cli, visit):
    page = visit(cli("replay", "--variant", "uno", "--hand", "0..5", "--html", "--json").json["page"], 360)
    deals = {"Hand 0": page.inner_text("#seats")}
    page.select_option("#hand", index=5)
    deals["Hand 5"] = page.inner_text("#seats")
    page.goto("about:blank")
    page.go_back()
    assert page.inner_text("#seats") == deals[page.input_value("#hand")] and len(set(deals.values())) == 2


def test_the_replay_of_cheat_steps_by_turns(cli, visit):
    told = cli("replay", "--variant", "cheat", "--html", "--json").json
    page = visit(told["page"], 360)
    page.click("#next")
    assert re.match(r"Turn 1\. The first player lays .* claims .* The second player ", page.inner_text("#said"))
    assert int(page.get_attribute("#step", "max")) == told["moves"][-1]["turn"]


@pytest.mark.slow
def test_on_a_phone_the_buttons_the_move_and_its_seat_stay_in_view(cli, visit):
    page = visit(cli("replay", "--variant", "uno", "--players", 8, "--html", "--json").json["page"], 360)
    for _ in range(20):
        page.keyboard.press("ArrowRight")
        button, said, seat = (page.locator(part).bounding_box() for part in ("#next", "#said", ".moved"))
        assert 0 <= button["y"] < said["y"] < seat["y"] and seat["y"] + seat["height"] <= 801


def test_the_replay_page_has_the_rules_and_a_command_that_gives_it_again(cli, visit):
    line = ["--variant", "uno", "--set", "deal.cards=3", "--strategy", "greedy", "--seed", 5, "--hand", "2..3"]
    first = cli("replay", *line, "--html", "--json").json
    page = visit(first["page"], 360)
    assert "Deal three cards each" in page.inner_text("body")
    assert cli(*shlex.split(page.inner_text("pre"))[1:], "--json").json == first


@pytest.mark.parametrize(
    ("variant", "told"),
    [
        ("uno", r"Skip; seat \d is skipped"),
        ("uno", "Reverse; play turns round"),
        ("old-maid", r"; pairs discarded: \w+s"),
        ("go-fish", r"Seat \d, books: \w+s"),
    ],
)
def test_a_replay_tells_skips_reverses_pairs_and_books(cli, variant, told):
    assert re.search(told, cli("replay", "--variant", variant, "--hand", "0..3").out)


@pytest.mark.slow
def test_no_text_in_a_chart_is_tiny_on_a_phone(cli, visit):
    page = visit(cli("compare", "--variant", "old-maid", "--hands", 500, "--json").json["report"], 360)
    sizes = "all => all.map(one => parseFloat(getComputedStyle(one).fontSize) * one.ownerSVGElement.getScreenCTM().a)"
    assert min(page.eval_on_selector_all("svg text", sizes)) > 9.5
