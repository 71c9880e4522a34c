"""Asking a seat, or chance, in the middle of a game's code.

A step cannot be stopped and taken up again. So where nobody can answer at once, the step is left, and later run again
from its start with the answers so far. `state.way` says who answers.
"""

from simcards.sim.engine.events import Kind, detail
from simcards.sim.engine.state import MOVE_BITS, NOBODY, seed_position
from simcards.sim.kit.limits import HIGHEST_ANSWER, MOST_CHOICES, MOST_WORDS
from simcards.sim.kit.table.events import tell
from simcards.sim.kit.table.hearing import hear
from simcards.sim.kit.table.knowing import seers_of
from simcards.sim.kit.table.state import (
    ASTRAY,
    CARD,
    FIRST_WORD,
    FORESEEN,
    IMAGINED,
    NAMED,
    NO_CARD,
    NOTED,
    NOWHERE,
    NUMBER,
    OPTION,
    PAUSED,
    ROLLOUT,
    STEPWISE,
    STRATEGY_FAILED,
    WAY,
    WORD,
    Fault,
    GivenAnswer,
    Halt,
    KitState,
)
from simcards.sim.native.bits import (
    all_below,
    as_wide_as,
    each,
    empty_like,
    excluding,
    has,
    including,
    lowest,
    nth,
    only,
    rarely,
    several,
    size_of,
)
from simcards.sim.native.calls import call_address
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.shared_kernels import shared_kernel
from simcards.sim.native.streams import below, derive, pick
from simcards.sim.support.masks import as_mask

NO_OPTION = -1
NO_FACES = HIGHEST_ANSWER + 1
_CARD_OR_WORD = as_mask([CARD, WORD, NAMED])  # a move of one of these kinds can answer a question of the other
_LASTING_SHUFFLE = 100  # among the keys under that of a rollout
UNSEEN = -1  # as the option of an answer in an imagined hand: it is drawn anew
_TOO_MANY = f"one turn has more than {MOST_CHOICES} choices and rolls, so it may never end"
OUT_OF_SIGHT = (
    "the seat is offered a card which it cannot see. Let it peek first, use self.pick() for a blind draw, or let it "
    "choose the number of a place"
)


@kernel
def halt(state: KitState, reason: int) -> None:
    state.halt = reason
    raise Halt


@kernel
def as_move(kind: int, value: int) -> int:
    return kind | value << MOVE_BITS


@kernel
def few_options(state: KitState) -> int:
    """Those of the open question, in a set as wide as the deck's. Numbers and ways may not fit into that."""
    return as_wide_as(state.rules.all_cards, state.question.options)


@kernel
def with_face(mark: int, face: int) -> int:
    """A way's *mark* names it by its faces. It begins as NO_FACES, and is larger than the number of any way."""
    return mark + (derive(0, face) & (1 << 40) - 1)


@outlined
def _way_marked(state: KitState, mark: int) -> int:
    for way in range(state.question.ways if state.question.kind == WAY else 0):
        its_mark = NO_FACES
        for card in each(state.ways[way]):
            its_mark = with_face(its_mark, state.rules.face[card])
        if its_mark == mark:
            return way
    return NO_OPTION


@kernel
def option_of(state: KitState, move: int) -> int:
    """The option that a move stands for in the open question, if it stands for any.

    An agent names the first copy of a face for the first that is offered, the second for the second, and so on.
    Where a word is asked for, a card stands for its name.
    """
    question, rules = state.question, state.rules
    kind, value = move & (only(MOVE_BITS) - 1), move >> MOVE_BITS
    if not 0 <= value <= (rules.deck_size if kind == CARD else HIGHEST_ANSWER):
        return _way_marked(state, value) if kind == WAY else NO_OPTION
    if kind == CARD and question.kind in (CARD, NAMED) and value != NO_CARD:
        offered = few_options(state) & rules.copies[value]
        skipped = size_of(rules.copies[value] & rules.up_to[value])
        return nth(offered, skipped) if skipped < size_of(offered) else NO_OPTION
    if kind == CARD and question.kind == WORD and not rules.copies[value] & rules.up_to[value]:
        word = rules.name[value] - FIRST_WORD
        return word if 0 <= word < MOST_WORDS and has(question.options, word) else NO_OPTION
    if kind == WORD and question.kind in (CARD, NAMED):
        return NO_CARD if question.or_else == FIRST_WORD + value else NO_OPTION
    return value if (kind == OPTION or kind == question.kind) and has(question.options, value) else NO_OPTION


@outlined
def _distinct(state: KitState, cards: int) -> int:
    """Copies of a face that lie in one place are one option."""
    layout, distinct = state.position.layout, empty_like(cards)
    for card in each(cards):
        if not distinct & state.rules.copies[card] & layout.cards[layout.place[card]]:
            distinct = including(distinct, card)
    return distinct


@kernel
def first_copies(state: KitState, cards: int) -> int:
    """Of each face among these cards, wherever that copy lies."""
    if not state.rules.has_copies:
        return cards
    firsts = empty_like(cards)
    for card in each(cards):
        firsts = including(firsts, lowest(state.rules.copies[card]))
    return firsts


@kernel
def pose(state: KitState, seat: int, kind: int, verb: int, options: int) -> None:
    state.position.turn = seat
    state.position.legal = only(OPTION) | (_CARD_OR_WORD if has(_CARD_OR_WORD, kind) else only(kind))
    question = state.question
    question.kind = kind
    question.verb = verb
    question.options = options


@kernel
def from_strategy(state: KitState, seat: int, kind: int, verb: int, options: int) -> int:
    player = state.seats[seat]
    if player.is_random:
        return pick(player.stream, options)
    if not several(options):
        return lowest(options)
    pose(state, seat, kind, verb, options)
    option = option_of(state, call_address(player.address, state))
    if rarely(option == NO_OPTION):
        halt(state, STRATEGY_FAILED)
    return option


@kernel
def add_answer(state: KitState, seat: int, kind: int, verb: int, option: int) -> GivenAnswer:
    answer = state.answers[state.answered]
    state.answered += 1
    answer.seat = seat
    answer.kind = kind
    answer.verb = verb
    answer.option = option
    answer.lost_by = answer.together = 0
    return answer


@outlined
def add_choice(state: KitState, asking: KitState, option: int) -> None:
    """Answer in `state` the question that is open in `asking`, which may be the same."""
    seat, question = asking.position.turn, asking.question
    if question.kind != WAY:
        add_answer(state, seat, question.kind, question.verb, option)
        return
    first = state.answered
    for card in each(asking.ways[option] or asking.rules.alone[NO_CARD]):
        add_answer(state, seat, CARD, question.verb, card)
    state.answers[first].together = state.answered - first


@outlined
def tell_answer(state: KitState, answer: GivenAnswer) -> None:
    kind = Kind.ROLL if answer.seat == NOBODY else Kind.CHOOSE
    verb = max(0, answer.verb - FIRST_WORD)
    if answer.kind != CARD and answer.kind != NAMED:
        tell(state, kind, answer.seat, NO_CARD, detail(answer.seers, verb, answer.kind, answer.option))
    elif answer.option != NO_CARD:
        tell(state, kind, answer.seat, answer.option, detail(answer.seers, verb, answer.kind, int(answer.is_secret)))
    elif not state.question.or_else:
        tell(state, kind, answer.seat, NO_CARD, detail(answer.seers, verb, WAY, 0))
    else:
        tell(state, kind, answer.seat, NO_CARD, detail(answer.seers, verb, OPTION, state.question.or_else - FIRST_WORD))


@kernel
def make_known(state: KitState, answer: GivenAnswer, seers: int) -> None:
    """`seers` would see the answer, were it no card."""
    answer.is_secret = seers != state.rules.everyone
    if answer.kind == CARD and answer.option != NO_CARD:
        chooser = 0 if answer.seat == NOBODY else only(answer.seat)
        seers = chooser | seers & seers_of(state, answer.option)
    answer.seers = seers
    tell_answer(state, answer)
    if state.tracking:
        hear(state, answer)


@kernel
def _begin_rollout(state: KitState) -> None:
    """An imagined hand that keeps beliefs is played out by the strategies in its seats, and any other by chance."""
    seed_position(state.position, state.rollout_key)
    state.position.lasting_shuffle.counter = derive(state.rollout_key, _LASTING_SHUFFLE)
    if state.foresees:
        state.way = FORESEEN
        state.shown = 0
        return
    if state.tracking:
        state.way = NOTED
        state.is_watched = True
        return
    state.way = ROLLOUT
    state.at_random = state.rules.everyone
    for other in each(state.rules.everyone):
        state.streams[other].counter = derive(state.rollout_key, 2 + other)


@outlined
def go_astray(state: KitState) -> None:
    """A step that is run again has come to another question."""
    if state.way == IMAGINED:
        halt(state, ASTRAY)
    raise Fault("the turn went otherwise when it was run again. Keep what must last in a Number or a Zone")


@outlined
def take_up_answers(state: KitState, first: int, seers: int) -> None:
    """After those from `first` on were given again. If they are the last, the step goes on for the first time."""
    if state.asked < state.answered:
        return
    if state.way == STEPWISE:
        state.is_watched = state.tracking or state.narrating
    elif state.rollout_key:
        _begin_rollout(state)
    if state.way == STEPWISE or state.way == NOTED:
        for index in range(first, state.answered):
            make_known(state, state.answers[index], seers)


@outlined
def _answer_again(state: KitState, seat: int, kind: int, verb: int, allowed: int, seers: int) -> int:
    answer = state.answers[state.asked - 1]
    if answer.option == UNSEEN:
        answer.option = pick(state.stream, allowed)
    if answer.seat != seat or answer.kind != kind or answer.verb != verb or not has(allowed, answer.option):
        go_astray(state)
    take_up_answers(state, state.asked - 1, seers)
    return answer.option


@kernel
def count_question(state: KitState, options: int) -> None:
    if rarely(not options):
        raise Fault("there is nothing to choose from. Test for that first")
    if rarely(state.asked >= MOST_CHOICES):
        raise Fault(_TOO_MANY)
    state.asked += 1
    state.position.last_target = NOWHERE


@outlined
def _answer_anew(state: KitState, seat: int, kind: int, verb: int, options: int, seers: int) -> int:
    if state.way == FORESEEN and not several(options):
        return lowest(options)
    if state.way != NOTED:
        pose(state, seat, kind, verb, options)
        halt(state, PAUSED)
    option = from_strategy(state, seat, kind, verb, options)
    make_known(state, add_answer(state, seat, kind, verb, option), seers)
    return option


@kernel
def lie_in_sight(state: KitState, seat: int, cards: int) -> bool:
    layout = state.position.layout
    cards &= ~layout.face_up
    while cards and has(state.rules.place_seers[layout.place[lowest(cards)]], seat):
        cards &= ~layout.cards[layout.place[lowest(cards)]]
    return not cards


@shared_kernel(wide=("allowed", "options"))
def get_answer(state: KitState, seat: int, kind: int, verb: int, allowed: int, options: int, is_secret: bool) -> int:
    cards = allowed & state.rules.all_cards
    if state.is_straight:
        if rarely(kind == CARD and not lie_in_sight(state, seat, cards)):
            raise Fault(OUT_OF_SIGHT)  # it may know them all the same, so the hand is played again with beliefs
        return from_strategy(state, seat, kind, verb, options)
    seers = only(seat) if is_secret else state.rules.everyone
    if state.asked <= state.answered:
        return _answer_again(state, seat, kind, verb, allowed, seers)
    if kind == CARD and state.tracking and not state.rollout_key and cards & ~state.beliefs.known[seat]:
        raise Fault(OUT_OF_SIGHT)
    return _answer_anew(state, seat, kind, verb, options, seers)


@kernel
def ask(state: KitState, seat: int, kind: int, verb: int, allowed: int, is_secret: bool) -> int:
    count_question(state, allowed)
    options = _distinct(state, allowed) if kind == CARD and state.rules.has_copies else allowed
    state.position.questions += several(options)
    if has(state.at_random, seat):
        return pick(state.streams[seat], options)
    return get_answer(state, seat, kind, verb, allowed, options, is_secret)


@shared_kernel(widest=("options",))
def ask_for_a_large_number(state: KitState, seat: int, verb: int, options: int, is_secret: bool) -> int:
    """As `ask`, where some of the numbers do not fit into a set of cards."""
    count_question(state, options)
    state.position.questions += several(options)
    if has(state.at_random, seat):
        return pick(state.streams[seat], options)
    if state.is_straight:
        return from_strategy(state, seat, NUMBER, verb, options)
    seers = only(seat) if is_secret else state.rules.everyone
    if state.asked <= state.answered:
        return _answer_again(state, seat, NUMBER, verb, options, seers)
    return _answer_anew(state, seat, NUMBER, verb, options, seers)


@kernel
def _by_chance(state: KitState, kind: int, options: int, drawn: int, seers: int) -> int:
    if state.is_straight or state.way == ROLLOUT:
        return drawn
    if state.way == FORESEEN:
        state.shown = including(state.shown, NO_CARD)
        return drawn
    if state.asked <= state.answered:
        return _answer_again(state, NOBODY, kind, 0, options, seers)
    make_known(state, add_answer(state, NOBODY, kind, 0, drawn), seers)
    return drawn


@shared_kernel(wide=("cards",))
def pick_blindly(state: KitState, cards: int) -> int:
    count_question(state, cards)
    return _by_chance(state, CARD, cards, pick(state.position.luck, cards), state.rules.everyone)


@shared_kernel()
def roll_die(state: KitState, sides: int, seers: int) -> int:
    count_question(state, sides)
    numbers = excluding(all_below(state.question.options, sides + 1), 0)
    return _by_chance(state, NUMBER, numbers, 1 + below(state.position.luck, sides), seers)


@shared_kernel()
def reveal_answers(state: KitState) -> None:
    """Cards are left out: they are seen when they are shown, or moved into sight."""
    for index in range(state.answered):
        answer = state.answers[index]
        if answer.kind != CARD and answer.seers != state.rules.everyone:
            answer.seers = state.rules.everyone
            tell_answer(state, answer)
            if state.tracking:
                hear(state, answer)
