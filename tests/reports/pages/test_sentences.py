"""Sentences that could mislead a player, each with the words that do not."""

import html
import re
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, row

import simcards
from simcards.analyses.experiments.rule_sets import what_differs
from simcards.sim.rulefiles.layers import resolve

TEAMS = "uno+two-teams"
MIXED = "counter,random,random,random"


def answer(result):
    return " ".join(result.findings)


def dots_of(result, name):
    """From the top row down."""
    dots = [dot for container in result.plot(name).axes[0].containers for dot in container.lines[0].get_xydata()]
    return [float(value) for value, _ in sorted(dots, key=lambda dot: dot[1])]


def test_a_card_is_worth_to_a_team_what_its_table_says():
    result = simcards.cards(TEAMS, strategies="greedy", hands=40_000)
    worth = row(result.cards, name="Wild Draw Four", metric="win").estimate
    assert f"“Wild Draw Four”: it brings the team {100 * worth:.0f} more wins in 100" in result.findings[0]


def test_two_teams_win_100_hands_between_them_in_words_and_charts():
    run = simcards.simulate(TEAMS, strategies=MIXED, hands=20_000)
    won = 100 * run.hands.winner.isin([0, 2]).mean()
    assert f"counter and random wins {won:.0f} hands in 100" in answer(run)
    assert f"the team of random players wins {100 - won:.0f} hands in 100" in answer(run)
    for chart in ("seat_wins", "strategy_wins"):
        assert dots_of(run, chart) == pytest.approx([won, 100 - won])


def test_a_match_sets_team_against_team():
    result = simcards.match(TEAMS, strategies=MIXED, hands=40_000)
    won = row(result.teams, strategy="counter + random", metric="win").estimate
    assert won == pytest.approx(2 * row(result.match, strategy="counter", metric="win").estimate)
    assert dots_of(result, "match") == pytest.approx([100 * won, 100 - 100 * won])
    assert result.findings[0].startswith("The team of counter and random wins")


def test_a_larger_table_costs_a_team_no_wins():
    result = simcards.sweep(TEAMS, {"players": [4, 6, 8]}, strategies="counter,random", hands=10_000)
    assert re.search("Throughout, the team of counter wins about (59|60|61) hands in 100", answer(result))
    assert "fewer wins" not in answer(result)


def test_wins_at_tables_of_two_sizes_come_with_both_fair_shares():
    said = simcards.sweep("uno", {"players": [2, 5]}, strategies="counter,random", hands=4000).findings[0]
    assert re.fullmatch("With two players, .* would be 50; with five players, .* would be 20.", said)


def test_partners_reach_the_target_together():
    variant = f"{TEAMS}+winner-collects"
    collected = simcards.simulate(variant, hands=4000).seats.groupby("hand").points.sum().to_numpy()
    winners = simcards.simulate(variant, hands=4000).hands.winner.to_numpy() % 2
    scores, matches = [0, 0], 0
    for team, points in zip(winners, collected, strict=True):
        scores[team] += points
        if scores[team] >= 500:
            scores, matches = [0, 0], matches + 1
    result = simcards.match(variant, strategies="random", hands=40_000, out="r")
    assert row(result.match, metric="rounds").estimate == pytest.approx(4000 / matches, rel=0.05)
    assert "reach the target together" in Path("r/report.html").read_text(encoding="utf-8")


def test_an_older_match_is_drawn_under_its_own_rule():
    shutil.copytree(next((ROOT / "tests/formats/3/commands/results").glob("match-*")), "r")
    page = simcards.report("r").read_text(encoding="utf-8")
    assert "ends by one player&#39;s score" in page and "reach the target together" not in page


def test_a_rare_win_has_the_base_of_its_fair_share():
    said = simcards.duel("cheat", "sceptic", "honest").findings[1]
    assert re.search(r"wins 0\.\d+ hands in 100, where a fair share would be 25", said)


@pytest.mark.slow
def test_a_duel_that_stalls_says_so_first_and_gives_no_advice():
    result = simcards.duel("cheat", "bluffer(call=1)", "random", hands=4000)
    assert re.search(r"bluffer with call 1.0, 9\d hands in 100 stall", result.findings[0])
    assert "copy" not in answer(result) and "is better" not in answer(result)
    hopeless = simcards.duel("cheat", "sceptic(call=1)", "honest", hands=4000)
    assert "every hand stalls, so more hands will not help" in hopeless.findings[0]
    assert not re.search("(play|Allow) more", " ".join(hopeless.findings + hopeless.notes))


def test_what_to_copy_comes_from_the_settings():
    assert ": be less ready to challenge" in answer(simcards.duel("cheat", "bluffer(call=0.4)", "bluffer(call=0)"))
    assert "(0% of the time, not 10%), for" in answer(simcards.duel("cheat", "bluffer(call=0)", "sceptic"))


@pytest.mark.slow
def test_a_parameter_that_is_tuned_down_gives_a_tip():
    assert simcards.tune("cheat", generations=8, hands=800).findings[1].startswith("Tip: be less ready to challenge")


def test_seats_are_compared_with_each_other_where_hands_stall():
    run = simcards.simulate("crazy-eights", rules={"draw.reshuffle": False})
    assert "The first player wins 26 hands in 100, and the dealer only 22" in answer(run)
    assert "In 5 hands in 100 nobody can move" in answer(run)


@pytest.mark.slow
def test_a_card_is_marked_only_if_it_stands_out():
    cheat = simcards.cards("cheat")
    assert cheat.findings[0] == "No card differs clearly from the others in what it is worth to be dealt."
    assert "play more hands" not in answer(cheat)
    old_maid = simcards.cards("old-maid", hands=100_000, out="r")
    assert list(old_maid.cards[old_maid.cards.finding].name) == ["queen"] and not cheat.cards.finding.any()
    assert len(re.findall(">(?:better|worse)</td>", Path("r/report.html").read_text(encoding="utf-8"))) == 1


@pytest.mark.slow
def test_cards_are_ranked_for_careful_players_too():
    careful, at_random, the_8, *_ = simcards.cards("ulis", hands=200_000).findings
    assert re.search("careful .* best card to be dealt is “8”: it brings 1[456] more", careful)
    assert the_8 == "Among random players, “8” brings 3 more wins in 100."
    assert at_random.startswith("Among random players") and "“10”" in at_random and "“8”" not in at_random


@pytest.mark.slow
@pytest.mark.parametrize("against", ["standard", "plain"])
def test_impact_leads_with_the_variant_that_was_named(against):
    result = simcards.impact("mau-mau", against=against, hands=500)
    assert result.findings[0].startswith(f"Compared with {against}, mau-mau ")


def test_every_variant_that_was_asked_about_is_answered():
    others = ["ulis", "uno", "pesten", "prsi", "mau-mau", "crazy-eights"]
    said = answer(simcards.compare(["standard", *others], hands=400))
    assert all(f"Playing {name} in place of standard" in said for name in others)


@pytest.mark.slow
def test_the_expert_enters_a_tournament():
    assert simcards.tournament("go-fish", hands=4000).findings[0] == "expert plays best, ahead of memory."


@pytest.mark.slow
def test_a_tournament_says_why_a_wide_gap_is_not_clear():
    result = simcards.tournament("standard", strategies="random,hoarder,counter", players=2, hands=100)
    assert "luck cannot yet be ruled out" in result.findings[0] and "play more hands" in result.findings[1]


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["uno", "standard", "mau-mau"])
def test_the_expert_beats_counter_at_a_table_of_two(variant):
    assert simcards.duel(variant, "expert", "counter", players=2).findings[0] == "expert is better than counter."


def test_fewer_copies_are_told_as_cards_to_take_out():
    uno = resolve("uno")
    assert [one.words for one in what_differs(uno.changed({"cards.K.copies": None}), uno)] == [
        "take out one Draw Two of each colour"
    ]
    assert what_differs(uno.changed({"cards.K.copies": 3}), uno)[0].words == "Draw Twos come three to a colour, not two"


@pytest.mark.slow
def test_fewer_turns_are_not_passed_off_as_fewer_minutes():
    result = simcards.explore("uno", switches=["draw-until-playable", "several-of-a-rank", "seven-zero"], hands=40_000)
    said = result._page().board["combinations"]["111"]["said"][1]
    assert re.search("turns shorter, but (not clearly quicker in minutes|.* slower by the clock)", said)


@pytest.mark.parametrize("seed", range(3))
def test_a_handicap_is_found_beyond_a_plateau(seed):
    result = simcards.balance("uno+seven-zero", {"dad": "counter", "kim": "random"}, hands=100_000, seed=seed)
    assert result.findings[0] == "For a fairer game, deal seven cards to dad and two cards to kim."


def test_no_handicap_is_advised_that_its_check_finds_worse():
    for seed in range(12):
        table = simcards.balance("uno", {"dad": "greedy", "kim": "random"}, hands=600, seed=seed).balance
        spread = table.groupby("case").estimate.std()
        assert spread["handicap"] <= spread["even"]


def test_a_sweep_tells_of_peaks_between_its_ends():
    said = answer(simcards.sweep("old-maid", {"players": "2..8"}))
    assert "playing first costs 12 hands in 100 with five players and 9 hands in 100 with seven" in said
    assert "raises the edge" not in said


def test_swept_values_with_the_same_words_stay_apart():
    packs = [["A", "2", "3", "4", last] for last in ("J", "Q")]
    result = simcards.sweep("plain", {"deal.cards": [2, 3, 4], "deck.ranks": packs}, players=2, hands=20)
    _, series = result.plot().axes[0].get_legend_handles_labels()
    assert [" ".join(name.split()) for name in series] == [f"a pack of five ranks (A 2 3 4 {last})" for last in "JQ"]
    assert "from “a pack of five ranks” (A 2 3 4 J) to “a pack of five ranks” (A 2 3 4 Q)" in answer(result)


def test_too_few_hands_say_so():
    assert "play more hands" in answer(simcards.simulate("standard", hands=100))
    assert "play more hands" not in answer(simcards.simulate("standard"))


@pytest.mark.slow
def test_a_doubt_about_half_a_win_in_100_asks_for_no_more_hands():
    said = answer(simcards.compare(["uno", "uno+stacking"]))
    assert "could be luck" in said and "play more hands" not in said


def page_text(path):
    page = Path(path).read_text(encoding="utf-8")
    return html.unescape(re.sub(r"<(style|pre|script)>.*?</\1>|<[^>]+>", " ", page, flags=re.S))


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "compare",
        "impact --method add",
        "explore --switch answer-skips --switch ace-dumps-suit",
        "tune --generations 1",
        "sweep --over weighted.long_suit=0,1 --over cards.Wild.not_if_suited=true,false",
    ],
)
def test_uno_has_colours_and_no_suits(cli, line):
    text = page_text(cli(*line.split(), "--variant", "uno", "--hands", 100, "--json").json["report"])
    assert "colour" in text and not re.findall(r".{20}(?<![-_])\bsuits?\b", text.replace("long suit", ""))


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("advise --hand 'KH joker' --top 5H --others 2 --played AC", ["Red Draw Two, Wild", "Red 5", "Green 1"]),
        ("sweep --over cards.K.draw=1,2", ["cards.Draw Two.draw=1,2"]),
        ("explore --switch cards.J.skip=false", ["cards.Skip.skip=false"]),
    ],
)
def test_printed_commands_use_the_names_of_the_cards(cli, line, names):
    first = cli(*shlex.split(line), "--variant", "uno", "--hands", 100, "--json").json
    printed = shlex.split(simcards.load(first["out"])._setup.commands.command_line)
    assert set(names) <= set(printed)
    assert cli(*printed[1:], "--json").json == first


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "sweep --variant uno --over deal.cards=3..8 --over play.stacking=marked,rank",
        "sweep --variant uno --over play.must_play=true,false --over cards.K.draw=1,2 --over players=2,3",
        "sweep --variant cheat --over bluffer.lie=0..1:0.2 --over bluffer.call=0..0.2:0.04",
        "sweep --variant uno --over deal.cards=7,[4,7,7,7]",
        "impact --variant cheat",
        "impact --variant queen-of-hearts --method remove",
        "compare --variant go-fish --strategy memory(asks=2)",
        "tournament --variant cheat --strategy bluffer(lie=0.25,call=0.05,slip=0.5) --strategy honest",
        "duel --variant ulis weighted(save_wild=1) counter",
        "tune --variant ulis --generations 1",
        "match --variant cheat --strategy bluffer(lie=0.5),honest,honest --players 3 --rounds 1",
    ],
)
@pytest.mark.looks_at_charts
def test_charts_show_no_raw_key_and_no_cut_label(cli, line):
    page = Path(cli(*line.split(), "--hands", 60, "--json").json["report"]).read_text(encoding="utf-8")
    texts = re.findall(r"<text[^>]*>([^<]*)</text>", page)
    assert texts and [text for text in texts if re.search(r"…|=|[a-z][._][a-z]", text)] == []
