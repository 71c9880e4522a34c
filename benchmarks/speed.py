"""The engine's speed, as ratios within one run."""

import functools
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from measuring import best_rates, per_second, show

import simcards
from simcards.analyses.advise.line_rollouts import judging_kernel
from simcards.analyses.advise.question import Situation
from simcards.sim.cards.names import USUAL
from simcards.sim.engine.columns import TURNS
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running.batch import GROUPS
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.running.special_kernels import WORTH_COMPILING
from simcards.strategies.catalogue import seat_all

HANDS = 50_000
LONG_RUN = 5_000_000  # hands
LONG_ROUNDS = 5

Yardstick = Callable[[int], float]  # from a number of hands to limit.c's turns a second


def built(program: Path, *flags: str) -> Yardstick | None:
    build = ["cc", "-O3", "-march=native", *flags, str(Path(__file__).with_name("limit.c")), "-o", str(program)]
    if not shutil.which("cc") or subprocess.run(build, capture_output=True).returncode:
        return None

    def run(hands: int) -> float:
        words = subprocess.check_output([program, str(hands)], text=True).split()
        return float(words[0]) * float(words[2])

    return run


def yardstick(folder: Path) -> Yardstick | None:
    """The faster of two builds, since older AMD processors run BMI2's `pdep` in slow microcode."""
    builds = [built(folder / "limit"), built(folder / "limit-plain", "-mno-bmi2")]
    working = [build for build in builds if build]
    if not working:
        print("Going on without limit.c: it needs a C compiler.")
        return None
    return max(working, key=lambda build: build(10 * HANDS))


def turn_rate(variant: str, strategy: Any = "random", hands: int = HANDS, **options: Any) -> Callable[[], float]:
    play = functools.partial(simcards.simulate, variant, None, hands, strategy, **{"workers": 1} | options)
    simcards.simulate(variant, None, WORTH_COMPILING, strategy, **options)  # so that each has a kernel of its own
    turns = play().hands.turns.sum()
    return lambda: per_second(play, turns)


def rate_for_winners(variant: str) -> Callable[[], float]:
    """In turns a second, as a contest between strategies plays them."""
    rules = resolve(variant)
    lineup = Lineup(rules, seat_all(None, rules), 0).for_its_winners()

    def play() -> int:
        with Runner(workers=1) as runner:
            return int(next(runner.totals([(lineup, range(LONG_RUN))])).hands[:, TURNS].sum())

    turns = play()
    return lambda: per_second(play, turns)


def engines(limit: Yardstick | None) -> None:
    games = ("standard", "cheat", "go-fish", "old-maid")
    contestants = {variant: turn_rate(variant, hands=LONG_RUN) for variant in games}
    contestants["counter"] = turn_rate("standard", "counter", LONG_RUN)
    contestants["winners"] = rate_for_winners("standard")
    if limit:
        contestants["limit.c"] = functools.partial(limit, LONG_RUN)
    rates = best_rates(contestants, LONG_ROUNDS)
    for name in ["limit.c", *games] if limit else games:
        turns = simcards.simulate(name.replace("limit.c", "standard")).hands.turns.mean()
        detail = f"{rates[name] / turns:>11,.0f} hands/s, {rates[name] / 1e6:.1f}M turns/s"
        if limit and name != "limit.c":
            target = "0.65" if name == "standard" else "0.2"
            show(f"{name} on one worker, against limit.c", rates[name] / rates["limit.c"], target, detail)
        else:
            print(f"{name:<79}{detail}")
    if limit:
        show("standard, only its winners, against limit.c", rates["winners"] / rates["limit.c"], "0.7")
    show("counter in every seat, against random", rates["counter"] / rates["standard"], "0.33")


def workers_and_disk(folder: Path) -> None:
    hands = 20 * HANDS

    def to_disk(workers: int) -> float:
        shutil.rmtree(folder / "run", ignore_errors=True)
        return per_second(
            lambda: simcards.simulate("standard", hands=hands, workers=workers, out=folder / "run"), hands
        )

    def in_memory(workers: int) -> float:
        return per_second(lambda: simcards.simulate("standard", hands=hands, workers=workers), hands)

    rates = best_rates({"one": lambda: in_memory(1), "two": lambda: in_memory(2), "disk": lambda: to_disk(2)}, 7)
    size = sum(path.stat().st_size for path in (folder / "run").rglob("*.parquet")) / hands
    show("two workers against one", rates["two"] / rates["one"], "1.8", f"{rates['two']:>11,.0f} hands/s")
    show(
        "writing Parquet against memory, on two workers",
        rates["disk"] / rates["two"],
        "0.7",
        f"{size:>11.0f} bytes a hand",
    )


def own_strategy() -> None:
    @simcards.strategy
    def my_hoarder(view: simcards.EightsView, card: simcards.EightsCard) -> float:
        return -2.0 * card.wild - card.answers

    @my_hoarder.suit
    def longest(view: simcards.EightsView, suit: int) -> float:
        return view.in_suit(suit)

    start = time.perf_counter()
    simcards.simulate("standard", hands=1, strategies=my_hoarder)
    show("seconds to compile a user's strategy", time.perf_counter() - start, "under 2")
    rates = best_rates({"own": turn_rate("standard", my_hoarder), "built in": turn_rate("standard", "hoarder")})
    show("a user's strategy against the same built in", rates["own"] / rates["built in"], "0.8")


def own_effect() -> None:
    @simcards.effect
    def boomerang(table: simcards.EffectTable) -> None:
        table.draw(table.previous, 3)

    own = turn_rate("standard", rules={"cards.K.effect": "boomerang"}, effects=[boomerang])
    rates = best_rates({"own": own, "built in": turn_rate("standard", rules={"cards.K.draw_previous": 3})})
    show("an own effect against the same built in", rates["own"] / rates["built in"], "0.7")


def own_deck() -> None:
    spelled_out = str(Path(__file__).parent.parent / "examples/own-uno.toml")
    for strategy in ("random", "counter"):
        rates = best_rates({"own": turn_rate(spelled_out, strategy), "usual": turn_rate("uno", strategy)})
        show(f"uno as an own deck against the usual one, {strategy}", rates["own"] / rates["usual"], "0.6")


def events() -> None:
    hands = 100_000
    play = functools.partial(simcards.simulate, "ulis", hands=hands, workers=1)
    log = functools.partial(simcards.events, play(), workers=1)
    rates = best_rates({"play": lambda: per_second(play, hands), "events": lambda: per_second(log, hands)}, 7)
    show("the time for events, against that for playing", rates["play"] / rates["events"], "under 10")


def rollouts() -> None:
    rules = resolve("standard")
    lineup = Lineup(rules, seat_all("counter", rules), 0)
    situation = Situation(
        USUAL.parse_faces("AH 3H 9H 5C 4C KD 6S QS"), [8, 8, 8], USUAL.parse_face("5H"), [], 0, None, rules.cards
    )
    state = situation.set_up(lineup, lineup.new_state()).state
    state.seats[0].use_as_policy()
    judge = judging_kernel(rules.game)
    empty_plans = np.full((4, 1, 3), -1)
    play = functools.partial(judge, state, 0, 0, 10_000, empty_plans, np.zeros((2, GROUPS, 4)))
    turns = play()
    rates = best_rates(
        {
            "rollouts": lambda: per_second(play, turns),
            "counter": turn_rate("standard", "counter"),
            "random": turn_rate("standard"),
        }
    )
    show("rollouts against batches of the same players", rates["rollouts"] / rates["counter"], "0.5")
    show("rollouts against batches of random players", rates["rollouts"] / rates["random"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        engines(yardstick(Path(scratch)))
        own_strategy()
        own_effect()
        own_deck()
        workers_and_disk(Path(scratch))
        events()
        rollouts()
