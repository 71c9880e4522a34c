"""What `advise` must know of Eights: a position as one player sees it, and which of his moves he can plan."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from simcards.sim.games.eights.deck import card_value
from simcards.sim.games.eights.legal_moves import begin_turn
from simcards.sim.games.eights.notation import ASKS_FOR_A_SUIT, EightsNotation
from simcards.sim.games.eights.small_steps import has_square
from simcards.sim.games.eights.state import DRAW, PASS, EightsPhase, EightsState
from simcards.sim.native.bits import has, only
from simcards.sim.rules.keys import NO_LAPSES
from simcards.sim.rules.single_rule import Changes
from simcards.sim.support.errors import SimcardsError, option
from simcards.sim.support.words import ordinal

_TAKE_CARDS_BLIND = ("take", "rotate", "effect")
_PARTS_OF_A_MOVE = (
    EightsPhase.SUIT,
    EightsPhase.SWAP,
    EightsPhase.VICTIM,
    EightsPhase.NEXT,
    EightsPhase.GIVE,
    EightsPhase.ADD,
)
_VERBS = {EightsPhase.SWAP: "swap hands with", EightsPhase.VICTIM: "pick", EightsPhase.NEXT: "give the turn to"}


class EightsAdviser(EightsNotation):
    surprises_off: Changes = MappingProxyType({**NO_LAPSES, "play.jump_in": False, "play.skip_answers": False})
    facts_in_force: tuple[str, ...] = ("top", "suit", "debt", "direction")
    new_moves: tuple[str, ...] = ("play ", "draw", "pass")
    finishes = "That takes you out, unless you are fined or somebody stops you."

    def arrange_own(
        self, state: EightsState, hand: list[int], sizes: Sequence[int], given: Mapping[str, object]
    ) -> None:
        if 0 < self.rules.count("play.mercy") <= max(len(hand), *sizes):
            raise SimcardsError("A hand holds play.mercy cards or more, so it is knocked out. Leave its player out.")
        unseen = self.unnamed(hand, self._given_pile(given))
        if sum(sizes) > len(unseen):
            raise SimcardsError(
                f"The others would hold {sum(sizes):,} cards, but only {len(unseen)} of the deck are left for them. "
                f"Check {option('others')}, or add a pack with {option('rules')} deck.packs=2."
            )
        stand_ins = [[unseen.pop() for _ in range(size)] for size in sizes]
        self._lay_out(state, [hand, *stand_ins], given)
        if has_square(state, 0):
            raise SimcardsError("That hand holds four of a kind, and has already won. There is no move to make.")
        begin_turn(state)

    def in_words(self, state: EightsState, move: int) -> str:
        phase = EightsPhase(state.position.phase)
        if phase in ASKS_FOR_A_SUIT:
            return f"name {self.cards.suit_labels[move]}"
        if phase in _VERBS:
            opponent = "the next player" if move == 1 else f"the {ordinal(move)} player after you"
            return f"{_VERBS[phase]} {opponent}"
        if phase == EightsPhase.ADD:
            return "add no more" if move == PASS else f"add the {self.labels([move])}"
        if move in (DRAW, PASS):
            return "draw" if move == DRAW else "pass"
        return f"{'give away' if phase == EightsPhase.GIVE else 'play'} the {self.labels([move])}"

    def asks_to_complete(self, state: EightsState) -> bool:
        return state.position.phase in _PARTS_OF_A_MOVE

    def sure_reply(self, state: EightsState) -> int | None:
        """Opponents pay what they owe, which at a small table brings the turn straight back."""
        position = state.position
        is_paying = position.phase == EightsPhase.TURN and position.debt and has(position.legal, DRAW)
        return DRAW if is_paying else None

    def is_foreseen(self, before: EightsState, move: int, after: EightsState) -> bool:
        if move == DRAW or before.position.phase == EightsPhase.SWAP:
            return False
        if after.position.covering and after.position.draws > before.position.draws:
            return False  # he may have drawn the card to cover with
        has_acted = after.position.phase not in (EightsPhase.SUIT, EightsPhase.ADD)
        may_be_robbed = has_acted and any(card_value(self.rules, after.position.top, key) for key in _TAKE_CARDS_BLIND)
        return not (may_be_robbed and after.position.size[0])

    def leaves_nothing_to_plan(self, state: EightsState) -> bool:
        return state.position.legal == only(DRAW)
