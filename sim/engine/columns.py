"""The columns that every game records. A game's own follow them."""

OUTCOMES = ("won", "blocked", "capped", "lost")  # only those who play alone or together can lose to the game
WON, BLOCKED, CAPPED, LOST = range(4)
STALLS = (BLOCKED, CAPPED)
PLAYING = -1

HAND_COLUMNS = ("outcome", "winner", "turns", "choices")
OUTCOME, WINNER, TURNS, CHOICES = range(4)
SEAT_COLUMNS = ("win", "place", "cards_left")
WIN, PLACE, CARDS_LEFT = range(3)

# A win is counted in parts that up to twelve players can share, so that totals are exact in any order.
WHOLE_WIN = 27_720
WHOLE_POINT = 50 * WHOLE_WIN  # the same for a point. It also holds every fraction of three decimals

# Where hands follow each other, these are the last hand columns.
MATCH_COLUMNS = ("match", "hand_number", "dealer")
MATCH, HAND_NUMBER, DEALER = range(-3, 0)
# Such hands come in sittings, each of which begins with a new match. This divides a batch and a part of a folder.
# It is odd, so that the first matches of the sittings fall into different groups.
SITTING = 625

# Seat columns that follow a game's own. Users never see one that begins with an underscore.
POINT_PARTS = "_point_parts"  # what the score has beyond `points`, in parts of WHOLE_POINT
MATCH_WIN = "match_win"  # as `win`, in the last hand of a match, where that is the aim
MATCH_CHANCE = "_match_chance"  # by how much the hand has raised a guess at that, for a training
