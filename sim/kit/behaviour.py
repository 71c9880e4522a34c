"""Version numbers of the kit's games. Raise one when a seed gives other hands than in the last release.

They stand here and not in a game's description, since a folder stores that, and must be compared with today's number.
"""

OF_OWN_GAMES = 2  # a hash covers the user's code, and this the kit that plays it
OF_BUILT_IN_GAMES = {"makao": 2, "rummy": 2}  # any other has 1
