"""The events of one move of Eights, as a sentence."""

from collections.abc import Sequence

from simcards.sim.engine.events import Event, Kind, Slip, cards_in
from simcards.sim.engine.notation import BaseNotation
from simcards.sim.games.eights.state import EightsState
from simcards.sim.support.words import counted

Words = BaseNotation[EightsState]

# By the first event of a move. `card` is that of the first event that has one.
_MOVES = {
    Kind.PLAY: "plays {card}",
    Kind.OPEN: "opens with {card}",
    Kind.JUMP_IN: "jumps in with {card}",
    Kind.FOUL_UNSEEN: "gets away with {card}, which does not fit",
    Kind.PASS: "passes",
    Kind.KEEP_DRAWN: "keeps the card",
    Kind.DECLINE_JUMP: "does not jump in",
    Kind.SWAP: "swaps hands with seat {other}",
    Kind.PICK_VICTIM: "picks seat {other} to draw",
    Kind.PICK_NEXT: "picks seat {other} to play next",
    Kind.ADD: "adds {card}",
    Kind.STOP_ADDING: "adds no more",
    Kind.ANSWER_SKIP: "answers the skip with {card}",
    Kind.DECLINE_ANSWER: "lets himself be skipped",
    Kind.DECLINE_CHALLENGE: "does not challenge",
}
_CONSEQUENCES = {
    Kind.ROTATE: "every hand goes to the next player",
    Kind.REVERSE: "play turns round",
    Kind.SKIPPED: "seat {seat} is skipped",
    Kind.PICK_NEXT: "seat {other} is to play next",
    Kind.RESHUFFLE: "the pile is shuffled into a new stock",
    Kind.SQUARE: "seat {seat} holds four of a kind",
    Kind.OUT: "seat {seat} is out",
}
_SLIPS = {
    Slip.FOUL: "is caught trying a card that does not fit",
    Slip.FORGOT_CALL: "forgets to announce the card",
    Slip.FORGOT_LAST_CARD: "forgets to call the last card",
    Slip.FORGOT_GOING_OUT: "forgets to call when going out",
    Slip.BAD_FINISH: "may not go out on that card",
}


def _move(words: Words, events: Sequence[Event]) -> str:
    """What the player chose to do. A draw is told with its cards, so it gives nothing here."""
    first = events[0]
    if first.kind == Kind.CHALLENGE:
        verdict = "who bluffed" if events[1].kind == Kind.BLUFF else "who did not bluff"
        return f"challenges seat {first.other}, {verdict}"
    if first.kind in (Kind.NAME_SUIT, Kind.ROULETTE):
        return f"names {words.rules.cards.suit_labels[first.number]}"
    if first.kind == Kind.PAY:
        return f"owes {counted(first.number, 'card')}"
    if first.kind == Kind.GIVE:
        gift = events[1]
        return f"gives {words.labels([gift.card])} to seat {gift.other}"
    played = words.labels(cards_in(events, Kind.PLAY))
    return _MOVES.get(first.kind, "").format(card=played, other=first.other)


def _taken_blind(events: Sequence[Event]) -> list[Event]:
    """The cards that passed between hands without being told as part of the move."""
    passed = []
    is_told = False
    for event in events[2:] if events[0].kind == Kind.GIVE else events:
        if event.kind in (Kind.SWAP, Kind.ROTATE, Kind.OWN_EFFECT):
            is_told = event.kind != Kind.OWN_EFFECT
        elif event.kind == Kind.PASS_CARD and not is_told:
            passed.append(event)
    return passed


def _consequence(words: Words, event: Event, events: Sequence[Event]) -> str:
    """Of an event that is not the move itself."""
    if event.kind == Kind.KNOCKED_OUT:
        return f"seat {event.seat} is knocked out with {len(cards_in(events, Kind.GIVE_UP, event.seat))} cards"
    if event.kind == Kind.NAME_SUIT:
        return f"the suit is now {words.rules.cards.suit_labels[event.number]}"
    return _CONSEQUENCES.get(event.kind, "").format(seat=event.seat, other=event.other)


def _own_part(words: Words, seat: int, events: Sequence[Event]) -> str:
    said = [_move(words, events)]
    if shed := cards_in(events, Kind.SHED):
        said.append(f"sheds {words.labels(shed)}")
    said += [_SLIPS[Slip(event.number)] for event in events if event.kind == Kind.FINE]
    if drawn := cards_in(events, Kind.DRAW, seat):
        said.append(f"draws {words.labels(drawn)}")
    if got := sorted(event.card for event in _taken_blind(events) if event.other == seat):
        said.append(f"gets {words.labels(got)}")
    return ", ".join(filter(None, said))


def tell(words: Words, seat: int, events: Sequence[Event]) -> str:
    sentences = [_own_part(words, seat, events)]
    taken = _taken_blind(events)
    for other in words.around(seat)[1:]:
        got = cards_in(events, Kind.DRAW, other) + [event.card for event in taken if event.other == other]
        if got:
            sentences.append(f"seat {other} gets {words.labels(sorted(got))}")
    later = [event for event in events if event is not events[0] or event.kind == Kind.RESHUFFLE]
    sentences += dict.fromkeys(_consequence(words, event, events) for event in later)
    if not sentences[0] and any(sentences):  # the move itself was not seen
        sentences[0] = "is done"
    return "; ".join(filter(None, sentences))
