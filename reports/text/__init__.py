"""The words that findings are made of: numbers, names and changes."""
