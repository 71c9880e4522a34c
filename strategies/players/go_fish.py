"""The built-in players of Go Fish and Authors."""

from simcards.sim.engine.view import PackCard
from simcards.sim.games.go_fish.view import GoFishView
from simcards.strategies.definition import built_in, random_player, search_player, strategy

random = random_player("go-fish", "Asks a random opponent for a random thing that it may ask for.")


@built_in
@strategy(game="go-fish")
def biggest(view: GoFishView, seat: int, card: PackCard) -> float:
    """Asks for the rank that it holds most of."""
    return view.in_rank(card.rank)


@built_in
@strategy(game="go-fish", ranges={"asks": (0, 10_000, "remember more asks (500 or more: all of them)")})
def memory(view: GoFishView, seat: int, card: PackCard, asks: int = 500) -> float:
    """The reference player: deduces from every ask, hit and miss, or from the last few."""
    seen, held = view.recall(asks), view.in_rank(card.rank)
    hinted = seen.hinted(seat, card.rank)
    if seen.holds(seat, card) or (hinted and card.suit < 0):
        return 100.0 + held
    room = min(seen.could_hold(seat, card), view.cards_of(seat) - seen.known_cards(seat))
    for other in range(view.players):
        if card.suit >= 0 and seen.holds(other, card):
            room = 0
    if not room:
        return -1.0
    if hinted:
        return 50.0 / max(1, min(seen.open_faces(seat, card.rank), 4 - held)) + held
    # A guess. It is partly random, or a short memory would repeat the same miss for ever.
    return view.random() * (4 + held) * min(room, 3) / 21.0


search = search_player(memory)
