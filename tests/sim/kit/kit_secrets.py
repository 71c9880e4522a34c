"""Each field of the kit's state: whether the seat that is asked may know it, and how to change it if not."""

from state_fields import PUBLIC_IN_A_POSITION, fields_outside, scramble, under

from simcards.sim.kit.table.state import CARD, KitState, trail_of
from simcards.sim.support.masks import members

_OF_A_POSITION = (
    f"{PUBLIC_IN_A_POSITION} size step actor chosen_next first playing winners gone_out dropped_out moved moved_along "
    "last_target "
    "undrawn.place undrawn.left undrawn.is_lined_up "
    "finish layout.face_up deal_moved target totals chances score_parts"
)
PUBLIC = {
    *under("position", _OF_A_POSITION),
    *under("start", _OF_A_POSITION),
    *under("answers", "seat kind verb is_secret together"),
    *under("question", "kind verb or_else options ways"),
    *["schedule", "ways"],  # a seat is offered only ways that it sees
    *["tracking", "narrating", "is_watched", "is_straight", "way", "halt", "asked", "answered", "last_turn"],
    *["at_random", "imaginers", "rollout_key", "beliefs.has_heaps", "beliefs.heard"],
}
# These cannot change alone. The tests change them by comparing two true hands that look alike.
OF_THE_TRUE_HAND = {
    *under("position.layout", "place above below cards"),
    *under("start.layout", "place above below cards"),
    *under("start", "shuffle lasting_shuffle"),
    *under("position.undrawn", "shuffled stream cards"),
    *under("start.undrawn", "shuffled stream cards"),
    "events",
}


def _others(state):
    return [seat for seat in range(state.rules.players) if seat != state.position.turn]


def _hidden_numbers(state, numbers, chance):
    for slot in range(state.rules.slots):
        if not state.rules.slot_seers[slot] >> state.position.turn & 1:
            numbers[slot] = chance.choice([0, chance.randrange(-9, 10)])


def _blurred_owners(state, layout, blurred, chance):
    for card in members(blurred):
        layout.owner[card] = chance.randrange(-1, state.rules.players)


def _owners_now(state, chance):
    owners = state.beliefs.owners[state.position.turn]
    _blurred_owners(state, state.position.layout, owners.blurred & ~owners.traced, chance)


def _owners_at_the_start(state, chance):
    _blurred_owners(state, state.start.layout, trail_of(state, state.position.turn).owners.blurred, chance)


def _unseen_answers(state, chance):
    for answer in state.answers[: state.answered]:
        if not answer.seers >> state.position.turn & 1:
            answer.option = chance.randint(1, state.rules.deck_size if answer.kind == CARD else 120)


def _what_others_saw_of_answers(name):
    def change(state, chance):
        for answer in state.answers[: state.answered]:
            others = _others(state)
            setattr(answer, name, getattr(answer, name) ^ (1 << chance.choice(others) if others else 0))

    return change


def _known_to_others(state, chance):
    for seat in _others(state):
        state.beliefs.known[seat] = chance.getrandbits(120)


def _of_other_seats(find):
    return lambda state, chance: [scramble(find(state, seat), chance) for seat in _others(state)]


def _whole(path):
    *holders, name = path.split(".")

    def change(state, chance):
        for holder in holders:
            state = getattr(state, holder)
        if isinstance(getattr(state, name), int):
            setattr(state, name, chance.randrange(1000))
        else:
            scramble(getattr(state, name), chance)

    return change


_HIDDEN_AS_A_WHOLE = {
    *under("position", "choices questions questions_before luck shuffle lasting_shuffle"),
    *under("start", "choices questions questions_before luck"),
    *["attempt", "streams", "stream", "laps", "shown", "foresees"],
    *["stands_for", "stood_for", "shuffled_as", "shuffles", "misplaces"],
}
SCRAMBLERS = {path: _whole(path) for path in sorted(_HIDDEN_AS_A_WHOLE)} | {
    "position.numbers": lambda state, chance: _hidden_numbers(state, state.position.numbers, chance),
    "start.numbers": lambda state, chance: _hidden_numbers(state, state.start.numbers, chance),
    "position.layout.owner": _owners_now,
    "start.layout.owner": _owners_at_the_start,
    "answers.option": _unseen_answers,
    "answers.seers": _what_others_saw_of_answers("seers"),
    "answers.lost_by": _what_others_saw_of_answers("lost_by"),
    "beliefs.known": _known_to_others,
    "beliefs.may_hold": _of_other_seats(lambda state, seat: state.beliefs.may_hold[seat]),
    "beliefs.owners": _of_other_seats(lambda state, seat: state.beliefs.owners[seat]),
    "seats": _of_other_seats(lambda state, seat: state.seats[seat]),
    "trails": _of_other_seats(trail_of),
}


def unclassified_fields():
    return list(fields_outside(KitState, PUBLIC | OF_THE_TRUE_HAND | SCRAMBLERS.keys()))


def scrambled(state, chance):
    """A copy that the seat which is asked cannot tell from it. Every seat must keep a trail."""
    other = state.copy()
    for change in SCRAMBLERS.values():
        change(other, chance)
    return other
