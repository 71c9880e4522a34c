"""Decisions a second beside OpenSpiel and RLCard, which `make peers` installs."""

import functools
import importlib.util
import random
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from measuring import best_rates, per_second, show

import simcards

# OpenSpiel's crazy_eights with one draw, in our keys.
CRAZY_EIGHTS = {
    "deal.cards": 5,
    "deal.starter": "plain",
    "draw.then_play": True,
    "calls.last_card": 0,
    "cards.8.wild": True,
    "cards.8.names_suit": True,
}
THEIR_CRAZY_EIGHTS = "crazy_eights(players={players},max_draw_cards=1,reshuffle=true,max_turns=1000)"


def chance_move(state: Any) -> int:
    actions, weights = zip(*state.chance_outcomes(), strict=True)
    return random.choices(actions, weights)[0]


def dealt(game: Any) -> Any:
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(chance_move(state))
    return state


def our_rate(variant: str, rules: dict[str, Any], passes: bool = False) -> Any:
    """A decision is a move of a `Table`. With `passes`, a draw that ends a turn counts twice, as in OpenSpiel."""
    moves = simcards.replay(variant=variant, rules=rules, hand=range(1000))
    decisions = (len(moves) + passes * (moves.groupby(["hand", "turn"]).move.last() == "draw").sum()) / 1000
    return lambda: per_second(
        lambda: simcards.simulate(variant, 4, 100_000, rules=rules, workers=1), 100_000 * decisions
    )


def against_openspiel() -> None:
    import pyspiel

    game = pyspiel.load_game(THEIR_CRAZY_EIGHTS.format(players=4))

    def from_python(hands: int) -> int:
        decisions = 0
        for _ in range(hands):
            state = game.new_initial_state()
            while not state.is_terminal():
                decisions += not state.is_chance_node()
                state.apply_action(random.choice(state.legal_actions()))  # one pack: its cards are equally likely
        return decisions

    def driven() -> float:
        start = time.perf_counter()
        return from_python(300) / (time.perf_counter() - start)

    # Its C++ rollouts pick uniformly too, but do not count their moves.
    # Python reaches them through a tree search of one step.
    decisions = from_python(3000) / 3000
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(20, 0), 1.0, 1, 1000, False, 0, False)
    deals = [dealt(game) for _ in range(100)]
    rates = best_rates(
        {
            "ours": our_rate("plain", CRAZY_EIGHTS, passes=True),
            "its C++ rollouts": lambda: per_second(lambda: list(map(bot.mcts_search, deals)), 2000 * decisions),
            "driven from Python": driven,
        }
    )
    for name in ("its C++ rollouts", "driven from Python"):
        detail = f"{rates['ours']:>11,.0f} against {rates[name]:,.0f} decisions/s"
        show(f"against OpenSpiel, {name}", rates["ours"] / rates[name], "10" if "C++" in name else "", detail)


def against_rlcard() -> None:
    from rlcard.games.uno.game import UnoGame

    def theirs() -> float:
        """Its bare game, without the slower environment around it."""
        start, decisions, game = time.perf_counter(), 0, UnoGame(num_players=4)
        for _ in range(300):
            game.init_game()
            while not game.is_over():
                game.step(random.choice(game.get_legal_actions()))
                decisions += 1
        return decisions / (time.perf_counter() - start)

    rates = best_rates({"ours": our_rate("uno", {"play.must_play": True, "calls.last_card": 0}), "theirs": theirs})
    show(
        "against RLCard's UNO",
        rates["ours"] / rates["theirs"],
        "",
        f"{rates['ours']:>11,.0f} against {rates['theirs']:,.0f} decisions/s",
    )


class Stopwatch:
    """Adds up the time spent in some calls."""

    seconds = 0.0

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        start = time.perf_counter()
        result = function(*arguments)
        self.seconds += time.perf_counter() - start
        return result


def environment_against_rlcard() -> None:
    """Ours counts only the learner's steps, though it also plays three opponents. RLCard's counts every seat's."""
    import rlcard

    their_env, our_env = rlcard.make("uno"), simcards.gym_env("uno", 4, "counter", num_envs=256)
    chance = np.random.default_rng(0)

    def their_hands(stopwatch: Stopwatch) -> int:
        steps = 0
        for _ in range(100):
            state, _ = stopwatch.call(their_env.reset)
            while not their_env.is_over():
                state, _ = stopwatch.call(their_env.step, random.choice(list(state["legal_actions"])))
                steps += 1
        return steps

    def our_hands(stopwatch: Stopwatch) -> int:
        seen, _ = stopwatch.call(our_env.reset)
        for _ in range(200):
            mask = seen["action_mask"]
            actions = (mask * (1 + chance.random(mask.shape, np.float32))).argmax(axis=1)
            seen, *_ = stopwatch.call(our_env.step, actions)
        return 200 * our_env.num_envs

    def rate(play: Callable[[Stopwatch], int], with_policy: bool) -> float:
        stopwatch, start = Stopwatch(), time.perf_counter()
        steps = play(stopwatch)
        return steps / (time.perf_counter() - start if with_policy else stopwatch.seconds)

    for name, with_policy, target in (("against RLCard's", False, "20"), ("and a random policy", True, "")):
        ours, theirs = (functools.partial(rate, play, with_policy) for play in (our_hands, their_hands))
        rates = best_rates({"ours": ours, "theirs": theirs})
        detail = f"{rates['ours']:>11,.0f} against {rates['theirs']:,.0f} steps/s"
        show(f"the vector environment {name}", rates["ours"] / rates["theirs"], target, detail)


if __name__ == "__main__":
    random.seed(0)
    contests = [("pyspiel", against_openspiel), ("rlcard", against_rlcard), ("rlcard", environment_against_rlcard)]
    for module, compare in contests:
        if importlib.util.find_spec(module):
            compare()
        else:
            print(f"{module} is not installed, so it is left out. `make peers` installs it.")
