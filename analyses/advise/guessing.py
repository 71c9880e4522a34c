"""Finding a guess that fits, walking from it to others, and playing each option out on those. See histories.py."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from simcards.analyses.advise.histories import AT_RANDOM, Fit, Guess, Script, Step, fits, retracing
from simcards.analyses.stats.estimates import Floats
from simcards.sim.cards.faces import MAX_DECK, NO_FACE
from simcards.sim.engine.game import GameType
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.script import BY_ITS_END, UNSEEN
from simcards.sim.engine.state import State, seed_seats
from simcards.sim.engine.steering import MOST_STEERED, swap, unfilled_pile
from simcards.sim.native.jit import entry, kernel, named, outlined
from simcards.sim.native.streams import Stream, below, fraction, next_word
from simcards.sim.native.structs import I8, I16, Ints, Row, Struct, clear, copy, copy_bytes, row, struct
from simcards.sim.running.batch import Block, Numbers
from simcards.sim.running.loop import OVER, for_each_machine, hand_loop

MOST_OPTIONS = 1001
_SWAPS_A_DEAL, _TRIES_OF_A_CARD = 4, 3
_SWAP, _SCATTER, _SCATTER_SOME, _NEW_KEY, _NEW_MOVE, _FETCH = range(6)  # ways to change a guess
_IN_A_SEARCH = (_FETCH, _FETCH, _FETCH, _SWAP, _SWAP, _NEW_KEY, _NEW_MOVE, _NEW_MOVE)


@struct
class Options(Struct):
    count: int
    steps: Row[Step] = row(Step, MOST_OPTIONS)


@struct
class Walk(Struct):
    """A guess, and what it takes to change it and to take the change back."""

    guess: Guess
    fit: Fit
    tried: Fit
    stream: Stream
    cards: int
    face_of: Ints = row(I16, MAX_DECK + 1)
    is_named: Ints = row(I8, MAX_DECK + 1)  # by card
    is_pinned: Ints = row(I8, MAX_DECK + 1)  # by card: the moves or what was seen depend on where it lies
    shuffle: int  # that was changed last, and the rest as it was before
    order: Ints = row(I16, MAX_DECK)
    key: int
    move: int
    move_key: int


@kernel
def _any_spot(walk: Walk) -> int:
    """Of a large pile only the top matters, so that gets half of the picks."""
    among = walk.cards if below(walk.stream, 2) else 1 + below(walk.stream, 1 + below(walk.stream, walk.cards))
    return below(walk.stream, among)


@kernel
def _scatter(walk: Walk, order: Ints, share: float) -> None:
    spots, count = unfilled_pile().card, 0
    for spot in range(walk.cards):
        if not walk.is_pinned[order[spot]] and fraction(walk.stream) < share:
            spots[count] = spot
            count += 1
            swap(order, spot, spots[below(walk.stream, count)])


@kernel
def _spot_of_face(walk: Walk, order: Ints, face: int) -> int:
    """Of any of its copies."""
    found, copies = _any_spot(walk), 0
    for spot in range(walk.cards):
        if walk.face_of[order[spot]] == face:
            copies += 1
            found = found if below(walk.stream, copies) else spot
    return found


@kernel
def _missing_face(walk: Walk, script: Script) -> int:
    """One that was seen and is not there, or that of the move that could not be made."""
    face, found = NO_FACE, 0
    if walk.fit.moves < script.moves:
        face, found = script.steps[walk.fit.moves].face, 1
    for index in range(script.seen):
        if not walk.fit.is_seen[index]:
            found += 1
            face = face if below(walk.stream, found) else script.face[index]
    return face


@outlined
def _change(walk: Walk, script: Script, how: int, shuffle: int) -> None:
    """But for _FETCH, each change is as likely as the one that undoes it."""
    guess, stream = walk.guess, walk.stream
    order, move = guess.plan.order[shuffle], below(stream, max(1, script.moves))
    if how == _NEW_MOVE and walk.fit.moves < script.moves and below(stream, 2):
        move = walk.fit.moves
    walk.shuffle, walk.key, walk.move, walk.move_key = shuffle, guess.key, move, guess.move_keys[move]
    copy_bytes(walk.order, order, 2 * walk.cards)
    if how == _FETCH:
        swap(order, _spot_of_face(walk, order, _missing_face(walk, script)), _any_spot(walk))
    elif how == _SWAP:
        one, other = _any_spot(walk), _any_spot(walk)
        if walk.face_of[order[one]] != walk.face_of[order[other]]:
            swap(order, one, other)
    elif how == _NEW_KEY:
        guess.key = next_word(stream)
    elif how == _NEW_MOVE:
        guess.move_keys[move] = next_word(stream)
    else:
        _scatter(walk, order, 1.0 if how == _SCATTER else 0.25)


@kernel
def _undo(walk: Walk) -> None:
    copy_bytes(walk.guess.plan.order[walk.shuffle], walk.order, 2 * walk.cards)
    walk.guess.key = walk.key
    walk.guess.move_keys[walk.move] = walk.move_key


@outlined
def _begin_anew(walk: Walk, script: Script) -> None:
    guess = walk.guess
    clear(walk.is_pinned)
    guess.shuffles, guess.key = MOST_STEERED, next_word(walk.stream)
    for shuffle in range(MOST_STEERED):
        for spot in range(walk.cards):
            guess.plan.order[shuffle][spot] = spot + 1
        _scatter(walk, guess.plan.order[shuffle], 1.0)
    for move in range(script.moves):
        guess.move_keys[move] = next_word(walk.stream)


@kernel
def _merit(script: Script, fit: Fit) -> int:
    """What was seen counts most, so that a search that fails ends at the move that cannot be."""
    return fit.seen * (script.moves + 2) + fit.moves + (fit.is_asked and fit.moves == script.moves)


@kernel
def _unseen_moves(script: Script) -> int:
    count = 0
    for move in range(script.moves):
        count += script.steps[move].how == UNSEEN or script.steps[move].how == BY_ITS_END
    return count


class Guessing(NamedTuple):
    """Entries. A state's steering must have the address of the walk's plan."""

    find: Callable[[State, Script, Walk, int], bool]  # gives up after so many changes without a gain
    walk_on: Callable[[State, Script, Walk, int], None]  # past so many deals. The state is left at the last
    judge: Callable[[tuple[State, State], Script, Walk, Options, Floats, Numbers, Block], bool]


@for_each_machine
def guessing(game: GameType) -> Guessing:
    owner, hands = f"guessing.{game.machine_name}", retracing(game)

    def to_the_end(state: State, notes: None) -> bool:
        return True

    loop = hand_loop(game, to_the_end)

    def pin_cards(state: State, script: Script, walk: Walk) -> None:
        """A named card is pinned if the guess fails without it."""
        for shuffle in range(walk.guess.shuffles):
            order = walk.guess.plan.order[shuffle]
            for spot in range(walk.cards):
                card = order[spot]
                for _ in range(_TRIES_OF_A_CARD * walk.is_named[card]):
                    other = below(walk.stream, walk.cards)
                    if not walk.is_named[order[other]] and not walk.is_pinned[card]:
                        swap(order, spot, other)
                        walk.is_pinned[card] = not hands.retrace(state, script, walk.guess, walk.tried, False)
                        swap(order, spot, other)

    def find(state: State, script: Script, walk: Walk, patience: int) -> bool:
        _begin_anew(walk, script)
        hands.retrace(state, script, walk.guess, walk.fit, False)
        shuffles, in_vain = state.position.steering.done, 0
        while not fits(script, walk.fit) and in_vain < patience:
            how, shuffle = _IN_A_SEARCH[below(walk.stream, len(_IN_A_SEARCH))], below(walk.stream, shuffles)
            _change(walk, script, how, shuffle)
            if not below(walk.stream, 4):  # three cards may have to move at once
                swap(walk.guess.plan.order[shuffle], _any_spot(walk), _any_spot(walk))
            hands.retrace(state, script, walk.guess, walk.tried, False)
            gain = _merit(script, walk.tried) - _merit(script, walk.fit)
            in_vain = 0 if gain > 0 else in_vain + 1
            if gain < 0:
                _undo(walk)
            else:
                copy(walk.fit, walk.tried)
                shuffles = state.position.steering.done
        walk.guess.shuffles = shuffles
        if fits(script, walk.fit):
            pin_cards(state, script, walk)
        return bool(hands.retrace(state, script, walk.guess, walk.fit, False))

    def try_change(state: State, script: Script, walk: Walk, how: int, shuffle: int) -> None:
        _change(walk, script, how, shuffle)
        does_fit = hands.retrace(state, script, walk.guess, walk.tried, False)
        if does_fit and fraction(walk.stream) < math.exp(min(0.0, walk.tried.log_chance - walk.fit.log_chance)):
            copy(walk.fit, walk.tried)
        else:
            _undo(walk)

    def next_deal(state: State, script: Script, walk: Walk) -> None:
        for shuffle in range(walk.guess.shuffles):
            try_change(state, script, walk, _SCATTER, shuffle)
        try_change(state, script, walk, _NEW_KEY, 0)
        for step in range(1 + (_SWAPS_A_DEAL if script.moves else 0)):
            how = _SCATTER_SOME if step == 1 else _SWAP
            try_change(state, script, walk, how, below(walk.stream, walk.guess.shuffles))
        for _ in range(min(_SWAPS_A_DEAL, _unseen_moves(script))):
            try_change(state, script, walk, _NEW_MOVE, 0)

    def walk_on(state: State, script: Script, walk: Walk, deals: int) -> None:
        for _ in range(deals):
            next_deal(state, script, walk)
        hands.retrace(state, script, walk.guess, walk.fit, False)

    def judge(
        states: tuple[State, State],
        script: Script,
        walk: Walk,
        options: Options,
        weights: Floats,
        by_hand: Numbers,
        by_seat: Block,
    ) -> bool:
        """The first state walks, and the second plays. False if a hand failed."""
        (plain, played), rows = states, HandRecord()
        for deal in range(len(weights)):
            next_deal(plain, script, walk)
            key = next_word(walk.stream)
            for option in range(options.count):
                hands.retrace(played, script, walk.guess, walk.tried, option == 0)
                seed_seats(played, key)
                is_legal = hands.make(played, options.steps[option])
                for index in range(len(AT_RANDOM)):
                    if not option or not is_legal:
                        weights[deal, index] = walk.tried.log_weights[index] if is_legal else -math.inf
                if loop.play_on(played, None) != OVER:
                    return False
                loop.finish(played, rows, deal * options.count + option, by_hand, by_seat)
        return True

    for part in (pin_cards, try_change, next_deal):
        outlined(named(part, owner))
    entries: list[Any] = [entry(named(part, owner)) for part in (find, walk_on, judge)]
    return Guessing(*entries)
