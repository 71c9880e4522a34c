"""Version numbers of the kit's games. Raise one when a seed gives other hands than in the last release.

They stand here and not in a game's description, since a folder stores that, and must be compared with today's number.
"""

OF_OWN_GAMES = 4  # a hash covers the user's code, and this the kit that plays it
# Any other has 1.
OF_BUILT_IN_GAMES = {
    "beggar-my-neighbour": 2,
    "cribbage": 2,
    "hearts": 2,
    "makao": 2,
    "president": 3,
    "rummy": 2,
    "war": 2,
}
FIRST_IN_MATCHES = {"hearts": 2, "president": 2}  # each hand that an earlier one stored was the first of a match
