"""A position of the kit as a picture, from what the game declares."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from simcards.sim.engine.game import Rules
from simcards.sim.engine.picture import Note, Picture, Spot
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.language.parts import Tally, Zone
from simcards.sim.kit.language.plan import PartCell, PartsPlan
from simcards.sim.kit.language.rows import read_slot
from simcards.sim.kit.language.scores import as_points
from simcards.sim.kit.narration import name_of
from simcards.sim.kit.table.knowing import seers_of
from simcards.sim.kit.table.rings import bottom_of
from simcards.sim.kit.table.scoring import score_of
from simcards.sim.kit.table.seating import seat_at
from simcards.sim.kit.table.state import THE_RULES, KitState
from simcards.sim.support.masks import members
from simcards.sim.support.words import ordinal

_OF_A_FLAG = {"is", "are", "has"}  # words in the name of a number that is only ever true or false


def value_in(state: KitState, cell: PartCell) -> object:
    if cell.name == "score":
        return as_points(state, score_of(state, cell.owner))
    return read_slot(state, cell.index, THE_RULES)


def place_in_match(state: KitState) -> list[str]:
    if not state.position.hand_number:
        return []
    players = state.rules.players
    dealer = f", dealt by seat {seat_at(state, players - 1)}" if players > 1 else ""
    return [f"the {ordinal(state.position.hand_number + 1)} hand of the match{dealer}"]


def _cards_in(state: KitState, place: int, by_suit: bool) -> list[int]:
    layout = state.position.layout
    cards = members(layout.cards[place])
    if not state.rules.is_ordered[place]:
        return sorted(cards, key=lambda card: state.rules.suit[card]) if by_suit else cards
    in_order = [bottom_of(layout, place)]
    while len(in_order) < len(cards):
        in_order.append(layout.above[in_order[-1]])
    return in_order[: len(cards)]


class Painter:
    def __init__(self, rules: Rules, plan: PartsPlan, by_suit: bool) -> None:
        """`by_suit` says whether a player would sort his cards so."""
        self._places = list(plan.cells(plan.zones, rules.players))
        self._slots = [cell for cell in plan.cells(plan.values, rules.players) if not isinstance(cell.part, Tally)]
        self._hand = plan.hand.part if plan.hand and plan.hand.part.name == "hand" else None
        self._by_suit = by_suit

    def _spot(self, state: KitState, cell: PartCell) -> Spot:
        zone = cell.part
        assert isinstance(zone, Zone)
        cards = _cards_in(state, cell.index, self._by_suit and cell.owner != NOBODY)
        seers = tuple(seers_of(state, card) for card in cards)
        is_a_stock = cell.is_a_stock and zone.is_ordered and not cell.others and not any(seers)
        layers = tuple(state.position.layout.owner[card] for card in cards)
        may_be_a_trick = cell.owner == NOBODY and zone.is_ordered and all(seers) and len(set(layers)) == len(layers)
        return Spot(
            zone="" if zone is self._hand else cell.name.replace("_", " "),
            owner=cell.owner,
            faces=tuple(state.rules.face[card] for card in cards),
            seers=seers,
            shape="stock" if is_a_stock else "pile" if zone.is_ordered else "spread",
            label=zone.label_of(cell.others),
            columns=zone.columns,
            place=cell.index,
            players=layers if may_be_a_trick and NOBODY not in layers and state.rules.players > 2 else (),
        )

    def _notes_of_part(self, state: KitState, cells: Sequence[PartCell]) -> Iterator[Note]:
        """A 0 is shown only where it says something: beside another player's number, or as a secret."""
        values = [value_in(state, cell) for cell in cells]
        part = cells[0].part
        shows_0 = part.seen_by != "all" or (cells[0].owner != NOBODY and len(part.axes) == 1 and any(values))
        for cell, value in zip(cells, values, strict=True):
            name, seers = name_of(cell), state.rules.slot_seers[cell.index]
            if _OF_A_FLAG & set(name.split()) and value in (0, 1):
                yield from [Note(cell.owner, name, seers)] * bool(value)
            elif value or (shows_0 and value == 0):
                yield Note(cell.owner, f"{name}: {value}", seers)

    def _notes(self, state: KitState) -> Iterator[Note]:
        everyone = state.rules.everyone
        for _, cells in groupby(self._slots, lambda cell: cell.name):
            yield from self._notes_of_part(state, list(cells))
        for seat in members(everyone if state.position.hand_number else 0):
            yield Note(seat, f"total before this hand: {as_points(state, state.position.totals[seat])}", everyone)
        yield from (Note(NOBODY, text, everyone) for text in place_in_match(state))

    def picture(self, state: KitState) -> Picture:
        return Picture(tuple(self._spot(state, cell) for cell in self._places), tuple(self._notes(state)))
