"""The keywords at the head of a game's class, and the checks that are made as soon as the class is."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from simcards.sim.engine.game_metrics import AIMS, Aim
from simcards.sim.kit.deck import Face, Printing, attributes_in, faces_in, printings_of, suits_in, usual_deck
from simcards.sim.kit.description import Best
from simcards.sim.kit.language.cards import Card
from simcards.sim.kit.language.parts import Part
from simcards.sim.kit.language.plan import PartsPlan
from simcards.sim.kit.limits import LARGEST_NUMBER, MOST_CARDS, MOST_PLAYERS
from simcards.sim.rules.keys import OneOf, Text, whole
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.sim.support.words import listed
from simcards.sim.user_code import sources
from simcards.sim.user_code.contents import ANNOTATING

VIEW_NAMES = ("seat", "asked", "memory", "random")  # what a strategy's view adds to the game
_TEXTS = {"title": "", "turn_is": "one player's go", "unit": "points", "reference": "", "packs": ""}
_KEYWORDS = ("players", "usually", "deck", "teams", "best", "aim", "match_to", "chart_by", *_TEXTS)
_USUAL_TABLE = 4
# A game may take these names for something of its own. The kit itself never calls them.
_FREE_NAMES = ("totals", "match_to", "choose_cards", "name_card", "sit_out", "say", "who")
_SET_HERE = ("_heading", "_plan", "_lines")


@dataclass(frozen=True)
class Heading:
    given: Mapping[str, object]  # for a subclass to inherit
    seats: tuple[int, ...]  # the table sizes, from the smallest
    usual_players: int
    faces: Sequence[Face]  # as they were listed
    deck: tuple[Printing, ...]
    teams: int
    best: Best
    aim: Aim
    match_to: int  # 0 if it was not given
    chart_by: tuple[str, ...]
    title: str
    turn_is: str
    unit: str
    reference: str
    packs: str  # the name of the option that says how many there are


def _seats(players: object) -> tuple[int, ...]:
    sizes = players[: MOST_PLAYERS + 1] if isinstance(players, (range, tuple, list)) else [players]
    if not sizes or not all(type(size) is int and 1 <= size <= MOST_PLAYERS for size in sizes):
        raise SimcardsError(
            f"players cannot be {players!r}. It takes a number from 1 to {MOST_PLAYERS}, a range such as range(2, 7) "
            "for two to six, or single sizes such as (6, 8). With teams, the sizes that do not divide are left out."
        )
    return tuple(sorted(set(cast(Sequence[int], sizes))))


def _usual_table(given: Mapping[str, Any], seats: Sequence[int]) -> int:
    nearest = min(seats, key=lambda size: abs(size - _USUAL_TABLE))
    usual = whole("usually", given.get("usually", nearest), seats[0], seats[-1])
    if usual not in seats:
        raise SimcardsError(
            f"usually cannot be {usual}. It takes one of the table sizes: {listed(map(str, seats), 'or')}."
        )
    return usual


def _chart_by(given: Mapping[str, Any]) -> tuple[str, ...]:
    names = given.get("chart_by", ())
    names = names.replace(",", " ").split() if isinstance(names, str) else names
    if not isinstance(names, (tuple, list)) or not all(isinstance(name, str) for name in names):
        raise SimcardsError(f'chart_by cannot be {names!r}. It takes names, as in chart_by=("total", "upcard").')
    return tuple(names)


def _read(given: Mapping[str, Any]) -> Heading:
    for name in given:
        if name not in _KEYWORDS:
            raise SimcardsError(f"A game's heading has no '{name}'. {suggest(name, _KEYWORDS)}")
    if "players" not in given:
        raise SimcardsError("Say how many play, as in `class MyGame(Game, players=4)`.")
    seats = _seats(given["players"])
    usual = _usual_table(given, seats)
    if not isinstance(given.get("packs", ""), str):
        raise SimcardsError("packs takes the name of an Option. For a fixed number, write deck=usual_deck(packs=2).")
    texts = {name: Text("", "").check(name, given.get(name, default)) for name, default in _TEXTS.items()}
    best: Any = OneOf("", "", ("highest", "lowest")).check("best", given.get("best", "highest"))
    aim: Any = OneOf("", "", AIMS).check("aim", given.get("aim", "winning"))
    teams = whole("teams", given["teams"], 1, MOST_PLAYERS // 2) if "teams" in given else 0
    match_to = whole("match_to", given["match_to"], 1, LARGEST_NUMBER) if "match_to" in given else 0
    faces = faces_in(given["deck"] if "deck" in given else usual_deck())
    return Heading(
        given, seats, usual, faces, printings_of(faces), teams, best, aim, match_to, _chart_by(given), **texts
    )


def own_members(cls: type, base: type) -> dict[str, Any]:
    """What a game's class and its parents add to the kit's, in the order in which it was declared."""
    members: dict[str, Any] = {}
    for parent in reversed(cls.__mro__):
        if parent not in base.__mro__:
            members |= vars(parent)
    return {name: member for name, member in members.items() if not name.startswith("__") and name not in _SET_HERE}


def _refuse_taken_names(cls: type, base: type, heading: Heading) -> None:
    for name in own_members(cls, base):
        if name == "stock":
            raise SimcardsError(
                "Every game has a stock. For a pile that lasts, declare another zone: `shoe = Zone(...)`."
            )
        if name in _KEYWORDS and name != "packs" and not isinstance(getattr(cls, name), Part):
            raise SimcardsError(f"{name} belongs in the heading, as in `class {cls.__name__}(Game, {name}=...)`.")
        if name not in ("setup", "turn", *_FREE_NAMES) and (hasattr(base, name) or name in VIEW_NAMES):
            raise SimcardsError(f"The kit has the name '{name}' already. Call yours something else.")
    for name in attributes_in(heading.deck):
        if hasattr(Card, name) or name.startswith("_"):
            raise SimcardsError(f"A card's attribute cannot be called '{name}'. Call it something else.")


def _refuse_wrong_arguments(cls: Any) -> None:
    for name, arguments in {"setup": ["self"], "turn": ["self", "seat"]}.items():
        method = getattr(cls, name)
        if not inspect.isfunction(method) or len(inspect.signature(method).parameters) != len(arguments):
            raise SimcardsError(f"Write it as `def {name}({', '.join(arguments)}):`.")


def most_cards(heading: Heading, plan: PartsPlan) -> int:
    """Under any value of its options."""
    cards = sum(printing.copies for printing in heading.deck)
    if not heading.packs:
        return cards
    option = plan.options.get(heading.packs)
    if not option or type(option.default) is not int:
        raise SimcardsError(
            f"packs cannot be {heading.packs!r}. It takes the name of an Option that is a whole number."
        )
    facts = option.facts(heading.seats, heading.usual_players)
    if facts.low < 1 or facts.high * cards > MOST_CARDS:
        raise SimcardsError(
            f"The limit is {MOST_CARDS} cards, so {heading.packs} can be 1 to {MOST_CARDS // cards}. "
            f"Say so, as in among=range(1, {MOST_CARDS // cards + 1})."
        )
    return int(facts.high) * cards


def _keep_lines(cls: Any) -> None:
    """The file is read now, while it still holds the code that runs."""
    written = [member for name, member in vars(cls).items() if name not in ANNOTATING]
    files = {member.__code__.co_filename for member in written if inspect.isfunction(member)}
    cls._lines = getattr(cls, "_lines", {}) | {file: sources.text_of(file) for file in files}


def declare(cls: Any, base: type, given: Mapping[str, object]) -> None:
    is_unpickled = not (given or own_members(cls, cls.__mro__[1]) or cls.__doc__)  # it gets its members later
    if is_unpickled or "_plan" in vars(cls):
        return
    inherited = cls._heading.given if hasattr(cls, "_heading") else {}
    heading = _read({name: value for name, value in inherited.items() if name != "title"} | dict(given))
    _refuse_taken_names(cls, base, heading)
    _refuse_wrong_arguments(cls)
    members = vars(base) | own_members(cls, base)
    parts = {name: member for name, member in members.items() if isinstance(member, Part)}
    cls._plan = PartsPlan(parts, heading.seats[-1], suits_in(heading.deck))
    most_cards(heading, cls._plan)  # now, so that a refusal names the class
    cls._heading = heading
    _keep_lines(cls)
