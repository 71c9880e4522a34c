"""The events of one move of Eights, as a sentence."""

from collections.abc import Sequence

from simcards.sim.eights.state import EightsState
from simcards.sim.events import Event, Kind, Slip, cards_in
from simcards.sim.notation import BaseNotation
from simcards.sim.words import counted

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
    if first.kind == Kind.NAME_SUIT:
        return f"names {words.game.suit_label(words.rules, first.number)}"
    if first.kind == Kind.PAY:
        return f"owes {counted(first.number, 'card')}"
    if first.kind == Kind.GIVE:
        gift = events[1]
        return f"gives {words.labels([gift.card])} to seat {gift.other}"
    played = words.labels(cards_in(events, Kind.PLAY))
    return _MOVES.get(first.kind, "").format(card=played, other=first.other)


def _taken_blind(events: Sequence[Event]) -> list[Event]:
    """The cards that passed between hands without being told as part of the move."""
    passed = [event for event in events if event.kind == Kind.PASS_CARD]
    if events[0].kind == Kind.SWAP:
        return []
    return passed[1:] if events[0].kind == Kind.GIVE else passed


def _own_part(words: Words, seat: int, events: Sequence[Event]) -> str:
    said = [_move(words, events)]
    if shed := cards_in(events, Kind.SHED):
        said.append(f"sheds {words.labels(shed)}")
    said += [_SLIPS[Slip(event.number)] for event in events if event.kind == Kind.FINE]
    if drawn := cards_in(events, Kind.DRAW, seat):
        said.append(f"draws {words.labels(drawn)}")
    return ", ".join(filter(None, said))


def tell(words: Words, seat: int, events: Sequence[Event]) -> str:
    sentences = [_own_part(words, seat, events)]
    taken = _taken_blind(events)
    for other in words.around(seat)[1:]:
        got = cards_in(events, Kind.DRAW, other) + [event.card for event in taken if event.other == other]
        if got:
            sentences.append(f"seat {other} gets {words.labels(sorted(got))}")
    if any(event.kind == Kind.RESHUFFLE for event in events):
        sentences.append("the pile is shuffled into a new stock")
    sentences += [f"seat {event.seat} holds four of a kind" for event in events if event.kind == Kind.SQUARE]
    return "; ".join(sentences)
