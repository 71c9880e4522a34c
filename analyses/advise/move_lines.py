"""The sequences of moves that a player of Eights can make before anybody else has a say."""

import copy
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from simcards.sim.engine.game import Rules
from simcards.sim.games.eights.deck import card_value
from simcards.sim.games.eights.state import DRAW, PASS, Phase
from simcards.sim.running.hand import Hand
from simcards.sim.support.words import ordinal

ME = 0
_MOST_POSITIONS = 2000  # searched after each first move, and each choice that completes it
_TAKE_CARDS_BLIND = ("take", "rotate", "effect")
_PARTS_OF_A_MOVE = (Phase.SUIT, Phase.SWAP, Phase.VICTIM, Phase.NEXT, Phase.GIVE, Phase.ADD)
_VERBS = {Phase.SWAP: "swap hands with", Phase.VICTIM: "pick", Phase.NEXT: "give the turn to"}


class Step(NamedTuple):
    """A move, and the moment that it is meant for."""

    turns: int
    phase: int
    move: int


@dataclass(frozen=True)
class MoveLine:
    """A first move, and the player's own moves that follow it."""

    steps: tuple[Step, ...] = ()
    names: tuple[str, ...] = ()  # as a `Table` takes them
    words: tuple[str, ...] = ()
    goes_out: bool = False

    @property
    def first_choice(self) -> str:
        """The suit, opponent or card that completes the first move, if that asks for one."""
        asks = len(self.steps) > 1 and self.steps[1].phase in _PARTS_OF_A_MOVE
        return self.names[1] if asks else ""


def without_surprises(rules: Rules) -> Rules:
    """The rules to plan under. Lapses, jumping in and answers to skips are left to the rollouts."""
    return rules.changed({**rules.game.no_lapses, "play.jump_in": False, "play.skip_answers": False})


def _opponent(hand: Hand, seat: int) -> str:
    return "the next player" if seat == 1 else f"the {ordinal(seat)} player after you"


def _in_words(hand: Hand, move: int) -> str:
    phase = Phase(hand.state.position.phase)
    if phase in (Phase.SUIT, Phase.ROULETTE):
        return f"name {hand.rules.cards.suit_labels[move]}"
    if phase in _VERBS:
        return f"{_VERBS[phase]} {_opponent(hand, move)}"
    if phase == Phase.ADD:
        return "add no more" if move == PASS else f"add the {hand.notation.labels([move])}"
    if move in (DRAW, PASS):
        return "draw" if move == DRAW else "pass"
    return f"{'give away' if phase == Phase.GIVE else 'play'} the {hand.notation.labels([move])}"


def _owes_cards(hand: Hand) -> bool:
    is_paying = hand.state.position.phase == Phase.TURN and bool(hand.notation.facts(hand.state)["debt"])
    return is_paying and "draw" in hand.moves()


def _after(hand: Hand, move: int) -> Hand:
    """Opponents pay what they owe, which at a small table brings the turn straight back."""
    later = copy.copy(hand)
    later.apply(move)
    while later.turn != ME and _owes_cards(later):
        later.apply(DRAW)
    return later


def _is_foreseen(before: Hand, move: int, after: Hand) -> bool:
    """Whether the player could know which cards the move would leave him."""
    if move == DRAW or before.state.position.phase == Phase.SWAP:
        return False
    mine_before, mine_after = Counter(before.cards()[ME]), Counter(after.cards()[ME])
    (top,), _ = after.middle()
    has_acted = after.state.position.phase not in (Phase.SUIT, Phase.ADD)
    may_be_robbed = has_acted and any(card_value(after.rules, top, key) for key in _TAKE_CARDS_BLIND)
    return mine_after <= mine_before and not (may_be_robbed and mine_after)


def _position_key(hand: Hand) -> Hashable:
    """Equal where two orders of the same moves lead to the same place."""
    cards, position = hand.cards(), hand.state.position
    facts = hand.notation.facts(hand.state)
    in_force = tuple(str(facts[name]) for name in ("top", "suit", "debt", "direction"))
    return tuple(cards[ME]), tuple(map(len, cards)), in_force, position.turn, position.phase


def _search(hand: Hand, name: str, so_far: MoveLine, seen: set[Hashable]) -> Iterator[MoveLine]:
    position, move = hand.state.position, hand.moves()[name]
    later = _after(hand, move)
    line = MoveLine(
        steps=(*so_far.steps, Step(position.turns, position.phase, move)),
        names=(*so_far.names, name),
        words=(*so_far.words, _in_words(hand, move)),
        goes_out=later.state.position.winner == ME and not later.cards()[ME],
    )
    if later.is_over or line.goes_out or not _is_foreseen(hand, move, later):
        yield line
        return
    key = _position_key(later)
    if key in seen:
        return
    seen.add(key)
    if later.turn != ME or len(seen) > _MOST_POSITIONS or list(later.moves().values()) == [DRAW]:
        yield line
        return
    for following in later.moves():
        is_first_choice = len(line.steps) == 1 and later.state.position.phase in _PARTS_OF_A_MOVE
        if is_first_choice:
            yield from _search(later, following, line, set())  # each gets a search of its own
        elif len(seen) <= _MOST_POSITIONS:
            yield from _search(later, following, line, seen)


def move_lines(hand: Hand, first: str) -> list[list[MoveLine]]:
    """The different ways to go on from a first move, grouped by their first choice. Those that go out come first."""
    groups: dict[str, list[MoveLine]] = {}
    for line in sorted(_search(hand, first, MoveLine(), set()), key=lambda line: not line.goes_out):
        groups.setdefault(line.first_choice, []).append(line)
    return list(groups.values())
