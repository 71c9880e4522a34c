"""A learnt player as a value, and at the table."""

import functools
import hashlib
import threading
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import TURNS
from simcards.sim.engine.features import end_choice, unfilled_choice
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.protocols import Features
from simcards.sim.engine.sampler import FOLLOW_PLAN
from simcards.sim.engine.state import Seat, State, mover
from simcards.sim.native.structs import aligned
from simcards.sim.rules.keys import NO_LAPSES
from simcards.sim.running.batch import NEVER_STOP
from simcards.sim.running.lineup import Lineup, digest
from simcards.sim.running.loop import for_each_machine
from simcards.sim.running.sittings import hand_after_hand
from simcards.sim.support.errors import SimcardsError, warn
from simcards.sim.support.words import tally
from simcards.strategies.compiler import Built, built_from
from simcards.strategies.definition import Definition, Strategy, random_player
from simcards.strategies.learning.journal import Journal, journal_at, write_down_with_sums
from simcards.strategies.learning.network import (
    FINEST,
    Network,
    draw_option,
    network_for,
    score_options,
    unfilled_scores,
)
from simcards.strategies.learning.settings import WORK_OF_A_HAND, Scales
from simcards.strategies.player import Entrant

# Trainings, `advise` and `Table` set these for their own ends. They change nothing that a player has to know.
_INCIDENTAL_KEYS = ("play.max_turns", *NO_LAPSES)
_warning = threading.Lock()
_HANDS_TO_COUNT, _TURNS_TO_COUNT = 32, 4000
_SHARE_OF_PLAYING = 0.65  # in the work of a journal. The rest is its gradient


def features_of(game: GameType) -> Features[State, Rules]:
    if not game.engine.features:
        raise SimcardsError(f"Nobody has a choice to make in {game.title}, so there is nothing to learn.")
    return game.engine.features


def in_essence(rules: Rules) -> Rules:
    defaults = rules.game.defaults
    plain = replace(rules, given=())  # or a player would learn which cards the others hold
    return plain.changed({key: defaults[key] for key in _INCIDENTAL_KEYS if key in defaults})


@functools.lru_cache(maxsize=64)
def _shape_of(rules: Rules) -> str:
    return digest(features_of(rules.game).shape(rules))


@dataclass(frozen=True)
class Home:
    """What a player was learnt for."""

    variant: str
    players: int
    rules: str  # their hash
    shape: str  # the hash of what other rules must share with them

    @classmethod
    def of(cls, rules: Rules) -> "Home":
        return cls(rules.name, rules.players, digest(in_essence(rules).identity), _shape_of(rules))

    def complaint(self, label: str, clause: str) -> str:
        learnt_for = f"'{label}' was learnt for {self.variant} with {tally(self.players, 'player')}"
        return f"{learnt_for}, {clause}. `simcards learn` makes a player for these."

    def require_shape(self, rules: Rules, label: str) -> None:
        if _shape_of(rules) != self.shape:
            clause = "and cannot play with another table size, or other cards, zones or words"
            raise SimcardsError(self.complaint(label, clause))

    def is_like(self, rules: Rules) -> bool:
        """In a match, a handicap goes round the table. A file may hold the hash of the incidental keys too."""
        seatings = [one.rotated(steps) for one in (in_essence(rules), rules) for steps in range(rules.players)]
        return rules.players == self.players and any(digest(one.identity) == self.rules for one in seatings)


@dataclass(frozen=True, eq=False)
class FinishedNetwork:
    """What one training has made. Row `i` belongs to key `i`."""

    keys: NDArray[np.int32]
    rows: NDArray[np.int16]
    output: NDArray[np.int16]
    cutoff: int = FINEST  # these two as in `Network`
    foreseen: int = 0
    bluffs: bool = False  # whether its training found that mixing its moves pays

    def as_bytes(self) -> list[bytes]:
        parts = (self.keys.astype("<i4"), self.rows.astype("<i2"), self.output.astype("<i2"))
        return [part.tobytes() for part in parts]

    def sharpened(self, times: int) -> "FinishedNetwork":
        """With its scores multiplied, so that it mixes its moves less."""
        limits = np.iinfo(np.int16)
        return replace(self, output=np.clip(times * self.output.astype(int), limits.min, limits.max).astype(np.int16))

    def laid_out(self) -> Network:
        network = aligned(Network)
        np.ctypeslib.as_array(network.row_weights)[1 : 1 + len(self.rows)] = self.rows
        np.ctypeslib.as_array(network.output_weights)[:] = self.output
        np.ctypeslib.as_array(network.row_of_key)[self.keys] = 1 + np.arange(len(self.keys))
        network.cutoff, network.foreseen = self.cutoff, self.foreseen
        return network


@dataclass(frozen=True, eq=False)
class Learnt:
    """All that a learnt player is. If it has two networks, they play the even and the odd hands."""

    home: Home
    networks: tuple[FinishedNetwork, ...]
    travels: bool = False  # whether it is meant to play under other rules too
    _rules_met: dict[Rules, bool] = field(default_factory=dict, init=False)  # each with whether it is its home

    def __reduce__(self) -> tuple[type["Learnt"], tuple[object, ...]]:
        return Learnt, (self.home, self.networks, self.travels)

    def __call__(self, strategy: Strategy) -> Entrant:
        return LearntEntrant(strategy, f"learnt.{self.source}", self.source)

    @functools.cached_property
    def source(self) -> str:
        """Stored runs hold it, so settings count only where they differ from those of format 2."""
        parts = [part for network in self.networks for part in network.as_bytes()]
        settings = [(network.cutoff, network.foreseen, network.bluffs) for network in self.networks]
        parts += [] if settings == [(FINEST, 0, False)] else [repr(settings).encode()]
        return hashlib.sha256(b"".join(parts)).hexdigest()[:16]

    @functools.cached_property
    def laid_out(self) -> list[Network]:
        networks = [network.laid_out() for network in self.networks]
        networks[0].for_odd_hands = networks[1]._address if len(networks) > 1 else 0
        return networks

    def as_strategy(self, game: GameType, name: str, summary: str) -> Strategy:
        definition = Definition(name, game, summary, {})
        definition.make_entrant = self
        return Strategy(definition)

    def meet(self, rules: Rules, label: str) -> None:
        """Refuse rules that it cannot play, and warn once of any others than its own."""
        if rules in self._rules_met:
            return
        self.home.require_shape(rules, label)
        is_home = self.home.is_like(rules)
        with _warning:
            is_first_abroad = not is_home and all(self._rules_met.values())
            self._rules_met[rules] = is_home
        if is_first_abroad and not self.travels:
            warn(self.home.complaint(label, "so it may play badly under other rules or at another table size"))


@for_each_machine
def _built(game: GameType) -> Built:
    """One code serves all learnt players, since each seat has the address of its network."""
    features = features_of(game)
    is_open, describe, move_for, only_move = features.is_open, features.describe, features.move_for, features.only_move

    def decide_as_learnt(state: State) -> int:
        me, choice, scores = mover(state), unfilled_choice(), unfilled_scores()
        network = network_for(state.position.match_number, me.network)
        choice.foreseen = network.foreseen
        while is_open(state):
            describe(state, choice)
            end_choice(choice)
            chosen = 0
            if choice.options > 1:
                score_options(network, choice, scores)
                chosen = draw_option(scores, choice.options, network.cutoff, me.stream)
                if me.journal:
                    write_down_with_sums(journal_at(me.journal), state, choice, chosen, scores)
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

    def counted_cost(self, lineup: Lineup) -> float:
        seats = sum(player.label == self.label for player in lineup.players)
        return _counted_cost(self.learnt, lineup.rules, seats)

    def bluffs(self, rules: Rules) -> bool:
        return any(network.bluffs for network in self.learnt.networks)

    def take(self, seat: Seat, rules: Rules) -> None:
        self.learnt.meet(rules, self.label)
        seat.address = self.built.address(rules.state_kind)
        seat.network = self.learnt.laid_out[0]._address
        seat.foresees = any(network.foreseen for network in self.learnt.networks)


@dataclass(frozen=True, kw_only=True)
class Pupil(NetworkEntrant):
    """A network in training, whose choices are written down."""

    network: Network
    journal: Journal

    @property
    def cost(self) -> float:
        """Its journal counts its work."""
        return 1.0

    @classmethod
    def of_network(cls, game: GameType, network: Network, journal: Journal) -> "Pupil":
        strategy = Strategy(Definition("pupil", game, "", {}))
        return cls(strategy, f"pupil.{game.machine_name}", "", network=network, journal=journal)

    def take(self, seat: Seat, rules: Rules) -> None:
        seat.address = self.built.address(rules.state_kind)
        seat.network = self.network._address
        seat.foresees = bool(self.network.foreseen)
        seat.journal = self.journal._address


@functools.lru_cache(maxsize=64)
def _scales(rules: Rules) -> Scales:
    return Scales.of(rules)


@functools.lru_cache(maxsize=256)
def _counted_cost(learnt: Learnt, rules: Rules, seats: int) -> float:
    """From a few hands with the player in so many seats, among random ones. Its own may be far shorter."""
    if _shape_of(rules) != learnt.home.shape:  # it will be refused
        return 0.0
    journal, random = aligned(Journal), Entrant.of(random_player(rules.game, ""))
    counting = Pupil.of_network(rules.game, learnt.laid_out[0], journal)
    table = Lineup(rules, (counting,) * seats + (random,) * (rules.players - seats), 0)
    play = hand_after_hand(table)
    hands = turns = 0
    work = 0.0
    while hands < _HANDS_TO_COUNT and turns < _TURNS_TO_COUNT:
        rows = play(range(hands, hands + 2), NEVER_STOP)
        hands, turns = hands + 2, turns + int(rows.hands[TURNS].sum())
        work += _scales(rules).work_of(table, rows)
    return (work + _SHARE_OF_PLAYING * journal.work) / hands / WORK_OF_A_HAND / rules.game.pace
