"""One hand between a person and some strategies. All that it says is what that person could see."""

import copy
from collections.abc import Iterator

from simcards.sim.engine.columns import OUTCOMES
from simcards.sim.engine.events import take_events
from simcards.sim.engine.state import NOBODY, mover
from simcards.sim.engine.telling import THE_DEAL, Clause
from simcards.sim.native.streams import derive
from simcards.sim.rules.keys import as_written
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import Lineup, link_effects
from simcards.sim.running.replay import planned_moves, strategy_moves
from simcards.sim.support.words import listed
from simcards.strategies.catalogue import built_in_player
from simcards.strategies.player import Entrant

_HINT_ROLLOUTS = 4000
_MOST_MOVES_SHOWN = 20


class InteractiveHand:
    def __init__(self, lineup: Lineup, me: int, adviser: Entrant | None = None) -> None:
        self._lineup, self._me, self._adviser = lineup, me, adviser
        self._cards = lineup.rules.cards
        self._hand = Hand(lineup.rules, lineup.new_state(tracking=True, events=True, advised=[me]))
        self._hand.deal_to(lineup, 0)
        self._unsaid = [clause for clause in self._seen(NOBODY, False) if clause.text != THE_DEAL]

    @property
    def is_over(self) -> bool:
        return self._hand.is_over

    def _seen(self, seat: int, is_forced: bool) -> list[Clause]:
        notation = self._hand.notation
        return notation.clauses(seat, notation.seen_by(self._me, take_events(self._hand.state)), is_forced)

    def _apply(self, move: int) -> None:
        hand, seat = self._hand, self._hand.turn
        is_forced = seat == self._me and len(hand.moves()) == 1
        hand.apply(move)
        self._unsaid += self._seen(seat, is_forced)

    def _who(self, seat: int) -> str:
        return f"Seat {seat} ({'you' if seat == self._me else self._lineup.labels[seat]})"

    def let_others_move(self) -> Iterator[str]:
        """Until it is the person's move. Yields what has happened since he last looked."""
        hand = self._hand
        while not hand.is_over and (hand.turn != self._me or hand.only_goes_on):
            for move in strategy_moves(self._lineup, hand, 0):
                self._apply(move)
        lines: list[list[Clause]] = []
        for clause in self._unsaid:
            if not lines or clause.seat not in (NOBODY, lines[-1][-1].seat):
                lines.append([])
            lines[-1].append(clause)
        yield from (hand.notation.sentences(line, self._who) for line in lines)
        self._unsaid = []

    def position(self) -> list[str]:
        return self._hand.notation.as_seen(self._hand.state, self._me)

    def moves(self) -> list[str]:
        return list(map(self._cards.spoken, self._hand.moves()))

    def question(self) -> str:
        moves = self.moves()
        shown = [*moves[:_MOST_MOVES_SHOWN], "..."] if moves[_MOST_MOVES_SHOWN:] else moves
        return f"{self._hand.notation.asked(self._hand.state)} ({', '.join(shown)})"

    def move(self, typed: str) -> bool:
        """False if it is not legal. Nothing typed makes the only move, if there is just one."""
        moves = self._hand.moves()
        name = next(iter(moves)) if not typed and len(moves) == 1 else self._hand.spell(typed, moves)
        if name in moves:
            self._apply(moves[name])
        return name in moves

    def hint(self) -> str:
        """What the adviser would do with this turn, or else `search`."""
        lineup, trial = self._lineup, copy.copy(self._hand)
        if len(trial.moves()) == 1:
            return f"You have only one move: {self.moves()[0]}."
        search = built_in_player(lineup.game, "search").with_settings(rollouts=_HINT_ROLLOUTS // lineup.game.pace)
        (self._adviser or search).take(mover(trial.state), lineup.rules)
        if self._adviser:  # or one that mixes its moves would draw the same lot each time
            mover(trial.state).stream.counter = derive(mover(trial.state).stream.counter, trial.state.position.turns)
        link_effects(trial.state, lineup.rules, [lineup.rules.state_kind])
        why = f"So would {self._adviser.label}" if self._adviser else "It did best in games played out from here"
        return f"Hint: {', then '.join(planned_moves(lineup, trial))}. {why}."

    def ending(self) -> list[str]:
        rows, labels = self._hand.rows(), self._hand.notation.labels
        winners = [seat for seat, win in enumerate(rows.seats["win"]) if win]
        rules = self._lineup.rules
        if not rules.has_rivals:
            verdict = "You win!" if winners else "You do not win this hand."
        elif self._me in winners:
            verdict = "You win!" if len(winners) == 1 else "You share the win!"
        elif winners:
            verdict = f"Won by {listed(f'seat {seat}' for seat in winners)}."
        else:
            verdict = f"The hand is {OUTCOMES[rows.hand['outcome']]}, and nobody wins."
        scores = rows.as_users_see_them(rules)[rules.scoring.column]
        lines = [verdict]
        for seat, cards in enumerate(self._hand.cards()):
            place = f"place {rows.seats['place'][seat]}, " if rules.has_rivals else ""
            score = f"{rules.scoring.unit}: {as_written(scores[seat])}"
            lines.append(f"{self._who(seat)}: {place}{score}. {labels(cards)}".rstrip())
        return lines
