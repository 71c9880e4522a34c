"""Our figures beside OpenSpiel's on the same rules: openspiel_agreement.py [GAMES]. Needs `make peers`."""

import random
import sys
from collections import Counter

import pyspiel
from peers import CRAZY_EIGHTS, THEIR_CRAZY_EIGHTS, chance_move

import simcards

CARDS, FIRST_DEALER = 52, 52
OUR_HANDS = 1_000_000


def their_crazy_eights(games: int) -> dict[str, float]:
    """Each player plays a card whenever he can, and otherwise draws."""
    game, sums = pyspiel.load_game(THEIR_CRAZY_EIGHTS.format(players=4)), Counter()
    for _ in range(games):
        state, held, started, mover = game.new_initial_state(), [5] * 4, False, 0
        state.apply_action(FIRST_DEALER + 3)
        while not state.is_terminal():
            actions = state.legal_actions()
            if state.is_chance_node():
                sums["draws"] += started
                held[mover] += started
            else:
                started, mover, cards = True, state.current_player(), [action for action in actions if action < CARDS]
                actions = cards or actions
                sums["plays"] += bool(cards)
                held[mover] -= bool(cards)
            state.apply_action(random.choice(actions))
        sums["cards left"] += sum(held)
        sums.update({f"seat {seat} wins, %": 100 * (size == 0) for seat, size in enumerate(held)})
    return {name: total / games for name, total in sums.items()}


def their_go_fish(games: int) -> dict[str, float]:
    game, asks = pyspiel.load_game("go_fish(players=4)"), 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            asks += not state.is_chance_node()
            state.apply_action(chance_move(state) if state.is_chance_node() else random.choice(state.legal_actions()))
    return {"asks in Go Fish": asks / games}


def ours() -> dict[str, float]:
    eights, fish = (
        simcards.simulate("plain", 4, OUR_HANDS, rules=CRAZY_EIGHTS),
        simcards.simulate("go-fish", 4, OUR_HANDS, rules={"play.refill": 1}),
    )
    wins = {f"seat {seat} wins, %": 100 * share for seat, share in eights.seats.groupby("seat").win.mean().items()}
    means = {
        "plays": eights.hands.plays.mean(),
        "draws": eights.hands.draws.mean(),
        "cards left": 4 * eights.seats.cards_left.mean(),
    }
    return means | wins | {"asks in Go Fish": fish.hands.turns.mean()}


if __name__ == "__main__":
    random.seed(0)
    count = int(sys.argv[1]) if sys.argv[1:] else 200_000
    theirs = their_crazy_eights(count) | their_go_fish(count)
    print(f"{'':<18}{'simcards':>10}{'OpenSpiel':>11}")
    for figure, value in ours().items():
        print(f"{figure:<18}{value:>10.3f}{theirs[figure]:>11.3f}")
