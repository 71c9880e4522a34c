"""The built-in players of Cheat."""

from simcards.sim.engine.view import PackCard
from simcards.sim.games.cheat.view import CheatView
from simcards.strategies.definition import built_in, random_player, search_player, strategy

random = random_player(
    "cheat", "Tells the truth when it can, and challenges suspect plays and one in ten of the others."
)


def disproved(view: CheatView) -> bool:
    return view.in_rank(view.claim_rank) + view.claim_count > view.copies


def would_win(view: CheatView) -> bool:
    return view.cards_of(view.claimant) == 0


def odd_card(view: CheatView, card: PackCard) -> float:
    """A card with no company would take a turn of its own."""
    return -view.in_rank(card.rank)


def rather_than_lie(view: CheatView) -> bool:
    return not view.can_follow


def rather_than_risk_the_pile(view: CheatView) -> bool:
    """A lie sheds a card, so it is worth a small pile."""
    return not view.can_follow and view.pile_size > view.players


@built_in
@strategy(game="cheat")
def honest(view: CheatView, rank: int) -> float:
    """Lies only when forced, and challenges only what its own cards disprove or what would win."""
    return view.in_rank(rank)


@honest.challenge
def only_when_sure(view: CheatView) -> bool:
    return disproved(view) or would_win(view)


honest.discard(odd_card)
honest.passes(rather_than_lie)

_RATES = {
    "lie": (0.0, 1.0, "add a false card to a true claim"),
    "call": (0.0, 1.0, "challenge a claim that could be true"),
    "slip": (0.0, 1.0, "slip in a card that the claim leaves out"),
}


@built_in
@strategy(game="cheat", ranges=_RATES)
def bluffer(view: CheatView, rank: int) -> float:
    """Has a rate for adding a false card (lie), for challenging (call) and for laying an unclaimed card (slip)."""
    return view.in_rank(rank)


@bluffer.lies
def pads_claims(view: CheatView, rank: int, lie: float = 0.3) -> int:
    # Its last cards are always challenged, so they must be true.
    return view.random() < lie and view.size > view.in_rank(rank) + 1


@bluffer.challenge
def calls_at_a_rate(view: CheatView, call: float = 0.1) -> bool:
    return view.random() < call or view.suspect or disproved(view)


@bluffer.slips
def slips_at_a_rate(view: CheatView, rank: int, slip: float = 0.0) -> int:
    return view.random() < slip and view.size > view.in_rank(rank) + 2


@bluffer.passes
def unless_it_lies(view: CheatView, lie: float = 0.3) -> bool:
    return not view.can_follow and view.random() >= lie


bluffer.discard(odd_card)


@built_in
@strategy(game="cheat", ranges={"call": (0.0, 1.0, "challenge a claim of one card that could be true")})
def sceptic(view: CheatView, rank: int) -> float:
    """Lies only when forced, and challenges often, the more so the more of the rank it holds."""
    return view.in_rank(rank)


@sceptic.challenge
def doubts_freely(view: CheatView, call: float = 0.3) -> bool:
    doubt = call * (1.0 + 2.0 * view.in_rank(view.claim_rank) / view.copies)
    return view.random() < doubt or view.suspect or disproved(view)


sceptic.discard(odd_card)
sceptic.passes(rather_than_lie)


@built_in
@strategy(game="cheat")
def counter(view: CheatView, rank: int) -> float:
    """The reference player: remembers what it laid, saw and lost, and weighs the odds of a lie against the pile."""
    held = view.in_rank(rank)
    if held:
        return 100.0 + held
    # A forced lie: claim the rank that the others are least able to disprove.
    seen = 0
    for seat in range(view.players):
        seen = max(seen, view.traced(seat, rank))
    return -seen - view.traced_to_pile(rank)


@counter.lies
def pads_small_piles(view: CheatView, rank: int) -> int:
    held = view.in_rank(rank)
    return 0 < held <= view.copies // 2 and view.size > held + 1 and view.pile_size <= 1 and view.random() < 0.5


def chance_of_lie(view: CheatView) -> float:
    rank, count = view.claim_rank, view.claim_count
    possible = view.copies - view.in_rank(rank) - view.laid_by_me(rank)
    if view.suspect or count > possible:
        return 1.0
    his = view.traced(view.claimant, rank)
    if his >= count:
        return 0.05
    elsewhere, cards = view.traced_to_pile(rank), view.pile_size
    for seat in range(view.players):
        if seat != view.seat:
            elsewhere += view.traced(seat, rank) if seat != view.claimant else 0
            cards += view.cards_of(seat)
    if count > possible - elsewhere:
        return 0.85
    if count != 1:
        return 0.1
    # One card is what a player lays who has none that fits.
    lacks, is_not_his = 1.0, 1.0 - (view.cards_of(view.claimant) + 1) / cards
    for _ in range(possible - elsewhere):  # `**` would take longer than all the rest
        lacks *= is_not_his
    return 0.1 + 0.6 * lacks


@counter.challenge
def weighs_the_odds(view: CheatView) -> bool:
    if would_win(view):
        return True
    lie = chance_of_lie(view)
    # A pile that he picks up sets back one opponent of several, and the nearer he is to out, the more that matters.
    gain = view.pile_size * (0.5 / (view.players - 1) + 0.5 / view.cards_of(view.claimant))
    return lie * gain > (1.0 - lie) * (view.pile_size + 1.0)


counter.discard(odd_card)
counter.passes(rather_than_risk_the_pile)


search = search_player(counter)
