"""Statistics: estimates and their intervals, the metrics of a lineup, and tables of them."""
