"""From the cells of a score sheet to its games: who played, who began and who won."""
