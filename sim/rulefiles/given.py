"""Giving rules the cards that a user puts into zones."""

from collections.abc import Mapping
from dataclasses import replace

from simcards.sim.engine.game import Given, Rules
from simcards.sim.rules.keys import plain
from simcards.sim.support.errors import SimcardsError, option

_MOST_CARDS = 120  # as in steering.py, which loads Numba


def read_given(rules: Rules, given: object) -> Given:
    """In its one spelling."""
    if not isinstance(given, Mapping):
        raise SimcardsError(f"`given` takes a dict, such as {{'hand[0]': 'AC AD'}}, not {given!r}.")
    notation, by_zone = rules.game.engine.notation(rules), {}
    for typed, cards in given.items():
        name, faces = notation.zone_named(str(typed))[0], rules.cards.parse_faces(plain(str(typed), cards))
        if name in by_zone:
            raise SimcardsError(f"{option('given')} names {name} twice. Give all its cards at once.")
        by_zone[name] = tuple(map(rules.cards.code, sorted(faces)))
    if sum(map(len, by_zone.values())) > _MOST_CARDS:
        raise SimcardsError(f"At most {_MOST_CARDS} cards can be given. Name fewer.")
    return tuple(sorted((name, codes) for name, codes in by_zone.items() if codes))


def as_typed(rules: Rules, given: Given) -> dict[str, str]:
    return {name: rules.cards.as_typed(map(rules.cards.parse_face, codes)) for name, codes in given}


def with_given(rules: Rules, given: object, aim: object = None) -> Rules:
    """Each hand then stands alone, so a match is no aim. `aim` is the one that the user has asked for."""
    read = () if given is None else read_given(rules, given)
    if not read:
        return rules
    if rules.aim == "match" and aim is not None:
        raise SimcardsError(f"With given cards each hand stands alone. Leave out {option('aim')} match.")
    rules = replace(rules.for_one_hand(), given=read)
    if problem := rules.game.given_problem(rules):
        raise SimcardsError(problem)
    return rules
