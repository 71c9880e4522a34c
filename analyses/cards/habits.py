"""Playing the same deals with one side that never takes a card, or always does.

A deal is played again only if the habit would have changed one of that side's choices.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from simcards.analyses.experiments.card_counts import sorts_of
from simcards.analyses.stats.estimates import Floats
from simcards.sim.engine.capabilities import Zones
from simcards.sim.engine.events import Kind
from simcards.sim.engine.game import GameType
from simcards.sim.engine.state import State
from simcards.sim.engine.taking import ALWAYS, DECLINED, MOST_COUNTS, MOST_FACES, NEVER, TOOK, WATCHED, Habit
from simcards.sim.rules.single_rule import Changes
from simcards.sim.running import batch, event_batches
from simcards.sim.running.batch import GROUPS, NEVER_STOP, Numbers, Stopped
from simcards.sim.running.event_batches import CARD, FIRST, INDEX, KIND, SEAT, SECOND, EventBatch
from simcards.sim.running.lineup import Lineup, rule_tables
from simcards.sim.running.loop import for_each_machine
from simcards.sim.running.rewards import merits_of
from simcards.sim.support.errors import SimcardsError, option
from simcards.sim.support.masks import as_mask
from simcards.strategies.catalogue import built_in_player
from simcards.strategies.compiler import Built, built_from

_MOVES = (Kind.DEAL, Kind.DRAW, Kind.MOVE, Kind.PLAY, Kind.PICK_UP, Kind.PASS_CARD)
_HANDS_TO_LOOK_AT, _EVENTS_TO_LOOK_AT = 12, 30_000


def _choices_that_take(logged: EventBatch, zones: Zones) -> Iterator[tuple[int, bool]]:
    """For each chosen card that moves: the verb, and whether it goes to the chooser from among cards not his own."""
    events = logged.entries[[INDEX, KIND, SEAT, CARD, FIRST, SECOND], :_EVENTS_TO_LOOK_AT].T.tolist()
    moves = [(source, target) for _, kind, _, _, source, target in events if kind in _MOVES]
    going_round = {zones.name[source] for source, target in moves if zones.is_passed_on(source, target)}
    chosen: defaultdict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)  # seats and verbs, by hand and face
    for hand, kind, seat, face, first, second in events:
        if kind == Kind.CHOOSE:
            chosen[hand, face].append((seat, first))
        elif kind in _MOVES and chosen[hand, face]:
            chooser, verb = chosen[hand, face].pop(0)
            is_anybodys = zones.owner[first] != chooser or zones.name[first] in going_round
            yield verb, zones.owner[second] == chooser and is_anybodys


def taking_verbs(lineup: Lineup) -> tuple[int, ...]:
    """Those of the choices that mostly take a card."""
    engine, hands = lineup.game.engine, range(_HANDS_TO_LOOK_AT)
    if not (engine.taking and engine.zones) or lineup.has_agent:
        return ()
    lineup.game.try_out(lineup.rules)
    at_random, lead = lineup.all_playing(built_in_player(lineup.game, "random")), Counter[int]()
    logged = event_batches.log_hands(at_random, hands, NEVER_STOP, tells=False)
    for verb, takes in _choices_that_take(logged, engine.zones(lineup.rules)):
        lead[verb] += 1 if takes else -1
    verbs = tuple(sorted(+lead))
    is_among_cards = verbs and try_habits(verbs, (), None, at_random, hands, NEVER_STOP).offers.any()  # not just named
    return verbs if is_among_cards else ()


@for_each_machine
def _keeper(game: GameType) -> Built:
    assert game.engine.taking
    return built_from(game.engine.taking.keep_the_habit, f"taking.{game.machine_name}")


class _Table:
    """The players stay as they are for the lineup's rules, whatever `changes` does to the cards."""

    def __init__(self, lineup: Lineup, verbs: Sequence[int], stop: Numbers, changes: Changes | None = None) -> None:
        self._lineup, self._stop, rules = lineup, stop, lineup.rules
        codes, sort_of = sorts_of(rules)
        self._habit = Habit(sorts=len(codes), sides=rules.sides)
        np.ctypeslib.as_array(self._habit.sort_of)[: len(sort_of[:MOST_FACES])] = sort_of[:MOST_FACES]
        np.ctypeslib.as_array(self._habit.is_taking)[list(verbs)] = 1
        self._state = self._seated(lineup.new_state(tracking=True))  # so its rules are never compiled into it
        if changes:
            self._state.rules = rule_tables(rules.changed(changes))["rules"]
        self.hands_at_once = max(1, MOST_COUNTS // (2 * rules.sides * len(codes)))
        self.played = 0
        self.groups = np.empty(0, np.int64)  # of the last hands

    def _seated(self, state: State) -> State:
        state.play_straight()
        for place in range(self._lineup.rules.players):
            seat = state.seats[place]
            self._habit.inner_wrapped[place], self._habit.inner_notes[place] = seat.wrapped, seat.wrapper_notes
            seat.wrapped, seat.wrapper_notes = seat.address, self._habit._address
            seat.hand_over(_keeper(self._lineup.game).address(self._lineup.rules.state_kind))
        return state

    def _merits(self, numbers: range | Numbers) -> Floats:
        """By hand and side."""
        lineup = self._lineup
        needed, wanted = batch.with_earlier_hands(lineup, numbers)
        rows = batch.empty_rows(lineup, needed)
        finished, seat = batch.play_with(self._state, rows, lineup, self._stop)
        if self._stop[0]:
            raise Stopped
        if finished < len(needed):
            raise SimcardsError(
                f"A hand failed in which {lineup.labels[seat]} had to take a card, or could not. `simcards check` may "
                f"name the line; give it any price that is to be tried, as {option('rules')} cards.NAME.cost=0."
            )
        self.played += len(needed)
        self.groups = rows.taken(wanted).groups
        return merits_of(rows.taken(wanted), lineup.rules.for_one_hand())

    def watch(self, numbers: range) -> tuple[Floats, NDArray[np.int16]]:
        """Also the counts of `Habit`."""
        habit, counts = self._habit, np.ctypeslib.as_array(self._habit.counts)
        habit.way, habit.first_hand, counts[:] = WATCHED, numbers.start, 0
        merits, shape = self._merits(numbers), (len(numbers), habit.sides, habit.sorts, 2)
        return merits, counts[: np.prod(shape)].reshape(shape).copy()

    def change_by(self, way: int, sort: int, numbers: range, merits: Floats, differs: NDArray[np.bool_]) -> Floats:
        """By hand and side, as the last two are."""
        rules, changes = self._lineup.rules, np.zeros_like(merits)
        self._habit.way, self._habit.sort = way, sort
        for side in range(rules.sides):
            self._habit.seats = as_mask(range(side, rules.players, rules.sides))
            again = np.flatnonzero(differs[:, side] | rules.in_matches)  # an earlier hand may have gone otherwise
            if len(again):
                changes[again, side] = self._merits(numbers.start + again)[:, side] - merits[again, side]
        return changes


@dataclass(frozen=True)
class HabitSums:
    """By group and then by sort, of all sides together. A *chance* is one side's hand."""

    chances: Floats  # that were tried
    with_an_offer: Floats  # of those
    offers: Floats  # in all hands
    taken: Floats
    never: Floats  # what it changed
    always: Floats
    hands: int  # that were played

    def __add__(self, other: "HabitSums") -> "HabitSums":
        return HabitSums(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})


def try_habits(
    verbs: Sequence[int], sorts: Sequence[int], changes: Changes | None, lineup: Lineup, numbers: range, stop: Numbers
) -> HabitSums:
    table, sides = _Table(lineup, verbs, stop, changes), lineup.rules.sides
    names = [one.name for one in fields(HabitSums) if one.name != "hands"]
    sums = {name: np.zeros((GROUPS, len(sorts_of(lineup.rules)[0]))) for name in names}
    for block in batch.split(numbers, table.hands_at_once):
        merits, counts = table.watch(block)
        groups = table.groups
        np.add.at(sums["offers"], groups, counts.sum(axis=(1, 3)))
        np.add.at(sums["taken"], groups, counts[..., TOOK].sum(axis=1))
        for sort in sorts:
            took, declined = counts[:, :, sort, TOOK] > 0, counts[:, :, sort, DECLINED] > 0
            by_side = {
                "chances": np.ones((len(block), sides)),
                "with_an_offer": took | declined,
                "never": table.change_by(NEVER, sort, block, merits, took),
                "always": table.change_by(ALWAYS, sort, block, merits, declined),
            }
            for name, values in by_side.items():
                sums[name][:, sort] += np.bincount(groups, values.sum(axis=1), GROUPS)
    return HabitSums(**sums, hands=table.played)
