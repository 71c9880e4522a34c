"""`simcards play`, typed into as a person would."""

import random
import re
import sys

import pytest

import simcards

OFFERED = re.compile(r"\(([^()]*)\): $")


class Person:
    """Stands in for standard input. He types the given lines, and then picks among the moves on offer."""

    def __init__(self, capsys, lines=(), pick=lambda moves: moves[0]):
        self.capsys, self.lines, self.pick, self.read = capsys, list(lines), pick, ""

    def isatty(self):
        return False

    def readline(self):
        self.read += self.capsys.readouterr().out
        if self.lines:
            return self.lines.pop(0)
        moves = OFFERED.search(self.read)[1].split(", ")
        return self.pick([move for move in moves if move != "..."]) + "\n"


@pytest.fixture
def play(cli, capsys, monkeypatch):
    def run(*arguments, **how):
        person = Person(capsys, **how)
        monkeypatch.setattr(sys, "stdin", person)
        outcome = cli("play", *arguments)
        assert outcome.code == 0, outcome.err
        return person.read + outcome.out

    return run


@pytest.mark.parametrize(
    "variant",
    ["uno", "uno-no-mercy+runs+answer-skips", "uno+challenge+two-teams+jump-in", "cheat", "authors", "old-maid"],
)
def test_a_hand_can_be_played_to_its_end(play, variant):
    said = play("--variant", variant, "--seed", 4, "--set", "play.max_turns=120", pick=random.Random(0).choice)
    assert len(re.findall(r"^Seat \d \(\w+\): place \d", said, re.M)) == 4 and "not a move" not in said


def test_the_hand_is_that_of_a_run_with_the_same_choices(play):
    def first_legal(seen):
        return seen["action_mask"].argmax()

    said = play("--variant", "standard", "--seed", 9, "--strategy", "greedy")
    run = simcards.simulate("standard", 4, 1, [simcards.agent(first_legal), *["greedy"] * 3], seed=9)
    assert re.findall(r"place (\d), points: (\d+)", said) == [
        (str(s.place), str(s.points)) for s in run.seats.itertuples()
    ]


def test_only_your_own_cards_are_shown(play):
    said = "".join(play("--variant", "uno+seven-zero", "--seed", seed, "--seat", 2) for seed in range(4))
    draws = re.findall(r"^Seat [013] \(counter\) (?:draws|pays)[^.;,]*", said, re.M)
    assert len(draws) > 5 and all(
        re.search(r"\w+ cards?", draw) and not re.search("Red|Green|Blue|Yellow|Wild", draw) for draw in draws
    )


def test_a_mistake_asks_again_and_a_hint_is_a_legal_move(play):
    said = play("--variant", "uno", "--seed", 2, lines=["purple 11\n", "hint\n", "rules\n", "quit\n"])
    offered = re.findall(r"\(([^()]*)\): ", said)
    assert len(offered) == 4 and len(set(offered)) == 1 and "'purple 11' is not a move now" in said
    assert re.search(r"Hint: ([^,.]+)", said)[1] in offered[0].split(", ") and "unfinished" in said


def test_asking_for_hints_does_not_change_the_hand(play):
    plain, hinted = (play("--variant", "uno", "--seed", 2, lines=lines) for lines in ([], ["hint\n"] * 2))
    assert plain.splitlines()[-5:] == hinted.splitlines()[-5:]


def test_the_end_of_input_leaves_the_hand(play):
    assert "unfinished" in play("--variant", "uno", lines=[""])
