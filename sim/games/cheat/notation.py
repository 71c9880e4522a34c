"""Positions, moves and events of Cheat as text, and as the numbers that an agent observes."""

import re
from collections.abc import Mapping, Sequence

from simcards.sim.cards.faces import KING, NO_FACE, PACK, RANK_NAMES, find_rank, rank_of, rank_word, suit_of
from simcards.sim.engine.events import Event, Kind
from simcards.sim.engine.notation import BaseNotation, require_cards
from simcards.sim.engine.picture import Spot
from simcards.sim.engine.protocols import Fact
from simcards.sim.engine.script import BY_ITS_END, BY_PLAN, UNWEIGHED, ScriptedMove
from simcards.sim.engine.state import NOBODY
from simcards.sim.games.cheat.claims import RANK_AND_COUNT, claim_in, claim_move
from simcards.sim.games.cheat.heaps import add_card, in_rank
from simcards.sim.games.cheat.keys import copies, ranks_in_order
from simcards.sim.games.cheat.machine import begin_turn, opener
from simcards.sim.games.cheat.redealing import PLAIN, WITH_LIE, WITH_SLIP, options
from simcards.sim.games.cheat.state import CHALLENGE, CLAIM, NO_RANK, PASS, CheatPhase, CheatState
from simcards.sim.games.cheat.view import seen_size
from simcards.sim.native.bits import has
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.masks import members
from simcards.sim.support.words import counted

_RANKS = range(1, KING + 1)
_LAYING = 1 << CheatPhase.FIRST_CARD | 1 << CheatPhase.LAYING


def _claim_name(rank: int, count: int | str) -> str:
    return f"claim {count} {RANK_NAMES[rank]}"


def _claim_in_words(rank: int, count: int) -> str:
    return counted(count, rank_word(RANK_NAMES[rank]))


def _given_rank(pile: list[int], given: Mapping[str, object], restart: bool) -> int:
    if not pile and "rank" not in given:
        return NO_RANK
    rank = find_rank(given.get("rank")) or NO_RANK
    # Without a restart, the last rank outlasts the pile.
    if (restart and not pile) or rank not in _RANKS:
        raise SimcardsError("Give `pile` and `rank`, the last rank claimed, together: pile='6H 9C', rank='6'.")
    return rank


class CheatNotation(BaseNotation[CheatState]):
    keywords = ("pile", "rank", "turn")

    def arrange(self, state: CheatState, hands: list[list[int]], given: Mapping[str, object]) -> None:
        position = state.position
        pile = self.cards.parse_faces(given.get("pile", ""))
        self.unnamed(*hands, pile)
        require_cards(hands)
        position.claim_rank = _given_rank(pile, given, state.rules.restart)
        if position.claim_rank not in (NO_RANK, *ranks_in_order(self.rules)):
            raise SimcardsError(f"The deck has no {given['rank']}. Give a `rank` of deck.ranks.")
        position.pile_size = len(pile)
        for face in pile:
            add_card(position.pile, face)
        for seat, hand in enumerate(hands):
            position.size[seat] = len(hand)
            for face in hand:
                add_card(position.hand[seat], face)
        is_the_start = not given.keys() & set(self.keywords)
        begin_turn(state, opener(state) if is_the_start else self.seat_to_move(given))

    def hands(self, state: CheatState) -> list[list[int]]:
        return [state.position.hand[seat].cards() for seat in range(self.rules.players)]

    def moves(self, state: CheatState) -> dict[str, int]:
        position, rules = state.position, state.rules
        if position.phase == CheatPhase.DOUBTING:
            return {"challenge": CHALLENGE, "pass": PASS} if position.legal else {}
        moves = {self.cards.code(face): face for face in members(position.legal) if face != CLAIM}
        if position.phase == CheatPhase.FIRST_CARD and has(position.legal, PASS):
            moves["pass"] = PASS
        elif has(position.legal, CLAIM):
            counts = range(1, rules.most_claimed + 1) if rules.miscount else [position.laid_size]
            for rank in map(rank_of, members(rules.claimable[position.claim_rank])):
                moves |= {_claim_name(rank, count): claim_move(rank, count) for count in counts}
        return moves

    def card_codes(self, kind: Kind) -> dict[int, str]:
        return self.rank_codes() if kind == Kind.CLAIM else super().card_codes(kind)

    def all_moves(self) -> list[str]:
        claims = [_claim_name(rank, count) for rank in _RANKS for count in range(1, copies(self.rules) + 1)]
        return [*map(self.cards.code, PACK), "challenge", "pass", *claims]

    def scripted(self, moves: Sequence[str]) -> list[ScriptedMove]:
        """A claim may stand alone, since nobody sees how many cards are laid for it."""
        steps = super().scripted(moves)
        for place, step in enumerate(steps):
            is_a_claim, follows_a_card = moves[place].startswith("claim"), place and steps[place - 1].face
            if step.face or (is_a_claim and follows_a_card):
                steps[place] = step._replace(how=UNWEIGHED)
            elif is_a_claim:
                steps[place] = ScriptedMove(step.move, _LAYING, how=BY_ITS_END, public=RANK_AND_COUNT)
        return steps

    def _play(self, state: CheatState, option: int) -> tuple[str, str]:
        """An option of the sampler: its name, and it in words."""
        rank, hand = rank_of(option), state.position.hand[state.position.turn]
        held, claim = in_rank(hand, rank), f"claim {RANK_NAMES[rank]}"
        yours = f"your {counted(held, rank_word(RANK_NAMES[rank])).removeprefix('one ')}"
        if not held:
            return claim, f"lay a false card as {_claim_in_words(rank, 1)}"
        return {
            PLAIN: (claim, f"lay {yours}"),
            WITH_LIE: (f"{claim} with a lie", f"lay {yours}, and a false card as one more"),
            WITH_SLIP: (f"{claim} with a slip", f"lay {yours}, and slip in a card that you do not claim"),
        }[suit_of(option)]

    def choices(self, state: CheatState) -> dict[str, tuple[str, ScriptedMove]]:
        """A strategy lays its cards by a plan, so single cards cannot be advised."""
        named = {name: (name, self.as_scripted(name)) for name in self.moves(state) if not self.cards.find_face(name)}
        found = {name: (words, move) for name, (words, move) in named.items() if move}
        for option in members(options(state) & ~(1 << PASS)) if state.position.phase == CheatPhase.FIRST_CARD else ():
            name, words = self._play(state, option)
            found[name] = words, ScriptedMove(option, how=BY_PLAN)
        return found

    def unfold(self, state: CheatState, move: int) -> list[int]:
        rank, count, truths = claim_in(move)
        if rank == NO_RANK:
            return [move]
        hand = state.position.hand[state.position.turn].cards()
        true_cards = [face for face in hand if rank_of(face) == rank]
        return [*true_cards[:truths], claim_move(rank, count)]

    def spell(self, move: str) -> str:
        usual = super().spell(move)
        claim = re.fullmatch(r"claim (\d+) (\w+?)s?", usual)
        if claim and (rank := find_rank(claim[2])):
            return _claim_name(rank, claim[1])
        return usual

    def facts(self, state: CheatState) -> dict[str, Fact]:
        position = state.position
        is_open = position.phase == CheatPhase.DOUBTING and bool(position.legal)
        rank = RANK_NAMES[position.claim_rank]
        return {
            "pile": [self.cards.code(face) for face in position.pile.cards()],
            "rank": rank or None,
            "claim": (position.claim_count, rank) if is_open else None,
            "suspect": is_open and position.suspect,
        }

    def middle(self, state: CheatState) -> tuple[list[int], str]:
        position = state.position
        note = f"{position.pile_size} on the pile"
        if position.claim_rank != NO_RANK and position.claim_count:
            note += f", last claim: {_claim_in_words(position.claim_rank, position.claim_count)}"
        elif position.claim_rank != NO_RANK:  # a position that was set up gives no count
            note += f", last rank: {RANK_NAMES[position.claim_rank]}"
        return position.laid.cards(), note

    def shared_spots(self, state: CheatState) -> list[Spot]:
        return [Spot.seen_alike("pile", NOBODY, state.position.pile.cards(), 0)]

    def tell(self, seat: int, events: Sequence[Event]) -> str:
        first, *rest = events
        if first.kind == Kind.PLAY:
            return f"lays {self.labels([first.card])}"
        if first.kind == Kind.CLAIM:
            doubt = ", which looks suspect" if any(event.kind == Kind.SUSPECT for event in rest) else ""
            return f"claims {_claim_in_words(rank_of(first.card), first.number)}{doubt}"
        if first.kind == Kind.PASS and first.other == NOBODY:
            return f"passes, and the pile of {counted(len(rest), 'card')} leaves the game" if rest else "passes"
        if first.kind == Kind.PASS:
            return "lets it pass"
        picked_up = [event for event in rest if event.kind == Kind.PICK_UP]
        taker = picked_up[0].seat
        verdict = "true" if taker == seat else "a lie"
        return f"challenges: it was {verdict}, and seat {taker} picks up {counted(len(picked_up), 'card')}"

    def seen_by(self, seat: int, events: Sequence[Event]) -> list[Event]:
        """Not even the number of cards that another lays."""
        told = [event for event in events if event.kind != Kind.PLAY or event.seat == seat]
        return [event._replace(card=NO_FACE) if event.kind == Kind.SET_ASIDE else event for event in told]

    def sizes_seen(self, state: CheatState, seat: int) -> list[int]:
        return [seen_size(state.position, other, seat) for other in range(self.rules.players)]

    def may_see_middle(self, state: CheatState) -> bool:
        return state.position.phase != CheatPhase.DOUBTING

    def asked(self, state: CheatState) -> str:
        if state.position.phase == CheatPhase.DOUBTING:
            return "Do you challenge?"
        if state.position.phase == CheatPhase.LAYING:
            return "Lay another card, or claim as in claim 2 K"
        return "Lay a card, or pass" if has(state.position.legal, PASS) else "Lay a card"
