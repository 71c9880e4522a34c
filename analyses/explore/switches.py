"""The switches of `explore`, and the rules that each combination of them gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from simcards.analyses.experiments import rule_sets
from simcards.analyses.experiments.dead_keys import make_the_same_matches, play_alike
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles import catalogue
from simcards.sim.rulefiles.layers import SEE_CATALOGUE, Layer, Variant, at_table, resolve
from simcards.sim.rulefiles.spelling import TOP_KEYS, read_setting
from simcards.sim.rules.keys import Value
from simcards.sim.support.errors import SimcardsError, option, refuse_all
from simcards.sim.support.files_read import is_file
from simcards.sim.support.shell import value_text
from simcards.sim.support.toml_reading import read_value
from simcards.sim.support.words import capital, encodable, key_and_value

MOST_SWITCHES = 8
_USUAL_SWITCHES = 6
_OWN_COLUMNS = ("switches", "finding", "metric", "estimate", "low", "high", "reason")
# The most argued about come first.
_FAVOURITES = (
    "stacking",
    "seven-zero",
    "jump-in",
    "draw-until-playable",
    "challenge",
    "several-of-a-rank",
    "answer-skips",
    "ace-dumps-suit",
    "king-picks-next",
)

Ticks = tuple[bool, ...]  # by switch


@dataclass(frozen=True)
class Toggle:
    """A house rule, or one key's value."""

    text: str  # as it is typed, and as its column is called
    name: str  # in a sentence
    meaning: str


@dataclass(frozen=True)
class Switchboard:
    """A variant as it was given, on top of which switches are set."""

    variant: Variant
    settings: Mapping[str, object]
    rules: Rules

    def _setting(self, text: str) -> tuple[str, Value] | None:
        """None for a house rule."""
        key, equals, value = key_and_value(text)
        if not equals or is_file(Path(text)):
            return None
        key, read = read_setting(self.rules.game, key.strip(), read_value(value), self.rules.cards)
        if key in TOP_KEYS:
            mend = f"Use sweep with {option('over')} players=2..8." if key == "players" else "Switch a rule instead."
            raise SimcardsError(f"{key} is no rule, so it cannot be a switch. {mend}")
        return key, read

    def toggle(self, text: str) -> Toggle:
        """Refuses what is no house rule and no key."""
        game = self.rules.game
        if setting := self._setting(text):
            key, value = setting
            changed = self.rules.changed({key: value})
            words = changed.in_words(key) if not key.startswith("two_players.") else text
            return Toggle(f"{key}={value_text(value)}", f"“{words}”", f"{capital(words)}.")
        path = catalogue.find(text.removeprefix("+"), "house")
        layer = Layer.from_file(path)
        meaning = layer.top("description") or layer.top("title")
        if layer.is_built_in_house_rule:
            meaning = self.rules.cards.worded(meaning)
        if layer.top("game") not in ("", game.name):
            raise SimcardsError(f"{text} is not a house rule of {game.title}. Switch a key, as in KEY=VALUE.")
        return Toggle(path.stem if layer.is_built_in_house_rule else text, encodable(path.stem), meaning)

    def _keys_of_house_rule(self, text: str) -> list[str]:
        """A built-in one only adds to the deck what it lacks, so it overrides no key of the deck."""
        layer = Layer.from_file(catalogue.find(text.removeprefix("+"), "house"))
        keys = at_table(layer.read(self.rules.game, self.rules.cards, []), self.rules.players)
        return [key for key in keys if not (layer.is_built_in_house_rule and key.startswith("deck."))]

    def combined(self, toggles: Sequence[Toggle]) -> Rules | str:
        """The rules with these switches on, or why there are none. Where two set one key, the later counts."""
        houses = []
        settings: dict[str, Value] = {}
        for toggle in toggles:
            if setting := self._setting(toggle.text):
                settings.update([setting])
            else:
                houses.append(toggle.text)
                overridden = self._keys_of_house_rule(toggle.text) if settings else []
                settings = {key: value for key, value in settings.items() if key not in overridden}
        given = {key: value for key, value in self.settings.items() if self._spelled(key, value) not in settings}
        try:
            return resolve(self.variant, self.rules.players, given | settings, True, self.rules.effects, houses)
        except SimcardsError as error:
            return str(error).removesuffix(SEE_CATALOGUE).strip()

    def _spelled(self, key: str, value: object) -> str:
        return read_setting(self.rules.game, key, value, self.rules.cards)[0]

    def _fits(self, toggle: Toggle) -> bool:
        rules = self.combined([toggle])
        return isinstance(rules, Rules) and not play_alike(rules, self.rules)

    def usual_toggles(self) -> list[Toggle]:
        """House rules that would change the variant; or, in a game without any, other values of its keys."""
        game = self.rules.game
        known = {rule.name for rule in rule_sets.house_changes(self.rules)}
        texts = [name for name in _FAVOURITES if name in known]
        texts += [f"{key}={value_text(values[0])}" for key, values in game.other_values(self.rules).items() if values]
        return [toggle for toggle in map(self.toggle, texts) if self._fits(toggle)][:_USUAL_SWITCHES]

    def toggles(self, texts: Sequence[str]) -> list[Toggle]:
        toggles = [self.toggle(str(text).strip()) for text in texts] or self.usual_toggles()
        named = [toggle.text for toggle in toggles]
        if not toggles:
            raise SimcardsError(
                f"{self.rules.name} has no house rules or other values to try. "
                f"If it has a rule that can be changed, name that with {option('switches')}."
            )
        if len(toggles) > MOST_SWITCHES:
            raise SimcardsError(f"Give 1 to {MOST_SWITCHES} of {option('switches')}, not {len(toggles)}.")
        problems = [f"The switch {text} is given twice. Keep one." for text in named if named.count(text) > 1]
        problems += [f"A switch cannot be called {text}. Rename its file." for text in named if text in _OWN_COLUMNS]
        refuse_all(problems)
        return toggles

    def combinations(self, toggles: Sequence[Toggle]) -> dict[Ticks, Rules | str]:
        """The first has no switch on. A switch that changes none of them is refused."""
        found = {}
        for ticks in product((False, True), repeat=len(toggles)):
            found[ticks] = self.combined([toggle for toggle, is_on in zip(toggles, ticks, strict=True) if is_on])
        idle = [toggle.text for place, toggle in enumerate(toggles) if _never_counts(place, found)]
        refuse_all([f"The switch {text} changes no hand of {self.rules.name}. Leave it out." for text in idle])
        return found


def flipped(ticks: Ticks, place: int) -> Ticks:
    return (*ticks[:place], not ticks[place], *ticks[place + 1 :])


def _never_counts(place: int, combinations: Mapping[Ticks, Rules | str]) -> bool:
    for ticks, rules in combinations.items():
        without = combinations[flipped(ticks, place)]
        if not ticks[place] or isinstance(without, str):
            continue
        if isinstance(rules, str) or not make_the_same_matches(rules, without):
            return False
    return True
