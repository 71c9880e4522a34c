"""From a family's rule file to a report, and to an answer about one rule."""

from pathlib import Path

import simcards

rules = Path(__file__).with_name("family.toml")
result = simcards.compare(rules, hands=100_000, out="results/sunday-eights")
print("\n".join(result.findings))

turns = result.impact[result.impact.metric == "turns"]
print(turns[["rule", "estimate", "low", "high"]].round(2).to_string(index=False))

# Is five too harsh for the queen of spades?
sweep = simcards.sweep(rules, {"cards.QS.draw": [0, 3, 5]}, hands=50_000).sweep
print(sweep[sweep.metric == "turns"].round(1).to_string(index=False))
