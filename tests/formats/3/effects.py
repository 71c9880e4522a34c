import simcards


@simcards.effect
def boomerang(table):
    """The previous player draws three."""
    table.draw(table.previous, 3)
