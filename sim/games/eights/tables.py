"""From the keys of Eights to the tables that its machine reads."""

from collections import Counter
from itertools import pairwise

from simcards.sim.cards.faces import MAX_DECK, NO_SUIT, CardSet
from simcards.sim.engine.game import Rules
from simcards.sim.games.eights import deck
from simcards.sim.games.eights.card_actions import ACTION_NAMES
from simcards.sim.games.eights.deck import card_value
from simcards.sim.games.eights.effects import EFFECTS
from simcards.sim.games.eights.own_deck_state import WideTables
from simcards.sim.games.eights.state import MAY_DRAW, CardFacts, EightsPhase, EightsTables
from simcards.sim.native.bits import has, only
from simcards.sim.native.texts import name_number
from simcards.sim.support.masks import as_mask

Faces = list[int]  # those of the deck, each once


def _having(rules: Rules, *keys: str) -> CardSet:
    return as_mask(deck.faces_having(rules, *keys))


def _ranks_in(rules: Rules, face: int, key: str) -> list[int]:
    codes = card_value(rules, face, key)
    assert isinstance(codes, tuple)
    return [rules.cards.ranks.index(str(code)) for code in codes]


def _jump_in_replaces(rules: Rules) -> bool:
    return rules.flag("play.jump_in") and rules.flag("play.jump_in_replaces")


def _needs_care(rules: Rules, card: CardFacts) -> bool:
    if rules["play.multiple"] != "no" or deck.players_leave(rules):
        return True
    may_be_challenged = rules["play.challenge"] and card.not_if_suited
    skip_is_unsure = card.skip and (rules["play.skip_answers"] or card.deflect)
    cancel_is_unsure = card.cancel and rules["play.stacking"] == "fitting"
    may_be_replaced = _jump_in_replaces(rules) and (card.draw or card.cancel or card.reverse)
    is_unsure = may_be_challenged or skip_is_unsure or cancel_is_unsure or may_be_replaced or card.keeps_suit
    steers_the_turn = card.choose_next or card.roulette or card.effect or card.cover
    return bool(is_unsure or steers_the_turn)


def _fill_card(card: CardFacts, rules: Rules, face: int) -> None:
    card.face = face
    card.rank, card.suit = rules.cards.faces[face]
    for key in (rules.card_keys_set | set(deck.ALWAYS_ON_JOKERS)) & {*EFFECTS, "points"} - {"effect"}:
        setattr(card, key, card_value(rules, face, key))
    if name := card_value(rules, face, "effect"):
        card.effect = 1 + [effect.name for effect in rules.effects].index(str(name))
    card.names_suit = deck.names_suit(rules, face)
    card.skips_under_debt = deck.skips_as_a_reverse(rules, face) or (card.skip and not card.deflect)
    card.skip = deck.skips(rules, face)
    card.steps = 1 + card.skip - card.again - card.cover
    card.actions = as_mask(index for index, name in enumerate(ACTION_NAMES) if getattr(card, name))
    card.harm = sum(effect.harm * getattr(card, name) for name, effect in EFFECTS.items())
    card.needs_care = _needs_care(rules, card)
    card.simple = not (card.needs_care or card.actions or rules["play.jump_in"])


def _fill_suits_and_ranks(tables: EightsTables, rules: Rules, faces: Faces) -> None:
    cards = rules.cards
    tables.suits = len(cards.suits)
    tables.all_suits = as_mask(range(tables.suits))
    tables.ranks = len(cards.ranks) - 1
    for face in faces:
        card = tables.cards[face]
        tables.of_rank[card.rank] |= only(face)
        if card.suit != NO_SUIT:
            tables.of_suit[card.suit] |= only(face)
            tables.suit_size[card.suit] += card.copies
    spellings = [(name, rank) for name, rank in cards.rank_spellings() if tables.of_rank[rank]]
    tables.spellings = len(spellings)
    for place, (name, rank) in enumerate(spellings):
        tables.spelling[place] = name_number(name)
        tables.spelled_rank[place] = rank


def _fill_matches(tables: EightsTables, rules: Rules, faces: Faces) -> None:
    """What may be played without a debt."""
    tables.wild = _having(rules, "wild")
    tables.not_if_suited = _having(rules, "not_if_suited")
    tables.bluffs = as_mask(deck.bluff_faces(rules)) if rules["play.challenge"] else 0
    if rules["play.challenge_stacked"]:
        tables.stacked_bluffs = tables.bluffs
    tables.not_last = _having(rules, "not_last")
    tables.skip_answers = _having(rules, "skip") if rules["play.skip_answers"] else 0
    invited: Counter[int] = Counter()  # sets of faces, by the rank in force
    barred: Counter[int] = Counter()
    for by_rank, key in ((invited, "plays_on"), (barred, "not_on")):
        for face in deck.faces_having(rules, key):
            for rank in _ranks_in(rules, face, key):
                by_rank[rank] |= only(face)
    for top in faces:
        rank = tables.cards[top].rank
        matching = tables.of_rank[rank] | tables.wild | invited[rank]
        if tables.cards[top].anything_follows:
            matching = as_mask(faces)
        tables.follows[top] = matching & ~barred[rank]
        for suit in range(tables.suits):
            tables.fits[suit][top] = tables.follows[top] | tables.of_suit[suit] & ~barred[rank]


def _fill_answers(tables: EightsTables, rules: Rules, faces: Faces) -> None:
    """What may be played on a debt."""
    draws = {face: tables.cards[face].draw for face in deck.faces_having(rules, "draw")}
    draw_cards = as_mask(draws)
    marked = _having(rules, "stack")
    stoppers = _having(rules, "cancel", "deflect")
    tables.stack_if_fitting = draw_cards if rules["play.stacking"] == "fitting" else 0
    only_for = {face: _ranks_in(rules, face, "answers_only") for face in deck.faces_having(rules, "answers_only")}
    answers_some_debt = 0
    for last in faces:
        card = tables.cards[last]
        same_rank = draw_cards & tables.of_rank[card.rank]
        stacking = {
            "marked": same_rank & marked,
            "rank": same_rank,
            "any": draw_cards,
            "higher": as_mask(face for face, draw in draws.items() if draw >= card.draw),
            "fitting": draw_cards & tables.wild,
        }
        barred = as_mask(face for face, ranks in only_for.items() if card.rank not in ranks)
        tables.barred_answers[last] = barred
        tables.stacks[last] = stacking[rules.text("play.stacking")] & ~barred
        tables.answering[last] = tables.stacks[last] | stoppers & ~barred
        if card.draw:
            answers_some_debt |= tables.answering[last] | tables.stack_if_fitting & ~barred
    for face in faces:
        tables.cards[face].answers = has(answers_some_debt, face)


def _fill_runs(tables: EightsTables, rules: Rules, faces: Faces) -> None:
    tables.several_cards = rules["play.multiple"] != "no"
    if rules["play.multiple"] != "run":
        return
    beside: Counter[int] = Counter()  # sets of faces, by rank
    for lower, higher in pairwise(map(rules.cards.ranks.index, deck.run_order(rules))):
        beside[lower] |= tables.of_rank[higher]
        beside[higher] |= tables.of_rank[lower]
    for face in faces:
        card = tables.cards[face]
        if card.suit != NO_SUIT:
            tables.runs_on[face] = beside[card.rank] & tables.of_suit[card.suit]


def _fill_seats(tables: EightsTables, rules: Rules, faces: Faces) -> None:
    players, sides = rules.players, rules.sides
    steps = {face: tables.cards[face].steps * (-1 if tables.cards[face].reverse else 1) for face in faces}
    for seat, cards in enumerate(deck.cards_dealt(rules)):
        tables.deal_cards[seat] = cards
        tables.team[seat] = as_mask(range(seat % sides, players, sides))
        for backwards, way in enumerate((1, -1)):
            tables.neighbour[backwards][seat] = (seat + way) % players
            after = tables.after[backwards][seat]
            for face in faces:
                after[face] = (seat + way * steps[face]) % players


def _fill_start(tables: EightsTables, rules: Rules, faces: Faces) -> None:
    cards = rules.cards
    tables.starters = as_mask(face for face in faces if not cards.is_joker(face))
    if rules["deal.starter"] == "plain":
        tables.starters &= ~_having(rules, *EFFECTS)
    tables.starter_acts = rules["deal.starter"] == "effect"
    if opening := rules.text("deal.opening"):
        (face,) = cards.faces_of(opening)
        tables.opening = only(face)
        tables.opening_rank = tables.of_rank[cards.rank_of(face)]


def _fill_play(tables: EightsTables, rules: Rules) -> None:
    tables.squares = _having(rules, "square_wins")
    tables.draw_if_could_play = 0 if rules["play.must_play"] else MAY_DRAW
    tables.pay_if_could_answer = 0 if rules["play.must_answer"] else MAY_DRAW
    tables.debt_ends_turn = rules.flag("play.debt_ends_turn")
    tables.jump_in = rules.flag("play.jump_in")
    tables.jump_in_replaces = _jump_in_replaces(rules)
    tables.has_covers = bool(_having(rules, "cover"))
    tables.last_debt_paid = rules.flag("play.last_debt_paid")
    tables.draw_limit = rules.count("draw.limit") or tables.deck_size
    tables.then_play = rules.flag("draw.then_play")
    tables.reshuffle = rules.flag("draw.reshuffle")
    tables.has_optional_cards = bool(tables.several_cards or tables.skip_answers or tables.bluffs)
    tables.has_provisos = bool(tables.not_if_suited or tables.stack_if_fitting or tables.not_last or tables.has_covers)


def _fill_ending(tables: EightsTables, rules: Rules) -> None:
    tables.until_last = rules["play.until"] == "last"
    tables.mercy = rules.count("play.mercy") or MAX_DECK + 1
    tables.players_leave = deck.players_leave(rules)
    tables.fewest_points_win = rules["play.blocked"] == "fewest_points"
    is_special = tables.players_leave or tables.fewest_points_win or rules["play.teams"] or _having(rules, "doubles")
    tables.plain_result = not is_special


def _fill_lapses(tables: EightsTables, rules: Rules) -> None:
    tables.last_card_fine = rules.count("calls.last_card")
    tables.going_out_fine = rules.count("calls.going_out")
    tables.foul_fine = rules.count("calls.foul")
    tables.bad_finish_fine = rules.count("calls.bad_finish")
    tables.foul = rules.number("lapses.foul")
    tables.notice = rules.number("lapses.notice")
    for seat, forget in enumerate(rules.by_seat("lapses.forget")):
        tables.caught_forgetting[seat] = forget * tables.notice


def _fill_observed(tables: EightsTables, rules: Rules) -> None:
    tables.possible_faces = len(rules.cards.faces)
    for place, face in enumerate(rules.cards.faces):
        tables.possible_face[place] = face
    possible = {
        EightsPhase.ADD: rules["play.multiple"] != "no",
        EightsPhase.SKIP: rules["play.skip_answers"],
        EightsPhase.CHALLENGE: rules["play.challenge"],
        EightsPhase.ROULETTE: any(key.endswith(".roulette") and value for key, value in rules.values.items()),
    }
    tables.rare_phases = as_mask(phase for phase, is_possible in possible.items() if is_possible)


def _build(rules: Rules) -> EightsTables:
    tables = WideTables() if rules.cards.is_own else EightsTables()
    whole_deck = deck.whole_deck(rules)
    tables.fill_common(rules.players, rules.count("play.max_turns"), whole_deck)
    copies = Counter(whole_deck)
    faces = list(copies)
    for face in faces:
        _fill_card(tables.cards[face], rules, face)
        tables.cards[face].copies = copies[face]
    for fill in (_fill_suits_and_ranks, _fill_matches, _fill_answers, _fill_runs, _fill_seats, _fill_start):
        fill(tables, rules, faces)
    _fill_play(tables, rules)
    _fill_ending(tables, rules)
    _fill_lapses(tables, rules)
    _fill_observed(tables, rules)
    return tables


def by_link(rules: Rules) -> dict[str, EightsTables]:
    at_start = _build(rules)
    changes = deck.players_leave(rules) and rules.changes_for_two
    for_two = _build(rules.when_two_remain()) if changes else at_start
    return {"rules": at_start, "rules_at_start": at_start, "rules_for_two": for_two}
