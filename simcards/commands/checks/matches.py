"""The check of `match`: when a match ends, and whether it asks who wins it or what an evening brings."""

from collections.abc import Sequence
from dataclasses import replace

from simcards.analyses.experiments.matches import MAX_ROUNDS
from simcards.analyses.match.evening import Evening
from simcards.analyses.match.question import Match
from simcards.commands.job import Checked, Job, scaled_default
from simcards.commands.specs import MatchSpec
from simcards.sim.engine.game import Rules
from simcards.sim.rules.keys import whole
from simcards.sim.support.errors import SimcardsError, option
from simcards.strategies.catalogue import built_in_player, find_all, reference_player
from simcards.strategies.player import Entrant

_USUAL_HANDS = 2_000_000
_LARGEST_SCORE = 10**9
_MOST_STRATEGIES = 7  # a chart has no more colours
_ROUNDS_FOR_POINTS, _ROUNDS_FOR_WINS = 100, 10  # an hour or two at a casino's table; some games of patience


def _refuse_what_is_no_money(rules: Rules) -> None:
    needs = f"{option('bankroll')} needs a game for points that are won and lost"
    if "points" not in rules.game.aims(rules):
        raise SimcardsError(f"{needs}, and {rules.name} has no points. Leave it out.")
    if rules.scoring.fewest_wins:
        raise SimcardsError(
            f"{needs}. In {rules.name} the fewest {rules.scoring.unit} win, so they are no winnings. Leave it out."
        )
    if rules.aim != "points":
        raise SimcardsError(f"{needs}, and the aim in {rules.name} is '{rules.aim}'. Add {option('aim')} points.")


def _bankroll(given: object, rules: Rules) -> float | None:
    if given is None:
        return None
    _refuse_what_is_no_money(rules)
    if isinstance(given, bool) or not isinstance(given, (int, float)) or not 0 < given <= _LARGEST_SCORE:
        raise SimcardsError(
            f"bankroll cannot be {given!r}. It takes a number of {rules.scoring.unit} above 0 and up to 1e9, "
            "such as 20 or 12.5."
        )
    return int(given) if given == int(given) else given


def _target(spec: MatchSpec, rules: Rules) -> int | None:
    """None for a match of so many hands."""
    if spec.to is not None and spec.rounds is not None:
        raise SimcardsError("--to and --rounds both say when a match ends. Give one of them.")
    if spec.to is not None and spec.bankroll is not None:
        raise SimcardsError("--bankroll is for an evening of so many hands. Give --rounds in place of --to.")
    if spec.to is None and (spec.rounds is not None or spec.bankroll is not None or not rules.scoring.target):
        return None
    if not rules.scoring.can_score:
        raise SimcardsError(
            f"No card of {rules.name} has points, so no match would reach its target. "
            "Give the cards points, as in --set cards.K.points=10."
        )
    return whole("to", rules.scoring.target if spec.to is None else spec.to, 1, _LARGEST_SCORE)


def _rounds(given: int | None, rules: Rules) -> int:
    usual = _ROUNDS_FOR_POINTS if rules.aim == "points" else _ROUNDS_FOR_WINS
    return whole("rounds", usual if given is None else given, 1, MAX_ROUNDS)


def _seated(spec: MatchSpec, checked: Checked) -> Sequence[Entrant]:
    if spec.strategies is None:
        return checked.one_among(reference_player(checked.game), built_in_player(checked.game, "random"))
    return checked.seat(spec.strategies)


def _each_alone(spec: MatchSpec, checked: Checked) -> list[Entrant]:
    """The strategies that take the one seat in turn."""
    given = list({player.label: player for player in find_all(spec.strategies, checked.game)}.values())
    if len(given) > _MOST_STRATEGIES:
        raise SimcardsError(f"match takes up to {_MOST_STRATEGIES} strategies, not {len(given)}. Change --strategy.")
    return given or list(_seated(spec, checked))


def match(spec: MatchSpec) -> Job:
    checked = Checked.of(spec)
    rules = checked.rules
    if rules.given and rules.game.is_played_in_matches:
        raise SimcardsError(
            f"In {rules.title} a hand follows from the last, so not each can have the given cards. Try compare."
        )
    bankroll, target = _bankroll(spec.bankroll, rules), _target(spec, rules)
    rounds = None if target else _rounds(spec.rounds, rules)
    players = _each_alone(spec, checked) if rounds and rules.players == 1 else _seated(spec, checked)
    lineup = checked.lineup(players[: rules.players])
    budget = checked.budget(scaled_default(_USUAL_HANDS, lineup))
    named = ",".join(player.argument for player in players)
    spec = replace(spec, strategies=named, to=target, rounds=rounds, bankroll=bankroll)
    if rounds and (bankroll or not rules.has_rivals):
        job = Job.asking(Evening(lineup, budget, rounds, bankroll, players[rules.players :]), spec, checked)
        return replace(job, judged_by="points" if rules.aim == "match" else None)
    return replace(Job.asking(Match(lineup, budget, target, rounds), spec, checked), judged_by="winning")
