"""Version numbers of the kit's games. Raise one when a seed gives other hands than in the last release.

They stand here and not in a game's description, since a folder stores that, and must be compared with today's number.
"""

OF_OWN_GAMES = 5  # a hash covers the user's code, and this the kit that plays it
OF_MOST_BUILT_IN_GAMES = 2
OF_BUILT_IN_GAMES = {
    "beggar-my-neighbour": 3,
    "cribbage": 3,
    "hearts": 3,
    "makao": 3,
    "president": 4,
    "rummy": 3,
    "war": 3,
}
FIRST_IN_MATCHES = {"hearts": 2, "president": 2}  # each hand that an earlier one stored was the first of a match
