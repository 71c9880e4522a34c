"""The main job: what kind of game a variant is, who wins it, and what each of its rules does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from simcards.analyses import rule_sets
from simcards.analyses.impact import IMPACT_KEYS, switching
from simcards.analyses.lab import Budget, Lab, Part, built_in, share_of
from simcards.analyses.overview import overview
from simcards.analyses.tables import Findings, Line, empty_table, lines_of
from simcards.sim.game import Study
from simcards.sim.lineup import Lineup
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.rules import Rules
from simcards.sim.totals import Totals
from simcards.strategies.catalogue import default_set

LADDER = (30, 100, 300, 1000)
_SIDE, _STUDY, _ALIKE, _RUNG = 4, 8, 50, 250  # how many times fewer hands these get than the main run


def named_apart(variants: Sequence[Rules]) -> list[Rules]:
    """Each different variant once, under a name of its own."""
    found: list[Rules] = []
    for rules in variants:
        if not any(rules.name == other.name.split(" #")[0] and rules.values == other.values for other in found):
            namesakes = sum(other.name.split(" #")[0] == rules.name for other in found)
            found.append(replace(rules, name=f"{rules.name} #{namesakes + 1}") if namesakes else rules)
    return found


def beside(lineup: Lineup, others: Sequence[Rules]) -> list[Rules]:
    """The chosen variant, then those that were given or else the game's usual ones."""
    chosen = lineup.rules
    if not others:
        usual = (
            resolve(other, chosen.players) if isinstance(other, str) else other
            for other in lineup.game.versions(chosen)
        )
        others = list(filter(rule_sets.is_valid, usual))
        if any(other.name == chosen.name and other.values != chosen.values for other in others):
            chosen = replace(chosen, name=f"{chosen.name} (changed)")
    return named_apart([chosen, *others])


def _scaled(part: Part, divisor: float, budget: Budget) -> Part:
    return part if budget.precision else lambda hands: part(share_of(hands, divisor))


def _versions(lab: Lab, lineup: Lineup, variants: Sequence[Rules]) -> Part:
    def plan(hands: int) -> Callable[[], Findings]:
        asked = [(rules, lab.profile(replace(lineup, rules=rules), hands)) for rules in variants]
        return lambda: Findings(
            {
                "variants": [
                    line
                    for rules, profile in asked
                    for line in lines_of(
                        {"variant": rules.name, "deck_grew": lineup.game.deck_grew(rules)}, profile().metrics
                    )
                ]
            }
        )

    return plan


def _strategies(lab: Lab, lineup: Lineup) -> Part:
    players = {player.label: player for player in (*default_set(lineup.rules.game), *lineup.players)}
    field = built_in(lineup.rules, "random")

    def plan(hands: int) -> Callable[[], Findings]:
        asked = {label: lab.duel(lineup, player, field, hands) for label, player in players.items()}
        return lambda: Findings(
            {"strategies": [Line({"strategy": label}, "win", wins()) for label, wins in asked.items()]}
        )

    return plan


def _alike(lab: Lab, lineup: Lineup) -> Part:
    """Whether a table of one kind of player gets anywhere."""
    tables = [replace(lineup, players=(player,) * lineup.rules.players) for player in default_set(lineup.rules.game)]

    def plan(hands: int) -> Callable[[], Findings]:
        asked = {table.players[0].label: lab.measure(table, hands) for table in tables}
        return lambda: Findings(
            {
                "alike": [
                    Line({"strategy": label}, metric, measured().metrics[metric])
                    for label, measured in asked.items()
                    for metric in ("turns", "stalled")
                ]
            }
        )

    return plan


def _study(lab: Lab, lineup: Lineup, study: Study) -> Part:
    hero, field = built_in(lineup.rules, study.strategy), built_in(lineup.rules, study.against)
    points = [dict(zip(study.over, values, strict=True)) for values in product(*study.over.values())]

    def plan(hands: int) -> Callable[[], Findings]:
        asked = [lab.duel(lineup, hero.with_settings(**point), field, hands) for point in points]

        def read() -> Findings:
            gains = ({"win": wins(), "gain": wins() - asked[0]()} for wins in asked)
            return Findings(
                {
                    study.name: [
                        line for point, found in zip(points, gains, strict=True) for line in lines_of(point, found)
                    ]
                }
            )

        return read

    return plan


def _table_sizes(lab: Lab, lineup: Lineup) -> Part:
    games = (replace(lineup.rules, players=size) for size in lineup.game.table_sizes)
    tables = [
        replace(lineup, rules=rules, players=lineup.players[:1] * rules.players)
        for rules in games
        if rule_sets.is_valid(rules)
    ]

    def plan(hands: int) -> Callable[[], Findings]:
        asked = [(table.rules, lab.measure(table, hands)) for table in tables]

        def read() -> Findings:
            lines = []
            for rules, measured in asked:
                exact = lineup.game.exact(rules)
                for column, by_seat in measured().seats.items():
                    for seat, estimate in enumerate(by_seat):
                        keys = {
                            "players": rules.players,
                            "seat": seat,
                            "exact": exact[column][seat] if exact else float("nan"),
                        }
                        lines.append(Line(keys, column, estimate))
            return Findings({"table_sizes": lines} if lines else {})

        return read

    return plan


def _ladder(lab: Lab, lineup: Lineup) -> Part:
    search, field = built_in(lineup.rules, "search"), built_in(lineup.rules, lineup.game.reference)

    def plan(hands: int) -> Callable[[], Findings]:
        asked = {
            rollouts: lab.duel(lineup, search.with_settings(rollouts=rollouts), field, hands) for rollouts in LADDER
        }
        return lambda: Findings(
            {
                "ladder": [
                    line
                    for rollouts, wins in asked.items()
                    for line in lines_of(
                        {"rollouts": rollouts}, {"win": wins(), "gain": wins() - 1 / lineup.rules.players}
                    )
                ]
            }
        )

    return plan


def hands_for(lab: Lab, lineup: Lineup, budget: Budget) -> int:
    """How many hands the main run needs."""

    def plan(hands: int) -> Callable[[], Findings]:
        totals = next(lab.runner.totals([(lineup, range(hands))]))
        return lambda: overview(lineup.rules, [player.label for player in lineup.players], totals)

    return int(lab.run([plan], budget).facts["hands"]) if budget.precision else budget.hands


def compare(
    lab: Lab, lineup: Lineup, variants: Sequence[Rules], ladder: bool, budget: Budget, main_run: Callable[[int], Totals]
) -> Findings:
    """`main_run` plays and stores the chosen variant's own hands."""
    game = lineup.game
    removals = switching(lab, lineup, rule_sets.removals(lineup.rules), "impact", method="remove")
    shrinking = [(_versions(lab, lineup, variants), _SIDE), (removals, _SIDE)]
    shrinking += [(_strategies(lab, lineup), _SIDE), (_alike(lab, lineup), _ALIKE)] if game.reference else []
    shrinking += [(_study(lab, lineup, study), _STUDY * len(study.over)) for study in game.studies]
    shrinking += [(_table_sizes(lab, lineup), _SIDE)] if game.table_sizes else []
    shrinking += [(_ladder(lab, lineup), _RUNG * game.pace)] if ladder else []
    parts = [_scaled(part, divisor * game.pace, budget) for part, divisor in shrinking]

    hands = hands_for(lab, lineup, budget)
    if not budget.precision:
        for part in parts:
            part(hands)  # only to be able to say how much will be played
        lab.runner.progress.expect(hands + lab.pending_hands())
    own = overview(lineup.rules, [player.label for player in lineup.players], main_run(hands))
    found = own | lab.run(parts, budget)

    # The chosen variant's figures stand once: those of its own, larger run.
    best = {line.metric: line.estimate for line in own.lines["metrics"]}
    chosen = [line for line in found.lines["variants"] if line.keys["variant"] == variants[0].name]
    found.lines["variants"][: len(chosen)] = [
        replace(line, estimate=best.get(line.metric, line.estimate)) for line in chosen
    ]
    found.lines["metrics"] = [replace(line, keys={}) for line in found.lines["variants"][: len(chosen)]]
    empty = {"impact": empty_table(IMPACT_KEYS), "strategies": empty_table(("strategy",))}
    return found | Findings(frames={name: frame for name, frame in empty.items() if name not in found.lines})
