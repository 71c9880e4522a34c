"""Setting up a position of the kit from keywords. It is that at the start of a turn, so `setup` is left out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from simcards.sim.engine.notation import BaseNotation
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.language.parts import Tally
from simcards.sim.kit.language.plan import PartCell, PartsPlan
from simcards.sim.kit.language.rows import set_slot
from simcards.sim.kit.language.scores import set_score
from simcards.sim.kit.limits import LARGEST_NUMBER, MOST_DECIMALS, MOST_PLACES
from simcards.sim.kit.table import machine
from simcards.sim.kit.table.moving import move_card
from simcards.sim.kit.table.rings import anchor, join, top_of
from simcards.sim.kit.table.state import STOCK, THE_RULES, Fault, KitState
from simcards.sim.rules.keys import Amount, whole
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.masks import members
from simcards.sim.support.printing import silenced


def _flat(given: object, depth: int) -> list[Any]:
    if depth and not isinstance(given, (list, tuple)):
        return []
    return [item for part in given for item in _flat(part, depth - 1)] if depth else [given]  # type: ignore[attr-defined]


def _by_cell(cells: Sequence[PartCell], given: Mapping[str, object]) -> Iterable[tuple[PartCell, Any]]:
    for name, value in given.items():
        own = [cell for cell in cells if cell.name == name]
        values = _flat(value, len(own[0].part.axes)) if own else []
        if len(values) != len(own):
            raise SimcardsError(f"`{name}` is a row, so it takes a list with {len(own)} in all, not {value!r}.")
        yield from zip(own, values, strict=True)


class Arranger:
    def __init__(self, notation: BaseNotation[KitState], plan: PartsPlan) -> None:
        self._notation, self._rules, self._plan = notation, notation.rules, plan
        players = self._rules.players
        self._places = list(plan.cells(plan.zones, players))
        self._slots = [cell for cell in plan.cells(plan.values, players) if not isinstance(cell.part, Tally)]
        zones = [name for name, room in plan.zones.items() if room is not plan.hand]
        own = [*zones, *dict.fromkeys(cell.name for cell in self._slots)]
        further = ["turns", "owners", "out", *["totals"] * self._rules.in_matches]
        self._further = [name for name in further if name not in own]
        self.keywords = ("turn", *own, *self._further)
        self._out_of_play = plan.places if plan.places < MOST_PLACES else STOCK  # a place beyond the game's own

    def _home_of_the_rest(self, state: KitState) -> int:
        """Of the cards that nobody names: where an ordinary deal leaves most cards unseen, or else out of play."""
        dealt = state.copy()
        with silenced():
            machine.deal_up_to_play(dealt)
        sizes = {
            cell.index: dealt.position.layout.cards[cell.index].bit_count() for cell in self._places if cell.is_a_stock
        }
        largest = max(sizes, key=sizes.__getitem__)
        return largest if sizes[largest] else self._out_of_play

    def _lay_cards(self, state: KitState, faces: Mapping[int, Sequence[int]], home: int) -> dict[int, list[int]]:
        """Returns the cards of each place that was named, from the top."""
        layout, free, named = state.position.layout, members(state.rules.all_cards), {}
        if self._out_of_play != STOCK:
            join(layout, anchor(layout, self._out_of_play), anchor(layout, self._out_of_play))
        for place, its_faces in faces.items():
            named[place] = [free.pop([state.rules.face[card] for card in free].index(face)) for face in its_faces]
        while home != STOCK and layout.cards[STOCK]:
            move_card(state, top_of(layout, STOCK), STOCK, home, False)
        for place, cards in named.items():
            for card in reversed(cards):
                move_card(state, card, layout.place[card], place, False)
        for card in members(state.rules.all_cards):
            is_held = layout.place[card] in (cell.index for cell in self._places if cell.owner != NOBODY)
            layout.owner[card] = layout.owner[card] if is_held else NOBODY
        return named

    def _set_owners(self, state: KitState, named: Mapping[int, list[int]], turn: int, given: object) -> None:
        """Unless it is said otherwise, the cards of an open pile were played in turn, the top one last."""
        layout, players = state.position.layout, self._rules.players
        for cell in self._places:
            if cell.owner == NOBODY and cell.part.seen_by == "all" and state.rules.is_ordered[cell.index]:
                for steps, card in enumerate(named.get(cell.index, ()), 1):
                    layout.owner[card] = (turn - steps) % players
        if not isinstance(given, Mapping):
            raise SimcardsError(f"`owners` takes a dict of cards and seats, such as {{'2C': 3}}, not {given!r}.")
        nobodys = [card for place, cards in named.items() for card in cards if self._is_nobodys(place)]
        for name, seat in given.items():
            face = self._rules.cards.parse_face(name)
            copies = [card for card in nobodys if state.rules.face[card] == face]
            if not copies:
                raise SimcardsError(f"`owners` names {name}, which lies in no zone of the table. Put it into one.")
            for card in copies:
                layout.owner[card] = whole(f"The owner of {name}", seat, 0, players - 1)

    def _is_nobodys(self, place: int) -> bool:
        return all(cell.owner == NOBODY for cell in self._places if cell.index == place)

    def _set_numbers(self, state: KitState, given: Mapping[str, object]) -> None:
        for cell, value in _by_cell(self._slots, given):
            try:
                if cell.name == "score" and not isinstance(value, str):
                    set_score(state, cell.owner, THE_RULES, value)
                else:
                    set_slot(state, cell.index, THE_RULES, value)
            except Fault as fault:
                raise SimcardsError(f"`{cell.name}` cannot be {value!r}: {fault}.") from None

    def _set_totals(self, state: KitState, given: object) -> None:
        totals = _flat(given, 1)
        if len(totals) != self._rules.players:
            raise SimcardsError(f"`totals` takes a list with a number for each seat, not {given!r}.")
        decimals = MOST_DECIMALS if self._rules.game.has_fractions else 0
        for seat, total in enumerate(totals):
            points = Amount(0.0, "", -LARGEST_NUMBER, LARGEST_NUMBER, decimals).check("Each of `totals`", total)
            state.position.totals[seat] = round(points * state.rules.units_a_point)

    def arrange(self, state: KitState, hands: list[list[int]], given: Mapping[str, object]) -> None:
        rules, position = self._rules, state.position
        if any(hands) and not self._plan.hand:
            raise SimcardsError(
                f"{rules.game.title} has no zone that is a hand. Give each seat '', and name the zones."
            )
        further = {name: given[name] for name in self._further if name in given}
        faces = {state.rules.hand[seat]: hand for seat, hand in enumerate(hands) if hand}
        faces |= {cell.index: rules.cards.parse_faces(text) for cell, text in _by_cell(self._places, given)}
        if "out" in further:
            faces[self._out_of_play] = rules.cards.parse_faces(further["out"])
        self._notation.unnamed(*faces.values())
        home, turn = self._home_of_the_rest(state), self._notation.seat_to_move(given)
        if home in faces and home != self._out_of_play:  # a pile that is named has just those cards
            home = STOCK
        machine.lay_out(state)
        self._set_owners(state, self._lay_cards(state, faces, home), turn, further.get("owners", {}))
        self._set_numbers(state, given)
        if "totals" in further:
            self._set_totals(state, further["totals"])
        position.moved, position.chosen_next = 0, turn
        position.step = whole("turns", further.get("turns", 0), 0, rules.count("play.max_turns") - 1)
        machine.begin_turn(state, not position.step)
        machine.play_on_unless_paused(state)
