"""The position in a hand of Eights, and the rules as tables."""

from collections import Counter

from simcards.sim.cards import FACES, JOKER, RANK_NAMES, as_mask, faces_of_rank, find_face
from simcards.sim.eights.game import GAME
from simcards.sim.eights.keys import EFFECTS, card_values
from simcards.sim.native.structs import I8, I16, I64, Grid, Ints, Row, Struct, row, struct
from simcards.sim.rules import Rules
from simcards.sim.state import Common, Stock
from simcards.sim.view import FaceFacts, fill_faces

SEATS = 12
PASS, DRAW = 61, 62
NO_CARD = 1 << PASS | 1 << DRAW

# What the seat to move is asked for. Up to OPENING a move is a card; then a suit, a card again, or a seat.
TURN, DRAWN, JUMP, OPENING, SUIT, GIVE, SWAP, VICTIM, NEXT = range(9)
FORGOT_CALL, FORGOT_LAST_CARD, FORGOT_GOING_OUT, FOUL_SEEN, FOUL_UNSEEN, STAYED_IN = (1 << bit for bit in range(6))


@struct
class CardFacts(FaceFacts):
    points: int
    copies: int  # in the whole deck
    draw: int
    draw_chosen: int
    give: int
    take: int
    call: int
    step: int  # seats that the turn moves on
    wild: bool
    names_suit: bool
    plays_on: bool  # on any other rank
    not_if_suited: bool
    stack: bool
    cancel: bool
    deflect: bool
    skip: bool
    again: bool
    reverse: bool
    choose_next: bool
    swap: bool
    dump_suit: bool
    no_finish: bool
    square_wins: bool
    answers: bool  # can answer some debt
    involved: bool  # takes more than a look-up to play


@struct
class Tables(Struct):
    cards: Row[CardFacts] = row(CardFacts, FACES)
    of_suit: Ints = row(I64, 4)
    suit_size: Ints = row(I64, 4)
    follows: Ints = row(I64, 16)  # by the rank in force: cards that play on it whatever the suit
    answers: Ints = row(I64, 16)  # by the rank of the debt
    stacks: Ints = row(I64, 16)
    onward: Row[Grid] = row(I8, 2, 4, 16)  # the seat reached, by direction, steps and seat
    after: Row[Grid] = row(I8, 2, SEATS, FACES)  # the same after a card, by direction before it, seat and face
    wild: int
    picky: int  # cards with not_if_suited
    squares: int
    starters: int
    opening: int
    opening_rank: int
    draw_option: int  # DRAW as a mask if a player who can play may draw instead, else 0
    pay_option: int
    deal_cards: int
    draw_limit: int
    last_card_fine: int
    going_out_fine: int
    foul_fine: int
    caught_forgetting: float
    foul: float
    notice: float
    starter_acts: bool
    debt_ends_turn: bool
    jump_in: bool
    last_debt_paid: bool
    then_play: bool
    reshuffle: bool
    deck_size: int
    deck: Ints = row(I8, 1024)


@struct
class State(Common):
    actor: int  # who played the top card
    top: int
    suit: int
    backwards: int
    debt: int
    debt_rank: int
    to_give: int
    idle: int  # turns in a row in which no card moved
    plays: int
    draws: int
    reshuffles: int
    hand: Ints = row(I64, SEATS)
    count: Grid = row(I16, SEATS, FACES)
    stock: Stock
    pile_size: int
    pile: Ints = row(I8, 1024)
    # Kept only while tracking. No face is below 4, so those places stand for the suits.
    piled: Ints = row(I16, FACES)
    room: Grid = row(I16, SEATS, FACES)
    known: Grid = row(I64, SEATS, SEATS)  # by observer and holder: faces seen to go there
    informed: int  # the observers who have anything in `known`
    rules: Tables


_INVOLVED = ("dump_suit", "cancel", "give", "take", "swap", "draw_chosen", "call", "choose_next")


def _fill_cards(tables: Tables, rules: Rules, copies: Counter[int]) -> None:
    fill_faces(tables.cards)
    values = {face: card_values(rules, face) for face in copies}

    def having(*keys: str) -> int:
        return as_mask(face for face in copies if any(values[face][key] for key in keys))

    tables.wild, tables.picky, tables.squares = having("wild"), having("not_if_suited"), having("square_wins")
    tables.starters = as_mask(face for face in copies if face < JOKER)
    if rules["deal.starter"] == "plain":
        tables.starters &= ~having(*EFFECTS)
    draws, marked, stoppers = having("draw"), having("stack"), having("cancel", "deflect")
    answering = 0
    for rank in range(1, len(RANK_NAMES)):
        of_rank = as_mask(faces_of_rank(rank))
        extra = as_mask(face for face in copies if RANK_NAMES[rank] in values[face]["plays_on"])
        tables.follows[rank] = of_rank | extra | tables.wild
        tables.stacks[rank] = draws & {"marked": of_rank & marked, "rank": of_rank, "any": -1}[rules["play.stacking"]]
        tables.answers[rank] = tables.stacks[rank] | stoppers
        answering |= tables.answers[rank] if draws & of_rank else 0
    for face, own in values.items():
        card = tables.cards[face]
        for key in own.keys() - {"label"}:
            setattr(card, key, own[key])  # a list of ranks is stored as whether there are any
        card.copies = copies[face]
        card.skip |= card.reverse and rules["play.reverse_skips"] and not (card.draw or card.again or card.choose_next)
        card.step = 1 + card.skip - card.again
        card.answers = bool(answering >> face & 1)
        card.involved = rules["play.jump_in"] or any(own[key] for key in _INVOLVED)


def new_state(rules: Rules) -> State:
    state = State(players=rules.players, max_turns=rules["play.max_turns"])
    tables, deck = state.rules, GAME.deck(rules)
    _fill_cards(tables, rules, Counter(deck))
    tables.deck_size = len(deck)
    for place, face in enumerate(deck):
        tables.deck[place] = face
    for suit in range(4):
        suited = [face for face in deck if face < JOKER and face & 3 == suit]
        tables.of_suit[suit], tables.suit_size[suit] = as_mask(suited), len(suited)
    for backwards, sign in enumerate((1, -1)):
        for steps in range(3):
            for seat in range(rules.players):
                tables.onward[backwards][steps][seat] = (seat + sign * steps) % rules.players
        for seat in range(rules.players):
            for face in set(deck):
                card = tables.cards[face]
                tables.after[backwards][seat][face] = (
                    seat + (-sign if card.reverse else sign) * card.step
                ) % rules.players
    if opening := find_face(rules["deal.opening"]):
        tables.opening, tables.opening_rank = 1 << opening, as_mask(faces_of_rank(opening >> 2))
    tables.draw_option = 0 if rules["play.must_play"] else 1 << DRAW
    tables.pay_option = 0 if rules["play.must_answer"] else 1 << DRAW
    tables.deal_cards = rules["deal.cards"]
    tables.draw_limit = rules["draw.limit"] or len(deck)
    tables.last_card_fine, tables.going_out_fine = rules["calls.last_card"], rules["calls.going_out"]
    tables.foul_fine = rules["calls.foul"]
    tables.caught_forgetting = rules["lapses.forget"] * rules["lapses.notice"]
    tables.foul, tables.notice = rules["lapses.foul"], rules["lapses.notice"]
    tables.starter_acts = rules["deal.starter"] == "effect"
    tables.debt_ends_turn, tables.jump_in = rules["play.debt_ends_turn"], rules["play.jump_in"]
    tables.last_debt_paid = rules["play.last_debt_paid"]
    tables.then_play, tables.reshuffle = rules["draw.then_play"], rules["draw.reshuffle"]
    return state
