"""The lines of moves that a player can make before anybody else has a say."""

import copy
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from simcards.sim.engine.game import Rules
from simcards.sim.engine.protocols import Adviser
from simcards.sim.engine.state import State
from simcards.sim.running.hand import Hand

ME = 0
_MOST_POSITIONS = 2000  # searched after each first move, and each choice that completes it


class PlannedMove(NamedTuple):
    """A move, and the moment that it is meant for."""

    turns: int
    phase: int
    move: int


@dataclass(frozen=True)
class MoveLine:
    """A first move, and the player's own moves that follow it."""

    steps: tuple[PlannedMove, ...] = ()
    names: tuple[str, ...] = ()  # as a `Table` takes them
    words: tuple[str, ...] = ()
    first_choice: str = ""  # the suit, opponent or card that completes the first move, if that asks for one
    finishes: bool = False  # with his last card, and the win


def adviser_for(rules: Rules) -> Adviser[State]:
    assert rules.game.engine.adviser  # the command refuses a game without one
    return rules.game.engine.adviser(rules)


def _after(adviser: Adviser[State], hand: Hand, move: int) -> Hand:
    later = copy.copy(hand)
    later.apply(move)
    while later.turn != ME and (reply := adviser.sure_reply(later.state)) is not None:
        later.apply(reply)
    return later


def _position_key(adviser: Adviser[State], hand: Hand) -> Hashable:
    """Equal where two orders of the same moves lead to the same place."""
    cards, position = hand.cards(), hand.state.position
    facts = hand.notation.facts(hand.state)
    in_force = tuple(str(facts[name]) for name in adviser.facts_in_force)
    return tuple(cards[ME]), tuple(map(len, cards)), in_force, position.turn, position.phase


def _search(
    adviser: Adviser[State], hand: Hand, name: str, so_far: MoveLine, seen: set[Hashable]
) -> Iterator[MoveLine]:
    position, move = hand.state.position, hand.moves()[name]
    later = _after(adviser, hand, move)
    completes_the_first = len(so_far.steps) == 1 and adviser.asks_to_complete(hand.state)
    line = MoveLine(
        steps=(*so_far.steps, PlannedMove(position.turns, position.phase, move)),
        names=(*so_far.names, name),
        words=(*so_far.words, adviser.in_words(hand.state, move)),
        first_choice=name if completes_the_first else so_far.first_choice,
        finishes=later.state.position.winner == ME and not later.cards()[ME],
    )
    got_cards = Counter(later.cards()[ME]) - Counter(hand.cards()[ME])
    if later.is_over or line.finishes or got_cards or not adviser.is_foreseen(hand.state, move, later.state):
        yield line
        return
    key = _position_key(adviser, later)
    if key in seen:
        return
    seen.add(key)
    if later.turn != ME or len(seen) > _MOST_POSITIONS or adviser.leaves_nothing_to_plan(later.state):
        yield line
        return
    for following in later.moves():
        if len(line.steps) == 1 and adviser.asks_to_complete(later.state):
            yield from _search(adviser, later, following, line, set())  # each gets a search of its own
        elif len(seen) <= _MOST_POSITIONS:
            yield from _search(adviser, later, following, line, seen)


def move_lines(hand: Hand, first: str) -> list[list[MoveLine]]:
    """The different ways to go on from a first move, grouped by their first choice. Those that finish come first."""
    found = _search(adviser_for(hand.rules), hand, first, MoveLine(), set())
    groups: dict[str, list[MoveLine]] = {}
    for line in sorted(found, key=lambda line: not line.finishes):
        groups.setdefault(line.first_choice, []).append(line)
    return list(groups.values())
