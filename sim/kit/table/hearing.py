"""The answers that the whole table has heard in this hand, such as who raised first."""

from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.table.state import (
    CARD,
    FIRST_HEARD,
    FIRST_WORD,
    LAST_HEARD,
    NAMED,
    NO_CARD,
    WORD,
    GivenAnswer,
    HeardAnswers,
    KitState,
)
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.structs import copy


@outlined
def hear(state: KitState, answer: GivenAnswer) -> None:
    """An `or_else` counts as its word."""
    is_a_card = answer.kind == CARD and (answer.option != NO_CARD or not state.question.or_else)
    if answer.seat == NOBODY or is_a_card or answer.seers != state.rules.everyone:
        return
    heard = state.beliefs.heard
    latest = heard.last[heard.count % LAST_HEARD]
    copy(latest, answer)
    if answer.kind in (CARD, NAMED) and answer.option == NO_CARD:
        latest.kind = WORD
        latest.option = state.question.or_else - FIRST_WORD
    if heard.count < FIRST_HEARD:
        copy(heard.first[heard.count], latest)
    heard.count += 1


@kernel
def heard_at(heard: HeardAnswers, place: int) -> GivenAnswer:
    """The places count through the first answers, and then through the last ones from the latest."""
    if place < FIRST_HEARD:
        return heard.first[place]
    return heard.last[(heard.count - 1 - (place - FIRST_HEARD)) % LAST_HEARD]


@kernel
def has_heard(heard: HeardAnswers, place: int) -> bool:
    return (place if place < FIRST_HEARD else place - FIRST_HEARD) < heard.count
