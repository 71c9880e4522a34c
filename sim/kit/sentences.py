"""The rules of a game of the kit in sentences: its docstring, its options, and how it is won."""

import re

from simcards.sim.engine.game import Rules
from simcards.sim.kit.description import Description, OptionFacts, option_key
from simcards.sim.rules.keys import Value, as_written
from simcards.sim.support.words import capital, counted, number, uncapital

_IN_BRACES = re.compile(r"\{(\w+)\}")


def paragraphs(text: str) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n") if paragraph.strip()]


def summary_and_rest(rule_book: str) -> tuple[str, list[str]]:
    """A docstring's first line is its summary, if it stands alone above the rest."""
    found = paragraphs(rule_book)
    has_summary = len(found) > 1 and "\n" not in rule_book.strip().split("\n\n")[0]
    return (found[0], found[1:]) if has_summary else ("", found)


def as_phrase(sentence: str) -> str:
    """To stand inside another sentence."""
    is_a_name = sentence[1:2].isupper()
    return (sentence if is_a_name else uncapital(sentence)).removesuffix(".")


def of_option(facts: OptionFacts, value: Value) -> str:
    if facts.by_word:
        return dict(facts.by_word)[str(value)]
    if value is False:
        return facts.otherwise or f"Not in this game: {as_phrase(facts.sentence)}."
    if facts.otherwise and value == facts.low and not isinstance(value, (bool, str)):
        return facts.otherwise
    return facts.sentence.replace("{value}", as_written(value))


def _as_sentence(text: str) -> str:
    return capital(text if text.endswith((".", "!", "?")) else f"{text}.")


def _table(description: Description, rules: Rules) -> list[str]:
    cards = counted(len(rules.game.deck(rules)), "card")
    if not rules.has_rivals:
        return [
            f"{capital(number(rules.players))} people play together, with {cards}."
            if rules.players > 1
            else f"One person plays with {cards}."
        ]
    teams = f", in {number(description.teams)} teams whose players sit in turn" if description.teams else ""
    return [f"{capital(number(rules.players))} people play with {cards}{teams}."]


def _aim(description: Description, rules: Rules) -> list[str]:
    most = "most" if description.best == "highest" else "fewest"
    if not rules.has_rivals:
        together = ["All win or lose together."] if rules.players > 1 else []
        for_points = f"Try for the {description.best} score that you can. It is counted in {description.unit}."
        return [for_points if rules.aim == "points" else "Try to win.", *together]
    if rules.aim == "match":
        return ["Try to win the match."]
    if rules.aim == "points":
        return [f"Try for the {most} {description.unit}: each of them counts, whoever is ahead."]
    if rules.aim == "not losing":
        return ["Try not to lose. All but the last share the win."]
    return ["Try to win. Those who tie for the first place share the win."]


def _match(description: Description, rules: Rules) -> list[str]:
    scoring = rules.scoring
    if not (rules.in_matches and rules.has_rivals and scoring.target):
        return []
    who, best = "a team" if description.teams else "somebody", "fewest" if scoring.fewest_wins else "most"
    ending = f"The match ends once {who} has {scoring.target:,} {scoring.unit} or more in all."
    return [f"After each hand the deal passes to the left. {ending} Whoever then has the {best} wins it."]


def rules_in_words(description: Description, rules: Rules) -> dict[str, list[str]]:
    """An option's sentence stands where the rule book has its name in braces, and else in a list."""
    options = {one.name: _as_sentence(of_option(one, rules[option_key(one.name)])) for one in description.options}
    rule_book = summary_and_rest(description.rule_book)[1]
    woven = [_IN_BRACES.sub(lambda found: options.get(found[1], found[0]), paragraph) for paragraph in rule_book]
    placed = set(_IN_BRACES.findall(" ".join(rule_book)))
    sections = {
        "The game": [*_table(description, rules), *woven],
        "The options": [sentence for name, sentence in options.items() if name not in placed],
        "The aim": [*_aim(description, rules), *_match(description, rules)],
    }
    return {heading: sentences for heading, sentences in sections.items() if sentences}
