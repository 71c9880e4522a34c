"""`impact`, `sweep`, `tournament`, `duel` and `match`. Their common options are in docs/python.md."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from simcards.analyses import duel as duelling
from simcards.analyses import impact as attribution
from simcards.analyses import match as matches
from simcards.analyses import sweep as sweeping
from simcards.analyses import tournament as ranking
from simcards.analyses.compare import named_apart
from simcards.analyses.lab import built_in, lone_among
from simcards.analyses.tables import Findings
from simcards.api import checks
from simcards.api.request import Options, Request
from simcards.api.result import Result
from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.keys import shown
from simcards.sim.lineup import Lineup
from simcards.sim.rulefiles.layers import Variant, resolve
from simcards.strategies.catalogue import Named, Strategies, default_set, find, find_all, refuse_namesakes

_MOST_ENTRANTS = 30


def default_hands(lineup: Lineup, hands: int) -> float:
    """Slow games and slow players get fewer hands, so that a default takes about as long."""
    return max(min(hands, 2000), hands / (lineup.game.pace * max(1.0, lineup.cost / 100)))


def require_choices(request: Request) -> None:
    game = request.lineup().game
    if not game.reference:
        raise SimcardsError(
            f"Nobody has a choice to make in {game.title}, so {request.command} has no strategies to work on. "
            "Try compare."
        )


def impact(
    variant: Variant,
    *,
    against: Variant | None = None,
    methods: str | Sequence[str] = attribution.METHODS,
    strategies: Strategies = None,
    **options: Unpack[Options],
) -> Result:
    """What each rule does. The result has the tables `impact` and `interactions`.

    `methods` are `remove`, `add` and `shapley`, which shares out the gap to the variant `against`.
    """
    request = Request("impact", variant, options)
    lineup, named = request.lineup(strategies), [methods] if isinstance(methods, str) else list(methods)
    for method in named or [""]:
        if method not in attribution.METHODS:
            raise SimcardsError(f"Unknown method '{method}'. {suggest(str(method), attribution.METHODS)}")
    chosen = [method for method in attribution.METHODS if method in named]
    baseline = resolve(lineup.game.baseline if against is None else against, lineup.rules.players)
    if baseline.game != lineup.rules.game:
        raise SimcardsError(
            f"{baseline.name} is not a variant of {lineup.game.title}. Try --against {lineup.game.baseline}."
        )
    request.say_strategies(lineup.players)
    request.say("--against", *([] if against is None else [os.fspath(against)]))
    request.say("--method", *(chosen if len(chosen) < len(attribution.METHODS) else []))
    budget = request.budget(default_hands(lineup, 100_000))
    return request.analyse(
        lineup,
        [lineup.game.deciding(baseline), chosen],
        budget,
        lambda lab: attribution.impact(lab, lineup, baseline, chosen, budget) | Findings(facts={"methods": chosen}),
    )


def sweep(
    variant: Variant, over: Mapping[str, Any], *, strategies: Strategies = None, **options: Unpack[Options]
) -> Result:
    """The metrics at every combination of the values in `over`. The result has the table `sweep`.

    A key of `over` is `players`, a rule key or a strategy's parameter; its values are a list, or text like `"2..8"`.
    """
    request = Request("sweep", variant, options)
    if not isinstance(over, Mapping):
        raise SimcardsError(f"`over` takes a dict, such as {{'players': [2, 3, 4]}}, not {over!r}.")
    given = find_all("random" if strategies is None else strategies, request.rules.game)
    if len(given) not in (1, 2, request.rules.players):
        raise SimcardsError(
            f"{len(given)} strategies were given for {request.rules.players} players. Give one for all, "
            "one for each, or one for seat 0 and one for the rest."
        )
    axes, players = sweeping.read_axes(over, request.lineup(), given)
    lineup = replace(
        request.lineup(), players=tuple([*players, *players[-1:] * request.rules.players][: request.rules.players])
    )
    points = sweeping.grid(axes, lineup, players, request.resolve)
    request.say_strategies(given)
    request.say("--over", *(f"{axis.column}={','.join(map(shown, axis.values))}" for axis in axes))
    budget = request.budget(100_000)
    return request.analyse(
        lineup,
        [(axis.column, axis.values) for axis in axes],
        budget,
        lambda lab: sweeping.sweep(lab, axes, points, budget),
    )


def tournament(
    variant: Variant | Sequence[Variant], *, strategies: Strategies = None, **options: Unpack[Options]
) -> Result:
    """Rate strategies, by default all of the game's. The result has the tables `ratings` and `invasion`."""
    request = Request("tournament", variant, options, several=True)
    require_choices(request)
    entered = default_set(request.rules.game) if strategies is None else find_all(strategies, request.rules.game)
    players = list({player.label: player for player in entered}.values())
    if not 2 <= len(players) <= _MOST_ENTRANTS:
        raise SimcardsError(
            f"A tournament takes 2 to {_MOST_ENTRANTS} different strategies, not {len(players)}. Change --strategy."
        )
    lineup, variants = request.lineup(), named_apart([request.rules, *request.others])
    request.say_strategies(players)
    budget = request.budget(
        default_hands(lone_among(lineup, players[0], max(players, key=lambda player: player.cost)), 200_000)
    )
    identity = [player.identity for player in players], [lineup.game.deciding(rules) for rules in variants]
    return request.analyse(
        lineup, identity, budget, lambda lab: ranking.tournament(lab, lineup, variants, players, budget)
    )


def duel(variant: Variant, a: Named, b: Named, *, margin: float = 0.005, **options: Unpack[Options]) -> Result:
    """Is strategy `a` better than `b`? The result has `verdict`, `hands_played` and the table `duel`.

    The verdict is `better`, `worse`, `within` (the margin), or `undecided` if `hands` ran out first.
    """
    request = Request("duel", variant, options)
    require_choices(request)
    first, second = (find(named, request.rules.game) for named in (a, b))
    refuse_namesakes([first, second])
    lineup, margin = lone_among(request.lineup(), first, second), checks.small_share("margin", margin)
    request.say("", first.argument, second.argument)
    request.say("--margin", margin)
    budget = request.budget(default_hands(lineup, 10_000_000))
    return request.analyse(
        lineup, margin, budget, lambda lab: duelling.duel(lab, lineup, first, second, margin, budget)
    )


def match(
    variant: Variant,
    *,
    to: int | None = None,
    rounds: int | None = None,
    strategies: Strategies = None,
    **options: Unpack[Options],
) -> Result:
    """Whole matches, `to` a score or of so many `rounds`. The result has the tables `match` and `nine_in_ten`.

    By default the reference player meets `random` players.
    """
    request = Request("match", variant, options)
    lineup = request.lineup(strategies)
    if strategies is None:
        lineup = lone_among(lineup, built_in(lineup.rules, lineup.game.reference), lineup.players[0])
    if to is not None and rounds is not None:
        raise SimcardsError("--to and --rounds both say when a match ends. Give one of them.")
    length = None if rounds is None else checks.whole("rounds", rounds, 1, matches.MAX_ROUNDS)
    target = None if length else checks.whole("to", lineup.game.scoring.target if to is None else to, 1, 10**9)
    request.say("--strategy", ",".join(player.argument for player in lineup.players))
    request.say("--rounds" if length else "--to", length or target)
    budget = request.budget(default_hands(lineup, 2_000_000))
    return request.analyse(
        lineup, [target, length], budget, lambda lab: matches.match(lab, lineup, target, length, budget)
    )
