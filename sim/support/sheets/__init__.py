"""From a CSV or xlsx file to rows of text. It knows nothing of what they mean."""
