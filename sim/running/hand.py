"""One hand whose moves Python makes: what `Table` and replay are built on.

The machine runs as Python here, so nothing has to be compiled.
"""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from simcards.sim.engine.game import Rules
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.state import State, begin_with_key, reset_position
from simcards.sim.running.lineup import Lineup, link_effects, next_key_of
from simcards.sim.running.scores import as_users_see_them
from simcards.sim.running.sittings import catch_up
from simcards.sim.user_code.pickling import pack, unpack


@dataclass(frozen=True)
class HandRows:
    """A finished hand's values, by column."""

    hand: dict[str, int]
    seats: dict[str, list[int]]

    def as_users_see_them(self, rules: Rules) -> dict[str, list[float]]:
        """Those of the seats."""
        columns = as_users_see_them(rules, np.array(list(self.seats.values())))
        return {name: values.tolist() for name, values in columns.items()}


class Hand:
    """It is a value: a copy or a pickle plays on like the original, and shares only the rules."""

    def __init__(self, rules: Rules, state: State) -> None:
        self.rules = rules
        self.state = state
        self.machine = rules.game.engine.machine
        self.notation = rules.game.engine.notation(rules)

    def __reduce__(self) -> tuple[Callable[[bytes, State], "Hand"], tuple[bytes, State]]:
        has_users_code = self.rules.game.is_own or self.rules.effects  # of a file, which pickle cannot import
        return _unpickled, (pack(self.rules) if has_users_code else pickle.dumps(self.rules), self.state)

    def __copy__(self) -> "Hand":
        return Hand(self.rules, self.state.copy())

    def __deepcopy__(self, memo: object) -> "Hand":
        return self.__copy__()

    def deal(self, seed: int, number: int) -> None:
        """Start the hand with this number, as a batch would. Where hands follow each other, it follows the last."""
        reset_position(self.state.position, next_key_of(self.rules.game)(self.state, seed, number))
        self.machine.deal(self.state)

    def deal_to(self, lineup: Lineup, number: int) -> None:
        """The same for a state in which this lineup has just taken its seats. It plays any earlier hands first."""
        catch_up(lineup, self.state, number)
        begin_with_key(self.state, next_key_of(lineup.game)(self.state, lineup.seed, number), number)
        self.machine.deal(self.state)

    def arrange(self, seed: int, hands: list[list[int]], given: Mapping[str, object]) -> None:
        """Start from a position, in a state that has not been used."""
        reset_position(self.state.position, next_key_of(self.rules.game)(self.state, seed, 0))
        self.notation.arrange(self.state, hands, given)

    @property
    def turn(self) -> int:
        return self.state.position.turn

    @property
    def is_over(self) -> bool:
        return not self.state.position.legal

    def moves(self) -> dict[str, int]:
        """The legal moves, by name."""
        return self.notation.moves(self.state)

    def spell(self, typed: str, moves: Mapping[str, int]) -> str:
        """A typed move in the spelling of the legal `moves`. Where a seat is asked for, its bare number will do."""
        if typed in moves:
            return typed
        as_a_seat = f"seat {typed.strip()}"
        return as_a_seat if as_a_seat in moves else self.notation.spell(typed)

    @property
    def only_goes_on(self) -> bool:
        return self.notation.only_goes_on(self.state)

    def apply(self, move: int) -> None:
        self.machine.apply(self.state, move)

    def cards(self) -> list[list[int]]:
        """Each seat's."""
        return self.notation.hands(self.state)

    def middle(self) -> tuple[list[int], str]:
        return self.notation.middle(self.state)

    def rows(self) -> HandRows:
        rules, seats = self.rules, range(self.rules.players)
        record = HandRecord()
        self.machine.record(self.state, record)
        return HandRows(
            {name: record.hand[column] for column, name in enumerate(rules.hand_columns)},
            {name: [record.seats[column][seat] for seat in seats] for column, name in enumerate(rules.seat_columns)},
        )


def _unpickled(packed_rules: bytes, state: State) -> Hand:
    rules = unpack(packed_rules)
    link_effects(state, rules)  # a pickle of the state holds no code
    return Hand(rules, state)
