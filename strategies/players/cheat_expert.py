"""The `expert` of Cheat.

A *lead* is a play on an empty pile. A lie there is free: a liar who is caught takes back his cards and leads again.
So the expert lies on its leads, twice at most, and lets nobody else have a third try. It also challenges leads that
may well be true, since that costs a few cards and wins the next lead.

A *decoy* claims as many cards of a rank as I hold, and lays odd cards in their place. Nobody can disprove it, and I
keep the set.
"""

from simcards.sim.cards.faces import KING
from simcards.sim.engine.view import PackCard
from simcards.sim.games.cheat.state import NO_RANK
from simcards.sim.games.cheat.view import CheatView
from simcards.strategies.definition import built_in, strategy
from simcards.strategies.players.cheat import disproved, odd_card, rather_than_risk_the_pile, weighs_the_odds, would_win

DECOYING = 0  # the place in `view.memory` that says whether this turn's play is a decoy

FREE_TRIES = 2  # at a lead, for me and for others
DECOY_CHANCE = 0.25  # on a pile; more would reward whoever challenges my sets
BOLD_DECOY_CHANCE = 0.7  # if I am far behind, or if nobody challenges to win the lead
HELPS_THE_NEXT = 0.5  # less than a card, so it only breaks ties
MOST_NOTICE = 0.5  # I slip in no card that is more likely than not to be spotted
LONG_HAND = 200  # turns
MERCY = 0.3  # the chance of letting a known lie pass in a hand that stalls
HELD = 100.0  # puts a rank that I hold above any other
FEW_RANKS = 3
FEW_CARDS = 4
MANY_EXTRA_CARDS = 3  # above a share of the deck
USUAL_DOUBTERS = 2  # at a table of four, besides the claimant and the next player

# The odds of challenging a lead, and what multiplies them. Higher odds are harder to beat, but make hands far longer.
LEAD_ODDS = 0.3
LEAD_IF_I_AM_CLOSE = 30.0
LEAD_IF_I_AM_FAR = 0.2
LEAD_IF_HE_IS_CLOSE = 0.1
LEAD_IF_ONLY_JUST_POSSIBLE = 2.0
MOST_DOUBT = 0.95  # a chance; at 1 the lead could go round the table for ever

# The same on a pile, for each of its cards.
PILE_ODDS = 0.00004
PILE_IF_I_AM_CLOSE = 10.0
PILE_IF_HE_IS_CLOSE = 10.0
PILE_IF_TRACED_ELSEWHERE = 10.0
PILE_IF_I_HOLD_THE_RANK = 0.2
PILE_IF_I_AM_LAST = 10.0
PILE_IF_I_AM_NEXT = 0.05


def leads_are_free(view: CheatView) -> bool:
    """Whether any rank may be claimed on an empty pile."""
    return view.follows(NO_RANK, view.rank_at(view.ranks))


def one_rank_follows(view: CheatView) -> bool:
    return not view.follows(view.rank_at(view.ranks), view.rank_at(view.ranks - 1))


def ranks_go_round(view: CheatView) -> bool:
    """Whether each claim is of the next rank, whatever happens."""
    return not leads_are_free(view) and not view.follows(view.rank_at(1), view.rank_at(1))


def is_stalling(view: CheatView) -> bool:
    """Where most claims are forced lies, players who catch them all never finish."""
    return view.picker_leads and one_rank_follows(view) and view.turns > LONG_HAND


def traced_to_others(view: CheatView, rank: int) -> int:
    """Cards of the rank that I place on the pile, or in a hand other than mine and the claimant's."""
    cards = view.traced_to_pile(rank)
    for seat in range(view.players):
        if seat != view.seat and seat != view.claimant:
            cards += view.traced(seat, rank)
    return cards


def i_am_far(view: CheatView) -> bool:
    return view.size >= view.cards_in_play // view.players + MANY_EXTRA_CARDS


def helps_the_next(view: CheatView, rank: int) -> bool:
    """Whether the next player is nearly out, and holds a card that could follow the rank."""
    seat = (view.seat + 1) % view.players
    if view.cards_of(seat) > FEW_CARDS:
        return False
    cards = 0
    for following in range(1, KING + 1):
        if view.follows(rank, following):
            cards += view.traced(seat, following)
    return cards > 0


_HABITS = {
    "decoys": "claim a set that you hold, but lay odd cards in its place",
    "slip_in": "slip in an extra card when you play on an empty pile",
    "fight": "challenge a claim on an empty pile even if it may be true, to win the lead",
}


@strategy(game="cheat", ranges={name: (0, 1, words) for name, words in _HABITS.items()})
def expert(view: CheatView, rank: int) -> float:
    """Claims the sets that it holds and lays odd cards instead, lies on an empty pile, and fights for the lead."""
    if view.in_rank(rank):
        is_gift = view.pile_size == 0 and helps_the_next(view, rank)
        return HELD + view.in_rank(rank) - HELPS_THE_NEXT * is_gift
    if view.retries:
        return 0.0  # any rank, or I might never come to one that I hold
    return -traced_to_others(view, rank)


def has_a_free_try(view: CheatView) -> bool:
    return view.picker_leads and view.pile_size == 0 and view.retries < FREE_TRIES


def wants_a_decoy(view: CheatView) -> bool:
    if view.retries >= FREE_TRIES or ranks_go_round(view):
        return False
    if has_a_free_try(view):
        return True
    is_bold = i_am_far(view) or not view.picker_leads
    return view.random() < (BOLD_DECOY_CHANCE if is_bold else DECOY_CHANCE)


@expert.truths
def all_but_for_a_decoy(view: CheatView, rank: int, decoys: bool = True) -> int:
    held = view.in_rank(rank)
    # One odd card for another would gain nothing, and my last cards must be true.
    view.memory[DECOYING] = decoys and 1 < held < view.size and wants_a_decoy(view)
    return 0 if view.memory[DECOYING] else held


@expert.lies
def only_for_a_decoy(view: CheatView, rank: int) -> int:
    return view.in_rank(rank) if view.memory[DECOYING] else 0


@expert.slips
def one_on_a_free_try(view: CheatView, rank: int, slip_in: bool = True) -> int:
    if not slip_in or view.notice > MOST_NOTICE or is_stalling(view):
        return 0
    held = view.in_rank(rank)
    false_cards = held if view.memory[DECOYING] else 1
    return has_a_free_try(view) and held > 0 and view.size - held > false_cards


def unaccounted(view: CheatView) -> int:
    """Cards of the claimed rank that I neither hold nor laid."""
    return view.copies - view.in_rank(view.claim_rank) - view.laid_by_me(view.claim_rank)


def claims_his_last_cards(view: CheatView) -> bool:
    """If the table missed his empty hand, it counts one card too many."""
    cards = view.pile_size
    for seat in range(view.players):
        cards += view.cards_of(seat)
    return would_win(view) or cards > view.cards_in_play


def i_am_close(view: CheatView) -> bool:
    ranks = 0
    for rank in range(1, KING + 1):
        ranks += view.in_rank(rank) > 0
    return ranks <= FEW_RANKS


def he_is_close(view: CheatView) -> bool:
    return view.cards_of(view.claimant) <= FEW_CARDS


def i_am_next(view: CheatView) -> bool:
    return view.seat == (view.claimant + 1) % view.players


def i_am_last(view: CheatView) -> bool:
    return view.claimant == (view.seat + 1) % view.players


def my_share_of(view: CheatView, odds: float) -> float:
    """The odds as a chance, which is smaller at a large table, or somebody would challenge every claim."""
    chance = min(odds / (1.0 + odds), MOST_DOUBT)
    doubters = max(view.players - 2, USUAL_DOUBTERS)
    return chance * USUAL_DOUBTERS / doubters


def doubt_of_a_lead(view: CheatView) -> float:
    if view.retries >= FREE_TRIES:
        return 1.0  # with any less, he could go on until a lie got through
    if i_am_next(view):
        # To pick up and lead is better than a forced lie, but worse than a play of my own.
        return 0.0 if view.can_follow else MOST_DOUBT
    odds = LEAD_ODDS
    if i_am_close(view):
        odds *= LEAD_IF_I_AM_CLOSE
    if i_am_far(view):
        odds *= LEAD_IF_I_AM_FAR
    if he_is_close(view):
        odds *= LEAD_IF_HE_IS_CLOSE
    if view.claim_count == unaccounted(view):
        odds *= LEAD_IF_ONLY_JUST_POSSIBLE
    return my_share_of(view, odds)


def doubt_on_a_pile(view: CheatView) -> float:
    """A wrong challenge costs me the pile and a right one helps everybody, so it takes several reasons."""
    record = (1.0 + view.caught(view.claimant)) / (1.0 + view.cleared(view.claimant))
    odds = PILE_ODDS * view.pile_size * record * record
    if i_am_close(view):
        odds *= PILE_IF_I_AM_CLOSE
    if he_is_close(view):
        odds *= PILE_IF_HE_IS_CLOSE
    if view.claim_count > unaccounted(view) - traced_to_others(view, view.claim_rank):
        odds *= PILE_IF_TRACED_ELSEWHERE
    if view.in_rank(view.claim_rank):
        odds *= PILE_IF_I_HOLD_THE_RANK
    if i_am_last(view):
        odds *= PILE_IF_I_AM_LAST
    if i_am_next(view):
        odds *= PILE_IF_I_AM_NEXT
    return my_share_of(view, odds)


@expert.challenge
def when_sure_or_for_the_lead(view: CheatView, fight: bool = True) -> bool:
    if view.suspect or claims_his_last_cards(view):
        return True
    if is_stalling(view):
        return disproved(view) and view.random() > MERCY
    if view.claim_count > unaccounted(view):
        return True
    if not view.picker_leads or ranks_go_round(view):
        return weighs_the_odds(view)  # there is no lead to fight for
    is_lead = view.pile_size == view.claim_count
    doubt = fight * doubt_of_a_lead(view) if is_lead else doubt_on_a_pile(view)
    return view.random() < doubt


@expert.discard
def least_needed(view: CheatView, card: PackCard) -> float:
    if not ranks_go_round(view):
        return odd_card(view, card)
    # The turns until its rank comes round to me.
    steps = view.place_of(card.rank) - view.place_of(view.claim_rank) - 1
    for wait in range(view.ranks):
        if (wait * view.players - steps) % view.ranks == 0:
            return wait
    return view.ranks  # it never does


expert.passes(rather_than_risk_the_pile)
built_in(expert, by_default=False)
