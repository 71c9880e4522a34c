"""A hand played move by move."""

import contextlib
import copy
import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from simcards.sim.engine.columns import OUTCOMES, PLAYING
from simcards.sim.engine.failures import GameFailed
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import NOBODY
from simcards.sim.rulefiles.layers import Variant, resolve
from simcards.sim.rulefiles.spelling import plain_key
from simcards.sim.rules.keys import TWO_PLAYERS, plain, whole
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import MAX_SEED, new_state
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.sim.support.toml_reading import flatten
from simcards.sim.support.words import capital, listed, printable
from simcards.strategies.effects import Effects, find_effects

_MOVES_SHOWN = 30


def _without_lapses(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """Only the lapses that `settings` name stay."""
    named = {plain_key(key).removeprefix(TWO_PLAYERS) for key, _ in flatten(settings)}
    return rules.changed({key: value for key, value in rules.game.no_lapses.items() if key not in named})


def _in_order(before: list[int], now: list[int]) -> list[int]:
    """Cards keep their place in a hand, and new ones join at the end."""
    new = list(now)
    kept = []
    for face in before:
        if face in new:
            new.remove(face)
            kept.append(face)
    return kept + new


class Table:
    """A position of any game. It never moves for you, and its lapses are off unless `rules` sets them.

    `hands` gives each seat's cards as text, such as `"AH 10c 3♦"` or `"Red 1, Blue Skip"`; without it
    the cards are dealt from `seed`.
    Further keywords describe the position, and read back as attributes:

    - Eights: `top`, `stock` (drawn first, left to right), `pile`, `turn`, `direction`, `suit`, `debt`
    - Cheat: `pile`, `rank` (the last claimed), `turn`
    - Go Fish: `stock`, `turn`
    - Old Maid: `turn`
    - a game of the kit: `turn`, `turns` (played so far), its own zones and numbers, and these two, which do not read
      back: `owners` (who played a card, as in `{"2C": 3}`) and `out` (cards that are out of play)

    A copy or a pickle plays on like the original, hidden cards and luck included, and never moves it.
    """

    def __init__(
        self,
        variant: Variant,
        hands: Sequence[str | Sequence[str]] | None = None,
        *,
        rules: Mapping[str, object] | None = None,
        effects: Effects = None,
        seed: int = 0,
        players: int | None = None,
        **position: object,
    ) -> None:
        if hands is not None:
            given_hands = plain("hands", hands)
            if not isinstance(given_hands, list) or players not in (None, len(given_hands)):
                raise SimcardsError("`hands` takes a list with one text for each player, such as ['AH 3C', '8S KD'].")
            hands, players = given_hands, len(given_hands)
        resolved = _without_lapses(resolve(variant, players, rules, effects=find_effects(effects)), rules or {})
        self._hand = Hand(resolved, new_state(resolved))
        given = {name: plain(name, value) for name, value in position.items() if value is not None}
        for name in given:
            self._check_keyword(name, hands is not None)
        seed = whole("seed", seed, 0, MAX_SEED)
        self._seed, self._number, self._was_set_up = seed, 0, hands is not None
        if hands is None:
            self._hand.deal(seed, 0)
            self._cards = self._hand.cards()
        else:
            self._cards = [resolved.cards.parse_faces(hand) for hand in hands]
            with self._blaming_the_position():
                self._hand.arrange(seed, self._cards, given)
            self._follow_cards()

    def _check_keyword(self, name: str, has_hands: bool) -> None:
        keywords = self._hand.notation.keywords
        if name not in keywords:
            title = self._hand.rules.game.title
            raise SimcardsError(f"A position of {title} has no '{name}'. {suggest(name, keywords)}")
        if not has_hands:
            raise SimcardsError(f"`{name}` describes a position, so it needs `hands` too.")

    @contextlib.contextmanager
    def _blaming_the_position(self) -> Iterator[None]:
        """A game's code takes for granted what its own play brings about."""
        try:
            yield
        except GameFailed as failure:
            if not self._was_set_up:
                raise
            place, _, cause = str(failure).partition(": ")
            what, keywords = cause.partition(". ")[0].rstrip("."), ", ".join(self._hand.notation.keywords)
            raise SimcardsError(
                f"This position lacks something that play would have brought about: {what}. "
                f"Describe it with more of: {keywords}. The game met that at {place}."
            ) from failure

    @functools.cached_property
    def _moves(self) -> dict[str, int]:
        """Kept until the position changes."""
        return self._hand.moves()

    def _forget_moves(self) -> None:
        vars(self).pop("_moves", None)

    def _follow_cards(self) -> None:
        self._cards = [_in_order(before, now) for before, now in zip(self._cards, self._hand.cards(), strict=True)]

    def __copy__(self) -> Self:
        """A shallow copy would move the original, so every copy is deep."""
        return copy.deepcopy(self)

    def legal(self) -> list[str]:
        """The moves open to the seat whose turn it is."""
        return list(self._moves)

    def move(self, move: str) -> None:
        """Make a move. An illegal one raises `SimcardsError` and changes nothing."""
        moves = self._moves
        name = self._hand.spell(str(move), moves)
        if not moves:
            raise SimcardsError(f"The hand is over ({self.outcome}), so {move!r} cannot be played. Set up a new Table.")
        if name not in moves:
            legal = ", ".join(map(self._hand.rules.cards.spoken, moves))
            raise SimcardsError(f"{move!r} is not legal for seat {self.turn}. The legal moves are: {legal}.")
        self._forget_moves()
        with self._blaming_the_position():
            self._hand.apply(moves[name])
        self._follow_cards()

    def next_hand(self) -> None:
        """Deal the hand that follows this one in a run. Where hands follow each other, it has what this one left."""
        if not self.outcome:
            raise SimcardsError("This hand is not over, so the next cannot be dealt. Make its moves first.")
        self._number, self._was_set_up = self._number + 1, False
        self._forget_moves()
        self._hand.deal(self._seed, self._number)
        self._cards = self._hand.cards()

    @property
    def hands(self) -> list[list[str]]:
        return [list(map(self._hand.rules.cards.code, hand)) for hand in self._cards]

    @property
    def turn(self) -> int:
        """The seat that must move next."""
        return self._hand.turn

    @property
    def turns(self) -> int:
        """How many turns have begun."""
        return self._hand.state.position.turns

    @property
    def outcome(self) -> str | None:
        """`won`, `lost`, `blocked` or `capped`; None while the hand goes on."""
        outcome = self._hand.state.position.outcome
        return None if outcome == PLAYING else OUTCOMES[outcome]

    @property
    def winner(self) -> int | None:
        """The first seat to go out, or one that has won alone in another way. Else None."""
        winner = self._hand.state.position.winner
        return None if winner == NOBODY else winner

    @property
    def result(self) -> dict[str, list[float]] | None:
        """Once the hand is over: each seat's `win`, `place`, `cards_left` and score."""
        if not self.outcome:
            return None
        rules = self._hand.rules
        columns = self._hand.rows().as_users_see_them(rules)
        return {name: values for name, values in columns.items() if name not in rules.game.deal_columns}

    def __getattr__(self, name: str) -> Any:
        facts = {} if name.startswith("_") else self._hand.notation.facts(self._hand.state)
        if name not in facts:
            raise AttributeError(
                f"This Table has no '{name}'. Besides hands, turn and outcome it has: {', '.join(facts)}."
            )
        return facts[name]

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"A Table changes only by moves. To set '{name}', make a new one.")
        super().__setattr__(name, value)

    def _last_line(self) -> str:
        moves = list(map(self._hand.rules.cards.spoken, self.legal()))
        if len(moves) > _MOVES_SHOWN:
            moves = [*moves[:_MOVES_SHOWN], "..."]
        if moves:
            return f"Legal: {', '.join(moves)}"
        winners = [f"seat {seat}" for seat, win in enumerate(self._hand.rows().seats["win"]) if win]
        if not winners:
            return f"The hand is {self.outcome}."
        return f"The hand is {'' if self.outcome == 'won' else f'{self.outcome}, and '}won by {listed(winners)}."

    def _repr_html_(self) -> str:
        from simcards.reports import notebook  # it loads pandas

        middle, note = self._hand.middle()
        turn = None if self.outcome else self.turn
        return notebook.table_html(self._hand.rules, self._cards, turn, middle, [capital(note), self._last_line()])

    def __repr__(self) -> str:
        labels = self._hand.notation.labels
        middle, note = self._hand.middle()
        lines = [self._hand.rules.title, f"On the table: {labels(middle)}; {note}" if middle else capital(note)]
        for seat, hand in enumerate(self._cards):
            mark = ">" if seat == self.turn and not self.outcome else " "
            lines.append(f"{mark} seat {seat}: {labels(hand) or 'no cards'}")
        return printable("\n".join([*lines, self._last_line()]))
