"""The kit beside blackjack.c and OpenSpiel, which `make peers` installs, and its wait for the compiler."""

import os
import random
import subprocess
import tempfile
from pathlib import Path

import pyspiel
from measuring import best_rates, command, per_second, show
from peers import dealt

import simcards

OUR_HANDS = 2_000_000  # a job that is long enough to get its rules folded in
ROUNDS_OF_BLACKJACK = 10_000_000
DEALS, ROLLOUTS = 100, 1000
GAMES = {"hearts": ("hearts", "30"), "oh-hell": ("oh_hell(players=4,num_tricks_fixed=7)", "30")}


def blackjack_rounds_a_second(rules: dict[str, int]) -> float:
    options = {"strategies": "basic", "rules": rules, "totals": True, "workers": 1}
    return per_second(lambda: simcards.simulate("blackjack", hands=ROUNDS_OF_BLACKJACK, **options), ROUNDS_OF_BLACKJACK)


def against_blackjack_in_c() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder) / "blackjack", Path(__file__).with_name("blackjack.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        contestants = {
            "ours": lambda: blackjack_rounds_a_second({}),
            "always shuffled": lambda: blackjack_rounds_a_second({"play.cut": 0}),
            "C": lambda: float(subprocess.check_output([program, str(5 * ROUNDS_OF_BLACKJACK)]).split()[0]),
        }
        rates = best_rates(contestants, rounds=5)
    detail = f"{rates['ours']:>9,.0f} against {rates['C']:,.0f} rounds/s"
    show("blackjack under basic, against blackjack.c", rates["ours"] / rates["C"], "0.2", detail)
    show("shuffled after every round, against the usual shoe", rates["always shuffled"] / rates["ours"])


def against_openspiel(variant: str, theirs: str, target: str) -> None:
    """Our hands include the shuffle and the deal. Its rollouts begin after the deal, and its bots before it."""
    game = pyspiel.load_game(theirs)
    search = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(ROLLOUTS, 0), 1.0, 1, 1000, False, 0, False)
    deals = [dealt(game) for _ in range(DEALS)]
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def whole_hands() -> None:
        for seed in range(DEALS * ROLLOUTS // 10):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)

    rates = best_rates(
        {
            "ours": lambda: per_second(lambda: simcards.simulate(variant, hands=OUR_HANDS, workers=1), OUR_HANDS),
            "rollouts": lambda: per_second(lambda: list(map(search.mcts_search, deals)), DEALS * ROLLOUTS),
            "whole hands": lambda: per_second(whole_hands, DEALS * ROLLOUTS // 10),
        },
        rounds=5,
    )
    for name, its_target in (("rollouts", target), ("whole hands", "")):
        detail = f"{rates['ours']:>9,.0f} against {rates[name]:,.0f} hands/s"
        show(f"{variant} against OpenSpiel's C++ {name}", rates["ours"] / rates[name], its_target, detail)


def first_and_next_run(variant: str) -> tuple[float, float]:
    """In seconds, with an empty cache. A game of the kit is a user's copy, so its first run is checked too."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = os.environ | {"SIMCARDS_CACHE_DIR": str(folder / "cache")}
        if variant != "ulis":
            command(["new", "my.py", "--like", variant], folder, environment)
        run = ["run", "--variant", "ulis" if variant == "ulis" else "my.py", "--hands", "1000", "--seed"]
        first, _ = command([*run, "1"], folder, environment)
        then, _ = command([*run, "2"], folder, environment)
    return first, then


def waiting() -> None:
    first_of_ulis, next_of_ulis = first_and_next_run("ulis")
    for variant in ("oh-hell", "hearts", "rummy"):
        first, then = first_and_next_run(variant)
        show(
            f"the first run of {variant}, against ulis",
            first / first_of_ulis,
            "1",
            f"{first:.1f} s, {first_of_ulis:.1f} s",
        )
        show(f"the next run of {variant}, against ulis", then / next_of_ulis, "", f"{then:.1f} s, {next_of_ulis:.1f} s")


if __name__ == "__main__":
    random.seed(0)
    against_blackjack_in_c()
    for ours, (its, goal) in GAMES.items():
        against_openspiel(ours, its, goal)
    waiting()
