"""How large a game of the kit can be. docs/kit.md states each of these."""

MOST_PLAYERS = 10
MOST_CARDS = 120
MOST_SUITS = 8
MOST_ATTRIBUTES = 8
MOST_PLACES = 120  # a zone has one, or one for each seat, and so on
MOST_SLOTS = 200  # the same for numbers, words and tallies
MOST_OPTIONS = 32
MOST_TALLIES = 10
MOST_WORDS = 120  # in a game's code, with its suits
LONGEST_WORD = 60
HIGHEST_ANSWER = 120  # of the numbers that a seat can choose
LARGEST_NUMBER = 10**9
MOST_CHOICES = 500  # in one turn
MOST_LAPS = 100_000  # of a loop, in one call of its function
