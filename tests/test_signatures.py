"""No seed gives other hands unnoticed."""

import copy
import json
from pathlib import Path

import pytest
import signatures


@pytest.mark.parametrize("game", signatures.GAMES)
def test_the_hands_are_those_that_were_recorded(game):
    recorded, now = signatures.read().get(game), signatures.signatures_of(game)
    assert not recorded or signatures.unannounced_changes(game, recorded, now) == []
    assert now == recorded, "Record them anew, with `make signatures`."


@pytest.mark.parametrize(
    ("of_game", "of_player", "refusal"),
    [
        (0, 0, "random plays other hands"),
        (1, 0, ""),
        (0, 1, ""),
        (-1, 1, "gone down"),
        (1, -1, "gone down"),
    ],
)
def test_other_hands_are_recorded_only_with_a_raised_behaviour(monkeypatch, of_game, of_player, refusal):
    now = {"old-maid": signatures.signatures_of("old-maid")}
    before = copy.deepcopy(now)
    random = before["old-maid"]["players"]["random"]
    random["hands"]["old-maid"] = "other hands"
    random["behaviour"] -= of_player
    before["old-maid"]["behaviour"] -= of_game
    Path("signatures.json").write_text(json.dumps(before))
    monkeypatch.setattr(signatures, "FILE", Path("signatures.json"))
    monkeypatch.setattr(signatures, "GAMES", ["old-maid"])
    if refusal:
        with pytest.raises(SystemExit, match=refusal):
            signatures.record()
    else:
        signatures.record()
    assert signatures.read() == (before if refusal else now)
