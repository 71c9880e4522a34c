"""The core of `Game` is enough: two games that are nothing like Eights go through the commands on it alone."""

import dataclasses
import math
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from bare_games import BARE_HEARTS, BARE_WAR

import simcards
from simcards.sim.games.registry import GAMES
from simcards.sim.rulefiles.spelling import TOP_KEYS
from simcards.strategies import built_in
from simcards.strategies.definition import random_player

# Means and their standard errors, from a separate program. War's turns are published too: 270.62 (kevinabrandon/kbWar).
FIGURES = {
    "war": {"turns": (268.97249, 1.31866), "win_first": (0.49796, 0.00299)},
    "hearts": {"turns": (52, 0), "points_first": (6.5923, 0.03092), "points_squared": (367.88336, 0.85326)},
}
WORDS_OF_EIGHTS = re.compile(r"\b(go(es|ing)? out|debt|wild|draws?|stock|fewest cards|Eights)\b")


@pytest.fixture(params=[BARE_WAR, BARE_HEARTS], ids=lambda game: game.name)
def game(request, monkeypatch):
    game = request.param
    monkeypatch.setitem(GAMES, game.name, game)
    monkeypatch.setitem(TOP_KEYS, "game", dataclasses.replace(TOP_KEYS["game"], options=tuple(GAMES)))
    monkeypatch.setattr(built_in, "_players_of", lambda game: [SimpleNamespace(one=random_player(game.name, ""))])
    Path(game.baseline).write_text(f'game = "{game.name}"\nplayers = {game.seats[0]}')
    return game


def test_it_agrees_with_a_separate_program(game):
    run = simcards.simulate(game.baseline, hands=30_000)
    first = run.seats[run.seats.seat == 0]
    squares = (run.seats.points**2).groupby(run.seats.hand).sum()
    values = {"turns": run.hands.turns, "win_first": first.win, "points_first": first.points, "points_squared": squares}
    for name, (expected, error) in FIGURES[game.name].items():
        assert abs(values[name].mean() - expected) <= 4.5 * math.hypot(error, values[name].sem()), name


@pytest.mark.parametrize("command", ["compare", "run", "impact", "explore", "cards", "match", "sweep", "design"])
def test_a_command_answers_in_the_words_of_the_game(game, cli, command):
    own = {"sweep": ["--over", f"{next(iter(game.keys))}=1,2"], "design": ["--minimise", "turns"]}.get(command, [])
    folder = cli(command, "--variant", game.baseline, "--hands", 300, *own, "--json").json["out"]
    page = simcards.report(folder).read_text(encoding="utf-8")
    text = re.sub(r"<(script|style).*?</\1>|<[^>]*>", " ", page, flags=re.S)
    assert f"Play {game.title} as usual." in page and not WORDS_OF_EIGHTS.findall(text)


def test_its_hands_are_replayed_logged_and_played_at_a_table(game):
    run = simcards.simulate(game.baseline, hands=3, out="run")
    assert list(simcards.replay("run", "0..2").groupby("hand").turn.max()) == list(run.hands.turns)
    assert (simcards.events(run).event == "deal").sum() == 3 * 52
    table = simcards.Table(game.baseline)
    while moves := table.legal():
        table.move(moves[0])
    assert sum(table.result["win"]) == 1


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (["advise", "--hand", "AH", "--top", "2H", "--others", "1"], "cannot read a position"),
        (["balance", "--player", "a=random", "--player", "b=random"], "cannot deal each player"),
        (["run", "--set", "cards.K.effect=mine"], "is a key of Eights"),
    ],
)
def test_what_it_does_not_offer_is_refused(game, cli, words, refusal):
    refused = cli(*words, "--variant", game.baseline)
    assert refused.code == 2 and refusal in refused.err
