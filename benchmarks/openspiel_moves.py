"""Five games of the kit against OpenSpiel's, move for move: openspiel_moves.py [HANDS [GAME]].

Both get the same deal and the same random moves. They must agree on who moves, on the legal moves, and on the scores.
It needs `make peers`.
"""

import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import pyspiel

import simcards

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"]
OH_HELL_CARDS = [rank + suit for rank in RANKS for suit in "CDSH"]
LEDUC_CARDS = ["JH", "JS", "QH", "QS", "KH", "KS"]
EUCHRE_CARDS = CARDS[CARDS.index("9C") :]
PASS_LEFT = 1
HEARTS_POINTS = 26  # OpenSpiel returns these less a player's own


def dealt_in_turn(table: simcards.Table) -> list[str]:
    return [card for cards in zip(*table.hands, strict=True) for card in cards]


def hearts_chance(table: simcards.Table) -> Iterator[int]:
    yield PASS_LEFT
    yield from map(CARDS.index, dealt_in_turn(table))


def oh_hell_chance(table: simcards.Table) -> Iterator[int]:
    yield len(table.hands[0])
    yield len(table.hands) - 1  # the dealer
    yield from map(OH_HELL_CARDS.index, [*dealt_in_turn(table), *table.trump_card])


def kuhn_chance(table: simcards.Table) -> Iterator[int]:
    return ("JQK".index(card[0]) for card in dealt_in_turn(table))


def leduc_chance(table: simcards.Table) -> Iterator[int]:
    yield from map(LEDUC_CARDS.index, dealt_in_turn(table))
    yield LEDUC_CARDS.index(table.board[0])


def euchre_chance(table: simcards.Table) -> Iterator[int]:
    yield 3  # the dealer, who gets their first card
    hands = [table.hands[3], *table.hands[:3]]
    in_turn = [card for cards in zip(*hands, strict=True) for card in cards]
    yield from map(EUCHRE_CARDS.index, [*in_turn, *table.turned])


def hearts_returns(points: list[float]) -> list[float]:
    return [HEARTS_POINTS - own for own in points]


def euchre_returns(points: list[float]) -> list[float]:
    """OpenSpiel gives each player his team's points less the other's."""
    lead = sum(points[0::2]) - sum(points[1::2])
    return [lead, -lead, lead, -lead]


@dataclass(frozen=True)
class Pair:
    variant: str
    theirs: str
    chance: Callable[[simcards.Table], Iterator[int]]  # their chance moves, read from our table when they are due
    moves: list[str]  # our name for each of their actions
    players: int | None = None
    rules: dict[str, Any] | None = None
    returns: Callable[[list[float]], list[float]] = list  # theirs, from our points


def oh_hell(players: int, cards: int) -> Pair:
    theirs = f"oh_hell(players={players},num_tricks_fixed={cards})"
    moves = [*OH_HELL_CARDS, *map(str, range(cards + 1))]
    return Pair("oh-hell", theirs, oh_hell_chance, moves, players, {"play.cards": cards})


def hearts(their_settings: str = "", **options: bool) -> Pair:
    rules = {f"play.{name}": value for name, value in options.items()}
    return Pair("hearts", f"hearts({their_settings})", hearts_chance, CARDS, None, rules, hearts_returns)


def euchre(their_settings: str = "", **options: bool) -> Pair:
    rules = {f"play.{name}": value for name, value in options.items()}
    moves = [*EUCHRE_CARDS, "pass", "clubs", "diamonds", "hearts", "spades", "yes", "no"]
    return Pair("euchre", f"euchre({their_settings})", euchre_chance, moves, None, rules, euchre_returns)


PAIRS = [
    hearts(),
    hearts("no_pts_on_first_trick=false,qs_breaks_hearts=false", clean_first_trick=False, queen_breaks=False),
    hearts("must_break_hearts=false", must_break=False),
    oh_hell(4, 7),
    oh_hell(3, 2),
    oh_hell(7, 7),
    Pair("kuhn-poker", "kuhn_poker", kuhn_chance, ["pass", "bet"]),
    Pair("leduc-poker", "leduc_poker", leduc_chance, ["fold", "call", "raise"]),
    euchre(),
    euchre("stick_the_dealer=false", stick_the_dealer=False),
    euchre("allow_lone_defender=true", lone_defender=True),
]


def moves_in_agreement(pair: Pair, game: Any, seed: int) -> int:
    table = simcards.Table(pair.variant, players=pair.players, rules=pair.rules, seed=seed)
    state, chance, picker = game.new_initial_state(), pair.chance(table), random.Random(seed)
    moves = 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(next(chance))
            continue
        legal = {pair.moves[action]: action for action in state.legal_actions()}
        if (table.turn, set(table.legal())) != (state.current_player(), set(legal)):
            sys.exit(
                f"{pair.theirs}, seed {seed}: OpenSpiel has {list(legal)} for seat {state.current_player()}.\n{table}"
            )
        move = picker.choice(list(legal))
        table.move(move)
        state.apply_action(legal[move])
        moves += 1
    if not table.result or pair.returns(table.result["points"]) != state.returns():
        sys.exit(f"{pair.theirs}, seed {seed}: OpenSpiel returns {state.returns()}, and we score {table.result}.")
    return moves


if __name__ == "__main__":
    hands = int(sys.argv[1]) if sys.argv[1:] else 1000
    for one in PAIRS:
        if sys.argv[2:] and one.variant != sys.argv[2]:
            continue
        their_game = pyspiel.load_game(one.theirs)
        agreed = sum(moves_in_agreement(one, their_game, seed) for seed in range(hands))
        print(f"{one.theirs:<64}{hands:>7,} hands and {agreed:>7,} moves agree", flush=True)
