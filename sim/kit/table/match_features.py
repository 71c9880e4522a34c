"""What a learnt player is told of the match. The subjects of its one trait begin with the seats, from its own."""

from simcards.sim.engine.features import ChoiceFeatures, note, note_count
from simcards.sim.kit.limits import MOST_PLAYERS
from simcards.sim.kit.table.state import KitState
from simcards.sim.kit.table.traits import KitTrait, coarse_level, steps_to
from simcards.sim.native.bits import each, has, only
from simcards.sim.native.jit import kernel, outlined

_HANDS_PLAYED, _DEAL_MOVED, _LEAD, _LACKING, _RIVAL_LACKING = range(MOST_PLAYERS, MOST_PLAYERS + 5)
_STEPS = 12  # up to the target, in which a total is told
_FIRST_HANDS = 8
_MOST_LEVELS = 60


@kernel
def _total_before(state: KitState, seat: int) -> int:
    """Of its team."""
    total = 0
    for member in each(state.rules.team[seat] if state.rules.has_score else only(seat)):
        total += state.position.totals[member]
    return total


@kernel
def _note_lack(state: KitState, choice: ChoiceFeatures, subject: int, total: int) -> None:
    lacking = (state.position.target - total) // state.rules.units_a_point
    note_count(choice, KitTrait.MATCH, subject, coarse_level(max(1, lacking)), _MOST_LEVELS)


@kernel
def _note_totals(state: KitState, choice: ChoiceFeatures) -> None:
    rules, me, target = state.rules, state.position.turn, max(1, state.position.target)
    mine = _total_before(state, me)
    lead, highest_rival = target, -target
    for seat in each(rules.everyone):
        total = _total_before(state, seat)
        note_count(choice, KitTrait.MATCH, steps_to(state, seat), _STEPS + _STEPS * total // target, 2 * _STEPS)
        if not has(rules.team[me], seat):
            lead = min(lead, (mine - total) * rules.sign)
            highest_rival = max(highest_rival, total)
    note_count(choice, KitTrait.MATCH, _LEAD, 2 * _STEPS + 2 * _STEPS * lead // target, 4 * _STEPS)
    _note_lack(state, choice, _LACKING, mine)
    _note_lack(state, choice, _RIVAL_LACKING, highest_rival)


@outlined
def note_the_match(state: KitState, choice: ChoiceFeatures) -> None:
    note_count(choice, KitTrait.MATCH, _HANDS_PLAYED, state.position.hand_number, _FIRST_HANDS)
    note(choice, KitTrait.MATCH, _DEAL_MOVED, state.position.deal_moved)
    if state.rules.shows_totals:
        _note_totals(state, choice)
