"""The claims on the pages of `match` with a bankroll, and without rivals."""

import shlex

import pytest
from claim_checker import faults
from helpers import ROOT

CASINO = ROOT / "tests/analyses/match/casino.py"


@pytest.mark.parametrize("hands", [7, 300, 20_000])
@pytest.mark.parametrize(
    "line",
    [
        f"'{CASINO}:Wheel' --rounds 20",
        f"'{CASINO}:Wheel' --rounds 20 --bankroll 5.5 --strategy timid,bold,random",
        f"'{CASINO}:Wheel' --rounds 1 --bankroll 1",
        f"'{CASINO}:Wheel' --rounds 5 --bankroll 1000",
        f"'{CASINO}:Pennies' --rounds 10 --bankroll 3",
        f"'{CASINO}:Together'",
        f"'{CASINO}:Together' --to 3",
        "uno+two-teams+winner-collects --aim points --rounds 4 --bankroll 3 --set play.max_turns=40",
    ],
    ids=lambda line: line.rpartition(":")[2],
)
def test_claims_about_an_evening(cli, line, hands):
    assert faults(cli("match", "--variant", *shlex.split(line), "--hands", hands, "--json").json["out"]) == []
