"""A strategy with a list of habits as a player of its own, and as a strategy file."""

import functools
from dataclasses import dataclass, replace
from typing import Annotated

import msgspec

from simcards.sim.engine.features import ALL_QUESTIONS
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import Seat
from simcards.sim.running.lineup import digest
from simcards.strategies.definition import Definition, Strategy
from simcards.strategies.learning.adopting import MOST_HABITS, Adopter, LearntHabit, adopting
from simcards.strategies.learning.player import Home
from simcards.strategies.player import Entrant


class HabitList(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    learnt_for: Home
    foreseen: Annotated[int, msgspec.Meta(ge=0, le=ALL_QUESTIONS)]
    habits: Annotated[tuple[LearntHabit, ...], msgspec.Meta(max_length=MOST_HABITS)]


@dataclass(frozen=True, kw_only=True)
class _WithHabits(Adopter):
    home: Home

    def take(self, seat: Seat, rules: Rules) -> None:
        self.home.require_shape(rules, self.label)
        super().take(seat, rules)


def _entrant(player: Entrant, listed: HabitList, strategy: Strategy) -> Entrant:
    adopter = adopting(player, listed.habits, listed.foreseen)
    tests = [msgspec.to_builtins([one.asked, one.condition, one.preference]) for one in listed.habits]
    source = digest([player.identity | {"label": ""}, tests, listed.foreseen])
    return replace(_WithHabits(**vars(adopter), home=listed.learnt_for), strategy=strategy, source=source, given="")


def name_with_habits(player: Entrant) -> str:
    return f"{player.name}-with-habits"


def with_habits(player: Entrant, listed: HabitList, name: str) -> Strategy:
    summary = f"Follows a list of habits, and plays like {player.label} where they leave a choice."
    definition = Definition(name, player.definition.game, summary, {})
    definition.make_entrant = functools.partial(_entrant, player, listed)
    return Strategy(definition)
