"""A game of the kit is a variant like any other, and an edited one never gets old hands or old code."""

import io
import json
import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest
from helpers import ROOT, in_new_process

import simcards
from simcards import SimcardsError
from simcards.sim.games.registry import KIT_FILES

GAME = '''
import simcards
from scoring import worth
from simcards.kit import Game, Number, Option, Tally, Zone


class Mine(Game, players=range(2, 4), match_to=60, title="<b>Mine</b>"):
    """Play high cards."""

    hand = Zone(per="seat", seen_by="owner")
    pile = Zone(seen_by="all")
    aces = Tally("aces that are played", per="seat")
    cards = Option(3, "Each gets {value} cards.", tries=(4,), among=range(2, 9))

    def setup(self):
        self.deal(self.hand, self.cards)

    def turn(self, seat):
        card = self.choose(seat, "play", self.hand[seat])
        self.move(card, self.pile)
        self.score[seat] += worth(card)
        self.aces[seat] += card.rank == 14
        if len(self.hand[self.next]) == 1:
            self.end()


@simcards.strategy(game=Mine, ranges={"greed": (-1.0, 1.0)})
def high(view, card, greed=0.5):
    """Plays high."""
    return greed * card.rank + view.random()
'''
WORDS_OF_EIGHTS = re.compile(r"\b(go(es|ing)? out|debt|wild|draws?|fewest cards|Eights)\b")


@pytest.fixture(autouse=True)
def game_file(in_empty_folder):
    Path("my.py").write_text(GAME)
    Path("scoring.py").write_text("def worth(card):\n    return card.rank\n")


@pytest.mark.parametrize(
    "line",
    [
        "compare",
        "run",
        "impact",
        "explore",
        "cards",
        "match",
        "sweep --over play.cards=2,5",
        "design --minimise turns",
        "tournament",
        "duel high random",
        "tune --generations 1",
    ],
)
def test_a_command_answers_in_the_words_of_the_game_and_its_folder_opens_without_the_file(cli, line):
    folder = cli(*shlex.split(line), "--variant", "my.py", "--hands", 300, "--json").json["out"]
    page = simcards.report(folder).read_text(encoding="utf-8")
    text = re.sub(r"<(script|style).*?</\1>|<[^>]*>", " ", page, flags=re.S)
    assert "Play high cards." in text and "<b>Mine" not in page and not WORDS_OF_EIGHTS.findall(text)
    Path("my.py").unlink()
    assert simcards.report(folder).read_text(encoding="utf-8") == page


def test_a_tally_is_a_column_and_a_metric_and_agrees_with_the_events():
    run = simcards.simulate("my.py", hands=500)
    plays = simcards.events(run).query("event == 'play'")
    aces = plays.card.astype(str).str.startswith("A")
    assert list(aces.groupby([plays.hand, plays.seat]).sum()) == list(run.seats.aces)
    assert run.metrics.query("metric == 'aces'").estimate.item() == pytest.approx(run.hands.aces.mean())
    assert set(zip(plays.source, plays.zone, strict=True)) == {("hand", "pile")} and aces.sum() == run.hands.aces.sum()


def test_replay_and_events_ask_for_the_file_and_refuse_another(cli):
    simcards.simulate("my.py", hands=5, strategies="high,random,random", out="r")
    for command in ("replay", "events"):
        assert "Give it again: --variant my.py" in cli(command, "r").err
        assert cli(command, "r", "--variant", "my.py").code == 0
    Path("my.py").write_text(GAME.replace("Play high cards.", "Other words.") + "# and a comment\n")
    assert len(simcards.replay("r", variant="my.py")) == 6
    Path("scoring.py").write_text("def worth(card):\n    return card.rank % 3\n")
    assert "not the code" in cli("replay", "r", "--variant", "my.py").err


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("scoring.py", "card.rank", "card.rank+1"), ("my.py", "+= worth(card)", "+= worth(card) + 1")],
)
def test_an_edit_gets_new_code_and_no_old_hands(file, old, new):
    before = simcards.simulate("my.py", hands=50, out="r").seats.points
    Path(file).write_text(Path(file).read_text().replace(old, new))
    with pytest.raises(SimcardsError, match="other rules"):
        simcards.simulate("my.py", hands=50, out="r")
    assert list(simcards.simulate("my.py", hands=50).seats.points) == list(before + 2)


@pytest.mark.slow
def test_the_next_run_and_another_option_compile_nothing():
    code = (
        "import simcards; from numba.core import event\n"
        "with event.install_recorder('numba:compile') as seen:\n"
        "    simcards.simulate('my.py', hands=9, rules={'play.cards': %d})\n"
        "print(len(seen.buffer))"
    )
    cache = str(Path("cache").resolve())
    assert int(in_new_process(code % 3, SIMCARDS_CACHE_DIR=cache)) > 0
    assert in_new_process(code % 5, SIMCARDS_CACHE_DIR=cache) == "0"


def test_a_class_is_a_variant_and_follows_its_helpers(monkeypatch):
    monkeypatch.syspath_prepend(".")
    monkeypatch.delitem(sys.modules, "scoring", raising=False)  # that of an earlier test
    names = runpy.run_path("my.py")
    from_file = simcards.simulate("my.py:Mine", hands=20)
    assert simcards.simulate(names["Mine"], hands=20).seats.equals(from_file.seats)
    assert simcards.duel(names["Mine"], names["high"], "random", hands=2000).verdict == "better"
    assert "--variant my.py:Mine" in simcards.explore(names["Mine"], hands=50)._setup.commands.command_line


def test_a_file_of_keys_is_a_house_rule_and_never_names_code(cli):
    Path("four.toml").write_text(cli("rules", "my.py", "--set", "play.cards=4", "--toml").out)
    assert set(simcards.simulate("my.py+four.toml", hands=5).hands.turns) == {9}
    Path("my.py").write_text("open('ran', 'w')")
    for key in ("game", "extends"):
        Path("bad.toml").write_text(f'{key} = "my.py"')
        refused = cli("run", "--variant", "bad.toml")
        assert refused.code == 2 and "--variant my.py+bad.toml" in refused.err and not Path("ran").exists()


def test_a_rule_file_can_extend_a_built_in_game_of_the_kit():
    Path("short.toml").write_text('extends = "oh-hell"\nplayers = 3\n[play]\ncards = 2')
    assert set(simcards.simulate("short.toml", hands=5).hands.turns) == {6}


def test_a_game_plays_after_its_folder_was_opened_without_it():
    in_new_process("import simcards; simcards.compare('my.py', hands=20, out='r')", ".")
    again = "import simcards; simcards.report('r'); print(len(simcards.simulate('my.py', hands=5).hands))"
    assert in_new_process(again, ".") == "5"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("    ", "\t").encode(),
        lambda text: f"# coding: latin-1\n# café{text}".encode("latin-1"),
    ],
    ids=["windows", "tabs", "latin-1"],
)
def test_a_file_as_people_save_it_is_compiled_and_is_the_same_game(saved):
    clean = simcards.simulate("my.py", hands=20, out="r").seats
    Path("my.py").write_bytes(saved(GAME))
    assert simcards.simulate("my.py", hands=20, out="r").seats.equals(clean)


def test_a_folder_names_no_code_that_could_run():
    simcards.simulate("my.py", hands=5, out="r")
    Path("my.py").write_text("open('ran', 'w')")
    assert len(simcards.load("r").hands) == 5 and simcards.report("r").exists() and not Path("ran").exists()
    assert json.loads(Path("r/run.json").read_text())["rules"]["own_game"]["file"] == "my.py"


@pytest.mark.parametrize("like", KIT_FILES)
def test_new_writes_a_copy_that_plays_like_its_model(cli, like):
    assert cli("new", "my-copy.py", "--like", like).code == 0
    copy, model = simcards.Table("my-copy.py", seed=3), simcards.Table(like, seed=3)
    assert (copy.hands, copy.legal()) == (model.hands, model.legal()) and repr(copy).startswith("My Copy\n")
    assert "exists" in cli("new", "my-copy.py").err
    imports = re.findall(r"^(?:from|import) (\S+)", Path("my-copy.py").read_text(encoding="utf-8"), re.M)
    others = {name for name in imports if name.partition(".")[0] not in sys.stdlib_module_names}
    assert others - {"simcards"} == {"simcards.kit"} and not re.search(
        r"\._[a-z]", Path("my-copy.py").read_text(encoding="utf-8")
    )


def test_new_fills_in_the_home_folder(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert cli("new", "~/at-home.py").code == 0 and (tmp_path / "at-home.py").is_file()


def test_hearts_takes_a_hundred_lines_at_most():
    code = re.sub(r'""".*?"""', "", (ROOT / "sim/games/hearts.py").read_text(encoding="utf-8"), flags=re.S)
    assert len([line for line in code.splitlines() if line.strip()]) <= 100


def test_a_person_can_play_it_and_sees_only_his_own_cards(cli, monkeypatch):
    table = simcards.Table("my.py", seed=4)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"hint\n{table.hands[0][0]}\n{table.hands[0][1]}\n"))
    played = cli("play", "--variant", "my.py", "--seed", 4, "--strategy", "high").out
    before_his_move = played.partition("Hint")[0]
    assert "Seat 1: hand: three cards." in before_his_move and len(set(re.findall(r"\w+[♣♦♥♠]", before_his_move))) == 3
    assert "Hint: " in played and "place 1" in played


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (["advise", "--hand", "AH", "--top", "2H", "--others", "1"], "--top is for Eights"),
        (["balance", "--player", "a=random", "--player", "b=random"], "cannot deal each player"),
        (["run", "--set", "play.card=1"], "Did you mean 'play.cards'"),
        (["run", "--set", "play.cards=9"], "from 2 to 8"),
        (["run", "--strategy", "counter"], "Unknown strategy"),
        (["run", "--players", 4], "takes 2 to 3 players"),
    ],
)
def test_what_it_does_not_offer_is_refused(cli, words, refusal):
    refused = cli(*words, "--variant", "my.py")
    assert refused.code == 2 and refusal in refused.err
