"""What a page opens with: a few short sentences that a player can read."""

import math
import re
import shlex
from pathlib import Path

import pytest
from helpers import row

import simcards
from simcards.reports.text import plain
from simcards.reports.text.plain import Span

JARGON = re.compile(
    r"=|[a-z]\.[a-z]|\bseat \d|\(not:|\([^)]*\d to |\bdebt|\bnan\b|(?<![\d.,])1 [a-z]+(s|es)\b(?<!less)"
)
LONGEST = 200
LINES = [
    *(f"compare --variant {variant}" for variant in ("uno", "cheat", "go-fish", "old-maid", "prsi+two-teams")),
    "compare --variant uno --variant uno+stacking",
    "compare --variant cheat --variant cheat-in-order --strategy bluffer(lie=0.1)",
    "compare --variant ulis --variant uno --variant pesten --set play.max_turns=70",
    "run --variant uno --set deal.cards=[3,7,7,9]",
    "run --variant uno+play-to-the-last --strategy counter,random,greedy,random",
    *(f"impact --variant {variant} --method remove --method add" for variant in ("pesten", "go-fish", "old-maid")),
    "cards --variant uno",
    "sweep --variant uno --over players=2..3 --over lapses.forget=0,1 --over deck.jokers=0,4",
    "sweep --variant cheat --over bluffer.slip=0,1",
    "tournament --variant go-fish --variant authors",
    "duel bluffer(lie=0.9) counter --variant cheat",
    "match --variant uno --rounds 1",
    "match --variant go-fish",
    "tune --variant cheat --generations 2",
    "design --variant uno --want minutes<=5 --want stalled<=0.001 --maximise skill --trials 12",
    "advise --variant uno --hand 'Wild, Red 7' --top 'Blue 1' --others 1,3",
    "explore --variant uno --switch stacking --switch deal.cards=3",
    "balance --variant uno --player a=beginner --player b=expert",
]


@pytest.mark.slow
@pytest.mark.parametrize("line", LINES)
def test_at_most_five_short_sentences_without_jargon(cli, line):
    told = cli(*shlex.split(line), "--hands", 3000, "--json").json
    assert 1 <= len(told["findings"]) <= 5
    for finding in told["findings"]:
        assert not JARGON.search(finding) and len(finding) <= LONGEST and ". " not in finding, finding
        assert "joker" not in finding or "uno" not in line
        assert "point" not in finding or line.startswith("match") or "the most points" in finding
    assert simcards.load(told["out"]).findings == told["findings"]


@pytest.mark.parametrize(
    "line",
    ["run", "compare", "cards", "match --rounds 1", "design --want turns<=45 --trials 1", "duel greedy random"],
)
def test_one_of_anything_is_singular(cli, line):
    out = cli(*line.split(), "--variant", "ulis", "--hands", 1, "--json").json["out"]
    page = simcards.report(out).read_text(encoding="utf-8")
    assert not re.search(r"(?<![\d.,])1 (hands|variants|turns|points|matches)\b|to more\)", page)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (plain.amount(Span(49.31, 49.2, 49.4), "turn"), "49 turns"),
        (plain.amount(Span(344, 310, 378), "turn"), "340 turns"),
        (plain.amount(Span(-0.42, -0.45, -0.39), "turn"), "0.4 turns"),
        (plain.amount(Span(1.02, 1.0, 1.04), "turn"), "1 turn"),
        (plain.amount(Span(4.2, 4.19, 4.21), "minute", beside=4), "4.2 minutes"),
        (plain.share(Span(0.409, 0.408, 0.411)), "41 hands in 100"),
        (plain.rare_share(Span(0.0006, 0.0005, 0.0007)), "6 hands in 10,000"),
        (plain.share(Span(0.2531, 0.252, 0.254), beside=0.25), "25.3 hands in 100"),
        (plain.share(Span(0.998, 0.997, 0.999), "match"), "99.8 matches in 100"),
        (plain.share(Span(-0.006, -0.007, -0.005)), "0.6 hands in 100"),
        (plain.duration(Span(0.31, 0.3, 0.32)), "20 seconds"),
        (plain.duration(Span(1.02, 1.0, 1.04)), "1 minute"),
        (plain.amount(plain.could_hide(Span(0.1, -0.41, 0.61))), "0.7"),
    ],
)
def test_numbers_in_words(said, expected):
    assert said == expected


def test_minutes_are_those_of_the_rows_and_decide_no_hand():
    seconds = {"time.turn_seconds": 7, "time.card_seconds": 2.5}
    run = simcards.simulate("uno", hands=500, rules=seconds, out="run")
    minutes = (7 * run.hands.turns + 2.5 * (28 + run.hands.plays + run.hands.draws)) / 60
    found = row(run.metrics, metric="minutes")
    assert found.estimate == pytest.approx(minutes.mean())
    assert found.high - found.estimate == pytest.approx(2 * minutes.sem(), rel=0.15)
    assert "7 seconds for a turn, and 2.5 seconds" in simcards.report("run").read_text(encoding="utf-8")
    parts = {part: part.stat().st_mtime_ns for part in Path("run/hands").iterdir()}
    simcards.simulate("uno", hands=500, rules={"time.turn_seconds": 60, "time.card_seconds": 0}, out="run")
    assert {part: part.stat().st_mtime_ns for part in parts} == parts
    assert row(simcards.load("run").metrics, metric="minutes").estimate == pytest.approx(run.hands.turns.mean())


def test_a_match_lasts_as_many_minutes_as_its_hands():
    hand = row(simcards.simulate("old-maid", hands=20_000).metrics, metric="minutes").estimate
    result = simcards.match("old-maid", rounds=7, hands=40_000)
    assert row(result.match, metric="minutes").estimate == pytest.approx(7 * hand, rel=0.02)
    assert "the fewest maids win" in result.findings[0]


def test_design_can_wish_for_minutes_and_names_the_wishes():
    result = simcards.design("standard", want="minutes<=8", hands=2000, trials=30)
    assert row(result.design, variant="design-1.toml", metric="minutes").estimate <= 8
    assert "a hand lasts at most 8 minutes" in result.findings[-2]


def test_design_names_the_wish_at_risk():
    options = {"hands": 400, "trials": 1}
    turns = row(simcards.design("standard", want="turns<=1", **options).start, metric="turns").estimate
    result = simcards.design("standard", want=[f"turns<={math.ceil(turns)}", "stalled<=0.5"], **options)
    assert re.match(r"It only narrowly meets the wish that a hand lasts at most \d+ turns, which", result.findings[2])


@pytest.mark.slow
def test_the_differences_are_those_of_two_runs_on_the_same_deals():
    result = simcards.compare(["uno", "uno+stacking"], hands=40_000)
    plain_uno, stacked = (simcards.simulate(name, hands=10_000).hands.turns for name in ("uno", "uno+stacking"))
    found = row(result.differences, variant="uno+stacking", against="uno", metric="turns")
    assert found.estimate == pytest.approx((stacked - plain_uno).mean())
    assert found.high - found.estimate == pytest.approx(2 * (stacked - plain_uno).sem(), rel=0.25)
    rule, length, fairness, *_ = result.findings
    assert "the penalties add up" in rule and re.match("Adding stacking .* 2 turns shorter", length)
    assert "if there is one, it is at most" in fairness and "differences" in result.charts
    assert "2 turns longer" in simcards.compare(["uno+stacking", "uno"], hands=40_000).findings[1]


@pytest.mark.slow
def test_a_rule_is_set_against_what_replaces_it_with_the_right_sign():
    findings = simcards.impact("cheat", methods="remove", hands=500).findings
    assert re.match(
        "The rule “claim the .*”, in place of “always claim the same rank”, makes .* turns shorter", findings[0]
    )


def test_minor_rules_share_a_row_and_cards_have_their_names():
    result = simcards.compare("uno", hands=2000)
    labels = [label.get_text().replace("\n", " ") for label in result.plot("impact").axes[0].get_yticklabels()]
    assert sum("twelve ranks" in label for label in labels) == 1 and "the deck has four Wild Draw Fours" in labels
    assert not any("to a suit" in label or "joker" in label for label in labels)


@pytest.mark.slow
def test_an_interval_that_leaves_out_0_and_is_no_finding_is_explained():
    results = (simcards.compare("standard", hands=2500, seed=seed, out=str(seed)) for seed in range(40))
    result = next(one for one in results if plain.is_doubtful(row(one.metrics, metric="first_seat_edge")))
    assert "could still be luck" in result.findings[1]
    assert "among so many comparisons" in (result.folder / "report.html").read_text(encoding="utf-8")


def test_the_winner_is_explained_also_from_a_folder():
    @simcards.strategy
    def mine(view, card):
        """Keeps its <wild> cards."""
        return -10.0 * card.wild

    simcards.tournament("crazy-eights", strategies=[mine, "greedy"], hands=4000, out="r")
    page = simcards.report("r").read_text(encoding="utf-8")
    assert "Keeps its &lt;wild&gt; cards." in page and "Sheds the card with the most points." in page


@pytest.mark.parametrize(("variant", "turn"), [("go-fish", "one ask"), ("cheat", "one claim, or a pass")])
def test_each_game_says_what_a_turn_is(variant, turn):
    assert any(note.startswith(f"A turn is {turn}.") for note in simcards.simulate(variant, hands=10).notes)


def test_advice_compares_each_suit_by_its_name():
    result = simcards.advise(
        "uno", hand="Wild, Blue 3, Blue 7", top="Red 9", others=[2, 6], rules={"play.must_play": True}
    )
    assert result.findings[0] == "Play the Wild and name Blue."
    assert set(result.options.choice) == set("CDHS") and list(result.advice.move) == ["joker"]
    assert result.advice.estimate[0] == result.options.query("metric == 'win'").estimate.max()


def test_advice_compares_each_opponent_and_each_added_card():
    swap = simcards.advise("uno+seven-zero", hand="Red 7, Blue 1, Blue 2, Green 3", top="Red 9", others=[9, 1, 9])
    assert swap.findings[0] == "Play the Red 7 and swap hands with the second player after you."
    assert {"seat 1", "seat 2", "seat 3"} <= set(swap.options.choice)
    add = simcards.advise("plain+several-of-a-rank", hand="5H 5S 5D 9C", top="KH", others=[4])
    assert set(add.options.choice) == {"5S", "5D", "pass"} and "and add the 5" in add.findings[0]


@pytest.mark.parametrize("text", ["stacking = true", "[play]\nstacking: yes"])
def test_a_mistake_in_a_rule_file_leads_to_the_catalogue(text):
    Path("mine.toml").write_text(text)
    with pytest.raises(simcards.SimcardsError, match=r"docs/catalogue\.md"):
        simcards.simulate("mine.toml")
