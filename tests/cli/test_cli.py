import html
import re
import shlex
import sys
from pathlib import Path

import pytest

import simcards
from simcards.commands.job import hand_count

RUN = "run --variant ulis "
ADVISE = "advise --variant ulis --top 5H "


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("comapre", "Did you mean 'compare'"),
        ("compare", "Missing option '--variant'"),
        ("compare --variant ulsi", "Did you mean 'ulis'"),
        ("compare --variant ulis+stackin", "Did you mean 'stacking'"),
        ("compare --variant stacking", "is a house rule"),
        ("compare --variant nowhere/mine.toml", "no rule file at"),
        ("compare --variant ulis --variant cheat", "different games"),
        ("compare --variant cheat+stacking", "is for Eights, not Cheat"),
        ("compare --variant cheat --players 13", "2 to 12 players"),
        ("compare --variant old-maid --ladder", "no skill ladder"),
        ("compare --variant ulis --hands 5 --precision 0.1", "Give one of them"),
        ("compare --variant ulis --precision 0", "between 0 and 1"),
        ("run --variant go-fish --strategy greedy", "Go Fish has: random, biggest, memory"),
        ("run --variant cheat --strategy 'bluffer(lie=2)'", "from 0 to 1"),
        ("run --variant cheat --strategy 'bluffer(lei=0.1)'", "Did you mean 'lie'"),
        ("run --variant cheat --strategy 'bluffer(0.1)'", "by name"),
        (RUN + "--variant plain", "takes one --variant"),
        (RUN + "--players 13", "2 to 12 players"),
        (RUN + "--strategy gredy", "Did you mean 'greedy'"),
        (RUN + "--strategy greedy,random", "2 strategies were given for 4 players"),
        (RUN + "--strategy no.py:one", "There is no file no.py"),
        (RUN + "--set cards.A.skip=true", "both draw and skip"),
        (RUN + "--set deal.cards", "Write it as in"),
        (RUN + "--set deal.cards=many", "a whole number"),
        (RUN + "--hands 0", "hands cannot be"),
        (RUN + "--hands 1.000", "hands cannot be"),
        (RUN + "--seed -1", "seed cannot be"),
        (RUN + "--workers 0", "workers cannot be"),
        ("sweep --variant ulis --over players=10..13", "At players=13"),
        ("sweep --variant ulis --over cards.2.draw=0,1", "At cards.2.draw=1"),
        ("sweep --variant ulis --over deal.cards=1..101 --over draw.limit=1..100", "10,100 points"),
        ("sweep --variant cheat --over call=0,1", "Say whose"),
        ("impact --variant ulis --against cheat", "not a variant of Eights"),
        ("impact --variant ulis --method shapely", "Did you mean 'shapley'"),
        ("tournament --variant ulis --strategy greedy", "2 to 30 different"),
        ("duel random random --variant old-maid", "Nobody has a choice"),
        ("match --variant ulis --to 5 --rounds 5", "Give one of them"),
        ("tune --variant ulis --strategy greedy", "no parameters"),
        ("design --variant ulis --want 'trns<=4'", "Did you mean 'turns'"),
        ("design --variant ulis --want turns=4", "Cannot read the wish"),
        ("design --variant ulis --maximise skill --keep cards.A.drow", "Did you mean 'draw'"),
        (ADVISE + "--hand 'AH AH' --others 2", "AH is named twice"),
        (ADVISE + "--hand AH --others 30,30", "would hold 60 cards"),
        (ADVISE + "--hand AH --others 0", "each of others"),
        ("advise --variant cheat --hand AH --top 5H --others 2,2", "--top is for Eights"),
        ("report nowhere", "not a simcards folder"),
        ("replay --variant ulis --hand 5..2", "rising range"),
        ("replay", "either a run's folder, or --variant"),
    ],
)
def test_bad_input_exits_2_with_one_message_and_writes_nothing(cli, line, message):
    refused = cli(*shlex.split(line))
    assert (refused.code, refused.out, refused.err.count("Error:")) == (2, "", 1) and message in refused.err
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "format = 1\ngame = 'eights'",
        "format = 2",
        "format = 1\ngame = 'eights'\nstrategy = 'weighted'\nparameters = 3",
        "\0\1[[",
    ],
)
def test_a_damaged_strategy_file_is_named(cli, text):
    Path("tuned.toml").write_text(text)
    refused = cli("run", "--variant", "ulis", "--strategy", "tuned.toml")
    assert refused.code == 2 and "tuned.toml" in refused.err


def test_a_folder_that_holds_something_else_is_left_alone(cli):
    Path("thesis.txt").write_text("mine")
    refused = cli("compare", "--variant", "ulis", "--out", ".")
    assert refused.code == 2 and "thesis.txt" in refused.err and len(list(Path().iterdir())) == 1


@pytest.mark.parametrize("text", ["2e6", "2M", "2m", "2_000_000", "2,000,000", "2000k", 2e6, "0.002B"])
def test_ways_to_write_two_million(text):
    assert hand_count(text) == 2_000_000


def test_repeating_a_command_or_changing_an_option_just_works(cli):
    folders = [
        cli("run", "--variant", "ulis", "--json", *more).json["out"]
        for more in (["--hands", 50], ["--hands", 80], ["--hands", 50, "--seed", 1])
    ]
    assert folders[0] == folders[1] != folders[2] and folders[0].startswith("results/run-ulis-4p-")


def test_set_takes_bare_strings_and_warns_of_a_hidden_key(cli):
    shown = cli(
        "rules",
        "queen-of-hearts",
        "--set",
        "deal.starter=plain",
        "--set",
        "cards.K.plays_on=[Q,7]",
        "--set",
        "cards.2.draw=3",
        "--json",
    )
    assert (shown.json["values"]["deal.starter"], shown.json["values"]["cards.K.plays_on"]) == ("plain", ["7", "Q"])
    assert "Warning: cards.2.draw does not reach 2S" in shown.err


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "compare --variant ulis+stacking --variant uno --set 'cards.K.plays_on=[Q,7]' --strategy "
        "greedy --players 3 --seed 3",
        "impact --variant mau-mau --against pesten --method remove --method add",
        "sweep --variant cheat --over lie=0..1:0.5 --over claim.ranks=up,any",
        "tournament --variant go-fish --strategy 'memory(asks=2),biggest'",
        "duel greedy hoarder --variant ulis --margin 0.1",
        "match --variant old-maid --rounds 3",
        "tune --variant cheat --generations 2",
        "design --variant go-fish --minimise turns --trials 5 --keep ask",
        "advise --variant ulis --hand 'AH 8S' --top AS --debt 2 --others 2,6 --played '3C 4C'",
    ],
    ids=lambda line: line.split()[0],
)
def test_the_reports_command_reproduces_it_and_report_redraws_it(cli, line, monkeypatch):
    first = cli(*shlex.split(line), "--hands", 300, "--json", "--workers", 1).json
    page = Path(first["report"]).read_text()
    command = shlex.split(html.unescape(re.findall("<pre>(.*)</pre>", page)[-1]))
    again = cli(*command[1:], "--json", "--out", "again").json
    assert again["tables"] == first["tables"] and again["findings"] == first["findings"]
    Path(first["report"]).unlink()
    monkeypatch.setattr("simcards.sim.running.batch._batch_kernel", None)
    assert cli("report", first["out"]).code == 0 and Path(first["report"]).read_text() == page


@pytest.mark.slow
@pytest.mark.parametrize("hands", [1, 2, 7])
@pytest.mark.parametrize(
    "line",
    [
        "compare --variant ulis",
        "compare --variant old-maid",
        "run --variant cheat",
        "impact --variant mau-mau",
        "tournament --variant go-fish",
        "match --variant ulis",
        "duel greedy random --variant ulis",
        ADVISE + "--hand 'AH 3H' --others 2",
    ],
)
def test_a_handful_of_hands_gives_no_finding_and_no_crash(cli, line, hands):
    tables = cli(*shlex.split(line), "--hands", hands, "--json").json["tables"]
    assert not any(record.get("finding") for table in tables.values() for record in table)
    assert {record.get("estimate") for table in tables.values() for record in table} == {None}


def test_a_variant_that_never_ends_says_so_first(cli):
    Path("endless.toml").write_text("play.max_turns = 5")
    findings = cli("compare", "--variant", "endless.toml", "--hands", 200, "--json").json["findings"]
    assert "never end" in findings[0] and findings[0].startswith("In 100 hands in 100")


def test_users_text_stays_text_in_the_terminal(cli):
    Path("odd.toml").write_text('title = "[red]<b>\\u001b[2J{x}"\ncards.A.label = "\\u001b]0;x"\ncards.A.skip = true')
    for command in (
        ["rules", "odd.toml"],
        ["run", "--variant", "odd.toml", "--hands", 9],
        ["replay", "--variant", "odd.toml"],
    ):
        out = cli(*command).out
        assert "[red]<b>\\x1b[2J{x}" in out and "\x1b" not in out


def test_listings(cli):
    assert simcards.__version__ in cli("--version").out
    assert len(cli("variants", "--json").json["house_rules"]) == 18 and "mau-mau" in cli("variants").out
    assert "lie=0.3: add a false card to a true claim; a number from 0 to 1" in cli("strategies").out


@pytest.mark.parametrize(
    ("module", "use", "extra"),
    [
        ("pettingzoo", lambda: simcards.env("ulis"), "pettingzoo"),
        ("distributed", lambda: simcards.simulate("ulis", scheduler="127.0.0.1:1"), "dask"),
    ],
)
def test_a_missing_extra_names_its_install(monkeypatch, module, use, extra):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "simcards.api.pettingzoo_env", raising=False)
    with pytest.raises(simcards.SimcardsError, match=re.escape(f'pip install ".[{extra}]"')):
        use()
