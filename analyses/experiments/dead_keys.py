"""Keys and rules whose measurement would mislead: those that change nothing, and those that change more than told."""

from collections.abc import Mapping, Sequence

from simcards.analyses.experiments import rule_sets
from simcards.analyses.experiments.rule_sets import Switch
from simcards.sim.engine.game import Json, Rules
from simcards.sim.rulefiles.overridden_keys import why_hidden
from simcards.sim.rules.single_rule import Rule
from simcards.sim.support.errors import refuse_all
from simcards.sim.support.words import counted


def as_played(rules: Rules) -> dict[str, Json]:
    """Their identity without the aim, and with the packs that the table gets in place of those that were asked for."""
    without_aim = {key: value for key, value in rules.identity.items() if key not in ("aim", "given")}
    return without_aim | {"deck.packs": rules.game.packs(rules)}


def _without_idle_stack(card: Json) -> Json:
    """A card that draws nothing has nothing to stack."""
    if isinstance(card, Mapping) and not card.get("draw"):
        return {key: value for key, value in card.items() if key != "stack"}
    return card


def what_counts(rules: Rules) -> dict[str, Json]:
    """Their identity, less all that can change no hand."""
    idle = rules.game.idle_keys(rules)
    return {key: _without_idle_stack(value) for key, value in as_played(rules).items() if key not in idle}


def play_alike(one: Rules, other: Rules) -> bool:
    """Whether the rules alone show that no hand could ever go differently."""
    return what_counts(one) == what_counts(other)


def make_the_same_matches(one: Rules, other: Rules) -> bool:
    return play_alike(one, other) and one.scoring == other.scoring


def _hidden_in(rules: Rules, rule: Rule) -> dict[str, str]:
    """Why each key of a rule is hidden, if all are."""
    reasons = {key: reason for key in rule.on if rule.on[key] and (reason := why_hidden(rules, key))}
    return reasons if len(reasons) == len(rule.on) else {}


def hidden_rules(rules: Rules) -> dict[str, str]:
    """For each of a variant's rules that reaches no card, by its name: a sentence that says why."""
    found = {}
    for rule in rule_sets.own_rules(rules):
        for key, reason in _hidden_in(rules, rule).items():
            found[rule.name] = f"{key} changes no rule: {reason}."
    return found


def refuse_hidden_rules(rules: Rules) -> None:
    """Removing such a rule would show nothing, and removing one that hides it would bring it back."""
    mend = "Switch it off in the variant, or remove the keys that hide it."
    refuse_all([f"{sentence} {mend}" for sentence in hidden_rules(rules).values()])


def deck_note(name: str, with_it: Rules, without: Rules) -> str | None:
    """If a change brings in or takes out a pack without saying so."""
    packs_with, packs_without = (rules.game.packs(rules) for rules in (with_it, without))
    if packs_with == packs_without or with_it.values.get("deck.packs") != without.values.get("deck.packs"):
        return None
    return (
        f"“{name}” also changes the deck: the table needs {counted(packs_with, 'pack')} with it, "
        f"and {counted(packs_without, 'pack')} without. Its figures include that."
    )


def deck_notes(switches: Sequence[Switch]) -> list[str]:
    notes = (deck_note(switch.name, switch.with_it, switch.without) for switch in switches)
    return [note for note in notes if note]
