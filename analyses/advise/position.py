"""A position of any game, as a seat knows it from the start of the hand: its cards, what it saw, and the moves."""

import ctypes
import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from simcards.analyses.advise.guessing import Walk, guessing
from simcards.analyses.advise.histories import Script, Step
from simcards.sim.engine.events import Kind, take_events
from simcards.sim.engine.game import Given
from simcards.sim.engine.given_deals import wanted_under
from simcards.sim.engine.script import BY_ITS_END, UNSEEN, ScriptedMove
from simcards.sim.engine.state import Seat, State
from simcards.sim.native.streams import derive
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import Lineup, Player
from simcards.sim.support.errors import SimcardsError, option
from simcards.sim.support.words import listed, ordinal
from simcards.strategies.catalogue import built_in_player

NOT_SEEN = "?"
_PATIENCE, _PATIENCE_IN_PYTHON = 8000, 400  # changes without a gain
_FRESH_STARTS = 3
_UNSEEN_AT_RANDOM = 0.3  # where the strategy would never have made the unseen moves that are needed
_DEALS_TO_COMPARE, _DEALS_APART = 12, 6
_MOST_LISTED = 20


@dataclass(frozen=True)
class History:
    seat: int
    seen: Given  # each card has lain in its zone at some time
    moves: tuple[str, ...]
    unseen_at_random: float = 0.0


class Walker:
    """One chain of guesses."""

    def __init__(self, history: History, lineup: Lineup, chain: int, must_be_asked: bool = True) -> None:
        self.history, self.lineup, self.entries = history, lineup, guessing(lineup.game)
        self.notation = lineup.game.engine.notation(lineup.rules)
        self.steps = self.notation.scripted(history.moves)
        self.script, self.walk = self._script(must_be_asked), Walk()
        self.walk.stream.counter = derive(derive(3, lineup.seed), chain)
        deck = lineup.game.deck(lineup.rules)
        named = {one.face for one in wanted_under(lineup.rules, history.seen)} | {step.face for step in self.steps}
        self.walk.cards = len(deck)
        for card, face in enumerate(deck, 1):
            self.walk.face_of[card], self.walk.is_named[card] = face, face in named
        needs_the_strategy = any(step.how in (UNSEEN, BY_ITS_END) for step in self.steps)
        self.state = self.new_state(lineup if needs_the_strategy else lineup.all_playing(self._random))

    @functools.cached_property
    def _random(self) -> Player:
        return built_in_player(self.lineup.game, "random")

    def _script(self, must_be_asked: bool) -> Script:
        history, rules, engine = self.history, self.lineup.rules, self.lineup.game.engine
        script = Script(seat=history.seat, must_be_asked=must_be_asked, unseen_at_random=history.unseen_at_random)
        script.pauses = engine.machine.AUTOMATIC if engine.language else 0
        script.chooses_evenly = bool(engine.language) and self.lineup.labels[0] == "random"
        seat_of_random = Seat()
        self._random.take(seat_of_random, rules)
        script.address_of_random = seat_of_random.address
        script.moves = len(self.steps)
        for index, step in enumerate(self.steps):
            script.steps[index] = Step(*step)
        wanted = wanted_under(rules, history.seen)
        script.seen = len(wanted)
        for index, one in enumerate(wanted):
            script.zone[index], script.face[index], script.copies[index] = *one, wanted[: index + 1].count(one)
        return script

    def new_state(self, lineup: Lineup, tracking: bool = False, events: bool = False) -> State:
        state = lineup.new_state(tracking, events=events, compiled_events=events)
        state.position.steering.plan = ctypes.addressof(self.walk.guess.plan)
        return state

    def find(self) -> bool:
        patience = _PATIENCE_IN_PYTHON if self.lineup.game.runs_in_python else _PATIENCE
        return self.entries.find(self.state, self.script, self.walk, patience)

    def at_the_guess(self, events: bool = False, deals_on: int = 0) -> Hand:
        """The hand as far as it fits."""
        if deals_on:
            self.entries.walk_on(self.state, self.script, self.walk, deals_on)
        state = self.new_state(self.lineup, tracking=True, events=events)
        self.entries.walk_on(state, self.script, self.walk, 0)
        return Hand(self.lineup.rules, state)


def _best_try(history: History, lineup: Lineup, must_be_asked: bool) -> tuple[Walker, bool]:
    tries = []
    for start in range(_FRESH_STARTS):
        tries.append(Walker(history, lineup, -1 - start, must_be_asked))
        if tries[-1].find():
            return tries[-1], True
    return max(tries, key=lambda one: (one.walk.fit.seen, one.walk.fit.moves)), False


def _next_move_is_unseen(walker: Walker) -> bool:
    """Of another seat."""
    if not walker.script.pauses or walker.walk.fit.is_asked:
        return False
    hand = walker.at_the_guess(events=True)
    take_events(hand.state)
    if hand.is_over:
        return False
    hand.apply(next(iter(hand.moves().values())))
    events = take_events(hand.state)
    return events[0].kind == Kind.CHOOSE and hand.notation.seen_by(walker.history.seat, events)[0] != events[0]


def _why_not(walker: Walker) -> str:
    history, fit, hand = walker.history, walker.walk.fit, walker.at_the_guess()
    cards = walker.lineup.rules.cards
    asked = f"seat {hand.turn} is asked: “{hand.notation.asked(hand.state)}”"
    if fit.moves < len(history.moves):
        move = f"The {ordinal(fit.moves + 1)} move, '{history.moves[fit.moves]}', cannot have been made"
        if hand.is_over:
            return f"{move}: the hand is over by then. Check {option('moves')}."
        legal = list(map(cards.spoken, hand.moves()))[:_MOST_LISTED]
        mend = f"Write {NOT_SEEN} for a move that you did not see."
        if hand.turn == history.seat:
            mend = f"With your cards, the moves there are such as {listed(legal, 'or')}."
        return f"{move}: no deal allows it, with the cards that you name. There, {asked}. {mend}"
    is_seen = iter(fit.is_seen)
    for zone, codes in history.seen:
        fitting = sum(next(is_seen) for _ in codes)
        if fitting < len(codes):
            named = listed(map(cards.spoken, codes))
            most = f"more than {fitting} of the {len(codes)} cards that you name" if fitting else named
            return f"No deal puts {most} into {zone}, with these moves and the other cards. Check those."
    if hand.is_over:
        return f"The hand is over before you are asked. Check {option('moves')} and the cards."
    mend = f"Add what came before to {option('moves')}, or change {option('seat')}."
    return f"It is not the turn of seat {history.seat}: {asked}. {mend}"


def _fitting(history: History, lineup: Lineup, must_be_asked: bool) -> Walker:
    walker, is_found = _best_try(history, lineup, must_be_asked)
    if not is_found and not history.unseen_at_random and any(step.how in (UNSEEN, BY_ITS_END) for step in walker.steps):
        return _fitting(replace(history, unseen_at_random=_UNSEEN_AT_RANDOM), lineup, must_be_asked)
    if not is_found:
        raise SimcardsError(_why_not(walker))
    return walker


@dataclass(frozen=True)
class KnownPosition:
    """A history that can be, with all that holds in each of its deals."""

    history: History
    first: Walk  # a guess that fits
    options: dict[str, tuple[str, ScriptedMove]]  # by name: in words, and as a move
    cards: dict[str, list[int]]  # by where they lie
    lines: list[str]
    unnamed: list[str]  # the places at which the seat sees cards that were not named


def _common_faces(rows: Sequence[Sequence[int]]) -> list[int]:
    """In the order of the first."""
    common = functools.reduce(Counter.__and__, map(Counter, rows))
    return [face for place, face in enumerate(rows[0]) if rows[0][:place].count(face) < common[face]]


def _some_deals(walker: Walker) -> Iterator[Hand]:
    return (walker.at_the_guess(deals_on=_DEALS_APART) for _ in range(_DEALS_TO_COMPARE))


def known_position(history: History, lineup: Lineup) -> KnownPosition:
    """It refuses what cannot be. Unseen moves at the end need not be listed."""
    walker = _fitting(history, lineup, must_be_asked=False)
    while _next_move_is_unseen(walker):
        walker = _fitting(replace(walker.history, moves=(*walker.history.moves, NOT_SEEN)), lineup, False)
    walker = _fitting(walker.history, lineup, must_be_asked=True)
    notation, hands = walker.notation, list(_some_deals(walker))
    options = [notation.choices(hand.state) for hand in hands]
    if any(one.keys() != options[0].keys() for one in options):
        raise SimcardsError(
            f"Your options depend on cards that are not named. Give all that you were dealt or drew in "
            f"{option('hand')}, and what else you have seen in {option('given')}."
        )
    views = [notation.as_cards(hand.state, history.seat) for hand in hands]
    rows = {name: [cards.get(name, []) for cards, _ in views] for name in views[0][0]}
    cards = {name: common for name, seen in rows.items() if (common := _common_faces(seen))}
    lines = [line for line in views[0][1] if all(line in its_lines for _, its_lines in views)]
    unnamed = [name for name, seen in rows.items() if len(cards.get(name, ())) < min(map(len, seen))]
    return KnownPosition(walker.history, walker.walk, options[0], cards, lines, unnamed)
