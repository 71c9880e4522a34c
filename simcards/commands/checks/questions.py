"""The checks of the commands that train no player of their own."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from simcards.analyses.balance import Balance
from simcards.analyses.cards.habits import taking_verbs
from simcards.analyses.cards.question import CardsQuestion
from simcards.analyses.compare.question import HANDS_TO_COMPARE, Compare
from simcards.analyses.duel import Duel
from simcards.analyses.experiments import dead_keys, rule_sets
from simcards.analyses.explore.question import Explore
from simcards.analyses.explore.switches import Switchboard
from simcards.analyses.impact.question import Impact, changed_one_by_one
from simcards.analyses.sweep import grid, grid_effects
from simcards.analyses.sweep.question import Sweep
from simcards.analyses.tournament.question import Tournament
from simcards.analyses.tune.question import TUNED_FILE, Tune
from simcards.commands import specs
from simcards.commands.job import (
    HANDS_FOR_AN_EDGE,
    USUAL_WORK,
    Checked,
    Job,
    as_list,
    rounded_hands,
    scaled_default,
    seats_as_text,
    small_share,
)
from simcards.commands.options import Spec, Variant
from simcards.sim.engine.game import LEARNT, GameType, Rules
from simcards.sim.games.registry import GAMES
from simcards.sim.rulefiles.layers import game_of, resolve
from simcards.sim.rulefiles.spelling import key_as_typed
from simcards.sim.rules.keys import Value, whole
from simcards.sim.support.errors import SimcardsError, option, suggest
from simcards.sim.support.shell import command_text, toml_text
from simcards.sim.support.words import encodable, key_and_value, listed
from simcards.strategies.built_in import brought, built_ins
from simcards.strategies.catalogue import (
    built_in_player,
    default_set,
    find,
    find_all,
    reference_player,
    refuse_namesakes,
    seat_all,
    told_apart,
    usual_player,
)
from simcards.strategies.definition import Strategy
from simcards.strategies.learning.player import features_of
from simcards.strategies.player import Entrant

_MOST_ENTRANTS = 30
_WORK_OF_TUNING = 7 * USUAL_WORK

_MOST_HANDS_FOR_TAKING = 700_000


def run(spec: specs.RunSpec) -> Job:
    if not isinstance(spec.totals, bool):
        raise SimcardsError(f"totals cannot be {spec.totals!r}. It takes True or False.")
    checked = Checked.of(spec)
    players = seat_all(spec.strategies, checked.rules)
    lineup, hands = checked.lineup(players), 100_000 * (HANDS_FOR_AN_EDGE if checked.is_for_an_edge else 1)
    if checked.game.is_unfamiliar and not checked.hands:
        hands = min(hands, rounded_hands(USUAL_WORK / lineup.cost / lineup.game.pace, checked.rules))
    budget = checked.budget(hands)
    settled = checked.settle(replace(spec, strategies=seats_as_text(players)), budget)
    return Job(settled, lineup, budget, None, only_totals=spec.totals)


def _replay_line(settled: Spec, players: Sequence[Entrant]) -> str:
    variant = settled.variant
    first_only = replace(settled, variant=variant[0] if isinstance(variant, (list, tuple)) else variant)
    seats = [option("strategies"), text] if (text := seats_as_text(players)) else []
    return command_text("replay", *first_only.table_words(), *seats, option("seed"), str(settled.seed))


def _seated(spec: specs.CompareSpec | specs.CardsSpec, checked: Checked) -> tuple[Entrant, ...]:
    if spec.learn:
        features_of(checked.game)
    return checked.seat(LEARNT if spec.learn and spec.strategies is None else spec.strategies)


def _without_each_rule(rules: Rules) -> list[Rules]:
    return [switch.without for switch in rule_sets.removals(rules)]


def compare(spec: specs.CompareSpec) -> Job:
    checked = Checked.of(spec)
    game, players = checked.game, _seated(spec, checked)
    refuse_namesakes([*default_set(game), *players])
    if spec.ladder and not game.reference:
        raise SimcardsError(
            f"Nobody has a choice to make in {game.title}, so it has no skill ladder. Leave out --ladder."
        )
    budget = checked.budget(HANDS_TO_COMPARE)
    question = Compare(checked.lineup(players), budget, checked.others, spec.ladder, spec.learn)
    lineup = question.lineup.beside([*_without_each_rule(checked.rules), *question.variants()])
    job = Job.asking(replace(question, lineup=lineup), replace(spec, strategies=checked.as_text(players)), checked)
    return replace(job, replay_line=_replay_line(job.spec, players))


def _methods(given: str | Sequence[str]) -> list[str]:
    named = as_list(given)
    for method in named or [""]:
        if method not in specs.METHODS:
            raise SimcardsError(f"Unknown method '{method}'. {suggest(str(method), specs.METHODS)}")
    return [method for method in specs.METHODS if method in named]


def _baseline(against: Variant | None, rules: Rules) -> Rules:
    if against is None:
        return rule_sets.baseline_of(rules)
    game, baseline = rules.game, resolve(against, rules.players, effects=rules.effects)
    if baseline.game != game:
        mend = f"Try --against {game.baseline}." if game.baseline else "Leave out --against."
        raise SimcardsError(f"{baseline.name} is not a variant of {game.title}. {mend}")
    if (baseline.cards.suits, baseline.cards.ranks) != (rules.cards.suits, rules.cards.ranks):
        raise SimcardsError(
            f"{baseline.name} and {rules.name} have different decks, so their rules cannot be mixed. "
            "Leave out --against, or name a variant with the same suits and ranks."
        )
    return baseline


def impact(spec: specs.ImpactSpec) -> Job:
    checked = Checked.of(spec)
    players = checked.seat(spec.strategies)
    methods = _methods(spec.methods)
    baseline = _baseline(spec.against, checked.rules)
    if methods != ["add"]:
        dead_keys.refuse_hidden_rules(checked.rules)
    lineup = checked.lineup(players, changed_one_by_one(checked.rules, baseline))
    budget = checked.budget(scaled_default(100_000, lineup))
    question = Impact(lineup, budget, baseline, methods, spec.against is not None)
    named = [] if len(methods) == len(specs.METHODS) else methods
    return Job.asking(question, replace(spec, strategies=checked.as_text(players), methods=named), checked)


def _price(given: str, rules: Rules, has_taking: bool) -> str:
    taking, name = rules.game.engine.taking, given.strip().lower().replace(" ", "_")
    if not taking or not has_taking:
        raise SimcardsError(
            f"In {rules.title} nobody takes cards by choice, so none has a price. A card is taken if a player picks it "
            "with self.choose, and it then moves into a zone of his."
        )
    numbers = taking.numbers(rules)
    if name not in numbers:
        mend = suggest(name, numbers) if numbers else "Give them one, as a column of their sheet."
        raise SimcardsError(f"The cards of {rules.title} have no number called '{given}'. {mend}")
    if max(numbers[name].values()) <= 0:
        raise SimcardsError(f"No card has a {name} above 0, so there is no range to look in. Give some a first guess.")
    return name


def cards(spec: specs.CardsSpec) -> Job:
    checked = Checked.of(spec)
    players = _seated(spec, checked)
    lineup = checked.lineup(players)
    usual_hands = 500_000 // (1 if lineup.game.is_unfamiliar else lineup.game.pace)
    verbs = taking_verbs(lineup)
    price = "" if spec.price is None else _price(str(spec.price), checked.rules, bool(verbs))
    budget = checked.budget(_MOST_HANDS_FOR_TAKING if verbs else scaled_default(usual_hands, lineup))
    spec = replace(spec, strategies=checked.as_text(players), price=price or None)
    return Job.asking(CardsQuestion(lineup, budget, verbs, price), spec, checked, USUAL_WORK * (2 if verbs else 1))


def sweep(spec: specs.SweepSpec) -> Job:
    checked = Checked.of(spec)
    size = checked.rules.players
    if not isinstance(spec.over, Mapping):
        raise SimcardsError(f"`over` takes a dict, such as {{'players': [2, 3, 4]}}, not {spec.over!r}.")
    given = [usual_player(checked.game)] if spec.strategies is None else find_all(spec.strategies, checked.game)
    if len(given) not in (1, 2, size):
        raise SimcardsError(
            f"{len(given)} strategies were given for {size} players. Give one for all, "
            "one for each, or one for seat 0 and one for the rest."
        )

    def rules_at(players: int, settings: Mapping[str, Value]) -> Rules:
        return resolve(
            spec.variant, players, {**checked.settings, **settings}, quiet=True, effects=checked.rules.effects
        )

    axes, players = grid.read_axes(spec.over, checked.rules, given)
    lineup = checked.lineup(grid.filling_table(players, checked.rules))
    lineup, points = grid.points_of(axes, lineup, players, rules_at)
    if len(given) == 2 and not any(point.table.rules.has_rivals for point in points):
        raise SimcardsError(
            f"{checked.rules.name} has no rivals, so there is no seat for {given[-1].label}. Give one strategy."
        )
    grid_effects.refuse_dead_axes(axes, points)
    question = Sweep(lineup, checked.budget(100_000), axes, points)
    over = {key_as_typed(axis.column, checked.rules.cards): ",".join(map(toml_text, axis.values)) for axis in axes}
    return Job.asking(question, replace(spec, strategies=checked.as_text(given), over=over), checked)


def _usual_entrants(game: GameType) -> list[Entrant]:
    """Asked who plays best, we cannot leave out the expert."""
    experts = [built_in_player(game, name) for name in built_ins(game) if name == "expert"]
    return [*default_set(game), reference_player(game), *experts]


def tournament(spec: specs.TournamentSpec) -> Job:
    checked = Checked.of(spec)
    checked.require_choices()
    entered = _usual_entrants(checked.game) if spec.strategies is None else find_all(spec.strategies, checked.game)
    players = list({player.label: player for player in entered}.values())
    if not 2 <= len(players) <= _MOST_ENTRANTS:
        raise SimcardsError(
            f"A tournament takes 2 to {_MOST_ENTRANTS} different strategies, not {len(players)}. Change --strategy."
        )
    base = checked.lineup(checked.seat("random"), checked.others)
    slowest = max(players, key=lambda player: player.cost)
    budget = checked.budget(scaled_default(200_000, base.one_among(players[0], slowest)))
    if any(rules.sides != checked.rules.sides for rules in checked.others):
        raise SimcardsError(
            "These variants have different teams, so their wins cannot be set side by side. Rate each alone."
        )
    question = Tournament(base, budget, rule_sets.named_apart([checked.rules, *checked.others]), players)
    return Job.asking(question, replace(spec, strategies=seats_as_text(players)), checked)


def _margin(given: object, rules: Rules) -> float | None:
    """None for points whose margin is left to their spread."""
    if not rules.payoff.is_points:
        return small_share("margin", given)
    if given is specs.USUAL_MARGIN:
        return None
    if isinstance(given, bool) or not isinstance(given, (int, float)) or not 0 < given < math.inf:
        raise SimcardsError(f"margin cannot be {given!r}. It takes a number of {rules.payoff.plural} above 0.")
    return float(given)


def duel(spec: specs.DuelSpec) -> Job:
    checked = Checked.of(spec)
    checked.require_choices()
    a, b = told_apart([find(spec.a, checked.game), find(spec.b, checked.game)])
    margin = _margin(spec.margin, checked.rules)
    lineup = checked.lineup(checked.one_among(a, b))
    question = Duel(lineup, checked.budget(scaled_default(10_000_000, lineup)), a, b, margin)
    spec = replace(spec, a=a.argument, b=b.argument, margin=margin or 0.0)
    if checked.rules.has_rivals:
        return Job.asking(question, spec, checked)
    part_of_a = min(1.0, lineup.cost / lineup.all_playing(b).cost)  # the question counts only the work of its lineup
    return replace(Job.asking(question, spec, checked, USUAL_WORK * part_of_a), unseated=[b])


def _most_tunable(game: GameType) -> Strategy:
    """An expert's parameters only switch its habits off."""
    built_in = {name: strategy for name, strategy in built_ins(game).items() if name != "expert"}
    plain = [strategy for strategy in (built_in | brought(game)).values() if not strategy._definition.is_search]
    plain = [strategy for strategy in plain if not strategy._definition.make_entrant]
    return max(plain, key=lambda strategy: len(strategy.parameters))


def tune(spec: specs.TuneSpec) -> Job:
    checked = Checked.of(spec)
    checked.require_choices()
    game = checked.game
    hero = find(_most_tunable(game) if spec.strategy is None else spec.strategy, game)
    field = find(spec.against, game) if spec.against else reference_player(game)
    hero, field = told_apart([hero, field])
    if not hero.strategy.parameters or hero.definition.make_entrant:
        other = _most_tunable(game)
        mend = f"Try {other}, or give your function" if other.parameters else "Write a strategy, and give its function"
        raise SimcardsError(f"{hero.label} has no parameters to tune. {mend} arguments with defaults.")
    generations = whole("generations", spec.generations, 1, 10_000)
    lineup = checked.lineup(checked.one_among(hero, field))
    question = Tune(lineup, checked.budget(scaled_default(32_000, lineup)), hero, field, generations)
    spec = replace(spec, strategy=hero.argument, against=field.argument, generations=generations)
    job = Job.asking(question, spec, checked, _WORK_OF_TUNING)
    return replace(job, duel=(TUNED_FILE, field.argument), unseated=[] if checked.rules.has_rivals else [field])


def _switch_as_typed(text: str, rules: Rules) -> str:
    key, equals, value = key_and_value(text)
    return f"{key_as_typed(key, rules.cards)}={value}" if equals else text


def explore(spec: specs.ExploreSpec) -> Job:
    checked = Checked.of(spec)
    players = checked.seat(spec.strategies)
    board = Switchboard(spec.variant, checked.settings, checked.rules)
    toggles = board.toggles(as_list(spec.switches or ()))
    combinations = board.combinations(toggles)
    singles = [rules for ticks, rules in combinations.items() if sum(ticks) == 1 and isinstance(rules, Rules)]
    lineup = checked.lineup(players, singles)
    budget = checked.budget(scaled_default(min(200_000, 2_400_000 // len(combinations)), lineup))
    spec = replace(
        spec,
        strategies=checked.as_text(players),
        switches=[_switch_as_typed(toggle.text, checked.rules) for toggle in toggles],
    )
    return Job.asking(Explore(lineup, budget, toggles, combinations), spec, checked)


def _family_names(spec: specs.BalanceSpec) -> list[str]:
    if not isinstance(spec.family, Mapping) or len(spec.family) < 2:
        example = "{'parent': 'expert', 'child': 'beginner'}"
        raise SimcardsError(f"Name two players or more, as in --player child=beginner; in Python, {example}.")
    for name in spec.family:
        if not isinstance(name, str) or not name.strip() or name != name.strip() or "=" in name:
            raise SimcardsError(f"A player cannot be called {name!r}. Give a name without = or outer spaces.")
    if spec.players not in (None, len(spec.family)):
        raise SimcardsError(f"{len(spec.family)} players are named, not {spec.players}. Leave out --players.")
    return [encodable(name) for name in spec.family]


def balance(spec: specs.BalanceSpec) -> Job:
    names, game = _family_names(spec), game_of(spec.variant)
    if not game.handicaps:
        able = listed((other.title for other in GAMES.values() if other.handicaps), "or")
        raise SimcardsError(f"{game.title} cannot deal each player his own number of cards. Pick a variant of {able}.")
    deal_key = game.handicaps.deal_key
    checked = Checked.of(replace(spec, players=len(names)))
    if game.teams(checked.rules):
        raise SimcardsError("Partners win together, so a handicap cannot even out single players. Leave out the teams.")
    if isinstance(checked.rules[deal_key], tuple):
        raise SimcardsError(f"{deal_key} is a list, but balance starts from an even deal. Set it to one number.")
    players = told_apart([find(strategy, game) for strategy in spec.family.values()])
    lineup = checked.lineup(players)
    question = Balance(lineup, checked.budget(scaled_default(600_000, lineup)), names)
    family = {name: player.argument for name, player in zip(spec.family, players, strict=True)}
    return Job.asking(question, replace(spec, family=family), checked)
