"""What each player can trace of the others' cards. These run only while the state is tracking, and decide no move."""

from simcards.sim.cards.faces import rank_of
from simcards.sim.engine.state import opponents
from simcards.sim.games.cheat.state import CheatState
from simcards.sim.native.bits import each, lowest
from simcards.sim.native.jit import outlined
from simcards.sim.native.simd import add_by_rank, limit_by_rank
from simcards.sim.native.structs import clear


@outlined
def note_opener(state: CheatState, seat: int) -> None:
    """By leading he shows that he holds the opening card."""
    for observer in each(opponents(state, seat)):
        state.beliefs.traced[observer][seat][rank_of(lowest(state.rules.opening))] = 1


@outlined
def note_set_aside(state: CheatState) -> None:
    beliefs = state.beliefs
    for observer in range(state.rules.players):
        own = beliefs.own_in_pile[observer]
        for face in range(len(own)):
            beliefs.own_set_aside[observer][face] += own[face]
        clear(own)
        clear(beliefs.guessed_in_pile[observer])


@outlined
def note_claim(state: CheatState, shown: bool) -> None:
    """Others believe a claim that fits what they traced to the claimant, and know one that was `shown`."""
    position, beliefs = state.position, state.beliefs
    claimant, rank = position.claimant, position.claim_rank
    for face in each(position.laid.faces):
        beliefs.own_in_pile[claimant][face] += position.laid.count[face]
    for observer in range(state.rules.players):
        traced = beliefs.traced[observer][claimant]
        believed = min(traced[rank], position.claim_count)
        traced[rank] -= believed
        if observer != claimant:
            guessed = beliefs.guessed_in_pile[observer]
            added = position.claim_count if shown else believed
            guessed[rank] = min(guessed[rank] + added, state.rules.copies)


@outlined
def note_verdict(state: CheatState, challenged: bool, true: bool) -> None:
    """Only a challenge tells the table whether the claim was `true`."""
    position, beliefs = state.position, state.beliefs
    was_lead = position.pile_size == 0
    was_caught = challenged and not true
    tries_again = was_lead and was_caught and state.rules.picker_leads
    beliefs.retries = beliefs.retries + 1 if tries_again else 0
    if challenged and not was_lead:
        beliefs.caught[position.claimant] += not true
        beliefs.cleared[position.claimant] += true


@outlined
def note_pick_up(state: CheatState, taker: int) -> None:
    beliefs, copies = state.beliefs, state.rules.copies
    for observer in range(state.rules.players):
        own = beliefs.own_in_pile[observer]
        guessed = beliefs.guessed_in_pile[observer]
        if observer != taker:
            add_by_rank(beliefs.traced[observer][taker], guessed, own, copies)
        clear(own)
        clear(guessed)
    # The taker has seen the pile, which puts right what he had traced wrongly.
    for holder in range(state.rules.players):
        limit_by_rank(beliefs.traced[taker][holder], state.position.hand[taker].count, copies)
