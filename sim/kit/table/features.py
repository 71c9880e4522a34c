"""What a learnt player is told of a choice in any game of the kit. It knows no rule, only where the cards lie.

The subject of a trait is mostly a place or a slot, in the order in which the seat observes them, or else the verb.
"""

from simcards.sim.engine.features import (
    LEVELS,
    SUBJECTS,
    ChoiceFeatures,
    begin_choice,
    begin_option,
    note,
    note_count,
    note_if_any,
    question_bit,
    sum_of_keys,
)
from simcards.sim.engine.observing import seat_from
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.limits import MOST_PLACES, MOST_PLAYERS, SMALL
from simcards.sim.kit.table.asking import NO_OPTION, as_move, few_options, option_of
from simcards.sim.kit.table.foresight import begin_foresight, foresee
from simcards.sim.kit.table.hearing import has_heard, heard_at
from simcards.sim.kit.table.match_features import note_the_match
from simcards.sim.kit.table.mixing import knows_owner
from simcards.sim.kit.table.outcomes import note_outcome
from simcards.sim.kit.table.rings import bottom_of, top_of
from simcards.sim.kit.table.scoring import team_score
from simcards.sim.kit.table.seating import number_of
from simcards.sim.kit.table.state import (
    CARD,
    FIRST_HEARD,
    FIRST_WORD,
    NAMED,
    NO_CARD,
    OPTION,
    SEAT,
    WAY,
    WORD,
    YES_NO,
    KitState,
    as_blank,
)
from simcards.sim.kit.table.traits import (
    FEW_CARDS,
    HIGHEST_RANK,
    LEVEL_OF_ZERO,
    MOST_PIPS,
    KitTrait,
    answer_level,
    coarse_level,
    face_level,
    pips_of,
    rank_level,
    steps_to,
    suit_level,
    word_level,
)
from simcards.sim.kit.table.ways import cards_on_offer
from simcards.sim.native.bits import each, excluding, has, lowest, several, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.structs import I16, I32, U8, Ints, Struct, row, struct, unfilled_like

VERSION = 2
_LARGEST_GAP = 13  # between two ranks, or two numbers
_MOST_COMPARED = 4  # of my numbers
_LATEST_TOLD = 3  # of the answers that were heard
_MOST_TOLD_SINGLY, _RANKS_COUNTED, _LARGEST_SURPLUS = 20, 14, 5
_RANKS_BEYOND_PIPS, _SOFT_PIPS = MOST_PIPS + 1, MOST_PIPS + 20  # further levels of that trait
_EFFORT_OF_IMAGINING, _EFFORT_OF_A_RUN = 150, 40


@struct
class _Numbers(Struct):
    values: Ints = row(I32, _MOST_COMPARED)


@struct
class _Sighted(Struct):
    """The places in which the seat knows some card."""

    places: int
    subject: Ints = row(U8, MOST_PLACES)
    top: Ints = row(I16, MOST_PLACES)  # NO_CARD where there is none, or the seat does not know it
    bottom: Ints = row(I16, MOST_PLACES)


@kernel
def _known_in(state: KitState, subject: int) -> int:
    seat = state.position.turn
    return state.position.layout.cards[state.rules.place_from[seat][subject]] & state.beliefs.known[seat]


@kernel
def _my_cards(state: KitState) -> int:
    seat = state.position.turn
    return state.position.layout.cards[state.rules.hand[seat]] & state.beliefs.known[seat]


@kernel
def _note_numbers(state: KitState, choice: ChoiceFeatures) -> None:
    rules, seat = state.rules, state.position.turn
    for order in range(rules.slots_shown):
        slot, subject = rules.slot_from[seat][order], order % SUBJECTS
        value = state.position.numbers[slot]
        if not has(rules.slot_seers[slot], seat):
            continue
        level = value + 1 - FIRST_WORD if rules.holds_words[slot] else value + LEVEL_OF_ZERO
        note_count(choice, KitTrait.NUMBER if order < SUBJECTS else KitTrait.FURTHER_NUMBER, subject, level, LEVELS - 1)
        if not rules.holds_words[slot] and not 0 <= level < LEVELS:
            note_count(choice, KitTrait.LARGE_NUMBER, subject, coarse_level(abs(value)), LEVELS - 1)


@kernel
def _note_what_was_heard(state: KitState, choice: ChoiceFeatures) -> None:
    """The subject tells which answer it was, and whose."""
    heard = state.beliefs.heard
    for place in range(FIRST_HEARD + _LATEST_TOLD):
        if not has_heard(heard, place):
            continue
        answer = heard_at(heard, place)
        subject = place * MOST_PLAYERS + steps_to(state, answer.seat)
        if answer.kind == YES_NO:
            note(choice, KitTrait.SAID_YES if answer.option else KitTrait.SAID_NO, subject, word_level(answer.verb))
        else:
            trait = KitTrait.SAID_WORD if answer.kind == WORD else KitTrait.SAID_NUMBER
            note(choice, trait, subject, answer_level(state, answer.kind, answer.option))


@kernel
def _note_differences(state: KitState, choice: ChoiceFeatures) -> None:
    rules, seat = state.rules, state.position.turn
    mine, count, pairs = _Numbers(), 0, 0
    for subject in range(rules.slots_shown):
        slot = rules.slot_from[seat][subject]
        is_my_number = rules.slot_owner[slot] == seat and not rules.holds_words[slot]
        if is_my_number and has(rules.slot_seers[slot], seat) and count < _MOST_COMPARED:
            mine.values[count] = state.position.numbers[slot]
            for earlier in range(count):
                gap = mine.values[count] - mine.values[earlier]
                note_count(choice, KitTrait.DIFFERENCE, pairs, gap + _LARGEST_GAP, 2 * _LARGEST_GAP)
                pairs += 1
            count += 1


@kernel
def _note_my_last_answer(state: KitState, choice: ChoiceFeatures) -> None:
    seat = state.position.turn
    for index in range(state.answered - 1, -1, -1):
        answer = state.answers[index]
        if answer.seat == seat:
            if answer.kind != CARD or has(state.beliefs.known[seat], answer.option):
                note(choice, KitTrait.MY_LAST_ANSWER, answer.kind, answer_level(state, answer.kind, answer.option))
            return


@kernel
def _note_my_hand(state: KitState, choice: ChoiceFeatures) -> None:
    rules, left = state.rules, _my_cards(state)
    for suit in range(rules.suits):
        note_count(choice, KitTrait.MY_CARDS_OF_SUIT, suit, size_of(left & rules.of_suit[suit]), 8)
    while left:
        rank = rank_level(state, lowest(left))
        higher = left & rules.from_rank[rules.ranks - 1 if rank == HIGHEST_RANK else rank + 1]
        note_count(choice, KitTrait.MY_CARDS_OF_RANK, rank, size_of(left & ~higher), 6)
        left = excluding(higher, lowest(left))


@kernel
def _note_top(state: KitState, choice: ChoiceFeatures, subject: int, top: int) -> None:
    note(choice, KitTrait.TOP_FACE, subject, face_level(state, top))
    note(choice, KitTrait.TOP_RANK, subject, rank_level(state, top))
    if knows_owner(state, state.position.turn, top) and state.position.layout.owner[top] != NOBODY:
        note(choice, KitTrait.TOP_OWNER, subject, steps_to(state, state.position.layout.owner[top]))


@kernel
def _note_cards_held(state: KitState, choice: ChoiceFeatures, subject: int, cards: int) -> None:
    """A heap from many packs would drown all else, so it is told by how many of each rank it has."""
    rules = state.rules
    if rules.deck_size <= SMALL or size_of(cards) <= _MOST_TOLD_SINGLY:
        for card in each(cards):
            note(choice, KitTrait.HOLDS, subject, face_level(state, card))
        return
    share_seen = size_of(cards) / rules.deck_size
    for rank in range(_RANKS_COUNTED):
        of_rank = rules.from_rank[rank] & ~rules.from_rank[rank + 1]
        surplus = round(size_of(cards & of_rank) - share_seen * size_of(of_rank))
        level = max(0, min(surplus + _LARGEST_SURPLUS, 2 * _LARGEST_SURPLUS))
        note(choice, KitTrait.HOLDS, subject, rank * (2 * _LARGEST_SURPLUS + 1) + level)


@kernel
def _note_few_cards(state: KitState, choice: ChoiceFeatures, subject: int, cards: int) -> None:
    """Who plays without rivals often has his cards on the table, so those are told as a hand's would be."""
    pips = max(0, min(pips_of(state, cards), MOST_PIPS))
    note(choice, KitTrait.PIPS, subject, pips)
    if state.rules.team[0] != state.rules.everyone:
        return
    has_an_ace = False
    for card in each(cards):
        has_an_ace |= pips_of(state, state.rules.alone[card]) == 1
        note(choice, KitTrait.PIPS, subject, _RANKS_BEYOND_PIPS + min(rank_level(state, card), _RANKS_COUNTED))
    note(choice, KitTrait.PIPS, subject, _SOFT_PIPS + (pips if has_an_ace else 0))


@kernel
def _note_places(state: KitState, choice: ChoiceFeatures, sighted: _Sighted) -> None:
    rules, layout, seat = state.rules, state.position.layout, state.position.turn
    for subject in range(rules.places_shown):
        place, known = rules.place_from[seat][subject], _known_in(state, subject)
        note_count(choice, KitTrait.SIZE, subject, size_of(layout.cards[place]), 30)
        if not known:
            continue
        _note_cards_held(state, choice, subject, known)
        if known == layout.cards[place] and 2 <= size_of(known) <= FEW_CARDS:
            _note_few_cards(state, choice, subject, known)
        has_ends = rules.is_ordered[place] or not several(layout.cards[place])
        top, bottom = top_of(layout, place), bottom_of(layout, place)
        sighted.subject[sighted.places] = subject
        if has_ends and has(known, top):
            sighted.top[sighted.places] = top
            _note_top(state, choice, subject, top)
        if rules.is_ordered[place] and has(known, bottom):
            sighted.bottom[sighted.places] = bottom
        sighted.places += 1


@kernel
def _note_suits_shown(state: KitState, choice: ChoiceFeatures, sighted: _Sighted) -> None:
    """By each card that lies alone in the middle."""
    rules = state.rules
    for index in range(sighted.places):
        subject, card = sighted.subject[index], sighted.top[index]
        place = rules.place_from[state.position.turn][subject]
        if card == NO_CARD or rules.is_ordered[place] or rules.place_owner[place] != NOBODY:
            continue
        suited = rules.of_suit[suit_level(state, card)]
        for mine in each(_my_cards(state) & suited):
            note(choice, KitTrait.MY_RANK_IN_ITS_SUIT, subject, rank_level(state, mine))
        for other in range(sighted.places):
            piled = _known_in(state, sighted.subject[other]) & suited
            if sighted.bottom[other] != NO_CARD:
                note_if_any(choice, KitTrait.PILED_IN_ITS_SUIT, sighted.subject[other], size_of(piled), 3)


@kernel
def _note_voids(state: KitState, choice: ChoiceFeatures, suited: int) -> None:
    seat, known = state.position.turn, state.beliefs.known[state.position.turn]
    for steps in range(1, state.rules.players):
        hand = state.rules.hand[seat_from(state, seat, steps)]
        cards = state.position.layout.cards[hand]
        possible = cards & known | state.beliefs.may_hold[seat][hand] & ~known
        note_if_any(choice, KitTrait.IS_VOID, steps, bool(cards) and not possible & suited, 1)


@outlined
def _note_card(state: KitState, choice: ChoiceFeatures, sighted: _Sighted, verb: int, card: int) -> None:
    rules, rank, suit = state.rules, rank_level(state, card), suit_level(state, card)
    suited, unseen = rules.of_suit[suit], rules.all_cards & ~state.beliefs.known[state.position.turn]
    above, below = rules.from_rank[rank + 1], rules.all_cards & ~rules.from_rank[rank]
    of_its_rank = excluding(rules.from_rank[rank] & ~above, card)
    beside = above & ~rules.from_rank[rank + 2] | below & rules.from_rank[max(0, rank - 1)]
    offered = cards_on_offer(state) if state.question.kind == WAY else few_options(state)
    note(choice, KitTrait.RANK, verb, rank)
    note(choice, KitTrait.SUIT, verb, suit)
    note_count(choice, KitTrait.LOWER_OPTIONS, verb, size_of(offered & below), 8)
    note_count(choice, KitTrait.HIGHER_OPTIONS, verb, size_of(offered & above), 8)
    note_count(choice, KitTrait.UNSEEN_ABOVE, verb, size_of(unseen & suited & above), 10)
    note_count(choice, KitTrait.UNSEEN_BELOW, verb, size_of(unseen & suited & below), 10)
    note_count(choice, KitTrait.UNSEEN_OF_RANK, verb, size_of(unseen & of_its_rank), 4)
    _note_voids(state, choice, suited)
    for index in range(sighted.places):
        subject, top, bottom = sighted.subject[index], sighted.top[index], sighted.bottom[index]
        there = _known_in(state, subject)
        note_if_any(choice, KitTrait.LIES_THERE, subject, has(there, card), 1)
        note_if_any(choice, KitTrait.ABOVE_IN_SUIT, subject, size_of(there & suited & above), 6)
        note_if_any(choice, KitTrait.BELOW_IN_SUIT, subject, size_of(there & suited & below), 6)
        note_if_any(choice, KitTrait.BESIDE_IN_SUIT, subject, size_of(there & suited & beside), 2)
        note_if_any(choice, KitTrait.OF_ITS_RANK, subject, size_of(there & of_its_rank), 3)
        if top != NO_CARD and top != card:
            gap = rank - rank_level(state, top)
            note_count(choice, KitTrait.RANK_OVER_TOP, subject, gap + _LARGEST_GAP, 2 * _LARGEST_GAP)
            note_if_any(choice, KitTrait.SUIT_OF_TOP, subject, has(suited, top), 1)
        if bottom != NO_CARD:
            note_if_any(choice, KitTrait.SUIT_OF_BOTTOM, subject, has(suited, bottom), 1)


@outlined
def _note_way(state: KitState, choice: ChoiceFeatures, sighted: _Sighted, verb: int, cards: int) -> None:
    note_count(choice, KitTrait.ANSWER, verb, size_of(cards), LEVELS - 1)
    if size_of(cards) > FEW_CARDS:
        return
    note_count(choice, KitTrait.PIPS_AFTER, SUBJECTS - 1, pips_of(state, cards), MOST_PIPS)
    for card in each(cards):
        _note_card(state, choice, sighted, verb, card)


@kernel
def _note_position(state: KitState, choice: ChoiceFeatures, sighted: _Sighted) -> None:
    position = state.position
    note_count(choice, KitTrait.TURN, 0, position.step, 60)
    note(choice, KitTrait.MY_SEAT, 0, number_of(state, position.turn))
    if state.rules.is_in_matches:
        note_the_match(state, choice)
    for other in each(state.rules.everyone & ~position.playing):
        note(choice, KitTrait.IS_OUT, steps_to(state, other), 1)
    _note_numbers(state, choice)
    _note_differences(state, choice)
    _note_my_last_answer(state, choice)
    _note_what_was_heard(state, choice)
    _note_my_hand(state, choice)
    _note_places(state, choice, sighted)
    _note_suits_shown(state, choice, sighted)


@kernel
def _note_option(state: KitState, choice: ChoiceFeatures, sighted: _Sighted, option: int) -> None:
    rules, kind, verb = state.rules, state.question.kind, word_level(state.question.verb)
    begin_option(choice, option)
    if kind == WAY:
        _note_way(state, choice, sighted, verb, state.ways[option])
        return
    note(choice, KitTrait.ANSWER, verb, answer_level(state, kind, option))
    if kind in (CARD, NAMED) and option != NO_CARD:
        _note_card(state, choice, sighted, verb, option)
    elif kind == WORD and option < rules.suits:
        note_count(choice, KitTrait.HELD_OF_NAMED_SUIT, verb, size_of(_my_cards(state) & rules.of_suit[option]), 8)
    elif kind == SEAT:
        note_count(choice, KitTrait.HIS_CARDS, verb, size_of(state.position.layout.cards[rules.hand[option]]), 14)


@outlined
def _note_options_and_outcomes(state: KitState, choice: ChoiceFeatures, sighted: _Sighted) -> None:
    world, last_outcome = as_blank(unfilled_like(state)), -1
    can_foresee = begin_foresight(state, world)
    for option in each(state.question.options):
        _note_option(state, choice, sighted, option)
        start = choice.keys_used
        if can_foresee and foresee(state, world, option):
            note_outcome(state, world, choice, option)
        outcome = sum_of_keys(choice, start)
        choice.foresight_tells |= last_outcome >= 0 and outcome != last_outcome
        last_outcome = outcome
    runs = 1 + choice.options
    times = len(state.stands_for) // SMALL  # that a larger state takes
    if times > 1 and state.question.kind not in (CARD, WAY):  # imagining a shoe costs more than a word's effect tells
        choice.foresight_tells = False
    imagining = _EFFORT_OF_IMAGINING * times**2 + world.laps // 2
    choice.effort = imagining + runs * (_EFFORT_OF_A_RUN * times + _cards_moved_in_the_step(state))


@kernel
def _cards_moved_in_the_step(state: KitState) -> int:
    return state.position.moved + state.position.moved_along - state.start.moved - state.start.moved_along


@outlined
def describe(state: KitState, choice: ChoiceFeatures) -> None:
    sighted = _Sighted()
    begin_choice(choice, KitTrait.QUESTION, state.question.kind, word_level(state.question.verb))
    choice.points = team_score(state, state.position.turn)
    _note_position(state, choice, sighted)
    if choice.foreseen & question_bit(choice):
        _note_options_and_outcomes(state, choice, sighted)
        return
    for option in each(state.question.options):
        _note_option(state, choice, sighted, option)


@kernel
def is_open(state: KitState) -> bool:
    return several(state.question.options)


@kernel
def move_for(state: KitState, option: int) -> int:
    return as_move(OPTION, option)


@kernel
def only_move(state: KitState) -> int:
    return move_for(state, lowest(state.question.options))


@kernel
def option_taken(state: KitState, choice: ChoiceFeatures, move: int) -> int:
    return option_of(state, move) if move >= 0 else NO_OPTION
