"""Our figures beside OpenSpiel's on the same rules: openspiel_agreement.py [GAMES]. Needs `make peers`."""

import random
import sys
from collections import Counter

import pyspiel
from peers import CRAZY_EIGHTS, THEIR_CRAZY_EIGHTS, chance_move

import simcards

CARDS, FIRST_DEALER = 52, 52
OUR_HANDS = 1_000_000
MAKERS_RETURNS = (-2, 1, 2, 4)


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


def their_euchre(games: int) -> dict[str, float]:
    """Every choice is made at random."""
    game, returns = pyspiel.load_game("euchre"), Counter()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        returns[state.returns()[state.declarer()]] += 1
    return {f"makers get {points}, %": 100 * returns[points] / games for points in MAKERS_RETURNS}


def our_euchre() -> dict[str, float]:
    run = simcards.simulate("euchre", hands=OUR_HANDS)
    returns = run.seats.groupby("hand").points.sum().to_numpy() * (1 - 2 * run.hands.euchres.to_numpy())
    return {f"makers get {points}, %": 100 * (returns == points).mean() for points in MAKERS_RETURNS}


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
    return means | wins | {"asks in Go Fish": fish.hands.turns.mean()} | our_euchre()


if __name__ == "__main__":
    random.seed(0)
    count = int(sys.argv[1]) if sys.argv[1:] else 200_000
    theirs = their_crazy_eights(count) | their_go_fish(count)
    random.seed(0)  # so that `their_euchre` alone gives the same figures
    theirs |= their_euchre(count)
    print(f"{'':<18}{'simcards':>10}{'OpenSpiel':>11}")
    for figure, value in ours().items():
        print(f"{figure:<18}{value:>10.3f}{theirs[figure]:>11.3f}")
