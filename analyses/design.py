"""Searching for the rules that give a wanted game."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from simcards.analyses import rule_sets
from simcards.analyses.estimates import Estimate
from simcards.analyses.lab import Budget, Lab, Profile
from simcards.analyses.tables import Findings, lines_of
from simcards.analyses.tune import other_seed
from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.game import Game, Metric, game_named
from simcards.sim.lineup import Lineup
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.rulefiles.spelling import card_target, find_key, plain_key
from simcards.sim.rulefiles.writing import as_toml
from simcards.sim.rules import Rule, Rules

FINALISTS = 5
MOST_STALLED = 0.01
_SCREEN = 400  # hands that show whether a variant stalls, before time is spent on it
_CONFIRM = 5
_FIXED = ("lapses", "play.max_turns")

Choice = tuple[int, ...]  # indexes of changes, rising


def find_metric(game: Game, name: str) -> Metric:
    known = {metric.name: metric for metric in game.metrics}
    if plain_key(name) not in known:
        raise SimcardsError(f"Unknown metric '{name}' for {game.title}. {suggest(name, known)}")
    return known[plain_key(name)]


def size_of(metric: Metric, value: float) -> float:
    """An edge is as unfair in one direction as in the other."""
    return abs(value) if metric.kind == "edge" else value


@dataclass(frozen=True)
class Wish:
    metric: Metric
    at_most: bool
    limit: float

    @classmethod
    def read(cls, game: Game, text: str) -> "Wish":
        found = re.fullmatch(r"\s*([\w-]+)\s*(<=?|>=?|≤|≥)\s*(-?(?:\d+\.?\d*|\.\d+))\s*(%?)\s*", str(text))
        if not found:
            raise SimcardsError(
                f"Cannot read the wish '{text}'. Write a metric, <= or >=, and a number, as in \"turns<=45\"."
            )
        return cls(find_metric(game, found[1]), found[2][0] in "<≤", float(found[3]) / (100 if found[4] else 1))

    def __str__(self) -> str:
        return f"{self.metric.name}{'<=' if self.at_most else '>='}{self.limit:g}"

    def miss(self, value: float) -> float:
        """By how much a value falls short, relative to the limit."""
        over = (size_of(self.metric, value) - self.limit) * (1 if self.at_most else -1)
        return max(0.0, over) / max(abs(self.limit), 0.02 if self.metric.share else 1.0)


@dataclass(frozen=True)
class Goal:
    wishes: tuple[Wish, ...]
    metric: Metric | None
    sign: int  # 1 to maximise, -1 to minimise

    def miss(self, metrics: dict[str, Estimate]) -> float:
        stalling = 100.0 if metrics["stalled"].value >= MOST_STALLED else 0.0
        return stalling + sum(wish.miss(metrics[wish.metric.name].value) for wish in self.wishes)

    def surely_met(self, metrics: dict[str, Estimate]) -> bool:
        ends = ((wish, end) for wish in self.wishes for end in metrics[wish.metric.name].interval())
        return not self.miss(metrics) and not any(math.isnan(end) or wish.miss(end) for wish, end in ends)

    def merit(self, metrics: dict[str, Estimate]) -> float:
        """Between -1 and 1 for a variant that meets the wishes, and lower the further one is from them."""
        if miss := self.miss(metrics):
            return -2.0 - miss
        value = self.sign * size_of(self.metric, metrics[self.metric.name].value) if self.metric else 0.0
        return value / (1 + abs(value))


def _protected(game: Game, keep: Sequence[str]) -> list[str]:
    def spelled(key: str) -> str:
        parts = plain_key(key).split(".")
        if len(parts) == 2 and parts[0] == "cards" and game.card_keys:
            return f"cards.{card_target(parts[1])}"
        return (
            parts[0]
            if len(parts) == 1 and any(name.startswith(f"{parts[0]}.") for name in game.keys)
            else find_key(game, key)[0]
        )

    return [*_FIXED, *map(spelled, keep)]


def _touches(changed: str, kept: str) -> bool:
    """A key of one face also touches the same key of its rank."""
    return any(
        f"{key}.".startswith(f"{kept}.") for key in (changed, re.sub(r"^(cards\.\w+?)[CDHS]\.", r"\1.", changed))
    )


def possible_changes(rules: Rules, keep: Sequence[str]) -> list[Rule]:
    """Dropping one of the variant's rules, adding a house rule or a rule of another version, or another deal."""
    game, single = game_named(rules.game), rule_sets.own_rules(rules)
    dropped = (game.differences(rule_sets.without(rules, single, {rule.name}), rules) for rule in single)
    changes = [
        Rule(parts[0].name, {k: v for part in parts for k, v in part.on.items()}, {}) for parts in dropped if parts
    ]
    changes += rule_sets.house_changes(rules).values()
    changes += [
        Rule(game.name_setting(key, value), {key: value}, {})
        for key, values in game.design_values.items()
        for value in values
    ]
    baseline = rule_sets.baseline_of(rules)
    for version in game.versions(rules):
        if isinstance(version, str):
            borrowed = game.differences(resolve(version, rules.players), baseline)
            changes += [replace(rule, on=game.make_room(rules, rule.on)) for rule in borrowed]
    kept, seen, found = _protected(game, keep), [game.deciding(rules)], []
    for change in changes:
        result = rules.changed(change.on)
        allowed = not any(_touches(key, other) for key in change.on for other in kept)
        if allowed and rule_sets.is_valid(result) and game.deciding(result) not in seen:
            seen.append(game.deciding(result))
            found.append(change)
    return found


def _variant(rules: Rules, changes: Sequence[Rule]) -> Rules | None:
    keys = [key for change in changes for key in change.on]
    for change in changes:
        rules = rules.changed(change.on)
    return rules if len(set(keys)) == len(keys) and rule_sets.is_valid(rules) else None


def _explore(
    lab: Lab, lineup: Lineup, changes: Sequence[Rule], goal: Goal, most: int, trials: int, hands: int
) -> dict[Choice, Profile]:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    sampler = optuna.samplers.TPESampler(seed=lineup.seed % 2**32, n_startup_trials=min(30, trials // 4))
    study = optuna.create_study(direction="maximize", sampler=sampler)
    options = [-1, *range(len(changes))]  # -1 changes nothing
    # Each change alone comes first, so that the sampler starts from what each does.
    for index in options[: max(1, trials // 3)]:
        study.enqueue_trial({f"change {slot}": index if slot == (index + 1) % most else -1 for slot in range(most)})
    needs_skill = any(
        metric and metric.kind == "skill" for metric in (goal.metric, *(wish.metric for wish in goal.wishes))
    )
    lab.runner.progress.expect(trials * hands * (1 + needs_skill))
    tried: dict[Choice, Profile] = {}
    for _ in range(4 * trials):
        trial = study.ask()
        picked = tuple(sorted({trial.suggest_categorical(f"change {slot}", options) for slot in range(most)} - {-1}))
        rules = _variant(lineup.rules, [changes[index] for index in picked])
        fresh = rules and picked not in tried
        if rules and fresh:
            table = replace(lineup, rules=rules)
            screened = lab.profile(table, min(hands, _SCREEN), skill=False)()
            stalls = screened.metrics["stalled"].value > 5 * MOST_STALLED
            tried[picked] = lab.profile(table, min(hands, _SCREEN) if stalls else hands, needs_skill)()
            lab.forget()
        # Telling a repeat its true worth again would only draw the sampler back to it.
        study.tell(trial, goal.merit(tried[picked].metrics) if fresh else -1000.0)
        if len(tried) >= trials:
            break
    return tried


def design(
    lab: Lab, lineup: Lineup, changes: Sequence[Rule], goal: Goal, most: int, trials: int, budget: Budget
) -> Findings:
    tried = _explore(lab, lineup, changes, goal, most, trials, budget.hands)
    # A change that never came into play only pads a simpler variant.
    distinct = {tried[choice].fingerprints: choice for choice in sorted(tried, key=len, reverse=True)}
    ranked = sorted(distinct.values(), key=lambda choice: (-goal.merit(tried[choice].metrics), len(choice)))
    names = {choice: "; ".join(changes[index].name for index in choice) or "no change" for choice in tried}
    variants = {
        choice: _variant(lineup.rules, [changes[index] for index in choice]) or lineup.rules
        for choice in ((), *ranked[: FINALISTS + 2])
    }
    fresh = replace(lineup, seed=other_seed(lineup.seed, 0))

    def confirm(hands: int) -> Callable[[], Findings]:
        ending = {choice for choice in variants if tried[choice].metrics["stalled"].value <= 5 * MOST_STALLED}
        asked = {
            c: lab.profile(replace(fresh, rules=rules), hands if c in ending else _SCREEN)
            for c, rules in variants.items()
        }

        def read() -> Findings:
            metrics = {choice: profile().metrics for choice, profile in asked.items()}
            fit = [choice for choice in ranked[: FINALISTS + 2] if metrics[choice]["stalled"].value < MOST_STALLED]
            best = sorted(fit, key=lambda choice: (-goal.merit(metrics[choice]), len(choice)))[:FINALISTS]
            found = Findings({"start": lines_of({}, metrics[()])})
            for rank, choice in enumerate(best, 1):
                file, own = f"design-{rank}.toml", metrics[choice]
                keys = {
                    "variant": file,
                    "changes": names[choice],
                    "meets": not goal.miss(own),
                    "surely": goal.surely_met(own),
                }
                rules = replace(
                    variants[choice],
                    title=f"{lineup.rules.title[:180]}, design {rank}",
                    description=names[choice][:2000],
                )
                found |= Findings({"design": lines_of(keys, own)}, files={file: as_toml(rules)})
            return found

        return read

    searched = [
        replace(line, estimate=replace(line.estimate, tested=False))
        for choice, profile in tried.items()
        for line in lines_of({"changes": names[choice], "meets": not goal.miss(profile.metrics)}, profile.metrics)
    ]
    facts = {
        "wishes": [{"metric": wish.metric.name, "at_most": wish.at_most, "limit": wish.limit} for wish in goal.wishes],
        "objective": goal.metric and goal.metric.name,
        "sign": goal.sign,
        "most_changes": most,
        "variants_tried": len(tried),
    }
    return lab.run([confirm], Budget(_CONFIRM * budget.hands, budget.precision)) | Findings(
        {"trials": searched}, facts=facts
    )
