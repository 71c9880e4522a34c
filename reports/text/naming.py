"""Seats and strategies, as a page calls them."""

import re
from collections.abc import Iterable

from simcards.analyses.answers import Setup
from simcards.sim.engine.game import Rules
from simcards.sim.support.words import listed, ordinal
from simcards.strategies.labels import Label


def _kept_seat_name(setup: Setup, seat: int) -> str:
    """Where the deal moves on, a seat deals only the first hand of a match."""
    if setup.aim != "match":
        return f"the player in the {ordinal(seat + 1)} seat"
    return setup.rules.by_the_dealer(seat).replace("the dealer", "the match's first dealer")


def seat_name(setup: Setup, seat: int, from_dealer: bool = False) -> str:
    """`the first player`, where the seat left of the dealer always begins.

    With `from_dealer`, the seat is counted anew from the dealer of each hand.
    """
    if setup.in_matches and not from_dealer:
        return _kept_seat_name(setup, seat)
    if setup.game.first_seat(setup.rules) == 0 and seat < setup.players - 1 and not from_dealer:
        return f"the {ordinal(seat + 1)} player"
    return setup.rules.by_the_dealer(seat)


def seat_label(setup: Setup, seat: int, from_dealer: bool = False) -> str:
    """For a chart."""
    name = seat_name(setup, seat, from_dealer).removeprefix("the ").replace("player left", "left")
    if from_dealer:
        return name.replace(" player from", " from")
    strategy = f": {strategy_name(setup.labels[seat])}" if len(set(setup.labels)) > 1 else ""
    if setup.in_matches and setup.aim != "match":
        return f"{ordinal(seat + 1)} seat{strategy}"
    return name.replace(" player from", " from") + strategy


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


def played_by(setup: Setup, label: str) -> str:
    """Who takes all seats: `counter players`; or for one person, `the strategy basic` or `random play`."""
    if setup.players > 1:
        return players_of(label)
    return "random play" if label == "random" else f"the strategy {strategy_name(label)}"


def among(setup: Setup, players: str) -> str:
    """`among random players`, unless they are no rivals."""
    return f"{'among' if setup.has_rivals else 'with'} {players}"


def one_among(setup: Setup, lone: str, field: str) -> str:
    """`one counter among random players`. Without rivals, he takes all seats."""
    if not setup.has_rivals:
        return played_by(setup, lone)
    return f"{'a team of' if setup.has_teams else 'one'} {strategy_name(lone)} among {players_of(field)}"


def table_of(setup: Setup) -> str:
    """Who plays, in words."""
    if len(set(setup.labels)) == 1:
        return played_by(setup, setup.labels[0])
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
    has_first_dealer = setup.in_matches and setup.aim == "match" and side == sides - 1
    return f"the team of {seat_name(setup, setup.players - 1 if has_first_dealer else side)}{strategies}"


def _team_from_dealer(setup: Setup, side: int) -> str:
    is_the_dealers = side == setup.rules.sides - 1
    return "the dealer's team" if is_the_dealers else f"the team of {seat_name(setup, side, from_dealer=True)}"


def side_name(setup: Setup, side: int, from_dealer: bool = False) -> str:
    """A seat, or its team."""
    if not setup.has_teams:
        return seat_name(setup, side, from_dealer)
    return _team_from_dealer(setup, side) if from_dealer else team_name(setup, side)


def side_label(setup: Setup, side: int, from_dealer: bool = False) -> str:
    """The same for a chart."""
    if not setup.has_teams:
        return seat_label(setup, side, from_dealer)
    return side_name(setup, side, from_dealer).removeprefix("the ")


def given_in_words(rules: Rules) -> str:
    """`A♣, A♦ in hand[0]`, with the zone as it was typed."""
    cards = rules.cards
    return "; ".join(f"{', '.join(map(cards.name_of, codes))} in {zone}" for zone, codes in rules.given)
