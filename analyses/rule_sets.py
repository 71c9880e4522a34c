"""Which single rules an experiment switches, and the valid games that result."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from simcards.sim.game import game_named
from simcards.sim.rulefiles.layers import at_table, house_rules, resolve
from simcards.sim.rules import Rule, Rules


@dataclass(frozen=True)
class Switch:
    """A rule, and the games with it and without it."""

    name: str
    keys: str
    with_it: Rules
    without: Rules


def is_valid(rules: Rules) -> bool:
    return not game_named(rules.game).problems(rules)


def baseline_of(rules: Rules) -> Rules:
    return resolve(game_named(rules.game).baseline, rules.players)


def own_rules(rules: Rules) -> list[Rule]:
    """A variant's rules: against the game's baseline, or each key against its other values."""
    game = game_named(rules.game)
    others = game.other_values(rules)
    found = [rule for rule in game.differences(rules, baseline_of(rules)) if not rule.on.keys() & others.keys()]
    for key, values in others.items():
        for value in values:
            name = f"{game.name_setting(key, rules[key])} (not: {game.name_setting(key, value)})"
            found.append(Rule(name, {key: rules[key]}, {key: value}))
    return found


def without(rules: Rules, single: Sequence[Rule], removed: Collection[str]) -> Rules:
    """`rules` less those that are named, and less any that need them."""
    for rule in single:
        if rule.name in removed or any(needed in removed for needed in rule.needs):
            rules = rules.changed(rule.off)
    return rules


def keys_switched(rule: Rule, single: Sequence[Rule]) -> str:
    return ", ".join(other.keys for other in single if other is rule or rule.name in other.needs)


def removals(rules: Rules) -> list[Switch]:
    single = own_rules(rules)
    switches = (
        Switch(rule.name, keys_switched(rule, single), rules, without(rules, single, {rule.name})) for rule in single
    )
    return [switch for switch in switches if is_valid(switch.without)]


def house_changes(rules: Rules) -> dict[str, Rule]:
    """Each house rule as it would change `rules`."""
    game, found = game_named(rules.game), {}
    for name, layer in house_rules(game).items():
        wanted = at_table(layer.read(game, []), rules.players)
        # A house rule asks for enough jokers or packs; it takes none away.
        wanted |= {key: max(value, rules[key]) for key, value in wanted.items() if key.startswith("deck.")}
        on = {
            key: value
            for key, value in game.make_room(rules, wanted).items()
            if (rules.values.get(key) or None) != (value or None)
        }
        found[name] = Rule(name, on, {key: rules.values.get(key) for key in on})
    return found


def _only_makes_room(rule: Rule) -> bool:
    return all(key.startswith("cards.") and not value for key, value in rule.on.items())


def additions(rules: Rules) -> list[Switch]:
    """Each house rule switched on alone. A change to the deck comes first, as a rule of its own."""
    game, found = game_named(rules.game), {}
    for name, house in house_changes(rules).items():
        deck = {key: value for key, value in house.on.items() if key.startswith("deck.")}
        rest = Rule(name, {key: value for key, value in house.on.items() if key not in deck}, {})
        larger, whole = rules.changed(deck), rules.changed(house.on)
        for key, value in deck.items():
            found[key] = Switch(
                game.name_setting(key, value), Rule("", {key: value}, {}).keys, rules.changed({key: value}), rules
            )
        names = [rule.name for rule in game.differences(whole, larger) if not _only_makes_room(rule)]
        given = "".join(f", given {game.name_setting(key, value)}" for key, value in deck.items())
        title = "; ".join(names) or name
        found[name] = Switch(title if ", given " in title else title + given, rest.keys, whole, larger)
    return [switch for switch in found.values() if is_valid(switch.with_it) and is_valid(switch.without)]
