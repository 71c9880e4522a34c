"""One hand, move by move, told from the machine's events. The strategies choose as they do in a batch."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from simcards.sim.engine.columns import OUTCOMES
from simcards.sim.engine.events import Event, Kind, take_events
from simcards.sim.engine.failures import GameFailed
from simcards.sim.engine.game import Rules
from simcards.sim.engine.picture import Look, Note, Picture
from simcards.sim.engine.protocols import Notation
from simcards.sim.engine.state import NOBODY, START_OF_TURN, State, is_legal, mover
from simcards.sim.engine.telling import THE_DEAL, Clause, as_deed, merged
from simcards.sim.native.bits import lowest
from simcards.sim.native.calls import call_address
from simcards.sim.rules.keys import as_written
from simcards.sim.running.batch import Rows
from simcards.sim.running.hand import Hand, HandRows
from simcards.sim.running.lineup import Lineup
from simcards.sim.support.words import capital, listed, tally

_TURNS_BEFORE_A_FAULT = 60
_DECIMALS = 6


@dataclass(frozen=True)
class Moment:
    """A move and the table after it. The first moment is the deal, with no seat."""

    turn: int
    seat: int | None
    move: str
    is_forced: bool
    events: list[Event]
    hands: list[list[int]]
    picture: Picture | None  # the deal and the last move always have one
    looks: list[Look]


def _by_side(rules: Rules, points: Sequence[float]) -> str:
    sums = [as_written(round(sum(points[side :: rules.sides]), _DECIMALS)) for side in range(rules.sides)]
    whose = "the team of seat" if rules.team_size > 1 else "seat"
    return listed(f"{amount} for {whose} {side}" for side, amount in enumerate(sums)) if rules.has_rivals else sums[0]


@dataclass(frozen=True)
class Story:
    lineup: Lineup
    hand: int
    moments: list[Moment]
    rows: HandRows
    totals: Sequence[float] = ()  # by seat, of the match's earlier hands

    def matches(self, rows: Rows) -> bool:
        """Whether it ended as this hand did in a batch."""
        index = self.hand - int(rows.numbers[0])
        same_hand = list(self.rows.hand.values()) == rows.hands[:, index].tolist()
        stored = rows.stored_seats[:, index].tolist()
        return bool(same_hand and list(self.rows.seats.values())[: len(stored)] == stored)

    @functools.cached_property
    def notation(self) -> Notation[State]:
        return self.lineup.game.engine.notation(self.lineup.rules)

    def clauses(self, moment: Moment, watcher: int = NOBODY) -> list[Clause]:
        """To leave out another's forced answer would tell a seat that he had no other."""
        events = moment.events if watcher == NOBODY else self.notation.seen_by(watcher, moment.events)
        seat = NOBODY if moment.seat is None else moment.seat
        return self.notation.clauses(seat, events, moment.is_forced and watcher in (NOBODY, seat))

    def text_of(self, moment: Moment) -> str:
        """Without the name of the seat that moves."""
        return as_deed(merged(self.clauses(moment), self.notation.labels), moment.seat or 0)

    def table_after(self, moment: Moment) -> list[str]:
        """A line for each seat, and one for the table."""
        picture, labels = moment.picture, self.notation.labels
        assert picture
        seats = enumerate(self.lineup.labels)
        lines = [f"Seat {seat} ({label}): {picture.in_words(seat, labels) or 'no cards'}" for seat, label in seats]
        return [*lines, f"On the table: {picture.in_words(NOBODY, labels) or 'nothing'}"]

    @property
    def dealt(self) -> list[str]:
        return self.table_after(self.moments[0])

    @property
    def books(self) -> list[str]:
        """A line for each seat that has put cards aside, at the end."""
        events = [event for moment in self.moments for event in moment.events]
        return [f"Seat {note.owner}, {note.text}" for note in _laid_down(self.notation, self.lineup.rules, events)]

    @property
    def turns(self) -> list[tuple[int, str]]:
        """Each turn's number, and what happened in it. Turn 0 is all that comes before the first."""
        told = []
        for turn, moments in groupby(self.moments, key=lambda moment: moment.turn):
            clauses = [clause for moment in moments for clause in self.clauses(moment) if clause.text != THE_DEAL]
            if clauses:
                told.append((turn, self.notation.sentences(clauses)))
        return told

    @property
    def scores(self) -> str:
        """Where each seat has one."""
        rules = self.lineup.rules
        if not rules.scoring.by_seat:
            return ""
        points = self.rows.as_users_see_them(rules)[rules.scoring.column]
        said = [f"{capital(rules.scoring.unit)}: {_by_side(rules, points)}."]
        if any(self.totals):
            in_all = [now + before for now, before in zip(points, self.totals, strict=True)]
            said.append(f"With the earlier hands: {_by_side(rules, in_all)}.")
        return " ".join(said + ["Fewer are better."] * rules.scoring.fewest_wins)

    @property
    def ending(self) -> str:
        turns = self.rows.hand["turns"]
        winners = [f"seat {seat}" for seat, win in enumerate(self.rows.seats["win"]) if win]
        outcome = OUTCOMES[self.rows.hand["outcome"]]
        rules = self.lineup.rules
        if outcome == "lost" and rules.payoff.is_points:  # a tie with the house is not won either
            return f"The hand ends without a win, after {tally(turns, 'turn')}."
        if outcome == "lost" or (winners and not rules.has_rivals):
            return f"The hand is {outcome}, after {tally(turns, 'turn')}."
        if not winners:
            return f"The hand is {outcome} after {tally(turns, 'turn')}."
        who = capital(f"{winners[0]} wins" if len(winners) == 1 else f"{listed(winners)} share the win")
        if 1 < len(winners) == rules.team_size:
            who = f"The team of {listed(winners)} wins"
        if outcome != "won":
            return f"The hand is {outcome} after {tally(turns, 'turn')}. {who}."
        which = " this hand" if rules.in_matches and who.endswith("wins") else ""
        return f"{who}{which}, after {tally(turns, 'turn')} in all."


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


def _laid_down(notation: Notation[State], rules: Rules, events: Sequence[Event]) -> list[Note]:
    discards = [event for event in events if event.kind == Kind.DISCARD]
    by_seat = [notation.laid_down([one for one in discards if one.seat == seat]) for seat in range(rules.players)]
    return [Note(seat, text, (1 << rules.players) - 1) for seat, text in enumerate(by_seat) if text]


class _Recorder:
    def __init__(self, lineup: Lineup, with_pictures: bool) -> None:
        self.hand = Hand(lineup.rules, lineup.new_state(events=True))
        self.moments: list[Moment] = []
        self._with_pictures = with_pictures
        self._discards: list[Event] = []
        self._looks: list[Look] = []
        if with_pictures:
            vars(self.hand.state)["onlooker"] = self._look

    def _look(self, state: State) -> None:
        self._looks.append(Look(state.events.count, self.hand.notation.picture(state)))

    def _picture(self) -> Picture:
        hand = self.hand
        spots, notes = hand.notation.picture(hand.state)
        return Picture(spots, (*notes, *_laid_down(hand.notation, hand.rules, self._discards)))

    def add(self, seat: int | None, move: str, is_forced: bool = False, is_last: bool = False) -> None:
        hand = self.hand
        events = take_events(hand.state)
        self._discards += [event for event in events if event.kind == Kind.DISCARD]
        turn = events[-1].turn if events else hand.state.position.turns
        picture = self._picture() if self._with_pictures or seat is None or is_last else None
        if events or seat is None or is_last:  # a turn may begin with nothing to tell
            self.moments.append(Moment(turn, seat, move, is_forced, events, hand.cards(), picture, self._looks))
        self._looks = []

    def play(self, lineup: Lineup, number: int) -> None:
        hand = self.hand
        hand.deal_to(lineup, number)
        self.add(None, "deal")
        for move in moves_played(lineup, hand, number):
            seat, moves = hand.turn, hand.moves()
            hand.apply(move)
            self.add(seat, next(name for name, legal in moves.items() if legal == move), len(moves) == 1)
        self.moments[-1] = replace(self.moments[-1], picture=self._picture())


def _up_to_the_fault(story: Story, recorder: _Recorder) -> str:
    """A game's own code has failed, so the hand is told as far as it went."""
    is_dealt = bool(story.moments)
    recorder.add(recorder.hand.turn if is_dealt else None, "", is_last=True)
    turns = [f"{turn:>4}  {text}" for turn, text in story.turns[-_TURNS_BEFORE_A_FAULT:]]
    before = [*story.dealt, "", *turns, ""] if is_dealt else []
    return "\n".join([*before, "When it failed:", *story.table_after(story.moments[-1])])


def retell(lineup: Lineup, number: int, with_pictures: bool = False) -> Story:
    recorder = _Recorder(lineup, with_pictures)
    try:
        recorder.play(lineup, number)
    except GameFailed as failure:
        told = _up_to_the_fault(Story(lineup, number, recorder.moments, HandRows({}, {})), recorder)
        cause = str(failure).splitlines()[0]
        raise GameFailed(f"{cause}\n\nHand {number}, with seed {lineup.seed}:\n{told}") from failure
    hand = recorder.hand
    totals = hand.notation.totals(hand.state)
    return Story(lineup, number, recorder.moments, hand.rows(), totals)
