"""Seats and strategies, as a page calls them."""

import re
from collections.abc import Iterable

from simcards.analyses.answers import Setup
from simcards.sim.support.words import listed, ordinal
from simcards.strategies.labels import Label


def seat_name(setup: Setup, seat: int) -> str:
    """`the first player`, where the seat left of the dealer always begins."""
    if setup.game.first_seat(setup.rules) == 0 and seat < setup.players - 1:
        return f"the {ordinal(seat + 1)} player"
    return setup.rules.by_the_dealer(seat)


def seat_label(setup: Setup, seat: int) -> str:
    """For a chart. It has the number that tables and replays use."""
    name = seat_name(setup, seat).removeprefix("the ").replace(" player from the dealer's left", "")
    strategy = f": {strategy_name(setup.labels[seat])}" if len(set(setup.labels)) > 1 else ""
    return f"{name.replace('player left', 'left')} (seat {seat}){strategy}"


def strategy_name(label: str) -> str:
    """`bluffer with lie 0.3`, for `bluffer(lie=0.3)`."""
    name, settings, number, handicap = Label.of(label)
    if not settings or not all("=" in setting for setting in settings):
        return label
    in_words = listed(re.sub("[=_]", " ", setting) for setting in settings)
    return f"{strategy_name(name)} with {in_words}{number}{handicap}"


def players_of(label: str) -> str:
    """`counter players`."""
    name = strategy_name(label)
    return f"{name} players" if name == label else f"players like {name}"


def one_among(setup: Setup, lone: str, field: str) -> str:
    """`one counter among random players`."""
    return f"{'a team of' if setup.has_teams else 'one'} {strategy_name(lone)} among {players_of(field)}"


def table_of(setup: Setup) -> str:
    """Who plays, in words."""
    if len(set(setup.labels)) == 1:
        return players_of(setup.labels[0])
    return f"a table of {listed(map(strategy_name, setup.labels))}"


def partners(labels: Iterable[str]) -> str:
    """`counter players`, or `counter and random`."""
    kinds = sorted(set(labels))
    return listed(map(strategy_name, kinds)) if len(kinds) > 1 else players_of(kinds[0])


def team_name(setup: Setup, side: int) -> str:
    """By its strategies, where they tell the teams apart, and else by its first seat."""
    sides = setup.rules.sides
    teams = [partners(setup.labels[seat::sides]) for seat in range(sides)]
    if len(set(teams)) == sides:
        return f"the team of {teams[side]}"
    strategies = f" ({teams[side]})" if len(set(teams)) > 1 else ""
    return f"the team of {seat_name(setup, side)}{strategies}"


def side_name(setup: Setup, side: int) -> str:
    """A seat, or its team."""
    return team_name(setup, side) if setup.has_teams else seat_name(setup, side)


def side_label(setup: Setup, side: int) -> str:
    """The same for a chart."""
    return team_name(setup, side).removeprefix("the ") if setup.has_teams else seat_label(setup, side)
