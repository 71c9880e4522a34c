"""One hand, move by move, told from the machine's events. The strategies choose as they do in a batch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from simcards.sim.engine.columns import OUTCOMES
from simcards.sim.engine.events import Event, Kind, take_events
from simcards.sim.engine.failures import GameFailed
from simcards.sim.engine.state import NOBODY, START_OF_TURN, is_legal, mover
from simcards.sim.native.bits import lowest
from simcards.sim.native.calls import call_address
from simcards.sim.running.batch import Rows
from simcards.sim.running.hand import Hand, HandRows
from simcards.sim.running.lineup import Lineup
from simcards.sim.support.words import listed, tally

_TURNS_BEFORE_A_FAULT = 60
_OF_A_STARTER = {Kind.REVERSE: "play turns round", Kind.SKIPPED: "seat {seat} is skipped"}


@dataclass(frozen=True)
class Moment:
    """A move and the table after it. The first moment is the deal, with no seat."""

    turn: int
    seat: int | None
    move: str
    events: list[Event]
    text: str
    hands: list[list[int]]
    laid_down: list[str]  # by seat, so far: its books or pairs, in words
    middle: list[int]
    note: str


@dataclass(frozen=True)
class Story:
    lineup: Lineup
    hand: int
    moments: list[Moment]
    rows: HandRows

    def matches(self, rows: Rows) -> bool:
        """Whether it ended as this hand did in a batch."""
        index = self.hand - int(rows.numbers[0])
        same_hand = list(self.rows.hand.values()) == rows.hands[:, index].tolist()
        stored = rows.stored_seats[:, index].tolist()
        return bool(same_hand and list(self.rows.seats.values())[: len(stored)] == stored)

    def cards(self, faces: Sequence[int]) -> str:
        labels = [self.lineup.rules.cards.label(face) for face in faces]
        separator = ", " if any(" " in label for label in labels) else " "
        return separator.join(labels) or "no cards"

    @property
    def dealt(self) -> list[str]:
        """A line for each seat, and one for the table."""
        deal = self.moments[0]
        lines = []
        for seat, label in enumerate(self.lineup.labels):
            in_hand = self.cards(deal.hands[seat]) if deal.hands[seat] else ""
            held = "; ".join(filter(None, [in_hand, deal.laid_down[seat]])) or "no cards"
            lines.append(f"Seat {seat} ({label}): {held}")
        middle = f"{self.cards(deal.middle)}, " if deal.middle else ""
        return [*lines, "; ".join([f"On the table: {middle}{deal.note}", *self.by_the_starter])]

    @property
    def by_the_starter(self) -> list[str]:
        """What the card that was turned up does before anybody moves."""
        events = [event for event in self.moments[0].events if event.kind in _OF_A_STARTER]
        return [_OF_A_STARTER[event.kind].format(seat=event.seat) for event in events]

    @property
    def books(self) -> list[str]:
        """A line for each seat that has put cards aside, at the end."""
        return [f"Seat {seat}, {said}" for seat, said in enumerate(self.moments[-1].laid_down) if said]

    @property
    def turns(self) -> list[tuple[int, str]]:
        """Each turn's number, and what happened in it."""
        told, notation = [], self.lineup.game.engine.notation(self.lineup.rules)
        for turn, moments in groupby(self.moments[1:], key=lambda moment: moment.turn):
            sentences = [
                f"Seat {seat} {notation.in_one_breath([moment.text for moment in own])}."
                for seat, own in groupby(moments, key=lambda moment: moment.seat)
            ]
            told.append((turn, " ".join(sentences)))
        return told

    @property
    def ending(self) -> str:
        turns = self.rows.hand["turns"]
        winners = [str(seat) for seat, win in enumerate(self.rows.seats["win"]) if win]
        outcome = OUTCOMES[self.rows.hand["outcome"]]
        rules = self.lineup.rules
        if outcome == "lost" and rules.payoff.is_points:  # a tie with the house is not won either
            return f"The hand ends without a win, after {tally(turns, 'turn')}."
        if outcome == "lost" or (winners and not rules.has_rivals):
            return f"The hand is {outcome}, after {tally(turns, 'turn')}."
        if not winners:
            return f"The hand is {outcome} after {tally(turns, 'turn')}."
        who = f"Seat {winners[0]} wins" if len(winners) == 1 else f"Seats {listed(winners)} share the win"
        if 1 < len(winners) == rules.team_size:
            who = f"The team of seats {listed(winners)} wins"
        if outcome != "won":
            return f"The hand is {outcome} after {tally(turns, 'turn')}. {who}."
        return f"{who}, after {tally(turns, 'turn')} in all."


def strategy_moves(lineup: Lineup, hand: Hand, number: int) -> list[int]:
    """The named moves that make up the next choice of the seat to move."""
    legal = hand.state.position.legal
    is_asked = legal & ~hand.machine.AUTOMATIC
    move = call_address(mover(hand.state).address, hand.state) if is_asked else lowest(legal)
    if not is_legal(legal, move):
        raise lineup.failure(hand.turn, number)
    return hand.notation.unfold(hand.state, move)


def moves_played(lineup: Lineup, hand: Hand, number: int) -> Iterator[int]:
    """The moves that the strategies choose, one at a time. The caller makes each."""
    while not hand.is_over:
        yield from strategy_moves(lineup, hand, number)


def planned_moves(lineup: Lineup, hand: Hand) -> list[str]:
    """What the seat to move does with its turn, as far as that needs no card that is still hidden. It is done."""
    me, names = hand.turn, []
    held = Counter(hand.cards()[me])
    for move in moves_played(lineup, hand, 0):
        names.append(lineup.rules.cards.spoken(next(name for name, legal in hand.moves().items() if legal == move)))
        hand.apply(move)
        goes_on = hand.turn == me and hand.state.position.phase != START_OF_TURN
        if not goes_on or not Counter(hand.cards()[me]) <= held:
            break
    return names


def _moment(hand: Hand, seat: int | None, move: str, discards: list[Event]) -> Moment:
    """`discards` are those of the hand so far, and get this moment's."""
    events = take_events(hand.state)
    discards += [event for event in events if event.kind == Kind.DISCARD]
    seats = range(hand.rules.players)
    by_seat = [[event for event in discards if event.seat == one] for one in seats]
    laid_down = [hand.notation.beside_hand(hand.state, one) or hand.notation.laid_down(by_seat[one]) for one in seats]
    text = "The cards are dealt" if seat is None else hand.notation.tell(seat, events)
    turn = events[-1].turn if events else hand.state.position.turns
    return Moment(turn, seat, move, events, text, hand.cards(), laid_down, *hand.middle())


def _moments(lineup: Lineup, hand: Hand, number: int) -> Iterator[Moment]:
    hand.deal_to(lineup, number)
    discards: list[Event] = []
    yield _moment(hand, None, "deal", discards)
    for move in moves_played(lineup, hand, number):
        seat = hand.turn
        name = next(name for name, legal in hand.moves().items() if legal == move)
        hand.apply(move)
        moment = _moment(hand, seat, name, discards)
        if moment.events:  # a turn may begin with nothing to tell
            yield moment


def _up_to_the_fault(story: Story, hand: Hand) -> str:
    """A game's own code has failed, so the hand is told as far as it went."""
    if not story.moments:
        return "\n".join(["When it failed:", *replace(story, moments=[_moment(hand, None, "", [])]).dealt])
    seat = hand.state.events.entries[0].seat if hand.state.events.count else NOBODY
    last = _moment(hand, hand.turn if seat == NOBODY else seat, "", [])
    told = replace(story, moments=[*story.moments, last] if last.events else story.moments).turns[
        -_TURNS_BEFORE_A_FAULT:
    ]
    turns = [f"{turn:>4}  {text}" for turn, text in told]
    return "\n".join([*story.dealt, "", *turns, "", "When it failed:", *replace(story, moments=[last]).dealt])


def retell(lineup: Lineup, number: int) -> Story:
    hand = Hand(lineup.rules, lineup.new_state(events=True))
    moments: list[Moment] = []
    try:
        for moment in _moments(lineup, hand, number):
            moments.append(moment)
    except GameFailed as failure:
        told = _up_to_the_fault(Story(lineup, number, moments, HandRows({}, {})), hand)
        cause = str(failure).splitlines()[0]
        raise GameFailed(f"{cause}\n\nHand {number}, with seed {lineup.seed}:\n{told}") from failure
    return Story(lineup, number, moments, hand.rows())
