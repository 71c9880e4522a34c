"""Playing hands: lineups, batches, their totals, workers, the cluster and replay."""
