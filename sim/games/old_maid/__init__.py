"""Old Maid: do not be left with the one card that has no partner.

Everyone discards pairs. In turn, each player offers his hand to the next, who takes a card blind. The first out
wins, and the last keeps the maid. Nobody has a choice. See docs/other-games.md.
"""
