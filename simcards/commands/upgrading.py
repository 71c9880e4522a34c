"""Upgrading an older folder, in memory, as it is opened: its facts and tables become those that today's pages expect.

A folder that is written to gets the newest format number but keeps its analysis, so each step goes by what is missing.
The files stay as they are, and so do the tables that users read.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from simcards.analyses.cards.question import with_marks
from simcards.analyses.experiments import rule_sets
from simcards.analyses.experiments.careful import has_trainings
from simcards.analyses.match.question import player_labels, side_labels
from simcards.analyses.stats.tables import empty_table
from simcards.sim.engine.game import LEARNT, Rules
from simcards.sim.engine.payoff import Payoff
from simcards.sim.engine.state import NOBODY


@dataclass(frozen=True)
class Stored:
    """An analysis as a folder holds it. The steps change its facts and its tables."""

    command: str
    rules: Rules
    labels: Sequence[str]
    facts: dict[str, Any]
    tables: dict[str, pd.DataFrame]


def _any_analysis(stored: Stored) -> None:
    """Before format 5 all was judged by wins, but for a training in a game for points. The kit's careful
    player was `search`. Up to format 5, each hand was the first of a match.
    """
    facts, aim = stored.facts, stored.rules.aim
    went_by_the_aim = aim == "winning" or (aim == "points" and stored.command in ("learn", "exploit"))
    facts.setdefault("judged_by", None if went_by_the_aim else "winning")
    facts.setdefault("has_first_hands", True)
    reference = stored.rules.game.reference or ""
    facts.setdefault("careful_player", "search" if reference == LEARNT else reference)
    if stored.command != "compare":
        stored.tables.setdefault("stalls", empty_table(["case", "rule"]))


def _todays_rule_names(impact: pd.DataFrame, rules: Rules) -> dict[str, str]:
    """By the stored name. A rule is known by its keys, and where several share those, by its place among them."""
    names: dict[str, str] = {}
    for method, switches_of in (("remove", rule_sets.removals), ("add", rule_sets.additions)):
        rows = impact[impact.method == method].drop_duplicates("rule")
        by_keys = defaultdict(list)
        for switch in switches_of(rules) if len(rows) else ():
            by_keys[switch.keys].append(switch.name)
        for keys, same_keys in rows.groupby("keys"):
            if len(same_keys) == len(by_keys[keys]):
                names.update(zip(same_keys.rule, by_keys[keys], strict=True))
    return names


def _rule_names(stored: Stored) -> None:
    """Up to format 4, tables had terser names for some rules than pages."""
    names = _todays_rule_names(stored.tables["impact"], stored.rules)
    for name, table in stored.tables.items():
        columns = table.columns.intersection(["rule", "other"])
        stored.tables[name] = table.assign(**{column: table[column].replace(names) for column in columns})
    wordings = stored.facts.get("shapley_wording", {})
    stored.facts["shapley_wording"] = {names.get(name, name): wording for name, wording in wordings.items()}


def _compare(stored: Stored) -> None:
    _rule_names(stored)
    stored.facts.setdefault("lengths_count_capped_hands", "most_capped" not in stored.facts)
    has_edge = (stored.tables["metrics"].metric == "first_seat_edge").any()
    stored.facts.setdefault("edge_seat", 0 if has_edge else NOBODY)
    stored.facts.setdefault("course_counts_won_hands", True)


def _impact(stored: Stored) -> None:
    _rule_names(stored)
    facts = stored.facts
    facts.setdefault("against_is_asked", not facts.get("against", "").startswith(stored.rules.game.baseline))
    if stored.tables["stalls"].empty:  # it knows only how many hands were capped
        figures = dict.fromkeys(("estimate", "low", "high"), facts.get("capped", 0.0))
        stored.tables["stalls"] = pd.DataFrame([{"case": "variant", "rule": "", "metric": "stalled", **figures}])


def _advise(stored: Stored) -> None:
    """The first versions ranked single moves, and let the reference player make all later ones."""
    if "options" in stored.tables:
        return
    advice = stored.tables["advice"]
    regret_of_the_best = advice.head(1).assign(metric="regret", estimate=0.0, low=0.0, high=0.0)
    options = pd.concat([advice, regret_of_the_best, stored.tables.get("regret")], ignore_index=True)
    is_finding = options["finding"].eq(True) if "finding" in options else False
    stored.tables["options"] = options.assign(line=options.move, finding=is_finding)
    words = stored.facts.setdefault("lines_in_words", {})
    for move in advice.move:
        words.setdefault(move, [move if move in ("draw", "pass") else f"play the {stored.rules.cards.spoken(move)}"])


def _cards(stored: Stored) -> None:
    """Format 3 marked each card that differs from 0, and not only those that stand out."""
    payoff = Payoff.of(stored.facts["judged_by"] or stored.rules.for_one_hand().aim, stored.rules.scoring)
    cards = stored.tables["cards"]
    if not has_trainings(stored.labels):
        stored.tables["cards"] = with_marks(cards, payoff.metric)
    stored.facts.setdefault("careful_hands", 0)


def _design(stored: Stored) -> None:
    finalists = stored.tables["design"]
    words = {variant: [changes] for variant, changes in zip(finalists.variant, finalists.changes, strict=True)}
    stored.facts.setdefault("changes_in_words", words)
    stored.facts.setdefault("changed_keys", {})


def _match(stored: Stored) -> None:
    """Format 3 pooled all seats of a strategy, which is a team's figure only if they are in teams of one kind."""
    rules, match = stored.rules, stored.tables["match"]
    if rules.team_size == 1 or "teams" in stored.tables:
        return
    players, teams = player_labels(rules, stored.labels), side_labels(rules, stored.labels)
    kinds = pd.Series(teams * rules.team_size, players).groupby(level=0).nunique()
    stored.tables["teams"] = match[match.strategy.isin(kinds.index[kinds == 1])]
    stored.facts["partners_add_up"] = False


def _sweep(stored: Stored) -> None:
    words = {key: key.replace(".", " ").replace("_", " ").capitalize() for key in stored.facts["over"]}
    stored.facts.setdefault("key_words", words)
    stored.facts.setdefault("value_words", {key: {} for key in words})


_STEPS: Mapping[str, Callable[[Stored], None]] = {
    "advise": _advise,
    "cards": _cards,
    "compare": _compare,
    "design": _design,
    "impact": _impact,
    "match": _match,
    "sweep": _sweep,
}


def upgrade(stored: Stored) -> None:
    _any_analysis(stored)
    if step := _STEPS.get(stored.command):
        step(stored)
    stored.facts["most_capped"] = stored.facts.get("most_capped") or 0.0
