"""The people on a sheet: which spellings are one person, and which cells may be no person at all."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from simcards.analyses.luck.games import vocabulary
from simcards.analyses.luck.games.sheet import ScoredGame, Sheet
from simcards.analyses.luck.games.values import (
    is_dash,
    is_date_or_time,
    is_ditto,
    is_meant_as_a_number,
    is_placeholder,
    quoted,
)
from simcards.analyses.luck.games.vocabulary import plain
from simcards.sim.support.errors import likely_meant, option

NAME_THE_PEOPLE = f"name all who played with {option('people')}"
_BETWEEN_NAMES = re.compile(r" ?[,;&+/|] ?(?:and )?| (?:(?i:and|vs\.?)|v|-|und|et|y|e|en|og|och|a|i) ")
_AROUND_A_NAME = " .,!?*'\""
_HEADINGS = (
    vocabulary.NO_PERSON | vocabulary.SUMMARY | vocabulary.BEGAN | vocabulary.PLAYER
) - vocabulary.PERSON_OR_NOT
_IN_REMARKS = vocabulary.ABANDONED | vocabulary.DRAW | vocabulary.NOT_KNOWN | {"game", "not", "total"}
MOST_PEOPLE = 100
_LONGEST_NAME = 200
_OFTEN = 5  # times
_TOO_RARE_FOR_CHANCE = 0.005


def names_in(cell: str) -> list[str]:
    return list(filter(None, _BETWEEN_NAMES.split(cell)))


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """Equal for two ways to write one person, or one team."""
    members = names_in(unicodedata.normalize("NFKC", name))
    return " & ".join(sorted(member.casefold().strip(_AROUND_A_NAME) for member in members)) or name


def stands_out_in_lower_case(name: str, all_names: Collection[str]) -> bool:
    capitals = sum(other[:1].isupper() for other in all_names)
    return name.islower() and plain(name) not in vocabulary.FAMILY and capitals > len(all_names) / 2


class Roster:
    """A person is known by his `spelling`, until `name` gives him back as he is most often written."""

    def __init__(self, sheet: Sheet, given: Sequence[str]) -> None:
        self._sheet = sheet
        self.given = {spelling(name): name for name in given}
        self._written: dict[str, Counter[str]] = {}
        self._first_row: dict[str, int] = {}
        self._with_points: set[str] = set()

    @property
    def people(self) -> list[str]:
        return sorted({*self.given, *self._written})

    @property
    def has_people_with_points(self) -> bool:
        return bool(self._with_points)

    def name(self, person: str) -> str:
        return self.given.get(person) or self._written[person].most_common(1)[0][0]

    def is_nobody(self, cell: str) -> bool:
        return is_placeholder(cell) and not is_ditto(cell) and spelling(cell) not in self.given

    def person(self, name: str, row: int) -> str:
        person = spelling(name)
        if person not in self._written:
            self._admit(name, row)
            self._written[person], self._first_row[person] = Counter(), row
        self._written[person][name] += 1
        return person

    def person_with_points(self, heading: str) -> str:
        person = self.person(heading, self._sheet.header.number)
        self._with_points.add(person)
        return person

    def _admit(self, name: str, row: int) -> None:
        if len(self._written) == MOST_PEOPLE:
            raise self._sheet.fault(row, f"{quoted(name)} is past the limit of {MOST_PEOPLE} people. Check the columns")
        if spelling(name) in self.given:
            return
        if is_placeholder(name) or is_ditto(name) or len(name) > _LONGEST_NAME:
            raise self._sheet.fault(row, f"{quoted(name)} is no name. Write who it was, or remove the game")
        if self.given:
            meant = likely_meant(name, self.given.values())
            mend = f"Did you mean {quoted(meant)}?" if meant else "If it is a person, add him there."
            what = f"{quoted(name)} is not among {option('people')}"
            raise self._sheet.fault(row, f"{what}. {mend} If not, correct the cell or remove the game")

    def _why_no_person(self, person: str, names: Sequence[str]) -> str | None:
        name = self.name(person)
        words = plain(name).split()
        if is_date_or_time(name) or (is_meant_as_a_number(name) and not all(map(is_meant_as_a_number, names))):
            return "looks like a number or a date"
        if plain(name) in _HEADINGS:
            return "looks like a heading"
        is_never_capital = all(stands_out_in_lower_case(written, names) for written in self._written[person])
        is_a_cross = is_dash(name) and any(len(other) > 1 for other in names)
        if not _IN_REMARKS.isdisjoint(words) or is_never_capital or is_a_cross:
            return "looks like a remark"
        return None

    def _who_else(self, person: str, never_met: Sequence[str]) -> str | None:
        """The person of whom this one may be another spelling."""
        words = plain(person).split()
        times = self._written[person].total()
        more_usual = [other for other in never_met if self._written[other].total() >= times]
        if same_letters := [other for other in more_usual if words and plain(other).split() == words]:
            return same_letters[0]
        if times > 1 and not re.search(r"[(:]", person):
            return None
        if part_of_it := [other for other in never_met if plain(other) in words and len(words) > 1]:
            return part_of_it[0]
        unnumbered = [other for other in more_usual if self._written[other].total() > 1 and not re.search(r"\d", other)]
        return likely_meant(person, unnumbered)

    def _is_a_stray(self, person: str, games: Sequence[ScoredGame]) -> bool:
        """Named once, among others who are all named often: hardly somebody who played every game."""
        times = [written.total() for written in self._written.values()]
        regulars = sum(count >= _OFTEN for count in times)
        is_alone = self._written[person].total() == 1 and person not in vocabulary.FAMILY
        if not is_alone or regulars < 2 or regulars + times.count(1) < len(times):
            return False
        won = sum(bool(game.winner) for game in games)
        never = (regulars / (regulars + 1)) ** won
        once = never * won / regulars
        return never + once < _TOO_RARE_FOR_CHANCE

    def refuse_doubtful_names(self, games: Sequence[ScoredGame]) -> None:
        """One person too many changes everybody's fair share."""
        if self.given:
            return
        met: dict[str, set[str]] = {person: {person} for person in self._written}
        for players in {game.players for game in games}:
            for person in players:
                met[person].update(players)
        names = [self.name(person) for person in self._written]
        for person in self._written:
            if person in self._with_points:
                continue
            why = self._why_no_person(person, names)
            never_met = [other for other in self._written if other not in met[person]]
            if not why and (other := self._who_else(person, never_met)):
                why = f"may be {quoted(self.name(other))}"
            if not why and met[person] == {person} and self._is_a_stray(person, games):
                why = "is named only once, but would count as playing every game"
            if why:
                mend = f"Correct the cell or remove the game. If it is a person of its own, {NAME_THE_PEOPLE}"
                raise self._sheet.fault(self._first_row[person], f"{quoted(self.name(person))} {why}. {mend}")
