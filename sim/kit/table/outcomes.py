"""The features of what an option does at once: how the hand that `foresee` has left differs from the true one."""

from simcards.sim.engine.columns import PLAYING
from simcards.sim.engine.features import LEVELS, SUBJECTS, ChoiceFeatures, note, note_count, note_if_any
from simcards.sim.kit.table.foresight import is_a_surprise
from simcards.sim.kit.table.state import CARD, FIRST_WORD, PAUSED, WORD, KitState
from simcards.sim.kit.table.traits import (
    FEW_CARDS,
    HIGHEST_RANK,
    MOST_PIPS,
    KitTrait,
    coarse_level,
    face_level,
    pips_of,
    rank_level,
    steps_to,
    suit_level,
    word_level,
)
from simcards.sim.native.bits import each, empty_like, excluding, has, lowest, several, size_of
from simcards.sim.native.jit import kernel, outlined

LARGEST_CHANGE = 14  # in the size of a place


@kernel
def _of_its_rank(state: KitState, card: int) -> int:
    rank = rank_level(state, card)
    return excluding(state.rules.from_rank[rank] & ~state.rules.from_rank[rank + 1], card)


@kernel
def _note_partners(state: KitState, choice: ChoiceFeatures, trait: KitTrait, subject: int, card: int) -> None:
    """The other places of its row in which the card's rank lies."""
    rules, seat = state.rules, state.position.turn
    zone = other = rules.zone_start[subject]
    partners = _of_its_rank(state, card) & state.beliefs.known[seat]
    while other < rules.places_shown and rules.zone_start[other] == zone:
        if other != subject and partners & state.position.layout.cards[rules.place_from[seat][other]]:
            note(choice, trait, zone, abs(other - subject))
        other += 1


@kernel
def _note_my_new_card(state: KitState, choice: ChoiceFeatures, zone: int, card: int) -> None:
    rules, seat, rank = state.rules, state.position.turn, rank_level(state, card)
    mine = empty_like(rules.all_cards)
    for place in range(rules.places):
        if rules.place_owner[place] == seat:
            mine |= state.position.layout.cards[place] & state.beliefs.known[seat]
    near = excluding(rules.from_rank[max(0, rank - 1)] & ~rules.from_rank[rank + 2], card)
    beside = near & rules.of_suit[suit_level(state, card)]
    note_count(choice, KitTrait.MINE_OF_ITS_RANK, zone, size_of(mine & _of_its_rank(state, card)), 3)
    note_count(choice, KitTrait.MINE_BESIDE_IT, zone, size_of(mine & beside), 2)


@kernel
def _note_pips(state: KitState, choice: ChoiceFeatures, zone: int, pips: int) -> None:
    rules, rank = state.rules, pips - state.rules.lowest_rank
    note_count(choice, KitTrait.PIPS_AFTER, zone, pips, MOST_PIPS)
    if 0 <= rank <= HIGHEST_RANK:
        unseen = rules.from_rank[rank] & ~rules.from_rank[rank + 1] & ~state.beliefs.known[state.position.turn]
        note_if_any(choice, KitTrait.UNSEEN_OF_THOSE_PIPS, zone, size_of(unseen), 4)


@outlined
def _note_place(state: KitState, world: KitState, choice: ChoiceFeatures, subject: int, chosen: int) -> None:
    """Where the `chosen` card goes alone, its own features tell enough."""
    rules, seat = state.rules, state.position.turn
    place, zone, known = rules.place_from[seat][subject], rules.zone_start[subject], state.beliefs.known[seat]
    before, after = state.position.layout.cards[place], world.position.layout.cards[place]
    growth = size_of(after) - size_of(before)
    note_count(choice, KitTrait.SIZE_CHANGE, zone, growth + LARGEST_CHANGE, 2 * LARGEST_CHANGE)
    note_if_any(choice, KitTrait.LOSES_UNKNOWN, zone, size_of(before & ~known) > size_of(after & ~known), 1)
    arrived, left = after & known & ~before, before & known & ~after
    if size_of(arrived) <= FEW_CARDS:
        for card in each(arrived if several(arrived) else excluding(arrived, chosen)):
            note(choice, KitTrait.GETS_SUIT, zone, suit_level(state, card))
            note(choice, KitTrait.GETS_RANK, zone, rank_level(state, card))
            note(choice, KitTrait.GETS_FACE, zone, face_level(state, card))
    if arrived and not several(arrived):
        _note_partners(state, choice, KitTrait.JOINS_ITS_RANK, subject, lowest(arrived))
        if rules.place_owner[place] == seat and lowest(arrived) != chosen:
            _note_my_new_card(state, choice, zone, lowest(arrived))
    if left and not several(left):
        _note_partners(state, choice, KitTrait.LEAVES_ITS_RANK, subject, lowest(left))
    if (
        rules.place_owner[place] != seat
        and size_of(after) <= FEW_CARDS
        and not after & ~known
        and several(after | left)
    ):
        _note_pips(state, choice, zone, pips_of(state, after))


@kernel
def _note_numbers(state: KitState, world: KitState, choice: ChoiceFeatures) -> None:
    rules, seat = state.rules, state.position.turn
    for order in range(rules.slots_shown):
        slot, subject = rules.slot_from[seat][order], order % SUBJECTS
        before, after = state.position.numbers[slot], world.position.numbers[slot]
        if before == after or not has(rules.slot_seers[slot], seat):
            continue
        if not rules.holds_words[slot]:
            trait = KitTrait.NUMBER_RISES if after > before else KitTrait.NUMBER_FALLS
            note_count(choice, trait, subject, coarse_level(abs(after - before)), LEVELS - 1)
            continue
        note_count(choice, KitTrait.NEW_WORD, subject, after + 1 - FIRST_WORD, LEVELS - 1)
        if 0 <= after - FIRST_WORD < rules.suits:
            mine = world.position.layout.cards[rules.hand[seat]] & state.beliefs.known[seat]
            note_count(choice, KitTrait.MY_WORDS_CARDS, subject, size_of(mine & rules.of_suit[after - FIRST_WORD]), 8)


@kernel
def _note_what_follows(state: KitState, world: KitState, choice: ChoiceFeatures) -> None:
    seat, after, question = state.position.turn, world.position, world.question
    if after.outcome != PLAYING:
        note(choice, KitTrait.ENDS, 0, int(has(after.winners, seat)))
    elif world.halt != PAUSED:
        note(choice, KitTrait.NEXT_TURN, 0, steps_to(state, after.actor))
        note_if_any(choice, KitTrait.I_AM_NEXT, 0, after.actor == seat, 1)
    elif after.turn == seat:
        verb = word_level(question.verb)
        note(choice, KitTrait.NEXT_QUESTION, 0, verb)
        note_count(choice, KitTrait.NEXT_OPTIONS, verb, size_of(question.options), 8)
        for word in each(question.options if question.kind == WORD else empty_like(question.options)):
            note(choice, KitTrait.NEXT_WORD, 0, word)


@outlined
def note_outcome(state: KitState, world: KitState, choice: ChoiceFeatures, option: int) -> None:
    """What follows a surprise is left out, as it depends on the imagined cards."""
    rules, seat = state.rules, state.position.turn
    known, chosen = state.beliefs.known[seat], option if state.question.kind == CARD else 0
    for subject in range(rules.places_shown):
        place = rules.place_from[seat][subject]
        before, after = state.position.layout.cards[place], world.position.layout.cards[place]
        if size_of(before) != size_of(after) or (before ^ after) & known:
            _note_place(state, world, choice, subject, chosen)
    if is_a_surprise(state, world):
        note(choice, KitTrait.SURPRISE, 0, 1)
        return
    _note_numbers(state, world, choice)
    _note_what_follows(state, world, choice)
