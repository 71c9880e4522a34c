"""The check of `design`."""

from collections.abc import Mapping
from dataclasses import replace

from simcards.analyses.design.question import Design
from simcards.analyses.design.rule_changes import possible_changes
from simcards.analyses.design.spaces import Grid, RuleChanges, Space
from simcards.analyses.design.wishes import Goal, Wish, find_metric
from simcards.analyses.experiments import dead_keys
from simcards.analyses.experiments.card_counts import SLOWER_WITH_EVENTS
from simcards.analyses.sweep.grid import read_values
from simcards.commands import specs
from simcards.commands.job import Checked, Job, as_list, scaled_default
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.overridden_keys import why_absent, why_hidden
from simcards.sim.rulefiles.spelling import find_key, key_as_typed, plain_key
from simcards.sim.rules.keys import CardKey, Value, whole
from simcards.sim.rules.own_effects import PARAMETERS
from simcards.sim.support.errors import SimcardsError, refuse_all, suggest
from simcards.sim.support.shell import toml_text


def _goal(spec: specs.DesignSpec, checked: Checked) -> Goal:
    rules, own = checked.rules, {metric.name: metric.meaning for metric in checked.metrics}
    wishes = tuple(Wish.read(rules, text, own) for text in as_list(spec.want))
    objective = spec.maximise or spec.minimise
    if (spec.maximise and spec.minimise) or not (wishes or objective):
        raise SimcardsError(
            'Say what you want: --want, such as "turns<=45", and at most one of --maximise and --minimise.'
        )
    return Goal(wishes, find_metric(rules, objective, own) if objective else None, -1 if spec.minimise else 1)


def _values_by_key(vary: object, rules: Rules) -> dict[str, tuple[Value, ...]]:
    if not isinstance(vary, Mapping):
        raise SimcardsError(f"`vary` takes a dict, such as {{'cards.A.draw': [1, 2, 3]}}, not {vary!r}.")
    parameters = {name: kind for effect in rules.effects for name, kind in effect.keys.items()}
    found = {}
    for key, given in vary.items():
        if plain_key(str(key)) == "players":
            raise SimcardsError("players is no rule, so design cannot vary it. Use sweep with --over players=2..8.")
        name, kind = find_key(rules.game, str(key), rules.cards)
        if name.startswith(PARAMETERS) and name not in parameters:
            raise SimcardsError(f"{name} is no parameter of an effect that was given. {suggest(name, parameters)}")
        values = [parameters.get(name, kind).check(name, value) for value in read_values(given, name)]
        if not values or name in found:
            raise SimcardsError(f"Give {key} once, with at least one value, as in --vary cards.A.draw=1..6.")
        found[name] = tuple(dict.fromkeys(values))
    return found


def _why_dead(key: str, values: tuple[Value, ...], ends: list[Rules]) -> str | None:
    """If all its values give one game, whether the other keys are at their first values or at their last."""
    playable = [[one for value in values if (one := end.changed({key: value})).is_valid] for end in ends]
    if any(len(row) < 2 or not all(dead_keys.play_alike(row[0], one) for one in row) for row in playable):
        return None
    idle = ends[-1].game.idle_keys(ends[-1]).get(key)
    return why_hidden(ends[-1], key) or why_absent(ends[-1], key) or idle or "all its values give the same game"


def _grid(spec: specs.DesignSpec, rules: Rules) -> Grid:
    if spec.keep:
        raise SimcardsError("--vary changes no other key, so --keep has nothing to protect. Leave it out.")
    values = _values_by_key(spec.vary, rules)
    ends = [rules.changed({key: its[end] for key, its in values.items()}) for end in (0, -1)]
    dead = {key: reason for key in values if (reason := _why_dead(key, values[key], ends))}
    refuse_all([f"Varying {key} changes no hand: {reason}. Leave it out." for key, reason in dead.items()])
    most_changes = len(values) if spec.changes is specs.USUAL_CHANGES else whole("changes", spec.changes, 1, 20)
    grid = Grid(rules, most_changes, values)
    if not any(grid.candidate(picked) for picked in grid.first_picks(spec.trials) if picked):
        problems = [problem for end in ends for problem in rules.game.problems(end)]
        raise SimcardsError(f"--vary leaves no other variant to try. {''.join(problems[:1])}".strip())
    return grid


def _rule_changes(spec: specs.DesignSpec, rules: Rules) -> RuleChanges:
    most = int(whole("changes", spec.changes, 1, 20))
    dead_keys.refuse_hidden_rules(rules)
    changes = possible_changes(rules, as_list(spec.keep))
    if not changes and not spec.keep:
        raise SimcardsError(f"{rules.game.title} has no rule that design could change.")
    if not changes:
        raise SimcardsError("--keep leaves nothing to change. Protect fewer keys.")
    return RuleChanges(rules, most, changes)


def _as_typed(space: Space) -> dict[str, object] | None:
    if not isinstance(space, Grid):
        return None
    return {key_as_typed(key, space.rules.cards): ",".join(map(toml_text, its)) for key, its in space.values.items()}


def design(spec: specs.DesignSpec) -> Job:
    checked = Checked.of(spec)
    players, goal, keep = checked.seat(spec.strategies), _goal(spec, checked), as_list(spec.keep)
    spec = replace(spec, trials=whole("trials", spec.trials, 1, 100_000))
    space = _grid(spec, checked.rules) if spec.vary else _rule_changes(spec, checked.rules)
    lineup = checked.lineup(players, space.single_changes)
    usual_hands = 100_000 // (SLOWER_WITH_EVENTS if goal.about_cards else 1)
    budget = checked.budget(scaled_default(usual_hands, lineup))
    question = Design(lineup, budget, space, goal, spec.trials, spec.maximise, spec.minimise, keep)
    objective = goal.objective.name if goal.objective else None
    spec = replace(
        spec,
        strategies=checked.as_text(players),
        want=[str(wish) for wish in goal.wishes],
        maximise=objective if spec.maximise else None,
        minimise=objective if spec.minimise else None,
        keep=keep,
        vary=_as_typed(space),
        changes=space.most_changes,
    )
    card_metrics = {name: checked.rules.cards.name_of(CardKey.of(name).target) for name in goal.about_cards}
    return replace(Job.asking(question, spec, checked), card_metrics=card_metrics)
