"""Which variants and single rules an experiment switches between, and the valid games that result."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.layers import at_table, house_rules, resolve, respecting_deck
from simcards.sim.rules.keys import TWO_PLAYERS, Value, is_card_key
from simcards.sim.rules.single_rule import Changes, Rule, Wording, spell_changes
from simcards.sim.storage.manifest import StoredValue
from simcards.sim.support.words import listed, uncapital


@dataclass(frozen=True)
class Switch:
    """A rule, and the games with it and without it."""

    name: str
    keys: str
    with_it: Rules
    without: Rules
    wording: Wording


def named_apart(variants: Sequence[Rules]) -> list[Rules]:
    """Each different variant once, under a name of its own."""
    seen: list[Rules] = []
    found = []
    for rules in variants:
        namesakes = [other for other in seen if other.name == rules.name]
        if all(other.values != rules.values for other in namesakes):
            seen.append(rules)
            found.append(replace(rules, name=f"{rules.name} #{len(namesakes) + 1}") if namesakes else rules)
    return found


def _with_defaults(rules: Rules) -> Rules:
    """A key keeps its value if the table does not allow its default."""
    for key, default in (rules.game.defaults | dict.fromkeys(filter(is_card_key, rules.values))).items():
        if (changed := rules.changed({key: default})).is_valid:
            rules = changed
    return rules


def baseline_of(rules: Rules) -> Rules:
    game = rules.game
    if not game.baseline:
        return _with_defaults(replace(rules, name=game.name, title=game.title))
    usual = replace(resolve(game.baseline, rules.players), given=rules.given)
    return game.custom_deck.baseline(rules, usual) if game.custom_deck and rules.cards.is_own else usual


def with_room(rules: Rules, changes: Changes) -> Changes:
    """`changes`, and the switching off of whatever they exclude."""
    card_rules = rules.game.card_rules
    return card_rules.make_room(rules, changes) if card_rules else changes


def own_rules(rules: Rules) -> list[Rule]:
    """A variant's rules: against the game's baseline, or each key against its other values."""
    game = rules.game
    others = game.other_values(rules)
    found = [rule for rule in game.differences(rules, baseline_of(rules)) if not rule.on.keys() & others.keys()]
    for key, values in others.items():
        for value in values:
            other = rules.changed({key: value})
            wording = rules.wording_against(other, key)
            found.append(Rule(wording, {key: rules[key]}, {key: value}, rival=other.in_words(key)))
    return found


def what_differs(rules: Rules, other: Rules) -> list[Wording]:
    """What a player of `other` would have to be told, to play `rules`."""
    if (rules.cards.suits, rules.cards.ranks) != (other.cards.suits, other.cards.ranks):
        return [Wording("another deck, with its own rules")]
    return [rule.wording for rule in rules.game.differences(rules, other)]


def changed_keys(rules: Rules, start: Rules) -> dict[str, StoredValue | None]:
    """For storing rules beside those that they come from. None takes a key away."""
    keys = dict.fromkeys([*start.values, *rules.values])
    return {key: rules.values.get(key) for key in keys if rules.values.get(key) != start.values.get(key)}


def with_changed_keys(start: Rules, changes: Mapping[str, StoredValue | None]) -> Rules:
    values = {**start.values, **cast(Changes, changes)}
    return replace(start, values={key: value for key, value in values.items() if value is not None})


def without(rules: Rules, single: Sequence[Rule], removed: Collection[str]) -> Rules:
    """`rules` less those that are named, and less any that need them."""
    for rule in single:
        if rule.name in removed or any(needed in removed for needed in rule.needs):
            rules = rules.changed(rule.off)
    return rules


def removals(rules: Rules) -> list[Switch]:
    """Each of a variant's rules switched off alone."""
    single = own_rules(rules)
    switches = []
    for rule in single:
        keys = ", ".join(other.keys for other in single if other is rule or rule.name in other.needs)
        switches.append(Switch(rule.name, keys, rules, without(rules, single, {rule.name}), rule.wording))
    return [switch for switch in switches if switch.without.is_valid]


def _house_change(rules: Rules, name: str, keys: Mapping[str, Value]) -> Rule:
    leaving = rules.game.leaving
    changes = dict(with_room(rules, respecting_deck(rules, at_table(keys, rules.players))))
    for key, value in at_table(keys, 2).items():
        counts_for_two = leaving and leaving.changes_for_two(key) and key not in changes
        if counts_for_two and rules.when_two_remain().values.get(key) != value:
            changes[TWO_PLAYERS + key] = value
    on = {key: value for key, value in changes.items() if (rules.values.get(key) or None) != (value or None)}
    return Rule(Wording(name), on, {key: rules.values.get(key) for key in on})


def house_changes(rules: Rules) -> list[Rule]:
    """Each house rule as it would change `rules`. Left out are those for cards that it lacks, or for matches."""
    found = []
    for name, layer in house_rules(rules.game).items():
        problems: list[str] = []
        keys = layer.read(rules.game, rules.cards, problems)
        if not problems and not any(key.startswith("match.") for key in keys):
            found.append(_house_change(rules, name, keys))
    return found


def _only_makes_room(rule: Rule) -> bool:
    return all(is_card_key(key) and not value for key, value in rule.on.items())


def _addition(rules: Rules, house: Rule, deck: Changes) -> Switch:
    """A house rule, added to a game that already has the deck that it needs."""
    game = rules.game
    before, after = rules.changed(deck), rules.changed(house.on)
    parts = [rule for rule in game.differences(after, before) if not _only_makes_room(rule)]
    words = "; ".join(rule.name for rule in parts) or house.name
    name = f"{words} (given: {listed(map(before.in_words, deck))})" if deck else words
    own_keys = {key: value for key, value in house.on.items() if key not in deck}
    title = uncapital(str(house_rules(game)[house.name].top("title")))
    return Switch(name, spell_changes(own_keys), after, before, Wording(words if parts else title))


def additions(rules: Rules) -> list[Switch]:
    """Each house rule switched on alone. A change to the deck comes first, as a rule of its own."""
    found = {}
    for house in house_changes(rules):
        deck = {key: value for key, value in house.on.items() if key.startswith("deck.")}
        for key, value in deck.items():
            larger = rules.changed({key: value})
            name = larger.in_words(key)
            found[key] = Switch(name, spell_changes({key: value}), larger, rules, Wording(name))
        found[house.name] = _addition(rules, house, deck)
    return [switch for switch in found.values() if switch.with_it.is_valid and switch.without.is_valid]
