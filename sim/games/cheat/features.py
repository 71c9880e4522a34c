"""What a learnt player is told of a choice in Cheat: of a whole play, of each false card in it, or of a challenge."""

from enum import IntEnum, auto

from simcards.sim.cards.faces import rank_of
from simcards.sim.cards.sets import of_rank, ranks_in
from simcards.sim.engine.features import (
    LEVELS,
    ChoiceFeatures,
    Counted,
    Feature,
    FlagPhrase,
    Named,
    Phrase,
    begin_choice,
    begin_option,
    note,
    note_count,
    note_if_any,
)
from simcards.sim.engine.game import Rules
from simcards.sim.engine.observing import seat_from
from simcards.sim.engine.sampler import FOLLOW_PLAN
from simcards.sim.engine.state import mover, opponents
from simcards.sim.games.cheat.claims import claim_in, lay_and_claim
from simcards.sim.games.cheat.decisions import FALSE_LEFT, PLAN_COUNT, PLAN_RANK, PLAN_TRUE, make_plan
from simcards.sim.games.cheat.machine import is_a_pass
from simcards.sim.games.cheat.state import CHALLENGE, NO_RANK, PASS, CheatPhase, CheatState
from simcards.sim.games.cheat.view import CheatView
from simcards.sim.native.bits import each, excluding, lowest, size_of
from simcards.sim.native.jit import kernel
from simcards.sim.native.struct_views import unwrap

VERSION = 1
COST = 2.0
DETAILS: frozenset[int] = frozenset()
_PLAYING, _PICKING_A_FALSE_CARD, _DOUBTING = range(3)
_MOST_LIES, _MOST_SLIPS = 4, 2  # in one play
_FREE_TRIES = 2  # lies in a row on an empty pile. Then it tells the truth, or a hand could go round for ever
_BASE = 64  # an option to play has these digits: slips, lies, truths, rank
_PILE_STEP = 3
_MOST_MISSING = 4


class CheatTrait(IntEnum):
    """Stored players hold these numbers."""

    CHOICE = 0
    MY_CARDS = auto()
    MY_RANKS = auto()
    CARDS_OF_OTHER = auto()
    PILE = auto()
    IS_LEAD = auto()
    RETRIES = auto()
    # Of a claim that may be challenged.
    CLAIMED = auto()
    IS_SUSPECT = auto()
    SEEMS_OUT = auto()
    HIS_CARDS = auto()
    STEPS_TO_HIM = auto()
    POSSIBLE_BESIDES = auto()
    LIKELY_BESIDES = auto()
    TRACED_TO_HIM = auto()
    I_COULD_FOLLOW = auto()
    HIS_RECORD = auto()
    # Of an option.
    CHALLENGES = auto()
    HELD = auto()
    TRUTHS = auto()
    LIES = auto()
    SLIPS = auto()
    CLAIMS_MORE_THAN_HELD = auto()
    CARDS_LEFT = auto()
    LAID_BEFORE = auto()
    TRACED_TO_OTHERS = auto()
    NEXT_COULD_FOLLOW = auto()
    HELD_TO_FOLLOW = auto()
    RANKS_AHEAD = auto()
    PASSES = auto()
    PASSES_SO_FAR = auto()  # of the position


@kernel
def _kind_of_choice(state: CheatState) -> int:
    if state.position.phase == CheatPhase.DOUBTING:
        return _DOUBTING
    return _PLAYING if mover(state).plan[PLAN_RANK] == NO_RANK else _PICKING_A_FALSE_CARD


@kernel
def _traced_elsewhere(view: CheatView, rank: int) -> int:
    """To the pile, or to a hand that is neither mine nor the claimant's."""
    cards = view.traced_to_pile(rank)
    for seat in each(excluding(opponents(unwrap(view), view.seat), view.claimant)):
        cards += view.traced(seat, rank)
    return cards


@kernel
def _could_follow(view: CheatView, seat: int, rank: int) -> int:
    """Cards that I hold, or have traced to another seat."""
    cards = 0
    for face in each(unwrap(view).rules.claimable[rank]):
        cards += view.in_rank(rank_of(face)) if seat == view.seat else view.traced(seat, rank_of(face))
    return cards


@kernel
def _note_claim(view: CheatView, choice: ChoiceFeatures) -> None:
    rank, claimant = view.claim_rank, view.claimant
    possible_besides = view.copies - view.in_rank(rank) - view.laid_by_me(rank) - view.claim_count
    likely_besides = possible_besides - _traced_elsewhere(view, rank)
    cards_in_sight = view.pile_size
    for seat in each(unwrap(view).rules.everyone):
        cards_in_sight += view.cards_of(seat)
    caught, cleared = view.caught(claimant), view.cleared(claimant)
    note_count(choice, CheatTrait.CLAIMED, 0, view.claim_count, 6)
    note_if_any(choice, CheatTrait.IS_SUSPECT, 0, view.suspect, 1)
    note_if_any(choice, CheatTrait.SEEMS_OUT, 0, not view.cards_of(claimant) or cards_in_sight > view.cards_in_play, 1)
    note_count(choice, CheatTrait.HIS_CARDS, 0, view.cards_of(claimant), 20)
    note(choice, CheatTrait.STEPS_TO_HIM, 0, (claimant - view.seat) % view.players)
    note_count(choice, CheatTrait.POSSIBLE_BESIDES, 0, possible_besides + 1, 6)
    note_count(choice, CheatTrait.LIKELY_BESIDES, 0, likely_besides + _MOST_MISSING, 2 * _MOST_MISSING)
    note_count(choice, CheatTrait.TRACED_TO_HIM, 0, view.traced(claimant, rank), 4)
    note_count(choice, CheatTrait.I_COULD_FOLLOW, 0, _could_follow(view, view.seat, rank), 6)
    note(choice, CheatTrait.HIS_RECORD, 0, 5 * (1 + caught) // (2 + caught + cleared))


@kernel
def _note_rank(view: CheatView, choice: ChoiceFeatures, kind: int, rank: int) -> None:
    note_count(choice, CheatTrait.HELD, kind, view.in_rank(rank), 6)
    note_if_any(choice, CheatTrait.LAID_BEFORE, kind, view.laid_by_me(rank), 3)
    note_count(choice, CheatTrait.TRACED_TO_OTHERS, kind, _traced_elsewhere(view, rank), 4)
    note_count(choice, CheatTrait.NEXT_COULD_FOLLOW, kind, _could_follow(view, (view.seat + 1) % view.players, rank), 4)
    note_count(choice, CheatTrait.HELD_TO_FOLLOW, kind, _could_follow(view, view.seat, rank), 8)
    note(choice, CheatTrait.RANKS_AHEAD, kind, (view.place_of(rank) - view.place_of(view.claim_rank)) % view.ranks)


@kernel
def _play(rank: int, truths: int, lies: int, slips: int) -> int:
    return ((slips * _BASE + lies) * _BASE + truths) * _BASE + rank


@kernel
def _note_claims(view: CheatView, choice: ChoiceFeatures, rank: int, truths: int, lies: int) -> None:
    """One claim, with each number of cards slipped in."""
    held = view.in_rank(rank)
    if truths + lies > view.most_claimed:
        return
    may_slip = view.may_miscount and view.retries < _FREE_TRIES
    room = unwrap(view).rules.most_laid - truths - lies
    for slips in range(1 + min(_MOST_SLIPS * may_slip, view.size - held - lies, room)):
        begin_option(choice, _play(rank, truths, lies, slips))
        note_count(choice, CheatTrait.TRUTHS, 0, truths, 6)
        note_count(choice, CheatTrait.LIES, 0, lies, 6)
        note(choice, CheatTrait.SLIPS, 0, slips)
        note_if_any(choice, CheatTrait.CLAIMS_MORE_THAN_HELD, 0, truths + lies - held, _MOST_LIES)
        note_count(choice, CheatTrait.CARDS_LEFT, 0, view.size - truths - lies - slips, 5)
        _note_rank(view, choice, _PLAYING, rank)


@kernel
def _note_plays(view: CheatView, choice: ChoiceFeatures) -> None:
    """Of a rank that I hold: all of it, or as many false cards in its place; either with one lie more."""
    state = unwrap(view)
    ranks = state.rules.claimable[view.claim_rank]
    if view.may_pass:
        begin_option(choice, PASS)
        note(choice, CheatTrait.PASSES, 0, 1)
    if ranks == state.rules.ranks:
        ranks = ranks_in(state.position.hand[view.seat].faces)
    held_ranks = ranks & ranks_in(state.position.hand[view.seat].faces)
    if view.retries >= _FREE_TRIES and held_ranks:
        for face in each(held_ranks):
            _note_claims(view, choice, rank_of(face), min(view.in_rank(rank_of(face)), view.most_claimed), 0)
        return
    for face in each(ranks):
        rank = rank_of(face)
        held = min(view.in_rank(rank), view.most_claimed)
        for extra in range(2) if held else range(1, 1 + _MOST_LIES):
            _note_claims(view, choice, rank, 0, held + extra)
            if held:
                _note_claims(view, choice, rank, held, extra)


@kernel
def describe(state: CheatState, choice: ChoiceFeatures) -> None:
    view, kind = CheatView(state), _kind_of_choice(state)
    my_ranks = ranks_in(state.position.hand[view.seat].faces)
    piled_before = view.pile_size - view.claim_count if kind == _DOUBTING else view.pile_size
    begin_choice(choice, CheatTrait.CHOICE, 0, kind)
    choice.cards_to_shed = view.size if kind == _DOUBTING else view.size + state.position.laid_size
    note_count(choice, CheatTrait.MY_CARDS, 0, view.size, 30)
    note(choice, CheatTrait.MY_RANKS, 0, size_of(my_ranks))
    for steps in range(1, view.players):
        note_count(choice, CheatTrait.CARDS_OF_OTHER, steps, view.cards_of(seat_from(state, view.seat, steps)), 20)
    note_count(choice, CheatTrait.PILE, 0, view.pile_size // _PILE_STEP, 10)
    note_if_any(choice, CheatTrait.IS_LEAD, 0, not piled_before, 1)
    note_if_any(choice, CheatTrait.RETRIES, 0, view.retries, 3)
    note_if_any(choice, CheatTrait.PASSES_SO_FAR, 0, state.position.passes * view.may_pass, 4)
    if kind == _PLAYING:
        _note_plays(view, choice)
    elif kind == _PICKING_A_FALSE_CARD:
        for face in each(my_ranks & ~of_rank(mover(state).plan[PLAN_RANK])):
            begin_option(choice, rank_of(face))
            _note_rank(view, choice, kind, rank_of(face))
    else:
        _note_claim(view, choice)
        for move in range(PASS, CHALLENGE + 1):
            begin_option(choice, move)
            note(choice, CheatTrait.CHALLENGES, 0, move)


@kernel
def is_open(state: CheatState) -> bool:
    return _kind_of_choice(state) != _PICKING_A_FALSE_CARD or mover(state).plan[FALSE_LEFT] > 0


@kernel
def only_move(state: CheatState) -> int:
    plan = mover(state).plan
    rank = plan[PLAN_RANK]
    plan[PLAN_RANK] = NO_RANK
    return lay_and_claim(state.position, rank, plan[PLAN_COUNT], plan[PLAN_TRUE])


@kernel
def move_for(state: CheatState, option: int) -> int:
    kind = _kind_of_choice(state)
    if kind == _DOUBTING or is_a_pass(state.position, option):
        return option
    if kind == _PICKING_A_FALSE_CARD:
        mover(state).plan[FALSE_LEFT] -= 1
        return lowest(state.position.hand[state.position.turn].faces & of_rank(option))
    make_plan(state, option % _BASE, option // _BASE % _BASE, option // _BASE**2 % _BASE, option // _BASE**3)
    return FOLLOW_PLAN


@kernel
def option_taken(state: CheatState, choice: ChoiceFeatures, move: int) -> int:
    kind, plan = choice.keys[0] % LEVELS, mover(state).plan
    if kind != _PLAYING:
        return move if kind == _DOUBTING else rank_of(move)
    if is_a_pass(state.position, move):
        return PASS
    lies = plan[PLAN_COUNT] - plan[PLAN_TRUE]
    if plan[PLAN_RANK] == NO_RANK:  # that move was the whole play
        return _play(claim_in(move)[0], plan[PLAN_TRUE], lies, 0)
    return _play(plan[PLAN_RANK], plan[PLAN_TRUE], lies, plan[FALSE_LEFT] + 1 - lies)


def shape(rules: Rules) -> object:
    """It can play under any rules."""
    return None


_PHRASES: dict[int, Phrase] = {
    CheatTrait.CHOICE: Named("{}", ["it is your turn", "you pick a false card", "you could challenge"]),
    CheatTrait.MY_CARDS: Counted("you hold {}"),
    CheatTrait.MY_RANKS: Counted("you hold {}", "rank"),
    CheatTrait.PILE: Counted("the pile holds {}", least_at=lambda level: level * _PILE_STEP),
    CheatTrait.IS_LEAD: FlagPhrase("the turn began with an empty pile", "the turn began with cards on the pile"),
    CheatTrait.RETRIES: Counted("{} on the empty pile came to light just now", "lie"),
    CheatTrait.CLAIMED: Counted("he claims {}"),
    CheatTrait.IS_SUSPECT: FlagPhrase("his play looks wrong", "nothing looks wrong with his play"),
    CheatTrait.SEEMS_OUT: FlagPhrase("he seems to have no cards left", "he seems to have cards left"),
    CheatTrait.HIS_CARDS: Counted("he has {} left"),
    CheatTrait.TRACED_TO_HIM: Counted("you saw him pick up {} of that rank"),
    CheatTrait.I_COULD_FOLLOW: Counted("you hold {} that could follow his"),
    CheatTrait.CHALLENGES: Named("{}", ["to let it pass", "to challenge"]),
    CheatTrait.PASSES: FlagPhrase("passing"),
    CheatTrait.HELD: Counted("a rank of which you hold {}"),
    CheatTrait.TRUTHS: Counted("a play with {}", "true card"),
    CheatTrait.LIES: Counted("a play that claims {}", "false card"),
    CheatTrait.SLIPS: Counted("a play that slips in {}"),
    CheatTrait.CLAIMS_MORE_THAN_HELD: Counted("a claim of {} more than you hold of that rank"),
    CheatTrait.TRACED_TO_OTHERS: Counted("a rank of which you saw {} go to the others"),
    CheatTrait.NEXT_COULD_FOLLOW: Counted("a rank that the next player could follow with {} that you saw him pick up"),
}


def phrase(rules: Rules, asked: Feature, trait: int, subject: int) -> Phrase | None:
    return _PHRASES.get(trait)
