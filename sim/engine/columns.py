"""The columns that every game records. A game's own follow them."""

OUTCOMES = ("won", "blocked", "capped")
WON, BLOCKED, CAPPED = range(3)
PLAYING = -1

HAND_COLUMNS = ("outcome", "winner", "turns", "choices")
OUTCOME, WINNER, TURNS, CHOICES = range(4)
SEAT_COLUMNS = ("win", "place", "cards_left")
WIN, PLACE, CARDS_LEFT = range(3)

# A win is counted in parts that up to twelve players can share, so that totals are exact in any order.
WHOLE_WIN = 27_720
