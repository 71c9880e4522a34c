"""The order of the cards in a place. See `CardLayout`."""

from simcards.sim.kit.table.state import CardLayout
from simcards.sim.native.jit import kernel


@kernel
def anchor(layout: CardLayout, place: int) -> int:
    return len(layout.owner) + place


@kernel
def is_a_card(layout: CardLayout, member: int) -> bool:
    """Of a ring."""
    return member < len(layout.owner)


@kernel
def top_of(layout: CardLayout, place: int) -> int:
    return layout.below[anchor(layout, place)]


@kernel
def bottom_of(layout: CardLayout, place: int) -> int:
    return layout.above[anchor(layout, place)]


@kernel
def join(layout: CardLayout, lower: int, upper: int) -> None:
    layout.above[lower] = upper
    layout.below[upper] = lower


@kernel
def link_on_top(layout: CardLayout, card: int, place: int) -> None:
    join(layout, top_of(layout, place), card)
    join(layout, card, anchor(layout, place))


@kernel
def link_under(layout: CardLayout, card: int, place: int) -> None:
    join(layout, card, bottom_of(layout, place))
    join(layout, anchor(layout, place), card)
