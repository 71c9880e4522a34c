"""`sweep`: how the metrics change along some keys."""
