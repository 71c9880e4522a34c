"""`match`: who wins a whole match."""
