"""What each card is worth: to be dealt it, to take it, and what it should cost."""
