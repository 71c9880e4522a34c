"""The rules of a game of the kit in sentences: its docstring, its options, and how it is won."""

from simcards.sim.engine.game import Rules
from simcards.sim.kit.description import Description, OptionFacts, option_key
from simcards.sim.rules.keys import Value, as_written
from simcards.sim.support.words import capital, counted, number, uncapital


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
    if value is False:
        return facts.otherwise or f"Not in this game: {as_phrase(facts.sentence)}."
    if facts.otherwise and value == facts.low and not isinstance(value, (bool, str)):
        return facts.otherwise
    return facts.sentence.replace("{value}", as_written(value))


def _as_sentence(text: str) -> str:
    return capital(text if text.endswith((".", "!", "?")) else f"{text}.")


def _table(description: Description, rules: Rules) -> list[str]:
    cards = counted(sum(printing.copies for printing in description.deck_under(rules.values)), "card")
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
        for_points = f"Try to end with as {'many' if most == 'most' else 'few'} {description.unit} as you can."
        return [for_points if rules.aim == "points" else "Try to win.", *together]
    if rules.aim == "match":
        ending = f"when somebody has {rules.scoring.target:,} {rules.scoring.unit}"
        return [f"Try to win the match. It ends {ending}, and the {most if description.has_score else 'most'} win it."]
    if rules.aim == "points":
        return [f"Try for the {most} {description.unit}, and not just to win the hand."]
    if rules.aim == "not losing":
        return ["Try not to lose. All but the last share the win."]
    return ["Try to win. Those who tie for the first place share the win."]


def rules_in_words(description: Description, rules: Rules) -> dict[str, list[str]]:
    options = [_as_sentence(of_option(facts, rules[option_key(facts.name)])) for facts in description.options]
    sections = {
        "The game": [*_table(description, rules), *summary_and_rest(description.rule_book)[1]],
        "The options": options,
        "The aim": _aim(description, rules),
    }
    return {heading: sentences for heading, sentences in sections.items() if sentences}
