"""How well `learnt`, `learn` and `exploit` do at their defaults: learning.py [--seeds 0,1,2] [--share 1] [CASE ...]

Each full training takes one to two minutes. With --share it gets that share of its usual work.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from exploitability import exploitability
from measuring import best_rates, per_second, show

import simcards
from simcards.analyses.experiments.budget import other_seed
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.learning import affordable, trained_in
from simcards.analyses.experiments.probes import Contest, Takings
from simcards.sim.engine.columns import TURNS
from simcards.sim.rulefiles.catalogue import built_in
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running import batch, special_kernels
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.strategies.built_in import built_ins
from simcards.strategies.catalogue import find, seat_all
from simcards.strategies.learning.player import Home, Learnt
from simcards.strategies.learning.settings import USUAL_WORK, TrainingSettings

SLOW = ("search", "learnt")
DRAFTS = Path(__file__).parent.parent / "tests/inputs/drafts"
WITH_CHOICES = ("golf", "goofspiel", "hearts", "kuhn-poker", "leduc-poker", "makao", "oh-hell", "president", "rummy")
EXACT_GAINS = {"kuhn-poker": 11 / 24, "leduc-poker": 2.3736}


@dataclass
class Trial:
    """One training, as the commands make it."""

    lab: Lab
    seed: int
    share: float

    def train(self, variant: str, players: int | None, against: str | None = None) -> None:
        rules = resolve(variant, players, quiet=True)
        self.name = f"{variant}, {rules.players} players, seed {self.seed}"
        self.fresh = Lineup(rules, seat_all(None, rules), other_seed(self.seed, 2))
        opponent = find(against, rules.game) if against else None
        expert = find("expert", rules.game) if "expert" in built_ins(rules.game) else None
        work = self.share * USUAL_WORK
        settings = TrainingSettings(rules, other_seed(self.seed, 1), opponent, None, work, sparring=expert)
        self.network = trained_in(self.lab, settings).network
        self.player = find(Learnt(Home.of(rules), (self.network,)).as_strategy(rules.game, "learnt", ""), rules.game)

    def among(self, others: str, hands: int, player: str = "") -> Takings:
        game = self.fresh.game
        lone = find(player, game) if player else self.player
        return self.lab.read(Contest.of(lone, find(others, game), self.fresh, hands))

    def show_wins(self, others: str, target: float, hands: int = 200_000) -> None:
        takings = self.among(others, hands)
        team = self.fresh.rules.team_size
        detail = f"±{100 * team * takings.payoff.half_width():.1f}, {100 * takings.stalled.value:.1f}% stalled"
        show(f"{self.name}, among {others}", 100 * team * takings.payoff.value, f"{target:.1f}", detail)

    def show_speed(self, other: str, hands: int, other_hands: int, target: str) -> None:
        def turns_a_second(lineup: Lineup, hands: int) -> float:
            special_kernels.announce([(lineup, range(10**8))])
            turns = batch.play(lineup, range(hands)).hands[TURNS].sum()
            return per_second(lambda: batch.play(lineup, range(hands)), turns)

        ours, theirs = (self.fresh.all_playing(one) for one in (self.player, find(other, self.fresh.game)))
        contestants = {
            "ours": partial(turns_a_second, ours, hands),
            other: partial(turns_a_second, theirs, other_hands),
        }
        rates = best_rates(contestants, rounds=3)
        show(f"{self.name}, speed against {other}", rates["ours"] / rates[other], target)


def eights(variant: str, players: int, target: float, trial: Trial) -> None:
    trial.train(variant, players)
    trial.show_wins("counter", target)
    trial.show_wins("expert", 100 / players)
    trial.show_speed("counter", 20_000, 100_000, "0.2")


def reply(variant: str, players: int, others: str, target: float, trial: Trial) -> None:
    trial.train(variant, players, others)
    trial.show_wins(others, target, 2000 if variant == "cheat" else 200_000)


def among_experts(variant: str, trial: Trial) -> None:
    trial.train(variant, None)
    trial.show_wins("expert", 100 / trial.fresh.rules.sides, 4000 if "cheat" in variant else 50_000)


def house_rules(variant: str, trial: Trial) -> None:
    trial.train(variant, None)
    rules = trial.fresh.rules
    written = [trial.among("counter", 50_000, name).payoff.value for name in built_ins(rules.game) if name not in SLOW]
    trial.show_wins("counter", 100 * max(written) * rules.team_size, 50_000)


def among_searchers(variant: str, trial: Trial) -> None:
    """The player of ten seconds, for as many hands as take about as long."""
    rules = resolve(variant)
    learnt, search = find(f"learnt(training={1 + trial.seed})", rules.game), find("search", rules.game)
    table = Lineup(rules, (search,) * rules.players, trial.seed)
    edge = trial.lab.read(Contest.for_edge(learnt, search, table, affordable(table, 100_000, 15e6))).edge
    edge *= 1 if rules.payoff.is_points else 100
    show(f"{rules.name}, training {1 + trial.seed}, gain on search", edge.value, "0", f"±{edge.half_width():.2f}")


def habits(variant: str, players: int, trial: Trial) -> None:
    result = simcards.learn(variant, players=players, seed=trial.seed)
    part = result.together.query("metric == 'part'").estimate.item()
    show(f"{variant}, seed {trial.seed}, the habits' part of the gain", part, "0.5", f"{len(result.habits)} habits")


def poker(variant: str, target: str, trial: Trial) -> None:
    trial.train(variant, 2)
    show(f"{trial.name}, exploitability in 1/100", 100 * exploitability(variant, trial.network), f"under {target}")


def reply_in_poker(variant: str, target: str, trial: Trial) -> None:
    trial.train(variant, 2, "random")
    gain = trial.among("random", 2_000_000).gain_on(trial.among("random", 2_000_000, "random"))
    percent = gain * (100 / EXACT_GAINS[variant])
    show(f"{trial.name}, % of the exact gain", percent.value, target, f"±{percent.half_width():.1f}")


CASES: dict[str, Callable[[Trial], None]] = {
    "uno": partial(eights, "uno", 2, 60.8),
    "standard": partial(eights, "standard", 2, 66.0),
    "ulis": partial(eights, "ulis", 4, 30.1),
    "exploit:uno": partial(reply, "uno", 2, "counter", 58),
    "exploit:standard": partial(reply, "standard", 2, "counter", 61),
    "exploit:ulis": partial(reply, "ulis", 4, "counter", 28),
    "exploit:cheat": partial(reply, "cheat", 4, "expert", 35),
    "exploit:go-fish": partial(reply, "go-fish", 4, "memory", 35),
    "exploit:kuhn-poker": partial(reply_in_poker, "kuhn-poker", "95"),
    "exploit:leduc-poker": partial(reply_in_poker, "leduc-poker", "90"),
    "kuhn-poker": partial(poker, "kuhn-poker", "3"),
    "leduc-poker": partial(poker, "leduc-poker", "8"),
    **{f"short:{variant}": partial(among_searchers, variant) for variant in WITH_CHOICES},
    "short:scopa": partial(among_searchers, str(DRAFTS / "scopa.py")),
    **{
        f"habits:{variant}": partial(habits, variant, size)
        for variant, size in (("uno", 2), ("standard", 2), ("hearts", 4))
    },
    **{f"experts:{name}": partial(among_experts, name) for name in built_in("variants") if name != "old-maid"},
    **{f"house:{name}": partial(house_rules, f"uno+{name}") for name in ("stacking", "jump-in", "two-teams")},
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"{', '.join(CASES)}; or house:VARIANT for any rules of Eights")
    parser.add_argument("--seeds", default="0,1,2")
    parser.add_argument("--share", type=float, default=1.0)
    given = parser.parse_args()
    with Runner() as runner:
        for case in given.cases or CASES:
            measure = CASES.get(case) or partial(house_rules, case.removeprefix("house:"))
            for seed in map(int, given.seeds.split(",")):
                measure(Trial(Lab(runner), seed, given.share))
