"""The machine of every game of the kit. It calls the game's own code by its address."""

from simcards.sim.engine.columns import LOST, PLAYING, WON
from simcards.sim.engine.given_deals import fitting_test
from simcards.sim.engine.state import NOBODY, ends_capped, finish, first_from, left_of, seed_position
from simcards.sim.engine.steering import MOST_STEERED
from simcards.sim.kit.table import result
from simcards.sim.kit.table.asking import NO_OPTION, add_choice, option_of
from simcards.sim.kit.table.following import clear_loose_numbers, gather_loose_cards
from simcards.sim.kit.table.knowing import begin_knowing, know_no_card
from simcards.sim.kit.table.seating import actors_number, seat_at
from simcards.sim.kit.table.shuffling import put_in_random_order
from simcards.sim.kit.table.state import (
    BROKEN,
    ENDED,
    FAULT,
    GO_ON,
    IMAGINED,
    NOTED,
    NOWHERE,
    PASSED,
    PAUSED,
    PLAY,
    REVIEW,
    STEPWISE,
    STOCK,
    Fault,
    KitPosition,
    KitState,
    as_blank,
)
from simcards.sim.native.bits import each, lowest, only, only_if, rarely, size_of
from simcards.sim.native.calls import FAILED, call_address, call_one
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.shared_kernels import shared_kernel
from simcards.sim.native.streams import derive, next_word
from simcards.sim.native.structs import clear, copy, copy_bytes, share_read_only, unfilled_like

AUTOMATIC = 1 << GO_ON
_LASTING_SHUFFLE = 100  # among the keys under that of a deal


@kernel
def next_seat(state: KitState) -> int:
    position = state.position
    seat = left_of(state, position.actor) if position.chosen_next == NOBODY else position.chosen_next
    if rarely(position.playing != state.rules.everyone and position.playing):
        return first_from(position.playing, seat)
    return seat


@outlined
def _keep_start(state: KitState) -> None:
    copy(state.start, state.position)


@kernel
def begin_step(state: KitState) -> None:
    state.position.questions_before = state.position.questions
    if not state.is_straight:
        state.answered = 0
        if state.way == STEPWISE or state.way == NOTED:
            _keep_start(state)


@kernel
def begin_turn(state: KitState, is_first: bool) -> None:
    position = state.position
    position.actor = position.turn = next_seat(state)
    position.chosen_next = NOBODY
    if is_first:
        position.first = position.actor
    position.step += 1
    position.turns = position.step
    begin_step(state)


@kernel
def _stop(state: KitState) -> None:
    """Fill in what others read of a hand that waits or is over."""
    position, rules = state.position, state.rules
    for seat in each(rules.everyone):
        position.size[seat] = size_of(position.layout.cards[rules.hand[seat]]) if rules.hand[seat] != STOCK else 0


@outlined
def _end(state: KitState) -> None:
    winners = state.position.winners = result.winners(state)
    finish(state.position, WON if winners else LOST, lowest(winners) if size_of(winners) == 1 else NOBODY)


@kernel
def _count_choice(position: KitPosition, is_setup: bool) -> None:
    position.choices += not is_setup and position.questions > position.questions_before


@kernel
def _has_acted(state: KitState) -> bool:
    for index in range(state.answered):  # noqa: SIM110
        if state.answers[index].seat != NOBODY:
            return True
    return False


@outlined
def _wait(state: KitState, legal: int) -> None:
    """A turn counts from its first move, as in the other games."""
    state.position.legal = legal
    state.position.turns = max(0, state.position.step - (not _has_acted(state)))


@kernel
def _after_halt(state: KitState) -> None:
    position = state.position
    if state.halt == ENDED:
        _count_choice(position, not position.step)
        _end(state)
    elif state.halt == PAUSED:
        _wait(state, position.legal)
    else:
        position.legal = only(BROKEN)


@kernel
def _should_pause(state: KitState) -> bool:
    """Between turns, so that what a turn begins with is not told as the end of the last."""
    return state.way == STEPWISE and (state.narrating or not state.rules.has_choices)


@shared_kernel()
def _stop_between_turns(state: KitState) -> None:
    state.asked = 0
    if not state.position.playing:
        _end(state)
    elif not ends_capped(state):
        begin_turn(state, not state.position.step)
        if _should_pause(state):
            _wait(state, only(GO_ON))


@shared_kernel()
def _look_back(state: KitState) -> bool:
    """False for an imagined step, which goes no further."""
    if state.way == IMAGINED:
        state.halt = PASSED
        return False
    compiled = state.effects.addresses[0][REVIEW]  # a game that runs in Python calls this too, where there is one
    status = call_address(compiled, state) if compiled else call_one(state.effects, REVIEW, state)
    if status == FAILED:
        raise Fault("the step could not be reviewed")
    return True


@kernel
def goes_on(state: KitState, was_setup: bool) -> bool:
    """After each step. The game's code calls it, and so one call of that code can play many steps."""
    position = state.position
    if rarely(not state.is_straight and (state.way == IMAGINED or state.imaginers != 0)) and not _look_back(state):
        return False
    _count_choice(position, was_setup)
    pauses = not state.is_straight and _should_pause(state)
    if rarely(not position.playing or position.step >= state.last_turn or pauses):
        _stop_between_turns(state)
        return False
    begin_turn(state, was_setup)
    return True


@kernel
def enter_turn(state: KitState) -> int:
    """The game's code calls it as a turn begins, or is run again. Returns whose it is, as that code counts."""
    state.asked = 0
    state.position.last_target = NOWHERE
    return actors_number(state)


@outlined
def play_on(state: KitState, last_turn: int) -> None:
    """From the start of a step, until the hand is over, must wait, or has had its `last_turn`."""
    state.last_turn = min(last_turn, state.rules.max_turns)
    state.asked = 0
    state.halt = FAULT
    if call_one(state.effects, PLAY, state) == FAILED:
        _after_halt(state)
    _stop(state)


@kernel
def _seat_random_players(state: KitState) -> None:
    state.at_random = 0
    if state.is_straight:
        for seat in each(state.rules.everyone):
            state.at_random |= only_if(state.seats[seat].is_random, seat)
            state.streams[seat].counter = state.seats[seat].stream.counter


@kernel
def _lay_out_cards(state: KitState) -> None:
    if state.position.hand_number and state.rules.has_lasting_cards:
        gather_loose_cards(state)
        return
    copy_bytes(state.position.layout, state.rules.fresh, state.rules.layout_bytes)
    for pile in range(len(state.position.undrawn)):
        state.position.undrawn[pile].left = 0
    put_in_random_order(state, STOCK)
    if state.tracking:
        know_no_card(state)


@outlined
def lay_out(state: KitState) -> None:
    """All cards that do not last lie in the stock, shuffled, and `setup` is about to run."""
    position, rules = state.position, state.rules
    position.step = position.gone_out = position.dropped_out = 0
    position.first = position.turn = seat_at(state, 0)
    position.moved = position.moved_along = position.questions = position.winners = 0
    position.actor = seat_at(state, rules.players - 1)
    position.chosen_next = NOBODY
    position.last_target = NOWHERE
    position.playing = rules.everyone
    position.outcome = PLAYING
    position.steering.done = 0
    clear(position.finish)
    clear(position.score_parts)
    clear_loose_numbers(state)
    _lay_out_cards(state)
    _seat_random_players(state)
    state.is_watched = state.tracking or state.narrating
    if state.tracking:
        begin_knowing(state)
    begin_step(state)


def play_on_unless_paused(state: KitState) -> None:
    """For a position that was set up by hand. It is no kernel."""
    if _should_pause(state):
        _wait(state, only(GO_ON))
        _stop(state)
    else:
        play_on(state, state.rules.max_turns)


@outlined
def copies_in(state: KitState, zone: int, face: int) -> int:
    """A seat's zone moves on with the deal."""
    rules, place = state.rules, zone
    for order in range(rules.places_shown if state.position.deal_moved else 0):
        if rules.place_from[0][order] == zone:
            place = rules.place_from[state.position.deal_moved][order]
    copies = 0
    for card in each(state.position.layout.cards[place]):
        copies += rules.face[card] == face
    return copies


_lie_as_given = fitting_test(copies_in, "kit")


@kernel
def deal_up_to_play(state: KitState) -> None:
    """In a state that goes stepwise: up to the first choice, or the start of the first turn."""
    lay_out(state)
    play_on(state, 0)


@kernel
def _seed_chance(position: KitPosition, key: int) -> None:
    seed_position(position, key)
    position.lasting_shuffle.counter = derive(key, _LASTING_SHUFFLE)


@shared_kernel()
def _find_a_deal(state: KitState) -> None:
    """It tries deals out of everybody's sight, and leaves the chance of the first that fits."""
    steering, trial = state.position.steering, as_blank(unfilled_like(state))
    share_read_only(trial, state)
    copy(trial.position, state.position)
    trial.position.steering.shuffles = MOST_STEERED
    steering.tries = 0
    while True:
        key = next_word(state.position.shuffle)
        steering.tries += 1
        _seed_chance(trial.position, key)
        deal_up_to_play(trial)
        if (
            _lie_as_given(trial)
            or trial.position.legal == only(BROKEN)
            or steering.tries == state.rules.given.most_tries
        ):
            break
    _seed_chance(state.position, key)
    steering.shuffles = trial.position.steering.done


@kernel
def deal(state: KitState) -> None:
    if rarely(state.rules.given.count):
        _find_a_deal(state)
    lay_out(state)
    play_on(state, state.rules.max_turns)


@outlined
def apply(state: KitState, move: int) -> None:
    position = state.position
    if move != GO_ON:
        option = option_of(state, move)
        if option == NO_OPTION:
            position.legal = only(BROKEN)
            return
        add_choice(state, state, option)
        state.is_watched = False  # up to that answer, all has been seen before
    copy(position, state.start)
    play_on(state, state.rules.max_turns)


record = result.record
