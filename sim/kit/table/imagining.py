"""Hands that a seat cannot tell from the true one, and playing them out at random.

Each card that the seat does not know gets a stand-in, which takes its place from the start of the step. The step is
then run again with the answers that the seat saw. The imagined hand counts only if it comes to the same question.
"""

from simcards.sim.engine.sampling import WideHiddenDeal, add_place, fill_places
from simcards.sim.kit.table import machine, result
from simcards.sim.kit.table.asking import UNSEEN, add_answer
from simcards.sim.kit.table.moving import bottom_of, join
from simcards.sim.kit.table.state import BROKEN, CARD, CARD_ROOM, IMAGINED, NO_CARD, PAUSED, Fault, KitState
from simcards.sim.native.bits import each, empty_like, has, including, only, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream, next_word, pick
from simcards.sim.native.structs import I16, Ints, Struct, copy, row, share_read_only, struct

ROLLOUT_TURNS = 500  # after so many a rollout stops, with no winner and the points so far
_MOST_TRIES = 200
DIFFERENT, OTHER_OPTIONS, ALIKE = range(3)  # how an imagined hand compares with the true one


@struct
class _Cursors(Struct):
    at: Ints = row(I16, CARD_ROOM)  # by place: the card that is next to get a stand-in


@outlined
def _pick_stand_ins(state: KitState, world: KitState, stream: Stream) -> None:
    """It reads only how many unknown cards each place has."""
    layout, seat = state.position.layout, state.position.turn
    unknown = state.rules.all_cards & ~state.beliefs.known[seat]
    deal, cursors = WideHiddenDeal(), _Cursors()
    for card in each(state.rules.all_cards):
        deal.unseen[card] = has(unknown, card)
        world.stands_for[card] = card
    for place in range(state.rules.places):
        cursors.at[place] = bottom_of(layout, place)
        for _ in range(size_of(layout.cards[place] & unknown)):
            add_place(deal, place, state.beliefs.may_hold[seat][place] & unknown)
    fill_places(deal, stream)
    for index in range(deal.places):
        card = cursors.at[deal.owner[index]]
        while not has(unknown, card):
            card = layout.above[card]
        world.stands_for[card] = deal.face[index]
        cursors.at[deal.owner[index]] = layout.above[card]


@kernel
def stand_ins(world: KitState, cards: int) -> int:
    found = empty_like(cards)
    for card in each(cards):
        found = including(found, world.stands_for[card])
    return found


@outlined
def _swap_cards(state: KitState, world: KitState) -> None:
    true, imagined = state.start.layout, world.start.layout
    imagined.face_up = stand_ins(world, true.face_up)
    for place in range(state.rules.places):
        imagined.cards[place] = stand_ins(world, true.cards[place])
        lower, card = CARD_ROOM + place, bottom_of(true, place)
        while card < CARD_ROOM:
            stand_in = world.stands_for[card]
            imagined.place[stand_in] = place
            imagined.owner[stand_in] = true.owner[card]
            join(imagined, lower, stand_in)
            lower, card = stand_in, true.above[card]
        join(imagined, lower, CARD_ROOM + place)


@kernel
def _redraw_numbers(world: KitState, seat: int, stream: Stream) -> None:
    rules, numbers = world.rules, world.start.numbers
    for slot in range(rules.slots):
        values, lowest_value = rules.values[slot], rules.lowest_value[slot]
        if values and not has(rules.slot_seers[slot], seat):
            is_blank = not numbers[slot] and not (-CARD_ROOM < lowest_value <= 0 and has(values, -lowest_value))
            if not is_blank:
                numbers[slot] = lowest_value + pick(stream, values)


@kernel
def _copy_answers(state: KitState, world: KitState) -> None:
    world.answered = 0
    for index in range(state.answered):
        answer = state.answers[index]
        option = answer.option
        if not has(answer.seers, state.position.turn):
            option = UNSEEN
        elif answer.kind == CARD and option != NO_CARD:
            option = world.stands_for[option]
        add_answer(world, answer.seat, answer.kind, answer.verb, option).seers = answer.seers


@kernel
def _run_again(world: KitState, last_turn: int) -> None:
    world.way = IMAGINED
    world.at_random = 0
    copy(world.position, world.start)
    machine.play_on(world, last_turn)


@outlined
def _compare(state: KitState, world: KitState) -> int:
    true, imagined, seat = state.position, world.position, state.position.turn
    if world.halt != PAUSED or imagined.step != true.step or world.asked != state.asked or imagined.turn != seat:
        return DIFFERENT
    if world.question.kind != state.question.kind or world.question.verb != state.question.verb:
        return DIFFERENT
    if imagined.playing != true.playing:
        return DIFFERENT
    for slot in range(state.rules.slots):
        if has(state.rules.slot_seers[slot], seat) and imagined.numbers[slot] != true.numbers[slot]:
            return DIFFERENT
    for place in range(state.rules.places):
        if imagined.layout.cards[place] != stand_ins(world, true.layout.cards[place]):
            return DIFFERENT
    return ALIKE if world.question.options == state.question.options else OTHER_OPTIONS


@outlined
def try_imagining(state: KitState, world: KitState, stream: Stream) -> int:
    """Make a blank `world` a hand for the seat that is asked in `state`. Returns how the two compare."""
    share_read_only(world, state)
    world.carried.hand_number = state.carried.hand_number
    copy(world.start, state.start)
    _pick_stand_ins(state, world, stream)
    _swap_cards(state, world)
    _redraw_numbers(world, state.position.turn, stream)
    _copy_answers(state, world)
    world.stream.counter = next_word(stream)
    world.rollout_key = 0
    _run_again(world, world.start.step)
    return _compare(state, world)


@kernel
def imagine(state: KitState, world: KitState, stream: Stream) -> bool:
    """False if no hand was found that fits."""
    for _ in range(_MOST_TRIES):  # noqa: SIM110
        if try_imagining(state, world, stream) == ALIKE:
            return True
    return False


@outlined
def roll_out(state: KitState, world: KitState, option: int, key: int) -> int:
    """What the seat gets by an option in an imagined hand. The same `key` gives each option the same luck."""
    seat = state.position.turn
    world.answered = state.answered
    add_answer(world, seat, state.question.kind, state.question.verb, option)
    world.rollout_key = key | 1
    _run_again(world, world.start.step + ROLLOUT_TURNS)
    if world.position.legal == only(BROKEN):
        raise Fault("the game failed in a rollout")
    return result.reward(world, seat)
