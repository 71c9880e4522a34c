"""`simcards play`."""

import secrets
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

import click

from simcards.cli import options, output
from simcards.commands.options import strategies_flag
from simcards.sim.rules.keys import whole
from simcards.sim.support.errors import SimcardsError, option
from simcards.sim.support.words import listed, printable

if TYPE_CHECKING:
    from simcards.cli.interactive_hand import InteractiveHand
    from simcards.sim.engine.game import Rules

_SEEDS = 1_000_000  # few enough digits to type again
_QUIT = ("quit", "exit")
_HELP = "Type a move, or: hint, rules, quit. Enter alone makes the only move, if there is just one."


def _say_rules(rules: "Rules") -> None:
    for heading, sentences in rules.game.describe(rules).items():
        output.say(heading)
        for sentence in sentences:
            output.say_wrapped(sentence)


def _ask(hand: "InteractiveHand", rules: "Rules") -> bool:
    """Until a move is made. False if the person leaves."""
    while True:
        click.echo(printable(f"{hand.question()}: "), nl=False)
        line = sys.stdin.readline() if sys.stdin else ""
        typed = line.strip()
        if not line or not sys.stdin.isatty():
            output.say(typed)
        if not line or typed.lower() in _QUIT:
            return False
        if typed.lower() in ("hint", "?"):
            output.say(hand.hint())
        elif typed.lower() == "rules":
            _say_rules(rules)
        elif typed.lower() == "help":
            output.say(_HELP)
        elif hand.move(typed):
            return True
        else:
            output.say(f"{typed!r} is not a move now. Type one of {', '.join(hand.moves())}; or hint, or quit.")


@click.command("play")
@options.variant
@options.flag_option(
    "strategies", strategies_flag("One for all others, or one for each. Default: the reference player.")
)
@options.settings
@options.effects
@options.players
@click.option("--seat", type=int, default=0, help="Yours. Default: 0, left of the dealer.")
@click.option("--seed", type=int, help="The same seed gives the same deal. Default: a new one.")
@click.option("--hints", metavar="NAME", help="The strategy that gives them, such as learnt.toml. Default: search.")
def command(
    variant: str | None,
    strategies: list[str] | None,
    rules: Mapping[str, object] | None,
    effects: list[str] | None,
    players: int | None,
    seat: int,
    seed: int | None,
    hints: str | None,
) -> None:
    """Play a hand yourself, against any strategies."""
    from simcards.cli.interactive_hand import InteractiveHand
    from simcards.sim.rulefiles.layers import resolve
    from simcards.sim.running.lineup import MAX_SEED, Lineup
    from simcards.strategies.catalogue import find, seat_around
    from simcards.strategies.effects import find_effects

    if variant is None:
        raise SimcardsError(f"Say what to play, as in {option('variant')} uno.")
    resolved = resolve(variant, players, rules, effects=find_effects(effects))
    me = whole("seat", seat, 0, resolved.players - 1)
    seed = secrets.randbelow(_SEEDS) if seed is None else whole("seed", seed, 0, MAX_SEED)
    lineup = Lineup(resolved, seat_around(strategies, resolved, me), seed)
    adviser = None if hints is None else find(hints, resolved.game)
    if adviser:
        lineup.all_playing(adviser).new_state()  # so that one who cannot play these rules is refused now
    hand = InteractiveHand(lineup, me, adviser)
    partners = [
        f"seat {other}" for other in range(me % resolved.sides, resolved.players, resolved.sides) if other != me
    ]
    team = f" You win together with {listed(partners)}." if partners else ""
    output.say(f"{resolved.title}, seed {seed}. You are seat {me}.{team}\n{_HELP}")
    while True:
        output.say()
        for line in hand.let_others_move():
            output.say(line)
        if hand.is_over:
            break
        for line in hand.position():
            output.say(line)
        if not _ask(hand, resolved):
            output.say("You left the hand unfinished.")
            return
    for line in hand.ending():
        output.say(line)
