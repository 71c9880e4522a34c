"""The changes that `design` may make to a variant."""

from collections.abc import Sequence
from dataclasses import replace

from simcards.analyses.experiments import rule_sets
from simcards.analyses.experiments.dead_keys import play_alike
from simcards.sim.cards.names import CardNames
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.rulefiles.spelling import find_key, plain_key
from simcards.sim.rules.keys import CardKey, is_card_key
from simcards.sim.rules.single_rule import Rule, Wording

_ALWAYS_KEPT = ("lapses", "play.max_turns", "play.teams")


def _spelled(rules: Rules, kept: str) -> str:
    """A key, a card (`cards.8`) or a table (`deck`), in its one spelling."""
    game = rules.game
    table, _, rest = kept.partition(".")
    table = plain_key(table)
    if table == "cards" and game.card_rules and rest and ("." not in rest or rules.cards.find_code(rest)):
        return f"cards.{rules.cards.parse_code(rest.strip())}"
    if not rest and any(key.startswith(f"{table}.") for key in game.keys):
        return table
    return find_key(game, kept, rules.cards)[0]


def _touches(cards: CardNames, changed: str, kept: str) -> bool:
    """A key of one face also touches the same key of its rank."""
    keys = [changed]
    if is_card_key(changed):
        target, name = CardKey.of(changed)
        keys += [str(CardKey(cards.rank_code(face), name)) for face in cards.faces_of(target)]
    return any(key == kept or key.startswith(f"{kept}.") for key in keys)


def _dropped(rules: Rules) -> list[Rule]:
    single = rule_sets.own_rules(rules)
    changes = []
    for rule in single:
        parts = rules.game.differences(rule_sets.without(rules, single, {rule.name}), rules)
        if parts:
            on = {key: value for part in parts for key, value in part.on.items()}
            changes.append(Rule(parts[0].wording, on, {}))
    return changes


def _other_values(rules: Rules) -> list[Rule]:
    changes = []
    for name, key in rules.game.keys.items():
        if name not in rules.handicaps:  # one number for all would undo the handicap
            changes += [Rule(Wording(key.in_words(name, value)), {name: value}, {}) for value in key.design_values]
    return changes


def _borrowed(rules: Rules) -> list[Rule]:
    if rules.cards.is_own:  # the versions' rules are about other cards
        return []
    game, baseline = rules.game, rule_sets.baseline_of(rules)
    changes = []
    for version in game.versions(rules):
        if isinstance(version, str):
            its_rules = game.differences(resolve(version, rules.players), baseline)
            changes += [replace(rule, on=rule_sets.with_room(rules, rule.on)) for rule in its_rules]
    return changes


def possible_changes(rules: Rules, keep: Sequence[str]) -> list[Rule]:
    """Dropping one of the variant's rules, adding a house rule or a rule of another version, or another deal."""
    protected = [*_ALWAYS_KEPT, *(_spelled(rules, kept) for kept in keep)]
    seen = [rules.identity]
    found = []
    for change in _dropped(rules) + rule_sets.house_changes(rules) + _other_values(rules) + _borrowed(rules):
        if any(_touches(rules.cards, key, kept) for key in change.on for kept in protected):
            continue
        result = rules.changed(change.on)
        if result.is_valid and (identity := result.identity) not in seen:
            seen.append(identity)
            found.append(change)
    return found


def _applied(rules: Rules, changes: Sequence[Rule]) -> Rules:
    for change in changes:
        rules = rules.changed(change.on)
    return rules


def with_changes(rules: Rules, changes: Sequence[Rule]) -> Rules | None:
    """None if two of the changes set the same key, if one does nothing, or if the result cannot be played."""
    keys = [key for change in changes for key in change.on]
    result = _applied(rules, changes)
    if len(set(keys)) < len(keys) or not result.is_valid:
        return None
    for change in changes:
        without_it = _applied(rules, [other for other in changes if other is not change])
        if without_it.is_valid and play_alike(result, without_it):
            return None
    return result
