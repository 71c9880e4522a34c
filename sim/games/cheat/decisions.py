"""From a strategy's functions to the moves of Cheat. A whole play is planned at its first card."""

from collections.abc import Callable, Mapping

from simcards.sim.cards.faces import rank_of
from simcards.sim.cards.sets import of_rank, pick_card, ranks_in
from simcards.sim.engine.decisions import About, Askers, Choose, Hook, Make, best_of, top_scoring
from simcards.sim.engine.state import mover
from simcards.sim.engine.view import PackCard
from simcards.sim.games.cheat.claims import lay_and_claim
from simcards.sim.games.cheat.state import CHALLENGE, NO_RANK, PASS, CheatPhase, CheatState, held_in_rank
from simcards.sim.games.cheat.view import CheatView
from simcards.sim.native.bits import rarely
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import below, pick

HOOKS: Mapping[str, Hook] = {
    "score": Hook(("view", "rank"), "score"),
    "truths": Hook(("view", "rank"), "count"),
    "lies": Hook(("view", "rank"), "count"),
    "slips": Hook(("view", "rank"), "count"),
    "discard": Hook(("view", "card"), "score"),
    "challenge": Hook(("view",), "answer"),
    "passes": Hook(("view",), "answer"),
}
CARD: type = PackCard
TRACKED = frozenset({"laid_by_me", "traced", "traced_to_pile", "retries", "caught", "cleared"})

# The places in a seat's plan. The rank is NO_RANK while there is none.
PLAN_RANK, PLAN_TRUE, FALSE_LEFT, PLAN_COUNT = range(4)
_CHALLENGE_ONE_IN = 10


def view_class() -> type[CheatView]:
    return CheatView


@kernel
def make_plan(state: CheatState, rank: int, truths: int, lies: int, slips: int) -> None:
    _fit_plan(state, rank, held_in_rank(state, rank), truths, lies, slips)


@kernel
def _fit_plan(state: CheatState, rank: int, held: int, truths: int, lies: int, slips: int) -> None:
    """Fit the wishes to the hand and the rules."""
    position, rules, plan = state.position, state.rules, mover(state).plan
    plan[PLAN_RANK] = rank
    if not lies and not slips and 0 < held <= min(truths, rules.most_claimed):  # the usual play, with no sums
        plan[PLAN_TRUE] = plan[PLAN_COUNT] = held
        plan[FALSE_LEFT] = 0
        return
    others = position.size[position.turn] - held
    truths = min(truths, held, rules.most_claimed)
    lies = min(lies, others, rules.most_claimed - truths)
    if not others:
        truths = max(truths, 1)
    lies += truths + lies == 0  # at least one card is claimed
    plan[PLAN_TRUE] = truths
    plan[PLAN_COUNT] = truths + lies
    plan[FALSE_LEFT] = min(lies + slips, others, rules.most_laid - truths) if rules.miscount else lies


# What a strategy does where it has no function of its own.


@kernel
def _all_ranks_alike(state: CheatState, ranks: int) -> int:
    return ranks


@kernel
def _all_true_cards(state: CheatState, about: About) -> int:
    return state.rules.copies


@kernel
def _no_cards(state: CheatState, about: About) -> int:
    return 0


@kernel
def _challenges_at_random(state: CheatState, about: About) -> bool:
    return state.position.suspect | (below(mover(state).stream, _CHALLENGE_ONE_IN) == 0)


@kernel
def _passes_at_random(state: CheatState, about: About) -> bool:
    return not CheatView(state).can_follow and below(mover(state).stream, 2) == 0


@kernel
def _any_false_card(state: CheatState, faces: int) -> int:
    position, seat = state.position, mover(state)
    hand = position.hand[position.turn]
    cards = position.size[position.turn] - held_in_rank(state, seat.plan[PLAN_RANK])
    return pick_card(hand.count, faces, cards, seat.stream)


def _best_ranks(askers: Askers[CheatState], make: Make) -> Choose[CheatState]:
    if "score" not in askers.scores:
        return _all_ranks_alike
    score = askers.scores["score"]

    def score_rank(state: CheatState, lowest_face: int) -> float:
        return score(state, (rank_of(lowest_face),))

    return top_scoring(make(score_rank), make)


def _false_card(askers: Askers[CheatState], make: Make) -> Choose[CheatState]:
    if "discard" not in askers.scores:
        return _any_false_card
    score = askers.scores["discard"]

    def score_face(state: CheatState, face: int) -> float:
        return score(state, (PackCard(state.rules.cards[face]),))

    return best_of(make(score_face), make)


def decider(askers: Askers[CheatState], make: Make) -> Callable[[CheatState], int]:
    best_ranks = _best_ranks(askers, make)
    false_card = _false_card(askers, make)
    truths = askers.counts.get("truths", _all_true_cards)
    lies = askers.counts.get("lies", _no_cards)
    slips = askers.counts.get("slips", _no_cards)
    challenges = askers.answers.get("challenge", _challenges_at_random)
    passes = askers.answers.get("passes", _passes_at_random)

    def plan_play(state: CheatState, ranks: int, are_held: bool) -> None:
        rank = rank_of(pick(mover(state).stream, ranks))
        wishes = truths(state, (rank,)), lies(state, (rank,)), slips(state, (rank,))
        _fit_plan(state, rank, held_in_rank(state, rank) if are_held else 0, *wishes)

    def follow_plan(state: CheatState) -> int:
        position, plan = state.position, mover(state).plan
        rank = plan[PLAN_RANK]
        if plan[FALSE_LEFT]:
            plan[FALSE_LEFT] -= 1
            return false_card(state, position.hand[position.turn].faces & ~of_rank(rank))
        plan[PLAN_RANK] = NO_RANK
        return lay_and_claim(position, rank, plan[PLAN_COUNT], plan[PLAN_TRUE])

    plan_one, follow = make(plan_play), make(follow_plan)

    def decide(state: CheatState) -> int:
        position = state.position
        if position.phase == CheatPhase.DOUBTING:
            return CHALLENGE if challenges(state, ()) else PASS
        if mover(state).plan[PLAN_RANK] == NO_RANK:
            if rarely(state.rules.pass_on_a_pile) and CheatView(state).may_pass and passes(state, ()):
                return PASS
            best = best_ranks(state, state.rules.claimable[position.claim_rank])
            held = best & ranks_in(position.hand[position.turn].faces)
            # Two ways, so that the processor learns early whether he must lie.
            if held:
                plan_one(state, held, True)
            else:
                plan_one(state, best, False)
        return follow(state)

    return make(decide)
