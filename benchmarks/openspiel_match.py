"""`search` against OpenSpiel's bots, on its own two-player crazy_eights: openspiel_match.py [GAMES]

Its ISMCTS cannot play, since that game cannot resample hidden cards. Its other bots search the true state, so they
see our hand, while `search` sees only its own. Each bot gets the time a move that `search` takes.
"""

import math
import random
import sys
import time
from collections.abc import Callable
from typing import Any

import pyspiel
from peers import CRAZY_EIGHTS, THEIR_CRAZY_EIGHTS

from simcards.sim.cards.faces import PACK, face_of
from simcards.sim.cards.names import USUAL
from simcards.sim.engine.state import begin_hand
from simcards.sim.games.eights import state as ours
from simcards.sim.native.calls import call_address
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running.lineup import Lineup
from simcards.sim.support.masks import as_mask
from simcards.strategies.catalogue import seat_all

GAME = pyspiel.load_game(THEIR_CRAZY_EIGHTS.format(players=2))
CARDS, DRAW, PASS, FIRST_SUIT = 52, 52, 53, 54
RULES = resolve("plain", 2, CRAZY_EIGHTS | {"deal.cards": 7, "play.must_play": False})
LINEUP = Lineup(RULES, seat_all("search", RULES), 0)
Bot = Callable[[Any], int]


def our_face(card: int) -> int:
    """Its ranks run from the 2 to the ace."""
    return face_of((card // 4 + 1) % 13 + 1, card % 4)


class Watcher:
    """Follows one of OpenSpiel's games, to put its positions to `search`."""

    def __init__(self) -> None:
        self.hands: list[list[int]] = [[], []]
        self.dealt, self.mover, self.top, self.suit = 0, None, 0, 0

    def see(self, player: int, action: int) -> None:
        if player >= 0:
            self.mover = player
        if action >= FIRST_SUIT:
            self.suit = action - FIRST_SUIT
        elif action < CARDS and player < 0 and (self.dealt < 14 or self.mover is not None):
            self.hands[self.dealt % 2 if self.dealt < 14 else self.mover].append(our_face(action))
            self.dealt += 1
        elif action < CARDS:
            self.top, self.suit = our_face(action), action % 4
            if player >= 0:
                self.hands[player].remove(self.top)

    def position(self, theirs: Any) -> Any:
        me, actions, state = theirs.current_player(), theirs.legal_actions(), LINEUP.new_state()
        stock = [our_face(card) for card, count in enumerate(theirs.get_dealer_deck()) if count]
        pile = set(PACK) - {*stock, *self.hands[0], *self.hands[1], self.top}
        given = {"top": USUAL.code(self.top), "pile": list(map(USUAL.code, pile)), "suit": "CDHS"[self.suit]}
        begin_hand(state, random.getrandbits(62), 0)
        RULES.game.engine.notation(RULES).arrange(state, [self.hands[me], self.hands[1 - me]], given)
        if actions[0] >= FIRST_SUIT:
            state.position.phase, state.position.legal = ours.EightsPhase.SUIT, state.rules.all_suits
        else:
            state.position.phase = ours.EightsPhase.TURN if DRAW in actions else ours.EightsPhase.DRAWN
            state.position.legal = as_mask(map(self.move, actions))
        return state

    @staticmethod
    def move(action: int) -> int:
        return (
            our_face(action) if action < CARDS else {DRAW: ours.DRAW, PASS: ours.PASS}.get(action, action - FIRST_SUIT)
        )


def play(bot: Bot, our_seat: int, seconds: list[list[float]]) -> bool:
    """Whether `search` goes out first. Each side's time for each real choice is added to `seconds`."""
    theirs, watcher = GAME.new_initial_state(), Watcher()
    theirs.apply_action(CARDS + 1)  # player 1 deals
    while not theirs.is_terminal() and (watcher.mover is None or all(watcher.hands)):
        player, actions = theirs.current_player(), theirs.legal_actions()
        action = random.choice(actions)
        if player >= 0 and len(actions) > 1:
            state = watcher.position(theirs) if player == our_seat else None
            start = time.perf_counter()
            made = call_address(state.seats[0].address, state) if state else bot(theirs)
            seconds[player != our_seat].append(time.perf_counter() - start)
            action = next(action for action in actions if watcher.move(action) == made) if state else made
        watcher.see(player, action)
        theirs.apply_action(action)
    return not watcher.hands[our_seat]


def tree_search(budget: int) -> Bot:
    return pyspiel.MCTSBot(GAME, pyspiel.RandomRolloutEvaluator(1, 0), 50.0, max(2, budget), 1000, False, 0, False).step


def flat_rollouts(budget: int) -> Bot:
    """Its tree search, stopped once it has played each move out from the root."""

    def best(state: Any) -> int:
        visits = len(state.legal_actions()) + 1
        evaluator = pyspiel.RandomRolloutEvaluator(max(1, round(budget / visits)), random.getrandbits(30))
        return pyspiel.MCTSBot(GAME, evaluator, 50.0, visits, 1000, False, 0, False).step(state)

    return best


def match(make: Callable[[int], Bot], budget: int, games: int) -> tuple[float, list[float]]:
    seconds: list[list[float]] = [[], []]
    bot = make(budget)
    wins = sum(play(bot, game % 2, seconds) for game in range(games)) / games
    return wins, [1000 * sum(side) / len(side) for side in seconds]


if __name__ == "__main__":
    random.seed(0)
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    for name, make in (("MCTS", tree_search), ("flat rollouts", flat_rollouts)):
        rollouts = 50
        for _ in range(2):
            our_time, their_time = match(make, rollouts, 30)[1]
            rollouts = round(rollouts * our_time / their_time)
        share, (our_time, their_time) = match(make, rollouts, count)
        error = 1.96 * math.sqrt(share * (1 - share) / count)
        print(
            f"search wins {share:.1%} ± {100 * error:.1f} against {name} with {rollouts} rollouts ({our_time:.1f} "
            f"ms and {their_time:.1f} ms a move)"
        )
