"""A learnt player as a value, and at the table."""

import functools
import hashlib
import threading
from dataclasses import dataclass, field, fields

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.features import end_choice, unfilled_choice
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.protocols import Features
from simcards.sim.engine.sampler import FOLLOW_PLAN
from simcards.sim.engine.state import Seat, State, mover
from simcards.sim.native.structs import aligned
from simcards.sim.rules.keys import NO_LAPSES
from simcards.sim.running.lineup import Lineup, digest
from simcards.sim.running.loop import for_each_machine
from simcards.sim.support.errors import SimcardsError, warn
from simcards.strategies.compiler import Built, built_from
from simcards.strategies.definition import Definition, Strategy
from simcards.strategies.learning.journal import Journal, journal_at, write_down
from simcards.strategies.learning.network import Network, draw_option, network_at, score_options, unfilled_scores
from simcards.strategies.player import Entrant

# Trainings, `advise` and `Table` set these for their own ends. They change nothing that a player has to know.
_INCIDENTAL_KEYS = ("play.max_turns", *NO_LAPSES)
_warning = threading.Lock()


def features_of(game: GameType) -> Features[State, Rules]:
    if not game.engine.features:
        raise SimcardsError(f"Nobody has a choice to make in {game.title}, so there is nothing to learn.")
    return game.engine.features


def _in_essence(rules: Rules) -> Rules:
    defaults = rules.game.defaults
    return rules.changed({key: defaults[key] for key in _INCIDENTAL_KEYS if key in defaults})


@dataclass(frozen=True)
class Home:
    """What a player was learnt for."""

    variant: str
    players: int
    rules: str  # their hash
    shape: str  # the hash of what other rules must share with them

    @classmethod
    def of(cls, rules: Rules) -> "Home":
        shape = features_of(rules.game).shape(rules)
        return cls(rules.name, rules.players, digest(_in_essence(rules).identity), digest(shape))

    def is_like(self, rules: Rules) -> bool:
        """In a match, a handicap goes round the table. A file may hold the hash of the incidental keys too."""
        seatings = [one.rotated(steps) for one in (_in_essence(rules), rules) for steps in range(rules.players)]
        return rules.players == self.players and any(digest(one.identity) == self.rules for one in seatings)


@dataclass(frozen=True, eq=False)
class Learnt:
    """All that a learnt player is. Row `i` belongs to key `i`."""

    home: Home
    keys: NDArray[np.int32]
    rows: NDArray[np.int16]
    output: NDArray[np.int16]
    travels: bool = False  # whether it is meant to play under other rules too
    _rules_met: dict[Rules, bool] = field(default_factory=dict, init=False)  # each with whether it is its home

    def __reduce__(self) -> tuple[type["Learnt"], tuple[object, ...]]:
        return Learnt, tuple(getattr(self, one.name) for one in fields(self) if one.init)

    def __call__(self, strategy: Strategy) -> Entrant:
        return LearntEntrant(strategy, f"learnt.{self.source}", self.source)

    def as_bytes(self) -> list[bytes]:
        return [
            part.tobytes() for part in (self.keys.astype("<i4"), self.rows.astype("<i2"), self.output.astype("<i2"))
        ]

    @functools.cached_property
    def source(self) -> str:
        return hashlib.sha256(b"".join(self.as_bytes())).hexdigest()[:16]

    @functools.cached_property
    def network(self) -> Network:
        network = aligned(Network)
        np.ctypeslib.as_array(network.row_weights)[1 : 1 + len(self.rows)] = self.rows
        np.ctypeslib.as_array(network.output_weights)[:] = self.output
        np.ctypeslib.as_array(network.row_of_key)[self.keys] = 1 + np.arange(len(self.keys))
        return network

    def as_strategy(self, game: GameType, name: str, summary: str) -> Strategy:
        definition = Definition(name, game, summary, {})
        definition.make_entrant = self
        return Strategy(definition)

    def meet(self, rules: Rules, label: str) -> None:
        """Refuse rules that it cannot play, and warn once of any others than its own."""
        if rules in self._rules_met:
            return
        home = self.home
        learnt_for = f"'{label}' was learnt for {home.variant} with {home.players} players"
        mend = "`simcards learn` makes a player for these."
        if Home.of(rules).shape != home.shape:
            raise SimcardsError(
                f"{learnt_for}, and cannot play with another table size, or other cards, zones or words. {mend}"
            )
        is_home = home.is_like(rules)
        with _warning:
            is_first_abroad = not is_home and all(self._rules_met.values())
            self._rules_met[rules] = is_home
        if is_first_abroad and not self.travels:
            warn(f"{learnt_for}, so it may play badly under other rules or at another table size. {mend}")


@for_each_machine
def _built(game: GameType) -> Built:
    """One code serves all learnt players, since each seat has the address of its network."""
    features = features_of(game)
    is_open, describe, move_for, only_move = features.is_open, features.describe, features.move_for, features.only_move

    def decide_as_learnt(state: State) -> int:
        me, choice, scores = mover(state), unfilled_choice(), unfilled_scores()
        while is_open(state):
            describe(state, choice)
            end_choice(choice)
            chosen = 0
            if choice.options > 1:
                score_options(network_at(me.network), choice, scores)
                chosen = draw_option(scores, choice.options, me.stream)
                if me.journal:
                    write_down(journal_at(me.journal), state, choice, chosen)
            move = move_for(state, choice.option[chosen])
            if move != FOLLOW_PLAN:
                return move
        return only_move(state)

    owner = f"learnt.{game.machine_name}"
    return built_from(decide_as_learnt, owner)


@dataclass(frozen=True)
class NetworkEntrant(Entrant):
    """One that plays by a network."""

    @property
    def is_fully_hashed(self) -> bool:
        return True

    @property
    def cost(self) -> float:
        return features_of(self.definition.game).COST

    @property
    def built(self) -> Built:
        return _built(self.definition.game)

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        return "it could not read the position. That is a fault of simcards; please report it."


@dataclass(frozen=True)
class LearntEntrant(NetworkEntrant):
    @property
    def learnt(self) -> Learnt:
        learnt = self.definition.make_entrant
        assert isinstance(learnt, Learnt)
        return learnt

    def take(self, seat: Seat, rules: Rules) -> None:
        self.learnt.meet(rules, self.label)
        seat.address = self.built.address(rules.state_kind)
        seat.network = self.learnt.network._address


@dataclass(frozen=True, kw_only=True)
class Pupil(NetworkEntrant):
    """A network in training, whose choices are written down."""

    network: Network
    journal: Journal

    @classmethod
    def of_network(cls, game: GameType, network: Network, journal: Journal) -> "Pupil":
        strategy = Strategy(Definition("pupil", game, "", {}))
        return cls(strategy, f"pupil.{game.machine_name}", "", network=network, journal=journal)

    def take(self, seat: Seat, rules: Rules) -> None:
        seat.address = self.built.address(rules.state_kind)
        seat.network = self.network._address
        seat.journal = self.journal._address
