"""Making a player of the kit take a card whenever he can, or never."""

import functools

from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import ask_the_wrapped, mover
from simcards.sim.engine.taking import ALWAYS, DECLINED, MOST_VERBS, TOOK, WATCHED, Habit, Taking, habit_at
from simcards.sim.kit.deck import attributes_in
from simcards.sim.kit.deck_sheet import as_csv
from simcards.sim.kit.game import KitGame
from simcards.sim.kit.game_source import GameSource
from simcards.sim.kit.table.asking import NO_OPTION, as_move, option_of
from simcards.sim.kit.table.state import CARD, FIRST_WORD, OPTION, WAY, KitState
from simcards.sim.native.bits import each, empty_like, has, including, lowest, several
from simcards.sim.native.jit import kernel


@kernel
def _cards_of(state: KitState, option: int) -> int:
    cards = state.ways[option] if state.question.kind == WAY else state.rules.alone[option]
    return cards & state.rules.all_cards


@kernel
def _holds(state: KitState, habit: Habit, cards: int, sort: int) -> bool:
    for card in each(cards):  # noqa: SIM110
        if habit.sort_of[state.rules.face[card]] == sort:
            return True
    return False


@kernel
def _ask_inside(state: KitState, habit: Habit) -> int:
    return ask_the_wrapped(state, habit.inner_wrapped[state.position.turn], habit.inner_notes[state.position.turn])


@kernel
def _count(state: KitState, habit: Habit, options: int, taken: int) -> None:
    """Each sort that is on offer counts once."""
    hand, offered = state.position.number_in_run - habit.first_hand, empty_like(state.rules.all_cards)
    for option in each(options):
        offered |= _cards_of(state, option)
    for card in each(offered if hand >= 0 else empty_like(offered)):
        sort = habit.sort_of[state.rules.face[card]]
        if not _holds(state, habit, offered & state.rules.up_to[card], sort):
            what = TOOK if _holds(state, habit, _cards_of(state, taken), sort) else DECLINED
            habit.counts[
                ((hand * habit.sides + state.position.turn % habit.sides) * habit.sorts + sort) * 2 + what
            ] += 1


def keep_the_habit(state: KitState) -> int:
    """The player is asked as ever. Only if he goes against the habit is he asked again, among what it allows."""
    habit, question = habit_at(mover(state).wrapper_notes), state.question
    options, verb, is_of_cards = question.options, question.verb - FIRST_WORD, question.kind in (CARD, WAY)
    move = _ask_inside(state, habit)
    if not (is_of_cards and 0 <= verb < MOST_VERBS and habit.is_taking[verb]) or move < 0:
        return move
    taken, allowed = option_of(state, move), empty_like(options)
    if taken != NO_OPTION and habit.way == WATCHED:
        _count(state, habit, options, taken)
    if taken == NO_OPTION or habit.way == WATCHED or not has(habit.seats, state.position.turn):
        return move
    for option in each(options):
        if _holds(state, habit, _cards_of(state, option), habit.sort) == (habit.way == ALWAYS):
            allowed = including(allowed, option)
    if not allowed or has(allowed, taken):
        return move
    if not several(allowed):
        return as_move(OPTION, lowest(allowed))
    question.options = allowed
    move = _ask_inside(state, habit)
    question.options = options
    return move


def _numbers(game: KitGame, rules: Rules) -> dict[str, dict[str, int]]:
    deck = [printing for printing in game.printings(rules) if printing.copies]
    names = [name for name, holds_words in attributes_in(deck).items() if not holds_words]
    return {name.lower(): {one.name: int(one.cells.get(name, 0)) for one in deck} for name in names}


def taking_for(game: KitGame, game_source: GameSource) -> Taking:
    faces = game_source.cls._heading.faces
    return Taking(keep_the_habit, functools.partial(_numbers, game), lambda rules: as_csv(faces, game.printings(rules)))
