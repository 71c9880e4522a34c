"""From the keys of Eights to the tables that its machine reads."""

from collections import Counter

from simcards.sim.cards import (
    FACES,
    RANK_NAMES,
    SUIT_COUNT,
    CardSet,
    as_mask,
    faces_of_rank,
    find_face,
    is_joker,
    rank_of,
    suit_of,
)
from simcards.sim.eights.actions import ACTION_NAMES
from simcards.sim.eights.deck import card_value, one_pack, skips, whole_deck
from simcards.sim.eights.effects import EFFECTS
from simcards.sim.eights.state import MAY_DRAW, RANKS, STEPS, EightsTables
from simcards.sim.game import Rules
from simcards.sim.native.bits import has, only


def _having(rules: Rules, *keys: str) -> CardSet:
    """The faces that have any of these card keys."""
    return as_mask(face for face in one_pack(rules) if any(card_value(rules, face, key) for key in keys))


def _fill_cards(tables: EightsTables, rules: Rules, deck: list[int]) -> None:
    for face in range(FACES):
        tables.cards[face].fill_face(face)
    for face, copies in Counter(deck).items():
        card = tables.cards[face]
        for key in (*EFFECTS, "points"):
            setattr(card, key, card_value(rules, face, key))
        card.copies = copies
        card.skip = skips(rules, face)
        card.steps = 1 + card.skip - card.again
        card.actions = as_mask(index for index, name in enumerate(ACTION_NAMES) if getattr(card, name))
        card.simple = not (card.actions or card.choose_next or rules["play.jump_in"])


def _fill_matches(tables: EightsTables, rules: Rules, deck: list[int]) -> None:
    """What may be played without a debt."""
    tables.wild = _having(rules, "wild")
    tables.not_if_suited = _having(rules, "not_if_suited")
    for suit in range(SUIT_COUNT):
        suited = [face for face in deck if not is_joker(face) and suit_of(face) == suit]
        tables.of_suit[suit] = as_mask(suited)
        tables.suit_size[suit] = len(suited)
    for rank in range(1, RANKS):
        tables.follows[rank] = as_mask(faces_of_rank(rank)) | tables.wild
    for face in one_pack(rules):
        ranks = card_value(rules, face, "plays_on")
        assert isinstance(ranks, tuple)
        for name in ranks:
            tables.follows[RANK_NAMES.index(name)] |= only(face)


def _fill_answers(tables: EightsTables, rules: Rules) -> None:
    """What may be played on a debt."""
    draw_cards = _having(rules, "draw")
    marked = _having(rules, "stack")
    stoppers = _having(rules, "cancel", "deflect")
    answers_some_debt = 0
    for rank in range(1, RANKS):
        same_rank = draw_cards & as_mask(faces_of_rank(rank))
        stacking = {"marked": same_rank & marked, "rank": same_rank, "any": draw_cards}
        tables.stacks[rank] = stacking[rules.text("play.stacking")]
        tables.answering[rank] = tables.stacks[rank] | stoppers
        if same_rank:
            answers_some_debt |= tables.answering[rank]
    for face in one_pack(rules):
        tables.cards[face].answers = has(answers_some_debt, face)


def _fill_seats(tables: EightsTables, rules: Rules) -> None:
    faces = one_pack(rules)
    for seat in range(rules.players):
        for steps in range(STEPS):
            tables.onward[0][steps][seat] = (seat + steps) % rules.players
            tables.onward[1][steps][seat] = (seat - steps) % rules.players
        for backwards in (0, 1):
            for face in faces:
                card = tables.cards[face]
                tables.after[backwards][seat][face] = tables.onward[backwards ^ card.reverse][card.steps][seat]


def _fill_start(tables: EightsTables, rules: Rules) -> None:
    tables.deal_cards = rules.count("deal.cards")
    tables.starters = as_mask(face for face in one_pack(rules) if not is_joker(face))
    if rules["deal.starter"] == "plain":
        tables.starters &= ~_having(rules, *EFFECTS)
    tables.starter_acts = rules["deal.starter"] == "effect"
    if opening := find_face(rules["deal.opening"]):
        tables.opening = only(opening)
        tables.opening_rank = as_mask(faces_of_rank(rank_of(opening)))


def _fill_play(tables: EightsTables, rules: Rules) -> None:
    tables.squares = _having(rules, "square_wins")
    tables.draw_if_could_play = 0 if rules["play.must_play"] else MAY_DRAW
    tables.pay_if_could_answer = 0 if rules["play.must_answer"] else MAY_DRAW
    tables.debt_ends_turn = rules.flag("play.debt_ends_turn")
    tables.jump_in = rules.flag("play.jump_in")
    tables.last_debt_paid = rules.flag("play.last_debt_paid")
    tables.draw_limit = rules.count("draw.limit") or tables.deck_size
    tables.then_play = rules.flag("draw.then_play")
    tables.reshuffle = rules.flag("draw.reshuffle")


def _fill_lapses(tables: EightsTables, rules: Rules) -> None:
    tables.last_card_fine = rules.count("calls.last_card")
    tables.going_out_fine = rules.count("calls.going_out")
    tables.foul_fine = rules.count("calls.foul")
    tables.foul = rules.chance("lapses.foul")
    tables.notice = rules.chance("lapses.notice")
    tables.caught_forgetting = rules.chance("lapses.forget") * tables.notice


def build(rules: Rules) -> EightsTables:
    tables = EightsTables()
    deck = whole_deck(rules)
    tables.fill_common(rules.players, rules.count("play.max_turns"), deck)
    _fill_cards(tables, rules, deck)
    _fill_matches(tables, rules, deck)
    _fill_answers(tables, rules)
    _fill_seats(tables, rules)
    _fill_start(tables, rules)
    _fill_play(tables, rules)
    _fill_lapses(tables, rules)
    return tables
