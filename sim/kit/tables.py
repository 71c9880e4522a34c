"""A game's declarations and options, as the tables that the machine reads."""

import ctypes
from collections.abc import Iterable, Mapping, Sequence

from simcards.sim.engine.capabilities import Zones
from simcards.sim.engine.columns import WHOLE_POINT
from simcards.sim.engine.game import Rules
from simcards.sim.engine.game_metrics import AIMS
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.description import option_key
from simcards.sim.kit.game import KitGame
from simcards.sim.kit.game_source import GameSource
from simcards.sim.kit.language.parts import StoredValue, Zone
from simcards.sim.kit.language.plan import PartCell, PartsPlan
from simcards.sim.kit.limits import MOST_PLACES
from simcards.sim.kit.table.rings import anchor, join
from simcards.sim.kit.table.state import FIRST_WORD, NO_CARD, STOCK, KitTables
from simcards.sim.kit.table.words import Vocabulary
from simcards.sim.kit.written_numbers import highest_action
from simcards.sim.native.sizes import resized
from simcards.sim.support.masks import as_mask


def _fill_cards(tables: KitTables, rules: Rules, game: KitGame, vocabulary: Vocabulary) -> None:
    deck, face_numbers = game.deck_under(rules), {one.name: place for place, one in enumerate(game.description.deck)}
    codes, attributes = vocabulary.codes, list(vocabulary.attributes)
    tables.alone[NO_CARD] = 1 << NO_CARD
    first = 1
    for printing in deck:
        cards = range(first, first + printing.copies)
        first = cards.stop
        tables.all_cards |= as_mask(cards)
        tables.named[codes[printing.name] - FIRST_WORD] = as_mask(cards)
        if printing.suit:
            tables.of_suit[codes[printing.suit] - FIRST_WORD] |= as_mask(cards)
        face, copies = rules.cards.faces_of(printing.name)[0], as_mask(cards)
        for card in cards:
            tables.face[card] = face
            tables.face_number[card] = face_numbers[printing.name]
            tables.alone[card] = 1 << card
            tables.copies[card] = copies
            tables.rank[card] = printing.rank
            tables.suit[card] = codes[printing.suit]
            tables.name[card] = codes[printing.name]
            for name, value in printing.attributes:
                tables.attribute[attributes.index(name)][card] = codes[value] if isinstance(value, str) else value
    tables.faces = len(deck)
    tables.has_copies = any(printing.copies > 1 for printing in deck)
    tables.lowest_rank = deck[0].rank
    tables.ranks = len(tables.from_rank)
    tables.named_words = min(len(tables.named), len(vocabulary.words))
    cards_by_rank = [(tables.rank[card], card) for card in range(1, first)]
    for step in range(min(tables.ranks, deck[-1].rank - deck[0].rank + 1)):
        tables.from_rank[step] = as_mask(card for rank, card in cards_by_rank if rank >= deck[0].rank + step)


def _fill_fresh_layout(tables: KitTables) -> None:
    for place in range(tables.places):
        join(tables.fresh, anchor(tables.fresh, place), anchor(tables.fresh, place))
    for card in range(len(tables.alone)):
        tables.fresh.owner[card] = NOBODY
    tables.fresh.cards[STOCK] = tables.all_cards
    tables.layout_bytes = ctypes.sizeof(tables.fresh) - (MOST_PLACES - tables.places) * len(tables.alone) // 8


def _seers(tables: KitTables, cell: PartCell) -> int:
    if cell.part.seen_by in ("all", "nobody"):
        return tables.everyone if cell.part.seen_by == "all" else 0
    owner = 1 << cell.owner
    return {"owner": owner, "team": tables.team[cell.owner], "others": tables.everyone & ~owner}[cell.part.seen_by]


def seen_from(cells: Sequence[PartCell], seat: int, players: int) -> Iterable[tuple[int, int]]:
    """The cells of each part with the seat's own first, and then those of the seats on its left."""
    parts = list(dict.fromkeys(cell.name for cell in cells))
    in_order = sorted(cells, key=lambda cell: (parts.index(cell.name), (cell.owner - seat) % players, cell.index))
    return enumerate(cell.index for cell in in_order)


def _fill_places(tables: KitTables, plan: PartsPlan) -> None:
    cells = list(plan.cells(plan.zones, tables.players))
    tables.places, tables.places_shown = plan.places, len(cells)
    for cell in cells:
        assert isinstance(cell.part, Zone)
        tables.place_owner[cell.index] = cell.owner
        tables.place_seers[cell.index] = _seers(tables, cell)
        tables.is_ordered[cell.index] = cell.part.is_ordered
        tables.place_lasts[cell.index] = cell.part.lasts
        tables.has_lasting_cards |= cell.part.lasts
    for seat in range(tables.players):
        tables.hand[seat] = plan.hand.first + seat if plan.hand else STOCK
        for order, place in seen_from(cells, seat, tables.players):
            tables.place_from[seat][order] = place
    zones = {cell.index: (cell.name, cell.owner) for cell in cells}
    in_order = [zones[place] for _, place in seen_from(cells, 0, tables.players)]
    for order, zone in enumerate(in_order):
        tables.zone_start[order] = in_order.index(zone)


def _fill_slots(tables: KitTables, plan: PartsPlan, codes: Mapping[str, int]) -> None:
    cells = list(plan.cells(plan.values, tables.players))
    shown = [cell for cell in cells if cell.part.seen_by != "nobody"]
    tables.slots, tables.slots_shown = plan.slots, len(shown)
    for cell in cells:
        assert isinstance(cell.part, StoredValue)
        values = [codes[value] if isinstance(value, str) else value for value in cell.part.among if value != ""]
        tables.slot_owner[cell.index] = cell.owner
        tables.slot_seers[cell.index] = _seers(tables, cell)
        tables.is_plain[cell.index] = not cell.part.holds_words and not values
        tables.lasts[cell.index] = cell.part.lasts
        tables.has_lasting_numbers |= cell.part.lasts
        tables.holds_words[cell.index] = cell.part.holds_words
        tables.lowest_value[cell.index] = min(values, default=0)
        tables.values[cell.index] = as_mask(value - min(values) for value in values)
    for seat in range(tables.players):
        for order, slot in seen_from(shown, seat, tables.players):
            tables.slot_from[seat][order] = slot
    tables.tallies = len(plan.tallies)
    for index, name in enumerate(plan.tallies):
        tables.tally_slot[index] = plan.values[name].first
        tables.is_per_seat[index] = bool(plan.values[name].lengths)


def _as_stored(value: object, vocabulary: Vocabulary) -> int:
    if isinstance(value, str):
        return vocabulary.codes[value]
    assert isinstance(value, (int, float))
    return round(value * WHOLE_POINT) if isinstance(value, float) else value


def tables_of(rules: Rules, game: KitGame, game_source: GameSource) -> KitTables:
    description = game.description
    plan, vocabulary = game_source.cls._plan, game_source.vocabulary
    tables: KitTables = resized(KitTables, game_source.bits)()
    tables.fill_common(rules.players, rules.count("play.max_turns"), rules.game.deck(rules))
    tables.vocabulary = vocabulary.key
    tables.words, tables.all_words = len(vocabulary.in_code), len(vocabulary.words)
    tables.suits = len(vocabulary.suits)
    tables.sign = 1 if description.best == "highest" else -1
    tables.aim = AIMS.index(rules.aim)
    tables.has_score = description.has_score
    tables.units_a_point = rules.game.units_a_point
    tables.is_in_matches = rules.in_matches
    tables.shows_totals = rules.aim == "match" or game_source.calls_on("totals")
    tables.highest_action = highest_action(game_source)
    tables.has_choices = bool(description.reference)
    for count in range(len(tables.up_to)):
        tables.up_to[count] = (1 << count) - 1
    for seat in range(rules.players):
        tables.team[seat] = as_mask(range(seat % rules.sides, rules.players, rules.sides))
        tables.round_the_table[seat] = tables.round_the_table[seat + rules.players] = seat
    for index, option in enumerate(description.options):
        tables.option[index] = _as_stored(rules[option_key(option.name)], vocabulary)
    _fill_cards(tables, rules, game, vocabulary)
    _fill_places(tables, plan)
    _fill_slots(tables, plan, vocabulary.codes)
    _fill_fresh_layout(tables)
    return tables


def zones_of(tables: KitTables, plan: PartsPlan) -> Zones:
    names = {cell.index: cell.name for cell in plan.cells(plan.zones, tables.players)}
    places = range(tables.places)
    hands = {tables.hand[seat] for seat in range(tables.players)}
    return Zones(
        owner=[tables.place_owner[place] for place in places],
        is_seen=[tables.place_seers[place] != 0 for place in places],
        is_a_hand=[place in hands for place in places],
        name=[names.get(place, "") for place in places],
    )
