"""Blackjack against its published figures (Hugues Hoppe, hhoppe/blackjack), in hundredths of a bet.

python benchmarks/blackjack.py [ROUNDS_FOR_AN_EDGE [ROUNDS_FOR_A_RULE]]
"""

import sys

import simcards

EDGES = (
    ({}, 0.556),
    ({"play.cut": 0}, 0.530),
    ({"play.cut": 0, "play.packs": 2}, 0.328),
    ({"play.cut": 0, "play.packs": 8}, 0.555),
)
ADDED_BY = (
    ({"play.blackjack_pays": 1.2}, 1.358),
    ({"play.hit_soft_17": False}, -0.198),
    ({"play.double_from": 10}, 0.199),
    ({"play.double_after_split": False}, 0.143),
    ({"play.surrender": False}, 0.084),
    ({"play.hands": 2}, 0.053),
    ({"play.resplit_aces": True}, -0.068),
)


def edge_of(rules: dict[str, object], rounds: str, strategy: str = "basic") -> tuple[float, float]:
    """With the half-width of its interval."""
    metrics = simcards.simulate("blackjack", hands=rounds, strategies=strategy, rules=rules, totals=True).metrics
    points = metrics.set_index("metric").loc["points"]
    return -100 * points.estimate, 50 * (points.high - points.low)


def main(for_an_edge: str = "1B", for_a_rule: str = "200M") -> None:
    for rules, published in EDGES:
        edge, half = edge_of(rules, for_an_edge)
        print(f"{rules or 'the defaults'}: {edge:.3f} ±{half:.3f}, published {published:.3f}", flush=True)
    usual, _ = edge_of({}, for_a_rule)
    for rules, published in ADDED_BY:
        print(f"{rules}: {edge_of(rules, for_a_rule)[0] - usual:+.3f}, published {published:+.3f}", flush=True)
    for cut in (75, 0):
        edge, half = edge_of({"play.most_bet": 12, "play.cut": cut}, for_a_rule, "hi_lo")
        print(f"hi_lo with bets up to 12 and the cut at {cut}: {edge:.3f} ±{half:.3f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
