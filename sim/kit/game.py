"""A game of the kit behind the common interface, as far as its description goes. `loading.py` adds its code."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from simcards.sim.cards.names import CardNames
from simcards.sim.engine.capabilities import CardRules
from simcards.sim.engine.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.engine.game import Engine, GameType, Json, Rules
from simcards.sim.engine.game_metrics import AIMS, CHOICES, OF_EVERY_GAME, SKILL, STALLED, Aim, Metric, Scoring, Words
from simcards.sim.kit import behaviour, card_keys, sentences
from simcards.sim.kit.deck import Printing, by_rank, names_of
from simcards.sim.kit.description import Description, OptionFacts, TallyFacts, option_key
from simcards.sim.kit.limits import MOST_DECIMALS
from simcards.sim.rules.keys import MAX_TURNS, TIME_KEYS, Amount, Count, Flag, Key, OneOf, Value, is_card_key
from simcards.sim.rules.single_rule import Rule
from simcards.sim.support.errors import SimcardsError, option
from simcards.sim.support.words import capital

if TYPE_CHECKING:
    from simcards.sim.engine.state import State

OWN_HAND_COLUMNS = ("moved", "first")
OWN_SEAT_COLUMNS = ("points",)
_LONGEST_SUMMARY = 2000


def _key(facts: OptionFacts) -> Key[Value]:
    meaning = sentences.as_phrase(facts.sentence)
    if isinstance(facts.default, bool):
        names: Mapping[Value, str] = {True: meaning, False: sentences.as_phrase(sentences.of_option(facts, False))}
        return Flag(facts.default, meaning, names=names)
    phrase = meaning.replace("{", "{{").replace("}", "}}").replace("{{value}}", "{value}")
    meaning = meaning.replace("{value}", "…")
    words: dict[str, Any] = {"phrase": phrase, "design_values": facts.tries}
    if facts.by_word:
        words["names"] = {word: sentences.as_phrase(sentence) for word, sentence in facts.by_word}
        meaning = "; ".join(f"{word}: {phrase}" for word, phrase in words["names"].items())
    elif facts.otherwise and not isinstance(facts.default, str):
        words["names"] = {facts.low: sentences.as_phrase(facts.otherwise)}
    elif not isinstance(facts.default, str):  # only the author knows whether 0 means that the rule is absent
        words["names"] = {0: phrase.format(value=0)}
    if isinstance(facts.default, float):
        return Amount(facts.default, meaning, facts.low, facts.high, MOST_DECIMALS, facts.only, **words)
    if isinstance(facts.default, str) or facts.only:
        return OneOf(facts.default, meaning, cast(tuple[str | int, ...], facts.only or facts.tries), **words)
    return Count(facts.default, meaning, int(facts.low), int(facts.high), **words)


def _problem_at_table(facts: OptionFacts, rules: Rules) -> str:
    """Why the table size does not allow an option's value, if it does not."""
    key = option_key(facts.name)
    allowed = next((table for table in facts.by_table if table.players == rules.players), None)
    if not allowed or rules.count(key) in allowed:
        return ""
    values = f"one of {', '.join(map(str, allowed.only))}" if allowed.only else f"{allowed.low} to {allowed.high}"
    return (
        f"{key} cannot be {rules[key]} with {rules.players} players. Set it to {values}, or change {option('players')}."
    )


def _metric(tally: TallyFacts) -> Metric:
    words = tally.name.replace("_", " ")
    whose = ", for all players together" if tally.is_per_seat else ""
    meaning = f"the mean number, in a hand, of {sentences.as_phrase(tally.meaning)}{whose}"
    return Metric(tally.name, capital(words), meaning, "mean", (tally.name,), says=f"a hand has {{}} {words}", noun="")


class KitGame(GameType):
    """Two are equal if their descriptions are, which hold the hash of their code."""

    shared_columns = len(HAND_COLUMNS) + len(OWN_HAND_COLUMNS), len(SEAT_COLUMNS) + len(OWN_SEAT_COLUMNS)
    has_catalogue = False
    is_unfamiliar = True
    baseline = ""
    moved_columns = ("moved",)
    opener_column = "first"

    def __init__(self, description: Description) -> None:
        self.description = description
        self.name, self.title = description.name, description.title
        self.summary = sentences.summary_and_rest(description.rule_book)[0][:_LONGEST_SUMMARY]
        moved = "Each card that is dealt counts once, and so does each move of one card, or of several to one place."
        self.words = Words(description.turn_is, moved)
        self.seats = description.table_sizes or range(description.fewest_players, description.most_players + 1)
        self.usual_players = description.usual_players
        self.aim = description.aim
        self.all_move_at_once = description.ignores_whose_turn
        self.is_played_in_matches = description.is_played_in_matches
        self.has_fractions = description.has_fractions
        self.source = description.source
        self.reference = description.reference or None
        self.keys = {option_key(facts.name): _key(facts) for facts in description.options}
        self.keys = {**self.keys, "play.max_turns": MAX_TURNS, **TIME_KEYS}
        self.card_rules = CardRules(
            card_keys.keys_of(description.deck), self.sorts_of_card, lambda rules, changes: changes, (), lambda *_: None
        )
        self.first_keys = " ".join(self.keys)
        tallies = description.tallies
        of_choices = (SKILL, CHOICES) if self.reference else ()
        self.metrics = (*OF_EVERY_GAME, *of_choices, *map(_metric, tallies), STALLED)
        self.hand_columns = (*HAND_COLUMNS, *OWN_HAND_COLUMNS, *(tally.name for tally in tallies))
        self.seat_columns = (*SEAT_COLUMNS, *OWN_SEAT_COLUMNS, *(tally.name for tally in tallies if tally.is_per_seat))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, KitGame) and other.description == self.description

    def __hash__(self) -> int:
        return hash((self.name, self.description.source))

    def __reduce__(self) -> tuple[Callable[..., KitGame], tuple[object, ...]]:  # type: ignore[override]
        return KitGame, (self.description,)

    @property
    def machine_name(self) -> str:
        return "kit"

    @property
    def first_behaviour_in_matches(self) -> int:  # type: ignore[override]
        return 0 if self.is_own else behaviour.FIRST_IN_MATCHES.get(self.name, 0)

    @property
    def behaviour(self) -> int:  # type: ignore[override]
        if self.is_own:
            return behaviour.OF_OWN_GAMES
        return behaviour.OF_BUILT_IN_GAMES.get(self.name, behaviour.OF_MOST_BUILT_IN_GAMES)

    def load_engine(self) -> Engine[State]:
        file = self.description.file
        raise SimcardsError(f"{self.title} is a game of your own. Give its file again: {option('variant')} {file}")

    @functools.cached_property
    def _names(self) -> CardNames:
        return names_of(self.description.deck)

    def card_names(self, values: Mapping[str, Value]) -> CardNames:
        return self._names

    def printings(self, rules: Rules) -> list[Printing]:
        """Those of one pack, as the card keys leave them."""
        return card_keys.reprinted(self.description.deck, self._names, rules.values)

    def deck_under(self, rules: Rules) -> tuple[Printing, ...]:
        packs = rules.count(option_key(self.description.packs_option)) if self.description.packs_option else 1
        return by_rank(replace(printing, copies=printing.copies * packs) for printing in self.printings(rules))

    def deck(self, rules: Rules) -> list[int]:
        deck = self.deck_under(rules)
        return [face for printing in deck for face in self._names.faces_of(printing.name)[:1] * printing.copies]

    def sorts_of_card(self, rules: Rules) -> dict[int, str]:
        is_by_face = self.description.tells_suits_apart or rules.card_keys_set
        name = self._names.code if is_by_face else self._names.rank_code
        return {face: name(face) for face in self.deck(rules)}

    def printed_on(self, rules: Rules, face: int) -> list[str]:
        name = self._names.code(face)
        printing = next(printing for printing in self.printings(rules) if printing.name == name)
        shown = [f"{key.replace('_', ' ')} {value}" for key, value in printing.attributes if value]
        if not self._names.is_own:
            return shown
        rank = [f"rank {printing.rank}"] if printing.rank and str(printing.rank) not in name else []
        return [*([printing.suit] if printing.suit not in name else []), *rank, *shown]

    def cards_always_moved(self, rules: Rules) -> int:
        return 0

    def observed_range(self, rules: Rules) -> tuple[int, int]:
        return -(2**15) + 1, 2**15 - 1

    def teams(self, rules: Rules) -> int:
        return self.description.teams

    def first_seat(self, rules: Rules) -> int | None:
        if rules.aim == "match":
            return 0
        return None if self.description.first_varies or rules.in_matches else 0

    def scoring(self, rules: Rules) -> Scoring:
        facts = self.description
        return Scoring(
            "points",
            facts.unit if facts.has_score else "wins",
            facts.match_to,
            fewest_wins=facts.has_score and facts.best == "lowest",
            for_places=facts.has_places,
            places_by_finishing=False,
            by_seat=facts.has_score,
        )

    def aims(self, rules: Rules) -> tuple[Aim, ...]:
        facts = self.description
        can_have = {
            "winning": True,
            "points": facts.has_score,
            "not losing": rules.has_rivals and (facts.has_score or facts.has_places),
            "match": rules.has_rivals,
        }
        return tuple(aim for aim in AIMS if can_have[aim] or aim == self.aim)

    def shares_the_win(self, rules: Rules) -> bool:
        return rules.aim == "not losing"

    def problems(self, rules: Rules) -> list[str]:
        teams = self.description.teams
        if teams and rules.players % teams:
            return [f"{rules.players} players cannot make {teams} equal teams. Change {option('players')}."]
        if rules.card_keys_set and not self.deck(rules):
            return ["These copies leave the deck no card. Give it some."]
        extra = [*rules.hand_columns[len(self.hand_columns) :], *rules.seat_columns[len(self.seat_columns) :]]
        if taken := [tally.name for tally in self.description.tallies if tally.name in extra]:
            return [f"Where hands follow each other, '{taken[0]}' is a column. Call the tally something else."]
        return [problem for facts in self.description.options if (problem := _problem_at_table(facts, rules))]

    def given_problem(self, rules: Rules) -> str:
        """A stored game has no code to try it with."""
        return ""

    def identity(self, rules: Rules) -> dict[str, Json]:
        pairs = zip(self.printings(rules), self.description.deck, strict=True)
        own: dict[str, Json] = {
            "source": self.source,
            "cards": {now.name: now.cells for now, usual in pairs if now != usual},
        }
        return super().identity(rules) | {name: value for name, value in own.items() if value}

    def setting_in_words(self, rules: Rules, key: str) -> str:
        if not is_card_key(key):
            return super().setting_in_words(rules, key)
        return card_keys.in_words(self._names, key, card_keys.cell_of(self.printings(rules), self._names, key))

    def differences(self, rules: Rules, baseline: Rules) -> list[Rule]:
        of_cards = card_keys.differences(self.description.deck, self._names, rules.values, baseline.values)
        return super().differences(rules, baseline) + of_cards

    def other_values(self, rules: Rules) -> dict[str, tuple[Value, ...]]:
        found: dict[str, tuple[Value, ...]] = {}
        for facts in self.description.options:
            key = option_key(facts.name)
            others = [value for value in facts.tries if value != rules[key]]
            if valid := tuple(value for value in others if rules.changed({key: value}).is_valid):
                found[key] = valid
        return found

    def name_of_rule(self, key: str, value: Value, instead: Value) -> str:
        facts = next((one for one in self.description.options if option_key(one.name) == key), None)
        if not facts or (value is not True and value != facts.default):
            return ""
        is_absent = instead is False or instead == "none" or (bool(facts.otherwise) and instead == facts.low)
        return facts.called if is_absent else ""

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        changed = card_keys.differences(self.description.deck, self._names, rules.values, {})
        of_cards = {"Changed cards": [f"{capital(rule.name)}." for rule in changed]} if changed else {}
        return sentences.rules_in_words(self.description, rules) | of_cards
