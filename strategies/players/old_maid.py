"""The one player of Old Maid."""

from simcards.strategies.definition import random_player

random = random_player("old-maid", "Takes a card blind, as everyone must.")
