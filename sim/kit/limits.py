"""How large a game of the kit can be. docs/kit.md states each of these."""

MOST_PLAYERS = 10
MOST_CARDS = 512
MOST_SUITS = 8
MOST_ATTRIBUTES = 16
MOST_PLACES = 120  # a zone has one, or one for each seat, and so on
MOST_SLOTS = 200  # the same for numbers, words and tallies
MOST_OPTIONS = 32
MOST_TALLIES = 20
MOST_WORDS = 120  # in a game's code, with its suits
LONGEST_WORD = 60
HIGHEST_ANSWER = 1000  # of the numbers that a seat can choose, or a die can show
MOST_WAYS = 500  # in one `choose_cards`
MOST_DECIMALS = 3  # of an option
LARGEST_NUMBER = 10**9
MOST_CHOICES = 500  # in one turn
MOST_LAPS = 100_000  # of a loop, in one call of its function
SMALL = 120  # up to so many cards, and up to this number in a choice, sets of 128 bits will do
