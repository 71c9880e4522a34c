"""A player who follows a chart.

A *cell* is a verb and a value of each key. It has a *ranking* of options, and the first that is on offer is taken.
Where the chart says nothing, the player inside chooses.
"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from simcards.sim.engine.charting import A_WORD, KINDS, MOST_OPTIONS, THAT_SUIT, Offer
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.state import Seat, State, ask_the_wrapped, mover
from simcards.sim.native.calls import FAILED, call_address
from simcards.sim.native.jit import Bundle, kernel, named, outlined
from simcards.sim.native.streams import derive
from simcards.sim.native.structs import I16, I64, Ints, Row, Struct, at_address, row, struct, unfilled_maker
from simcards.sim.running import batch
from simcards.sim.running.lineup import PYTHON_COST, Lineup, digest
from simcards.sim.running.loop import for_each_machine
from simcards.strategies.charts.keys import BEST_SUIT, MOST_KEYS, Key, charting_of
from simcards.strategies.compiler import Built, built_from
from simcards.strategies.composed.wrapped import WrappedPlayer, Wrapper
from simcards.strategies.definition import Definition, Strategy
from simcards.strategies.player import Entrant

MOST_CELLS = 4000
_SLOTS = 8192
NO_PLACE = -1
COVERED, NOT_COVERED = range(2)  # or FAILED
CellKey = tuple[int, ...]  # the codes of the verb, and of the keys that split the chart


class Cell(NamedTuple):
    ranking: tuple[int, ...]
    # While it is being found:
    settled: int = 0  # the set of the places in the ranking that need no more evidence
    beaten: tuple[int, ...] = ()  # options that need none


Cells = Mapping[CellKey, Cell]


@struct
class Slot(Struct):
    """Of a hash table of cells."""

    mark: int
    settled: int
    ranked: int = I16  # type: ignore[assignment]
    ranking: Ints = row(I16, MOST_OPTIONS)
    beaten_count: int = I16  # type: ignore[assignment]
    beaten: Ints = row(I16, MOST_OPTIONS)


@struct
class Chart(Struct):
    keys: int
    readers: Ints = row(I64, MOST_KEYS)  # their addresses
    suit_reader: int
    suits: int
    inner_wrapped: int  # what the player inside has in its seat
    inner_notes: int
    slots: Row[Slot] = row(Slot, _SLOTS)


@struct
class Situation(Struct):
    offer: Offer
    suit: int  # the code for which THAT_SUIT stands
    mark: int  # of its cell
    values: Ints = row(I64, MOST_KEYS)


chart_at = at_address(Chart)
unfilled_situation = unfilled_maker(Situation)


@kernel
def slot_of(chart: Chart, mark: int) -> Slot:
    """An empty one, if the chart lacks the cell."""
    at = mark >> 1 & _SLOTS - 1
    while chart.slots[at].mark and chart.slots[at].mark != mark:
        at = at + 1 & _SLOTS - 1
    return chart.slots[at]


@kernel
def place_of(offer: Offer, option: int) -> int:
    for place in range(offer.count):
        if offer.options[place] == option:
            return place
    return NO_PLACE


@kernel
def first_on_offer(slot: Slot, offer: Offer) -> int:
    """As its place in the ranking."""
    for rank in range(slot.ranked):
        if place_of(offer, slot.ranking[rank]) != NO_PLACE:
            return rank
    return NO_PLACE


@kernel
def ask_inside(state: State, chart: Chart) -> int:
    return ask_the_wrapped(state, chart.inner_wrapped, chart.inner_notes)


@kernel
def _keep_one_suit(offer: Offer, suit: int, suits: int) -> bool:
    """False if suits are on offer, but not that one."""
    kept, has_suits, has_it = 0, False, place_of(offer, suit) != NO_PLACE
    for place in range(offer.count):
        option = offer.options[place]
        is_a_suit = option % KINDS == A_WORD and option // KINDS < suits
        has_suits |= is_a_suit
        if option == suit or not is_a_suit:
            offer.options[kept] = THAT_SUIT if is_a_suit else option
            kept += 1
    offer.count = kept
    return has_it or not has_suits


@for_each_machine
def looking(game: GameType) -> Bundle:
    charting, owner = charting_of(game), f"chart.{game.machine_name}"
    fill_offer, move_for, option_of = charting.fill_offer, charting.move_for, charting.option_of

    def look(state: State, chart: Chart, situation: Situation) -> int:
        if not fill_offer(state, situation.offer):
            return NOT_COVERED
        if chart.suit_reader:
            situation.suit = call_address(chart.suit_reader, state)
            if situation.suit == FAILED:
                return FAILED
            if not _keep_one_suit(situation.offer, situation.suit, chart.suits):
                return NOT_COVERED
        mark = derive(0, situation.offer.verb)
        for key in range(chart.keys):
            situation.values[key] = call_address(chart.readers[key], state)
            if situation.values[key] == FAILED:
                return FAILED
            mark = derive(mark, situation.values[key])
        situation.mark = mark | 1
        return COVERED

    def move_at(situation: Situation, place: int) -> int:
        option = situation.offer.options[place]
        return move_for(situation.suit if option == THAT_SUIT else option)

    def is_taken(state: State, move: int, situation: Situation, place: int) -> bool:
        return option_of(state, move) == option_of(state, move_at(situation, place))

    parts = {part.__name__: kernel(named(part, owner)) for part in (move_at, is_taken)}
    return Bundle(owner, look=outlined(named(look, owner)), **parts)


@for_each_machine
def _following(game: GameType) -> Built:
    eyes = looking(game)

    def follow(state: State) -> int:
        chart, situation = chart_at(mover(state).wrapper_notes), unfilled_situation()
        status = eyes.look(state, chart, situation)
        if status == FAILED:
            return FAILED
        if status == COVERED:
            slot = slot_of(chart, situation.mark)
            rank = first_on_offer(slot, situation.offer)
            if rank != NO_PLACE:
                return int(eyes.move_at(situation, place_of(situation.offer, slot.ranking[rank])))
            if situation.offer.count == 1:
                return int(eyes.move_at(situation, 0))
        return ask_inside(state, chart)

    return built_from(follow, f"chart.{game.machine_name}")


def _as_struct(cells: Cells) -> Chart:
    chart = Chart()
    for key, cell in cells.items():
        mark = functools.reduce(derive, key, 0) | 1
        slot = slot_of(chart, mark)
        slot.mark, slot.settled = mark, cell.settled
        slot.ranked, slot.beaten_count = len(cell.ranking), len(cell.beaten)
        for place, option in enumerate(cell.ranking):
            slot.ranking[place] = option
        for place, option in enumerate(cell.beaten):
            slot.beaten[place] = option
    return chart


def splitting(keys: Sequence[Key]) -> list[Key]:
    return [key for key in keys if key.name != BEST_SUIT]


def failure_of(keys: Sequence[Key], state: State) -> str:
    """A hand that has failed still stands at its last choice."""
    return next(filter(None, (key.failure_in(state) for key in keys)), "")


@dataclass(frozen=True, kw_only=True)
class ChartPlayer(WrappedPlayer):
    keys: tuple[Key, ...]
    notes: Chart

    @property
    def cost(self) -> float:
        return super().cost + PYTHON_COST * any(key.built.in_python for key in self.keys)

    @property
    def tracks(self) -> bool:
        return self.player.tracks or any(key.built.tracks for key in self.keys)

    @property
    def is_fully_hashed(self) -> bool:
        return self.player.is_fully_hashed and not any(key.built.in_python for key in self.keys)

    def take(self, seat: Seat, rules: Rules) -> None:
        chart, inside = self.notes, Seat()
        self.player.take(inside, rules)
        chart.inner_wrapped, chart.inner_notes = inside.wrapped, inside.wrapper_notes
        addresses = {key.name: key.built.address(rules.state_kind) for key in self.keys}
        chart.suit_reader, chart.suits = addresses.pop(BEST_SUIT, 0), charting_of(rules.game).suits
        chart.keys = len(addresses)
        for place, address in enumerate(addresses.values()):
            chart.readers[place] = address
        super().take(seat, rules)

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        state, (needed, _) = lineup.new_state(), batch.with_earlier_hands(lineup, range(hand, hand + 1))
        state.play_straight()
        batch.play_with(state, batch.empty_rows(lineup, needed), lineup, batch.NEVER_STOP)
        return failure_of(self.keys, state) or self.wrapper.failure


def following(player: Entrant, keys: tuple[Key, ...], cells: Cells) -> ChartPlayer:
    """It has the label of the player inside."""
    wrapper = Wrapper(_following, f"{player.label}, which plays where the chart says nothing, failed to choose.")
    code = f"{player.code}.chart.{digest([[key.code for key in keys], sorted(cells.items())])}"
    inside = {"strategy": player.strategy, "source": player.source, "player": player}
    return ChartPlayer(**inside, code=code, wrapper=wrapper, notes=_as_struct(cells), keys=keys)  # type: ignore[arg-type]


def _entrant(player: Entrant, keys: tuple[Key, ...], cells: Cells, strategy: Strategy) -> Entrant:
    looked_at = [[key.name, key.source] for key in keys]
    source = digest([player.identity | {"label": ""}, looked_at, sorted(cells.items())])
    return replace(following(player, keys, cells), strategy=strategy, source=source)


def chart_strategy(player: Entrant, keys: tuple[Key, ...], cells: Cells, name: str) -> Strategy:
    summary = f"Follows a chart, and plays like {player.label} where that says nothing."
    definition = Definition(name, player.definition.game, summary, {})
    definition.make_entrant = functools.partial(_entrant, player, keys, cells)
    return Strategy(definition)
