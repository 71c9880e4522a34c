"""How strong players fare against the reference player: strength.py search|tune|expert [HANDS]"""

import sys

import simcards
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import Contest
from simcards.reports.text.number_format import WIN
from simcards.sim.games.eights.game import SIX_VERSIONS
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.strategies.catalogue import find, seat_all


def searching(variant: str, hands: int) -> str:
    cells = []
    for players, rollouts in ((2, 200), (2, 1000), (4, 1000)):
        rules = resolve(variant, players)
        base = Lineup(rules, seat_all("counter", rules), 0)
        search = find(f"search(rollouts={rollouts})", rules.game)
        with Runner() as runner:
            wins = Lab(runner).read(Contest.of(search, base.players[0], base, hands)).payoff
        cells.append(f"{players} players, {rollouts} rollouts: {wins.value:.1%} ± {100 * wins.half_width():.1f}")
    return " | ".join(cells)


def tuning(variant: str, hands: int) -> str:
    table = simcards.tune(variant, players=4, hands=hands).tuning
    return WIN.both(next(table[table.case == "tuned"].itertuples()))


def expertise(variant: str, hands: int) -> str:
    rules = resolve(variant, 4)
    base = Lineup(rules, seat_all(rules.game.reference, rules), 0)
    with Runner() as runner:
        wins = Lab(runner).read(Contest.of(find("expert", rules.game), base.players[0], base, hands)).payoff
    return f"{wins.value:.1%} ± {100 * wins.half_width():.1f}"


if __name__ == "__main__":
    measure, hands, versions = {
        "search": (searching, 2000, SIX_VERSIONS),
        "tune": (tuning, 8000, SIX_VERSIONS),
        "expert": (expertise, 100_000, (*SIX_VERSIONS, "cheat", "go-fish", "authors")),
    }[sys.argv[1]]
    for version in versions:
        print(f"{version:<16}{measure(version, int(sys.argv[2]) if sys.argv[2:] else hands)}", flush=True)
