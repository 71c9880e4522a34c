"""A naive account of a hand of Cheat, against which the invariants check its beliefs."""

from collections import Counter

from simcards.sim.cards.faces import rank_of
from simcards.sim.games.cheat.state import CheatPhase


class CheatWitness:
    """Follows a hand of Cheat with all cards open, to check what its players believe."""

    def __init__(self, players):
        self.hands = None
        self.laid = [Counter() for _ in range(players)]  # on this pile, by seat
        self.set_aside = [Counter() for _ in range(players)]  # on piles that have left the game
        self.caught, self.cleared = [0] * players, [0] * players
        self.misleading = 0  # cards laid under another rank, and cards claimed but not laid
        self.claim = None  # the latest: its turn, its seat, whether it is true, and whether it lies on other cards

    def follow(self, hand):
        position, hands = hand.state.position, list(map(Counter, hand.cards()))
        for laid, before, now in zip(self.laid, self.hands or hands, hands, strict=True):
            laid.update(before - now)
        self.hands = hands
        if position.phase == CheatPhase.DOUBTING and (not self.claim or self.claim[0] != position.turns):
            true = [rank_of(face) for face in position.laid.cards()].count(position.claim_rank)
            false_cards = position.laid_size - true + max(0, position.claim_count - true)
            self.misleading += false_cards
            is_true = true == position.claim_count == position.laid_size
            self.claim = position.turns, position.claimant, is_true, position.pile_size > 0
        if any(self.laid) and not position.pile.faces:
            _, claimant, is_true, lies_on_others = self.claim
            if position.set_aside > sum(cards.total() for cards in self.set_aside):
                self.set_aside = [before + now for before, now in zip(self.set_aside, self.laid, strict=True)]
            else:
                (self.cleared if is_true else self.caught)[claimant] += lies_on_others
            self.laid = [Counter() for _ in hands]

    def before_this_turn(self, hand):
        """The ranks in each hand, and the cards of this turn by seat. Beliefs heed a play once it is settled."""
        position = hand.state.position
        layer = position.claimant if position.phase == CheatPhase.DOUBTING else position.turn
        laying = [Counter(position.laid.cards() if seat == layer else ()) for seat in range(len(self.laid))]
        ranks = [Counter(map(rank_of, [*own, *its.elements()])) for own, its in zip(hand.cards(), laying, strict=True)]
        return ranks, laying

    def check(self, hand):
        """What a player saw is exact. What he traced is a guess, and wrong by no more cards than have misled him."""
        beliefs, players = hand.state.beliefs, len(self.laid)
        held, laying = self.before_this_turn(hand)
        settled = [laid - its for laid, its in zip(self.laid, laying, strict=True)]
        piled = Counter(rank_of(face) for laid in settled for face in laid.elements())
        assert (beliefs.caught[:players], beliefs.cleared[:players]) == (self.caught, self.cleared)
        for me in range(players):
            assert counted(beliefs.own_in_pile[me]) == settled[me]
            assert counted(beliefs.own_set_aside[me]) == self.set_aside[me]
            wrong = [counted(beliefs.traced[me][seat]) - held[seat] for seat in range(players) if seat != me]
            wrong.append(counted(beliefs.guessed_in_pile[me]) - piled)
            assert sum(cards.total() for cards in wrong) <= self.misleading

    def check_imagined(self, hand, world):
        """My cards stay on the pile, and the first hand to be dealt gets all the traced cards that it can."""
        me, position, beliefs = hand.turn, hand.state.position, hand.state.beliefs
        held, laying = self.before_this_turn(world)
        assert self.laid[me] <= Counter(world.state.position.pile.cards())
        seat = position.claimant if position.phase == CheatPhase.DOUBTING else int(me == 0)
        mine = held[me] + Counter(map(rank_of, (self.laid[me] - laying[me] + self.set_aside[me]).elements()))
        unseen = Counter(map(rank_of, hand.rules.game.deck(hand.rules))) - mine
        traced = counted(beliefs.traced[me][seat]) & unseen
        assert (traced & held[seat]).total() == min(traced.total(), held[seat].total())


def counted(row):
    return +Counter(dict(enumerate(row)))
