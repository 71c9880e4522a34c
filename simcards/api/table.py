"""A hand played move by move."""

from collections.abc import Mapping, Sequence
from typing import Any

from simcards.api import checks
from simcards.sim.cards import face_name, parse_faces
from simcards.sim.columns import OUTCOMES, PLAYING, WHOLE_WIN
from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.game import game_named
from simcards.sim.lineup import MAX_SEED
from simcards.sim.rulefiles.layers import Variant, resolve
from simcards.sim.rulefiles.reading import flatten
from simcards.sim.rulefiles.spelling import plain_key
from simcards.sim.state import NOBODY, begin_hand
from simcards.sim.words import capital, printable


class Table:
    """A position of any game. It never moves for you, and its lapses are off unless `rules` sets them.

    `hands` gives each seat's cards as text, such as `"AH 10c 3♦"`; without it the cards are dealt from `seed`.
    Further keywords describe the position, and read back as attributes:

    - Eights: `top`, `stock` (drawn first, left to right), `pile`, `turn`, `direction`, `suit`, `debt`
    - Cheat: `pile`, `rank` (the last claimed), `turn`
    - Go Fish: `stock`, `turn`
    - Old Maid: `turn`
    """

    def __init__(
        self,
        variant: Variant,
        hands: Sequence[str | Sequence[str]] | None = None,
        *,
        rules: Mapping[str, Any] | None = None,
        seed: int = 0,
        players: int | None = None,
        **position: Any,
    ) -> None:
        if hands is not None and (not isinstance(hands, (list, tuple)) or players not in (None, len(hands))):
            raise SimcardsError("`hands` takes a list with one text for each player, such as ['AH 3C', '8S KD'].")
        resolved = resolve(variant, players if hands is None else len(hands), rules)
        game, own = (
            game_named(resolved.game),
            {plain_key(key).removeprefix("two_players.") for key, _ in flatten(rules or {})},
        )
        self._rules = resolved.changed({key: value for key, value in game.no_lapses.items() if key not in own})
        self._machine, self._surface = game.part("machine"), game.part("surface").Surface(self._rules)
        position = {name: value for name, value in position.items() if value is not None}
        for name in position:
            if name not in self._surface.keywords:
                raise SimcardsError(
                    f"A position of {game.title} has no '{name}'. {suggest(name, self._surface.keywords)}"
                )
            if hands is None:
                raise SimcardsError(f"`{name}` describes a position, so it needs `hands` too.")
        self._state = self._machine.new_state(self._rules)
        self._state.tracking = True
        begin_hand(self._state, checks.whole("seed", seed, 0, MAX_SEED), 0)
        if hands is None:
            self._machine.deal(self._state)
        else:
            self._surface.arrange(self._state, [parse_faces(hand) for hand in hands], position)
        self._order = [parse_faces(hand) for hand in hands] if hands else self._surface.hands(self._state)

    def legal(self) -> list[str]:
        """The moves open to the seat whose turn it is."""
        return list(self._surface.moves(self._state))

    def move(self, move: str) -> None:
        """Make a move. An illegal one raises `SimcardsError` and changes nothing."""
        moves = self._surface.moves(self._state)
        name = self._surface.spell(str(move))
        if not moves:
            raise SimcardsError(f"The hand is over ({self.outcome}), so {move!r} cannot be played. Set up a new Table.")
        if name not in moves:
            raise SimcardsError(f"{move!r} is not legal for seat {self.turn}. The legal moves are: {', '.join(moves)}.")
        self._machine.apply(self._state, moves[name])
        self._order = self._in_order()

    def _in_order(self) -> list[list[int]]:
        """Cards keep their place in a hand, and new ones join at the end."""
        ordered = []
        for before, now in zip(self._order, self._surface.hands(self._state), strict=True):
            kept = []
            for face in before:
                if face in now:
                    now.remove(face)
                    kept.append(face)
            ordered.append(kept + now)
        return ordered

    @property
    def hands(self) -> list[list[str]]:
        return [list(map(face_name, hand)) for hand in self._in_order()]

    @property
    def turn(self) -> int:
        """The seat that must move next."""
        return int(self._state.turn)

    @property
    def turns(self) -> int:
        """How many turns have begun."""
        return int(self._state.turns)

    @property
    def outcome(self) -> str | None:
        """`won`, `blocked` or `capped`; None while the hand goes on."""
        return None if self._state.outcome == PLAYING else OUTCOMES[self._state.outcome]

    @property
    def winner(self) -> int | None:
        """None unless one seat has won alone."""
        return None if self._state.winner == NOBODY else int(self._state.winner)

    @property
    def result(self) -> dict[str, list[float]] | None:
        """Once the hand is over: each seat's `win`, `place`, `cards_left` and score."""
        if not self.outcome:
            return None
        self._machine.record(self._state)
        rows = zip(game_named(self._rules.game).seat_columns, self._state.seat_rows, strict=False)
        found = {name: values[: self._rules.players] for name, values in rows if not name.startswith("dealt_")}
        return found | {"win": [parts / WHOLE_WIN for parts in found["win"]]}

    def __getattr__(self, name: str) -> Any:
        facts = {} if name.startswith("_") else self._surface.facts(self._state)
        if name not in facts:
            raise AttributeError(
                f"This Table has no '{name}'. Besides hands, turn and outcome it has: {', '.join(facts)}."
            )
        return facts[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"A Table changes only by moves. To set '{name}', make a new one.")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        middle, note = self._surface.middle(self._state)
        lines = [
            self._rules.title,
            capital(f"on the table: {self._surface.labels(middle)}; {note}" if middle else note),
        ]
        for seat, hand in enumerate(self._in_order()):
            lines.append(
                f"{'>' if seat == self.turn and not self.outcome else ' '} seat {seat}: "
                f"{self._surface.labels(hand) or 'no cards'}"
            )
        moves = self.legal()
        ending = f"The hand is {self.outcome}{'' if self.winner is None else f' by seat {self.winner}'}."
        lines.append(f"Legal: {', '.join(moves[:30])}{', ...' * (len(moves) > 30)}" if moves else ending)
        return printable("\n".join(lines))
