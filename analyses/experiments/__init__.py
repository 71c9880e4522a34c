"""What the questions share to decide what is played: budgets, probes, rule sets and the lab."""
