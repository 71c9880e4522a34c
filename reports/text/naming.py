"""Seats and strategies, as a page calls them."""

import re
from collections.abc import Iterable

from simcards.analyses.answers import Setup
from simcards.analyses.sweep.grid import bare_label
from simcards.sim.support.words import capital, listed, ordinal, uncapital
from simcards.strategies.built_in import built_ins

_REFERENCE = "The reference player: "
_UNKNOWN = "A strategy of your own. Its docstring would say here how it plays."


def seat_name(setup: Setup, seat: int) -> str:
    """`the first player`, where the seat left of the dealer always begins."""
    if setup.game.first_seat(setup.rules) == 0 and seat < setup.players - 1:
        return f"the {ordinal(seat + 1)} player"
    return setup.rules.by_the_dealer(seat)


def seat_label(setup: Setup, seat: int) -> str:
    """For a chart. It has the number that tables and replays use."""
    name = seat_name(setup, seat).removeprefix("the ").replace(" player from the dealer's left", "")
    strategy = f": {setup.labels[seat]}" if len(set(setup.labels)) > 1 else ""
    return f"{name.replace('player left', 'left')} (seat {seat}){strategy}"


def strategy_name(label: str) -> str:
    """`bluffer with lie 0.3`, for `bluffer(lie=0.3)`."""

    def in_words(settings: re.Match[str]) -> str:
        return f" with {listed(re.sub('[=_]', ' ', setting) for setting in settings[1].split(','))}"

    return re.sub(r"\(([^()]*=[^()]*)\)", in_words, label)


def players_of(label: str) -> str:
    """`counter players`."""
    name = strategy_name(label)
    return f"{name} players" if name == label else f"players like {name}"


def table_of(setup: Setup) -> str:
    """Who plays, in words."""
    if len(set(setup.labels)) == 1:
        return players_of(setup.labels[0])
    return f"a table of {listed(map(strategy_name, setup.labels))}"


def _summary(setup: Setup, label: str) -> str:
    """Nothing for a strategy that has no docstring."""
    own = setup.commands.own_players
    for known in (label, label.rpartition(" (")[0]):  # a match adds a player's handicap
        if known in own:
            return own[known]
    built_in = built_ins(setup.game).get(bare_label(label).removesuffix(" #2").strip())
    return capital(built_in._definition.summary.removeprefix(_REFERENCE)) if built_in else ""


def how_they_play(setup: Setup, labels: Iterable[str]) -> dict[str, str]:
    """A line for each, unless the game has no choices."""
    if not setup.game.reference:
        return {}
    return {strategy_name(label): _summary(setup, label) or _UNKNOWN for label in labels}


def what_to_copy(setup: Setup, label: str) -> str:
    name, summary = strategy_name(label), _summary(setup, label).split(". ")[0].removesuffix(".")
    if not summary:
        return f"To see what to copy from {name}, read its code or replay its hands."
    if re.match(r"[A-Z][a-z]+[^s]s\b", summary) and not summary.startswith(("This ", "Always ")):
        return f"What to copy from {name}: it {uncapital(summary)}."
    return f"What to copy from {name}: “{summary}”."
