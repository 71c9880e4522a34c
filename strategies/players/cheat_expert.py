"""The `expert` of Cheat.

Two things set it apart. A *decoy* claims as many cards of a rank as I hold, and lays odd cards in their place: nobody
can disprove it, and I keep the set. And a lie on a *lead*, the first play on an empty pile, is free: if I am caught, I
take back my own cards and lead again. So it lies on its leads, and lets nobody else try more than twice.
"""

from simcards.sim.cards import KING
from simcards.sim.cheat.view import View
from simcards.strategies.definition import built_in, strategy
from simcards.strategies.players.cheat import odd_card, would_win

# The places in `view.memory`.
PLAN = 0
PLANNED_FOR = 1  # the number of my latest turn, counted from 1
I_LED = 2  # whether that turn was a lead
MY_RETRIES = 3  # how often in a row I have been caught
LEADS_CAUGHT = 4  # my leads that were caught on a hunch, without being suspect
HEARD_IN = 5  # the turn of the latest claim that I was asked about
HEARD_FROM = 6
HIS_RETRIES = 7
DECOY_WAS_CAUGHT = 8  # on a pile

# The plans for a turn.
TRUTH = 0
DECOY = 1
DUMP = 2  # a true claim with many cards slipped in, tried until nobody spots them

FREE_TRIES = 2  # at a lead, for me and for others
DUMPED_CARDS = 3
MANY_LEADS_CAUGHT = 3
FEW_RANKS = 3
FEW_CARDS = 4
HELD = 100.0  # puts a rank that I hold above any other

# Chances. A player who always or never does one of these things is easy to beat.
DECOY_CHANCE = 0.65
LATE_DECOY_CHANCE = 0.5
DOUBT_LEAD_OF_SET = 0.35
DOUBT_LEAD_OF_MY_RANK = 0.7
TRUST_LATE_LEAD = 0.4
DOUBT_LATE_SET = 0.1
DOUBT_LATE_SINGLE = 0.4


def ranks_held(view: View) -> int:
    ranks = 0
    for rank in range(1, KING + 1):
        ranks += view.in_rank(rank) > 0
    return ranks


def note_my_turn(view: View) -> None:
    memory = view.memory
    # Only a liar who was caught has two turns in a row.
    was_caught = view.turns > 0 and memory[PLANNED_FOR] == view.turns
    memory[MY_RETRIES] = memory[MY_RETRIES] + 1 if was_caught else 0
    if was_caught and memory[I_LED] and not view.suspect:
        memory[LEADS_CAUGHT] += 1
    if was_caught and not memory[I_LED] and memory[PLAN] == DECOY:
        memory[DECOY_WAS_CAUGHT] = True
    memory[I_LED] = view.pile_size == 0
    memory[PLANNED_FOR] = view.turns + 1


def table_is_eager(view: View) -> bool:
    return bool(view.memory[LEADS_CAUGHT] >= MANY_LEADS_CAUGHT)


def plan_lead(view: View) -> int:
    retries = view.memory[MY_RETRIES]
    if not view.memory[LEADS_CAUGHT]:
        return DUMP
    # Until my next claim, `suspect` still tells whether my last one gave itself away.
    caught_on_a_hunch = retries > 0 and not view.suspect
    if caught_on_a_hunch and table_is_eager(view):
        return TRUTH
    return DECOY if retries < FREE_TRIES else TRUTH


def plan_on_a_pile(view: View) -> int:
    if view.memory[DECOY_WAS_CAUGHT]:
        return TRUTH  # this table challenges freely, so let it pick up the pile
    chance = LATE_DECOY_CHANCE if ranks_held(view) <= FEW_RANKS else DECOY_CHANCE
    return DECOY if view.random() < chance else TRUTH


def plan(view: View) -> int:
    """Made once a turn, so that all my choices agree."""
    if view.memory[PLANNED_FOR] != view.turns + 1:
        note_my_turn(view)
        view.memory[PLAN] = plan_lead(view) if view.pile_size == 0 else plan_on_a_pile(view)
    return int(view.memory[PLAN])


def accounted_for(view: View, rank: int) -> int:
    """Cards of the rank whose place somebody probably knows."""
    cards = view.laid_by_me(rank) + view.traced_to_pile(rank)
    for seat in range(view.players):
        if seat != view.seat:
            cards += view.traced(seat, rank)
    return cards


@strategy(game="cheat")
def expert(view: View, rank: int) -> float:
    """Claims the sets that it holds and lays odd cards instead, lies on an empty pile, and stops others doing so."""
    intent = plan(view)
    held = view.in_rank(rank)
    if not held:
        return -accounted_for(view, rank)
    if view.pile_size == 0 and intent == TRUTH:
        # I expect a challenge, and a lone card is the worst that he can pick up.
        return HELD - held
    return HELD + held


def lays_decoy(view: View, rank: int) -> bool:
    """One odd card for another would gain nothing, and my last cards must be true."""
    return view.memory[PLAN] == DECOY and 1 < view.in_rank(rank) < view.size


@expert.truths
def all_but_for_a_decoy(view: View, rank: int) -> int:
    return 0 if lays_decoy(view, rank) else view.in_rank(rank)


@expert.lies
def only_for_a_decoy(view: View, rank: int) -> int:
    return view.in_rank(rank) if lays_decoy(view, rank) else 0


@expert.slips
def only_on_a_lead(view: View, rank: int) -> int:
    intent = view.memory[PLAN]
    if view.pile_size > 0 or intent == TRUTH:
        return 0
    spare = max(0, view.size - view.in_rank(rank) - 1)
    return min(spare, DUMPED_CARDS if intent == DUMP else 1)


def note_his_turn(view: View) -> None:
    memory = view.memory
    is_retry = memory[HEARD_FROM] == view.claimant and 0 < memory[HEARD_IN] == view.turns - 1
    memory[HIS_RETRIES] = memory[HIS_RETRIES] + 1 if is_retry else 0
    memory[HEARD_IN] = view.turns
    memory[HEARD_FROM] = view.claimant


def is_impossible(view: View) -> bool:
    mine = view.in_rank(view.claim_rank) + view.laid_by_me(view.claim_rank)
    return mine + view.claim_count > view.copies


def is_nearly_out(view: View) -> bool:
    return view.cards_of(view.claimant) <= FEW_CARDS


def doubt_of_lead(view: View) -> float:
    if view.memory[HIS_RETRIES] >= FREE_TRIES:
        return 1.0  # with any less, he would go on until a lie got through
    if table_is_eager(view):
        return 0.0  # somebody is eager to challenge, so the risk can be left to him
    doubt = DOUBT_LEAD_OF_SET if view.claim_count > 1 else 0.0
    if view.in_rank(view.claim_rank):
        doubt += DOUBT_LEAD_OF_MY_RANK  # true cards would only join mine
    if is_nearly_out(view):
        doubt -= TRUST_LATE_LEAD  # to catch him would only leave him the lead
    return doubt


def doubt_on_a_pile(view: View) -> float:
    """A wrong challenge costs me the pile, and a right one helps everybody. So it waits for a claimant nearly out."""
    if not is_nearly_out(view):
        return 0.0
    return DOUBT_LATE_SET if view.claim_count > 1 else DOUBT_LATE_SINGLE


@expert.challenge
def when_sure_or_cheap(view: View) -> bool:
    note_his_turn(view)
    if view.suspect or would_win(view) or is_impossible(view):
        return True
    is_lead = view.pile_size == view.claim_count
    doubt = doubt_of_lead(view) if is_lead else doubt_on_a_pile(view)
    return view.random() < doubt


expert.discard(odd_card)
built_in(expert, by_default=False)
