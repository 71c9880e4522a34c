"""What a learnt player is told of a choice in Eights. All of it comes from a strategy's view."""

from enum import IntEnum, auto

from simcards.sim.cards.faces import NO_SUIT
from simcards.sim.engine.features import (
    ChoiceFeatures,
    Counted,
    Feature,
    FlagPhrase,
    Named,
    Phrase,
    begin_choice,
    begin_option,
    note,
    note_count,
    note_if_any,
)
from simcards.sim.engine.game import Rules
from simcards.sim.games.eights.state import ASKS_FOR_A_CARD, CHALLENGE, DRAW, PASS, EightsPhase, EightsState
from simcards.sim.games.eights.view import EightsCard, EightsView
from simcards.sim.native.bits import each, has, lowest, several
from simcards.sim.native.jit import kernel
from simcards.sim.native.struct_views import unwrap

VERSION = 2
COST = 2.0
DETAILS: frozenset[int] = frozenset()
_PLAYED, _GIVEN, _NAMED, _DRAWN_FOR = range(4)  # as a subject: what is done with the card or the suit
_STOCK_STEP = 4


class EightsTrait(IntEnum):
    """Stored players hold these numbers."""

    PHASE = 0
    MY_CARDS = auto()
    NEXT_CARDS = auto()
    PREVIOUS_CARDS = auto()
    FEWEST_CARDS = auto()
    PARTNERS_CARDS = auto()
    DEBT = auto()
    STOCK = auto()
    MY_WILD_CARDS = auto()
    MY_RANK = auto()
    TOP_RANK = auto()
    HE_COULD_HAVE_FOLLOWED = auto()
    # Of an option.
    NO_CARD = auto()
    RANK = auto()
    FACE = auto()
    WILD = auto()
    HARM = auto()
    GOES_AGAIN = auto()
    CARDS_OF_WHO_FOLLOWS = auto()
    PARTNER_FOLLOWS = auto()
    KEEPS_THE_SUIT = auto()
    MY_CARDS_OF_RANK = auto()
    UNSEEN_OF_RANK = auto()
    FOLLOW_UPS = auto()
    COULD_ADD = auto()
    BLUFF = auto()
    MY_CARDS_OF_SUIT = auto()
    MY_RANK_IN_SUIT = auto()
    UNSEEN_OF_SUIT = auto()
    NEXT_COULD_FOLLOW = auto()
    LEADER_COULD_FOLLOW = auto()
    HIS_CARDS = auto()
    IS_PARTNER = auto()
    IS_NEIGHBOUR = auto()
    CHALLENGES = auto()
    # Of the position again.
    MY_SUIT_LENGTH = auto()  # its subject is how many of that suit the next player could hold


@kernel
def _leader(view: EightsView) -> int:
    """The opponent with the fewest cards. Of several, the first from my left."""
    state = unwrap(view)
    leader = seat = view.next
    for _ in range(state.position.players_in - 2):
        seat = state.position.neighbour[state.position.backwards][seat]
        if view.is_opponent(seat) and (view.cards_of(seat) < view.cards_of(leader) or view.is_partner(leader)):
            leader = seat
    return leader


@kernel
def _note_position(view: EightsView, choice: ChoiceFeatures, leader: int) -> None:
    state = unwrap(view)
    begin_choice(choice, EightsTrait.PHASE, 0, state.position.phase)
    choice.cards_to_shed = view.size
    note_count(choice, EightsTrait.MY_CARDS, 0, view.size, 14)
    note_count(choice, EightsTrait.NEXT_CARDS, 0, view.cards_of(view.next), 12)
    if state.position.players_in > 2:
        note_count(choice, EightsTrait.PREVIOUS_CARDS, 0, view.cards_of(view.previous), 12)
        note_count(choice, EightsTrait.FEWEST_CARDS, 0, view.cards_of(leader), 12)
    for partner in each(state.rules.team[view.seat] & ~(1 << view.seat)):
        note_count(choice, EightsTrait.PARTNERS_CARDS, 0, view.cards_of(partner), 12)
    note_if_any(choice, EightsTrait.DEBT, 0, view.debt, 8)
    note_count(choice, EightsTrait.STOCK, 0, view.stock_size // _STOCK_STEP, 6)
    note_if_any(choice, EightsTrait.MY_WILD_CARDS, 0, view.wild_cards, 4)
    note(choice, EightsTrait.TOP_RANK, 0, view.top.rank)
    for card in view.hand:
        note(choice, EightsTrait.MY_RANK, 0, card.rank)
    for suit in range(view.suits):  # the critic sees no option, and must tell from these what a choice of suit has done
        could_follow = min(view.could_follow(view.next, suit), 3)
        note_count(choice, EightsTrait.MY_SUIT_LENGTH, could_follow, view.in_suit(suit), 5)


@kernel
def _note_suit(view: EightsView, choice: ChoiceFeatures, use: int, suit: int, following: int, leader: int) -> None:
    state = unwrap(view)
    note_count(choice, EightsTrait.MY_CARDS_OF_SUIT, use, view.in_suit(suit), 7)
    note_count(choice, EightsTrait.UNSEEN_OF_SUIT, use, view.unseen_in_suit(suit), 24)
    note_count(choice, EightsTrait.NEXT_COULD_FOLLOW, use, view.could_follow(following, suit), 6)
    if state.position.players_in > 2:
        note_count(choice, EightsTrait.LEADER_COULD_FOLLOW, use, view.could_follow(leader, suit), 6)
    for face in each(state.position.hand[view.seat] & state.rules.of_suit[suit]):
        note(choice, EightsTrait.MY_RANK_IN_SUIT, use, state.rules.cards[face].rank)


@kernel
def _unseen_of_rank(view: EightsView, rank: int) -> int:
    rules, unseen = unwrap(view).rules, 0
    for face in each(rules.of_rank[rank]):
        unseen += view.unseen(EightsCard(rules.cards[face]))
    return unseen


@kernel
def _note_card(view: EightsView, choice: ChoiceFeatures, use: int, card: EightsCard, leader: int) -> None:
    rules, following = unwrap(view).rules, view.after(card)
    goes_again = following == view.seat
    harm = card.draw + card.draw_chosen + card.draw_previous + card.draw_all + card.give + card.take
    note(choice, EightsTrait.RANK, use, card.rank)
    note(choice, EightsTrait.FACE, use, card.face)
    note_if_any(choice, EightsTrait.WILD, use, card.wild, 1)
    note_if_any(choice, EightsTrait.HARM, use, harm, 4)
    note_if_any(choice, EightsTrait.GOES_AGAIN, use, goes_again, 1)
    note_count(choice, EightsTrait.MY_CARDS_OF_RANK, use, view.in_rank(card.rank), 4)
    note_count(choice, EightsTrait.UNSEEN_OF_RANK, use, _unseen_of_rank(view, card.rank), 8)
    note_count(choice, EightsTrait.FOLLOW_UPS, use, view.follow_ups(card), 6)
    if rules.players > 2:
        note_count(choice, EightsTrait.CARDS_OF_WHO_FOLLOWS, use, view.cards_of(following), 8)
        note_if_any(choice, EightsTrait.PARTNER_FOLLOWS, use, view.is_partner(following), 1)
    if rules.has_optional_cards:
        note_if_any(choice, EightsTrait.COULD_ADD, use, view.could_add(card), 4)
        note_if_any(choice, EightsTrait.BLUFF, use, view.is_bluff(card), 1)
    if card.suit != NO_SUIT:
        note_if_any(choice, EightsTrait.KEEPS_THE_SUIT, use, card.suit == view.suit, 1)
        _note_suit(view, choice, use, card.suit, view.next if goes_again else following, leader)


@kernel
def _note_seat(view: EightsView, choice: ChoiceFeatures, phase: int, seat: int) -> None:
    note_count(choice, EightsTrait.HIS_CARDS, phase, view.cards_of(seat), 12)
    note_if_any(choice, EightsTrait.IS_PARTNER, phase, view.is_partner(seat), 1)
    note(choice, EightsTrait.IS_NEIGHBOUR, phase, (seat == view.next) + 2 * (seat == view.previous))


@kernel
def describe(state: EightsState, choice: ChoiceFeatures) -> None:
    view, phase = EightsView(state), state.position.phase
    leader = _leader(view)
    _note_position(view, choice, leader)
    if phase == EightsPhase.CHALLENGE:
        fitting = view.could_follow(view.previous, view.suit_before)
        note_count(choice, EightsTrait.HE_COULD_HAVE_FOLLOWED, 0, fitting, 12)
    is_gift = phase == EightsPhase.GIVE
    for option in each(state.position.legal):
        begin_option(choice, option)
        if has(ASKS_FOR_A_CARD, phase) and PASS <= option <= DRAW:
            note(choice, EightsTrait.NO_CARD, phase, option == DRAW)
        elif has(ASKS_FOR_A_CARD, phase) or is_gift:
            _note_card(view, choice, _GIVEN if is_gift else _PLAYED, EightsCard(state.rules.cards[option]), leader)
        elif phase == EightsPhase.SUIT or phase == EightsPhase.ROULETTE:
            _note_suit(view, choice, _NAMED if phase == EightsPhase.SUIT else _DRAWN_FOR, option, view.next, leader)
        elif phase == EightsPhase.CHALLENGE:
            note(choice, EightsTrait.CHALLENGES, 0, option == CHALLENGE)
        else:
            _note_seat(view, choice, phase, option)


@kernel
def is_open(state: EightsState) -> bool:
    return several(state.position.legal)


@kernel
def only_move(state: EightsState) -> int:
    return lowest(state.position.legal)


@kernel
def move_for(state: EightsState, option: int) -> int:
    return option


@kernel
def option_taken(state: EightsState, choice: ChoiceFeatures, move: int) -> int:
    return move


def shape(rules: Rules) -> object:
    """It can play under any rules."""
    return None


_ASKED = {
    EightsPhase.TURN: "it is your turn",
    EightsPhase.DRAWN: "you have drawn a card that fits",
    EightsPhase.JUMP: "you could jump in",
    EightsPhase.OPENING: "you open the hand",
    EightsPhase.SUIT: "you name a suit",
    EightsPhase.GIVE: "you give a card away",
    EightsPhase.SWAP: "you swap hands",
    EightsPhase.VICTIM: "you pick who must draw",
    EightsPhase.NEXT: "you pick who plays next",
    EightsPhase.ADD: "you could add a card",
    EightsPhase.SKIP: "you could answer a skip",
    EightsPhase.CHALLENGE: "you could challenge",
    EightsPhase.ROULETTE: "you name a suit to draw for",
}
_PHRASES: dict[int, Phrase] = {
    EightsTrait.PHASE: Named("{}", {phase.value: words for phase, words in _ASKED.items()}),
    EightsTrait.MY_CARDS: Counted("you hold {}"),
    EightsTrait.NEXT_CARDS: Counted("the next player holds {}"),
    EightsTrait.PREVIOUS_CARDS: Counted("the player before you holds {}"),
    EightsTrait.FEWEST_CARDS: Counted("the opponent who is nearest to going out holds {}"),
    EightsTrait.DEBT: Counted("you have {} to draw as a penalty"),
    EightsTrait.MY_WILD_CARDS: Counted("you hold {}", "wild card"),
    EightsTrait.NO_CARD: Named("{}", ["to pass", "to draw"]),
    EightsTrait.WILD: FlagPhrase("a wild card"),
    EightsTrait.HARM: Counted("a card that gives another player {}"),
    EightsTrait.GOES_AGAIN: FlagPhrase("a card after which you play again"),
    EightsTrait.CARDS_OF_WHO_FOLLOWS: Counted("a card that hands the turn to a player with {}"),
    EightsTrait.PARTNER_FOLLOWS: FlagPhrase("a card that hands the turn to your partner"),
    EightsTrait.KEEPS_THE_SUIT: FlagPhrase("a card of the suit that is being followed"),
    EightsTrait.MY_CARDS_OF_RANK: Counted("a rank of which you hold {}"),
    EightsTrait.FOLLOW_UPS: Counted("a card on which {} of yours would fit"),
    EightsTrait.COULD_ADD: Counted("a card to which you can add {}"),
    EightsTrait.BLUFF: FlagPhrase("a bluff"),
    EightsTrait.MY_CARDS_OF_SUIT: Counted("a suit of which you hold {}"),
    EightsTrait.UNSEEN_OF_SUIT: Counted("a suit of which you have yet to see {}"),
    EightsTrait.NEXT_COULD_FOLLOW: Counted(
        "a suit of which the next player could hold {}, going by when he last lacked it"
    ),
    EightsTrait.HIS_CARDS: Counted("a player who holds {}"),
    EightsTrait.IS_PARTNER: FlagPhrase("your partner"),
    EightsTrait.CHALLENGES: Named("{}", ["to let it pass", "to challenge"]),
}


def phrase(rules: Rules, asked: Feature, trait: int, subject: int) -> Phrase | None:
    if trait == EightsTrait.RANK:
        return Named("any {}", [rules.cards.rank_label(code) if code else "" for code in rules.cards.ranks])
    return _PHRASES.get(trait)
